package wod_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/gametable-mcp/gametable/internal/game/wod"
	"github.com/gametable-mcp/gametable/internal/game/wod/chronicle"
	"github.com/gametable-mcp/gametable/internal/lab/gametest"
	"github.com/gametable-mcp/gametable/internal/protocol/caller"
)

// moves holds a call of each kind that changes a chronicle. Each # becomes a small number.
var moves = strings.Split(strings.TrimSpace(`
create_character {"name": "Kin #", "game_line": "vampire"}
create_character {"name": "Kin #", "game_line": "werewolf"}
create_antagonist {"name": "Foe #", "template": "nephandus"}
update_character {"character_id": #, "updates": {"name": "Kin #", "stamina": #}}
remove_antagonist {"npc_id": #}
wod_retire_character {"character_id": #}
wod_retire_character {"character_id": #, "restore": true}
apply_damage {"character_id": #, "amount": #, "damage_type": "lethal"}
wod_heal {"character_id": #, "amount": #}
award_xp {"character_id": #, "amount": #0}
improve_trait {"character_id": #, "trait_name": "brawl"}
apply_status_effect {"npc_id": #, "effect_name": "Dazed", "duration_value": #, "mechanical_effect": {"dice_penalty": 1, "a": "<b>"}}
remove_status_effect {"effect_id": #}
add_item {"character_id": #, "item": {"name": "Stake"}}
update_item {"item_id": #, "updates": {"quantity": #}}
remove_item {"item_id": #}
save_world_state {"location": "Café #", "data": {"moon": [#, "<&>"]}}
save_story_progress {"summary": "Night #"}
roll_initiative_for_scene {"scene_id": "s#", "actors": [{"character_id": #}, {"npc_id": #}]}
advance_turn {"scene_id": "s#"}
advance_turn {"scene_id": "s1"}
wod_end_scene {"scene_id": "s#"}
roll_wod_pool {"character_id": #, "pool_size": #, "spend_willpower": true}
roll_magick_effect {"npc_id": #, "spheres": ["mind"], "is_coincidental": false, "difficulty": 10}
change_form {"character_id": #, "target_form": "Crinos"}
wod_history {"action": "undo", "count": #}
`), "\n")

func randomMove(r *rand.Rand, moves []string) (tool string, arguments json.RawMessage) {
	move := moves[r.IntN(len(moves))]
	for strings.Contains(move, "#") {
		move = strings.Replace(move, "#", fmt.Sprint(1+r.IntN(3)), 1)
	}
	tool, rest, _ := strings.Cut(move, " ")
	return tool, json.RawMessage(rest)
}

func shelfOf(server *gametest.Server) chronicle.Shelf {
	return chronicle.Shelf{Store: server.Services.Store, DB: server.Services.DB, Agent: caller.Local}
}

// standing is what an undo must restore: all but the logs and the ids given out.
func standing(a chronicle.Archive) string {
	a.History, a.Rolls, a.Last = nil, nil, chronicle.LastIDs{}
	return string(ok(json.Marshal(a)))
}

func file(a *chronicle.Archive) *bytes.Buffer {
	var written bytes.Buffer
	ok(0, a.Write(&written))
	return &written
}

// TestRandomPlayCanBeMovedAndUndone plays at random, moves the chronicle to
// another store, and there undoes it step by step to the very beginning.
func TestRandomPlayCanBeMovedAndUndone(t *testing.T) {
	for seed := range uint64(3) {
		server, c := serve(t, "--games", "wod", "--store", "memory", "--dice-seed", "x")
		call(t, c, "roll_wod_pool", `{"pool_size": 1}`)
		now := ok(shelfOf(server).Export(t.Context(), wod.DefaultChronicle))
		past := []string{standing(*now)}
		r := rand.New(rand.NewPCG(seed, 1))
		for range 200 {
			tool, arguments := randomMove(r, moves)
			result, before := ok(c.Call(t.Context(), tool, arguments)), now
			now = ok(shelfOf(server).Export(t.Context(), wod.DefaultChronicle))
			switch {
			case result.Refusal != nil:
				if result.Refusal.Name == "INTERNAL" || file(now).String() != file(before).String() {
					t.Fatalf("%s %s was refused badly: %s", tool, arguments, result.Text)
				}
				continue
			case tool == "wod_history":
				past = past[:len(past)-len(result.Field("undone").([]any))]
			case len(now.History) > len(before.History):
				past = append(past, standing(*now))
			}
			if standing(*now) != past[len(past)-1] || fmt.Sprint(result.Field("version")) != fmt.Sprint(1+len(now.History)) {
				t.Fatalf("seed %d: %s %s left a wrong state or version: %s", seed, tool, arguments, result.Text)
			}
		}

		moved, c2 := serve(t, "--games", "wod", "--store", "memory", "--dice-seed", "x")
		ok(shelfOf(moved).Import(t.Context(), ok(chronicle.ReadArchive(file(now))), ""))
		if file(ok(shelfOf(moved).Export(t.Context(), wod.DefaultChronicle))).String() != file(now).String() {
			t.Fatalf("seed %d: the chronicle changed on its way", seed)
		}
		for _, read := range []string{
			`wod_history {"limit": 100}`, `wod_story {"kind": "story"}`, `roll_wod_pool {"pool_size": 9}`, `get_character_by_name {"name": "Kin 1"}`,
			`get_character {"character_id": 2, "at_version": 30}`, `get_antagonist {"npc_id": 1, "at_version": 20}`,
		} {
			tool, arguments, _ := strings.Cut(read, " ")
			if here, there := ok(c.Call(t.Context(), tool, json.RawMessage(arguments))), ok(c2.Call(t.Context(), tool, json.RawMessage(arguments))); here.Text != there.Text {
				t.Errorf("seed %d, %s:\n%s\nbecame\n%s", seed, read, here.Text, there.Text)
			}
		}
		for i := len(past) - 2; i >= 0; i-- {
			call(t, c2, "wod_history", `{"action": "undo"}`)
			if standing(*ok(shelfOf(moved).Export(t.Context(), wod.DefaultChronicle))) != past[i] {
				t.Fatalf("seed %d: undoing to step %d left a wrong state", seed, i)
			}
		}
	}
}

// TestChangesCanBeUndoneInAnyAllowedOrder picks changes to undo and redoes them in the midst of random play.
// Every state must pass an import's checks, a redo must restore it, and undoing all must leave nothing.
func TestChangesCanBeUndoneInAnyAllowedOrder(t *testing.T) {
	emptyParts := regexp.MustCompile(`,?"\w+":\{\}|\{"character_id":\d+,"items":\[\]\},?|,`)
	for seed := range uint64(4) {
		server, c := serve(t, "--games", "wod", "--store", "memory", "--dice-seed", "x")
		elsewhere, _ := serve(t, "--games", "wod", "--store", "memory")
		export := func() *chronicle.Archive { return ok(shelfOf(server).Export(t.Context(), wod.DefaultChronicle)) }
		state := func() string { return emptyParts.ReplaceAllString(standing(*export()), "") }
		try := func(tool string, arguments json.RawMessage) bool {
			result := ok(c.Call(t.Context(), tool, arguments))
			if result.Refusal != nil && result.Refusal.Name == "INTERNAL" {
				t.Fatalf("seed %d: %s %s: %s", seed, tool, arguments, result.Text)
			}
			return result.Refusal == nil
		}
		call(t, c, "roll_wod_pool", `{"pool_size": 1}`)
		empty, r, picked := state(), rand.New(rand.NewPCG(seed, 3)), 0
		for i := range 250 {
			try(randomMove(r, append(moves[:len(moves)-1:len(moves)-1], `wod_history {"action": "redo"}`)))
			before, version := state(), ok(shelfOf(server).Open(t.Context(), wod.DefaultChronicle)).Version
			if r.IntN(2) == 0 || !try("wod_history", fmt.Appendf(nil, `{"action": "undo", "change": %d}`, max(1, version-1-r.IntN(12)))) {
				continue
			}
			picked++
			copied := ok(shelfOf(elsewhere).Import(t.Context(), ok(chronicle.ReadArchive(file(export()))), fmt.Sprint("copy ", i)))
			if own := ok(shelfOf(server).Open(t.Context(), wod.DefaultChronicle)); own.Undoable != copied.Undoable || own.Redoable != copied.Redoable {
				t.Fatalf("seed %d: %+v became %+v", seed, own.Head, copied)
			}
			if r.IntN(2) == 0 {
				call(t, c, "wod_history", `{"action": "redo"}`)
				if after := state(); after != before {
					t.Fatalf("seed %d: a redo left\n%s\nand not\n%s", seed, after, before)
				}
			}
		}
		last, undone := state(), 0
		for try("wod_history", json.RawMessage(`{"action": "undo"}`)) {
			undone++
		}
		if picked < 10 || state() != empty {
			t.Fatalf("seed %d: after %d picks, undoing all left %s", seed, picked, state())
		}
		for range undone {
			call(t, c, "wod_history", `{"action": "redo"}`)
		}
		if state() != last {
			t.Fatalf("seed %d: redoing all left another state", seed)
		}
	}
}
