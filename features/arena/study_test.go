package arena_test

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"math"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/gametable-mcp/gametable/gen/arenaapi"
	"github.com/gametable-mcp/gametable/internal/lab/standin"
)

func (c commandLine) results(run string) (rows []map[string]string) {
	lines := must(csv.NewReader(strings.NewReader(c.must("arena", "export", run, "--results"))).ReadAll())
	for _, line := range lines[1:] {
		row := map[string]string{}
		for i, title := range lines[0] {
			row[title] = line[i]
		}
		rows = append(rows, row)
	}
	return rows
}

func decoded[T any](text string) (value T) {
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		panic(err)
	}
	return value
}

func resigns(w http.ResponseWriter, _ standin.Call) { standin.Say(w, "resign", "stop") }

func TestEveryMatchupHasTheSameOpeningsAlsoWithOptionsAndAsARunGrows(t *testing.T) {
	c, endpoint := withStandIn(t, resigns)
	c.report("run", "chess", "model:small", "model:small", "--games", "4", "--name", "r", "--options", `{"openaiDifficulty": 3}`)
	if grown := c.report("add", "r", "bot:Negamax:1"); grown.Finished != 12 || endpoint.Calls() != 12 {
		t.Errorf("%d calls: %+v", endpoint.Calls(), grown)
	}
	if again := c.report("add", "r", "bot:Negamax:1"); again.Finished != 12 || c.report("resume", "r", "--games", "6").DistinctGames != 18 {
		t.Errorf("%+v", again)
	}
	openings := map[string]int{}
	for _, e := range c.examples("r") {
		if !strings.HasPrefix(e.Opponent, "bot") {
			openings[e.Messages[1].Content]++
		}
	}
	var byDeal [3][]string
	for line := range strings.Lines(c.must("arena", "export", "r", "--pgn")) {
		if round, found := strings.CutPrefix(line, `[Round "`); found {
			byDeal[round[0]-'1'] = append(byDeal[round[0]-'1'], "")
		} else if strings.HasPrefix(line, "1. ") {
			deal := slices.IndexFunc(byDeal[:], func(games []string) bool { return slices.Contains(games, "") })
			byDeal[deal][len(byDeal[deal])-1] = strings.Join(strings.Fields(line)[:6], " ")
		}
	}
	for _, games := range byDeal {
		if len(games) != 6 || len(slices.Compact(games)) != 1 || len(openings) != 3 {
			t.Errorf("%d openings: %q", len(openings), byDeal)
		}
	}
}

func TestCopiesAreNoEvidence(t *testing.T) {
	c, _ := withStandIn(t, resigns)
	report := c.report("run", "chess", "model:small", "bot:Negamax:8", "--games", "20", "--options", `{"fen": "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"}`)
	if report.Finished != 20 || report.DistinctGames != 2 || report.Matchups[0].ToldApart || standing(report, "model:small").Copies != 18 {
		t.Errorf("%+v", report)
	}
	wantPhrases(t, string(report.Conditions[0].Options), "6k1")
}

func TestAMatchupStopsOnceItsPlayersAreToldApart(t *testing.T) {
	c, _ := withStandIn(t, resigns)
	report := c.report("run", "chess", "model:small", "random", "--games", "200", "--until-apart", "--name", "r", "--parallel", "1")
	if report.Finished != 16 || report.Status != arenaapi.RunStatusFinished || !report.Matchups[0].ToldApart {
		t.Errorf("%+v", report)
	}
	wantPhrases(t, c.must("arena", "list"), "16 of 16", "finished")
}

func TestABudgetBuysFinishedGames(t *testing.T) {
	t.Parallel()
	endpoint := standin.Start(standin.Play)
	t.Cleanup(endpoint.Close)
	models, args := "", []string{"run", "codenames", "--budget", "0.4", "--seed", "1"}
	for i := range 6 {
		models, args = models+endpoint.Table(fmt.Sprint("m", i)), append(args, fmt.Sprint("model:m", i))
	}
	report := newCommandLine(t, models).report(args...)
	if t.Logf("%d games for $%g", report.Finished, *report.Cost); report.Finished < 10 || *report.Cost > 0.41 || !strings.Contains(report.Stopped, "budget") {
		t.Errorf("%+v", report)
	}
}

const plan = `
name = "s"
seed = 1
budget = 50
games = 2
players = ["model:small"]

[[game]]
name = "codenames"
players = ["bot"]
cross_play = true

[[game]]
name = "dominion"
players = ["bot:big_money"]
options = { edition = "2E" }
`

func TestAPlanFileIsEstimatedPlayedAndGrown(t *testing.T) {
	c, endpoint := withStandIn(t, standin.Play)
	path, page := writeFile(t, "study.toml", plan), filepath.Join(t.TempDir(), "report.html")
	estimate := decoded[arenaapi.Estimate](c.must("arena", "run", path, "--dry-run", "--json"))
	if estimate.Games != 14 || endpoint.Calls() != 0 || strings.Contains(c.must("arena", "list"), "s.dominion") {
		t.Errorf("%+v", estimate)
	}
	reports := decoded[arenaapi.StudyReport](c.must("arena", "run", path, "--json", "--html", page)).Reports
	calls, estimated := endpoint.Calls(), estimate.Models[0].Calls+estimate.Models[1].Calls
	if t.Logf("%d calls, for an estimate of %d", calls, estimated); reports[0].Finished != 12 || reports[1].Finished != 2 || estimated > 2*calls || calls > 2*estimated {
		t.Errorf("%+v", reports)
	}
	html := string(must(os.ReadFile(page)))
	wantPhrases(t, html, `spymaster \ operative`, "model:small+bot", `class="dark"`, "s.dominion", "2E", reports[0].FirstDay)
	if strings.Contains(html, endpoint.URL) || strings.Contains(html, "%!") {
		t.Error("the page has the endpoint's address, or a fault")
	}
	if c.must("arena", "run", path); endpoint.Calls() != calls {
		t.Error("games were played again")
	}
	c.must("arena", "run", writeFile(t, "more.toml", strings.Replace(plan, `["bot:big_money"]`, `["bot:smithy", "bot:big_money"]`, 1)))
	if rows := c.results("s"); len(rows) != 18 || rows[17]["deal"] != "1" || rows[17]["points_1"] == "" || rows[0]["points_1"] != "" {
		t.Errorf("%d rows: %v", len(rows), rows[len(rows)-1])
	}
	for phrase, text := range map[string]string{
		"another value of seed": strings.Replace(plan, "seed = 1", "seed = 2", 1), "line 3 is not TOML": "\n\nname = “s”", "playrs": "playrs = []" + plan,
	} {
		_, complaints, _ := c.run("arena", "run", writeFile(t, "bad.toml", text))
		wantPhrases(t, complaints, phrase)
	}
}

func TestAnOutsideLibraryRecomputesTheRatingsFromTheResults(t *testing.T) {
	python := os.Getenv("TEST_SKLEARN")
	if python == "" && os.Getenv("TEST_EVERYTHING") == "" {
		t.Skip("set TEST_SKLEARN to a Python that has scikit-learn")
	}
	c, _ := withStandIn(t, func(w http.ResponseWriter, call standin.Call) {
		if _, unrevealed, _ := strings.Cut(call.Prompt(), `"unrevealed":["`); strings.HasPrefix(unrevealed, "S") {
			standin.Say(w, "", "stop")
			return
		}
		standin.Play(w, call)
	})
	report := c.report("run", "codenames", "model:small", "bot", "random", "bot+random", "--games", "12", "--seed", "2", "--name", "r")
	results := writeFile(t, "r.csv", c.must("arena", "export", "r", "--results"))
	if standing(report, "model:small").Forfeits == 0 {
		t.Fatal("nobody forfeited")
	}
	for flag, ratingOf := range map[string]func(arenaapi.Standing) float64{
		"--all": func(s arenaapi.Standing) float64 { return *s.Rating }, "--without-forfeits": func(s arenaapi.Standing) float64 { return s.WithoutForfeits.Rating },
	} {
		outside := map[string]float64{}
		for line := range strings.Lines(string(must(exec.CommandContext(t.Context(), python, "../../docs/examples/recompute.py", results, flag).Output()))) {
			outside[strings.Fields(line)[1]] = must(strconv.ParseFloat(strings.Fields(line)[2], 64))
		}
		for _, s := range report.Players {
			if want := 1000 + outside[s.Player] - outside[report.Anchor]; math.Abs(ratingOf(s)-want) > 1 {
				t.Errorf("%s %s has %.0f, and scikit-learn says %.1f", flag, s.Player, ratingOf(s), want)
			}
		}
	}
}
