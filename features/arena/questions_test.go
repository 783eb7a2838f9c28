package arena_test

import (
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/gametable-mcp/gametable/gen/arenaapi"
	"github.com/gametable-mcp/gametable/internal/lab/standin"
)

func (c commandLine) examples(args ...string) (examples []arenaapi.Example) {
	for line := range strings.Lines(c.must(append([]string{"arena", "export"}, args...)...)) {
		var example arenaapi.Example
		if err := json.Unmarshal([]byte(line), &example); err != nil {
			c.t.Fatal(err)
		}
		examples = append(examples, example)
	}
	return examples
}

func wantPhrases(t *testing.T, text string, phrases ...string) {
	t.Helper()
	(&world{T: t}).wantText(text, phrases...)
}

func TestAModelMayResignAndIsNotShownWhichMoveMates(t *testing.T) {
	c, _ := withStandIn(t, func(w http.ResponseWriter, _ standin.Call) { standin.Say(w, `{"move": "Resign"}`, "stop") })
	report := c.report("run", "chess", "model:small", "random", "--games", "2", "--name", "r", "--options", `{"fen": "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"}`)
	if s := standing(report, "model:small"); s.Losses != 2 || s.Illegal+s.Forfeits != 0 {
		t.Errorf("%+v", s)
	}
	first := c.examples("r")[0]
	system, prompt := first.Messages[0].Content, first.Messages[1].Content
	if first.Move != "resign" || !strings.Contains(prompt, `"Ra8"`) || strings.Contains(system, "takeback") {
		t.Errorf("%+v", first)
	}
}

func TestARatedClueIsAKnownWord(t *testing.T) {
	c, _ := withStandIn(t, func(w http.ResponseWriter, _ standin.Call) {
		standin.Say(w, `{"word": "CLNUDILALISCBAGUMU", "number": 9}`, "stop")
	})
	if s := standing(c.report("run", "codenames", "model:small", "bot", "--games", "2", "--seed", "1", "--name", "r"), "model:small"); s.Forfeits != 2 {
		t.Errorf("%+v", s)
	}
	wantPhrases(t, c.examples("r", "--refused")[0].Refused, "not in the dictionary")
}

// A model that gives a bot's exported replies must be asked the exported questions, and so play the same game.
func TestABotsExamplesAreTheQuestionsThatAModelGets(t *testing.T) {
	for game, setup := range map[string]struct{ bot, told string }{
		"chess": {"bot:Negamax:1", "points of material"}, "dominion": {"bot:big_money", "fewer turns win"}, "codenames": {"bot", "After 50 turns"},
	} {
		t.Run(game, func(t *testing.T) {
			var lessons atomic.Pointer[[]arenaapi.Example]
			c, endpoint := withStandIn(t, func(w http.ResponseWriter, call standin.Call) {
				lesson := (*lessons.Load())[call.Number-1].Messages
				if call.Messages[0].Content != lesson[0].Content || call.Prompt() != lesson[1].Content {
					t.Errorf("asked:\n%s\nexported:\n%s", call.Prompt(), lesson[1].Content)
					w.WriteHeader(http.StatusUnauthorized)
					return
				}
				standin.Say(w, lesson[2].Content, "stop")
			})
			c.report("run", game, setup.bot, setup.bot, "--games", "2", "--seed", "1", "--name", "taught")
			examples := slices.DeleteFunc(c.examples("taught", "--bots"), func(e arenaapi.Example) bool { return e.Opponent == setup.bot })
			lessons.Store(&examples)
			c.report("run", game, "model:small", setup.bot, "--games", "2", "--seed", "1", "--parallel", "1")
			if e := examples[0]; endpoint.Calls() != len(examples) || e.Player != setup.bot || e.Deal != 1 || e.Move == "" || (e.Role != "") != (game == "codenames") {
				t.Errorf("%d calls for %d examples, such as %+v", endpoint.Calls(), len(examples), e)
			}
			wantPhrases(t, examples[0].Messages[0].Content, setup.told, "Think as much as you need")
		})
	}
}

func TestVariantsOfOneModelAreAskedInTheirOwnWays(t *testing.T) {
	t.Parallel()
	endpoint := standin.Start(func(w http.ResponseWriter, call standin.Call) {
		if call.Model == "terse" {
			standin.Say(w, "a9", "stop")
			return
		}
		standin.Play(w, call)
	})
	t.Cleanup(endpoint.Close)
	c := newCommandLine(t, endpoint.Table("chatty", `memory = "game"`, `view = ["moves"]`)+endpoint.Table("blind", `view = ["braille"]`)+
		endpoint.Table("terse", `view = ["fen"]`, `hide_legal_moves = true`, `system_template = "Be brief."`, `prompt_template = "{you}: {position}{legal_moves}"`))
	c.report("run", "chess", "model:chatty", "model:terse", "bot:Negamax:2", "--games", "2", "--seed", "1", "--name", "r")
	examples := c.examples("r", "--refused")
	terse := slices.IndexFunc(examples, func(e arenaapi.Example) bool { return e.Player == "model:terse" })
	if first := examples[terse].Messages; first[0].Content != "Be brief." || !strings.Contains(first[1].Content, ": FEN: ") || strings.Contains(first[1].Content, ",") {
		t.Errorf("%+v", first)
	}
	wantPhrases(t, examples[terse+1].Messages[1].Content, "was refused")
	second := slices.IndexFunc(examples, func(e arenaapi.Example) bool { return len(e.Messages) == 5 })
	if before, now := examples[second-1].Messages, examples[second].Messages; !slices.Equal(before, now[:3]) || strings.Contains(now[3].Content, "FEN") {
		t.Errorf("%+v does not go on from %+v", now, before)
	}
	if _, complaints, _ := c.run("arena", "run", "chess", "model:blind", "random"); !strings.Contains(complaints, "diagram, fen, moves, picture") {
		t.Error(complaints)
	}
}
