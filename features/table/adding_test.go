package table_test

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	api "github.com/gametable-mcp/gametable/gen/tableapi"
	"github.com/gametable-mcp/gametable/internal/lab/gametest"
)

func TestThePageOnAddingAGameIsTrue(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds the binary anew")
	}
	t.Parallel()
	binary, store := gametest.BuildWithNim(t), filepath.Join(t.TempDir(), "store.db")
	connect := func(program string) client {
		raw := must(gametest.Over(t.Context(), &mcp.CommandTransport{Command: exec.Command(program, "--store", store)}, gametest.Options{}))
		t.Cleanup(func() { _ = raw.Close() })
		return client{api.NewClient(raw.Session), raw}
	}
	w := &world{T: t, game: game{name: "nim", seats: 2, options: `{"stones": 5}`}, host: connect(binary)}
	countTools := func(c client) int { return len(must(c.raw.Session.ListTools(t.Context(), nil)).Tools) }
	w.equal(countTools(w.host), countTools(connect(must(gametest.Binary()))))

	w.equal(w.open(w.setup("random")).wait(0).Status, api.StatusFinished)

	s := w.open(w.setup("me", "open"))
	w.contains(must(s.manage(api.TableManageInput{Command: api.CommandInvite})).Invite, "invite_nim_")
	s.tokens[2] = must(w.host.TableJoin(t.Context(), &api.TableJoinInput{TableID: s.id, Name: "Ben"})).Token
	w.refused(second(s.move(1, "4", 0)), api.ErrNameIllegalMove)
	won := s.play("1 2", "2 3")
	w.equal([]any{won.Events[len(won.Events)-1], scores(won)}, []any{`"Ben" (seat 2) takes 3.`, []int{0, 1}})

	again := must(s.manage(api.TableManageInput{Command: api.CommandRematch, Token: s.tokens[2]}))
	s.id = again.TableID
	s.view(1) // a rematch starts once both have come
	w.contains(s.view(2).View, "Stones left: 5")
	w.equal(scores(&must(s.manage(api.TableManageInput{Command: api.CommandResign, Token: s.tokens[2]})).Table), []int{0, 1})

	inTerminal := func(typed string, args ...string) string {
		cmd := exec.Command(binary, append(args, "--store", store)...)
		cmd.Stdin = strings.NewReader(typed)
		return string(must(cmd.CombinedOutput()))
	}
	w.contains(inTerminal("quit\n", "play", "nim", "--seats", "me,me"), "Stones left: ")
	left := inTerminal("9\n1\nquit\n", "play", "nim", "--seats", "me,me", "--options", `{"stones": 4}`)
	w.contains(left, "Take from 1 to 3 stones.")
	_, resume, _ := strings.Cut(left, "To go on: gametable ")
	w.contains(inTerminal("3\n", strings.Fields(resume)...), "Seat 2 took the last stone, and wins.")
}
