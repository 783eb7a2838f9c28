package match

import (
	"context"
	"fmt"
	"time"

	"github.com/gametable-mcp/gametable/internal/player"
	"github.com/gametable-mcp/gametable/internal/table"
)

// A History is what made some versions of a table, oldest first.
type History[Event any] struct {
	// Actions hold every seat's secrets. Show them only through the rules' view of them.
	Actions []table.Action[Event]

	seatsAt func(time.Time) Seats
	tell    func([]Event, Seats) []string
}

// History returns what made a table's versions past after, up to and with through.
func (r *Referee[S, V, M, E]) History(ctx context.Context, t *Table[S], after, through int) (History[E], error) {
	actions, err := r.tables.Actions(ctx, t.Table, max(after, 0), min(through, t.Version))
	tell := func(events []E, seats Seats) []string { return r.game.Rules.Tell(events, t.Shown(), seats) }
	return History[E]{actions, t.SeatsAt, tell}, err
}

// Lines tells the notices and the events as the table's viewer saw them, with each seat's occupant of the time.
func (h History[E]) Lines() (lines []string) {
	var events []E
	var seats Seats
	for _, action := range h.Actions {
		if len(action.Notices) > 0 && len(events) > 0 { // the seats may be about to change
			lines, events = append(lines, h.tell(events, seats)...), nil
		}
		seats = h.seatsAt(action.At)
		lines = append(lines, wordNotices(action.Notices, seats)...)
		events = append(events, action.Events...)
	}
	if len(events) == 0 {
		return lines
	}
	return append(lines, h.tell(events, seats)...)
}

// Notices tells the notices alone.
func (h History[E]) Notices() (lines []string) {
	for _, action := range h.Actions {
		lines = append(lines, wordNotices(action.Notices, h.seatsAt(action.At))...)
	}
	return lines
}

func wordNotices(notices []table.Notice, seats Seats) (lines []string) {
	for _, notice := range notices {
		lines = append(lines, WordNotice(notice, seats))
	}
	return lines
}

// WordNotice puts a notice into a sentence.
func WordNotice(n table.Notice, seats Seats) string {
	forPerson := seats.At(1).Unquoted
	seat := Seat{Number: n.Seat, Role: seats.At(n.Seat).Role, Occupant: table.Occupant{Name: n.Name}, Unquoted: forPerson}
	who, whom := seat.Subject(), seat.Label()
	switch n.Kind {
	case table.NoticeJoined:
		if n.Player.Automatic() {
			return fmt.Sprintf("A bot took the seat of %s.", whom)
		}
		return who + " joined."
	case table.NoticeLeft:
		return who + " left."
	case table.NoticeReturned:
		return fmt.Sprintf("Whoever had the link for %s took the seat back.", whom)
	case table.NoticeArrived:
		return who + " has come to the rematch."
	case table.NoticeHandedOver:
		return fmt.Sprintf("%s stayed away, and %s handed the seat to a bot.", who, n.Detail)
	case table.NoticeNewToken:
		return who + " got a new token."
	case table.NoticeExpelled:
		return fmt.Sprintf("The server's operator ended the token of %s.", whom)
	case table.NoticeResigned:
		return who + " resigned. A bot plays out the seat, which cannot win."
	case table.NoticeHint:
		return who + " took a hint."
	case table.NoticeRemoved:
		return fmt.Sprintf("The host removed %s.", whom)
	case table.NoticeReplaced:
		return wordReplacement(n, whom, forPerson)
	case table.NoticeLinked:
		return fmt.Sprintf("The host made a new link to the seat of %s, whose old token is dead. Whoever uses it sees what that seat sees.", whom)
	case table.NoticeInviteWithdrawn:
		return "The host withdrew the invite."
	case table.NoticeStandIn:
		return fmt.Sprintf("%s %s, and a bot played that turn.", who, n.Detail)
	case table.NoticeStalled:
		return wordStall(seat, n.Detail)
	case table.NoticeOffered:
		return fmt.Sprintf("%s %s.", who, n.Detail)
	case table.NoticeAccepted:
		return who + " accepts."
	case table.NoticeDeclined:
		return who + " declines."
	case table.NoticeRematch:
		if forPerson {
			return "A rematch has been set up."
		}
		return fmt.Sprintf("The rematch is at table %s.", n.Detail)
	}
	return n.Detail
}

func wordReplacement(n table.Notice, whom string, forPerson bool) string {
	successor := string(n.Successor)
	if forPerson {
		successor = n.Successor.InWords()
	}
	switch {
	case n.Successor == player.Open:
		return fmt.Sprintf("The host opened the seat of %s to anybody.", whom)
	case n.Successor == player.Person:
		return fmt.Sprintf("The host took over from %s, and sees what that seat sees.", whom)
	case n.Player == player.Open:
		return fmt.Sprintf("The host gave seat %d to %s.", n.Seat, successor)
	}
	return fmt.Sprintf("The host replaced %s by %s.", whom, successor)
}
