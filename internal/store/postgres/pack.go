package postgres

import (
	"context"
	"log/slog"

	"github.com/jackc/pgx/v5"

	"github.com/gametable-mcp/gametable/internal/store/packing"
	"github.com/gametable-mcp/gametable/internal/store/sqltext"
)

// A packingTx implements [packing.Tx].
type packingTx struct {
	ctx   context.Context
	tx    pgx.Tx
	store *Store
}

func (p packingTx) Rows(s sqltext.Statement) ([]packing.Row, error) {
	rows, _ := p.tx.Query(p.ctx, s.SQL, s.Args...) // CollectRows returns its error
	return pgx.CollectRows(rows, scanRow)
}

func (p packingTx) Exec(s sqltext.Statement) error {
	_, err := p.tx.Exec(p.ctx, s.SQL, s.Args...)
	return err
}

func (p packingTx) Hold(stream string) error { return p.store.hold(p.ctx, p.tx, lockName(stream)) }

// scanRow reads [sqltext.EntryColumns].
func scanRow(row pgx.CollectableRow) (r packing.Row, err error) {
	err = row.Scan(&r.Stream, &r.Seq, &r.Data, &r.First, &r.Block)
	return r, err
}

// pack runs work in a transaction of its own. That need not wait for the disk:
// if a crash takes it back, the entries are loose again.
func (s *Store) pack(ctx context.Context, work func(packing.Tx) error) error {
	ctx, cancel := context.WithTimeout(ctx, statementTimeout)
	defer cancel()
	options := pgx.TxOptions{BeginQuery: "BEGIN; SET LOCAL synchronous_commit = off"}
	return s.unavailable(pgx.BeginTxFunc(ctx, s.pool, options, func(tx pgx.Tx) error { return work(packingTx{ctx, tx, s}) }))
}

// packBacklog takes one log in a transaction, since holding several could deadlock with a commit.
func (s *Store) packBacklog(ctx context.Context, log *slog.Logger) {
	packing.Backlog{Log: log, Transact: s.pack, Count: func(ctx context.Context, query sqltext.Statement) (count int64, err error) {
		err = s.pool.QueryRow(ctx, query.SQL, query.Args...).Scan(&count)
		return count, s.unavailable(err)
	}}.Work(ctx)
}
