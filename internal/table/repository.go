package table

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/gametable-mcp/gametable/gen/coreapi"
	"github.com/gametable-mcp/gametable/internal/store"
)

// The statuses under which tables are stored.
const (
	Active   = "active"
	Finished = "finished"
)

// recordFormat starts every record and action that is stored. It follows the store's format.
const recordFormat = 3

var formatMark = fmt.Appendf(nil, `{"format":%d,`, recordFormat)

// A Repository keeps all tables of one game. S is the game's state and E one of
// its events; both must survive a round trip through JSON.
//
// A table is one record, and each version of it adds an entry to two logs: the
// record as it then was, and the action that made it. A repository does not ask
// who is calling: that is the referee's business.
type Repository[S, E any] struct {
	// Deleted, if set, removes what else is kept of a table, in the commit that deletes it.
	Deleted func(ctx context.Context, tx *Tx, id string) error

	db        *DB
	kind      string
	migration Migration[S, E]
	cache     *cache[S, E]
}

// NewRepository returns the repository of a game, whose name is also its records' kind.
func NewRepository[S, E any](db *DB, kind string, migration Migration[S, E]) *Repository[S, E] {
	db.mu.Lock()
	defer db.mu.Unlock()
	if !slices.Contains(db.kinds, kind) {
		db.kinds = append(db.kinds, kind)
	}
	return &Repository[S, E]{db: db, kind: kind, migration: migration, cache: newCache[S, E]()}
}

// stored is a table as its record and its log of states hold it.
type stored[S any] struct {
	*Table[S]
	Joined []string `json:"joined,omitempty"`
	Chain  chain    `json:"chain,omitzero"`
}

func (r *Repository[S, E]) key(id string) store.Key  { return store.Key{Kind: r.kind, ID: id} }
func (r *Repository[S, E]) states(id string) string  { return r.kind + "/" + id + "/states" }
func (r *Repository[S, E]) actions(id string) string { return r.kind + "/" + id + "/actions" }

func (r *Repository[S, E]) decode(id, owner string, data []byte) (*Table[S], error) {
	t := &Table[S]{ID: id, Owner: owner}
	decode := r.migrate
	if bytes.HasPrefix(data, formatMark) {
		decode = decodeRecord
	}
	if err := decode(data, t); err != nil {
		return nil, fmt.Errorf("decode %s table %s: %w", r.kind, id, err)
	}
	t.Renumber()
	return t, nil
}

// open is decode for a table's present record, which is likely to be wanted again.
func (r *Repository[S, E]) open(record store.Record) (*Table[S], error) {
	if t := r.cache.table(record.ID, record.Data); t != nil {
		return t, nil
	}
	t, err := r.decode(record.ID, record.Owner, record.Data)
	if err != nil {
		return nil, err
	}
	r.cache.keepTable(record.Data, t)
	return t, nil
}

func decodeRecord[S any](data []byte, t *Table[S]) error {
	record := stored[S]{Table: t}
	err := unmarshal(data, &record)
	t.joined, t.chain = record.Joined, record.Chain
	return err
}

// ErrGameNotFound is the refusal of an id that names no table which the caller may see.
func ErrGameNotFound(id string) error {
	return coreapi.ErrGameNotFound("Check the id, or list your games to find it.", coreapi.GameNotFoundData{GameID: id})
}

// Load returns a table as it is now, or GAME_NOT_FOUND.
func (r *Repository[S, E]) Load(ctx context.Context, id string) (*Table[S], error) {
	record, err := r.db.store.Get(ctx, r.key(id))
	if errors.Is(err, store.ErrNotFound) {
		return nil, ErrGameNotFound(id)
	}
	if err != nil {
		return nil, err
	}
	return r.open(record)
}

// Rewind returns a table as it was at a version, or VERSION_NOT_FOUND.
func (r *Repository[S, E]) Rewind(ctx context.Context, now *Table[S], version int) (*Table[S], error) {
	if version == now.Version {
		return now, nil
	}
	if version < 1 || version > now.Version {
		return nil, coreapi.ErrVersionNotFound(fmt.Sprintf("Ask for a version from 1 to %d.", now.Version),
			coreapi.VersionNotFoundData{Version: version, CurrentVersion: now.Version})
	}
	data, err := r.loggedState(ctx, now.ID, version)
	if err != nil {
		return nil, err
	}
	return r.decode(now.ID, now.Owner, data)
}

// A table's options can be large and never change, so they have a record of their own.
func optionsKey(kind, id string) store.Key { return store.Key{Kind: kind + "/options", ID: id} }

// NotesKey names a record in which a game may keep what is said about a table, such
// as a review. Writing it makes no version, and it is deleted with the table.
func NotesKey(kind, id string) store.Key { return store.Key{Kind: kind + "/notes", ID: id} }

// KeepOptions stores what a new table's creator chose.
func (c *Change[S, E]) KeepOptions(options json.RawMessage) error {
	return c.Tx.Put(optionsKey(c.kind, c.ID), Labels{Owner: c.Owner}, options)
}

// Options returns what a table was created with, which may be nil.
func (r *Repository[S, E]) Options(ctx context.Context, t *Table[S]) (json.RawMessage, error) {
	record, err := r.db.store.Get(ctx, optionsKey(r.kind, t.ID))
	if errors.Is(err, store.ErrNotFound) {
		return t.InferredOptions, nil
	}
	return record.Data, err
}
