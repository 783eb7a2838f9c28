package match

import (
	"context"
	"fmt"
	"runtime/debug"
	"sync"
	"time"

	"github.com/gametable-mcp/gametable/gen/coreapi"
	"github.com/gametable-mcp/gametable/internal/player"
	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
)

const (
	// takeOverAfter is how long a table's alarm is left to the server that set it.
	takeOverAfter = 15 * time.Second
	// retryAfter is the pause after a failure at a table, and busyAgain that while another server is paying for its move.
	retryAfter = 5 * time.Second
	busyAgain  = 2 * time.Second
)

// isOwedInBackground reports whether a move is owed that no call should wait for:
// a model's could take minutes, as could the bots' together at a table without people.
func (t *Table[S]) isOwedInBackground() bool {
	due := t.firstDue().Player
	return !t.Rated && len(t.Due) > 0 && (due.Kind() == player.Model || t.playsItself())
}

// wake returns when the server must look at a table unasked, or the zero time. A rated table's time is kept by its run.
func (t *Table[S]) wake(now time.Time) time.Time {
	switch {
	case t.Rated:
		return time.Time{}
	case !t.isOwedInBackground():
		return t.Deadline()
	case t.Stall.Count == 0:
		return now
	case t.Stall.Count > maxStalls:
		return time.Time{}
	}
	return t.Stall.Until
}

// An attendance does what a table's alarm was set for, and returns when to come back.
type attendance func(ctx context.Context, id string) (next time.Time, err error)

func (r *Referee[S, V, M, E]) attend(ctx context.Context, id string) (next time.Time, err error) {
	t, err := r.reload(ctx, id)
	if err != nil {
		return next, err
	}
	d := &driver[S, V, M, E]{Referee: r, background: true}
	defer d.unlock()
	t, err = d.drive(caller.With(ctx, caller.Caller{Agent: t.Owner}), t) // the pool shares out its time by agent
	now := time.Now()
	if next = t.wake(now); !next.IsZero() && !next.After(now) {
		next = now.Add(busyAgain)
	}
	return next, err
}

// alarms are the tables that this process will attend to unasked. The store has
// them too, which is how they outlive the process. One that is waiting costs only a timer.
type alarms struct {
	mu      sync.Mutex
	pending map[string]*alarm
}

type alarm struct {
	at    time.Time
	timer *time.Timer
	// attending is set while the table is being attended to. At then says when to come back.
	attending bool
}

// setAlarm has a table attended to at a time, in place of any other. The zero time clears its alarm.
func (reg *Registry) setAlarm(attend attendance, id string, at time.Time) {
	reg.alarms.mu.Lock()
	defer reg.alarms.mu.Unlock()
	reg.resetAlarm(attend, id, at)
}

// ensureAlarm is setAlarm for a table that may have a sooner one already.
func (reg *Registry) ensureAlarm(attend attendance, id string, at time.Time) {
	reg.alarms.mu.Lock()
	defer reg.alarms.mu.Unlock()
	if a := reg.alarms.pending[id]; a == nil || !a.attending && at.Before(a.at) {
		reg.resetAlarm(attend, id, at)
	}
}

func (reg *Registry) resetAlarm(attend attendance, id string, at time.Time) {
	all := &reg.alarms
	if a := all.pending[id]; a != nil {
		if a.attending {
			a.at = at
			return
		}
		a.timer.Stop()
		delete(all.pending, id)
	}
	if at.IsZero() {
		return
	}
	if all.pending == nil {
		all.pending = map[string]*alarm{}
	}
	a := &alarm{at: at}
	a.timer = time.AfterFunc(time.Until(at), func() {
		reg.Spawn(func(ctx context.Context) { reg.ring(ctx, attend, id, a) })
	})
	all.pending[id] = a
}

func (reg *Registry) ring(ctx context.Context, attend attendance, id string, a *alarm) {
	all := &reg.alarms
	all.mu.Lock()
	current := all.pending[id] == a
	a.attending, a.at = true, time.Time{}
	all.mu.Unlock()
	if !current {
		return
	}
	next, err := attendSafely(ctx, attend, id)
	failed := err != nil && !contract.IsError(err, coreapi.ErrNameGameNotFound)
	if failed && ctx.Err() == nil {
		reg.Log.WarnContext(ctx, "a table could not be attended to, and will be again", "game", id, "error", err)
		next = time.Now().Add(retryAfter)
	}
	all.mu.Lock()
	defer all.mu.Unlock()
	delete(all.pending, id)
	if setMeanwhile := a.at; !failed && !setMeanwhile.IsZero() && (next.IsZero() || setMeanwhile.Before(next)) {
		next = setMeanwhile
	}
	reg.resetAlarm(attend, id, next)
}

// attendSafely makes a panic one more failure, so that the table's alarm is kept.
func attendSafely(ctx context.Context, attend attendance, id string) (next time.Time, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	return attend(ctx, id)
}

// Attend takes up the stored alarms until ctx ends. One that has just gone off
// is left to the server that set it, except at the start: it may be this
// server's own, from before a restart.
func (reg *Registry) Attend(ctx context.Context) {
	for starting := true; ctx.Err() == nil; starting = false {
		stored, err := reg.DB.Alarms(ctx, time.Now().Add(2*takeOverAfter))
		if err != nil && ctx.Err() == nil {
			reg.Log.DebugContext(ctx, "the alarms could not be read", "error", err)
		}
		for _, a := range stored {
			game, unserved := reg.find(a.Kind)
			if late := time.Since(a.At); unserved == nil && (starting || late < 0 || late > takeOverAfter) {
				reg.ensureAlarm(game.attend, a.GameID, a.At)
			}
		}
		select {
		case <-time.After(takeOverAfter):
		case <-ctx.Done():
		}
	}
}
