package session

import (
	"context"
	"sync"

	"github.com/gametable-mcp/gametable/internal/game/chess/coach"
	"github.com/gametable-mcp/gametable/internal/game/chess/engine/search"
	"github.com/gametable-mcp/gametable/internal/game/chess/opponents/negamax"
	"github.com/gametable-mcp/gametable/internal/game/chess/opponents/opponent"
	"github.com/gametable-mcp/gametable/internal/game/chess/rules"
)

// glancers are small workers for evaluations, which are too short to be worth a
// place in a queue, behind real thinking.
var glancers = sync.Pool{New: func() any { return &opponent.Worker{TableMegabytes: 1} }}

// Evaluation returns White's advantage in pawns. Against the computer, whose
// thinking costs far more, it is searched. Between two callers a search would
// cost more than all the rest of a move, so the position is only skimmed.
func (g *Game) Evaluation() float64 {
	switch {
	case g.Unaided():
		return 0
	case g.evaluated != nil:
	case BetweenCallers(g.Table) && g.Board.Ending() == rules.NotEnded:
		g.evaluated = new(skimmed(g.Board.Position()))
	default:
		g.evaluated = new(searched(g.Board))
	}
	return *g.evaluated
}

func searched(board *rules.Game) float64 {
	w := glancers.Get().(*opponent.Worker)
	defer glancers.Put(w)
	w.Forget()
	return coach.Glance(context.Background(), w, board).Pawns()
}

func skimmed(p *rules.Position) float64 {
	w := glancers.Get().(*opponent.Worker)
	defer glancers.Put(w)
	return coach.ForWhite(p, search.Skim(p, negamax.Evaluator(w))).Pawns()
}
