package postgres

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/gametable-mcp/gametable/internal/store"
	"github.com/gametable-mcp/gametable/internal/store/storetest"
)

func session(t *testing.T, url string) storetest.Session {
	conn, err := pgx.Connect(t.Context(), url)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { conn.Close(context.Background()) })
	return func(sql string, args ...any) (n int64, _ error) {
		rows, _ := conn.Query(t.Context(), sql, args...)
		for rows.Next() {
			if values, _ := rows.Values(); len(values) > 0 {
				n, _ = values[0].(int64)
			}
		}
		return n, rows.Err()
	}
}

func TestAnUpgradeBesideAnOldServer(t *testing.T) {
	for _, format := range []int{1, 2} {
		t.Run(fmt.Sprint("format ", format), func(t *testing.T) {
			url := storetest.Postgres(t)
			storetest.UpgradeBesideAnOldServer(t, format, func(o store.Options) (store.Store, error) { return OpenWith(t.Context(), url, o) },
				func() storetest.Session { return session(t, url) }, "BEGIN")
		})
	}
}

func TestALaterUpgradeFencesThisServer(t *testing.T) {
	url := storetest.Postgres(t)
	today, run := open(t, url), session(t, url)
	storetest.ALaterUpgradeFencesThisServer(t, today, func() int64 {
		_, beginErr := run("BEGIN")
		_, gateErr := run(closeGate)
		entries, countErr := run(storetest.CountEntries)
		_, raiseErr := run("INSERT INTO gametable_format VALUES ($1)", store.Format+1)
		_, commitErr := run("COMMIT")
		if err := errors.Join(beginErr, gateErr, countErr, raiseErr, commitErr); err != nil {
			t.Fatal(err)
		}
		return entries
	}, run)
}

// A lineWriter passes on what is logged.
type lineWriter chan string

func (w lineWriter) Write(line []byte) (int, error) {
	w <- string(line)
	return len(line), nil
}

func TestAFullDiskDuringAnUpgradeLosesNothing(t *testing.T) {
	url := storetest.Postgres(t)
	old, err := OpenWith(t.Context(), url, store.Options{Format: 1})
	if err != nil {
		t.Fatal(err)
	}
	defer old.Close()
	before := storetest.FillOld(t, old, 4, 150)
	run := func(sql string) {
		t.Helper()
		if err := execute(t, old, sql); err != nil {
			t.Fatal(err)
		}
	}
	run(`CREATE FUNCTION full_disk() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE disk_full; END $$;
		CREATE TRIGGER full_disk BEFORE INSERT ON gametable_format EXECUTE FUNCTION full_disk()`)
	if _, err := Open(t.Context(), url); err == nil || storetest.Census(t, old) != before {
		t.Fatalf("with no room for the upgrade's last statement: %v", err)
	}

	run(`DROP TRIGGER full_disk ON gametable_format;
		CREATE TRIGGER full_disk BEFORE INSERT ON entries FOR EACH ROW WHEN (NEW.stream = 'game/2/states') EXECUTE FUNCTION full_disk()`)
	lines := make(lineWriter, 100)
	s, err := OpenWith(t.Context(), url, store.Options{Log: slog.New(slog.NewTextHandler(lines, nil))})
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	for line := ""; !strings.Contains(line, "must wait"); line = <-lines {
		if strings.Contains(line, "is packed") {
			t.Fatal("packing met no full disk")
		}
	}
	if storetest.Census(t, s) != before {
		t.Error("packing without room changed the contents")
	}

	run("DROP TRIGGER full_disk ON stored_entries")
	again := open(t, url)
	if storetest.AwaitPacking(t, session(t, url)); storetest.Census(t, again) != before {
		t.Error("going on with the packing changed the contents")
	}
}
