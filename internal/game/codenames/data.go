package codenames

import (
	"encoding/json"

	api "github.com/gametable-mcp/gametable/gen/codenamesapi"
	"github.com/gametable-mcp/gametable/internal/game/codenames/rules"
	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
)

func seatView(view rules.View, _ match.Seats) (json.RawMessage, error) {
	v := view.Public()
	me, _ := view.Viewer()
	data := api.SeatView{
		Team: api.Team(me.Team), Role: api.Role(me.Role), Board: apiBoard(view),
		WordsLeft: api.WordsLeft{Red: v.RedLeft, Blue: v.BlueLeft}, History: contract.Each(v.Turns, apiPastTurn),
	}
	if v.Status == rules.InProgress {
		data.Turn = &api.SeatViewTurn{Number: v.Turn.Number, Team: api.Team(v.Turn.Team), Phase: api.Phase(v.Turn.Phase), GuessesRemaining: v.Turn.GuessesLeft}
		if v.Turn.Phase == rules.GuessPhase {
			data.Turn.Clue = new(api.Clue(v.Turn.Clue))
		}
	}
	return contract.Encode(&data)
}

func apiBoard(view rules.View) (board []api.Card) {
	for i, card := range view.Board() {
		board = append(board, api.Card{Position: i, Word: card.Word, Revealed: card.Revealed, Color: api.Color(card.Color)})
	}
	return board
}

// measures count the cards that a seat's team has revealed.
var measures = []match.Measure[rules.Game]{
	{Name: "words_found", Of: revealed(func(team rules.Team, color rules.Color) bool { return color == team.Color() })},
	{Name: "wrong_guesses", Of: revealed(func(team rules.Team, color rules.Color) bool { return color != team.Color() })},
	{Name: "assassins", Of: revealed(func(_ rules.Team, color rules.Color) bool { return color == rules.Assassin })},
}

func revealed(counts func(rules.Team, rules.Color) bool) func(*rules.Game, int) int {
	return func(g *rules.Game, seat int) (count int) {
		team := g.Seat(seat).Team
		for _, turn := range g.Turns {
			for _, card := range turn.Revealed {
				if turn.Team == team && counts(team, card.Color) {
					count++
				}
			}
		}
		return count
	}
}
