package table

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	fastjson "github.com/segmentio/encoding/json"

	"github.com/gametable-mcp/gametable/internal/store"
)

// unmarshal decodes what was stored. This is the decoder of the MCP SDK, which is several times as fast as encoding/json.
func unmarshal(data []byte, into any) error { return fastjson.Unmarshal(data, into) }

// Labels are what a record can be listed by.
type Labels struct{ Owner, Status string }

// A Tx collects reads and writes. It sees its own writes, and it commits only
// if no record that it read has changed.
type Tx struct {
	// Now is the time of the transaction, in UTC.
	Now time.Time

	ctx     context.Context
	store   store.Store
	slots   map[store.Key]*slot
	order   []*slot
	appends []store.Entry
	drops   []string
	seals   []string
}

// A slot is a record at the version that was read. Its Data is nil if it is absent.
type slot struct {
	store.Record
	written bool
	// stored is the size of the Data that was read.
	stored int
}

func newTx(ctx context.Context, s store.Store) *Tx {
	return &Tx{Now: time.Now().UTC(), ctx: ctx, store: s, slots: map[store.Key]*slot{}}
}

func (tx *Tx) read(key store.Key) (*slot, error) {
	if s := tx.slots[key]; s != nil {
		return s, nil
	}
	record, err := tx.store.Get(tx.ctx, key)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return nil, err
	}
	record.Key = key
	s := &slot{Record: record, stored: len(record.Data)}
	tx.slots[key] = s
	tx.order = append(tx.order, s)
	return s, nil
}

// Get decodes the record into the pointer into, if there is such a record.
func (tx *Tx) Get(key store.Key, into any) (found bool, err error) {
	s, err := tx.read(key)
	if err != nil || s.Data == nil {
		return false, err
	}
	if err := unmarshal(s.Data, into); err != nil {
		return false, fmt.Errorf("decode %s %s: %w", key.Kind, key.ID, err)
	}
	return true, nil
}

// Put writes value, as JSON, as a new record or over the old one.
func (tx *Tx) Put(key store.Key, labels Labels, value any) error {
	data, err := json.Marshal(value)
	if err != nil {
		return fmt.Errorf("encode %s %s: %w", key.Kind, key.ID, err)
	}
	return tx.write(key, labels, data)
}

func (tx *Tx) write(key store.Key, labels Labels, data []byte) error {
	s, err := tx.read(key)
	if err != nil {
		return err
	}
	s.Owner, s.Status, s.Data, s.Updated, s.written = labels.Owner, labels.Status, data, tx.Now, true
	return nil
}

// Delete removes a record, if there is one.
func (tx *Tx) Delete(key store.Key) error {
	s, err := tx.read(key)
	if err != nil {
		return err
	}
	s.Data, s.written = nil, true
	return nil
}

// Append adds value, as JSON, to a log: at seq, or at its end if seq is 0.
func (tx *Tx) Append(stream string, seq int64, value any) error {
	data, err := json.Marshal(value)
	if err != nil {
		return fmt.Errorf("encode entry of %s: %w", stream, err)
	}
	tx.appends = append(tx.appends, store.Entry{Stream: stream, Seq: seq, Data: data})
	return nil
}

// Drop removes a log.
func (tx *Tx) Drop(stream string) { tx.drops = append(tx.drops, stream) }

// Seal says that a log is unlikely to grow again, so the store may pack it now. It still may grow.
func (tx *Tx) Seal(stream string) { tx.seals = append(tx.seals, stream) }

func (tx *Tx) changed() bool {
	for _, s := range tx.order {
		if s.written {
			return true
		}
	}
	return len(tx.appends)+len(tx.drops) > 0
}

// finish commits, unless the work refused. A refusal or a plain answer that was
// drawn from records of different moments counts as a lost race too.
func (tx *Tx) finish(refusal error) error {
	if refusal != nil || !tx.changed() {
		if err := tx.checkReads(); err != nil {
			return err
		}
		return refusal
	}
	commit := store.Commit{Appends: tx.appends, Drops: tx.drops, Seals: tx.seals}
	for _, s := range tx.order {
		switch {
		case s.written && s.Data != nil:
			commit.Puts = append(commit.Puts, s.Record)
		case s.written && s.Version > 0:
			commit.Deletes = append(commit.Deletes, s.Record)
		default:
			commit.Checks = append(commit.Checks, s.Record)
		}
	}
	return tx.store.Commit(tx.ctx, commit)
}

// checkReads confirms that every record still stood when the last was read.
func (tx *Tx) checkReads() error {
	for _, s := range tx.order[:max(len(tx.order)-1, 0)] {
		current, err := tx.store.Get(tx.ctx, s.Key)
		if err != nil && !errors.Is(err, store.ErrNotFound) {
			return err
		}
		if current.Version != s.Version {
			return store.ErrConflict
		}
	}
	return nil
}
