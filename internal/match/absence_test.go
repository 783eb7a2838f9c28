package match

import (
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gametable-mcp/gametable/internal/player"
	"github.com/gametable-mcp/gametable/internal/store/memory"
	"github.com/gametable-mcp/gametable/internal/table"
)

func TestTimeInWhichNoServerRanCountsAgainstNobody(t *testing.T) {
	for name, terms := range map[string]table.Terms{"timer": {TurnSeconds: 600}, "clock": {Clock: table.Clock{Initial: 10 * time.Minute}}} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				s, ann := memory.New(), as(t, "ann")
				first, stopFirst := startServer(t, s, nil)
				id := create(ann, first, terms, player.Person, player.Bot).ID
				time.Sleep(time.Minute)
				_, stopSecond := startServer(t, s, nil) // with which the time goes on, though nobody calls it
				time.Sleep(time.Minute)
				stopFirst()
				time.Sleep(time.Minute)
				stopSecond()
				time.Sleep(24 * time.Hour)

				next, _ := startServer(t, s, nil)
				seen := must(look(ann, next, Call{TableID: id}))
				if left := time.Until(seen.Deadline()); left != 7*time.Minute || seen.State.Turns != 0 {
					t.Errorf("%s are left, at %+v", left, seen.Seats[0])
				}
				time.Sleep(8 * time.Minute)
				if seen := must(look(ann, next, Call{TableID: id})); seen.State.Turns == 0 {
					t.Error("the time never ran out")
				}
			})
		})
	}
}

func TestARematchWaitsForEachPerson(t *testing.T) {
	r, ann, bob := newReferee(t, nil), as(t, "ann"), as(t, "bob")
	made := create(ann, r, table.Terms{TurnSeconds: 60}, player.Person, player.Open)
	bobs := must(r.Join(bob, made.ID, Joining{Name: "Bob"})).Tokens[2]
	must(r.End(ann, Call{TableID: made.ID}))

	again := must(r.Rematch(ann, Call{TableID: made.ID, Token: made.Tokens[1]}, false))
	if want := `The rematch starts once everybody has come. Here: seat 2. Still to come: "Bob" (seat 1).`; again.Awaited() != want || !again.Deadline().IsZero() {
		t.Errorf("got %q, until %s", again.Awaited(), again.Deadline())
	}
	if !must(look(bob, r, Call{TableID: again.ID})).Waiting {
		t.Error("a look without a token started it")
	}
	if seen := must(look(bob, r, Call{TableID: again.ID, Token: bobs})); seen.Waiting || seen.Deadline().IsZero() || !seen.IsDue(1) {
		t.Errorf("got %+v", seen.Table)
	}
}

func TestThosePresentHandAnAbsentSeatToABot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, ann, bob := newReferee(t, nil), as(t, "ann"), as(t, "bob")
		id := create(ann, r, table.Terms{}, player.Person, player.Open).ID
		bobs := Call{TableID: id, Token: must(r.Join(bob, id, Joining{})).Tokens[2]}
		time.Sleep(AbsentAfter - time.Second)
		must(r.Resume(ann, Call{TableID: id})) // which is no move, and gains no time
		refused(t, second(r.Replace(bob, bobs, 1, table.Occupant{Player: player.Bot})), "NOT_HOST")
		time.Sleep(2 * time.Second)
		refused(t, second(r.Replace(bob, bobs, 1, table.Occupant{Player: player.Person})), "NOT_HOST")
		refused(t, second(r.Replace(bob, bobs, 2, table.Occupant{Player: player.Bot})), "NOT_HOST")
		refused(t, second(r.Replace(bob, Call{TableID: id}, 1, table.Occupant{Player: player.Bot})), "NOT_HOST")

		handed := must(r.Replace(bob, bobs, 1, table.Occupant{Player: player.Bot}))
		lines := must(r.History(bob, handed.Table, handed.First-1, handed.Version)).Lines()
		if want := []string{"Seat 1 stayed away, and seat 2 handed the seat to a bot.", "Seat 1 moved."}; !slices.Equal(lines, want) {
			t.Errorf("got %q", lines)
		}
	})
}

func TestHelpIsOffBetweenTwoPeopleUnlessTheTableHasIt(t *testing.T) {
	r, ann := newReferee(t, nil), as(t, "ann")
	for _, help := range []bool{false, true} {
		made := create(ann, r, table.Terms{Help: help}, player.Person, player.Open)
		joined := must(r.Join(ann, made.ID, Joining{})) // from a second client of the same agent
		_, refusal := r.AdmitHint(ann, Call{TableID: made.ID, Token: made.Tokens[1]})
		ended := must(r.End(ann, Call{TableID: made.ID}))
		if made.Unaided() || joined.Unaided() == help || (refusal == nil) != help || ended.Unaided() {
			t.Errorf("with help %t: %q, %v", help, joined.WhyUnaided(), refusal)
		}
	}
}

func TestEmptyingTheOtherSeatGivesTheHostNoHelp(t *testing.T) {
	r, ann := newReferee(t, nil), as(t, "ann")
	made := create(ann, r, table.Terms{}, player.Person, player.Open)
	must(r.Join(as(t, "bob"), made.ID, Joining{}))
	emptied := must(r.Replace(ann, Call{TableID: made.ID, Token: made.Tokens[1]}, 2, table.Occupant{Player: player.Open}))
	if !emptied.Unaided() {
		t.Error("the host may take hints")
	}
}

func TestASeatWithTimeOnItsClockIsNotHandedOver(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, ann, bob := newReferee(t, nil), as(t, "ann"), as(t, "bob")
		id := create(ann, r, table.Terms{TurnSeconds: 3600}, player.Person, player.Open).ID
		bobs := Call{TableID: id, Token: must(r.Join(bob, id, Joining{})).Tokens[2]}
		time.Sleep(2 * AbsentAfter)
		refused(t, second(r.Replace(bob, bobs, 1, table.Occupant{Player: player.Bot})), "NOT_HOST")
	})
}
