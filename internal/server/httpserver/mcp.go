package httpserver

import (
	"context"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
	"github.com/gametable-mcp/gametable/internal/protocol/transport"
	"github.com/gametable-mcp/gametable/internal/server"
)

const sessionTimeout = 30 * time.Minute

// An endpoint is /mcp.
type endpoint struct {
	// serving is done once the server is told to stop.
	serving context.Context
	server  *server.Server
	door    door
	sockets *sockets
	room    *room

	stateful, stateless http.Handler
	// answering is held for reading by each request that will end by itself.
	answering sync.RWMutex
}

func newEndpoint(serving context.Context, s *server.Server, d door, open *sockets) *endpoint {
	front := func(r *http.Request) *mcp.Server { return s.For(caller.From(r.Context())) }
	return &endpoint{
		serving: serving, server: s, door: d, sockets: open, room: &room{limiter: s.Limiter(), shares: map[string]*share{}},
		// Host and Origin have been checked by then, with --public-url in mind.
		stateful:  mcp.NewStreamableHTTPHandler(front, &mcp.StreamableHTTPOptions{DisableLocalhostProtection: true, SessionTimeout: sessionTimeout}),
		stateless: mcp.NewStreamableHTTPHandler(front, &mcp.StreamableHTTPOptions{DisableLocalhostProtection: true, Stateless: true, PropagateRequestCancellation: true}),
	}
}

func (e *endpoint) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	p, ok := e.door.admit(w, r)
	if !ok {
		return
	}
	v, err := e.room.visit(r.Context(), p.who)
	if err != nil {
		turnAway(w, r, err)
		return
	}
	defer v.end()
	if strings.EqualFold(r.Header.Get("Upgrade"), "websocket") {
		e.serveWebSocket(w, r, p, v)
		return
	}
	leave := takeBody(w, r, v)
	if leave == nil {
		return
	}
	defer leave()
	setDeadlines(w, time.Time{})

	ctx, cancel := context.WithCancel(caller.With(r.Context(), p.who))
	defer cancel()
	p.onRevoked(ctx, cancel)
	if r.Method == http.MethodGet || r.Header.Get("Mcp-Method") == "subscriptions/listen" { // these never end by themselves
		defer context.AfterFunc(e.serving, func() {
			e.answering.Lock() // a client may take the end of its stream for the end of its calls
			defer e.answering.Unlock()
			cancel()
		})()
	} else {
		e.answering.RLock()
		defer e.answering.RUnlock()
	}
	out, r := &stream{ResponseWriter: w, ctx: ctx, pass: p, visit: v, cut: cancel}, r.WithContext(ctx)
	defer out.renewDeadline() // for the end of the response

	switch session := r.Header.Get("Mcp-Session-Id"); {
	case r.Header.Get("Mcp-Protocol-Version") >= contract.StatelessRevision:
		e.stateless.ServeHTTP(out, r)
	case session == "":
		e.makeRoomForSession(p.who)
		e.stateful.ServeHTTP(out, r)
	case strings.HasPrefix(session, server.SessionPrefix(p.who)):
		e.stateful.ServeHTTP(out, r)
	default:
		http.Error(w, "session not found", http.StatusNotFound)
	}
}

// makeRoomForSession ends a caller's oldest session if it has its fill of them.
// Clients often leave without a word, so refusing the newest would lock them out.
func (e *endpoint) makeRoomForSession(who caller.Caller) {
	sessions := slices.DeleteFunc(slices.Collect(e.server.For(who).Sessions()), func(s *mcp.ServerSession) bool { return s.ID() == "" })
	for _, oldest := range sessions[:max(len(sessions)+1-shareOf(who), 0)] {
		go oldest.Close() // it waits for the session's calls
	}
}

// A stream is the response to one request, as the SDK writes it: an event a write.
type stream struct {
	http.ResponseWriter
	ctx   context.Context
	pass  pass
	visit visit
	cut   context.CancelFunc
}

func (s *stream) Unwrap() http.ResponseWriter { return s.ResponseWriter }

func (s *stream) renewDeadline() {
	_ = http.NewResponseController(s.ResponseWriter).SetWriteDeadline(time.Now().Add(transport.WriteTimeout)) // as in setDeadlines
}

func (s *stream) Write(event []byte) (int, error) {
	if s.pass.withholds(s.ctx, event) {
		s.cut()
		return 0, context.Canceled
	}
	controller := http.NewResponseController(s.ResponseWriter)
	s.renewDeadline()
	s.visit.charge(len(event))
	_, err := s.ResponseWriter.Write(transport.UnwrapEvent(event))
	if err == nil {
		err = controller.Flush()
	}
	if err != nil {
		s.cut()
		return 0, err
	}
	return len(event), controller.SetWriteDeadline(time.Time{}) // HTTP/2 would end a silent stream at the deadline
}
