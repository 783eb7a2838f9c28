package show

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gametable-mcp/gametable/gen/tableapi"
	"github.com/gametable-mcp/gametable/internal/arena"
	"github.com/gametable-mcp/gametable/internal/player/reply"
)

const (
	// replayBytes keeps a page under 20 MB, however many games there are.
	replayBytes = 12 << 20
	// maxQuoted is how many characters are shown of a model's answer, and of its reasoning.
	maxQuoted = 3000
	// maxMisses is how many games may prove too long before no more are tried.
	maxMisses = 3
)

// replays writes the first games that fit. They come round by round, so every matchup has its part.
func (p page) replays(ctx context.Context, games []arena.Played, room int) error {
	if len(games) == 0 {
		return nil
	}
	p.add(`<h2>The games</h2>`)
	shown, misses := 0, 0
	for _, game := range games {
		if game.IsCopy() || misses == maxMisses {
			continue
		}
		steps, err := game.Replay(ctx)
		if err != nil {
			return err
		}
		one := page{&bytes.Buffer{}}
		one.replay(game, steps)
		if one.Len() > room {
			misses++
			continue
		}
		room, shown = room-one.Len(), shown+1
		p.Write(one.Bytes())
	}
	if shown < len(games) {
		p.add(`<p class="quiet">These are %d of the %d games. <code>gametable arena export</code> has them all.</p>`, shown, len(games))
	}
	return nil
}

func (p page) replay(game arena.Played, steps []arena.Step) {
	score := map[float64]string{0: "0–1", 0.5: "½–½", 1: "1–0"}[game.Score]
	p.add(`<details><summary>%s %s: <b>%s %s %s</b> <span class="quiet">%s</span></summary>`, game.Event, game.Round, game.Sides[0], score, game.Sides[1], game.Result)
	for _, step := range steps {
		p.add(`<div class="step">`)
		if len(step.Board.Cells) > 0 {
			p.board(step.Board)
		} else {
			p.add(`<pre>%s</pre>`, step.Position)
		}
		p.add(`<div><p class="events">%s</p>`, strings.Join(step.Events, "\n"))
		for _, exchange := range step.Exchanges {
			p.exchange(exchange)
		}
		p.add("</div></div>\n")
	}
	p.add("</details>\n")
}

func (p page) board(b arena.Board) {
	kind := "cards"
	if b.Checkered {
		kind = "checkered"
	}
	p.add(`<table class="%s">`, kind)
	for row := range slices.Chunk(b.Cells, b.Columns) {
		p.add(`<tr>`)
		for _, cell := range row {
			classes := string(cell.Tone)
			if cell.Marked {
				classes += " marked"
			}
			if cell.Spent {
				classes += " spent"
			}
			if classes == "" {
				p.add(`<td>%s`, cell.Text)
			} else {
				p.add(`<td class="%s">%s`, strings.TrimSpace(classes), cell.Text)
			}
		}
	}
	p.add(`</table>`)
}

func (p page) exchange(e tableapi.Exchange) {
	answer, thinking, _ := reply.SplitThinking(e.Reply)
	p.add(`<p class="quiet">%s · %d tokens · %.1f s</p>`, e.Player, e.OutputTokens, e.Seconds)
	if reasoning := strings.TrimSpace(e.Reasoning + "\n" + thinking); reasoning != "" {
		p.add(`<blockquote>%s</blockquote>`, ending(reasoning))
	}
	p.add(`<p class="said">%s</p>`, cmp.Or(ending(answer), "(nothing)"))
	if e.Refused != "" {
		p.add(`<p class="warning">Refused: %s</p>`, e.Refused)
	}
}

// ending keeps the end of a long text, where its conclusion is.
func ending(text string) string {
	runes := []rune(text)
	if len(runes) <= maxQuoted {
		return text
	}
	return fmt.Sprintf("[%d characters left out] …%s", len(runes)-maxQuoted, string(runes[len(runes)-maxQuoted:]))
}
