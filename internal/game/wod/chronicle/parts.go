package chronicle

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
)

// A change is undone part by part, so that a wound can be taken back after Willpower
// was spent from the same sheet. A part is a trait, a pool, a detail, an effect, an item,
// any other field of a sheet, or the whole of any other record.

// A part is named by its record and the keys that lead to it. With no keys it is the record.
type part struct {
	ref
	path []string
}

func (p part) member(key string) part {
	return part{p.ref, append(slices.Clone(p.path), key)}
}

// overlaps reports whether one part is the other or holds it.
func (p part) overlaps(other part) bool {
	shared := min(len(p.path), len(other.path))
	return p.ref == other.ref && slices.Equal(p.path[:shared], other.path[:shared])
}

func (r ref) isSheet() bool { return r.Kind == characterKind || r.Kind == antagonistKind }

// divisible reports whether the part's members are parts of their own.
func (p part) divisible() bool {
	switch len(p.path) {
	case 0:
		return p.isSheet() || p.Kind == inventoryKind
	case 1:
		return slices.Contains([]string{"details", "pools", "traits", "effects", "items"}, p.path[0])
	}
	return len(p.path) == 2 && p.path[0] == "traits"
}

// isList reports whether the part's members are told apart by their ids.
func (p part) isList() bool {
	return len(p.path) == 1 && (p.path[0] == "effects" || p.path[0] == "items")
}

// split returns the members of a divisible part's value, which may be absent.
func (p part) split(value json.RawMessage) (map[string]json.RawMessage, error) {
	members := map[string]json.RawMessage{}
	if value == nil || string(value) == "null" {
		return members, nil
	}
	if !p.isList() {
		return members, json.Unmarshal(value, &members)
	}
	var list []json.RawMessage
	if err := json.Unmarshal(value, &list); err != nil {
		return nil, err
	}
	for _, member := range list {
		var id struct {
			Effect int `json:"effect_id"`
			Item   int `json:"item_id"`
		}
		if err := json.Unmarshal(member, &id); err != nil {
			return nil, err
		}
		members[rising(id.Effect+id.Item)] = member
	}
	return members, nil
}

// join is the inverse of split. A list comes out in the order of its ids.
func (p part) join(members map[string]json.RawMessage) (json.RawMessage, error) {
	if !p.isList() {
		return json.Marshal(members)
	}
	list := []json.RawMessage{}
	for _, id := range slices.Sorted(maps.Keys(members)) {
		list = append(list, members[id])
	}
	return json.Marshal(list)
}

// with returns the part's value with another at a path within it, or with nothing there.
func (p part) with(whole json.RawMessage, path []string, value json.RawMessage) (json.RawMessage, error) {
	if len(path) == 0 {
		return value, nil
	}
	members, err := p.split(whole)
	if err != nil {
		return nil, fmt.Errorf("split %v: %w", p, err)
	}
	key := path[0]
	if members[key], err = p.member(key).with(members[key], path[1:], value); err != nil {
		return nil, err
	}
	if members[key] == nil {
		delete(members, key)
	}
	return p.join(members)
}

// A difference is a part as a change found it and as it left it. Either may be absent.
type difference struct {
	part
	was, now json.RawMessage
}

// differences returns the smallest parts in which two values of a part differ.
func (p part) differences(was, now json.RawMessage) (found []difference, _ error) {
	if bytes.Equal(was, now) {
		return nil, nil
	}
	comesOrGoes := p.isSheet() && len(p.path) == 0 && (was == nil || now == nil)
	if comesOrGoes || !p.divisible() {
		return []difference{{p, was, now}}, nil
	}
	before, err := p.split(was)
	if err != nil {
		return nil, fmt.Errorf("split %v: %w", p, err)
	}
	after, err := p.split(now)
	if err != nil {
		return nil, fmt.Errorf("split %v: %w", p, err)
	}
	keys := maps.Clone(before)
	maps.Copy(keys, after)
	delete(keys, "character_id") // an inventory's comes with its first item
	for _, key := range slices.Sorted(maps.Keys(keys)) {
		within, err := p.member(key).differences(before[key], after[key])
		if err != nil {
			return nil, err
		}
		found = append(found, within...)
	}
	return found, nil
}
