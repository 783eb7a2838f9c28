package cli_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gametable-mcp/gametable/internal/lab/gametest"
)

func TestAChronicleMovesThroughFiles(t *testing.T) {
	const sample = "../game/wod/chronicle/testdata/paris.json"
	folder := t.TempDir()
	copied := filepath.Join(folder, "copy.json")
	for _, step := range []struct {
		args  []string
		fails bool
		says  string
	}{
		{[]string{"import", sample}, false, `Imported chronicle "Paris" (v20 rules): 1 character, 1 antagonist`},
		{[]string{"import", sample}, true, "another name with --chronicle"},
		{[]string{"export", "Pariss"}, true, "but has: Paris"},
		{[]string{"export", "paris", "--out", copied}, false, ""},
		{[]string{"import", copied, "--chronicle", "Lyon"}, false, `"Lyon"`},
		{[]string{"export", "--chronicle", "Lyon"}, false, `"name": "Zoë"`},
		{[]string{"export", "Lyon", "--agent", "stranger"}, true, "but has: none"},
	} {
		cmd, err := gametest.Command(t.Context(), append([]string{"wod", "--store", filepath.Join(folder, "store.db")}, step.args...)...)
		if err != nil {
			t.Fatal(err)
		}
		if output, err := cmd.CombinedOutput(); (err != nil) != step.fails || !strings.Contains(string(output), step.says) {
			t.Errorf("%v: %v\n%s", step.args, err, output)
		}
	}
	want, _ := os.ReadFile(sample)
	if got, err := os.ReadFile(copied); err != nil || string(got) != string(want) {
		t.Errorf("the export differs from what was imported: %v", err)
	}
}
