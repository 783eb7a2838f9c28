package bot

import (
	"cmp"
	"math"
	"slices"

	"github.com/gametable-mcp/gametable/internal/game/codenames/lexicon"
	"github.com/gametable-mcp/gametable/internal/game/codenames/rules"
)

// An Operative guesses.
type Operative struct {
	Lexicon *lexicon.Lexicon
}

// A Candidate is an unrevealed card as an operative sees it.
type Candidate struct {
	Link
	// Clue is the team's clue, this turn's or an unfinished one, that points to
	// the card most.
	Clue string
	// Chance is the estimated chance that the card is the team's.
	Chance float64
}

// The least chance at which the operative goes on guessing.
const (
	withinNumber = 0.5
	beyondNumber = 0.65
	// pressed is taken off both when the other team has two cards left, and fewer than ours.
	pressed = 0.15
)

const (
	// sharpness is above 1 because a spymaster avoids clues that suit other cards.
	sharpness = 1.2
	// oldClue is the trust that is left in a clue of an earlier turn, which has
	// been misread once already.
	oldClue = 0.8
)

// Guess returns the card that the operative would reveal next; ok is false if it
// would end the turn. The view must be of the guess phase.
func (o Operative) Guess(view rules.PublicView) (best Candidate, ok bool) {
	turn := view.Turn
	best = o.Rank(view)[0]
	needed, theirs := beyondNumber, view.WordsLeft(turn.Team.Other())
	switch {
	case view.CheckPass() != nil:
		needed = 0
	case turn.Guesses == 0 && turn.Clue.Number > 0 && o.Lexicon.Clue(turn.Clue.Word).Known():
		needed = 0
	case theirs == 1:
		needed = 0 // to pass is to lose
	case turn.Guesses < turn.Clue.Number:
		needed = withinNumber
	}
	if theirs == 2 && view.WordsLeft(turn.Team) > theirs {
		needed -= pressed
	}
	return best, best.Chance >= needed
}

// Rank returns the unrevealed cards, the likeliest to be the guessing team's
// first. It weighs every clue that has cards outstanding: the team's own for a
// card, and the other team's against it.
func (o Operative) Rank(view rules.PublicView) []Candidate {
	team, unrevealed := view.Turn.Team, view.Unrevealed()
	terms := make([]lexicon.Term, len(unrevealed))
	ranked := make([]Candidate, len(unrevealed))
	for i, word := range unrevealed {
		terms[i], ranked[i].Word = o.Lexicon.Card(word), word
	}

	// The chance that none of a team's clues means each card, and how many of the
	// team's cards those clues account for.
	notOurs, notTheirs := ones(len(terms)), ones(len(terms))
	var oursMeant, theirsMeant float64
	pointed := make([]float64, len(terms))
	for _, clue := range o.openClues(view) {
		affinities := make([]float64, len(terms))
		for i, term := range terms {
			affinities[i] = lexicon.Affinity(clue.term, term)
		}
		for i, chance := range meantChances(affinities, clue.outstanding) {
			chance *= clue.trust
			if clue.team != team {
				notTheirs[i], theirsMeant = notTheirs[i]*(1-chance), theirsMeant+chance
				continue
			}
			notOurs[i], oursMeant = notOurs[i]*(1-chance), oursMeant+chance
			if chance > pointed[i] {
				pointed[i], ranked[i].Clue = chance, clue.word
				ranked[i].Tie, ranked[i].Affinity = lexicon.TieBetween(clue.term, terms[i]), affinities[i]
			}
		}
	}

	byLuck := max(float64(view.WordsLeft(team))-oursMeant, 0) / max(float64(len(terms))-oursMeant-theirsMeant, 1)
	for i := range ranked {
		ours, theirs, neither := (1-notOurs[i])*notTheirs[i], (1-notTheirs[i])*notOurs[i], notOurs[i]*notTheirs[i]
		ranked[i].Chance = (ours + neither*min(byLuck, 0.9)) / (ours + theirs + neither)
	}
	slices.SortStableFunc(ranked, func(a, b Candidate) int {
		return cmp.Or(cmp.Compare(b.Chance, a.Chance), cmp.Compare(b.Affinity, a.Affinity))
	})
	return ranked
}

// RankWords is [Operative.Rank] on a board of the given words that has heard
// only the given clue, taken to be for at least one of them.
func (o Operative) RankWords(clue rules.Clue, words []string) []string {
	clue.Number = min(max(clue.Number, 1), rules.MaxClueNumber)
	view := rules.PublicView{
		Turn:    rules.TurnView{Turn: rules.Turn{Team: rules.Red, Phase: rules.GuessPhase, Clue: clue}},
		Turns:   []rules.PastTurn{{Team: rules.Red, Clue: clue}},
		RedLeft: clue.Number,
	}
	for _, word := range words {
		view.Cards = append(view.Cards, rules.Card{Word: word})
	}
	ranked := make([]string, len(words))
	for i, candidate := range o.Rank(view) {
		ranked[i] = candidate.Word
	}
	return ranked
}

// An openClue is a clue for more cards than have been found for it.
type openClue struct {
	team        rules.Team
	word        string
	term        lexicon.Term
	outstanding int
	trust       float64
}

// openClues replays the turns. A card of a team's settles one card of the clue
// that it was guessed for, and of each other clue that it plainly suits.
func (o Operative) openClues(view rules.PublicView) []openClue {
	var clues []openClue
	for now, turn := range view.Turns {
		clues = append(clues, openClue{turn.Team, turn.Clue.Word, o.Lexicon.Clue(turn.Clue.Word), turn.Clue.Number, oldClue})
		for _, card := range turn.Revealed {
			term := o.Lexicon.Card(card.Word)
			for i, clue := range clues {
				if clue.team.Color() == card.Color && (i == now || lexicon.Affinity(clue.term, term) >= plain) {
					clues[i].outstanding--
				}
			}
		}
	}
	if len(clues) > 0 && view.Turn.Phase == rules.GuessPhase {
		clues[len(clues)-1].trust = 0.99
	}
	for i := range clues {
		clues[i].outstanding = min(clues[i].outstanding, view.WordsLeft(clues[i].team))
	}
	return slices.DeleteFunc(clues, func(c openClue) bool { return c.outstanding <= 0 || !c.term.Known() })
}

// meantChances returns each card's chance of being among the n that a clue
// means, if a set of n cards is likely in proportion to the product of their pulls.
func meantChances(affinities []float64, n int) []float64 {
	pulls := make([]float64, len(affinities))
	for i, affinity := range affinities {
		pulls[i] = math.Exp(sharpness * affinity)
	}
	n = min(n, len(pulls))
	chances := make([]float64, len(pulls))
	for i, pull := range pulls {
		sets := setWeights(slices.Concat(pulls[:i], pulls[i+1:]), n)
		chances[i] = pull * sets[n-1] / (pull*sets[n-1] + sets[n])
	}
	return chances
}

// setWeights returns, for each size up to n, the sum over all sets of that size
// of the product of their pulls: the elementary symmetric polynomials.
func setWeights(pulls []float64, n int) []float64 {
	sets := make([]float64, n+1)
	sets[0] = 1
	for _, pull := range pulls {
		for size := n; size > 0; size-- {
			sets[size] += pull * sets[size-1]
		}
	}
	return sets
}

func ones(n int) []float64 { return slices.Repeat([]float64{1}, n) }

// Unknown returns the words that the lexicon makes nothing of.
func Unknown(l *lexicon.Lexicon, words []string) []string {
	return slices.DeleteFunc(slices.Clone(words), func(word string) bool { return l.Card(word).Known() })
}
