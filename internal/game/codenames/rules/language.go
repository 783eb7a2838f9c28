package rules

import (
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"
)

// A Language is the ISO 639 code of a board's language, or "" if none is known.
type Language string

// languageOf reads the creator's tag, or else tells Turkish by its letters:
// its capitals differ from everybody else's.
func languageOf(tag string, words []string) (Language, error) {
	if tag != "" {
		parsed, err := language.Parse(tag)
		if err != nil {
			return "", refuse(InvalidWords, "%q is not a language's code. Give one such as en, de, tr or pt-BR, or leave out language.", tag)
		}
		base, _ := parsed.Base()
		return Language(base.String()), nil
	}
	letters := norm.NFC.String(strings.Join(words, " "))
	romanian := strings.ContainsAny(letters, "ăĂţŢțȚ") // which is often typed with ş too
	if strings.ContainsAny(letters, "ıİğĞ") || strings.ContainsAny(letters, "şŞ") && !romanian {
		return "tr", nil
	}
	return "", nil
}

// hasDotlessI reports whether I and İ are two letters.
func (l Language) hasDotlessI() bool {
	return l == "tr" || l == "az" || l == "crh" || l == "gag"
}

func isPlainASCII(word string) bool {
	for _, b := range []byte(word) {
		if b <= ' ' || b > unicode.MaxASCII {
			return false
		}
	}
	return true
}

// Canonical returns a word as the table shows it: composed, in capitals, with
// plain apostrophes and no stray spaces.
func (l Language) Canonical(word string) string {
	if isPlainASCII(word) && !l.hasDotlessI() {
		return strings.ToUpper(word)
	}
	word = norm.NFKC.String(strings.ReplaceAll(strings.Join(strings.Fields(word), " "), "’", "'"))
	casing := language.Und
	switch {
	case l.hasDotlessI():
		casing = language.Turkish
	case l == "lt":
		casing = language.Lithuanian
	case l == "el", strings.ContainsFunc(word, func(r rune) bool { return unicode.Is(unicode.Greek, r) }):
		casing = language.Greek // whose capitals have no accents
	}
	return norm.NFC.String(cases.Upper(casing).String(word))
}

// exact returns the form that is the same for spellings that differ only in
// case, spacing or encoding.
func (l Language) exact(word string) string {
	word = l.Canonical(word)
	if isPlainASCII(word) {
		return word
	}
	word = strings.ReplaceAll(word, "ẞ", "SS")
	if !l.hasDotlessI() {
		return undotted(word)
	}
	return word
}

func undotted(capitals string) string { return strings.ReplaceAll(capitals, "İ", "I") }

// Letters that Unicode does not take apart, as they are typed where they are lacking.
var plainLetters = map[rune]string{'Ø': "O", 'Ł': "L", 'Đ': "D", 'Ħ': "H", 'Œ': "OE", 'Æ': "AE"}

// unaccented is exact, without the marks that people leave out. Those that make
// another letter stay: Й, the Turkish İ, Indic vowels, Japanese voicing.
func (l Language) unaccented(word string) string {
	word = l.exact(word)
	if isPlainASCII(word) {
		return word
	}
	var plain strings.Builder
	for _, letter := range word {
		if other, ok := plainLetters[letter]; ok {
			plain.WriteString(other)
		} else if strings.ContainsRune("İЙЎ", letter) {
			plain.WriteRune(letter)
		} else {
			plain.WriteString(strings.Map(dropAccent, norm.NFD.String(string(letter))))
		}
	}
	return norm.NFC.String(plain.String())
}

func dropAccent(r rune) rune {
	const tatweel = 'ـ'
	accent := r >= 0x300 && r <= 0x36f
	hebrewOrArabicPoint := r >= 0x591 && r <= 0x6ed && unicode.Is(unicode.Mn, r)
	if accent || hebrewOrArabicPoint || r == tatweel || r == '\u200c' || r == '\u200d' || r == '\ufe0f' {
		return -1
	}
	return r
}

// bare is unaccented, without what stands between or inside words.
func (l Language) bare(word string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || unicode.Is(unicode.Pd, r) || strings.ContainsRune(`._'"·‧•・׳״`, r) {
			return -1
		}
		return r
	}, l.unaccented(word))
}

// spells reports whether typed is the word of a card or a clue, but for case and
// accents. Whoever types plain ASCII may have no way to tell İ from I.
func (l Language) spells(typed, word string) bool {
	if isPlainASCII(typed) && isPlainASCII(word) {
		return strings.EqualFold(typed, word)
	}
	a, b := l.unaccented(typed), l.unaccented(word)
	return a == b || isPlainASCII(typed) && undotted(a) == undotted(b)
}

// fits reports whether a guess could mean a card: it spells it, but for spaces,
// hyphens and dots. A capital I may be an i that was capitalised as in English.
func (l Language) fits(guess, card string) bool {
	a, b := l.bare(guess), l.bare(card)
	if isPlainASCII(strings.ReplaceAll(guess, " ", "")) || strings.Contains(guess, "I") && !strings.Contains(guess, "İ") {
		a, b = undotted(a), undotted(b)
	}
	return a != "" && a == b
}
