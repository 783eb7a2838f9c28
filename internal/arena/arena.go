// Package arena plays round robins of rated games, and reports on them. A run is
// a plan and a record for each game; the games are tables like any other, so
// whatever has been played or paid for is in the store, and a run can go on from there.
package arena

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"

	"github.com/gametable-mcp/gametable/gen/arenaapi"
	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/match/lease"
	"github.com/gametable-mcp/gametable/internal/player/model"
	"github.com/gametable-mcp/gametable/internal/player/pool"
	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
	"github.com/gametable-mcp/gametable/internal/store"
	"github.com/gametable-mcp/gametable/internal/table"
)

// An Arena has the runs of one store. Each belongs to the agent that started it.
type Arena struct {
	Registry *match.Registry
	Pool     *pool.Pool
	Store    store.Store
	DB       *table.DB
	Log      *slog.Logger
	Release  string

	rated map[string]rated
}

// kind is that of both runs and their games, so that one watch follows them all.
const kind = "arena"

func runKey(owner, name string) store.Key {
	return store.Key{Kind: kind, ID: "run/" + owner + "/" + name}
}

func (r *run) key() store.Key       { return runKey(r.Owner, r.Name) }
func (r *run) labels() table.Labels { return table.Labels{Owner: r.Owner} }
func (r *run) leaseName() string    { return kind + "/" + r.key().ID }
func (r *run) gamePrefix() string   { return "game/" + r.Owner + "/" + r.Name + "/" }

func (r *run) gameKey(s slot) store.Key {
	return store.Key{Kind: kind, ID: fmt.Sprintf("%s%d-%d-%d", r.gamePrefix(), s.Round, s.Sides[0], s.Sides[1])}
}

// host owns the run's tables. No agent's name has a colon, so nobody can manage them, and they crowd nobody's list.
func (r *run) host() caller.Caller { return caller.Caller{Agent: table.HostFor(kind, r.Owner, r.Name)} }

// A game is the record of one that has a table. Its tally is stored when it ends.
type game struct {
	slot
	// Deal is the number of its deal.
	Deal  int    `json:"deal,omitempty"`
	Table string `json:"table"`
	Tally

	key store.Key
}

func (g game) finished() bool { return g.Result != "" }

func (g game) cost() (dollars float64) {
	for _, usage := range g.Usage {
		dollars += usage.Cost
	}
	return dollars
}

// hasBegun reports whether the game has a result or a model's reply.
func (g game) hasBegun() bool {
	return g.finished() || slices.ContainsFunc(g.Usage, func(u table.Usage) bool { return u.Calls > 0 })
}

const statusFinished = "finished"

// save writes a record in a commit of its own, which is never a request's receipt.
func save[T any](ctx context.Context, a *Arena, key store.Key, labels table.Labels, value T) error {
	_, err := table.Transact(caller.Aside(context.WithoutCancel(ctx)), a.DB, key.ID, func(tx *table.Tx) (struct{}, error) {
		return struct{}{}, tx.Put(key, labels, value)
	})
	return err
}

// load returns the caller's run of a name or, for HOST/NAME, another's in which the caller plays.
func (a *Arena) load(ctx context.Context, name string) (*run, error) {
	agent := caller.From(ctx).Agent
	owner, own, foreign := strings.Cut(name, "/")
	if !foreign {
		owner, own = agent, name
	}
	notFound := arenaapi.ErrRunNotFound(fmt.Sprintf("You have no run %.80q. `gametable arena list` and arena://runs show those that you have.", name))
	record, err := a.Store.Get(ctx, runKey(owner, own))
	if errors.Is(err, store.ErrNotFound) {
		return nil, notFound
	}
	if err != nil {
		return nil, err
	}
	r, err := decodeRun(record)
	if err == nil && owner != agent && !slices.Contains(r.agents(), agent) {
		return nil, notFound
	}
	return r, err
}

// find returns the run of a name, or else those of the caller's study of that name.
func (a *Arena) find(ctx context.Context, name string) ([]*run, error) {
	r, missing := a.load(ctx, name)
	if !contract.IsError(missing, arenaapi.ErrNameRunNotFound) {
		return []*run{r}, missing
	}
	runs, err := a.runsOfStudy(ctx, caller.From(ctx).Agent, name)
	if err == nil && len(runs) == 0 {
		return nil, missing
	}
	return runs, err
}

// runsOfStudy returns them by name.
func (a *Arena) runsOfStudy(ctx context.Context, owner, study string) (runs []*run, _ error) {
	if study == "" {
		return nil, nil
	}
	records, err := a.Store.List(ctx, store.Query{Kind: kind, Owner: owner, Prefix: runKey(owner, study+".").ID})
	for _, record := range records {
		r, err := decodeRun(record)
		if err != nil {
			return nil, err
		}
		if r.Study == study {
			runs = append(runs, r)
		}
	}
	return runs, err
}

func (r *run) checkOwner(ctx context.Context) error {
	if r.Owner != caller.From(ctx).Agent {
		return errInvalid("Only %s can resume this run.", r.Owner)
	}
	return nil
}

// games returns those of a run's that have a table, as they stand.
func (a *Arena) games(ctx context.Context, r *run) (map[slot]game, error) {
	rules, err := a.rules(r.Game)
	if err != nil {
		return nil, err
	}
	records, err := a.Store.List(ctx, store.Query{Kind: kind, Prefix: r.gamePrefix()})
	if err != nil {
		return nil, err
	}
	games := make(map[slot]game, len(records))
	for _, record := range records {
		g, err := r.decodeGame(ctx, rules, record)
		if err == nil && !g.finished() {
			g.Tally, err = rules.tally(ctx, g.Table)
			g.Result = "" // it counts once it has been measured
		}
		if err != nil {
			return nil, err
		}
		if g.Round < r.rounds() && max(g.Sides[0], g.Sides[1]) < len(r.Players) { // the run may have grown since it was read
			games[g.slot] = g
		}
	}
	return games, nil
}

func (a *Arena) rules(game string) (rated, error) {
	guide, err := a.Registry.Guide(game)
	return a.rated[guide.Name], inOwnWords(err)
}

// inOwnWords gives a table's refusal the arena's name.
func inOwnWords(err error) error {
	if denial, ok := errors.AsType[model.Denial](err); ok {
		return arenaapi.ErrInvalidRun(denial.Error())
	}
	if refusal, ok := errors.AsType[*contract.Error](err); ok {
		return arenaapi.ErrInvalidRun(refusal.Message)
	}
	return err
}

// maxListed is how many runs a list holds.
const maxListed = 100

// List returns the caller's latest runs, newest first.
func (a *Arena) List(ctx context.Context) (summaries []arenaapi.RunSummary, _ error) {
	agent := caller.From(ctx).Agent
	records, err := a.Store.List(ctx, store.Query{Kind: kind, Owner: agent, Prefix: runKey(agent, "").ID, Newest: true, Limit: maxListed})
	if err != nil {
		return nil, err
	}
	for _, record := range records {
		r, err := decodeRun(record)
		if err != nil {
			return nil, err
		}
		finished, err := a.Store.Count(ctx, store.Query{Kind: kind, Owner: agent, Status: statusFinished, Prefix: r.gamePrefix()})
		if err != nil {
			return nil, err
		}
		running, err := lease.Held(ctx, a.Store, r.leaseName())
		if err != nil {
			return nil, err
		}
		summaries = append(summaries, r.summary(finished, running))
	}
	return summaries, nil
}

// Watch follows the caller's runs from now on.
func (a *Arena) Watch(ctx context.Context) (contract.Watch, error) {
	return a.DB.WatchOwned(ctx, kind, caller.From(ctx).Agent)
}
