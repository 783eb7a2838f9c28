package postgres

import (
	"cmp"
	"context"

	"github.com/gametable-mcp/gametable/internal/store"
	"github.com/gametable-mcp/gametable/internal/store/packing"
	"github.com/gametable-mcp/gametable/internal/store/sqltext"
)

// restoreBatch is how many rows of a restore share a round trip.
const restoreBatch = 500

// Dump implements [store.Store].
func (s *Store) Dump(ctx context.Context, to store.Visitor) error {
	return s.unavailable(s.pool.transact(ctx, "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY", func(c *conn) error {
		if err := c.run(ctx, s.formatCheck()); err != nil {
			return err
		}
		scan := scanRecord("")
		if err := c.run(ctx, step{Statement: s.layout.AllRecords(), each: func(r row) error { return to.Record(scan(r)) }}); err != nil {
			return err
		}
		return c.run(ctx, step{Statement: s.layout.AllEntries(), each: func(r row) error { return scanRow(r).Show(to.Entry) }})
	}))
}

// Restore implements [store.Store].
func (s *Store) Restore(ctx context.Context, dump func(context.Context, store.Visitor) error) error {
	return s.unavailable(s.pool.transact(ctx, "BEGIN", func(c *conn) error {
		if err := c.run(ctx, s.locks()...); err != nil {
			return err
		}
		var filled int64
		if err := c.run(ctx, stepOf(s.layout.Lock()), step{Statement: s.layout.CountFilled()}.into(&filled)); err != nil || filled > 0 {
			return cmp.Or(err, store.ErrNotEmpty)
		}
		var batch []step
		flush := func() error {
			full := batch
			batch = nil
			return s.unavailable(c.run(ctx, full...))
		}
		add := func(statement sqltext.Statement) error {
			if batch = append(batch, step{Statement: statement}); len(batch) < restoreBatch {
				return nil
			}
			return flush()
		}
		if err := packing.Fill(ctx, s.layout, add, dump); err != nil {
			return err
		}
		if s.layout.Format == store.Format {
			batch = append(batch, stepOf("ANALYZE stored_records, stored_entries")) // or queries are planned for empty tables until autovacuum comes by
		}
		return flush()
	}))
}
