package server

import (
	"context"
	"encoding/json"
	"errors"
	"runtime/debug"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gametable-mcp/gametable/gen/coreapi"
	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
	"github.com/gametable-mcp/gametable/internal/store"
)

var errPanicked = errors.New("the handler panicked")

// survivePanic, deferred, logs a panic and reports it in err, if that is not nil.
func (s *Server) survivePanic(during string, err *error) {
	if value := recover(); value != nil {
		s.Services.Log.Error("panic", "during", during, "value", value, "stack", string(debug.Stack()))
		if err != nil {
			*err = errPanicked
		}
	}
}

// receive is the first to see each request: it says who is calling, holds it
// to the limits, and keeps a panic from ending the process.
func (s *Server) receive(who caller.Caller) mcp.Middleware {
	return func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, req mcp.Request) (_ mcp.Result, err error) {
			defer func() {
				if errors.Is(err, errPanicked) {
					err = s.protocolError(ctx, method, err)
				}
			}()
			defer s.survivePanic(method, &err)
			growStack(0)
			ctx = caller.With(ctx, who)
			if err := s.admit(ctx, who, method); err != nil {
				return nil, s.protocolError(ctx, method, err)
			}
			if params, ok := req.GetParams().(*mcp.InitializeParams); ok && params != nil {
				forgetUnused(params)
			}
			if method == "resources/read" || method == "completion/complete" || method == "prompts/get" {
				var stop func()
				ctx, stop = s.limiter.Time(ctx, 0)
				defer stop()
			}
			return next(ctx, method, req)
		}
	}
}

// refusal turns any failure into what a caller may be told. The cause of a
// fault goes to the log alone, since it could hold a secret of the game.
func (s *Server) refusal(ctx context.Context, during string, err error) *contract.Error {
	switch _, isRefusal := errors.AsType[*contract.Error](err); {
	case isRefusal:
	case errors.Is(err, store.ErrUnavailable):
		s.Services.Log.Error("store failed", "during", during, "error", err)
		if caller.From(ctx).Limited { // paths and hosts are for the server's operator
			err = errors.New("the store is unavailable: try again later")
		}
		err = coreapi.ErrStoreUnavailable("Nothing that was acknowledged is lost, but " + err.Error())
	default:
		s.Services.Log.Error("call failed", "during", during, "error", err)
		err = coreapi.ErrInternal("Read the state to see where things stand, and try again. The server's log has the cause.")
	}
	refusal, _ := errors.AsType[*contract.Error](err)
	return refusal
}

// protocolError is a refusal for the methods that have no result to carry one.
func (s *Server) protocolError(ctx context.Context, during string, err error) *jsonrpc.Error {
	if errors.Is(err, context.Canceled) {
		return &jsonrpc.Error{Code: jsonrpc.CodeInternalError, Message: "The request was cancelled."}
	}
	refusal := forAudience(ctx, s.refusal(ctx, during, err))
	data, _ := json.Marshal(map[string]*contract.Error{contract.ErrorKey: refusal}) // its data is valid JSON
	failure := &jsonrpc.Error{Code: jsonrpc.CodeInvalidParams, Message: refusal.Message, Data: data}
	if refusal.Name == coreapi.ErrNameInternal || refusal.Name == coreapi.ErrNameStoreUnavailable {
		failure.Code = jsonrpc.CodeInternalError
	}
	return failure
}

func parseMeta(source string) (meta mcp.Meta) {
	if source != "" {
		_ = json.Unmarshal([]byte(source), &meta) // the generator has checked it
	}
	return meta
}

func (s *Server) callTool(ctx context.Context, api *contract.API, tool contract.Tool, req *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	started, refused, who := time.Now(), "", caller.From(ctx)
	s.Services.Metrics.CallStarted()
	defer func() {
		took := time.Since(started)
		s.Services.Metrics.CallEnded(who, tool.Name, refused, took)
		s.Services.Log.Debug("call", "agent", who.Agent, "tool", tool.Name, "took", took, "refused", refused)
	}()
	s.listeners.add(req.Session, api)
	var result *mcp.CallToolResult
	ctx, err := contract.WithAudience(ctx, req.Params.Meta)
	if err == nil {
		result, err = s.admitAndCall(ctx, tool, req)
	}
	if err == nil {
		return result, nil
	}
	if interruption, ok := errors.AsType[contract.Interruption](err); ok {
		s.limiter.ExpectAnswer(who, interruption.Question().RequestState)
		return interruption.Question(), nil
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	refusal := s.refusalBy(ctx, api, tool.Name, err)
	refused = refusal.Name
	if failure := asJSONRPC(api, req.ProtocolVersion(), refusal); failure != nil {
		return nil, failure
	}
	return refusal.Result(), nil
}

func (s *Server) admitAndCall(ctx context.Context, tool contract.Tool, req *mcp.CallToolRequest) (_ *mcp.CallToolResult, err error) {
	defer s.survivePanic(tool.Name, &err)
	switch who := caller.From(ctx); {
	case s.limiter.IsAnswer(who, req.Params.RequestState):
	case tool.Effect == contract.Read:
		err = s.limiter.AdmitRead(who)
	default:
		err = s.limiter.AdmitCall(who, tool.CountsAs == "move")
	}
	if err != nil {
		return nil, err
	}
	ctx, stop := s.limiter.Time(ctx, len(req.Params.Arguments))
	defer stop()
	return tool.Call(ctx, req)
}

func (s *Server) addPrompt(front *mcp.Server, prompt contract.Prompt) {
	listed := &mcp.Prompt{Name: prompt.Name, Title: prompt.Title, Description: prompt.Description, Arguments: prompt.Arguments}
	front.AddPrompt(listed, func(ctx context.Context, req *mcp.GetPromptRequest) (*mcp.GetPromptResult, error) {
		text, err := prompt.Render(ctx, req.Params.Arguments)
		if err != nil {
			return nil, s.protocolError(ctx, prompt.Name, err)
		}
		return &mcp.GetPromptResult{
			Description: prompt.Description,
			Messages:    []*mcp.PromptMessage{{Role: "user", Content: &mcp.TextContent{Text: text}}},
		}, nil
	})
}
