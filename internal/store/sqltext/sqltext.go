// Package sqltext turns the store's queries into SQL that SQLite and PostgreSQL
// both accept. Values are always parameters. It touches no database.
package sqltext

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/gametable-mcp/gametable/internal/store"
)

// RecordColumns is what a query for records selects. Updated is in microseconds.
const RecordColumns = "id, owner, status, version, updated, data"

// A Statement is SQL with $n parameters, each a string, an int64, text as
// bytes, or a [Blob]. SQLite needs them to appear first in the order of their numbers.
type Statement struct {
	SQL  string
	Args []any
}

// add appends a clause, numbering each ? in it.
func (s *Statement) add(clause string, args ...any) {
	for _, arg := range args {
		s.Args = append(s.Args, arg)
		clause = strings.Replace(clause, "?", "$"+strconv.Itoa(len(s.Args)), 1)
	}
	s.SQL += clause
}

// A Dialect is what differs between the databases in a query for records.
type Dialect struct {
	// Table is the table of records, and the index to use if the database must be told.
	Table string
	// AmongOwners is the condition that owner is in the result of the query at %s.
	AmongOwners string
}

// ByOwners reports whether a query is for a span of time, whoever the owner. The
// indexes order each owner's records by time, so it goes from owner to owner,
// and its cost does not depend on the records outside the span.
func ByOwners(q store.Query) bool {
	return q.Owner == "" && q.Prefix == "" && (!q.Since.IsZero() || !q.Before.IsZero())
}

func (s *Statement) where(d Dialect, q store.Query) {
	s.add(" FROM "+d.Table+" WHERE kind = ?", q.Kind)
	scope := "kind = $1"
	if q.Owner != "" {
		s.add(" AND owner = ?", q.Owner)
	}
	if q.Status != "" {
		s.add(" AND status = ?", q.Status)
		scope += " AND status = $" + strconv.Itoa(len(s.Args))
	}
	if ByOwners(q) {
		s.add(" AND " + fmt.Sprintf(d.AmongOwners, `WITH RECURSIVE owners (name) AS (
			SELECT min(owner) FROM stored_records WHERE `+scope+` UNION ALL
			SELECT (SELECT min(owner) FROM stored_records WHERE `+scope+` AND owner > name) FROM owners WHERE name IS NOT NULL)
			SELECT name FROM owners WHERE name IS NOT NULL`))
	}
	if q.Prefix != "" {
		s.add(" AND id >= ? AND id < ?", q.Prefix, q.Prefix+string(utf8.MaxRune))
	}
	if !q.Since.IsZero() {
		s.add(" AND updated >= ?", q.Since.UnixMicro())
	}
	if !q.Before.IsZero() {
		s.add(" AND updated < ?", q.Before.UnixMicro())
	}
}

func (s *Statement) limit(n int) {
	if n > 0 {
		s.add(" LIMIT ?", int64(n))
	}
}

// Count counts the matching records.
func Count(d Dialect, q store.Query) Statement {
	s := Statement{SQL: "SELECT count(*)"}
	s.where(d, q)
	return s
}

// List selects RecordColumns of the matching records.
func List(d Dialect, q store.Query) (Statement, error) {
	s := Statement{SQL: "SELECT " + RecordColumns}
	if q.Bare {
		s.SQL = strings.TrimSuffix(s.SQL, "data") + "NULL"
	}
	s.where(d, q)
	if q.Newest {
		if q.After != "" {
			updated, id, err := store.SplitCursor(q.After)
			if err != nil {
				return s, err
			}
			s.add(" AND (updated, id) < (?, ?)", updated, id)
		}
		s.add(" ORDER BY updated DESC, id DESC")
	} else {
		if q.After != "" {
			s.add(" AND id > ?", q.After)
		}
		s.add(" ORDER BY id")
		if ByOwners(q) {
			s.add(" || ''") // or PostgreSQL may walk all ids, to save itself the sorting
		}
	}
	s.limit(q.Limit)
	return s, nil
}

// Get selects RecordColumns of one record.
func Get(key store.Key) Statement {
	return Statement{"SELECT " + RecordColumns + " FROM stored_records WHERE kind = $1 AND id = $2", []any{key.Kind, key.ID}}
}

// Version selects a record's version, which is 0 if it is absent.
func Version(key store.Key) Statement {
	return Statement{"SELECT coalesce(max(version), 0) FROM stored_records WHERE kind = $1 AND id = $2", []any{key.Kind, key.ID}}
}

// Put writes a record. It changes no row if the record is at another version.
func Put(r store.Record) Statement {
	args := []any{r.Owner, r.Status, r.Stamp().UnixMicro(), r.Data, r.Kind, r.ID}
	if r.Version == 0 {
		return Statement{`INSERT INTO stored_records (owner, status, updated, data, kind, id, version)
			VALUES ($1, $2, $3, $4, $5, $6, 1) ON CONFLICT DO NOTHING`, args}
	}
	return Statement{`UPDATE stored_records SET owner = $1, status = $2, updated = $3, data = $4, version = version + 1
		WHERE kind = $5 AND id = $6 AND version = $7`, append(args, r.Version)}
}

// Delete removes a record. It changes no row if the record is at another version.
func Delete(r store.Record) Statement {
	return Statement{"DELETE FROM stored_records WHERE kind = $1 AND id = $2 AND version = $3", []any{r.Kind, r.ID, r.Version}}
}

// Writes lists a commit's statements. Each must change exactly one row.
func Writes(c store.Commit) []Statement {
	var writes []Statement
	for _, r := range c.Puts {
		writes = append(writes, Put(r))
	}
	for _, r := range c.Deletes {
		writes = append(writes, Delete(r))
	}
	for _, e := range c.Appends {
		writes = append(writes, Append(e))
	}
	return writes
}
