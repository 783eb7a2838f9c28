package arena

import (
	"context"
	"fmt"
	"io"

	"github.com/gametable-mcp/gametable/gen/arenaapi"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
)

// A Played is a finished game of a run.
type Played struct {
	Heading
	TableID string

	run   *run
	rules rated
	game  game
}

// Played returns the finished games of some runs, in order. Those under way hold secrets, and are left out.
func (a *Arena) Played(ctx context.Context, names ...string) (played []Played, _ error) {
	all, err := a.results(ctx, names)
	if err != nil {
		return nil, err
	}
	for _, r := range all {
		rules, err := a.rules(r.Game)
		if err != nil {
			return nil, err
		}
		for _, g := range r.games {
			if !g.finished() {
				continue
			}
			sides := r.sides(g.Index)
			heading := Heading{
				Event: r.Name, Round: fmt.Sprintf("%d.%d", g.Index/2+1, g.Index%2+1),
				Sides: [2]string{r.label(sides[0]), r.label(sides[1])}, Result: g.Result, Score: g.Score,
			}
			played = append(played, Played{heading, g.Table, r.run, rules, g})
		}
	}
	return played, nil
}

// Replay returns the game version by version.
func (p Played) Replay(ctx context.Context) ([]Step, error) {
	return p.rules.replay(ctx, p.TableID)
}

// WriteNotation writes the game in its standard notation, if it has one.
func (p Played) WriteNotation(ctx context.Context, w io.Writer) error {
	text, err := p.rules.notation(ctx, p.TableID, p.Heading)
	if err == nil {
		_, err = fmt.Fprintln(w, text)
	}
	return err
}

// WriteExamples writes a line of JSON for each reply that was played and, if asked, each that was refused. It returns their number.
func (p Played) WriteExamples(ctx context.Context, w io.Writer, refusedToo bool) (lines int, _ error) {
	exchanges, err := p.rules.Transcript(ctx, p.TableID)
	if err != nil {
		return 0, err
	}
	for _, e := range exchanges {
		if e.Late || e.Refused != "" && !refusedToo {
			continue
		}
		side, _ := p.run.sideOf(e.Seat)
		score := [2]float64{p.Score, 1 - p.Score}[side]
		line, err := contract.Encode(&arenaapi.Example{
			Messages:  []arenaapi.Message{{Role: "system", Content: e.System}, {Role: "user", Content: e.Prompt}, {Role: "assistant", Content: e.Reply}},
			Reasoning: e.Reasoning, Refused: e.Refused,
			Outcome: [3]string{"loss", "draw", "win"}[int(2*score)], Score: score, Forfeit: p.game.Forfeit != 0,
			Run: p.run.Name, Game: p.run.Game, TableID: p.TableID, Version: e.Version, Seat: e.Seat, Player: e.Player, Opponent: p.Sides[1-side],
			FinishReason: e.FinishReason, InputTokens: e.InputTokens, OutputTokens: e.OutputTokens, Cost: e.Cost, Seconds: e.Seconds,
		})
		if err == nil {
			_, err = fmt.Fprintf(w, "%s\n", line)
		}
		if err != nil {
			return lines, err
		}
		lines++
	}
	return lines, nil
}
