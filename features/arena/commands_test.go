package arena_test

import (
	"bytes"
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/gametable-mcp/gametable/gen/arenaapi"
	"github.com/gametable-mcp/gametable/internal/lab/gametest"
	"github.com/gametable-mcp/gametable/internal/lab/standin"
)

// A commandLine runs the real binary, on one store and one models file.
type commandLine struct {
	t           *testing.T
	environment []string
}

func newCommandLine(t *testing.T, models string) commandLine {
	return commandLine{t, []string{"GAMETABLE_STORE=" + filepath.Join(t.TempDir(), "store.db"), "GAMETABLE_MODELS=" + writeFile(t, "models.toml", models), "SMALL_KEY=sk-very-secret"}}
}

func withStandIn(t *testing.T, answer func(http.ResponseWriter, standin.Call), settings ...string) (commandLine, *standin.Server) {
	t.Parallel()
	endpoint := standin.Start(answer)
	t.Cleanup(endpoint.Close)
	return newCommandLine(t, endpoint.Table("small", append(settings, `key_env = "SMALL_KEY"`)...)), endpoint
}

func (c commandLine) run(args ...string) (out, complaints string, err error) {
	cmd := must(gametest.Command(c.t.Context(), args...))
	var stderr bytes.Buffer
	cmd.Env, cmd.Stderr = append(cmd.Env, c.environment...), &stderr
	printed, err := cmd.Output()
	return string(printed), stderr.String(), err
}

func (c commandLine) must(args ...string) string {
	c.t.Helper()
	out, complaints, err := c.run(args...)
	if err != nil {
		c.t.Fatalf("%q: %v\n%s%s", args, err, out, complaints)
	}
	return out
}

func (c commandLine) report(args ...string) (report arenaapi.Report) {
	c.t.Helper()
	if err := json.Unmarshal([]byte(c.must(slices.Concat([]string{"arena"}, args, []string{"--json"})...)), &report); err != nil {
		c.t.Fatal(err)
	}
	return report
}

func standing(report arenaapi.Report, player string) arenaapi.Standing {
	return report.Players[slices.IndexFunc(report.Players, func(s arenaapi.Standing) bool { return s.Player == player })]
}

func TestARunIsReportedAndExported(t *testing.T) {
	c, endpoint := withStandIn(t, standin.Play)
	page := filepath.Join(t.TempDir(), "report.html")
	report := c.report("run", "chess", "model:small", "bot:Negamax:3", "--games", "2", "--seed", "1", "--name", "first", "--html", page)
	small, bot := standing(report, "model:small"), report.Players[0]
	if report.Finished != 2 || small.Losses != 2 || *bot.Rating != 1000 || *small.Rating >= 1000 || small.InputTokens != endpoint.Calls()*standin.InputTokens ||
		small.Measures["centipawn_loss"] <= bot.Measures["centipawn_loss"] || report.Matchups[0].ToldApart {
		t.Errorf("%+v", report)
	}
	html := string(must(os.ReadFile(page)))
	if !strings.Contains(html, "I have a &lt;cunning&gt; plan.") || strings.Contains(html, "<cunning>") || strings.Contains(html, "%!") {
		t.Errorf("%.5000s", html)
	}
	exported := c.must("arena", "export", "first")
	var example arenaapi.Example
	if err := json.NewDecoder(strings.NewReader(exported)).Decode(&example); err != nil || example.Outcome != "loss" || len(example.Messages) != 3 || strings.Count(exported, "\n") != endpoint.Calls() {
		t.Errorf("%+v, %v", example, err)
	}
	pgn := strings.Split(c.must("arena", "export", "first", "--pgn"), "\n\n")
	if !strings.Contains(pgn[0], `[White "model:small"]`) || !strings.Contains(pgn[2], `[Black "model:small"]`) || pgn[1][:14] != pgn[3][:14] {
		t.Errorf("the games are no pair:\n%s", pgn)
	}
	for _, path := range must(filepath.Glob(strings.TrimPrefix(c.environment[0], "GAMETABLE_STORE=") + "*")) {
		if strings.Contains(string(must(os.ReadFile(path)))+html+exported, "sk-very-secret") {
			t.Error("the key has leaked")
		}
	}
}

func TestAnOutageIsNoLossAndAWrongKeyStopsAtOnce(t *testing.T) {
	var status atomic.Int64
	c, endpoint := withStandIn(t, func(w http.ResponseWriter, call standin.Call) {
		if status.Load() == 0 {
			standin.Play(w, call)
			return
		}
		w.Header().Set("retry-after-ms", "1")
		w.WriteHeader(int(status.Load()))
	}, "concurrency = 1")
	status.Store(http.StatusUnauthorized)
	if _, complaints, err := c.run("arena", "run", "codenames", "model:small", "random", "--games", "4", "--name", "r", "--parallel", "1"); err == nil || !strings.Contains(complaints, "SMALL_KEY") || endpoint.Calls() != 1 {
		t.Errorf("after %d calls: %v, %s", endpoint.Calls(), err, complaints)
	}
	status.Store(http.StatusServiceUnavailable)
	_, _, err := c.run("arena", "resume", "r")
	if report := c.report("report", "r"); err == nil || !strings.Contains(report.Stopped, "outage") || report.Unfinished < 3 || standing(report, "model:small").Losses > 0 {
		t.Errorf("%v, %+v", err, report)
	}
	status.Store(0)
	if report := c.report("resume", "r"); report.Finished != 4 || report.Status != arenaapi.RunStatusFinished || report.Stopped != "" {
		t.Errorf("%+v", report)
	}
}

func TestABudgetIsPassedOnlyByCallsInFlight(t *testing.T) {
	c, endpoint := withStandIn(t, standin.Play, "concurrency = 2")
	report := c.report("run", "dominion", "model:small", "bot:big_money", "--games", "4", "--name", "r", "--budget", "0.0095")
	if calls := endpoint.Calls(); calls < 10 || calls > 11 || *report.Cost != float64(calls)/1000 || !strings.Contains(report.Stopped, "budget") {
		t.Errorf("%d calls: %+v", calls, report)
	}
	if report = c.report("resume", "r", "--budget", "5"); report.Finished != 4 || *report.Cost != float64(endpoint.Calls())/1000 || report.Players[0].Measures["turns"] < 10 {
		t.Errorf("%d calls: %+v", endpoint.Calls(), report)
	}
}

func TestTheThirdIllegalReplyForfeitsAndHiddenMovesStayHidden(t *testing.T) {
	c, _ := withStandIn(t, func(w http.ResponseWriter, call standin.Call) {
		standin.Say(w, `{"move": "Ke5"}`, "stop")
		if strings.Contains(strings.ToLower(call.Prompt()), "legal moves") || strings.Contains(call.Prompt(), "legal_moves") {
			t.Error(call.Prompt())
		}
	})
	if s := standing(c.report("run", "chess", "model:small", "random", "--games", "2", "--hide-legal-moves", "--name", "hidden"), "model:small"); s.Illegal != 6 || s.Forfeits != 2 || s.Losses != 2 {
		t.Errorf("%+v", s)
	}
	if lines := strings.Split(c.must("arena", "export", "hidden", "--refused"), "\n"); len(lines) != 7 || !strings.Contains(lines[1], `\"refused\":[`) {
		t.Errorf("the model is not told why: %s", lines)
	}
	c.report("run", "chess", "bot:Negamax:3", "random", "--games", "2", "--name", "shown")
	if both := c.report("report", "hidden", "shown"); standing(both, "random").Games != 4 || !strings.Contains(strings.Join(both.Warnings, " "), "differ in whether legal moves") {
		t.Errorf("%+v", both)
	}
}

func TestOneRoleIsRatedBesideAPartner(t *testing.T) {
	c, endpoint := withStandIn(t, func(w http.ResponseWriter, call standin.Call) {
		if standin.Play(w, call); strings.Contains(call.Prompt(), "assassin\":") {
			t.Error("an operative was shown the key")
		}
	})
	report := c.report("run", "codenames", "model:small", "bot", "--games", "2", "--seed", "1", "--role", "operative")
	if report.Finished != 2 || endpoint.Calls() == 0 || standing(report, "bot").Measures["words_per_clue"] < 1 {
		t.Errorf("%+v", report)
	}
}

func TestAnEnginePlaysFromTheCommandLine(t *testing.T) {
	t.Parallel()
	engine := "uci:" + must(gametest.Binary()) + " uci,nodes=2000"
	if report := newCommandLine(t, "").report("run", "chess", engine, "random", "--games", "2", "--seed", "1"); standing(report, engine).Wins != 2 {
		t.Errorf("%+v", report)
	}
}
