package session

import (
	"github.com/gametable-mcp/gametable/internal/game/chess/engine/search"
	"github.com/gametable-mcp/gametable/internal/game/chess/rules"
)

// Evaluation returns White's advantage in pawns after a checkmate, and else nil.
// A search that is cheap enough to come with every position can be wrong by several pawns.
func (g *Game) Evaluation() *float64 {
	switch {
	case g.Board.Ending() != rules.Checkmate:
		return nil
	case g.Board.Position().Turn() == rules.White:
		return new(-search.Mate.Pawns())
	}
	return new(search.Mate.Pawns())
}
