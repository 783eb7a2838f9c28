package storetest

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gametable-mcp/gametable/internal/store"
	"github.com/gametable-mcp/gametable/internal/store/sqltext"
)

// A Session runs statements on one connection, and keeps them prepared. It
// returns the number in the first column of the last row, if there is one.
type Session func(sql string, args ...any) (int64, error)

// The statements of format 1, whose servers may still be running when their store is upgraded.
const (
	oldGet    = "SELECT id, owner, status, version, updated, data FROM records WHERE kind = $1 AND id = $2"
	oldInsert = `INSERT INTO records (owner, status, updated, data, kind, id, version) VALUES ($1, $2, $3, $4, $5, $6, 1) ON CONFLICT DO NOTHING`
	oldUpdate = `UPDATE records SET owner = $1, status = $2, updated = $3, data = $4, version = version + 1 WHERE kind = $5 AND id = $6 AND version = $7`
	oldDelete = "DELETE FROM records WHERE kind = $1 AND id = $2 AND version = $3"
	oldAppend = "INSERT INTO entries (stream, data, seq) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING"
	oldLog    = "SELECT seq, data FROM entries WHERE stream = $1 AND seq > $2 ORDER BY seq"
)

// ofFormat returns the session of a server of format 1 or 2, whose statements differ in their tables.
func (run Session) ofFormat(format int) Session {
	if format == 1 {
		return run
	}
	tables := strings.NewReplacer(" records ", " records_v2 ", " entries ", " entries_v2 ")
	return func(sql string, args ...any) (int64, error) { return run(tables.Replace(sql), args...) }
}

func oldState(version int64) []byte {
	return fmt.Appendf(nil, `{"version":%d,"moves":"%s"}`, version, strings.Repeat("é4 ", int(version)))
}

// oldMove commits a game's next version as that release does. Begin starts its transaction.
func oldMove(run Session, begin string, version int64) error {
	_, err := run(begin)
	if err == nil {
		_, err = run(oldUpdate, "ann", "active", version, oldState(version), "game", "a", version-1)
	}
	if err == nil {
		_, err = run(oldAppend, "game/a/states", oldState(version), version)
	}
	if err != nil {
		_, _ = run("ROLLBACK") // the first error is the one to report
		return err
	}
	_, err = run("COMMIT")
	return err
}

// UpgradeBesideAnOldServer upgrades a store while a stand-in for a server of
// an earlier format moves in it. Every move that was acknowledged must be there, and the
// old server must be shut out for good.
func UpgradeBesideAnOldServer(t *testing.T, format int, open func(store.Options) (store.Store, error), connect func() Session, begin string) {
	s := subject{T: t, open: func() (store.Store, error) { return open(store.Options{Format: format}) }}.another()
	old := connect().ofFormat(format)
	_, err := old(oldInsert, "ann", "active", int64(1), oldState(1), "game", "a")
	s.must(err)
	_, err = old(oldGet, "game", "a")
	s.must(err)

	var acknowledged atomic.Int64
	underway, refused := make(chan struct{}), make(chan error, 1)
	go func() {
		for version := int64(2); ; version++ {
			if err := oldMove(old, begin, version); err != nil {
				refused <- err
				return
			}
			if acknowledged.Store(version); version == 150 {
				close(underway)
			} else if version > 150 {
				time.Sleep(time.Millisecond) // a real one has other things to do, too
			}
		}
	}()
	select {
	case <-underway:
	case err := <-refused:
		t.Fatalf("before the upgrade: %v", err)
	}
	s.open = func() (store.Store, error) { return open(store.Options{}) }
	s = s.another()
	<-refused

	last := acknowledged.Load()
	s.equal([]any{s.get("a").Version, string(s.get("a").Data)}, []any{last, string(oldState(last))})
	for connection, run := range map[string]Session{"its own": old, "a new": connect().ofFormat(format)} {
		if _, err := run(oldGet, "game", "a"); err == nil || !strings.Contains(err.Error(), store.ErrUpgraded.Error()) {
			t.Errorf("on %s connection, a read gave %v", connection, err)
		}
		for sql, args := range map[string][]any{
			oldInsert: {"ann", "", int64(1), []byte("1"), "game", "b"}, oldUpdate: {"ann", "", int64(1), []byte("1"), "game", "a", last},
			oldDelete: {"game", "a", last}, oldAppend: {"game/a/states", []byte("1"), last + 1}, oldLog: {"game/a/states", int64(0)},
		} {
			_, err := run(sql, args...)
			if err == nil || format > 1 && !strings.Contains(err.Error(), store.ErrUpgraded.Error()) {
				t.Errorf("on %s connection, %s gave %v", connection, sql, err)
			}
		}
	}

	AwaitPacking(t, old)
	if loose, err := old("SELECT count(*) FROM stored_entries WHERE block IS NULL"); err != nil || format == 1 && loose > 0 {
		t.Errorf("%d entries were left loose, %v", loose, err)
	}
	entries, err := s.Log(s.Context(), store.LogQuery{Stream: "game/a/states"})
	s.must(err)
	s.equal(len(entries), last-1)
	for _, entry := range entries {
		s.equal(string(entry.Data), string(oldState(entry.Seq)))
	}
}

// ALaterUpgradeFencesThisServer has a server of today's format commit while
// upgrade raises the format as a later release would, renaming nothing. Upgrade
// returns the count of entries as of its own transaction.
func ALaterUpgradeFencesThisServer(t *testing.T, today store.Store, upgrade func() int64, run Session) {
	const writers = 4
	var acknowledged atomic.Int64
	refused := make(chan error, writers)
	for writer := range writers {
		go func() {
			for {
				err := today.Commit(t.Context(), store.Commit{Appends: []store.Entry{{Stream: fmt.Sprint(writer), Data: []byte("move")}}})
				if err != nil {
					refused <- err
					return
				}
				acknowledged.Add(1)
				time.Sleep(time.Millisecond)
			}
		}()
	}
	for acknowledged.Load() < 20 && len(refused) == 0 {
		time.Sleep(time.Millisecond)
	}
	atUpgrade := upgrade()

	ctx := t.Context()
	_, getErr := today.Get(ctx, store.Key{Kind: "game", ID: "a"})
	_, listErr := today.List(ctx, store.Query{Kind: "game"})
	_, countErr := today.Count(ctx, store.Query{Kind: "game"})
	_, logErr := today.Log(ctx, store.LogQuery{Stream: "0"})
	_, dumpErr := store.TakeCensus(ctx, today)
	outcomes := []error{getErr, listErr, countErr, logErr, dumpErr, today.Restore(ctx, today.Dump)}
	for range writers {
		select {
		case err := <-refused:
			outcomes = append(outcomes, err)
		case <-time.After(time.Minute):
			t.Fatal("the server still commits")
		}
	}
	for i, err := range outcomes {
		if !errors.Is(err, store.ErrUpgraded) || !errors.Is(err, store.ErrUnavailable) {
			t.Errorf("call %d gave %v", i, err)
		}
	}
	if now, err := run(CountEntries); err != nil || now != atUpgrade || now != acknowledged.Load() {
		t.Errorf("%d commits were acknowledged, the upgrade saw %d, and now there are %d: %v", acknowledged.Load(), atUpgrade, now, err)
	}
}

// CountEntries counts those in blocks too.
const CountEntries = "SELECT CAST(sum(seq - coalesce(first_seq, seq) + 1) AS bigint) FROM stored_entries"

// AwaitPacking returns when an upgraded store has no backlog.
func AwaitPacking(t *testing.T, run Session) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	defer cancel()
	for {
		marks, err := run(sqltext.CountMarks)
		if err != nil || ctx.Err() != nil {
			t.Fatalf("waiting for the backlog to be packed: %v, %v", err, ctx.Err())
		}
		if marks == 0 {
			return
		}
		time.Sleep(10 * time.Millisecond)
	}
}

// FillOld fills an empty store with games of many versions, each stored whole, and returns its census.
func FillOld(t *testing.T, s store.Store, games int, versions int64) store.Census {
	t.Helper()
	err := s.Restore(t.Context(), func(_ context.Context, to store.Visitor) (err error) {
		for game := 0; game < games && err == nil; game++ {
			err = to.Record(record(fmt.Sprint(game), versions, string(oldState(versions))))
			for version := int64(1); version <= versions && err == nil; version++ {
				err = to.Entry(store.Entry{Stream: fmt.Sprint("game/", game, "/states"), Seq: version, Data: oldState(version)})
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return Census(t, s)
}

// Census takes the census of a store.
func Census(t *testing.T, s store.Store) store.Census {
	t.Helper()
	census, err := store.TakeCensus(t.Context(), s)
	if err != nil {
		t.Fatal(err)
	}
	return census
}
