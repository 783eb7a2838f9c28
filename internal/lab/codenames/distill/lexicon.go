package distill

import (
	"math"
	"slices"
	"strings"

	"github.com/gametable-mcp/gametable/internal/game/chess/opponents/learn/kernel"
	"github.com/gametable-mcp/gametable/internal/game/codenames/lexicon"
	"github.com/gametable-mcp/gametable/internal/lab/codenames/corpus"
)

// What goes into a word's vector beside its GloVe vector, which counts 1.
const (
	definedByWeight  = 1.2 // the words of its glosses
	definesWeight    = 0.6 // the words whose glosses use it
	associatesWeight = 0.9
)

const (
	commonWords  = 20_000 // those that set the centre of the space
	hubWords     = 8_000  // those among which a word's neighbours are sought
	hubNeighbors = 50
	mostSenses   = 6
	sameSense    = 0.93 // the cosine above which two senses are one
)

// Lexicon returns the file that package lexicon embeds.
func Lexicon(sources Sources) ([]byte, error) {
	b := builder{vocabulary: newVocabulary(sources)}
	b.centreGloVe()
	b.describe()
	entries := make([]lexicon.Entry, len(b.words))
	b.placeWords(entries)
	b.addProfiles(entries)
	if err := b.addUsages(entries); err != nil {
		return nil, err
	}

	var file []byte
	for id, word := range b.words {
		e := &entries[id]
		e.Word, e.Clue, e.Ties = strings.ToUpper(word), b.fitForClue(word), b.tied[id]
		e.Hubness = hubness(e, entries[:min(hubWords, len(entries))])
		if e.Clue || b.SCOWL.Words.Within(word, commonLevel) && b.rank(word) < anyWordRank {
			e.Senses = b.senses(word, &e.Vector)
		}
		file = lexicon.AppendEntry(file, e)
	}
	return file, nil
}

// A builder holds the steps towards a lexicon. Its slices are indexed by ID.
type builder struct {
	*vocabulary
	glove        []lexicon.Vector
	glosses      map[*corpus.Synset]lexicon.Profile
	glossCentre  lexicon.Vector
	definedBy    []lexicon.Profile
	defines      []lexicon.Profile
	associations []lexicon.Profile
	tied         [][]lexicon.Tie
}

// centreGloVe centres the vectors and drops their first principal component,
// which mostly tells how frequent a word is.
func (b *builder) centreGloVe() {
	b.glove = make([]lexicon.Vector, len(b.words))
	for id, word := range b.words {
		copy(b.glove[id][:], b.GloVe.Vectors[word])
	}
	common := b.glove[:min(commonWords, len(b.glove))]
	centre := mean(common)
	for id, word := range b.words {
		if b.GloVe.Vectors[word] != nil {
			b.glove[id].Add(&centre, -1)
		}
	}
	component := common[0]
	for range 100 { // power iteration
		var next lexicon.Vector
		for i := range common {
			next.Add(&common[i], common[i].Dot(&component))
		}
		next.Normalize()
		component = next
	}
	for id := range b.glove {
		b.glove[id].Add(&component, -b.glove[id].Dot(&component))
		b.glove[id].Normalize()
	}
}

// describe finds the words that go with each word.
func (b *builder) describe() {
	b.glosses, b.tied = b.glossProfiles(), b.ties()
	n := len(b.words)
	b.definedBy, b.defines, b.associations = make([]lexicon.Profile, n), make([]lexicon.Profile, n), make([]lexicon.Profile, n)
	for id, word := range b.words {
		var weights []lexicon.Weighted
		for _, m := range b.meanings(word) {
			weights = appendScaled(weights, b.glosses[m.Synset], m.share)
		}
		b.definedBy[id] = lexicon.Sum(weights)
		b.definedBy[id].Normalize()
		for _, w := range b.definedBy[id] {
			b.defines[w.ID] = append(b.defines[w.ID], lexicon.Weighted{ID: lexicon.ID(id), Weight: w.Weight * b.familiarity(word)})
		}
		for _, tie := range b.tied[id] {
			if weight := associationWeights[tie.Kind]; weight > 0 {
				b.associations[id] = append(b.associations[id], lexicon.Weighted{ID: tie.ID, Weight: weight})
			}
		}
	}
	var vectors []lexicon.Vector
	for _, synset := range b.WordNet.Synsets {
		vectors = append(vectors, b.place(b.glosses[synset]))
	}
	b.glossCentre = mean(vectors)
}

var associationWeights = map[lexicon.TieKind]float32{lexicon.Association: 0.6, lexicon.FirstThought: 1, lexicon.Mutual: 1.2}

// familiarity is 1 for a common word and falls towards 0 for a rare one.
func (b *builder) familiarity(word string) float32 {
	return sqrt(min(1, 10_000/float32(b.rank(word)+1)))
}

// place returns the unit vector in the midst of a profile's words.
func (b *builder) place(profile lexicon.Profile) lexicon.Vector {
	var v lexicon.Vector
	for _, w := range profile {
		v.Add(&b.glove[w.ID], w.Weight)
	}
	v.Normalize()
	return v
}

// placeGloss is place without the leaning that all of a dictionary's prose shares.
func (b *builder) placeGloss(profile lexicon.Profile) *lexicon.Vector {
	v := b.place(profile)
	if len(profile) > 0 {
		v.Add(&b.glossCentre, -1)
		v.Normalize()
	}
	return &v
}

func (b *builder) placeWords(entries []lexicon.Entry) {
	for id, word := range b.words {
		var defined lexicon.Vector
		for _, m := range b.meanings(word) {
			defined.Add(b.placeGloss(b.glosses[m.Synset]), m.share)
		}
		defined.Normalize()
		associates := b.place(b.associations[id])

		v := b.glove[id]
		v.Add(&defined, definedByWeight)
		v.Add(b.placeGloss(b.defines[id]), definesWeight)
		// One or two associates say little about a word.
		v.Add(&associates, associatesWeight*sqrt(min(1, float32(len(b.associations[id]))/8)))
		v.Normalize()
		entries[id].ID, entries[id].Vector = lexicon.ID(id), v
	}
}

// senses returns a vector for each distinct main meaning, drawn halfway towards
// the word's own since one gloss is little to go on.
func (b *builder) senses(word string, whole *lexicon.Vector) []lexicon.Vector {
	meanings := b.meanings(word)
	if len(meanings) < 2 {
		return nil
	}
	var senses []lexicon.Vector
	for _, m := range meanings {
		v := b.placeGloss(b.glosses[m.Synset])
		v.Add(whole, 1)
		v.Normalize()
		repeats := v.Dot(whole) > sameSense || slices.ContainsFunc(senses, func(s lexicon.Vector) bool { return s.Dot(v) > sameSense })
		if !repeats && len(senses) < mostSenses {
			senses = append(senses, *v)
		}
	}
	return senses
}

// addProfiles gives each entry the words that tell most about it, weighted by
// inverse document frequency. Common words get the most room.
func (b *builder) addProfiles(entries []lexicon.Entry) {
	for id, word := range b.words {
		weights := slices.Concat(b.definedBy[id], b.defines[id], []lexicon.Weighted{{ID: lexicon.ID(id), Weight: 0.3}})
		weights = appendScaled(weights, b.associations[id], 0.4)
		for _, tie := range b.tied[id] {
			if tie.Kind == lexicon.Phrase {
				weights = append(weights, lexicon.Weighted{ID: tie.ID, Weight: 0.04})
			}
		}
		profile := lexicon.Sum(weights)
		for i, w := range profile {
			rarity := math.Log(float64(len(b.words)) / float64(1+len(b.defines[w.ID])))
			profile[i].Weight = float32(math.Pow(float64(w.Weight), 0.6)*rarity) * b.familiarity(b.words[w.ID])
		}
		room := 7
		switch {
		case b.fitForClue(word):
			room = 112
		case b.SCOWL.Words.Within(word, commonLevel):
			room = 26
		}
		entries[id].Profile = profile.Strongest(room)
	}
}

func hubness(e *lexicon.Entry, common []lexicon.Entry) float32 {
	nearest := make([]float32, hubNeighbors) // ascending
	for i := range common {
		if cosine := kernel.Dot(e.Vector[:], common[i].Vector[:]); cosine > nearest[0] && common[i].ID != e.ID {
			at, _ := slices.BinarySearch(nearest, cosine)
			copy(nearest, nearest[1:at])
			nearest[at-1] = cosine
		}
	}
	var sum float32
	for _, cosine := range nearest {
		sum += cosine
	}
	return sum / hubNeighbors
}

func mean(vectors []lexicon.Vector) lexicon.Vector {
	var m lexicon.Vector
	for i := range vectors {
		m.Add(&vectors[i], 1/float32(len(vectors)))
	}
	return m
}

func appendScaled(weights []lexicon.Weighted, profile lexicon.Profile, times float32) []lexicon.Weighted {
	for _, w := range profile {
		weights = append(weights, lexicon.Weighted{ID: w.ID, Weight: w.Weight * times})
	}
	return weights
}
