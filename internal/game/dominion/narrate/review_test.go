package narrate_test

import (
	"slices"
	"testing"

	"github.com/gametable-mcp/gametable/internal/game/dominion/narrate"
	"github.com/gametable-mcp/gametable/internal/game/dominion/rules"
)

func TestAReviewFindsTheLastChangeOfTheLead(t *testing.T) {
	turn := func(seat, number int, kind rules.EventKind, cards ...rules.Card) []rules.Sighting {
		return []rules.Sighting{{Kind: rules.TurnBegan, Seat: seat, Turn: number}, {Kind: kind, Seat: seat, Cards: cards}}
	}
	game := slices.Concat(
		turn(0, 1, rules.Bought, rules.Duchy), turn(1, 1, rules.Bought, rules.Province),
		turn(0, 2, rules.Bought, rules.Province), turn(1, 2, rules.Trashed, rules.Estate, rules.Copper),
		turn(0, 3, rules.Gained, rules.Silver),
	)
	got := narrate.Review(game, []string{"Ada", "Bo"}, true)
	want := []string{
		"Ada bought Duchy, Province. First Province: turn 2. Final deck, of 13 cards and 12 points: 7 Copper, Silver, 3 Estate, Duchy, Province.",
		"Bo bought Province. Trashed: Copper, Estate. First Province: turn 1. Final deck, of 9 cards and 8 points: 6 Copper, 2 Estate, Province.",
		"The turning point: Ada took the lead for good in turn 2, with Province: 12 to 9.",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	if got := narrate.Review(game, []string{"Ada", "Bo"}, false); !slices.Equal(got, want[:2]) {
		t.Errorf("of a game that was broken off: %q", got)
	}
}
