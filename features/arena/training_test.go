package arena_test

import (
	"encoding/json"
	"hash/crc32"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/gametable-mcp/gametable/gen/arenaapi"
	"github.com/gametable-mcp/gametable/gen/envapi"
	"github.com/gametable-mcp/gametable/internal/lab/gametest"
	"github.com/gametable-mcp/gametable/internal/lab/standin"
	"github.com/gametable-mcp/gametable/internal/protocol/caller"
)

func startTraining(t *testing.T) (*gametest.Server, *gametest.Client) {
	server := must(gametest.Start("--games", "env"))
	t.Cleanup(func() { _ = server.Close() })
	return server, must(server.Connect(t.Context(), gametest.Options{}))
}

// unreliable replies by the prompt alone, and now and then in a way that is refused.
func unreliable(prompt string) (text, finishReason string) {
	switch crc32.ChecksumIEEE([]byte(prompt)) % 24 {
	case 0:
		return "\x00 I would \x1b rather not.", "stop"
	case 1:
		return `{"move": "Zz9", "guesses": ["ZZZ"], "word": "zzqzz", "number": 1}`, "stop"
	case 2:
		return standin.Move(prompt), "length"
	}
	return "<think>Hm.</think>" + standin.Move(prompt), "stop"
}

func TestTrainingAsksRefusesAndEndsAsTheArenaDoes(t *testing.T) {
	for _, c := range []struct {
		game, opponent, options string
		seatsOfSide             int
		hideLegal               bool
	}{
		{"chess", "bot:Negamax:1", `{"pgn": "1. e4 e5"}`, 1, false},
		{"chess", "random", `{"fen": "4k3/8/8/8/8/8/8/R3K2r w - - 0 1"}`, 1, false},
		{"chess", "random", `{"pgn": "1. d4"}`, 1, true},
		{"codenames", "bot", `{}`, 2, false},
		{"dominion", "bot:militia", `{}`, 1, false},
	} {
		t.Run(c.game, func(t *testing.T) {
			var mu sync.Mutex
			var inArena, inTraining []string
			w := newWorld(t, func(w http.ResponseWriter, call standin.Call) {
				mu.Lock()
				defer mu.Unlock()
				inArena = append(inArena, call.Messages[0].Content+"\n|\n"+call.Prompt())
				text, finishReason := unreliable(call.Prompt())
				standin.Say(w, text, finishReason)
			})
			options := json.RawMessage(c.options)
			report := finish(t, w.client, arenaapi.RunPlan{
				Game: c.game, Players: []string{"model:small", c.opponent}, Games: 2, Seed: "7", Options: options, HideLegalMoves: c.hideLegal,
			})

			_, client := startTraining(t)
			env, points := envapi.NewClient(client.Session), 0.0
			for _, sides := range [][]string{{"me", c.opponent}, {c.opponent, "me"}} {
				seats := slices.Concat(slices.Repeat(sides[:1], c.seatsOfSide), slices.Repeat(sides[1:], c.seatsOfSide))
				now := must(env.EnvReset(t.Context(), &envapi.EnvResetInput{
					Game: c.game, Seeds: []string{"7/0"}, Seats: seats, Options: options, HideLegalMoves: c.hideLegal,
				}))
				for step := now.Steps[0]; step.Seat != 0; step = now.Steps[0] {
					inTraining = append(inTraining, now.Systems[step.System]+"\n|\n"+step.Prompt)
					text, finishReason := unreliable(step.Prompt)
					now = must(env.EnvStep(t.Context(), &envapi.EnvStepInput{IDs: []int{step.ID}, Replies: []string{text}, FinishReasons: []string{finishReason}}))
				}
				points += now.Steps[0].Scores[slices.Index(seats, "me")]
			}

			for _, question := range inTraining {
				if !slices.Contains(inArena, question) {
					t.Fatalf("the arena never asked:\n%s", question)
				}
			}
			rated := standing(*report, "model:small")
			if len(inArena) < 4 || len(inTraining) != len(inArena) || points != float64(rated.Wins)+float64(rated.Draws)/2 {
				t.Errorf("training asked %d times and scored %g; the arena asked %d times, and has %+v", len(inTraining), points, len(inArena), rated)
			}
		})
	}
}

func TestOnlyTheOperatorTrainsAndOnlyOnAsking(t *testing.T) {
	w := newWorld(t, standin.Play)
	server, client := startTraining(t)
	for session, training := range map[*gametest.Client]bool{client: true, w.client: false} {
		for _, tool := range must(session.Session.ListTools(t.Context(), nil)).Tools {
			if strings.HasPrefix(tool.Name, "env_") != training {
				t.Errorf("%s is listed, and training is %v", tool.Name, training)
			}
		}
	}
	keyed := must(server.ConnectAs(t.Context(), caller.Caller{Agent: "ann", Limited: true}, gametest.Options{}))
	_, err := envapi.NewClient(keyed.Session).EnvReset(t.Context(), &envapi.EnvResetInput{Game: "chess", Seeds: []string{""}})
	w.wantRefusal(err, "operator")
}

func TestARefusedCallMovesNoGame(t *testing.T) {
	w := newWorld(t, standin.Play)
	_, client := startTraining(t)
	env := envapi.NewClient(client.Session)
	step := func(ids []int, replies ...string) error {
		_, err := env.EnvStep(t.Context(), &envapi.EnvStepInput{IDs: ids, Replies: replies})
		return err
	}
	before := must(env.EnvReset(t.Context(), &envapi.EnvResetInput{Game: "chess", Seeds: []string{"", ""}})).Steps[0]
	must(env.EnvReset(t.Context(), &envapi.EnvResetInput{Game: "codenames", Seeds: []string{""}}))
	must(0, step([]int{2}, "resign"))
	w.wantRefusal(step([]int{1, 2}, "e4", "e4"), "Game 2 is done")
	w.wantRefusal(step([]int{1, 3}, "e4", "e4"), "one kind")
	w.wantRefusal(step([]int{1, 9}, "e4", "e4"), "Game 9 is not open")
	w.wantRefusal(step([]int{1}, "e4", "e4"), "one for each")

	snapshot := must(env.EnvSave(t.Context(), &envapi.EnvSaveInput{IDs: []int{1}})).Snapshots[0]
	for damaged, want := range map[string]string{snapshot[:len(snapshot)-8]: "not a whole snapshot", "9" + snapshot: "was saved by"} {
		_, err := env.EnvLoad(t.Context(), &envapi.EnvLoadInput{Snapshots: []string{damaged}})
		w.wantRefusal(err, want)
	}
	after := must(env.EnvLoad(t.Context(), &envapi.EnvLoadInput{Snapshots: []string{snapshot}})).Steps[0]
	after.ID = before.ID
	if !reflect.DeepEqual(before, after) {
		t.Errorf("it was %+v, and is %+v", before, after)
	}
}
