package access_test

import (
	"context"
	"runtime"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gametable-mcp/gametable/gen/coreapi"
	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/server/access"
	"github.com/gametable-mcp/gametable/internal/store"
	"github.com/gametable-mcp/gametable/internal/store/memory"
)

func TestWhatACallReadsFromTheStoreIsItsCallersCost(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		limiter, _, s := access.Keep(access.DefaultLimits, memory.New())
		large := store.Record{Key: store.Key{Kind: "thing", ID: "large"}, Data: make([]byte, 25e6)}
		if err := s.Commit(t.Context(), store.Commit{Puts: []store.Record{large}}); err != nil {
			t.Fatal(err)
		}
		asAnn, began := caller.With(t.Context(), ann), time.Now()
		for range 3 {
			if err := limiter.AdmitCall(ann, false); err != nil {
				t.Fatal(err)
			}
			_, _ = s.Get(asAnn, large.Key)
		}
		if !access.IsRateLimit(limiter.AdmitCall(ann, false)) || limiter.AdmitCall(bob, false) != nil {
			t.Fatalf("after 75 MB, ann alone must be refused for %s", coreapi.LimitBytes)
		}
		if _, _ = s.Get(access.Patient(asAnn), store.Key{}); time.Since(began).Round(time.Second) != 15*time.Second {
			t.Errorf("a subscription waited %s for a debt of 15 MB", time.Since(began))
		}
	})
}

func TestAFloodIsReadAtTheAllowedRate(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		limiter, began := access.NewLimiter(access.DefaultLimits, nil, nil), time.Now()
		for range 136 { // a minute's bytes, the overdraft, the one that passes it, and another minute's
			if err := limiter.Pace(t.Context(), ann, 1e6); err != nil {
				t.Fatal(err)
			}
		}
		if took := time.Since(began).Round(time.Second); took != time.Minute {
			t.Errorf("136 MB took %s", took)
		}
		hurried, cancel := context.WithTimeout(t.Context(), time.Millisecond)
		defer cancel()
		if err := limiter.Pace(hurried, ann, 1e6); !access.IsRateLimit(err) {
			t.Errorf("got %v", err)
		}
	})
}

func TestWorkIsChargedAndARoughCallerHasOnlyItsShare(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	synctest.Test(t, func(t *testing.T) {
		limiter := access.NewLimiter(access.DefaultLimits, nil, nil)
		// call returns how long a call had to wait before its work, besides a minute in which it waits for something else.
		call := func(who caller.Caller, work time.Duration, waits bool) time.Duration {
			asked := time.Now()
			ctx, stop := limiter.Time(caller.With(t.Context(), who), 0)
			defer stop()
			held := time.Since(asked)
			time.Sleep(work)
			if waits {
				resume := caller.Waiting(ctx)
				time.Sleep(time.Minute)
				resume()
			}
			return held
		}
		call(bob, 0, true)
		first, others, second := call(ann, time.Second, false), call(bob, 0, false), call(ann, 0, false)
		if first != 0 || others != 0 || second != 5*time.Second {
			t.Errorf("ann waited %s and then %s, and bob %s", first, second, others)
		}
		var work sync.WaitGroup
		time.Sleep(time.Minute)
		for range 3 {
			work.Go(func() { call(ann, 3*time.Second, false) })
		}
		work.Wait()
		if !access.IsRateLimit(limiter.AdmitCall(ann, false)) || limiter.AdmitCall(bob, false) != nil {
			t.Error("after nine seconds of work, ann alone must be refused")
		}
	})
}

func TestARoughCallersMessagesWaitTheirTurn(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	synctest.Test(t, func(t *testing.T) {
		limiter := access.NewLimiter(access.DefaultLimits, nil, nil)
		wait := func(who caller.Caller) time.Duration {
			asked := time.Now()
			limiter.TakeTurn(t.Context(), who, 4e6)
			return time.Since(asked)
		}
		limiter.Charge(ann, 16e6)
		if first, others, second := wait(ann), wait(bob), wait(ann); first != 0 || others != 0 || second != 400*time.Millisecond {
			t.Errorf("ann waited %s and then %s, and bob %s", first, second, others)
		}
	})
}
