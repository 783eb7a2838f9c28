package opponent

import (
	"context"
	"errors"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gametable-mcp/gametable/internal/game/chess/rules"
	"github.com/gametable-mcp/gametable/internal/player/pool"
)

// ponder is an opponent that uses all the time that it is given.
type ponder struct{}

func (ponder) Choose(ctx context.Context, w *Worker, r Request) (Choice, error) {
	select {
	case <-time.After(w.Budget(r, 1).Time):
	case <-ctx.Done():
	}
	return Random{}.Choose(ctx, w, r)
}

func request(difficulty int) Request {
	return Request{Game: rules.NewGame(rules.Start()), Difficulty: difficulty}
}

func TestAHundredGamesGetTheirMovesWithinFiveSeconds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		workers, began := &Workers{Pool: pool.New(2)}, time.Now()
		var all sync.WaitGroup
		for range 100 {
			all.Go(func() {
				if _, err := workers.Move(t.Context(), ponder{}, request(MaxDifficulty)); err != nil {
					t.Error(err)
				}
			})
			synctest.Wait()
		}
		if n := waiting(workers); n != 98 {
			t.Errorf("%d wait, want all but two", n)
		}
		if _, err := workers.Move(t.Context(), Random{}, request(MinDifficulty)); err != nil || time.Since(began) > 0 {
			t.Errorf("an easy move took %s, %v", time.Since(began), err)
		}
		all.Wait()
		if took := time.Since(began); took > 5*time.Second {
			t.Errorf("the last move came after %s", took)
		}
	})
}

func TestCancellingEndsThinkingAndWaitingAndLosesNoWorker(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		workers, began := &Workers{Pool: pool.New(1)}, time.Now()
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		var all sync.WaitGroup
		for range 3 {
			all.Go(func() {
				if choice, err := workers.Move(ctx, ponder{}, request(MaxDifficulty)); !errors.Is(err, context.DeadlineExceeded) || choice.Move != rules.NoMove {
					t.Errorf("got %s, %v", choice.Move, err)
				}
			})
		}
		all.Wait()
		if _, err := workers.Move(t.Context(), Random{}, request(MaxDifficulty)); err != nil || time.Since(began) != time.Second || waiting(workers) != 0 {
			t.Errorf("afterwards: %v at %s, with %d waiting", err, time.Since(began), waiting(workers))
		}
	})
}

func TestAPanicLosesNoWorker(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		workers := &Workers{Pool: pool.New(1)}
		for range 2 {
			func() {
				defer func() {
					if recover() == nil {
						t.Error("the panic didn't reach the caller")
					}
				}()
				_ = workers.Do(t.Context(), workers.Pool.Analysis, func(*Worker) error { panic("oops") })
			}()
		}
	})
}

func waiting(workers *Workers) int {
	_, n := workers.Pool.Slow.Load()
	return n
}
