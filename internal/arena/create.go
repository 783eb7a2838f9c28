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
	"github.com/gametable-mcp/gametable/gen/constants/arenaconst"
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
	return a.insert(ctx, r)
}

func (a *Arena) insert(ctx context.Context, r *run) (name string, _ error) {
	namesakes, err := a.runsOfStudy(ctx, r.Owner, r.Name)
	if err != nil {
		return "", err
	}
	return table.Transact(ctx, a.DB, table.NewGameLock(r.Owner), func(tx *table.Tx) (string, error) {
		if taken, err := tx.Get(r.key(), &run{}); err != nil || taken || len(namesakes) > 0 {
			return "", cmp.Or(err, errTaken(r.Name))
		}
		if caller.From(ctx).Limited {
			if err := a.checkKeyed(ctx, r); err != nil {
				return "", err
			}
		}
		return r.Name, tx.Put(r.key(), r.labels(), r)
	})
}

func errTaken(name string) error {
	return errInvalid("You have a run %s already. Resume it, or choose another name.", name)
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
		Format: runFormat, Owner: caller.From(ctx).Agent, Game: strings.ToLower(in.Game), Games: cmp.Or(in.Games, DefaultGames),
		Seed: cmp.Or(in.Seed, strings.ToLower(rand.Text())), Role: strings.ToLower(in.Role), CrossPlay: in.CrossPlay,
		Options: in.Options, HideLegal: in.HideLegalMoves, TurnSeconds: in.TurnSeconds, UntilApart: in.UntilApart, Budget: in.Budget,
	}
	r.Name = cmp.Or(in.Name, fmt.Sprintf("%s-%s-%s", r.Game, time.Now().Format("0102"), strings.ToLower(rand.Text()[:4])))
	r.Roles, r.Limit = rules.terms()
	if err := r.checkRoles(in.Partner); err != nil {
		return nil, err
	}
	if r.Role != "" {
		if r.Partner, err = a.enter(ctx, rules, cmp.Or(in.Partner, string(player.Bot)), permits); err != nil {
			return nil, err
		}
	}
	for _, written := range in.Players {
		entrant, err := a.enterSide(ctx, r, written, permits)
		if err != nil {
			return nil, err
		}
		r.Players = append(r.Players, entrant)
	}
	return r, a.complete(ctx, r)
}

// complete adds what follows from a run's players, and refuses a run that cannot be played.
func (a *Arena) complete(ctx context.Context, r *run) error {
	if r.CrossPlay {
		r.addTeams()
	}
	if err := r.check(); err != nil {
		return err
	}
	if len(r.agents()) > 0 {
		r.TurnSeconds = cmp.Or(r.TurnSeconds, DefaultTurnSeconds)
	}
	if _, err := a.findModels(ctx, r); err != nil {
		return err
	}
	for sides := range matchupsOf(len(r.Players)) {
		if _, err := a.rated[r.Game].open(ctx, r.setup(slot{Sides: sides}, deal{seed: r.Seed, options: r.Options}), nil); err != nil {
			return inOwnWords(err)
		}
	}
	return nil
}

func (r *run) checkRoles(partner string) error {
	switch {
	case (r.Role != "" || r.CrossPlay) && len(r.Roles) == 1:
		return errInvalid("A side in %s is one seat, so there is no role to choose and no cross-play.", r.Game)
	case r.Role != "" && r.CrossPlay:
		return errInvalid("Cross-play puts every player in every role. Give it or a role, not both.")
	case r.Role != "" && !slices.Contains(r.Roles, r.Role):
		return errInvalid("A role is %s, not %.40q.", strings.Join(r.Roles, " or "), r.Role)
	case r.Role == "" && partner != "":
		return errInvalid("A partner goes with a role. Give both, or neither to have each player fill its whole side.")
	}
	return nil
}

func (r *run) check() error {
	switch {
	case len(r.Players) < 2:
		return errInvalid("A run needs two or more players.")
	case len(r.Players) > arenaconst.RunPlanPlayersMaxItems:
		return errInvalid("That is %d players or teams, and a run may have %d.", len(r.Players), arenaconst.RunPlanPlayersMaxItems)
	case r.Games%2 != 0:
		return errInvalid("Games come in pairs, with the sides swapped, so their number must be even: %d or %d.", r.Games-1, r.Games+1)
	case r.Games > arenaconst.RunPlanGamesMax:
		return errInvalid("Two players may play %d games.", arenaconst.RunPlanGamesMax)
	case r.matchups()*r.Games > maxGames:
		return errInvalid("That is %d games in all, and a run may have %d.", r.matchups()*r.Games, maxGames)
	case r.TurnSeconds != 0 && len(r.agents()) == 0:
		return errInvalid("The turn timer is for agent:NAME players, and this run has none. A model has the timeout of its settings.")
	}
	return nil
}

// addTeams enters every way to fill a side's roles with those who play.
func (r *run) addTeams() {
	teams := [][]player.Spec{nil}
	for range r.Roles {
		var longer [][]player.Spec
		for _, team := range teams {
			for _, member := range r.everybody() {
				longer = append(longer, append(slices.Clone(team), member))
			}
		}
		teams = longer
	}
	for _, members := range teams {
		if team := teamOf(members); !slices.Contains(r.Players, team) {
			r.Players = append(r.Players, team)
		}
	}
}

// teamOf names a side. One that has the same player in every seat goes by that player's name.
func teamOf(members []player.Spec) player.Spec {
	if len(slices.Compact(slices.Clone(members))) == 1 {
		return members[0]
	}
	team := members[0]
	for _, member := range members[1:] {
		team += teamMark + member
	}
	return team
}

// enterSide reads a player or, where a side has several seats, a team.
func (a *Arena) enterSide(ctx context.Context, r *run, written string, permits Permits) (player.Spec, error) {
	parts := []string{written}
	if len(r.Roles) > 1 {
		parts = strings.Split(written, teamMark)
	}
	switch {
	case len(parts) > 1 && r.Role != "":
		return "", errInvalid("A team fills its whole side, so it does not go with a role.")
	case len(parts) > 1 && len(parts) != len(r.Roles):
		return "", errInvalid("A team is written %s, not %.80q.", strings.ToUpper(strings.Join(r.Roles, teamMark)), written)
	}
	members := make([]player.Spec, len(parts))
	for i, part := range parts {
		var err error
		if members[i], err = a.enter(ctx, a.rated[r.Game], part, permits); err != nil {
			return "", err
		}
	}
	return teamOf(members), nil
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
		return "", errInvalid("%s: starts a program, so only the command line can enter it.", kind)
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
	return "", errInvalid("There is no player %.60q. Choose random, bot, bot:NAME, model:NAME, agent:NAME or, in a game that has engines, %s:COMMAND.", written, player.Engine)
}
