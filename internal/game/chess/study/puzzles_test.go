package study

import (
	"fmt"
	"testing"

	api "github.com/gametable-mcp/gametable/gen/chessapi"
	"github.com/gametable-mcp/gametable/internal/game/chess/coach/tactics"
)

func TestTheSchemaNamesEveryTheme(t *testing.T) {
	if declared, known := fmt.Sprint(api.PuzzleTheme("").Values()), fmt.Sprint(tactics.AllThemes()); declared != known {
		t.Errorf("the schema has %s, and the coach %s", declared, known)
	}
}
