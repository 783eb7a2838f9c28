package match

import (
	"context"

	"github.com/gametable-mcp/gametable/gen/coreapi"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
	"github.com/gametable-mcp/gametable/internal/table"
)

// A Referee runs all tables of one game.
type Referee[State, View, Move, Event any] struct {
	game     Game[State, View, Move, Event]
	registry *Registry
	tables   *table.Repository[State, Event]
}

// NewReferee adds a game to a registry.
func NewReferee[S, V, M, E any](registry *Registry, game Game[S, V, M, E]) *Referee[S, V, M, E] {
	r := &Referee[S, V, M, E]{game: game, registry: registry, tables: table.NewRepository(registry.DB, game.Name, game.Migration)}
	r.tables.Deleted = game.Hooks.Deleted
	registry.games = append(registry.games, registered{game.Guide, r.attend, r.shows})
	registry.DB.Register(r.collection())
	return r
}

// A Result is what a command did, and the table as it and the bots that answered have left it.
// For a repeated request it is the same again, so build the reply from it alone.
type Result[State any] struct {
	*Table[State]
	table.Summary
	// First is the version that the command made.
	First int
	// Tokens and Links are those that it issued, by seat.
	Tokens, Links map[int]string
	// Trouble is why a seat that the call could have asked is still due.
	Trouble *Trouble
	// Replayed marks a repeated request, and Retried a move that had been made already. Neither made a change of its own.
	Replayed, Retried bool
	// CaughtUp is set if moves that the server owed were made before the caller's.
	CaughtUp bool
	// Latest is the table's present version, in a look at the past.
	Latest int
	// TimedOut is set if a wait ended without what it was for.
	TimedOut bool
}

// A change is a table in the middle of being changed.
type change[S, E any] struct {
	*table.Change[S, E]
	// now is the table as of the last refresh.
	now *Table[S]
	// ended is set once this change has ended the game.
	ended bool
}

func (r *Referee[S, V, M, E]) refresh(ctx context.Context, c *change[S, E]) {
	c.now = r.seenBy(ctx, c.Table, c.Seats.WithID(c.Actor).Number)
}

// actFor names the occupant for whom a change is made.
func (c *change[S, E]) actFor(seat Seat) {
	c.Actor, c.ActedBefore, c.ToldBefore = seat.ID, seat.Acted, seat.Told
}

// command makes a change for a caller, and lets the bots answer it.
func (r *Referee[S, V, M, E]) command(ctx context.Context, call Call, apply func(*change[S, E]) error) (*Result[S], error) {
	out, err := r.commitFor(ctx, call, apply)
	if err != nil {
		return nil, err
	}
	return r.driverFor(call).answer(ctx, out)
}

// commitFor makes a table's next version for a caller who may see it.
func (r *Referee[S, V, M, E]) commitFor(ctx context.Context, call Call, apply func(*change[S, E]) error) (*table.Outcome[S], error) {
	return r.commit(ctx, call.TableID, func(c *change[S, E]) (err error) {
		if c.now, err = r.admit(ctx, c.Table, call); err != nil {
			return err
		}
		c.actFor(c.now.Me())
		return c.now.attachTo(apply(c))
	})
}

// commit makes a table's next version, with all that follows from the change. Every change of a table comes through here.
// Apply may run again after a race, so it must have no other effects.
func (r *Referee[S, V, M, E]) commit(ctx context.Context, id string, apply func(*change[S, E]) error) (*table.Outcome[S], error) {
	var c *change[S, E]
	out, err := r.tables.Update(ctx, id, func(stored *table.Change[S, E]) error {
		c = &change[S, E]{Change: stored}
		if err := r.allowForDowntime(ctx, c.Table); err != nil {
			return err
		}
		before, updated := c.Progress, c.Updated
		if err := apply(c); err != nil {
			return err
		}
		err := r.settle(ctx, c)
		c.noteHoldUp(before, updated)
		return err
	})
	if err != nil || out.Replayed {
		return out, err
	}
	r.registry.setAlarm(r.attend, id, c.Wake)
	if r.game.Hooks.Committed != nil {
		r.game.Hooks.Committed(ctx, r.tableOf(ctx, c.Table), c.Action, c.ended)
	}
	return out, nil
}

// commitAt makes a change of the server's own, if the table is still at t's version. It returns the table as it then stands.
func (r *Referee[S, V, M, E]) commitAt(ctx context.Context, t *Table[S], apply func(*change[S, E]) error) (*Table[S], error) {
	out, err := r.commit(ctx, t.ID, func(c *change[S, E]) error {
		if err := c.Expect(t.Version); err != nil {
			return err
		}
		r.refresh(ctx, c)
		return apply(c)
	})
	switch {
	case contract.IsError(err, coreapi.ErrNameVersionConflict):
		return r.reload(ctx, t.ID)
	case err != nil:
		return nil, err
	}
	return r.tableOf(ctx, out.Table), nil
}

// settle adds to a change whatever follows from it in the same commit.
func (r *Referee[S, V, M, E]) settle(ctx context.Context, c *change[S, E]) error {
	r.startIfReady(ctx, c)
	r.judge(ctx, c)
	if err := r.playPlannedBots(ctx, c); err != nil {
		return err
	}
	r.lapseOffer(c)
	c.windTimer()
	c.runClocks()
	c.Wake = c.now.wake(c.Tx.Now)
	if !c.ended || r.game.Hooks.Finished == nil {
		return nil
	}
	finished := table.Clone(c.Table)
	finished.Version = c.Action.Version
	return r.game.Hooks.Finished(c.Tx, r.tableOf(ctx, finished))
}
