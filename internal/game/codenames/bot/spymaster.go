// Package bot is the built-in spymaster and operative. It is pure: each takes its
// seat's view and the lexicon, and the same view always gives the same move.
package bot

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/gametable-mcp/gametable/internal/game/codenames/lexicon"
	"github.com/gametable-mcp/gametable/internal/game/codenames/rules"
)

// A Spymaster gives clues. Its fields say what it dares.
type Spymaster struct {
	Lexicon *lexicon.Lexicon
	// Most is the highest number that a clue gets, up to four.
	Most int
	// MissCost and AssassinCost are the harm of a wrong guess, in cards.
	MissCost, AssassinCost float64
	// Obvious is the least plainness of a link that a clue for several cards may count, and Findable the least in a gamble.
	Obvious, Findable float64
	// PlainerEach is added to Obvious for each card past two, so that a number is not padded.
	PlainerEach float64
}

// NewSpymaster returns the spymaster that plays at the table.
func NewSpymaster(l *lexicon.Lexicon) Spymaster {
	return Spymaster{
		Lexicon: l, Most: mostMeant,
		MissCost: 0.1, AssassinCost: 8, Obvious: 3.5, Findable: 2.8, PlainerEach: 0.5,
	}
}

// A Suggestion is a legal clue and the thinking behind it.
type Suggestion struct {
	rules.Clue
	// Meant holds the cards that the number counts, the most obvious first. It is
	// empty if the lexicon knows none of the team's words.
	Meant []Link
	// Risk is the card of another colour that is nearest to the clue.
	Risk rules.Card
	// Gamble marks a doubtful clue for all the team's cards, given because the other team has one left.
	Gamble bool
	value  float64
}

// A Link says how a card goes with a clue.
type Link struct {
	Word     string
	Tie      lexicon.TieKind
	Affinity float64
	// plainness is how readily a partner sees the link.
	plainness float64
}

const mostMeant = 4

type card struct {
	rules.Card
	term lexicon.Term
}

// Suggest returns up to n clues for the viewer's team, best first, each for a
// different set of cards. While the game is in progress there is at least one.
func (s Spymaster) Suggest(view rules.SpymasterView, n int) []Suggestion {
	var own, others []card
	for _, c := range view.Board() {
		switch {
		case c.Revealed:
		case c.Color == view.Me.Team.Color():
			own = append(own, card{c, s.Lexicon.Card(c.Word)})
		default:
			others = append(others, card{c, s.Lexicon.Card(c.Word)})
		}
	}
	if len(own) == 0 || len(others) == 0 {
		return nil
	}
	p := planner{Spymaster: s, own: own, others: others, lastChance: view.WordsLeft(view.Me.Team.Other()) == 1}
	var chosen []Suggestion
	toBeat := math.Inf(-1)
	for _, id := range p.shortlist(view.PublicView) {
		for _, plan := range p.plan(s.Lexicon.Entry(id), toBeat) {
			if plan.value <= toBeat || !isLegal(view.PublicView, plan.Word) {
				continue
			}
			if chosen = keepBest(chosen, plan, n); len(chosen) == n {
				toBeat = chosen[n-1].value
			}
		}
	}
	honest := slices.DeleteFunc(chosen[1:], func(s Suggestion) bool { return s.value < makeshift/2 })
	return chosen[:1+len(honest)]
}

// keepBest adds a plan to the n best, of which no two are for the same cards.
func keepBest(best []Suggestion, plan Suggestion, n int) []Suggestion {
	if i := slices.IndexFunc(best, plan.sameCards); i < 0 {
		best = append(best, plan)
	} else if plan.value > best[i].value {
		best[i] = plan
	}
	slices.SortStableFunc(best, func(a, b Suggestion) int { return cmp.Compare(b.value, a.value) })
	return best[:min(n, len(best))]
}

func isLegal(view rules.PublicView, clue string) bool {
	_, err := view.CheckClue(rules.Clue{Word: clue, Number: 1})
	return err == nil
}

func (s Suggestion) sameCards(other Suggestion) bool {
	return len(s.Meant) == len(other.Meant) && !slices.ContainsFunc(s.Meant, func(a Link) bool {
		return !slices.ContainsFunc(other.Meant, func(b Link) bool { return a.Word == b.Word })
	})
}

// looksLike reports whether the clue shares so much spelling with a card that
// people would object, as to BAKERY for BAKER, though the rules allow it.
func looksLike(clue, word string) bool {
	shared := 0
	for shared < min(len(clue), len(word)) && clue[shared] == word[shared] {
		shared++
	}
	return shared >= 5 || shared >= 3 && shared >= min(len(clue), len(word))-1 ||
		len(word) > 3 && strings.Contains(clue, word) || len(clue) > 3 && strings.Contains(word, clue)
}
