package table_test

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	api "github.com/gametable-mcp/gametable/gen/tableapi"
	"github.com/gametable-mcp/gametable/internal/lab/gametest"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
)

// Two tables that differ only in a user's secrets must get the same bytes from every tool, whether it reads or changes them, until a move is made.
func TestNoResultHoldsAUsersSecrets(t *testing.T) {
	inMemory(t, func(w *world) {
		if w.redeal == nil {
			return // the game has none
		}
		var pair [2]*sitting
		lay := func() {
			for i := range pair {
				pair[i] = w.open(w.setup("user", w.bot))
				w.equal(pair[i].view(0).Due, []int{1})
			}
			for first := pair[0].onThePage(); pair[1].onThePage() == first; { // a shuffle may give the same hand
				w.redeal(w, pair[1].id, w.seats)
			}
			for w.peek(pair[0].id).Version < w.peek(pair[1].id).Version {
				rig[json.RawMessage, json.RawMessage](w, pair[0].id, func(*json.RawMessage) {})
			}
		}
		lay()
		compared := 0
		for _, a := range slices.Concat(w.attempts(), w.probes()) {
			before := w.peek(pair[0].id)
			first, second := w.host.try(w, a, pair[0].id, pair[0].tokens[1]), w.host.try(w, a, pair[1].id, pair[1].tokens[1])
			after := w.peek(pair[0].id)
			moved := after.Moves != before.Moves || w.peek(pair[1].id).Moves != before.Moves // which shows cards to everybody
			if !after.Over() && !moved {
				compared++
				if impersonal(first) != impersonal(second) {
					w.Errorf("%s depends on the user's secrets:\n%s\n%s", a, impersonal(first), impersonal(second))
				}
			}
			if after.Version != before.Version || moved {
				lay()
			}
		}
		if compared < 100 {
			w.Errorf("only %d attempts were compared", compared)
		}
	})
}

// probes are moves whose refusals would tell a hand, or a key, if they gave their reasons.
func (w *world) probes() (all []attempt) {
	for _, move := range []string{"buy Province", "play Gold", "play Militia", "999", "play Copper; buy Gold", "two words 3", "pass"} {
		all = append(all, attempt{"table_move", object{"table_id": theTable, "token": theToken, "move": move}})
		if w.name == "dominion" {
			all = append(all, attempt{"game_execute", object{"table_id": theTable, "token": theToken, "move": move, "detail_level": "full"}})
		}
	}
	return all
}

var idsAndTimes = regexp.MustCompile(`(seat|link|invite)_[\w.-]{20,}|\b[a-z2-7]{16}\b|\d{4}-\d\d-\d\dT[\d:.]+Z`)

func impersonal(r *gametest.Result) string {
	text := r.Text + string(r.Data)
	if r.Refusal != nil {
		text += fmt.Sprint(r.Refusal.Name, r.Refusal.Fact, string(r.Refusal.Data))
	}
	return idsAndTimes.ReplaceAllString(text, "")
}

// onThePage returns seat 1's view as the web table gets it.
func (s *sitting) onThePage() string {
	page := must(s.server.Connect(s.Context(), gametest.Options{Agent: "ann", Apps: true}))
	defer page.Close()
	return must(api.NewClient(page.Session).TableView(s.Context(), &api.TableViewInput{TableID: s.id, Token: s.tokens[1]}, contract.ForPerson())).View
}

func TestAUserPlaysAWholeGameThroughTheChat(t *testing.T) {
	inMemory(t, func(w *world) {
		s := w.open(w.setup("user", w.bot))
		page := api.NewClient(must(w.server.Connect(w.Context(), gametest.Options{Agent: "ann", Apps: true})).Session)
		for range 60 {
			seen := must(page.TableView(w.Context(), &api.TableViewInput{TableID: s.id, Token: s.tokens[1]}, contract.ForPerson()))
			if seen.Status == api.StatusFinished {
				return
			}
			told := must(s.move(1, w.choose(seen), seen.Version))
			w.equal(told.Seats[0].Player, "user")
			if w.redeal == nil || told.Status == api.StatusFinished {
				continue
			}
			public := must(w.host.TableView(w.Context(), &api.TableViewInput{TableID: s.id, SinceVersion: &seen.Version}))
			w.equal([]any{told.View, told.Events, told.LegalMoves}, []any{public.View, public.Events, public.LegalMoves})
		}
	})
}

func TestAListHasUnfinishedTablesFirstAcrossItsPages(t *testing.T) {
	w := newWorld(t, games[0], "--store", "memory")
	for _, unfinished := range []int{19, 1, 1} { // the first page ends after, at and before the last of them
		for range unfinished {
			w.open(w.setup("me"))
		}
		must(w.open(w.setup("me")).manage(api.TableManageInput{Command: api.CommandEnd}))
		var over []bool
		ids := map[string]bool{}
		for in := (&api.TableListInput{}); ; {
			page := must(w.host.TableList(w.Context(), in))
			for _, table := range page.Tables {
				over, ids[table.TableID] = append(over, table.Status == api.StatusFinished), true
			}
			if in.Cursor = page.NextCursor; in.Cursor == "" {
				break
			}
		}
		firstOver := slices.Index(over, true)
		if firstOver < 19 || slices.Contains(over[firstOver:], false) || len(ids) != len(over) || len(over) != 2*firstOver-18 {
			w.Errorf("the list has %d tables, and these are over: %v", len(ids), over)
		}
	}
}

func TestEveryToolTakesATableIDAndKnowsAnotherGames(t *testing.T) {
	inMemory(t, func(w *world) {
		for _, other := range games {
			in := &api.TableCreateInput{Game: other.name, Private: true, Seats: slices.Repeat([]api.SeatRequest{{Player: "me"}}, other.seats)}
			id := must(w.host.TableCreate(w.Context(), in)).TableID
			rightTool, _ := other.ownView(id, "")
			tool, _ := w.ownView(id, "")
			result := w.host.call(w, tool, object{"table_id": id})
			if other.name == w.name {
				w.equal(result.Refusal, nil)
				continue
			}
			w.contains(result.Text, rightTool+" shows it")
			if stranger := w.agent("eve").call(w, tool, object{"table_id": id}); strings.Contains(stranger.Text, rightTool) {
				w.Errorf("a stranger learns of a private table: %s", stranger.Text)
			}
		}
		for _, tool := range w.tools() {
			for _, p := range tool.Input.Properties {
				if slices.Contains([]string{"game_id", "gameId", "sessionId"}, p.Name) && !slices.Contains(p.Node.Aliases, "table_id") {
					w.Errorf("%s does not take table_id", tool.Name)
				}
			}
		}
	})
}

func TestTextAndDataGiveTheSameNotices(t *testing.T) {
	inMemory(t, func(w *world) {
		lay := func() (id, token string) {
			s := w.open(w.setup("user", w.bot))
			return s.id, s.tokens[1]
		}
		w.sweep(w.host, lay, func(a attempt, result *gametest.Result, _, _ *storedTable) {
			if result.Refusal != nil {
				return
			}
			var data struct{ Notice, Next, Message, URL, UserURL string }
			must(0, json.Unmarshal(result.Data, &data))
			for _, said := range []string{data.Notice, data.Next, data.Message, data.URL, data.UserURL} {
				if !strings.Contains(result.Text, said) {
					w.Errorf("%s has %q in its data alone", a, said)
				}
			}
		})
	})
}
