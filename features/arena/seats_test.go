package arena_test

import (
	"context"
	"net/http"
	"strings"
	"testing"
	"time"

	api "github.com/gametable-mcp/gametable/gen/tableapi"
	"github.com/gametable-mcp/gametable/internal/lab/gametest"
	"github.com/gametable-mcp/gametable/internal/lab/standin"
	"github.com/gametable-mcp/gametable/internal/protocol/caller"
)

func (w *world) transcript(id string) ([]api.Exchange, error) {
	read, err := w.tables.ReadTranscript(w.Context(), api.TranscriptParams{TableID: id})
	if err != nil {
		return nil, err
	}
	return read.Exchanges, nil
}

func TestAModelPlaysEachGameToItsEnd(t *testing.T) {
	for game, players := range map[string][]string{
		"chess": {"model:small", "bot:Negamax:2"}, "dominion": {"bot:big_money", "model:SMALL"},
		"codenames": {"model:small", "model:small", "random", "model:small"},
	} {
		t.Run(game, func(t *testing.T) {
			w := newWorld(t, standin.Play)
			id := w.create(game, players...).TableID
			if end := w.await(id, ""); end.Status != api.StatusFinished {
				t.Fatalf("%+v\n%s", end, w.server.Log())
			}
			exchanges := must(w.transcript(id))
			if len(exchanges) != w.endpoint.Calls() {
				t.Errorf("%d exchanges are kept of %d", len(exchanges), w.endpoint.Calls())
			}
			for _, e := range exchanges {
				if e.Refused != "" || e.Reasoning != standin.Reasoning || *e.Cost != 0.001 || e.Player != "model:small" {
					t.Fatalf("%+v", e)
				}
			}
		})
	}
}

func TestAModelSpymasterKeepsItsSecrets(t *testing.T) {
	w := newWorld(t, standin.Play)
	made := w.create("codenames", "model:small", "me", "bot", "bot")
	if seen := w.await(made.TableID, made.Seats[1].Token); len(seen.LegalMoves) == 0 {
		t.Fatalf("%+v", seen)
	}
	_, err := w.transcript(made.TableID)
	w.wantRefusal(err, "secret until the game is over")
	if strings.Contains(w.client.Received()+w.server.Log(), "cunning") {
		t.Error("the reasoning has leaked")
	}
}

func TestACutOffReplyIsNeverPlayedAndTheBotStandsIn(t *testing.T) {
	w := newWorld(t, func(w http.ResponseWriter, _ standin.Call) { standin.Say(w, `{"move": "f3"}`, "length") })
	made := w.create("chess", "model:small", "me")
	seen := w.await(made.TableID, made.Seats[1].Token)
	if events := strings.Join(seen.Events, "\n"); w.endpoint.Calls() != 3 || seen.Seats[0].StandIns != 1 || strings.Contains(events, ". f3") {
		t.Errorf("%d calls, %+v", w.endpoint.Calls(), seen)
	}
}

func TestAFailingModelIsToldToTheTableAndCanBeReplaced(t *testing.T) {
	w := newWorld(t, func(w http.ResponseWriter, _ standin.Call) { w.WriteHeader(http.StatusUnauthorized) })
	made := w.create("chess", "model:small", "me")
	seen := must(w.tables.TableView(t.Context(), &api.TableViewInput{TableID: made.TableID, SinceVersion: new(1), WaitSeconds: 45}))
	w.wantText(seen.Next, "the key was refused")
	if replaced := must(w.tables.TableManage(t.Context(), &api.TableManageInput{TableID: made.TableID, Command: api.CommandReplace, Seat: 1, Player: "random"})); replaced.Due[0] != 2 {
		t.Errorf("%+v", replaced)
	}
}

func TestTwoServersPayOnceAndARestartPicksUp(t *testing.T) {
	asked, answer := make(chan struct{}, 9), make(chan struct{})
	w := newWorld(t, func(w http.ResponseWriter, call standin.Call) {
		asked <- struct{}{}
		select {
		case <-answer:
			standin.Play(w, call)
		case <-call.Request.Context().Done():
		}
	})
	made := w.create("chess", "model:small", "me")
	<-asked
	if err := w.server.Restart(); err != nil {
		t.Fatal(err)
	}
	<-asked
	second := must(gametest.Start("--models", w.models, "--store", w.server.Store)) // which takes up the alarm at once
	defer second.Close()
	time.Sleep(300 * time.Millisecond)
	close(answer)
	w.connect(gametest.Options{})
	if seen := w.await(made.TableID, made.Seats[1].Token); len(seen.LegalMoves) == 0 || w.endpoint.Calls() != 2 {
		t.Errorf("%d calls, %+v", w.endpoint.Calls(), seen)
	}
}

func TestTheHostsClientPlaysASamplingSeat(t *testing.T) {
	for _, revision := range []string{"2025-06-18", "2026-07-28"} {
		t.Run(revision, func(t *testing.T) {
			w := newWorld(t, standin.Play)
			_, err := w.tables.TableCreate(t.Context(), creation("dominion", "sampling", "me"))
			w.wantRefusal(err, "no sampling")
			w.connect(gametest.Options{Revision: revision, Sample: func(_ context.Context, _, prompt string) (string, error) { return standin.Move(prompt), nil }})
			made := w.create("dominion", "sampling", "me")
			w.wantText(made.Next, "table_view")
			w.await(made.TableID, made.Seats[1].Token)
			for range 2 {
				moved := must(w.tables.TableMove(t.Context(), &api.TableMoveInput{TableID: made.TableID, Token: made.Seats[1].Token, Move: "buy Copper; end_turn"}))
				if events := strings.Join(moved.Events, "\n"); len(moved.LegalMoves) == 0 || !strings.Contains(strings.ToLower(events), "seat 1") {
					t.Fatalf("%+v", moved)
				}
			}
		})
	}
}

func TestOnlyTheOperatorSpendsByDefault(t *testing.T) {
	w := newWorld(t, standin.Play)
	if models := must(w.tables.ReadGames(t.Context())).Models; len(models) != 1 || models[0] != "small" {
		t.Errorf("the operator is offered %q", models)
	}
	_, err := w.tables.TableCreate(t.Context(), creation("chess", "me", "model:http://127.0.0.1:1/v1"))
	w.wantRefusal(err, "There is no model")
	keyed := api.NewClient(must(w.server.ConnectAs(t.Context(), caller.Caller{Agent: "ann", Limited: true}, gametest.Options{})).Session)
	if games := must(keyed.ReadGames(t.Context())); len(games.Models)+len(games.Providers) != 0 {
		t.Errorf("a keyed agent is offered %q and %q", games.Models, games.Providers)
	}
	w.wantText(must(keyed.ReadGames(t.Context())).ModelsWithheld, "--allow-models")
	_, err = keyed.TableCreate(t.Context(), creation("chess", "me", "model:small"))
	w.wantRefusal(err, "has not allowed")
}
