package distill

import (
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/gametable-mcp/gametable/internal/game/codenames/lexicon"
	"github.com/gametable-mcp/gametable/internal/lab/codenames/corpus"
)

// tinySources has two things to ride and two to eat, whose GloVe vectors tell nothing.
func tinySources() Sources {
	s := Sources{
		SCOWL:   &corpus.SCOWL{Words: corpus.Levels{}},
		WordNet: &corpus.WordNet{Senses: map[string][]corpus.Sense{}},
		GloVe:   &corpus.GloVe{Vectors: map[string][]float32{}, Rank: map[string]int{}},
		Labels:  Labels{Associations: [][]string{{"horse", "apples"}}},
		SpaCy:   new(corpus.SpaCy),
		Place:   func([]string, [][]float32, [][2]lexicon.ID) ([]lexicon.Usage, error) { return nil, nil },
	}
	s.SCOWL.American = s.SCOWL.Words
	for i, word := range strings.Fields("ride eat horse camel apple pear apples shit saw sawhorse") {
		s.SCOWL.Words[word], s.GloVe.Rank[word] = 10, 1000+i
		s.GloVe.Vectors[word] = make([]float32, lexicon.Dimensions)
		s.GloVe.Vectors[word][i] = 1
	}
	for _, entry := range []string{"horse ride", "camel ride", "apple eat", "pear eat", "shit dung", "sawhorse saw"} {
		word, definition, _ := strings.Cut(entry, " ")
		synset := &corpus.Synset{Part: corpus.Noun, Lemmas: []string{word}, Definition: definition}
		s.WordNet.Synsets, s.WordNet.Senses[word] = append(s.WordNet.Synsets, synset), []corpus.Sense{{Synset: synset}}
	}
	return s
}

func TestLexicon(t *testing.T) {
	file, _ := Lexicon(tinySources())
	if again, err := Lexicon(tinySources()); err != nil || !bytes.Equal(file, again) {
		t.Error("two builds differ", err)
	}
	l := lexicon.Open(file)
	camel := l.Card("camel")
	if near, far := lexicon.Affinity(camel, l.Card("horse")), lexicon.Affinity(camel, l.Card("pear")); near < far+1 {
		t.Errorf("a camel has %.1f with a horse and %.1f with a pear", near, far)
	}
	if tie := lexicon.TieBetween(l.Card("apples"), l.Card("horse")); tie != lexicon.FirstThought {
		t.Errorf("apples and horse have tie %d", tie)
	}
	if !camel[0].Clue || l.Card("shit")[0].Clue {
		t.Error("the wrong words are clues")
	}
}

func unzip(t *testing.T, data []byte) []string {
	t.Helper()
	r, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	text, err := io.ReadAll(r)
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(string(text), "\n")
}

func TestDictionary(t *testing.T) {
	var table bytes.Buffer
	s := tinySources()
	if err := Dictionary(&table, s.SCOWL, s.WordNet); err != nil {
		t.Fatal(err)
	}
	for _, line := range []string{"APPLES * <APPLE", "SAWHORSE * +SAW +HORSE", "CAMEL *"} {
		if !slices.Contains(unzip(t, table.Bytes()), line) {
			t.Errorf("no line %q", line)
		}
	}
}

func TestTheEmbeddedLexiconHasEveryAssociation(t *testing.T) {
	l, labels := lexicon.English(), OwnLabels()
	for _, row := range slices.Concat(labels.Associations, labels.Background) {
		head := l.Card(row[0])
		for _, word := range row[1:] {
			if other := l.Card(word); head.Known() && other.Known() && head[0].ID != other[0].ID && lexicon.TieBetween(head, other) < lexicon.Association {
				t.Errorf("%s is not tied to %s: run go run ./cmd/lab lexicon", row[0], word)
			}
		}
	}
}

func TestTheEmbeddedDictionaryIsCurrent(t *testing.T) {
	scowl, scowlErr := corpus.ReadSCOWL("/usr/share/dict/scowl")
	wordNet, wordNetErr := corpus.ReadWordNet("/usr/share/wordnet")
	if scowlErr != nil || wordNetErr != nil {
		t.Skip("needs Debian's scowl and wordnet-base")
	}
	var table bytes.Buffer
	if err := Dictionary(&table, scowl, wordNet); err != nil {
		t.Fatal(err)
	}
	embedded, err := os.ReadFile("../../../game/codenames/words/dictionary.txt.gz")
	if err != nil {
		t.Fatal(err)
	}
	if !slices.Equal(unzip(t, embedded), unzip(t, table.Bytes())) {
		t.Error("run: go run ./cmd/lab dictionary")
	}
}
