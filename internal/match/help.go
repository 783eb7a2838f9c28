package match

import (
	"context"

	"github.com/gametable-mcp/gametable/gen/tableapi"
	"github.com/gametable-mcp/gametable/internal/table"
)

const noHelpWhenRated = "This game is rated, so there is no help until it is over."

// NoPrivateHint is the refusal of a hint for a seat whose secrets are withheld.
const NoPrivateHint = "A hint would give away the user's secrets. They can ask for one on their page."

// AdmitHint returns the table of a seat that is due, if it may have a hint.
// In a game that announces hints, the others are told first, and once for one position; such a hint is allowed among people.
func (r *Referee[S, V, M, E]) AdmitHint(ctx context.Context, call Call) (*Result[S], error) {
	seen, err := r.Look(ctx, call, Looking[S]{})
	if err != nil {
		return nil, err
	}
	if err := seen.checkHint(r.game.AnnounceHints); err != nil {
		return nil, seen.attachTo(err)
	}
	if err := r.CheckUnseated(ctx); err != nil {
		return nil, seen.attachTo(err)
	}
	if !r.game.AnnounceHints || seen.Me().HintedAt == seen.Moves+1 {
		return seen, nil
	}
	announced, err := r.command(ctx, call, func(c *change[S, E]) error {
		if err := c.now.checkHint(r.game.AnnounceHints); err != nil {
			return err
		}
		c.Seat(c.now.Viewer).HintedAt = c.Moves + 1
		c.Announce(table.NoticeOf(table.NoticeHint, c.now.Me(), ""))
		return nil
	})
	if err != nil {
		return nil, err
	}
	announced.Unasked = false
	return announced, nil
}

func (t *Table[S]) checkHint(announced bool) error {
	if t.Unaided() && (t.Rated || !announced) {
		return refuse(CauseRated, "%s", t.WhyUnaided())
	}
	if err := t.checkDue(); err != nil || !t.Withheld() {
		return err
	}
	return refuse(CausePrivate, NoPrivateHint)
}

// Hint is AdmitHint, with the game's advice.
func (r *Referee[S, V, M, E]) Hint(ctx context.Context, call Call) (_ *Result[S], hint tableapi.Hint, _ error) {
	if r.game.Hint == nil {
		return nil, hint, refuse(CauseNoHints, "%s has no hints.", r.game.Title)
	}
	due, err := r.AdmitHint(ctx, call)
	if err != nil {
		return nil, hint, err
	}
	view, err := r.game.Rules.View(&due.State, due.Shown(), false)
	if err != nil {
		return nil, hint, err
	}
	hint, err = r.game.Hint(ctx, view)
	return due, hint, err
}

// Review returns the game's look back at a table that is over, and else nothing.
func (r *Referee[S, V, M, E]) Review(ctx context.Context, t *Table[S]) ([]string, error) {
	if r.game.Review == nil || !t.Over() {
		return nil, nil
	}
	history, err := r.History(ctx, t, 0, t.Version)
	if err != nil {
		return nil, err
	}
	var events []E
	for _, action := range history.Actions {
		events = append(events, action.Events...)
	}
	return r.game.Review(events, t.Seats, t.Ending.Reason == table.ByRules), nil
}
