package session

import (
	"encoding/json"
	"fmt"
	"strings"
	"time"

	api "github.com/gametable-mcp/gametable/gen/chessapi"
	"github.com/gametable-mcp/gametable/internal/game/chess/rules"
	"github.com/gametable-mcp/gametable/internal/game/chess/words"
	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/player/reply"
	"github.com/gametable-mcp/gametable/internal/protocol/ask"
)

// question is the documented one for OpenAI. Any other model gets the table's.
func question(v View, asking match.Asking) (*match.Question[Move], error) {
	if !isOpenAI(asking.Player) || asking.HideLegal {
		return nil, nil
	}
	return AskOpenAI(v.Board, v.ModelDifficulty, asking.Refused)
}

// AskOpenAI returns the question for the side that is to move. Refused says what was wrong with the replies so far.
func AskOpenAI(board *rules.Game, difficulty int, refused []string) (*match.Question[Move], error) {
	p, began := board.Position(), time.Now()
	legal := p.SortedSANs(p.LegalMoves())
	prompt, err := api.ChessMoveSampling.Prompt(ask.Question[api.ChessMoveContext, api.ChessMoveReply]{
		Instruction: fmt.Sprintf("You are %s, and it is your move. Pick one of legalMoves. Play as well as the difficulty says: 1 is a beginner, and 10 is your very best.",
			p.Turn().Title()),
		Context: api.ChessMoveContext{
			YourColor: Shown(p.Turn()), Difficulty: difficulty, FEN: p.FEN(), InCheck: p.InCheck(),
			Diagram: strings.Split(strings.TrimRight(p.Diagram(rules.White), "\n"), "\n"),
			Moves:   board.PositionAt(0).Numbered(board.Moves()), LegalMoves: legal, Refused: refused,
		},
	})
	return &match.Question[Move]{
		System: "You are playing a game of chess. Choose one legal move.",
		Prompt: prompt,
		Schema: func() json.RawMessage { return match.StrictObject([2]string{"move", match.StringAmong(legal)}) },
		Read: func(text string) (Move, error) {
			written, err := reply.Move(text)
			if err != nil {
				return Move{}, err
			}
			m, err := p.ParseMove(written)
			return Move{m, &Reply{Seconds: words.Seconds(time.Since(began).Seconds())}}, Illegal(err)
		},
	}, err
}

// recap tells a model at the table the moves so far.
func recap(v View) []string {
	if v.Board.Plies() == 0 {
		return nil
	}
	return []string{v.Board.PositionAt(0).Numbered(v.Board.Moves())}
}
