package rules

import "slices"

// MaxPointings bounds how often a game's operatives point, since each time is a stored version.
const MaxPointings = 500

// Pointing is what operatives have pointed at. It is no move, and makes no event.
type Pointing struct {
	// Turn is the number of the turn to which Words belongs.
	Turn int `json:"turn"`
	// Words are by seat.
	Words map[int][]string `json:"words,omitempty"`
	// Count is for the whole game.
	Count int `json:"count"`
}

func (g *Game) point(seat int, words []string) error {
	if g.Pointing.Count >= MaxPointings {
		return refuse(PointedTooOften, "Operatives may point %d times in a game. You can still guess.", MaxPointings)
	}
	positions, err := g.Public().positionsOf(words)
	if err != nil {
		return err
	}
	var cards []string
	for _, position := range positions {
		cards = append(cards, g.Board[position].Word)
	}
	if g.Pointing.Turn != g.Turn.Number || g.Pointing.Words == nil {
		g.Pointing.Turn, g.Pointing.Words = g.Turn.Number, map[int][]string{}
	}
	g.Pointing.Words[seat] = cards
	g.Pointing.Count++
	return nil
}

// pointedAt returns, for each seat that points in this turn, the cards that are still face down.
func (g *Game) pointedAt() map[int][]string {
	if g.Pointing.Turn != g.Turn.Number {
		return nil
	}
	pointed := map[int][]string{}
	for seat, words := range g.Pointing.Words {
		for _, card := range g.Board {
			if !card.Revealed && slices.Contains(words, card.Word) {
				pointed[seat] = append(pointed[seat], card.Word)
			}
		}
	}
	return pointed
}
