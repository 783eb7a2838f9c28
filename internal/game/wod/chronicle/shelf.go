package chronicle

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/gametable-mcp/gametable/internal/game/wod/rules"
	"github.com/gametable-mcp/gametable/internal/store"
	"github.com/gametable-mcp/gametable/internal/table"
)

const headKind = "wod/chronicle"

// A Head is the part of a chronicle that every call reads.
type Head struct {
	// ID prefixes the chronicle's records, so that a new name moves the head alone.
	ID      string    `json:"id"`
	Name    string    `json:"name"`
	Rules   string    `json:"rules"`
	Created time.Time `json:"created"`
	// Version is 1 plus the number of changes.
	Version int `json:"version"`
	// Undoable and Redoable are the versions of the changes that an undo would take
	// back and a redo would bring back, or 0. Each tops a stack: see [Change.Previous].
	Undoable int `json:"undoable,omitempty"`
	Redoable int `json:"redoable,omitempty"`
	// Revised is the version of the latest undo or redo.
	Revised int     `json:"revised,omitempty"`
	Last    LastIDs `json:"last_ids"`
	// Unused marks, in a list, the default chronicle while nothing of it is stored.
	Unused bool `json:"-"`
}

// LastIDs holds the highest id given out of each kind. An undo leaves them, so none is reused.
type LastIDs struct {
	Character int `json:"character"`
	NPC       int `json:"npc"`
	Item      int `json:"item"`
	Effect    int `json:"effect"`
	Entry     int `json:"entry"`
	Roll      int `json:"roll"`
}

// A Shelf is one agent's chronicles.
type Shelf struct {
	Store store.Store
	DB    *table.DB
	Agent string
	// Default is the chronicle of calls that name none. It alone needs no
	// creating: it reads as empty until something is written to it. A shelf
	// with no Default holds only what has been stored.
	Default string
	// Rules is the rule set of new chronicles that choose none.
	Rules rules.Set
	// Seed makes the dice repeatable unless it is empty.
	Seed string
	// Player, if set, confines the books of the shelf to what that player may know.
	Player Player
}

// A getter decodes a record and reports whether there was one.
type getter func(key store.Key, into any) (bool, error)

func (s Shelf) direct(ctx context.Context) getter {
	return func(key store.Key, into any) (bool, error) {
		record, err := s.Store.Get(ctx, key)
		if errors.Is(err, store.ErrNotFound) {
			return false, nil
		}
		if err != nil {
			return false, err
		}
		return true, json.Unmarshal(record.Data, into)
	}
}

// headKey is unambiguous although an agent's name may hold any character: a key holds no slash.
func (s Shelf) headKey(name string) store.Key {
	return store.Key{Kind: headKind, ID: s.Agent + "/" + rules.Key(cmp.Or(name, s.Default))}
}

// IsDefault reports whether name is that of the default chronicle.
func (s Shelf) IsDefault(name string) bool {
	return s.Default != "" && s.headKey(name) == s.headKey("")
}

func newHead(name string, set rules.Set) Head {
	return Head{ID: rand.Text(), Name: name, Rules: set.Name, Created: time.Now().UTC().Truncate(time.Second), Version: 1}
}

func (s Shelf) open(ctx context.Context, get getter, name string) (*Book, error) {
	var head Head
	found, err := get(s.headKey(name), &head)
	switch {
	case err != nil:
		return nil, err
	case !found && !s.IsDefault(name):
		return nil, s.noSuchChronicle(ctx, name)
	case !found:
		head = newHead(s.Default, s.Rules)
	}
	set, err := rules.SetNamed(head.Rules)
	if err != nil {
		return nil, err
	}
	return &Book{Head: head, Set: set, Player: s.Player, ctx: ctx, store: s.Store, get: get, headKey: s.headKey(name)}, nil
}

func (s Shelf) noSuchChronicle(ctx context.Context, name string) error {
	heads, _, err := s.List(ctx, "", "", 20)
	if err != nil {
		return err
	}
	names := make([]string, len(heads))
	for i, head := range heads {
		names[i] = head.Name
	}
	return rules.NotFound.Errorf("Chronicle not found. Agent %s has no '%s', but has: %s. The tool wod_chronicles creates one.",
		s.Agent, rules.Clip(name, rules.MaxName), cmp.Or(strings.Join(names, ", "), "none")).Suggesting(name, names).
		Stating("There is no chronicle '%s'.", rules.Clip(name, rules.MaxName))
}

// Open returns a chronicle as it stands, for reading. An empty name is the default.
func (s Shelf) Open(ctx context.Context, name string) (*Book, error) {
	return s.open(ctx, s.direct(ctx), name)
}

// Watch returns a function that waits for the chronicle's next change or roll.
func (s Shelf) Watch(ctx context.Context, name string) (func(context.Context) error, error) {
	if _, err := s.Open(ctx, name); err != nil {
		return nil, err
	}
	return s.DB.Watch(ctx, s.headKey(name))
}

// List returns a page of the chronicles whose names start with prefix, in
// order of name, and the cursor of the next page if there is one.
func (s Shelf) List(ctx context.Context, prefix, cursor string, limit int) (heads []Head, next string, err error) {
	query := store.Query{Kind: headKind, Owner: s.Agent, Prefix: s.Agent + "/" + rules.Key(prefix), Limit: limit + 1}
	if cursor != "" {
		query.After = s.headKey(cursor).ID
	}
	records, err := s.Store.List(ctx, query)
	if err != nil {
		return nil, "", err
	}
	heads = make([]Head, min(len(records), limit))
	for i := range heads {
		if err := json.Unmarshal(records[i].Data, &heads[i]); err != nil {
			return nil, "", fmt.Errorf("decode chronicle: %w", err)
		}
	}
	if len(records) > limit {
		next = heads[limit-1].Name
	}
	if cursor != "" || s.Default == "" || !strings.HasPrefix(s.headKey("").ID, query.Prefix) {
		return heads, next, nil
	}
	stored, err := s.direct(ctx)(s.headKey(""), &Head{})
	if !stored {
		heads = append([]Head{newHead(s.Default, s.Rules)}, heads...)
		heads[0].Unused = true
	}
	return heads, next, err
}

// CheckName refuses what can't be a chronicle's name.
func CheckName(field, name string) error {
	if err := rules.CheckName(field, name); err != nil {
		return err
	}
	if rules.Key(name) == "" {
		return rules.Invalid(field, "a chronicle's name needs a letter or a digit")
	}
	return nil
}

// place writes a head under a name that must be free.
func (s Shelf) place(tx *table.Tx, head Head) error {
	var other Head
	taken, err := tx.Get(s.headKey(head.Name), &other)
	if err != nil {
		return err
	}
	if taken {
		return rules.Duplicate.Errorf("There is already a chronicle named '%s' (UNIQUE constraint failed). Choose another name.", other.Name).
			Stating("There is already a chronicle named '%s'. Choose another name.", other.Name)
	}
	return s.putHead(tx, head)
}

func (s Shelf) putHead(tx *table.Tx, head Head) error {
	return tx.Put(s.headKey(head.Name), table.Labels{Owner: s.Agent}, head)
}

// Create starts an empty chronicle.
func (s Shelf) Create(ctx context.Context, name string, set rules.Set) (Head, error) {
	if err := CheckName("name", name); err != nil {
		return Head{}, err
	}
	return table.Transact(ctx, s.DB, s.headKey(name).ID, func(tx *table.Tx) (Head, error) {
		head := newHead(name, set)
		if err := s.place(tx, head); err != nil {
			return head, err
		}
		return head, s.choose(tx, name)
	})
}

// Rename gives a chronicle a new name. An expected version of 0 is any.
func (s Shelf) Rename(ctx context.Context, name, newName string, expected int) (Head, error) {
	if err := CheckName("new_name", newName); err != nil {
		return Head{}, err
	}
	return table.Transact(ctx, s.DB, s.headKey(name).ID, func(tx *table.Tx) (Head, error) {
		book, err := s.open(ctx, tx.Get, name)
		if err != nil {
			return Head{}, err
		}
		if err := cmp.Or(book.expect(expected), tx.Delete(book.headKey)); err != nil {
			return Head{}, err
		}
		if err := s.followRename(tx, book.Head, newName); err != nil {
			return Head{}, err
		}
		book.Name = newName
		return book.Head, s.place(tx, book.Head)
	})
}
