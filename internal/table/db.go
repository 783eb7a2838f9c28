// Package table is the path between a handler and the store: load, apply,
// commit, notify. It adds what every game needs there: retries after a race,
// repeats of a request, tokens and invites, earlier versions, and waiting.
package table

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/store"
)

// maxAttempts bounds the retries of a transaction that other processes keep overtaking.
const maxAttempts = 100

// A DB runs transactions on one store. All games of a server share one.
type DB struct {
	// AdmitGame, if set, may refuse a new game of a limited caller, just before
	// it is committed. Group is the game's [Table.Group].
	AdmitGame func(ctx context.Context, group string) error
	// CheckRoom, if set, refuses early what AdmitGame would, and counts nothing.
	CheckRoom func(context.Context) error
	// AdmitGrowth, if set, may refuse a commit that takes more of the store.
	AdmitGrowth func(context.Context, Growth) error
	// GameFinished, if set, is told of each game that ends.
	GameFinished func(kind string, lasted time.Duration)

	store     store.Store
	inviteKey *store.Secret
	usage     usage

	mu    sync.Mutex
	kinds []string
	locks map[string]*lock
	swept time.Time

	collections []Collection
}

type lock struct {
	sync.Mutex
	users int
}

// NewDB returns the DB over s.
func NewDB(s store.Store) *DB {
	return &DB{store: s, inviteKey: store.NewSecret(s, "invite"), locks: map[string]*lock{}}
}

// hold lines up this process's transactions of one name. It only saves them
// from racing each other: versions, not locks, keep the store right.
func (db *DB) hold(ctx context.Context, name string) (release func()) {
	db.mu.Lock()
	l := db.locks[name]
	if l == nil {
		l = &lock{}
		db.locks[name] = l
	}
	l.users++
	db.mu.Unlock()

	if !l.TryLock() {
		resume := caller.Waiting(ctx)
		l.Lock()
		resume()
	}
	return func() {
		l.Unlock()
		db.mu.Lock()
		defer db.mu.Unlock()
		if l.users--; l.users == 0 {
			delete(db.locks, name)
		}
	}
}

// run calls work and commits what it wrote, and does so again after a lost race.
func (db *DB) run(ctx context.Context, lockName string, work func(*Tx) error) error {
	defer db.hold(ctx, lockName)()
	for attempt := 1; attempt <= maxAttempts; attempt++ {
		tx := newTx(ctx, db.store)
		if err := db.conclude(tx, work(tx)); !errors.Is(err, store.ErrConflict) {
			return err
		}
		select {
		case <-time.After(rand.N(time.Duration(attempt) * time.Millisecond)):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return fmt.Errorf("%w: other callers kept changing the same records: try again", store.ErrUnavailable)
}

// Transact runs work as one all-or-nothing transaction over plain records.
// Work may run again after a race, so it must have no other effects.
// Transactions that are likely to touch the same records should share a lockName.
//
// If the call repeats a request, work does not run, and the first result comes
// back from its JSON. Only a call's first transaction is remembered in this way.
func Transact[T any](ctx context.Context, db *DB, lockName string, work func(*Tx) (T, error)) (T, error) {
	var result, zero T
	if caller.From(ctx).IsGuest() {
		return zero, ErrGuest()
	}
	claim := claimOf(ctx)
	err := db.run(ctx, lockName, func(tx *Tx) error {
		result = zero
		repeat, err := claim.recall(tx, &result)
		if repeat || err != nil {
			return err
		}
		if result, err = work(tx); err != nil || !claim.opens() || !tx.changed() {
			return err
		}
		return claim.file(tx, "", result)
	})
	if err != nil {
		return zero, err
	}
	db.settle(ctx, claim)
	return result, nil
}
