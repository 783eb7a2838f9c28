// Package words holds the Codenames deck and knows how English words are
// formed: which is an inflection of which, and what a compound is made of. It
// is pure: it touches nothing but its own embedded data, credited in NOTICE.
package words

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

//go:embed deck.txt
var deck string

// Deck returns the words that boards are dealt from, in upper case and in
// alphabetical order. The slice is the caller's own.
func Deck() []string {
	return slices.Clone(deckWords())
}

var deckWords = sync.OnceValue(func() []string { return strings.Fields(deck) })

// parsedDeck saves taking a whole board apart for each clue.
var parsedDeck = sync.OnceValue(func() map[string]Word {
	parsed := map[string]Word{}
	for _, word := range deckWords() {
		parsed[word] = parse(word)
	}
	return parsed
})

// Related reports whether clue gives boardWord away by its form: it is that
// word, an inflection of it, or a part or the whole of a compound with it.
// Shared letters alone (CARPET and CAR) are no relation. Case is ignored.
//
// A word that is not English is related only to itself, to itself with an
// English ending or word attached, and to the words that it is written with
// (NEW YORK and YORK).
func Related(clue, boardWord string) bool {
	return Parse(clue).Related(Parse(boardWord))
}

// A Word is a word taken apart once, for callers that compare it with many.
type Word struct {
	text    string
	english bool
	forms   []string // the word and those that it is an inflection of
	parts   []string // the words that it is compounded from
}

// Parse takes a word, or a phrase that stands on one card, apart.
func Parse(text string) Word {
	if word, ok := parsedDeck()[text]; ok {
		return word
	}
	return parse(text)
}

func parse(text string) Word {
	text = fold(text)
	pieces := strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsMark(r) })
	if len(pieces) == 0 || pieces[0] == text {
		return parseWord(text)
	}
	word := parseWord(strings.Join(pieces, ""))
	word.forms = append(word.forms, text)
	for _, piece := range pieces {
		part := parseWord(piece)
		word.parts = slices.Concat(word.parts, part.forms, part.parts)
	}
	return word
}

func parseWord(text string) Word {
	entry, english := lookUp(text)
	word := Word{text: text, english: english, forms: append([]string{text}, entry.bases...)}
	if !english {
		word.forms = append(word.forms, guessBases(text)...)
	}
	for _, form := range word.forms {
		word.parts = append(word.parts, partsOf(form)...)
	}
	return word
}

// partsOf lists a compound's parts, their parts, and their bases where the
// spelling shows them: BEESWAX holds BEE, but JIGSAW does not hold SEE.
func partsOf(compound string) []string {
	var parts []string
	whole, _ := lookUp(compound)
	for _, part := range whole.parts {
		parts = append(append(parts, part), partsOf(part)...)
		own, _ := lookUp(part)
		for _, base := range own.bases {
			if strings.HasPrefix(part, base[:len(base)-1]) && len(part) > len(base) {
				parts = append(parts, base)
			}
		}
	}
	return parts
}

// guessBases strips the regular endings from a word that the dictionary lacks.
func guessBases(text string) []string {
	var bases []string
	for _, ending := range []string{"S", "ES", "ED", "ING"} {
		if base, ok := strings.CutSuffix(text, ending); ok && len(base) > 3 {
			bases = append(bases, base)
		}
	}
	return bases
}

// Related is the function of the same name, for parsed words.
func (w Word) Related(other Word) bool {
	if w.text == "" || other.text == "" {
		return false
	}
	return overlap(w.forms, other.forms) || w.holds(other) || other.holds(w)
}

// holds reports whether w is a compound with part, listed or newly coined.
func (w Word) holds(part Word) bool {
	if overlap(w.parts, part.forms) {
		return true
	}
	if w.english {
		return false
	}
	return slices.ContainsFunc(part.forms, func(form string) bool {
		if len(form) < 3 || len(form) == 3 && !isCommon(form) {
			return false
		}
		after, starts := strings.CutPrefix(w.text, form)
		before, ends := strings.CutSuffix(w.text, form)
		return starts && isCommon(after) || ends && isCommon(before)
	})
}

func overlap(a, b []string) bool {
	return slices.ContainsFunc(a, func(word string) bool { return slices.Contains(b, word) })
}

// fold gives the spellings of one word one form. Lower case comes first because
// some letters have two capitals.
func fold(text string) string {
	upper := strings.ToUpper(strings.ToLower(norm.NFKC.String(strings.TrimSpace(text))))
	return strings.ReplaceAll(upper, "ß", "SS")
}
