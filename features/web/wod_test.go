//go:build browser

package web_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/gametable-mcp/gametable/internal/lab/gametest"
)

func (m model) createVampire() *gametest.Result {
	return m.call("create_character", args{"name": "Mireille Sable", "game_line": "vampire", "clan": "Toreador", "generation": 10, "concept": "Forger of lost paintings",
		"traits": args{
			"dexterity": 4, "charisma": 3, "appearance": 4, "perception": 3, "wits": 3, "stamina": 2, "brawl": 2, "alertness": 2, "crafts": 4, "empathy": 2,
			"etiquette": 3, "stealth": 1, "subterfuge": 3, "auspex": 2, "celerity": 1, "presence": 2, "resources": 3, "contacts": 2, "willpower": 6,
		}})
}

func TestAChronicleWithARoll(t *testing.T) {
	house := newHouse(t)
	storyteller := house.model(gametest.Options{})
	mireille := storyteller.createVampire().Field("character_id")
	thug := storyteller.call("create_antagonist", args{"name": "Shovelhead", "template_name": "Sabbat Shovelhead"}).Field("npc_id")
	storyteller.call("save_world_state", args{"location": "The auction house", "notes": "An hour before dawn"})
	storyteller.call("set_initiative", args{"scene_id": "Loading dock", "entries": []args{
		{"actor_name": "Mireille Sable", "character_id": mireille, "initiative_score": 14, "turn_order": 1},
		{"actor_name": "Shovelhead", "npc_id": thug, "initiative_score": 9, "turn_order": 2},
	}})

	ada := arrive(t, house.table())
	ada.click(".entries a", "World of Darkness")
	ada.click("[data-trait=dexterity]", "")
	ada.click("[data-trait=brawl]", "")
	if dots := ada.count("[data-trait=dexterity] .filled"); dots != 4 {
		t.Errorf("Dexterity has %d dots, want 4", dots)
	}
	ada.fill("[name=reason]", "Shove")
	ada.click(".roller button", "Roll")
	ada.sees(".roll", "Shove")
	if dice := ada.count(".roll .die"); dice != 6 {
		t.Errorf("Dexterity 4 and Brawl 2 rolled %d dice", dice)
	}
	rolled := storyteller.call("roll_wod_pool", args{"pool_size": 7, "reason": "The ambush"})
	ada.sees(".roll", "The ambush")
	if shown, want := read[string](ada, `all(".roll:first-child .die").map((die) => die.textContent).join(" ")`), strings.Trim(fmt.Sprint(rolled.Field("rolls")), "[]"); shown != want {
		t.Errorf("the log shows %s for the dice %s", shown, want)
	}

	storyteller.call("apply_damage", args{"character_id": mireille, "damage_successes": 2, "damage_type": "lethal"})
	ada.waitUntil(`all(".wound[aria-label=lethal]").length === 2`)
	ada.click(".wounds button", "Wound")
	ada.sees(".wound[aria-label=bashing]", "")
	ada.click("button", "Next turn")
	ada.sees(".initiative [aria-current=true]", "Shovelhead")
	ada.looks("wod")
	ada.click(".wounds button", "Heal")
	ada.waitUntil(`!all(".wound[aria-label=bashing]").length`)

	ada.taps(2, 80*time.Millisecond, ".roller button", "Roll")
	ada.taps(2, 80*time.Millisecond, "button", "Next turn")
	ada.sees(".scene .badge", "Round 2")
	ada.sees(".initiative [aria-current=true]", "Mireille")
	if rolls := ada.count(".roll"); rolls != 3 {
		t.Errorf("after a double tap the log has %d rolls, want 3", rolls)
	}

	// Other scenes open, and the running one stays in front.
	for _, scene := range []string{"Roof", "Vault", "Street"} {
		storyteller.call("set_initiative", args{"scene_id": scene, "entries": []args{{"actor_name": "Guard", "initiative_score": 1}}})
	}
	ada.sees(".scenes button", "Street")
	ada.sees(".scene", "Loading dock")

	ada.click(".roller label", "Spend Willpower")
	ada.click(".cast button", "Antagonist")
	ada.sees(".sheet header", "antagonist")
	if read[bool](ada, `all(".roller [name=willpower]")[0].checked || all(".roller [name=reason]")[0].value !== ""`) {
		t.Error("the roller carried over to the next sheet")
	}
	ada.do(chromedp.Reload())
	ada.sees(".sheet header", "antagonist")
}

func TestANewChronicle(t *testing.T) {
	ada := arrive(t, newHouse(t).table())
	ada.click("a[href='#/new/wod']", "")
	ada.fill("[name=name]", "Winter in Łódź")
	ada.looks("new-wod")
	ada.click("button", "Set the table")
	ada.sees("h1", "Winter in Łódź")
	ada.looks("wod-empty")
	ada.fill("[name=name]", markup)
	ada.choose("[name=line]", "werewolf")
	ada.click(".new-character button", "Add")
	ada.sees(".sheet.werewolf h2", markup)
	ada.looks("wod-werewolf")
	ada.click("summary", "Add a character")
	ada.fill(".new-character [name=name]", "Mara")
	ada.choose(".new-character [name=line]", "vampire")
	ada.choose("[name=ready_made]", "fighter")
	ada.click(".new-character button", "Add")
	ada.sees(".sheet.vampire", "Potence")
	ada.click("summary", "Add a character")
	ada.fill(".new-character [name=name]", markup)
	ada.click(".new-character button", "Add")
	ada.sees("[role=alert]", "has that name already")
	ada.click("a.brand", "")
	ada.sees(".entries a", "Winter in Łódź")
	if listed := ada.count(".entries a"); listed != 1 {
		t.Errorf("the home page lists %d chronicles, want the one that was made", listed)
	}
}
