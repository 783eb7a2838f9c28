package study

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	api "github.com/gametable-mcp/gametable/gen/chessapi"
	"github.com/gametable-mcp/gametable/internal/game/chess/coach"
	"github.com/gametable-mcp/gametable/internal/game/chess/coach/puzzle"
	"github.com/gametable-mcp/gametable/internal/game/chess/coach/tactics"
	"github.com/gametable-mcp/gametable/internal/game/chess/opponents/opponent"
	"github.com/gametable-mcp/gametable/internal/game/chess/play"
	"github.com/gametable-mcp/gametable/internal/game/chess/rules"
	"github.com/gametable-mcp/gametable/internal/game/chess/session"
	"github.com/gametable-mcp/gametable/internal/game/chess/words"
	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
	"github.com/gametable-mcp/gametable/internal/store"
	"github.com/gametable-mcp/gametable/internal/table"
)

const anyTheme = "any"

func solverKey(ctx context.Context) store.Key {
	return store.Key{Kind: "chess/solver", ID: caller.From(ctx).Agent}
}

func (h *Tools) solver(ctx context.Context) (puzzle.Solver, error) {
	solver := puzzle.NewSolver()
	stored, err := h.Store.Get(ctx, solverKey(ctx))
	if errors.Is(err, store.ErrNotFound) {
		return solver, nil
	} else if err != nil {
		return solver, err
	}
	return solver, json.Unmarshal(stored.Data, &solver)
}

// A puzzleCall is one call of chess_puzzle, with what was read and searched for it before its transaction.
type puzzleCall struct {
	*api.ChessPuzzleInput
	theme      tactics.Theme
	level      int
	candidates []puzzle.Puzzle
	// mate is a line to checkmate that starts with the caller's move in the position mateFrom.
	mate     []rules.Move
	mateFrom string
}

func (c *puzzleCall) names() bool { return c.Theme != "" || c.Level > 0 }

// startsNew reports whether the call asks for another puzzle than the one in hand.
func (c *puzzleCall) startsNew(a *puzzle.Attempt) bool {
	return c.names() || c.Command == api.PuzzleCommandNext || c.Move == "" && c.Command == "" && c.PuzzleID == "" && (a == nil || a.Over())
}

// ChessPuzzle deals a puzzle, or judges a move in it.
func (h *Tools) ChessPuzzle(ctx context.Context, in *api.ChessPuzzleInput) (none contract.Reply[api.ChessPuzzleOutput], _ error) {
	if err := table.CheckKeyed(ctx); err != nil {
		return none, err
	}
	c, err := h.preparePuzzle(ctx, in)
	if err != nil {
		return none, err
	}
	key := solverKey(ctx)
	out, err := table.Transact(ctx, h.DB, key.Kind+"/"+key.ID, func(tx *table.Tx) (out api.ChessPuzzleOutput, err error) {
		solver := puzzle.NewSolver()
		if _, err := tx.Get(key, &solver); err != nil {
			return out, err
		}
		if out, err = c.apply(&solver); err != nil {
			return out, err
		}
		if err := showPuzzle(&out, &solver); err != nil {
			return out, err
		}
		return out, tx.Put(key, table.Labels{Owner: key.ID}, solver)
	})
	if err != nil {
		return none, err
	}
	return contract.Reply[api.ChessPuzzleOutput]{Data: out, Text: puzzleText(&out)}, nil
}

// preparePuzzle refuses only what the arguments alone rule out, so that a repeated request reaches its receipt.
func (h *Tools) preparePuzzle(ctx context.Context, in *api.ChessPuzzleInput) (*puzzleCall, error) {
	c := &puzzleCall{ChessPuzzleInput: in, level: in.Level}
	switch {
	case in.Move != "" && in.Command != "":
		return nil, contract.InvalidArgument("command", "Give a move or a command, not both.")
	case c.names() && (in.Move != "" || in.Command != "" && in.Command != api.PuzzleCommandNext):
		return nil, contract.InvalidArgument("theme", "A theme or a level asks for a new puzzle. Leave them out to go on with the one in hand.")
	}
	var known bool
	if c.theme, known = puzzle.FindTheme(in.Theme); !known && in.Theme != "" && !strings.EqualFold(in.Theme, anyTheme) {
		themes := contract.Each(tactics.AllThemes(), func(t tactics.Theme) string { return string(t) })
		return nil, contract.InvalidArgument("theme", fmt.Sprintf("Invalid theme: %s. Choose from %s, or any.", in.Theme, strings.Join(themes, ", ")))
	}
	solver, err := h.solver(ctx)
	if err != nil {
		return nil, err
	}
	if a := solver.Attempt; in.Move != "" && a != nil && !a.Over() {
		return c, h.lookForMate(ctx, c, a)
	} else if a != nil && !c.names() {
		c.theme, c.level = a.Theme, a.Level
	}
	if !c.startsNew(solver.Attempt) {
		return c, nil
	}
	imported, err := puzzle.Sample(ctx, h.Store, c.theme, solver.Aim(c.level))
	c.candidates = slices.Concat(puzzle.Shipped(), imported)
	return c, err
}

// lookForMate finds out whether a move other than the solution mates too.
func (h *Tools) lookForMate(ctx context.Context, c *puzzleCall, a *puzzle.Attempt) error {
	board, solution, err := a.Board()
	if err != nil {
		return err
	}
	if m, unread := board.Position().ParseMove(c.Move); unread == nil && m != solution {
		return h.advise(ctx, func(w *opponent.Worker) error {
			c.mate, c.mateFrom = coach.MateAfter(ctx, w, board, m), board.Position().FEN()
			return nil
		})
	}
	return nil
}

// apply makes the call's change, and returns what is to be said of it.
func (c *puzzleCall) apply(s *puzzle.Solver) (out api.ChessPuzzleOutput, _ error) {
	a := s.Attempt
	switch {
	case c.PuzzleID != "" && a != nil && a.ID != c.PuzzleID:
		return out, api.ErrNoPuzzle(fmt.Sprintf("The puzzle in hand is %s, not %s. Call chess_puzzle without arguments to see it.", a.ID, c.PuzzleID))
	case c.startsNew(a):
		if len(c.candidates) == 0 { // another call has finished the puzzle meanwhile
			c.candidates = puzzle.Shipped()
		}
		wasAtStake := a != nil && !a.Counted
		if !s.Start(c.candidates, c.theme, c.level) {
			return out, api.ErrNoPuzzle(fmt.Sprintf("This server has no puzzle with the theme %s. Choose another.", c.theme))
		}
		if s.Attempt.Repeat {
			out.Message = "You have had every such puzzle, so this one comes again, and is not rated."
		}
		if wasAtStake && a.Counted {
			out.Message = strings.TrimSpace(fmt.Sprintf("You left the last puzzle half done, which counts as a miss (%+d). %s", a.Change, out.Message))
		}
		return out, nil
	case a == nil:
		return out, api.ErrNoPuzzle("You have no puzzle in hand. Call chess_puzzle without arguments to get one.")
	case c.Move == "" && c.Command == "", c.Command == api.PuzzleCommandSolution && a.Over():
		return out, nil
	case a.Over():
		return out, api.ErrNoPuzzle("That puzzle is over. Call chess_puzzle without arguments for the next.")
	}
	board, solution, err := a.Board()
	if err != nil {
		return out, err
	}
	switch c.Command {
	case api.PuzzleCommandHint:
		s.Help()
		out.HintSquare, out.Message = solution.From().String(), "Move the "+board.Position().Describe(solution.From())+"."
	case api.PuzzleCommandSolution:
		s.Help()
		a.GaveUp, a.Played = true, len(a.Moves)
	default:
		return c.try(s, board)
	}
	return out, nil
}

func (c *puzzleCall) try(s *puzzle.Solver, board *rules.Game) (out api.ChessPuzzleOutput, _ error) {
	p := board.Position()
	m, err := moveIn(p, c.Move)
	if err != nil {
		return out, err
	}
	mate := c.mate
	if c.mateFrom != p.FEN() {
		mate = nil
	}
	if !s.Try(m, mate) {
		out.Verdict, out.Message = api.PuzzleVerdictWrong, p.SAN(m)+" is not the solution, and was not played."
		return out, nil
	}
	out.Verdict, out.Message = api.PuzzleVerdictRight, p.SAN(m)+" is right."
	if mate != nil {
		out.Message = p.SAN(m) + " is right: it mates too."
	}
	return out, nil
}

func showPuzzle(out *api.ChessPuzzleOutput, s *puzzle.Solver) error {
	a := s.Attempt
	board, _, err := a.Board()
	if err != nil {
		return err
	}
	p, side := board.Position(), board.PositionAt(1).Turn()
	out.PuzzleID, out.PuzzleRating, out.Theme, out.Level = a.ID, a.Rating, api.PuzzleTheme(a.Theme), a.Level
	out.PlayerColor, out.GameState, out.InCheck = session.Shown(side), p.FEN(), p.InCheck()
	out.MoveHistory, out.UCIHistory = board.SANs(), rules.UCIs(board.Moves())
	out.Rating, out.RatingChange, out.PuzzlesRated, out.PuzzlesSolved = int(s.Rating), a.Change, s.Rated, s.Solved
	out.Goal = "Find the best move for " + side.Title() + "."
	if a.Has(tactics.Mate) {
		out.Goal = fmt.Sprintf("%s mates in %d.", side.Title(), len(a.Moves)/2)
	}
	if !a.Over() {
		out.Status, out.Next = api.PuzzleStatusSolving, "Call chess_puzzle with your move."
		if out.AtStake = !a.Counted; out.AtStake && a.Played > 1 {
			out.Next += " Leaving the puzzle now counts as a miss."
		}
		legal := p.LegalMoves()
		slices.SortFunc(legal, func(a, b rules.Move) int { return strings.Compare(p.SAN(a), p.SAN(b)) })
		out.LegalMoves, out.UCIMoves = contract.Each(legal, p.SAN), rules.UCIs(legal)
		return nil
	}
	out.Status, out.Next, out.Positions = api.PuzzleStatusSolved, "Call chess_puzzle without arguments for the next one.", positionsAfter(board)
	out.Themes = contract.Each(a.Themes, func(t tactics.Theme) string { return string(t) })
	solution := board.PositionAt(1).Numbered(board.Moves()[1:])
	out.Message = "Solved: " + solution + "."
	if a.GaveUp {
		out.Status, out.Message = api.PuzzleStatusShown, "The solution is "+solution+"."
	}
	return nil
}

func puzzleText(out *api.ChessPuzzleOutput) string {
	rating := fmt.Sprintf("Your rating is %d.", out.Rating)
	if out.RatingChange != 0 {
		rating = fmt.Sprintf("Your rating is %d (%+d by this puzzle).", out.Rating, out.RatingChange)
	}
	if out.Status != api.PuzzleStatusSolving {
		return words.Paragraph(out.Message, "Themes: "+strings.Join(out.Themes, ", ")+".", rating, out.Next)
	}
	side, p := session.ColorOf(out.PlayerColor), rules.MustParseFEN(out.GameState)
	return words.Paragraph(
		out.Message,
		fmt.Sprintf("Puzzle %s, rated %d. %s %s has just played %s.", out.PuzzleID, out.PuzzleRating, out.Goal, side.Other().Title(), out.MoveHistory[len(out.MoveHistory)-1]),
		strings.TrimRight(p.Diagram(side), "\n"), "Capitals are White's pieces. Position: "+out.GameState,
		play.LegalLine(out.PlayerColor, out.InCheck, out.LegalMoves), rating, out.Next,
	)
}
