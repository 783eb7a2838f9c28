package show

import (
	"bufio"
	"context"
	_ "embed" // for the style sheet
	"fmt"
	"html"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/gametable-mcp/gametable/gen/arenaapi"
	"github.com/gametable-mcp/gametable/gen/tableapi"
	"github.com/gametable-mcp/gametable/internal/arena"
	"github.com/gametable-mcp/gametable/internal/player/reply"
)

//go:embed report.css
var style string

// A page writes HTML. It stands in for html/template, whose use of reflection
// would keep the linker from dropping unused methods anywhere in the binary.
type page struct{ *bufio.Writer }

// add writes markup, into which every string is escaped.
func (p page) add(markup string, values ...any) {
	for i, value := range values {
		if text, ok := value.(string); ok {
			values[i] = html.EscapeString(text)
		}
	}
	fmt.Fprintf(p, markup, values...)
}

// HTML writes a report and its games as one file, which has no script and loads nothing.
func HTML(ctx context.Context, w io.Writer, r arenaapi.Report, games []arena.Played) error {
	p := page{bufio.NewWriter(w)}
	p.add(`<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'"><title>%s · gametable arena</title>`, r.Run)
	fmt.Fprintf(p, "<style>%s</style>\n", style)
	p.add(`<main><h1>%s</h1><p class="quiet">gametable arena · %s · %d of %d games played · %s spent</p>`, r.Run, r.Game, r.Finished, r.Finished+r.Unfinished, Dollars(r.Cost))
	p.standings(r)
	for _, warning := range r.Warnings {
		p.add(`<p class="warning">%s</p>`, warning)
	}
	p.add(`<div class="side-by-side"><section><h2>Head to head</h2>`)
	p.crossTable(r)
	p.add(`</section><section><h2>Rating against cost</h2>`)
	p.costChart(r)
	p.add(`</section></div>`)
	p.method(r)
	p.add(`<h2>The games</h2>`)
	for _, game := range games {
		steps, err := game.Replay(ctx)
		if err != nil {
			return err
		}
		p.replay(game, steps)
	}
	p.add("</main></html>\n")
	return p.Flush()
}

func (p page) standings(r arenaapi.Report) {
	figures, scale := columns(r), ratingScale(r)
	p.add(`<div class="wide"><table><tr><th class="name">player<th>`)
	for _, c := range figures {
		p.add(`<th>%s`, c.title)
	}
	for _, s := range r.Players {
		p.add(`<tr><th class="name" scope="row">%s<td class="bar">`, s.Player)
		p.errorBar(s, scale)
		for _, c := range figures {
			p.add(`<td>%s`, c.of(s))
		}
	}
	p.add("</table></div>\n")
}

func (p page) crossTable(r arenaapi.Report) {
	scores := map[[2]string]arenaapi.Matchup{}
	for _, m := range r.Matchups {
		scores[[2]string{m.Player, m.Opponent}] = m
		scores[[2]string{m.Opponent, m.Player}] = arenaapi.Matchup{Wins: m.Losses, Draws: m.Draws, Losses: m.Wins, ToldApart: m.ToldApart}
	}
	p.add(`<div class="wide"><table class="cross"><tr><th>`)
	for i := range r.Players {
		p.add(`<th>%d`, i+1)
	}
	for i, s := range r.Players {
		p.add(`<tr><th class="name" scope="row">%d. %s`, i+1, s.Player)
		for _, other := range r.Players {
			switch m := scores[[2]string{s.Player, other.Player}]; {
			case m.Wins+m.Draws+m.Losses == 0:
				p.add(`<td>`)
			case !m.ToldApart || m.Wins == m.Losses:
				p.add(`<td>%d-%d-%d`, m.Wins, m.Draws, m.Losses)
			default:
				p.add(`<td class="%s">%d-%d-%d`, map[bool]string{true: "ahead", false: "behind"}[m.Wins > m.Losses], m.Wins, m.Draws, m.Losses)
			}
		}
	}
	p.add(`</table></div><p class="quiet">The row's wins, draws and losses. Shaded where the two ratings can be told apart.</p>`)
}

func (p page) method(r arenaapi.Report) {
	p.add(`<h2>Method</h2><ul>`)
	for _, rule := range r.Rules {
		p.add(`<li>%s`, rule)
	}
	for _, c := range r.Conditions {
		p.add(`<li>%s: release %s, prompts of version %d`, c.Run, c.Release, c.PromptVersion)
		if c.Seed != "" {
			p.add(`, seed %s`, c.Seed)
		}
		for _, name := range slices.Sorted(maps.Keys(c.Models)) {
			p.add(`<br>%s is %s`, name, c.Models[name])
		}
	}
	p.add("</ul>\n")
}

func (p page) replay(game arena.Played, steps []arena.Step) {
	score := map[float64]string{0: "0–1", 0.5: "½–½", 1: "1–0"}[game.Score]
	p.add(`<details><summary>%s %s: <b>%s %s %s</b> <span class="quiet">%s</span></summary>`, game.Event, game.Round, game.Sides[0], score, game.Sides[1], game.Result)
	shown := ""
	for _, step := range steps {
		if step.Position == shown { // as after a refused reply
			step.Position = ""
		} else {
			shown = step.Position
		}
		p.add(`<div class="step"><pre>%s</pre><div><p class="events">%s</p>`, step.Position, strings.Join(step.Events, "\n"))
		for _, exchange := range step.Exchanges {
			p.exchange(exchange)
		}
		p.add("</div></div>\n")
	}
	p.add("</details>\n")
}

func (p page) exchange(e tableapi.Exchange) {
	answer, thinking, _ := reply.SplitThinking(e.Reply)
	p.add(`<p class="quiet">%s · %d tokens · %.1f s</p>`, e.Player, e.OutputTokens, e.Seconds)
	if reasoning := strings.TrimSpace(e.Reasoning + "\n" + thinking); reasoning != "" {
		p.add(`<blockquote>%s</blockquote>`, reasoning)
	}
	p.add(`<p class="said">%s</p>`, answer)
	if e.Refused != "" {
		p.add(`<p class="warning">Refused: %s</p>`, e.Refused)
	}
}
