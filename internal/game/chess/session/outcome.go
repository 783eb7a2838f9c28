package session

import (
	"cmp"
	"fmt"

	api "github.com/gametable-mcp/gametable/gen/chessapi"
	"github.com/gametable-mcp/gametable/internal/game/chess/rules"
	"github.com/gametable-mcp/gametable/internal/game/chess/words"
	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/table"
)

// The reasons for a game's end that the board doesn't show.
const (
	resignation = "resignation"
	timeout     = "timeout"
	agreement   = "agreement"
	abandonment = "abandonment"
	forfeit     = "forfeit"
	moveLimit   = "move limit"
	adjudicated = "adjudication"
)

var reasons = map[table.EndReason]string{
	table.ByResignation: resignation, table.ByTime: timeout, table.ByForfeit: forfeit, table.ByLimit: moveLimit, table.ByHost: abandonment,
}

// An Outcome is a table's ending in the terms of chess. It is empty until the game is over.
type Outcome struct {
	Result rules.Result
	// Reason is empty for a loaded game whose PGN gives none.
	Reason string
}

// OutcomeOf returns how a game has ended, by its rules or otherwise.
func OutcomeOf(t *Table) Outcome {
	if !t.Over() {
		return Outcome{}
	}
	return Outcome{resultOf(t.Ending.Scores), cmp.Or(reasons[t.Ending.Reason], t.State.Reason)}
}

func resultOf(scores []float64) rules.Result {
	switch {
	case scores == nil:
		return rules.Undecided
	case scores[0] > scores[1]:
		return rules.WhiteWins
	case scores[0] < scores[1]:
		return rules.BlackWins
	}
	return rules.Draw
}

func scoresOf(result rules.Result) []float64 {
	if result == "" || result == rules.Undecided {
		return nil
	}
	return []float64{result.Score(rules.White), result.Score(rules.Black)}
}

// Status returns the tools' gameStatus.
func (o Outcome) Status() api.GameStatus {
	switch {
	case o.Result == "":
		return api.GameStatusActive
	case o.Result == rules.Undecided:
		return api.GameStatusAbandoned
	case o.Reason == string(rules.Stalemate):
		return api.GameStatusStalemate
	case o.Result == rules.Draw:
		return api.GameStatusDraw
	case o.Reason == string(rules.Checkmate):
		return api.GameStatusCheckmate
	case o.Reason == timeout:
		return api.GameStatusTimeout
	case o.Reason == "", o.Reason == abandonment, o.Reason == adjudicated:
		return api.GameStatusWon
	}
	return api.GameStatusResigned
}

// Winner returns "" if there is none.
func (o Outcome) Winner() api.Color {
	switch o.Result {
	case rules.WhiteWins:
		return api.ColorWhite
	case rules.BlackWins:
		return api.ColorBlack
	}
	return ""
}

// For returns how the game stands for a side.
func (o Outcome) For(side rules.Color) api.Outcome {
	switch o.Result {
	case "":
		return api.OutcomeActive
	case rules.Draw:
		return api.OutcomeDraw
	case rules.WinFor(side):
		return api.OutcomeWin
	}
	return api.OutcomeLoss
}

// Verdict implements [match.Rules].
func (Rules) Verdict(s *State, _ match.Seats) string {
	switch s.Result {
	case rules.Undecided:
		return "The PGN gives no result."
	case rules.Draw:
		return fmt.Sprintf("Draw%s (%s).", words.By(s.Reason), s.Result)
	}
	winner := ColorOf(Outcome{Result: s.Result}.Winner())
	return fmt.Sprintf("%s wins%s (%s).", winner.Title(), words.By(s.Reason), s.Result)
}

// concede has the other side win, except on time if it could not mate by any legal moves (FIDE's article 6.9).
func concede(s *State, seat int, reason table.EndReason) ([]float64, []Event) {
	other := SideAt(seat).Other()
	board, err := s.replay()
	if reason == table.ByTime && err == nil && !board.Position().HasMatingMaterial(other) {
		return scoresOf(rules.Draw), nil
	}
	return scoresOf(rules.WinFor(other)), nil
}
