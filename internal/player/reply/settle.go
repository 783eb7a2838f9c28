package reply

import (
	"reflect"
	"slices"
	"strings"
	"unicode"
)

// maxBareWords is the longest that a phrase can be and still be taken for a wrong answer, and not for prose.
const maxBareWords = 3

// A reading is a candidate with its meaning.
type reading[T any] struct {
	candidate
	value T
	err   error
	words []string
}

// settle returns the meaning on which the candidates agree.
func (f Form[T]) settle(found []candidate) (none T, _ error) {
	var readings []reading[T]
	for _, c := range slices.Backward(found) {
		r := reading[T]{candidate: c, err: ErrNone, words: c.wordsUnder(f.Keys)}
		if c.Fields != nil || c.Phrase != "" {
			r.value, r.err = f.Meaning(c.Answer)
		}
		if r.err == nil || r.isAttempt(len(readings) == 0, len(found) == 1) {
			readings = append(readings, r)
		}
	}
	if len(readings) == 0 {
		return none, ErrNone
	}
	slices.Reverse(readings)
	last := readings[len(readings)-1]
	switch {
	case last.listed && len(readings) == 1:
		return none, ErrSeveral
	case last.Fields == nil && last.Phrase == "":
		return none, ErrNone // it may be the final answer, so the earlier ones are void
	}
	firstFinal := slices.IndexFunc(readings, func(r reading[T]) bool { return r.final })
	disputed := slices.ContainsFunc(readings[max(firstFinal, 0):], func(r reading[T]) bool { return !r.agreesWith(last) })
	if disputed || last.doubted {
		return none, ErrSeveral
	}
	return last.value, last.err
}

// isAttempt tells a wrong answer from prose that only looks like a candidate, as "My move is a quiet one" does.
func (r reading[T]) isAttempt(isLast, isAlone bool) bool {
	length := len(strings.Fields(r.Phrase))
	switch {
	case r.Fields != nil:
		return true
	case r.bare && !isAlone:
		return length == 1 && strings.ContainsFunc(r.Phrase, unicode.IsDigit)
	case isLast:
		return r.final || length <= maxBareWords
	}
	return length == 1
}

// agreesWith also holds for a phrase that announces a part of the last object, as "I play Village" does of a whole turn.
func (r reading[T]) agreesWith(last reading[T]) bool {
	if r.err == nil && last.err == nil && reflect.DeepEqual(r.value, last.value) {
		return true
	}
	if r.Fields == nil && last.Fields != nil {
		return !slices.ContainsFunc(r.words, func(word string) bool { return !slices.Contains(last.words, word) })
	}
	return r.start == last.start || len(r.words) > 0 && slices.Equal(r.words, last.words)
}

// wordsUnder returns an answer's words. Those with a digit keep their case: bxc5 is not Bxc5.
func (a Answer) wordsUnder(keys []string) []string {
	text := a.Phrase
	for _, key := range keys {
		text += " " + string(a.Fields[key])
	}
	words := strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	for i, word := range words {
		if !strings.ContainsFunc(word, unicode.IsDigit) {
			words[i] = strings.ToLower(word)
		}
	}
	return words
}
