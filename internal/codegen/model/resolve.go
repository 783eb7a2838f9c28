package model

import (
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/gametable-mcp/gametable/internal/protocol/schema"
)

// A place is a JSON pointer into a file, for error messages.
type place struct{ file, pointer string }

func (p place) String() string        { return p.file + "#" + p.pointer }
func (p place) into(key string) place { return place{p.file, p.pointer + "/" + key} }

func (p place) errorf(format string, args ...any) error {
	return fmt.Errorf("%s: %s", p, fmt.Sprintf(format, args...))
}

// keywords lists, for each type, the plain keywords that the generator can
// express. Those under "" go with every type.
var keywords = map[schema.Type][]string{
	"":             {"title", "description", "default", "examples", "x-aliases", "x-messages", "x-go-pointer", "x-for", "x-refuses-zero"},
	schema.String:  {"enum", "minLength", "maxLength", "pattern", "format", "x-value-aliases", "x-accepts-number", "x-verbatim", "x-any-character", "x-nouns"},
	schema.Integer: {"minimum", "maximum"},
	schema.Number:  {"minimum", "maximum"},
	schema.Boolean: {},
	schema.Array:   {"minItems", "maxItems", "uniqueItems"},
	schema.Object:  {"required", "minProperties", "maxProperties", "x-free-form", "x-max-bytes"},
}

var (
	typeName     = lazyPattern(`^[A-Z][A-Za-z0-9]*$`)
	propertyName = lazyPattern(`^[a-zA-Z][a-zA-Z0-9_-]{0,63}$`)
)

// An object is a JSON object whose members are taken out as they are understood.
type object struct {
	at      place
	members []schema.Member
}

func parse(at place, raw json.RawMessage) (*object, error) {
	members, err := schema.Members(raw)
	if err != nil {
		return nil, at.errorf("%v", err)
	}
	return &object{at, members}, nil
}

func (o *object) take(key string) (value json.RawMessage) {
	if i := slices.IndexFunc(o.members, func(m schema.Member) bool { return m.Key == key }); i >= 0 {
		value = o.members[i].Value
		o.members = slices.Delete(o.members, i, i+1)
	}
	return value
}

// takeInto decodes the members with the given keys into the struct at target.
func (o *object) takeInto(target any, keys ...string) error {
	for _, key := range keys {
		if value := o.take(key); value != nil {
			if err := json.Unmarshal(fmt.Appendf(nil, "{%q:%s}", key, value), target); err != nil {
				return o.at.into(key).errorf("%s is not a value that %s can have", value, key)
			}
		}
	}
	return nil
}

// done fails if a member is left that nothing understood.
func (o *object) done(where string) error {
	if len(o.members) == 0 {
		return nil
	}
	return o.at.into(o.members[0].Key).errorf("the generator cannot express %q %s", o.members[0].Key, where)
}

// node resolves the schema at a place. If it needs a type, that is called name.
func (l *loader) node(at place, raw json.RawMessage, name string) (*schema.Node, error) {
	o, err := parse(at, raw)
	if err != nil {
		return nil, err
	}
	return l.resolve(o, name)
}

func (l *loader) resolve(o *object, name string) (*schema.Node, error) {
	o.take("$comment")
	l.noteConstants(o, name)
	if ref := o.take("$ref"); ref != nil {
		return l.refine(o, ref)
	}
	n := &schema.Node{Extensions: schema.Extensions{Origin: o.at.String()}}
	if err := json.Unmarshal(o.take("type"), &n.Type); err != nil || n.Type == "" || keywords[n.Type] == nil {
		return nil, o.at.errorf(`"type" must be one of object, array, string, integer, number and boolean`)
	}
	if err := o.takeInto(n, slices.Concat(keywords[""], keywords[n.Type])...); err != nil {
		return nil, err
	}
	if typeName().MatchString(n.Title) && strings.Count(o.at.pointer, "/") > 2 {
		name = n.Title
	}
	var err error
	switch n.Type {
	case schema.Array:
		items := o.take("items")
		if items == nil {
			return nil, o.at.errorf(`an array needs "items"`)
		}
		n.Items, err = l.node(o.at.into("items"), items, name+"Item")
	case schema.Object:
		err = l.resolveObject(o, n, name)
	}
	if err != nil {
		return nil, err
	}
	if err := o.done("on type " + string(n.Type)); err != nil {
		return nil, err
	}
	if n.IsStruct() || n.Enum != nil {
		n.Name = name
		l.game.Types = append(l.game.Types, n)
	}
	return n, nil
}

func (l *loader) resolveObject(o *object, n *schema.Node, name string) (err error) {
	if n.FreeForm {
		return nil
	}
	if values := o.take("additionalProperties"); values != nil {
		if values[0] != '{' {
			return o.at.into("additionalProperties").errorf("leave it out: inputs are closed and outputs open, and users' own data is x-free-form")
		}
		n.Others.Values, err = l.node(o.at.into("additionalProperties"), values, name+"Value")
		return err
	}
	n.Properties = schema.Properties{}
	required := n.Required
	n.Required = nil
	if err := l.inherit(o, n); err != nil {
		return err
	}
	if raw := o.take("properties"); raw != nil {
		properties, err := parse(o.at.into("properties"), raw)
		if err != nil {
			return err
		}
		for _, m := range properties.members {
			at := properties.at.into(m.Key)
			node, err := l.node(at, m.Value, name+Pascal(m.Key))
			if err != nil {
				return err
			}
			if err := addProperty(n, at, schema.Property{Name: m.Key, Node: node}); err != nil {
				return err
			}
		}
	}
	for _, key := range required {
		if n.Requires(key) {
			continue
		}
		if Own(n).Get(key) == nil {
			return o.at.into("required").errorf("%q is not one of this object's own properties", key)
		}
		n.Required = append(n.Required, key)
	}
	return nil
}

func addProperty(n *schema.Node, at place, p schema.Property) error {
	if !propertyName().MatchString(p.Name) {
		return at.errorf("a property's name must match %s", propertyName())
	}
	if slices.ContainsFunc(n.Properties, func(other schema.Property) bool { return Pascal(other.Name) == Pascal(p.Name) }) {
		return at.errorf("the object already has a property that is spelled %s in Go", Pascal(p.Name))
	}
	n.Properties = append(n.Properties, p)
	return nil
}

// inherit gives n the properties of the objects that allOf refers to.
func (l *loader) inherit(o *object, n *schema.Node) error {
	raw := o.take("allOf")
	if raw == nil {
		return nil
	}
	at := o.at.into("allOf")
	var refs []map[string]json.RawMessage
	if json.Unmarshal(raw, &refs) != nil {
		return at.errorf("expected a list of references")
	}
	for i, ref := range refs {
		at := at.into(fmt.Sprint(i))
		if len(ref) != 1 || ref["$ref"] == nil {
			return at.errorf(`allOf takes only {"$ref": ...}`)
		}
		base, err := l.follow(at, ref["$ref"])
		if err != nil {
			return err
		}
		if !base.IsStruct() {
			return at.errorf("allOf takes only objects with properties")
		}
		for _, p := range base.Properties {
			if err := addProperty(n, at, p); err != nil {
				return err
			}
		}
		n.Bases, n.Required = append(n.Bases, base), append(n.Required, base.Required...)
	}
	return nil
}

// refine resolves a reference, and lays the keywords beside it over a copy.
func (l *loader) refine(o *object, ref json.RawMessage) (*schema.Node, error) {
	target, err := l.follow(o.at, ref)
	if err != nil {
		return nil, err
	}
	n := new(schema.Node)
	if err := json.Unmarshal([]byte(target.String()), n); err != nil { // a copy whose values are its own
		return nil, o.at.errorf("%v", err)
	}
	n.Items, n.Properties, n.Others, n.Name, n.Bases = target.Items, target.Properties, target.Others, target.Name, target.Bases
	n.Origin = o.at.String()
	beside := keywords[""]
	if !n.IsStruct() {
		beside = slices.Concat(beside, keywords[n.Type])
	}
	if err := o.takeInto(n, beside...); err != nil {
		return nil, err
	}
	if slices.ContainsFunc(n.Enum, func(value string) bool { return !slices.Contains(target.Enum, value) }) {
		return nil, o.at.into("enum").errorf("beside a reference, enum may only narrow the enum that is referred to")
	}
	return n, o.done("beside $ref")
}

// follow resolves a reference to an entry of a file's $defs.
func (l *loader) follow(from place, raw json.RawMessage) (*schema.Node, error) {
	var ref string
	_ = json.Unmarshal(raw, &ref) // anything else fails just below
	file, name, found := strings.Cut(ref, "#/$defs/")
	if file == "" {
		file = from.file
	} else {
		file = path.Join(path.Dir(from.file), file)
	}
	at := place{file, "/$defs/" + name}
	if !found || l.definitions[at] == nil {
		return nil, from.into("$ref").errorf("%s is not an entry of $defs in this game's files", raw)
	}
	return l.definition(at, name)
}

func (l *loader) definition(at place, name string) (*schema.Node, error) {
	if n, seen := l.resolved[at]; seen {
		if n == nil {
			return nil, at.errorf("it contains itself, so it cannot be inlined")
		}
		return n, nil
	}
	if !typeName().MatchString(name) {
		return nil, at.errorf("a type's name must match %s", typeName())
	}
	l.resolved[at] = nil
	n, err := l.node(at, l.definitions[at], name)
	l.resolved[at] = n
	return n, err
}
