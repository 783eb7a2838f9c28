// Package session is a game of chess at a table: its state, and the rules that
// the referee is given. White has seat 1, and Black seat 2.
package session

import (
	"fmt"
	"strings"

	api "github.com/gametable-mcp/gametable/gen/chessapi"
	"github.com/gametable-mcp/gametable/internal/game/chess/coach/profile"
	"github.com/gametable-mcp/gametable/internal/game/chess/engine/book"
	"github.com/gametable-mcp/gametable/internal/game/chess/rules"
	"github.com/gametable-mcp/gametable/internal/match"
)

// Name is the game's name, and the kind of its records.
const Name = "chess"

type (
	// Table is a game as one caller sees it.
	Table = match.Table[State]
	// Result is a table after a command.
	Result = match.Result[State]
)

// State is a game as it is stored. Each version is kept, so it stays small.
type State struct {
	// Start is the first position, if it is not the usual one.
	Start string `json:"start,omitempty"`
	// Tags and the first Given moves came with a PGN.
	Tags  map[string]string `json:"tags,omitempty"`
	Given int               `json:"given,omitempty"`
	// Recorded is set for a game that came whole from a PGN, to be reviewed.
	Recorded *Recorded `json:"recorded,omitempty"`
	// Moves are in UCI notation.
	Moves []string    `json:"moves,omitempty"`
	Turn  rules.Color `json:"turn"`
	// Result and Reason are what the board, an agreed draw or a record says. [OutcomeOf] knows of every ending.
	Result rules.Result `json:"result,omitempty"`
	Reason string       `json:"reason,omitempty"`

	// Plan is where an adaptive opponent steers.
	Plan profile.Plan `json:"plan,omitzero"`
	// OpenAIDifficulty is how well that model is asked to play. 0 is the usual difficulty.
	OpenAIDifficulty int `json:"openaiDifficulty,omitempty"`
	// Reply is set while the last move is the computer's.
	Reply *Reply `json:"reply,omitempty"`
	// Replies counts the computer's moves, and Thinking their seconds.
	Replies  int     `json:"replies,omitempty"`
	Thinking float64 `json:"thinking,omitempty"`
	// Fallbacks are the plies, from 1, that the engine made for a language model.
	Fallbacks []int `json:"fallbacks,omitempty"`
	// TakenBack is set once a move has been.
	TakenBack bool `json:"takenBack,omitempty"`

	// board remembers [State.replay].
	board *rules.Game
	// numbered remembers [recap], which would otherwise write every move again for each question.
	numbered numberedMoves
}

// numberedMoves are a game's first plies, as books print them.
type numberedMoves struct {
	plies int
	text  string
}

// extend adds the moves that have been played since.
func (n *numberedMoves) extend(board *rules.Game) {
	if n.plies == board.Plies() {
		return
	}
	from := board.PositionAt(n.plies)
	added := from.Numbered(board.Moves()[n.plies:])
	if n.plies > 0 {
		if from.Turn() == rules.Black { // whose move has its number already
			_, added, _ = strings.Cut(added, " ")
		}
		added = " " + added
	}
	n.plies, n.text = board.Plies(), n.text+added
}

// A Reply is how one of the computer's moves came about.
type Reply struct {
	Seconds float64 `json:"seconds"`
	// Fallback is why the engine moved for a language model.
	Fallback string `json:"fallback,omitempty"`
}

// An Event is what the log of actions says of a version.
type Event struct {
	Move string `json:"move,omitempty"`
	// Written is the move with its number, in SAN, and Side made it.
	Written string      `json:"written,omitempty"`
	Side    rules.Color `json:"side,omitzero"`
	// Undone are moves that were taken back, written alike.
	Undone string `json:"undone,omitempty"`
}

// replay returns the moves played out. The caller must not change the result.
func (s *State) replay() (*rules.Game, error) {
	if s.board != nil {
		return s.board, nil
	}
	board, err := rules.Replay(s.Start, s.Moves)
	if err != nil {
		return nil, fmt.Errorf("replay a chess game: %w", err)
	}
	s.board = board
	return board, nil
}

// follow brings the state up to date with the board.
func (s *State) follow(board *rules.Game) {
	s.Moves, s.numbered = rules.UCIs(board.Moves()), numberedMoves{}
	s.followPosition(board)
}

func (s *State) followPosition(board *rules.Game) {
	s.Turn = board.Position().Turn()
	if ending := board.Ending(); ending != rules.NotEnded {
		s.Result, s.Reason = board.Result(), string(ending)
	}
}

// A Game is one version of a table with its moves played out.
type Game struct {
	*Table
	// Board must not be changed.
	Board *rules.Game
}

// Open plays out a table's moves.
func Open(t *Table) (*Game, error) {
	board, err := t.State.replay()
	return &Game{Table: t, Board: board}, err
}

// LastMove returns the last move in SAN, or "".
func (g *Game) LastMove() string { return g.SAN(g.Board.Plies()) }

// SAN returns the move that made a ply, counted from 1, or "" if there is none.
func (g *Game) SAN(ply int) string {
	if ply < 1 {
		return ""
	}
	return g.Board.PositionAt(ply - 1).SAN(g.Board.Moves()[ply-1])
}

// LastMover names who made the last move.
func (g *Game) LastMover() string { return Mover(g.Table, g.State.Turn.Other()) }

// Opening returns nil if the game has passed through no named position.
func (g *Game) Opening() *api.Opening { return OpeningOf(g.Board) }

// OpeningOf is [Game.Opening] for any line of play.
func OpeningOf(board *rules.Game) *api.Opening {
	if line, known := book.Standard().Opening(board); known {
		return &api.Opening{ECO: line.ECO, Name: line.Name}
	}
	return nil
}
