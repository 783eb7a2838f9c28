package lexicon

import (
	"cmp"
	"math"
	"slices"
)

// A Sign is one kind of evidence that two words go together.
type Sign int

// The signs. Each of the last six is 1 if the words have that [TieKind].
const (
	Overall       Sign = iota // the cosine of their vectors
	BestSense                 // each word's cosine with the other's nearest sense, averaged
	SharedProfile             // the root of the cosine of their profiles
	Hubness                   // the mean of their hubness, above that of a typical word
	SharedUsage               // the cosine of their usages
	Evokes                    // each word's usage against what the other brings to mind, averaged
	EvokeAlike                // the cosine of what they bring to mind
	NearAssociate             // the first word's usage against the second's nearest associate
	SharedTies                // the root of the number of words that both are tied to, over 4
	ByWordNet
	ByPhrase
	ByTheme
	ByAssociation
	ByFirstThought
	ByMutual
	signs
)

// Evidence holds a number for each [Sign].
type Evidence [signs]float64

// Weights turn evidence into an affinity. They are a conditional logit fitted to
// this project's own model-labelled clues, internal/lab/codenames/trial/clues.jsonl.
// The signs overlap, so a weight means little alone: a tie raises the other signs too.
var Weights = Evidence{
	Overall: 0.59, BestSense: 2, SharedProfile: 4.89, Hubness: -1.69,
	SharedUsage: 2.73, Evokes: 2.42, EvokeAlike: -1.39, NearAssociate: 1.84, SharedTies: -1.1,
	ByWordNet: 0.37, ByPhrase: 1.14, ByTheme: 1.13, ByAssociation: -0.02, ByFirstThought: 0.8, ByMutual: 1.05,
}

const (
	typicalHubness = 0.6
	// rarerSense is what the cosine with a sense loses for each commoner sense.
	rarerSense = 0.008
)

// Dot returns the sum of the signs, each times its weight.
func (e Evidence) Dot(weights Evidence) float64 {
	var sum float64
	for sign, value := range e {
		sum += value * weights[sign]
	}
	return sum
}

// Affinity says how strongly a clue, a, suggests a card, b, as log odds: of two
// cards, one whose affinity with a clue is greater by 1 is e times as likely to
// be meant. Unrelated words have about 1 and obvious pairs 5 or more.
func Affinity(a, b Term) float64 { return Compare(a, b).Dot(Weights) }

// Compare gathers the evidence that two terms go together. For phrases it lies
// halfway between their closest two words and the mean of all pairs. A term that
// is not known gets what unrelated words have.
func Compare(a, b Term) Evidence {
	if !a.Known() || !b.Known() {
		return Evidence{Overall: 0.1, BestSense: 0.15, SharedProfile: 0.05, NearAssociate: 0.12}
	}
	if len(a) == 1 && len(b) == 1 {
		return compare(a[0], b[0])
	}
	var pairs []Evidence
	for _, x := range a {
		for _, y := range b {
			pairs = append(pairs, compare(x, y))
		}
	}
	blend := slices.MaxFunc(pairs, func(x, y Evidence) int { return cmp.Compare(x.Dot(Weights), y.Dot(Weights)) })
	for sign := range blend {
		for _, pair := range pairs {
			blend[sign] += pair[sign] / float64(len(pairs))
		}
		blend[sign] /= 2
	}
	return blend
}

func compare(a, b *Entry) Evidence {
	overall := a.Vector.Dot(&b.Vector)
	e := Evidence{
		Overall:       float64(overall),
		BestSense:     float64(a.nearestSense(b, overall)+b.nearestSense(a, overall)) / 2,
		SharedProfile: math.Sqrt(float64(a.Profile.Dot(b.Profile))),
		Hubness:       float64(a.Hubness+b.Hubness)/2 - typicalHubness,
		SharedUsage:   float64(a.Usage.Dot(b.Usage)),
		Evokes:        float64(a.Usage.Dot(&b.evoked)+b.Usage.Dot(&a.evoked)) / 2,
		EvokeAlike:    float64(a.evoked.Dot(&b.evoked)),
		NearAssociate: float64(b.nearestAssociate(a)),
		SharedTies:    math.Sqrt(float64(a.sharedTies(b))) / 4,
	}
	if kind := a.tie(b); kind != NoTie {
		e[ByWordNet+Sign(kind-WordNetRelation)] = 1
	}
	return e
}

// nearestSense returns other's cosine with the sense of e that suits it best.
func (e *Entry) nearestSense(other *Entry, overall float32) float32 {
	best := overall
	for i := range e.Senses {
		best = max(best, e.Senses[i].Dot(&other.Vector)-rarerSense*float32(i))
	}
	return best
}

func (e *Entry) sharedTies(other *Entry) (n int) {
	for a, b := e.Ties, other.Ties; len(a) > 0 && len(b) > 0; {
		switch {
		case a[0].ID < b[0].ID:
			a = a[1:]
		case a[0].ID > b[0].ID:
			b = b[1:]
		default:
			a, b, n = a[1:], b[1:], n+1
		}
	}
	return n
}

func (e *Entry) tie(other *Entry) TieKind {
	i, found := slices.BinarySearchFunc(e.Ties, other.ID, func(t Tie, id ID) int { return cmp.Compare(t.ID, id) })
	if !found {
		return NoTie
	}
	return e.Ties[i].Kind
}

// TieBetween returns the most telling direct link between two terms.
func TieBetween(a, b Term) TieKind {
	best := NoTie
	for _, x := range a {
		for _, y := range b {
			best = max(best, x.tie(y))
		}
	}
	return best
}
