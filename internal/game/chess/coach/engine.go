// Package coach analyzes positions, gives hints and reviews games. All that it
// says is a [Claim]: a typed statement that the rules or a search have confirmed,
// with the line by which a reader can check it.
package coach

import (
	"context"
	"slices"
	"sync"

	"github.com/gametable-mcp/gametable/internal/game/chess/engine/search"
	"github.com/gametable-mcp/gametable/internal/game/chess/engine/tablebase"
	"github.com/gametable-mcp/gametable/internal/game/chess/opponents/learn"
	"github.com/gametable-mcp/gametable/internal/game/chess/opponents/learn/nnue"
	"github.com/gametable-mcp/gametable/internal/game/chess/opponents/negamax"
	"github.com/gametable-mcp/gametable/internal/game/chess/opponents/opponent"
	"github.com/gametable-mcp/gametable/internal/game/chess/rules"
)

// network has the shipped weights, so that training never changes what the coach says.
var network = sync.OnceValue(func() *nnue.Model {
	model, err := learn.Strongest().Shipped()
	if err != nil {
		panic(err) // the weights are part of the binary
	}
	return model.(*nnue.Model)
})

// BestLines searches the game's current position with the strongest engine that
// we have. Every analysis, hint, review and claim gets its lines here.
func BestLines(ctx context.Context, w *opponent.Worker, game *rules.Game, options search.Options) search.Result {
	if choices, known := w.Endings.Rank(game.Position()); known {
		return perfectLines(w.Endings, game.Position(), choices, options)
	}
	var completed search.Result
	report := options.Progress
	options.Progress = func(r search.Result) {
		if completed = r; report != nil {
			report(r)
		}
	}
	result := w.Searcher().Search(ctx, game, network().Evaluator(w), options)
	// A search that is stopped within a depth may leave a stump of a line, which explains nothing.
	if result.Best() == completed.Best() {
		result.Lines = completed.Lines
	}
	return result
}

// perfectLines gives the tablebase's answer in the form of a search's, as deep as was asked for.
func perfectLines(endings *tablebase.Tablebase, p *rules.Position, choices []tablebase.Choice, options search.Options) search.Result {
	result := search.Result{Depth: max(options.Depth, 1)}
	for _, choice := range choices {
		if len(result.Lines) < max(options.Lines, 1) && (len(options.Only) == 0 || slices.Contains(options.Only, choice.Move)) {
			result.Lines = append(result.Lines, search.Line{Moves: endings.Line(p, choice), Score: choice.Score})
		}
	}
	return result
}

// Glance returns White's score in the game's current position after a search of
// about a millisecond. On a worker that remembers nothing it is repeatable. It
// answers offers of a draw at once, so it uses the evaluation that needs no weights loaded.
func Glance(ctx context.Context, w *opponent.Worker, game *rules.Game) search.Score {
	const nodes = 1500
	if game.Ending() != rules.NotEnded {
		return ForWhite(game.Position(), finalScore(game))
	}
	result := w.Searcher().Search(ctx, game, negamax.Evaluator(w), search.Options{Budget: w.Counting(nodes)})
	return ForWhite(game.Position(), result.Lines[0].Score)
}

// finalScore is that of the side to move in a game that has ended.
func finalScore(game *rules.Game) search.Score {
	if game.Ending() == rules.Checkmate {
		return -search.Mate
	}
	return 0
}

// ForWhite turns the score of the side to move in p into White's.
func ForWhite(p *rules.Position, score search.Score) search.Score {
	if p.Turn() == rules.Black {
		return -score
	}
	return score
}

// ForMover turns the score of the side to move into that of the side which has just moved, before it did.
func ForMover(score search.Score) search.Score {
	switch {
	case !score.IsMate():
		return -score
	case score > 0:
		return -score + 1
	}
	return -score - 1
}

func after(game *rules.Game, moves ...rules.Move) *rules.Game {
	next := game.Clone()
	for _, m := range moves {
		next.Play(m)
	}
	return next
}
