package match

import (
	"context"
	"time"

	"github.com/gametable-mcp/gametable/gen/tableapi"
	"github.com/gametable-mcp/gametable/internal/player"
	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/table"
)

// A Run is what plays the automatic seats of rated tables, and keeps their time.
// Nobody else does: while a run is down, its games stand still.
type Run[View, Move any] struct {
	// Ask reaches a seat's model. Its errors end [Referee.Run].
	Ask func(player.Spec) Asker
	// Settings are that model's.
	Settings func(player.Spec) tableapi.ModelSettings
	// Engine returns the program in a seat.
	Engine func(player.Spec) player.Player[View, Move]
	// Patience is how long a table waits for an outside agent to take its seat.
	Patience time.Duration
	// AbsenceForfeits ends the game against an agent that does not. Otherwise the run returns an [Absence].
	AbsenceForfeits bool
}

// An Absence is an outside agent's failure to take its seat.
type Absence struct{ Agent string }

func (a *Absence) Error() string { return "it did not take its seat" }

// Run takes one of the caller's rated tables to its end. With an error it still returns the table, if it has seen it.
func (r *Referee[S, V, M, E]) Run(ctx context.Context, tableID string, run Run[V, M]) (*Table[S], error) {
	t, err := r.load(ctx, Call{TableID: tableID})
	if err != nil {
		return nil, err
	}
	if err := t.checkHost(ctx); err != nil {
		return nil, err
	}
	if !t.Deadline().IsZero() { // the time that the run was down is not the player's
		t, err = r.commitAt(ctx, t, func(c *change[S, E]) error {
			c.Timer = table.Timer{}
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	d := &driver[S, V, M, E]{Referee: r, run: &run}
	for {
		t, err = d.drive(ctx, t)
		d.unlock()
		if err != nil || t.Over() {
			return t, err
		}
		next, err := r.awaitAgent(ctx, t, run)
		if err != nil {
			return t, err
		}
		t = next
	}
}

func (r *Referee[S, V, M, E]) awaitAgent(ctx context.Context, t *Table[S], run Run[V, M]) (*Table[S], error) {
	patience := run.Patience
	if deadline := t.Deadline(); !deadline.IsZero() {
		patience = time.Until(deadline)
	}
	stored, err := r.tables.Wait(ctx, t.ID, t.Version, patience)
	if err != nil {
		return nil, err
	}
	if stored.Version != t.Version || !t.Waiting {
		return r.tableOf(ctx, stored), nil
	}
	absent := t.Seats.Of(player.Open).At(1)
	if !run.AbsenceForfeits {
		return nil, &Absence{absent.KeptFor}
	}
	return r.commitAt(ctx, t, func(c *change[S, E]) error {
		for _, seat := range c.Seats.Of(player.Open) { // a game has sides only once it has started
			c.seat(seat.Number, table.Occupant{Player: player.Person, KeptFor: seat.KeptFor})
		}
		r.start(ctx, c)
		r.concede(c, absent, table.ByForfeit, "did not come to the table")
		return nil
	})
}

// SetupOf returns the terms and the options of one of the caller's own tables.
func (r *Referee[S, V, M, E]) SetupOf(ctx context.Context, tableID string) (setup Setup, _ error) {
	t, err := r.load(ctx, Call{TableID: tableID})
	if err != nil {
		return setup, err
	}
	if err := t.checkHost(ctx); err != nil {
		return setup, err
	}
	setup.Terms = t.Terms
	setup.Options, err = r.tables.Options(ctx, t.Table)
	return setup, err
}

// CheckUnseated refuses an agent that is in the middle of a rated game, whose position it could bring to any other table or tool of that game.
func (r *Referee[S, V, M, E]) CheckUnseated(ctx context.Context) error {
	who := caller.From(ctx)
	joined, err := r.tables.JoinedAndActive(ctx, who.Agent)
	for _, t := range joined {
		if t.Rated && len(t.Seats.HeldBy(who.Agent)) > 0 {
			return refuse(CauseRated, "You are playing a rated game at table %s, so until it is over there is no help, and no table with options.", t.ID)
		}
	}
	return err
}
