package env

import (
	"context"
	"encoding/json"
	"slices"

	api "github.com/gametable-mcp/gametable/gen/envapi"
	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/player"
	"github.com/gametable-mcp/gametable/internal/table"
)

// A kind is a game that episodes can be of, without its types.
type kind interface {
	name() string
	measureNames() []string
	// setup returns a rated table's, without a seed, or refuses with [match.BadSetup].
	setup(*api.EnvResetInput) (match.Setup, error)
	deal(context.Context, match.Setup) (episode, error)
	// load is the inverse of an episode's save.
	load(context.Context, []byte) (episode, error)
}

type gameKind[S, V, M, E any] struct {
	match.Game[S, V, M, E]
	usualSeats int
}

// Add lets an environment play a game, by default with the seats of the arena's two sides.
func Add[S, V, M, E any](env *Env, game match.Game[S, V, M, E], seatsOfSide int) {
	usualSeats := min(max(2*seatsOfSide, 2, game.MinSeats), game.MaxSeats)
	env.kinds[game.Name] = &gameKind[S, V, M, E]{game, usualSeats}
}

func (k *gameKind[S, V, M, E]) name() string { return k.Name }

func (k *gameKind[S, V, M, E]) measureNames() (names []string) {
	for _, measure := range k.Measures {
		names = append(names, measure.Name)
	}
	return names
}

func (k *gameKind[S, V, M, E]) setup(in *api.EnvResetInput) (match.Setup, error) {
	setup := match.Setup{Terms: table.Terms{Rated: true, HideLegal: in.HideLegalMoves}, Options: in.Options}
	seats := in.Seats
	if len(seats) == 0 {
		seats = slices.Repeat([]string{"me"}, k.usualSeats)
	}
	for _, written := range seats {
		spec, err := player.Parse(written)
		if err == nil {
			if spec, err = k.Spell(spec); err != nil {
				return setup, err
			}
		}
		switch spec.Kind() {
		case player.Person:
			spec = player.Model // so that the deal is that of the arena's table
		case player.Bot, player.Random:
		default:
			return setup, match.BadSetup("A seat here is me, random, bot or bot:NAME, not %.60q.", written)
		}
		setup.Seats = append(setup.Seats, table.Occupant{Player: spec})
	}
	return setup, k.CheckSetup(setup)
}

func (k *gameKind[S, V, M, E]) deal(ctx context.Context, setup match.Setup) (episode, error) {
	state, events, err := k.Rules.Deal(ctx, &setup)
	if err != nil {
		return nil, err
	}
	e := &ratedEpisode[S, V, M, E]{of: k, record: record[S, E]{State: state, Seed: setup.Seed, HideLegal: setup.HideLegal}}
	e.note(events)
	for i, occupant := range setup.Seats {
		taken := seat{Player: occupant.Player}
		if taken.Plan, err = k.PlanFor(ctx, &e.State, i+1, taken.Player); err != nil {
			return nil, err
		}
		e.Seats = append(e.Seats, taken)
	}
	if k.Lobby != nil {
		e.note(k.start(&e.State, len(e.Seats)))
	}
	return e, e.advance(ctx)
}

// start has each seat wish for the role that it has, so that none changes its place.
func (k *gameKind[S, V, M, E]) start(state *S, seats int) []E {
	_, events := k.Lobby.Start(state, k.Rules.Standing(state).Roles[:seats])
	return events
}

func (k *gameKind[S, V, M, E]) load(ctx context.Context, saved []byte) (episode, error) {
	e := &ratedEpisode[S, V, M, E]{of: k}
	if err := json.Unmarshal(saved, &e.record); err != nil {
		return nil, err
	}
	return e, e.advance(ctx)
}
