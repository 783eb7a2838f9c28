package bot

import (
	"cmp"
	"slices"

	"github.com/gametable-mcp/gametable/internal/game/codenames/lexicon"
	"github.com/gametable-mcp/gametable/internal/game/codenames/rules"
)

// shortlisted is how many clues are weighed in full for one card, two, three and four.
var shortlisted = [mostMeant]int{6, 22, 10, 3}

// screened is how many clues of each number are checked against the other cards.
// No game lasts long enough to use them up.
const screened = rules.TurnLimit + 50

// unrelated is a cosine below which nearness counts as none.
const unrelated = 0.05

// tieCosine is what a tie adds to the cosine of two words.
var tieCosine = [...]float32{
	lexicon.WordNetRelation: 0.03, lexicon.Phrase: 0.15, lexicon.Theme: 0.25,
	lexicon.Association: 0.28, lexicon.FirstThought: 0.28, lexicon.Mutual: 0.28,
}

// A prospect is a clue, and a rough measure of how well it suits some number of the team's cards.
type prospect struct {
	*lexicon.ClueWord
	fit float32
}

// shortlist returns the clues that are worth planning for, by a rough look at them all.
// Those for one card come last, and are legal.
func (p planner) shortlist(view rules.PublicView) (ids []lexicon.ID) {
	clues, unrevealed := p.Lexicon.Clues(), view.Unrevealed()
	nearest := nearestCards(clues, p.own)
	for place := min(p.Most, len(p.own)) - 1; place >= 0; place-- {
		prospects := fittest(clues, nearest, place)
		p.discountRivals(prospects)
		wanted := shortlisted[place]
		for _, clue := range prospects {
			if wanted == 0 {
				break
			}
			alike := slices.ContainsFunc(unrevealed, func(word string) bool { return looksLike(clue.Word, word) })
			if alike || place == 0 && !isLegal(view, clue.Word) {
				continue
			}
			if wanted--; !slices.Contains(ids, clue.ID) {
				ids = append(ids, clue.ID)
			}
		}
	}
	return ids
}

// nearestCards returns each clue's greatest nearnesses to the cards, descending. The clues are in order of ID.
func nearestCards(clues []*lexicon.ClueWord, cards []card) [][mostMeant]float32 {
	terms := make([]lexicon.Term, len(cards))
	for i, c := range cards {
		terms[i] = c.term
	}
	nearest := make([][mostMeant]float32, len(clues))
	for i, cosines := range lexicon.Survey(clues, terms) {
		for _, entry := range terms[i] {
			for _, tie := range entry.Ties {
				if at, found := slices.BinarySearchFunc(clues, tie.ID, func(c *lexicon.ClueWord, id lexicon.ID) int { return cmp.Compare(c.ID, id) }); found {
					cosines[at] += tieCosine[tie.Kind]
				}
			}
		}
		for at, cosine := range cosines {
			if cosine < unrelated {
				continue
			}
			for place, held := range nearest[at] {
				if cosine > held {
					nearest[at][place], cosine = cosine, held
				}
			}
		}
	}
	return nearest
}

// fittest returns the clues whose card in a place is nearest, in order of ID.
func fittest(clues []*lexicon.ClueWord, nearest [][mostMeant]float32, place int) []prospect {
	best := make([]prospect, 0, screened+1)
	for i, clue := range clues {
		fit := nearest[i][place]
		if len(best) == screened && fit <= best[screened-1].fit {
			continue
		}
		at, _ := slices.BinarySearchFunc(best, fit, func(p prospect, fit float32) int { return cmp.Compare(fit, p.fit) })
		best = slices.Insert(best, at, prospect{clue, fit})
		best = best[:min(len(best), screened)]
	}
	slices.SortFunc(best, func(a, b prospect) int { return cmp.Compare(a.ID, b.ID) })
	return best
}

// discountRivals marks down the clues that suit a wrong card too, and puts the fittest first.
func (p planner) discountRivals(prospects []prospect) {
	const safeLead = 0.15
	clues := make([]*lexicon.ClueWord, len(prospects))
	for i := range prospects {
		clues[i] = prospects[i].ClueWord
	}
	for i, rivals := range nearestCards(clues, p.others) {
		prospects[i].fit -= max(0, rivals[0]+safeLead-prospects[i].fit)
	}
	slices.SortStableFunc(prospects, func(a, b prospect) int { return cmp.Compare(b.fit, a.fit) })
}
