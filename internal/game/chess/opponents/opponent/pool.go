package opponent

import (
	"context"
	"sync"
	"time"

	"github.com/gametable-mcp/gametable/internal/game/chess/engine/tablebase"
	"github.com/gametable-mcp/gametable/internal/player/pool"
)

const (
	// minAllowance is the least time that a thought on the clock gets, however long the queue.
	minAllowance = 10 * time.Millisecond
	// hardestQuick is the last difficulty at which opponents need only a moment.
	hardestQuick = 7
)

// Workers give chess its memory for each place in a server's pool. There are never more of them than places.
type Workers struct {
	Pool *pool.Pool
	// Endings may be nil.
	Endings *tablebase.Tablebase

	mu   sync.Mutex
	idle []*Worker
}

// Do is [pool.Lane.Do] with a worker that remembers nothing.
func (ws *Workers) Do(ctx context.Context, lane *pool.Lane, think func(*Worker) error) error {
	asked := time.Now()
	return lane.Do(ctx, func() error {
		w := ws.take(lane)
		defer ws.put(w)
		w.waited = time.Since(asked)
		w.allowance = max(lane.Allowance(w.waited), minAllowance)
		return think(w)
	})
}

// Move is [Move] in the lane that suits r. If ctx ends first, there is no move.
func (ws *Workers) Move(ctx context.Context, o Opponent, r Request) (Choice, error) {
	lane := ws.Pool.Slow
	if r.Difficulty <= hardestQuick {
		lane = ws.Pool.Quick
	}
	var choice Choice
	err := ws.Do(ctx, lane, func(w *Worker) (err error) {
		choice, err = Move(ctx, o, w, r)
		return err
	})
	if err != nil {
		return Choice{}, err
	}
	return choice, nil
}

// take returns the worker used last, so that a quiet server fills the memory of few.
func (ws *Workers) take(lane *pool.Lane) *Worker {
	ws.mu.Lock()
	defer ws.mu.Unlock()
	last := len(ws.idle) - 1
	if last < 0 {
		return &Worker{Endings: ws.Endings, home: ws, lane: lane}
	}
	w := ws.idle[last]
	ws.idle, w.lane = ws.idle[:last], lane
	w.Forget()
	return w
}

func (ws *Workers) put(w *Worker) {
	ws.mu.Lock()
	defer ws.mu.Unlock()
	ws.idle = append(ws.idle, w)
}
