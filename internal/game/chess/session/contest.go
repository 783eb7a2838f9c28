package session

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/gametable-mcp/gametable/internal/arena"
	"github.com/gametable-mcp/gametable/internal/game/chess/engine/search"
	"github.com/gametable-mcp/gametable/internal/game/chess/opponents/negamax"
	"github.com/gametable-mcp/gametable/internal/game/chess/opponents/opponent"
	"github.com/gametable-mcp/gametable/internal/game/chess/opponents/sparring"
	"github.com/gametable-mcp/gametable/internal/game/chess/rules"
	"github.com/gametable-mcp/gametable/internal/player"
)

// Contest is chess as the arena rates it.
var Contest = arena.Contest[State, View, Move]{
	Openings: openings, Identity: identity, Measure: measure, BeyondJudge: beyondJudge,
	Draw: draw, Notation: notation, Engine: startEngine, Rehearser: player.Bot.Named("Negamax:1"),
}

func identity(s *State) string { return fmt.Sprint(s.Start, s.Moves) }

// draw has White at the bottom, and marks the last move.
func draw(s *State) arena.Board {
	drawn := arena.Board{Columns: 8, Checkered: true}
	board, err := s.replay()
	if err != nil {
		return drawn
	}
	var moved []rules.Square
	if moves := board.Moves(); len(moves) > 0 {
		moved = []rules.Square{moves[len(moves)-1].From(), moves[len(moves)-1].To()}
	}
	figurines := strings.NewReplacer("K", "♔", "Q", "♕", "R", "♖", "B", "♗", "N", "♘", "P", "♙", "k", "♚", "q", "♛", "r", "♜", "b", "♝", "n", "♞", "p", "♟\ufe0e")
	for i := range 64 {
		square := rules.SquareAt(i%8, 7-i/8)
		cell := arena.Cell{Marked: slices.Contains(moved, square)}
		if piece := board.Position().At(square); piece.Role() != rules.NoRole {
			cell.Text = figurines.Replace(piece.Letter())
		}
		drawn.Cells = append(drawn.Cells, cell)
	}
	return drawn
}

const (
	// judgeNodes is a glance at each position: enough for a hung piece or a short mate, and cheap beside a move.
	judgeNodes = 500
	// decisive is where a loss stops counting, and blunder the loss that makes one. Both are centipawns.
	decisive, blunder = 1000, 300
	// judgeFloor is the mean loss below which the judge's own mistakes outweigh the player's: it gives far stronger engines about 15.
	judgeFloor = 30
)

func beyondJudge(measures map[string]float64) []string {
	if loss, measured := measures["centipawn_loss"]; measured && loss < judgeFloor {
		return []string{"centipawn_loss", "blunders"}
	}
	return nil
}

var judges = sync.Pool{New: func() any { return &opponent.Worker{TableMegabytes: 1} }}

// measure takes a move's loss to be the fall in the mover's evaluation across it.
func measure(ctx context.Context, s *State) (sides [2][]arena.Measure, _ error) {
	board, err := s.replay()
	if err != nil {
		return sides, err
	}
	judge := judges.Get().(*opponent.Worker)
	defer judges.Put(judge)
	judge.Forget()
	game := board.Until(s.Given)
	// worth is the position's to the side that is to move.
	worth := func() (score search.Score, best rules.Move) {
		if game.Ending() != rules.NotEnded {
			return search.Score(decisive * (2*game.Result().Score(game.Position().Turn()) - 1)), rules.NoMove
		}
		found := judge.Searcher().Search(ctx, game, negamax.Evaluator(judge), search.Options{Budget: judge.Counting(judgeNodes)})
		return min(max(found.Lines[0].Score, -decisive), decisive), found.Best()
	}
	var lost, moves, blunders [2]float64
	before, best := worth()
	for _, m := range board.Moves()[s.Given:] {
		side := game.Position().Turn()
		game.Play(m)
		after, nextBest := worth()
		if loss := before + after; m != best && loss > 0 {
			lost[side] += float64(loss)
			if loss >= blunder {
				blunders[side]++
			}
		}
		moves[side]++
		before, best = after, nextBest
	}
	for side := range sides {
		if moves[side] > 0 {
			sides[side] = []arena.Measure{{Name: "centipawn_loss", Sum: lost[side], Per: moves[side]}, {Name: "blunders", Sum: blunders[side]}}
		}
	}
	return sides, ctx.Err()
}

// engineMoveTime bounds the move of an engine that was given no limit.
const engineMoveTime = 100 * time.Millisecond

func startEngine(ctx context.Context, command string) (player.Player[View, Move], func(), error) {
	engine, stop, err := sparring.OpenEngine(ctx, command, engineMoveTime)
	return player.Func[View, Move](func(ctx context.Context, v View) (Move, error) {
		m, err := engine.Move(ctx, v.Board)
		return Move{Move: m}, err
	}), stop, err
}
