// Package pool shares a server's processors among all that thinks: bots,
// engines, hints and analyses, in any game.
package pool

import (
	"context"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gametable-mcp/gametable/internal/protocol/caller"
)

// A Pool has a lane for each kind of thought, so that a short one never waits behind long ones.
type Pool struct {
	// Quick is for moves that take milliseconds, Slow for longer ones and for planning, and Analysis for advice.
	Quick, Slow, Analysis *Lane
}

// New returns a pool whose lanes each run so many thoughts at once. 0 means one
// for each processor but one, and from 2 to 8.
func New(places int) *Pool {
	if places <= 0 {
		places = min(max(runtime.GOMAXPROCS(0)-1, 2), 8)
	}
	busy := new(atomic.Int32)
	lane := func() *Lane { return &Lane{places: places, busy: busy} }
	return &Pool{lane(), lane(), lane()}
}

// A Lane bounds how many thoughts run at once. Agents that wait take turns, however many games each has.
type Lane struct {
	mu      sync.Mutex
	places  int
	running int
	// queues has one for each agent that waits, next in turn first.
	queues []*queue
	// busy counts the places that are taken, in all lanes of the pool.
	busy *atomic.Int32
	// recall is closed to get back the places that are lent.
	recall chan struct{}
}

type queue struct {
	agent   string
	tickets []chan struct{}
}

// Do waits for the calling agent's turn, and calls think on the caller's goroutine.
// If ctx ends before think has returned, Do returns ctx's error, since the thought was cut short.
func (l *Lane) Do(ctx context.Context, think func() error) error {
	defer caller.Waiting(ctx)() // the pool has its own way of being fair
	if err := l.acquire(ctx); err != nil {
		return err
	}
	defer l.release()
	if err := think(); err != nil {
		return err
	}
	return ctx.Err()
}

// Load returns the numbers of thoughts that run and that wait.
func (l *Lane) Load() (running, waiting int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, q := range l.queues {
		waiting += len(q.tickets)
	}
	return l.running, waiting
}

// round is the time within which a lane tries to serve everyone who waits.
const round = 4 * time.Second

// Allowance returns the time that a thought which has waited so long for its place can be
// spared: what is left of its round, shared with those who still wait. It may be negative.
func (l *Lane) Allowance(waited time.Duration) time.Duration {
	_, waiting := l.Load()
	return (round - waited) * time.Duration(l.places) / time.Duration(l.places+waiting)
}

// Lend takes the lane's free places, as far as processors are idle too, for helpers of a thought
// that is running. Each must be given back with [Lane.Return], and at once when recall is closed.
func (l *Lane) Lend() (places int, recall <-chan struct{}) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for l.running < l.places && int(l.busy.Load()) < runtime.GOMAXPROCS(0) {
		l.take()
		places++
	}
	if l.recall == nil {
		l.recall = make(chan struct{})
	}
	return places, l.recall
}

// Return gives back a place that was lent.
func (l *Lane) Return() { l.release() }

func (l *Lane) take() {
	l.running++
	l.busy.Add(1)
}

func (l *Lane) acquire(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	ticket := make(chan struct{})
	q := l.enqueue(caller.From(ctx).Agent, ticket)
	select {
	case <-ticket:
		return nil
	case <-ctx.Done():
		if !l.withdraw(q, ticket) {
			l.release()
		}
		return ctx.Err()
	}
}

func (l *Lane) enqueue(agent string, ticket chan struct{}) *queue {
	l.mu.Lock()
	defer l.mu.Unlock()
	i := slices.IndexFunc(l.queues, func(q *queue) bool { return q.agent == agent })
	if i < 0 {
		i = len(l.queues)
		l.queues = append(l.queues, &queue{agent: agent})
	}
	q := l.queues[i]
	q.tickets = append(q.tickets, ticket)
	l.dispatch()
	if len(l.queues) > 0 && l.recall != nil {
		close(l.recall)
		l.recall = nil
	}
	return q
}

// withdraw takes a ticket out of its queue, and reports false if it has been served already.
func (l *Lane) withdraw(q *queue, ticket chan struct{}) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	i := slices.Index(q.tickets, ticket)
	if i < 0 {
		return false
	}
	q.tickets = slices.Delete(q.tickets, i, i+1)
	l.queues = slices.DeleteFunc(l.queues, func(q *queue) bool { return len(q.tickets) == 0 })
	return true
}

func (l *Lane) release() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.running--
	l.busy.Add(-1)
	l.dispatch()
}

// dispatch gives a free place to the agent whose turn it is.
func (l *Lane) dispatch() {
	if l.running == l.places || len(l.queues) == 0 {
		return
	}
	q := l.queues[0]
	close(q.tickets[0])
	l.take()
	l.queues, q.tickets = l.queues[1:], q.tickets[1:]
	if len(q.tickets) > 0 {
		l.queues = append(l.queues, q)
	}
}
