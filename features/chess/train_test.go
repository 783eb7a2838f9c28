package chess_test

import (
	"strings"
	"testing"

	"github.com/gametable-mcp/gametable/internal/lab/gametest"
)

func TestTrainCommand(t *testing.T) {
	w := &world{clients: map[string]*gametest.Client{}, names: map[string]string{}}
	defer w.close()
	if _, err := w.client(me); err != nil {
		t.Fatal(err)
	}
	train := func(args string, succeeds bool, want string) {
		t.Helper()
		command, err := gametest.Command(t.Context(), append([]string{"train", "--store", w.server.Store}, strings.Fields(args)...)...)
		if err != nil {
			t.Fatal(err)
		}
		if output, err := command.CombinedOutput(); (err == nil) != succeeds || !strings.Contains(string(output), want) {
			t.Errorf("train %s: %v, and no %q in:\n%s", args, err, want, output)
		}
	}
	train("", false, "play one, then train")
	train("--export", true, "Nothing was exported")
	train("--export games.jsonl", false, "send the output to a file")
	train("Negamax", false, "choose from DeepLearning")
	train("DQN --match-games 2", false, "at least 20")
	train("DQN --effort 0", false, "above 0")

	for _, err := range []error{
		w.must(me, "create_chess_game", arguments{"aiOpponent": "DQN", "playerColor": "white", "fen": "6k1/5ppp/8/8/8/8/8/R3K3 w - -"}),
		w.move("white", "Ra8#"),
	} {
		if err != nil {
			t.Fatal(err)
		}
	}
	train("qlearning --effort 0.01 --match-games 20 --seed 1", true, "against the current weights.")
	train("--reset", true, "Genetic plays with the shipped weights.")
}
