package table

import (
	"bytes"
	"slices"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"
)

// The bounds of one game's cache. Bytes are those that the tables and their actions take as JSON.
const (
	cachedTables   = 1024
	cachedBytes    = 4 << 20
	cachedPerTable = 128 << 10
)

// A cache keeps recently used tables decoded, with their latest actions.
//
// It is never stale, however many processes share the store: a table is served only to
// somebody who has just read the very bytes that it stands for, and an action never changes.
// It hands out copies of its tables, so a change that is refused leaves no trace.
type cache[S, E any] struct {
	mu      sync.Mutex
	entries *simplelru.LRU[string, *cached[S, E]]
	bytes   int
}

type cached[S, E any] struct {
	record []byte
	table  *Table[S]
	// actions are of consecutive versions.
	actions     []Action[E]
	actionBytes int
}

func (e *cached[S, E]) weight() int { return len(e.record) + e.actionBytes }

func newCache[S, E any]() *cache[S, E] {
	c := &cache[S, E]{}
	c.entries, _ = simplelru.NewLRU(cachedTables, func(_ string, e *cached[S, E]) { c.bytes -= e.weight() }) // whose size is positive
	return c
}

// table returns a copy of the table that a record holds, or nil.
func (c *cache[S, E]) table(id string, record []byte) *Table[S] {
	c.mu.Lock()
	var found *Table[S]
	if e, ok := c.entries.Get(id); ok && bytes.Equal(e.record, record) {
		found = e.table
	}
	c.mu.Unlock()
	return Clone(found)
}

// keepTable notes what a record holds. Whether that record is ever committed does not matter.
func (c *cache[S, E]) keepTable(record []byte, t *Table[S]) {
	if len(record) > cachedPerTable {
		return
	}
	kept := Clone(t)
	c.change(t.ID, func(e *cached[S, E]) { e.record, e.table = record, kept })
}

// actions returns as many as it has of those past after, up to and with through, from the first on.
func (c *cache[S, E]) actions(id string, after, through int) []Action[E] {
	c.mu.Lock()
	defer c.mu.Unlock()
	e, ok := c.entries.Peek(id)
	if !ok || len(e.actions) == 0 {
		return nil
	}
	before := e.actions[0].Version - 1
	if after < before || after-before > len(e.actions) {
		return nil
	}
	return slices.Clone(e.actions[after-before : min(through-before, len(e.actions))])
}

// keepActions notes consecutive actions that have been committed, and their size.
func (c *cache[S, E]) keepActions(id string, actions []Action[E], size int) {
	if len(actions) == 0 || size > cachedPerTable {
		return
	}
	c.change(id, func(e *cached[S, E]) {
		follows := len(e.actions) > 0 && e.actions[len(e.actions)-1].Version+1 == actions[0].Version
		if !follows || e.actionBytes+size > cachedPerTable {
			e.actions, e.actionBytes = nil, 0
		}
		e.actions = append(e.actions, actions...)
		e.actionBytes += size
	})
}

func (c *cache[S, E]) change(id string, edit func(*cached[S, E])) {
	c.mu.Lock()
	defer c.mu.Unlock()
	e, ok := c.entries.Get(id)
	if !ok {
		e = &cached[S, E]{}
		c.entries.Add(id, e)
	}
	c.bytes -= e.weight()
	edit(e)
	c.bytes += e.weight()
	for c.bytes > cachedBytes {
		c.entries.RemoveOldest()
	}
}

func (c *cache[S, E]) forget(id string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.entries.Remove(id)
}
