// Package model reads the schemas of every game into one resolved, checked
// model, from which all generated files are written. It touches only the file
// system that it is given.
package model

import (
	"encoding/json"
	"slices"

	"github.com/gametable-mcp/gametable/internal/protocol/schema"
)

// Core is the folder of what all games share.
const Core = "core"

// A Game is one folder of schemas.
type Game struct {
	Name, Title, Description string
	// Types are the named objects and enums, sorted by name.
	Types []*schema.Node
	// Aliases are further names for types, such as a tool's output that is a reference.
	Aliases       []Alias
	Errors        []*Error
	Tools         []*Tool
	Resources     []*Resource
	Prompts       []*Prompt
	Samplings     []*Sampling
	Forms         []*Form
	Notifications []*Notification
	Documents     []*Document
	// Constants are sorted by name.
	Constants []Constant
}

// An Alias is a second name for a type.
type Alias struct{ Name, Target string }

// An Item is what every schema file states about itself.
type Item struct {
	// Name is the file's name without .json.
	Name        string   `json:"-"`
	Title       string   `json:"title"`
	Description string   `json:"description"`
	Sets        []string `json:"x-sets"`
}

// An Error is a refusal that tools can give.
type Error struct {
	Name        string `json:"-"`
	Description string `json:"description"`
	Code        int    `json:"x-code"`
	Message     string `json:"x-message"`
	// Fact, if set, is what a person reads of every such refusal. A handler then gives only the advice.
	Fact string `json:"x-fact"`
	// RaisedBy is "any" or "writes" for a core error that tools need not list.
	RaisedBy string       `json:"x-raised-by"`
	Data     *schema.Node `json:"-"`
}

// A Tool is a file under tools/.
type Tool struct {
	Item
	Effect     string          `json:"x-effect"`
	CountsAs   string          `json:"x-counts-as"`
	Meta       json.RawMessage `json:"x-meta"`
	ErrorNames []string        `json:"x-errors"`
	Examples   []Example       `json:"examples"`

	// Input is closed, and Output open.
	Input, Output *schema.Node `json:"-"`
	// Errors are all that it can give: those listed, then the core's implicit ones.
	Errors []*Error `json:"-"`
}

// An Example is one call of a tool.
type Example struct {
	Input  json.RawMessage `json:"input"`
	Output json.RawMessage `json:"output,omitempty"`
}

// A Resource is a file under resources/.
type Resource struct {
	Item
	URI       string          `json:"x-uri"`
	MIMEType  string          `json:"x-mime-type"`
	Meta      json.RawMessage `json:"x-meta"`
	Public    bool            `json:"x-public"`
	Subscribe bool            `json:"x-subscribe"`

	Variables []string     `json:"-"`
	Content   *schema.Node `json:"-"`
}

// A Prompt is a file under prompts/.
type Prompt struct {
	Item
	Input *schema.Node `json:"-"`
}

// A Sampling is a file under sampling/.
type Sampling struct {
	Item
	Context, Reply *schema.Node `json:"-"`
}

// A Form is a file under elicitation/.
type Form struct {
	Item
	Answer *schema.Node `json:"-"`
}

// A Notification is a file under notifications/.
type Notification struct {
	Item
	Method  string       `json:"x-method"`
	Payload *schema.Node `json:"-"`
}

// A Document is a file under documents/: an object that stands by itself, such
// as a table's options or a file that gametable reads or writes.
type Document struct {
	Item
	// Written says that gametable writes it. Content is then open, and otherwise closed.
	Written bool         `json:"x-written"`
	Content *schema.Node `json:"-"`
}

// Find returns the element of items that has the name, or nil.
func Find[T interface{ name() string }](items []T, name string) (found T) {
	if i := slices.IndexFunc(items, func(item T) bool { return item.name() == name }); i >= 0 {
		found = items[i]
	}
	return found
}

func (g *Game) name() string  { return g.Name }
func (e *Error) name() string { return e.Name }
func (i Item) name() string   { return i.Name }

// Own returns the properties that an object does not take from its bases.
func Own(n *schema.Node) schema.Properties {
	return slices.DeleteFunc(slices.Clone(n.Properties), func(p schema.Property) bool {
		return slices.ContainsFunc(n.Bases, func(base *schema.Node) bool { return base.Properties.Get(p.Name) != nil })
	})
}
