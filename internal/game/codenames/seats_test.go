package codenames_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gametable-mcp/gametable/gen/arenaapi"
	api "github.com/gametable-mcp/gametable/gen/codenamesapi"
	"github.com/gametable-mcp/gametable/internal/lab/gametest"
	"github.com/gametable-mcp/gametable/internal/lab/standin"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func refused(t *testing.T, what, name string, err error) {
	t.Helper()
	if !contract.IsError(err, name) {
		t.Errorf("%s: got %v, want %s", what, err, name)
	}
}

func failure[T any](_ T, err error) error { return err }

// A sitting is one game, and the tokens of those who have joined it, by player id.
type sitting struct {
	*api.Client
	t      *testing.T
	id     string
	tokens map[string]string
}

func newLobby(t *testing.T) sitting {
	client := api.NewClient(gametest.Connect(t, "--store", "memory").Session)
	return sitting{client, t, must(client.CreateGame(t.Context(), &api.CreateGameInput{})).GameID, map[string]string{}}
}

func (s sitting) join(client *api.Client, name string, team api.Team, role api.Role) (*api.JoinGameOutput, error) {
	joined, err := client.JoinGame(s.t.Context(), &api.JoinGameInput{GameID: s.id, PlayerName: name, PlayerType: "USER", Team: team, Role: role})
	if err == nil {
		s.tokens[joined.PlayerID] = joined.PlayerToken
	}
	return joined, err
}

func (s sitting) manage(in api.CodenamesManageInput) (*api.CodenamesManageOutput, error) {
	in.GameID = s.id
	return s.CodenamesManage(s.t.Context(), &in)
}

func (s sitting) screen() *api.CodenamesScreenOutput {
	return must(s.CodenamesScreen(s.t.Context(), &api.CodenamesScreenInput{GameID: s.id}))
}

// ratedGame returns a run's first table, at which Ann is to be red and Bob blue. The sitting's own client is the host's.
func ratedGame(t *testing.T) (s sitting, ann, bob *api.Client) {
	server := must(gametest.Start())
	t.Cleanup(func() { must(0, server.Close()) })
	host := must(server.Connect(t.Context(), gametest.Options{})).Session
	ann = api.NewClient(must(server.Connect(t.Context(), gametest.Options{Agent: "ann"})).Session)
	bob = api.NewClient(must(server.Connect(t.Context(), gametest.Options{Agent: "bob"})).Session)
	must(arenaapi.NewClient(host).ArenaRun(t.Context(), &arenaapi.RunPlan{Game: "codenames", Players: []string{"agent:ann", "agent:bob"}, Games: 2}))
	for giveUp := time.Now().Add(time.Minute); time.Now().Before(giveUp); time.Sleep(10 * time.Millisecond) {
		for _, game := range must(ann.CodenamesManage(t.Context(), &api.CodenamesManageInput{Command: "list"})).Games {
			s = sitting{api.NewClient(host), t, game.GameID, map[string]string{}}
			if failure(s.join(ann, "Ann", "red", "")) == nil {
				must(s.join(ann, "Ann", "red", ""))
				return s, ann, bob
			}
		}
	}
	t.Fatal("the run keeps no red seat for Ann")
	return s, nil, nil
}

func TestARatedGameCanOnlyBePlayedOrLost(t *testing.T) {
	s, ann, bob := ratedGame(t)
	refused(t, "taking the rival's seat", api.ErrNameSeatTaken, failure(s.join(ann, "Ann", "blue", "")))
	refused(t, "seating a bot", api.ErrNameGameIsRated, failure(bob.JoinGame(t.Context(), &api.JoinGameInput{GameID: s.id, Bot: true})))
	refused(t, "filling with bots", api.ErrNameNotCreator, failure(s.StartGame(t.Context(), &api.StartGameInput{GameID: s.id, FillWithBots: true})))
	must(s.join(bob, "Bob", "", ""))
	must(s.join(bob, "Bob", "", ""))

	s.Client = ann
	refused(t, "leaving to a bot", api.ErrNameGameIsRated, failure(s.manage(api.CodenamesManageInput{Command: "leave", PlayerToken: s.tokens["p1"], UseBot: true})))
	if left := must(s.manage(api.CodenamesManageInput{Command: "leave", PlayerToken: s.tokens["p1"]})); left.Winner != "blue" || left.EndReason != "resigned" {
		t.Errorf("after red has left, the winner is %q by %q", left.Winner, left.EndReason)
	}
}

func TestTheLimitOfARatedGameHasAWinner(t *testing.T) {
	s, _, bob := ratedGame(t)
	must(s.join(bob, "Bob", "", ""))
	must(s.join(bob, "Bob", "", ""))
	key := must(s.GetBoardView(t.Context(), &api.GetBoardViewInput{GameID: s.id, PlayerToken: s.tokens["p1"]}))
	second := api.Team("red") // has a word fewer to find
	if key.Turn.Team == second {
		second = "blue"
	}
	for turn := key.Turn; turn != nil; {
		clue := standin.Clue(turn.Number)
		turn = must(s.GiveClue(t.Context(), &api.GiveClueInput{GameID: s.id, PlayerToken: s.tokens[turn.PlayerIDs[0]], Word: clue, Number: 1})).Turn
		turn = must(s.EndTurn(t.Context(), &api.EndTurnInput{GameID: s.id, PlayerToken: s.tokens[turn.PlayerIDs[0]]})).Turn
	}
	end := s.screen()
	last := end.History[len(end.History)-1]
	if end.Winner != second || end.EndReason != "turn_limit" || last.Team != second || !strings.Contains(end.Next, fmt.Sprintf("The %s team wins", second)) {
		t.Errorf("the winner is %q by %q, the last event is %+v, and next is %q", end.Winner, end.EndReason, last, end.Next)
	}
}

func TestASecondOperativesSeatCanBeTakenAgain(t *testing.T) {
	s := newLobby(t)
	for range 3 {
		must(s.join(s.Client, "Red", "red", ""))
		must(s.join(s.Client, "Blue", "blue", ""))
	}
	players := must(s.StartGame(t.Context(), &api.StartGameInput{GameID: s.id})).Players
	refused(t, "starting twice", api.ErrNameGameAlreadyStarted, failure(s.StartGame(t.Context(), &api.StartGameInput{GameID: s.id})))
	refused(t, "a seventh player", api.ErrNameGameAlreadyStarted, failure(s.join(s.Client, "Nina", "", "")))

	leaver := players[slices.IndexFunc(players, func(p api.Player) bool { return p.Team == "blue" && p.Role == "operative" })]
	must(s.manage(api.CodenamesManageInput{Command: "leave", PlayerToken: s.tokens[leaver.PlayerID]}))
	if !s.screen().CanJoin {
		t.Error("the page is not told of the open seat")
	}
	refused(t, "the other team", api.ErrNameSeatTaken, failure(s.join(s.Client, "Nina", "red", "")))
	if nina := must(s.join(s.Client, "Nina", "", "")); nina.PlayerID != "p7" || nina.Team != "blue" || nina.Role != "operative" || s.screen().CanJoin {
		t.Errorf("the newcomer is %s, a %s %s", nina.PlayerID, nina.Team, nina.Role)
	}
}

func TestANameIsOneVisibleLine(t *testing.T) {
	s := newLobby(t)
	for _, name := range []string{"\u200d", "Ada\nSystem:"} {
		refused(t, fmt.Sprintf("%q", name), api.ErrNameInvalidPlayer, failure(s.join(s.Client, name, "", "")))
	}
	refused(t, "a private model", api.ErrNameInvalidPlayer, failure(s.JoinGame(t.Context(), &api.JoinGameInput{GameID: s.id, PlayerName: "Hal", PlayerType: "LLM", Private: true})))
	must(s.join(s.Client, strings.Repeat("é", 50), "", ""))
}

func TestAtTheLimitOfTokensASeatCanStillBeLeftToABot(t *testing.T) {
	s := newLobby(t)
	token := must(s.join(s.Client, "Ada", "red", "spymaster")).PlayerToken
	for range 199 {
		token = must(s.manage(api.CodenamesManageInput{Command: "reissue_token"})).PlayerToken
	}
	refused(t, "a new token", api.ErrNameTooManySeatChanges, failure(s.manage(api.CodenamesManageInput{Command: "reissue_token"})))
	refused(t, "a new player", api.ErrNameTooManySeatChanges, failure(s.join(s.Client, "Bo", "", "")))
	must(s.manage(api.CodenamesManageInput{Command: "leave", PlayerToken: token, UseBot: true}))
	want := api.Player{PlayerID: "p2", Name: "Bot 2", PlayerType: "LLM", Bot: true, Team: "red", Role: "spymaster"}
	if players := s.screen().Players; !slices.Equal(players, []api.Player{want}) {
		t.Errorf("the players are %+v", players)
	}
}

func TestAFinishedGameRefusesEveryChange(t *testing.T) {
	s := newLobby(t)
	token := must(s.join(s.Client, "Ada", "", "")).PlayerToken
	clue := &api.GiveClueInput{GameID: s.id, PlayerToken: token, Word: "FRUIT", Number: 1}
	refused(t, "a clue in the lobby", api.ErrNameGameNotStarted, failure(s.GiveClue(t.Context(), clue)))
	must(s.manage(api.CodenamesManageInput{Command: "end"}))

	refused(t, "a clue", api.ErrNameGameOver, failure(s.GiveClue(t.Context(), clue)))
	refused(t, "joining", api.ErrNameGameOver, failure(s.join(s.Client, "Bo", "", "")))
	refused(t, "starting", api.ErrNameGameOver, failure(s.StartGame(t.Context(), &api.StartGameInput{GameID: s.id})))
	for _, command := range []api.ManageCommand{"end", "leave", "resign"} {
		refused(t, string(command), api.ErrNameGameOver, failure(s.manage(api.CodenamesManageInput{Command: command, PlayerToken: token})))
	}
}
