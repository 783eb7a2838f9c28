package contract

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// A CallOption adjusts one call of a generated client.
type CallOption func(*callOptions)

type callOptions struct {
	params *mcp.CallToolParams
	text   *string
}

// WithRequestID makes a call safe to retry: a repeat with the same id, within
// a day, changes nothing and returns the first outcome.
func WithRequestID(id string) CallOption {
	return func(o *callOptions) { o.params.Meta[RequestIDKey] = id }
}

// ForPerson asks for a reply that is worded for a person.
func ForPerson() CallOption {
	return func(o *callOptions) { o.params.Meta[AudienceKey] = AudiencePerson }
}

// WithText stores the result's text in text.
func WithText(text *string) CallOption { return func(o *callOptions) { o.text = text } }

// CallTool calls a tool and decodes its result. A refusal is an [*Error].
func CallTool[In, Out any](ctx context.Context, session *mcp.ClientSession, name string, in *In, options []CallOption) (*Out, error) {
	if in == nil {
		in = new(In)
	}
	arguments, err := Encode(in)
	if err != nil {
		return nil, err
	}
	o := callOptions{params: &mcp.CallToolParams{Meta: mcp.Meta{}, Name: name, Arguments: arguments}, text: new(string)}
	for _, option := range options {
		option(&o)
	}
	result, err := session.CallTool(ctx, o.params)
	if err != nil {
		return nil, err
	}
	*o.text = TextOf(result)
	if refusal := RefusalOf(result); refusal != nil {
		return nil, refusal
	}
	out := new(Out)
	if err := convert(result.StructuredContent, out); err != nil {
		return nil, fmt.Errorf("decode the result of %s: %w", name, err)
	}
	return out, nil
}

// TextOf joins the texts of a result.
func TextOf(result *mcp.CallToolResult) string {
	var texts []string
	for _, content := range result.Content {
		if text, ok := content.(*mcp.TextContent); ok {
			texts = append(texts, text.Text)
		}
	}
	return strings.Join(texts, "\n")
}

// RefusalOf returns the refusal that a result carries, or nil.
func RefusalOf(result *mcp.CallToolResult) *Error {
	if !result.IsError {
		return nil
	}
	refusal := &Error{Message: TextOf(result)}
	_ = convert(result.Meta[ErrorKey], refusal) // without it, the text still says why
	return refusal
}

func convert[T any](from any, to *T) error {
	data, err := json.Marshal(from)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, to)
}

// refusalIn returns the refusal that a JSON-RPC error carries, or else the error itself.
func refusalIn(err error) error {
	failure, ok := errors.AsType[*jsonrpc.Error](err)
	var data map[string]json.RawMessage
	if !ok || json.Unmarshal(failure.Data, &data) != nil {
		return err
	}
	refusal := &Error{Message: failure.Message}
	if json.Unmarshal(data[ErrorKey], refusal) != nil {
		return err
	}
	return refusal
}

// ReadText reads a resource. A refusal is an [*Error].
func ReadText(ctx context.Context, session *mcp.ClientSession, uri string) (string, error) {
	result, err := session.ReadResource(ctx, &mcp.ReadResourceParams{URI: uri})
	if err != nil {
		return "", refusalIn(err)
	}
	if len(result.Contents) == 0 {
		return "", errors.New(uri + " has no content")
	}
	return result.Contents[0].Text, nil
}

// ReadJSON reads a resource and decodes it.
func ReadJSON[T any](ctx context.Context, session *mcp.ClientSession, uri string) (*T, error) {
	text, err := ReadText(ctx, session, uri)
	if err != nil {
		return nil, err
	}
	content := new(T)
	if err := json.Unmarshal([]byte(text), content); err != nil {
		return nil, fmt.Errorf("decode %s: %w", uri, err)
	}
	return content, nil
}
