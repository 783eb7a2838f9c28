package access

import (
	"context"

	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/store"
	"github.com/gametable-mcp/gametable/internal/table"
)

// queryWeight is what a query costs besides its data.
const queryWeight = 1 << 10

type patientKey struct{}

// Patient returns a context for work that no call admitted, such as following a
// subscription. Its reads wait while the caller is in debt.
func Patient(ctx context.Context) context.Context { return context.WithValue(ctx, patientKey{}, true) }

// Keep returns a limiter, and a DB and a store that it watches over. The store
// charges each caller for the bytes read and written on its behalf.
func Keep(limits Limits, s store.Store) (*Limiter, *table.DB, store.Store) {
	l := NewLimiter(limits, s, nil)
	s = metered{s, l}
	l.db = table.NewDB(s)
	l.db.AdmitGame, l.db.CheckRoom, l.db.AdmitGrowth = l.AdmitGame, l.CheckRoom, l.AdmitGrowth
	return l, l.db, s
}

type metered struct {
	store.Store
	limiter *Limiter
}

func (m metered) await(ctx context.Context) error {
	if ctx.Value(patientKey{}) == nil {
		return nil
	}
	return m.limiter.awaitCredit(ctx, caller.From(ctx), queryWeight)
}

func (m metered) charge(ctx context.Context, records []store.Record, entries []store.Entry) (bytes int) {
	bytes = queryWeight
	for _, record := range records {
		bytes += len(record.Data)
	}
	for _, entry := range entries {
		bytes += len(entry.Data)
	}
	m.limiter.Charge(caller.From(ctx), bytes)
	return bytes
}

func (m metered) Get(ctx context.Context, key store.Key) (store.Record, error) {
	if err := m.await(ctx); err != nil {
		return store.Record{}, err
	}
	resume := reading(ctx)
	record, err := m.Store.Get(ctx, key)
	resume(m.charge(ctx, []store.Record{record}, nil))
	return record, err
}

func (m metered) List(ctx context.Context, query store.Query) ([]store.Record, error) {
	if err := m.await(ctx); err != nil {
		return nil, err
	}
	resume := reading(ctx)
	records, err := m.Store.List(ctx, query)
	resume(m.charge(ctx, records, nil))
	return records, err
}

func (m metered) Log(ctx context.Context, query store.LogQuery) ([]store.Entry, error) {
	if err := m.await(ctx); err != nil {
		return nil, err
	}
	resume := reading(ctx)
	entries, err := m.Store.Log(ctx, query)
	resume(m.charge(ctx, nil, entries))
	return entries, err
}

func (m metered) Commit(ctx context.Context, commit store.Commit) error {
	defer caller.Waiting(ctx)()
	m.charge(ctx, commit.Puts, commit.Appends)
	return m.Store.Commit(ctx, commit)
}
