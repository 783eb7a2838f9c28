package postgres

import (
	"context"
	"log/slog"

	"github.com/gametable-mcp/gametable/internal/store"
	"github.com/gametable-mcp/gametable/internal/store/packing"
	"github.com/gametable-mcp/gametable/internal/store/sqltext"
)

// A packingTx implements [packing.Tx].
type packingTx struct {
	ctx   context.Context
	conn  *conn
	store *Store
}

func (p packingTx) Rows(s sqltext.Statement) (rows []packing.Row, err error) {
	err = p.conn.run(p.ctx, collect(s, scanRow, &rows))
	return rows, err
}

func (p packingTx) Exec(s sqltext.Statement) error { return p.conn.run(p.ctx, step{Statement: s}) }

func (p packingTx) Hold(stream string) error {
	return p.conn.run(p.ctx, p.store.locks(lockName(stream))...)
}

// scanRow reads [sqltext.EntryColumns].
func scanRow(r row) packing.Row {
	return packing.Row{Entry: store.Entry{Stream: r.text(0), Seq: r.integer(1), Data: r.bytes(2)}, First: r.integer(3), Block: r.bytes(4)}
}

// pack runs work in a transaction of its own. That need not wait for the disk:
// if a crash takes it back, the entries are loose again.
func (s *Store) pack(ctx context.Context, work func(packing.Tx) error) error {
	ctx, cancel := context.WithTimeout(ctx, statementTimeout)
	defer cancel()
	const begin = "BEGIN; SET LOCAL synchronous_commit = off"
	return s.unavailable(s.pool.transact(ctx, begin, func(c *conn) error { return work(packingTx{ctx, c, s}) }))
}

// packBacklog takes one log in a transaction, since holding several could deadlock with a commit.
func (s *Store) packBacklog(ctx context.Context, log *slog.Logger) {
	packing.Backlog{Log: log, Transact: s.pack, Count: func(ctx context.Context, query sqltext.Statement) (count int64, err error) {
		err = s.pool.run(ctx, step{Statement: query}.into(&count))
		return count, s.unavailable(err)
	}}.Work(ctx)
}
