// Package env plays many games in memory, for training. It has no store, no
// tokens and no clocks. The questions, the reader, the bots and the limits are
// those of package match, so a game goes as it would in the arena.
package env

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/gametable-mcp/gametable/gen/constants/envconst"
	"github.com/gametable-mcp/gametable/gen/coreapi"
	api "github.com/gametable-mcp/gametable/gen/envapi"
	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
)

// Name is that of these tools in --games.
const Name = "env"

// An Env holds a server's open games. It serves one call at a time, on all processors.
type Env struct {
	registry *match.Registry
	release  string
	kinds    map[string]kind

	mu     sync.Mutex
	open   map[int]episode
	lastID int
}

// New returns an environment for the games of a registry, each of which must be added with [Add].
func New(registry *match.Registry, release string) *Env {
	return &Env{registry: registry, release: release, kinds: map[string]kind{}, open: map[int]episode{}}
}

// API returns what the server lists.
func (e *Env) API() *contract.API { return api.API(handler{e}) }

// serve makes a call. Any caller can read any game, and no limit counts the bots' work, so only the operator may.
func serve[Out any](ctx context.Context, e *Env, call func() (Out, error)) (reply contract.Reply[Out], err error) {
	if caller.From(ctx).Limited {
		return reply, coreapi.ErrForbidden("Training is for the server's operator. Run gametable serve --games env yourself.")
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	reply.Data, err = call()
	if refusal, ok := errors.AsType[*match.Refusal](err); ok && refusal.Cause == match.CauseBadSetup {
		return reply, api.ErrInvalidSetup(refusal.Fact)
	}
	reply.Text = "The result is in structuredContent."
	return reply, err
}

// find returns open games, which must be of one kind.
func (e *Env) find(ids []int) ([]episode, error) {
	found := make([]episode, len(ids))
	for i, id := range ids {
		found[i] = e.open[id]
		if found[i] == nil {
			return nil, api.ErrNoSuchGame("It was closed, or never dealt.", api.NoSuchGameData{ID: id})
		}
		if found[i].kind() != found[0].kind() {
			return nil, errMixed("ids")
		}
	}
	return found, nil
}

func errMixed(field string) error {
	return contract.InvalidArgument(field, "One call takes games of one kind. Make a call for each.")
}

// add opens count new games, or none.
func (e *Env) add(ctx context.Context, count int, create func(ctx context.Context, i int) (episode, error)) (none api.Steps, _ error) {
	if len(e.open)+count > envconst.OpenGamesMax {
		return none, api.ErrTooManyGames("Close some, or use more processes.", api.TooManyGamesData{Limit: envconst.OpenGamesMax})
	}
	episodes, ids := make([]episode, count), make([]int, count)
	err := inParallel(ctx, count, func(ctx context.Context, i int) (err error) {
		episodes[i], err = create(ctx, i)
		return err
	})
	if err != nil {
		return none, err
	}
	for i, created := range episodes {
		e.lastID++
		ids[i], e.open[e.lastID] = e.lastID, created
	}
	return stepsOf(ids, episodes), nil
}

func stepsOf(ids []int, episodes []episode) api.Steps {
	out := api.Steps{Steps: make([]api.Step, len(ids)), MeasureNames: episodes[0].kind().measureNames()}
	places := map[string]int{}
	for i, episode := range episodes {
		step, system := episode.step()
		place, known := places[system]
		if !known {
			place = len(out.Systems)
			places[system], out.Systems = place, append(out.Systems, system)
		}
		step.ID, step.System = ids[i], place
		out.Steps[i] = step
	}
	return out
}

// inParallel does work for each number below count, and stops at the first failure.
func inParallel(ctx context.Context, count int, work func(context.Context, int) error) error {
	var next atomic.Int64
	group, ctx := errgroup.WithContext(ctx)
	worker := func() (err error) {
		defer func() {
			if cause := recover(); cause != nil { // one game's fault must not end the server
				err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
			}
		}()
		for i := int(next.Add(1)) - 1; i < count && err == nil; i = int(next.Add(1)) - 1 {
			if err = ctx.Err(); err == nil {
				err = work(ctx, i)
			}
		}
		return err
	}
	if count == 1 { // a new goroutine would cost more than the step
		return errors.Join(worker(), group.Wait())
	}
	for range min(count, runtime.GOMAXPROCS(0)) {
		group.Go(worker)
	}
	return group.Wait()
}
