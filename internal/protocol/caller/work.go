package caller

import "context"

// A Stopwatch times the work that the server does for a call.
type Stopwatch interface {
	// Pause stops it until resume is called, which may wait for the caller's share of the processors.
	Pause() (resume func())
}

type stopwatchKey struct{}

// WithStopwatch returns a context whose work is timed.
func WithStopwatch(ctx context.Context, watch Stopwatch) context.Context {
	return context.WithValue(ctx, stopwatchKey{}, watch)
}

// Waiting marks the time until resume as none of the call's own work: it waits for
// the store, for a client or for another call, or it thinks in the pool.
func Waiting(ctx context.Context) (resume func()) {
	if watch, timed := ctx.Value(stopwatchKey{}).(Stopwatch); timed {
		return watch.Pause()
	}
	return func() {}
}
