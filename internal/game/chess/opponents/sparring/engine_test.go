//go:build unix

package sparring

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gametable-mcp/gametable/internal/game/chess/rules"
)

// picky moves only if it is asked in just this way.
const picky = `#!/bin/sh
while read line; do case $line in
uci) echo "option name UCI_LimitStrength type check default false
option name UCI_Elo type spin default 1350 min 1350 max 2850
option name Style type combo default Solid var Solid var Very Risky
uciok";;
isready) echo readyok;;
"go depth 3 movetime 50") echo bestmove $1;;
go*) exit;;
esac; done`

func TestAnEngineIsStartedAndSetAsUCIHasIt(t *testing.T) {
	program := filepath.Join(t.TempDir(), "my engine")
	if err := os.WriteFile(program, []byte(picky), 0o700); err != nil {
		t.Fatal(err)
	}
	game, _ := rules.Replay("", nil)
	for _, command := range []string{program, `"` + program + `"`} {
		engine, release, err := OpenEngine(t.Context(), command+" e2e4,depth=3,movetime=50,UCI_Elo=1350,style=very risky", 0)
		if err != nil {
			t.Fatal(err)
		}
		if m, err := engine.Move(t.Context(), game); err != nil || m.String() != "e2e4" {
			t.Errorf("%s: %s, %v", command, m, err)
		}
		release()
	}
	for setting, want := range map[string]string{"UCI_Elo=800": "from 1350 to 2850", "Style=Wild": "Solid or Very Risky", "UCI_LimitStrength=1": "true or false", "depth=0": "above 0"} {
		if _, _, err := OpenEngine(t.Context(), program+","+setting, 1); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", setting, err)
		}
	}
}
