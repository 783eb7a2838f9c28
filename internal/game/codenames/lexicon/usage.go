package lexicon

import "math"

// UsageDimensions is the length of a [Usage].
const UsageDimensions = 2 * Dimensions

// A Usage places a word by the company that it keeps in text, in the directions
// in which words that bring each other to mind agree. It shares no source of vectors with a word's [Vector].
type Usage [UsageDimensions / Dimensions]Vector

// Dot returns the dot product, which for unit vectors is their cosine.
func (u *Usage) Dot(other *Usage) float32 { return u[0].Dot(&other[0]) + u[1].Dot(&other[1]) }

// Normalize scales u to length 1, unless it is zero.
func (u *Usage) Normalize() {
	if square := u.Dot(u); square > 0 {
		*u = *new(Usage).add(u, float32(1/math.Sqrt(float64(square))))
	}
}

func (u *Usage) add(other *Usage, times float32) *Usage {
	for half := range u {
		u[half].Add(&other[half], times)
	}
	return u
}

// mostAssociates bounds the associates with which a clue is compared one by one.
const mostAssociates = 24

// addAssociates works out what e brings to mind, from the usages of the words that it is tied to.
func (l *Lexicon) addAssociates(e *Entry) {
	var evoked Usage
	for kind := Mutual; kind >= Association; kind-- {
		for _, tie := range e.Ties {
			if tie.Kind != kind || len(e.associates) == mostAssociates {
				continue
			}
			if usage := l.records[tie.ID].usage(); usage != nil {
				e.associates = append(e.associates, usage)
				evoked.add(usage, 1+float32(kind-Association)/2)
			}
		}
	}
	evoked.Normalize()
	if e.Usage == nil {
		e.Usage = new(evoked)
	}
	// A word with few associates, or none, mostly stands for itself.
	e.evoked = *evoked.add(e.Usage, 2/float32(2+len(e.associates)))
	e.evoked.Normalize()
}

// nearestAssociate returns the cosine of other's usage with that of e or its nearest associate.
func (e *Entry) nearestAssociate(other *Entry) float32 {
	const ceiling = 0.7 // other may be an associate itself, which its tie tells
	best := e.Usage.Dot(other.Usage)
	for _, usage := range e.associates {
		best = max(best, usage.Dot(other.Usage))
	}
	return min(best, ceiling)
}
