package opponent

import (
	"cmp"
	"reflect"
	"time"

	"github.com/gametable-mcp/gametable/internal/game/chess/engine/search"
	"github.com/gametable-mcp/gametable/internal/game/chess/engine/tablebase"
	"github.com/gametable-mcp/gametable/internal/player/pool"
)

// MaxThinking is the longest that an unseeded move takes, which leaves room in a reply of five seconds.
const MaxThinking = 3 * time.Second

const defaultTableMegabytes = 16

// A Worker is the memory for one thought at a time. It allocates on first use,
// and the zero value is ready.
type Worker struct {
	TableMegabytes int // the size of the transposition table; 0 means 16
	// Endings, if set, are what the coach consults before it searches.
	Endings *tablebase.Tablebase
	Clock   search.Clock // nil is the wall clock
	// Threads is how many a search on the clock may use; 0 means 1.
	Threads int

	home     *Workers // nil outside a pool
	lane     *pool.Lane
	crew     []*Worker // for the threads after the first
	searcher *search.Searcher
	stale    bool // the searcher remembers someone else's game
	scratch  map[reflect.Type]any
	// allowance is the time that the pool can spare for this thought; 0 sets no limit.
	allowance time.Duration
	waited    time.Duration // for this worker, by the thought's caller
}

// Forget makes the next thought independent of all earlier ones. A pool calls it
// between thoughts; a player with a worker of its own calls it between games.
func (w *Worker) Forget() {
	w.stale = true
	for _, helper := range w.crew {
		helper.Forget()
	}
}

// Searcher returns the worker's alpha-beta searcher.
func (w *Worker) Searcher() *search.Searcher {
	if w.searcher == nil {
		w.searcher = search.New(cmp.Or(w.TableMegabytes, defaultTableMegabytes))
	} else if w.stale {
		w.searcher.Clear()
	}
	w.stale = false
	return w.searcher
}

// Scratch returns the worker's one value of type T, which create makes on first
// use. It outlives [Worker.Forget], so it must not influence later results.
func Scratch[T any](w *Worker, create func() *T) *T {
	key := reflect.TypeFor[T]()
	kept, ok := w.scratch[key].(*T)
	if !ok {
		if w.scratch == nil {
			w.scratch = map[reflect.Type]any{}
		}
		kept = create()
		w.scratch[key] = kept
	}
	return kept
}

// Within returns a budget that ends limit after the worker was asked for, or
// sooner if others wait for it.
func (w *Worker) Within(limit time.Duration) search.Budget {
	if w.allowance > 0 {
		limit = min(limit, max(limit-w.waited, minAllowance), w.allowance)
	}
	return search.Budget{Time: limit, Clock: w.Clock, Polite: w.allowance > 0}
}

// Counting returns a budget of nodes alone, which makes a search repeatable.
func (w *Worker) Counting(nodes int64) search.Budget {
	return search.Budget{Nodes: nodes, Polite: w.allowance > 0}
}

// Budget returns the limits for r, given the nodes that the opponent spends at
// r's difficulty; the hardest level's should take about a second. Unless it is
// seeded, that level is bounded by the clock alone.
func (w *Worker) Budget(r Request, nodes int64) search.Budget {
	if r.Seed != "" && r.MoveTime == 0 {
		return w.Counting(cmp.Or(r.Nodes, nodes))
	}
	budget := w.Within(cmp.Or(r.MoveTime, MaxThinking))
	if budget.Nodes = r.Nodes; r.Difficulty < MaxDifficulty {
		budget.Nodes = cmp.Or(r.Nodes, nodes)
	}
	return budget
}
