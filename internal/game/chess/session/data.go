package session

import (
	"encoding/json"

	api "github.com/gametable-mcp/gametable/gen/chessapi"
	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
)

func seatView(v View, seats match.Seats) (json.RawMessage, error) {
	p := v.Board.Position()
	data := api.SeatView{
		CurrentTurn: Shown(p.Turn()), FEN: p.FEN(), InCheck: p.InCheck(),
		MoveHistory: v.Board.SANs(), LegalMoves: Rules{}.Show(v, seats).LegalMoves,
	}
	if v.seat != match.Onlooker {
		data.YourColor = Shown(SideAt(v.seat))
	}
	return contract.Encode(&data)
}

var measures = []match.Measure[State]{{Name: "material_lead", Of: func(s *State, seat int) int {
	board, err := s.replay()
	if err != nil {
		return 0 // whoever looks at the game is told
	}
	return lead(board.Position(), SideAt(seat))
}}}
