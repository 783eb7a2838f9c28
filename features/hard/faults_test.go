//go:build unix

package hard_test

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/gametable-mcp/gametable/internal/lab/gametest"
	"github.com/gametable-mcp/gametable/internal/lab/measure/drill"
	"github.com/gametable-mcp/gametable/internal/lab/measure/wire"
	"github.com/gametable-mcp/gametable/internal/server"
)

func TestAFileThatCannotGrowRefusesMovesAndKeepsTheRest(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "store.db")
	cmd := must(gametest.Command(t.Context(), "--store", path))
	cmd.Path, cmd.Args = "/bin/sh", append([]string{"sh", "-c", `ulimit -f 600 && exec "$@"`, "sh"}, cmd.Args...)
	p := must(wire.Start(cmd))
	chance := luck(0)
	match := must(drill.Start(t.Context(), p.Call, "wod", chance))
	var err error
	for moves := 0; err == nil && moves < 1000; moves++ {
		err = match.Step(t.Context(), p.Call, chance)
	}
	if !errors.Is(err, wire.ErrRefused) {
		t.Fatalf("got %v, want a refusal", err)
	}
	says(t, string(p.Last.Answer), "STORE_UNAVAILABLE", path, "free some space")

	acknowledged := match.Version
	look := func(call drill.Caller) {
		t.Helper()
		if _, err := match.Look(t.Context(), call, chance); err != nil || match.Version != acknowledged {
			t.Fatalf("version %d, want %d: %v", match.Version, acknowledged, err)
		}
	}
	look(p.Call)
	_ = p.Close() // folding the log into the file may fail too

	again := must(gametest.Spawn(t.Context(), gametest.Options{}, "--store", path))
	look(client{again.Client, t}.drill)
	check(t, match.Step(t.Context(), client{again.Client, t}.drill, chance))
	check(t, again.Close())
	checkIntegrity(t, path)
}

func TestAReadOnlyFolderIsNamedAndLeftAlone(t *testing.T) {
	t.Parallel()
	path, _ := upgradedFixture(t)
	folder, before := filepath.Dir(path), must(os.ReadFile(path))
	binary := filepath.Join(folder, "gametable") // where any user can run it
	check(t, os.WriteFile(binary, must(os.ReadFile(must(gametest.Binary()))), 0o755))
	check(t, errors.Join(os.Chmod(filepath.Dir(folder), 0o755), os.Chmod(path, 0o666), os.Chmod(folder, 0o555)))
	defer func() { check(t, os.Chmod(folder, 0o755)) }()

	for _, file := range []string{path, filepath.Join(folder, "new.db"), filepath.Join(folder, "below", "new.db")} {
		cmd := must(gametest.Command(t.Context(), "--store", file))
		if cmd.Path, cmd.Dir = binary, folder; os.Geteuid() == 0 { // root may write anywhere
			cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: 65534, Gid: 65534}}
		}
		refusesToStart(t, cmd, file, "must be writable", "--store")
	}
	if !bytes.Equal(before, must(os.ReadFile(path))) {
		t.Error("the store was changed")
	}
}

func TestADamagedFileIsNamedAndLeftAlone(t *testing.T) {
	t.Parallel()
	const page = 4096
	for name, damage := range map[string]func([]byte) []byte{
		"overwritten": func(file []byte) []byte { return append(bytes.Repeat([]byte("?"), 100), file[100:]...) },
		"cut short":   func(file []byte) []byte { return file[:len(file)/2] },
		"hollow":      func(file []byte) []byte { clear(file[page:]); return file },
	} {
		t.Run(name, func(t *testing.T) {
			path, f := upgradedFixture(t)
			damaged := damage(must(os.ReadFile(path)))
			check(t, os.WriteFile(path, damaged, 0o600))

			// Damage shows when the server starts, or else when a call meets it.
			if p, err := gametest.Spawn(t.Context(), gametest.Options{}, "--store", path); err != nil {
				refusesToStart(t, must(gametest.Command(t.Context(), "--store", path)), path, "restore a backup")
			} else {
				for _, call := range append(f.Facts, fact{Tool: "create_game"}) {
					says(t, must(p.Call(t.Context(), call.Tool, call.Arguments)).Text, path, "restore a backup")
				}
				check(t, p.Close())
			}
			if !bytes.Equal(damaged, must(os.ReadFile(path))) {
				t.Error("the file was changed")
			}
		})
	}
}

func TestAnUnreachableDatabaseIsNamed(t *testing.T) {
	t.Parallel()
	nobodyThere := t.TempDir()
	cmd := must(gametest.Command(t.Context(), "--store", "postgres://ada:sesame@/games?host="+nobodyThere))
	if output := refusesToStart(t, cmd, "the store is unavailable", nobodyThere); strings.Contains(output, "sesame") {
		t.Errorf("the password was printed: %s", output)
	}
}

func TestAnUpgradeWithoutRoomLosesNothing(t *testing.T) {
	t.Parallel()
	path, _ := copyOfHistory(t)
	before, size := censusOf(t, path), must(os.Stat(path)).Size()
	limited := func(limit int64) *exec.Cmd {
		cmd := must(gametest.Command(t.Context(), "--store", path, "--games", "wod"))
		cmd.Path, cmd.Args = "/bin/sh", append([]string{"sh", "-c", fmt.Sprintf(`ulimit -f %d && exec "$@"`, limit/512), "sh"}, cmd.Args...)
		return cmd
	}
	refusesToStart(t, limited(size/8), "it is unchanged", "free some space")
	if left := must(filepath.Glob(filepath.Join(filepath.Dir(path), "*"))); len(left) != 1 || censusOf(t, path) != before {
		t.Fatalf("with no room for the copy, the store changed, or files are left: %v", left)
	}

	check(t, must((&server.Config{Store: path}).OpenStore(t.Context())).Close()) // upgraded, and hardly packed
	cmd := limited(40 << 10)
	u := upgrader{log: bufio.NewScanner(must(cmd.StderrPipe())), Process: must(wire.Start(cmd))}
	u.await(t, "must wait")
	check(t, u.Call(t.Context(), "get_inventory", object{"character_id": 1}, &object{}))
	_ = u.Close() // folding the log into the file may fail too

	u = startUpgrader(t, path)
	u.await(t, packed)
	if check(t, u.Close()); censusOf(t, path) != before {
		t.Error("packing without room changed what the store holds")
	}
	checkIntegrity(t, path)
}
