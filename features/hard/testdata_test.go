package hard_test

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/ncruces/go-sqlite3"

	"github.com/gametable-mcp/gametable/internal/server"
	"github.com/gametable-mcp/gametable/internal/store"
)

// Each folder of testdata has a store that a release wrote, notes on it, and a survey. None is ever changed.
const surveyFile = "survey.json.gz"

func storeFolders() []string { return must(filepath.Glob(filepath.Join("testdata", "*"))) }

// readFixture returns a file of a folder, which may be kept compressed.
func readFixture(t *testing.T, folder, name string) []byte {
	path := filepath.Join(folder, strings.TrimSuffix(name, ".gz"))
	if plain, err := os.ReadFile(path); err == nil {
		return plain
	}
	compressed, err := os.ReadFile(path + ".gz")
	check(t, err)
	return must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(compressed)))))
}

func writePacked(t *testing.T, path string, data []byte) {
	var compressed bytes.Buffer
	packer := must(gzip.NewWriterLevel(&compressed, gzip.BestCompression))
	must(packer.Write(data))
	check(t, packer.Close())
	check(t, os.WriteFile(path, compressed.Bytes(), 0o644))
}

func writePackedJSON(t *testing.T, path string, value any) {
	writePacked(t, path, must(json.Marshal(value)))
}

// copyOfStore returns the path of a folder's store, which may be changed. What
// lasts for a while only, receipts and sign-ins, is made as new.
func copyOfStore(t *testing.T, folder string) (path string) {
	path = filepath.Join(t.TempDir(), "store.db")
	check(t, os.WriteFile(path, readFixture(t, folder, "store.db"), 0o600))
	db := must(sqlite3.Open(path))
	defer db.Close()
	var records string
	for _, name := range []string{"records", "records_v2", "stored_records"} { // one for each format
		if db.Exec("SELECT 1 FROM "+name+" LIMIT 0") == nil {
			records = name
		}
	}
	now := time.Now().UTC()
	check(t, db.Exec(fmt.Sprintf("UPDATE %s SET updated = %d, data = json_replace(data, '$.at', '%[3]s', '$.issued', '%[3]s') WHERE kind IN ('receipt', 'oauth')",
		records, now.UnixMicro(), now.Format(time.RFC3339))))
	return path
}

// fillFrom fills an empty store with a folder's, in the same format, and with further copies of its logs.
func fillFrom(t *testing.T, folder, location string, copies int) {
	asItIs(t, copyOfStore(t, folder), func(from store.Store) {
		to, err := (&server.Config{Store: location, StoreFormat: store.FormatOf(from)}).OpenStore(t.Context())
		check(t, err)
		check(t, to.Restore(t.Context(), func(ctx context.Context, fill store.Visitor) error {
			err := from.Dump(ctx, fill)
			for i := 0; i < copies && err == nil; i++ {
				err = from.Dump(ctx, store.Visitor{Record: func(store.Record) error { return nil }, Entry: func(e store.Entry) error {
					return fill.Entry(store.Entry{Stream: fmt.Sprint(i, e.Stream), Seq: e.Seq, Data: e.Data})
				}})
			}
			return err
		}))
		check(t, to.Close())
	})
}

// storeFrom returns a store of the test's database that holds a folder's. On SQLite it is the release's own file.
func storeFrom(t *testing.T, folder string, empty func() string) (location string) {
	location = empty()
	if !strings.HasPrefix(location, "postgres") {
		return copyOfStore(t, folder)
	}
	fillFrom(t, folder, location, 0)
	return location
}
