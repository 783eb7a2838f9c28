package session

import (
	"context"
	"slices"

	"github.com/gametable-mcp/gametable/internal/game/chess/coach"
	"github.com/gametable-mcp/gametable/internal/game/chess/opponents/opponent"
	"github.com/gametable-mcp/gametable/internal/game/chess/rules"
	"github.com/gametable-mcp/gametable/internal/match"
)

const (
	// A bot takes a draw when it is losing by lostPawns, or from levelPlies on when it is not ahead by levelPawns.
	lostPawns  = 1.5
	levelPawns = 0.3
	levelPlies = 60
)

func offers() []match.Offer[State, Event] {
	return []match.Offer[State, Event]{{
		Words: []string{"draw"}, Predicate: "offers a draw", OutlastsOwnMove: true,
		BotAgrees: botTakesDraw,
		Carry: func(s *State, _ int) ([]Event, error) {
			s.Result, s.Reason = rules.Draw, agreement
			return nil, nil
		},
	}, {
		Words: []string{"takeback", "undo"}, Predicate: "asks to take back a move",
		Check:     checkTakeBack,
		BotAgrees: func(*State, int) bool { return true },
		Carry:     (*State).takeBack,
	}}
}

func botTakesDraw(s *State, seat int) bool {
	board, err := s.replay()
	if err != nil {
		return false
	}
	ahead := coach.Glance(context.Background(), &opponent.Worker{TableMegabytes: 1}, board).Pawns()
	if SideAt(seat) == rules.Black {
		ahead = -ahead
	}
	return ahead <= -lostPawns || board.Plies() >= levelPlies && ahead < levelPawns
}

// pliesBefore returns the length of the game before a seat's last move.
func (s *State) pliesBefore(seat int) int {
	if s.Turn == SideAt(seat) {
		return len(s.Moves) - 2
	}
	return len(s.Moves) - 1
}

func checkTakeBack(g *Table, seat int) error {
	switch {
	case g.Rated || g.Group != "":
		return match.Illegal(nil, "Moves are not taken back in a rated game or a tournament.")
	case g.State.pliesBefore(seat) < g.State.Given:
		return match.Illegal(nil, "You have made no move to take back.")
	}
	return nil
}

// takeBack undoes a seat's last move, and the answer to it.
func (s *State) takeBack(seat int) ([]Event, error) {
	board, err := s.replay()
	if err != nil {
		return nil, err
	}
	plies := s.pliesBefore(seat)
	undone := Event{Undone: board.PositionAt(plies).Numbered(board.Moves()[plies:])}
	s.board, s.Reply, s.TakenBack = board.Until(plies), nil, true
	s.Fallbacks = slices.DeleteFunc(s.Fallbacks, func(ply int) bool { return ply > plies })
	s.follow(s.board)
	return []Event{undone}, nil
}
