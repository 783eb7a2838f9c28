package table_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	api "github.com/gametable-mcp/gametable/gen/tableapi"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
	"github.com/gametable-mcp/gametable/internal/store"
)

func TestATableStartsOnceItIsFull(t *testing.T) {
	forEachGame(t, func(w *world) {
		s := w.open(w.setup("me", "open"))
		for seat := 2; seat <= w.seats; seat++ {
			w.equal([]any{s.view(1).Status, s.view(1).Due}, []any{api.StatusWaiting, []int{}})
			w.refused(second(s.move(1, "pass", 0)), api.ErrNameNotStarted)
			friend := w.agent(fmt.Sprint("friend", seat))
			w.refused(second(friend.TableJoin(w.Context(), &api.TableJoinInput{TableID: s.id, Seat: 1})), api.ErrNameSeatUnavailable)
			joined := must(friend.TableJoin(w.Context(), &api.TableJoinInput{TableID: s.id, Name: fmt.Sprint("Friend ", seat)}))
			w.equal([]any{joined.Seat, joined.Seats[seat-1].Player, joined.Seats[0].Player}, []any{seat, "me", "other"})
			w.equal(must(friend.TableList(w.Context(), nil)).Tables[0].TableID, s.id)
		}
		w.equal([]any{s.view(1).Status, s.view(1).Seats[1].Name}, []any{api.StatusActive, "Friend 2"})
		s.allAreTold(`"Friend 2"`)
		w.refused(second(w.agent("late").TableJoin(w.Context(), &api.TableJoinInput{TableID: s.id})), api.ErrNameSeatUnavailable)
	})
}

func TestTheHostRemovesPeopleAndBotsFromTheLobby(t *testing.T) {
	forEachGame(t, func(w *world) {
		for _, unwanted := range []string{w.bot, "open"} {
			in := w.setup("open")
			in.Seats[1].Player = unwanted
			s := w.open(in)
			if unwanted == "open" {
				s.tokens[2] = must(w.agent("ben").TableJoin(w.Context(), &api.TableJoinInput{TableID: s.id, Seat: 2})).Token
			}
			removed := must(s.manage(api.TableManageInput{Command: api.CommandRemove, Seat: 2}))
			w.equal(removed.Seats[1].Player, "open")
			w.contains(removed.Events[0], "The host removed")
			if unwanted == "open" {
				w.refused(second(s.move(2, "pass", 0)), "INVALID_TOKEN")
			}
			w.refused(second(s.manage(api.TableManageInput{Command: api.CommandRemove, Seat: 2})), api.ErrNameSeatUnavailable)
		}
		s, _ := w.withBen()
		w.refused(second(s.manage(api.TableManageInput{Command: api.CommandRemove, Seat: 2})), api.ErrNameNotAllowed)
	})
}

func TestABotTakesOverFromAFriendWhoHasGone(t *testing.T) {
	forEachGame(t, func(w *world) {
		s, ben := w.withBen()
		s.playUntilDue(2)
		table := must(s.manage(api.TableManageInput{Command: api.CommandReplace, Seat: 2, Player: w.bot}))
		if slices.Contains(table.Due, 2) || table.Seats[1].Player != w.bot {
			w.Errorf("the bot has not moved: %+v", table)
		}
		s.allAreTold(`The host replaced "Ben"`)
		w.refused(second(ben.TableView(w.Context(), &api.TableViewInput{TableID: s.id, Token: s.tokens[2]})), "INVALID_TOKEN")
		w.refused(second(w.guest(s.tokens[2])), "INVALID_TOKEN")
	})
}

func TestASeatIsOpenedAgainAndTheGameWaitsForIt(t *testing.T) {
	forEachGame(t, func(w *world) {
		s, _ := w.withBen()
		s.playUntilDue(2)
		table := must(s.manage(api.TableManageInput{Command: api.CommandReplace, Seat: 2, Player: "open"}))
		w.equal([]any{table.Status, table.Due}, []any{api.StatusActive, []int{2}})
		w.refused(second(s.move(2, "pass", 0)), "INVALID_TOKEN")

		joined := must(w.agent("cat").TableJoin(w.Context(), &api.TableJoinInput{TableID: s.id, Name: "Cat"}))
		s.tokens[2] = joined.Token
		must(s.move(2, w.choose(&joined.Table), 0))
		s.allAreTold(`The host opened the seat of "Ben"`)
		s.allAreTold(`"Cat"`)
	})
}

func TestALinkThatIsStillUnusedHoldsAtTheRematch(t *testing.T) {
	forEachGame(t, func(w *world) {
		s, _ := w.withBen()
		link := must(s.manage(api.TableManageInput{Command: api.CommandSeatLink, Seat: 2})).Link
		must(s.manage(api.TableManageInput{Command: api.CommandEnd}))
		must(s.manage(api.TableManageInput{Command: api.CommandRematch}))
		phone := must(w.guest(link))
		rematch := must(phone.TableView(w.Context(), &api.TableViewInput{TableID: s.id})).Rematch
		back := must(phone.TableJoin(w.Context(), &api.TableJoinInput{TableID: rematch}))
		w.equal([]any{back.Seats[back.Seat-1].Name, back.Status}, []any{"Ben", api.StatusActive})
		w.refused(second(w.guest(link)), "INVALID_TOKEN")
	})
}

func TestALinkGivesASeatBackOnce(t *testing.T) {
	forEachGame(t, func(w *world) {
		s, ben := w.withBen()
		s.playUntilDue(2)
		stale := must(s.manage(api.TableManageInput{Command: api.CommandSeatLink, Seat: 2})).Link
		link := must(s.manage(api.TableManageInput{Command: api.CommandSeatLink, Seat: 2})).Link
		s.allAreTold(`The host made a new link to the seat of "Ben"`)
		w.refused(second(s.move(2, "pass", 0)), "INVALID_TOKEN")
		w.refused(second(ben.TableJoin(w.Context(), &api.TableJoinInput{TableID: s.id})), api.ErrNameSeatUnavailable)
		w.refused(second(ben.TableJoin(w.Context(), &api.TableJoinInput{TableID: s.id, Link: stale})), "INVALID_TOKEN")

		phone := must(w.guest(link))
		back := must(phone.TableJoin(w.Context(), &api.TableJoinInput{TableID: s.id}))
		w.equal([]any{back.Seat, back.Seats[1].Name}, []any{2, "Ben"})
		w.refused(second(phone.TableJoin(w.Context(), &api.TableJoinInput{TableID: s.id})), "INVALID_TOKEN")
		w.refused(second(w.guest(link)), "INVALID_TOKEN")
		must(must(w.guest(back.Token)).TableMove(w.Context(), &api.TableMoveInput{TableID: s.id, Token: back.Token, Move: w.choose(&back.Table)}))
		s.allAreTold("took the seat back")
	})
}

func TestAWithdrawnInviteLetsNobodyIn(t *testing.T) {
	forEachGame(t, func(w *world) {
		s := w.open(w.setup("me", "open"))
		invite := must(s.manage(api.TableManageInput{Command: api.CommandInvite})).Invite
		seated := must(must(w.guest(invite)).TableJoin(w.Context(), &api.TableJoinInput{TableID: s.id})).Token

		must(s.manage(api.TableManageInput{Command: api.CommandWithdrawInvite}))
		s.allAreTold("The host withdrew the invite.")
		w.refused(second(w.guest(invite)), "INVALID_TOKEN")
		must(must(w.guest(seated)).TableView(w.Context(), &api.TableViewInput{TableID: s.id, Token: seated}))

		guest := must(w.guest(must(s.manage(api.TableManageInput{Command: api.CommandInvite})).Invite))
		must(guest.TableView(w.Context(), &api.TableViewInput{TableID: s.id}))
		w.refused(second(guest.TableView(w.Context(), &api.TableViewInput{TableID: w.open(w.setup("me")).id})), "GAME_NOT_FOUND")
		w.refused(second(guest.TableCreate(w.Context(), w.setup("me"))), "FORBIDDEN")
	})
}

func TestOnlyTheHostManagesAndEndsWithoutAResult(t *testing.T) {
	forEachGame(t, func(w *world) {
		s, ben := w.withBen()
		for _, in := range []api.TableManageInput{
			{Command: api.CommandEnd}, {Command: api.CommandInvite}, {Command: api.CommandWithdrawInvite}, {Command: api.CommandDelete},
			{Command: api.CommandRemove, Seat: 1}, {Command: api.CommandReplace, Seat: 1}, {Command: api.CommandSeatLink, Seat: 1},
		} {
			in.TableID, in.Token = s.id, s.tokens[2]
			w.refused(second(ben.TableManage(w.Context(), &in)), api.ErrNameNotHost)
			w.refused(second(w.host.TableManage(w.Context(), &in)), api.ErrNameNotHost) // as where people share an agent
		}
		ended := must(s.manage(api.TableManageInput{Command: api.CommandEnd}))
		w.equal([]any{ended.Status, scores(&ended.Table)}, []any{api.StatusFinished, nil})
	})
}

func TestResigningLosesWhoeverIsDue(t *testing.T) {
	forEachGame(t, func(w *world) {
		s, _ := w.withBen()
		w.refused(second(s.manage(api.TableManageInput{Command: api.CommandResign})), api.ErrNameTokenRequired)
		table := must(s.manage(api.TableManageInput{Command: api.CommandResign, Token: s.tokens[2]}))
		w.equal(scores(&table.Table), map[int][]float64{2: {1, 0}, 4: {0, 0, 1, 1}}[w.seats])
	})
}

func TestARematchRotatesTheSeatsAndKeepsTheTokens(t *testing.T) {
	forEachGame(t, func(w *world) {
		s, ben := w.withBen()
		w.refused(second(s.manage(api.TableManageInput{Command: api.CommandRematch})), api.ErrNameNotAllowed)
		phone := must(w.guest(s.tokens[2])) // a connection that outlives the game
		must(s.manage(api.TableManageInput{Command: api.CommandEnd}))

		again := must(phone.TableManage(w.Context(), &api.TableManageInput{TableID: s.id, Command: api.CommandRematch, Token: s.tokens[2]}))
		w.equal([]any{again.Seat, again.Seats[0].Name, again.Status}, []any{1, "Ben", api.StatusWaiting})
		w.equal(must(s.manage(api.TableManageInput{Command: api.CommandRematch})).TableID, again.TableID)
		w.equal(s.view(1).Rematch, again.TableID)
		w.equal(len(must(ben.TableList(w.Context(), nil)).Tables), 2)

		must(s.manage(api.TableManageInput{Command: api.CommandDelete}))
		next := &sitting{w, again.TableID, map[int]string{}}
		for seat := 1; seat <= w.seats; seat++ {
			next.tokens[seat] = s.tokens[[]int{2, 1, 4, 3}[seat-1]] // partners change roles
			view := must(must(w.guest(next.tokens[seat])).TableView(w.Context(), &api.TableViewInput{TableID: next.id, Token: next.tokens[seat]}))
			w.equal(view.Seat, seat)
		}
		w.contains(next.view(1).View, map[string]string{"chess": "4k3/pp6", "codenames": "Strict rules", "dominion": "Chapel"}[w.name])
		next.playUntilDue(2)
	})
}

func TestDeletingAFinishedGameLeavesNothingOfIt(t *testing.T) {
	forEachGame(t, func(w *world) {
		must(w.open(w.setup("me")).manage(api.TableManageInput{Command: api.CommandInvite})) // which makes the store's secret
		before := must(store.TakeCensus(w.Context(), w.server.Services.Store))
		s, _ := w.withBen()
		s.step()
		must(s.manage(api.TableManageInput{Command: api.CommandWithdrawInvite}))
		w.refused(second(s.manage(api.TableManageInput{Command: api.CommandDelete})), api.ErrNameNotAllowed)
		must(s.manage(api.TableManageInput{Command: api.CommandEnd}))
		must(s.manage(api.TableManageInput{Command: api.CommandDelete}))
		if after := must(store.TakeCensus(w.Context(), w.server.Services.Store)); after != before {
			w.Errorf("the store had %+v, and now has %+v", before, after)
		}
		w.refused(second(s.manage(api.TableManageInput{Command: api.CommandDelete})), "GAME_NOT_FOUND")

		s = w.open(w.setup("me"))
		must(s.manage(api.TableManageInput{Command: api.CommandEnd}))
		for range 2 {
			must(w.host.TableManage(w.Context(), &api.TableManageInput{TableID: s.id, Command: api.CommandDelete}, contract.WithRequestID("gone")))
		}
	})
}

func TestATurnThatRunsOutIsPlayedByTheBotOrLostThoughTheServerRestarts(t *testing.T) {
	forEachGame(t, func(w *world) {
		in := w.setup("me")
		in.TurnSeconds = 1
		s := w.open(in)
		slow := s.view(0).Due[0]
		w.restart()
		// A watch of the store does not look at the table, so this is the server's own doing.
		changed, stop := w.server.Services.Store.Watch(store.Topic{Kind: w.name, ID: s.id})
		defer stop()
		for must(w.server.Services.Store.Get(w.Context(), store.Key{Kind: w.name, ID: s.id})).Version == 1 {
			<-changed
		}
		table := must(w.host.TableView(w.Context(), &api.TableViewInput{TableID: s.id, AtVersion: 2}))
		if w.name == "chess" {
			w.equal([]any{scores(table), table.Result}, []any{[]float64{0, 1}, "White ran out of time. Black wins."})
			return
		}
		w.equal([]any{table.Seats[slow-1].StandIns, table.Seats[slow-1].Player, slices.Contains(table.Due, slow)}, []any{1, "me", false})
		s.allAreTold("ran out of time")
		w.equal(must(w.host.TableList(w.Context(), nil)).Tables[0].Seats[slow-1].StandIns > 0, true)
	})
}

func TestTheTimerRunsForATurnAndStandsStillForAnOpenSeat(t *testing.T) {
	forEachGame(t, func(w *world) {
		in := w.setup("me")
		in.TurnSeconds = 3600
		s := w.open(in)
		first := s.view(0)
		must(s.manage(api.TableManageInput{Command: api.CommandWithdrawInvite}))
		stopped := time.Now()
		w.restart()
		due := func(t *api.Table) time.Time { return must(time.Parse(time.RFC3339, t.Deadline)) }
		if gained := due(s.view(0)).Sub(due(first)); gained < 0 || gained > time.Since(stopped)+time.Millisecond {
			w.Errorf("a restart of %s moved the deadline by %s", time.Since(stopped), gained)
		}
		next := first.Due[0]%w.seats + 1
		if s.playUntilDue(next); s.view(0).Deadline <= first.Deadline {
			w.Errorf("the next turn ends at %q, and the first at %q", s.view(0).Deadline, first.Deadline)
		}
		w.equal(must(s.manage(api.TableManageInput{Command: api.CommandReplace, Seat: next, Player: "open"})).Deadline, "")
	})
}

func TestListsPageAcrossGamesAndFilter(t *testing.T) {
	t.Parallel()
	w := newWorld(t, games[0])
	want := map[api.Status][]string{}
	for i := range 66 {
		w.game = games[i%len(games)]
		status := []api.Status{api.StatusActive, api.StatusWaiting, api.StatusFinished}[i%7%3]
		s := w.open(w.setup("me", map[bool]string{true: "open", false: "me"}[status == api.StatusWaiting]))
		if status == api.StatusFinished {
			must(s.manage(api.TableManageInput{Command: api.CommandEnd}))
		}
		want[status] = slices.Insert(want[status], 0, s.id)
		if status != api.StatusFinished {
			want[""] = slices.Insert(want[""], 0, s.id)
		}
	}
	want[""] = append(want[""], want[api.StatusFinished]...)
	for status, ids := range want {
		var got []string
		for in := (&api.TableListInput{Status: status}); ; {
			page := must(w.host.TableList(w.Context(), in))
			for _, table := range page.Tables {
				got = append(got, table.TableID)
			}
			if in.Cursor = page.NextCursor; in.Cursor == "" {
				break
			}
		}
		w.equal(got, ids)
	}
	w.equal(len(must(w.host.TableList(w.Context(), &api.TableListInput{Game: "chess", Status: api.StatusFinished})).Tables), 6)
	w.equal(must(w.agent("ben").TableList(w.Context(), nil)).Tables, []any{})
}
