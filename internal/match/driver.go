package match

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/gametable-mcp/gametable/internal/player"
	"github.com/gametable-mcp/gametable/internal/protocol/ask"
	"github.com/gametable-mcp/gametable/internal/table"
)

// A driver makes the moves that no person makes. It is the same loop wherever it runs: in the call
// that handed over the turn, in a later one that finds it undone, at an alarm, or for a run.
// What differs is whom it may ask.
type driver[S, V, M, E any] struct {
	*Referee[S, V, M, E]
	// client is the caller's, if the call may wait for a model. It is asked only if isHost, since a question holds its seat's secrets.
	client *Client
	isHost bool
	// hosting has the people's seats that the client is asked about.
	hosting *Hosting
	// background is set at an alarm, where there is time for models and for games without people.
	background bool
	// run is set for a rated table, which nobody else drives.
	run *Run[V, M]
	// reading is set for a look, which leaves alone what another call is doing.
	reading bool

	// release is set while the driver has the table's lock.
	release func()
	trouble *Trouble
}

// A Trouble is why a seat that was to be asked has not moved. It is still due.
type Trouble struct {
	Seat Seat
	// Reason is a clause that the caller may be shown.
	Reason string
	// Err is [ErrBadAnswers], one of package ask's, or a model's failure.
	Err error
}

func (t *Trouble) Error() string {
	return fmt.Sprintf("%s has not moved: %s.", t.Seat.Subject(), t.Reason)
}
func (t *Trouble) Unwrap() error { return t.Err }

// A step is one thing that the server owes at a table.
type step[S any] struct {
	// asks marks one that waits for a model or a person, and so holds up nobody else.
	asks bool
	// overdue marks one that even a look waits for, since the table would be out of date without it.
	overdue bool
	take    func(context.Context) (*Table[S], error)
}

func (r *Referee[S, V, M, E]) driverFor(call Call) *driver[S, V, M, E] {
	return &driver[S, V, M, E]{Referee: r, client: call.Client}
}

// drive takes steps until there is none that this driver can take, and returns the table as they
// leave it. With an error it still returns the table: what was committed stands.
func (d *driver[S, V, M, E]) drive(ctx context.Context, t *Table[S]) (*Table[S], error) {
	for d.trouble == nil {
		step, owed := d.next(t)
		if !owed {
			break
		}
		if step.asks {
			d.unlock()
		} else if d.release == nil {
			step.take = func(ctx context.Context) (*Table[S], error) {
				return d.lockAndReload(ctx, t.ID, !d.reading || step.overdue)
			}
		}
		next, err := step.take(ctx)
		if errors.Is(err, errBusy) {
			break
		}
		if err != nil {
			return t, err
		}
		t = next
	}
	return t, nil
}

// next returns the step that is owed at a table, if this driver can take it.
func (d *driver[S, V, M, E]) next(t *Table[S]) (_ step[S], owed bool) {
	seat, now := t.firstDue(), time.Now()
	drivesTable := t.Rated == (d.run != nil)
	switch kind := seat.Player.Kind(); {
	case seat.Number == 0 || kind == player.Open:
		return step[S]{}, false
	case kind == player.Person && drivesTable && t.isOverdue(now):
		return step[S]{overdue: true, take: func(ctx context.Context) (*Table[S], error) { return d.timeOut(ctx, t, seat) }}, true
	case kind == player.Person:
		return d.nextHosted(t)
	case !drivesTable:
		return step[S]{}, false
	case kind == player.Model:
		return d.askingModel(t, seat), d.run != nil || d.background && !now.Before(t.Stall.Until)
	case kind == player.Sampling:
		return d.nextSampled(t, seat)
	}
	play := func(ctx context.Context) (*Table[S], error) { return d.playTurn(ctx, t, seat, "") }
	return step[S]{take: play}, d.run != nil || d.background || !t.playsItself()
}

// answer lets the bots, and the client's model, answer a command. What the caller did
// stands, so their failure is not the call's: the next look at the table tries again.
func (d *driver[S, V, M, E]) answer(ctx context.Context, out *table.Outcome[S]) (*Result[S], error) {
	defer d.unlock()
	t := d.seenByActor(ctx, out.Table, out.Actor)
	d.isHost = t.IsHost
	if d.client != nil {
		d.client.progress.Command = &commandProgress{TableID: t.ID, First: out.First, Summary: out.Summary}
	}
	if _, owed := d.next(t); owed && (!out.Replayed || !d.hasMovedOn(ctx, t)) {
		answered, err := d.drive(ctx, t)
		if ask.IsSuspension(err) {
			return nil, err
		}
		if err != nil && ctx.Err() == nil {
			d.registry.Log.WarnContext(ctx, "a bot could not move, and will try again", "game", t.ID, "error", err)
		}
		t = d.seenByActor(ctx, answered.Table, out.Actor)
	}
	t.Unasked = true
	return &Result[S]{
		Table: t, Summary: out.Summary, First: out.First, Replayed: out.Replayed, Trouble: d.trouble,
		Tokens: byNumber(out.Tokens, t.Seats), Links: byNumber(out.Links, t.Seats),
	}, nil
}

func (d *driver[S, V, M, E]) answerOr(ctx context.Context, out *table.Outcome[S], err error) (*Result[S], error) {
	if err != nil {
		return nil, err
	}
	return d.answer(ctx, out)
}

// hasMovedOn keeps a repeated request from showing anything later than the first call could have.
func (d *driver[S, V, M, E]) hasMovedOn(ctx context.Context, t *Table[S]) bool {
	now, err := d.tables.Load(ctx, t.ID)
	return err != nil || now.Version != t.Version
}

// seenByActor shows a table to the occupant for whom a command was made, while they hold a seat.
func (r *Referee[S, V, M, E]) seenByActor(ctx context.Context, stored *table.Table[S], actor string) *Table[S] {
	if seat := stored.Seats.WithID(actor); seat.Agent != "" {
		return r.seenBy(ctx, stored, seat.Number)
	}
	return r.seenBy(ctx, stored, Onlooker)
}

func byNumber(byID map[string]string, seats Seats) map[int]string {
	found := map[int]string{}
	for id, credential := range byID {
		if seat := seats.WithID(id); seat.Number != 0 {
			found[seat.Number] = credential
		}
	}
	return found
}

// errBusy means that another call or process is making the move.
var errBusy = errors.New("somebody else is at it")

// lock keeps this process's other calls from thinking about the same move. Versions, not this, keep the game right.
func (d *driver[S, V, M, E]) lock(ctx context.Context, id string, wait bool) (err error) {
	if wait {
		d.release, err = d.registry.locks.take(ctx, id)
		return err
	}
	if d.release, _ = d.registry.locks.try(id); d.release == nil {
		return errBusy
	}
	return nil
}

func (d *driver[S, V, M, E]) lockAndReload(ctx context.Context, id string, wait bool) (*Table[S], error) {
	if err := d.lock(ctx, id, wait); err != nil {
		return nil, err
	}
	return d.reload(ctx, id)
}

func (d *driver[S, V, M, E]) unlock() {
	if d.release != nil {
		d.release()
		d.release = nil
	}
}
