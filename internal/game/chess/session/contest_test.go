package session

import (
	"slices"
	"strings"
	"testing"

	"github.com/gametable-mcp/gametable/internal/game/chess/rules"
	"github.com/gametable-mcp/gametable/internal/random"
)

func TestOpeningsOutlastTheBookAndKeepTheirOrder(t *testing.T) {
	first := func(count int) (all []string) {
		chance := random.New("1")
		for _, options := range openings(nil, &chance, count) {
			all = append(all, string(options))
		}
		return all
	}
	many := first(1000)
	if !slices.Equal(first(700), many[:700]) || len(slices.Compact(slices.Sorted(slices.Values(many)))) != 1000 {
		t.Error("the openings change, or repeat")
	}
}

func TestDecidedAndDeadGamesAreAdjudicated(t *testing.T) {
	shuffle := func(times int) string { return strings.Repeat(" e1e2 e8e7 e2e1 e7e8", times) }
	for _, c := range []struct {
		name, fen, moves string
		want             rules.Result
	}{
		{"a gain that has been kept", "4k3/8/8/8/8/1r6/qP6/RQ2K3 w - - 0 1", "a1a2 b3b2 b1b2 e8d8 e1d1 d8e8 d1e1 e8e7 e1e2 e7e8 e2e1 e8f8 e1f1", rules.WhiteWins},
		{"a fresh gain", "4k3/8/8/8/8/1r6/qP6/RQ2K3 w - - 0 1", "a1a2 b3b2 b1b2 e8d8 e1d1 d8e8 d1e1 e8e7 e1e2 e7e8 e2e1", ""},
		{"a lead that was given", "4k3/8/8/8/8/8/8/QR2K3 w - - 0 1", shuffle(3), ""},
		{"no progress, a rook up", "4k3/8/8/8/8/8/8/R3K3 w - - 0 1", shuffle(10), rules.WhiteWins},
		{"no progress, two knights up", "4k3/8/8/8/8/8/8/NN2K3 w - - 0 1", shuffle(10), rules.Draw},
		{"no progress, level", "r3k3/8/8/8/8/8/8/1R2K3 w - - 0 1", shuffle(10), rules.Draw},
	} {
		start, _ := rules.ParseFEN(c.fen)
		board := rules.NewGame(start)
		for _, written := range strings.Fields(c.moves) {
			m, err := board.Position().ParseUCI(written)
			if err != nil {
				t.Fatalf("%s: %v", c.name, err)
			}
			board.Play(m)
		}
		if got := adjudicate(&State{board: board}).result; got != c.want {
			t.Errorf("%s: got %q", c.name, got)
		}
	}
}
