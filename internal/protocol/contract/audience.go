package contract

import (
	"context"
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
