package narrate

import (
	"fmt"
	"slices"

	"github.com/gametable-mcp/gametable/internal/game/dominion/rules"
)

// A career is what one seat has made of its deck so far.
type career struct {
	name                   string
	owned, bought, trashed rules.Pile
	firstProvince          int // a turn, or 0
}

// A lead is a seat's coming to have the most points alone.
type lead struct {
	seat, points, rivalPoints int
	// mover's turn it was, and mover gained these.
	mover, turn int
	gained      rules.Pile
}

// Review looks back on a whole game: each seat's buys and deck, and the turn in which
// the one with the most points took the lead for good. Names, by seat, start sentences.
func Review(seen []rules.Sighting, names []string, playedOut bool) (lines []string) {
	careers := make([]career, len(names))
	for seat, name := range names {
		careers[seat] = career{name: name, owned: rules.StartingDeck()}
	}
	last := lead{seat: rules.Spectator}
	for len(seen) > 0 {
		end := 1 + slices.IndexFunc(seen[1:], func(s rules.Sighting) bool { return s.Kind == rules.TurnBegan })
		if end == 0 {
			end = len(seen)
		}
		if now := playTurn(careers, seen[:end]); now.seat != last.seat {
			last = now
		}
		seen = seen[end:]
	}
	for i := range careers {
		lines = append(lines, careers[i].String())
	}
	if len(names) == 1 || !playedOut { // an early lead is no turning point
		return lines
	}
	return append(lines, turningPoint(last, names))
}

// playTurn follows one turn, and returns who leads after it.
func playTurn(careers []career, turn []rules.Sighting) lead {
	now := lead{seat: rules.Spectator, mover: turn[0].Seat, turn: turn[0].Turn}
	for _, s := range turn {
		for _, card := range s.Cards {
			c := &careers[s.Seat]
			switch s.Kind {
			case rules.Bought, rules.Gained, rules.GainedToHand, rules.GainedToDeck:
				c.gain(card, s.Kind == rules.Bought, now.turn)
				if s.Seat == now.mover {
					now.gained.Add(card, 1)
				}
			case rules.Trashed:
				c.owned.Remove(card, 1)
				c.trashed.Add(card, 1)
			default:
			}
		}
	}
	points := make([]int, len(careers))
	for seat := range careers {
		points[seat] = careers[seat].owned.Points()
	}
	ranked := slices.Sorted(slices.Values(points))
	if n := len(ranked); n > 1 && ranked[n-1] > ranked[n-2] {
		now.seat, now.points, now.rivalPoints = slices.Index(points, ranked[n-1]), ranked[n-1], ranked[n-2]
	}
	return now
}

func (c *career) gain(card rules.Card, bought bool, turn int) {
	c.owned.Add(card, 1)
	if bought {
		c.bought.Add(card, 1)
	}
	if card == rules.Province && c.firstProvince == 0 {
		c.firstProvince = turn
	}
}

func (c *career) String() string {
	text := fmt.Sprintf("%s bought %s.", c.name, Pile(&c.bought))
	if c.trashed.Len() > 0 {
		text += fmt.Sprintf(" Trashed: %s.", Pile(&c.trashed))
	}
	if c.firstProvince > 0 {
		text += fmt.Sprintf(" First Province: turn %d.", c.firstProvince)
	}
	return text + fmt.Sprintf(" Final deck, of %s and %s: %s.",
		rules.Quantity(c.owned.Len(), "card"), rules.Quantity(c.owned.Points(), "point"), Pile(&c.owned))
}

func turningPoint(l lead, names []string) string {
	if l.seat == rules.Spectator {
		return "No turning point: nobody ended ahead on points."
	}
	how := fmt.Sprintf("in turn %d", l.turn)
	switch {
	case l.mover != l.seat:
		how = fmt.Sprintf("in a rival's turn %d", l.turn)
	case l.gained.Len() > 0:
		how += ", with " + Pile(&l.gained)
	}
	return fmt.Sprintf("The turning point: %s took the lead for good %s: %d to %d.", names[l.seat], how, l.points, l.rivalPoints)
}

// Pile lists a pile's cards.
func Pile(pile *rules.Pile) string {
	if pile.Len() == 0 {
		return "nothing"
	}
	return Cards(rules.Names(pile.Cards()))
}
