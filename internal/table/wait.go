package table

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
	"github.com/gametable-mcp/gametable/internal/store"
)

// Wait returns a table as soon as it has moved on from a version, whichever process
// moved. When the time is up, or the connection is winding down, it returns the table as it stands.
func (r *Repository[S, E]) Wait(ctx context.Context, id string, version int, timeout time.Duration) (*Table[S], error) {
	defer caller.Waiting(ctx)()
	changed, stop := r.db.store.Watch(store.Topic{Kind: r.kind, ID: id})
	defer stop()
	timeUp := time.After(timeout)
	for last := false; ; {
		t, err := r.Load(ctx, id)
		if err != nil || t.Version != version || last {
			return t, err
		}
		select {
		case <-changed:
		case <-timeUp:
			last = true
		case <-caller.Leaving(ctx):
			last = true
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

// watchedLatest is how many of an owner's latest records are looked at. It is above
// 1 for a change that a server stamps with a clock that is a little behind.
const watchedLatest = 16

// WatchOwned follows all of an agent's records of one kind from now on.
func (db *DB) WatchOwned(ctx context.Context, kind, agent string) (contract.Watch, error) {
	return db.follow(ctx, store.Topic{Kind: kind, Owner: agent}, func(ctx context.Context) ([]store.Record, error) {
		// Records stamped in the future stay ahead of every change, so it looks past them.
		query := store.Query{Kind: kind, Owner: agent, Newest: true, Bare: true, Limit: watchedLatest}
		var latest []store.Record
		for now := time.Now(); ; {
			page, err := db.store.List(ctx, query)
			if latest = append(latest, page...); len(page) < watchedLatest || !page[len(page)-1].Updated.After(now) {
				return latest, err
			}
			query.After = page[len(page)-1].Cursor(true)
		}
	})
}

// Watch follows one record, which need not exist yet, from now on.
func (db *DB) Watch(ctx context.Context, key store.Key) (contract.Watch, error) {
	return db.follow(ctx, store.Topic{Kind: key.Kind, ID: key.ID}, func(ctx context.Context) ([]store.Record, error) {
		record, err := db.store.Get(ctx, key)
		if errors.Is(err, store.ErrNotFound) {
			err = nil
		}
		return []store.Record{{Key: record.Key, Version: record.Version}}, err
	})
}

// follow turns the store's signals, which may be spurious, into real changes
// of the records that look returns.
func (db *DB) follow(ctx context.Context, topic store.Topic, look func(context.Context) ([]store.Record, error)) (contract.Watch, error) {
	seen, err := look(ctx)
	if err != nil {
		return nil, err
	}
	return func(ctx context.Context) error {
		defer caller.Waiting(ctx)()
		changed, stop := db.store.Watch(topic)
		defer stop()
		for {
			now, err := look(ctx)
			if err != nil {
				return err
			}
			if !slices.EqualFunc(now, seen, func(a, b store.Record) bool { return a.ID == b.ID && a.Version == b.Version }) {
				seen = now
				return nil
			}
			select {
			case <-changed:
			case <-ctx.Done():
				return ctx.Err()
			}
		}
	}, nil
}
