package show

import (
	"bytes"
	"context"
	_ "embed" // for the style sheet
	"fmt"
	"html"
	"io"
	"strings"

	"github.com/gametable-mcp/gametable/gen/arenaapi"
	"github.com/gametable-mcp/gametable/internal/arena"
)

//go:embed report.css
var style string

// A page writes HTML. It stands in for html/template, whose use of reflection
// would keep the linker from dropping unused methods anywhere in the binary.
type page struct{ *bytes.Buffer }

// add writes markup, into which every string is escaped.
func (p page) add(markup string, values ...any) {
	for i, value := range values {
		if text, ok := value.(string); ok {
			values[i] = html.EscapeString(text)
		}
	}
	fmt.Fprintf(p, markup, values...)
}

// HTML writes reports and their games as one file, which has no script and loads nothing.
func HTML(ctx context.Context, w io.Writer, title string, sections []arena.Section) error {
	p := page{&bytes.Buffer{}}
	p.add(`<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'"><title>%s · gametable arena</title>`, title)
	fmt.Fprintf(p, "<style>%s</style>\n<main>", style)
	if len(sections) > 1 {
		p.add(`<nav>`)
		for i, section := range sections {
			p.add(`<a href="#part-%d">%s</a> `, i+1, section.Report.Run)
		}
		p.add(`</nav>`)
	}
	for i, section := range sections {
		p.add(`<article id="part-%d">`, i+1)
		p.report(section.Report)
		if err := p.replays(ctx, section.Played, replayBytes/len(sections)); err != nil {
			return err
		}
		p.add("</article>\n")
	}
	p.add("</main></html>\n")
	_, err := p.WriteTo(w)
	return err
}

func (p page) report(r arenaapi.Report) {
	p.add(`<h1>%s</h1><p class="quiet">gametable arena · %s · %d of %d games played`, r.Run, r.Game, r.Finished, r.Finished+r.Unfinished)
	for _, fact := range facts(r) {
		p.add(` · %s`, fact)
	}
	p.add(`</p>`)
	p.standings(r)
	for _, warning := range r.Warnings {
		p.add(`<p class="warning">%s</p>`, warning)
	}
	p.add(`<div class="side-by-side">`)
	p.crossTable(r)
	p.section("Teams", teamsGrid(r))
	p.costChart(r)
	p.section("Play, with 95% intervals", measuresGrid(r))
	p.section("Replies", repliesGrid(r))
	p.section("Differences", differencesGrid(r.Matchups))
	p.add(`</div>`)
	p.method(r)
}

func (p page) standings(r arenaapi.Report) {
	g, scale := ratingsGrid(r), ratingScale(r)
	p.add(`<div class="wide"><table class="figures"><tr><th class="name">player<th class="bar">`)
	for _, title := range g[0][1:] {
		p.add(`<th>%s`, title)
	}
	for i, s := range r.Players {
		p.add(`<tr><th class="name" scope="row">%s<td class="bar">`, s.Player)
		p.errorBar(s, scale)
		for _, cell := range g[i+1][1:] {
			p.cell(cell)
		}
	}
	p.add("</table></div>\n")
}

// cell lets a phone break its text only at spaces, and not within a score.
func (p page) cell(text string) {
	if strings.Contains(text, " ") {
		p.add(`<td>%s`, text)
	} else {
		p.add(`<td class="whole">%s`, text)
	}
}

func (p page) section(title string, g grid) {
	if len(g) < 2 {
		return
	}
	p.add(`<section><h2>%s</h2><div class="wide"><table class="figures"><tr><th class="name">%s`, title, g[0][0])
	for _, cell := range g[0][1:] {
		p.add(`<th>%s`, cell)
	}
	for _, row := range g[1:] {
		p.add(`<tr><th class="name" scope="row">%s`, row[0])
		for _, cell := range row[1:] {
			p.cell(cell)
		}
	}
	p.add("</table></div></section>\n")
}

func (p page) crossTable(r arenaapi.Report) {
	if r.Finished == 0 {
		return
	}
	scores := map[[2]string]arenaapi.Matchup{}
	for _, m := range r.Matchups {
		scores[[2]string{m.Player, m.Opponent}] = m
		scores[[2]string{m.Opponent, m.Player}] = arenaapi.Matchup{Wins: m.Losses, Draws: m.Draws, Losses: m.Wins, ToldApart: m.ToldApart}
	}
	p.add(`<section><h2>Head to head</h2><div class="wide"><table class="figures cross"><tr><th>`)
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
	p.add(`</table></div><p class="quiet">The row's wins, draws and losses. Shaded where the two ratings can be told apart.</p></section>`)
}

func (p page) method(r arenaapi.Report) {
	p.add(`<h2>Method</h2><ul>`)
	for _, rule := range r.Rules {
		p.add(`<li>%s`, rule)
	}
	for _, c := range r.Conditions {
		p.add(`<li>`)
		for _, line := range conditionLines(c) {
			p.add(`%s<br>`, line)
		}
	}
	p.add("</ul>\n")
}
