package codenames

import (
	"strings"

	"github.com/gametable-mcp/gametable/internal/game/codenames/lexicon"
	"github.com/gametable-mcp/gametable/internal/game/codenames/rules"
	"github.com/gametable-mcp/gametable/internal/game/codenames/words"
)

// isEnglish reports whether a game that has yet to be dealt is in the one language that we have a dictionary of.
func isEnglish(g *rules.Game) bool {
	if g.Language != "" {
		return g.Language == "en"
	}
	return 5*len(unknownWords(g)) <= len(g.Words)
}

// checkKnown refuses a made-up clue where it could be a code for the cards. One that breaks another rule is left to the rules.
func checkKnown(g *rules.Game, m rules.Move) error {
	if !g.DictionaryClues || m.Phase() != rules.CluePhase {
		return nil
	}
	word := g.Language.Canonical(strings.TrimSpace(m.Clue.Word))
	if words.IsEnglish(word) || lexicon.English().Card(word).Known() {
		return nil
	}
	if _, err := g.Public().CheckClue(m.Clue); err != nil {
		return illegal(err, g.Public())
	}
	detail := word + " is not in the dictionary, as a rated game's clue must be. Choose a commoner English word."
	return illegal(&rules.Refusal{Reason: rules.ClueNotOneWord, Detail: detail}, g.Public())
}
