package match

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gametable-mcp/gametable/internal/player"
	"github.com/gametable-mcp/gametable/internal/table"
)

// maxOffers bounds what a table's history can hold of them.
const maxOffers = 100

// OfferNote is the Note of a [Result] whose move made or answered an offer.
const OfferNote = "offer"

// An Offer is something that one of two seats proposes, in or out of turn, and
// that happens if the other agrees. It is sent as a move, and so is its answer.
type Offer[State, Event any] struct {
	// Words make the offer, or accept it if the other seat has. The first is the usual one.
	Words []string
	// Predicate follows the name of the seat that makes it: "offers a draw".
	Predicate string
	// OutlastsOwnMove keeps it open until the other seat moves. Otherwise any move ends it.
	OutlastsOwnMove bool
	// Check, if set, refuses with [Illegal] an offer that the seat cannot make now.
	Check func(t *Table[State], seat int) error
	// BotAgrees answers for a built-in player. It runs within the commit.
	BotAgrees func(state *State, botSeat int) bool
	// Carry brings about what the seat proposed.
	Carry func(state *State, seat int) ([]Event, error)
}

// The words that answer whichever offer is open.
const (
	acceptWord  = "accept"
	declineWord = "decline"
)

// An offerMove is a move that makes or answers an offer.
type offerMove struct {
	// answer is acceptWord, declineWord or "".
	answer string
	// offer is the usual word of the offer, if one was named.
	offer string
}

var offerPunctuation = strings.NewReplacer("_", " ", "-", " ", "?", "", ".", "")

func (r *Referee[S, V, M, E]) readOffer(written string) (m offerMove, isOffer bool) {
	if len(r.game.Offers) == 0 {
		return m, false
	}
	words := strings.Fields(strings.ToLower(offerPunctuation.Replace(written)))
	if len(words) > 0 && (words[0] == acceptWord || words[0] == declineWord) {
		m.answer, words = words[0], words[1:]
	}
	words = slices.DeleteFunc(words, func(word string) bool { return slices.Contains([]string{"offer", "request", "a", "the"}, word) })
	for _, offer := range r.game.Offers {
		if slices.Contains(offer.Words, strings.Join(words, "")) {
			m.offer = offer.Words[0]
		}
	}
	return m, m.offer != "" || m.answer != "" && len(words) == 0
}

func (g Game[S, V, M, E]) offerNamed(word string) Offer[S, E] {
	return g.Offers[slices.IndexFunc(g.Offers, func(o Offer[S, E]) bool { return o.Words[0] == word })]
}

func (r *Referee[S, V, M, E]) takeOffer(c *change[S, E], m offerMove, expectedVersion int) error {
	if err := c.Expect(expectedVersion); err != nil {
		return err
	}
	me := c.now.Me()
	c.Note = OfferNote
	c.tell(me.Number)
	switch {
	case c.now.IsAsked() && (m.offer == "" || m.offer == c.Offer.Word):
		return r.answerOffer(c, me, m.answer != declineWord)
	case m.answer != "":
		return Illegal(nil, "There is no such offer to %s. It may have lapsed with a move.", m.answer)
	case c.Offer.Word != "":
		return Illegal(nil, "%s", r.game.WordOffer(c.now))
	}
	return r.makeOffer(c, me, r.game.offerNamed(m.offer))
}

func (r *Referee[S, V, M, E]) makeOffer(c *change[S, E], seat Seat, offer Offer[S, E]) error {
	other := c.Seats.At(seat.Number%2 + 1)
	made := table.Offer{Word: offer.Words[0], Seat: seat.Number, AtMove: c.Moves}
	switch {
	case other.Player == player.Open:
		return Illegal(nil, "Nobody is in the other seat to answer.")
	case c.Declined == made:
		return Illegal(nil, "That has just been declined. Play on before you ask again.")
	case c.Offers >= maxOffers && other.Player == player.Person:
		return Illegal(nil, "This game has had %d offers, which is the limit.", maxOffers)
	}
	if offer.Check != nil {
		if err := offer.Check(c.now, seat.Number); err != nil {
			return err
		}
	}
	c.Offer = made
	c.Offers++
	c.Announce(table.NoticeOf(table.NoticeOffered, seat, offer.Predicate))
	if other.Player == player.Person {
		return nil
	}
	return r.answerOffer(c, other, other.Player.Kind() == player.Bot && offer.BotAgrees(&c.State, other.Number))
}

func (r *Referee[S, V, M, E]) answerOffer(c *change[S, E], seat Seat, agrees bool) error {
	open := c.Offer
	c.Offer = table.Offer{}
	if !agrees {
		c.Declined = table.Offer{Word: open.Word, Seat: open.Seat, AtMove: c.Moves}
		c.Announce(table.NoticeOf(table.NoticeDeclined, seat, ""))
		return nil
	}
	c.Announce(table.NoticeOf(table.NoticeAccepted, seat, ""))
	events, err := r.game.offerNamed(open.Word).Carry(&c.State, open.Seat)
	c.Emit(events...)
	return err
}

// IsAsked reports whether the viewer has an offer to answer.
func (t *Table[State]) IsAsked() bool {
	return t.Offer.Word != "" && t.Viewer != Onlooker && t.Viewer != t.Offer.Seat
}

// WordOffer tells a table's viewer of the offer that is open, or returns "".
func (g Game[S, V, M, E]) WordOffer(t *Table[S]) string {
	if t.Offer.Word == "" {
		return ""
	}
	text := t.Seats.At(t.Offer.Seat).Subject() + " " + g.offerNamed(t.Offer.Word).Predicate
	if t.IsAsked() {
		return fmt.Sprintf("%s: send %s or %s as your move, or play on.", text, acceptWord, declineWord)
	}
	return text + ", and waits for the answer."
}

// lapseOffer ends an offer that a move, a change of seats or the end of the game has overtaken.
func (r *Referee[S, V, M, E]) lapseOffer(c *change[S, E]) {
	switch {
	case c.Offer.Word == "":
	case c.Over() || len(c.Seats.Of(player.Person)) < len(c.Seats):
		c.Offer = table.Offer{}
	case c.Moves == c.Offer.AtMove:
	case c.now.Viewer == c.Offer.Seat && r.game.offerNamed(c.Offer.Word).OutlastsOwnMove:
		c.Offer.AtMove = c.Moves
	default:
		c.Offer = table.Offer{}
	}
}
