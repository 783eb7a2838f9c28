// Package released_test holds today's build to what the latest release promised
// its clients. The one folder under testdata is its snapshot, and has its name.
package released_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gametable-mcp/gametable/internal/codegen/compat"
	"github.com/gametable-mcp/gametable/internal/codegen/model"
)

const checkout = "../.."

var record = flag.String("record", "", "replace the snapshot by that of this checkout, as the `release` of that name")

// surfaces list, a line for each, the things that a client can depend on.
var surfaces = map[string]func(*testing.T) []string{
	"flags.txt":  commandsAndFlags,
	"routes.txt": routes,
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func snapshot(t *testing.T) (folder string) {
	folders := must(filepath.Glob("testdata/*"))
	if len(folders) != 1 {
		t.Fatalf("there must be one snapshot, of the latest release: %v", folders)
	}
	return folders[0]
}

func TestRecord(t *testing.T) {
	if *record == "" {
		t.Skip("for a new release: make snapshot RELEASE=NAME")
	}
	if err := os.RemoveAll("testdata"); err != nil {
		t.Fatal(err)
	}
	folder := filepath.Join("testdata", *record)
	if err := os.CopyFS(filepath.Join(folder, "schemas"), os.DirFS(filepath.Join(checkout, "schemas"))); err != nil {
		t.Fatal(err)
	}
	if err := os.Remove(filepath.Join(folder, "schemas", "schemas.go")); err != nil {
		t.Fatal(err)
	}
	for name, list := range surfaces {
		lines := slices.Compact(slices.Sorted(slices.Values(list(t))))
		if err := os.WriteFile(filepath.Join(folder, name), []byte(strings.Join(lines, "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

// announced are the breaks whose upgrade steps are in the changelog: a cost
// that is unknown, and a position's evaluation outside an analysis.
var announced = regexp.MustCompile(`\.[cC]ost: |^(tool (\w*chess_(game|move)|get_board_state) |resource chess:|notifications/chess/|chessapi\.(Session|AIMovePayload|\w*(Game|Move|BoardState)Output)).*\.[eE]valuation: `)

func TestSchemasKeepWhatWasReleased(t *testing.T) {
	current := must(model.Load(os.DirFS(filepath.Join(checkout, "schemas"))))
	released := must(model.Load(os.DirFS(filepath.Join(snapshot(t), "schemas"))))
	for _, broken := range compat.Breaks(released, current) {
		if !announced.MatchString(fmt.Sprint(broken)) {
			t.Error(broken)
		}
	}
}

func TestFlagsAndRoutesKeepWhatWasReleased(t *testing.T) {
	for name, list := range surfaces {
		t.Run(name, func(t *testing.T) {
			today := list(t)
			for line := range strings.Lines(string(must(os.ReadFile(filepath.Join(snapshot(t), name))))) {
				if !slices.Contains(today, strings.TrimSpace(line)) {
					t.Errorf("the release had, and this build lacks: %s", line)
				}
			}
		})
	}
}
