// Package dominion is Dominion at the table, and its own three tools, which translate
// their arguments into the referee's commands.
//
// The rules count seats from 0, and the referee and callers from 1.
package dominion

import (
	api "github.com/gametable-mcp/gametable/gen/dominionapi"
	"github.com/gametable-mcp/gametable/internal/game"
	"github.com/gametable-mcp/gametable/internal/game/dominion/rules"
	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
)

// Name is the game's name, and the kind of its records.
const Name = "dominion"

// Game returns the definition that the server registers.
func Game() game.Definition {
	return game.Definition{
		Name:         Name,
		Instructions: `Dominion: start with game_session {"command":"new"}, then call game_execute until gameOver; every result lists the valid moves.`,
		Open:         open,
	}
}

type handler struct {
	game.Services
	referee *match.Referee[State, *rules.View, move, rules.Event]
	bots    tableBots
}

// The referee's types for this game.
type (
	gameTable = match.Table[State]
	result    = match.Result[State]
)

func open(s game.Services) (*contract.API, error) {
	h := &handler{Services: s, bots: tableBots{s.Pool}}
	h.referee = game.Referee(s, atTable(h.bots), contest)
	return api.API(h), nil
}
