package table

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/gametable-mcp/gametable/gen/coreapi"
	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
	"github.com/gametable-mcp/gametable/internal/store"
)

// An agent's tables are those that it created and those at which it has taken a
// seat. For the second sort it owns an empty record, written whenever the table
// is, so that both sorts list and can be watched in the same way.
func joinedKind(kind string) string { return kind + "/joined" }

func (r *Repository[S, E]) joinedKey(id, agent string) store.Key {
	return store.Key{Kind: joinedKind(r.kind), ID: id + "/" + agent}
}

// listFor puts the table into the list of an agent that has a seat at it, or is expected.
func (t *Table[S]) listFor(agent string) {
	if agent == "" || agent == t.Owner || strings.HasPrefix(agent, caller.GuestPrefix) {
		return
	}
	if !slices.Contains(t.joined, agent) {
		t.joined = append(t.joined, agent)
	}
}

// A Filter selects a page of the calling agent's games.
type Filter struct {
	// Status is Active, Finished, or "" for both.
	Status string
	// Prefix is the start of the id.
	Prefix string
	// Limit is 50 if it is 0.
	Limit int
	// Cursor is what List returned with the page before.
	Cursor string
}

// List returns a page of the games that the calling agent created or joined,
// last changed first, and the cursor of the next page, which is empty after the last.
func (r *Repository[S, E]) List(ctx context.Context, f Filter) (games []*Table[S], next string, err error) {
	found, next, err := r.db.page(ctx, r.kind, f, false)
	if err != nil {
		return nil, "", err
	}
	for _, record := range found {
		var g *Table[S]
		if id, _, joined := strings.Cut(record.ID, "/"); joined {
			g, err = r.Load(ctx, id)
		} else {
			g, err = r.decode(id, record.Owner, record.Data)
		}
		if contract.IsError(err, coreapi.ErrNameGameNotFound) {
			continue // it has just been deleted
		}
		if err != nil {
			return nil, "", err
		}
		g.Cursor = record.Cursor(true)
		games = append(games, g)
	}
	return games, next, nil
}

// JoinedAndActive returns the unfinished tables of others that are in an agent's list. One that cannot be read is left out.
func (r *Repository[S, E]) JoinedAndActive(ctx context.Context, agent string) (tables []*Table[S], _ error) {
	if agent == "" {
		return nil, nil
	}
	records, err := r.db.store.List(ctx, store.Query{Kind: joinedKind(r.kind), Owner: agent, Status: Active, Bare: true})
	for _, record := range records {
		id, _, _ := strings.Cut(record.ID, "/")
		if t, err := r.Load(ctx, id); err == nil {
			tables = append(tables, t)
		}
	}
	return tables, err
}

// page returns the records behind [Repository.List]: games, and the empty ones of games that were joined.
func (db *DB) page(ctx context.Context, kind string, f Filter, bare bool) (found []store.Record, next string, _ error) {
	limit := cmp.Or(f.Limit, 50)
	query := store.Query{Owner: caller.From(ctx).Agent, Status: f.Status, Prefix: f.Prefix, Newest: true, After: f.Cursor, Limit: limit + 1, Bare: bare}
	for _, query.Kind = range []string{kind, joinedKind(kind)} {
		records, err := db.store.List(ctx, query)
		if errors.Is(err, store.ErrBadCursor) {
			return nil, "", contract.InvalidArgument("cursor", "Invalid value for cursor: give the one that came with the page before, or none for the first page.")
		}
		if err != nil {
			return nil, "", err
		}
		found = append(found, records...)
	}
	slices.SortFunc(found, func(a, b store.Record) int { return cmp.Or(b.Updated.Compare(a.Updated), cmp.Compare(b.ID, a.ID)) })
	if len(found) > limit {
		found = found[:limit]
		next = found[limit-1].Cursor(true)
	}
	return found, next, nil
}

// maxCompletions is as many as the protocol takes.
const maxCompletions = 100

// Complete returns the ids of the calling agent's games that start with prefix.
func (db *DB) Complete(ctx context.Context, kind, prefix string) (ids []string, _ error) {
	found, _, err := db.page(ctx, kind, Filter{Prefix: prefix, Limit: maxCompletions}, true)
	for _, record := range found {
		id, _, _ := strings.Cut(record.ID, "/")
		ids = append(ids, id)
	}
	return ids, err
}

// WatchList follows all of the calling agent's games from now on.
func (db *DB) WatchList(ctx context.Context, kind string) (contract.Watch, error) {
	owned, ownedErr := db.WatchOwned(ctx, kind, caller.From(ctx).Agent)
	joined, joinedErr := db.WatchOwned(ctx, joinedKind(kind), caller.From(ctx).Agent)
	return either(owned, joined), cmp.Or(ownedErr, joinedErr)
}

// either returns a watch that returns as soon as one of two does.
func either(a, b contract.Watch) contract.Watch {
	return func(ctx context.Context) error {
		ctx, stop := context.WithCancel(ctx)
		defer stop()
		ended := make(chan error, 2)
		go func() { ended <- a(ctx) }()
		go func() { ended <- b(ctx) }()
		first := <-ended
		stop()
		if <-ended == nil { // it saw a change before it was stopped
			return nil
		}
		return first
	}
}
