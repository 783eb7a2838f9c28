package bot

import (
	"fmt"
	"strings"

	"github.com/gametable-mcp/gametable/internal/game/codenames/lexicon"
)

// MeantWords returns the words of the cards that the clue counts.
func (s Suggestion) MeantWords() []string {
	var words []string
	for _, link := range s.Meant {
		words = append(words, link.Word)
	}
	return words
}

// Reason says how the clue goes with its cards, and what could go wrong.
func (s Suggestion) Reason() string {
	if len(s.Meant) == 0 {
		return "The lexicon lacks your words; this clue only keeps away from the other cards."
	}
	var links []string
	for _, link := range s.Meant {
		links = append(links, fmt.Sprintf("%s (%s)", link.Word, link.how()))
	}
	reason := ""
	if s.Gamble {
		reason = "A gamble, since the other team has one card left. "
	}
	return reason + fmt.Sprintf("For %s. The nearest wrong card is %s (%s).", strings.Join(links, ", "), s.Risk.Word, s.Risk.Color)
}

// Reason says which clue points to the card, and how.
func (c Candidate) Reason() string {
	if c.Clue == "" || c.Tie == lexicon.NoTie && c.Affinity < faint {
		return "No clue points to it."
	}
	return fmt.Sprintf("For %s: %s.", c.Clue, c.how())
}

// Of pairs of cards drawn from the deck, about one in ten has an affinity above
// faint, and one in a hundred above plain.
const (
	faint = 2.4
	plain = 5.2
)

func (l Link) how() string {
	switch {
	case l.Tie >= lexicon.Association:
		return "a common association"
	case l.Tie == lexicon.Theme:
		return "of one theme"
	case l.Tie == lexicon.Phrase:
		return "they make a phrase"
	case l.Tie == lexicon.WordNetRelation:
		return "linked in the dictionary"
	case l.Affinity >= plain:
		return "close in meaning or use"
	}
	return "a loose link"
}
