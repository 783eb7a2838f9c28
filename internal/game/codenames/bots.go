package codenames

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gametable-mcp/gametable/internal/game/codenames/bot"
	"github.com/gametable-mcp/gametable/internal/game/codenames/lexicon"
	"github.com/gametable-mcp/gametable/internal/game/codenames/rules"
	"github.com/gametable-mcp/gametable/internal/game/codenames/text"
	"github.com/gametable-mcp/gametable/internal/game/codenames/words"
	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/player"
	"github.com/gametable-mcp/gametable/internal/player/pool"
	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/random"
)

const easyBot = "easy"

func botsIn(lane *pool.Lane) match.Bots[rules.Game, rules.View, rules.Move] {
	return match.Bots[rules.Game, rules.View, rules.Move]{
		Spell: spellBot,
		Player: func(_ context.Context, wanted match.Bot) (player.Player[rules.View, rules.Move], error) {
			level := bot.Usual
			if wanted.Name == easyBot {
				level = bot.Easy
			}
			return player.Func[rules.View, rules.Move](func(ctx context.Context, view rules.View) (m rules.Move, err error) {
				err = lane.Do(ctx, func() error {
					m = level(lexicon.English()).Move(view)
					return nil
				})
				return m, err
			}), nil
		},
	}
}

func spellBot(name string) (player.Spec, error) {
	if !strings.EqualFold(name, easyBot) {
		return "", match.BadSetup("Codenames has no bot called %.40q. Choose bot, bot:easy or random.", name)
	}
	return player.Bot.Named(easyBot), nil
}

// randomClue draws from the deck until it has a legal clue. Guesses are listed, so it leaves them.
func randomClue(view rules.View, chance *random.Source) string {
	v, deck := view.Public(), words.Deck()
	for v.Turn.Phase == rules.CluePhase {
		if clue, err := v.CheckClue(rules.Clue{Word: deck[chance.IntN(len(deck))], Number: 1 + chance.IntN(3)}); err == nil {
			return fmt.Sprint(clue.Word, " ", clue.Number)
		}
	}
	return ""
}

// unknownWords returns the creator's words that the bots would not understand:
// of the whole list until the deal, and of the board after it.
func unknownWords(g *rules.Game) []string {
	words := slices.Clone(g.Words)
	for _, card := range g.Board {
		words = append(words, card.Word)
	}
	if len(words) == 0 {
		return nil
	}
	return slices.Sorted(slices.Values(bot.Unknown(lexicon.English(), words)))
}

// botNotice warns a table that has bots of the words that they do not know.
func botNotice(ctx context.Context, t *gameTable) string {
	if !t.Seats.Has(player.Bot) {
		return ""
	}
	return text.UnknownWords(unknownWords(&t.State), caller.RequestOf(ctx).ForPerson)
}
