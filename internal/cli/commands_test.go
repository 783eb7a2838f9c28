package cli_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/gametable-mcp/gametable/internal/lab/gametest"
	"github.com/gametable-mcp/gametable/internal/lab/measure/wire"
)

// A user has a home folder, works in it, and has no settings but these.
type user struct {
	t        *testing.T
	home     string
	settings []string
}

func newUser(t *testing.T, settings ...string) user {
	home, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	return user{t, home, append([]string{"HOME=" + home, "USERPROFILE=" + home}, settings...)}
}

func (u user) command(args ...string) *exec.Cmd {
	cmd, err := gametest.Command(u.t.Context(), args...)
	if err != nil {
		u.t.Fatal(err)
	}
	cmd.Dir, cmd.Env = u.home, u.settings
	return cmd
}

func (u user) run(args ...string) (stdout, stderr string, err error) {
	var complaints strings.Builder
	cmd := u.command(args...)
	cmd.Stderr = &complaints
	printed, err := cmd.Output()
	return string(printed), complaints.String(), err
}

func (u user) mustRun(args ...string) (stdout, stderr string) {
	u.t.Helper()
	stdout, stderr, err := u.run(args...)
	if err != nil {
		u.t.Fatalf("%v: %v\n%s", args, err, stderr)
	}
	return stdout, stderr
}

func (u user) has(path string) bool {
	_, err := os.Stat(filepath.Join(u.home, path))
	return err == nil
}

// gamesOf starts a server and tells which of chess and Dominion it offers.
func gamesOf(t *testing.T, cmd *exec.Cmd) (chess, dominion bool) {
	t.Helper()
	server, err := wire.Start(cmd)
	if err != nil {
		t.Fatalf("start %s: %v", cmd, err)
	}
	defer server.Close()
	if err := server.ListTools(t.Context()); err != nil {
		t.Fatalf("list the tools of %s: %v", cmd, err)
	}
	tools := string(server.Last.Answer)
	return strings.Contains(tools, `"make_chess_move"`), strings.Contains(tools, `"game_execute"`)
}

func TestVersionNamesTheReleaseFormatAndRevisions(t *testing.T) {
	u := newUser(t)
	long, _ := u.mustRun("version")
	parts := regexp.MustCompile(`^gametable (\d+\.\d+\.\d+\S*)\nstore format \d+\nMCP .*2024-11-05`).FindStringSubmatch(long)
	if short, _ := u.mustRun("--version"); parts == nil || !strings.Contains(short, parts[1]) {
		t.Errorf("version says %q, and --version %q", long, short)
	}
}

type launch struct {
	Type, Command string
	Args          []string
}

func TestConfigLeavesCursorTheFullListIfAsked(t *testing.T) {
	if snippet, where := newUser(t).mustRun("config", "cursor", "--tools", "full"); strings.Contains(snippet+where, "compact") {
		t.Errorf("it printed %q and %q", where, snippet)
	}
}

func TestConfigPrintsALaunchThatWorksFromAnywhere(t *testing.T) {
	inJSON := func(key string) func(string) (launch, error) {
		return func(text string) (launch, error) {
			var file map[string]map[string]launch
			err := json.Unmarshal([]byte(text), &file)
			return file[key]["gametable"], err
		}
	}
	for client, read := range map[string]func(string) (launch, error){
		"Claude Desktop": inJSON("mcpServers"),
		"cursor":         inJSON("mcpServers"),
		"vscode":         inJSON("servers"),
		"codex": func(text string) (l launch, err error) {
			table := regexp.MustCompile(`^\[mcp_servers\.gametable\]\ncommand = (".*")\nargs = (\[.*\])\ntool_timeout_sec = 660\n$`)
			return l, json.Unmarshal([]byte(table.ReplaceAllString(text, `{"command":$1,"args":$2}`)), &l)
		},
		"claude-code": func(text string) (launch, error) {
			printed, err := exec.CommandContext(t.Context(), "sh", "-c", strings.Replace(text, "claude mcp add --scope user gametable --", `printf '%s\n'`, 1)).Output()
			words := strings.Split(strings.TrimSpace(string(printed)), "\n")
			return launch{Command: words[0], Args: words[1:]}, err
		},
	} {
		t.Run(client, func(t *testing.T) {
			if client == "claude-code" && runtime.GOOS == "windows" {
				t.Skip("needs sh")
			}
			u := newUser(t)
			snippet, where := u.mustRun("config", client, "--games", "chess,wod", "--store", "Zoë's games.db")
			l, err := read(snippet)
			if err != nil || where == "" || (l.Type == "stdio") != (client == "vscode") {
				t.Fatalf("%v; it printed %q and %q", err, where, snippet)
			}
			if slices.Contains(l.Args, "--tools=compact") != (client == "cursor") || !strings.Contains(where, "--tools compact") {
				t.Errorf("compact is for Cursor, and mentioned to all; it printed %q and %q", where, snippet)
			}
			cmd := exec.CommandContext(t.Context(), l.Command, append(l.Args, "--tools=full")...)
			cmd.Dir, cmd.Env = t.TempDir(), u.settings
			if chess, dominion := gamesOf(t, cmd); !chess || dominion || !u.has("Zoë's games.db") {
				t.Errorf("the flags did not arrive: %s", snippet)
			}
		})
	}
}

func TestSchemasWritesWhatItsIndexNames(t *testing.T) {
	u := newUser(t)
	u.mustRun("schemas", "--out", "a/b")
	index, err := os.ReadFile(filepath.Join(u.home, "a/b/index.json"))
	files := regexp.MustCompile(`"([\w/.-]+\.(?:json|ts))"`).FindAllSubmatch(index, -1)
	if err != nil || len(files) < 100 {
		t.Fatalf("the index names %d files: %v", len(files), err)
	}
	for _, file := range files {
		if !u.has("a/b/" + string(file[1])) {
			t.Errorf("%s is missing", file[1])
		}
	}
}

func TestVariablesStandInForFlagsAndYieldToThem(t *testing.T) {
	u := newUser(t, "GAMETABLE_GAMES=chess", "GAMETABLE_STORE=~/by-variable.db")
	if chess, dominion := gamesOf(t, u.command("serve", "--games", "dominion", "--store", "by-flag.db")); chess || !dominion || u.has("by-variable.db") {
		t.Error("a variable won over its flag")
	}
	if chess, dominion := gamesOf(t, u.command()); !chess || dominion || !u.has("by-variable.db") {
		t.Error("the variables were not read")
	}
}

func TestTheDefaultStoreIsInTheDataFolder(t *testing.T) {
	folder, variable := ".local/share", "XDG_DATA_HOME"
	switch runtime.GOOS {
	case "darwin":
		folder = "Library/Application Support"
	case "windows":
		t.Skip("internal/server tests the folders of Windows")
	}
	u := newUser(t)
	if stdout, stderr := u.mustRun(); stdout+stderr != "" || !u.has(folder+"/gametable/gametable.db") {
		t.Errorf("with no input it printed %q and %q; is the store in %s?", stdout, stderr, folder)
	}
	u = newUser(t) // a store that exists is kept, so that clients with and without the variable meet
	u.settings = append(u.settings, variable+"="+filepath.Join(u.home, "data"))
	u.mustRun()
	if !u.has("data/gametable/gametable.db") {
		t.Errorf("%s was not heeded", variable)
	}
}

func TestMistakesNameTheWayOut(t *testing.T) {
	for _, c := range []struct {
		setting, line, want string
	}{
		{"", "config emacs", "claude-code, claude-desktop, codex, cursor, vscode"},
		{"", "config cursor --games go", `no game "go"; choose from codenames`},
		{"", "config cursor --tools few", "not full or compact"},
		{"", "schemas", "--out DIR"},
		{"", "schemsa", "schemas"},
		{"", "serve --stor x", "gametable serve --help"},
		{"", "--games go", `no game "go"; choose from codenames`},
		{"", "--store .", "it is a folder"},
		{"", "--store mysql://localhost/games", "a postgres:// URL"},
		{"GAMETABLE_ASK_TIMEOUT=soon", "serve", "GAMETABLE_ASK_TIMEOUT"},
		{"HOME=", "serve", "--store"},
	} {
		u := newUser(t, strings.Fields(c.setting)...)
		if stdout, stderr, err := u.run(strings.Fields(c.line)...); err == nil || stdout != "" || !strings.Contains(stderr, c.want) {
			t.Errorf("%s %s: %v, %q, %q; want %q", c.setting, c.line, err, stdout, stderr, c.want)
		}
	}
}
