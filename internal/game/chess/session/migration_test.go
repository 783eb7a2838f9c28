package session

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestAGameThatAReleaseLoadedKeepsItsCommentsAndLosesItsInventedEnding(t *testing.T) {
	stored := []byte(`{"recorded": {"tags": [["Termination", "Timea won"]], "comments": {"1": "Greedy."}}, "moves": ["e2e4"], "result": "1-0", "reason": "timeout"}`)
	var state State
	if err := json.Unmarshal(stored, &state); err != nil {
		t.Fatal(err)
	}
	if err := migrateRecorded(&state, stored); err != nil {
		t.Fatal(err)
	}
	board, err := state.replay()
	if err != nil {
		t.Fatal(err)
	}
	if pgn := state.Recorded.with(board, state.Result).PGN(); state.Reason != "" || !strings.Contains(pgn, "1. e4 {Greedy.} 1-0") {
		t.Errorf("the reason is %q, and the game:\n%s", state.Reason, pgn)
	}
}
