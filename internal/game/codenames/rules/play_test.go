package rules_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gametable-mcp/gametable/internal/game/codenames/rules"
)

func summary(tb table) string {
	v := tb.Public()
	if v.Status == rules.Finished {
		return strings.TrimSpace(fmt.Sprint(tb.Winner, " ", tb.EndReason))
	}
	return fmt.Sprint(v.Turn.Team, " ", v.Turn.Phase, " ", v.Turn.GuessesLeft)
}

func TestWhatFollowsAGuess(t *testing.T) {
	for name, c := range map[string]struct {
		strict        bool
		number        int
		guesses, want string
	}{
		"a clue allows its number plus one":  {false, 2, "", "red guess 3"},
		"an own word keeps the turn":         {false, 2, "apple", "red guess 2"},
		"the last guess ends the turn":       {false, 1, "APPLE TREE", "blue clue 0"},
		"a bystander ends the turn":          {false, 2, "LAMP", "blue clue 0"},
		"the other side's word ends it":      {false, 2, "CAR", "blue clue 0"},
		"the assassin loses":                 {false, 2, "SPIDER", "blue assassin"},
		"the ninth word wins":                {false, 8, "APPLE TREE WHALE SHIP SNOW RAY PIANO TIGER CASTLE", "red all_words_found"},
		"zero allows one guess":              {false, 0, "APPLE", "blue clue 0"},
		"zero lifts the cap if strict":       {true, 0, "APPLE TREE WHALE", "red guess 6"},
		"other numbers keep it, even strict": {true, 1, "APPLE TREE", "blue clue 0"},
	} {
		t.Run(name, func(t *testing.T) {
			tb := redToPlay(t, rules.Options{Strict: c.strict})
			tb.play("FRUIT", c.number, strings.Fields(c.guesses)...)
			if got := summary(tb); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestRevealingTheOtherSidesLastCardMakesItWin(t *testing.T) {
	tb := redToPlay(t, rules.Options{})
	tb.play("LIGHT", 1, "LAMP")
	tb.play("THINGS", 6, "CAR", "FOOTBALL", "MOON", "BREAD", "NURSE", "CLOCK", "RIVER")
	tb.play("RODENT", 1, "MOUSE")
	if got := summary(tb); got != "blue all_words_found" {
		t.Error(got)
	}
}

func TestClues(t *testing.T) {
	tb := redToPlay(t, rules.Options{})
	tb.play("Ocean", 1, "WHALE", "SHIP")
	for reason, clues := range map[rules.Reason][]string{
		rules.ClueOnBoard:    {"APPLE", " apple ", "ＡＰＰＬＥ", "APPLES", "apple's", "MICE", "SNOWMAN", "FOOT", "BALL"},
		rules.ClueNotOneWord: {"", "RED FRUIT", "deep-sea", "deep_sea", "R2D2", "7", "A\u200bB", "'TIS", "A'B'C", "\u0301", strings.Repeat("A", 31)},
		rules.ClueRepeated:   {"OCEAN", "ocean"},
	} {
		for _, word := range clues {
			tb.refuses(reason, func() error { return tb.clue(bluMaster, rules.Clue{Word: word, Number: 1}) })
		}
	}
	for _, number := range []int{-1, 10} {
		tb.refuses(rules.ClueNumber, func() error { return tb.clue(bluMaster, rules.Clue{Word: "FRUIT", Number: number}) })
	}
	for word, want := range map[string]string{"prayer": "PRAYER", "carpet": "CARPET", "whale": "WHALE", "don’t": "DON'T", "cafe\u0301": "CAFÉ", "море": "МОРЕ"} {
		if got, err := tb.Public().CheckClue(rules.Clue{Word: word}); err != nil || got.Word != want {
			t.Errorf("clue %q: got %q, %v; want %q", word, got.Word, err, want)
		}
	}
}

func TestRefusedMoves(t *testing.T) {
	fruit := rules.Clue{Word: "FRUIT", Number: 2}
	tb := redToPlay(t, rules.Options{Strict: true})
	tb.refuses(rules.WrongRole, func() error { return tb.clue(redGuesser, fruit) })
	tb.refuses(rules.NotYourTurn, func() error { return tb.clue(bluMaster, fruit) })
	tb.refuses(rules.NotYourTurn, func() error { return tb.pass(redGuesser) })
	tb.play("FRUIT", 2)
	tb.refuses(rules.WrongRole, func() error { return tb.guess(redMaster, "APPLE") })
	tb.refuses(rules.NotYourTurn, func() error { return tb.guess(bluGuesser, "APPLE") })
	tb.refuses(rules.WordNotOnBoard, func() error { return tb.guess(redGuesser, "ZEBRA") })
	tb.refuses(rules.MustGuess, func() error { return tb.pass(redGuesser) })
	tb.must(tb.guess(redGuesser, "APPLE"))
	tb.refuses(rules.WordRevealed, func() error { return tb.guess(redGuesser, "apple") })
	tb.must(tb.pass(redGuesser))
}

func TestEndlessPassingMeetsTheTurnLimit(t *testing.T) {
	tb := redToPlay(t, rules.Options{})
	for turn := range rules.TurnLimit {
		tb.play(nonsense(turn), 1)
		tb.must(tb.pass(tb.due()))
	}
	if got := summary(tb); got != "turn_limit" {
		t.Error(got)
	}
}

// nonsense returns the nth of 676 clues that are legal on any board.
func nonsense(n int) string { return fmt.Sprintf("QZ%c%cQ", 'A'+n/26, 'A'+n%26) }

func TestAListOfGuessesIsCheckedBeforeACardIsTurned(t *testing.T) {
	tb := redToPlay(t, rules.Options{})
	tb.play("FRUIT", 2)
	tb.refuses(rules.WordNotOnBoard, func() error { return tb.guess(redGuesser, "APPLE", "ZEBRA") })
	tb.refuses(rules.WordNotOnBoard, func() error { return tb.guess(redGuesser, "LAMP", "ZEBRA") })

	events, err := tb.Play(redGuesser, rules.Move{Guesses: []string{"apple", "APPLE"}, Pass: true, ByBot: true})
	tb.must(err)
	want := []rules.Event{
		{Type: rules.GuessMade, Seat: redGuesser, Team: rules.Red, Word: "APPLE", Color: rules.RedCard, Bot: true},
		{Type: rules.TurnPassed, Seat: redGuesser, Team: rules.Red, Bot: true},
	}
	if !slices.Equal(events, want) {
		t.Errorf("got %+v", events)
	}
}

func TestSameWord(t *testing.T) {
	for _, pair := range [][2]string{{"Straße", "STRASSE"}, {"İzmir", "izmir"}, {"ice  cream", "ICE CREAM"}, {"λόγος", "ΛΌΓΟΣ"}} {
		if !rules.SameWord(pair[0], pair[1]) {
			t.Errorf("%q should be one word", pair)
		}
	}
	if rules.SameWord("AÑO", "ANO") {
		t.Error("an accent makes a different word")
	}
}
