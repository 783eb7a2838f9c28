package readymade_test

import (
	"testing"

	"github.com/gametable-mcp/gametable/internal/game/wod/readymade"
	"github.com/gametable-mcp/gametable/internal/game/wod/rules"
)

func TestEveryCharacterIsByTheBook(t *testing.T) {
	for _, name := range []string{"house", "v20"} {
		set, _ := rules.SetNamed(name)
		for _, line := range rules.Lines {
			for _, role := range readymade.Roles {
				sheet, err := set.NewSheet("Ada", line, readymade.Fields(line, role))
				if err != nil {
					t.Fatalf("%s %s: %v", line, role, err)
				}
				if audit := sheet.Audit(); !audit.ByTheBook() || readymade.Concept(line, role) == "" || readymade.Hook(line) == "" {
					t.Errorf("%s %s under %s: %v %v", line, role, name, audit.Problems, audit.Unspent)
				}
			}
		}
	}
}
