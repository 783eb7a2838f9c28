package contract

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gametable-mcp/gametable/internal/protocol/schema"
)

// Limits on what no schema describes.
const (
	maxFreeFormBytes = 64 << 10
	maxFreeFormDepth = 16
	// maxInteger is the largest that every JSON reader keeps exact.
	maxInteger = 1 << 53
)

// A path leads from the arguments to one value.
type path []string

func (p path) String() string       { return clip(strings.Join(p, ".")) }
func (p path) into(key string) path { return append(slices.Clip(p), key) }

func (p path) refuse(format string, args ...any) error {
	return InvalidArgument(p.String(), fmt.Sprintf("Invalid value for %s: %s.", p, fmt.Sprintf(format, args...)))
}

// tidy turns what models and clients send into what the schema means: "3" into
// 3, "user" into "USER", gameId into game_id. It fills in defaults. What it
// cannot mend it leaves for validation to refuse.
func tidy(n *schema.Node, value any, at path) (any, error) {
	if text, ok := value.(string); ok && n.Type != schema.String {
		value = unquote(n, text)
	}
	switch value := value.(type) {
	case string:
		return tidyText(n, value, at)
	case json.Number:
		return tidyNumber(n, value, at)
	case []any:
		if n.Type == schema.Array {
			return tidyItems(n, value, at)
		}
	case map[string]any:
		switch {
		case n.FreeForm:
			return value, checkFreeForm(value, at, cmp.Or(n.MaxBytes, maxFreeFormBytes))
		case n.IsStruct():
			return tidyStruct(n, value, at)
		case n.Type == schema.Object:
			return tidyMap(n, value, at)
		}
	}
	return value, nil
}

// unquote reads a number, boolean, list or object that was sent as a string.
func unquote(n *schema.Node, text string) any {
	source := strings.TrimSpace(text)
	switch n.Type {
	case schema.Boolean:
		source = strings.ToLower(source)
	case schema.Integer, schema.Number:
		source = strings.TrimPrefix(source, "+")
	}
	value, err := parse(source)
	if err != nil {
		return text
	}
	return value
}

func tidyText(n *schema.Node, text string, at path) (any, error) {
	if !n.Verbatim {
		text = strings.TrimSpace(text)
	}
	if n.AnyCharacter {
		return text, nil
	}
	if err := checkPrintable(text, at); err != nil {
		return nil, err
	}
	if n.Enum == nil || slices.Contains(n.Enum, text) {
		return text, nil
	}
	folded := fold(text)
	if folded == "" {
		return text, nil
	}
	for _, value := range n.Enum {
		if fold(value) == folded {
			return value, nil
		}
	}
	for alias, value := range n.ValueAliases {
		if fold(alias) == folded {
			return value, nil
		}
	}
	if n.Nouns {
		return cmp.Or(findNoun(text, n.Enum), text), nil
	}
	return text, nil
}

// findNoun returns the noun that text names with an article, or in another number.
func findNoun(text string, nouns []string) string {
	if first, rest, _ := strings.Cut(text, " "); slices.Contains([]string{"a", "an", "the"}, fold(first)) {
		text = rest
	}
	given := fold(text)
	for _, noun := range nouns {
		name := fold(noun)
		forms := []string{name, name + "s", name + "es", strings.TrimSuffix(name, "s"), strings.TrimSuffix(name, "y") + "ies", strings.TrimSuffix(name, "f") + "ves"}
		if slices.Contains(forms, given) {
			return noun
		}
	}
	return ""
}

// steers reports whether r would steer a terminal or reverse a line.
func steers(r rune) bool {
	return unicode.IsControl(r) && r != '\t' && r != '\n' && r != '\r' || r == '\u202d' || r == '\u202e'
}

// IsPlainText reports whether text would be let in as an argument: valid UTF-8
// without control characters other than tabs and line ends.
func IsPlainText(text string) bool {
	return utf8.ValidString(text) && !strings.ContainsFunc(text, steers)
}

func checkPrintable(text string, at path) error {
	for _, r := range text {
		if steers(r) {
			err := at.refuse("it holds the control character %U; send plain text", r)
			return WithFact(err, "It holds an invisible control character. Type it afresh.")
		}
	}
	return nil
}

func tidyNumber(n *schema.Node, number json.Number, at path) (any, error) {
	if n.Type == schema.String && n.AcceptsNumber {
		text := number.String()
		if whole, fraction, _ := strings.Cut(text, "."); strings.Trim(fraction, "0") == "" {
			text = whole
		}
		return tidyText(n, text, at)
	}
	f, err := number.Float64()
	if err != nil || math.Abs(f) > maxInteger {
		if n.Type != schema.Integer && n.Type != schema.Number || n.Maximum != nil && f > 0 || n.Minimum != nil && f < 0 {
			return json.Number(strconv.FormatFloat(math.Copysign(maxInteger, f), 'f', -1, 64)), nil // the schema's own refusal says more
		}
		return nil, at.refuse("the number is too large")
	}
	if f == 0 {
		return json.Number("0"), nil // also for -0, which no integer holds
	}
	return json.Number(strconv.FormatFloat(f, 'f', -1, 64)), nil
}

func tidyItems(n *schema.Node, items []any, at path) (_ any, err error) {
	if n.MaxItems != nil && len(items) > *n.MaxItems {
		return nil, fault{at, "maxItems"}.refuse(n, items)
	}
	for i := range items {
		if items[i], err = tidy(n.Items, items[i], at.into(strconv.Itoa(i))); err != nil {
			return nil, err
		}
	}
	return items, nil
}

// maxKey limits the keys of maps, which are the names of things.
const maxKey = 100

func tidyMap(n *schema.Node, members map[string]any, at path) (_ any, err error) {
	if n.MaxMembers != nil && len(members) > *n.MaxMembers {
		return nil, fault{at, "maxProperties"}.refuse(n, members)
	}
	tidied := make(map[string]any, len(members))
	for _, given := range slices.Sorted(maps.Keys(members)) {
		key := strings.TrimSpace(given)
		if err := checkPrintable(key, at); err != nil {
			return nil, err
		}
		if _, twice := tidied[key]; twice || key == "" || len([]rune(key)) > maxKey {
			return nil, at.refuse("each name must be different, and have 1 to %d characters", maxKey)
		}
		if members[given] == nil {
			continue
		}
		if tidied[key], err = tidy(n.Others.Values, members[given], at.into(key)); err != nil {
			return nil, err
		}
	}
	return tidied, nil
}

func tidyStruct(n *schema.Node, members map[string]any, at path) (any, error) {
	tidied := make(map[string]any, len(members))
	for _, given := range slices.Sorted(maps.Keys(members)) {
		p, known := findProperty(n, given)
		if !known {
			if n.Others.Refused && (len(at) > 0 || !isClientsOwn(given)) {
				return nil, unknownField(n, at, given)
			}
			continue
		}
		value := members[given]
		if value == nil || !n.Requires(p.Name) && isUnset(p.Node, value) {
			continue
		}
		value, err := tidy(p.Node, value, at.into(p.Name))
		if err != nil {
			return nil, err
		}
		if earlier, twice := tidied[p.Name]; twice && !reflect.DeepEqual(earlier, value) {
			return nil, at.into(p.Name).refuse("it is given twice, under two spellings and with different values; give it once")
		}
		tidied[p.Name] = value
	}
	for _, p := range n.Properties {
		if _, given := tidied[p.Name]; !given && p.Node.Default != nil {
			tidied[p.Name], _ = parse(string(p.Node.Default)) // the generator checked it
		}
	}
	return tidied, nil
}

// isClientsOwn reports whether name is an argument that some client adds to
// every call, or has its model add, for purposes of its own.
func isClientsOwn(name string) bool {
	return strings.HasPrefix(name, "_") || slices.Contains([]string{
		"waitforprevious", "waitforprevioustools", "toolsummary", "toolaction",
		"taskprogress", "toolcallid", "chatinput", "randomstring", "requestheartbeat", "securityrisk",
	}, fold(name))
}

// isPlaceholder reports whether text is a programming language's word for nothing.
// Where a text may be emptied, it is the user's own, and "None" may be meant.
func isPlaceholder(n *schema.Node, text string) bool {
	text = strings.TrimSpace(text)
	if slices.ContainsFunc(n.Enum, func(value string) bool { return strings.EqualFold(value, text) }) {
		return false
	}
	switch text {
	case "null", "undefined":
		return true
	case "None", "NULL", "nil":
		return n.AcceptsNumber || !n.AllowsText("")
	}
	return false
}

// holdsNothing reports whether a list is empty, or all that a model put in it is a null or "".
func holdsNothing(items []any) bool {
	return !slices.ContainsFunc(items, func(item any) bool {
		text, isText := item.(string)
		return item != nil && (!isText || !slices.Contains([]string{"", "null", "undefined", "None"}, strings.TrimSpace(text)))
	})
}

// isUnset reports whether value is a way of saying nothing: null, also as text, or
// else "", 0 or [] where the schema would refuse it. Some models fill in every argument.
func isUnset(n *schema.Node, value any) bool {
	if text, ok := value.(string); ok && n.Type != schema.String {
		value = unquote(n, text)
	}
	switch value := value.(type) {
	case string:
		return strings.TrimSpace(value) == "" && !n.AllowsText("") || isPlaceholder(n, value)
	case json.Number:
		number, err := value.Float64()
		return err == nil && number == 0 && !n.RefusesZero && !allowsZero(n)
	case []any:
		refusesEmpty := n.Type != schema.Array || n.MinItems != nil && *n.MinItems > 0
		return holdsNothing(value) && (refusesEmpty || len(value) > 0)
	}
	return value == nil
}

func allowsZero(n *schema.Node) bool {
	if n.Type != schema.Integer && n.Type != schema.Number {
		return n.AcceptsNumber && n.AllowsText("0")
	}
	return (n.Minimum == nil || *n.Minimum <= 0) && (n.Maximum == nil || *n.Maximum >= 0)
}

func findProperty(n *schema.Node, given string) (schema.Property, bool) {
	if node := n.Properties.Get(given); node != nil {
		return schema.Property{Name: given, Node: node}, true
	}
	folded := fold(given)
	same := func(name string) bool { return fold(name) == folded }
	for _, p := range n.Properties {
		if same(p.Name) || slices.ContainsFunc(p.Node.Aliases, same) {
			return p, true
		}
	}
	return schema.Property{}, false
}

// fold drops what tells spellings of one name apart: case and separators.
func fold(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || r == '-' || unicode.IsSpace(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}

func checkFreeForm(value any, at path, maxBytes int) error {
	if err := checkNested(value, at, maxFreeFormDepth); err != nil {
		return err
	}
	if data, _ := schema.Marshal(value); len(data) > maxBytes { // it was just decoded, so it encodes
		return at.refuse("it takes %d bytes as JSON, and at most %d fit", len(data), maxBytes)
	}
	return nil
}

func checkNested(value any, at path, levelsLeft int) error {
	var inner []any
	switch value := value.(type) {
	case string:
		return checkPrintable(value, at)
	case []any:
		inner = value
	case map[string]any:
		for key, member := range value {
			inner = append(inner, key, member)
		}
	default:
		return nil
	}
	if levelsLeft == 0 {
		return at.refuse("it is nested more than %d levels deep", maxFreeFormDepth)
	}
	for _, member := range inner {
		if err := checkNested(member, at, levelsLeft-1); err != nil {
			return err
		}
	}
	return nil
}
