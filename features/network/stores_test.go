package network_test

import (
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	api "github.com/gametable-mcp/gametable/gen/codenamesapi"
	"github.com/gametable-mcp/gametable/internal/lab/gametest"
	"github.com/gametable-mcp/gametable/internal/store/storetest"
)

// balancer sends each request to the next server.
type balancer struct {
	servers []*gametest.Daemon
	turn    atomic.Int64
}

func (b *balancer) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.URL.Host = must(url.Parse(b.servers[int(b.turn.Add(1))%len(b.servers)].URL)).Host
	return http.DefaultTransport.RoundTrip(r)
}

func version(t *testing.T, c client, id string) int {
	return must(c.codenames.GetGameState(t.Context(), &api.GetGameStateInput{GameID: id})).Version
}

func TestTwoServersAreOne(t *testing.T) {
	t.Parallel()
	for name, makeStore := range map[string]func(*testing.T) string{"SQLite": newStore, "PostgreSQL": storetest.Postgres} {
		t.Run(name, func(t *testing.T) {
			store := makeStore(t)
			one, other := listen(t, store), listen(t, store)
			both := connect(t, &mcp.StreamableClientTransport{Endpoint: one.URL + "/mcp", HTTPClient: &http.Client{Transport: &balancer{servers: []*gametest.Daemon{one, other}}}}, scripted(""))
			first, next := connect(t, gametest.HTTP(one.URL, ""), gametest.Options{}), connect(t, gametest.WebSocket(other.URL, ""), gametest.Options{})
			lobby := both.lobby(t)
			next.follow(t, lobby.id, first.touch(t, lobby.id))

			g, due := both.deal(t)
			woken := make(chan *api.CodenamesWaitOutput)
			go func() {
				woken <- must(next.codenames.CodenamesWait(t.Context(), &api.CodenamesWaitInput{GameID: g.id, PlayerToken: g.tokens[due+1]}))
			}()
			given := must(first.codenames.GiveClue(t.Context(), &api.GiveClueInput{GameID: g.id, PlayerToken: g.tokens[due], Word: clue(0), Number: 1}))
			if waited := <-woken; !waited.Due {
				t.Errorf("got %+v", waited)
			}
			// Each of its ten rounds goes to the server that did not ask the question.
			played := must(both.codenames.CodenamesPlayTurn(t.Context(), &api.CodenamesPlayTurnInput{GameID: g.id, PlayerTokens: g.tokens}))
			one.Kill()
			if now := version(t, next, g.id); played.Version != given.Version+9 || now != played.Version {
				t.Errorf("from version %d to %d, and now %d", given.Version, played.Version, now)
			}
		})
	}
}

// This test is not parallel, and .ci/run runs it alone: it crashes the database.
func TestADatabaseRestartLosesNoAcknowledgedMove(t *testing.T) {
	restart := strings.Fields(os.Getenv("TEST_POSTGRES_RESTART"))
	if len(restart) == 0 {
		t.Skip("TEST_POSTGRES_RESTART names no command")
	}
	store := storetest.Postgres(t)
	mover, watcher := connect(t, gametest.HTTP(listen(t, store).URL, ""), gametest.Options{}), connect(t, gametest.WebSocket(listen(t, store).URL, ""), gametest.Options{})
	g := mover.lobby(t)
	seat := must(mover.join(t, g.id, "Ann"))
	touch := mover.touch(t, g.id)
	watcher.follow(t, g.id, touch)

	restarted := make(chan error, 1)
	go func() { restarted <- exec.Command(restart[0], restart[1:]...).Run() }()
	acknowledged, failures := 0, 0
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); {
		done := len(restarted) > 0
		out, err := mover.codenames.CodenamesManage(t.Context(), &api.CodenamesManageInput{Command: "reissue_token", GameID: g.id, PlayerID: seat.PlayerID})
		if err != nil {
			failures++
			continue
		}
		if out.Version <= acknowledged {
			t.Fatalf("version %d was acknowledged, and then %d", acknowledged, out.Version)
		}
		if acknowledged = out.Version; done {
			break
		}
	}
	if err := <-restarted; err != nil || failures == 0 || version(t, watcher, g.id) != acknowledged {
		t.Errorf("restart: %v, with %d failed calls; version %d was acknowledged", err, failures, acknowledged)
	}
	lobby := mover.lobby(t)
	other := connect(t, gametest.WebSocket(listen(t, store).URL, ""), gametest.Options{})
	mover.follow(t, lobby.id, other.touch(t, lobby.id)) // it listens to the database again
}

func TestBackupAndCopyWhileServing(t *testing.T) {
	t.Parallel()
	store := newStore(t)
	key := addKey(t, store, "ann")
	g, due := connect(t, gametest.HTTP(listen(t, store).URL, key), gametest.Options{}).deal(t)
	playsOn := func(t *testing.T, copied string) {
		c := connect(t, gametest.HTTP(listen(t, copied).URL, key), gametest.Options{})
		must(c.codenames.GiveClue(t.Context(), &api.GiveClueInput{GameID: g.id, PlayerToken: g.tokens[due], Word: clue(0), Number: 1}))
		must(c.codenames.GetGameState(t.Context(), &api.GetGameStateInput{GameID: g.id, AtVersion: 2}))
	}
	succeeds := func(t *testing.T, args ...string) {
		if out, complaints, err := run(t, args...); err != nil || !strings.Contains(out, "verified") {
			t.Fatal(out, complaints, err)
		}
	}
	backup := filepath.Join(t.TempDir(), "backup.db")
	succeeds(t, "backup", backup, "--store", store)
	playsOn(t, backup)
	for want, args := range map[string][]string{
		"never replaces a file": {"backup", backup, "--store", store},
		"already holds data":    {"copy", "--to", backup, "--store", store},
		"there is no store":     {"backup", backup + "2", "--store", store + "-typo"},
	} {
		if _, complaints, err := run(t, args...); err == nil || !strings.Contains(complaints, want) {
			t.Errorf("%q: got %q, want %q", args, complaints, want)
		}
	}
	t.Run("to PostgreSQL and back", func(t *testing.T) {
		database, back := storetest.Postgres(t), newStore(t)
		succeeds(t, "copy", "--to", database, "--store", store)
		succeeds(t, "backup", back, "--store", database)
		playsOn(t, database)
		playsOn(t, back)
	})
}

func TestAnEmptyDatabaseIsNeitherBackedUpNorWrittenTo(t *testing.T) {
	t.Parallel()
	database, file := storetest.Postgres(t), filepath.Join(t.TempDir(), "backup.db")
	for _, command := range [][]string{{"backup", file}, {"copy", "--to", file}, {"games", "list"}} {
		if _, complaints, err := run(t, append(command, "--store", database)...); err == nil || !strings.Contains(complaints, "there is no store") {
			t.Errorf("%s: %v, %s", command, err, complaints)
		}
	}
	if _, complaints, _ := run(t, "keys", "add", "ann", "--store", strings.Replace(database, "search_path=", "search_path=typo_", 1)); !strings.Contains(complaints, "create it first") {
		t.Errorf("with a schema that does not exist: %s", complaints)
	}
}

func TestAMistypedDatabaseNamesNoFileAndShowsNoPassword(t *testing.T) {
	t.Parallel()
	store := newStore(t)
	addKey(t, store, "ann")
	for _, typed := range []string{"host=db user=ada password=SECRET", "postgres:/ada:SECRET@db/games", "postgres//ada:SECRET@db/games", "mysql://ada:SECRET@db"} {
		for _, command := range [][]string{
			{"serve", "--store", typed}, {"doctor", "--store", typed}, {"config", "cursor", "--store", typed},
			{"copy", "--store", store, "--to", typed}, {"backup", "--store", store, typed},
		} {
			if said, complaints, err := run(t, command...); err == nil || strings.Contains(said+complaints, "SECRET") {
				t.Errorf("%q: %v, %s%s", command, err, said, complaints)
			}
		}
	}
}
