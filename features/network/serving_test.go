package network_test

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	api "github.com/gametable-mcp/gametable/gen/codenamesapi"
	"github.com/gametable-mcp/gametable/internal/lab/gametest"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
)

func TestEveryRevisionSamplesElicitsAndSubscribesOnBothTransports(t *testing.T) {
	t.Parallel()
	d := listen(t, "memory")
	for name, transport := range transports {
		for _, revision := range contract.Revisions {
			t.Run(name+" "+revision, func(t *testing.T) {
				c := connect(t, transport(d.URL, ""), scripted(revision))
				if got := c.Session.InitializeResult().ProtocolVersion; got != revision {
					t.Errorf("it speaks %s", got)
				}
				g, _ := c.deal(t)
				before := must(c.codenames.GetGameState(t.Context(), &api.GetGameStateInput{GameID: g.id})).Version
				played := must(c.codenames.CodenamesPlayTurn(t.Context(), &api.CodenamesPlayTurnInput{GameID: g.id, PlayerTokens: g.tokens}))
				if played.Version != before+9 || played.StoppedReason != "round_limit" {
					t.Errorf("from version %d: %+v", before, played)
				}
				lobby := c.lobby(t)
				c.follow(t, lobby.id, c.touch(t, lobby.id))
			})
		}
	}
}

func TestForeignHostsAndOriginsAreRefusedOnEveryRoute(t *testing.T) {
	t.Parallel()
	store := filepath.Join(t.TempDir(), "store.db")
	key := addKey(t, store, "ada")
	plain, proxied := listen(t, "memory"), listen(t, store, "--public-url", "https://games.example/")
	for _, route := range []string{"/", "/mcp", "/healthz", "/metrics", "/schemas/"} {
		for _, c := range []struct {
			d       *gametest.Daemon
			headers []string
			foreign bool
		}{
			{plain, nil, false},
			{plain, []string{"Origin", plain.URL}, false},
			{plain, []string{"Host", "games.example"}, true},
			{plain, []string{"Host", "evil.example", "Origin", "http://evil.example"}, true},
			{plain, []string{"Origin", "http://evil.example", "Upgrade", "websocket"}, true},
			{plain, []string{"Origin", proxied.URL}, true},
			{plain, []string{"Origin", "null"}, true},
			{proxied, []string{"Host", "games.example", "Origin", "https://games.example"}, false},
			{proxied, []string{"Origin", "https://games.example:443"}, false},
			{proxied, []string{"Host", "games.example", "Origin", "http://games.example"}, true},
			{proxied, []string{"Host", "games.example.evil.example"}, true},
		} {
			if got := status(t, http.MethodGet, c.d.URL+route, "", c.headers...); (got == http.StatusForbidden) != c.foreign {
				t.Errorf("%s with %q: got %d", route, c.headers, got)
			}
		}
	}
	c := connect(t, gametest.HTTP(proxied.URL, key), gametest.Options{})
	if link := must(c.codenames.CodenamesInvite(t.Context(), &api.CodenamesInviteInput{GameID: c.lobby(t).id})).URL; !strings.HasPrefix(link, "https://games.example/#") {
		t.Errorf("the link is %s", link)
	}
}

func TestAProxyLetsNobodyInWithoutAKey(t *testing.T) {
	t.Parallel()
	_, complaint, err := run(t, "serve", "--store", "memory", "--http", "127.0.0.1:0", "--public-url", "https://games.example")
	if err == nil || !strings.Contains(complaint, "gametable keys add") {
		t.Errorf("with a public URL and no key: %v, %s", err, complaint)
	}
	d := listen(t, "memory")
	for _, route := range []string{"/mcp", "/metrics"} {
		for _, header := range []string{"X-Forwarded-For", "x-forwarded-proto", "Forwarded", "X-Real-IP", "Via", "CF-Connecting-IP"} {
			if got := status(t, http.MethodGet, d.URL+route, "", header, "192.0.2.1"); got != http.StatusUnauthorized {
				t.Errorf("%s with %s: got %d", route, header, got)
			}
		}
	}
}

func TestOtherSitesPagesMaySignInAndNothingElse(t *testing.T) {
	t.Parallel()
	d := listen(t, "memory")
	for route, open := range map[string]bool{
		"/.well-known/oauth-protected-resource/mcp": true, "/.well-known/oauth-authorization-server": true,
		"/oauth/register": true, "/oauth/token": true, "/oauth/revoke": true,
		"/oauth/authorize": false, "/mcp": false, "/.well-known/oauth-protected-resource/../../mcp": false,
	} {
		request := must(http.NewRequestWithContext(t.Context(), http.MethodOptions, d.URL+route, nil))
		request.Header.Set("Origin", "http://localhost:6274")
		answer := must(http.DefaultClient.Do(request)) //nolint:bodyclose // the next line does
		answer.Body.Close()
		if allowed := answer.Header.Get("Access-Control-Allow-Origin") == "*"; allowed != open || (answer.StatusCode == http.StatusForbidden) == open {
			t.Errorf("%s: got %d, %v", route, answer.StatusCode, answer.Header)
		}
	}
}

func TestHealthSchemasAndMetrics(t *testing.T) {
	t.Parallel()
	d := listen(t, "memory")
	c := connect(t, gametest.HTTP(d.URL, ""), gametest.Options{})
	c.lobby(t)
	must(c.codenames.CodenamesManage(t.Context(), &api.CodenamesManageInput{Command: "end", GameID: c.lobby(t).id}))
	refused(t, second(c.join(t, "nowhere", "Ann")), "GAME_NOT_FOUND")
	for route, wants := range map[string][]string{
		"/healthz":  {"ok"},
		"/schemas/": {`"codenames/tools/give_clue.input.json"`},
		"/schemas/codenames/tools/give_clue.input.json": {`"player_token"`},
		"/metrics": {
			`gametable_tool_calls_total{tool="create_game"} 2`, `gametable_tool_errors_total{error="GAME_NOT_FOUND",tool="join_game"} 1`,
			`gametable_tool_duration_seconds_count{tool="create_game"} 2`, `gametable_active_games{game="codenames"} 1`,
			`gametable_active_agents 1`, `gametable_game_duration_seconds_count{game="codenames"} 1`, `gametable_returning_agents_total 0`,
		},
	} {
		_, text := fetch(t, http.MethodGet, d.URL+route, "") //nolint:bodyclose // fetch closes it
		for _, want := range wants {
			if !strings.Contains(text, want) {
				t.Errorf("%s lacks %s", route, want)
			}
		}
	}
}

func TestBadMessagesAreAnsweredAndStalledClientsHoldUpNobody(t *testing.T) {
	t.Parallel()
	d := listen(t, "memory")
	for _, stalled := range []string{"", "POST /mcp HTTP/1.1\r\nHost: loc", "POST /mcp HTTP/1.1\r\nHost: localhost\r\nContent-Length: 999999\r\n\r\n" + strings.Repeat(" ", 70000)} {
		for range 20 {
			conn := must(net.Dial("tcp", strings.TrimPrefix(d.URL, "http://")))
			defer conn.Close()
			must(conn.Write([]byte(stalled)))
		}
	}
	connect(t, gametest.HTTP(d.URL, ""), gametest.Options{}).lobby(t)

	if _, answer := fetch(t, http.MethodPost, d.URL+"/mcp", "{oops"); !strings.Contains(answer, "-32700") { //nolint:bodyclose // fetch closes it
		t.Errorf("got %s", answer)
	}

	socket, _, err := websocket.Dial(t.Context(), d.URL+"/mcp", &websocket.DialOptions{Subprotocols: []string{"mcp"}}) //nolint:bodyclose // Dial owns it
	if err != nil || socket.Subprotocol() != "mcp" {
		t.Fatal(err)
	}
	defer socket.CloseNow() //nolint:errcheck // the test is over
	for _, c := range [][2]string{{"{oops", "-32700"}, {strings.Repeat("x", 5<<20), "larger than 4 MiB"}, {initialize, `"serverInfo"`}} {
		if err := socket.Write(t.Context(), websocket.MessageText, []byte(c[0])); err != nil {
			t.Fatal(err)
		}
		if _, answer, err := socket.Read(t.Context()); !strings.Contains(string(answer), c[1]) {
			t.Errorf("got %s, %v; want %s", answer, err, c[1])
		}
	}
}

func TestALargeBodyIsRefused(t *testing.T) {
	t.Parallel()
	if got := status(t, http.MethodPost, listen(t, "memory").URL+"/mcp", strings.Repeat(" ", 4<<20+1)); got != http.StatusRequestEntityTooLarge {
		t.Errorf("got %d", got)
	}
}

func TestSIGTERMReleasesThoseThatWait(t *testing.T) {
	t.Parallel()
	d := listen(t, newStore(t))
	released := make(chan error)
	for _, transport := range transports {
		for _, revision := range []string{oldRevision, contract.StatelessRevision} {
			c := connect(t, transport(d.URL, ""), gametest.Options{Revision: revision})
			g := c.lobby(t)
			c.follow(t, g.id, c.touch(t, g.id))
			token := must(c.join(t, g.id, "Ann")).PlayerToken
			go func() {
				released <- second(c.Call(t.Context(), "codenames_wait", map[string]any{"game_id": g.id, "player_token": token, "timeout_seconds": 50}))
			}()
		}
	}
	for start := time.Now(); ; time.Sleep(10 * time.Millisecond) {
		if _, text := fetch(t, http.MethodGet, d.URL+"/metrics", ""); strings.Contains(text, "gametable_calls_in_flight 4") { //nolint:bodyclose // fetch closes it
			break
		}
		if time.Since(start) > patience {
			t.Fatal("the calls never arrived")
		}
	}
	start := time.Now()
	if err := d.Cmd.Process.Signal(syscall.SIGTERM); err != nil {
		t.Skip("this system has no SIGTERM")
	}
	for range 4 {
		if err := <-released; err != nil {
			t.Error(err)
		}
	}
	if err := d.Wait(); err != nil || time.Since(start) > patience {
		t.Errorf("after %s: %v\n%s", time.Since(start), err, d.Log())
	}
}

func TestStdioBesideHTTP(t *testing.T) {
	t.Parallel()
	p := must(gametest.Spawn(t.Context(), gametest.Options{}, "serve", "--http", "127.0.0.1:0", "--stdio"))
	defer p.Kill()
	local := client{p.Client, api.NewClient(p.Session)}
	g := local.lobby(t)
	link := must(local.codenames.CodenamesInvite(t.Context(), &api.CodenamesInviteInput{GameID: g.id})).URL
	remote := connect(t, gametest.HTTP(regexp.MustCompile(`^http://[^/]+`).FindString(link), ""), gametest.Options{})
	local.follow(t, g.id, remote.touch(t, g.id))
	if err := p.Close(); err != nil {
		t.Errorf("at the end of its input: %v", err)
	}
}

func TestTLS(t *testing.T) {
	t.Parallel()
	key := must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader))
	template := &x509.Certificate{IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}, NotAfter: time.Now().Add(time.Hour)}
	certificate := must(x509.CreateCertificate(rand.Reader, template, template, &key.PublicKey, key))
	write := func(kind string, der []byte) string {
		file := filepath.Join(t.TempDir(), "file.pem")
		must(0, os.WriteFile(file, pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der}), 0o600))
		return file
	}
	d := listen(t, "memory", "--tls-cert", write("CERTIFICATE", certificate), "--tls-key", write("PRIVATE KEY", must(x509.MarshalPKCS8PrivateKey(key))))
	roots := x509.NewCertPool()
	roots.AddCert(must(x509.ParseCertificate(certificate)))
	for _, http2 := range []bool{false, true} {
		trusting := &http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{RootCAs: roots}, ForceAttemptHTTP2: http2}}
		c := connect(t, &mcp.StreamableClientTransport{Endpoint: fmt.Sprintf("https%s/mcp", d.URL[len("http"):]), HTTPClient: trusting}, gametest.Options{})
		g := c.lobby(t)
		c.follow(t, g.id, c.touch(t, g.id))
	}
}
