// Package store defines where everything is remembered: versioned JSON records
// and append-only logs. It knows nothing of games or MCP. Its subpackages are
// the back ends, and storetest holds them all to one suite.
package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strconv"
	"strings"
	"time"
)

// Format is the version of what is stored: the tables, and the JSON in them. A
// newer store is refused untouched, also by a server that is running already.
const Format = 3

// Options say how a back end opens a store.
type Options struct {
	// Log, if set, is told of an upgrade and its progress.
	Log *slog.Logger
	// Format, if set, is as far as the store is upgraded. Below [Format], a store
	// can only be dumped or restored.
	Format int
	// Patience is how long a read or a commit waits for a database that has gone away.
	Patience time.Duration
}

// WithDefaults fills in what is unset.
func (o Options) WithDefaults() Options {
	return Options{Log: cmp.Or(o.Log, slog.New(slog.DiscardHandler)), Format: cmp.Or(o.Format, Format), Patience: o.Patience}
}

// FormatOf returns the format in which a store is kept.
func FormatOf(s Store) int {
	if kept, ok := s.(interface{ Format() int }); ok {
		return kept.Format()
	}
	return Format
}

var (
	// ErrNotFound means that there is no such record.
	ErrNotFound = errors.New("no such record")
	// ErrConflict means that a commit lost a race and changed nothing.
	ErrConflict = errors.New("the record changed meanwhile")
	// ErrUnavailable wraps every failure of the back end itself.
	ErrUnavailable = errors.New("the store is unavailable")
	// ErrUpgraded comes with ErrUnavailable once a newer release has changed the format.
	ErrUpgraded = errors.New("a newer gametable has upgraded this store, so this older one may no longer use it: restart it as the newer release")
	// ErrNotEmpty means that a restore would have mixed two stores.
	ErrNotEmpty = errors.New("the target already holds data: choose a new file or an empty database")
	// ErrBadCursor means that Query.After did not come from Record.Cursor.
	ErrBadCursor = errors.New("not a cursor from an earlier page")
)

// ErrNewerFormat refuses a store whose format is above Format.
func ErrNewerFormat(format int) error {
	return fmt.Errorf("a newer gametable wrote it (format %d; this one reads up to %d): upgrade gametable", format, Format)
}

// A Store is safe for concurrent use, also by several processes. Callers must
// not change the Data that they pass in or get back.
type Store interface {
	// Get returns a record, or ErrNotFound.
	Get(ctx context.Context, key Key) (Record, error)
	// List returns the records that match.
	List(ctx context.Context, query Query) ([]Record, error)
	// Count returns how many records match, whatever the query's page.
	Count(ctx context.Context, query Query) (int, error)
	// Log returns entries of one stream.
	Log(ctx context.Context, query LogQuery) ([]Entry, error)
	// Commit applies all of a commit durably, or none of it.
	Commit(ctx context.Context, commit Commit) error
	// Watch signals after every later commit to the topic, by any process,
	// until stop is called. Signals may merge or be spurious: read to find out.
	Watch(topic Topic) (changed <-chan struct{}, stop func())
	// Dump shows to every record and entry, all as of one moment.
	Dump(ctx context.Context, to Visitor) error
	// Restore fills an empty store with what dump shows it, versions and times
	// included: with all of it or none. Otherwise it fails with ErrNotEmpty.
	Restore(ctx context.Context, dump func(context.Context, Visitor) error) error
	Close() error
}

// A Visitor is shown the contents of a store, in no particular order.
type Visitor struct {
	Record func(Record) error
	Entry  func(Entry) error
}

// A Key names a record.
type Key struct{ Kind, ID string }

// A Record is a JSON document with labels to find it by.
type Record struct {
	Key
	Owner, Status string
	// Version counts the record's writes, from 1.
	Version int64
	// Updated is the time of the last write, to the microsecond.
	Updated time.Time
	Data    []byte
}

// An Entry is one line of a log, in UTF-8. Seq counts from 1.
type Entry struct {
	Stream string
	Seq    int64
	Data   []byte
}

// A Commit fails with ErrConflict unless every record that it names is at the
// Version given, where 0 means absent, and every entry's Seq is free.
type Commit struct {
	// Puts are written at Version+1, and at the present time unless Updated is set.
	Puts []Record
	// Deletes are removed. Only Key, Version and, for watchers, Owner are read.
	Deletes []Record
	// Checks are left as they are. Only Key and Version are read.
	Checks []Record
	// Appends with a Seq of 0 follow the last entry of their stream.
	Appends []Entry
	// Drops are streams to remove, with whatever entries they have.
	Drops []string
	// Seals are streams that are unlikely to grow again, so a back end may pack them now.
	Seals []string
}

// A Query selects records of one kind. Fields left at zero select everything.
type Query struct {
	Kind, Owner, Status string
	// Prefix is the start of the ID.
	Prefix string
	// Since and Before bound Updated; Since is inclusive.
	Since, Before time.Time
	// Newest orders by latest write instead of by the bytes of the ID.
	Newest bool
	// After is the Cursor of the last record of the page before.
	After string
	Limit int
	// Bare leaves out the records' Data.
	Bare bool
}

// A LogQuery selects the entries whose Seq lies strictly between After and Before.
type LogQuery struct {
	Stream        string
	After, Before int64
	// Newest returns the latest entries first.
	Newest bool
	Limit  int
}

// Cursor returns the Query.After that continues past r in the given order.
func (r Record) Cursor(newest bool) string {
	if newest {
		return fmt.Sprintf("%d.%s", r.Updated.UnixMicro(), r.ID)
	}
	return r.ID
}

// Stamp returns the Updated with which r is to be written.
func (r Record) Stamp() time.Time {
	if r.Updated.IsZero() {
		return time.UnixMicro(time.Now().UnixMicro())
	}
	return time.UnixMicro(r.Updated.UnixMicro())
}

// SplitCursor takes apart a cursor of the newest-first order.
func SplitCursor(cursor string) (updatedMicros int64, id string, err error) {
	stamp, id, found := strings.Cut(cursor, ".")
	updatedMicros, err = strconv.ParseInt(stamp, 10, 64)
	if err != nil || !found {
		return 0, "", ErrBadCursor
	}
	return updatedMicros, id, nil
}
