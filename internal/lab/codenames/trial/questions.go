package trial

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gametable-mcp/gametable/internal/game/codenames/bot"
	"github.com/gametable-mcp/gametable/internal/game/codenames/lexicon"
	"github.com/gametable-mcp/gametable/internal/game/codenames/rules"
)

// A Question is a clue of the built-in spymaster's, and the key to it.
type Question struct {
	Clue rules.Clue `json:"clue"`
	Team rules.Team `json:"team"`
	// Cards are those that are not yet revealed.
	Cards  []rules.Card `json:"cards"`
	Meant  []string     `json:"meant"`
	Gamble bool         `json:"gamble,omitempty"`
	// Misleads says that the card nearest to the clue, by the bot's own ranking, is a wrong one.
	Misleads bool `json:"misleads,omitempty"`
}

// askedTurns is more than a game of the built-in players usually has.
const askedTurns = 12

// Deal returns n questions. Each is from a game of its own, so that none gives
// away another's key, and they take the turns of a game in rotation.
func Deal(player bot.Player, seed string, n int) (questions []Question, _ error) {
	for i := 0; len(questions) < n; i++ {
		g, err := newGame(fmt.Sprint(seed, " ", i))
		for err == nil && g.Status() == rules.InProgress && g.Turn.Number <= i%askedTurns {
			_, err = g.Play(g.Due()[0], player.Move(dueView(g)))
		}
		if err != nil {
			return nil, err
		}
		if g.Status() == rules.InProgress {
			questions = append(questions, ask(player, dueView(g)))
		}
	}
	return questions, nil
}

func newGame(seed string) (*rules.Game, error) {
	g, err := rules.New(rules.Options{Seed: seed})
	if err == nil {
		g.Start(make([]rules.Seat, rules.MinPlayers))
	}
	return g, err
}

func dueView(g *rules.Game) rules.View { return g.View(g.Due()[0], false) }

func ask(player bot.Player, view rules.View) Question {
	move, operative := player.Move(view), bot.Operative{Lexicon: lexicon.English()}
	q := Question{
		Clue: move.Clue, Team: view.Public().Turn.Team, Meant: move.Meant, Gamble: move.Gamble,
		Cards: slices.DeleteFunc(view.Board(), func(c rules.Card) bool { return c.Revealed }),
	}
	q.Misleads = q.colorOf(operative.RankWords(q.Clue, view.Public().Unrevealed())[0]) != q.Team.Color()
	return q
}

// colorOf is "" for a word that is not among the cards.
func (q Question) colorOf(word string) rules.Color {
	for _, card := range q.Cards {
		if strings.EqualFold(card.Word, word) {
			return card.Color
		}
	}
	return ""
}

const instructions = `You are the operative in Codenames. Each line below is a separate game: its number, your
spymaster's clue, how many cards the clue is for, and the cards that are left. Some are your
team's, and the rest end your turn; one of those is the assassin, which loses the game.

For each line, write its number and your guesses, the surest first, such as "7: WHALE SHIP".
Make at least one guess and at most as many as the clue says. Stop short only where you
would in a real game. Go by the words alone: use no program, and open no other file.

`

// Sheet returns all that a reader may see of the questions.
func Sheet(questions []Question) string {
	var sheet strings.Builder
	sheet.WriteString(instructions)
	for i, q := range questions {
		fmt.Fprintf(&sheet, "%d: %s %d |", i+1, q.Clue.Word, q.Clue.Number)
		for _, card := range q.Cards {
			sheet.WriteString(" " + strings.ToLower(card.Word))
		}
		sheet.WriteString("\n")
	}
	return sheet.String()
}
