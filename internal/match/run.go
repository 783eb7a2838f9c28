package match

import (
	"context"
	"time"

	"github.com/gametable-mcp/gametable/internal/player"
	"github.com/gametable-mcp/gametable/internal/table"
)

// A Run is what plays the automatic seats of rated tables, and keeps their time.
// Nobody else does: while a run is down, its games stand still.
type Run[View, Move any] struct {
	// Ask reaches a seat's model. Its errors end [Referee.Run].
	Ask func(player.Spec) Asker
	// Engine returns the program in a seat.
	Engine func(player.Spec) player.Player[View, Move]
	// Patience is how long a table waits for an outside agent to take its seat.
	Patience time.Duration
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
		next, err := r.awaitAgent(ctx, t, run.Patience)
		if err != nil {
			return t, err
		}
		t = next
	}
}

func (r *Referee[S, V, M, E]) awaitAgent(ctx context.Context, t *Table[S], patience time.Duration) (*Table[S], error) {
	if deadline := t.Deadline(); !deadline.IsZero() {
		patience = time.Until(deadline)
	}
	stored, err := r.tables.Wait(ctx, t.ID, t.Version, patience)
	if err != nil {
		return nil, err
	}
	if stored.Version == t.Version && t.Waiting {
		return nil, &Absence{t.Seats.Of(player.Open).At(1).KeptFor}
	}
	return r.tableOf(ctx, stored), nil
}
