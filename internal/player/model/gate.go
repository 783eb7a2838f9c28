package model

import (
	"context"
	"sync"
	"sync/atomic"
	"time"
)

// A gate holds the calls to one endpoint to what it will take.
type gate struct {
	// slots bound the calls in flight.
	slots chan struct{}
	// answered counts replies. While it rises, a rate limit is only a pace and no outage.
	answered atomic.Int64

	mu    sync.Mutex
	opens time.Time
}

func newGate(concurrency int) *gate { return &gate{slots: make(chan struct{}, concurrency)} }

// shutFor makes every call wait, so that a limit which one has met is not tried by the rest.
func (g *gate) shutFor(pause time.Duration) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if until := time.Now().Add(pause); until.After(g.opens) {
		g.opens = until
	}
}

// remaining returns how long calls must still wait.
func (g *gate) remaining() time.Duration {
	g.mu.Lock()
	defer g.mu.Unlock()
	return time.Until(g.opens)
}

func (g *gate) await(ctx context.Context) error {
	for ctx.Err() == nil && g.remaining() > 0 {
		sleep(ctx, g.remaining())
	}
	return ctx.Err()
}

func sleep(ctx context.Context, pause time.Duration) {
	select {
	case <-time.After(pause):
	case <-ctx.Done():
	}
}
