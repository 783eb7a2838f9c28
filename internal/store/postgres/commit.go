package postgres

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"github.com/gametable-mcp/gametable/internal/store"
	"github.com/gametable-mcp/gametable/internal/store/packing"
	"github.com/gametable-mcp/gametable/internal/store/sqltext"
)

const (
	// writeTimeout is what each write adds to the time that a commit may take.
	writeTimeout     = 2 * time.Millisecond
	deadlockDetected = "40P01"
)

// Commit implements [store.Store]. Once begun, it runs to its end whatever
// becomes of ctx, so that the caller learns the outcome.
func (s *Store) Commit(ctx context.Context, commit store.Commit) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	writes := len(commit.Puts) + len(commit.Deletes) + len(commit.Appends)
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), statementTimeout+time.Duration(writes)*writeTimeout)
	defer cancel()
	tx, err := s.pool.Begin(ctx)
	if err != nil { // nothing has happened yet, so a dead connection is worth one more try
		s.pool.Reset()
		if tx, err = s.pool.Begin(ctx); err != nil {
			return s.unavailable(err)
		}
	}
	defer func() { _ = tx.Rollback(ctx) }() // does nothing after a commit

	topics := commit.Topics()
	if err := tx.SendBatch(ctx, s.batchOf(commit, topics)).Close(); err != nil {
		if failure, ok := errors.AsType[*pgconn.PgError](err); ok && failure.Code == deadlockDetected {
			return store.ErrConflict // with a large commit, over rows that both write
		}
		return s.unavailable(err)
	}
	if err := tx.Commit(ctx); err != nil {
		return s.unavailable(err)
	}
	s.Wake(topics...)
	for _, tail := range packing.Tails(commit) {
		_ = s.pack(ctx, tail.Pack) // the commit stands, and the log's next packing makes up for this one
	}
	return nil
}

func (s *Store) batchOf(commit store.Commit, topics []store.Topic) *pgx.Batch {
	batch := &pgx.Batch{}
	s.queueLocks(batch, lockNames(commit))
	for _, r := range commit.Checks {
		check := sqltext.Version(r.Key)
		batch.Queue(check.SQL, check.Args...).QueryRow(func(row pgx.Row) error {
			var version int64
			if err := row.Scan(&version); err != nil || version == r.Version {
				return err
			}
			return store.ErrConflict
		})
	}
	for _, write := range sqltext.Writes(commit) {
		batch.Queue(write.SQL, write.Args...).Exec(func(tag pgconn.CommandTag) error {
			if tag.RowsAffected() != 1 {
				return store.ErrConflict
			}
			return nil
		})
	}
	for _, stream := range commit.Drops {
		drop := sqltext.Drop(stream)
		batch.Queue(drop.SQL, drop.Args...)
	}
	payload, _ := json.Marshal(topics) // strings always encode
	if len(payload) > maxPayload {
		payload = nil
	}
	batch.Queue("SELECT pg_notify($1, $2)", channel, string(payload))
	return batch
}
