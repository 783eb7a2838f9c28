package show

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/gametable-mcp/gametable/gen/arenaapi"
)

// A grid is a table's rows, of which the first has the titles. One without others has nothing to show.
type grid [][]string

func (g grid) text() string {
	if len(g) < 2 {
		return ""
	}
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, row := range g {
		fmt.Fprintln(table, strings.Join(row, "\t"))
	}
	_ = table.Flush() // a builder takes all
	return strings.TrimSpace(text.String())
}

// A column is one figure of each player's, or "" where they have none.
type column struct {
	title string
	of    func(arenaapi.Standing) string
}

// byPlayer leaves out the columns and the players that have nothing to say.
func byPlayer(r arenaapi.Report, columns []column) grid {
	columns = slices.DeleteFunc(columns, func(c column) bool {
		return !slices.ContainsFunc(r.Players, func(s arenaapi.Standing) bool { return c.of(s) != "" })
	})
	g := grid{{"player"}}
	for _, c := range columns {
		g[0] = append(g[0], c.title)
	}
	for _, s := range r.Players {
		row, says := []string{s.Player}, false
		for _, c := range columns {
			cell := c.of(s)
			says = says || cell != ""
			row = append(row, orDash(cell))
		}
		if says {
			g = append(g, row)
		}
	}
	return g
}

func orDash(cell string) string {
	if cell == "" {
		return "-"
	}
	return cell
}

func ratingsGrid(r arenaapi.Report) grid {
	return byPlayer(r, []column{
		{"rating", func(s arenaapi.Standing) string {
			if s.Rating == nil {
				return ""
			}
			return fmt.Sprintf("%.0f", *s.Rating)
		}},
		{"95% interval", func(s arenaapi.Standing) string {
			switch {
			case s.Rating == nil:
				return ""
			case s.Player == r.Anchor:
				return "anchor"
			}
			return fmt.Sprintf("%.0f to %.0f", *s.Low, *s.High)
		}},
		{"W-D-L", func(s arenaapi.Standing) string { return fmt.Sprintf("%d-%d-%d", s.Wins, s.Draws, s.Losses) }},
		{"without forfeits", func(s arenaapi.Standing) string {
			switch w := s.WithoutForfeits; {
			case w == nil:
				return ""
			case s.Player == r.Anchor:
				return fmt.Sprintf("%.0f", w.Rating)
			default:
				return fmt.Sprintf("%.0f (%.0f to %.0f)", w.Rating, w.Low, w.High)
			}
		}},
	})
}

func measuresGrid(r arenaapi.Report) grid {
	names := map[string]float64{}
	for _, s := range r.Players {
		maps.Copy(names, s.Measures)
	}
	var columns []column
	for _, name := range slices.Sorted(maps.Keys(names)) {
		columns = append(columns, column{strings.ReplaceAll(name, "_", " "), func(s arenaapi.Standing) string {
			value, measured := s.Measures[name]
			interval, varied := s.MeasureIntervals[name]
			switch {
			case !measured:
				return ""
			case !varied:
				return figure(value)
			}
			return fmt.Sprintf("%s (%s to %s)", figure(value), figure(interval.Low), figure(interval.High))
		}})
	}
	return byPlayer(r, columns)
}

func figure(value float64) string {
	if value >= 100 {
		return fmt.Sprintf("%.0f", value)
	}
	return fmt.Sprintf("%.3g", value)
}

func repliesGrid(r arenaapi.Report) grid {
	count := func(title string, of func(arenaapi.Standing) int) column {
		occurs := slices.ContainsFunc(r.Players, func(s arenaapi.Standing) bool { return of(s) > 0 })
		return column{title, func(s arenaapi.Standing) string {
			if !occurs || s.Calls+s.Forfeits == 0 {
				return ""
			}
			return fmt.Sprint(of(s))
		}}
	}
	return byPlayer(r, []column{
		count("calls", func(s arenaapi.Standing) int { return s.Calls }),
		count("illegal", func(s arenaapi.Standing) int { return s.Illegal }),
		count("unreadable", func(s arenaapi.Standing) int { return s.Unreadable }),
		count("cut off", func(s arenaapi.Standing) int { return s.Truncated }),
		count("blocked", func(s arenaapi.Standing) int { return s.Blocked }),
		count("forfeits", func(s arenaapi.Standing) int { return s.Forfeits }),
		count("tokens in", func(s arenaapi.Standing) int { return s.InputTokens }),
		count("cached", func(s arenaapi.Standing) int { return s.CachedTokens }),
		count("tokens out", func(s arenaapi.Standing) int { return s.OutputTokens }),
		count("reasoning", func(s arenaapi.Standing) int { return s.ReasoningTokens }),
		{"cost", func(s arenaapi.Standing) string {
			if s.Calls == 0 {
				return ""
			}
			return Cost(s.Cost, s.CostEstimated)
		}},
	})
}

func differencesGrid(matchups []arenaapi.Matchup) grid {
	g := grid{{"player", "over", "W-D-L", "lead", "interval", "told apart"}}
	for _, m := range matchups {
		verdict := "no"
		if m.ToldApart {
			verdict = "yes"
		}
		if m.Difference != nil {
			record := fmt.Sprintf("%d-%d-%d", m.Wins, m.Draws, m.Losses)
			g = append(g, []string{m.Player, m.Opponent, record, fmt.Sprint(int(*m.Difference)), fmt.Sprintf("%d to %d", int(*m.Low), int(*m.High)), verdict})
		}
	}
	return g
}

// teamsGrid has the rating of each team of two, with a row for whoever had the first role. It is empty unless some team is mixed.
func teamsGrid(r arenaapi.Report) grid {
	var names [2][]string
	ratings, mixed := map[[2]string]string{}, false
	for _, s := range r.Players {
		if len(s.Members) != 2 || s.Rating == nil {
			continue
		}
		for role, member := range s.Members {
			if !slices.Contains(names[role], member) {
				names[role] = append(names[role], member)
			}
		}
		ratings[[2]string(s.Members)] = fmt.Sprintf("%.0f", *s.Rating)
		mixed = mixed || s.Members[0] != s.Members[1]
	}
	if !mixed {
		return nil
	}
	g := grid{append([]string{fmt.Sprintf("%s \\ %s", r.Roles[0], r.Roles[1])}, names[1]...)}
	for _, first := range names[0] {
		row := []string{first}
		for _, second := range names[1] {
			row = append(row, orDash(ratings[[2]string{first, second}]))
		}
		g = append(g, row)
	}
	return g
}
