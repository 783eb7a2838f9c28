package access

import (
	"context"
	"runtime"
	"sync"
	"time"

	"github.com/gametable-mcp/gametable/internal/protocol/caller"
)

const (
	// bytesPerSecond is what a second of work weighs, so the default allows a tenth of a processor.
	bytesPerSecond = 10e6
	// roughAfter is the part of its bytes that a caller must be short of to count as rough. Play never comes near it.
	roughAfter = 0.03
	// roughShare is the part of the processors that all rough callers have between them.
	roughShare = 0.1
	// longestStretch bounds what is counted between two waits, since a process can be held up through no fault of the caller's.
	longestStretch = 5 * time.Second
)

// A share is the processor time of the rough callers. They take turns at it, and others never wait for it.
type share struct {
	mu sync.Mutex
	// freeAt is when the work that has been let in will have had its time.
	freeAt time.Time
}

// book takes the time for some work, and returns how long it is until that may begin.
func (s *share) book(work time.Duration) time.Duration {
	s.mu.Lock()
	defer s.mu.Unlock()
	now := time.Now()
	wait := max(s.freeAt.Sub(now), 0)
	s.freeAt = now.Add(wait + time.Duration(float64(work)/(roughShare*float64(runtime.GOMAXPROCS(0)))))
	return wait
}

// A stopwatch charges a caller for a call's work: the time between its waits, since Go cannot count processor time by caller.
type stopwatch struct {
	ctx     context.Context
	limiter *Limiter
	who     caller.Caller

	mu sync.Mutex
	// pauses counts the waits under way. With none, the call has been working since began.
	pauses int
	began  time.Time
	// booked is the work that this stretch has taken from the rough callers' share in advance.
	booked time.Duration
}

// Time returns a context in which a call's work is charged to its caller, until stop is called.
// A rough caller first waits for its turn. Bytes are those that the call has come with.
func (l *Limiter) Time(ctx context.Context, bytes int) (_ context.Context, stop func()) {
	who := caller.From(ctx)
	if l.limits.Off || !who.Limited {
		return ctx, func() {}
	}
	watch := &stopwatch{ctx: ctx, limiter: l, who: who, pauses: 1}
	watch.resume(bytes)
	return context.WithValue(caller.WithStopwatch(ctx, watch), stopwatchKey{}, watch), watch.pause
}

type stopwatchKey struct{}

// reading is [caller.Waiting] for a read of the store, whose size says how much work is to come.
func reading(ctx context.Context) (resume func(bytes int)) {
	watch, timed := ctx.Value(stopwatchKey{}).(*stopwatch)
	if !timed {
		return func(int) {}
	}
	watch.pause()
	return watch.resume
}

// Pause implements [caller.Stopwatch].
func (w *stopwatch) Pause() (resume func()) {
	w.pause()
	return func() { w.resume(0) }
}

func (w *stopwatch) pause() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.pauses++
	if w.pauses > 1 {
		return
	}
	worked := min(time.Since(w.began), longestStretch)
	w.limiter.Charge(w.who, int(worked.Seconds()*bytesPerSecond))
	if w.limiter.isRough(w.who) {
		w.limiter.rough.book(max(worked-w.booked, 0))
	}
}

func (w *stopwatch) resume(bytes int) {
	booked := w.limiter.TakeTurn(w.ctx, w.who, bytes)
	w.mu.Lock()
	defer w.mu.Unlock()
	w.pauses--
	w.began, w.booked = time.Now(), booked
}

// TakeTurn comes before decoding or encoding some bytes. If the caller is rough, it books
// that work in the rough callers' share, waits for its turn, and returns what it booked.
func (l *Limiter) TakeTurn(ctx context.Context, who caller.Caller, bytes int) (booked time.Duration) {
	const codedPerSecond = 50e6
	if !l.isRough(who) {
		return 0
	}
	booked = time.Duration(float64(bytes) / codedPerSecond * float64(time.Second))
	_ = sleep(ctx, l.rough.book(booked)) // a call that has been cancelled finds that out itself
	return booked
}

func (l *Limiter) isRough(who caller.Caller) (rough bool) {
	_ = l.with(who, func(a *account, now time.Time) error {
		rough = a.bytes.until(now, (1-roughAfter)*a.bytes.size()) > 0
		return nil
	})
	return rough
}
