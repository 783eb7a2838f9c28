package opponent

import (
	"github.com/gametable-mcp/gametable/internal/game/chess/engine/search"
)

// An EvaluatorOf returns a worker's own evaluator of one kind.
type EvaluatorOf func(*Worker) search.Evaluator

// OwnHelpers returns the helpers that make up the worker's Threads.
func (w *Worker) OwnHelpers(evaluatorOf EvaluatorOf) []search.Helper {
	var helpers []search.Helper
	for i := range w.Threads - 1 {
		if i == len(w.crew) {
			w.crew = append(w.crew, &Worker{TableMegabytes: 1}) // a helper works in the main thread's table
		}
		helpers = append(helpers, search.Helper{Searcher: w.crew[i].Searcher(), Evaluator: evaluatorOf(w.crew[i])})
	}
	return helpers
}

// IdleHelpers borrows the free places of w's lane. They must be given to one search, which
// returns them; a thought that then finds no place recalls them at once. Outside a pool there are none.
func (w *Worker) IdleHelpers(evaluatorOf EvaluatorOf) []search.Helper {
	home, lane := w.home, w.lane
	if home == nil {
		return nil
	}
	var helpers []search.Helper
	places, recall := lane.Lend()
	for range places {
		idle := home.take(lane)
		done := func() {
			home.put(idle)
			lane.Return()
		}
		helpers = append(helpers, search.Helper{Searcher: idle.Searcher(), Evaluator: evaluatorOf(idle), Recall: recall, Done: done})
	}
	return helpers
}
