package postgres

import (
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gametable-mcp/gametable/internal/store"
	"github.com/gametable-mcp/gametable/internal/store/storetest"
)

func TestSuite(t *testing.T) {
	storetest.Run(t, func(t *testing.T) func() (store.Store, error) {
		url := storetest.Postgres(t)
		return func() (store.Store, error) { return Open(t.Context(), url) }
	})
}

func open(t *testing.T, url string) *Store {
	t.Helper()
	s, err := Open(t.Context(), url)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	return s
}

func TestServersThatStartTogetherMigrateOnce(t *testing.T) {
	url := storetest.Postgres(t)
	var group sync.WaitGroup
	for range 5 {
		group.Go(func() {
			s, err := Open(t.Context(), url)
			if err != nil {
				t.Error(err)
				return
			}
			s.Close()
		})
	}
	group.Wait()
}

func TestANewerFormatIsRefused(t *testing.T) {
	url := storetest.Postgres(t)
	if err := execute(t, open(t, url), fmt.Sprintf("INSERT INTO gametable_format VALUES (%d)", store.Format+1)); err != nil {
		t.Fatal(err)
	}
	if _, err := Open(t.Context(), url); err == nil || !strings.Contains(err.Error(), "upgrade gametable") {
		t.Fatalf("got %v", err)
	}
}

func TestWatchersCatchUpAfterADroppedConnection(t *testing.T) {
	url := storetest.Postgres(t)
	name := rand.Text()
	watcher, writer := open(t, url+"&application_name="+name), open(t, url)
	key := store.Key{Kind: "game", ID: "a"}
	changed, stop := watcher.Watch(store.Topic{Kind: key.Kind, ID: key.ID})
	defer stop()
	await := func() {
		t.Helper()
		select {
		case <-changed:
		case <-time.After(20 * time.Second):
			t.Fatal("no signal")
		}
	}
	if err := writer.Commit(t.Context(), store.Commit{Puts: []store.Record{{Key: key, Data: []byte("1")}}}); err != nil {
		t.Fatal(err)
	}
	await() // so it is listening

	// This write sends no notification, so only catching up can signal it.
	err := execute(t, writer, `UPDATE stored_records SET version = 2;
		SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = '`+name+`'`)
	if err != nil {
		t.Fatal(err)
	}
	await()
	if _, err := watcher.Get(t.Context(), key); err != nil {
		t.Fatalf("a read over the dropped pool: %v", err)
	}
}

func TestAnUnreachableDatabaseIsNamedWithoutItsPassword(t *testing.T) {
	port, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer port.Close()
	go func() { // it hangs up on everyone
		for conn, err := port.Accept(); err == nil; conn, err = port.Accept() {
			conn.Close()
		}
	}()
	_, err = Open(t.Context(), "postgres://ann:hunter2@"+port.Addr().String()+"/games")
	if !errors.Is(err, store.ErrUnavailable) || !strings.Contains(err.Error(), "check that it is running") || strings.Contains(err.Error(), "hunter2") {
		t.Errorf("got %v", err)
	}
	if _, err = Open(t.Context(), "postgres://ann:hunter2%zz@/"); err == nil || strings.Contains(err.Error(), "hunter2") {
		t.Errorf("got %v", err)
	}
}

func TestACommitMayNameMoreRecordsThanThereAreLocks(t *testing.T) {
	s := open(t, storetest.Postgres(t))
	records := make([]store.Record, 40_000)
	for i := range records {
		records[i] = store.Record{Key: store.Key{Kind: "k", ID: strconv.Itoa(i)}, Data: []byte("1")}
	}
	if err := errors.Join(s.Commit(t.Context(), store.Commit{Checks: records}), s.Commit(t.Context(), store.Commit{Puts: records})); err != nil {
		t.Fatal(err)
	}
	if err := s.Commit(t.Context(), store.Commit{Puts: records[:100]}); !errors.Is(err, store.ErrConflict) {
		t.Errorf("writing some again: %v", err)
	}
}

func execute(t *testing.T, s *Store, sql string) error {
	return s.pool.with(t.Context(), func(c *conn) error { return c.exec(t.Context(), sql) })
}

func TestThePoolsSizeComesFromTheURL(t *testing.T) {
	for query, want := range map[string]int32{"": 16, "?pool_max_conns=3": 3, "?pool_max_conns=0": 0, "?pool_max_conns=many": 0} {
		config, size, err := parseURL("postgres://localhost/games" + query)
		if size != want || (err != nil) != (want == 0) || err == nil && config.RuntimeParams["pool_max_conns"] != "" {
			t.Errorf("%q: %d, %v", query, size, err)
		}
	}
}
