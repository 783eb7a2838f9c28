package sqlite

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/ncruces/go-sqlite3"

	"github.com/gametable-mcp/gametable/internal/store"
	"github.com/gametable-mcp/gametable/internal/store/packing"
	"github.com/gametable-mcp/gametable/internal/store/sqltext"
)

// apart runs a long transaction on a connection of its own, which rolls back
// whatever is not committed when it closes.
func (s *Store) apart(begin string, work func(*conn) error) error {
	c, err := connect(s.path)
	if err != nil {
		return unavailable(s.path, err)
	}
	transact := func() error {
		if err := c.db.Exec(begin); err != nil {
			return err
		}
		if err := c.requireFormat(s.layout); err != nil {
			return err
		}
		if err := work(c); err != nil {
			return err
		}
		return c.exec("COMMIT")
	}
	err = errors.Join(transact(), c.close())
	if errors.Is(err, store.ErrNotEmpty) || errors.Is(err, store.ErrUnavailable) {
		return err
	}
	return unavailable(s.path, err)
}

// Dump implements [store.Store].
func (s *Store) Dump(ctx context.Context, to store.Visitor) error {
	err := s.apart("BEGIN", func(c *conn) error {
		err := c.runUntil(s.layout.AllRecords(), func(row *sqlite3.Stmt) error {
			return cmp.Or(ctx.Err(), to.Record(scanRecord(row.ColumnText(6), row)))
		})
		if err != nil {
			return err
		}
		return c.runUntil(s.layout.AllEntries(), func(row *sqlite3.Stmt) error { return cmp.Or(ctx.Err(), scanRow(row).Show(to.Entry)) })
	})
	s.shrinkLog()
	return err
}

// shrinkLog empties the write-ahead log, which holds all that was written during
// a long transaction. If others are in the way, their next writes will do it.
func (s *Store) shrinkLog() {
	c, err := connect(s.path)
	if err != nil {
		return
	}
	// The first checkpoint does the work, and keeps no writer waiting.
	_ = errors.Join(c.db.BusyTimeout(time.Second), c.db.Exec("PRAGMA wal_checkpoint(PASSIVE); PRAGMA wal_checkpoint(TRUNCATE)"), c.close())
}

// Restore implements [store.Store].
func (s *Store) Restore(ctx context.Context, dump func(context.Context, store.Visitor) error) error {
	return s.apart("PRAGMA synchronous = FULL; BEGIN IMMEDIATE", func(c *conn) error {
		if filled, err := c.integer(s.layout.CountFilled()); err != nil || filled > 0 {
			return cmp.Or(err, store.ErrNotEmpty)
		}
		exec := func(statement sqltext.Statement) error { return unavailable(s.path, c.Exec(statement)) }
		err := packing.Fill(ctx, s.layout, exec, dump)
		if err == nil && s.layout.Format > 1 {
			_, err = c.noteChange(nil)
		}
		return err
	})
}
