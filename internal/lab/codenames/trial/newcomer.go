package trial

import (
	"fmt"

	"github.com/gametable-mcp/gametable/internal/game/codenames/bot"
	"github.com/gametable-mcp/gametable/internal/game/codenames/rules"
	"github.com/gametable-mcp/gametable/internal/random"
)

// NewcomerWins returns how many games a simulated team wins against a team of one bot.
// It tries for two cards a turn, and each guess is right with a chance of accuracy percent.
func NewcomerWins(opponent bot.Player, accuracy int, seed string, games int) (wins int, _ error) {
	chance := random.New(seed)
	for i := range games {
		g, err := newGame(fmt.Sprint(seed, " ", i))
		for err == nil && g.Status() == rules.InProgress {
			var move rules.Move
			if g.Turn.Team == rules.Red {
				move = newcomersMove(g, accuracy, &chance)
			} else {
				move = opponent.Move(dueView(g))
			}
			_, err = g.Play(g.Due()[0], move)
		}
		if err != nil {
			return 0, err
		}
		wins += count(g.Winner == rules.Red)
	}
	return wins, nil
}

func newcomersMove(g *rules.Game, accuracy int, chance *random.Source) rules.Move {
	const tried = 2
	switch {
	case g.Turn.Phase == rules.CluePhase: // a word that tells the other team nothing
		return rules.Move{Clue: rules.Clue{Word: "ЖЖ" + string('А'+rune(g.Turn.Number/10)) + string('А'+rune(g.Turn.Number%10)), Number: tried}}
	case g.Turn.Guesses == tried:
		return rules.Move{Pass: true}
	}
	// A spymaster steers away from the assassin, so any other wrong card is likelier.
	const timesLikelier = 3
	right := chance.IntN(100) < accuracy
	var words []string
	for _, card := range g.Board {
		if card.Revealed || (card.Color == rules.RedCard) != right {
			continue
		}
		for range max(1, timesLikelier*count(card.Color != rules.Assassin)) {
			words = append(words, card.Word)
		}
	}
	return rules.Move{Guesses: []string{words[chance.IntN(len(words))]}}
}
