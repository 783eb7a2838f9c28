package match

import (
	"cmp"
	"context"
	"errors"

	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/table"
)

// A Moving is a person's move, as a tool has it.
type Moving[State, View, Move any] struct {
	// Written is the move in text. It may also make or answer an [Offer].
	Written string
	// Read, if set, stands in for [Rules.Parse].
	Read func(View) (Move, error)
	// Repeats, if set, is asked at a table where the server still owes an answer. If it finds
	// that this is the move last made, by a call that was cut off, only the answer is made.
	Repeats func(*Table[State]) bool
}

// errOwed interrupts a move at a table where the server has something to do first.
var errOwed = errors.New("the server owes a move")

// Move makes a person's move, and has the bots answer it. Every move in every game is checked here,
// in one order: who are you, is it your turn, is your version current, is the move legal.
func (r *Referee[S, V, M, E]) Move(ctx context.Context, call Call, moving Moving[S, V, M]) (*Result[S], error) {
	d := r.driverFor(call)
	if first, err := r.resumed(ctx, call.Client); first != nil || err != nil {
		return d.answerOr(ctx, first, err)
	}
	// Calls take turns, each with its move and the answer to it. One that finds an answer owed knows that the last was cut off.
	if err := d.lock(ctx, call.TableID, true); err != nil {
		return nil, err
	}
	defer d.unlock()
	var behind *Table[S]
	move := func(c *change[S, E]) error {
		if c.now.Me().Expected {
			r.arrive(ctx, c)
		}
		if err := c.now.checkPlaying(); err != nil {
			return err
		}
		d.isHost = c.now.IsHost
		if _, owed := d.next(c.now); owed && behind == nil {
			behind = c.now
			return errOwed
		}
		if offer, isOffer := r.readOffer(moving.Written); isOffer {
			return r.takeOffer(c, offer, call.ExpectedVersion)
		}
		return r.discreetly(c.now, r.move(c, moving, call.ExpectedVersion))
	}
	out, err := r.commitFor(ctx, call, move)
	if !errors.Is(err, errOwed) {
		return d.answerOr(ctx, out, err)
	}
	if moving.Repeats != nil && moving.Repeats(behind) {
		result, err := d.answer(caller.Aside(ctx), &table.Outcome[S]{Table: behind.Table, First: behind.Version, Summary: table.Summary{Actor: behind.Me().ID}})
		if err != nil {
			return nil, err
		}
		result.Retried = true
		return result, nil
	}
	if _, err := d.drive(caller.Aside(ctx), behind); err != nil {
		return nil, err
	}
	if d.trouble != nil {
		return nil, behind.attachTo(&Refusal{Cause: CauseNotDue, Fact: d.trouble.Error(), Err: d.trouble})
	}
	out, err = r.commitFor(ctx, call, move)
	result, err := d.answerOr(ctx, out, err)
	if err != nil {
		return nil, err
	}
	result.CaughtUp = true
	return result, nil
}

func (r *Referee[S, V, M, E]) move(c *change[S, E], moving Moving[S, V, M], expectedVersion int) error {
	if err := cmp.Or(c.now.checkDue(), c.Expect(expectedVersion)); err != nil {
		return err
	}
	seat := c.now.Viewer
	view, err := r.game.Rules.View(&c.State, seat, false)
	if err != nil {
		return err
	}
	read := moving.Read
	if read == nil {
		read = func(view V) (M, error) { return r.game.Rules.Parse(view, moving.Written) }
	}
	move, err := read(view)
	if err != nil {
		return err
	}
	applied, err := r.apply(c, seat, move)
	if err != nil {
		return err
	}
	c.Remark, c.Note = applied.Remark, applied.Note
	if !applied.Gesture {
		c.Seat(seat).Acted = c.Action.Version
		c.tell(seat)
	}
	return nil
}

// discreetly drops the reason from the refusal of a move, where it could give away secrets that are withheld.
func (r *Referee[S, V, M, E]) discreetly(t *Table[S], err error) error {
	if !hasCause(err, CauseIllegal) || !t.Withheld() || r.game.PublicRefusals {
		return err
	}
	return Illegal(nil, "That move cannot be made. The reason could give away the user's secrets, so ask them to check it on their page.")
}

// apply makes one move of anybody's.
func (r *Referee[S, V, M, E]) apply(c *change[S, E], seat int, move M) (Applied[E], error) {
	var written string
	if c.Rated {
		written = r.game.written(&c.State, seat, move)
	}
	applied, err := r.game.Rules.Apply(&c.State, seat, move)
	if err != nil {
		return applied, err
	}
	if written != "" && !applied.Gesture {
		c.Action.Moves = append(c.Action.Moves, table.Move{Seat: seat, Written: written})
	}
	c.Emit(applied.Events...)
	if !applied.Gesture {
		c.Moves++
		c.Stall, c.Refused = table.Stall{}, table.Refused{}
	}
	return applied, nil
}
