package dominion_test

import (
	"errors"
	"io"
	"strings"
	"testing"

	api "github.com/gametable-mcp/gametable/gen/dominionapi"
	game "github.com/gametable-mcp/gametable/internal/game/dominion"
	"github.com/gametable-mcp/gametable/internal/game/dominion/dominiontest"
	"github.com/gametable-mcp/gametable/internal/game/dominion/rules"
	"github.com/gametable-mcp/gametable/internal/lab/gametest"
	"github.com/gametable-mcp/gametable/internal/table"
	"github.com/gametable-mcp/gametable/internal/ui/terminal/dominion"
)

// sit deals a game against one opponent, lays it out, and returns the command that resumes it.
func sit(t *testing.T, opponent api.Opponent, lay func(*rules.Game)) (*api.Client, *api.GameSessionInput) {
	t.Helper()
	server, err := gametest.Start("--games", "dominion", "--store", "memory")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { server.Close() })
	connection, err := server.Connect(t.Context(), gametest.Options{})
	if err != nil {
		t.Fatal(err)
	}
	client := api.NewClient(connection.Session)
	dealt, err := client.GameSession(t.Context(), &api.GameSessionInput{
		Command: api.SessionCommandNew, Seed: "terminal", Opponents: []api.Opponent{opponent}, KingdomCards: []api.KingdomCard{"Cellar", "Smithy"},
	})
	if err != nil {
		t.Fatal(err)
	}
	_, err = table.NewRepository(server.Services.DB, game.Name, table.Migration[game.State, rules.Event]{}).Update(t.Context(), dealt.GameID, func(c *table.Change[game.State, rules.Event]) error {
		lay(c.State.Game)
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return client, &api.GameSessionInput{Command: api.SessionCommandReissueToken, GameID: dealt.GameID, Seat: 1}
}

func wantInOrder(t *testing.T, screen string, texts ...string) {
	t.Helper()
	rest := screen
	for _, text := range texts {
		var found bool
		if _, rest, found = strings.Cut(rest, text); !found {
			t.Fatalf("no %q in its place in:\n%s", text, screen)
		}
	}
	for line := range strings.Lines(screen) {
		if len([]rune(strings.TrimLeft(line, "> "))) > 81 && !strings.Contains(line, "gametable") || strings.Contains(line, "\x1b") {
			t.Errorf("too wide, or coloured in a pipe: %q", line)
		}
	}
}

func play(t *testing.T, lay func(*rules.Game), typed string) string {
	t.Helper()
	client, resume := sit(t, api.OpponentBigMoney, lay)
	var screen strings.Builder
	if err := dominion.Play(t.Context(), client, resume, strings.NewReader(typed), &screen); err != nil {
		t.Fatal(err)
	}
	return screen.String()
}

func TestAGameIsPlayedToItsEnd(t *testing.T) {
	screen := play(t, func(g *rules.Game) {
		g.Supply.Remove(rules.Province, 7)
		dominiontest.Lay(g, 0, "Smithy", "3 Gold", "")
	}, "buy gold\n\ndecks\nmore\nplay smithy; buy province\n3\n\n")
	wantInOrder(t, screen,
		"Hand: Smithy", "[1] Play Smithy: +3 cards.",
		"Gold costs 6 and you have 0 coins to spend.\n",
		"Seat 1 (you): 3 Gold, Smithy", "no more options",
		"You play Smithy; draw 3 Gold.", "Not yet made, so that you see this first: buy province",
		"[3] Buy Province ($8)", "Enter ends your turn.",
		"Game over", "Seat 1 (you): points 6, turns 1  winner", "Seat 2 (big_money bot): points 3, turns 0\n")
}

func TestOptionsArePagedAndTheEndOfInputLeavesTheGameSaved(t *testing.T) {
	screen := play(t, func(g *rules.Game) {
		dominiontest.Lay(g, 0, "Cellar, Copper, Silver, Gold, Estate, Duchy, Curse", "", "")
	}, "play cellar\nmore\n64\n")
	wantInOrder(t, screen, "[50] Discard", "Page 1 of 2", "[51] Discard", "[64] Discard nothing", "Phase: action", "--resume ")
}

// A cueWriter runs a function when a text first appears.
type cueWriter struct {
	shown strings.Builder
	cues  map[string]func()
}

func (w *cueWriter) Write(data []byte) (int, error) {
	for text, act := range w.cues {
		if strings.Contains(string(data), text) {
			delete(w.cues, text)
			act()
		}
	}
	return w.shown.Write(data)
}

func TestAGuestJoiningDoesNotCostAMoveAndIsWaitedFor(t *testing.T) {
	client, resume := sit(t, api.OpponentOpen, func(*rules.Game) {})
	keyboard, typist := io.Pipe()
	defer typist.Close()
	var guest *api.GameSessionOutput
	var joinErr, moveErr error
	screen := &cueWriter{cues: map[string]func(){
		"Phase: action": func() {
			guest, joinErr = client.GameSession(t.Context(), &api.GameSessionInput{Command: api.SessionCommandJoin})
			io.WriteString(typist, "end_turn\n") //nolint:errcheck // the screen shows whether it arrived
		},
		"Waiting for seat 2": func() {
			_, moveErr = client.GameExecute(t.Context(), &api.GameExecuteInput{Move: "buy Curse; end_turn", PlayerToken: guest.PlayerToken})
		},
		"── Turn 2": func() { typist.Close() },
	}}
	if err := errors.Join(dominion.Play(t.Context(), client, resume, keyboard, screen), joinErr, moveErr); err != nil {
		t.Fatal(err)
	}
	wantInOrder(t, screen.shown.String(), "--join ", "Waiting for seat 2", "buys Curse", "Your turn 2 begins.")
}
