// Package game is the seam between the server and the games below this folder:
// what a game must state, and what it is given.
package game

import (
	"context"
	"log/slog"

	"github.com/gametable-mcp/gametable/internal/arena"
	"github.com/gametable-mcp/gametable/internal/env"
	"github.com/gametable-mcp/gametable/internal/match/tools"
	"github.com/gametable-mcp/gametable/internal/player/pool"

	"github.com/spf13/pflag"

	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
	"github.com/gametable-mcp/gametable/internal/server/metrics"
	"github.com/gametable-mcp/gametable/internal/store"
	"github.com/gametable-mcp/gametable/internal/table"
)

// A Definition is how the server knows a game.
type Definition struct {
	// Name selects the whole game in --games.
	Name string
	// Sets select parts of it, as marked with x-sets in its schemas.
	Sets []string
	// Instructions tell a model, in a sentence or two, where to begin.
	Instructions string
	// Plain is set for a game that is played with the table tools alone.
	Plain bool
	// Flags, if set, adds the game's own flags. They are parsed before Open.
	Flags func(*pflag.FlagSet)
	// Open binds the game's handler. It runs at every start, so it must be
	// instant: load and compute on first use.
	Open func(Services) (*contract.API, error)
}

// AtTable returns the definition of a game that has no tools of its own.
func AtTable[State, View, Move, Event any](rules match.Game[State, View, Move, Event]) Definition {
	return Definition{Name: rules.Name, Plain: true, Open: func(s Services) (*contract.API, error) {
		Referee(s, rules, arena.Contest[State, View, Move]{})
		return &contract.API{Game: rules.Name}, nil
	}}
}

// Referee returns that of a game of turns, and gives the game to the table tools, the arena and training.
func Referee[S, V, M, E any](s Services, rules match.Game[S, V, M, E], contest arena.Contest[S, V, M]) *match.Referee[S, V, M, E] {
	referee := match.NewReferee(s.Registry, rules)
	tools.Add(s.TableTools, rules, referee)
	arena.Add(s.Arena, rules, contest, referee)
	env.Add(s.Env, rules, len(contest.Roles))
	return referee
}

// Services are what the server shares with its games.
type Services struct {
	Store store.Store
	DB    *table.DB
	// Registry, TableTools, Arena and Env get a game of turns through [Referee].
	Registry   *match.Registry
	TableTools *tools.Tools
	Arena      *arena.Arena
	Env        *env.Env
	// Pool is where everything thinks.
	Pool     *pool.Pool
	Notifier contract.Notifier
	// Metrics may be nil, and is then still safe to use.
	Metrics *metrics.Metrics
	// BaseURL is where people reach the web table, without a final slash. It is
	// empty unless the server speaks HTTP.
	BaseURL string
	// SeatPageURL returns where a seat's token opens the web table: BaseURL, or
	// else a loopback page that it starts. It returns "" if there can be none.
	SeatPageURL func() string
	// Frame returns the HTML of a game's MCP App.
	Frame func(game string) (string, error)
	// Log goes to stderr. Log nothing that a seat may not know, and no token.
	Log *slog.Logger
	// Go runs work in the background. Closing the server cancels its context
	// and waits for it.
	Go func(work func(context.Context))
}
