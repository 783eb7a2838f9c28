package rules

import (
	"strings"

	"github.com/gametable-mcp/gametable/internal/random"
)

// An Edition fixes which kingdom cards there are and how the changed ones work.
type Edition string

// The editions. In Mixed, a card of both editions follows the first.
const (
	First  Edition = "1E"
	Second Edition = "2E"
	Mixed  Edition = "mixed"
)

var kingdomCards = map[Edition]Set{
	First:  where(func(c Card) bool { return definitions[c].only != Second }) &^ BasicCards,
	Second: where(func(c Card) bool { return definitions[c].only != First }) &^ BasicCards,
	Mixed:  AllCards &^ BasicCards,
}

// ParseEdition mends the letter case of an edition's name. A wrong name is
// refused when a game is dealt.
func ParseEdition(name string) Edition {
	for edition := range kingdomCards {
		if strings.EqualFold(name, string(edition)) {
			return edition
		}
	}
	return Edition(name)
}

// KingdomCards returns the cards from which the edition's kingdoms are drawn.
func (e Edition) KingdomCards() Set { return kingdomCards[e] }

// A Setup describes a game to deal.
type Setup struct {
	Edition Edition
	Players int
	Kingdom Set // up to ten cards; the rest are drawn
	// OpenTable is for games in which players can watch each other pause. A
	// seat is then asked even when its hidden cards leave it no real choice.
	OpenTable bool
}

// New deals a game. Seat 0 starts.
func New(setup Setup, source random.Source) (*Game, []Event, error) {
	var outcome Outcome
	g := &Game{Random: source, outcome: &outcome}
	err := g.Redeal(setup)
	g.outcome = nil
	if err != nil {
		return nil, nil, err
	}
	return g, outcome.Events, nil
}

// Redeal starts a fresh game in g's memory, carrying on with its generator.
func (g *Game) Redeal(setup Setup) error {
	if setup.Players < 1 || setup.Players > MaxPlayers {
		return Refuse(InvalidSetup, "Dominion takes 1 to %d players, not %d.", MaxPlayers, setup.Players)
	}
	kingdom, err := DrawKingdom(setup.Edition, setup.Kingdom, &g.Random)
	if err != nil {
		return err
	}
	g.Edition, g.OpenTable = setup.Edition, setup.OpenTable
	g.Supply = startingSupply(kingdom, setup.Players)
	g.Piles = g.Supply.Kinds()
	g.Trash, g.Stack, g.Ending = Pile{}, g.Stack[:0], ""
	if len(g.Players) != setup.Players {
		g.Players = make([]Player, setup.Players)
	}
	for seat := range g.Players {
		p := &g.Players[seat]
		*p = Player{Deck: p.Deck[:0]}
		p.Owned = StartingDeck()
		p.Discard = p.Owned
		g.draw(seat, HandSize)
	}
	g.beginTurn(0)
	return nil
}

// DrawKingdom fills chosen up to ten cards of the edition.
func DrawKingdom(edition Edition, chosen Set, source *random.Source) (Set, error) {
	pool := edition.KingdomCards()
	switch {
	case pool == 0:
		return 0, Refuse(InvalidSetup, "There is no edition %.20q. Choose 1E, 2E or mixed.", edition)
	case chosen&BasicCards != 0:
		return 0, Refuse(InvalidSetup, "Not kingdom cards: %s. Basic cards are in the supply anyway; leave them out.", chosen&BasicCards)
	case chosen&^pool != 0:
		return 0, Refuse(InvalidSetup, "Not in edition %s: %s. The edition mixed has every card.", edition, chosen&^pool)
	case chosen.Len() > KingdomSize:
		return 0, Refuse(InvalidSetup, "A kingdom holds %d cards, not %d: %s.", KingdomSize, chosen.Len(), chosen)
	case chosen.Len() == KingdomSize:
		return chosen, nil
	}
	rest := (pool &^ chosen).Cards()
	random.Shuffle(source, rest)
	return chosen | SetOf(rest[:KingdomSize-chosen.Len()]...), nil
}

const (
	startingCoppers = 7
	startingEstates = 3
)

// startingSupply leaves a solo game without a Curse pile, rather than with an
// empty one that would count towards the end.
func startingSupply(kingdom Set, players int) Pile {
	victoryPile := 8
	if players > 2 {
		victoryPile = 12
	}
	var supply Pile
	supply.Add(Copper, 60-startingCoppers*players)
	supply.Add(Silver, 40)
	supply.Add(Gold, 30)
	supply.Add(Curse, 10*(players-1))
	for card := range (kingdom | SetOf(Estate, Duchy, Province)).All() {
		if card.Is(Victory) {
			supply.Add(card, victoryPile)
		} else {
			supply.Add(card, 10)
		}
	}
	return supply
}

// StartingDeck returns the cards that each seat begins with.
func StartingDeck() (deck Pile) {
	deck.Add(Copper, startingCoppers)
	deck.Add(Estate, startingEstates)
	return deck
}
