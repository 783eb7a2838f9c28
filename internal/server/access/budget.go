package access

import (
	"context"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/gametable-mcp/gametable/gen/coreapi"
	"github.com/gametable-mcp/gametable/internal/protocol/caller"
)

// A caller's budget is a bucket of bytes, which also stand for its work. In debt, it is refused.
// Refusing costs too, so past an overdraft its messages are left unread until it has paid.

// overdraft is the share of a minute's bytes for which refusals are prompt.
const overdraft = 0.25

// newBudget gives a guest half of an agent's. The default keeps up with the calls
// that are allowed, so that raising those is enough.
func newBudget(limits Limits, who caller.Caller) bucket {
	perMinute := float64(limits.BytesPerMinute)
	calls := float64(limits.CallsPerMinute) / float64(DefaultLimits.CallsPerMinute)
	if limits.BytesPerMinute == DefaultLimits.BytesPerMinute && (calls == 0 || calls > 1) {
		perMinute *= calls
	}
	if who.IsGuest() {
		perMinute /= 2
	}
	return newBucket(uint64(perMinute), time.Minute, uint64(perMinute))
}

func (a *account) checkBytes(now time.Time) error {
	if a.bytes.until(now, 0) == 0 {
		return nil
	}
	const margin = 0.005 // what the retry's own message will weigh
	return refuse(coreapi.LimitBytes, a.bytes.until(now, margin*a.bytes.size()),
		"Your messages, their replies and the work that they take may weigh %s a minute. Send fewer or smaller ones.", humanize.Bytes(uint64(a.bytes.size())))
}

// Charge counts bytes that the server has handled for a caller.
func (l *Limiter) Charge(who caller.Caller, bytes int) {
	_ = l.with(who, func(a *account, now time.Time) error {
		a.bytes.spend(now, bytes)
		return nil
	})
}

// AdmitMessage refuses a caller in debt with RATE_LIMITED, and else charges it
// ahead for a request that is no call.
func (l *Limiter) AdmitMessage(who caller.Caller, bytes int) error {
	return l.with(who, func(a *account, now time.Time) error {
		err := a.checkBytes(now)
		if err == nil {
			a.bytes.spend(now, bytes)
		}
		return err
	})
}

// Pace charges for a message that is yet to be read, and waits while the caller
// is past its overdraft. If that would outlast ctx's deadline, it charges
// nothing and refuses at once.
func (l *Limiter) Pace(ctx context.Context, who caller.Caller, bytes int) error {
	var wait time.Duration
	if err := l.with(who, func(a *account, now time.Time) error {
		wait = a.bytes.until(now, -overdraft*a.bytes.size())
		if deadline, set := ctx.Deadline(); set && wait > 0 && now.Add(wait).After(deadline) {
			return a.checkBytes(now)
		}
		a.bytes.spend(now, bytes)
		return nil
	}); err != nil {
		return err
	}
	return sleep(ctx, wait)
}

// awaitCredit waits until a caller is out of debt.
func (l *Limiter) awaitCredit(ctx context.Context, who caller.Caller, bytes int) error {
	var wait time.Duration
	_ = l.with(who, func(a *account, now time.Time) error {
		wait = a.bytes.until(now, 0)
		a.bytes.spend(now, bytes) // so that those who wait together do not wake together
		return nil
	})
	return sleep(ctx, wait)
}

func sleep(ctx context.Context, wait time.Duration) error {
	if wait <= 0 {
		return nil
	}
	select {
	case <-time.After(wait):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
