package match

import (
	"context"
	"math"
	"time"

	"github.com/gametable-mcp/gametable/gen/tableapi"
	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
	"github.com/gametable-mcp/gametable/internal/store"
)

// lookAgain is how often a wait checks that somebody is still making a move that the server owes.
const lookAgain = time.Second

// A Looking says which moment of a table is wanted. The zero value is now.
type Looking[State any] struct {
	// AtVersion asks for the past, and waits for nothing.
	AtVersion int
	// Until, if set, is waited for, at most for Patience, whichever process moves.
	Until    func(*Table[State]) bool
	Patience time.Duration
}

// Look returns a table as the caller may see it. It first makes any move that
// a crash or a cancelled call has left undone, unless another call is at it.
func (r *Referee[S, V, M, E]) Look(ctx context.Context, call Call, looking Looking[S]) (*Result[S], error) {
	if looking.AtVersion != 0 {
		return r.lookBack(ctx, call, looking.AtVersion)
	}
	t, err := r.load(ctx, call)
	if err != nil {
		return nil, err
	}
	if t.Me().Expected && !t.Over() { // to look at a rematch is to come to it
		if t, err = r.comeTo(ctx, call); err != nil {
			return nil, err
		}
	}
	d := r.driverFor(call)
	d.reading, d.isHost = true, t.IsHost
	for giveUp := time.Now().Add(looking.Patience); ; {
		if t, err = d.catchUp(ctx, t, call); err != nil {
			return nil, err
		}
		arrived := looking.Until == nil || looking.Until(t) || d.trouble != nil
		left := time.Until(giveUp)
		if arrived || left <= 0 || isLeaving(ctx) {
			return &Result[S]{Table: t, Trouble: d.trouble, TimedOut: !arrived}, nil
		}
		stored, err := r.tables.Wait(ctx, t.ID, t.Version, min(left, t.untilOwed()))
		if err != nil {
			return nil, err
		}
		if t, err = r.admit(ctx, stored, call); err != nil { // a token may die while its holder waits
			return nil, err
		}
	}
}

func (d *driver[S, V, M, E]) catchUp(ctx context.Context, t *Table[S], call Call) (*Table[S], error) {
	defer d.unlock()
	if t.isOwedInBackground() { // the server that set the alarm may have died, or given up
		d.registry.ensureAlarm(d.attend, t.ID, t.Updated.Add(max(takeOverAfter, t.Stall.Until.Sub(t.Updated))))
	}
	driven, err := d.drive(caller.Aside(ctx), t)
	if err != nil || driven == t {
		return t, err
	}
	return d.admit(ctx, driven.Table, call)
}

// untilOwed returns how long a wait may sleep before it could have a move to make.
func (t *Table[S]) untilOwed() time.Duration {
	switch deadline := t.Deadline(); {
	case t.Rated || len(t.Due) == 0:
	case t.firstDue().Player.Automatic(), t.isOverdue(time.Now()):
		return lookAgain
	case !deadline.IsZero():
		return time.Until(deadline)
	}
	return math.MaxInt64
}

func isLeaving(ctx context.Context) bool {
	select {
	case <-caller.Leaving(ctx):
		return true
	default:
		return false
	}
}

// lookBack shows the past to the seats of today: a token opens its seat's earlier views, and one that has died opens none.
func (r *Referee[S, V, M, E]) lookBack(ctx context.Context, call Call, version int) (*Result[S], error) {
	latest, err := r.tables.Load(ctx, call.TableID)
	if err != nil {
		return nil, err
	}
	now, err := r.identify(ctx, latest, call) // which may be damaged
	if err != nil {
		return nil, err
	}
	stored, err := r.tables.Rewind(ctx, now.Table, version)
	if err != nil {
		return nil, err
	}
	if err := r.check(stored); err != nil {
		return nil, err
	}
	viewer := now.Viewer
	if r.game.Lobby != nil { // its start renumbers the seats, so a token opens only what its own holder saw
		viewer = stored.Seats.WithID(now.Me().ID).Number
	}
	if viewer != Onlooker {
		stored.Seat(viewer).Private = now.Me().Private
	}
	then := r.seenBy(ctx, stored, viewer)
	then.Past = true
	return &Result[S]{Table: then, Latest: now.Version}, nil
}

// Watch follows a table that the caller may see, from now on.
func (r *Referee[S, V, M, E]) Watch(ctx context.Context, tableID string) (contract.Watch, error) {
	if _, err := r.load(ctx, Call{TableID: tableID}); err != nil {
		return nil, err
	}
	return r.registry.DB.Watch(ctx, store.Key{Kind: r.game.Name, ID: tableID})
}

// Transcript returns what a table's models were asked and said. Until the game is over, it is as secret as their seats.
func (r *Referee[S, V, M, E]) Transcript(ctx context.Context, tableID string) ([]tableapi.Exchange, error) {
	t, err := r.load(ctx, Call{TableID: tableID})
	if err != nil {
		return nil, err
	}
	if !t.Over() {
		return nil, refuse(CauseNotOver, "What the models were asked and said is secret until the game is over.")
	}
	return r.tables.Exchanges(ctx, tableID)
}
