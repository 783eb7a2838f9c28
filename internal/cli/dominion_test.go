package cli_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/gametable-mcp/gametable/internal/lab/gametest"
)

func TestSimulateDominionPrintsJSON(t *testing.T) {
	cmd, err := gametest.Command(t.Context(), "simulate", "dominion", "--games", "250", "--seed", "1", "--json", "Province, Witch x1, Gold, Silver", "big_money")
	if err != nil {
		t.Fatal(err)
	}
	cmd.Env = append(cmd.Env, "GAMETABLE_GAMES=chess")
	printed, err := cmd.Output()
	var report struct {
		Games, Ties int
		Wins        [2]int
		MeanTurns   [2]float64 `json:"mean_turns"`
	}
	if err != nil || json.Unmarshal(printed, &report) != nil {
		t.Fatalf("%v: %s", err, printed)
	}
	if report.Games != 250 || report.Wins[0]+report.Wins[1]+report.Ties != 250 || report.Wins[0] < 225 || report.MeanTurns[1] < 15 {
		t.Errorf("got %s", printed)
	}
}

func TestPlayDominionTakesItsFlags(t *testing.T) {
	cmd, err := gametest.Command(t.Context(), "play", "dominion", "--edition", "2e", "--kingdom", "sentry, throne room", "--opponents", "witch,big_money")
	if err != nil {
		t.Fatal(err)
	}
	cmd.Stdin = strings.NewReader("end_turn\nquit\n")
	screen, err := cmd.CombinedOutput()
	for _, want := range []string{"edition 2E", "$5 Sentry", "$4 Throne Room", "Seat 3 (big_money bot)", "Your turn 2 begins.", "--resume"} {
		if err != nil || !strings.Contains(string(screen), want) {
			t.Fatalf("%v; no %q in:\n%s", err, want, screen)
		}
	}
}
