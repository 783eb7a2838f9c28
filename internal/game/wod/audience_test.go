package wod_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gametable-mcp/gametable/internal/lab/gametest"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
)

// narrated holds the calls, beside moves, whose results tell in sentences what happened.
var narrated = strings.Split(strings.TrimSpace(`
wod_feed {"character_id": #, "amount": #}
wod_feed {"character_id": #, "amount": 9}
wod_feed {"character_id": #, "from_npc_id": #, "amount": 6}
wod_spend_blood {"character_id": #, "on": "strength", "amount": #}
wod_spend_blood {"character_id": #, "on": "heal", "amount": #}
spend_resource {"character_id": #, "resource_name": "blood", "amount": #}
wod_attack {"npc_id": #, "target_character_id": #, "weapon": "pistol", "defense": "dodge", "bonus": 9}
roll_virtue_check {"character_id": #, "virtue_name": "self-control", "difficulty": 9}
roll_virtue_check {"character_id": #, "virtue_name": "conscience", "difficulty": 9}
apply_status_effect {"character_id": #, "effect_name": "Staked", "duration_value": #, "duration_type": "rounds", "mechanical_effect": {"can_act": false}}
roll_initiative_for_scene {"scene_id": "s#", "actors": [{"character_id": #}]}
get_initiative_order {"scene_id": "s#"}
wod_advance_time {"until": "dusk"}
wod_history {"limit": 3}
wod_history {"action": "undo", "change": 1#}
wod_history {"action": "redo"}
`), "\n")

// prose returns the sentences within a result, by the name of their field.
func prose(value any, field string, into map[string][]string) {
	switch value := value.(type) {
	case map[string]any:
		for name, member := range value {
			prose(member, name, into)
		}
	case []any:
		for _, item := range value {
			prose(item, field, into)
		}
	case string:
		switch field {
		case "notes", "narrative", "warning", "events", "summary", "cannot_act", "modifiers", "effects":
			into[field] = append(into[field], value)
		}
	}
}

func TestAPersonReadsNoProgramsWords(t *testing.T) {
	said := map[string]map[string][]string{contract.AudienceModel: {}, contract.AudiencePerson: {}}
	for audience, sentences := range said {
		for seed := range uint64(4) {
			_, c := serve(t, "--games", "wod", "--store", "memory", "--dice-seed", fmt.Sprint(seed))
			r := rand.New(rand.NewPCG(seed, 2))
			for range 500 {
				tool, arguments := randomMove(r, slices.Concat(narrated, moves))
				result := ok(c.Send(t.Context(), &mcp.CallToolParams{Name: tool, Arguments: arguments, Meta: mcp.Meta{contract.AudienceKey: audience}}))
				prose(result.Raw.StructuredContent, "", sentences)
				if result.Refusal != nil {
					sentences["refusal"] = append(sentences["refusal"], result.Text)
				}
			}
		}
	}
	for field, sentences := range said[contract.AudiencePerson] {
		for _, sentence := range sentences {
			if word := gametest.ProgramWord(sentence); word != "" {
				t.Fatalf("a person reads %q in the %s %q", word, field, sentence)
			}
		}
	}
	for _, field := range []string{"refusal", "notes", "narrative", "summary", "cannot_act"} {
		if gametest.ProgramWord(strings.Join(said[contract.AudienceModel][field], "\n")) == "" {
			t.Errorf("no %s names a tool or an id to a model", field)
		}
	}
}

func TestAPersonIsToldWhoseAttackAChangeWas(t *testing.T) {
	_, c := serve(t, "--games", "wod", "--store", "memory", "--dice-seed", "1")
	send := func(tool string, arguments map[string]any) *gametest.Result {
		return ok(c.Send(t.Context(), &mcp.CallToolParams{Name: tool, Arguments: arguments, Meta: mcp.Meta{contract.AudienceKey: contract.AudiencePerson}}))
	}
	send("create_character", map[string]any{"name": "Mara", "game_line": "mortal"})
	send("create_antagonist", map[string]any{"name": "Rocco", "template": "Sabbat Shovelhead"})
	send("wod_attack", map[string]any{"npc_id": 1, "target_character_id": 1, "bonus": 9})
	said := map[string][]string{}
	prose(send("wod_history", map[string]any{"limit": 1}).Raw.StructuredContent, "", said)
	if got := said["summary"]; len(got) != 1 || !strings.HasPrefix(got[0], "Rocco hits Mara") || strings.Contains(got[0], "Health") {
		t.Errorf("got %q", got)
	}
}
