package reply

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// takeObjects returns the objects that may be answers, and the text with a hole for each. Other objects are left out.
func takeObjects(text string, keys []string) (objects []Answer, prose string, _ error) {
	var rest strings.Builder
	for strings.Contains(text, "{") {
		found := patterns().objectStart.FindStringIndex(text)
		if found == nil {
			break
		}
		strict, length := tidyObject(text[found[0]:])
		if length == 0 {
			return nil, "", ErrCutOff // an earlier object may be an idea since dropped
		}
		rest.WriteString(text[:found[0]])
		text = text[found[0]+length:]
		if fields, readable := fieldsOf(strict, keys, maxWrappers); !readable || fields != nil && !isTemplate(fields, keys) {
			objects = append(objects, Answer{Fields: fields})
			rest.WriteString(hole)
		}
	}
	return objects, rest.String() + text, nil
}

// isTemplate reports whether an object only shows the form of an answer.
func isTemplate(fields map[string]json.RawMessage, keys []string) bool {
	return slices.ContainsFunc(keys, func(key string) bool {
		value := string(bytes.Trim(fields[key], `[]"`))
		return value == "..." || value == "…"
	})
}

// maxWrappers is how many objects an answer may be inside of.
const maxWrappers = 3

// fieldsOf returns an object's fields if it has one of the keys, or those of an
// answer that it wraps: under its only key, or under one that says so.
func fieldsOf(object []byte, keys []string, wrappers int) (fields map[string]json.RawMessage, readable bool) {
	if fields, readable = members(object, keys); !readable {
		return nil, false
	}
	if len(keys) == 0 {
		return fields, true
	}
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		if wrappers > 0 && (len(fields) == 1 || slices.Contains([]string{"answer", "reply", "response", "clue"}, key)) {
			if inner, _ := fieldsOf(fields[key], keys, wrappers-1); inner != nil {
				return inner, true
			}
		}
	}
	if !slices.ContainsFunc(keys, func(key string) bool { return fields[key] != nil }) {
		return nil, true
	}
	return fields, true
}

// members returns an object's values by their names in lower case. It is not
// readable if it gives one of the keys two values, since either may be meant.
func members(object []byte, keys []string) (fields map[string]json.RawMessage, readable bool) {
	decoder := json.NewDecoder(bytes.NewReader(object))
	if opening, _ := decoder.Token(); opening != json.Delim('{') {
		return nil, false
	}
	fields = map[string]json.RawMessage{}
	for decoder.More() {
		token, _ := decoder.Token()
		name, isName := token.(string)
		var value json.RawMessage
		if !isName || decoder.Decode(&value) != nil {
			return nil, false
		}
		name = strings.ToLower(name)
		if earlier := fields[name]; earlier != nil && slices.Contains(keys, name) && !bytes.Equal(earlier, value) {
			return nil, false
		}
		fields[name] = value
	}
	closing, _ := decoder.Token()
	return fields, closing == json.Delim('}')
}

// closers are the quotation marks that end a string, by the one that began it.
var closers = map[rune]string{'"': `"`, '\'': "'", '“': "”“\"", '”': "”\"", '‘': "’‘'", '’': "’'"}

// tidyObject rewrites the object at the start of text as strict JSON: with
// plain quotation marks around every word, and without comments or trailing
// commas. It returns the object's length in text, which is 0 if it never closes.
func tidyObject(text string) (strict []byte, length int) {
	for depth, i := 0, 0; i < len(text); {
		r, size := utf8.DecodeRuneInString(text[i:])
		switch {
		case closers[r] != "":
			value, taken := quoted(text[i+size:], closers[r])
			if taken == 0 {
				return nil, 0
			}
			strict, size = append(strict, value...), size+taken
		case unicode.IsSpace(r):
		case strings.HasPrefix(text[i:], "//"):
			size = lengthUntil(text[i:], "\n")
		case r == '{' || r == '[':
			strict, depth = append(strict, byte(r)), depth+1
		case r == '}' || r == ']':
			strict = append(bytes.TrimSuffix(strict, []byte(",")), byte(r))
			if depth--; depth == 0 {
				return strict, i + size
			}
		case r == ',' || r == ':':
			strict = append(strict, byte(r))
		default:
			size = lengthUntil(text[i:], ",:{}[]\n")
			word, _, _ := strings.Cut(text[i:i+size], "//")
			value := []byte(strings.TrimSpace(word))
			if !json.Valid(value) {
				value, _ = json.Marshal(string(value)) // strings always encode
			}
			strict = append(strict, value...)
		}
		i += size
	}
	return nil, 0
}

func lengthUntil(text, stops string) int {
	if length := strings.IndexAny(text, stops); length >= 0 {
		return length
	}
	return len(text)
}

// quoted returns as JSON the string that text is inside of, and its length with the closing mark, or 0.
func quoted(text, closers string) (value []byte, length int) {
	value = []byte{'"'}
	escaped := false
	for i, r := range text {
		_, size := utf8.DecodeRuneInString(text[i:])
		after := i + size
		switch {
		case escaped && strings.ContainsRune(`"\/bfnrtu`, r):
			value, escaped = append(value, '\\', byte(r)), false
			continue
		case !escaped && r == '\\':
			escaped = true
			continue
		case !escaped && strings.ContainsRune(closers, r) && endsValue(text[after:]):
			return append(value, '"'), after
		case r == '"':
			value = append(value, `\"`...)
		case r < ' ':
			value = append(value, `\n`...)
		default:
			value = utf8.AppendRune(value, r)
		}
		escaped = false
	}
	return nil, 0
}

// endsValue tells a closing quotation mark from an apostrophe, by what follows it.
func endsValue(after string) bool {
	after = strings.TrimLeftFunc(after, unicode.IsSpace)
	return after == "" || strings.ContainsAny(after[:1], ",:}]/")
}
