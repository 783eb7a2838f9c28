// Package oauth lets a chat's connector sign in with a person's key, as the MCP
// authorization specification has it. The server is its own authorization
// server: all its state is in the store, and it fetches no URL.
package oauth

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/go-oauth2/oauth2/v4"
	oautherrors "github.com/go-oauth2/oauth2/v4/errors"
	"github.com/go-oauth2/oauth2/v4/manage"
	"github.com/go-oauth2/oauth2/v4/server"
	"github.com/modelcontextprotocol/go-sdk/auth"
	"github.com/modelcontextprotocol/go-sdk/oauthex"

	"github.com/gametable-mcp/gametable/internal/server/access"
	"github.com/gametable-mcp/gametable/internal/store"
)

const (
	codeLife    = 5 * time.Minute
	accessLife  = time.Hour
	refreshLife = 90 * 24 * time.Hour
)

var errInvalidTarget = errors.New("invalid_target")

// A Provider is the authorization server of one gametable.
type Provider struct {
	// publicURL is also the audience of its tokens. Servers without one share the audience "".
	publicURL string
	gate      *access.Gate
	log       *slog.Logger
	clients   clients
	grants    grants
	manager   *manage.Manager
	flows     *server.Server
}

// New returns a provider, and has gate accept its tokens.
func New(s store.Store, gate *access.Gate, publicURL string, log *slog.Logger) *Provider {
	p := &Provider{publicURL: publicURL, gate: gate, log: log, clients: clients{store.NewSecret(s, "oauth-client")}, manager: manage.NewManager()}
	p.grants = grants{store: s, audience: publicURL}
	p.manager.MapClientStorage(p.clients)
	p.manager.MapTokenStorage(p.grants)
	p.manager.MapAuthorizeGenerate(codeMaker{})
	p.manager.MapAccessGenerate(tokenMaker{p})
	p.manager.SetValidateURIHandler(checkRegistered)
	p.manager.SetAuthorizeCodeExp(codeLife)
	p.manager.SetAuthorizeCodeTokenCfg(&manage.Config{AccessTokenExp: accessLife, RefreshTokenExp: refreshLife, IsGenerateRefresh: true})
	p.manager.SetRefreshTokenCfg(&manage.RefreshingConfig{IsGenerateRefresh: true, IsResetRefreshTime: true, IsRemoveRefreshing: true})

	p.flows = server.NewServer(&server.Config{
		TokenType:                   "Bearer",
		AllowedResponseTypes:        []oauth2.ResponseType{oauth2.Code},
		AllowedGrantTypes:           []oauth2.GrantType{oauth2.AuthorizationCode, oauth2.Refreshing},
		AllowedCodeChallengeMethods: []oauth2.CodeChallengeMethod{oauth2.CodeChallengeS256},
		ForcePKCE:                   true,
	}, p.manager)
	p.flows.ClientInfoHandler, p.flows.InternalErrorHandler = p.authenticate, p.explain
	p.flows.ResponseErrorHandler = func(_ context.Context, response *oautherrors.Response) {
		if response.StatusCode == http.StatusUnauthorized && !errors.Is(response.Error, oautherrors.ErrInvalidClient) {
			response.StatusCode = http.StatusBadRequest // as RFC 6749, section 5.2, has it
		}
	}
	gate.KeyBehind = p.keyBehind
	return p
}

// base returns the URL by which the caller knows this server. Its Host has been checked.
func (p *Provider) base(r *http.Request) string {
	switch {
	case p.publicURL != "":
		return p.publicURL
	case r.TLS != nil:
		return "https://" + r.Host
	}
	return "http://" + r.Host
}

// MetadataURL returns what a 401 points to.
func (p *Provider) MetadataURL(r *http.Request) string {
	return p.base(r) + resourceMetadataPath + "/mcp"
}

func (p *Provider) serveResourceMetadata(w http.ResponseWriter, r *http.Request) {
	auth.ProtectedResourceMetadataHandler(&oauthex.ProtectedResourceMetadata{
		Resource: p.base(r) + "/mcp", ResourceName: "gametable",
		AuthorizationServers: []string{p.base(r)}, BearerMethodsSupported: []string{"header"},
	}).ServeHTTP(w, r)
}

func (p *Provider) serveServerMetadata(w http.ResponseWriter, r *http.Request) {
	base := p.base(r)
	writeJSON(w, http.StatusOK, struct {
		oauthex.AuthServerMeta
		// JWKSURI hides the SDK's, which is written even if empty: tokens are opaque, so there are no keys.
		JWKSURI string `json:"jwks_uri,omitempty"`
	}{AuthServerMeta: oauthex.AuthServerMeta{
		Issuer: base, AuthorizationEndpoint: base + authorizePath, TokenEndpoint: base + tokenPath, RegistrationEndpoint: base + registerPath,
		RevocationEndpoint: base + revokePath, RevocationEndpointAuthMethodsSupported: authMethods,
		ResponseTypesSupported: []string{"code"}, GrantTypesSupported: grantTypes, CodeChallengeMethodsSupported: []string{"S256"},
		TokenEndpointAuthMethodsSupported: authMethods, AuthorizationResponseIssParameterSupported: true,
	}})
}

func writeJSON[T any](w http.ResponseWriter, status int, value T) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(value) // nothing can be done for a peer that has left
}

// checkAudience refuses a request for a token to anything but this server (RFC
// 8707). Clients of older revisions name none, and get this server's.
func (p *Provider) checkAudience(r *http.Request) error {
	own := canonical(p.base(r))
	for _, resource := range r.Form["resource"] {
		if named := canonical(resource); named != own && named != own+"/mcp" {
			return errInvalidTarget
		}
	}
	return nil
}

func canonical(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return ""
	}
	u.Host = strings.TrimSuffix(strings.ToLower(u.Host), map[string]string{"http": ":80", "https": ":443"}[u.Scheme])
	return strings.TrimSuffix(u.String(), "/")
}

func (p *Provider) token(w http.ResponseWriter, r *http.Request) {
	_ = p.flows.HandleTokenRequest(w, r) // it fails only in writing to a peer that has left
}

// authenticate identifies the client of a token request, and checks the audience that it asks for.
func (p *Provider) authenticate(r *http.Request) (id, secret string, _ error) {
	c, err := p.clientOf(r)
	if err != nil {
		return "", "", err
	}
	if err := p.supplyRedirect(r, c); err != nil {
		return "", "", err
	}
	return c.id, c.secret, p.checkAudience(r)
}

func (p *Provider) clientOf(r *http.Request) (*client, error) {
	id, secret := credentialsOf(r)
	c, err := p.clients.find(r.Context(), id)
	if err != nil {
		return nil, err
	}
	if !c.VerifyPassword(secret) {
		return nil, oautherrors.ErrInvalidClient
	}
	return c, nil
}

// supplyRedirect fills in the redirect_uri of a code, which the library demands.
// OAuth 2.1 dropped it, since PKCE binds a code to the app that asked for it.
func (p *Provider) supplyRedirect(r *http.Request, c *client) error {
	if r.FormValue("code") == "" || r.FormValue("redirect_uri") != "" {
		return nil
	}
	code, err := p.grants.GetByCode(r.Context(), r.FormValue("code"))
	if err != nil {
		return err
	}
	if code == nil || code.GetClientID() != c.id {
		return oautherrors.ErrInvalidGrant
	}
	r.Form.Set("redirect_uri", code.GetRedirectURI())
	return nil
}

func credentialsOf(r *http.Request) (id, secret string) {
	if id, secret, basic := r.BasicAuth(); basic {
		return id, secret
	}
	return r.PostFormValue("client_id"), r.PostFormValue("client_secret")
}

// explain words the failures that the library has no answer for.
func (p *Provider) explain(_ context.Context, err error) *oautherrors.Response {
	refusal := func(code error, status int, description string) *oautherrors.Response {
		return &oautherrors.Response{Error: code, StatusCode: status, Description: description}
	}
	switch {
	case errors.Is(err, errInvalidTarget):
		return refusal(err, http.StatusBadRequest, "This server gives out tokens only for its own /mcp.")
	case access.IsDenial(err):
		return refusal(oautherrors.ErrInvalidGrant, http.StatusBadRequest, "The key behind this sign-in has expired, or has been revoked.")
	case errors.Is(err, oautherrors.ErrInvalidRedirectURI):
		return refusal(oautherrors.ErrInvalidGrant, http.StatusBadRequest, "The client has not registered this redirect_uri.")
	case access.IsRateLimit(err):
		return refusal(oautherrors.ErrTemporarilyUnavailable, http.StatusTooManyRequests, err.Error())
	}
	p.log.Error("signing in failed", "error", err)
	return refusal(oautherrors.ErrTemporarilyUnavailable, http.StatusServiceUnavailable, "The store is unavailable. Try again shortly.")
}

// keyBehind implements [access.Gate.KeyBehind].
func (p *Provider) keyBehind(ctx context.Context, token string) (keyHash string, _ error) {
	info, err := p.manager.LoadAccessToken(ctx, token)
	switch {
	case errors.Is(err, oautherrors.ErrInvalidAccessToken), errors.Is(err, oautherrors.ErrExpiredAccessToken), errors.Is(err, oautherrors.ErrExpiredRefreshToken):
		return "", access.Denial("This access token has expired, or is not for this server. Refresh it, or sign in again.")
	case err != nil:
		return "", err
	}
	return info.GetUserID(), nil
}
