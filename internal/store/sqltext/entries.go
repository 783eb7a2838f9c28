package sqltext

import "github.com/gametable-mcp/gametable/internal/store"

// EntryColumns is what a query for entries selects. A row is one loose entry, or
// a block of those from first_seq to seq: see package packing.
const EntryColumns = "stream, seq, data, coalesce(first_seq, seq), block"

// A Blob is an argument that is not text.
type Blob []byte

// Log selects the rows that hold the matching entries. The first and the last may
// hold others too, and there may be one row more than the query's limit.
func Log(q store.LogQuery) Statement {
	var s Statement
	s.add("SELECT "+EntryColumns+" FROM stored_entries WHERE stream = ? AND seq > ?", q.Stream, q.After)
	if q.Before > 0 {
		s.add(" AND seq <= coalesce((SELECT min(seq) FROM stored_entries WHERE stream = $1 AND seq >= ?), $3)", q.Before-1)
	}
	s.add(" ORDER BY seq")
	if q.Newest {
		s.add(" DESC")
	}
	if q.Limit > 0 {
		s.limit(q.Limit + 1)
	}
	return s
}

// Append adds a loose entry. It changes no row if the entry's place is taken.
func Append(e store.Entry) Statement {
	if e.Seq == 0 {
		return Statement{`INSERT INTO stored_entries (stream, data, seq)
			VALUES ($1, $2, (SELECT coalesce(max(seq), 0) + 1 FROM stored_entries WHERE stream = $1))
			ON CONFLICT DO NOTHING`, []any{e.Stream, e.Data}}
	}
	// An entry whose place lies within a block is given the block's seq, and so collides with it.
	return Statement{`INSERT INTO stored_entries (stream, data, seq)
		VALUES ($1, $2, coalesce((SELECT CASE WHEN first_seq <= $3 THEN seq END FROM stored_entries AS next
			WHERE stream = $1 AND next.seq >= $3 ORDER BY next.seq LIMIT 1), $3))
		ON CONFLICT DO NOTHING`, []any{e.Stream, e.Data, e.Seq}}
}

// Drop removes a stream's entries, however many there are.
func Drop(stream string) Statement {
	return Statement{"DELETE FROM stored_entries WHERE stream = $1", []any{stream}}
}

// Tail selects the first rows after a stream's last block.
func Tail(stream string, limit int64) Statement {
	return Statement{"SELECT " + EntryColumns + ` FROM stored_entries WHERE stream = $1
		AND seq > coalesce((SELECT seq FROM stored_entries WHERE stream = $1 AND first_seq IS NOT NULL ORDER BY seq DESC LIMIT 1), 0)
		ORDER BY seq LIMIT $2`, []any{stream, limit}}
}

// DeleteLoose removes the loose entries from first to last.
func DeleteLoose(stream string, first, last int64) Statement {
	return Statement{"DELETE FROM stored_entries WHERE stream = $1 AND seq >= $2 AND seq <= $3 AND first_seq IS NULL", []any{stream, first, last}}
}

const pastMark = " FROM stored_entries WHERE (stream, seq) > ((SELECT stream FROM packing_mark), (SELECT seq FROM packing_mark))"

// The statements about the mark, the one row that says how far an upgraded store has been packed.
const (
	CountMarks   = "SELECT count(*) FROM packing_mark"
	CountBacklog = "SELECT count(*)" + pastMark
	PastMark     = "SELECT " + EntryColumns + pastMark + " ORDER BY stream, seq LIMIT 1"
	DeleteMark   = "DELETE FROM packing_mark"
)

// MoveMark notes that all up to an entry has been packed.
func MoveMark(stream string, seq int64) Statement {
	return Statement{"UPDATE packing_mark SET stream = $1, seq = $2", []any{stream, seq}}
}
