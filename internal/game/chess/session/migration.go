package session

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	api "github.com/gametable-mcp/gametable/gen/chessapi"
	"github.com/gametable-mcp/gametable/internal/game/chess/rules"
	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/player"
	"github.com/gametable-mcp/gametable/internal/player/model"
	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/table"
)

// An oldState is one of format 1 or 2, which held its creator's terms and any ending. Its seats' keys were the colors.
type oldState struct {
	State
	Opponent         api.Opponent `json:"opponent"`
	Difficulty       int          `json:"difficulty"`
	Color            rules.Color  `json:"color"`
	Seed             string       `json:"seed"`
	NoFallback       bool         `json:"noFallback"`
	ClockSeconds     int          `json:"clockSeconds"`
	IncrementSeconds int          `json:"incrementSeconds"`
	Tournament       string       `json:"tournament"`
	Guest            string       `json:"guest"`
}

func migrate(t *table.Unseated[State]) (err error) {
	var old oldState
	if err := json.Unmarshal(t.OldState, &old); err != nil {
		return err
	}
	t.State = old.State
	if old.Recorded != nil {
		t.State.Recorded.Side = old.Color
		if err := migrateRecorded(&t.State, t.OldState); err != nil {
			return err
		}
	}
	t.Group, t.Seed = cmp.Or(t.Group, old.Tournament), cmp.Or(t.Seed, old.Seed)
	t.Private = t.Private || !t.Dealt && !t.Public
	t.Clock = ClockOf(&api.Options{ClockSeconds: old.ClockSeconds, IncrementSeconds: old.IncrementSeconds})
	t.Seat(old.seats())
	if t.Moves == 0 && t.Offer.Word == "" { // format 1 did not count them
		t.Moves = len(old.Moves) - old.Given
	}
	for i := range t.Seats {
		old.migrateOpenAI(t, &t.Seats[i])
	}
	migrateEnding(t.Table)
	t.InferredOptions, err = t.State.Options(t.Clock)
	return err
}

func (old *oldState) seats() match.Seats {
	seats := make(match.Seats, 2)
	for i := range seats {
		seat, side := &seats[i], SideAt(i+1)
		seat.ID, seat.Host = side.String(), side == old.Color
		switch {
		case old.Recorded != nil:
			seat.Player, seat.Name = player.Person, old.Recorded.NameOf(side)
		case seat.Host, old.Guest != "":
			seat.Player = player.Person
		case old.Opponent == api.OpponentOpen:
			seat.Player = player.Open
		default:
			seat.Player = player.Bot.Named(fmt.Sprint(old.Opponent, ":", old.Difficulty))
			seat.StandIns = len(old.Fallbacks)
		}
	}
	return seats
}

// migrateOpenAI makes a model of the bot of that name. Only the operator's own games go on at no key's expense.
func (old *oldState) migrateOpenAI(t *table.Unseated[State], seat *match.Seat) {
	name, difficulty := t.State.OpponentIn(seat.Player)
	if name != api.OpponentOpenAI || seat.Player.Kind() != player.Bot {
		return
	}
	t.State.OpenAIDifficulty = difficulty
	seat.Metered = t.Owner != caller.Local
	if t.Dealt || old.Opponent != api.OpponentOpenAI {
		seat.Player = player.Model.Named(model.OpenAI)
		return
	}
	seat.Player, t.Fallback = PlayerFor(name, difficulty), table.FallbackAtOnce
	if old.NoFallback {
		t.Fallback = table.FallbackNone
	}
}

// migrateRecorded turns a loaded game's comments into notes, and drops an ending that its PGN did not state.
func migrateRecorded(state *State, stored []byte) error {
	var old struct {
		Recorded struct {
			Comments map[int]string `json:"comments"`
		} `json:"recorded"`
	}
	if err := json.Unmarshal(stored, &old); err != nil {
		return err
	}
	record := state.Recorded.with(nil, state.Result)
	for ply, comment := range old.Recorded.Comments {
		record.AddComment(ply, comment)
	}
	state.Recorded.Notes = record.Notes
	if slices.Contains([]string{resignation, agreement, timeout, abandonment}, state.Reason) {
		state.Reason = recordedReason(record)
	}
	return nil
}

// migrateEnding moves out of the state an ending that is not the rules'.
func migrateEnding(t *table.Table[State]) {
	state := &t.State
	if state.Result == "" {
		return
	}
	ending := &table.Ending{Reason: table.ByRules, Scores: scoresOf(state.Result)}
	switch {
	case state.Recorded != nil:
	case state.Reason == resignation:
		ending.Reason, ending.Seat = table.ByResignation, slices.Index(ending.Scores, 0)+1
	case state.Reason == timeout:
		ending.Reason, ending.Seat = table.ByTime, SeatOf(state.Turn)
	case state.Reason == abandonment:
		ending.Reason = table.ByHost
	}
	if ending.Reason != table.ByRules {
		state.Result, state.Reason = "", ""
	}
	t.Ending = cmp.Or(t.Ending, ending)
}
