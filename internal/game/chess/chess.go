// Package chess puts chess on a server. The game at the table is in session, the
// opponents in computer, and its own tools in play, study and tournament.
package chess

import (
	"github.com/spf13/pflag"

	api "github.com/gametable-mcp/gametable/gen/chessapi"
	"github.com/gametable-mcp/gametable/internal/game"
	"github.com/gametable-mcp/gametable/internal/game/chess/computer"
	"github.com/gametable-mcp/gametable/internal/game/chess/play"
	"github.com/gametable-mcp/gametable/internal/game/chess/session"
	"github.com/gametable-mcp/gametable/internal/game/chess/study"
	"github.com/gametable-mcp/gametable/internal/game/chess/tournament"
	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
	"github.com/gametable-mcp/gametable/internal/table"
)

// Name is the game's name.
const Name = session.Name

type options struct {
	jsonRPCErrors bool
	learn         bool
	tablebase     string
}

func (o *options) bind(flags *pflag.FlagSet) {
	flags.BoolVar(&o.jsonRPCErrors, "jsonrpc-errors", false, "send chess refusals as JSON-RPC errors -32001 to -32008 to clients older than 2026-07-28")
	flags.BoolVar(&o.learn, "learn", false, "train the chess opponents from finished games, on about a quarter of one core")
	flags.StringVar(&o.tablebase, "tablebase", "", "the `folder` in which solved chess endings are kept, or \"off\" (default: one in your cache folder)")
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

type (
	playTools       = play.Tools
	studyTools      = study.Tools
	tournamentTools = tournament.Tools
)

type handler struct {
	*playTools
	*studyTools
	*tournamentTools
	*computer.Opponents
}

func (o *options) open(services game.Services) (*contract.API, error) {
	opponents := computer.Open(services, o.tablebase, o.learn)
	hooks := match.Hooks[session.State, session.Event]{Finished: finished, Deleted: opponents.Forget, Committed: observer{services}.committed}
	studies := &study.Tools{Services: services, Opponents: opponents}
	atTable := session.AtTable(opponents.Bots(), hooks)
	atTable.Hint = studies.Hint
	referee := game.Referee(services, atTable, session.Contest)

	games := &play.Tools{Services: services, Referee: referee, Opponents: opponents}
	studies.Games = games
	tournaments := &tournament.Tools{Services: services, Games: games}
	games.Plan, games.AnnotatedPGN, games.Tournaments = studies.Plan, studies.AnnotatedPGN, tournaments.Latest

	services.DB.Register(tournament.Collection)
	services.Metrics.WatchPool("chess_quick", services.Pool.Quick.Load)
	services.Metrics.WatchPool("chess_slow", services.Pool.Slow.Load)
	services.Metrics.WatchPool("chess_analysis", services.Pool.Analysis.Load)

	served := api.API(handler{games, studies, tournaments, opponents})
	served.JSONRPCErrors, served.Reword, served.NoResource = o.jsonRPCErrors, play.Reword, play.ErrNoResource
	return served, nil
}

// finished keeps the records that depend on a game's result in step with it.
func finished(tx *table.Tx, t *session.Table) error {
	if err := tournament.CountFinished(tx, t); err != nil {
		return err
	}
	return computer.KeepFinished(tx, t)
}
