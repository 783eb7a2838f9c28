// Package codenames gives Codenames to the referee, and has the game's own tools.
// Each of these translates its arguments into one command, and makes its whole
// reply from one [scene] of the result.
package codenames

import (
	api "github.com/gametable-mcp/gametable/gen/codenamesapi"
	"github.com/gametable-mcp/gametable/internal/game"
	"github.com/gametable-mcp/gametable/internal/game/codenames/rules"
	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
)

const name = "codenames"

// Game returns the definition that the server registers.
func Game() game.Definition {
	return game.Definition{
		Name: name,
		Instructions: "Codenames: create_game, join_game for each player, start_game (fill_with_bots seats bots); then follow the next field of each result. " +
			"What a spymaster's token shows must not reach an operative.",
		Open: open,
	}
}

type handler struct {
	game.Services
	referee *match.Referee[rules.Game, rules.View, rules.Move, rules.Event]
}

// The referee's types for this game.
type (
	gameTable = match.Table[rules.Game]
	result    = match.Result[rules.Game]
	looking   = match.Looking[rules.Game]
)

func open(s game.Services) (*contract.API, error) {
	return api.API(&handler{s, game.Referee(s, atTable(s.Pool.Quick), contest)}), nil
}
