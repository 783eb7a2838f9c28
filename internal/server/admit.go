package server

import (
	"context"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
	"github.com/gametable-mcp/gametable/internal/server/access"
)

// toolListWeight is charged ahead for tools/list, whose answers would otherwise
// pile up unpaid before a caller that does not read them.
const toolListWeight = 256 << 10

// Limiter returns what holds the server's callers to their limits.
func (s *Server) Limiter() *access.Limiter { return s.limiter }

// admit holds every request to the limits, but for tool calls, which are refused in their results.
func (s *Server) admit(ctx context.Context, who caller.Caller, method string) error {
	switch {
	case method == "tools/call", method == "resources/unsubscribe", strings.HasPrefix(method, "notifications/"):
		return nil
	case method == "resources/read":
		return s.limiter.AdmitRead(who)
	case method == "completion/complete", method == "prompts/get":
		return s.limiter.AdmitCall(who, false)
	case method == "tools/list":
		err := s.limiter.AdmitMessage(who, toolListWeight)
		if err == nil {
			s.limiter.TakeTurn(ctx, who, toolListWeight)
		}
		return err
	}
	return s.limiter.AdmitMessage(who, 0)
}

// forgetUnused drops what the server never reads of a client's introduction,
// since a session keeps that for as long as it lasts.
func forgetUnused(params *mcp.InitializeParams) {
	clip := func(text string) string { return strings.ToValidUTF8(strings.Clone(text[:min(len(text), 200)]), "") }
	params.Meta, params.ProtocolVersion = nil, clip(params.ProtocolVersion)
	if info := params.ClientInfo; info != nil {
		params.ClientInfo = &mcp.Implementation{Name: clip(info.Name), Version: clip(info.Version)}
	}
	if declared := params.Capabilities; declared != nil {
		showsApps := declared.Extensions[contract.AppsExtension] != nil
		if declared.Experimental, declared.Extensions = nil, nil; showsApps {
			declared.Extensions = map[string]any{contract.AppsExtension: map[string]any{}}
		}
	}
}
