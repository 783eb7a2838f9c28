package postgres

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"io"
	"net"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gametable-mcp/gametable/internal/store"
	"github.com/gametable-mcp/gametable/internal/store/storetest"
)

var appendOne = store.Commit{Appends: []store.Entry{{Stream: "log", Data: []byte("1")}}}

func TestAStricterDefaultIsolationFailsNoWrite(t *testing.T) {
	s := open(t, storetest.Postgres(t)+"&default_transaction_isolation=serializable")
	var writers sync.WaitGroup
	for range 5 {
		writers.Go(func() {
			for range 15 {
				if err := s.Commit(t.Context(), appendOne); err != nil {
					t.Error(err)
				}
			}
		})
	}
	writers.Wait()
}

func TestDataRightsAreEnoughForAStoreThatExists(t *testing.T) {
	url, role := storetest.Postgres(t), "clerk_"+strings.ToLower(rand.Text())
	owner := open(t, url)
	config, _, _ := parseURL(url)
	schema := config.RuntimeParams["search_path"]
	grants := "CREATE ROLE R; GRANT USAGE ON SCHEMA $ TO R; GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA $ TO R"
	if err := execute(t, owner, strings.NewReplacer(" R;", " "+role+";", "TO R", "TO "+role, "$", schema).Replace(grants)); err != nil {
		t.Fatal(err)
	}
	defer func() { _ = execute(t, owner, "DROP OWNED BY "+role+"; DROP ROLE "+role) }()
	if err := open(t, url+"&role="+role).Commit(t.Context(), appendOne); err != nil {
		t.Error(err)
	}
}

// A flakyConn breaks at a COMMIT, before or after the database has it.
type flakyConn struct {
	net.Conn
	breaks   *atomic.Bool
	delivers bool
	refusals *atomic.Int32
}

func (c flakyConn) Write(message []byte) (int, error) {
	if !bytes.Contains(message, []byte("COMMIT\x00")) || !c.breaks.Swap(false) {
		return c.Conn.Write(message)
	}
	if c.delivers {
		_, _ = c.Conn.Write(message)
		_, _ = c.Read(make([]byte, 64))
	}
	c.refusals.Store(4)
	c.Close()
	return len(message), io.ErrUnexpectedEOF
}

func TestAPatientCommitLandsOnceThroughAnOutage(t *testing.T) {
	for _, delivers := range []bool{false, true} {
		url := storetest.Postgres(t) + "&sslmode=disable"
		direct := open(t, url)
		config, size, _ := parseURL(url)
		var breaks atomic.Bool
		var refusals atomic.Int32
		dial := config.DialFunc
		config.DialFunc = func(ctx context.Context, network, address string) (net.Conn, error) {
			if refusals.Add(-1) >= 0 {
				return nil, errors.New("connection refused")
			}
			conn, err := dial(ctx, network, address)
			return flakyConn{conn, &breaks, delivers, &refusals}, err
		}
		pool := newPool(config, size)
		s := &Store{pool: pool, layout: direct.layout, log: direct.log, patience: time.Minute}
		breaks.Store(true)
		err := s.Commit(t.Context(), appendOne)
		pool.Close()
		if entries, _ := direct.Log(t.Context(), store.LogQuery{Stream: "log"}); err != nil || len(entries) != 1 || breaks.Load() {
			t.Errorf("delivered %t: %v, with %d entries", delivers, err, len(entries))
		}
	}
}
