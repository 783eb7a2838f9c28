package contract

import (
	"cmp"
	"encoding/json"
	"errors"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// An Error is a refusal. The call that got it changed nothing.
type Error struct {
	Name string `json:"name"`
	Code int    `json:"code"`
	// Data is an object that fits the error's schema.
	Data json.RawMessage `json:"data"`
	// Fact says why, in words fit for anybody: it names no tool, argument or id.
	// It is empty where Name and Data say all that a person needs.
	Fact string `json:"fact,omitempty"`
	// Advice is for programs: it names the tools and arguments that are the way out.
	Advice string `json:"-"`
	// Message is all that a model reads, advice included. It travels as the result's text.
	Message string `json:"-"`
}

func (e *Error) Error() string { return e.Message }

// ForPerson returns the refusal with its fact alone for a text.
func (e *Error) ForPerson() *Error {
	worded := *e
	worded.Advice = ""
	worded.Message = cmp.Or(e.Fact, "That could not be done.")
	return &worded
}

// Advise adds a way out to a refusal, which a model reads and a person does not.
// It follows as a sentence, or on a line of its own if it starts with a line break.
// Any other error, and nil, comes back as it is.
func Advise(err error, advice string) error {
	refusal, ok := errors.AsType[*Error](err)
	if !ok {
		return err
	}
	advised := *refusal
	advised.Advice = joinSentences(refusal.Advice, advice)
	advised.Message = joinSentences(refusal.Message, advice)
	return &advised
}

// WithFact gives a refusal the fact that a person reads, and leaves a model's text
// as it is. It is for a text that cannot be told apart into a fact and advice.
// Any other error, and nil, comes back as it is.
func WithFact(err error, fact string) error {
	refusal, ok := errors.AsType[*Error](err)
	if !ok {
		return err
	}
	stated := *refusal
	stated.Fact = fact
	return &stated
}

// Result is the refusal as a client gets it. It has no structured content,
// which clients would check against the output schema, hiding the reason.
func (e *Error) Result() *mcp.CallToolResult {
	return &mcp.CallToolResult{IsError: true, Content: []mcp.Content{&mcp.TextContent{Text: e.Message}}, Meta: mcp.Meta{ErrorKey: e}}
}

// IsError reports whether err is the named refusal.
func IsError(err error, name string) bool {
	refusal, ok := errors.AsType[*Error](err)
	return ok && refusal.Name == name
}

// Refuse builds a refusal from what its schema declares: a name, a code, and perhaps
// a fixed message and a fixed fact, in which each {field} is filled in from data.
// A model reads the fixed message and then detail. Detail is the fact too, unless
// the schema has one: then it is the advice.
func Refuse[Data any](declared Error, detail string, data Data) error {
	encoded, err := Encode(&data)
	if err != nil {
		return err
	}
	fill, err := filler(encoded)
	if err != nil {
		return err
	}
	refusal := &Error{Name: declared.Name, Code: declared.Code, Data: encoded, Fact: detail}
	if declared.Fact != "" {
		refusal.Fact, refusal.Advice = fill.Replace(declared.Fact), detail
	}
	refusal.Message = joinSentences(fill.Replace(declared.Message), detail)
	return refusal
}

// filler replaces each {field} by that member of a JSON object.
func filler(object json.RawMessage) (*strings.Replacer, error) {
	var fields map[string]json.RawMessage
	if err := json.Unmarshal(object, &fields); err != nil {
		return nil, err
	}
	var pairs []string
	for field, value := range fields {
		var text string
		if json.Unmarshal(value, &text) != nil {
			text = string(value)
		}
		pairs = append(pairs, "{"+field+"}", text)
	}
	return strings.NewReplacer(pairs...), nil
}

func joinSentences(first, second string) string {
	switch {
	case first == "" || second == "" || second[0] == '\n':
		return first + second
	case strings.ContainsAny(first[len(first)-1:], ".!?:"):
		return first + " " + second
	}
	return first + ". " + second
}
