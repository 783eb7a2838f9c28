package rules_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/gametable-mcp/gametable/internal/game/codenames/rules"
)

func TestWhatABotMeantIsSecretUntilTheEnd(t *testing.T) {
	tb := redToPlay(t, rules.Options{})
	events, err := tb.Play(redMaster, rules.Move{ByBot: true, Clue: rules.Clue{Word: "qzq", Number: 1}, Meant: []string{"SECRET"}})
	tb.must(err)
	if shown := encode(events) + encode(tb.View(redMaster, false)); !events[0].Bot || strings.Contains(shown, "SECRET") {
		t.Errorf("during play a seat is shown %s", shown)
	}
	if meant := tb.View(0, true).Public().TurnOf("QZQ").Meant; !slices.Equal(meant, []string{"SECRET"}) {
		t.Errorf("after the game the clue is for %v", meant)
	}
}

func TestRunTogetherCluesAreRefusedOnEnglishBoardsOnly(t *testing.T) {
	for board, want := range map[string]error{"horse moon bread king": rules.ClueNotOneWord, "chien maison pain fromage": nil} {
		var view rules.PublicView
		for word := range strings.FieldsSeq(board) {
			view.Cards = append(view.Cards, rules.Card{Word: word})
		}
		if _, err := view.CheckClue(rules.Clue{Word: "cartable"}); !errors.Is(err, want) {
			t.Errorf("among %s: got %v, want %v", board, err, want)
		}
	}
}
