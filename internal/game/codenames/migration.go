package codenames

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	api "github.com/gametable-mcp/gametable/gen/codenamesapi"
	"github.com/gametable-mcp/gametable/internal/game/codenames/rules"
	"github.com/gametable-mcp/gametable/internal/game/codenames/words"
	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/player"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
	"github.com/gametable-mcp/gametable/internal/table"
)

// In formats 1 and 2, the state held the players, every event with its time, and
// every kind of ending. Nothing outside this file knows of that.

// An oldGame has today's fields where they have not changed.
type oldGame struct {
	rules.Game
	NoFallback  bool        `json:"no_fallback"`
	Players     []oldPlayer `json:"players"`
	Joined      int         `json:"joined"`
	SeatChanges int         `json:"seat_changes"`
	Chairs      []oldChair  `json:"chairs"`
	History     oldHistory  `json:"history"`
	Intents     []struct {
		Event int      `json:"event"`
		Words []string `json:"words"`
	} `json:"intents"`
	Pointing struct {
		Turn  int                 `json:"turn"`
		Words map[string][]string `json:"words"`
		Count int                 `json:"count"`
	} `json:"pointing"`
}

// An oldPlayer's seat was a wish until the deal.
type oldPlayer struct {
	rules.Seat
	ID      string         `json:"id"`
	Name    string         `json:"name"`
	Type    api.PlayerType `json:"type"`
	Private bool           `json:"private"`
	Bot     bool           `json:"bot"`
}

type oldChair struct {
	rules.Seat
	Player string `json:"player"`
}

// An oldEvent may have any type of the tools' events.
type oldEvent struct {
	rules.Event
	Player string `json:"player"`
	Name   string `json:"name"`
	at     time.Time
}

func (e oldEvent) is(eventType api.EventType) bool { return api.EventType(e.Type) == eventType }

// role returns that of a move's maker, and "" for any other event.
func (e oldEvent) role() rules.Role {
	switch e.Type {
	case rules.ClueGiven:
		return rules.Spymaster
	case rules.GuessMade, rules.TurnPassed:
		return rules.Operative
	}
	return ""
}

type oldHistory []oldEvent

// UnmarshalJSON unpacks a history, which wrote once what its events had in common.
func (h *oldHistory) UnmarshalJSON(data []byte) error {
	var packed struct {
		Forms []oldEvent `json:"forms"`
		Form  []int      `json:"form"`
		Words []string   `json:"words"`
		// Millis count from the event before, and the first from 1970.
		Millis []int64 `json:"millis"`
	}
	if err := json.Unmarshal(data, &packed); err != nil {
		return err
	}
	if len(packed.Words) != len(packed.Form) || len(packed.Millis) != len(packed.Form) {
		return errors.New("the history's lists differ in length")
	}
	var millis int64
	for i, form := range packed.Form {
		if form < 0 || form >= len(packed.Forms) {
			return errors.New("the history names a form of event that it lacks")
		}
		millis += packed.Millis[i]
		e := packed.Forms[form]
		e.Word, e.at = packed.Words[i], time.UnixMilli(millis).UTC()
		*h = append(*h, e)
	}
	return nil
}

func migrateTable(t *table.Unseated[rules.Game]) error {
	var old oldGame
	if err := json.Unmarshal(t.OldState, &old); err != nil {
		return fmt.Errorf("decode the old state: %w", err)
	}
	if len(old.Players) > rules.MaxPlayers {
		return errors.New("the old state has too many players")
	}
	t.State = old.Game
	t.Lobby, t.Waiting = !t.Dealt, len(old.Board) == 0
	if old.NoFallback {
		t.Fallback = table.FallbackForfeit
	}
	var seats match.Seats
	for i, chair := range old.chairs() {
		seats = append(seats, old.occupant(chair, i+1))
		if !t.Waiting {
			t.State.Seats = append(t.State.Seats, chair.Seat)
		}
	}
	t.Seat(seats)
	t.Seated, t.Tokens = old.Joined, max(t.Tokens, old.SeatChanges)
	old.migratePlay(t.Table)
	old.migrateFormer(t.Table)
	old.migrateEnding(t.Table)
	if t.Over() {
		t.Ending.At = old.endedAt(t.Updated)
	}
	var err error
	t.InferredOptions, err = json.Marshal(old.options())
	return err
}

// chairs numbers the players as the table tools of format 2 did.
func (g *oldGame) chairs() []oldChair {
	usual, dealt := rules.UsualSeats(rules.MaxPlayers), len(g.Board) > 0
	chairs, standing := slices.Clone(g.Chairs), slices.Clone(g.Players)
	for len(chairs) < rules.MinPlayers {
		chairs = append(chairs, oldChair{Seat: usual[len(chairs)]})
	}
	for i, chair := range chairs {
		if at := slices.IndexFunc(standing, func(p oldPlayer) bool { return p.ID == chair.Player }); at >= 0 {
			standing = slices.Delete(standing, at, at+1)
		} else {
			chairs[i].Player = ""
		}
	}
	wishParts := func(p oldPlayer) int { return len(strings.Fields(p.String())) }
	slices.SortStableFunc(standing, func(a, b oldPlayer) int { return wishParts(b) - wishParts(a) })
	for _, p := range standing {
		i := slices.IndexFunc(chairs, func(c oldChair) bool { return c.Player == "" && c.Grants(p.Seat) })
		if i < 0 && !dealt {
			i = slices.IndexFunc(chairs, func(c oldChair) bool { return c.Player == "" })
		}
		if i < 0 {
			i, chairs = len(chairs), append(chairs, oldChair{Seat: p.Seat})
		}
		chairs[i].Player = p.ID
	}
	return chairs
}

// occupant returns a chair's seat, with its old key as its ID.
func (g *oldGame) occupant(chair oldChair, number int) match.Seat {
	i := slices.IndexFunc(g.Players, func(p oldPlayer) bool { return p.ID == chair.Player })
	if i < 0 {
		return match.Seat{ID: strconv.Itoa(number), Occupant: table.Occupant{Player: player.Open}}
	}
	p := g.Players[i]
	seat := match.Seat{ID: p.ID, Wish: p.String(), Occupant: table.Occupant{Player: player.Bot, Name: p.Name}}
	if !p.Bot {
		seat.Player, seat.Host, seat.LLM, seat.Private = player.Person, true, p.Type == api.PlayerTypeLLM, p.Private
		seat.Human = !seat.LLM
		seat.StandIns = g.standIns(p.ID)
	}
	return seat
}

// standIns counts the runs of moves that the bot made for a player.
func (g *oldGame) standIns(id string) (count int) {
	var before oldEvent
	for _, e := range g.History {
		goesOn := e.role() == rules.Operative && before.Bot && before.Player == id
		if e.Bot && e.Player == id && e.role() != "" && !goesOn {
			count++
		}
		before = e
	}
	return count
}

// migratePlay takes from the history what the rules and the referee still keep.
func (g *oldGame) migratePlay(t *table.Table[rules.Game]) {
	meant := map[int][]string{}
	for _, intent := range g.Intents {
		meant[intent.Event] = intent.Words
	}
	var moves int
	var hinted []string
	for i, e := range g.History {
		switch turns := t.State.Turns; {
		case e.Type == rules.ClueGiven:
			t.State.Turns = append(t.State.Turns, rules.PastTurn{Team: e.Team, Clue: rules.Clue{Word: e.Word, Number: e.Number}, Meant: meant[i]})
		case e.Type == rules.GuessMade && len(turns) > 0:
			last := &turns[len(turns)-1]
			last.Revealed = append(last.Revealed, rules.Card{Word: e.Word, Color: e.Color})
		case e.is(api.EventTypeHint):
			hinted = append(hinted, e.Player)
		}
		if e.role() != "" {
			moves, hinted = moves+1, nil
		}
	}
	t.Moves = cmp.Or(t.Moves, moves) // format 1 did not count them
	t.State.Pointing = rules.Pointing{Turn: g.Pointing.Turn, Count: g.Pointing.Count, Words: map[int][]string{}}
	for _, seat := range t.Seats {
		if slices.Contains(hinted, seat.ID) {
			t.Seat(seat.Number).HintedAt = t.Moves + 1
		}
		if words := g.Pointing.Words[seat.ID]; words != nil {
			t.State.Pointing.Words[seat.Number] = words
		}
	}
}

// migrateFormer gives each move's seat, at the time of the move, to the player who made it.
func (g *oldGame) migrateFormer(t *table.Table[rules.Game]) {
	for _, seat := range t.Seats {
		holder, until := seat.ID, t.Updated
		for _, e := range slices.Backward(g.History) {
			if e.role() == "" || seatOf(t, e) != seat.Number {
				continue
			}
			if e.Player != holder {
				occupant := table.Occupant{Player: player.Person, Name: e.Name}
				t.Former = append(t.Former, table.Former{Seat: seat.Number, ID: e.Player, Occupant: occupant, Until: until})
			}
			holder, until = e.Player, e.at
		}
	}
	slices.SortStableFunc(t.Former, func(a, b table.Former) int { return a.Until.Compare(b.Until) })
}

// seatOf returns the number of an event's player. One who left no trace of it gets the first seat that fits.
func seatOf(t *table.Table[rules.Game], e oldEvent) int {
	if e.Player == "" {
		return match.Onlooker
	}
	if seat := t.Seats.WithID(e.Player); seat.Number != 0 {
		return seat.Number
	}
	if i := slices.IndexFunc(t.Former, func(f table.Former) bool { return f.ID == e.Player }); i >= 0 {
		return t.Former[i].Seat
	}
	return 1 + slices.IndexFunc(t.State.Seats, func(s rules.Seat) bool { return s.Grants(rules.Seat{Team: e.Team, Role: e.role()}) })
}

func (g *oldGame) migrateEnding(t *table.Table[rules.Game]) {
	ending := &table.Ending{Reason: table.ByRules, Scores: scores(&t.State, g.Winner)}
	switch api.EndReason(g.EndReason) {
	case "":
		return
	case api.EndReasonAbandoned:
		ending = &table.Ending{Reason: table.ByHost}
	case api.EndReasonResigned:
		ending.Reason = table.ByResignation
		if i := slices.IndexFunc(g.History, func(e oldEvent) bool { return e.is(api.EventTypeResign) }); i >= 0 {
			ending.Seat = seatOf(t, g.History[i])
		}
	}
	t.Ending = cmp.Or(t.Ending, ending)
	if ending.Reason == table.ByRules {
		return
	}
	// To the rules the game is unfinished. Its turn was not kept, and is never shown.
	t.State.Winner, t.State.EndReason = "", ""
	if !t.Waiting {
		t.State.Turn = rules.Turn{Number: 1, Team: g.First, Phase: rules.CluePhase}
	}
}

// endedAt falls back on the last change for an ending that the history lacks, such as a limit.
func (g *oldGame) endedAt(updated time.Time) time.Time {
	if i := slices.IndexFunc(g.History, func(e oldEvent) bool { return e.is(api.EventTypeEnd) }); i >= 0 {
		return g.History[i].at
	}
	return updated
}

// options falls back on the board's words for a game whose own list was not kept.
func (g *oldGame) options() api.Options {
	options, deck := api.Options{Words: g.Words, Language: string(g.Language), StrictRules: g.Strict}, words.Deck()
	if g.NoFallback {
		options.Fallback = api.FallbackNone
	}
	if slices.ContainsFunc(g.Board, func(c rules.Card) bool { return !slices.Contains(deck, c.Word) }) {
		options.Words = contract.Each(g.Board, func(c rules.Card) string { return c.Word })
	}
	return options
}

// migrateAction leaves out the events that the action's notices, or the table's ending, hold already.
func migrateAction(data json.RawMessage, t *table.Table[rules.Game], action *table.Action[rules.Event]) error {
	var events []oldEvent
	if err := json.Unmarshal(data, &events); err != nil {
		return fmt.Errorf("decode the old events: %w", err)
	}
	for _, e := range events {
		e.Seat = seatOf(t, e)
		if e.role() != "" || e.Type == rules.GameStarted {
			action.Events = append(action.Events, e.Event)
		}
		for kind, eventType := range noticeTypes {
			if e.is(eventType) {
				action.Notices = append(action.Notices, e.notice(kind))
			}
		}
		if e.is(api.EventTypeEnd) && action.Events == nil {
			action.Notices = nil
		}
	}
	return nil
}

func (e oldEvent) notice(kind table.NoticeKind) table.Notice {
	notice := table.Notice{Kind: kind, Seat: e.Seat, ID: e.Player, Name: e.Name, Player: player.Person}
	if e.Bot {
		notice.Player = player.Bot
	}
	return notice
}
