package chess_test

import (
	"regexp"
	"strings"
	"testing"

	api "github.com/gametable-mcp/gametable/gen/chessapi"
	"github.com/gametable-mcp/gametable/internal/lab/gametest"
	"github.com/gametable-mcp/gametable/internal/ui/terminal/chess"
)

// terminal returns a function that plays one sitting from typed lines, and returns the screen.
func terminal(t *testing.T) func(start chess.Start, typed string, wanted ...string) string {
	server, err := gametest.Start("--games", "chess", "--store", "memory")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Close() })
	c, err := server.Connect(t.Context(), gametest.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return func(start chess.Start, typed string, wanted ...string) string {
		t.Helper()
		var screen strings.Builder
		if err := chess.Play(t.Context(), api.NewClient(c.Session), start, strings.NewReader(typed), &screen); err != nil {
			t.Fatal(err)
		}
		for _, phrase := range wanted {
			if !strings.Contains(screen.String(), phrase) {
				t.Errorf("%q is not on the screen:\n%s", phrase, &screen)
			}
		}
		return screen.String()
	}
}

func savedID(screen string) string {
	return regexp.MustCompile(`--resume (\w+)`).FindStringSubmatch(screen)[1]
}

func TestAGameIsLeftResumedAndWon(t *testing.T) {
	play := terminal(t)
	start := chess.Start{New: api.CreateChessGameInput{AIOpponent: api.OpponentNegamax, PlayerColor: api.ColorBlack, FEN: "r5k1/8/8/8/8/8/5PPP/6K1 b - - 0 30"}}
	screen := play(start, "Rb7\nmoves\nquit\n", "You are Black", "1  .  K  .", "   h  g  f", "That move is not legal here.", "Ra1#")
	play(chess.Start{Resume: savedID(screen)}, "hint beginner\nra1\npgn\n", "Hint for Black: Ra1#", "30. ...     Ra1#", "Black wins by checkmate (0-1).", `[Result "0-1"]`)
}

func TestTwoPeopleShareAGame(t *testing.T) {
	play := terminal(t)
	id := savedID(play(chess.Start{New: api.CreateChessGameInput{AIOpponent: api.OpponentOpen, PlayerColor: api.ColorWhite}}, "e4\n", "--join", "Waiting for Black"))
	play(chess.Start{Join: id}, "c5\n", "You are Black", "1. e4      c5", "Sicilian", "--color black")
	play(chess.Start{Resume: id, Side: api.ColorWhite}, "resign\n", "Black wins by resignation")
}
