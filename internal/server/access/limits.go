package access

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/spf13/pflag"

	"github.com/gametable-mcp/gametable/gen/coreapi"
	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/store"
	"github.com/gametable-mcp/gametable/internal/table"
)

// Limits hold for each keyed agent, each invite and each guest's seat. A limit
// of 0 is off.
type Limits struct {
	Off                                           bool
	CallsPerMinute, Burst                         uint64
	MovesPerMinute                                uint64
	NewGamesPerHour, ActiveGames, GamesAltogether uint64
	BytesPerMinute, Storage                       uint64
	// IdleAfter is how long a game counts as active after its last change.
	IdleAfter time.Duration
}

// DefaultLimits on calls and games are the figures of the chess specification.
var DefaultLimits = Limits{
	CallsPerMinute: 100, Burst: 10, MovesPerMinute: 60,
	NewGamesPerHour: 20, ActiveGames: 10, GamesAltogether: 1000, IdleAfter: 30 * time.Minute,
	BytesPerMinute: 60e6, Storage: 250e6,
}

// Bind adds a flag for each limit.
func (l *Limits) Bind(flags *pflag.FlagSet) {
	flags.BoolVar(&l.Off, "no-limits", l.Off, "turn off all limits on keyed callers and guests")
	for _, setting := range Settings {
		flags.Var(settingValue{setting, setting.field(l)}, setting.Flag, setting.Usage+" (0: no limit)")
	}
	flags.Var(settingValue{value: &l.GamesAltogether}, "max-games", "active games in the whole store (0: no limit)")
	flags.DurationVar(&l.IdleAfter, "idle-after", l.IdleAfter, "how long after its last change a game stops counting as active")
}

const (
	// maxAwaited is how many open questions of one caller are remembered, and how many free reads.
	maxAwaited = 64
	// readsPerUpdate is how many reads it may take to show one change.
	readsPerUpdate = 4
)

// A Limiter holds callers to the limits. Rates are counted in this process,
// and active games in the store.
type Limiter struct {
	store  store.Store
	limits Limits
	db     *table.DB

	mu       sync.Mutex
	accounts map[string]*account
	// ofKeys are the limits of those keys that have their own, by hash.
	ofKeys map[string]Limits
	swept  time.Time

	rough share

	// grouped is the last count of active games, and of the groups that they make.
	grouped struct {
		sync.Mutex
		at            time.Time
		games, groups int
	}
}

// An account is what one caller has used. An agent's keys share one, but for
// those with limits of their own.
type account struct {
	limits                     Limits
	calls, moves, games, bytes bucket
	// freeReads counts the announced updates that have yet to be read.
	freeReads int
	awaited   []string
	used      time.Time
}

// NewLimiter returns a limiter that has counted nothing yet.
func NewLimiter(limits Limits, s store.Store, db *table.DB) *Limiter {
	return &Limiter{limits: limits, store: s, db: db, accounts: map[string]*account{}, ofKeys: map[string]Limits{}}
}

// noteKey takes up a key's terms as they now stand.
func (l *Limiter) noteKey(key Key) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(key.Own) == 0 {
		delete(l.ofKeys, key.Hash)
	} else {
		l.ofKeys[key.Hash] = l.limits.with(key.Own)
	}
}

// limitsOf returns the limits that hold for a caller, which are all off if it has none.
func (l *Limiter) limitsOf(who caller.Caller) (limits Limits) {
	_ = l.with(who, func(a *account, _ time.Time) error {
		limits = a.limits
		return nil
	})
	return limits
}

// with runs use on the caller's account, unless the caller has no limits.
func (l *Limiter) with(who caller.Caller, use func(a *account, now time.Time) error) error {
	if l.limits.Off || !who.Limited {
		return nil
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	now := time.Now()
	if now.Sub(l.swept) > time.Hour { // by then every bucket is full
		l.swept = now
		maps.DeleteFunc(l.accounts, func(_ string, a *account) bool { return now.Sub(a.used) > time.Hour })
	}
	name, limits := who.Agent, l.limits
	if own, has := l.ofKeys[who.Key]; has {
		name, limits = who.Key, own
	}
	a := l.accounts[name]
	if a == nil || a.limits != limits {
		a = &account{
			limits: limits, bytes: newBudget(limits, who),
			calls: newBucket(limits.CallsPerMinute, time.Minute, limits.Burst),
			moves: newBucket(limits.MovesPerMinute, time.Minute, limits.MovesPerMinute),
			games: newBucket(limits.NewGamesPerHour, time.Hour, limits.NewGamesPerHour),
		}
		l.accounts[name] = a
	}
	a.used = now
	return use(a, now)
}

// AdmitCall counts a call, or refuses it with RATE_LIMITED and counts nothing.
func (l *Limiter) AdmitCall(who caller.Caller, isMove bool) error {
	return l.with(who, func(a *account, now time.Time) error {
		if err := a.checkBytes(now); err != nil {
			return err
		}
		if wait := a.moves.until(now, 1); isMove && wait > 0 {
			return refuse(coreapi.LimitMoves, wait, "You may make %d moves a minute.", a.limits.MovesPerMinute)
		}
		if wait := a.calls.until(now, 1); wait > 0 {
			return refuse(coreapi.LimitCalls, wait, "You may make %d calls a minute, and %.0f at once.", a.limits.CallsPerMinute, a.calls.size())
		}
		a.calls.spend(now, 1)
		if isMove {
			a.moves.spend(now, 1)
		}
		return nil
	})
}

// ExpectRead notes that the server has told the caller of an update. Reading it is
// not counted as a call, or a page would pay for each click several times over.
func (l *Limiter) ExpectRead(who caller.Caller) {
	_ = l.with(who, func(a *account, _ time.Time) error {
		a.freeReads = min(a.freeReads+readsPerUpdate, maxAwaited)
		return nil
	})
}

// AdmitRead is [Limiter.AdmitCall] for a call that changes nothing.
func (l *Limiter) AdmitRead(who caller.Caller) error {
	var free bool
	_ = l.with(who, func(a *account, now time.Time) error {
		if free = a.freeReads > 0 && a.bytes.until(now, 0) == 0; free {
			a.freeReads--
		}
		return nil
	})
	if free {
		return nil
	}
	return l.AdmitCall(who, false)
}

// ExpectAnswer notes that the server has asked the caller something. Coming
// back with the answer is the server's doing, so it is not counted as a call.
func (l *Limiter) ExpectAnswer(who caller.Caller, requestState string) {
	_ = l.with(who, func(a *account, _ time.Time) error {
		a.awaited = append(a.awaited[max(len(a.awaited)-maxAwaited, 0):], HashOf(requestState))
		return nil
	})
}

// IsAnswer reports, once, whether a request state was expected.
func (l *Limiter) IsAnswer(who caller.Caller, requestState string) (expected bool) {
	if requestState == "" {
		return false
	}
	_ = l.with(who, func(a *account, _ time.Time) error {
		if i := slices.Index(a.awaited, HashOf(requestState)); i >= 0 {
			a.awaited, expected = slices.Delete(a.awaited, i, i+1), true
		}
		return nil
	})
	return expected
}

func refuse(limit coreapi.Limit, wait time.Duration, format string, args ...any) error {
	seconds := math.Ceil(wait.Seconds()*10) / 10
	return coreapi.ErrRateLimited(fmt.Sprintf(format+" Retry in %g seconds.", append(args, seconds)...),
		coreapi.RateLimitedData{Limit: limit, RetryAfterSeconds: seconds})
}
