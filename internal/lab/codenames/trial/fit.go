package trial

import (
	"math"
	"slices"
	"sort"

	"github.com/gametable-mcp/gametable/internal/game/codenames/lexicon"
)

// A Study is puzzles with the evidence for each of their words.
type Study []example

type example struct {
	Puzzle
	evidence []lexicon.Evidence
	board    int
}

// NewStudy gathers the evidence, and numbers the boards. Two puzzles are of one
// board if most words of the shorter are in the other, since cards leave a board as it is played.
func NewStudy(l *lexicon.Lexicon, puzzles []Puzzle) Study {
	study, cards := make(Study, len(puzzles)), map[string]lexicon.Term{}
	var boards []map[string]bool
	for i, p := range puzzles {
		board := slices.IndexFunc(boards, func(words map[string]bool) bool {
			shared := len(slices.DeleteFunc(slices.Clone(p.Words), func(word string) bool { return !words[word] }))
			return 2*shared > min(len(p.Words), len(words))
		})
		if board < 0 {
			board, boards = len(boards), append(boards, map[string]bool{})
		}
		study[i] = example{Puzzle: p, board: board}
		clue := l.Clue(p.Clue)
		for _, word := range p.Words {
			if boards[board][word] = true; cards[word] == nil {
				cards[word] = l.Card(word)
			}
			study[i].evidence = append(study[i].evidence, lexicon.Compare(clue, cards[word]))
		}
	}
	return study
}

// CrossValidate scores each puzzle, by source, with weights that were fitted without its board.
func (s Study) CrossValidate(folds int) map[string]Score {
	scores := map[string]Score{}
	for fold := range folds {
		heldBack := func(e example) bool { return e.board%folds == fold }
		weights := slices.DeleteFunc(slices.Clone(s), heldBack).Fit()
		for _, e := range s {
			if heldBack(e) {
				score := scores[e.Source]
				score.Add(e.Puzzle, e.rank(weights))
				scores[e.Source] = score
			}
		}
	}
	return scores
}

func (e example) rank(weights lexicon.Evidence) []string {
	affinity := map[string]float64{}
	for i, word := range e.Words {
		affinity[word] = e.evidence[i].Dot(weights)
	}
	ranked := slices.Clone(e.Words)
	sort.SliceStable(ranked, func(i, j int) bool { return affinity[ranked[i]] > affinity[ranked[j]] })
	return ranked
}

// Fit returns the weights under which the puzzles' targets are likeliest: a
// conditional logit, by gradient ascent with momentum. Each source counts the same.
func (s Study) Fit() lexicon.Evidence {
	perSource := map[string]int{}
	for _, e := range s {
		perSource[e.Source]++
	}
	const steps, rate, momentum, shrinkage = 200, 1.5, 0.93, 4e-4
	var weights, velocity lexicon.Evidence
	for range steps {
		for sign := range velocity {
			velocity[sign] = momentum*velocity[sign] - shrinkage*weights[sign]
		}
		for _, e := range s {
			addGradient(&velocity, weights, e.Puzzle, e.evidence, 1/float64(perSource[e.Source]*len(perSource)))
		}
		for sign := range weights {
			weights[sign] += rate * velocity[sign]
		}
	}
	return weights
}

// addGradient sets each target against the words that are no targets, since a clue may suit one target far better than another.
func addGradient(gradient *lexicon.Evidence, weights lexicon.Evidence, p Puzzle, evidence []lexicon.Evidence, share float64) {
	var (
		targets    []lexicon.Evidence
		others     lexicon.Evidence // each times its odds
		othersOdds float64
	)
	for i, e := range evidence {
		if slices.Contains(p.Targets, p.Words[i]) {
			targets = append(targets, e)
			continue
		}
		odds := math.Exp(e.Dot(weights))
		othersOdds += odds
		for sign, value := range e {
			others[sign] += odds * value
		}
	}
	for _, target := range targets {
		total := othersOdds + math.Exp(target.Dot(weights))
		for sign, value := range target {
			gradient[sign] += share / float64(len(targets)) * (othersOdds*value - others[sign]) / total
		}
	}
}
