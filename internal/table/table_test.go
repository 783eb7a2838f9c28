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
	counter = table.Table[int, string]
	change  = table.Change[int, string]
)

// process returns the table as one server process on s has it.
func process(s store.Store) (*counter, *table.DB) {
	db := table.NewDB(s)
	return table.New[int, string](db, "count", func(n *int) bool { return *n >= 100 }), db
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
		c.Issue(seat)
		return nil
	}
}

func add(c *change) error {
	c.State++
	c.ActAs("p1")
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
	id := must(games.Create(ctx, sit("p1"))).ID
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
	id := must(games.Create(ctx, sit("p1"))).ID
	before := must(store.TakeCensus(ctx, s))
	refused(t, second(games.Update(request(ctx, "r", ""), id, func(c *change) error {
		c.Issue("p2")
		return errors.Join(add(c), c.Tx.Append("log", 0, 1), c.Expect(7))
	})), "VERSION_CONFLICT")
	refused(t, second(games.Update(ctx, "nowhere", add)), "GAME_NOT_FOUND")
	if must(store.TakeCensus(ctx, s)) != before {
		t.Error("the store changed")
	}
}

func TestEarlierVersionsOpenToTodaysTokensOnly(t *testing.T) {
	s, ctx := memory.New(), as(t, "ann")
	games, _ := process(s)
	first := must(games.Create(ctx, sit("p1")))
	must(games.Update(ctx, first.ID, add))
	if moved := must(games.Update(ctx, first.ID, add)); moved.ActedBefore != 2 {
		t.Errorf("it last acted at %d", moved.ActedBefore)
	}
	token := must(games.Update(ctx, first.ID, sit("p1"))).Tokens["p1"]

	then := must(games.At(ctx, first.ID, 2))
	if then.State != 1 || then.LastActed("p1") != 2 || must(then.SeatOf(token)) != "p1" || must(games.Find(ctx, token)) != first.ID {
		t.Errorf("got %+v", then)
	}
	refused(t, second(then.SeatOf(first.Tokens["p1"])), "INVALID_TOKEN")
	refused(t, second(games.Find(ctx, first.Tokens["p1"])), "INVALID_TOKEN")
	refused(t, second(then.SeatOf("")), "INVALID_TOKEN")
	refused(t, second(games.At(ctx, first.ID, 5)), "VERSION_NOT_FOUND")
	if events := must(games.Events(ctx, first.ID, 2, 4)); !slices.Equal(events, []string{"to 2"}) {
		t.Errorf("got %q", events)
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
		must(games.Update(call, created.ID, add))
		must(games.Update(call, created.ID, add))
		must(games.Update(ann, created.ID, add))

		time.Sleep(23 * time.Hour)
		restarted, _ := process(s)
		again := must(restarted.Update(request(ann, "move", "1"), created.ID, add))
		if !again.Replayed || again.Version != 3 || again.State != 2 || !slices.Equal(again.Events, []string{"to 1", "to 2"}) {
			t.Errorf("got %+v with %+v", again, again.Game)
		}
		recreated := must(restarted.Create(request(ann, "new", ""), sit("p1")))
		now := must(restarted.Load(ann, created.ID))
		if recreated.ID != created.ID || now.Version != 4 || must(now.SeatOf(recreated.Tokens["p1"])) != "p1" {
			t.Errorf("got %+v, and the game is now %+v", recreated, now)
		}
		refused(t, second(now.SeatOf(created.Tokens["p1"])), "INVALID_TOKEN")
		refused(t, second(restarted.Update(request(ann, "move", "2"), created.ID, add)), "REQUEST_ID_REUSED")
		if must(restarted.Update(request(as(t, "bob"), "move", "1"), created.ID, add)).Replayed {
			t.Error("one agent got another's outcome")
		}

		time.Sleep(2 * time.Hour)
		if must(restarted.Update(request(ann, "move", "1"), created.ID, add)).Replayed {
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
			must(table.Transact(request(ctx, fmt.Sprint(i%2), ""), keeper, "purse", func(tx *table.Tx) (coins int, err error) {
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
		id := must(games.Create(ctx, sit("p1"))).ID
		wait := func(ctx context.Context, target int) string {
			start := time.Now()
			_, ok, err := games.Wait(ctx, id, time.Minute, func(g *table.Game[int]) bool { return g.State >= target })
			return fmt.Sprint(time.Since(start), ok, err)
		}
		leaving := make(chan struct{})
		time.AfterFunc(time.Second, func() { must(games.Update(ctx, id, add)) })
		time.AfterFunc(2*time.Second, func() { must(games.Update(ctx, id, add)) })
		time.AfterFunc(65*time.Second, func() { close(leaving) })
		got := []string{wait(ctx, 2), wait(ctx, 3), wait(caller.WithLeaving(ctx, leaving), 3)}
		if want := []string{"2s true <nil>", "1m0s false <nil>", "3s false <nil>"}; !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	})
}

func TestAGuestReachesOneFreeSeatOfOneGame(t *testing.T) {
	ann := as(t, "ann")
	games, db := process(memory.New())
	id, other := must(games.Create(ann, sit("p1"))).ID, must(games.Create(ann, sit("p1"))).ID
	invite := must(games.Invite(ann, id))
	refused(t, second(db.InvitedTo(ann, strings.Replace(invite, id, other, 1))), "INVALID_TOKEN")

	invited := caller.With(t.Context(), caller.GuestAt(must(db.InvitedTo(ann, invite))))
	token := must(games.Update(invited, id, sit("p2"))).Tokens["p2"]
	seated := caller.With(t.Context(), caller.GuestAt(must(db.PlaceOf(ann, token))))
	must(games.Update(seated, id, add))

	refused(t, second(games.Update(invited, id, sit("p2"))), "FORBIDDEN")
	refused(t, second(games.Update(seated, id, sit("p3"))), "FORBIDDEN")
	refused(t, second(games.Update(request(invited, "1", ""), id, sit("p3"))), "INVALID_ARGUMENTS")
	for _, guest := range []context.Context{invited, seated} {
		refused(t, second(games.Load(guest, other)), "GAME_NOT_FOUND")
		refused(t, second(games.Update(guest, other, add)), "GAME_NOT_FOUND")
		refused(t, second(games.Watch(guest, other)), "GAME_NOT_FOUND")
		refused(t, second(games.Create(guest, add)), "FORBIDDEN")
		refused(t, second(table.Transact(guest, db, "", func(*table.Tx) (int, error) { return 0, nil })), "FORBIDDEN")
	}
}

func TestAnAgentListsWhatItCreatedOrJoined(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ann, bob := as(t, "ann"), as(t, "bob")
		games, _ := process(memory.New())
		var want []string
		for i := range 6 {
			id := must(games.Create([]context.Context{ann, bob}[i%2], sit("p1"))).ID
			if i > 1 {
				want = slices.Insert(want, 0, must(games.Update(bob, id, sit("p2"))).ID)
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
		if !slices.Equal(got, want) || !slices.Equal(must(games.Complete(bob, want[1][:8])), want[1:2]) {
			t.Errorf("got %q, want %q", got, want)
		}
		watch := must(games.WatchList(bob))
		must(games.Update(ann, want[1], add)) // ann's move in her own game, which bob has joined
		must(0, watch(bob))
	})
}
