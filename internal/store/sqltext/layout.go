package sqltext

import (
	"fmt"

	"github.com/gametable-mcp/gametable/internal/store"
)

// A Layout is the tables of one format, as far as a dump and a restore need them.
// The zero value has today's tables.
type Layout struct{ Format int }

func (l Layout) table(name string) string {
	switch l.Format {
	case 1:
		return name
	case 2:
		return name + "_v2"
	}
	return "stored_" + name
}

// Require returns [store.ErrUpgraded] unless the format that a store has now is the layout's.
func (l Layout) Require(format int) error {
	if format != l.Format {
		return store.ErrUpgraded
	}
	return nil
}

// AllRecords selects RecordColumns and the kind of every record.
func (l Layout) AllRecords() Statement {
	return Statement{SQL: "SELECT " + RecordColumns + ", kind FROM " + l.table("records")}
}

// AllEntries selects [EntryColumns] of every row, in order.
func (l Layout) AllEntries() Statement {
	columns := EntryColumns
	if l.Format == 1 {
		columns = "stream, seq, data, seq AS first_seq, NULL"
	}
	return Statement{SQL: "SELECT " + columns + " FROM " + l.table("entries") + " ORDER BY stream, seq"}
}

// CountFilled counts the tables that hold anything.
func (l Layout) CountFilled() Statement {
	return Statement{SQL: fmt.Sprintf("SELECT (SELECT count(*) FROM (SELECT 1 FROM %s LIMIT 1) AS r) + (SELECT count(*) FROM (SELECT 1 FROM %s LIMIT 1) AS e)",
		l.table("records"), l.table("entries"))}
}

// Lock is PostgreSQL's statement that keeps all other writers out.
func (l Layout) Lock() string {
	return "LOCK TABLE " + l.table("records") + ", " + l.table("entries") + " IN EXCLUSIVE MODE"
}

// InsertRecord adds a record exactly as it is.
func (l Layout) InsertRecord(r store.Record) Statement {
	return Statement{"INSERT INTO " + l.table("records") + " (" + RecordColumns + ", kind) VALUES ($1, $2, $3, $4, $5, $6, $7)",
		[]any{r.ID, r.Owner, r.Status, r.Version, r.Updated.UnixMicro(), r.Data, r.Kind}}
}

// InsertEntry adds a loose entry exactly as it is.
func (l Layout) InsertEntry(e store.Entry) Statement {
	return Statement{"INSERT INTO " + l.table("entries") + " (stream, seq, data) VALUES ($1, $2, $3)", []any{e.Stream, e.Seq, e.Data}}
}

// InsertBlock adds the block of the entries from first to last. Format 1 has no blocks.
func (l Layout) InsertBlock(stream string, first, last int64, block []byte) Statement {
	return Statement{"INSERT INTO " + l.table("entries") + " (stream, first_seq, seq, block, data) VALUES ($1, $2, $3, $4, '')",
		[]any{stream, first, last, Blob(block)}}
}
