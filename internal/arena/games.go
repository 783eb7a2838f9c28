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

	entry entry
	rules rated
}

func playedOf(e entry, rules rated) Played {
	round := fmt.Sprint(e.Round+1, ".1")
	if e.slot != e.first() {
		round = fmt.Sprint(e.Round+1, ".2")
	}
	return Played{Heading{Event: e.run.Name, Round: round, Sides: e.labels, Result: e.Result, Score: e.Score}, e.Table, e, rules}
}

// IsCopy reports whether the same players had already played the same game.
func (p Played) IsCopy() bool { return p.entry.copyOf != "" }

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
