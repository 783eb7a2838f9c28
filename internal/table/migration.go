package table

import (
	"encoding/json"
	"errors"
	"strings"
	"time"

	"github.com/gametable-mcp/gametable/internal/player"
)

// In formats 1 and 2, a state held occupants and endings of its own, and seats
// were known by keys. Such a record or action is turned into today's as it is
// read, and nothing above this file knows of it.

// A Migration is a game's part in that. Action may be nil if its events have not changed.
type Migration[S, E any] struct {
	// Table fills in a table's state and, through [Unseated.Seat], its seats. The rest has been filled in.
	// It sets the Ending of a game that is over, unless the table then has one.
	Table func(old *Unseated[S]) error
	// Action reads an action's events. Its notices have been read as [NoticeWorded]. The table is of its version or later.
	Action func(events json.RawMessage, t *Table[S], action *Action[E]) error
}

// Unseated is a table of format 1 or 2 on its way to today's.
type Unseated[S any] struct {
	*Table[S]
	OldState json.RawMessage
	// Dealt marks a table that the table tools or the arena set up, and Public one that was asked to be so.
	Dealt, Public bool

	record oldRecord
}

type oldRecord struct {
	Version int       `json:"version"`
	Group   string    `json:"group"`
	Created time.Time `json:"created"`
	Updated time.Time `json:"updated"`
	Seats   map[string]struct {
		Agent     string `json:"agent"`
		TokenHash string `json:"token_hash"`
		LinkHash  string `json:"link_hash"`
		Acted     int    `json:"acted"`
		Told      int    `json:"told"`
	} `json:"seats"`
	Joined  []string        `json:"joined"`
	Seating oldSeating      `json:"seating"`
	Chain   chain           `json:"chain"`
	State   json.RawMessage `json:"state"`
}

type oldSeating struct {
	Terms
	Occupants map[string]struct {
		Occupant
		StandIns int    `json:"stand_ins"`
		Trait    string `json:"trait"`
		Reserved string `json:"reserved"`
	} `json:"occupants"`
	Waiting   bool      `json:"waiting"`
	Dealt     bool      `json:"dealt"`
	Public    bool      `json:"public"`
	Moves     int       `json:"moves"`
	Changes   int       `json:"changes"`
	Rejoins   int       `json:"rejoins"`
	Announced int       `json:"announced"`
	Wake      time.Time `json:"wake"`
	Timer     struct {
		For      oldMark   `json:"for"`
		Deadline time.Time `json:"deadline"`
		Expired  oldMark   `json:"expired"`
	} `json:"timer"`
	Clocks struct {
		Left      map[string]time.Duration `json:"left"`
		Running   oldMark                  `json:"running"`
		FlagFalls time.Time                `json:"flag_falls"`
	} `json:"clocks"`
	Offer    oldMark `json:"offer"`
	Declined oldMark `json:"declined"`
	Offers   int     `json:"offers"`
	Refusals oldMark `json:"refusals"`
	Ending   *struct {
		Result  string    `json:"result"`
		Scores  []float64 `json:"scores"`
		Forfeit string    `json:"forfeit"`
	} `json:"ending"`
	Rematch string           `json:"rematch"`
	Stall   Stall            `json:"stall"`
	Usage   map[string]Usage `json:"usage"`
}

// An oldMark is a turn, an offer or a list of refusals, each of which named its seat by key.
type oldMark struct {
	Seat    string   `json:"seat"`
	Turn    int      `json:"turn"`
	Word    string   `json:"word"`
	AtMove  int      `json:"at_move"`
	Moves   int      `json:"moves"`
	Reasons []string `json:"reasons"`
}

func (r *Repository[S, E]) migrate(data []byte, t *Table[S]) error {
	var record oldRecord
	if err := unmarshal(data, &record); err != nil {
		return err
	}
	seating := &record.Seating
	t.Version, t.Group, t.Created, t.Updated = record.Version, record.Group, record.Created, record.Updated
	t.joined, t.chain, t.Terms = record.Joined, record.Chain, seating.Terms
	t.Progress = Progress{
		Waiting: seating.Waiting, Moves: seating.Moves, Changes: seating.Changes, Tokens: seating.Rejoins, Announced: seating.Announced,
		Wake: seating.Wake, Offers: seating.Offers, Stall: seating.Stall, Rematch: seating.Rematch,
	}
	old := &Unseated[S]{Table: t, OldState: record.State, Dealt: seating.Dealt, Public: seating.Public, record: record}
	if r.migration.Table == nil {
		return errors.New("it is of an earlier format, in which this game was never released")
	}
	if err := r.migration.Table(old); err != nil {
		return err
	}
	if t.Rated {
		t.Fallback = FallbackForfeit
	}
	return nil
}

// Seat gives the table its seats. They come as the state had them, each with its key as its
// ID, and take on whatever else was stored under that key. Set the table's Clock first.
func (u *Unseated[S]) Seat(seats Seats) {
	u.Seats = seats
	u.Renumber()
	for i := range seats {
		u.fill(&seats[i])
	}
	seating := &u.record.Seating
	number := func(key string) int { return seats.WithID(key).Number }
	turn := func(m oldMark) SeatTurn { return SeatTurn{number(m.Seat), m.Turn} }
	offer := func(m oldMark) Offer { return Offer{m.Word, number(m.Seat), m.AtMove} }
	u.Timer = Timer{turn(seating.Timer.For), seating.Timer.Deadline, turn(seating.Timer.Expired)}
	u.Running, u.FlagFalls = turn(seating.Clocks.Running), seating.Clocks.FlagFalls
	u.Offer, u.Declined = offer(seating.Offer), offer(seating.Declined)
	u.Refused = Refused{number(seating.Refusals.Seat), seating.Refusals.Moves, seating.Refusals.Reasons}
	if old := seating.Ending; old != nil {
		u.Ending = migrateEnding(old.Result, old.Scores, number(old.Forfeit))
	}
	u.Seated, u.Shared = len(seats), len(seats.Of(player.Person)) > 1
	for i := range seats {
		if seats[i].Player == player.Open {
			seats[i].ID = ""
		}
	}
}

func (u *Unseated[S]) fill(seat *Seat) {
	seating := &u.record.Seating
	if occupant, known := seating.Occupants[seat.ID]; known {
		seat.Occupant = occupant.Occupant
		seat.KeptFor, seat.LLM, seat.Private = occupant.Reserved, occupant.Trait == "model", occupant.Trait == "private"
		seat.StandIns = max(seat.StandIns, occupant.StandIns)
	}
	held := u.record.Seats[seat.ID]
	seat.Agent, seat.TokenHash, seat.LinkHash, seat.Acted, seat.Told = held.Agent, held.TokenHash, held.LinkHash, held.Acted, held.Told
	if seat.Agent == "" && seat.Host {
		seat.Agent = u.Owner
	}
	seat.Usage = seating.Usage[seat.ID]
	if left, timed := seating.Clocks.Left[seat.ID]; timed {
		seat.TimeUsed = u.Clock.Initial - left
	}
}

// migrateEnding reads a forfeit or a limit, of which only the sentence was stored.
func migrateEnding(sentence string, scores []float64, forfeited int) *Ending {
	if forfeited == 0 {
		rule, _ := strings.CutPrefix(sentence, "The game reached its limit. ")
		return &Ending{Reason: ByLimit, Detail: rule, Scores: scores}
	}
	cause := "gave no legal move in 3 replies"
	if strings.HasSuffix(sentence, " ran out of time, and forfeits.") {
		cause = "ran out of time"
	}
	return &Ending{Reason: ByForfeit, Seat: forfeited, Detail: cause, Scores: scores}
}

func (r *Repository[S, E]) migrateAction(data []byte, t *Table[S], action *Action[E]) error {
	var old struct {
		Tool    string          `json:"tool"`
		At      time.Time       `json:"at"`
		Notices []string        `json:"notices"`
		Events  json.RawMessage `json:"events"`
	}
	if err := unmarshal(data, &old); err != nil {
		return err
	}
	action.Tool, action.At = old.Tool, old.At
	for _, sentence := range old.Notices {
		action.Notices = append(action.Notices, Notice{Kind: NoticeWorded, Detail: sentence})
	}
	switch {
	case old.Events == nil:
		return nil
	case r.migration.Action == nil:
		return unmarshal(old.Events, &action.Events)
	}
	return r.migration.Action(old.Events, t, action)
}
