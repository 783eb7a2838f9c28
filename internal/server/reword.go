package server

import (
	"context"
	"encoding/json"
	"errors"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gametable-mcp/gametable/gen/coreapi"
	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
)

// refusalBy is [Server.refusal] in the words of one game.
func (s *Server) refusalBy(ctx context.Context, api *contract.API, during string, err error) *contract.Error {
	refusal := s.refusal(ctx, during, s.pointElsewhere(ctx, api, err))
	if api.Reword != nil {
		refusal = api.Reword(refusal)
	}
	return forAudience(ctx, refusal)
}

// pointElsewhere names the right tool when a game's own was given the id of another game's table.
func (s *Server) pointElsewhere(ctx context.Context, api *contract.API, err error) error {
	refusal, ok := errors.AsType[*contract.Error](err)
	var missing coreapi.GameNotFoundData
	if !ok || refusal.Name != coreapi.ErrNameGameNotFound || json.Unmarshal(refusal.Data, &missing) != nil {
		return err
	}
	return contract.Advise(err, s.Services.Registry.Elsewhere(ctx, api.Game, missing.GameID))
}

// forAudience leaves the advice out of a refusal that a person will read.
func forAudience(ctx context.Context, refusal *contract.Error) *contract.Error {
	if caller.RequestOf(ctx).ForPerson {
		return refusal.ForPerson()
	}
	return refusal
}

// asJSONRPC returns a refusal under its own code, if the game asks for that and
// the revision leaves the code free; otherwise nil.
func asJSONRPC(api *contract.API, revision string, refusal *contract.Error) *jsonrpc.Error {
	inServerRange := refusal.Code <= -32000 && refusal.Code >= -32099
	if !api.JSONRPCErrors || !inServerRange || revision >= contract.StatelessRevision {
		return nil
	}
	return &jsonrpc.Error{Code: int64(refusal.Code), Message: refusal.Message, Data: refusal.Data}
}

// readError is the answer to a read that a game has refused or failed.
func (s *Server) readError(ctx context.Context, api *contract.API, req *mcp.ReadResourceRequest, during string, err error) error {
	if api.JSONRPCErrors && !errors.Is(err, context.Canceled) {
		err = s.refusal(ctx, during, err)
		if failure := asJSONRPC(api, req.ProtocolVersion(), s.refusalBy(ctx, api, during, err)); failure != nil {
			return failure
		}
	}
	return s.protocolError(ctx, during, err)
}

// refuseUnknownResources lets a game answer for the URIs of its scheme that name nothing.
func (s *Server) refuseUnknownResources(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
		read, ok := req.(*mcp.ReadResourceRequest)
		if !ok || read.Params == nil || len(read.Params.URI) > maxURI || !contract.IsPlainText(read.Params.URI) {
			return next(ctx, method, req)
		}
		fits := func(r contract.Resource) bool {
			_, ok := matchURI(r, read.Params.URI)
			return ok
		}
		who := caller.From(ctx)
		for _, api := range s.apisFor(who) {
			if api.NoResource != nil && strings.HasPrefix(read.Params.URI, api.Game+"://") && s.findResource(who, fits) == nil {
				return nil, s.readError(ctx, api, read, method, api.NoResource(read.Params.URI))
			}
		}
		return next(ctx, method, req)
	}
}
