package model

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"sync"

	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/store"
)

// A Budget holds callers to what the operator lets them spend on models, and keeps their accounts.
type Budget struct {
	Store store.Store
	Log   *slog.Logger
	// Allowance returns a caller's, as of now.
	Allowance func(context.Context, caller.Caller) (caller.ModelAllowance, error)

	// charging saves this process's charges from racing each other.
	charging sync.Mutex
}

// A Denial is a sentence that says why a caller may not spend.
type Denial string

func (d Denial) Error() string { return string(d) }

type account struct {
	Dollars float64 `json:"dollars"`
}

func readAccount(ctx context.Context, s store.Store, agent string) (record store.Record, spent account, err error) {
	key := store.Key{Kind: "model-spending", ID: agent}
	record, err = s.Get(ctx, key)
	if errors.Is(err, store.ErrNotFound) {
		return store.Record{Key: key, Owner: agent}, spent, nil
	}
	if err != nil {
		return record, spent, err
	}
	return record, spent, json.Unmarshal(record.Data, &spent)
}

// Spent returns the dollars that a keyed agent has spent on models.
func Spent(ctx context.Context, s store.Store, agent string) (float64, error) {
	_, spent, err := readAccount(ctx, s, agent)
	return spent.Dollars, err
}

// Check returns a [Denial] unless who may spend on the model of a name.
func (b *Budget) Check(ctx context.Context, who caller.Caller, name string) error {
	allowance, err := b.Allowance(ctx, who)
	if err != nil || allowance.Unlimited {
		return err
	}
	if !allowance.Allows(name) {
		return Denial(fmt.Sprintf("The server's operator has not allowed this caller the model %.60q.", name))
	}
	spent, err := Spent(ctx, b.Store, who.Agent)
	if err == nil && !allowance.Covers(spent) {
		return Denial(fmt.Sprintf("The $%.2f that this key may spend on models are spent. The server's operator can allow more.", allowance.Dollars))
	}
	return err
}

// Meter returns the meter of who's calls to a model.
func (b *Budget) Meter(who caller.Caller, m *Model) Meter { return accountMeter{b, who, m} }

type accountMeter struct {
	*Budget
	who   caller.Caller
	model *Model
}

func (t accountMeter) Admit(ctx context.Context) error {
	if err := t.Check(ctx, t.who, t.model.Name); err != nil || !t.who.Limited || t.model.Priced() {
		return err
	}
	return Denial(fmt.Sprintf("The model %s has no prices, so a key's limit could not be kept. The server's operator can give it input_price and output_price.", t.model.Name))
}

func (t accountMeter) Charge(ctx context.Context, dollars float64) {
	if !t.who.Limited || dollars == 0 {
		return
	}
	t.charging.Lock()
	defer t.charging.Unlock()
	ctx = context.WithoutCancel(ctx) // the money is gone, whatever becomes of the move
	err := store.ErrConflict
	for errors.Is(err, store.ErrConflict) {
		err = t.add(ctx, dollars)
	}
	if err != nil {
		t.Log.WarnContext(ctx, "a model's cost could not be recorded", "agent", t.who.Agent, "dollars", dollars, "error", err)
	}
}

func (t accountMeter) add(ctx context.Context, dollars float64) error {
	record, spent, err := readAccount(ctx, t.Store, t.who.Agent)
	if err != nil {
		return err
	}
	data, err := json.Marshal(account{spent.Dollars + dollars})
	if err != nil {
		return err
	}
	return t.Store.Commit(ctx, store.Commit{Puts: []store.Record{{Key: record.Key, Owner: record.Owner, Version: record.Version, Data: data}}})
}
