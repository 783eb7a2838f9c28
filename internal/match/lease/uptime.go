package lease

import (
	"context"
	"encoding/json"
	"errors"
	"sync"
	"time"

	"github.com/gametable-mcp/gametable/internal/store"
)

// An Uptime tells for how long no process has served a store. While that matters, one of them
// holds a lease on its record; whoever takes it over adds the time that it lay idle.
type Uptime struct {
	store store.Store
	me    holder

	mu sync.Mutex
	// awake is since when this process has run without a break, as of seen. Both are wall times, which go on while a machine sleeps.
	awake, seen time.Time
	// downtime is the record as of synced.
	downtime Downtime
	synced   time.Time
	holding  bool
}

// Downtime is the time in which no process served a store.
type Downtime struct {
	// Since is when the count began, and Total what it has come to.
	Since time.Time     `json:"since"`
	Total time.Duration `json:"total"`
}

type uptimeRecord struct {
	holder
	Downtime
}

var uptimeKey = store.Key{Kind: "uptime", ID: "servers"}

// NewUptime returns that of a store, for a process that starts now.
func NewUptime(s store.Store) *Uptime {
	now := time.Now().Round(0)
	return &Uptime{store: s, me: newHolder(), awake: now, seen: now}
}

// Awake returns since when this process has run without a break.
func (u *Uptime) Awake() time.Time {
	u.mu.Lock()
	defer u.mu.Unlock()
	u.observe()
	return u.awake
}

// observe notes that the process is running, and returns the time.
func (u *Uptime) observe() time.Time {
	now := time.Now().Round(0)
	if now.Sub(u.seen) > Term {
		u.awake = now
	}
	u.seen = now
	return now
}

// Downtime returns the count so far.
func (u *Uptime) Downtime(ctx context.Context) (Downtime, error) {
	u.mu.Lock()
	defer u.mu.Unlock()
	if u.observe().Sub(u.synced) < 2*renewEvery {
		return u.downtime, nil
	}
	err := u.sync(ctx)
	return u.downtime, err
}

// Keep renews the lease, or stands by to take it over, whenever the time matters. It returns when ctx ends.
func (u *Uptime) Keep(ctx context.Context, matters func(context.Context) bool) {
	defer held.Delete(u.me.ID)
	for ctx.Err() == nil {
		select {
		case <-time.After(renewEvery):
		case <-ctx.Done():
		}
		needed := ctx.Err() == nil && matters(ctx)
		u.mu.Lock()
		u.observe()
		if needed || u.holding && ctx.Err() != nil { // the last renewal says when the process stopped
			_ = u.sync(ctx) // what is not written counts as downtime, which harms nobody
		}
		u.mu.Unlock()
	}
}

func (u *Uptime) sync(ctx context.Context) error {
	ctx = context.WithoutCancel(ctx)
	err := u.takeOrRead(ctx)
	if errors.Is(err, store.ErrConflict) { // another process has just taken it
		err = u.takeOrRead(ctx)
	}
	return err
}

func (u *Uptime) takeOrRead(ctx context.Context) error {
	record, err := u.store.Get(ctx, uptimeKey)
	current := uptimeRecord{Downtime: Downtime{Since: u.awake}}
	switch {
	case errors.Is(err, store.ErrNotFound):
	case err != nil:
		return err
	default:
		if err := json.Unmarshal(record.Data, &current); err != nil {
			return err
		}
		if current.ID != u.me.ID && alive(record) {
			u.downtime, u.synced, u.holding = current.Downtime, u.seen, false
			return nil
		}
		current.Total += max(0, u.awake.Sub(record.Updated))
	}
	current.holder = u.me
	data, _ := json.Marshal(current) // strings, numbers and times always encode
	held.Store(u.me.ID, nil)
	if err := u.store.Commit(ctx, store.Commit{Puts: []store.Record{{Key: uptimeKey, Version: record.Version, Data: data}}}); err != nil {
		return err
	}
	u.downtime, u.synced, u.holding = current.Downtime, u.seen, true
	return nil
}
