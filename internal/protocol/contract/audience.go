package contract

import (
	"context"
	"errors"
	"fmt"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gametable-mcp/gametable/internal/protocol/caller"
)

// The values of [AudienceKey]: who reads the reply to a call or a read. Without the key, a model does.
const (
	AudienceModel  = "model"
	AudiencePerson = "person"
)

// WithAudience returns a context that knows who reads the reply to a request with this _meta.
func WithAudience(ctx context.Context, meta mcp.Meta) (context.Context, error) {
	switch meta[AudienceKey] {
	case nil, AudienceModel:
		return ctx, nil
	case AudiencePerson:
		return caller.WithRequest(ctx, &caller.Request{ForPerson: true}), nil
	}
	advice := fmt.Sprintf("Invalid value for _meta[%q]: must be %s or %s.", AudienceKey, AudienceModel, AudiencePerson)
	return ctx, InvalidArgument(AudienceKey, advice)
}

// Advice returns words of a notice that only a model is to read, or "" if a person reads the reply.
func Advice(ctx context.Context, words string) string {
	if caller.RequestOf(ctx).ForPerson {
		return ""
	}
	return words
}

// Worded returns an error's text for the reader of the reply, for a refusal that is told as a notice.
func Worded(ctx context.Context, err error) string {
	if refusal, ok := errors.AsType[*Error](err); ok && caller.RequestOf(ctx).ForPerson {
		return refusal.ForPerson().Message
	}
	return err.Error()
}
