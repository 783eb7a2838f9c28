package bot

import (
	"cmp"
	"math"
	"slices"

	"github.com/gametable-mcp/gametable/internal/game/codenames/lexicon"
	"github.com/gametable-mcp/gametable/internal/game/codenames/rules"
)

// A planner works out what a clue is worth on one board, in cards. It takes the
// partner to be a Plackett-Luce chooser, who draws cards one by one in proportion
// to their pull, until the number is reached, a card is wrong, or doubt wins the draw.
type planner struct {
	Spymaster
	own, others []card
	// lastChance is set when the other team will all but surely win on its next turn.
	lastChance bool
}

const (
	// lastChanceWin is the worth of finding every card at the last chance.
	lastChanceWin = 4
	// makeshift puts a clue that counts no card honestly after all that do.
	makeshift = -100
)

// partner turns evidence into the plainness of a link, as log odds. It is a conditional
// logit fitted to a strong language model's guesses, and trusts direct ties more than
// affinity does, which vectors give to any two things of a kind (OTTER and LLAMA).
var partner = lexicon.Evidence{
	lexicon.Overall: 0.1, lexicon.BestSense: 1.9, lexicon.SharedProfile: 4, lexicon.Hubness: -2.6,
	lexicon.SharedUsage: 3.4, lexicon.Evokes: 2, lexicon.EvokeAlike: 1.1, lexicon.NearAssociate: 0.9, lexicon.SharedTies: 0.3,
	lexicon.ByWordNet: 0.1, lexicon.ByPhrase: 1.5, lexicon.ByTheme: 2.2,
	lexicon.ByAssociation: 2.5, lexicon.ByFirstThought: 2.8, lexicon.ByMutual: 2.8,
}

// doubt is the plainness of a card that the partner is as likely to take as to end the turn.
const doubt = 4.3

var doubtPull = math.Exp(doubt)

// The pull of a clue on the cards.
type pull struct {
	own []float64
	// wrong is the sum over the other cards, and harm the same with each times its cost.
	wrong, harm float64
}

// plan returns the clue with each number that it can honestly have: the cards
// that it counts are plain, and nearer than any card of another colour.
// It gives up early on a clue that can't be worth more than toBeat.
func (p planner) plan(entry *lexicon.Entry, toBeat float64) (plans []Suggestion) {
	clue := lexicon.Term{entry}
	var (
		links []Link
		pulls pull
		risk  rules.Card
		rival = math.Inf(-1)
	)
	for _, c := range p.own {
		link := linkBetween(clue, c)
		pulls.own = append(pulls.own, math.Exp(link.plainness))
		if c.term.Known() {
			links = append(links, link)
		}
	}
	slices.SortStableFunc(links, func(a, b Link) int { return cmp.Compare(b.plainness, a.plainness) })
	if p.bestCase(links, pulls) <= toBeat {
		return nil
	}
	for _, c := range p.others {
		link := linkBetween(clue, c)
		if link.Affinity > rival {
			rival, risk = link.Affinity, c.Card
		}
		strength := math.Exp(link.plainness)
		pulls.wrong, pulls.harm = pulls.wrong+strength, pulls.harm+strength*p.cost(c.Color)
	}

	weakest := math.Inf(1)
	for i, link := range links[:min(len(links), p.Most)] {
		number := i + 1
		weakest = min(weakest, link.plainness)
		if link.Affinity <= rival || number > 1 && weakest < p.Findable {
			break
		}
		s := Suggestion{Clue: rules.Clue{Word: entry.Word, Number: number}, Meant: links[:number], Risk: risk}
		var allFound float64
		s.value, allFound = pulls.expect(number, 0)
		if p.lastChance && number == len(p.own) {
			s.value += lastChanceWin * allFound
			s.Gamble = number > 1 && (weakest < p.Obvious || allFound < 0.5)
		} else if number > 1 && weakest < p.Obvious+p.PlainerEach*float64(number-2) {
			continue
		}
		plans = append(plans, s)
	}
	if plans == nil {
		value, _ := pulls.expect(1, 0)
		return []Suggestion{{Clue: rules.Clue{Word: entry.Word, Number: 1}, Meant: links[:min(1, len(links))], Risk: risk, value: makeshift + value}}
	}
	return plans
}

// bestCase returns what a clue would be worth if it drew the partner to no wrong card.
func (p planner) bestCase(links []Link, own pull) float64 {
	number := 1
	for number < min(len(links), p.Most) && links[number].plainness >= p.Findable {
		number++
	}
	worth, allFound := own.expect(number, 0)
	if p.lastChance && number == len(p.own) {
		worth += lastChanceWin * allFound
	}
	return worth
}

func (p planner) cost(wrong rules.Color) float64 {
	switch wrong {
	case rules.Assassin:
		return p.AssassinCost
	case rules.Neutral:
		return p.MissCost
	}
	return p.MissCost + 1
}

// expect returns the expected worth of so many guesses, and the chance that all are made and right.
// Stopping is the pull of making none.
func (p pull) expect(guesses int, stopping float64) (worth, allFound float64) {
	if guesses == 0 {
		return 0, 1
	}
	total := p.wrong + stopping
	worth = -p.harm
	for i, own := range p.own {
		if own == 0 { // found already
			continue
		}
		p.own[i] = 0
		rest, restFound := p.expect(guesses-1, doubtPull)
		p.own[i] = own
		total, worth, allFound = total+own, worth+own*(1+rest), allFound+own*restFound
	}
	return worth / total, allFound / total
}

func linkBetween(clue lexicon.Term, c card) Link {
	evidence := lexicon.Compare(clue, c.term)
	return Link{c.Word, lexicon.TieBetween(clue, c.term), evidence.Dot(lexicon.Weights), evidence.Dot(partner)}
}
