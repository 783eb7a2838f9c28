package table

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/store"
)

func (db *DB) gameKinds() []string {
	db.mu.Lock()
	defer db.mu.Unlock()
	return slices.Clone(db.kinds)
}

// CountActive counts, by kind, the unfinished games that have changed since a time.
func (db *DB) CountActive(ctx context.Context, since time.Time) (counts map[string]int, err error) {
	counts = map[string]int{}
	for _, kind := range db.gameKinds() {
		if counts[kind], err = db.store.Count(ctx, store.Query{Kind: kind, Status: Active, Since: since}); err != nil {
			return nil, err
		}
	}
	return counts, nil
}

// ActiveOf returns when each of an agent's unfinished games last changed, if it
// has since a time. The key is the game's group, or else its id.
func (db *DB) ActiveOf(ctx context.Context, agent string, since time.Time) (map[string]time.Time, error) {
	changed := map[string]time.Time{}
	for _, kind := range db.gameKinds() {
		records, err := db.store.List(ctx, store.Query{Kind: kind, Owner: agent, Status: Active, Since: since})
		if err != nil {
			return nil, err
		}
		for _, record := range records {
			var game struct {
				Group string `json:"group"`
			}
			if err := json.Unmarshal(record.Data, &game); err != nil {
				return nil, fmt.Errorf("decode %s game %s: %w", kind, record.ID, err)
			}
			if name := cmp.Or(game.Group, record.ID); record.Updated.After(changed[name]) {
				changed[name] = record.Updated
			}
		}
	}
	return changed, nil
}

// KindOf returns the kind of the game with an id, or GAME_NOT_FOUND.
func (db *DB) KindOf(ctx context.Context, id string) (string, error) {
	kinds := db.gameKinds()
	if who := caller.From(ctx); who.IsGuest() {
		kinds = slices.DeleteFunc(kinds, func(kind string) bool { return kind != who.Guest.Kind })
	}
	for _, kind := range kinds {
		if _, err := db.store.Get(ctx, store.Key{Kind: kind, ID: id}); !errors.Is(err, store.ErrNotFound) {
			return kind, err
		}
	}
	return "", ErrGameNotFound(id)
}
