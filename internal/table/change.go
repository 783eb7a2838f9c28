package table

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/gametable-mcp/gametable/gen/coreapi"
	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/store"
)

// A Change is a table in the middle of being changed. Its Version is still the
// one that was loaded. If the function that was given it fails, nothing is kept.
type Change[S, E any] struct {
	*Table[S]
	// Tx reads and writes other records in the same commit.
	Tx *Tx
	// Action is logged with the new version.
	Action Action[E]
	Summary

	kind          string
	tokens, links map[string]string
	// credentials and wake are what other records pointed to before the change.
	credentials []string
	wake        time.Time
	// actionBytes is the size of the Action as it was logged.
	actionBytes int
}

// A Summary is what a call did, as a repeat of it is told again. It holds no token.
type Summary struct {
	// Actor is the ID of the occupant for whom the call was made, if any.
	Actor string `json:"actor,omitempty"`
	// ActedBefore and ToldBefore are their seat's Acted and Told, as the call found them.
	ActedBefore int `json:"acted_before,omitempty"`
	ToldBefore  int `json:"told_before,omitempty"`
	// Remark is a sentence for the caller alone, and Note is whatever the game's own tools need for their reply.
	Remark string `json:"remark,omitempty"`
	Note   string `json:"note,omitempty"`
}

// An Outcome is a committed change. Build the reply from it alone: for a
// repeated request it is all that there is.
type Outcome[S any] struct {
	Table *Table[S]
	Summary
	// First is the version that the call's first commit made.
	First int
	// Tokens and Links are those that were issued, by the ID of their seat.
	Tokens, Links map[string]string
	// Replayed is set for a repeated request, which changed nothing. The table is then as the first call left it.
	Replayed bool
}

// Announce logs a notice with the new version.
func (c *Change[S, E]) Announce(notice Notice) {
	c.Action.Notices = append(c.Action.Notices, notice)
	c.Announced = c.Version + 1
}

// Emit logs events with the new version.
func (c *Change[S, E]) Emit(events ...E) { c.Action.Events = append(c.Action.Events, events...) }

// Expect fails with VERSION_CONFLICT unless the table is at version, or version is 0.
func (t *Table[S]) Expect(version int) error {
	if version == 0 || version == t.Version {
		return nil
	}
	return coreapi.ErrVersionConflict("Nothing was changed. Read the game again, then decide anew.",
		coreapi.VersionConflictData{ExpectedVersion: version, CurrentVersion: t.Version})
}

func (r *Repository[S, E]) lockName(id string) string { return r.kind + "/" + id }

// NewGameLock names the lock under which an agent's tables are created, so that
// two can't both take the last place that its limits allow.
func NewGameLock(agent string) string { return "new game of " + agent }

// Admit refuses a new table of a group, or of none, if the caller's limits have no room for it.
func (db *DB) Admit(ctx context.Context, group string) error {
	if !caller.From(ctx).Limited || db.AdmitGame == nil {
		return nil
	}
	return db.AdmitGame(ctx, group)
}

// Create stores a new table that the calling agent owns, if its limits have room. Fill is as apply in [Repository.Update].
func (r *Repository[S, E]) Create(ctx context.Context, fill func(*Change[S, E]) error) (*Outcome[S], error) {
	id, who := newTableID(), caller.From(ctx)
	if who.Limited {
		defer r.db.hold(ctx, NewGameLock(who.Agent))()
	}
	admitted := false // once, though the commit may be tried again
	blank := func(tx *Tx) (*Table[S], error) { return &Table[S]{ID: id, Owner: who.Agent, Created: tx.Now}, nil }
	return r.commit(ctx, id, blank, func(c *Change[S, E]) error {
		if err := fill(c); err != nil || admitted {
			return err
		}
		err := r.db.Admit(ctx, c.Group)
		admitted = err == nil
		return err
	})
}

// Add stores a new table within another transaction, whose author has seen to [DB.Admit].
func (r *Repository[S, E]) Add(tx *Tx, owner string, fill func(*Change[S, E]) error) (*Table[S], error) {
	c := r.begin(tx, &Table[S]{ID: newTableID(), Owner: owner, Created: tx.Now})
	if err := fill(c); err != nil {
		return nil, err
	}
	return c.Table, r.advance(c)
}

// Update makes a table's next version. Apply may run again after a race, so it
// must have no other effects, and it must not think: others are waiting.
func (r *Repository[S, E]) Update(ctx context.Context, id string, apply func(*Change[S, E]) error) (*Outcome[S], error) {
	return r.commit(ctx, id, func(tx *Tx) (*Table[S], error) { return r.loadIn(tx, id) }, apply)
}

// Amend is Update for bookkeeping that nobody at the table can see. It makes no version.
func (r *Repository[S, E]) Amend(ctx context.Context, id string, apply func(*Change[S, E]) error) (amended *Table[S], _ error) {
	err := r.db.run(ctx, r.lockName(id), func(tx *Tx) (err error) {
		if amended, err = r.loadIn(tx, id); err != nil {
			return err
		}
		c := r.begin(tx, amended)
		if err := apply(c); err != nil {
			return err
		}
		_, err = r.save(c)
		return err
	})
	return amended, err
}

func (r *Repository[S, E]) loadIn(tx *Tx, id string) (*Table[S], error) {
	s, err := tx.read(r.key(id))
	if err != nil {
		return nil, err
	}
	if s.Data == nil {
		return nil, ErrGameNotFound(id)
	}
	return r.open(s.Record)
}

func (r *Repository[S, E]) begin(tx *Tx, t *Table[S]) *Change[S, E] {
	at := tx.Now
	if !at.After(t.Updated) {
		at = t.Updated.Add(time.Nanosecond)
	}
	return &Change[S, E]{
		Table: t, Tx: tx, Action: Action[E]{Format: recordFormat, Version: t.Version + 1, Tool: caller.RequestOf(tx.ctx).Tool, At: at},
		kind: r.kind, tokens: map[string]string{}, links: map[string]string{}, credentials: t.Seats.credentials(), wake: t.Wake,
	}
}

func (r *Repository[S, E]) commit(ctx context.Context, id string, load func(*Tx) (*Table[S], error), apply func(*Change[S, E]) error) (outcome *Outcome[S], err error) {
	claim := claimOf(ctx)
	var wasOver bool
	var c *Change[S, E]
	err = r.db.run(ctx, r.lockName(id), func(tx *Tx) error {
		if outcome, err = r.replay(tx, claim); outcome != nil || err != nil {
			return err
		}
		t, err := load(tx)
		if err != nil {
			return err
		}
		wasOver = t.Over()
		c = r.begin(tx, t)
		if err := apply(c); err != nil {
			return err
		}
		if err := r.advance(c); err != nil {
			return err
		}
		outcome = &Outcome[S]{Table: t, Summary: c.Summary, First: t.Version, Tokens: c.tokens, Links: c.links}
		return r.remember(tx, claim, outcome)
	})
	if err != nil {
		return nil, err
	}
	r.db.settle(ctx, claim)
	if outcome.Replayed {
		return outcome, nil
	}
	r.cache.keepActions(id, []Action[E]{Clone(c.Action)}, c.actionBytes)
	if t := outcome.Table; r.db.GameFinished != nil && !wasOver && t.Over() {
		r.db.GameFinished(r.kind, t.Updated.Sub(t.Created))
	}
	return outcome, nil
}

// advance writes the changed table as its next version.
func (r *Repository[S, E]) advance(c *Change[S, E]) error {
	c.Version, c.Updated = c.Action.Version, c.Action.At
	record, err := c.Tx.read(r.key(c.ID))
	if err != nil {
		return err
	}
	base := c.chain.extend(record, c.Version)
	data, err := r.save(c)
	if err != nil {
		return err
	}
	c.Tx.appends = append(c.Tx.appends, store.Entry{Stream: r.states(c.ID), Seq: int64(c.Version), Data: stateEntry(base, data)})
	if c.Over() {
		c.Tx.Seal(r.states(c.ID))
		c.Tx.Seal(r.actions(c.ID))
	}
	action, err := json.Marshal(c.Action)
	if err != nil {
		return fmt.Errorf("encode an action of %s table %s: %w", r.kind, c.ID, err)
	}
	c.actionBytes = len(action)
	c.Tx.appends = append(c.Tx.appends, store.Entry{Stream: r.actions(c.ID), Seq: int64(c.Version), Data: action})
	return nil
}

// save writes the table's record and those that point to it, and returns the record's bytes.
func (r *Repository[S, E]) save(c *Change[S, E]) ([]byte, error) {
	c.Format = recordFormat
	for _, seat := range c.Seats {
		c.listFor(cmp.Or(seat.Agent, seat.KeptFor))
	}
	data, err := json.Marshal(stored[S]{c.Table, c.joined, c.chain})
	if err != nil {
		return nil, fmt.Errorf("encode %s table %s: %w", r.kind, c.ID, err)
	}
	r.cache.keepTable(data, c.Table)
	status := Active
	if c.Over() {
		status = Finished
	}
	if err := c.Tx.write(r.key(c.ID), Labels{c.Owner, status}, data); err != nil {
		return nil, err
	}
	for _, agent := range c.joined {
		if err := c.Tx.write(r.joinedKey(c.ID, agent), Labels{agent, status}, []byte("{}")); err != nil {
			return nil, err
		}
	}
	if err := r.indexAlarm(c.Tx, c.ID, c.wake, c.Wake); err != nil {
		return nil, err
	}
	return data, r.indexTokens(c.Tx, c.ID, c.credentials, c.Seats)
}
