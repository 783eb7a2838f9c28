package postgres

import (
	"cmp"
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/gametable-mcp/gametable/internal/store"
	"github.com/gametable-mcp/gametable/internal/store/packing"
	"github.com/gametable-mcp/gametable/internal/store/sqltext"
)

// restoreBatch is how many rows of a restore share a round trip.
const restoreBatch = 500

// Dump implements [store.Store].
func (s *Store) Dump(ctx context.Context, to store.Visitor) error {
	snapshot := pgx.TxOptions{IsoLevel: pgx.RepeatableRead, AccessMode: pgx.ReadOnly}
	return s.unavailable(pgx.BeginTxFunc(ctx, s.pool, snapshot, func(tx pgx.Tx) error {
		check := &pgx.Batch{}
		s.queueFormatCheck(check)
		if err := tx.SendBatch(ctx, check).Close(); err != nil {
			return err
		}
		if err := visit(ctx, tx, s.layout.AllRecords().SQL, scanRecord(""), to.Record); err != nil {
			return err
		}
		return visit(ctx, tx, s.layout.AllEntries().SQL, scanRow, func(row packing.Row) error { return row.Show(to.Entry) })
	}))
}

func visit[T any](ctx context.Context, tx pgx.Tx, sql string, scan pgx.RowToFunc[T], show func(T) error) error {
	rows, _ := tx.Query(ctx, sql) // rows.Err returns its error
	defer rows.Close()
	for rows.Next() {
		item, err := scan(rows)
		if err == nil {
			err = show(item)
		}
		if err != nil {
			return err
		}
	}
	return rows.Err()
}

// Restore implements [store.Store].
func (s *Store) Restore(ctx context.Context, dump func(context.Context, store.Visitor) error) error {
	return s.unavailable(pgx.BeginFunc(ctx, s.pool, func(tx pgx.Tx) error {
		if err := s.hold(ctx, tx); err != nil {
			return err
		}
		if _, err := tx.Exec(ctx, s.layout.Lock()); err != nil {
			return err
		}
		var rows int
		if err := tx.QueryRow(ctx, s.layout.CountFilled().SQL).Scan(&rows); err != nil || rows > 0 {
			return cmp.Or(err, store.ErrNotEmpty)
		}
		batch := &pgx.Batch{}
		flush := func() error {
			full := batch
			batch = &pgx.Batch{}
			return s.unavailable(tx.SendBatch(ctx, full).Close())
		}
		add := func(statement sqltext.Statement) error {
			if batch.Queue(statement.SQL, statement.Args...); batch.Len() < restoreBatch {
				return nil
			}
			return flush()
		}
		if err := packing.Fill(ctx, s.layout, add, dump); err != nil {
			return err
		}
		if s.layout.Format == store.Format {
			batch.Queue("ANALYZE stored_records, stored_entries") // or queries are planned for empty tables until autovacuum comes by
		}
		return flush()
	}))
}
