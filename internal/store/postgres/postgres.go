// Package postgres is the store in a PostgreSQL database, which any number of
// servers may share. It touches four tables in the connection's current
// schema, and one notification channel.
package postgres

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"sync"
	"time"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/gametable-mcp/gametable/internal/store"
	"github.com/gametable-mcp/gametable/internal/store/packing"
	"github.com/gametable-mcp/gametable/internal/store/sqltext"
)

const (
	connectTimeout = 5 * time.Second
	// statementTimeout bounds one read or commit, so that a silent database fails calls instead of hanging them.
	statementTimeout = 20 * time.Second
)

// Store implements [store.Store].
type Store struct {
	store.Hub
	pool pool
	// name says which database, without the password.
	name string

	layout   sqltext.Layout
	patience time.Duration
	log      *slog.Logger

	stop       context.CancelFunc
	background sync.WaitGroup
}

var dialect = sqltext.Dialect{Table: "stored_records", AmongOwners: "owner = ANY (ARRAY(%s))"}

// Open connects to the database at url and brings its tables up to date.
func Open(ctx context.Context, url string) (*Store, error) {
	return OpenWith(ctx, url, store.Options{})
}

// OpenWith is [Open] with options.
func OpenWith(ctx context.Context, url string, options store.Options) (*Store, error) {
	options = options.WithDefaults()
	config, size, err := parseURL(url)
	if err != nil {
		return nil, err
	}
	s := &Store{
		pool:     newPool(config, size),
		name:     fmt.Sprintf("PostgreSQL database %q at %s:%d", config.Database, config.Host, config.Port),
		patience: options.Patience,
		log:      options.Log,
	}
	if err := s.upgrade(ctx, options); err != nil {
		s.pool.Close()
		return nil, s.unavailable(err)
	}
	ctx, s.stop = context.WithCancel(context.WithoutCancel(ctx))
	s.background.Go(func() { s.listen(ctx, config) })
	if options.Format == store.Format {
		s.background.Go(func() { s.packBacklog(ctx, options.Log) })
	}
	return s, nil
}

// Format returns the format that the tables have.
func (s *Store) Format() int { return s.layout.Format }

// Close implements [store.Store].
func (s *Store) Close() error {
	s.stop()
	s.background.Wait()
	s.pool.Close()
	return nil
}

func (s *Store) unavailable(err error) error {
	var advice string
	switch _, unreachable := errors.AsType[*pgconn.ConnectError](err); {
	case err == nil, errors.Is(err, context.Canceled), errors.Is(err, store.ErrConflict), errors.Is(err, store.ErrNotEmpty), errors.Is(err, store.ErrUnavailable):
		return err
	case errors.Is(err, store.ErrUpgraded):
		return fmt.Errorf("%w: %s: %w", store.ErrUnavailable, s.name, err)
	case codeOf(err) == insufficientPrivilege:
		advice = " (a store is made or upgraded by the owner of its schema; any other user needs SELECT, INSERT, UPDATE and DELETE on its tables)"
	case codeOf(err) == noSuchSchema:
		advice = " (the schema that the URL's search_path names does not exist: create it first)"
	case unreachable:
		advice = " (check that it is running, and that the URL's host, user, password and database are right)"
	}
	return fmt.Errorf("%w: %s: %s%s", store.ErrUnavailable, s.name, strings.Join(strings.Fields(err.Error()), " "), advice)
}

// query returns a statement's rows.
func query[T any](ctx context.Context, s *Store, statement sqltext.Statement, scan func(row) T) (items []T, _ error) {
	err := s.persist(ctx, func() error {
		ctx, cancel := context.WithTimeout(ctx, statementTimeout)
		defer cancel()
		items = nil
		// The format is checked afterwards, so that nothing of a newer one is ever returned.
		return s.pool.run(ctx, collect(statement, scan, &items), s.formatCheck())
	})
	if err != nil {
		return nil, s.unavailable(err)
	}
	return items, nil
}

// scanRecord reads [sqltext.RecordColumns], and then the kind unless it is given.
func scanRecord(kind string) func(row) store.Record {
	return func(r row) store.Record {
		record := store.Record{
			Key:     store.Key{Kind: kind, ID: r.text(0)},
			Owner:   r.text(1),
			Status:  r.text(2),
			Version: r.integer(3),
			Updated: time.UnixMicro(r.integer(4)),
			Data:    r.bytes(5),
		}
		if len(r) > 6 {
			record.Kind = r.text(6)
		}
		return record
	}
}

// Get implements [store.Store].
func (s *Store) Get(ctx context.Context, key store.Key) (store.Record, error) {
	records, err := query(ctx, s, sqltext.Get(key), scanRecord(key.Kind))
	if len(records) == 0 {
		return store.Record{}, cmp.Or(err, store.ErrNotFound)
	}
	return records[0], nil
}

// List implements [store.Store].
func (s *Store) List(ctx context.Context, q store.Query) ([]store.Record, error) {
	statement, err := sqltext.List(dialect, q)
	if err != nil {
		return nil, err
	}
	return query(ctx, s, statement, scanRecord(q.Kind))
}

// Count implements [store.Store].
func (s *Store) Count(ctx context.Context, q store.Query) (int, error) {
	counts, err := query(ctx, s, sqltext.Count(dialect, q), func(r row) int { return int(r.integer(0)) })
	if err != nil {
		return 0, err
	}
	return counts[0], nil
}

// Log implements [store.Store].
func (s *Store) Log(ctx context.Context, q store.LogQuery) ([]store.Entry, error) {
	rows, err := query(ctx, s, sqltext.Log(q), scanRow)
	page := packing.Page{Query: q}
	for i := 0; i < len(rows) && err == nil; i++ {
		err = page.Add(rows[i])
	}
	return page.Entries, s.unavailable(err)
}
