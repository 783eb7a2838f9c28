package httpserver

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"path"
	"strings"
	"time"

	"github.com/gametable-mcp/gametable/internal/codegen/bundle"
	"github.com/gametable-mcp/gametable/internal/server"
	"github.com/gametable-mcp/gametable/internal/server/access"
	"github.com/gametable-mcp/gametable/internal/server/oauth"
	"github.com/gametable-mcp/gametable/internal/store"
)

// plainTimeout bounds a request that is not MCP, from its body to its answer.
const plainTimeout = 30 * time.Second

func (l *Listener) routes(ctx context.Context, s *server.Server, gate *access.Gate, open *sockets) http.Handler {
	mux := http.NewServeMux()
	entrance := door{gate: gate}
	if !l.options.GuestsOnly {
		var publicURL string
		if l.public != nil {
			publicURL = l.URL
		}
		entrance.signIn = oauth.New(s.Services.Store, gate, publicURL, s.Services.Log)
		entrance.signIn.Route(mux)
	}
	mux.Handle("/mcp", newEndpoint(ctx, s, entrance, open))
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, r *http.Request) {
		if _, err := s.Services.Store.Get(r.Context(), store.Key{}); !errors.Is(err, store.ErrNotFound) {
			http.Error(w, "The store is unavailable.", http.StatusServiceUnavailable)
			return
		}
		fmt.Fprintln(w, "ok")
	})
	mux.HandleFunc("GET /schemas/{file...}", serveBundle)
	mux.HandleFunc("GET /metrics", func(w http.ResponseWriter, r *http.Request) {
		switch pass, ok := entrance.admit(w, r); {
		case ok && pass.who.IsGuest():
			http.Error(w, "Metrics need a key.", http.StatusForbidden)
		case ok:
			s.Services.Metrics.Handler().ServeHTTP(w, r)
		}
	})
	if l.options.Page != nil {
		mux.Handle("/", l.options.Page)
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("X-Content-Type-Options", "nosniff")
		setDeadlines(w, time.Now().Add(plainTimeout))
		if complaint := l.foreign(r); complaint != "" {
			http.Error(w, complaint+" If that is this server's own, add a key (gametable keys add NAME) and start it with --public-url.", http.StatusForbidden)
			return
		}
		mux.ServeHTTP(w, r)
	})
}

func setDeadlines(w http.ResponseWriter, deadline time.Time) {
	controller := http.NewResponseController(w)
	_, _ = controller.SetReadDeadline(deadline), controller.SetWriteDeadline(deadline) // they fail only once the peer is gone
}

// foreign says what is wrong with a request's Host or Origin, if anything. This
// is what keeps other sites' pages, also by DNS rebinding, from using a server
// that trusts its own machine.
func (l *Listener) foreign(r *http.Request) (complaint string) {
	host := (&url.URL{Host: r.Host}).Hostname()
	isPublic := l.public != nil && strings.EqualFold(host, l.public.Hostname())
	if !isPublic && !isLoopback(host) && !isOwnAddress(r, host) {
		return fmt.Sprintf("Foreign Host %q.", r.Host)
	}
	origin := r.Header.Get("Origin")
	if origin == "" || !l.options.GuestsOnly && oauth.IsOpenToPages(r.URL.Path) {
		return ""
	}
	if l.public != nil && sameOrigin(origin, l.public.Scheme, l.public.Host) {
		return ""
	}
	scheme := "http"
	if r.TLS != nil {
		scheme = "https"
	}
	if isPublic || !sameOrigin(origin, scheme, r.Host) {
		return fmt.Sprintf("Foreign Origin %q.", origin)
	}
	return ""
}

func sameOrigin(origin, scheme, host string) bool {
	usualPort := map[string]string{"http": ":80", "https": ":443"}[scheme]
	return strings.EqualFold(strings.TrimSuffix(origin, usualPort), scheme+"://"+strings.TrimSuffix(host, usualPort))
}

func isLoopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && address.IsLoopback()
}

// isOwnAddress admits phones on the same network, and load balancers' probes.
func isOwnAddress(r *http.Request, host string) bool {
	local, ok := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
	return ok && local.IP.Equal(net.ParseIP(host))
}

func serveBundle(w http.ResponseWriter, r *http.Request) {
	b, err := server.Bundle()
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	name := r.PathValue("file")
	if name == "" {
		name = bundle.IndexFile
	}
	content, found := b.Files[name]
	if !found {
		http.Error(w, "The bundle has no such file. /schemas/index.json lists them.", http.StatusNotFound)
		return
	}
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	if path.Ext(name) == ".json" {
		w.Header().Set("Content-Type", "application/json")
	}
	_, _ = w.Write(content) // nothing can be done for a peer that has left
}
