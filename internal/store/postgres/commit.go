package postgres

import (
	"context"
	"encoding/json"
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
	topics := commit.Topics()
	// unconfirmed is the transaction whose COMMIT was sent, and never answered.
	var unconfirmed int64
	err := s.persist(ctx, func() (err error) {
		writes := len(commit.Puts) + len(commit.Deletes) + len(commit.Appends)
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), statementTimeout+time.Duration(writes)*writeTimeout)
		defer cancel()
		if unconfirmed != 0 {
			if stands, err := s.stands(ctx, unconfirmed, commit); stands || err != nil {
				return err
			}
		}
		unconfirmed, err = s.commitOnce(ctx, s.batchOf(commit, topics))
		return err
	})
	if codeOf(err) == deadlockDetected {
		return store.ErrConflict // with a large commit, over rows that both write
	}
	if err != nil {
		return s.unavailable(err)
	}
	s.Wake(topics...)
	for _, tail := range packing.Tails(commit) {
		_ = s.pack(context.WithoutCancel(ctx), tail.Pack) // the commit stands, and the log's next packing makes up for this one
	}
	return nil
}

// commitOnce returns the id of its transaction, if it got as far as the COMMIT.
func (s *Store) commitOnce(ctx context.Context, batch *pgx.Batch) (id int64, _ error) {
	tx, err := s.pool.Begin(ctx)
	if err != nil {
		return 0, err
	}
	defer func() { _ = tx.Rollback(ctx) }() // does nothing after a commit
	batch.Queue("SELECT txid_current()").QueryRow(func(row pgx.Row) error { return row.Scan(&id) })
	if err := tx.SendBatch(ctx, batch).Close(); err != nil {
		return 0, err
	}
	return id, tx.Commit(ctx)
}

// stands reports whether a transaction was committed before its connection broke.
func (s *Store) stands(ctx context.Context, id int64, commit store.Commit) (bool, error) {
	const idInTheFuture = "22023" // a crash lost all trace of it
	status := "in progress"
	for status == "in progress" {
		time.Sleep(reconnectPause)
		err := s.pool.QueryRow(ctx, "SELECT txid_status($1)", id).Scan(&status)
		if codeOf(err) == idInTheFuture {
			return false, nil
		}
		if err != nil {
			return false, err
		}
	}
	if status != "committed" || len(commit.Puts) == 0 {
		return status == "committed", nil
	}
	// A lost id is given out again, so the record has the last word.
	var version int64
	check := sqltext.Version(commit.Puts[0].Key)
	err := s.pool.QueryRow(ctx, check.SQL, check.Args...).Scan(&version)
	return err == nil && version != commit.Puts[0].Version, err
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
