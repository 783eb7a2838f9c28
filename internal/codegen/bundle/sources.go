package bundle

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"sync"

	"github.com/gametable-mcp/gametable/internal/codegen/model"
	"github.com/gametable-mcp/gametable/schemas"
)

// Capability is the experimental one under which a server states its [Digest].
const Capability = "gametable/schemas"

// Digest identifies the bundle by its sources, since every start needs it and building the bundle is slow.
var Digest = sync.OnceValue(func() string {
	digest := sha256.New()
	_ = fs.WalkDir(schemas.Files, ".", func(name string, _ fs.DirEntry, _ error) error { // embedded files cannot fail
		content, _ := schemas.Files.ReadFile(name) // a folder has none
		fmt.Fprintf(digest, "%s\x00%d\x00", name, len(content))
		digest.Write(content)
		return nil
	})
	return fmt.Sprintf("%x", digest.Sum(nil))
})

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
