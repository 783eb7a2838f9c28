//go:build unix

package uci

import (
	"strings"
	"testing"
	"time"

	"github.com/gametable-mcp/gametable/internal/game/chess/rules"
)

func startScript(t *testing.T, onGo string) *Engine {
	t.Helper()
	engine, err := Start(t.Context(), "sh", "-c", "read line; echo uciok; read line; "+onGo)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { engine.Close() })
	return engine
}

func TestAnEngineThatKeepsTalkingRunsOutOfTime(t *testing.T) {
	engine := startScript(t, "while echo info; do sleep 0.01; done")
	defer func(usual time.Duration) { patience = usual }(patience)
	patience = 200 * time.Millisecond
	game, _ := rules.Replay("", nil)
	if _, err := engine.BestMove(game, Limits{Depth: 1}); err == nil || !strings.Contains(err.Error(), `did not say "bestmove"`) {
		t.Error(err)
	}
}

func TestAFloodIsNotKept(t *testing.T) {
	said, err := startScript(t, "yes "+strings.Repeat("x", 999)+" | head -n 5000; echo bestmove e2e4").ask("go", "bestmove ", 0)
	if err != nil || len(said) > maxKeptBytes/1000+1 {
		t.Errorf("kept %d lines, %v", len(said), err)
	}
}
