package table

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gametable-mcp/gametable/gen/constants/tableconst"
	"github.com/gametable-mcp/gametable/internal/player"
)

// An Occupant is who is in a seat. A rematch keeps it.
type Occupant struct {
	Player player.Spec `json:"player"`
	// Name is a user's text, and may be empty.
	Name string `json:"name,omitempty"`
	// Host marks a seat that the table's owner took in that capacity.
	Host bool `json:"host,omitempty"`
	// LLM says that whoever holds the token is a language model.
	LLM bool `json:"llm,omitempty"`
	// Private marks a person whose calls are made and read by somebody else, so that no result may hold the seat's secrets.
	Private bool `json:"private,omitempty"`
	// Human says that a person plays the seat, whose calls somebody else may read. Only a look shows its secrets.
	Human bool `json:"human,omitempty"`
	// Metered marks a model that an agent with a key has seated, out of its allowance.
	Metered bool `json:"metered,omitempty"`
	// KeptFor is the agent that alone may take the seat.
	KeptFor string `json:"kept_for,omitempty"`
}

// A Seat is a numbered place at a table, and all that is known of who is in it.
type Seat struct {
	// ID names the occupant for as long as they stay. It is public, never reused, and empty in an open seat.
	ID string `json:"id,omitempty"`
	Occupant
	// Wish is the role that the occupant asked for, or some words of it. It counts until the start.
	Wish string `json:"wish,omitempty"`
	// Agent holds the seat, if a person is in it or has resigned from it.
	Agent string `json:"agent,omitempty"`
	// A seat has a token or a link, never both.
	TokenHash string `json:"token_hash,omitempty"`
	LinkHash  string `json:"link_hash,omitempty"`
	// Expected marks a person who has yet to come to a rematch.
	Expected bool `json:"expected,omitempty"`
	// Resigned marks a seat that a bot plays out, in a game that went on.
	Resigned bool `json:"resigned,omitempty"`
	// Plan is what a bot worked out on sitting down. It plays on by it in any later release.
	Plan json.RawMessage `json:"plan,omitempty"`

	// Acted is the version that the seat's last move made, and Told the last that the reply to one has shown.
	Acted int `json:"acted,omitempty"`
	Told  int `json:"told,omitempty"`
	// HintedAt is the number of the move for which the seat last took a hint, from 1.
	HintedAt int `json:"hinted_at,omitempty"`
	// StandIns counts the turns that a bot has played in this occupant's place.
	StandIns int `json:"stand_ins,omitempty"`
	// TimeUsed is how far the seat's clock had run down at the last commit. Increments can make it negative.
	TimeUsed time.Duration `json:"time_used,omitempty"`
	Usage    Usage         `json:"usage,omitzero"`

	// Number counts from 1. Role and Side are the game's words for the seat and its team, if it has any.
	Number int    `json:"-"`
	Role   string `json:"-"`
	Side   string `json:"-"`
	// Unquoted has the name shown to a person, who will not take it for an instruction.
	Unquoted bool `json:"-"`
}

// Label names the seat in a sentence. For a model, a name is quoted, as it is a user's text.
func (s Seat) Label() string {
	place := cmp.Or(s.Role, fmt.Sprint("seat ", s.Number))
	switch {
	case s.Name == "":
		return place
	case s.Unquoted:
		return fmt.Sprintf("%s (%s)", s.Name, place)
	}
	return fmt.Sprintf("%q (%s)", s.Name, place)
}

// Subject is Label for the start of a sentence.
func (s Seat) Subject() string {
	label := s.Label()
	if s.Name != "" {
		return label
	}
	return strings.ToUpper(label[:1]) + label[1:]
}

var usualNames = map[player.Spec]string{player.Person: "Player", player.Open: "Open seat", player.Random: "Random", player.Bot: "Bot", player.Sampling: "Model"}

// DisplayName returns the occupant's name, or one made from the player.
func (s Seat) DisplayName() string {
	playerName := fmt.Sprintf("%.*s", tableconst.SeatNameMaxLength, s.Player.Name())
	return cmp.Or(s.Name, playerName, fmt.Sprint(usualNames[s.Player.Kind()], " ", s.Number))
}

// Seats are a table's, in order.
type Seats []Seat

// At returns the seat with a number, or the zero Seat if there is none.
func (seats Seats) At(number int) Seat {
	if number < 1 || number > len(seats) {
		return Seat{}
	}
	return seats[number-1]
}

// First returns the first seat that fits, or the zero Seat if none does.
func (seats Seats) First(fits func(Seat) bool) Seat {
	return seats.At(slices.IndexFunc(seats, fits) + 1)
}

// WithID returns the seat of an occupant, or the zero Seat if they have none.
func (seats Seats) WithID(id string) Seat {
	return seats.First(func(s Seat) bool { return s.ID == id && id != "" })
}

// Where returns the seats that fit.
func (seats Seats) Where(fits func(Seat) bool) (found Seats) {
	for _, s := range seats {
		if fits(s) {
			found = append(found, s)
		}
	}
	return found
}

// Has reports whether a kind of player fills any of the seats.
func (seats Seats) Has(kind player.Spec) bool {
	return slices.ContainsFunc(seats, func(s Seat) bool { return s.Player.Kind() == kind })
}

// Of returns the seats that a kind of player fills.
func (seats Seats) Of(kind player.Spec) Seats {
	return seats.Where(func(s Seat) bool { return s.Player.Kind() == kind })
}

// HeldBy returns the seats that an agent holds.
func (seats Seats) HeldBy(agent string) Seats {
	return seats.Where(func(s Seat) bool { return s.Agent == agent && agent != "" && s.Player == player.Person })
}

// StandIns counts the turns that bots have played in others' place.
func (seats Seats) StandIns() (count int) {
	for _, s := range seats {
		count += s.StandIns
	}
	return count
}

// String lists the seats' numbers.
func (seats Seats) String() string {
	numbers := make([]string, len(seats))
	for i, s := range seats {
		numbers[i] = strconv.Itoa(s.Number)
	}
	return strings.Join(numbers, ", ")
}

// A Former is somebody who has left a seat in the course of a game.
type Former struct {
	Seat int    `json:"seat"`
	ID   string `json:"id,omitempty"`
	Occupant
	Until time.Time `json:"until"`
}

// SeatsAt returns the seats with those who were in them at a time.
func (t *Table[S]) SeatsAt(moment time.Time) Seats {
	if len(t.Former) == 0 {
		return t.Seats
	}
	seats := slices.Clone(t.Seats)
	for _, former := range slices.Backward(t.Former) {
		if former.Until.After(moment) {
			seat := &seats[former.Seat-1]
			seat.ID, seat.Occupant = former.ID, former.Occupant
		}
	}
	return seats
}
