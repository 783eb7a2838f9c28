package holdings

import (
	"context"
	"errors"
	"fmt"

	"github.com/gametable-mcp/gametable/internal/store"
	"github.com/gametable-mcp/gametable/internal/table"
)

// Recount measures what each agent keeps, and corrects the running counts that
// quotas go by. What is stored meanwhile may be counted twice, until the next time.
func Recount(ctx context.Context, s store.Store, db *table.DB) error {
	counted, err := db.SavedUsage(ctx)
	if err != nil {
		return err
	}
	inventory, err := Take(ctx, s, db)
	if err != nil {
		return err
	}
	for _, item := range inventory.Items {
		counted[item.Agent()] -= item.Bytes
	}
	for agent, excess := range counted {
		if excess != 0 {
			err = errors.Join(err, db.CorrectUsage(ctx, agent, -excess))
		}
	}
	return err
}

// CountedMark is the key of the record which says that a store has been counted in its present format.
func CountedMark() store.Key { return store.Key{Kind: "storage-counted", ID: fmt.Sprint(store.Format)} }

// CountOnce recounts a store that lacks the mark, as after an upgrade. Of servers
// that start together, one does it.
func CountOnce(ctx context.Context, s store.Store, db *table.DB) error {
	mark := store.Record{Key: CountedMark(), Data: []byte("{}")}
	if _, err := s.Get(ctx, mark.Key); !errors.Is(err, store.ErrNotFound) {
		return err
	}
	switch err := s.Commit(ctx, store.Commit{Puts: []store.Record{mark}}); {
	case errors.Is(err, store.ErrConflict):
		return nil
	case err != nil:
		return err
	}
	err := Recount(ctx, s, db)
	if mark.Version = 1; err != nil { // the next start tries again
		err = errors.Join(err, s.Commit(context.WithoutCancel(ctx), store.Commit{Deletes: []store.Record{mark}}))
	}
	return err
}
