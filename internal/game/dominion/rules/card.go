package rules

import (
	"fmt"
	"strings"
)

// A Card is a kind of card. Cards sort as the supply is laid out: treasures,
// victory cards, Curse, then the kingdom by cost. They are stored by name.
type Card uint8

// The cards. NoCard is the zero value and is never in a game.
const (
	NoCard Card = iota
	Copper
	Silver
	Gold
	Estate
	Duchy
	Province
	Curse
	Cellar
	Chapel
	Moat
	Chancellor
	Harbinger
	Merchant
	Vassal
	Village
	Woodcutter
	Workshop
	Bureaucrat
	Feast
	Gardens
	Militia
	Moneylender
	Poacher
	Remodel
	Smithy
	Spy
	Thief
	ThroneRoom
	Bandit
	CouncilRoom
	Festival
	Laboratory
	Library
	Market
	Mine
	Sentry
	Witch
	Adventurer
	Artisan

	cardLimit
)

// A Type is one or more of the labels that a card carries.
type Type uint8

// The types of card.
const (
	Action Type = 1 << iota
	Treasure
	Victory
	CurseType
	Attack
	Reaction
)

// Names lists the labels in t.
func (t Type) Names() []string {
	var names []string
	for bit, name := range [...]string{"Action", "Treasure", "Victory", "Curse", "Attack", "Reaction"} {
		if t&(1<<bit) != 0 {
			names = append(names, name)
		}
	}
	return names
}

// A Bonus is what playing a card gives before anything else happens.
type Bonus struct{ Cards, Actions, Buys, Coins int }

// String returns the card's name.
func (c Card) String() string { return definitions[c].name }

// Cost returns the card's price in coins.
func (c Card) Cost() int { return definitions[c].cost }

// Types returns all of the card's labels.
func (c Card) Types() Type { return definitions[c].types }

// Is reports whether the card has any of the labels in t.
func (c Card) Is(t Type) bool { return definitions[c].types&t != 0 }

// Bonus returns the fixed part of what the card does.
func (c Card) Bonus() Bonus { return definitions[c].bonus }

// Points returns what the card scores, where that does not depend on the deck.
func (c Card) Points() int { return definitions[c].points }

// Text says in a line what the card does under an edition's rules.
func (c Card) Text(edition Edition) string {
	d := &definitions[c]
	var parts []string
	for _, b := range []struct {
		n    int
		unit string
	}{{d.bonus.Cards, "card"}, {d.bonus.Actions, "action"}, {d.bonus.Buys, "buy"}, {d.bonus.Coins, "coin"}} {
		if b.n > 0 {
			parts = append(parts, "+"+Quantity(b.n, b.unit))
		}
	}
	text := d.text
	if d.optionalInSecond && edition == Second {
		text += " You can decline."
	}
	if len(parts) == 0 {
		return text
	}
	return strings.TrimSpace(strings.Join(parts, ", ") + ". " + text)
}

// Quantity writes a count with its unit: "1 card", "2 cards".
func Quantity(n int, unit string) string {
	if n == 1 {
		return "1 " + unit
	}
	return fmt.Sprintf("%d %ss", n, unit)
}

// MarshalText stores a card by name.
func (c Card) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// UnmarshalText reads a name written by MarshalText.
func (c *Card) UnmarshalText(text []byte) error {
	card, ok := cardsByName[fold(string(text))]
	if !ok {
		return fmt.Errorf("unknown card %q", text)
	}
	*c = card
	return nil
}

// ParseCard finds a card by name, whatever its letter case and spacing, and in
// the plural too. Its error is an [*Error] that suggests the nearest name.
func ParseCard(name string) (Card, error) {
	key := fold(name)
	for _, form := range []string{key, strings.TrimSuffix(key, "s"), strings.TrimSuffix(key, "es"), strings.TrimSuffix(key, "ies") + "y", strings.TrimSuffix(key, "ves") + "f", key + "s"} {
		if card, ok := cardsByName[form]; ok {
			return card, nil
		}
	}
	if card := nearestCard(key); card != NoCard {
		return NoCard, Refuse(UnknownCard, "There is no card called %.40q. Did you mean %s?", name, card)
	}
	return NoCard, Refuse(UnknownCard, "There is no card called %.40q. The cards are %s.", name, AllCards)
}

var cardsByName = func() map[string]Card {
	byName := make(map[string]Card)
	for card := range AllCards.All() {
		byName[fold(card.String())] = card
	}
	return byName
}()

var separators = strings.NewReplacer(" ", "", "_", "", "-", "")

func fold(name string) string { return separators.Replace(strings.ToLower(name)) }

// nearestCard returns the card whose name shares the longest start and end with
// key, if those cover most of it. That catches a slip or an abbreviation.
func nearestCard(key string) Card {
	best, most := NoCard, max(2, len(key)/2)
	for card := range AllCards.All() {
		name := fold(card.String())
		shorter := min(len(name), len(key))
		head, tail := 0, 0
		for head < shorter && name[head] == key[head] {
			head++
		}
		for head+tail < shorter && name[len(name)-1-tail] == key[len(key)-1-tail] {
			tail++
		}
		if head+tail > most {
			best, most = card, head+tail
		}
	}
	return best
}
