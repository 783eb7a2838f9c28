package match

import (
	"context"
	"sync"

	"github.com/gametable-mcp/gametable/internal/protocol/caller"
)

// locks has one for each table at which a call is moving or a bot is thinking. They hold up no read.
type locks struct {
	mu sync.Mutex
	// taken has a channel for each table that is being driven, closed when that ends.
	taken map[string]chan struct{}
}

// try takes the table, or else returns a channel that says when to try again.
func (l *locks) try(id string) (release func(), busy <-chan struct{}) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if done, ok := l.taken[id]; ok {
		return nil, done
	}
	if l.taken == nil {
		l.taken = map[string]chan struct{}{}
	}
	done := make(chan struct{})
	l.taken[id] = done
	return func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		delete(l.taken, id)
		close(done)
	}, nil
}

// take waits for the table.
func (l *locks) take(ctx context.Context, id string) (release func(), err error) {
	for {
		release, busy := l.try(id)
		if release != nil {
			return release, nil
		}
		resume := caller.Waiting(ctx)
		select {
		case <-busy:
		case <-ctx.Done():
		}
		resume()
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
}
