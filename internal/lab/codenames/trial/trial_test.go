package trial

import (
	_ "embed"
	"math"
	"strings"
	"testing"

	"github.com/gametable-mcp/gametable/internal/game/codenames/bot"
	"github.com/gametable-mcp/gametable/internal/game/codenames/lexicon"
	"github.com/gametable-mcp/gametable/internal/game/codenames/rules"
)

func TestPuzzlesAreScoredUpToABadLine(t *testing.T) {
	const input = "\ufeff" + `{"clue": "pet", "number": 1, "words": ["moon", "cat"], "targets": ["cat"]}` + "\r\n\n" +
		`{"clue": "fruit", "number": 2, "words": ["apple", "sock", "pear"], "targets": ["sock"]}` + "\n[]\n"
	var score Score
	err := EachPuzzle(strings.NewReader(input), func(p Puzzle) error {
		score.Add(p, p.Rank(bot.Operative{Lexicon: lexicon.English()}))
		return nil
	})
	if want := (Score{Clues: 2, FirstHits: 1, Guesses: 2, Hits: 1}); score != want || err == nil || !strings.HasPrefix(err.Error(), "line 4 ") {
		t.Errorf("got %+v and %v; want %+v and an error in line 4", score, err, want)
	}
}

func TestFitFollowsTheTargets(t *testing.T) {
	for target, sign := range map[string]float64{"cat": 1, "moon": -1} {
		weights := NewStudy(lexicon.English(), []Puzzle{{Clue: "pet", Words: []string{"moon", "cat"}, Targets: []string{target}}}).Fit()
		if weights[lexicon.Overall]*sign <= 0 {
			t.Errorf("if pet means %s, the weights are %.2f", target, weights)
		}
	}
}

//go:embed clues.jsonl
var ownClues string

func TestTheShippedWeightsAreTheFitOfOurOwnClues(t *testing.T) {
	var puzzles []Puzzle
	err := EachPuzzle(strings.NewReader(ownClues), func(p Puzzle) error {
		puzzles = append(puzzles, p)
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	fitted := NewStudy(lexicon.English(), puzzles).Fit()
	for sign, weight := range fitted {
		if math.Abs(weight-lexicon.Weights[sign]) > 0.01 {
			t.Fatalf("the clues give %.2f, and lexicon.Weights is %.2f", fitted, lexicon.Weights)
		}
	}
}

func TestAnswersAreMarkedUpToTheFirstWrongCard(t *testing.T) {
	q := Question{Clue: rules.Clue{Word: "SEA", Number: 2}, Team: rules.Red, Cards: []rules.Card{
		{Word: "WHALE", Color: rules.RedCard}, {Word: "SHIP", Color: rules.RedCard}, {Word: "SALT", Color: rules.BlueCard}, {Word: "CRAB", Color: rules.Assassin},
	}}
	questions := []Question{q, q, q}
	got, err := Mark(questions, "\ufeff3. ship, crab\r\n\n1: WHALE SHIP\n2: SALT WHALE\n")
	if want := (Marks{Clues: 3, Found: 3, Misses: 2, Assassins: 1}); got != want || err != nil {
		t.Errorf("got %+v and %v, want %+v", got, err, want)
	}
	for answers, want := range map[string]string{
		"1: SHIP\n2: SHIP":   "question 3: it has 0 guesses",
		"1: SHIP WHALE SALT": "it has 3 guesses",
		"1: BOAT":            "BOAT is not among",
		"1: SHIP SHIP":       "guessed twice",
		"1: SHIP\n1: SALT":   "answered twice",
		"4: SHIP":            "1 to 3",
	} {
		if _, err := Mark(questions, answers); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", answers, err, want)
		}
	}
}

func TestTheSheetHoldsNothingOfTheKey(t *testing.T) {
	questions, err := Deal(bot.Usual(lexicon.English()), "sheet", 4)
	if err != nil || len(questions) != 4 || len(questions[3].Cards) >= len(questions[0].Cards) {
		t.Fatalf("got %v and %v", questions, err)
	}
	sheet := Sheet(questions)
	for i := range questions {
		q := &questions[i]
		q.Team, q.Meant, q.Gamble = "", nil, true
		for j := range q.Cards {
			q.Cards[j].Color = ""
		}
	}
	if Sheet(questions) != sheet {
		t.Error("the sheet depends on the key")
	}
}

func TestNewcomersBeatTheEasyBotMoreOftenThanTheUsualOne(t *testing.T) {
	easy, easyErr := NewcomerWins(bot.Easy(lexicon.English()), 75, "test", 20)
	usual, usualErr := NewcomerWins(bot.Usual(lexicon.English()), 75, "test", 20)
	if easy <= 10 || usual >= 10 || easyErr != nil || usualErr != nil {
		t.Errorf("of 20 games they win %d (%v) and %d (%v)", easy, easyErr, usual, usualErr)
	}
}

func TestCrossValidationHoldsBackWholeBoards(t *testing.T) {
	// Each board teaches the opposite of the other, so only weights that saw a board get it right.
	near := Puzzle{Clue: "pet", Words: []string{"moon", "cat"}, Targets: []string{"cat"}}
	far := Puzzle{Clue: "fruit", Words: []string{"apple", "hammer"}, Targets: []string{"hammer"}}
	score := NewStudy(lexicon.English(), []Puzzle{near, near, near, far}).CrossValidate(2)[""]
	if score.Clues != 4 || score.Hits != 0 {
		t.Errorf("got %v, want no hits", score)
	}
}
