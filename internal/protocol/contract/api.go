// Package contract is what generated code calls: it tidies and validates
// arguments against their schema, runs a typed handler, and shapes replies and
// refusals. It touches the MCP SDK's types, but no game, store or transport.
package contract

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// An API is everything that one game offers, bound to its handler.
type API struct {
	Game      string
	Tools     []Tool
	Resources []Resource
	Prompts   []Prompt
	// ForGuests, if set, picks the tools, resources and prompts that guests are offered, by name.
	ForGuests []string
	// Notifications are the game's own methods.
	Notifications []string
	// JSONRPCErrors sends refusals whose code is in JSON-RPC's range for servers
	// as JSON-RPC errors, to clients of revisions that left that range free.
	JSONRPCErrors bool
	// Reword, if set, has the last word on each refusal of the game's tools and
	// resources, for a specification with names of its own for the core's errors.
	Reword func(*Error) *Error
	// NoResource, if set, refuses a URI that has the game's name as its scheme
	// and fits none of its resources.
	NoResource func(uri string) error
}

// OfferedToGuests returns the part of the API that [API.ForGuests] names.
func (api *API) OfferedToGuests() *API {
	if api.ForGuests == nil {
		return api
	}
	part := *api
	withheld := func(l Listing) bool { return !slices.Contains(api.ForGuests, l.Name) }
	part.Tools = slices.DeleteFunc(slices.Clone(api.Tools), func(t Tool) bool { return withheld(t.Listing) })
	part.Resources = slices.DeleteFunc(slices.Clone(api.Resources), func(r Resource) bool { return withheld(r.Listing) })
	part.Prompts = slices.DeleteFunc(slices.Clone(api.Prompts), func(p Prompt) bool { return withheld(p.Listing) })
	return &part
}

// A Listing is how a tool, resource or prompt is presented.
type Listing struct {
	Name, Title, Description string
	// Sets are the tool sets that hold it. With none, every set of its game does.
	Sets []string
}

// A Prompt is a prompt bound to its handler.
type Prompt struct {
	Listing
	Arguments []*mcp.PromptArgument
	Render    func(ctx context.Context, arguments map[string]string) (string, error)
}

// BindPrompt gives a prompt its handler, which gets valid arguments only.
func BindPrompt[In any](p Prompt, input *Shape, render func(context.Context, *In) (string, error)) Prompt {
	p.Render = func(ctx context.Context, arguments map[string]string) (string, error) {
		raw, err := json.Marshal(arguments)
		if err != nil {
			return "", fmt.Errorf("encode prompt arguments: %w", err)
		}
		in, _, err := Decode[In](input, raw)
		if err != nil {
			return "", err
		}
		return render(ctx, in)
	}
	return p
}

// A Notifier delivers a game's own notifications to the sessions of an agent,
// or of every agent if it is "", that have called the game's own tools. Delivery is best effort: where the revision or
// the transport has no room for them, resource updates say the same.
type Notifier interface {
	Notify(ctx context.Context, agent, method string, params json.RawMessage)
}

// A Notification is one of a game's own notifications.
type Notification[Payload any] struct{ Method string }

// Send delivers payload through notifier.
func (n Notification[Payload]) Send(ctx context.Context, notifier Notifier, agent string, payload Payload) {
	params, err := Encode(&payload)
	if err != nil {
		panic(err) // generated types always encode
	}
	notifier.Notify(ctx, agent, n.Method, params)
}
