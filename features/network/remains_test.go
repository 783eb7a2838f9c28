package network_test

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gametable-mcp/gametable/internal/lab/gametest"
	storage "github.com/gametable-mcp/gametable/internal/store"
	"github.com/gametable-mcp/gametable/internal/store/sqlite"
)

func TestNothingRemainsOfWhatIsDeleted(t *testing.T) {
	t.Parallel()
	store := filepath.Join(t.TempDir(), "store.db")
	d := listen(t, store)
	c := connect(t, gametest.HTTP(d.URL, ""), gametest.Options{})
	withReceipt := func(tool, arguments string) {
		call := &mcp.CallToolParams{Name: tool, Arguments: json.RawMessage(arguments), Meta: mcp.Meta{"gametable/request_id": rand.Text()}}
		if result := must(c.Send(t.Context(), call)); result.Refusal != nil {
			t.Fatal(tool, result.Text)
		}
	}
	withReceipt("create_tournament", `{"agentId":"Zanzibar","playerColor":"white"}`)
	withReceipt("wod_chronicles", `{"action":"create","name":"Zanzibar"}`)
	withReceipt("wod_chronicles", `{"action":"use","name":"Zanzibar"}`)
	withReceipt("create_character", `{"name":"Zanzibar Jones","game_line":"vampire"}`)
	var chess []string
	for range 2 {
		made := c.do(t, "table_create", `{"game":"chess","seats":[{"player":"me","name":"Zanzibar"},{"player":"bot:Negamax:1"}]}`)
		id, token := text(made, "table_id"), text(made, "seats.0.token")
		c.do(t, "table_move", `{"table_id":"%s","token":"%s","move":"e4"}`, id, token)
		c.do(t, "table_manage", `{"table_id":"%s","token":"%s","command":"resign"}`, id, token)
		chess = append(chess, id)
	}
	c.do(t, "table_manage", `{"table_id":"%s","command":"delete"}`, chess[0])
	withReceipt("table_create", `{"game":"dominion","seats":[{"player":"me","name":"Zanzibar"},{"player":"open"}]}`)
	withReceipt("table_create", `{"game":"codenames","seats":[{"player":"me","name":"Zanzibar"},{"player":"open"},{"player":"open"},{"player":"open"}]}`)
	d.Kill()
	operator(t, store, "arena", "run", "dominion", "random", "bot", "--games", "2", "--name", "zanzibar")

	listing, _, _ := strings.Cut(operator(t, store, "games", "list"), "\n\n")
	var ids []string
	for _, line := range strings.Split(listing, "\n")[1:] {
		ids = append(ids, strings.Fields(line)[0])
	}
	if len(ids) != 6 {
		t.Fatalf("want three games, a tournament, a chronicle and a run:\n%s", listing)
	}
	operator(t, store, append([]string{"games", "delete"}, ids...)...)

	if strings.Contains(string(must(os.ReadFile(store))), "Zanzibar") {
		t.Error("the file's free pages hold the name")
	}
	s := must(sqlite.Open(store))
	defer s.Close()
	if err := s.Dump(t.Context(), storage.Visitor{
		Entry: func(e storage.Entry) error { return fmt.Errorf("the log %s is left", e.Stream) },
		Record: func(r storage.Record) error {
			// These are the agent's own, or the server's.
			if !slices.Contains([]string{"secret", "storage-use", "storage-counted", "chess/strength", "heartbeat"}, r.Kind) {
				t.Errorf("%s %s is left: %.200s", r.Kind, r.ID, r.Data)
			}
			return nil
		},
	}); err != nil {
		t.Error(err)
	}
}

func TestACommandThatOnlyReadsUpgradesNothing(t *testing.T) {
	t.Parallel()
	store := filepath.Join(t.TempDir(), "old.db")
	old := must(sqlite.OpenWith(store, storage.Options{Format: 2}))
	key := storage.Record{Key: storage.Key{Kind: "key", ID: strings.Repeat("a", 64)}, Owner: "ada", Status: "live", Version: 1, Data: []byte("{}")}
	if err := old.Restore(t.Context(), func(_ context.Context, to storage.Visitor) error { return to.Record(key) }); err != nil {
		t.Fatal(err)
	}
	old.Close()
	format := func() int {
		s := must(sqlite.OpenWith(store, storage.Options{Format: 1}))
		defer s.Close()
		return s.Format()
	}
	if out := operator(t, store, "keys", "list"); !strings.Contains(out, "ada") {
		t.Errorf("got %s", out)
	}
	for _, command := range []string{"keys sign-ins", "games list", "games prune --finished-before 1d --dry-run", "arena list", "explorer list", "wod export", "doctor"} {
		_, _, _ = run(t, append(strings.Fields(command), "--store", store)...)
		if format() != 2 {
			t.Fatalf("%s upgraded the store", command)
		}
	}
	if operator(t, store, "keys", "add", "bob"); format() != storage.Format {
		t.Error("a command that writes did not upgrade the store")
	}
}
