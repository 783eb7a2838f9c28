package sqlite

import (
	"cmp"
	"errors"
	"time"

	"github.com/gametable-mcp/gametable/internal/store"
	"github.com/gametable-mcp/gametable/internal/store/packing"
	"github.com/gametable-mcp/gametable/internal/store/sqltext"
)

const (
	// maxGroup bounds how long one transaction keeps other processes out.
	maxGroup = 256
	// pollInterval is how soon watchers learn of another process's commit.
	pollInterval = 25 * time.Millisecond
)

type request struct {
	commit  store.Commit
	topics  []store.Topic
	outcome chan error
}

// The writer lends out the one connection that writes. A caller that finds it free
// commits on its own goroutine, and brings along the commits that are waiting,
// which so share a transaction and an fsync.
type writer struct {
	conn     *conn
	layout   sqltext.Layout
	hub      *store.Hub
	turn     chan struct{} // full while someone uses conn
	requests chan request  // from callers that wait, to the one whose turn it is
	watched  chan struct{} // signalled when someone starts watching

	// seen is the last row of the table changes that the watchers know of.
	seen int64
}

func startWriter(c *conn, layout sqltext.Layout, hub *store.Hub, closing <-chan struct{}) *writer {
	w := &writer{conn: c, layout: layout, hub: hub, turn: make(chan struct{}, 1), requests: make(chan request), watched: make(chan struct{}, 1)}
	go w.poll(closing)
	return w
}

func (w *writer) endTurn() { <-w.turn }

// ifFree lends use the connection unless it is busy, and reports whether it did.
func (w *writer) ifFree(use func(*conn)) bool {
	select {
	case w.turn <- struct{}{}:
		defer w.endTurn()
		use(w.conn)
		return true
	default:
		return false
	}
}

// poll looks for other processes' commits, but only while someone watches, so that an idle server sleeps.
func (w *writer) poll(closing <-chan struct{}) {
	var due <-chan time.Time
	for {
		select {
		case <-due:
			select {
			case w.turn <- struct{}{}:
				w.noticeOthers()
				w.endTurn()
			case <-closing:
				return
			}
			due = nil
		case <-w.watched:
		case <-closing:
			return
		}
		if due == nil && w.hub.Watched() {
			due = time.After(pollInterval)
		}
	}
}

func (w *writer) gather(first request) []request {
	group := []request{first}
	for len(group) < maxGroup {
		select {
		case next := <-w.requests:
			group = append(group, next)
		default:
			return group
		}
	}
	return group
}

// lead commits first and those that wait, and ends the caller's turn.
func (w *writer) lead(first request) {
	defer w.endTurn()
	group := w.gather(first)
	conflicts, err := w.transact(group)
	for i, r := range group {
		switch {
		case err != nil:
			r.outcome <- err
		case conflicts[i]:
			r.outcome <- store.ErrConflict
		default:
			r.outcome <- nil
			w.hub.Wake(r.topics...)
		}
	}
}

// write runs work in a transaction, unless the store has been upgraded. The caller has the turn.
func (w *writer) write(work func() error) error {
	return w.conn.transact(func() error {
		if err := w.conn.requireFormat(w.layout); err != nil {
			return err
		}
		return work()
	})
}

// transact writes the group in one transaction, without the commits that conflict.
func (w *writer) transact(group []request) (conflicts []bool, err error) {
	conflicts = make([]bool, len(group))
	var noted int64
	err = w.write(func() (err error) {
		var topics []store.Topic
		for i, r := range group {
			apply := w.applyWithin
			if len(group) == 1 {
				apply = w.apply // a savepoint copies every page that it covers, and here none is needed
			}
			err := apply(r.commit)
			if conflicts[i] = errors.Is(err, store.ErrConflict); err != nil && (!conflicts[i] || len(group) == 1) {
				return err
			}
			topics = append(topics, r.topics...)
		}
		if len(topics) > 0 {
			noted, err = w.conn.noteChange(topics)
		}
		return err
	})
	if err == nil && noted == w.seen+1 {
		w.seen = noted
	}
	return conflicts, err
}

// applyWithin applies a commit, and takes back that one alone if it conflicts.
func (w *writer) applyWithin(commit store.Commit) error {
	if err := w.conn.exec("SAVEPOINT one"); err != nil {
		return err
	}
	outcome := w.apply(commit)
	if errors.Is(outcome, store.ErrConflict) {
		if err := w.conn.exec("ROLLBACK TO one"); err != nil {
			return err
		}
	} else if outcome != nil {
		return outcome
	}
	return cmp.Or(w.conn.exec("RELEASE one"), outcome)
}

func (w *writer) apply(commit store.Commit) error {
	for _, r := range commit.Checks {
		version, err := w.conn.integer(sqltext.Version(r.Key))
		if err != nil {
			return err
		}
		if version != r.Version {
			return store.ErrConflict
		}
	}
	for _, write := range sqltext.Writes(commit) {
		if err := w.conn.run(write, nil); err != nil {
			return err
		}
		if w.conn.db.Changes() != 1 {
			return store.ErrConflict
		}
	}
	for _, stream := range commit.Drops {
		if err := w.conn.run(sqltext.Drop(stream), nil); err != nil {
			return err
		}
	}
	for _, tail := range packing.Tails(commit) {
		if err := tail.Pack(w.conn); err != nil {
			return err
		}
	}
	return nil
}
