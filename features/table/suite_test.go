// Package table_test is the conformance suite of the match layer: every game of
// turns passes all of it, through the six table tools.
package table_test

import (
	"encoding/json"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	api "github.com/gametable-mcp/gametable/gen/tableapi"
	"github.com/gametable-mcp/gametable/internal/lab/gametest"
	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
)

// A game is what the suite must be told of one.
type game struct {
	name  string
	seats int
	// bot is a quick one.
	bot string
	// options shorten a game, where that is possible.
	options string
	// ownView reads a table through the game's own tools.
	ownView func(id, token string) (tool string, arguments map[string]any)
	// redeal changes all that the seat cannot know. It is nil for a game without secrets.
	redeal func(w *world, id string, seat int)
}

var games = []game{
	{"chess", 2, "bot:Negamax:1", `{"fen": "4k3/pp6/8/8/8/8/PP6/R3K3 w - - 70 60"}`, func(id, token string) (string, map[string]any) {
		return "get_board_state", map[string]any{"sessionId": id, "playerToken": token}
	}, nil},
	{"codenames", 4, "bot", `{"strict_rules": true}`, func(id, token string) (string, map[string]any) {
		return "get_board_view", map[string]any{"game_id": id, "player_token": token}
	}, redealCodenames},
	{"dominion", 2, "bot:big_money", `{"kingdomCards": ["Militia", "Moat", "Chapel"]}`, func(id, token string) (string, map[string]any) {
		return "game_observe", map[string]any{"gameId": id, "playerToken": token, "since_version": 0}
	}, redealDominion},
}

type world struct {
	*testing.T
	game
	server *gametest.Server
	// host is the agent ann.
	host   client
	chance *rand.Rand
	clues  int
}

type client struct {
	*api.Client
	raw *gametest.Client
}

func forEachGame(t *testing.T, test func(*world)) {
	t.Parallel()
	for _, g := range games {
		t.Run(g.name, func(t *testing.T) {
			t.Parallel()
			test(newWorld(t, g))
		})
	}
}

func newWorld(t *testing.T, g game, flags ...string) *world {
	w := &world{T: t, game: g, server: must(gametest.Start(append(flags, "--no-limits")...)), chance: rand.New(rand.NewPCG(1, 2))}
	t.Cleanup(func() { must(0, w.server.Close()) })
	w.host = w.agent("ann")
	return w
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func second[T any](_ T, err error) error { return err }

func (w *world) connect(who caller.Caller) client {
	raw := must(w.server.ConnectAs(w.Context(), who, gametest.Options{}))
	return client{api.NewClient(raw.Session), raw}
}

func (w *world) agent(name string) client { return w.connect(caller.Caller{Agent: name}) }

// guest returns the client of a credential's bearer, or the reason why the gate would keep it out.
func (w *world) guest(credential string) (client, error) {
	find := w.server.Services.DB.PlaceOf
	if strings.HasPrefix(credential, "invite_") {
		find = w.server.Services.DB.InvitedTo
	}
	place, err := find(w.Context(), credential)
	if err != nil {
		return client{}, err
	}
	return w.connect(caller.GuestAt(place)), nil
}

func (w *world) restart() {
	must(0, w.server.Restart())
	w.host = w.agent("ann")
}

// setup seats the given players first, and the last of them in every seat that is left.
func (w *world) setup(players ...string) *api.TableCreateInput {
	in := &api.TableCreateInput{Game: w.name, Seed: "conformance", Options: json.RawMessage(w.options)}
	for i := range max(w.seats, len(players)) {
		in.Seats = append(in.Seats, api.SeatRequest{Player: players[min(i, len(players)-1)]})
	}
	return in
}

// A sitting is a table, and the tokens of its seats.
type sitting struct {
	*world
	id     string
	tokens map[int]string
}

func (w *world) open(in *api.TableCreateInput) *sitting {
	table := must(w.host.TableCreate(w.Context(), in))
	s := &sitting{w, table.TableID, map[int]string{}}
	for _, seat := range table.Seats {
		s.tokens[seat.Seat] = seat.Token
	}
	return s
}

// withBen returns a game of people in play, where the agent ben has joined seat 2.
func (w *world) withBen() (*sitting, client) {
	in := w.setup("me")
	in.Seats[1].Player = "open"
	s, ben := w.open(in), w.agent("ben")
	s.tokens[2] = must(ben.TableJoin(w.Context(), &api.TableJoinInput{TableID: s.id, Name: "Ben"})).Token
	return s, ben
}

func (s *sitting) view(seat int) *api.Table {
	return must(s.host.TableView(s.Context(), &api.TableViewInput{TableID: s.id, Token: s.tokens[seat]}))
}

func (s *sitting) wait(seat int) *api.Table {
	return must(s.host.TableView(s.Context(), &api.TableViewInput{TableID: s.id, Token: s.tokens[seat], WaitSeconds: 120}))
}

func (s *sitting) manage(in api.TableManageInput) (*api.HostedTable, error) {
	in.TableID = s.id
	return s.host.TableManage(s.Context(), &in)
}

func (s *sitting) move(seat int, move string, version int) (*api.Table, error) {
	return s.host.TableMove(s.Context(), &api.TableMoveInput{TableID: s.id, Token: s.tokens[seat], Move: move, ExpectedVersion: version})
}

// choose picks a move from a reply alone.
func (w *world) choose(view *api.Table) string {
	if len(view.LegalMoves) > 0 {
		return view.LegalMoves[w.chance.IntN(len(view.LegalMoves))]
	}
	w.clues++
	return "zq" + string(rune('a'+w.clues%26)) + string(rune('a'+w.clues/26)) + " 2"
}

// step makes a random move for a seat that is due, and reports whether there was one.
func (s *sitting) step() bool {
	due := s.view(0).Due
	if len(due) > 0 {
		view := s.view(due[0])
		must(s.move(due[0], s.choose(view), view.Version))
	}
	return len(due) > 0
}

func (s *sitting) playUntilDue(seat int) {
	for !slices.Contains(s.view(0).Due, seat) {
		if !s.step() {
			s.Fatalf("the game ended before seat %d was due", seat)
		}
	}
}

// allAreTold requires a notice in the history of an onlooker, of seat 1, and of the game's own tools.
func (s *sitting) allAreTold(notice string) {
	s.Helper()
	for _, seat := range []int{0, 1} {
		events := must(s.host.TableView(s.Context(), &api.TableViewInput{TableID: s.id, Token: s.tokens[seat], SinceVersion: new(0)})).Events
		s.contains(strings.Join(events, "\n"), notice)
	}
	tool, arguments := s.ownView(s.id, s.tokens[1])
	s.contains(must(s.host.raw.Call(s.Context(), tool, arguments)).Text, notice)
}

func (w *world) contains(text, want string) {
	w.Helper()
	if !strings.Contains(text, want) {
		w.Errorf("%q is not in:\n%s", want, text)
	}
}

func (w *world) equal(got, want any) {
	w.Helper()
	if got, want := string(must(json.Marshal(got))), string(must(json.Marshal(want))); got != want {
		w.Errorf("got  %s\nwant %s", got, want)
	}
}

func (w *world) refused(err error, name string) {
	w.Helper()
	if !contract.IsError(err, name) {
		w.Errorf("got %v, want %s", err, name)
	}
}

func scores(table *api.Table) (all []float64) {
	for _, seat := range table.Seats {
		if seat.Score != nil {
			all = append(all, *seat.Score)
		}
	}
	return all
}
