package dominion

import (
	"context"

	"github.com/gametable-mcp/gametable/internal/arena"
	"github.com/gametable-mcp/gametable/internal/game/dominion/rules"
)

var contest = arena.Contest[State, *rules.View, move]{Measure: measure, Rehearser: "bot:big_money"}

func measure(_ context.Context, s *State) (sides [2][]arena.Measure, _ error) {
	for side, points := range s.points() {
		sides[side] = []arena.Measure{{Name: "points", Sum: float64(points), Per: 1}, {Name: "turns", Sum: float64(s.Game.Players[side].Turns), Per: 1}}
	}
	return sides, nil
}
