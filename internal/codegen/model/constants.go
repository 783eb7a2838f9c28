package model

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/gametable-mcp/gametable/internal/protocol/schema"
)

// A Constant is a limit, default or fixed message, as one place in a schema states it.
type Constant struct {
	// Name is that of the place, as types are named, and then the keyword's suffix.
	Name string
	// Value is a JSON number or string.
	Value  json.RawMessage
	origin place
}

// constantSuffixes end the names of the constants that keywords give.
var constantSuffixes = map[string]string{
	"minimum": "Min", "maximum": "Max", "default": "Default",
	"minLength": "MinLength", "maxLength": "MaxLength",
	"minItems": "MinItems", "maxItems": "MaxItems",
	"minProperties": "MinProperties", "maxProperties": "MaxProperties",
}

// noteConstants records the keywords written on o itself. What o takes through
// a reference has its constant at the definition, so each value has one name.
func (l *loader) noteConstants(o *object, name string) {
	hasMaximum := slices.ContainsFunc(o.members, func(m schema.Member) bool { return m.Key == "maximum" })
	for _, m := range o.members {
		switch suffix := constantSuffixes[m.Key]; {
		case m.Key == "minimum" && string(m.Value) == "1" && !hasMaximum: // it only says that ids and versions count from 1
		case suffix != "" && isNumberOrString(m.Value):
			l.game.Constants = append(l.game.Constants, Constant{name + suffix, m.Value, o.at.into(m.Key)})
		case m.Key == "x-messages":
			var messages map[string]string
			_ = json.Unmarshal(m.Value, &messages) // resolving o reports it
			for _, keyword := range slices.Sorted(maps.Keys(messages)) {
				l.noteMessage(o.at.into(m.Key), name+cmp.Or(constantSuffixes[keyword], Pascal(keyword)), messages[keyword])
			}
		}
	}
}

func isNumberOrString(value json.RawMessage) bool {
	return bytes.ContainsAny(value[:1], `"-0123456789`)
}

// noteMessage records a message, if it has nothing to fill in.
func (l *loader) noteMessage(at place, name, message string) {
	if message != "" && !placeholder().MatchString(message) {
		value, _ := schema.Marshal(message) // a string always encodes
		l.game.Constants = append(l.game.Constants, Constant{name + "Message", value, at})
	}
}

// sortConstants orders the constants by name. Two places may share a name only if they agree.
func (l *loader) sortConstants() error {
	all := l.game.Constants
	slices.SortStableFunc(all, func(a, b Constant) int { return cmp.Compare(a.Name, b.Name) })
	all = slices.CompactFunc(all, func(a, b Constant) bool { return a.Name == b.Name && bytes.Equal(a.Value, b.Value) })
	for i := 1; i < len(all); i++ {
		if all[i].Name == all[i-1].Name {
			return fmt.Errorf("%s: the constant %s has another value at %s: rename a type or a property", all[i].origin, all[i].Name, all[i-1].origin)
		}
	}
	l.game.Constants = all
	return nil
}
