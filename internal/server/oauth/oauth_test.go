package oauth_test

import (
	"context"
	"encoding/json"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	client "golang.org/x/oauth2"

	"github.com/gametable-mcp/gametable/internal/server/access"
	"github.com/gametable-mcp/gametable/internal/server/oauth"
	"github.com/gametable-mcp/gametable/internal/store"
	"github.com/gametable-mcp/gametable/internal/store/memory"
)

// A desk is a provider, an app that is registered with it, and a person's key.
// features/clients holds the whole flow to a real client; here time can be faked.
type desk struct {
	t             *testing.T
	store         store.Store
	mux           *http.ServeMux
	gate          *access.Gate
	key, clientID string
}

type tokens struct {
	Access  string `json:"access_token"`
	Refresh string `json:"refresh_token"`
	Error   string
}

// The app listens on another port than the one that it registered.
const redirect = "http://127.0.0.1:2222/back"

var verifier = strings.Repeat("v", 43)

func newDesk(t *testing.T) *desk {
	limiter, _, s := access.Keep(access.DefaultLimits, memory.New())
	d := &desk{t: t, store: s, mux: http.NewServeMux(), gate: access.NewGate(s, limiter, "local", func(func(context.Context)) {})}
	oauth.New(s, d.gate, "https://games.example", slog.Default()).Route(d.mux)
	d.key, _, _ = access.AddKey(t.Context(), s, "ada")
	var registered struct {
		ID string `json:"client_id"`
	}
	d.decode(d.post("/oauth/register", `{"redirect_uris":["http://127.0.0.1:1111/back"],"token_endpoint_auth_method":"none"}`), &registered)
	d.clientID = registered.ID
	return d
}

func (d *desk) post(path, body string) *httptest.ResponseRecorder {
	request, answer := httptest.NewRequest(http.MethodPost, path, strings.NewReader(body)), httptest.NewRecorder()
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	d.mux.ServeHTTP(answer, request)
	return answer
}

func (d *desk) decode(answer *httptest.ResponseRecorder, into any) {
	if err := json.Unmarshal(answer.Body.Bytes(), into); err != nil {
		d.t.Fatal(err, answer.Body)
	}
}

func (d *desk) consent() string {
	app := client.Config{ClientID: d.clientID, RedirectURL: redirect, Endpoint: client.Endpoint{AuthURL: "/oauth/authorize"}}
	answer := d.post(app.AuthCodeURL("state", client.S256ChallengeOption(verifier)), "key="+d.key)
	back, err := url.Parse(answer.Header().Get("Location"))
	if err != nil || !back.Query().Has("code") {
		d.t.Fatal(answer.Code, answer.Body)
	}
	return back.Query().Get("code")
}

func (d *desk) ask(form string) (got tokens) {
	d.decode(d.post("/oauth/token", form+"&client_id="+d.clientID), &got)
	return got
}

func (d *desk) redeem(code string) tokens {
	return d.ask("grant_type=authorization_code&code_verifier=" + verifier + "&redirect_uri=" + redirect + "&code=" + code)
}

func (d *desk) refresh(old tokens) tokens {
	return d.ask("grant_type=refresh_token&refresh_token=" + old.Refresh)
}

func (d *desk) admits(got tokens) bool {
	who, err := d.gate.Identify(d.t.Context(), got.Access)
	return err == nil && who.Agent == "ada"
}

func TestEverySecretRunsOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := newDesk(t)
		late, first := d.consent(), d.redeem(d.consent())
		if time.Sleep(6 * time.Minute); d.redeem(late).Error != "invalid_grant" || !d.admits(first) {
			t.Error("after 6 minutes a code is dead, and an access token is not")
		}
		time.Sleep(time.Hour)
		second := d.refresh(first)
		if d.admits(first) || !d.admits(second) {
			t.Error("after an hour it takes a refresh")
		}
		time.Sleep(89 * 24 * time.Hour)
		third := d.refresh(second)
		if time.Sleep(91 * 24 * time.Hour); third.Error != "" || d.refresh(third).Error != "invalid_grant" {
			t.Error("a refresh token lasts 90 days from its own issue")
		}
	})
}

func TestAStolenRefreshTokenEndsItsSignInAlone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := newDesk(t)
		other, first := d.redeem(d.consent()), d.redeem(d.consent())
		second := d.refresh(first)
		for range 2 {
			time.Sleep(29 * time.Minute)
			if again := d.refresh(first); !d.admits(again) || !d.admits(second) {
				t.Error("another process of the client is served within the hour, and ends nothing")
			}
		}
		second, other = d.refresh(second), d.refresh(other)
		time.Sleep(3 * time.Minute)
		if d.refresh(first).Error == "" || d.admits(second) || d.refresh(second).Error == "" || !d.admits(other) {
			t.Error("a late reuse ends that sign-in, and no other")
		}
	})
}

func TestABusyClientNeitherFillsTheStoreNorPushesOutAQuietOne(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := newDesk(t)
		quiet, busy := d.redeem(d.consent()), d.redeem(d.consent())
		for range 150 {
			time.Sleep(time.Second)
			busy = d.refresh(busy)
		}
		records, _ := d.store.List(t.Context(), store.Query{Kind: "oauth"})
		if len(records) > 110 || !d.admits(busy) || !d.admits(d.refresh(quiet)) {
			t.Errorf("%d records; the busy client has %+v", len(records), busy)
		}
		for _, record := range records {
			if strings.Contains(record.ID+string(record.Data), busy.Refresh) {
				t.Error("a token is stored in the clear")
			}
		}
	})
}

func TestParallelRefreshesAllSucceedAndEachGoesOn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := newDesk(t)
		first, got := d.redeem(d.consent()), make([]tokens, 5)
		var processes sync.WaitGroup
		for i := range got {
			processes.Go(func() { got[i] = d.refresh(first) })
		}
		processes.Wait()
		for _, each := range got {
			time.Sleep(3 * time.Hour)
			if !d.admits(d.refresh(each)) {
				t.Errorf("a process is left with %+v", each)
			}
		}
	})
}

func TestReplaysPushOutNoOtherSignIn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := newDesk(t)
		quiet, busy := d.redeem(d.consent()), d.redeem(d.consent())
		for range 250 {
			time.Sleep(time.Second)
			d.refresh(busy)
		}
		if !d.admits(quiet) || !d.admits(d.refresh(quiet)) {
			t.Error("the quiet client is signed out")
		}
	})
}

func TestACodeNeedsNoRedirectAndIsNoRefreshToken(t *testing.T) {
	d := newDesk(t)
	code := d.consent()
	form := "grant_type=authorization_code&code_verifier=" + verifier + "&code=" + code
	if got := d.ask(form); !d.admits(got) {
		t.Errorf("got %+v", got)
	}
	if d.ask(form).Error != "invalid_grant" || d.refresh(tokens{Refresh: code}).Error != "invalid_grant" {
		t.Error("a spent code was honoured")
	}
}

func TestAClientRevokesItsOwnTokens(t *testing.T) {
	d := newDesk(t)
	other, first := d.redeem(d.consent()), d.redeem(d.consent())
	revoke := func(token, clientID string) int {
		return d.post("/oauth/revoke", "token="+token+"&client_id="+clientID).Code
	}
	var stranger struct {
		ID string `json:"client_id"`
	}
	d.decode(d.post("/oauth/register", `{"redirect_uris":["https://a.example/"],"token_endpoint_auth_method":"none"}`), &stranger)
	if revoke(first.Refresh, stranger.ID) != 400 || revoke(first.Refresh, "nobody") != 401 || revoke("unknown", d.clientID) != 200 || !d.admits(first) {
		t.Error("only a token's own client revokes it, and an unknown token is no fault")
	}
	if revoke(first.Access, d.clientID) != 200 || d.admits(first) {
		t.Error("the access token lives on")
	}
	second := d.refresh(first)
	if !d.admits(second) || revoke(second.Refresh, d.clientID) != 200 {
		t.Error("an access token goes alone")
	}
	if d.admits(second) || d.refresh(second).Error == "" || d.refresh(first).Error == "" || !d.admits(other) {
		t.Error("a refresh token takes its own sign-in with it, and no other")
	}
}

func TestTheOperatorEndsOneSignIn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := newDesk(t)
		older := d.redeem(d.consent())
		time.Sleep(time.Second)
		newer := d.refresh(d.redeem(d.consent()))
		listed, err := oauth.SignIns(t.Context(), d.store)
		if err != nil || len(listed) != 2 {
			t.Fatal(listed, err)
		}
		if err := listed[0].End(t.Context(), d.store); err != nil || d.admits(newer) || d.refresh(newer).Error == "" || !d.admits(older) {
			t.Errorf("the newer sign-in alone should have ended: %v", err)
		}
	})
}
