package distill

import (
	"cmp"
	_ "embed"
	"maps"
	"slices"
	"strings"

	"github.com/gametable-mcp/gametable/internal/game/codenames/lexicon"
	"github.com/gametable-mcp/gametable/internal/lab/codenames/corpus"
)

// A word gets an entry if GloVe ranks it among the first anyWordRank, or the
// first realWordRank and SCOWL or WordNet has it, or SCOWL has it at entryLevel.
const (
	anyWordRank  = 36_000
	realWordRank = 80_000
	entryLevel   = 50
	clueRank     = 20_000
	unranked     = 400_000
)

var (
	//go:embed associations.txt
	associationsText string
	//go:embed themes.txt
	themesText string
	//go:embed reach.txt
	reachText string
	//go:embed everyday.txt
	everydayText string
	//go:embed names.txt
	namesText string
	//go:embed idioms.txt
	idiomsText string
	//go:embed unfit.txt
	unfitText string
)

// Sources is what a lexicon is built from.
type Sources struct {
	SCOWL   *corpus.SCOWL
	WordNet *corpus.WordNet
	GloVe   *corpus.GloVe
	SpaCy   *corpus.SpaCy
	Place   Placer
	Labels
}

// Labels are the project's own lists. Each row is a word and then the words that go with it.
type Labels struct {
	// Associations are all fit to be given as clues; Background need not be.
	Associations, Background [][]string
	Idioms, Reach            [][]string
}

// OwnLabels returns the embedded lists.
func OwnLabels() Labels {
	return Labels{rows(associationsText + themesText), rows(everydayText + namesText), rows(idiomsText), rows(reachText)}
}

func rows(text string) (rows [][]string) {
	for line := range strings.Lines(text) {
		if row := strings.Fields(line); len(row) > 0 && row[0] != "#" {
			rows = append(rows, row)
		}
	}
	return rows
}

// A vocabulary is the words that get entries, commonest first.
type vocabulary struct {
	Sources
	bases      map[string][]string
	words      []string
	ids        map[string]lexicon.ID // also of inflections, which share their base's
	associated map[string]bool
	unfit      map[string]bool
}

func newVocabulary(sources Sources) *vocabulary {
	v := &vocabulary{
		Sources: sources, bases: inflections(sources.SCOWL, sources.WordNet),
		ids: map[string]lexicon.ID{}, associated: map[string]bool{}, unfit: map[string]bool{},
	}
	for _, word := range slices.Concat(slices.Collect(maps.Values(sections(unfitText)))...) {
		v.unfit[word] = true
	}
	for _, word := range slices.Concat(v.Associations...) {
		v.associated[v.lemma(word)] = true
	}
	chosen := map[string]bool{}
	for _, word := range slices.Concat(v.Background...) {
		chosen[v.lemma(word)] = true
	}
	for _, word := range slices.Concat(slices.Collect(maps.Keys(v.GloVe.Rank)), slices.Collect(maps.Keys(v.SCOWL.Words))) {
		if lemma := v.lemma(word); v.deservesEntry(lemma) {
			chosen[lemma] = true
		}
	}
	v.words = slices.SortedFunc(maps.Keys(chosen), func(a, b string) int {
		return cmp.Or(cmp.Compare(v.rank(a), v.rank(b)), cmp.Compare(a, b))
	})
	for id, word := range v.words {
		v.ids[word] = lexicon.ID(id)
	}
	for form := range v.bases {
		if base := v.lemma(form); chosen[base] && !chosen[form] {
			v.ids[form] = v.ids[base]
		}
	}
	return v
}

func (v *vocabulary) rank(word string) int {
	if rank, ok := v.GloVe.Rank[word]; ok {
		return rank
	}
	return unranked
}

func (v *vocabulary) deservesEntry(word string) bool {
	rank, defined := v.rank(word), v.WordNet.Senses[word] != nil
	if len(word) < 2 || rank == unranked && !defined {
		return false
	}
	listed := v.SCOWL.Words.Within(word, dictionaryLevel) || v.SCOWL.Names.Within(word, entryLevel)
	return rank < anyWordRank || rank < realWordRank && (defined || listed) ||
		v.SCOWL.Words.Within(word, entryLevel) || v.associated[word]
}

// lemma returns the word whose entry stands for word: its base if it is no more
// than an inflection (CATS), and itself if it has a life of its own (BUILDING).
func (v *vocabulary) lemma(word string) string {
	if len(v.bases[word]) == 0 {
		return word
	}
	base := slices.MaxFunc(v.bases[word], func(a, b string) int { return cmp.Compare(v.uses(a), v.uses(b)) })
	if v.WordNet.Senses[word] == nil || strings.HasSuffix(word, "s") && v.uses(word) < v.uses(base) {
		return base
	}
	return word
}

// uses grows with how often WordNet's authors met word, and with its senses.
func (v *vocabulary) uses(word string) int {
	uses := 0
	for _, sense := range v.WordNet.Senses[word] {
		uses += 10*sense.Count + 1
	}
	return uses
}

// idsIn returns the distinct words of text that have entries.
func (v *vocabulary) idsIn(text string) []lexicon.ID {
	var ids []lexicon.ID
	for _, token := range tokens(text) {
		if id, ok := v.ids[token]; ok && !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	}
	return ids
}

// fitForClue reports whether everyone knows word and nobody minds it.
func (v *vocabulary) fitForClue(word string) bool {
	if len(word) < 3 || v.unfit[word] || slices.ContainsFunc(v.bases[word], func(b string) bool { return v.unfit[b] }) {
		return false
	}
	if v.associated[word] {
		return true
	}
	senses := v.WordNet.Senses[word]
	ordinary := slices.ContainsFunc(senses, func(s corpus.Sense) bool {
		return s.Rank == 0 && s.Part != corpus.Adverb && slices.Contains(s.Lemmas, word)
	})
	// A word that is also a name owes its rank, and its vector, to the name.
	level := commonLevel
	if v.SCOWL.Names.Within(word, entryLevel) {
		level = 20
	}
	return ordinary && v.bases[word] == nil && v.rank(word) < clueRank &&
		v.SCOWL.American.Within(word, level) && !slices.ContainsFunc(senses, offensive)
}

// offensive reports whether WordNet marks a word's first or second sense as abuse.
func offensive(sense corpus.Sense) bool {
	return sense.Rank < 2 && slices.ContainsFunc(sense.Pointers, func(p corpus.Pointer) bool {
		return p.Symbol == ";u" && slices.Contains([]string{"obscenity", "ethnic_slur", "disparagement"}, p.To.Lemmas[0])
	})
}
