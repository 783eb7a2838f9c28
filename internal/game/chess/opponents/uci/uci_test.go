package uci

import (
	"context"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/gametable-mcp/gametable/internal/game/chess/opponents/negamax"
	"github.com/gametable-mcp/gametable/internal/game/chess/opponents/opponent"
	"github.com/gametable-mcp/gametable/internal/game/chess/rules"
)

var profile = opponent.Profile{Name: "Negamax", Opponent: negamax.Player{}}

// TestMain lets the test binary stand in as an engine.
func TestMain(m *testing.M) {
	if os.Args[len(os.Args)-1] != "engine" {
		m.Run()
	} else if err := Serve(context.Background(), os.Stdin, os.Stdout, profile); err != nil {
		panic(err)
	}
}

func TestConversations(t *testing.T) {
	const mateInOne = "position fen 6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1\n"
	for script, want := range map[string]string{
		"\ufeffuci\r\n\r\nisready\r\n":                                      `^id name gametable Negamax\n.*option name Hash .*uciok\nreadyok\n$`,
		"position startpos moves e2e4\ngo perft 3":                          `e7e5: 835\n.*\nNodes searched: 13160\n`,
		mateInOne + "go depth 3":                                            `info depth 3 multipv 1 score mate 1 .* pv a1a8\nbestmove a1a8\n$`,
		mateInOne + "go mate 1":                                             `bestmove a1a8\n$`,
		mateInOne + "go depth 2 searchmoves e1e2":                           `bestmove e1e2\n$`,
		mateInOne + "go infinite\nisready\nstop":                            `readyok\n.*bestmove a1a8\n$`,
		"joho isready":                                                      `^readyok\n$`,
		"position joho startpos\ngo joho depth 1":                           `^info depth 1 .*bestmove \w{4}\n$`,
		"go movetime 3600000\nsetoption name Hash value 1\nstop":            `bestmove \w{4}\n$`,
		"go ponder\nponderhit":                                              `bestmove \w{4}\n$`,
		"go infinite":                                                       `bestmove \w{4}\n$`,
		"go wtime -5 btime 1000\ngo nodes 500":                              `bestmove \w{4}\n.*bestmove \w{4}\n$`,
		"setoption name multipv value 2\ngo depth 1":                        `multipv 2 `,
		"setoption name OwnBook value true\ngo":                             `^bestmove \w{4}\n$`,
		"setoption name Hash value 0":                                       `^info string Hash must be a number from 1 to 4096\n$`,
		"position fen k6R/8/1K6/8/8/8/8/8 b - -\ngo":                        `bestmove 0000\n$`,
		"position startpos moves e2e5\ngo":                                  `"e2e5" is not a legal UCI move.*no position.*bestmove 0000\n$`,
		"go depth\nfoo\nposition\nposition startpos\nd\nquit\nisready\nuci": `needs a number.*unknown command "foo".*Fen: rnbq[^\n]*\n$`,
	} {
		var out strings.Builder
		if err := Serve(t.Context(), strings.NewReader(script), &out, profile); err != nil || !regexp.MustCompile("(?s)"+want).MatchString(out.String()) {
			t.Errorf("%q gave %v and\n%s", script, err, out.String())
		}
	}
}

func TestTheClockIsSharedOutAndNeverRunsDown(t *testing.T) {
	start := rules.Start()
	for args, want := range map[string]time.Duration{
		"wtime 1 btime 24030":                  time.Second,
		"wtime 1 btime 24030 winc 9 binc 1000": 1750 * time.Millisecond,
		"btime 1030 movestogo 1":               750 * time.Millisecond,
		"btime 130 binc 5000":                  75 * time.Millisecond,
		"btime 0":                              time.Millisecond,
		"movetime 250":                         250 * time.Millisecond,
	} {
		l, err := parseLimits(&start, strings.Fields(args))
		if got := l.moveTime(rules.Black, 30*time.Millisecond); err != nil || got != want {
			t.Errorf("%s: %s, %v; want %s", args, got, err, want)
		}
	}
}

func TestTheClientDrivesAnEngine(t *testing.T) {
	engine, err := Start(t.Context(), os.Args[0], "engine")
	if err != nil {
		t.Fatal(err)
	}
	defer engine.Close()
	if err := engine.Set("Elo", "1"); engine.Name != "gametable Negamax" || err == nil || engine.Set("Hash", "1") != nil || engine.NewGame() != nil {
		t.Fatalf("%s, with an unknown option: %v", engine.Name, err)
	}
	game, _ := rules.Replay("", strings.Fields("e2e4 e7e5 g1f3 d8g5"))
	for _, engine.CPUTimed = range []bool{false, true} {
		if m, err := engine.BestMove(game, Limits{MoveTime: 20 * time.Millisecond}); err != nil || m.String() != "f3g5" {
			t.Errorf("timed by CPU %t: %s, %v", engine.CPUTimed, m, err)
		}
	}
	if nodes, err := engine.Perft(game.PositionAt(0), 3); err != nil || nodes != 8902 {
		t.Errorf("perft: %d, %v", nodes, err)
	}
}
