package match

import (
	"context"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gametable-mcp/gametable/gen/tableapi"
	"github.com/gametable-mcp/gametable/internal/player"
	"github.com/gametable-mcp/gametable/internal/player/model"
	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/table"
)

func TestAGuestReachesOneOpenSeatOfOneTable(t *testing.T) {
	r, ann := newReferee(t, nil), as(t, "ann")
	db := r.registry.DB
	made, other := create(ann, r, table.Terms{}, player.Open, player.Open), create(ann, r, table.Terms{}, player.Person, player.Open)
	invite, _, _ := r.Invite(ann, made.Table)
	refused(t, second(db.InvitedTo(ann, strings.Replace(invite, made.ID, other.ID, 1))), "INVALID_TOKEN")

	invited := caller.With(t.Context(), caller.GuestAt(must(db.InvitedTo(ann, invite))))
	token := must(r.Join(invited, made.ID, Joining{})).Tokens[1]
	seated := caller.With(t.Context(), caller.GuestAt(must(db.PlaceOf(ann, token))))
	if seat := must(look(seated, r, Call{TableID: made.ID, ImplySeat: true})).Viewer; seat != 1 {
		t.Errorf("the guest's bearer token speaks for seat %d", seat)
	}

	refused(t, second(r.Join(invited, made.ID, Joining{Seat: 1})), "SEAT_UNAVAILABLE")
	refused(t, second(r.Reissue(invited, Call{TableID: made.ID}, nil)), "FORBIDDEN")
	refused(t, second(r.Join(seated, made.ID, Joining{})), "FORBIDDEN")
	refused(t, second(r.Join(caller.WithRequest(invited, &caller.Request{ID: "1"}), made.ID, Joining{})), "INVALID_ARGUMENTS")
	for _, guest := range []context.Context{invited, seated} {
		refused(t, second(look(guest, r, Call{TableID: other.ID, Token: other.Tokens[1]})), "GAME_NOT_FOUND")
		refused(t, second(r.Join(guest, other.ID, Joining{})), "GAME_NOT_FOUND")
		refused(t, second(r.Watch(guest, other.ID)), "GAME_NOT_FOUND")
		refused(t, second(r.Create(guest, Setup{}, nil, nil)), "FORBIDDEN")
		refused(t, second(table.Transact(guest, db, "", func(*table.Tx) (int, error) { return 0, nil })), "FORBIDDEN")
	}
}

func TestThePastOpensToTodaysTokensOnly(t *testing.T) {
	r, ann := newReferee(t, nil), as(t, "ann")
	made := create(ann, r, table.Terms{}, player.Person, player.Bot)
	must(take(ann, r, made.ID, made.Tokens[1]))
	token := must(r.Reissue(ann, Call{TableID: made.ID}, nil)).Tokens[1]

	then := must(r.Look(ann, Call{TableID: made.ID, Token: token}, Looking[heap]{AtVersion: 2}))
	if then.Viewer != 1 || then.State.Stones != 9 || then.Me().Acted != 2 || then.Latest != 4 {
		t.Errorf("got %+v", then.Table)
	}
	refused(t, second(r.Look(ann, Call{TableID: made.ID, Token: made.Tokens[1]}, Looking[heap]{AtVersion: 2})), "INVALID_TOKEN")
}

func TestASeatIsImpliedOnlyForSomebodyWhoHasPlayedAlone(t *testing.T) {
	r, local := newReferee(t, nil), as(t, caller.Local)
	implied := func(id string) int { return must(look(local, r, Call{TableID: id, ImplySeat: true})).Viewer }
	alone := create(local, r, table.Terms{}, player.Bot, player.Person)
	shared := create(local, r, table.Terms{}, player.Person, player.Open)
	waiting := implied(shared.ID)
	must(r.Join(local, shared.ID, Joining{}))
	must(r.Replace(local, Call{TableID: shared.ID}, 1, table.Occupant{Player: player.Bot}))
	if got := []int{implied(alone.ID), waiting, implied(shared.ID)}; !slices.Equal(got, []int{2, Onlooker, Onlooker}) {
		t.Errorf("the calls speak for the seats %v", got)
	}
}

func TestHistoryNamesWhoWasInASeatAtTheTime(t *testing.T) {
	r, ann, bob := newReferee(t, nil), as(t, "ann"), as(t, "bob")
	id := create(ann, r, table.Terms{}, player.Open, player.Person).ID
	must(take(bob, r, id, must(r.Join(bob, id, Joining{Name: "Bob"})).Tokens[1]))
	replaced := must(r.Replace(ann, Call{TableID: id}, 1, table.Occupant{Player: player.Bot}))
	want := []string{`"Bob" (seat 1) joined.`, `"Bob" (seat 1) moved.`, `The host replaced "Bob" (seat 1) by bot.`}
	if got := must(r.History(ann, replaced.Table, 0, replaced.Version)).Lines(); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestARefusedReplyLeavesNoTraceInTheStateAndMakesNoVersion(t *testing.T) {
	r, run := newReferee(t, nil), as(t, "run")
	id := create(run, r, table.Terms{Rated: true}, player.Model.Named("greedy"), player.Bot).ID
	greedy := func(context.Context, model.Request) (model.Completion, error) {
		return model.Completion{Text: `{"move": "7"}`}, nil
	}
	end := must(r.Run(run, id, Run[heap, int]{Settings: func(player.Spec) (usual tableapi.ModelSettings) { return usual }, Ask: func(player.Spec) Asker { return greedy }}))
	if end.State.Stones != 10 || end.Version != 2 || end.Seats[0].Usage.Illegal != MaxReplies {
		t.Errorf("got %+v", end.Table)
	}
	if want := "Seat 1 gave no legal move in 3 replies, and forfeits. Seat 2 wins."; end.Result != want || end.Ending.Reason != table.ByForfeit {
		t.Errorf("got %q by %s", end.Result, end.Ending.Reason)
	}
	if exchanges := must(r.Transcript(run, id)); len(exchanges) != MaxReplies || !strings.Contains(exchanges[2].Prompt, "Take at most 3.") {
		t.Errorf("got %+v", exchanges)
	}
}

func TestAPanicDoesNotStopATablesAlarm(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var thoughts atomic.Int32
		r, ann := newReferee(t, func(context.Context, heap) (int, error) {
			if thoughts.Add(1) == 2 {
				panic("once")
			}
			return 1, nil
		}), as(t, "ann")
		id := create(ann, r, table.Terms{}, player.Bot, player.Bot).ID
		time.Sleep(2 * retryAfter)
		if stored := must(r.tables.Load(ann, id)); !stored.Over() {
			t.Errorf("the table stands at %+v", stored.State)
		}
	})
}

func TestAnEndedTableKeepsNoAlarm(t *testing.T) {
	r, ann := newReferee(t, nil), as(t, "ann")
	id := create(ann, r, table.Terms{TurnSeconds: 30 * 24 * 3600}, player.Person, player.Bot).ID
	before := len(r.registry.alarms.pending)
	must(r.End(ann, Call{TableID: id}))
	stored := must(r.registry.DB.Alarms(ann, time.Now().AddDate(1, 0, 0)))
	if before != 1 || len(r.registry.alarms.pending) != 0 || len(stored) != 0 {
		t.Errorf("%d alarms in play, and then %v and %v", before, r.registry.alarms.pending, stored)
	}
}

func TestABotPlaysTheTurnThatRanOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, ann := newReferee(t, nil), as(t, "ann")
		id := create(ann, r, table.Terms{TurnSeconds: 60}, player.Person, player.Bot).ID
		time.Sleep(90 * time.Second)
		stored := must(r.tables.Load(ann, id))
		if stored.State.Turns != 2 || stored.Seats[0].StandIns != 1 || time.Until(stored.Timer.Deadline) != 30*time.Second {
			t.Errorf("got %+v", stored)
		}
		must(r.End(ann, Call{TableID: id}))
	})
}

func TestALookMakesTheMoveThatACallLeftUndone(t *testing.T) {
	ann := as(t, "ann")
	cutOff, cancel := context.WithCancel(ann)
	r := newReferee(t, func(ctx context.Context, _ heap) (int, error) {
		cancel()
		return 1, ctx.Err()
	})
	made := create(ann, r, table.Terms{}, player.Person, player.Bot)
	moved := must(take(cutOff, r, made.ID, made.Tokens[1]))
	if seen := must(look(ann, r, Call{TableID: made.ID})); moved.State.Turns != 1 || seen.State.Turns != 2 {
		t.Errorf("the call left %+v, and the look %+v", moved.State, seen.State)
	}
}
