package table

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/gametable-mcp/gametable/gen/coreapi"
	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
	"github.com/gametable-mcp/gametable/internal/store"
)

const (
	receiptKind = "receipt"
	// receiptLife is how long a request id is remembered.
	receiptLife = 24 * time.Hour
	sweepEvery  = time.Minute
	sweepBatch  = 1000

	minGuestRequestID = 16
)

// A receipt is written in the same commit as a change that carried a request
// id, so that a repeat finds either both or neither.
type receipt struct {
	Call string    `json:"call"` // digest of the tool and its arguments
	At   time.Time `json:"at"`
	// Game is set when the outcome is a [span] of that game.
	Game    string          `json:"game,omitempty"`
	Outcome json.RawMessage `json:"outcome"`
	// Wrote has the ids and owners of the first records that the call changed, by which the receipt goes with what it tells of.
	Wrote []string `json:"wrote,omitempty"`
}

// A receiptClaim is a call's claim on a receipt. Without a request id it does nothing.
type receiptClaim struct {
	request *caller.Request
	agent   string
}

func claimOf(ctx context.Context) receiptClaim {
	return receiptClaim{caller.RequestOf(ctx), caller.From(ctx).Agent}
}

func digest(parts ...string) string {
	hash := sha256.New()
	for _, part := range parts {
		fmt.Fprintf(hash, "%d:%s", len(part), part)
	}
	return hex.EncodeToString(hash.Sum(nil))
}

func (s receiptClaim) key() store.Key {
	return store.Key{Kind: receiptKind, ID: digest(s.agent, s.request.ID)}
}
func (s receiptClaim) call() string { return digest(s.request.Tool, string(s.request.Arguments)) }

// opens reports whether the next commit is the first of a call with a request id.
func (s receiptClaim) opens() bool { return s.request.ID != "" && !s.request.Underway.Load() }

// find returns the request's receipt, or nil.
func (s receiptClaim) find(tx *Tx) (*receipt, error) {
	var r receipt
	if found, err := tx.Get(s.key(), &r); !found || tx.Now.Sub(r.At) > receiptLife {
		return nil, err
	}
	if r.Call != s.call() {
		return nil, coreapi.ErrRequestIDReused("Send a new id with each new call, and the same id only to retry the very same call.")
	}
	return &r, nil
}

// recall reports whether the call is a repeat, and decodes the first outcome if so.
func (s receiptClaim) recall(tx *Tx, outcome any) (repeat bool, err error) {
	if !s.opens() {
		return false, nil
	}
	if who := caller.From(tx.ctx); who.IsGuest() && who.Guest.Seat == "" && len(s.request.ID) < minGuestRequestID {
		// All who hold an invite are one caller, and a repeat hands over the seat.
		return false, contract.InvalidArgument(contract.RequestIDKey,
			fmt.Sprintf("With an invite, a request id must be one that other guests cannot guess: send %d or more random characters.", minGuestRequestID))
	}
	r, err := s.find(tx)
	if r == nil {
		return false, err
	}
	return true, json.Unmarshal(r.Outcome, outcome)
}

func (s receiptClaim) file(tx *Tx, game string, outcome any) error {
	data, err := json.Marshal(outcome)
	if err != nil {
		return fmt.Errorf("encode outcome: %w", err)
	}
	const mostNamed = 8
	filed := receipt{Call: s.call(), At: tx.Now, Game: game, Outcome: data}
	for _, slot := range tx.order {
		if game == "" && slot.written && len(filed.Wrote) < mostNamed {
			filed.Wrote = append(filed.Wrote, slot.ID, slot.Owner)
		}
	}
	return tx.Put(s.key(), Labels{}, filed)
}

// Mentions returns the names in a receipt or a token, among which are the ids of
// the holdings that it tells of. Other records have none.
func Mentions(r store.Record) []string {
	if r.Kind != receiptKind && r.Kind != tokenKind {
		return nil
	}
	return strings.FieldsFunc(string(r.Data), func(c rune) bool { return c == '"' || c == '/' })
}

// IsSpentReceipt reports whether a record is a receipt that has run out.
func IsSpentReceipt(r store.Record) bool {
	return r.Kind == receiptKind && time.Since(r.Updated) > receiptLife
}

// settle notes that the call has had its first transaction, and now and then
// clears out receipts that have run out.
func (db *DB) settle(ctx context.Context, s receiptClaim) {
	if s.request.ID == "" {
		return
	}
	s.request.Underway.Store(true)

	db.mu.Lock()
	due := time.Since(db.swept) > sweepEvery
	if due {
		db.swept = time.Now()
	}
	db.mu.Unlock()
	if !due {
		return
	}
	// A failed sweep must not fail a call that has committed; the next one makes up for it.
	old, err := db.store.List(ctx, store.Query{Kind: receiptKind, Before: time.Now().Add(-receiptLife), Limit: sweepBatch, Bare: true})
	if err != nil || len(old) == 0 || db.store.Commit(ctx, store.Commit{Deletes: old}) != nil {
		return
	}
	if len(old) == sweepBatch { // there are more: let the next call go on
		db.mu.Lock()
		db.swept = time.Time{}
		db.mu.Unlock()
	}
}
