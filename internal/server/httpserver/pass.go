package httpserver

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/server/access"
	"github.com/gametable-mcp/gametable/internal/server/oauth"
)

const (
	// bearerProtocol prefixes a credential offered as a WebSocket subprotocol,
	// which is the one header that a browser lets a page set there.
	bearerProtocol = "bearer."
	// recheckEvery is how soon a silent connection is closed after a revocation.
	recheckEvery = time.Second
)

// A pass is a credential that was good when its request arrived.
type pass struct {
	who        caller.Caller
	credential string
	gate       *access.Gate
}

func credentialOf(r *http.Request) string {
	if header := strings.TrimSpace(r.Header.Get("Authorization")); header != "" {
		if scheme, credential, _ := strings.Cut(header, " "); strings.EqualFold(scheme, "Bearer") {
			return strings.TrimSpace(credential)
		}
		return "" // some other scheme is a proxy's business
	}
	for protocol := range strings.SplitSeq(strings.Join(r.Header.Values("Sec-WebSocket-Protocol"), ","), ",") {
		if credential, ok := strings.CutPrefix(strings.TrimSpace(protocol), bearerProtocol); ok {
			return credential
		}
	}
	return ""
}

const errForwarded access.Denial = "This request came through a proxy, so it needs a key: send it as Authorization: Bearer KEY. " +
	"The server's operator makes one with: gametable keys add NAME"

// forwardingHeaders are what proxies and tunnels add, beside X-Forwarded-*.
var forwardingHeaders = []string{"Forwarded", "Via", "X-Real-Ip", "X-Client-Ip", "True-Client-Ip", "Cf-Connecting-Ip", "X-Original-Forwarded-For"}

// isForwarded reports whether a request began elsewhere, though its connection is from this machine.
func isForwarded(r *http.Request) bool {
	for name := range r.Header {
		if strings.HasPrefix(name, "X-Forwarded-") || slices.Contains(forwardingHeaders, name) {
			return true
		}
	}
	return false
}

// A door is where requests show their credentials.
type door struct {
	gate *access.Gate
	// signIn is nil at a port for guests alone.
	signIn *oauth.Provider
}

// challenge tells a refused client where to sign in.
func (d door) challenge(r *http.Request) string {
	challenge := `Bearer realm="gametable"`
	if credentialOf(r) != "" {
		challenge += `, error="invalid_token"`
	}
	if d.signIn != nil {
		challenge += fmt.Sprintf(", resource_metadata=%q", d.signIn.MetadataURL(r))
	}
	return challenge
}

// admit identifies the caller, or answers the request with the reason why not.
func (d door) admit(w http.ResponseWriter, r *http.Request) (p pass, ok bool) {
	p = pass{credential: credentialOf(r), gate: d.gate}
	var err error
	p.who, err = d.gate.Identify(r.Context(), p.credential)
	if err == nil && p.credential == "" && isForwarded(r) {
		err = errForwarded
	}
	switch {
	case access.IsDenial(err):
		w.Header().Set("WWW-Authenticate", d.challenge(r))
		http.Error(w, err.Error(), http.StatusUnauthorized)
	case err != nil:
		w.Header().Set("Retry-After", "1")
		http.Error(w, "The store is unavailable, so credentials cannot be checked. Try again shortly.", http.StatusServiceUnavailable)
	}
	return p, err == nil
}

// revoked reports whether the credential has been withdrawn since.
func (p pass) revoked(ctx context.Context) bool {
	_, err := p.gate.Identify(caller.With(ctx, caller.Caller{}), p.credential)
	return access.IsDenial(err)
}

// withholds reports whether an outgoing message must no longer go out. An answer
// always may: its call was let in, and may itself have given up the seat.
func (p pass) withholds(ctx context.Context, message []byte) bool {
	const head = 80 // the method, if any, follows only the version and the id
	return bytes.Contains(message[:min(len(message), head)], []byte(`"method":`)) && p.revoked(ctx)
}

// onRevoked calls cut once the credential is withdrawn, unless ctx is done first.
func (p pass) onRevoked(ctx context.Context, cut func()) {
	var check func()
	check = func() {
		switch {
		case ctx.Err() != nil:
		case p.revoked(ctx):
			cut()
		default:
			time.AfterFunc(recheckEvery, check)
		}
	}
	first := time.AfterFunc(recheckEvery, check)
	context.AfterFunc(ctx, func() { first.Stop() })
}
