package network_test

import (
	"context"
	"encoding/json"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gametable-mcp/gametable/internal/lab/gametest"
	"github.com/gametable-mcp/gametable/internal/server/access"
	storage "github.com/gametable-mcp/gametable/internal/store"
	"github.com/gametable-mcp/gametable/internal/store/sqlite"
)

// operator runs one of the operator's commands on a store, which must succeed, and returns all that it printed.
func operator(t *testing.T, store string, args ...string) string {
	t.Helper()
	out, complaints, err := run(t, append(args, "--store", store)...)
	if err != nil {
		t.Fatalf("%v: %v\n%s", args, err, complaints)
	}
	return out + complaints
}

// try calls a tool with arguments in JSON, in which each %s is the next of values.
func (c client) try(t *testing.T, tool, arguments string, values ...string) *gametest.Result {
	t.Helper()
	for _, value := range values {
		arguments = strings.Replace(arguments, "%s", value, 1)
	}
	var decoded map[string]any
	if err := json.Unmarshal([]byte(arguments), &decoded); err != nil {
		t.Fatal(err)
	}
	return must(c.Call(t.Context(), tool, decoded))
}

// do is try for a call that must not be refused.
func (c client) do(t *testing.T, tool, arguments string, values ...string) *gametest.Result {
	t.Helper()
	result := c.try(t, tool, arguments, values...)
	if result.Refusal != nil {
		t.Fatalf("%s: %s", tool, result.Text)
	}
	return result
}

func text(r *gametest.Result, path string) string { return r.Field(path).(string) }

func refusalOf(r *gametest.Result) string {
	if r.Refusal == nil {
		return ""
	}
	return r.Refusal.Name
}

func admitted(t *testing.T, url, credential string) bool {
	return status(t, http.MethodPost, url+"/mcp", initialize, "Authorization", "Bearer "+credential) == http.StatusOK
}

func inStore(t *testing.T, path string, use func(context.Context, storage.Store)) {
	s := must(sqlite.Open(path))
	defer s.Close()
	use(t.Context(), s)
}

const threeSeats = `{"game":"dominion","seats":[{"player":"me"},{"player":"open"},{"player":"open"}]}`

func TestRevokingAnAgentEndsItsTokensAndInvitesForGood(t *testing.T) {
	t.Parallel()
	store := newStore(t)
	annKey, bobKey := addKey(t, store, "ann"), addKey(t, store, "bob")
	d := listen(t, store, "--no-limits")
	as := func(credential string) client {
		return connect(t, gametest.HTTP(d.URL, credential), gametest.Options{})
	}
	ann, bob := as(annKey), as(bobKey)
	anns, bobs := ann.do(t, "table_create", threeSeats), bob.do(t, "table_create", threeSeats)
	join := func(c client, table *gametest.Result) string {
		return text(c.do(t, "table_join", `{"table_id":"%s"}`, text(table, "table_id")), "token")
	}
	away := join(ann, bobs)
	doomed := []string{annKey, text(anns, "seats.0.token"), text(anns, "invite"), join(as(text(anns, "invite")), anns), away}
	spared := []string{bobKey, text(bobs, "seats.0.token"), text(bobs, "invite"), join(bob, anns)}
	check := func(when string) {
		for i, credential := range slices.Concat(doomed, spared) {
			if admitted(t, d.URL, credential) != (i >= len(doomed)) {
				t.Errorf("%s, credential %d is treated wrongly", when, i)
			}
		}
		if got := refusalOf(bob.try(t, "table_view", `{"table_id":"%s","token":"%s"}`, text(bobs, "table_id"), away)); got != "INVALID_TOKEN" {
			t.Errorf("%s, ann's token in bob's hands: got %q", when, got)
		}
	}
	operator(t, store, "keys", "revoke", "ann")
	check("after the revocation")
	again := as(addKey(t, store, "ann"))
	check("after a new key")
	again.do(t, "game_session", `{"command":"reissue_token","gameId":"%s"}`, text(bobs, "table_id"))
}

func TestKeysHaveAnExpiryALastUseAndLimits(t *testing.T) {
	t.Parallel()
	store := newStore(t)
	key := addKey(t, store, "ada")
	if out := operator(t, store, "keys", "add", "Ada"); !strings.Contains(out, `Warning: there is also an agent "ada"`) {
		t.Errorf("no warning in %q", out)
	}
	d := listen(t, store)
	ada := connect(t, gametest.WebSocket(d.URL, key), gametest.Options{})
	invite := text(ada.do(t, "table_create", threeSeats), "invite")
	if out := operator(t, store, "keys", "set", "ada", "--games-per-agent", "1", "--storage", "1GB", "--allow-models", "small", "--spend", "2.5"); !strings.Contains(out, "games-per-agent=1 storage=1.0GB allow-models=small spend=2.5") {
		t.Errorf("got %s", out)
	}
	if got := refusalOf(ada.try(t, "table_create", threeSeats)); got != "RATE_LIMITED" {
		t.Errorf("a second game, on the open connection: got %q", got)
	}
	inStore(t, store, func(ctx context.Context, s storage.Store) {
		for giveUp := time.Now().Add(patience); must(access.ListKeys(ctx, s))[0].LastUsed.IsZero() && time.Now().Before(giveUp); {
			time.Sleep(20 * time.Millisecond)
		}
		if keys := must(access.ListKeys(ctx, s)); keys[0].LastUsed.IsZero() || !keys[1].LastUsed.IsZero() {
			t.Errorf("only the first key has been used: %+v", keys)
		}
	})

	operator(t, store, "keys", "set", "ada", "--expires", "1ms")
	if admitted(t, d.URL, key) || admitted(t, d.URL, invite) {
		t.Error("an expired key, or its invite, still admits")
	}
	operator(t, store, "keys", "set", "ada", "--expires", "30d")
	if !admitted(t, d.URL, key) || !admitted(t, d.URL, invite) {
		t.Error("an extended key, or its invite, does not admit")
	}
}

func TestReadingCommandsMakeNoStore(t *testing.T) {
	t.Parallel()
	store := newStore(t)
	for _, command := range []string{"keys list", "keys revoke ann", "keys set ann --burst 1", "games list", "games show x", "games prune --finished-before 1d", "wod export", "backup never.db", "copy --to never.db"} {
		_, complaints, err := run(t, append(strings.Fields(command), "--store", store)...)
		if _, absent := os.Stat(store); err == nil || absent == nil || !strings.Contains(complaints, "there is no store") {
			t.Errorf("%s: %v, %s", command, err, complaints)
		}
	}
}

func TestAFullAgentFinishesItsGamesAndTheOperatorMakesRoom(t *testing.T) {
	t.Parallel()
	store := newStore(t)
	annKey, bobKey := addKey(t, store, "ann"), addKey(t, store, "bob")
	d := listen(t, store, "--storage", "400KB", "--calls-per-minute", "0")
	ann, bob := connect(t, gametest.HTTP(d.URL, annKey), gametest.Options{}), connect(t, gametest.HTTP(d.URL, bobKey), gametest.Options{})
	const chess = `{"game":"chess","seats":[{"player":"me"},{"player":"me"}]}`
	ended, running := ann.do(t, "table_create", chess), ann.do(t, "table_create", chess)
	tournament := text(bob.do(t, "create_tournament", `{"agentId":"cup","playerColor":"white"}`), "tournamentId")
	ann.do(t, "wod_chronicles", `{"action":"create","name":"Hoard"}`)
	save := func(n int) string {
		return refusalOf(ann.try(t, "save_world_state", `{"chronicle":"Hoard","data":{"text":"%s"}}`, strings.Repeat(clue(n), 10_000)))
	}
	saved := 0
	for saved < 20 && save(saved) == "" {
		saved++
	}
	if got := save(saved); got != "STORAGE_FULL" || saved < 2 || saved > 8 {
		t.Fatalf("%q after %d saves of 50 KB", got, saved)
	}
	operator(t, store, "keys", "set", "ann", "--storage", "250KB")
	if got := refusalOf(ann.try(t, "table_create", chess)); got != "STORAGE_FULL" {
		t.Errorf("a new game: got %q", got)
	}
	ann.do(t, "table_move", `{"table_id":"%s","token":"%s","move":"e4"}`, text(running, "table_id"), text(running, "seats.0.token"))
	ann.do(t, "table_manage", `{"table_id":"%s","command":"end"}`, text(ended, "table_id"))
	bob.do(t, "table_create", chess)

	listed := func(wanted ...string) {
		t.Helper()
		listing := operator(t, store, "games", "list")
		for _, name := range []string{text(ended, "table_id"), text(running, "table_id"), tournament, "Hoard"} {
			if strings.Contains(listing, name) != slices.Contains(wanted, name) {
				t.Errorf("%s is wrong in\n%s", name, listing)
			}
		}
	}
	if out := operator(t, store, "games", "show", text(running, "table_id")); !strings.Contains(out, "agent ann") {
		t.Errorf("got %s", out)
	}
	operator(t, store, "games", "prune", "--finished-before", "1d")
	operator(t, store, "games", "prune", "--finished-before", "0s", "--dry-run")
	listed(text(ended, "table_id"), text(running, "table_id"), tournament, "Hoard")
	operator(t, store, "games", "prune", "--finished-before", "0s")
	listed(text(running, "table_id"), tournament, "Hoard")
	operator(t, store, "games", "delete", "ann/hoard", tournament)
	listed(text(running, "table_id"))

	ann.do(t, "table_create", chess)
	ann.do(t, "table_view", `{"table_id":"%s","at_version":1}`, text(running, "table_id"))
	inStore(t, store, func(ctx context.Context, s storage.Store) {
		left := func(name string) error {
			if strings.Contains(name, "wod/") || strings.Contains(name, text(ended, "table_id")) || strings.Contains(name, tournament) {
				t.Errorf("%s is left behind", name)
			}
			return nil
		}
		must(0, s.Dump(ctx, storage.Visitor{
			Record: func(r storage.Record) error { return left(r.Kind + " " + r.ID) },
			Entry:  func(e storage.Entry) error { return left(e.Stream) },
		}))
	})
}

func TestATournamentIsOneGameOfTheServersTotal(t *testing.T) {
	t.Parallel()
	store := newStore(t)
	key := addKey(t, store, "ann")
	ann := connect(t, gametest.HTTP(listen(t, store, "--max-games", "2").URL, key), gametest.Options{})
	ann.do(t, "create_tournament", `{"agentId":"cup","playerColor":"white"}`)
	ann.do(t, "table_create", threeSeats)
	if result := ann.try(t, "table_create", threeSeats); !strings.Contains(result.Text, "full, with 2 active games") {
		t.Errorf("got %s", result.Text)
	}
}
