package hard_test

import (
	"encoding/json"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"golang.org/x/oauth2"

	"github.com/gametable-mcp/gametable/internal/lab/gametest"
)

// A signIn is what an app keeps after a person's consent.
type signIn struct {
	ClientID string `json:"client_id"`
	Access   string `json:"access"`
	Refresh  string `json:"refresh"`
}

// Nothing connects to this address: it is only compared.
const appCallback = "http://127.0.0.1:1111/back"

func (s signIn) app(server string) *oauth2.Config {
	endpoint := oauth2.Endpoint{AuthURL: server + "/oauth/authorize", TokenURL: server + "/oauth/token", AuthStyle: oauth2.AuthStyleInParams}
	return &oauth2.Config{ClientID: s.ClientID, RedirectURL: appCallback, Endpoint: endpoint}
}

func signInWith(t *testing.T, server, key string) (s signIn) {
	registration := `{"redirect_uris":["` + appCallback + `"],"token_endpoint_auth_method":"none"}`
	registered, err := http.Post(server+"/oauth/register", "application/json", strings.NewReader(registration))
	check(t, err)
	defer registered.Body.Close()
	check(t, json.NewDecoder(registered.Body).Decode(&s))

	verifier := oauth2.GenerateVerifier()
	browser := http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	consent, err := browser.PostForm(s.app(server).AuthCodeURL("state", oauth2.S256ChallengeOption(verifier)), url.Values{"key": {key}, "decision": {"allow"}})
	check(t, err)
	defer consent.Body.Close()
	code := must(consent.Location()).Query().Get("code")
	token := must(s.app(server).Exchange(t.Context(), code, oauth2.VerifierOption(verifier)))
	s.Access, s.Refresh = token.AccessToken, token.RefreshToken
	return s
}

func (s signIn) refreshed(t *testing.T, server string) (access string) {
	token, err := s.app(server).TokenSource(t.Context(), &oauth2.Token{RefreshToken: s.Refresh}).Token()
	check(t, err)
	return token.AccessToken
}

// bearer returns a client over HTTP, with a credential that must be accepted.
func bearer(t *testing.T, server, credential string) client {
	t.Helper()
	remote, err := gametest.Over(t.Context(), gametest.HTTP(server, credential), gametest.Options{})
	check(t, err)
	t.Cleanup(func() { _ = remote.Close() }) // its server may be gone
	return client{remote, t}
}

// admits reports whether a bearer may look at a table.
func admits(t *testing.T, server, credential, table string) bool {
	remote, err := gametest.Over(t.Context(), gametest.HTTP(server, credential), gametest.Options{})
	if err != nil {
		return false
	}
	defer remote.Close()
	result, err := remote.Call(t.Context(), "table_view", object{"table_id": table})
	return err == nil && result.Refusal == nil
}
