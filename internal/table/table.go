package table

import (
	"encoding/json"
	"time"
)

// A Table is one version of one sitting at a game: its seats beside its state. It is the reader's own copy.
type Table[S any] struct {
	// Format is that of the record. It comes first, so that an older one is known by its start.
	Format int    `json:"format"`
	ID     string `json:"-"`
	// Owner is the agent that created the table.
	Owner string `json:"-"`
	// Group makes tables that share it count as one towards their owner's limits.
	Group string `json:"group,omitempty"`
	// Version counts the changes, from 1.
	Version int       `json:"version"`
	Created time.Time `json:"created"`
	// Updated rises with every version, though servers that share a store need not share a clock.
	Updated time.Time `json:"updated"`
	Terms   `json:"terms,omitzero"`
	Seats   Seats `json:"seats"`
	// Former are in the order in which they left.
	Former   []Former `json:"former,omitempty"`
	Progress `json:"progress,omitzero"`
	State    S `json:"state"`
	// Cursor, in a table from [Repository.List], continues any list after this one.
	Cursor string `json:"-"`

	// joined are the other agents that have ever had a seat.
	joined []string
	chain  chain
}

// Terms are what a table's creator chose. They never change.
type Terms struct {
	// Lobby gathers players by their wishes, until the host starts the game.
	Lobby bool `json:"lobby,omitempty"`
	// Private hides the table from all but its host, its players and those they invite.
	Private bool `json:"private,omitempty"`
	// Rated games count in a rating, so their players get no help, and their seats do not change hands.
	Rated bool `json:"rated,omitempty"`
	// Help allows hints and analysis though two people play.
	Help bool `json:"help,omitempty"`
	// HideLegal keeps the list of legal moves from models.
	HideLegal bool `json:"hide_legal,omitempty"`
	// Seed is as secret as the deal, and empty for a game that nobody can foresee.
	Seed        string   `json:"seed,omitempty"`
	TurnSeconds int      `json:"turn_seconds,omitempty"`
	Clock       Clock    `json:"clock,omitzero"`
	Fallback    Fallback `json:"fallback,omitempty"`
	// InferredOptions stand in for those of a table that was stored without any.
	InferredOptions json.RawMessage `json:"inferred_options,omitempty"`
}

// A Clock gives each person a time for the whole game, and more after each of their turns. The zero value is none.
type Clock struct {
	Initial   time.Duration `json:"initial"`
	Increment time.Duration `json:"increment,omitempty"`
}

// A Fallback is what happens when a model gives no move.
type Fallback string

// The fallbacks.
const (
	// FallbackBot has a bot play the turn after too many refused replies. An outage is waited out.
	FallbackBot Fallback = ""
	// FallbackAtOnce has a bot play the turn after an outage too.
	FallbackAtOnce Fallback = "at_once"
	// FallbackNone leaves the seat due, to be asked again by a later call.
	FallbackNone Fallback = "none"
	// FallbackForfeit ends the game against the model after too many refused replies.
	FallbackForfeit Fallback = "forfeit"
)

// Progress is what the referee keeps track of.
type Progress struct {
	// Waiting is set until the game starts.
	Waiting bool `json:"waiting,omitempty"`
	// Shared is set once two people have sat at the table. From then on, a call needs a token to speak for a seat.
	Shared bool `json:"shared,omitempty"`
	// Seated counts the occupants that there have been, to number the next.
	Seated int `json:"seated,omitempty"`
	Moves  int `json:"moves,omitempty"`
	// Changes counts the times that a seat or the invite changed hands, and Tokens those given out since the table was created.
	Changes int `json:"changes,omitempty"`
	Tokens  int `json:"tokens,omitempty"`
	// Announced is the last version that has a notice.
	Announced int `json:"announced,omitempty"`

	Timer Timer `json:"timer,omitzero"`
	// Running is the turn that a clock is timing, if any, and FlagFalls when its time is up.
	Running   SeatTurn  `json:"running,omitzero"`
	FlagFalls time.Time `json:"flag_falls,omitzero"`
	Downtime  Downtime  `json:"downtime,omitzero"`
	// HeldSince is when the game last went on, if later versions have only made offers, tokens and the like.
	HeldSince time.Time `json:"held_since,omitzero"`
	// Wake is when the server must look at the table, though nobody calls.
	Wake time.Time `json:"wake,omitzero"`

	// Offer awaits an answer, and Declined was the last to be refused. Offers counts them all.
	Offer    Offer `json:"offer,omitzero"`
	Declined Offer `json:"declined,omitzero"`
	Offers   int   `json:"offers,omitempty"`

	Refused Refused `json:"refused,omitzero"`
	Stall   Stall   `json:"stall,omitzero"`

	// Ending is nil until the game is over.
	Ending  *Ending `json:"ending,omitempty"`
	Rematch string  `json:"rematch,omitempty"`
}

// A SeatTurn is one seat's part in one turn.
type SeatTurn struct {
	Seat int `json:"seat"`
	Turn int `json:"turn"`
}

// A Timer limits the turn of the person who is due.
type Timer struct {
	For SeatTurn `json:"for,omitzero"`
	// Deadline is zero while no person is due.
	Deadline time.Time `json:"deadline,omitzero"`
	// Expired is the last turn that ran out. A bot plays what is left of it.
	Expired SeatTurn `json:"expired,omitzero"`
}

// Downtime is how much of the time in which no server ran has been allowed for in a table's deadlines.
type Downtime struct {
	Counted bool          `json:"counted"`
	Total   time.Duration `json:"total,omitempty"`
}

// An Offer is one seat's proposal to the other, such as a draw.
type Offer struct {
	Word string `json:"word"`
	Seat int    `json:"seat"`
	// AtMove is the [Progress.Moves] for which it holds.
	AtMove int `json:"at_move"`
}

// Refused says why a seat's replies for one move were refused. It is as secret as the seat.
type Refused struct {
	Seat int `json:"seat"`
	// AtMove is [Progress.Moves] at the time.
	AtMove  int      `json:"at_move"`
	Reasons []string `json:"reasons"`
}

// A Stall is a run of failures to reach the model that is due. Count leaves out the question under way.
type Stall struct {
	Reason string `json:"reason"`
	Count  int    `json:"count"`
	// Since is when the model was first asked for this move.
	Since time.Time `json:"since,omitzero"`
	// Until is when the model may be asked again.
	Until time.Time `json:"until"`
}

// An EndReason is why a game ended.
type EndReason string

// The reasons.
const (
	ByRules       EndReason = "rules"
	ByResignation EndReason = "resignation"
	ByTime        EndReason = "time"
	ByForfeit     EndReason = "forfeit"
	ByLimit       EndReason = "limit"
	ByHost        EndReason = "host"
)

// An Ending is how a game ended. It is stored here alone: a state knows only of an end by its rules.
type Ending struct {
	Reason EndReason `json:"reason"`
	// At is that of the action that ended it, to the millisecond, where that is known.
	At time.Time `json:"at,omitzero"`
	// Seat resigned, ran out of time or forfeited.
	Seat int `json:"seat,omitempty"`
	// Detail is what the seat forfeited for, or the limit's rule.
	Detail string `json:"detail,omitempty"`
	// Scores are by seat: 1 for a win, 0 for a loss and 0.5 for a draw. A game without a result has none.
	Scores []float64 `json:"scores,omitempty"`
}

// Over reports whether the game has ended.
func (t *Table[S]) Over() bool { return t.Ending != nil }

// Seat returns the seat with a number, to be changed.
func (t *Table[S]) Seat(number int) *Seat { return &t.Seats[number-1] }

// Renumber gives each seat the number of its place.
func (t *Table[S]) Renumber() {
	for i := range t.Seats {
		t.Seats[i].Number = i + 1
	}
}
