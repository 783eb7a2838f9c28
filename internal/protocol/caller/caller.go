// Package caller carries, in a context, who is calling and what marks the call
// as a retry. Every layer reads it, so it imports none of them.
package caller

import (
	"context"
	"sync/atomic"
)

// Local is the agent of a server that was told no other name.
const Local = "local"

// GuestPrefix starts what a guest has for an agent's name.
const GuestPrefix = "guest:"

// A Caller is who is at the other end. It is comparable.
type Caller struct {
	// Agent owns what the caller creates.
	Agent string
	// Key is the hash of the key with which a network caller came, or signed in.
	Key string
	// Limited callers came over the network with a credential, and are held to
	// the rate limits.
	Limited bool
	// Guest is set for a caller without a key, who may reach that place alone.
	// Its Seat is empty while the guest has only an invite or a link.
	Guest Place
}

// A Place is a seat in a game of some kind.
type Place struct {
	Kind   string `json:"kind"`
	GameID string `json:"game_id"`
	Seat   string `json:"seat"`
	// Digest is that of the token or the link with which a guest came.
	Digest string `json:"-"`
}

// IsGuest reports whether the caller is confined to one game.
func (c Caller) IsGuest() bool { return c.Guest != Place{} }

// GuestAt returns the caller that an invite or a seat's token makes of its
// bearer. No agent's name has a colon, so a guest owns nothing.
func GuestAt(place Place) Caller {
	return Caller{Agent: GuestPrefix + place.GameID + ":" + place.Seat, Limited: true, Guest: place}
}

// A Request is one tool call, as far as retries are concerned.
type Request struct {
	// ID is the client's gametable/request_id, or empty.
	ID string
	// Tool and Arguments, tidied, tell a repeat from a reuse of the ID.
	Tool      string
	Arguments []byte
	// ForPerson is set if the client shows the reply to a person, and not to a model.
	ForPerson bool
	// Underway is set once the call has committed, has been found to be a
	// repeat, or is being continued with the client's answers. From then on its
	// commits are no longer taken for repeats.
	Underway atomic.Bool
}

type (
	callerKey  struct{}
	requestKey struct{}
	leavingKey struct{}
)

// With returns a context in which c is calling.
func With(ctx context.Context, c Caller) context.Context {
	return context.WithValue(ctx, callerKey{}, c)
}

// From returns who is calling: nobody, in background work.
func From(ctx context.Context) Caller {
	c, _ := ctx.Value(callerKey{}).(Caller)
	return c
}

// WithRequest returns a context that belongs to the tool call r.
func WithRequest(ctx context.Context, r *Request) context.Context {
	return context.WithValue(ctx, requestKey{}, r)
}

// Aside returns a context for commits that the call did not ask for, such as a
// bot's overdue move. They are never taken for the call's outcome.
func Aside(ctx context.Context) context.Context {
	call := RequestOf(ctx)
	return WithRequest(ctx, &Request{Tool: call.Tool, Arguments: call.Arguments, ForPerson: call.ForPerson})
}

// RequestOf returns the tool call that ctx belongs to, or an empty one.
func RequestOf(ctx context.Context) *Request {
	if r, ok := ctx.Value(requestKey{}).(*Request); ok {
		return r
	}
	return &Request{}
}

// WithLeaving returns a context whose connection is winding down once leaving
// is closed: calls still finish, but none should go on waiting.
func WithLeaving(ctx context.Context, leaving <-chan struct{}) context.Context {
	return context.WithValue(ctx, leavingKey{}, leaving)
}

// Leaving returns the channel given to WithLeaving, or one that never closes.
func Leaving(ctx context.Context) <-chan struct{} {
	leaving, _ := ctx.Value(leavingKey{}).(<-chan struct{})
	return leaving
}
