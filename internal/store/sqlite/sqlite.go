// Package sqlite is the store in one file, which any number of processes may
// share.
package sqlite

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"sync"
	"unicode/utf8"

	"github.com/ncruces/go-sqlite3"

	"github.com/gametable-mcp/gametable/internal/store"
	"github.com/gametable-mcp/gametable/internal/store/packing"
	"github.com/gametable-mcp/gametable/internal/store/sqltext"
)

const maxReaders = 4

var errClosed = errors.New("it has been closed")

// Store implements [store.Store].
type Store struct {
	path    string
	layout  sqltext.Layout
	hub     store.Hub
	writer  *writer
	closing chan struct{}
	close   func() error

	permits chan struct{} // one for each reader at work
	idle    chan *conn
}

// Open opens the store at path. It creates it if there is none, and upgrades it if it is of an earlier format.
func Open(path string) (*Store, error) { return OpenWith(path, store.Options{}) }

// OpenWith is [Open] with options.
func OpenWith(path string, options store.Options) (*Store, error) {
	options = options.WithDefaults()
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, unavailable(path, err)
	}
	o := &opening{path: absolute, format: options.Format, log: options.Log}
	c, err := o.openWriter()
	if err != nil {
		return nil, unavailable(path, err)
	}
	s := &Store{
		path:    absolute,
		layout:  sqltext.Layout{Format: o.format},
		closing: make(chan struct{}),
		permits: make(chan struct{}, maxReaders),
		idle:    make(chan *conn, maxReaders),
	}
	s.writer = startWriter(c, s.layout, &s.hub, s.closing)
	ctx, stop := context.WithCancel(context.Background())
	var upkeep sync.WaitGroup
	upkeep.Go(func() {
		o.awaitCopy()
		if options.Format < store.Format {
			return
		}
		removeStaleCopies(s.path)
		if o.backlog {
			s.packBacklog(ctx, options.Log)
		}
	})
	s.close = sync.OnceValue(func() error {
		stop()
		upkeep.Wait()
		return s.shutDown()
	})
	return s, nil
}

// Format returns the format that the file has.
func (s *Store) Format() int { return s.layout.Format }

// read lends use a connection. Connections are opened only as load demands.
func (s *Store) read(ctx context.Context, use func(*conn) error) (err error) {
	select {
	case s.permits <- struct{}{}:
		defer func() { <-s.permits }()
	case <-s.closing:
		return unavailable(s.path, errClosed)
	case <-ctx.Done():
		return ctx.Err()
	}
	var c *conn
	select {
	case c = <-s.idle:
	default:
		if c, err = connect(s.path); err != nil {
			return unavailable(s.path, err)
		}
	}
	defer func() { s.idle <- c }()
	return s.readOn(c, use)
}

// glance is read for a record or so. It prefers the writer's connection, since
// each commit empties the caches of all connections but the one that made it.
func (s *Store) glance(ctx context.Context, use func(*conn) error) (err error) {
	if s.writer.ifFree(func(c *conn) { err = s.readOn(c, use) }) {
		return err
	}
	return s.read(ctx, use)
}

// readOn checks the format in the same transaction, so that nothing of a newer one is ever returned.
func (s *Store) readOn(c *conn, use func(*conn) error) error {
	return unavailable(s.path, c.within("BEGIN", func() error {
		if err := c.requireFormat(s.layout); err != nil {
			return err
		}
		return use(c)
	}))
}

// Get implements [store.Store].
func (s *Store) Get(ctx context.Context, key store.Key) (_ store.Record, err error) {
	var records []store.Record
	err = s.glance(ctx, func(c *conn) (err error) {
		records, err = c.records(key.Kind, sqltext.Get(key))
		return err
	})
	if err != nil {
		return store.Record{}, err
	}
	if len(records) == 0 {
		return store.Record{}, store.ErrNotFound
	}
	return records[0], nil
}

// List implements [store.Store].
func (s *Store) List(ctx context.Context, query store.Query) (records []store.Record, err error) {
	if query.Newest && query.After != "" {
		if _, _, err := store.SplitCursor(query.After); err != nil {
			return nil, err
		}
	}
	read := s.read
	if query.Limit == 1 {
		read = s.glance
	}
	err = read(ctx, func(c *conn) error {
		statement, err := sqltext.List(c.indexedFor(query), query)
		if err == nil {
			records, err = c.records(query.Kind, statement)
		}
		return err
	})
	return records, err
}

// indexedFor names the index, since without statistics SQLite may pick one
// that makes a page cost as much as the whole store.
func (c *conn) indexedFor(q store.Query) sqltext.Dialect {
	d := sqltext.Dialect{Table: "stored_records", AmongOwners: "owner IN (%s)"}
	switch {
	case q.Prefix != "" && c.prefixNarrowsMost(q):
		d.Table += " INDEXED BY records_by_id"
	case q.Status != "":
		d.Table += " INDEXED BY records_by_status"
	case q.Owner != "" || sqltext.ByOwners(q):
		d.Table += " INDEXED BY records_by_owner"
	}
	return d
}

// prefixNarrowsMost reports whether a query's prefix leads to its records sooner
// than its owner does, whose index has them newest first.
func (c *conn) prefixNarrowsMost(q store.Query) bool {
	const few = 32
	if !q.Newest || q.Owner == "" {
		return true
	}
	count := func(condition string, limit int64, args ...any) int64 {
		sql := fmt.Sprintf("SELECT count(*) FROM (SELECT 1 FROM stored_records WHERE kind = $1 AND %s LIMIT %d)", condition, limit)
		n, _ := c.integer(sqltext.Statement{SQL: sql, Args: append([]any{q.Kind}, args...)}) // the query itself will meet any error
		return n
	}
	withPrefix := func(limit int64) int64 {
		return count("id >= $2 AND id < $3", limit, q.Prefix, q.Prefix+string(utf8.MaxRune))
	}
	// Going by the prefix fetches a row for each match, which costs about ten steps through the owner's index.
	return withPrefix(few) < few || count("owner = $2", 10*few, q.Owner) == 10*few && withPrefix(10*few) < 10*few
}

// Count implements [store.Store].
func (s *Store) Count(ctx context.Context, query store.Query) (int, error) {
	var count int64
	err := s.read(ctx, func(c *conn) (err error) {
		count, err = c.integer(sqltext.Count(c.indexedFor(query), query))
		return err
	})
	return int(count), err
}

// Log implements [store.Store].
func (s *Store) Log(ctx context.Context, query store.LogQuery) ([]store.Entry, error) {
	page := packing.Page{Query: query}
	err := s.read(ctx, func(c *conn) error {
		return c.runUntil(sqltext.Log(query), func(row *sqlite3.Stmt) error { return page.Add(scanRow(row)) })
	})
	return page.Entries, err
}

// Commit implements [store.Store]. Once the writer has taken a commit, Commit
// waits for its outcome whatever becomes of ctx.
func (s *Store) Commit(ctx context.Context, commit store.Commit) error {
	request := request{commit: commit, topics: commit.Topics(), outcome: make(chan error, 1)}
	select {
	case s.writer.turn <- struct{}{}:
		s.writer.lead(request)
	case s.writer.requests <- request:
	case <-s.closing:
		return unavailable(s.path, errClosed)
	case <-ctx.Done():
		return ctx.Err()
	}
	err := <-request.outcome
	if errors.Is(err, store.ErrConflict) {
		return err
	}
	return unavailable(s.path, err)
}

// Watch implements [store.Store].
func (s *Store) Watch(topic store.Topic) (changed <-chan struct{}, stop func()) {
	changed, stop = s.hub.Watch(topic)
	select {
	case s.writer.watched <- struct{}{}:
	default:
	}
	return changed, stop
}

// Close waits for reads and writes under way, and closes the file.
func (s *Store) Close() error { return s.close() }

func (s *Store) shutDown() (err error) {
	close(s.closing)
	for range maxReaders {
		s.permits <- struct{}{}
	}
	for len(s.idle) > 0 {
		err = errors.Join(err, (<-s.idle).close())
	}
	s.writer.turn <- struct{}{} // for good
	return unavailable(s.path, errors.Join(err, s.writer.conn.close()))
}
