// Package lease lets one process at a time do work that costs money, however
// many share the store. Versions, not leases, keep games right: a lease that is
// lost too soon costs one move's price.
package lease

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"os"
	"runtime"
	"sync"
	"syscall"
	"time"

	"github.com/gametable-mcp/gametable/internal/store"
)

const (
	kind = "lease"
	// Term is how long a lease outlives a holder on another machine.
	Term       = 20 * time.Second
	renewEvery = Term / 4
)

// ErrHeld means that somebody else is doing the work.
var ErrHeld = errors.New("another process has taken over")

// A holder is stored in a lease's record, whose time is that of the last renewal.
type holder struct {
	ID      string `json:"id"`
	Machine string `json:"machine"`
	PID     int    `json:"pid"`
}

func newHolder() holder { return holder{rand.Text(), machine(), os.Getpid()} }

// held has the ids of this process's leases.
var held sync.Map

// machine names the space in which this process's id means something.
var machine = sync.OnceValue(func() string {
	host, _ := os.Hostname()                         // either may be empty,
	container, _ := os.Readlink("/proc/self/ns/pid") // and the other still tells machines apart
	return host + container
})

// alive reports whether the holder may still be at work. One on this machine is
// known to be dead at once, so that nobody waits after a crash.
func alive(record store.Record) bool {
	var h holder
	if json.Unmarshal(record.Data, &h) != nil || time.Since(record.Updated) > Term {
		return false
	}
	if h.Machine != machine() {
		return true
	}
	if h.PID == os.Getpid() {
		_, holding := held.Load(h.ID)
		return holding
	}
	process, err := os.FindProcess(h.PID)
	if err != nil {
		return false
	}
	defer process.Release() //nolint:errcheck // it only frees a handle
	return runtime.GOOS == "windows" || !errors.Is(process.Signal(syscall.Signal(0)), os.ErrProcessDone)
}

// Held reports whether somebody has the lease of a name.
func Held(ctx context.Context, s store.Store, name string) (bool, error) {
	record, err := s.Get(ctx, store.Key{Kind: kind, ID: name})
	if errors.Is(err, store.ErrNotFound) {
		return false, nil
	}
	return err == nil && alive(record), err
}

// Take gets the lease of a name and keeps it until release is called, or fails
// with [ErrHeld]. Should the lease be lost, the context ends with that cause.
func Take(ctx context.Context, s store.Store, name string) (_ context.Context, release func(), _ error) {
	key := store.Key{Kind: kind, ID: name}
	before, err := s.Get(ctx, key)
	switch {
	case err == nil && alive(before):
		return nil, nil, ErrHeld
	case err != nil && !errors.Is(err, store.ErrNotFound):
		return nil, nil, err
	}
	me := newHolder()
	l := &lease{store: s, record: store.Record{Key: key, Version: before.Version}}
	l.record.Data, _ = json.Marshal(me) // strings and numbers always encode
	held.Store(me.ID, nil)
	if err := l.renew(ctx); err != nil {
		held.Delete(me.ID)
		return nil, nil, err
	}
	ctx, end := context.WithCancelCause(ctx)
	var keeping sync.WaitGroup
	keeping.Go(func() { end(l.keep(ctx)) })
	return ctx, func() {
		end(nil)
		keeping.Wait()
		if !errors.Is(context.Cause(ctx), ErrHeld) {
			_ = s.Commit(context.WithoutCancel(ctx), store.Commit{Deletes: []store.Record{l.record}}) // else it runs out
		}
		held.Delete(me.ID)
	}, nil
}

type lease struct {
	store  store.Store
	record store.Record
}

func (l *lease) renew(ctx context.Context) error {
	err := l.store.Commit(context.WithoutCancel(ctx), store.Commit{Puts: []store.Record{l.record}})
	if errors.Is(err, store.ErrConflict) {
		return ErrHeld
	}
	if err == nil {
		l.record.Version++
	}
	return err
}

// keep renews the lease until ctx ends or it is lost. A store that fails is tried again.
func (l *lease) keep(ctx context.Context) error {
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(renewEvery):
			if err := l.renew(ctx); errors.Is(err, ErrHeld) {
				return err
			}
		}
	}
}
