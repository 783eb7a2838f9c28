package session

import (
	"testing"

	"github.com/gametable-mcp/gametable/internal/game/chess/rules"
)

func TestMovesAreNumberedAlikeInAnySteps(t *testing.T) {
	board, err := rules.Replay("4k3/8/8/8/8/8/8/R3K3 b - - 0 7", []string{"e8d8", "a1a2", "d8c8", "a2a8", "c8b7"})
	if err != nil {
		t.Fatal(err)
	}
	for stride := 1; stride <= board.Plies(); stride++ {
		var numbered numberedMoves
		for plies := 0; plies < board.Plies(); plies += stride {
			numbered.extend(board.Until(plies))
		}
		numbered.extend(board)
		if want := "7... Kd8 8. Ra2 Kc8 9. Ra8+ Kb7"; numbered.text != want {
			t.Errorf("in steps of %d: %q", stride, numbered.text)
		}
	}
}
