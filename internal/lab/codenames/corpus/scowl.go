// Package corpus reads the public data that the Codenames word tables are built
// from: SCOWL, WordNet, GloVe and spaCy's vectors. It reads
// only what it is given, and only the lab imports it.
package corpus

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// Levels gives each word its SCOWL size: 10 for the commonest, 35 for a small
// dictionary, 70 for a large one, 95 for the obscurest.
type Levels map[string]int

// Within reports whether word is listed at the given level or a commoner one.
func (l Levels) Within(word string, level int) bool {
	own, ok := l[word]
	return ok && own <= level
}

// SCOWL holds the Spell Checker Oriented Word Lists, in lower case. Entries
// with anything but the letters a to z are left out.
type SCOWL struct {
	Words    Levels // ordinary words, in every spelling
	American Levels // ordinary words, in their preferred American spelling
	Names    Levels // words written with a capital
}

// ReadSCOWL reads the lists in dir, such as /usr/share/dict/scowl.
func ReadSCOWL(dir string) (*SCOWL, error) {
	files, err := os.ReadDir(dir)
	if err != nil {
		return nil, fmt.Errorf("read SCOWL (Debian package scowl): %w", err)
	}
	s := &SCOWL{Words: Levels{}, American: Levels{}, Names: Levels{}}
	for _, file := range files {
		list, size, _ := strings.Cut(file.Name(), ".")
		level, err := strconv.Atoi(size)
		if err != nil {
			continue
		}
		text, err := os.ReadFile(filepath.Join(dir, file.Name()))
		if err != nil {
			return nil, fmt.Errorf("read SCOWL: %w", err)
		}
		for _, levels := range s.filedUnder(list) {
			for word := range strings.FieldsSeq(strings.ToLower(string(text))) {
				if Plain(word) && !levels.Within(word, level) {
					levels[word] = level
				}
			}
		}
	}
	if len(s.Words) == 0 {
		return nil, fmt.Errorf("%s holds no SCOWL lists, such as english-words.10", dir)
	}
	return s, nil
}

func (s *SCOWL) filedUnder(list string) []Levels {
	spelling, kind, _ := strings.Cut(list, "-")
	switch {
	case kind == "words" && slices.Contains([]string{"english", "american"}, spelling):
		return []Levels{s.Words, s.American}
	case kind == "words":
		return []Levels{s.Words}
	case kind == "upper" || kind == "proper-names":
		return []Levels{s.Names}
	}
	return nil
}

// Plain reports whether word consists of the letters a to z.
func Plain(word string) bool {
	return word != "" && !strings.ContainsFunc(word, func(r rune) bool { return r < 'a' || r > 'z' })
}
