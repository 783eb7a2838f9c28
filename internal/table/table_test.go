package table_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
	"github.com/gametable-mcp/gametable/internal/store"
	"github.com/gametable-mcp/gametable/internal/store/memory"
	"github.com/gametable-mcp/gametable/internal/table"
)

// The game under test counts to 100.
type (
	counter = table.Repository[int, string]
	change  = table.Change[int, string]
)

// process returns the table as one server process on s has it.
func process(s store.Store) (*counter, *table.DB) {
	db := table.NewDB(s)
	return table.NewRepository(db, "count", table.Migration[int, string]{}), db
}

func as(t *testing.T, agent string) context.Context {
	return caller.With(t.Context(), caller.Caller{Agent: agent})
}

func request(ctx context.Context, id, arguments string) context.Context {
	return caller.WithRequest(ctx, &caller.Request{ID: id, Tool: "add", Arguments: []byte(arguments)})
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func sit(seat string) func(*change) error {
	return func(c *change) error {
		if c.Seats.WithID(seat).Number == 0 {
			c.Seats = append(c.Seats, table.Seat{ID: seat})
			c.Renumber()
		}
		c.Issue(c.Seats.WithID(seat).Number)
		return nil
	}
}

func add(c *change) error {
	c.State++
	if c.State >= 100 {
		c.Ending = &table.Ending{Reason: table.ByRules}
	}
	c.Emit(fmt.Sprint("to ", c.State))
	return nil
}

func refused(t *testing.T, err error, name string) {
	t.Helper()
	if !contract.IsError(err, name) {
		t.Errorf("got %v, want %s", err, name)
	}
}

func second[T any](_ T, err error) error { return err }

func TestRacingProcessesLoseNoChange(t *testing.T) {
	s, ctx := memory.New(), as(t, "ann")
	games, _ := process(s)
	id := must(games.Create(ctx, sit("p1"))).Table.ID
	var group sync.WaitGroup
	for range 4 {
		other, _ := process(s)
		group.Go(func() {
			for range 25 {
				must(other.Update(ctx, id, add))
			}
		})
	}
	group.Wait()
	if g := must(games.Load(ctx, id)); g.State != 100 || g.Version != 101 {
		t.Errorf("got %+v", g)
	}
	if active, _, _ := games.List(ctx, table.Filter{Status: table.Active}); len(active) != 0 {
		t.Error("a finished game is listed as active")
	}
}

func TestARefusalChangesNothing(t *testing.T) {
	s, ctx := memory.New(), as(t, "ann")
	games, _ := process(s)
	id := must(games.Create(ctx, sit("p1"))).Table.ID
	before := must(store.TakeCensus(ctx, s))
	refused(t, second(games.Update(request(ctx, "r", ""), id, func(c *change) error {
		return errors.Join(sit("p2")(c), add(c), c.Tx.Append("log", 0, 1), c.Expect(7))
	})), "VERSION_CONFLICT")
	refused(t, second(games.Update(ctx, "nowhere", add)), "GAME_NOT_FOUND")
	if must(store.TakeCensus(ctx, s)) != before {
		t.Error("the store changed")
	}
}

func TestATokenIsStoredHashedAndDiesWithTheNext(t *testing.T) {
	s, ctx := memory.New(), as(t, "ann")
	games, db := process(s)
	first := must(games.Create(ctx, sit("p1")))
	id := first.Table.ID
	must(games.Update(ctx, id, add))
	must(games.Update(ctx, id, add))
	last := must(games.Update(ctx, id, sit("p1")))
	now, token := last.Table, last.Tokens["p1"]

	if must(games.Rewind(ctx, now, 2)).State != 1 || must(now.Seats.WithToken(token)).ID != "p1" || must(db.TableOf(ctx, "count", token)) != id {
		t.Errorf("got %+v", now)
	}
	refused(t, second(now.Seats.WithToken(first.Tokens["p1"])), "INVALID_TOKEN")
	refused(t, second(db.TableOf(ctx, "count", first.Tokens["p1"])), "INVALID_TOKEN")
	refused(t, second(now.Seats.WithToken("")), "INVALID_TOKEN")
	refused(t, second(games.Rewind(ctx, now, 5)), "VERSION_NOT_FOUND")
	if actions := must(games.Actions(ctx, now, 2, 4)); len(actions) != 2 || !slices.Equal(actions[0].Events, []string{"to 2"}) {
		t.Errorf("got %+v", actions)
	}
	holdsToken := func(data []byte) error {
		if strings.Contains(string(data), token) {
			return errors.New("a token is stored in the clear")
		}
		return nil
	}
	if err := s.Dump(ctx, store.Visitor{
		Record: func(r store.Record) error { return holdsToken(append([]byte(r.ID), r.Data...)) },
		Entry:  func(e store.Entry) error { return holdsToken(e.Data) },
	}); err != nil {
		t.Error(err)
	}
}

func TestARepeatReturnsTheFirstOutcomeForADay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, ann := memory.New(), as(t, "ann")
		games, _ := process(s)
		created := must(games.Create(request(ann, "new", ""), sit("p1")))
		call := request(ann, "move", "1") // one call that commits twice, as with a bot's reply
		must(games.Update(call, created.Table.ID, add))
		must(games.Update(call, created.Table.ID, add))
		must(games.Update(ann, created.Table.ID, add))

		time.Sleep(23 * time.Hour)
		restarted, _ := process(s)
		again := must(restarted.Update(request(ann, "move", "1"), created.Table.ID, add))
		if !again.Replayed || again.First != 2 || again.Table.Version != 3 || again.Table.State != 2 {
			t.Errorf("got %+v with %+v", again, again.Table)
		}
		recreated := must(restarted.Create(request(ann, "new", ""), sit("p1")))
		now := must(restarted.Load(ann, created.Table.ID))
		if recreated.Table.ID != created.Table.ID || now.Version != 4 || must(now.Seats.WithToken(recreated.Tokens["p1"])).ID != "p1" {
			t.Errorf("got %+v, and the game is now %+v", recreated, now)
		}
		refused(t, second(now.Seats.WithToken(created.Tokens["p1"])), "INVALID_TOKEN")
		refused(t, second(restarted.Update(request(ann, "move", "2"), created.Table.ID, add)), "REQUEST_ID_REUSED")
		if must(restarted.Update(request(as(t, "bob"), "move", "1"), created.Table.ID, add)).Replayed {
			t.Error("one agent got another's outcome")
		}

		time.Sleep(2 * time.Hour)
		if must(restarted.Update(request(ann, "move", "1"), created.Table.ID, add)).Replayed {
			t.Error("it is still remembered after a day")
		}
		if left := must(s.Count(ann, store.Query{Kind: "receipt"})); left != 2 {
			t.Errorf("%d receipts are left, want bob's and the new one", left)
		}
	})
}

func TestConcurrentRepeatsOfATransactionRunItOnce(t *testing.T) {
	s, ctx, key := memory.New(), as(t, "ann"), store.Key{Kind: "purse", ID: "a"}
	var group sync.WaitGroup
	for i := range 8 {
		_, db := process(s)
		group.Go(func() {
			must(table.Transact(request(ctx, fmt.Sprint(i%2), ""), db, "purse", func(tx *table.Tx) (coins int, err error) {
				must(tx.Get(key, &coins))
				return coins + 1, tx.Put(key, table.Labels{}, coins+1)
			}))
		})
	}
	group.Wait()
	if coins := string(must(s.Get(ctx, key)).Data); coins != "2" {
		t.Errorf("two request ids paid %s coins", coins)
	}
}

func TestWaitEndsWithTheMoveTheTimeOrTheConnection(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx := as(t, "ann")
		games, _ := process(memory.New())
		id := must(games.Create(ctx, sit("p1"))).Table.ID
		wait := func(ctx context.Context, version int) string {
			start := time.Now()
			now, err := games.Wait(ctx, id, version, time.Minute)
			return fmt.Sprint(time.Since(start), now.Version > version, err)
		}
		leaving := make(chan struct{})
		time.AfterFunc(2*time.Second, func() { must(games.Update(ctx, id, add)) })
		time.AfterFunc(65*time.Second, func() { close(leaving) })
		got := []string{wait(ctx, 1), wait(ctx, 2), wait(caller.WithLeaving(ctx, leaving), 2)}
		if want := []string{"2s true <nil>", "1m0s false <nil>", "3s false <nil>"}; !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	})
}

func TestAnAgentListsWhatItCreatedOrJoined(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ann, bob := as(t, "ann"), as(t, "bob")
		games, db := process(memory.New())
		var want []string
		for i := range 6 {
			id := must(games.Create([]context.Context{ann, bob}[i%2], sit("p1"))).Table.ID
			if i > 1 {
				want = slices.Insert(want, 0, must(games.Update(bob, id, sit("p2"))).Table.ID)
			} else if i == 1 {
				want = append(want, id)
			}
			time.Sleep(time.Second)
		}
		var got []string
		for cursor, more := "", true; more; more = cursor != "" {
			page, next, err := games.List(bob, table.Filter{Limit: 2, Cursor: cursor})
			for _, g := range must(page, err) {
				got = append(got, g.ID)
			}
			cursor = next
		}
		if !slices.Equal(got, want) || !slices.Equal(must(db.Complete(bob, "count", want[1][:8])), want[1:2]) {
			t.Errorf("got %q, want %q", got, want)
		}
		watch := must(db.WatchList(bob, "count"))
		must(games.Update(ann, want[1], add)) // ann's move in her own game, which bob has joined
		must(0, watch(bob))
	})
}
