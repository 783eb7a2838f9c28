package server

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
	"github.com/gametable-mcp/gametable/internal/protocol/transport"
	"github.com/gametable-mcp/gametable/internal/server/access"
)

const (
	// An agent, and a guest, may follow this many resources at once.
	agentSubscriptions, guestSubscriptions = 1000, 64
	// maxSpellings is under how many URIs a caller may follow one resource.
	maxSpellings = 4
	// subscriptionWeight is what following a resource costs to begin, and for each update.
	subscriptionWeight = 8 << 10
	// watchRetry is the pause before a watch goes on after the store failed.
	watchRetry = time.Second
)

// subscriptions follows the resources that one caller's sessions subscribe to.
type subscriptions struct {
	server *Server
	who    caller.Caller
	front  *mcp.Server

	mu       sync.Mutex
	followed map[string]*following
	sessions map[*mcp.ServerSession]bool
}

// A following is the watch on one URI, and how often each session has asked for it.
type following struct {
	// resource is the same for all spellings of the URI.
	resource    string
	stop        context.CancelFunc
	subscribers map[*mcp.ServerSession]int
}

func newSubscriptions(s *Server, who caller.Caller) *subscriptions {
	return &subscriptions{server: s, who: who, followed: map[string]*following{}, sessions: map[*mcp.ServerSession]bool{}}
}

func (s *subscriptions) add(ctx context.Context, req *mcp.SubscribeRequest) error {
	uri := req.Params.URI
	var variables contract.Variables
	resource := s.server.findResource(s.who, func(r contract.Resource) (ok bool) {
		variables, ok = matchURI(r, uri)
		return ok
	})
	if resource == nil {
		return mcp.ResourceNotFoundError(uri)
	}
	if resource.Watch == nil {
		return nil // it never changes
	}
	name := nameOf(resource, variables)
	s.mu.Lock()
	err := s.checkRoom(uri, name)
	s.mu.Unlock()
	if err != nil {
		return err
	}
	var watch contract.Watch
	if err = s.server.limiter.AdmitMessage(s.who, subscriptionWeight); err == nil { // one request may name many
		watch, err = resource.Watch(ctx, variables)
	}
	if err != nil {
		return s.server.protocolError(ctx, resource.URI.Template, err)
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.checkRoom(uri, name); err != nil { // others may have come in meanwhile
		return err
	}
	f := s.followed[uri]
	if f == nil {
		watching, stop := context.WithCancel(access.Patient(caller.With(s.server.background, s.who)))
		f = &following{resource: name, stop: stop, subscribers: map[*mcp.ServerSession]int{}}
		s.followed[uri] = f
		s.server.spawn(func(context.Context) { s.relay(watching, uri, watch) })
	}
	// A session of an older revision holds a subscription once, however often it asks.
	if f.subscribers[req.Session] == 0 || !isLegacy(req.Session) {
		f.subscribers[req.Session]++
	}
	if !s.sessions[req.Session] {
		s.sessions[req.Session] = true
		go s.forgetWhenClosed(req.Session)
	}
	return nil
}

// nameOf returns what a URI names, whatever its escapes, case and punctuation.
func nameOf(resource *contract.Resource, variables contract.Variables) string {
	name := resource.URI.Template
	for _, variable := range slices.Sorted(maps.Keys(variables)) {
		name += " " + strings.Map(func(r rune) rune {
			if !unicode.IsLetter(r) && !unicode.IsDigit(r) {
				return -1
			}
			return unicode.ToLower(r)
		}, strings.TrimLeft(variables[variable], "0+ "))
	}
	return name
}

// checkRoom refuses a URI that would be one too many. The mutex must be held.
func (s *subscriptions) checkRoom(uri, resource string) error {
	most, spellings := agentSubscriptions, 0
	if s.who.IsGuest() {
		most = guestSubscriptions
	}
	for _, f := range s.followed {
		if f.resource == resource {
			spellings++
		}
	}
	switch {
	case s.followed[uri] != nil:
	case len(s.followed) >= most:
		return &jsonrpc.Error{Code: jsonrpc.CodeInvalidRequest, Message: fmt.Sprintf("You follow %d resources already. Unsubscribe from some first.", most)}
	case spellings >= maxSpellings:
		return &jsonrpc.Error{Code: jsonrpc.CodeInvalidRequest, Message: fmt.Sprintf("You follow this resource under %d other spellings of its URI. Use one of those.", maxSpellings)}
	}
	return nil
}

func (s *subscriptions) relay(ctx context.Context, uri string, watch contract.Watch) {
	for ctx.Err() == nil {
		if err := watch(ctx); err == nil {
			s.server.limiter.Charge(s.who, subscriptionWeight)
			s.server.limiter.ExpectRead(s.who)
			_ = s.front.ResourceUpdated(ctx, &mcp.ResourceUpdatedNotificationParams{URI: uri}) // never fails
			continue
		}
		select {
		case <-time.After(watchRetry):
		case <-ctx.Done():
		}
	}
}

func (s *subscriptions) remove(_ context.Context, req *mcp.UnsubscribeRequest) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if f := s.followed[req.Params.URI]; f != nil {
		if f.subscribers[req.Session]--; f.subscribers[req.Session] <= 0 {
			s.drop(req.Params.URI, req.Session)
		}
	}
	return nil
}

func (s *subscriptions) forgetWhenClosed(session *mcp.ServerSession) {
	_ = session.Wait() // however it ended
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.sessions, session)
	for uri := range s.followed {
		s.drop(uri, session)
	}
}

func (s *subscriptions) drop(uri string, session *mcp.ServerSession) {
	f := s.followed[uri]
	if delete(f.subscribers, session); len(f.subscribers) == 0 {
		f.stop()
		delete(s.followed, uri)
	}
}

func isLegacy(session *mcp.ServerSession) bool {
	params := session.InitializeParams()
	return params != nil && params.ProtocolVersion < contract.StatelessRevision
}

// Notify implements [contract.Notifier]. The stateless revision allows only
// notifications that were asked for, so its sessions get none.
func (s *Server) Notify(ctx context.Context, agent, method string, params json.RawMessage) {
	var fronts []*mcp.Server
	s.mu.Lock()
	for who, front := range s.fronts {
		if agent == "" || who.Agent == agent {
			fronts = append(fronts, front.Server)
		}
	}
	s.mu.Unlock()
	for _, front := range fronts {
		for session := range front.Sessions() {
			if !s.listeners.has(session, method) {
				continue
			}
			route := s.background
			if call := contract.RequestOf(ctx); call != nil && call.Session == session {
				route = ctx // so that it travels with the call's reply
			}
			if err := transport.Notify(route, session, method, params); err != nil {
				s.Services.Log.Debug("notification not delivered", "method", method, "error", err)
			}
		}
	}
}
