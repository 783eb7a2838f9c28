package dominion

import (
	"encoding/json"

	api "github.com/gametable-mcp/gametable/gen/dominionapi"
	"github.com/gametable-mcp/gametable/internal/game/dominion/options"
	"github.com/gametable-mcp/gametable/internal/game/dominion/rules"
	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
)

func seatView(v *rules.View, seats match.Seats) (json.RawMessage, error) {
	return contract.Encode(&api.SeatView{GameState: *gameState(v, seats, api.DetailLevelFull), PendingEffect: alternatives(v).PendingEffect})
}

// alternatives returns the first page of what a seat can do.
func alternatives(v *rules.View) (found api.RefusedMove) {
	menu := options.For(v)
	shown := contract.Each(menu.Page(1), apiOption)
	for _, option := range shown {
		found.ValidMoves = append(found.ValidMoves, option.Command)
	}
	if v.Owes() {
		found.PendingEffect = pendingEffect(v, menu, 1, shown)
	}
	return found
}

func apiOption(option options.Option) api.Option {
	return api.Option{Index: option.Index, Description: option.Description, Command: option.Command, CardNames: names(option.Cards)}
}

var measures = []match.Measure[State]{
	{Name: "points", Of: func(s *State, seat int) int { return s.Game.Players[seat-1].Owned.Points() }},
	{Name: "turns", Of: func(s *State, seat int) int { return s.Game.Players[seat-1].Turns }},
}
