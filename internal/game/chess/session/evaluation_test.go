package session

import (
	"testing"

	"github.com/gametable-mcp/gametable/internal/game/chess/rules"
)

func TestASkimSeesMatesInOneAndWhatHangs(t *testing.T) {
	for name, c := range map[string]struct {
		fen         string
		least, most float64
	}{
		"the start":                    {rules.StartFEN, -0.3, 1},
		"White mates":                  {"6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", 100, 100},
		"Black mates":                  {"r3k3/8/8/8/8/8/5PPP/6K1 b - - 0 1", -100, -100},
		"a queen hangs":                {"rnb1kbnr/pppp1ppp/8/4p3/4P2q/5N2/PPPP1PPP/RNBQKB1R w KQkq - 2 3", 5, 20},
		"an exchange is half made":     {"rnb1kbnr/ppp2ppp/8/4p3/4P3/8/PPP2PPP/RNBqKBNR w KQkq - 0 5", -1.5, 1.5},
		"a check forks king and queen": {"q3k3/pp3ppp/8/3N4/8/8/PP3PPP/4K3 w - - 0 1", 1, 10},
	} {
		p, err := rules.ParseFEN(c.fen)
		if err != nil {
			t.Fatal(err)
		}
		if got := skimmed(&p); got < c.least || got > c.most {
			t.Errorf("%s: %v, want %v to %v", name, got, c.least, c.most)
		}
	}
}
