package chronicle

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/gametable-mcp/gametable/internal/game/wod/rules"
	"github.com/gametable-mcp/gametable/internal/random"
	"github.com/gametable-mcp/gametable/internal/store"
	"github.com/gametable-mcp/gametable/internal/table"
)

// An Edit is a book being changed. All that it writes is one commit and one
// step of the history.
type Edit struct {
	*Book
	// Now is the time of the edit.
	Now time.Time
	// Summary is what the history will say of the edit.
	Summary string
	// Notice is for the caller, and is not stored.
	Notice string

	tx       *table.Tx
	agent    string
	tool     string
	seed     string
	dice     *random.Source
	before   []image
	revising Revising
}

// A Request says which chronicle an edit is for.
type Request struct {
	Chronicle string
	Tool      string
	// Expected is the version that the chronicle must be at, or 0 for any.
	Expected int
}

// Update runs work and commits all that it wrote, or nothing if it fails. Work
// may run again after a race, and does not run for a repeated request.
func Update[T any](ctx context.Context, s Shelf, req Request, work func(*Edit) (T, error)) (T, error) {
	return table.Transact(ctx, s.DB, s.headKey(req.Chronicle).ID, func(tx *table.Tx) (result T, err error) {
		book, err := s.open(ctx, tx.Get, req.Chronicle)
		if err != nil {
			return result, err
		}
		if err := book.expect(req.Expected); err != nil {
			return result, err
		}
		book.pending = 1
		opened := book.Head
		e := &Edit{Book: book, Now: tx.Now.Truncate(time.Second), tx: tx, agent: s.Agent, tool: req.Tool, seed: s.Seed}
		if result, err = work(e); err != nil {
			return result, err
		}
		if err := e.recordChange(); err != nil || e.Head == opened {
			return result, err
		}
		return result, s.putHead(tx, e.Head)
	})
}

// NextVersion is the chronicle's version if the edit were to end now.
func (e *Edit) NextVersion() int {
	if len(e.before) > 0 || e.revising.Revises() {
		return e.Version + 1
	}
	return e.Version
}

func (e *Edit) recordChange() error {
	if e.NextVersion() == e.Version {
		return nil
	}
	e.Version++
	change := &Change{
		Version: e.Version, At: e.Now, Tool: e.tool, Summary: rules.Clip(e.Summary, rules.MaxLine),
		ByPlayer: e.ForPlayer(), Revising: e.revising, Before: e.before,
	}
	if change.Revises() {
		e.Revised = e.Version
	} else {
		change.Previous, e.Undoable = e.Undoable, e.Version
	}
	if e.Version-e.Revised > redoWindow {
		e.Redoable = 0
	}
	return e.writeChange(*change, e.revision)
}

func (e *Edit) write(key store.Key, status string, value any) error {
	return e.tx.Put(key, table.Labels{Owner: e.ID, Status: status}, value)
}

// Save writes a sheet, an inventory or a scene, unless it is unchanged.
func (e *Edit) Save(r record) error {
	if err := r.check(); err != nil {
		return err
	}
	return e.replace(r.ref(), r)
}

// Remove deletes a record.
func (e *Edit) Remove(r record) error { return e.replace(r.ref(), nil) }

// replace puts next, or nothing, in a record's place and keeps what was there.
func (e *Edit) replace(r ref, next record) error {
	was, err := e.revision(r)
	if err != nil {
		return err
	}
	now := was.successor(e.Version + 1)
	if next != nil {
		if now.Value, err = json.Marshal(next); err != nil {
			return fmt.Errorf("encode %v: %w", r, err)
		}
	}
	if bytes.Equal(was.Value, now.Value) {
		return nil
	}
	if was.Changed != now.Changed {
		e.before = append(e.before, image{r, was})
	}
	old, err := image{r, was}.decode()
	if err != nil {
		return err
	}
	return cmp.Or(e.reindex(r, old, next), e.shelve(r, next, now))
}

// decode returns the image's record, or nil if there was none.
func (i image) decode() (record, error) {
	if i.Value == nil {
		return nil, nil
	}
	r := blank(i.Kind)
	if err := json.Unmarshal(i.Value, r); err != nil {
		return nil, fmt.Errorf("decode %v: %w", i.ref, err)
	}
	return r, nil
}

func (e *Edit) shelve(r ref, value record, rev revision) error {
	status := inPlay
	switch value := value.(type) {
	case nil:
		return cmp.Or(e.tx.Delete(e.key(r)), e.write(e.graveKey(r), "", rev))
	case *Character:
		if value.Retired {
			status = retired
		}
	}
	return e.write(e.key(r), status, rev)
}

// reindex gives up the claims that a record has dropped and takes its new ones.
func (e *Edit) reindex(r ref, old, next record) error {
	var had, has []claim
	if old != nil {
		had = old.claims()
	}
	if next != nil {
		has = next.claims()
	}
	for _, c := range had {
		if !slices.Contains(has, c) {
			if err := e.tx.Delete(e.claimKey(c)); err != nil {
				return err
			}
		}
	}
	for _, c := range has {
		if !slices.Contains(had, c) {
			if err := e.take(c, r); err != nil {
				return err
			}
		}
	}
	return nil
}

func (e *Edit) take(c claim, r ref) error {
	var holder ref
	taken, err := e.get(e.claimKey(c), &holder)
	switch {
	case err != nil:
		return err
	case !taken:
		return e.write(e.claimKey(c), "", r)
	case c.index != nameIndex:
		return rules.Duplicate.Errorf("%s_id %s is used twice.", c.index, c.key).
			Stating("Two records have the same number.")
	}
	other, err := fetch[Character](e.Book, holder)
	if err != nil || other == nil {
		return cmp.Or(err, fmt.Errorf("the holder of %v is missing", c))
	}
	return rules.Duplicate.Errorf("%s already has that name (UNIQUE constraint failed). Choose another, or rename that sheet.", other).
		Stating("Somebody in this chronicle has that name already. Choose another.")
}

// NextID gives out the id that follows one of the head's [LastIDs].
func NextID(last *int) int {
	*last++
	return *last
}

// AddEntry writes to the journal, and makes a world state the current one.
func (e *Edit) AddEntry(entry *Entry) error {
	entry.ID, entry.At = NextID(&e.Last.Entry), e.Now
	if entry.World != nil {
		entry.World.SavedAt = e.Now
		if err := e.Save(entry.World); err != nil {
			return err
		}
	}
	return e.Save(entry)
}

// SaveXP saves a character whose experience has changed, with a line in the ledger.
func (e *Edit) SaveXP(c *Character, change int, reason string) error {
	entry := &LedgerEntry{c.CharacterID, NextID(&c.LedgerEntries), e.Now, change, c.XP, reason}
	return cmp.Or(e.Save(c), e.Save(entry))
}

// Seeded reports whether the dice can be foreseen.
func (e *Edit) Seeded() bool { return e.seed != "" }

// Die rolls one die. Seeded dice depend on the seed and on how many rolls the
// chronicle has logged, so they carry on across restarts and processes, and an
// undo doesn't bring the same dice again.
func (e *Edit) Die() int {
	if e.dice == nil {
		seed := e.seed
		if seed != "" {
			seed += "/" + strconv.Itoa(e.Last.Roll)
		}
		e.dice = new(random.New(seed))
	}
	return 1 + e.dice.IntN(10)
}

// LogRoll adds a roll to the log and returns its id.
func (e *Edit) LogRoll(roll LoggedRoll) (int, error) {
	roll.ID, roll.At, roll.Tool = NextID(&e.Last.Roll), e.Now, e.tool
	return roll.ID, e.tx.Append(e.rollStream(), int64(roll.ID), roll)
}
