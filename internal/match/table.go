package match

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/gametable-mcp/gametable/gen/tableapi"
	"github.com/gametable-mcp/gametable/internal/player"
	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
	"github.com/gametable-mcp/gametable/internal/table"
)

// A Table is one version of a table, as a command's caller has it. It is a copy: changing it changes nothing.
type Table[State any] struct {
	*table.Table[State]
	// Due are the seats of which any one may move, and Turn is the [Standing]'s.
	Due  []int
	Turn int
	// Result says how the game ended, in the words that every tool and report uses. It is empty until then.
	Result string

	// Viewer is the seat for which the call speaks, or [Onlooker].
	Viewer int
	// IsHost is set if the call comes from the owner, and does not speak for a seat that was joined.
	// Several people can share one agent.
	IsHost bool
	// Past is set for a version that was asked for by its number, whose clocks have stopped.
	Past bool
	// Unasked is set if the call did not ask to see the table, as a move does not.
	Unasked bool

	secretless []int
	// forPerson is set if the reply is shown to a person, and readByUser if the client also keeps it from its model.
	forPerson, readByUser bool

	// serving is since when this server has run.
	serving time.Time
}

// tableOf works out what follows from a stored table. Nobody is looking at the result yet.
func (r *Referee[S, V, M, E]) tableOf(ctx context.Context, stored *table.Table[S]) *Table[S] {
	standing := r.game.Rules.Standing(&stored.State)
	forPerson := caller.RequestOf(ctx).ForPerson
	for i := range stored.Seats {
		seat := &stored.Seats[i]
		seat.Number, seat.Unquoted = i+1, forPerson
		if i < len(standing.Roles) {
			seat.Role = standing.Roles[i]
		}
		if i < len(standing.Sides) {
			seat.Side = standing.Sides[i]
		}
	}
	t := &Table[S]{Table: stored, Turn: standing.Turn, secretless: standing.Secretless, forPerson: forPerson}
	t.readByUser = forPerson && contract.ShowsApps(ctx)
	switch {
	case t.Over():
		t.Result = r.wordEnding(t)
	case !t.Waiting:
		t.Due = narrowDue(standing.Due, t.Seats)
	}
	return t
}

// narrowDue leaves a move that several seats may make to the people among them, or else to any that are not open.
func narrowDue(due []int, seats Seats) []int {
	if len(due) < 2 {
		return due
	}
	isPerson := func(p player.Spec) bool { return p == player.Person }
	for _, preferred := range []func(player.Spec) bool{isPerson, player.Spec.Automatic} {
		found := slices.DeleteFunc(slices.Clone(due), func(seat int) bool { return !preferred(seats.At(seat).Player) })
		if len(found) > 0 {
			return found
		}
	}
	return due
}

// Me returns the viewer's seat, or the zero Seat.
func (t *Table[State]) Me() Seat { return t.Seats.At(t.Viewer) }

// Shown returns the seat whose secrets a result may hold, or [Onlooker]. Before the start a seat can still change hands freely.
func (t *Table[State]) Shown() int {
	if t.Waiting && !t.Over() || t.Withheld() {
		return Onlooker
	}
	return t.Viewer
}

// Withheld reports whether the viewer has secrets that this result must not hold, as somebody else may read it.
func (t *Table[State]) Withheld() bool {
	switch me := t.Me(); {
	case !t.HasSecrets(t.Viewer):
		return false
	case me.Private:
		return !t.readByUser
	default:
		return me.Human && t.Unasked && !t.forPerson
	}
}

// HasSecrets reports whether a seat may know more than an onlooker.
func (t *Table[State]) HasSecrets(seat int) bool {
	return seat != Onlooker && !t.Over() && !slices.Contains(t.secretless, seat)
}

// Unaided reports whether the players may get no hint, analysis or evaluation in private.
func (t *Table[State]) Unaided() bool { return t.WhyUnaided() != "" }

// WhyUnaided says why they may not, in the words of any game, or returns "".
func (t *Table[State]) WhyUnaided() string {
	// Those who have left count too, or a host could empty the seat, take a hint and let its holder back.
	joined := slices.ContainsFunc(t.Seats, func(s Seat) bool { return s.Player == player.Person && !s.Host }) ||
		slices.ContainsFunc(t.Former, func(f table.Former) bool { return isPerson(f) && !f.Host })
	switch {
	case t.Over():
	case t.Rated:
		return noHelpWhenRated
	case t.Shared && joined && !t.Help:
		return "People play each other here, and the table was not made with help, so there is none until the game is over."
	}
	return ""
}

// IsDue reports whether a seat may move.
func (t *Table[State]) IsDue(seat int) bool { return slices.Contains(t.Due, seat) }

// DueSeats returns the seats of which any one may move.
func (t *Table[State]) DueSeats() Seats {
	return t.Seats.Where(func(s Seat) bool { return t.IsDue(s.Number) })
}

// firstDue returns the first of them, or the zero Seat.
func (t *Table[State]) firstDue() Seat {
	if len(t.Due) == 0 {
		return Seat{}
	}
	return t.Seats.At(t.Due[0])
}

// Status counts a game that may begin with seats open as waiting, until somebody moves.
func (t *Table[State]) Status() tableapi.Status {
	untouched := t.Moves == 0 && t.Changes == 0 && t.Seats.Has(player.Open)
	switch {
	case t.Over():
		return tableapi.StatusFinished
	case t.Waiting, untouched:
		return tableapi.StatusWaiting
	}
	return tableapi.StatusActive
}

// Awaited says what an unfinished table is waiting for.
func (t *Table[State]) Awaited() string {
	open, due := t.Seats.Of(player.Open), t.DueSeats()
	switch {
	case t.Waiting && len(t.Expected()) > 0:
		here := t.Seats.Of(player.Person).Where(func(s Seat) bool { return !s.Expected })
		return fmt.Sprintf("The rematch starts once everybody has come. Here: %s. Still to come: %s.", labelsOf(here), labelsOf(t.Expected()))
	case t.Waiting && len(open) == 0:
		return "It waits for its host to start it."
	case t.Waiting:
		return fmt.Sprintf("It starts once no seat is open. Open: %s.", open)
	case len(due) == 0:
		return ""
	case len(due) > 1:
		return fmt.Sprintf("Any of seats %s may move.", due)
	case !t.AskedSince().IsZero():
		return t.wordAsking()
	case due[0].Player == player.Open:
		return due[0].Subject() + " is due, but the seat is open."
	}
	return due[0].Subject() + " is due."
}

// playsItself reports whether no call is to be expected at the table. A lobby's bots play within the host's call.
func (t *Table[State]) playsItself() bool {
	return !t.Lobby && !t.Seats.Has(player.Person) && !t.Seats.Has(player.Open) && !t.Seats.Has(player.Sampling)
}

func labelsOf(seats Seats) string {
	labels := make([]string, len(seats))
	for i, seat := range seats {
		labels[i] = seat.Label()
	}
	return cmp.Or(strings.Join(labels, ", "), "nobody")
}
