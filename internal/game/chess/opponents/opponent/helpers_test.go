package opponent

import (
	"context"
	"runtime"
	"testing"

	"github.com/gametable-mcp/gametable/internal/game/chess/engine/eval"
	"github.com/gametable-mcp/gametable/internal/game/chess/engine/search"
	"github.com/gametable-mcp/gametable/internal/game/chess/rules"
	"github.com/gametable-mcp/gametable/internal/player/pool"
)

func tunedEvaluator(*Worker) search.Evaluator { return eval.NewTuned() }

func TestIdleWorkersHelpUntilAnotherThoughtNeedsThem(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	workers := &Workers{Pool: pool.New(2)}
	ctx, stop := context.WithCancel(t.Context())
	borrowed, ended := make(chan int), make(chan search.Result)
	go workers.Do(ctx, workers.Pool.Analysis, func(w *Worker) error { //nolint:errcheck // it is cancelled
		helpers := w.IdleHelpers(tunedEvaluator)
		borrowed <- len(helpers)
		ended <- w.Searcher().Search(ctx, rules.NewGame(rules.Start()), tunedEvaluator(w), search.Options{Helpers: helpers})
		return nil
	})
	if n := <-borrowed; n != 1 {
		t.Errorf("borrowed %d workers, want the one idle", n)
	}
	// The first search has no end, so this returns only if its helper is recalled.
	err := workers.Do(t.Context(), workers.Pool.Analysis, func(w *Worker) error {
		if n := len(w.IdleHelpers(tunedEvaluator)); n != 0 {
			t.Errorf("a full pool lent %d workers", n)
		}
		return nil
	})
	stop()
	if result := <-ended; err != nil || result.Best() == rules.NoMove {
		t.Errorf("the other thought: %v; the helped search: %+v", err, result)
	}
}

func TestNoWorkerIsLentWhileTheProcessorsAreBusyInAnotherPool(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	workers := &Workers{Pool: pool.New(4)}
	err := workers.Do(t.Context(), workers.Pool.Slow, func(*Worker) error {
		return workers.Do(t.Context(), workers.Pool.Analysis, func(w *Worker) error {
			if n := len(w.IdleHelpers(tunedEvaluator)); n != 0 {
				t.Errorf("lent %d workers", n)
			}
			return nil
		})
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestThreadsFindTheSameMate(t *testing.T) {
	p, err := rules.ParseFEN("r2qkb1r/pp2nppp/3p4/2pNN1B1/2BnP3/3P4/PPP2PPP/R2bK2R w KQkq - 1 1")
	if err != nil {
		t.Fatal(err)
	}
	w := &Worker{Threads: 3, TableMegabytes: 1}
	for range 2 {
		helpers := w.OwnHelpers(tunedEvaluator)
		result := w.Searcher().Search(t.Context(), rules.NewGame(p), tunedEvaluator(w), search.Options{Depth: 10, Helpers: helpers})
		if len(helpers) != 2 || result.Best().String() != "d5f6" || result.Lines[0].Score.MateIn() != 2 {
			t.Errorf("%d helpers found %+v", len(helpers), result)
		}
	}
}
