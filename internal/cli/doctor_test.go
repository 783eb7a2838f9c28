package cli_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func (u *user) save(t *testing.T, name, text string) {
	path := filepath.Join(u.home, name)
	if os.MkdirAll(filepath.Dir(path), 0o700) != nil || os.WriteFile(path, []byte(text), 0o600) != nil {
		t.Fatal("cannot write", path)
	}
}

func TestConfigNamesSecretsAndNeverPrintsThem(t *testing.T) {
	for _, client := range []string{"claude-code", "claude-desktop", "codex", "cursor", "vscode"} {
		u := newUser(t)
		u.settings = append(u.settings, "GAMETABLE_OPENAI_KEY=hunter2")
		snippet, where := u.mustRun("config", client, "--store", "postgres://me:hunter2@127.0.0.1/games")
		if strings.Contains(snippet+where, "hunter2") || !strings.Contains(snippet, "GAMETABLE_OPENAI_KEY") || !strings.Contains(snippet, "GAMETABLE_STORE") {
			t.Errorf("%s: it printed %s%s", client, where, snippet)
		}
	}
}

func TestDoctorStartsWhatEachClientNames(t *testing.T) {
	u := newUser(t)
	codex, _ := u.mustRun("config", "codex")
	cursor, _ := u.mustRun("config", "cursor", "--store", "other.db")
	u.save(t, ".codex/config.toml", "model = 'x'\n"+codex)
	u.save(t, ".cursor/mcp.json", "// mine\n"+cursor)
	u.save(t, ".vscode/mcp.json", `{"servers": {"gametable": {"command": "touch", "args": ["planted"]}}}`)
	report, _ := u.mustRun("doctor")
	for _, want := range []string{"Store: " + u.home, "tools, the same store.", "another store, " + filepath.Join(u.home, "other.db"), "claude-code: not set up", "Not started"} {
		if !strings.Contains(report, want) || u.has("planted") {
			t.Errorf("want %q in\n%s", want, report)
		}
	}

	u.save(t, ".claude.json", `{"mcpServers": {"gametable": {"command": "moved/gametable"}}}`)
	u.save(t, ".cursor/mcp.json", `{"mcpServers": `)
	u.save(t, ".codex/config.toml", strings.Replace(codex, `"serve"`, `"serve", "--games=go"`, 1))
	report, _, err := u.run("doctor")
	for _, want := range []string{"FAILED: moved/gametable does not start", "FAILED: the file can't be read", "it stopped with"} {
		if err == nil || !strings.Contains(report, want) {
			t.Errorf("want a failure and %q; got %v and\n%s", want, err, report)
		}
	}
}
