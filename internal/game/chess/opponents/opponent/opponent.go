// Package opponent is what all computer chess players share: their interface,
// the meaning of difficulty and seeds, and the workers on which they think. It
// touches nothing but the clock and, for unseeded games, crypto/rand.
package opponent

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"time"

	"github.com/gametable-mcp/gametable/gen/constants/chessconst"
	"github.com/gametable-mcp/gametable/internal/game/chess/engine/search"
	"github.com/gametable-mcp/gametable/internal/game/chess/rules"
	"github.com/gametable-mcp/gametable/internal/random"
)

// The range of difficulty.
const (
	MinDifficulty     = chessconst.DifficultyMin
	DefaultDifficulty = chessconst.CreateChessGameInputDifficultyDefault
	MaxDifficulty     = chessconst.DifficultyMax
)

// An Opponent chooses moves. One value serves many games at once, so whatever
// it changes while thinking lives in the worker.
type Opponent interface {
	// Choose returns a legal move; the position has at least one. When ctx ends
	// it returns promptly, with the best move so far.
	Choose(ctx context.Context, w *Worker, r Request) (Choice, error)
}

// A Request asks for a move in the current position of a game.
type Request struct {
	Game       *rules.Game // not changed
	Difficulty int
	// Seed, if set, makes the move repeatable: chance comes from the seed and the
	// position, and thinking is bounded by nodes and not by the clock.
	Seed string
	// MoveTime, if set, replaces the usual limit on the clock, seed or no seed.
	MoveTime time.Duration
	// Nodes, if set, replaces the budget of nodes that the difficulty gives.
	Nodes int64
	// Depth, Lines and Only are [search.Options] for analysis. An opponent that
	// doesn't search by alpha-beta may ignore them.
	Depth, Lines int
	Only         []rules.Move
	// Book, if set, is consulted by [Move] before the opponent thinks.
	Book Book
	// Progress, if set, may be told of the best line so far.
	Progress func(search.Result)
}

// A Book knows opening moves.
type Book interface {
	// Pick returns one of its moves for p, or [rules.NoMove].
	Pick(p *rules.Position, chance *rand.Rand) rules.Move
}

// A Choice is an opponent's move and what it knows of it.
type Choice struct {
	Move     rules.Move
	Score    search.Score // for the mover, as the opponent sees it; 0 if it didn't think
	Depth    int
	Nodes    int64
	FromBook bool
}

// ErrNoMove is the answer to a request in a position without a legal move.
var ErrNoMove = errors.New("there is no legal move in this position")

// Move asks o for a move, unless the book has one, and checks the answer. Weaker
// levels leave the book sooner. If ctx has ended, the move may be a hasty one.
func Move(ctx context.Context, o Opponent, w *Worker, r Request) (Choice, error) {
	p := r.Game.Position()
	if r.Difficulty < MinDifficulty || r.Difficulty > MaxDifficulty {
		return Choice{}, fmt.Errorf("difficulty is %d and must be from %d to %d", r.Difficulty, MinDifficulty, MaxDifficulty)
	}
	if !p.HasLegalMove() {
		return Choice{}, ErrNoMove
	}
	if r.Book != nil && p.MoveNumber() <= 1+r.Difficulty {
		if m := r.Book.Pick(p, r.Chance()); m != rules.NoMove {
			return Choice{Move: m, FromBook: true}, nil
		}
	}
	choice, err := o.Choose(ctx, w, r)
	if err == nil && !p.IsLegal(choice.Move) {
		err = fmt.Errorf("the opponent chose %s, which is illegal in %s", choice.Move, p.FEN())
	}
	return choice, err
}

// Chance returns a generator for this move: the same one for the same seed and
// position, and an unpredictable one without a seed.
func (r Request) Chance() *rand.Rand {
	seed := r.Seed
	if seed != "" {
		seed += " " + r.Game.Position().FEN()
	}
	source := random.New(seed)
	return rand.New(&source)
}

// Scale returns the number for this difficulty on a geometric ladder from easiest at 1 to hardest at 10.
func (r Request) Scale(easiest, hardest int64) int64 {
	step := float64(r.Difficulty-MinDifficulty) / (MaxDifficulty - MinDifficulty)
	return int64(math.Round(float64(easiest) * math.Pow(float64(hardest)/float64(easiest), step)))
}

// Random plays any legal move with equal chance. It is the floor against which others are measured.
type Random struct{}

// Choose implements [Opponent].
func (Random) Choose(_ context.Context, _ *Worker, r Request) (Choice, error) {
	moves := r.Game.Position().LegalMoves()
	return Choice{Move: moves[r.Chance().IntN(len(moves))]}, nil
}
