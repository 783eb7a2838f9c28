// Package show puts an arena's report before people: as text, and as one page of HTML.
package show

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gametable-mcp/gametable/gen/arenaapi"
)

// Dollars writes an amount with enough places to show a small one.
func Dollars(amount float64) string {
	switch {
	case amount > 0 && amount < 0.0001:
		return "under $0.0001"
	case amount > 0 && amount < 0.1:
		return fmt.Sprintf("$%.4f", amount)
	}
	return fmt.Sprintf("$%.2f", amount)
}

// Cost is [Dollars] for an amount that may be unknown, or an upper estimate.
func Cost(amount *float64, estimated bool) string {
	switch {
	case amount == nil:
		return "unknown"
	case estimated:
		return Dollars(*amount) + " (estimated)"
	}
	return Dollars(*amount)
}

// Summary says in a sentence how far a run has come.
func Summary(s arenaapi.RunSummary) string {
	return fmt.Sprintf("%s (%s): %s, %d of %d games played.", s.Run, s.Game, s.Status, s.Finished, s.Finished+s.Unfinished)
}

// facts are those that go with a report's heading.
func facts(r arenaapi.Report) (parts []string) {
	if r.Finished > 0 {
		parts = append(parts, fmt.Sprintf("%d distinct", r.DistinctGames), strings.Join(slices.Compact([]string{r.FirstDay, r.LastDay}), " to "))
	}
	if r.Cost == nil || *r.Cost > 0 {
		parts = append(parts, "cost "+Cost(r.Cost, r.CostEstimated))
	}
	return parts
}

// Standings returns the table of ratings, a line for each player.
func Standings(r arenaapi.Report) string { return ratingsGrid(r).text() }

// conditionLines returns one for the run, and then one for each model.
func conditionLines(c arenaapi.Conditions) []string {
	heading := fmt.Sprintf("%s: release %s, prompts of version %d", c.Run, c.Release, c.PromptVersion)
	for _, part := range [][2]string{{"from", c.Date}, {"seed", c.Seed}, {"options", fmt.Sprintf("%.2000s", string(c.Options))}} {
		if part[1] != "" {
			heading += fmt.Sprintf(", %s %s", part[0], part[1])
		}
	}
	lines := []string{heading}
	for _, name := range slices.Sorted(maps.Keys(c.Models)) {
		lines = append(lines, fmt.Sprintf("%s is %.2000s", name, c.Models[name]))
	}
	for _, name := range slices.Sorted(maps.Keys(c.Served)) {
		lines = append(lines, fmt.Sprintf("%s was served as %q", name, c.Served[name]))
	}
	return lines
}

// maxTextMatchups is as many as eight players have. Of more, text shows those between neighbours.
const maxTextMatchups = 28

func textMatchups(r arenaapi.Report) (shown []arenaapi.Matchup) {
	for i, m := range r.Matchups {
		if len(r.Matchups) <= maxTextMatchups || i == 0 || r.Matchups[i-1].Player != m.Player {
			shown = append(shown, m)
		}
	}
	return shown
}

// Text returns the whole report.
func Text(r arenaapi.Report) string {
	method := slices.Clone(r.Rules)
	for _, c := range r.Conditions {
		method = append(method, strings.Join(conditionLines(c), "\n  "))
	}
	parts := []string{
		strings.TrimSpace(Summary(r.RunSummary) + "\n" + strings.Join(facts(r), ", ")),
		Standings(r), teamsGrid(r).text(), differencesGrid(textMatchups(r)).text(), measuresGrid(r).text(), repliesGrid(r).text(),
		strings.Join(r.Warnings, "\n"), strings.Join(method, "\n"),
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "\n\n")
}

// Estimate words what a run would take.
func Estimate(e arenaapi.Estimate) string {
	if len(e.Models) == 0 {
		return fmt.Sprintf("%d games to play, with no model, so at no cost. Nothing was stored.", e.Games)
	}
	g := grid{{"run", "player", "calls", "tokens in", "tokens out", "cost"}}
	var least, most float64
	var calls, unpriced int
	for _, m := range e.Models {
		cost := "unknown"
		if m.LeastCost == nil {
			unpriced++
		} else {
			cost = Dollars(*m.LeastCost) + " to " + Dollars(*m.MostCost)
			least, most = least+*m.LeastCost, most+*m.MostCost
		}
		calls += m.Calls
		g = append(g, []string{m.Run, m.Player, fmt.Sprint(m.Calls), fmt.Sprint(m.InputTokens), fmt.Sprintf("%d to %d", m.LeastOutputTokens, m.MostOutputTokens), cost})
	}
	total := Dollars(least) + " to " + Dollars(most)
	if unpriced > 0 {
		total = "an unknown cost"
	}
	return fmt.Sprintf("%d games to play, in about %d calls, for %s. Nothing was stored or spent.\n\n%s\n\n"+
		"These rest on a few games between bots. The ranges run from bare answers to replies that use all of max_tokens.", e.Games, calls, total, g.text())
}
