package rules

import (
	"fmt"
	"strings"
	"testing"
)

func TestAResultIsNeverPlayed(t *testing.T) {
	const six = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 "
	for _, c := range []struct {
		result, moves string
		plies         int
	}{
		{"0-0", six + "0-0", 6}, {"0-0", "0-0", 0}, {"0-0", six + "0–0 {both lost}", 6}, {"0:0", six + "0 - 0", 6},
		{"0-0", six + "4. 0-0 Nf6 5. d3 0-0 0-0", 10}, {"0-0", six + "4. 0-0", 7}, {"0-0", six + "0-0 *", 7}, {"*", six + "0-0", 7},
		{"1/2-0", six + "1/2-0", 6}, {"+/-", "+/-", 0}, {"--", "--", 0}, {"1F-0F", "1F-0F", 0}, {"1-0", six + "1 - 0", 6},
	} {
		game := fmt.Sprintf("[Event \"a\"]\n[Result %q]\n\n%s\n\n", c.result, c.moves)
		records, err := ParsePGN(game + game)
		if err != nil || len(records) != 2 || records[0].Game.Plies() != c.plies || records[1].Game.Plies() != c.plies {
			t.Errorf("%s with the result %s: got %v, %v", c.moves, c.result, records, err)
		}
	}
}

// heavyPGN has texts that repeat, each of which could make a reader go over the rest again.
var heavyPGN = map[string]string{
	"games": "1. e4 * ", "results": "* ", "titles": "x 1. e4 * ", "glued": "a1$", "numbers": "1.", "variations": "()", "tags": `{x}[a ""]{x}[b ""]`, "brackets": "[\n",
	"long":    "1. " + strings.Repeat("Nf3 Nf6 Ng1 Ng8 ", 999) + "* ",
	"foreign": "1. " + strings.Repeat("Cf3 Cf6 Cg1 Cg8 ", 999) + "* ",
}

// BenchmarkListingAMegabyteOfPGN does the work of list_pgn_games.
func BenchmarkListingAMegabyteOfPGN(b *testing.B) {
	for name, unit := range heavyPGN {
		text := strings.Repeat(unit, 1e6/len(unit))
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				drafts, _ := ReadPGN(text)
				for _, draft := range drafts[:min(len(drafts), 50)] {
					draft.Play()
				}
			}
		})
	}
}

func TestReadingPlaysNoGame(t *testing.T) {
	const games = 1000
	text := strings.Repeat(heavyPGN["games"], games)
	if each := testing.AllocsPerRun(1, func() { _, _ = ReadPGN(text) }) / games; each > 8 {
		t.Errorf("%.0f allocations for each game", each)
	}
}
