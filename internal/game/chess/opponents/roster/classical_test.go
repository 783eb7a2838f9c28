package roster

import (
	"context"
	"slices"
	"testing"

	"github.com/gametable-mcp/gametable/internal/game/chess/opponents/opponent"
	"github.com/gametable-mcp/gametable/internal/game/chess/opponents/sparring"
	"github.com/gametable-mcp/gametable/internal/game/chess/rules"
	"github.com/gametable-mcp/gametable/internal/player/pool"
)

func eachEngine(t *testing.T, test func(*testing.T, opponent.Opponent)) {
	for _, name := range []string{"negamax", "MCTS"} {
		profile, _ := Find(name)
		t.Run(name, func(t *testing.T) { test(t, profile.Opponent) })
	}
}

func TestEveryProfileHasOneOfTheTwelveNames(t *testing.T) {
	names := Names()
	for _, profile := range All() {
		i := slices.Index(names, profile.Name)
		if i < 0 || profile.Method == "" || profile.Search == "" {
			t.Fatalf("%+v is unknown, out of order or undescribed", profile)
		}
		names = names[i+1:]
	}
}

func TestEnginesFindTactics(t *testing.T) {
	eachEngine(t, func(t *testing.T, o opponent.Opponent) {
		for fen, want := range map[string]string{
			"2r3k1/5ppp/8/8/8/8/4RPPP/4R1K1 w - -":    "Re8+",
			"r3k3/pp3ppp/8/3N4/8/8/PP3PPP/6K1 w - -":  "Nc7+",
			"4r2k/pp4pp/7N/8/2Q5/8/1q3PPP/6K1 w - -":  "Qg8+",
			"k7/8/8/8/8/8/6q1/7K w - -":               "Kxg2",
			"6k1/pp3ppp/8/8/3n4/8/PP2QPPP/5BK1 b - -": "Nxe2+",
		} {
			game := rules.NewGame(rules.MustParseFEN(fen))
			choice, err := opponent.Move(t.Context(), o, &opponent.Worker{TableMegabytes: 1}, opponent.Request{Game: game, Difficulty: 8, Seed: "t"})
			if err != nil || game.Position().SAN(choice.Move) != want {
				t.Errorf("%s: %s, %v; want %s", fen, choice.Move, err, want)
			}
		}
	})
}

func TestASeedRepeatsAGameWhateverThePoolDidBefore(t *testing.T) {
	eachEngine(t, func(t *testing.T, o opponent.Opponent) {
		workers := &opponent.Workers{Pool: pool.New(1)}
		play := func(seed string) []rules.Move {
			game := rules.NewGame(rules.Start())
			for range 10 {
				choice, err := workers.Move(t.Context(), o, opponent.Request{Game: game, Difficulty: 4, Seed: seed})
				if err != nil {
					t.Fatal(err)
				}
				game.Play(choice.Move)
			}
			return game.Moves()
		}
		if first, other, again := play("1"), play("2"), play("1"); !slices.Equal(first, again) || slices.Equal(first, other) {
			t.Errorf("seed 1 gave %v and then %v; seed 2 gave %v", first, again, other)
		}
	})
}

func TestACancelledEngineAnswersAtOnce(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	eachEngine(t, func(t *testing.T, o opponent.Opponent) {
		choice, err := opponent.Move(ctx, o, new(opponent.Worker), opponent.Request{Game: rules.NewGame(rules.Start()), Difficulty: 10})
		if err != nil || choice.Nodes > 1000 {
			t.Errorf("%+v, %v", choice, err)
		}
	})
}

func TestAHigherDifficultyWins(t *testing.T) {
	if testing.Short() {
		t.Skip("plays whole games")
	}
	eachEngine(t, func(t *testing.T, o opponent.Opponent) {
		score, err := sparring.Play(t.Context(), sparring.Builtin("5", o, 5, sparring.Limits{}), sparring.Builtin("1", o, 1, sparring.Limits{}), sparring.Options{Pairs: 2, Seed: "t"})
		if err != nil || score.Share() < 0.75 {
			t.Errorf("%s, %v", score, err)
		}
	})
}

func TestNegamaxMatesABareKing(t *testing.T) {
	negamax, _ := Find("Negamax")
	for _, fen := range []string{"8/8/8/4k3/8/8/8/KQ6 w - -", "8/8/8/4k3/8/8/8/KR6 w - -"} {
		game, w := rules.NewGame(rules.MustParseFEN(fen)), &opponent.Worker{TableMegabytes: 1}
		for game.Ending() == rules.NotEnded {
			w.Forget()
			choice, err := opponent.Move(t.Context(), negamax.Opponent, w, opponent.Request{Game: game, Difficulty: 10, Seed: "t", Nodes: 4000})
			if err != nil {
				t.Fatal(err)
			}
			game.Play(choice.Move)
		}
		if game.Result() != rules.WhiteWins {
			t.Errorf("%s ended in %s: %v", fen, game.Ending(), game.SANs())
		}
	}
}
