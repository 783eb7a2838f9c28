package session

import (
	"encoding/json"
	"fmt"
	"strings"
	"time"

	api "github.com/gametable-mcp/gametable/gen/chessapi"
	"github.com/gametable-mcp/gametable/internal/game/chess/picture"
	"github.com/gametable-mcp/gametable/internal/game/chess/rules"
	"github.com/gametable-mcp/gametable/internal/game/chess/words"
	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/player/reply"
	"github.com/gametable-mcp/gametable/internal/protocol/ask"
)

// question is the documented one for OpenAI. Any other model gets the table's, as do all in a rated game.
func question(v View, asking match.Asking) (*match.Question[Move], error) {
	if !isOpenAI(asking.Player) || !asking.Unrated || asking.HideLegal || len(asking.Views) > 0 {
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
			m, err := reply.Move(text, p.ParseMove)
			if reply.IsUnreadable(err) {
				return Move{}, err
			}
			return Move{m, &Reply{Seconds: words.Seconds(time.Since(began).Seconds())}}, Illegal(err)
		},
	}, err
}

// recap tells a model at the table the moves so far.
func recap(v View) []string {
	if v.Board.Plies() == 0 {
		return nil
	}
	v.numbered.extend(v.Board)
	return []string{v.numbered.text}
}

// unannotated drops the marks of check and mate, which would do a model's looking for it.
func unannotated(san string) string { return strings.TrimRight(san, "+#") }

// views are those among which a model's settings choose.
func views() map[string]func(View) (match.Depiction, error) {
	return map[string]func(View) (match.Depiction, error){
		"fen": func(v View) (match.Depiction, error) {
			return match.Depiction{Position: "FEN: " + v.Board.Position().FEN()}, nil
		},
		"diagram": func(v View) (match.Depiction, error) {
			diagram := strings.TrimRight(v.Board.Position().Diagram(SideAt(v.seat)), "\n")
			return match.Depiction{Position: "Capitals are White's pieces.\n" + diagram}, nil
		},
		"moves": func(v View) (match.Depiction, error) {
			shown := match.Depiction{History: recap(v)}
			if start := v.Board.PositionAt(0).FEN(); start != rules.StartFEN {
				shown.History = append([]string{"The game began at " + start}, shown.History...)
			}
			return shown, nil
		},
		"picture": func(v View) (match.Depiction, error) {
			last := rules.NoMove
			if moves := v.Board.Moves(); len(moves) > 0 {
				last = moves[len(moves)-1]
			}
			image, err := picture.PNG(v.Board.Position(), SideAt(v.seat), last)
			return match.Depiction{Position: "The picture shows the board, with your side at the bottom.", Image: image}, err
		},
	}
}
