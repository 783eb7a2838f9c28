// Package schema is the part of JSON Schema 2020-12 that gametable's contract
// is written in, as Go values with every reference resolved. The generator
// builds them and the contract reads them. It touches nothing else.
package schema

import (
	"bytes"
	"encoding/json"
	"regexp"
	"slices"
	"unicode/utf8"
)

// Dialect is the value of "$schema" in every document.
const Dialect = "https://json-schema.org/draft/2020-12/schema"

// Type is the value of the "type" keyword.
type Type string

// The types that a node can have.
const (
	Object  Type = "object"
	Array   Type = "array"
	String  Type = "string"
	Integer Type = "integer"
	Number  Type = "number"
	Boolean Type = "boolean"
)

// A Node is one schema. Nodes are shared, so copy one before changing it.
type Node struct {
	Dialect     string            `json:"$schema,omitempty"`
	Ref         string            `json:"$ref,omitempty"` // only in the bundle's schema of a whole game
	Title       string            `json:"title,omitempty"`
	Type        Type              `json:"type,omitempty"`
	Description string            `json:"description,omitempty"`
	Enum        []string          `json:"enum,omitempty"`
	Default     json.RawMessage   `json:"default,omitempty"`
	Minimum     *float64          `json:"minimum,omitempty"`
	Maximum     *float64          `json:"maximum,omitempty"`
	MinLength   *int              `json:"minLength,omitempty"`
	MaxLength   *int              `json:"maxLength,omitempty"`
	Pattern     string            `json:"pattern,omitempty"`
	Format      string            `json:"format,omitempty"`
	Items       *Node             `json:"items,omitempty"`
	MinItems    *int              `json:"minItems,omitempty"`
	MaxItems    *int              `json:"maxItems,omitempty"`
	UniqueItems bool              `json:"uniqueItems,omitempty"`
	Properties  Properties        `json:"properties,omitzero"`
	Required    []string          `json:"required,omitempty"`
	Others      Others            `json:"additionalProperties,omitzero"`
	MinMembers  *int              `json:"minProperties,omitempty"`
	MaxMembers  *int              `json:"maxProperties,omitempty"`
	Examples    []json.RawMessage `json:"examples,omitempty"`
	Extensions
}

// Extensions are gametable's own keywords. They are never published.
type Extensions struct {
	Aliases       []string          `json:"x-aliases,omitempty"`
	ValueAliases  map[string]string `json:"x-value-aliases,omitempty"`
	Messages      map[string]string `json:"x-messages,omitempty"`
	AcceptsNumber bool              `json:"x-accepts-number,omitempty"`
	Verbatim      bool              `json:"x-verbatim,omitempty"`
	AnyCharacter  bool              `json:"x-any-character,omitempty"`
	FreeForm      bool              `json:"x-free-form,omitempty"`
	MaxBytes      int               `json:"x-max-bytes,omitempty"`
	For           []string          `json:"x-for,omitempty"`
	Nouns         bool              `json:"x-nouns,omitempty"`
	RefusesZero   bool              `json:"x-refuses-zero,omitempty"`
	GoPointer     bool              `json:"x-go-pointer,omitempty"`

	// Name is the generated type of an object or enum.
	Name string `json:"-"`
	// Bases are the objects whose properties this one took through allOf.
	Bases []*Node `json:"-"`
	// Origin is the file and pointer where the node was written.
	Origin string `json:"-"`
}

// Others is "additionalProperties": false, a map's values, or unset.
type Others struct {
	Refused bool
	Values  *Node
}

// MarshalJSON writes false or the schema of the values.
func (o Others) MarshalJSON() ([]byte, error) {
	if o.Refused {
		return []byte("false"), nil
	}
	return Marshal(o.Values)
}

// UnmarshalJSON reads what MarshalJSON wrote.
func (o *Others) UnmarshalJSON(data []byte) error {
	if o.Refused = string(data) == "false"; o.Refused {
		return nil
	}
	return json.Unmarshal(data, &o.Values)
}

// IsStruct reports whether the node is an object with named properties.
func (n *Node) IsStruct() bool { return n.Type == Object && n.Others.Values == nil && !n.FreeForm }

// Requires reports whether the property must be present.
func (n *Node) Requires(name string) bool { return slices.Contains(n.Required, name) }

// Command returns the property that chooses what a tool of several commands does.
func (n *Node) Command() (_ Property, ok bool) {
	for _, p := range n.Properties {
		if (p.Name == "command" || p.Name == "action") && p.Node.Enum != nil {
			return p, true
		}
	}
	return Property{}, false
}

// Child returns the schema of a property, a map's value or an item, or nil.
func (n *Node) Child(key string) *Node {
	switch {
	case n.Items != nil:
		return n.Items
	case n.Others.Values != nil:
		return n.Others.Values
	}
	return n.Properties.Get(key)
}

// AllowsText reports whether text is a valid value.
func (n *Node) AllowsText(text string) bool {
	length := utf8.RuneCountInString(text)
	switch {
	case n.Type != String,
		n.Enum != nil && !slices.Contains(n.Enum, text),
		n.MinLength != nil && length < *n.MinLength,
		n.MaxLength != nil && length > *n.MaxLength:
		return false
	}
	matches, err := regexp.MatchString(n.Pattern, text)
	return err == nil && matches
}

// Map returns a deep copy in which edit has been applied to every node.
func (n *Node) Map(edit func(*Node)) *Node {
	if n == nil {
		return nil
	}
	copied := *n
	copied.Items = n.Items.Map(edit)
	copied.Others.Values = n.Others.Values.Map(edit)
	copied.Properties = slices.Clone(n.Properties)
	for i, p := range copied.Properties {
		copied.Properties[i].Node = p.Node.Map(edit)
	}
	edit(&copied)
	return &copied
}

// Marshal is json.Marshal without the escaping of <, > and &, which would cost
// a model tokens and a reader patience.
func Marshal[T any](value T) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return nil, err
	}
	return bytes.TrimSuffix(out.Bytes(), []byte("\n")), nil
}

// String returns the node as compact JSON.
func (n *Node) String() string {
	data, err := Marshal(n)
	if err != nil {
		panic(err) // a node holds only values that were read from JSON
	}
	return string(data)
}
