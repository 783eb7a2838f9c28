package match

import (
	"context"
	"log/slog"
	"strconv"
	"sync"
	"testing"

	"github.com/gametable-mcp/gametable/internal/match/lease"
	"github.com/gametable-mcp/gametable/internal/player"
	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
	"github.com/gametable-mcp/gametable/internal/store"
	"github.com/gametable-mcp/gametable/internal/store/memory"
	"github.com/gametable-mcp/gametable/internal/table"
)

// The game under test is Nim. Its Apply breaks the contract, by changing the heap before it refuses.
type heap struct{ Stones, Turns int }

type heapRules struct{}

func (heapRules) Deal(context.Context, *Setup) (heap, []int, error) {
	return heap{Stones: 10}, nil, nil
}
func (heapRules) View(h *heap, _ int, _ bool) (heap, error) { return *h, nil }
func (heapRules) Show(heap, Seats) Screen                   { return Screen{LegalMoves: []string{"1"}} }
func (heapRules) Parse(_ heap, move string) (int, error)    { return strconv.Atoi(move) }
func (heapRules) Verdict(*heap, Seats) string               { return "The heap is gone." }

func (heapRules) Standing(h *heap) Standing {
	if h.Stones > 0 {
		return Standing{Due: []int{h.Turns%2 + 1}, Turn: h.Turns}
	}
	return Standing{Over: true, Scores: []float64{float64(h.Turns % 2), float64(1 - h.Turns%2)}}
}

func (heapRules) Apply(h *heap, seat, stones int) (Applied[int], error) {
	h.Stones -= stones
	if stones > 3 {
		return Applied[int]{}, Illegal(nil, "Take at most 3.")
	}
	h.Turns++
	return Applied[int]{Events: []int{seat}}, nil
}

func (heapRules) Tell(events []int, _ int, seats Seats) (lines []string) {
	for _, seat := range events {
		lines = append(lines, seats.At(seat).Subject()+" moved.")
	}
	return lines
}

type heapReferee = Referee[heap, heap, int, int]

// newReferee returns one on a store of its own. Its bot is think, if that is given.
func newReferee(t *testing.T, think player.Func[heap, int]) *heapReferee {
	r, _ := startServer(t, memory.New(), think)
	return r
}

func startServer(t *testing.T, s store.Store, think player.Func[heap, int]) (_ *heapReferee, stop func()) {
	ctx, cancel := context.WithCancel(t.Context())
	var working sync.WaitGroup
	stop = func() {
		cancel()
		working.Wait()
	}
	t.Cleanup(stop)
	registry := &Registry{DB: table.NewDB(s), Store: s, Uptime: lease.NewUptime(s), Log: slog.New(slog.DiscardHandler), Spawn: func(work func(context.Context)) {
		if ctx.Err() == nil {
			working.Go(func() { work(ctx) })
		}
	}}
	registry.Spawn(registry.KeepTime)
	game := Game[heap, heap, int, int]{Guide: Guide{Name: "heap", MinSeats: 2, MaxSeats: 2}, Rules: heapRules{}}
	if think != nil {
		game.Bots.Player = func(context.Context, Bot) (player.Player[heap, int], error) { return think, nil }
	}
	return NewReferee(registry, game), stop
}

func as(t *testing.T, agent string) context.Context {
	return caller.With(t.Context(), caller.Caller{Agent: agent})
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func second[T any](_ T, err error) error { return err }

func refused(t *testing.T, err error, name string) {
	t.Helper()
	if !contract.IsError(err, name) {
		t.Errorf("got %v, want %s", err, name)
	}
}

func create(ctx context.Context, r *heapReferee, terms table.Terms, players ...player.Spec) *Result[heap] {
	setup := Setup{Terms: terms}
	for _, spec := range players {
		setup.Seats = append(setup.Seats, table.Occupant{Player: spec})
	}
	return must(r.Create(ctx, setup, nil, nil))
}

func take(ctx context.Context, r *heapReferee, id, token string) (*Result[heap], error) {
	return r.Move(ctx, Call{TableID: id, Token: token}, Moving[heap, heap, int]{Written: "1"})
}

func look(ctx context.Context, r *heapReferee, call Call) (*Result[heap], error) {
	return r.Look(ctx, call, Looking[heap]{})
}
