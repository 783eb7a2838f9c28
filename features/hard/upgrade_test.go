package hard_test

import (
	"bufio"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/gametable-mcp/gametable/internal/lab/gametest"
	"github.com/gametable-mcp/gametable/internal/lab/measure/drill"
	"github.com/gametable-mcp/gametable/internal/lab/measure/wire"
	"github.com/gametable-mcp/gametable/internal/server"
	"github.com/gametable-mcp/gametable/internal/store"
	"github.com/gametable-mcp/gametable/internal/store/storetest"
)

const packed = "older games is packed"

// onBothDatabases gives test a way to name empty stores.
func onBothDatabases(t *testing.T, test func(t *testing.T, empty func() string)) {
	t.Parallel()
	t.Run("SQLite", func(t *testing.T) { test(t, func() string { return filepath.Join(t.TempDir(), "store.db") }) })
	t.Run("PostgreSQL", func(t *testing.T) {
		storetest.Postgres(t) // skips here without a database, which a subtest could not do for it
		test(t, func() string { return storetest.Postgres(t) })
	})
}

// asItIs lends use a store without upgrading it. A new one is of format 1.
func asItIs(t *testing.T, location string, use func(store.Store)) {
	t.Helper()
	s, err := (&server.Config{Store: location, StoreFormat: 1}).OpenStore(t.Context())
	check(t, err)
	use(s)
	check(t, s.Close())
}

func censusOf(t *testing.T, location string) (census store.Census) {
	t.Helper()
	asItIs(t, location, func(s store.Store) { census = storetest.Census(t, s) })
	return census
}

// An upgrader is a server that only opens its store. With chronicles alone, it writes nothing unasked.
type upgrader struct {
	*wire.Process
	log *bufio.Scanner
}

func startUpgrader(t *testing.T, location string) upgrader {
	cmd := must(gametest.Command(t.Context(), "--store", location, "--games", "wod"))
	log := bufio.NewScanner(must(cmd.StderrPipe()))
	return upgrader{must(wire.Start(cmd)), log}
}

func (u upgrader) await(t *testing.T, text string) {
	t.Helper()
	var said []string
	defer time.AfterFunc(5*time.Minute, func() { _ = u.Cmd.Process.Kill() }).Stop()
	for u.log.Scan() {
		if said = append(said, u.log.Text()); strings.Contains(u.log.Text(), text) {
			return
		}
	}
	t.Fatalf("the server never said %q:\n%s", text, strings.Join(said, "\n"))
}

func TestStoresOfEveryFormatKeepEveryVersionThatTheReleaseWrote(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, empty func() string) {
		_, h := copyOfHistory(t)
		location := storeFrom(t, historyFolder, empty)
		before := censusOf(t, location)
		u := startUpgrader(t, location)
		u.await(t, "to go back")
		u.await(t, packed)
		if censusOf(t, location) != before {
			t.Error("the upgrade changed what the store holds")
		}
		if again := sendForData(t, u.Process, h.Request); len(h.Reply) != 2 || !holds(again, h.Reply) {
			t.Errorf("a repeated request gave %v, and had given %v", again, h.Reply)
		}
		check(t, u.Close())
		h.checkKey(t, location)

		c := client{gametest.Connect(t, "--store", location), t}
		chance := luck(0)
		for _, match := range h.Matches { // so that logs have entries of both formats
			for range 40 {
				check(t, match.Step(t.Context(), c.drill, chance))
			}
		}
		c.do("update_item", object{"item_id": 1, "updates": object{"quantity": 9}})
		c.do("wod_history", object{"action": "undo"})
		for _, want := range h.Inventories {
			c.do("wod_history", object{"action": "undo"})
			if got := c.do("get_inventory", object{"character_id": 1}).Field("items"); !holds(got, want) {
				t.Fatalf("an undo led to %v, want %v", got, want)
			}
		}
		h.checkFacts(c)
	})
}

func TestKillingAnUpgradeLosesNothing(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, empty func() string) {
		for _, folder := range []string{historyFolder, tablesFolder} {
			t.Run(filepath.Base(folder), func(t *testing.T) {
				chance := luck(0)
				for range effort(1, 1, 3) {
					location := empty()
					fillFrom(t, folder, location, effort(1, 1, 8))
					killUpgrades(t, location, chance)
				}
			})
		}
	})
}

// killUpgrades kills servers until one has upgraded the store and packed its logs, and takes a census after each.
func killUpgrades(t *testing.T, location string, chance *rand.Rand) {
	before, met := censusOf(t, location), map[int]int{}
	var first int
	asItIs(t, location, func(s store.Store) { first = store.FormatOf(s) })
	// Lives grow until one has changed the format. Later ones end soon after they have begun to pack.
	window := 60 * time.Millisecond
	for life, format, done := 2*time.Millisecond, first, false; !done; life += life / 6 {
		u := startUpgrader(t, location)
		window += window / 20 // so that a slow machine finishes too
		if format > first {
			life = 10 * time.Second
		}
		fuse, packing := time.AfterFunc(life, func() { _ = u.Cmd.Process.Kill() }), false
		for !done && u.log.Scan() {
			if strings.Contains(u.log.Text(), "safe to stop") {
				packing = fuse.Reset(time.Duration(chance.Int64N(int64(window))))
			}
			done = strings.Contains(u.log.Text(), packed)
		}
		_ = u.Close()                             // it reports the kill
		done = done || format > first && !packing // the last life died before it could say so
		asItIs(t, location, func(s store.Store) {
			format = store.FormatOf(s)
			met[format]++
			if format != first && format != store.Format || storetest.Census(t, s) != before {
				t.Fatalf("after %v kills by format, the store holds something else", met)
			}
		})
		done = done || format > first && first > 1 // only format 1 has logs to pack
	}
	t.Logf("kills, by the format that they left: %v", met)
	if strings.HasPrefix(location, "postgres") {
		return
	}
	checkIntegrity(t, location)
	for _, kept := range must(filepath.Glob(strings.TrimSuffix(location, ".db") + ".format*.db")) {
		if censusOf(t, kept) != before {
			t.Errorf("%s is not the store as it was", kept)
		}
	}
}

func TestTheReleaseIsFencedOffAndLosesNoMove(t *testing.T) {
	binary := releaseBinary(t)
	onBothDatabases(t, func(t *testing.T, empty func() string) {
		location := empty()
		var (
			servers []*wire.Process
			matches []*drill.Match
			playing errgroup.Group
		)
		for i, game := range drill.Games {
			old := must(wire.Start(releaseCommand(t.Context(), binary, "--store", location)))
			defer old.Close()
			chance := luck(i)
			m := must(drill.Start(t.Context(), old.Call, game, chance))
			m.Patient = true
			servers, matches = append(servers, old), append(matches, m)
			playing.Go(func() (err error) {
				for err == nil { // a finished game is still read
					err = m.Step(t.Context(), old.Call, chance)
					time.Sleep(5 * time.Millisecond)
				}
				if !errors.Is(err, wire.ErrRefused) {
					return err
				}
				return nil
			})
		}
		time.Sleep(300 * time.Millisecond)
		upgraded := startOn(t, location)
		check(t, playing.Wait())
		for i, m := range matches {
			acknowledged := m.Version
			if _, err := m.Look(t.Context(), upgraded.Call, luck(0)); err != nil || m.Version != acknowledged {
				t.Errorf("%s is at version %d, and %d was acknowledged: %v", m.Game, m.Version, acknowledged, err)
			}
			check(t, m.Step(t.Context(), upgraded.Call, luck(0)))
			_, err := m.Look(t.Context(), servers[i].Call, luck(0))
			says(t, fmt.Sprint(err, string(servers[i].Last.Answer)), "refused", store.ErrUpgraded.Error())
		}
		refusesToStart(t, releaseCommand(t.Context(), binary, "--store", location), "a newer gametable wrote it")

		if kept := strings.TrimSuffix(location, ".db") + ".format2.db"; !strings.HasPrefix(location, "postgres") {
			check(t, upgraded.Close())
			must(os.Stat(kept))
			back := must(wire.Start(releaseCommand(t.Context(), binary, "--store", kept)))
			defer back.Close()
			for _, m := range matches {
				check(t, m.Step(t.Context(), back.Call, luck(0)))
			}
		}
	})
}

func TestABackupKeepsTheFormatAndClearsUpAfterAKilledOne(t *testing.T) {
	t.Parallel()
	for format := 1; format <= releasedFormat; format++ {
		t.Run(fmt.Sprint("format ", format), func(t *testing.T) { backUpFixture(t, format) })
	}
}

func backUpFixture(t *testing.T, format int) {
	path, _ := copyOfFixture(t, format)
	folder := t.TempDir()
	killed, running := filepath.Join(folder, ".gametable-backup-1", "partial.db"), filepath.Join(folder, ".gametable-backup-2", "partial.db")
	asItIs(t, killed, func(store.Store) {})
	backup := filepath.Join(folder, "backup.db")
	asItIs(t, running, func(store.Store) {
		says(t, string(must(must(gametest.Command(t.Context(), "backup", backup, "--store", path)).CombinedOutput())), "Wrote and verified")
	})
	if left := must(filepath.Glob(filepath.Join(folder, ".gametable-backup-*"))); len(left) != 1 || left[0] != filepath.Dir(running) {
		t.Errorf("left: %v", left)
	}
	for _, file := range []string{path, backup} {
		asItIs(t, file, func(s store.Store) {
			if store.FormatOf(s) != format {
				t.Errorf("%s was upgraded", file)
			}
		})
	}
}
