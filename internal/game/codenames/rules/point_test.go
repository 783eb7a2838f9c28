package rules_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/gametable-mcp/gametable/internal/game/codenames/rules"
)

func TestPointingLastsWhileTheCardIsDownAndTheTurnGoesOn(t *testing.T) {
	tb := redToPlay(t, rules.Options{})
	refused := func(id int, word string, want rules.Reason) {
		t.Helper()
		if err := tb.point(id, word); !errors.Is(err, want) {
			t.Errorf("seat %d pointing at %s: got %v, want %v", id, word, err, want)
		}
	}
	pointsAt := func(want ...string) {
		t.Helper()
		if got := tb.Public().Pointing[redGuesser]; !slices.Equal(got, want) {
			t.Errorf("the operative points at %q, want %q", got, want)
		}
	}
	refused(redGuesser, "apple", rules.NotYourTurn)
	tb.must(tb.clue(redMaster, rules.Clue{Word: "orchard", Number: 2}))
	refused(redMaster, "apple", rules.WrongRole)
	refused(bluGuesser, "apple", rules.NotYourTurn)
	refused(redGuesser, "pear", rules.WordNotOnBoard)

	tb.must(tb.point(redGuesser, "tree", "apple", "Apple"))
	pointsAt("APPLE", "TREE")
	tb.must(tb.guess(redGuesser, "apple"))
	pointsAt("TREE")
	for tb.Pointing.Count < rules.MaxPointings {
		tb.must(tb.point(redGuesser, "ship"))
	}
	refused(redGuesser, "tree", rules.PointedTooOften)
	pointsAt("SHIP")
	tb.must(tb.pass(redGuesser))
	pointsAt()
}

func TestFillingSeatsEnoughBotsToGrantTheWishes(t *testing.T) {
	for wishes, want := range map[string]int{
		"/":                           4,
		"red/spymaster red/operative": 4,
		"red/operative red/operative": 5,
		"red/ red/ red/ red/":         7,
		"/operative /operative /operative /operative": 6,
	} {
		all := seats(wishes)
		size := rules.SizeFor(all)
		moved := lobby(t, rules.Options{}).seatWishes(append(all, make([]rules.Seat, size-len(all))...))
		if size != want || len(moved) > 0 {
			t.Errorf("%s: %d players, want %d; the wishes %v gave way", wishes, size, want, moved)
		}
	}
}
