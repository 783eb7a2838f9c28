package arena

import (
	"context"
	"fmt"
	"io"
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
