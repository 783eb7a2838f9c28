package rules_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gametable-mcp/gametable/internal/game/codenames/rules"
)

func TestImpossibleWishesAreRefused(t *testing.T) {
	for earlier, wish := range map[string]string{
		"red/spymaster":            "red/spymaster",
		"red/spymaster /spymaster": "blue/spymaster",
		"blue/ blue/ blue/ blue/":  "blue/operative",
	} {
		if err := rules.CheckWish(seats(earlier), seat(wish)); !errors.Is(err, rules.SeatTaken) {
			t.Errorf("%s after %s: got %v", wish, earlier, err)
		}
	}
}

func TestSeatingBendsTheFewestAndLatestWishes(t *testing.T) {
	for wishes, want := range map[string][]int{
		"red/operative /spymaster blue/spymaster /":   nil,
		"/ / blue/ blue/ blue/":                       nil,
		"red/ red/ red/ red/":                         {2, 3},
		"/operative /operative /operative /operative": {2, 3},
		"red/operative red/operative blue/ blue/":     {1},
	} {
		if got := lobby(t, rules.Options{Seed: wishes}).seatWishes(seats(wishes)); !slices.Equal(got, want) {
			t.Errorf("%s: moved %v, want %v", wishes, got, want)
		}
	}
}

func TestThoseWhoSitByNumberStayInTheirSeats(t *testing.T) {
	for n := rules.MinPlayers; n <= rules.MaxPlayers; n++ {
		tb := lobby(t, rules.Options{})
		order, _ := tb.Start(rules.UsualSeats(n))
		if !slices.IsSorted(order) || !slices.Equal(tb.Seats, rules.UsualSeats(n)) {
			t.Errorf("%d players sit in the order %v, as %v", n, order, tb.Seats)
		}
	}
}

func TestOwnWords(t *testing.T) {
	own := []string{" ice  cream ", "Straße", "STRASSE", ""}
	for i := range 22 {
		own = append(own, fmt.Sprint("слово", i))
	}
	for _, last := range []string{"ICE CREAM", "bell\a", strings.Repeat("x", 31)} {
		lobby(t, rules.Options{}).refuses(rules.InvalidWords, func() error {
			return second(rules.New(rules.Options{Words: append(own, last)}))
		})
	}
	tb := dealt(t, rules.Options{Words: append(own, "猫")}, "/ / / /")
	tb.refuses(rules.ClueOnBoard, func() error { return tb.clue(tb.due(), rules.Clue{Word: "cream"}) })
	for _, word := range []string{"Ice Cream", "strasse", "СЛОВО7", "猫"} {
		tb.must(second(tb.Public().CheckGuess(word)))
	}
}

func TestASeedFixesTheBoardForAnyCompany(t *testing.T) {
	deal := func(seed, wishes string) string {
		return encode(dealt(t, rules.Options{Seed: seed}, wishes).Board)
	}
	if deal("a", "/ / / /") != deal("a", "red/ / / / /spymaster /") {
		t.Error("one seed dealt two boards")
	}
	if unseeded := deal("", "/ / / /"); deal("a", "/ / / /") == deal("b", "/ / / /") || unseeded == deal("", "/ / / /") {
		t.Error("different seeds dealt one board")
	}
}

func TestValidateFindsDamage(t *testing.T) {
	for name, damage := range map[string]func(*rules.Game){
		"unknown end":            func(g *rules.Game) { g.EndReason = "paused" },
		"unearned win":           func(g *rules.Game) { g.Winner, g.EndReason = rules.Red, rules.AllWordsFound },
		"no board":               func(g *rules.Game) { g.Board = nil },
		"twelve seats":           func(g *rules.Game) { g.Seats = slices.Repeat(g.Seats, 3) },
		"no operative":           func(g *rules.Game) { g.Seats = g.Seats[:3] },
		"two spymasters":         func(g *rules.Game) { g.Seats = append(g.Seats, g.Seats[0]) },
		"guesses without a clue": func(g *rules.Game) { g.Turn.Phase = rules.GuessPhase },
		"unguessed card":         func(g *rules.Game) { g.Board[3].Revealed = true },
		"one word twice":         func(g *rules.Game) { g.Board[0].Word = "TREE" },
		"two assassins":          func(g *rules.Game) { g.Board[0].Color = rules.Assassin },
		"winner in play":         func(g *rules.Game) { g.Winner = rules.Red },
		"wrong team's turn":      func(g *rules.Game) { g.Turn.Team = rules.Blue },
	} {
		tb := redToPlay(t, rules.Options{})
		if damage(tb.Game); tb.Validate() == nil {
			t.Errorf("%s: not noticed", name)
		}
	}
}
