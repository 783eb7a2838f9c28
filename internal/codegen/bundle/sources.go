package bundle

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"

	"github.com/gametable-mcp/gametable/internal/codegen/model"
	"github.com/gametable-mcp/gametable/schemas"
)

// Capability is the experimental one under which a server states the digest of its schemas.
const Capability = "gametable/schemas"

// addRecorded gives a game's tools the examples that were recorded from real calls.
// Only the bundle has them: a model would pay for them, and a stale one must not stop the generator.
func addRecorded(game *model.Game) error {
	name := game.Name + "/examples.jsonl"
	lines, err := schemas.Files.ReadFile(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	for line := range bytes.Lines(lines) {
		var call struct {
			Tool string `json:"tool"`
			model.Example
		}
		if err := json.Unmarshal(line, &call); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		if tool := model.Find(game.Tools, call.Tool); tool != nil {
			tool.Examples = append(tool.Examples, call.Example)
		}
	}
	return err
}
