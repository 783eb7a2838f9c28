package contract

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/gametable-mcp/gametable/internal/protocol/schema"
)

const (
	// maxFaults is how many faults one refusal lists.
	maxFaults = 5
	// maxQuoted is how much of a caller's value is quoted back.
	maxQuoted = 60
)

// A fault is one keyword that one value fails.
type fault struct {
	at      path
	keyword string
}

// explain words a failed validation for a reader who must mend the call.
func explain(root *schema.Node, document any, faults []fault) error {
	slices.SortStableFunc(faults, func(a, b fault) int { return slices.Compare(rank(root, a.at), rank(root, b.at)) })
	faults = slices.CompactFunc(faults, func(a, b fault) bool { return slices.Equal(a.at, b.at) })
	var lines []string
	var first invalidData
	for i, f := range faults[:min(len(faults), maxFaults)] {
		node, value := root, document
		for _, key := range f.at {
			node, value = node.Child(key), member(value, key)
		}
		if i == 0 {
			first = f.data(node)
		}
		lines = append(lines, describe(node, f.keyword, f.at, value))
	}
	return first.refuse(strings.Join(lines, "\n"))
}

// rank orders paths as the schema orders its properties.
func rank(n *schema.Node, at path) (places []string) {
	for _, key := range at {
		place, err := strconv.Atoi(key)
		if err != nil {
			place = slices.Index(n.Properties.Names(), key)
		}
		places, n = append(places, fmt.Sprintf("%06d%s", place, key)), n.Child(key)
	}
	return places
}

func member(value any, key string) any {
	if items, ok := value.([]any); ok {
		i, _ := strconv.Atoi(key)
		return items[i]
	}
	members, _ := value.(map[string]any)
	return members[key]
}

// describe leads with the schema's own message, if it has one for the keyword.
func describe(n *schema.Node, keyword string, at path, value any) string {
	name := cmp.Or(at.String(), "the arguments")
	own := n.Messages[keyword]
	if keyword == "required" {
		return joinSentences(cmp.Or(own, "Missing required field: "+name), "Give "+expectation(n)+".")
	}
	quoted := quote(value)
	message := fmt.Sprintf("Invalid value for %s: got %s, but it must be %s.", name, quoted, expectation(n))
	if own = cmp.Or(own, n.Messages["*"]); own != "" {
		own = strings.ReplaceAll(own, "{value}", strings.Trim(quoted, `"`))
		message = joinSentences(own, fmt.Sprintf("For %s, give %s.", name, expectation(n)))
	}
	if text, ok := value.(string); ok {
		message += didYouMean(text, n.Enum)
	}
	return message
}

func quote(value any) string {
	switch value := value.(type) {
	case []any:
		return fmt.Sprintf("a list of %d", len(value))
	case map[string]any:
		if len(value) == 1 {
			return "an object with 1 field"
		}
		return fmt.Sprintf("an object with %d fields", len(value))
	case string:
		return strconv.Quote(clip(value))
	case nil:
		return "null"
	}
	return clip(fmt.Sprint(value))
}

func clip(text string) string {
	if runes := []rune(text); len(runes) > maxQuoted {
		return string(runes[:maxQuoted]) + "…"
	}
	return text
}

// expectation says in words what a schema allows.
func expectation(n *schema.Node) string {
	switch n.Type {
	case schema.Boolean:
		return "true or false"
	case schema.Integer:
		return "a whole number" + bounds(n.Minimum, n.Maximum, "")
	case schema.Number:
		return "a number" + bounds(n.Minimum, n.Maximum, "")
	case schema.Array:
		if n.UniqueItems {
			return "a list" + bounds(n.MinItems, n.MaxItems, " items") + ", all different"
		}
		return "a list" + bounds(n.MinItems, n.MaxItems, " items")
	case schema.Object:
		return "an object" + bounds(n.MinMembers, n.MaxMembers, " fields")
	}
	if n.Enum != nil {
		return "one of " + strings.Join(n.Enum, ", ")
	}
	text := "a string" + bounds(n.MinLength, n.MaxLength, " characters")
	if n.Pattern != "" {
		text += " that matches " + n.Pattern
	}
	return text
}

func bounds[N int | float64](least, most *N, unit string) string {
	show := func(n *N) string { return strconv.FormatFloat(float64(*n), 'f', -1, 64) }
	switch {
	case least != nil && most != nil && unit == "":
		return " from " + show(least) + " to " + show(most)
	case least != nil && most != nil:
		return " of " + show(least) + " to " + show(most) + unit
	case least != nil:
		return " of at least " + show(least) + unit
	case most != nil:
		return " of at most " + show(most) + unit
	}
	return ""
}

func unknownField(n *schema.Node, at path, given string) error {
	names := n.Properties.Names()
	unknown := invalidData{Field: at.into(given).String(), Fault: "unknown"}
	message := fmt.Sprintf("Invalid field '%s'", strings.Trim(strconv.Quote(clip(given)), `"`))
	if len(at) > 0 {
		message += " in " + at.String()
	}
	if len(names) == 0 {
		return unknown.refuse(message + ". No fields are expected.")
	}
	if nearest := Nearest(given, names); nearest != "" {
		message += fmt.Sprintf(". The nearest known name is '%s'", nearest)
	}
	message += fmt.Sprintf(". Known fields: %s.", strings.Join(names, ", "))
	return unknown.refuse(strings.TrimSpace(message + " " + n.Messages["additionalProperties"]))
}

func didYouMean(word string, candidates []string) string {
	if nearest := Nearest(word, candidates); nearest != "" {
		return fmt.Sprintf(" Did you mean '%s'?", nearest)
	}
	return ""
}

// Nearest returns the candidate that word most likely misspells, or "" if none is close.
func Nearest(word string, candidates []string) (nearest string) {
	word = fold(clip(word))
	least := math.MaxInt
	for _, candidate := range candidates {
		if d, near := distance(word, fold(candidate)); near && d < least {
			nearest, least = candidate, d
		}
	}
	return nearest
}

// distance counts the slips between two names. They are near if a third of the
// letters differ at most, if two are swapped, or if one name is a part of the
// other, as "token" is of player_token.
func distance(word, name string) (slips int, near bool) {
	slips = levenshtein.ComputeDistance(word, name)
	letters := func(text string) []rune { return slices.Sorted(slices.Values([]rune(text))) }
	switch {
	case len(word) >= 3 && strings.Contains(name, word), len(name) >= 3 && (strings.HasPrefix(word, name) || strings.HasSuffix(word, name)):
		return min(slips, 2), true
	case slips == 2 && slices.Equal(letters(word), letters(name)):
		return 1, true
	}
	return slips, 3*slips <= max(len(word), len(name))
}

// withExample ends a refusal of arguments with a call that works: one that has
// the field at fault, if there is one.
func withExample(err error, examples []string) error {
	refusal, ok := errors.AsType[*Error](err)
	if !ok || len(examples) == 0 {
		return err
	}
	var data invalidData
	_ = json.Unmarshal(refusal.Data, &data) // without a field, any example serves
	field, _, _ := strings.Cut(data.Field, ".")
	i := slices.IndexFunc(examples, func(example string) bool { return strings.Contains(example, strconv.Quote(field)+":") })
	if i < 0 {
		i = max(0, slices.IndexFunc(examples, func(example string) bool { return example != "{}" }))
	}
	return Advise(refusal, "\nExample arguments: "+examples[i])
}
