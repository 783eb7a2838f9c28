package table

import (
	"context"
	"errors"
	"time"

	"github.com/gametable-mcp/gametable/internal/store"
)

// Delete removes a table, with its versions and tokens, unless allow refuses.
// It returns what allow made of the table, also to a repeated request.
func Delete[S, E, T any](ctx context.Context, r *Repository[S, E], id string, allow func(*Table[S]) (T, error)) (T, error) {
	return Transact(ctx, r.db, r.lockName(id), func(tx *Tx) (result T, _ error) {
		t, err := r.loadIn(tx, id)
		if err != nil {
			return result, err
		}
		if result, err = allow(t); err != nil {
			return result, err
		}
		return result, r.remove(tx, t)
	})
}

// Remove implements [Collection.Remove].
func (r *Repository[S, E]) Remove(ctx context.Context, id string, recordVersion int64) error {
	return r.db.run(ctx, r.lockName(id), func(tx *Tx) error {
		t, err := r.loadIn(tx, id)
		if err != nil {
			return err
		}
		if tx.slots[r.key(id)].Version != recordVersion {
			return errors.New("it has just changed: look again")
		}
		return r.remove(tx, t)
	})
}

func (r *Repository[S, E]) remove(tx *Tx, t *Table[S]) error {
	keys := []store.Key{r.key(t.ID), optionsKey(r.kind, t.ID), NotesKey(r.kind, t.ID), withdrawnKey(r.kind, t.ID)}
	for _, agent := range t.joined {
		keys = append(keys, r.joinedKey(t.ID, agent))
	}
	for _, key := range keys {
		if err := tx.Delete(key); err != nil {
			return err
		}
	}
	if r.Deleted != nil {
		if err := r.Deleted(tx.ctx, tx, t.ID); err != nil {
			return err
		}
	}
	r.cache.forget(t.ID)
	tx.Drop(r.states(t.ID))
	tx.Drop(r.actions(t.ID))
	tx.Drop(exchangesOf(r.kind, t.ID))
	if err := r.indexAlarm(tx, t.ID, t.Wake, time.Time{}); err != nil {
		return err
	}
	return r.indexTokens(tx, t.ID, t.Seats.credentials(), nil)
}
