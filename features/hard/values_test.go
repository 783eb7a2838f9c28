package hard_test

import (
	"encoding/json"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gametable-mcp/gametable/internal/protocol/schema"
)

// A variant is one value for a schema. A broken one must be refused; the others
// are valid or borderline, and the rules decide.
type variant struct {
	value  any
	broken bool
}

func allowed(values ...any) (variants []variant) {
	for _, value := range values {
		variants = append(variants, variant{value, false})
	}
	return variants
}

func broken(values ...any) (variants []variant) {
	for _, value := range values {
		variants = append(variants, variant{value, true})
	}
	return variants
}

func with(o object, key string, value any) object {
	changed := object{}
	maps.Copy(changed, o)
	changed[key] = value
	return changed
}

// variantsOf returns values for n that differ from usual in one place, at any depth.
func variantsOf(n *schema.Node, usual any) []variant {
	if usual == nil {
		usual = plainValue(n)
	}
	switch {
	case n.FreeForm:
		deep := json.RawMessage(strings.Repeat(`{"a":`, 40) + "1" + strings.Repeat("}", 40))
		return append(allowed(object{}, object{"": nil, "é": []any{1e300, false, object{}}}), broken(7, deep, object{"a": strings.Repeat("x", 70_000)})...)
	case n.IsStruct():
		return structVariants(n, usual.(object))
	case n.Type == schema.Object:
		return mapVariants(n, usual.(object))
	case n.Type == schema.Array:
		return listVariants(n, usual.([]any))
	case n.Type == schema.String:
		return textVariants(n)
	case n.Type == schema.Boolean:
		return append(allowed(true, false, "true"), broken("perhaps")...)
	}
	return numberVariants(n)
}

func plainValue(n *schema.Node) any {
	switch {
	case n.Enum != nil:
		return n.Enum[0]
	case n.Type == schema.String:
		return "wits"
	case n.Type == schema.Boolean:
		return true
	case n.Type == schema.Array:
		return []any{plainValue(n.Items)}
	case n.Type == schema.Object:
		value := object{}
		for _, name := range n.Required {
			value[name] = plainValue(n.Child(name))
		}
		return value
	case n.Minimum != nil:
		return max(*n.Minimum, 1)
	}
	return 1
}

func structVariants(n *schema.Node, usual object) []variant {
	variants := append(allowed(object{}), broken(with(usual, "no_such_field", 1), []any{7})...)
	for _, p := range n.Properties {
		variants = append(variants, variant{with(usual, p.Name, nil), n.Requires(p.Name) && p.Node.Default == nil})
		for _, v := range variantsOf(p.Node, usual[p.Name]) {
			variants = append(variants, variant{with(usual, p.Name, v.value), v.broken})
		}
	}
	return variants
}

func mapVariants(n *schema.Node, usual object) []variant {
	value, crowded := plainValue(n.Others.Values), object{}
	for i := range *n.MaxMembers {
		crowded["key "+strconv.Itoa(i)] = value
	}
	variants := append(
		allowed(object{}, crowded, object{"": value}, object{" ": value}, object{strings.Repeat("é", 5000): value}, object{"Wits": value, "wits": value}),
		broken(true, with(crowded, "one more", value), object{"\x1b[2J": value})...)
	for _, key := range append(slices.Sorted(maps.Keys(usual)), "wits") {
		for _, v := range variantsOf(n.Others.Values, usual[key]) {
			variants = append(variants, variant{with(usual, key, v.value), v.broken})
		}
	}
	return variants
}

func listVariants(n *schema.Node, usual []any) []variant {
	variants := append(
		allowed([]any{}, []any{nil}, usual[0], string(must(json.Marshal(usual))), slices.Repeat(usual[:1], *n.MaxItems)),
		broken(slices.Repeat(usual[:1], *n.MaxItems+1))...)
	if n.Items.Type == schema.String && n.Items.Enum == nil {
		var distinct []any
		for i := range *n.MaxItems {
			distinct = append(distinct, string([]rune{'z', 'q', 'a' + rune(i/26%26), 'a' + rune(i%26), 'x'}))
		}
		variants = append(variants, allowed(distinct)...)
	}
	for _, v := range variantsOf(n.Items, usual[0]) {
		variants = append(variants, variant{append([]any{v.value}, usual[1:]...), v.broken})
	}
	return variants
}

func textVariants(n *schema.Node) []variant {
	variants := append(allowed(""), broken(object{"a": 1}, "a\x1b[2J\x00b")...)
	if n.Enum != nil {
		for _, value := range n.Enum {
			variants = append(variants, allowed(value)...)
		}
		return slices.Concat(variants, allowed(" "+strings.ToUpper(n.Enum[0])), broken("no such value"))
	}
	return slices.Concat(variants,
		allowed("0", "-", "\u0301\u200b", "İß/%_'\"\\ {a}\n;", strings.Repeat("𝔁", min(*n.MaxLength, 20_000))),
		broken(strings.Repeat("x", *n.MaxLength+1)))
}

func numberVariants(n *schema.Node) []variant {
	variants := append(allowed(0, 2, "1"), broken("many", json.RawMessage("1e999"))...)
	if n.Type == schema.Integer {
		variants = append(variants, broken(1.5, json.RawMessage("99999999999999999999"))...)
	}
	if n.Minimum == nil {
		variants = append(variants, allowed(-1, math.MinInt64)...)
	} else {
		variants = append(variants, variant{*n.Minimum, false}, variant{min(*n.Minimum, 0) - 1, true})
	}
	if n.Maximum == nil {
		return append(variants, allowed(1<<53-1, math.MaxInt64)...)
	}
	return append(variants, variant{*n.Maximum, false}, variant{*n.Maximum + 1, true})
}
