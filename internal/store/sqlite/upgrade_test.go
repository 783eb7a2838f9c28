package sqlite

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ncruces/go-sqlite3"

	"github.com/gametable-mcp/gametable/internal/store"
	"github.com/gametable-mcp/gametable/internal/store/sqltext"
	"github.com/gametable-mcp/gametable/internal/store/storetest"
)

func session(t *testing.T, path string) storetest.Session {
	c, err := connect(path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { c.close() })
	return func(sql string, args ...any) (n int64, err error) {
		err = c.run(sqltext.Statement{SQL: sql, Args: args}, func(row *sqlite3.Stmt) { n = row.ColumnInt64(0) })
		return n, err
	}
}

func openAsItIs(t *testing.T, path string) *Store {
	t.Helper()
	s, err := OpenWith(path, store.Options{Format: 1})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	return s
}

func TestAnUpgradeBesideAnOldServer(t *testing.T) {
	for _, format := range []int{1, 2} {
		t.Run(fmt.Sprint("format ", format), func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "what? 100% #1.db")
			storetest.UpgradeBesideAnOldServer(t, format, func(o store.Options) (store.Store, error) { return OpenWith(path, o) },
				func() storetest.Session { return session(t, path) }, "BEGIN IMMEDIATE")
		})
	}
}

func TestALaterUpgradeFencesThisServer(t *testing.T) {
	path := filepath.Join(t.TempDir(), "games.db")
	today, run := open(t, path), session(t, path)
	storetest.ALaterUpgradeFencesThisServer(t, today, func() int64 {
		_, beginErr := run("BEGIN IMMEDIATE")
		entries, countErr := run(storetest.CountEntries)
		_, raiseErr := run(fmt.Sprint("PRAGMA user_version = ", store.Format+1))
		_, commitErr := run("COMMIT")
		if err := errors.Join(beginErr, countErr, raiseErr, commitErr); err != nil {
			t.Fatal(err)
		}
		return entries
	}, run)
}

func TestAnUpgradeLeavesAPrivateCopyAndReplacesNone(t *testing.T) {
	folder := t.TempDir()
	path, earlier := filepath.Join(folder, "games.db"), filepath.Join(folder, "games.format1.db")
	before := storetest.FillOld(t, openAsItIs(t, path), 3, 200)
	if err := os.WriteFile(earlier, []byte("an earlier copy"), 0o600); err != nil {
		t.Fatal(err)
	}
	upgraded := open(t, path)
	storetest.AwaitPacking(t, session(t, path))
	if storetest.Census(t, upgraded) != before || put(t, upgraded, "later", 1) != nil {
		t.Error("the upgrade changed the contents")
	}
	name := filepath.Join(folder, "games.format1-2.db")
	ofCopy, err := os.Stat(name)
	if ofStore, _ := os.Stat(path); err != nil || ofCopy.Mode() != ofStore.Mode() {
		t.Fatalf("the copy: %v, %v", ofCopy, err)
	}
	if kept := openAsItIs(t, name); kept.Format() != 1 || storetest.Census(t, kept) != before {
		t.Error("the copy is not the store as it was")
	}
	if data, _ := os.ReadFile(earlier); string(data) != "an earlier copy" {
		t.Error("an earlier copy was replaced")
	}
}

func TestAFailedUpgradeLeavesTheOldStoreAndNoCopy(t *testing.T) {
	path := filepath.Join(t.TempDir(), "games.db")
	old := openAsItIs(t, path)
	before := storetest.FillOld(t, old, 2, 10)
	if _, err := session(t, path)("CREATE TABLE packing_mark (in_the_way)"); err != nil { // of a late statement
		t.Fatal(err)
	}
	if _, err := Open(path); !errors.Is(err, store.ErrUnavailable) {
		t.Fatalf("got %v", err)
	}
	if copies, _ := filepath.Glob(filepath.Join(filepath.Dir(path), "*format1*")); len(copies) > 0 || storetest.Census(t, old) != before {
		t.Errorf("the store changed, or copies are left: %v", copies)
	}
}

func TestADamagedBlockIsNamed(t *testing.T) {
	path := filepath.Join(t.TempDir(), "games.db")
	s := open(t, path)
	storetest.FillOld(t, s, 1, 50)
	if _, err := session(t, path)("UPDATE stored_entries SET block = substr(block, 1, length(block) - 2)"); err != nil {
		t.Fatal(err)
	}
	if _, err := s.Log(t.Context(), store.LogQuery{Stream: "game/0/states"}); err == nil || !strings.Contains(err.Error(), "restore a backup") {
		t.Errorf("got %v", err)
	}
}

func TestTheLogShrinksAfterADump(t *testing.T) {
	path := filepath.Join(t.TempDir(), "games.db")
	server, backup := open(t, path), open(t, path)
	logSize := func() int64 {
		info, _ := os.Stat(path + "-wal")
		return info.Size()
	}
	var grown int64
	err := errors.Join(put(t, server, "a", 1), backup.Dump(context.Background(), store.Visitor{Record: func(store.Record) error {
		err := put(t, server, "meanwhile", 6<<20)
		grown = logSize()
		return err
	}}))
	if err != nil || grown < 6<<20 || logSize() > 0 {
		t.Errorf("the log went from %d bytes to %d, %v", grown, logSize(), err)
	}
}

func TestEveryConnectionSynchronisesFully(t *testing.T) {
	path := filepath.Join(t.TempDir(), "games.db")
	open(t, path)
	if on, err := session(t, path)("PRAGMA fullfsync"); on != 1 {
		t.Errorf("fullfsync is %d, %v", on, err)
	}
}

func TestAStoreIsInUseWhileItIsOpen(t *testing.T) {
	path := filepath.Join(t.TempDir(), "games.db")
	s := open(t, path)
	if whileOpen, err := InUse(path), s.Close(); !whileOpen || err != nil || InUse(path) {
		t.Errorf("while open: %v; after closing: %v, %v", whileOpen, InUse(path), err)
	}
}
