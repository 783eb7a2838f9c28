package contract

import (
	"context"
	"fmt"
	"math"
	"reflect"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gametable-mcp/gametable/internal/protocol/caller"
)

// The keys that gametable uses in _meta.
const (
	AudienceKey  = "gametable/audience"
	ErrorKey     = "gametable/error"
	RequestIDKey = "gametable/request_id"
)

// StatelessRevision is the first protocol revision without connection state.
// Revisions are dates, so they compare as strings.
const StatelessRevision = "2026-07-28"

// Revisions are the protocol revisions that gametable serves, oldest first.
var Revisions = []string{"2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25", StatelessRevision}

const maxRequestID = 200

// An Effect is what a tool does to the state.
type Effect string

// The values of x-effect.
const (
	Read      Effect = "read"      // changes nothing
	Write     Effect = "write"     // only adds: a game, a move, a roll
	Overwrite Effect = "overwrite" // replaces a value that was stored
	Destroy   Effect = "destroy"   // ends or removes something
)

// Annotations are the hints by which clients decide whether to ask their user first.
func (e Effect) Annotations() *mcp.ToolAnnotations {
	return &mcp.ToolAnnotations{
		ReadOnlyHint: e == Read, IdempotentHint: e == Read,
		DestructiveHint: new(e == Overwrite || e == Destroy), OpenWorldHint: new(false),
	}
}

// A Tool is a tool bound to its handler.
type Tool struct {
	Listing
	Effect Effect
	// CountsAs is the rate limit that the tool falls under besides that on calls.
	CountsAs string
	// Meta, InputSchema and OutputSchema are JSON, as tools/list shows them.
	Meta, InputSchema, OutputSchema string
	// Examples are arguments that work, as JSON.
	Examples []string

	// Call returns the handler's reply or its error, which is an [*Error] for a
	// refusal and an [Interruption] for a question to the client.
	Call mcp.ToolHandler
}

// A Reply is a handler's answer. Some clients show the model only Data and
// others only Text, so each must be enough to make the next move.
type Reply[Out any] struct {
	Data Out
	Text string
	// Extra follows the text: images and embedded resources.
	Extra []mcp.Content
	Meta  mcp.Meta
}

// An Interruption is an error that ends one round of a call with a question to the client.
type Interruption interface {
	error
	Question() *mcp.CallToolResult
}

type requestKey struct{}

// BindTool gives a tool its handler, which gets valid arguments only.
func BindTool[In, Out any](t Tool, input *Shape, handle func(context.Context, *In) (Reply[Out], error)) Tool {
	t.Call = func(ctx context.Context, req *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		in, tidied, err := Decode[In](input, req.Params.Arguments)
		if err != nil {
			return nil, withExample(err, t.Examples)
		}
		request := &caller.Request{Tool: t.Name, Arguments: tidied, ForPerson: caller.RequestOf(ctx).ForPerson}
		if t.Effect != Read {
			if request.ID, err = requestID(req.Params.Meta); err != nil {
				return nil, err
			}
		}
		ctx, stop := keepAlive(ctx, req)
		defer stop()
		reply, err := handle(context.WithValue(caller.WithRequest(ctx, request), requestKey{}, req), in)
		if err != nil {
			return nil, err
		}
		fillEmpty(reflect.ValueOf(&reply.Data))
		content := append([]mcp.Content{&mcp.TextContent{Text: reply.Text}}, reply.Extra...)
		return &mcp.CallToolResult{Meta: reply.Meta, Content: content, StructuredContent: &reply.Data}, nil
	}
	return t
}

func requestID(meta mcp.Meta) (string, error) {
	switch id := meta[RequestIDKey].(type) {
	case nil:
		return "", nil
	case float64:
		if math.Abs(id) < maxInteger { // a larger one has lost digits, and could pass for its neighbour
			return fmt.Sprint(id), nil
		}
	case string:
		if len(id) <= maxRequestID {
			return id, nil
		}
	}
	return "", InvalidArgument(RequestIDKey, fmt.Sprintf("Invalid value for _meta[%q]: must be a string of at most %d bytes.", RequestIDKey, maxRequestID))
}

// RequestOf returns the tool call that ctx belongs to, or nil.
func RequestOf(ctx context.Context) *mcp.CallToolRequest {
	req, _ := ctx.Value(requestKey{}).(*mcp.CallToolRequest)
	return req
}

type clientKey struct{}

// WithClient returns a context for a request, other than a tool call, of a
// client with these capabilities.
func WithClient(ctx context.Context, declared *mcp.ClientCapabilities) context.Context {
	return context.WithValue(ctx, clientKey{}, declared)
}

// ClientOf returns what the client behind a tool call or a resource read has declared, or nil.
func ClientOf(ctx context.Context) *mcp.ClientCapabilities {
	if req := RequestOf(ctx); req != nil {
		return req.ClientCapabilities()
	}
	declared, _ := ctx.Value(clientKey{}).(*mcp.ClientCapabilities)
	return declared
}

// AppsExtension names MCP Apps among capabilities.
const AppsExtension = "io.modelcontextprotocol/ui"

// ShowsApps reports whether the client has declared MCP Apps, and with that
// promised to keep app-only tools from its model.
func ShowsApps(ctx context.Context) bool {
	declared := ClientOf(ctx)
	return declared != nil && declared.Extensions[AppsExtension] != nil
}
