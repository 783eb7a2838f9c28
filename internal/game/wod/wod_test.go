package wod_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gametable-mcp/gametable/gen/wodapi"
	"github.com/gametable-mcp/gametable/internal/game/wod/bestiary"
	"github.com/gametable-mcp/gametable/internal/lab/gametest"
)

func ok[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func serve(t *testing.T, flags ...string) (*gametest.Server, *gametest.Client) {
	t.Helper()
	server := ok(gametest.Start(flags...))
	t.Cleanup(func() { _ = server.Close() })
	return server, ok(server.Connect(t.Context(), gametest.Options{}))
}

func call(t *testing.T, c *gametest.Client, tool, arguments string) *gametest.Result {
	t.Helper()
	result := ok(c.Call(t.Context(), tool, json.RawMessage(arguments)))
	if result.Refusal != nil {
		t.Fatalf("%s %s: %s", tool, arguments, result.Text)
	}
	return result
}

func tools(t *testing.T, games string) []*mcp.Tool {
	_, c := serve(t, "--games", games, "--store", "memory")
	return slices.DeleteFunc(ok(c.Session.ListTools(t.Context(), nil)).Tools, func(tool *mcp.Tool) bool {
		return !strings.HasPrefix(tool.Description, "World of Darkness")
	})
}

func TestTheToolListIsSmall(t *testing.T) {
	size, all := 0, tools(t, "wod")
	for _, tool := range all {
		size += len(tool.Name) + len(tool.Description) + len(ok(json.Marshal(tool.InputSchema)))
		if tool.Name != "create_antagonist" {
			continue
		}
		for _, template := range bestiary.All() {
			if !strings.Contains(string(ok(json.Marshal(tool.InputSchema))), template.Key()) {
				t.Errorf("create_antagonist doesn't mention %s", template.Key())
			}
		}
	}
	t.Logf("%d tools in %d bytes", len(all), size)
	if len(all) != 57 || size > 36_500 {
		t.Error("want 57 tools in at most 36,500 bytes")
	}
}

func TestTheTwoSetsShareOnlyTheInitiativeTools(t *testing.T) {
	state, combat := tools(t, "wod-state"), tools(t, "wod-combat")
	var both []string
	for _, tool := range combat {
		if slices.ContainsFunc(state, func(other *mcp.Tool) bool { return other.Name == tool.Name }) {
			both = append(both, tool.Name)
		}
	}
	slices.Sort(both)
	if want := []string{"advance_turn", "get_current_turn", "get_initiative_order", "set_initiative"}; !slices.Equal(both, want) || len(state) != 45 || len(combat) != 16 {
		t.Errorf("%d state tools and %d combat tools share %v", len(state), len(combat), both)
	}
}

func TestConcurrentSpendsNeverOverdraw(t *testing.T) {
	first, c := serve(t, "--games", "wod")
	other := ok(gametest.Spawn(t.Context(), gametest.Options{}, "--games", "wod", "--store", first.Store))
	defer other.Kill()
	call(t, c, "create_character", `{"name": "Elder", "game_line": "vampire", "generation": 7}`)
	call(t, c, "award_xp", `{"character_id": 1, "amount": 100}`)

	var spent, bought atomic.Int64
	var group sync.WaitGroup
	for i := range 30 {
		api := wodapi.NewClient([]*gametest.Client{c, other.Client}[i%2].Session)
		tally := func(count *atomic.Int64, refusal string, err error) {
			if refused, is := errors.AsType[*wodapi.Error](err); err == nil {
				count.Add(1)
			} else if !is || refused.Name != refusal {
				t.Error(err)
			}
		}
		group.Go(func() {
			_, err := api.SpendResource(t.Context(), &wodapi.SpendResourceInput{CharacterID: 1, ResourceName: "blood", Amount: 1})
			tally(&spent, wodapi.ErrNameNotEnough, err)
			_, err = api.ImproveTrait(t.Context(), &wodapi.ImproveTraitInput{CharacterID: 1, TraitName: "brawl", NewRating: 1})
			tally(&bought, wodapi.ErrNameCannotImprove, err)
		})
	}
	group.Wait()
	sheet := call(t, other.Client, "get_character", `{"character_id": 1}`)
	if spent.Load() != 20 || bought.Load() != 1 || fmt.Sprint(sheet.Field("blood_current"), "/", sheet.Field("xp")) != "0/97" {
		t.Errorf("%d spends and %d improvements went through, leaving:\n%s", spent.Load(), bought.Load(), sheet.Text)
	}
}

func TestARepeatedRequestRollsOnce(t *testing.T) {
	server, c := serve(t, "--games", "wod")
	call(t, c, "create_character", `{"name": "Jo", "game_line": "mortal"}`)
	var texts [2]string
	for i := range texts {
		roll := &wodapi.RollWodPoolInput{CharacterID: 1, PoolSize: new(30), SpendWillpower: true}
		ok(wodapi.NewClient(c.Session).RollWodPool(t.Context(), roll, wodapi.WithRequestID("once"), wodapi.WithText(&texts[i])))
		if err := server.Restart(); err != nil {
			t.Fatal(err)
		}
		c = ok(server.Connect(t.Context(), gametest.Options{}))
	}
	if texts[0] != texts[1] || !strings.Contains(call(t, c, "get_character", `{"character_id": 1}`).Text, "Willpower: 4/5") {
		t.Errorf("the repeat differs:\n%s\n%s", texts[0], texts[1])
	}
}

func TestUnseededDiceDiffer(t *testing.T) {
	roll := func() string {
		_, c := serve(t, "--games", "wod", "--store", "memory")
		return call(t, c, "roll_wod_pool", `{"pool_size": 30}`).Text
	}
	if first := roll(); first == roll() {
		t.Errorf("two servers rolled %s", first)
	}
}

func TestSubscribersHearOfTheirOwnResource(t *testing.T) {
	server, c := serve(t, "--games", "wod", "--store", "memory")
	call(t, c, "create_character", `{"name": "Jo", "game_line": "mortal"}`)
	call(t, c, "create_antagonist", `{"name": "Rocco", "template": "cultist"}`)
	watcher := ok(server.Connect(t.Context(), gametest.Options{Revision: "2025-11-25"}))
	for _, path := range []string{"characters/1", "antagonists/1", "rolls", "story"} {
		if err := watcher.Session.Subscribe(t.Context(), &mcp.SubscribeParams{URI: "wod://chronicles/default/" + path}); err != nil {
			t.Fatal(err)
		}
	}
	for _, step := range [][3]string{
		{"roll_wod_pool", `{"pool_size": 3}`, "rolls"},
		{"spend_resource", `{"character_id": 1, "resource_name": "willpower"}`, "characters/1"},
		{"remove_antagonist", `{"npc_id": 1}`, "antagonists/1"},
		{"save_story_progress", `{"summary": "Dawn"}`, "story"},
	} {
		call(t, c, step[0], step[1])
		select {
		case uri := <-watcher.Updates:
			if !strings.HasSuffix(uri, "/"+step[2]) {
				t.Errorf("%s updated %s", step[0], uri)
			}
		case <-time.After(time.Minute):
			t.Fatalf("no update after %s", step[0])
		}
	}
}

func TestCompletions(t *testing.T) {
	_, c := serve(t, "--games", "wod", "--store", "memory")
	call(t, c, "wod_chronicles", `{"action": "create", "name": "Chicago"}`)
	call(t, c, "set_initiative", `{"chronicle": "Chicago", "scene_id": "docks", "entries": [{"actor_name": "Dog", "initiative_score": 1}]}`)
	for argument, want := range map[mcp.CompleteParamsArgument]string{{Name: "chronicle", Value: "chi"}: "Chicago", {Name: "scene_id", Value: "d"}: "docks"} {
		result := ok(c.Session.Complete(t.Context(), &mcp.CompleteParams{
			Ref: &mcp.CompleteReference{Type: "ref/resource", URI: "wod://chronicles/{chronicle}/scenes/{scene_id}"}, Argument: argument,
			Context: &mcp.CompleteContext{Arguments: map[string]string{"chronicle": "Chicago"}},
		}))
		if !slices.Equal(result.Completion.Values, []string{want}) {
			t.Errorf("%v completes to %v", argument, result.Completion.Values)
		}
	}
}

func TestBadFlagsStopTheServer(t *testing.T) {
	for flag, words := range map[string]string{"--wod-rules=v5": "not one of house, v20", "--chronicle=???": "needs a letter or a digit"} {
		if _, err := gametest.Start(flag); err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("%s: %v", flag, err)
		}
	}
}
