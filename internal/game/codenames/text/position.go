package text

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gametable-mcp/gametable/internal/game/codenames/rules"
)

// HowToPlay is enough for somebody who has never seen the game.
const HowToPlay = "Codenames: two teams race to find their own words among 25. Only the spymasters know whose each word is. " +
	`In a team's turn its spymaster gives one word that is not on the board and the number of words that it is meant for: "OCEAN 2". ` +
	`Its operatives then guess up to one more than that: "WHALE", or in order "WHALE, SHIP"; "pass" ends the turn. ` +
	"A word that is not the team's ends the turn too, and the assassin loses the game."

// Position is all that a seat needs of a game, without the names of any tools.
// Relayed says that the seat is the user's, and the reader only passes its moves on.
func Position(view rules.View, relayed bool) string {
	v := view.Public()
	if len(v.Cards) == 0 {
		return "The cards have not been dealt."
	}
	var you, strict, turn string
	switch me, seated := view.Viewer(); {
	case seated && relayed:
		you = fmt.Sprintf("The user is the %s.", me)
	case seated:
		you = fmt.Sprintf("You are the %s.", me)
	}
	if v.Strict {
		strict = "Strict rules: a team guesses at least once, and a clue of 0 lifts the cap."
	}
	clues := cluesOf(v.Turns)
	if v.Turn.Phase == rules.GuessPhase {
		turn = fmt.Sprintf("The %s team is guessing%s.", v.Turn.Team, forClue(v))
		clues = clues[:max(len(clues)-1, 0)]
	}
	return Lines(you, strict, score(v), Lists(view.Board()), list("Earlier clues", clues), turn)
}

func cluesOf(turns []rules.PastTurn) (clues []string) {
	for _, turn := range turns {
		about := string(turn.Team)
		if len(turn.Meant) > 0 {
			about += "; the bot meant " + strings.Join(turn.Meant, " + ")
		}
		clues = append(clues, fmt.Sprintf("%s %d (%s)", turn.Clue.Word, turn.Clue.Number, about))
	}
	return clues
}

// Prompt says what the seat that is due is asked for.
func Prompt(v rules.PublicView) string {
	card := strings.ToUpper(rules.PassWord)
	switch {
	case v.Turn.Phase == rules.CluePhase:
		return "Your move: give a clue, as one word and a number."
	case v.CheckPass() != nil:
		return "Your move: guess a word, or several in order."
	case slices.Contains(v.Unrevealed(), card):
		return fmt.Sprintf("Your move: guess a word, or several in order. %s is a card, and %s in lower case ends the turn.", card, rules.PassWord)
	}
	return "Your move: guess a word, or several in order, or pass."
}
