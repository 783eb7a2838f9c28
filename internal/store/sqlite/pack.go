package sqlite

import (
	"context"
	"log/slog"
	"time"

	"github.com/ncruces/go-sqlite3"

	"github.com/gametable-mcp/gametable/internal/store/packing"
	"github.com/gametable-mcp/gametable/internal/store/sqltext"
)

// backlogTurn is how long packing keeps moves waiting.
const backlogTurn = 15 * time.Millisecond

// Rows implements [packing.Tx].
func (c *conn) Rows(s sqltext.Statement) (rows []packing.Row, err error) {
	err = c.run(s, func(row *sqlite3.Stmt) { rows = append(rows, scanRow(row)) })
	return rows, err
}

// Exec implements [packing.Tx].
func (c *conn) Exec(s sqltext.Statement) error { return c.run(s, nil) }

// Hold implements [packing.Tx]. A transaction holds the whole file already.
func (c *conn) Hold(string) error { return nil }

// scanRow reads [sqltext.EntryColumns].
func scanRow(row *sqlite3.Stmt) (r packing.Row) {
	r.Stream, r.Seq, r.Data = row.ColumnText(0), row.ColumnInt64(1), row.ColumnBlob(2, nil)
	r.First, r.Block = row.ColumnInt64(3), row.ColumnBlob(4, nil)
	return r
}

func (s *Store) packBacklog(ctx context.Context, log *slog.Logger) {
	packing.Backlog{
		Turn: backlogTurn, Log: log,
		Count: func(ctx context.Context, query sqltext.Statement) (count int64, err error) {
			err = s.read(ctx, func(c *conn) error {
				count, err = c.integer(query)
				return err
			})
			return count, err
		},
		Transact: func(ctx context.Context, work func(packing.Tx) error) error {
			select {
			case s.writer.turn <- struct{}{}:
				defer s.writer.endTurn()
			case <-ctx.Done():
				return ctx.Err()
			}
			return unavailable(s.path, s.writer.write(func() error { return work(s.writer.conn) }))
		},
	}.Work(ctx)
}
