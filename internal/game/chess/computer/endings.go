package computer

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"

	"github.com/gametable-mcp/gametable/internal/game"
	"github.com/gametable-mcp/gametable/internal/game/chess/engine/tablebase"
	"github.com/gametable-mcp/gametable/internal/game/chess/opponents/opponent"
	"github.com/gametable-mcp/gametable/internal/game/chess/rules"
)

const (
	// noTablebase is the value of --tablebase that does without one.
	noTablebase = "off"
	// perfectFrom is the lowest difficulty that plays endings from the tablebase.
	perfectFrom = 9
)

// openTablebase returns nil if there is to be none, or no folder for it.
func openTablebase(folder string, services game.Services) *tablebase.Tablebase {
	if cache, err := os.UserCacheDir(); err == nil {
		folder = cmp.Or(folder, filepath.Join(cache, "gametable", "tablebase"))
	}
	if folder == "" || folder == noTablebase {
		return nil
	}
	return tablebase.New(folder, services.Go, services.Log)
}

// perfected returns the fastest mate or the longest defence, for an opponent at
// a top level. Among draws it keeps the opponent's own choice, which may set
// traps. A seeded game must repeat whichever tables exist, so it uses none.
func (o *Opponents) perfected(r opponent.Request, chosen rules.Move) rules.Move {
	if r.Difficulty < perfectFrom || r.Seed != "" {
		return chosen
	}
	choices, known := o.Workers.Endings.Rank(r.Game.Position())
	if !known || slices.Contains(choices, tablebase.Choice{Move: chosen, Score: choices[0].Score}) {
		return chosen
	}
	return choices[0].Move
}
