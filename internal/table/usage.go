package table

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"sync"

	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/store"
)

const (
	// usageKind has, for each agent, the number of bytes that it keeps.
	usageKind = "storage-use"
	// usageStep is how far a process lets an agent's bytes run ahead of that
	// record, and so the most that a crash can leave uncounted.
	usageStep = 128 << 10
)

// A Growth is what one commit adds to an agent's share of the store.
type Growth struct {
	// Agent owns what grows, whoever is calling.
	Agent string
	Bytes int64
	// InPlay marks a change to a game that had begun, and Ends the one that finishes it.
	InPlay, Ends bool
}

// usage holds the bytes that this process has yet to add to the records.
type usage struct {
	mu      sync.Mutex
	pending map[string]int64
}

// add returns an agent's pending bytes, after a change.
func (u *usage) add(agent string, bytes int64) int64 {
	u.mu.Lock()
	defer u.mu.Unlock()
	if u.pending == nil {
		u.pending = map[string]int64{}
	}
	u.pending[agent] += bytes
	return u.pending[agent]
}

func (u *usage) take(agent string) int64 {
	u.mu.Lock()
	defer u.mu.Unlock()
	defer delete(u.pending, agent)
	return u.pending[agent]
}

// conclude is [Tx.finish], which counts what a commit adds, and refuses it if there is no room.
func (db *DB) conclude(tx *Tx, refusal error) error {
	if refusal != nil {
		return tx.finish(refusal)
	}
	growth, err := db.growthOf(tx)
	if err == nil && growth.Bytes > 0 && db.AdmitGrowth != nil {
		err = db.AdmitGrowth(tx.ctx, growth)
	}
	if err = tx.finish(err); err != nil || growth.Agent == "" || growth.Bytes == 0 {
		return err
	}
	if pending := db.usage.add(growth.Agent, growth.Bytes); pending > usageStep || pending < -usageStep {
		db.saveUsageOf(context.WithoutCancel(tx.ctx), growth.Agent)
	}
	return nil
}

// growthOf weighs a transaction by its data alone, however that is laid out.
// Records without an owner, such as receipts, are the server's own.
func (db *DB) growthOf(tx *Tx) (growth Growth, _ error) {
	if !tx.changed() {
		return growth, nil
	}
	if who := caller.From(tx.ctx); !who.IsGuest() {
		growth.Agent = who.Agent
	}
	kinds, foundGame := db.gameKinds(), false
	for _, s := range tx.order {
		if !s.written || s.Owner == "" {
			continue
		}
		growth.Bytes += int64(len(s.Data) - s.stored)
		if isGame := slices.Contains(kinds, s.Kind); isGame && !foundGame {
			foundGame, growth.Agent = true, s.Owner
			growth.InPlay, growth.Ends = s.Version > 0, s.Version > 0 && s.Status == Finished
		}
	}
	if growth.Agent == "" {
		growth.Agent = db.firstHolder(tx)
	}
	growth.Agent = agentBehind(growth.Agent)
	for _, entry := range tx.appends {
		growth.Bytes += int64(len(entry.Data))
	}
	for _, stream := range tx.drops {
		entries, err := db.store.Log(tx.ctx, store.LogQuery{Stream: stream})
		if err != nil {
			return growth, err
		}
		for _, entry := range entries {
			growth.Bytes -= int64(len(entry.Data))
		}
	}
	return growth, nil
}

// firstHolder returns the owner of the first holding that a transaction has touched, or "".
func (db *DB) firstHolder(tx *Tx) string {
	collections := db.Collections()
	for _, s := range tx.order {
		if slices.ContainsFunc(collections, func(c Collection) bool { return c.Kind == s.Kind }) {
			return s.Owner
		}
	}
	return ""
}

func (db *DB) usageRecord(ctx context.Context, agent string) (record store.Record, bytes int64, err error) {
	key := store.Key{Kind: usageKind, ID: agent}
	if record, err = db.store.Get(ctx, key); errors.Is(err, store.ErrNotFound) {
		return store.Record{Key: key}, 0, nil
	} else if err != nil {
		return record, 0, err
	}
	bytes, err = strconv.ParseInt(string(record.Data), 10, 64)
	return record, bytes, err
}

// Usage returns the bytes that an agent keeps.
func (db *DB) Usage(ctx context.Context, agent string) (int64, error) {
	_, saved, err := db.usageRecord(ctx, agent)
	return max(saved+db.usage.add(agent, 0), 0), err
}

// CorrectUsage adds to an agent's stored count, as after a measurement.
func (db *DB) CorrectUsage(ctx context.Context, agent string, bytes int64) error {
	for range maxAttempts {
		record, saved, err := db.usageRecord(ctx, agent)
		if err != nil {
			return err
		}
		put := store.Record{Key: record.Key, Version: record.Version, Data: strconv.AppendInt(nil, max(saved+bytes, 0), 10)}
		if err := db.store.Commit(ctx, store.Commit{Puts: []store.Record{put}}); !errors.Is(err, store.ErrConflict) {
			return err
		}
	}
	return store.ErrConflict
}

// SavedUsage stores the pending counts, and returns those of all agents.
func (db *DB) SavedUsage(ctx context.Context) (map[string]int64, error) {
	db.SaveUsage(ctx)
	records, err := db.store.List(ctx, store.Query{Kind: usageKind})
	saved := map[string]int64{}
	for _, record := range records {
		saved[record.ID], _ = strconv.ParseInt(string(record.Data), 10, 64) // a measurement then corrects it
	}
	return saved, err
}

func (db *DB) saveUsageOf(ctx context.Context, agent string) {
	if bytes := db.usage.take(agent); bytes != 0 && db.CorrectUsage(ctx, agent, bytes) != nil {
		db.usage.add(agent, bytes) // the change itself stands, and the next one tries again
	}
}

// SaveUsage stores the pending counts. A process calls it before it ends.
func (db *DB) SaveUsage(ctx context.Context) {
	var agents []string
	db.usage.mu.Lock()
	for agent := range db.usage.pending {
		agents = append(agents, agent)
	}
	db.usage.mu.Unlock()
	for _, agent := range agents {
		db.saveUsageOf(ctx, agent)
	}
}
