package wordlist

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// A list is the words under one key.
type list struct {
	key   string
	words []string
}

// readStructured finds the words of a document: its list called words, or its only
// list that is long enough for a board, or else all of its lists together.
func readStructured(text, format string) ([]string, error) {
	// JSON is YAML, but for its tabs and some escapes, which encoding it again does away with.
	var value any
	if json.Unmarshal([]byte(text), &value) == nil {
		plain, _ := json.Marshal(value) // it was just decoded
		text = string(plain)
	}
	var document yaml.Node // whose scalars stay text: NO is a word, and not false
	if err := yaml.Unmarshal([]byte(text), &document); err != nil {
		return nil, fmt.Errorf("it looks like %s, but is not valid (%s); mend it, or put one word on each line", format, strings.TrimPrefix(err.Error(), "yaml: "))
	}
	var all, named []string
	var long []list
	for _, l := range listsIn(&document, "") {
		all = append(all, l.words...)
		if strings.EqualFold(l.key, "words") {
			named = append(named, l.words...)
		}
		if len(l.words) >= fewest {
			long = append(long, l)
		}
	}
	switch {
	case named != nil:
		return named, nil
	case all == nil:
		return nil, fmt.Errorf(`it is %s without a list of words; write one like ["whale", "ship"], or put one word on each line`, format)
	case len(long) == 1:
		return long[0].words, nil
	case len(long) > 1:
		return nil, fmt.Errorf("it is %s with several lists, such as %.30q and %.30q; call the one to play with words", format, long[0].key, long[1].key)
	}
	return all, nil
}

func listsIn(n *yaml.Node, key string) (lists []list) {
	switch n.Kind {
	case yaml.ScalarNode:
		if n.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 || strings.EqualFold(key, "words") {
			words, _ := readPlain(n.Value) // prose has no words to give
			return []list{{key, words}}
		}
	case yaml.MappingNode:
		for pair := range slices.Chunk(n.Content, 2) {
			lists = append(lists, listsIn(pair[1], pair[0].Value)...)
		}
	default:
		own := list{key: key}
		for _, item := range n.Content {
			if word := wordOf(item); word != "" && n.Kind == yaml.SequenceNode {
				own.words = append(own.words, word)
			} else {
				lists = append(lists, listsIn(item, key)...)
			}
		}
		if own.words != nil {
			lists = append(lists, own)
		}
	}
	return lists
}

// wordOf returns the word that an item of a list is, or that it has under a likely key.
func wordOf(item *yaml.Node) string {
	if item.Kind == yaml.ScalarNode && item.Tag != "!!null" {
		return unmarked(item.Value)
	}
	if item.Kind != yaml.MappingNode || slices.ContainsFunc(item.Content, func(n *yaml.Node) bool { return strings.EqualFold(n.Value, "words") }) {
		return ""
	}
	for _, key := range []string{"word", "text", "name"} {
		for pair := range slices.Chunk(item.Content, 2) {
			if strings.EqualFold(pair[0].Value, key) {
				return unmarked(pair[1].Value)
			}
		}
	}
	return ""
}
