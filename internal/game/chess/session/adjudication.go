package session

import (
	"fmt"

	"github.com/gametable-mcp/gametable/internal/game/chess/rules"
	"github.com/gametable-mcp/gametable/internal/match"
)

// Games are adjudicated by material alone, so that anybody can check the verdict.
const (
	// A game is decided when a side has kept decisiveGain points for decidedPlies.
	decisiveGain, decidedPlies = 10, 10
	// A game is dead after deadPlies without progress, or maxPlies in all. A lead of winningLead then wins.
	deadPlies, maxPlies, winningLead = 40, 400, 4
)

var (
	decidedRule = fmt.Sprintf("A side that has gained %d points of material (pawn 1, knight and bishop 3, rook 5, queen 9) and kept them for %d moves wins.", decisiveGain, decidedPlies/2)
	deadRule    = fmt.Sprintf("After %d moves each without a capture or a pawn's move, or %d moves each in all, a lead of %d points wins, unless it is knights alone, and less draws.",
		deadPlies/2, maxPlies/2, winningLead)
)

var limit = match.Limit[State]{
	Rule:   decidedRule + " " + deadRule,
	Scores: func(s *State) []float64 { return scoresOf(adjudicate(s).result) },
	Detail: func(s *State) string { return adjudicate(s).rule },
}

// An adjudication is empty for a game that goes on.
type adjudication struct {
	result rules.Result
	rule   string
}

func adjudicate(s *State) (none adjudication) {
	board, err := s.replay()
	if err != nil {
		return none // whoever looks at the game is told
	}
	p, played := board.Position(), board.Plies()-s.Given
	leader := rules.White
	if lead(p, leader) < 0 {
		leader = rules.Black
	}
	switch {
	case played >= decidedPlies && hasKeptGain(board, leader, s.Given):
		return adjudication{rules.WinFor(leader), decidedRule}
	case min(p.HalfmoveClock(), played) < deadPlies && played < maxPlies:
		return none
	case lead(p, leader) >= winningLead && p.Side(leader) != p.Pieces(leader, rules.King)|p.Pieces(leader, rules.Knight):
		return adjudication{rules.WinFor(leader), deadRule}
	}
	return adjudication{rules.Draw, deadRule}
}

// hasKeptGain leaves out a lead that the side was given at the start.
func hasKeptGain(board *rules.Game, side rules.Color, given int) bool {
	needed := max(0, lead(board.PositionAt(given), side)) + decisiveGain
	for ply := board.Plies() - decidedPlies; ply <= board.Plies(); ply++ {
		if lead(board.PositionAt(ply), side) < needed {
			return false
		}
	}
	return true
}

var pieceValues = [...]int{rules.Pawn: 1, rules.Knight: 3, rules.Bishop: 3, rules.Rook: 5, rules.Queen: 9}

func lead(p *rules.Position, side rules.Color) (points int) {
	for role := rules.Pawn; role <= rules.Queen; role++ {
		points += pieceValues[role] * (p.Pieces(side, role).Count() - p.Pieces(side.Other(), role).Count())
	}
	return points
}
