package distill

import (
	"bytes"
	_ "embed"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"strings"

	"github.com/gametable-mcp/gametable/internal/game/chess/opponents/learn/kernel"
	"github.com/gametable-mcp/gametable/internal/game/codenames/lexicon"
	"github.com/gametable-mcp/gametable/internal/lab/codenames/corpus"
)

//go:embed usage.py
var usageScript string

// A Placer returns a usage for each word, which is zero if it can make nothing of it.
// Pairs are the words that bring each other to mind, both ways round.
type Placer func(words []string, spaCy [][]float32, pairs [][2]lexicon.ID) ([]lexicon.Usage, error)

// Encoder is the [Placer] in usage.py. Python must have sentence-transformers, whose work is kept in the file cache.
func Encoder(python, cache string) Placer {
	return func(words []string, spaCy [][]float32, pairs [][2]lexicon.ID) ([]lexicon.Usage, error) {
		request, err := json.Marshal(map[string]any{"words": words, "pairs": pairs, "dimensions": lexicon.UsageDimensions})
		if err != nil {
			return nil, err
		}
		request = append(request, '\n')
		for _, vector := range spaCy {
			if request, err = binary.Append(request, binary.LittleEndian, vector); err != nil {
				return nil, err
			}
		}
		script := exec.Command(python, "-c", usageScript, cache)
		script.Stdin, script.Stderr = bytes.NewReader(request), os.Stderr
		output, err := script.Output()
		if err != nil {
			return nil, fmt.Errorf("run usage.py with %s (pip install sentence-transformers): %w", python, err)
		}
		usages := make([]lexicon.Usage, len(words))
		_, err = binary.Decode(output, binary.LittleEndian, usages)
		return usages, err
	}
}

func (b *builder) addUsages(entries []lexicon.Entry) error {
	spaCy := make([][]float32, len(b.words))
	var pairs [][2]lexicon.ID
	for id, word := range b.words {
		spaCy[id] = b.spaCyVector(word)
		for _, associate := range b.associations[id] {
			pairs = append(pairs, [2]lexicon.ID{lexicon.ID(id), associate.ID})
		}
	}
	usages, err := b.Place(b.words, spaCy, pairs)
	if err != nil {
		return err
	}
	for id := range usages {
		if usages[id] != (lexicon.Usage{}) {
			entries[id].Usage = &usages[id]
		}
	}
	return nil
}

// spaCyVector blends a word's spellings, since a clue does not show its case. It is zero if spaCy has none.
func (b *builder) spaCyVector(word string) []float32 {
	asName := float32(0.35)
	if !b.SCOWL.Words.Within(word, entryLevel) {
		asName = 1.5
	}
	spellings := []string{word, strings.ToUpper(word[:1]) + word[1:], strings.ToUpper(word)}
	blend := make([]float32, corpus.SpaCyDimensions)
	for i, weight := range []float32{1, asName, asName / 4} {
		if vector := b.SpaCy.Vector(spellings[i]); vector != nil && kernel.Dot(vector, vector) > 0 {
			kernel.Axpy(blend, vector, weight/sqrt(kernel.Dot(vector, vector)))
		}
	}
	if square := kernel.Dot(blend, blend); square > 0 {
		kernel.Axpy(blend, blend, 1/sqrt(square)-1)
	}
	return blend
}
