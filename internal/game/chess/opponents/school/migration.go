package school

import (
	"context"
	"errors"
	"fmt"

	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/store"
	"github.com/gametable-mcp/gametable/internal/table"
)

// Formats 1 and 2 kept the games in one log, from which none could be deleted, beside one digest.
const (
	oldStream = "chess/training-games"
	tableKind = "chess"
)

var oldDigestKey = store.Key{Kind: "chess/training", ID: "digest"}

// migrate turns that log into records, but for the games that have been deleted.
// It may be cut short, and may run in several processes at once.
func (s *School) migrate(ctx context.Context) error {
	const page = 50
	if s.migrated.Load() {
		return nil
	}
	ctx = caller.With(caller.Aside(ctx), caller.Caller{})
	query := store.LogQuery{Stream: oldStream, Limit: page}
	for {
		entries, err := s.store.Log(ctx, query)
		if err != nil {
			return fmt.Errorf("read the finished games: %w", err)
		}
		if len(entries) == 0 {
			break
		}
		if _, err := table.Transact(ctx, s.db, oldStream, func(tx *table.Tx) (bool, error) { return true, s.refile(ctx, tx, entries) }); err != nil {
			return fmt.Errorf("convert the finished games: %w", err)
		}
		query.After = entries[len(entries)-1].Seq
	}
	if query.After > 0 {
		if _, err := table.Transact(ctx, s.db, oldStream, func(tx *table.Tx) (bool, error) {
			tx.Drop(oldStream)
			return true, tx.Delete(oldDigestKey)
		}); err != nil {
			return fmt.Errorf("drop the log of finished games: %w", err)
		}
	}
	s.migrated.Store(true)
	return nil
}

// refile takes every game for private, since the log does not say.
func (s *School) refile(ctx context.Context, tx *table.Tx, entries []store.Entry) error {
	for _, entry := range entries {
		kept, err := decodeGame(entry.Data)
		if err != nil {
			return err
		}
		tableKey := store.Key{Kind: tableKind, ID: kept.SessionID}
		exists, tableErr := tx.Get(tableKey, &struct{}{})
		filed, recordErr := tx.Get(gameKey(kept.SessionID), &struct{}{})
		if err := errors.Join(tableErr, recordErr); err != nil {
			return err
		}
		if filed || !exists {
			continue
		}
		root, err := s.store.Get(ctx, tableKey)
		if err != nil {
			return err
		}
		kept.Digest = privateDigest(root.Owner)
		if err := file(tx, kept, table.Labels{}); err != nil { // its bytes have been counted once
			return err
		}
	}
	return nil
}
