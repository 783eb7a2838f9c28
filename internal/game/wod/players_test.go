package wod_test

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gametable-mcp/gametable/internal/lab/gametest"
	"github.com/gametable-mcp/gametable/internal/protocol/caller"
)

func invited(t *testing.T, server *gametest.Server, storyteller *gametest.Client, characterID int) *gametest.Client {
	t.Helper()
	token := call(t, storyteller, "wod_players", fmt.Sprintf(`{"action": "invite", "character_id": %d}`, characterID)).Field("token").(string)
	place := ok(server.Services.DB.PlaceOf(t.Context(), token))
	return ok(server.ConnectAs(t.Context(), caller.GuestAt(place), gametest.Options{Revision: "2025-11-25"}))
}

// dealSecrets plays one evening, in which all that the player of character 1 may
// not know follows from word and dots. An antagonist's open pool has the same size either way.
func dealSecrets(t *testing.T, word string, dots int) (storyteller, player *gametest.Client) {
	server, storyteller := serve(t, "--games", "wod", "--store", "memory", "--dice-seed", "secrets", "--no-limits")
	play := func(script string) {
		secrets := strings.NewReplacer("WORD", word, "DOTS", fmt.Sprint(dots), "REST", fmt.Sprint(5-dots))
		for line := range strings.Lines(strings.TrimSpace(secrets.Replace(script))) {
			tool, arguments, _ := strings.Cut(strings.TrimSpace(line), " ")
			call(t, storyteller, tool, arguments)
		}
	}
	play(`
		create_character {"name": "Mara", "game_line": "vampire", "traits": {"notes": "WORD"}}
		update_character {"character_id": 1, "updates": {"notes": "Mine"}}
		create_character {"name": "Elsa", "game_line": "werewolf", "concept": "WORD", "wits": DOTS, "traits": {"notes": "WORD", "alertness": REST}}
		create_character {"name": "WORD", "game_line": "mage"}
		wod_chronicles {"action": "create", "name": "WORD"}
		wod_chronicles {"action": "use", "name": "default"}`)
	player = invited(t, server, storyteller, 1)
	play(`
		create_antagonist {"name": "Rocco", "game_line": "vampire", "traits": {"notes": "WORD", "dexterity": DOTS, "brawl": REST, "generation": 1DOTS}}
		create_antagonist {"name": "WORD", "template": "hunter"}
		add_item {"character_id": 2, "item": {"name": "WORD"}}
		award_xp {"character_id": 2, "amount": DOTS, "reason": "WORD"}
		save_world_state {"location": "WORD", "notes": "WORD", "data": {"WORD": DOTS}}
		save_story_progress {"summary": "The docks burn", "shared": true}
		save_story_progress {"summary": "The docks were burnt by WORD"}
		save_story_progress {"summary": "WORD", "shared": true}
		wod_share {"entry_id": 4, "shared": false}
		set_initiative {"scene_id": "docks", "entries": [{"npc_id": 1, "initiative_score": 9}, {"character_id": 1, "initiative_score": 8}, {"character_id": 2, "initiative_score": 7}]}
		set_initiative {"scene_id": "WORD", "entries": [{"npc_id": 2, "initiative_score": DOTS}]}
		roll_wod_pool {"npc_id": 1, "traits": ["dexterity", "brawl"], "secret": false}
		roll_wod_pool {"character_id": 2, "traits": ["wits", "alertness"]}
		wod_attack {"npc_id": 1, "target_character_id": 1}
		roll_wod_pool {"npc_id": 2, "pool_size": DOTS, "reason": "WORD"}
		roll_wod_pool {"pool_size": DOTS, "reason": "WORD", "secret": true}
		roll_wod_pool {"character_id": 1, "pool_size": 1DOTS, "difficulty": 2, "reason": "WORD", "goal": 99, "secret": true}
		wod_history {"action": "undo"}
		wod_history {"action": "redo"}
		apply_damage {"npc_id": 1, "amount": DOTS, "damage_type": "lethal"}
		apply_status_effect {"npc_id": 1, "effect_name": "WORD", "mechanical_effect": {"can_act": false}}
		apply_status_effect {"character_id": 2, "effect_name": "WORD", "mechanical_effect": {"can_act": false}}`)
	return storyteller, player
}

// pry asks for everything by every path, and returns all the answers.
func pry(t *testing.T, c *gametest.Client, tools []*mcp.Tool) (answers []string) {
	note := func(asked string, answer any, err error) {
		answers = append(answers, fmt.Sprintf("%s: %s %v", asked, ok(json.Marshal(answer)), err))
	}
	probes := []string{
		`{}`, `{"character_id": 1}`, `{"character_id": 2}`, `{"character_id": 9}`, `{"npc_id": 1}`, `{"npc_id": 9}`, `{"target_type": "npc", "target_id": 1}`,
		`{"name": "Elsa"}`, `{"name": "Rocco"}`, `{"name": "alpha"}`, `{"name": "alph"}`, `{"chronicle": "alpha"}`, `{"chronicle": "alph"}`,
		`{"scene_id": "docks"}`, `{"scene_id": "alpha"}`, `{"scene_id": "alph"}`, `{"query": "alpha"}`, `{"query": "docks", "limit": 1}`, `{"kind": "world"}`,
		`{"action": "rolls"}`, `{"action": "rolls", "limit": 1, "cursor": 7}`, `{"action": "xp", "character_id": 2}`, `{"action": "undo"}`,
		`{"character_id": 1, "at_version": 2}`, `{"character_id": 2, "at_version": 9}`, `{"scene_id": "docks", "at_version": 18}`,
		`{"npc_id": 1, "traits": ["dexterity"]}`, `{"npc_id": 1, "damage_type": "lethal"}`, `{"npc_id": 1, "virtue_name": "courage"}`,
		`{"character_id": 2, "trait_name": "wits"}`, `{"character_id": 2, "resource_name": "rage"}`, `{"npc_id": 1, "on": "heal"}`,
	}
	for _, tool := range tools {
		schema := string(ok(json.Marshal(tool.InputSchema)))
		for _, arguments := range probes {
			var named map[string]any
			_ = json.Unmarshal([]byte(arguments), &named)
			fits := true
			for name := range named {
				fits = fits && strings.Contains(schema, `"`+name+`":`)
			}
			if fits {
				result, err := c.Session.CallTool(t.Context(), &mcp.CallToolParams{Name: tool.Name, Arguments: named})
				note(tool.Name+arguments, result, err)
			}
		}
	}
	for _, chronicle := range []string{"default", "alpha"} {
		for path := range strings.FieldsSeq("? /characters/1 /characters/2 /antagonists/1 /players/1 /players/2 /scenes/docks /scenes/alpha /story /rolls /screen/first") {
			uri := "wod://chronicles/" + chronicle + strings.TrimPrefix(path, "?")
			result, err := c.Session.ReadResource(t.Context(), &mcp.ReadResourceParams{URI: uri})
			note(uri, result, err)
			note("subscribe "+uri, nil, c.Session.Subscribe(t.Context(), &mcp.SubscribeParams{URI: uri}))
		}
	}
	for _, template := range []string{"", "/characters/{character_id}", "/antagonists/{npc_id}", "/scenes/{scene_id}", "/players/{character_id}"} {
		for _, variable := range []string{"chronicle", "character_id", "npc_id", "scene_id"} {
			result, err := c.Session.Complete(t.Context(), &mcp.CompleteParams{
				Ref: &mcp.CompleteReference{Type: "ref/resource", URI: "wod://chronicles/{chronicle}" + template}, Argument: mcp.CompleteParamsArgument{Name: variable},
			})
			note("complete "+template+" "+variable, result, err)
		}
	}
	prompt, err := c.Session.GetPrompt(t.Context(), &mcp.GetPromptParams{Name: "wod_resume_story"})
	note("prompt", prompt, err)
	return answers
}

var timestamps = regexp.MustCompile(`\d{4}-\d\d-\d\dT[\d:]+Z`)

func TestAPlayerGetsTheSameBytesWhateverTheSecrets(t *testing.T) {
	storyteller, first := dealSecrets(t, "alpha", 1)
	_, second := dealSecrets(t, "omega", 4)
	tools := ok(storyteller.Session.ListTools(t.Context(), nil)).Tools
	one, other := pry(t, first, tools), pry(t, second, tools)
	for i := range one {
		if timestamps.ReplaceAllString(one[i], "") != timestamps.ReplaceAllString(other[i], "") {
			t.Errorf("the secrets show:\n%s\n%s", one[i], other[i])
		}
	}
	all := strings.Join(one, "\n")
	for _, open := range []string{"Notes: Mine", "The docks burn", "1. Rocco: 9", "Rocco, attack on Mara: 5 dice", "Elsa, roll_wod_pool: 5 dice"} {
		if !strings.Contains(all, open) {
			t.Errorf("the player never saw %q", open)
		}
	}
}

func TestAPlayerHearsOnlyOfWhatTheyMaySee(t *testing.T) {
	storyteller, player := dealSecrets(t, "alpha", 1)
	for _, path := range []string{"players/1", "rolls", "story", "characters/1", "scenes/docks"} {
		if err := player.Session.Subscribe(t.Context(), &mcp.SubscribeParams{URI: "wod://chronicles/default/" + path}); err != nil {
			t.Fatal(err)
		}
	}
	call(t, storyteller, "roll_wod_pool", `{"pool_size": 3, "secret": true}`)
	call(t, storyteller, "save_story_progress", `{"summary": "Unshared"}`)
	call(t, storyteller, "apply_damage", `{"npc_id": 1, "amount": 1, "damage_type": "lethal"}`)
	select {
	case uri := <-player.Updates:
		t.Fatalf("a secret updated %s", uri)
	case <-time.After(200 * time.Millisecond):
	}
	call(t, storyteller, "add_item", `{"character_id": 1, "item": {"name": "Stake"}}`)
	select {
	case uri := <-player.Updates:
		if !strings.HasSuffix(uri, "players/1") {
			t.Errorf("an item updated %s", uri)
		}
	case <-time.After(time.Minute):
		t.Fatal("no update")
	}
}

func TestATokenOutlivesARenameButNotARemoval(t *testing.T) {
	server, storyteller := serve(t, "--games", "wod", "--store", "memory", "--no-limits")
	call(t, storyteller, "wod_chronicles", `{"action": "create", "name": "Chicago"}`)
	call(t, storyteller, "wod_chronicles", `{"action": "use", "name": "Chicago"}`)
	call(t, storyteller, "create_character", `{"name": "Mo", "game_line": "mage"}`)
	earlier, player := invited(t, server, storyteller, 1), invited(t, server, storyteller, 1)
	call(t, storyteller, "wod_chronicles", `{"action": "rename", "new_name": "Gary"}`)
	if got := call(t, player, "spend_resource", `{"resource_name": "willpower"}`).Field("chronicle"); got != "Gary" {
		t.Errorf("the player is in %v", got)
	}
	refusal := func(c *gametest.Client, tool, arguments, want string) {
		t.Helper()
		if result := ok(c.Call(t.Context(), tool, json.RawMessage(arguments))); result.Refusal == nil || result.Refusal.Name != want {
			t.Errorf("%s: want %s, got %s", tool, want, result.Text)
		}
	}
	refusal(player, "spend_resource", `{"resource_name": "paradox"}`, "FORBIDDEN")
	refusal(earlier, "wod_player_view", `{}`, "INVALID_TOKEN")
	call(t, storyteller, "wod_players", `{"action": "remove", "character_id": 1}`)
	call(t, storyteller, "wod_history", `{"action": "undo"}`)
	refusal(player, "roll_wod_pool", `{"pool_size": 1}`, "INVALID_TOKEN")
}

func TestTheStoryComesInBoundedPages(t *testing.T) {
	const states = 40
	_, c := serve(t, "--games", "wod", "--store", "memory")
	for i := range states {
		call(t, c, "save_world_state", fmt.Sprintf(`{"location": "place%d.", "data": {"lore": %q}}`, i, strings.Repeat("x", 58_000)))
	}
	if page := call(t, c, "wod_story", `{"limit": 100}`); len(page.Text) > 70_000 || page.Field("next_cursor") == nil {
		t.Errorf("a page of %d bytes, with cursor %v", len(page.Text), page.Field("next_cursor"))
	}
	first := call(t, c, "wod_story", `{"query": "place0"}`)
	second := call(t, c, "wod_story", fmt.Sprintf(`{"query": "place0", "cursor": %v}`, first.Field("next_cursor")))
	if strings.Contains(first.Text, "place0") || !strings.Contains(second.Text, "place0") {
		t.Errorf("want the oldest state on the second page:\n%.200s\n%.200s", first.Text, second.Text)
	}
}

func TestOnlyToolsThatOnlyAddSaySo(t *testing.T) {
	adding := strings.Fields(`add_item apply_status_effect award_xp create_antagonist create_character restore_resource
		roll_contested_action roll_damage_pool roll_soak roll_social_combat save_story_progress`)
	var got []string
	for _, tool := range tools(t, "wod") {
		if !tool.Annotations.ReadOnlyHint && !*tool.Annotations.DestructiveHint {
			got = append(got, tool.Name)
		}
	}
	if fmt.Sprint(got) != fmt.Sprint(adding) {
		t.Errorf("these claim only to add: %v", got)
	}
}
