package narrate

import (
	"fmt"
	"slices"
	"testing"

	"github.com/gametable-mcp/gametable/internal/game/dominion/rules"
)

func TestEachSeatIsToldWhatItSaw(t *testing.T) {
	events := []rules.Event{
		{Kind: rules.Drew, Seat: 0, Secret: []rules.Card{rules.Gold}},
		{Kind: rules.TurnBegan, Seat: 1, Turn: 3},
		{Kind: rules.Played, Seat: 1, Cards: []rules.Card{rules.Militia}},
		{Kind: rules.Discarded, Seat: 0, Secret: []rules.Card{rules.Estate, rules.Estate}},
		{Kind: rules.Played, Seat: 1, Cards: []rules.Card{rules.Copper, rules.Copper, rules.Silver}},
		{Kind: rules.Shuffled, Seat: 1},
		{Kind: rules.TurnBegan, Seat: 0, Turn: 4},
		{Kind: rules.GameEnded},
	}
	for viewer, want := range map[int][]string{
		0: {
			"You draw Gold.",
			"Turn 3: seat 2 plays Militia; you discard 2 Estate; seat 2 plays 2 Copper, Silver; shuffles.",
			"Your turn 4 begins.",
			"The game ends.",
		},
		rules.Spectator: {
			"Seat 1 draws 1 card.",
			"Turn 3: seat 2 plays Militia; seat 1 discards 2 cards; seat 2 plays 2 Copper, Silver; shuffles.",
			"Seat 1's turn 4 begins.",
			"The game ends.",
		},
	} {
		var seen []rules.Sighting
		for _, e := range events {
			seen = append(seen, e.SeenBy(viewer))
		}
		if got := Log(seen, viewer, func(seat int) string { return fmt.Sprint("seat ", seat+1) }); !slices.Equal(got, want) {
			t.Errorf("viewer %d:\n got %q\nwant %q", viewer, got, want)
		}
	}
}

func TestANameStartsALineAsItWasTyped(t *testing.T) {
	seen := []rules.Sighting{(&rules.Event{Kind: rules.Shuffled}).SeenBy(rules.Spectator)}
	for _, name := range []string{"Émile", "ilknur"} {
		if got := Log(seen, rules.Spectator, func(int) string { return name }); got[0] != name+" shuffles." {
			t.Errorf("got %q", got)
		}
	}
}
