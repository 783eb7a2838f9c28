package sparring

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/gametable-mcp/gametable/internal/game/chess/opponents/negamax"
	"github.com/gametable-mcp/gametable/internal/game/chess/opponents/opponent"
	"github.com/gametable-mcp/gametable/internal/game/chess/rules"
)

func TestEachOpeningIsPlayedWithBothColors(t *testing.T) {
	var records []*rules.Record
	strong, weak := Builtin("strong", negamax.Player{}, 10, Limits{Nodes: 300}), Builtin("weak", opponent.Random{}, 1, Limits{})
	score, err := Play(t.Context(), strong, weak, Options{Pairs: 2, Seed: "m", Played: func(r *rules.Record, _ Score) { records = append(records, r) }})
	if err != nil || score != (Score{Wins: 4, Pairs: [5]int{4: 2}}) {
		t.Fatalf("%+v, %v", score, err)
	}
	opening := func(i int) []rules.Move { return records[i].Game.Moves()[:4] }
	if records[0].Tag("White") != "strong" || records[1].Tag("Black") != "strong" || !slices.Equal(opening(0), opening(1)) || slices.Equal(opening(0), opening(2)) {
		t.Errorf("the games were\n%s\n%s\n%s", records[0].PGN(), records[1].PGN(), records[2].PGN())
	}
	if len(Openings()) < 100 {
		t.Errorf("%d openings are too few for 200 different games", len(Openings()))
	}
}

func TestASweepIsFiniteAndProvesLittle(t *testing.T) {
	var sweep Score
	sweep.AddPair(1, 1)
	if _, low, high := sweep.Elo(); low > 0 || math.IsInf(high, 1) {
		t.Errorf("two wins prove too much: %s", sweep)
	}
}

func TestABadPlayerIsRefusedWithTheWayOut(t *testing.T) {
	profiles := []opponent.Profile{{Name: "Negamax", Opponent: negamax.Player{}}}
	for text, want := range map[string]string{
		"":                   "neither an opponent (Random, Negamax)",
		"Negamaxx":           "neither an opponent (Random, Negamax)",
		"Negamax,depth=3":    "use difficulty, nodes or movetime",
		"Negamax,difficulty": "write key=value",
		"Negamax,movetime=x": "milliseconds",
	} {
		if _, _, err := Open(t.Context(), text, profiles, Limits{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %s", text, err, want)
		}
	}
}
