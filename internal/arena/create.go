package arena

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/gametable-mcp/gametable/gen/arenaapi"
	"github.com/gametable-mcp/gametable/internal/player"
	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/store"
	"github.com/gametable-mcp/gametable/internal/table"
)

// The defaults of a run.
const (
	DefaultGames       = 10
	DefaultTurnSeconds = 120
)

const (
	// maxGames bounds a run. A caller with a key uses the operator's processor and disk, so it has less.
	maxGames, maxKeyedGames = 100_000, 200
	maxKeyedRuns            = 50
)

// Permits are what a caller may do beyond what any may.
type Permits struct {
	// Engines lets the run start programs, which only the command line may.
	Engines bool
}

func errInvalid(format string, args ...any) error {
	return arenaapi.ErrInvalidRun(fmt.Sprintf(format, args...))
}

// Create stores a new run of the caller's, and returns its name. [Arena.Open] plays it.
func (a *Arena) Create(ctx context.Context, in *arenaapi.RunPlan, permits Permits) (name string, _ error) {
	if err := table.CheckKeyed(ctx); err != nil {
		return "", err
	}
	r, err := a.plan(ctx, in, permits)
	if err != nil {
		return "", err
	}
	return table.Transact(ctx, a.DB, table.NewGameLock(r.Owner), func(tx *table.Tx) (string, error) {
		if taken, err := tx.Get(r.key(), &run{}); err != nil || taken {
			return "", cmp.Or(err, errInvalid("You have a run %s already. Resume it, or choose another name.", r.Name))
		}
		if caller.From(ctx).Limited {
			if err := a.checkKeyed(ctx, r); err != nil {
				return "", err
			}
		}
		return r.Name, tx.Put(r.key(), r.labels(), r)
	})
}

func (a *Arena) checkKeyed(ctx context.Context, r *run) error {
	runs, err := a.Store.Count(ctx, store.Query{Kind: kind, Owner: r.Owner, Prefix: runKey(r.Owner, "").ID})
	switch {
	case err != nil:
		return err
	case r.total() > maxKeyedGames:
		return errInvalid("That is %d games in all, and a caller with a key may run %d at a time.", r.total(), maxKeyedGames)
	case runs >= maxKeyedRuns:
		return errInvalid("You have %d runs, which is the limit for a caller with a key.", runs)
	}
	if a.DB.AdmitGame != nil {
		if err := a.DB.AdmitGame(ctx, ""); err != nil {
			return err
		}
	}
	return a.checkAlone(ctx, r)
}

// checkAlone holds a caller with a key to one run at a time.
func (a *Arena) checkAlone(ctx context.Context, r *run) error {
	runs, err := a.List(ctx)
	for _, other := range runs {
		if other.Status == arenaapi.RunStatusRunning && other.Run != r.Name {
			return arenaapi.ErrRunUnderWay(fmt.Sprintf("Your run %s is under way, and a caller with a key has one at a time. arena_report can wait for it.", other.Run))
		}
	}
	return err
}

func (a *Arena) plan(ctx context.Context, in *arenaapi.RunPlan, permits Permits) (*run, error) {
	rules, err := a.rules(in.Game)
	if err != nil {
		return nil, err
	}
	r := &run{
		Owner: caller.From(ctx).Agent, Game: strings.ToLower(in.Game), Games: cmp.Or(in.Games, DefaultGames), Seed: cmp.Or(in.Seed, strings.ToLower(rand.Text())),
		Role: strings.ToLower(in.Role), Options: in.Options, HideLegal: in.HideLegalMoves, TurnSeconds: in.TurnSeconds, Budget: in.Budget,
	}
	r.Name = cmp.Or(in.Name, fmt.Sprintf("%s-%s-%s", r.Game, time.Now().Format("0102"), strings.ToLower(rand.Text()[:4])))
	r.Roles, r.Limit = rules.terms()
	for _, written := range in.Players {
		spec, err := a.enter(ctx, rules, written, permits)
		if err != nil {
			return nil, err
		}
		r.Players = append(r.Players, spec)
	}
	if in.Role != "" {
		if r.Partner, err = a.enter(ctx, rules, cmp.Or(in.Partner, string(player.Bot)), permits); err != nil {
			return nil, err
		}
	}
	if err := r.check(in); err != nil {
		return nil, err
	}
	if len(r.agents()) > 0 {
		r.TurnSeconds = cmp.Or(r.TurnSeconds, DefaultTurnSeconds)
	}
	if _, err := a.findModels(ctx, r); err != nil {
		return nil, err
	}
	for matchup := range r.matchups() {
		if _, err := rules.open(ctx, r.setup(2*matchup, nil), nil); err != nil {
			return nil, inOwnWords(err)
		}
	}
	return r, nil
}

func (r *run) check(in *arenaapi.RunPlan) error {
	switch {
	case len(r.Players) < 2:
		return errInvalid("A run needs two or more players.")
	case r.Games%2 != 0:
		return errInvalid("Games come in pairs, with the sides swapped, so their number must be even: %d or %d.", r.Games-1, r.Games+1)
	case r.total() > maxGames:
		return errInvalid("That is %d games in all, and a run may have %d.", r.total(), maxGames)
	case r.Role != "" && len(r.Roles) == 1:
		return errInvalid("A side in %s is one seat, so there is no role to choose.", r.Game)
	case r.Role != "" && !slices.Contains(r.Roles, r.Role):
		return errInvalid("A role is %s, not %.40q.", strings.Join(r.Roles, " or "), r.Role)
	case r.Role == "" && in.Partner != "":
		return errInvalid("A partner goes with a role. Give both, or neither to have each player fill its whole side.")
	case r.TurnSeconds != 0 && len(r.agents()) == 0:
		return errInvalid("The turn timer is for agent:NAME players, and this run has none. A model has the timeout of its settings.")
	}
	return nil
}

// enter reads a player as callers write it.
func (a *Arena) enter(ctx context.Context, rules rated, written string, permits Permits) (player.Spec, error) {
	prefix, name, _ := strings.Cut(written, ":")
	kind, name := player.Spec(strings.ToLower(strings.TrimSpace(prefix))), strings.TrimSpace(name)
	spec := kind
	if name != "" {
		spec += ":" + player.Spec(name)
	}
	switch {
	case kind == player.Engine && !permits.Engines:
		return "", errInvalid("uci: starts a program, so only the command line can enter it.")
	case kind == player.Model && name != "":
		found, err := a.Registry.Models.Find(ctx, caller.From(ctx), name)
		if err != nil {
			return "", inOwnWords(err)
		}
		return player.Model.Named(found.Name), nil
	case kind == player.Agent && name != "" && !strings.ContainsFunc(name, func(r rune) bool { return r < ' ' || r == ':' || r == '/' }):
		return spec, nil
	case spec == player.Random, kind == player.Bot, kind == player.Engine && name != "":
		entered, err := rules.enter(ctx, spec)
		if entered.Kind() == player.Model { // a game may list one among its bots
			return a.enter(ctx, rules, string(entered), permits)
		}
		return entered, inOwnWords(err)
	}
	return "", errInvalid("There is no player %.60q. Choose random, bot, bot:NAME, model:NAME, agent:NAME or, in chess, uci:COMMAND.", written)
}
