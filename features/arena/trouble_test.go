package arena_test

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	api "github.com/gametable-mcp/gametable/gen/tableapi"
	"github.com/gametable-mcp/gametable/internal/lab/gametest"
	"github.com/gametable-mcp/gametable/internal/lab/standin"
)

// firstExchanges lets a model open a game of chess, ends the game, and returns its transcript.
func (w *world) firstExchanges(player string) []api.Exchange {
	made := w.create("chess", player, "me")
	w.await(made.TableID, made.Seats[1].Token)
	must(w.tables.TableManage(w.Context(), &api.TableManageInput{TableID: made.TableID, Command: api.CommandEnd}))
	return must(w.transcript(made.TableID))
}

func TestAnUnreadableReplyIsNoIllegalMove(t *testing.T) {
	w := newWorld(t, func(w http.ResponseWriter, call standin.Call) {
		standin.Say(w, []string{`{"move":"e4"} instead of {"move":"f3"}`, `{"move":"e5"}`, "I play e4."}[call.Number-1], "stop")
	})
	if e := w.firstExchanges("model:small"); len(e) != 3 || !e[0].Unreadable || e[1].Unreadable || e[1].Refused == "" || e[2].Refused != "" {
		t.Errorf("%+v", e)
	}
}

func filter(w http.ResponseWriter) {
	fmt.Fprint(w, `{"choices":[{"finish_reason":"content_filter: PROHIBITED_CONTENT"}],"usage":{"prompt_tokens":10,"completion_tokens":1}}`)
}

func TestABotMovesWhereAFilterStopsTheModel(t *testing.T) {
	w := newWorld(t, func(w http.ResponseWriter, _ standin.Call) { filter(w) })
	if e := w.firstExchanges("model:small"); len(e) != 1 || !e[0].Blocked || *e[0].Cost == 0 {
		t.Errorf("%+v", e)
	}
}

func TestOneRefusedPromptLeavesOneGameOfARun(t *testing.T) {
	c, _ := withStandIn(t, func(w http.ResponseWriter, call standin.Call) {
		if call.Number == 1 {
			http.Error(w, `{"error":{"code":"invalid_prompt"}}`, http.StatusBadRequest)
			return
		}
		standin.Play(w, call)
	})
	_, complaints, err := c.run("arena", "run", "codenames", "model:small", "random", "--games", "4", "--parallel", "1", "--name", "r")
	if err == nil || !strings.Contains(complaints, "moderation") || strings.Contains(complaints, "url") {
		t.Errorf("%v\n%s", err, complaints)
	}
	if report := c.report("report", "r"); report.Unfinished != 1 && report.Unfinished != 2 || report.Finished < 2 || standing(report, "model:small").Forfeits > 0 {
		t.Errorf("%+v", report)
	}
}

func TestRefusedPromptsInARowDoNotStopAPlayer(t *testing.T) {
	c, _ := withStandIn(t, func(w http.ResponseWriter, call standin.Call) {
		if call.Number <= 4 {
			http.Error(w, `{"error":{"code":"invalid_prompt"}}`, http.StatusBadRequest)
			return
		}
		standin.Play(w, call)
	})
	if _, _, err := c.run("arena", "run", "codenames", "model:small", "random", "--games", "8", "--parallel", "1", "--name", "r"); err == nil {
		t.Error("the run left games, and did not say so")
	}
	if report := c.report("report", "r"); report.Finished != 4 {
		t.Errorf("%+v", report)
	}
}

func TestATableIsToldOfTheFirstFailureWhileTheModelIsStillAsked(t *testing.T) {
	w := newWorld(t, func(w http.ResponseWriter, call standin.Call) {
		if call.Number > 1 {
			<-call.Request.Context().Done()
		}
		w.WriteHeader(http.StatusInternalServerError)
	})
	made := w.create("chess", "model:small", "me")
	w.wantText(made.Next, "has been asked for")
	seen := must(w.tables.TableView(t.Context(), &api.TableViewInput{TableID: made.TableID, SinceVersion: new(1), WaitSeconds: 45}))
	if seen.AskedSince == "" || !strings.Contains(seen.Delay, "500") || !strings.Contains(seen.Next, "the host can replace it") {
		t.Errorf("%+v", seen)
	}
}

func TestASampledReplyIsTimedAcrossRounds(t *testing.T) {
	const thought = 100 * time.Millisecond
	w := newWorld(t, standin.Play)
	w.connect(gametest.Options{Revision: "2026-07-28", Sample: func(_ context.Context, _, prompt string) (string, error) {
		time.Sleep(thought)
		return standin.Move(prompt), nil
	}})
	if e := w.firstExchanges("sampling"); len(e) != 1 || e[0].Seconds < thought.Seconds() || e[0].Cost != nil {
		t.Errorf("%+v", e)
	}
}
