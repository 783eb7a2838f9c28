package postgres

import (
	"context"
	"encoding/json"
	"time"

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
		unconfirmed, err = s.commitOnce(ctx, s.stepsOf(commit, topics))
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
func (s *Store) commitOnce(ctx context.Context, steps []step) (sent int64, _ error) {
	err := s.pool.transact(ctx, "BEGIN", func(c *conn) error {
		var id int64
		err := c.run(ctx, append(steps, stepOf("SELECT txid_current()").into(&id))...)
		if err == nil {
			sent = id
		}
		return err
	})
	return sent, err
}

// stands reports whether a transaction was committed before its connection broke.
func (s *Store) stands(ctx context.Context, id int64, commit store.Commit) (bool, error) {
	const idInTheFuture = "22023" // a crash lost all trace of it
	status := "in progress"
	readStatus := stepOf("SELECT txid_status($1)", id)
	readStatus.each = func(r row) error {
		status = r.text(0)
		return nil
	}
	for status == "in progress" {
		time.Sleep(reconnectPause)
		err := s.pool.run(ctx, readStatus)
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
	err := s.pool.run(ctx, step{Statement: sqltext.Version(commit.Puts[0].Key)}.into(&version))
	return err == nil && version != commit.Puts[0].Version, err
}

func (s *Store) stepsOf(commit store.Commit, topics []store.Topic) []step {
	steps := s.locks(lockNames(commit)...)
	for _, record := range commit.Checks {
		steps = append(steps, step{Statement: sqltext.Version(record.Key), each: func(r row) error {
			return conflictUnless(r.integer(0) == record.Version)
		}})
	}
	for _, write := range sqltext.Writes(commit) {
		steps = append(steps, step{Statement: write, changed: func(rows int64) error { return conflictUnless(rows == 1) }})
	}
	for _, stream := range commit.Drops {
		steps = append(steps, step{Statement: sqltext.Drop(stream)})
	}
	payload, _ := json.Marshal(topics) // strings always encode
	if len(payload) > maxPayload {
		payload = nil
	}
	return append(steps, stepOf("SELECT pg_notify($1, $2)", channel, string(payload)))
}

func conflictUnless(holds bool) error {
	if holds {
		return nil
	}
	return store.ErrConflict
}
