// Package reply reads the answer out of what a language model wrote, for every
// game. Whether the answer is a legal move is for the rules to say.
//
// The reader never guesses. It sets the thinking aside and collects every candidate, in JSON or in
// prose. They must agree, but for those before one that is marked as final. Words such as "not"
// and "wait" can make it ask again, but never choose: that costs less than playing a rejected idea.
package reply

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
)

// MaxLength is the longest answer that is read, in bytes, not counting the thinking before it.
const MaxLength = 256 << 10

// An Unreadable says why a reply holds no one answer. It is addressed to the model, which is asked again.
type Unreadable string

func (u Unreadable) Error() string { return string(u) }

// The ways in which a reply to any question can be unreadable.
const (
	ErrEmpty    Unreadable = "The reply was empty."
	ErrTooLong  Unreadable = "The reply was too long."
	ErrDeclined Unreadable = "The model declined to answer."
	ErrCutOff   Unreadable = "The reply was cut off before its answer was complete. Think more briefly."
	ErrSeveral  Unreadable = "The reply had several candidates and no clear choice. Give one JSON object."
	ErrNone     Unreadable = "The reply held no answer. End it with the JSON object that is asked for."
)

// IsUnreadable tells a reply that gave no move from one that gave an illegal move.
func IsUnreadable(err error) bool {
	_, is := errors.AsType[Unreadable](err)
	return is
}

// An Answer is one candidate as it was written: an object, or else a phrase.
type Answer struct {
	// Fields are the object's, under keys in lower case.
	Fields map[string]json.RawMessage
	// Phrase is a choice in prose, such as "Nf3" or "OCEAN 2".
	Phrase string
}

// Text returns the first of the fields that is a string.
func (a Answer) Text(keys ...string) (text string, ok bool) {
	for _, key := range keys {
		if json.Unmarshal(a.Fields[key], &text) == nil && text != "" {
			return text, true
		}
	}
	return "", false
}

// A Form is the kind of answer that a question asks for.
type Form[T any] struct {
	// Keys are its fields, and its labels in prose. An object counts if it has one, or if there are none.
	Keys []string
	// Meaning returns what a candidate says.
	Meaning func(Answer) (T, error)
}

// Read returns the answer in a reply. Its error is an [Unreadable] or Meaning's.
func (f Form[T]) Read(text string) (none T, _ error) {
	text, _, complete := SplitThinking(text)
	switch {
	case !complete:
		return none, ErrCutOff
	case text == "":
		return none, ErrEmpty
	case len(text) > MaxLength:
		return none, ErrTooLong
	}
	found, err := collect(text, f.Keys)
	if err != nil {
		return none, err
	}
	return f.settle(found)
}

// Object returns the JSON object that a reply settles on, whatever its keys.
func Object(text string) (map[string]json.RawMessage, error) {
	return Form[map[string]json.RawMessage]{Meaning: func(a Answer) (map[string]json.RawMessage, error) {
		if a.Fields == nil {
			return nil, ErrNone
		}
		return a.Fields, nil
	}}.Read(text)
}

// Move returns the move in a reply that was to be {"move": "…"}, as a game's parse reads it.
func Move[M any](text string, parse func(written string) (M, error)) (M, error) {
	keys := []string{"move", "best_move", "bestmove"}
	return Form[M]{keys, func(a Answer) (none M, _ error) {
		if a.Fields == nil {
			return parse(a.Phrase)
		}
		if written, ok := a.Text(keys...); ok {
			return parse(written)
		}
		var list []string
		switch _ = json.Unmarshal(a.Fields["move"], &list); len(list) { // what is no list is no answer
		case 0:
			return none, ErrNone
		case 1:
			return parse(list[0])
		}
		return none, ErrSeveral
	}}.Read(text)
}

// WasCutOff reports whether a provider's finish_reason, or a client's
// stopReason, says that the model was stopped before it was done.
func WasCutOff(reason string) bool {
	cutOff := []string{"length", "maxtokens", "maxoutputtokens", "modellength", "modelcontextwindowexceeded", "contentfilter"}
	return slices.Contains(cutOff, strings.ToLower(strings.ReplaceAll(reason, "_", "")))
}

// EndsInAnswer reports whether text closes as a reply does, and not as a thought that breaks off.
func EndsInAnswer(text string) bool {
	text = strings.TrimRight(text, "` \n")
	lastLine := text[strings.LastIndex(text, "\n")+1:]
	return strings.HasSuffix(text, "}") || patterns().finalLabel.MatchString(lastLine) || text != "" && len(strings.Fields(text)) <= maxBareWords
}
