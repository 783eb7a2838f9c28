package distill

import (
	"maps"
	"slices"
	"strings"

	"github.com/gametable-mcp/gametable/internal/game/codenames/lexicon"
	"github.com/gametable-mcp/gametable/internal/lab/codenames/corpus"
)

const (
	firstThoughts = 3 // how many of a word's associations are its first
	tiedSenses    = 3 // how many of a word's senses tie it to others

	animalsFile, plantsFile = 5, 20
)

// ties returns each word's direct links, in order of ID.
func (v *vocabulary) ties() [][]lexicon.Tie {
	kinds := make([]map[lexicon.ID]lexicon.TieKind, len(v.words))
	for id := range kinds {
		kinds[id] = map[lexicon.ID]lexicon.TieKind{}
	}
	tie := func(a, b string, kind lexicon.TieKind) {
		x, hasX := v.ids[a]
		y, hasY := v.ids[b]
		if hasX && hasY && x != y {
			kinds[x][y] = max(kinds[x][y], kind)
			kinds[y][x] = kinds[x][y]
		}
	}
	listed := map[[2]lexicon.ID]bool{}
	for _, row := range slices.Concat(v.Associations, v.Background) {
		for i, word := range row[1:] {
			if tie(row[0], word, lexicon.Association); i < firstThoughts {
				tie(row[0], word, lexicon.FirstThought)
			}
			from, to := v.ids[row[0]], v.ids[word]
			if listed[[2]lexicon.ID{from, to}] = true; listed[[2]lexicon.ID{to, from}] {
				tie(row[0], word, lexicon.Mutual)
			}
		}
	}
	for _, row := range v.Idioms {
		for _, word := range row[1:] {
			tie(row[0], word, lexicon.Phrase)
		}
	}
	for _, row := range v.Reach {
		for _, word := range row[1:] {
			tie(row[0], word, lexicon.Theme)
		}
	}
	for _, pair := range v.phrases() {
		tie(pair[0], pair[1], lexicon.Phrase)
	}
	for _, word := range v.words {
		if v.rank(word) < clueRank {
			for _, relative := range v.relatives(word) {
				tie(word, relative, lexicon.WordNetRelation)
			}
		}
	}

	ties := make([][]lexicon.Tie, len(v.words))
	for id, byID := range kinds {
		for _, other := range slices.Sorted(maps.Keys(byID)) {
			ties[id] = append(ties[id], lexicon.Tie{ID: other, Kind: byID[other]})
		}
	}
	return ties
}

// phrases returns the pairs of common words that make a WordNet phrase or a compound.
func (v *vocabulary) phrases() [][]string {
	var pairs [][]string
	split := splitter{v.SCOWL, v.WordNet, v.bases}
	for lemma, senses := range v.WordNet.Senses {
		pair := tokens(lemma)
		if file := senses[0].File; file == animalsFile || file == plantsFile {
			pair = nil // most names of species, such as SWAN ORCHID, are known to few
		}
		if v.SCOWL.Words.Within(lemma, entryLevel) {
			pair = split.parts(lemma)
		}
		if len(pair) == 2 && !slices.ContainsFunc(pair, func(w string) bool { return v.rank(w) > anyWordRank || len(w) < 3 || v.unfit[w] }) {
			pairs = append(pairs, pair)
		}
	}
	return pairs
}

// relatives returns the common words one step from word's main senses.
func (v *vocabulary) relatives(word string) []string {
	var relatives []string
	meanings := v.meanings(word)
	for _, m := range meanings[:min(len(meanings), tiedSenses)] {
		near := []*corpus.Synset{m.Synset}
		for _, pointer := range m.Pointers {
			near = append(near, pointer.To)
		}
		for _, synset := range near {
			for _, lemma := range synset.Lemmas {
				lemma = strings.ToLower(lemma)
				main := func(s corpus.Sense) bool { return s.Synset == synset && s.Rank < tiedSenses }
				if v.rank(lemma) < clueRank && slices.ContainsFunc(v.WordNet.Senses[lemma], main) {
					relatives = append(relatives, lemma)
				}
			}
		}
	}
	return relatives
}
