package hard_test

import (
	"bytes"
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/gametable-mcp/gametable/internal/lab/gametest"
	"github.com/gametable-mcp/gametable/internal/lab/measure/wire"
)

// lastRelease is the one whose servers are run beside an upgrade.
const lastRelease = "4c1eb08"

var historyFolder = filepath.Join("testdata", "written-by-2ac6ad5")

// A history is the notes on a store of long games: what the release's own
// binary showed of every version of each.
type history struct {
	fixture
	// Request is a call with a request id, and Reply what it was answered.
	Request json.RawMessage `json:"request"`
	Reply   object          `json:"reply"`
	// Inventories are the items that each undo of the chronicle leads back to.
	Inventories []any `json:"inventories"`
}

// releaseBinary returns the release's binary: the one that TEST_RELEASE names or,
// with HARD=full, one built from git. Without either it skips the test, and the
// stand-in of storetest.UpgradeBesideAnOldServer is all that is run.
func releaseBinary(t *testing.T) string {
	if path := os.Getenv("TEST_RELEASE"); path != "" {
		return path
	}
	folder := t.TempDir()
	archive := exec.Command("git", "-C", "../..", "archive", "-o", filepath.Join(folder, "source.tar"), lastRelease)
	if os.Getenv("HARD") != "full" || archive.Run() != nil {
		t.Skip("this test needs TEST_RELEASE, or HARD=full and the git history")
	}
	for _, step := range [][]string{{"tar", "-xf", "source.tar"}, {"go", "build", "-o", "release.exe", "./cmd/gametable"}} {
		cmd := exec.Command(step[0], step[1:]...)
		cmd.Dir = folder
		if complaints, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%v: %v\n%s", step, err, complaints)
		}
	}
	return filepath.Join(folder, "release.exe")
}

func releaseCommand(ctx context.Context, binary string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, binary, args...)
	cmd.Env = []string{}
	return cmd
}

func sendForData(t *testing.T, p *wire.Process, request []byte) object {
	t.Helper()
	var reply struct {
		Result struct{ StructuredContent object }
	}
	check(t, p.Send(t.Context(), "", "", append(bytes.Clone(request), '\n')))
	check(t, json.Unmarshal(p.Last.Answer, &reply))
	return reply.Result.StructuredContent
}

// copyOfHistory returns the path of a store of format 1 that may be changed.
func copyOfHistory(t *testing.T) (path string, notes history) {
	check(t, json.Unmarshal(readFixture(t, historyFolder, "notes.json"), &notes))
	return copyOfStore(t, historyFolder), notes
}

func startOn(t *testing.T, location string) *wire.Process {
	p := must(wire.Start(must(gametest.Command(t.Context(), "--store", location))))
	t.Cleanup(func() { _ = p.Close() }) // the test may have closed it
	return p
}
