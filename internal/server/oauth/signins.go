package oauth

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"net/http"
	"strings"
	"time"

	oautherrors "github.com/go-oauth2/oauth2/v4/errors"

	"github.com/gametable-mcp/gametable/internal/store"
)

// A SignIn is all the tokens that come of one consent, as the operator sees them.
type SignIn struct {
	ID      string
	KeyHash string
	// App is what the client calls itself.
	App string
	// Refreshed is when it last got tokens.
	Refreshed time.Time

	fullID string
}

// SignIns returns those that can still be refreshed, the last refreshed first.
func SignIns(ctx context.Context, s store.Store) ([]SignIn, error) {
	const shortID = 12
	all, err := listGrants(ctx, s, "")
	if err != nil {
		return nil, err
	}
	var signIns []SignIn
	seen := map[string]bool{}
	for _, g := range all {
		if g.record.Status != isRefresh || g.expired() || seen[g.SignIn] {
			continue
		}
		seen[g.SignIn] = true
		signIns = append(signIns, SignIn{
			ID: strings.ToLower(g.SignIn[:shortID]), KeyHash: g.record.Owner, App: nameIn(g.Client), Refreshed: g.Issued, fullID: g.SignIn,
		})
	}
	return signIns, nil
}

// nameIn returns the name in a client's id that was checked when it was stored.
func nameIn(clientID string) string {
	payload, _, _ := strings.Cut(clientID, ".")
	data, _ := base64.RawURLEncoding.DecodeString(payload)
	var c client
	_ = json.Unmarshal(data, &c)
	return c.Name
}

// End makes all of its tokens worthless, on every server. Its key stays good.
func (in SignIn) End(ctx context.Context, s store.Store) error {
	return endSignIn(ctx, s, in.KeyHash, in.fullID)
}

// endSignIn goes on until it finds nothing, since a refresh may be under way.
func endSignIn(ctx context.Context, s store.Store, keyHash, signIn string) error {
	for {
		all, err := listGrants(ctx, s, keyHash)
		if err != nil {
			return err
		}
		var commit store.Commit
		for _, g := range all {
			if g.SignIn == signIn {
				commit.Deletes = append(commit.Deletes, g.record)
			}
		}
		if len(commit.Deletes) == 0 {
			return nil
		}
		if err := s.Commit(ctx, commit); err != nil && !errors.Is(err, store.ErrConflict) {
			return err
		}
	}
}

// revoke is token revocation (RFC 7009). A refresh token takes its sign-in with it.
func (p *Provider) revoke(w http.ResponseWriter, r *http.Request) {
	if err := p.revokeAsked(r); err != nil {
		failure, status, _ := p.flows.GetErrorData(r.Context(), err)
		writeJSON(w, status, failure)
	}
}

func (p *Provider) revokeAsked(r *http.Request) error {
	c, err := p.clientOf(r)
	if err != nil {
		return err
	}
	token := r.PostFormValue("token")
	if token == "" {
		return oautherrors.ErrInvalidRequest
	}
	g, err := p.grants.load(r.Context(), token)
	switch {
	case errors.Is(err, store.ErrNotFound): // the client has what it wanted
		return nil
	case err != nil:
		return err
	case g.Client != c.id:
		return oautherrors.ErrInvalidGrant
	case g.record.Status == isAccess:
		return p.grants.RemoveByAccess(r.Context(), token)
	}
	return endSignIn(r.Context(), p.grants.store, g.record.Owner, g.SignIn)
}
