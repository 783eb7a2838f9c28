// Package lexicon knows what English words mean, well enough to say how strongly
// one suggests another. It is pure: it touches nothing but its own embedded
// data, which is credited in NOTICE and built by `go run ./cmd/lab lexicon`.
package lexicon

import (
	_ "embed"
	"sync"
)

//go:embed lexicon.bin
var embedded []byte

// English returns the built-in lexicon, which is indexed on first use.
var English = sync.OnceValue(func() *Lexicon { return Open(embedded) })

// A Lexicon is a read-only set of entries, safe for concurrent use.
type Lexicon struct {
	records []reader
	ids     map[string]ID
	clues   func() []*ClueWord
}

// Open indexes a file that [AppendEntry] wrote. It panics on any other.
func Open(file []byte) *Lexicon {
	l := &Lexicon{ids: map[string]ID{}}
	var clueIDs []ID
	for rest := reader(file); len(rest) > 0; {
		id, record := ID(len(l.records)), reader(rest.take(rest.uvarint()))
		l.records = append(l.records, record)
		word, clue := record.head()
		l.ids[word] = id
		if clue {
			clueIDs = append(clueIDs, id)
		}
	}
	l.clues = sync.OnceValue(func() (clues []*ClueWord) {
		for _, id := range clueIDs {
			record := l.records[id]
			word, _ := record.head()
			if usage := record.nextUsage(); usage != nil {
				clues = append(clues, &ClueWord{id, word, usage.coarse()})
			}
		}
		return clues
	})
	return l
}

// Len returns the number of entries. Inflections have none of their own.
func (l *Lexicon) Len() int { return len(l.records) }

// Entry decodes one entry.
func (l *Lexicon) Entry(id ID) *Entry {
	e := l.records[id].entry(id)
	l.addAssociates(e)
	return e
}

// Clues returns the words that may be given as clues, in order of ID. Callers must not change it.
func (l *Lexicon) Clues() []*ClueWord { return l.clues() }
