package dominion

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"

	api "github.com/gametable-mcp/gametable/gen/dominionapi"
	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/player"
	"github.com/gametable-mcp/gametable/internal/table"
)

// oldState is a game of store format 1 or 2, which held its seats, and knew of being ended or resigned.
type oldState struct {
	State
	Seats []struct {
		Open bool   `json:"open"`
		Bot  string `json:"bot"`
		seatPlan
	} `json:"seats"`
}

func migrate(t *table.Unseated[State]) error {
	var old oldState
	if err := json.Unmarshal(t.OldState, &old); err != nil {
		return err
	}
	t.State = old.State
	seats := make(match.Seats, len(old.Seats))
	for i, was := range old.Seats {
		seat := &seats[i]
		seat.ID = strconv.Itoa(i + 1)
		switch {
		case was.Open:
			seat.Player = player.Open
		case was.Bot != "":
			seat.Player = player.Bot.Named(was.Bot)
		default:
			seat.Player, seat.Host = player.Person, i == 0
		}
		if was.seatPlan != (seatPlan{}) {
			seat.Plan, _ = json.Marshal(was.seatPlan) // it has just been read as JSON
		}
	}
	t.Seat(seats)
	for i := range seats {
		seats[i].Resigned = old.Game.Players[i].Resigned && seats[i].Player.Automatic()
	}
	t.Shared = old.Game.OpenTable
	if !t.Dealt { // which was stored with its options
		t.InferredOptions = sameKingdom(&t.State)
	}
	if t.Moves == 0 && slices.ContainsFunc(seats, func(s match.Seat) bool { return s.Acted > 0 }) {
		t.Moves = 1 // format 1 did not count them
	}
	t.Ending = cmp.Or(t.Ending, oldEnding(&t.State, seats))
	if ending := old.Game.Ending; ending == "ended" || ending == "resigned" {
		old.Game.Ending = ""
	}
	return nil
}

func oldEnding(s *State, seats match.Seats) *table.Ending {
	switch s.Game.Ending {
	case "":
		return nil
	case "ended":
		return &table.Ending{Reason: table.ByHost}
	case "resigned": // those who resigned before the last had been given to bots
		last := seats.First(func(seat match.Seat) bool { return s.Game.Players[seat.Number-1].Resigned && !seat.Resigned })
		if last.Number == 0 { // a model's forfeit, which the table knows of
			return nil
		}
		scores, _ := concede(s, last.Number, table.ByResignation)
		return &table.Ending{Reason: table.ByResignation, Seat: last.Number, Scores: scores}
	}
	return &table.Ending{Reason: table.ByRules, Scores: tableRules{}.Standing(s).Scores}
}

func sameKingdom(s *State) json.RawMessage {
	options := api.Options{Edition: api.Edition(s.Game.Edition)}
	for card := range s.kingdom().All() {
		options.KingdomCards = append(options.KingdomCards, api.KingdomCard(card.String()))
	}
	encoded, _ := json.Marshal(options) // strings always encode
	return encoded
}
