package server

import (
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gametable-mcp/gametable/gen/digest"
	"github.com/gametable-mcp/gametable/internal/codegen/bundle"
	"github.com/gametable-mcp/gametable/internal/match/tools"
	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
	"github.com/gametable-mcp/gametable/internal/server/access"
)

// frontLife is how long a caller's MCP server outlives its last use.
const frontLife = 10 * time.Minute

// A front is the MCP server of one caller.
type front struct {
	*mcp.Server
	used time.Time
}

// Agent returns the agent that the configuration names.
func (s *Server) Agent() string { return s.agent }

// NewGate returns a gate for the server's network callers.
func (s *Server) NewGate() *access.Gate {
	return access.NewGate(s.Services.Store, s.limiter, s.agent, s.spawn)
}

// Local returns that agent's MCP server.
func (s *Server) Local() *mcp.Server { return s.For(caller.Caller{Agent: s.agent}) }

// For returns the MCP server at which every call is who's. Callers do not share
// one, so that none can be sent another's notifications.
func (s *Server) For(who caller.Caller) *mcp.Server {
	s.mu.Lock()
	defer s.mu.Unlock()
	now := time.Now()
	if now.Sub(s.swept) > frontLife {
		s.swept = now
		maps.DeleteFunc(s.fronts, func(_ caller.Caller, f *front) bool {
			return now.Sub(f.used) > frontLife && len(slices.Collect(f.Sessions())) == 0
		})
	}
	if s.fronts[who] == nil {
		s.fronts[who] = &front{Server: s.newFront(who)}
	}
	s.fronts[who].used = now
	return s.fronts[who].Server
}

// SessionPrefix starts the id of each of a caller's HTTP sessions, so that one
// caller cannot go on with another's.
func SessionPrefix(who caller.Caller) string {
	sum := sha256.Sum256(fmt.Append(nil, who))
	return fmt.Sprintf("%x-", sum[:16])
}

// apisFor returns what a caller is offered: for a guest, one game, and the table tools if it has them.
func (s *Server) apisFor(who caller.Caller) []*contract.API {
	if !who.IsGuest() {
		return s.apis
	}
	_, notAtTable := s.Services.Registry.Guide(who.Guest.Kind)
	return contract.Each(slices.DeleteFunc(slices.Clone(s.apis), func(api *contract.API) bool {
		return api.Game != who.Guest.Kind && (api.Game != tools.Name || notAtTable != nil)
	}), (*contract.API).OfferedToGuests)
}

func (s *Server) newFront(who caller.Caller) *mcp.Server {
	subscriptions := newSubscriptions(s, who)
	front := mcp.NewServer(&mcp.Implementation{Name: "gametable", Title: "gametable", Version: Version()}, &mcp.ServerOptions{
		Instructions:       s.instructionsFor(who),
		Capabilities:       s.capabilities(),
		CompletionHandler:  s.complete,
		SubscribeHandler:   subscriptions.add,
		UnsubscribeHandler: subscriptions.remove,
		SetCacheable:       keepListsPrivate,
		GetSessionID:       func() string { return SessionPrefix(who) + rand.Text() },
	})
	subscriptions.front = front
	apis := s.apisFor(who)
	offered := &toolset{server: s, front: front, apis: append(slices.Clip(apis), s.directory)}
	front.AddReceivingMiddleware(encodeOnce, s.receive(who), s.refuseUnknownResources, offered.serve)
	for _, api := range apis {
		for _, resource := range api.Resources {
			s.addResource(front, api, resource)
		}
		for _, prompt := range api.Prompts {
			s.addPrompt(front, prompt)
		}
	}
	return front
}

// capabilities promises no list changes: the games are fixed at the start.
func (s *Server) capabilities() *mcp.ServerCapabilities {
	declared := &mcp.ServerCapabilities{
		Tools: &mcp.ToolCapabilities{}, Resources: &mcp.ResourceCapabilities{}, Prompts: &mcp.PromptCapabilities{},
		Logging:      &mcp.LoggingCapabilities{}, //nolint:staticcheck // older clients set a level unasked
		Experimental: map[string]any{bundle.Capability: map[string]string{"digest": digest.Schemas}},
		Extensions:   map[string]any{contract.AppsExtension: struct{}{}},
	}
	for _, api := range s.apis {
		for _, method := range api.Notifications {
			declared.Experimental[method] = struct{}{}
		}
	}
	return declared
}
