package access_test

import (
	"encoding/json"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gametable-mcp/gametable/gen/coreapi"
	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
	"github.com/gametable-mcp/gametable/internal/server/access"
	"github.com/gametable-mcp/gametable/internal/store/memory"
	"github.com/gametable-mcp/gametable/internal/table"
)

var ann, bob = caller.Caller{Agent: "ann", Limited: true}, caller.Caller{Agent: "bob", Limited: true}

// exhaust tries until it is refused. It checks how often that took and which
// limit it was, and that the refusal tells the truth about when to retry.
func exhaust(t *testing.T, want int, limit coreapi.Limit, try func() error) {
	t.Helper()
	for admitted := range want + 1 {
		refusal, refused := errors.AsType[*contract.Error](try())
		if !refused {
			continue
		}
		var data coreapi.RateLimitedData
		if err := json.Unmarshal(refusal.Data, &data); err != nil || admitted != want || data.Limit != limit {
			t.Fatalf("after %d: %v; want %s after %d", admitted, refusal, limit, want)
		}
		time.Sleep(time.Duration(data.RetryAfterSeconds*float64(time.Second)) - 150*time.Millisecond)
		if try() == nil {
			t.Fatalf("admitted well before %g s", data.RetryAfterSeconds)
		}
		time.Sleep(151 * time.Millisecond)
		if err := try(); err != nil {
			t.Fatalf("after the time to retry: %v", err)
		}
		return
	}
	t.Fatalf("%s was not refused after %d", limit, want)
}

func TestCallsAndMoves(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		limiter := access.NewLimiter(access.DefaultLimits, nil, nil)
		exhaust(t, 10, coreapi.LimitCalls, func() error { return limiter.AdmitCall(ann, false) })
		for i := range 200 {
			time.Sleep(600 * time.Millisecond)
			if err := errors.Join(limiter.AdmitCall(ann, false), limiter.AdmitCall(bob, false)); err != nil {
				t.Fatalf("call %d at 100 a minute: %v", i, err)
			}
		}
		roomy := access.DefaultLimits
		roomy.Burst = 1000
		limiter = access.NewLimiter(roomy, nil, nil)
		exhaust(t, 60, coreapi.LimitMoves, func() error { return limiter.AdmitCall(ann, true) })
	})
}

func TestLocalCallersAndNoLimitsAreNeverRefused(t *testing.T) {
	off := access.DefaultLimits
	off.Off = true
	limited, unlimited := access.NewLimiter(access.DefaultLimits, nil, nil), access.NewLimiter(off, nil, nil)
	for range 200 {
		if err := errors.Join(limited.AdmitCall(caller.Caller{Agent: "local"}, true), unlimited.AdmitCall(ann, true)); err != nil {
			t.Fatal(err)
		}
	}
}

func TestAnAnswerIsFreeOnce(t *testing.T) {
	limiter := access.NewLimiter(access.DefaultLimits, nil, nil)
	limiter.ExpectAnswer(ann, "state")
	if limiter.IsAnswer(bob, "state") || limiter.IsAnswer(ann, "forged") || !limiter.IsAnswer(ann, "state") || limiter.IsAnswer(ann, "state") {
		t.Error("only ann's first use of the state is an answer")
	}
}

func TestGames(t *testing.T) {
	creator := func(t *testing.T, limits access.Limits) func(who caller.Caller, group string, over bool) error {
		db := table.NewDB(memory.New())
		db.AdmitGame = access.NewLimiter(limits, nil, db).AdmitGame
		games := table.NewRepository(db, "game", table.Migration[bool, string]{})
		return func(who caller.Caller, group string, over bool) error {
			_, err := games.Create(caller.With(t.Context(), who), func(c *table.Change[bool, string]) error {
				c.Group = group
				if over {
					c.Ending = &table.Ending{Reason: table.ByRules}
				}
				return nil
			})
			return err
		}
	}
	synctest.Test(t, func(t *testing.T) {
		create := creator(t, access.DefaultLimits)
		exhaust(t, 20, coreapi.LimitNewGames, func() error { return create(bob, "", true) })
		for range 12 {
			if err := create(ann, "tournament", false); err != nil {
				t.Fatal(err)
			}
		}
		exhaust(t, 9, coreapi.LimitActiveGames, func() error { return create(ann, "", false) })

		small := access.DefaultLimits
		small.GamesAltogether, small.IdleAfter = 3, time.Minute
		create = creator(t, small)
		if err := create(bob, "", false); err != nil {
			t.Fatal(err)
		}
		exhaust(t, 2, coreapi.LimitTotalGames, func() error { return create(ann, "", false) })
	})
}
