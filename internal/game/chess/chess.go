// Package chess is chess at the table, and its own tools, which are adapters to
// the referee: they find the caller's side, and present the result.
package chess

import (
	"time"

	"github.com/spf13/pflag"

	api "github.com/gametable-mcp/gametable/gen/chessapi"
	"github.com/gametable-mcp/gametable/internal/game"
	"github.com/gametable-mcp/gametable/internal/game/chess/engine/tablebase"
	"github.com/gametable-mcp/gametable/internal/game/chess/opponents/opponent"
	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
)

// Name is the game's name, and the kind of its games' records.
const Name = "chess"

type options struct {
	jsonRPCErrors bool
	learn         bool
	workers       int
	tablebase     string
	endpoint      endpointFlags
}

func (o *options) bind(flags *pflag.FlagSet) {
	flags.BoolVar(&o.jsonRPCErrors, "jsonrpc-errors", false, "send chess refusals as JSON-RPC errors -32001 to -32008 to clients older than 2026-07-28")
	flags.BoolVar(&o.learn, "learn", false, "train the chess opponents from finished games, on about a quarter of one core")
	flags.IntVar(&o.workers, "chess-workers", 0, "how many thoughts run at once in each of the three chess pools (default: by the number of processors)")
	flags.StringVar(&o.tablebase, "tablebase", "", "the `folder` in which solved chess endings are kept, or \"off\" (default: one in your cache folder)")
	flags.StringVar(&o.endpoint.URL, "openai-url", "", "an OpenAI-compatible endpoint for the chess opponent OpenAI, such as https://api.openai.com/v1")
	flags.StringVar(&o.endpoint.Key, "openai-key", "", "its API key; prefer the variable, since others can see a command line")
	flags.StringVar(&o.endpoint.Model, "openai-model", "", "the model to ask there")
	flags.DurationVar(&o.endpoint.Timeout, "openai-timeout", 40*time.Second, "how long it may take over one move, retries included")
}

// Game returns the definition that the server registers.
func Game() game.Definition {
	var o options
	return game.Definition{
		Name:         Name,
		Instructions: "Chess: call create_chess_game, then make_chess_move until gameStatus is no longer active; every result lists the legal moves.",
		Flags:        o.bind,
		Open:         o.open,
	}
}

type handler struct {
	game.Services
	games    *match.Referee[State, view, move, event]
	pools    *opponent.Pools
	learning learning
	endings  *tablebase.Tablebase
	// endpoint is nil if none is configured.
	endpoint *endpoint
}

func (o *options) open(services game.Services) (*contract.API, error) {
	endpoint, err := o.endpoint.open()
	if err != nil {
		return nil, err
	}
	h := &handler{Services: services, pools: opponent.NewPools(o.workers), endpoint: endpoint}
	h.games = match.Host(services.Hall, h.atTable()).Worded(inChessWords)
	h.endings = openTablebase(o.tablebase, services)
	services.DB.Register(tournaments)
	h.pools.Know(h.endings)
	h.observePools()
	h.openSchool(o.learn)
	served := api.API(h)
	served.JSONRPCErrors, served.Reword, served.NoResource = o.jsonRPCErrors, reword, errNoResource
	return served, nil
}
