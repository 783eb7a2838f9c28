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

// storytelling opens a v20 chronicle of these characters, at the first.
func storytelling(t *testing.T, characters ...args) (ada *person, helper model) {
	house := newHouse(t)
	helper = house.model(gametest.Options{})
	helper.call("wod_chronicles", args{"action": "create", "name": "Harbor", "rules": "v20"})
	helper.call("wod_chronicles", args{"action": "use", "name": "Harbor"})
	for _, character := range characters {
		helper.call("create_character", character)
	}
	ada = arrive(t, house.table()+"#/wod/Harbor")
	ada.sees(".sheet h2", "")
	return ada, helper
}

// holds waits for the fields of the first character's sheet to read as wanted.
func (m model) holds(p *person, want args) {
	p.t.Helper()
	p.sees("main", "")
	for deadline := time.Now().Add(patience); ; time.Sleep(100 * time.Millisecond) {
		sheet, got := m.call("get_character", args{"character_id": 1}), args{}
		for field := range want {
			got[field] = sheet.Field(field)
		}
		if fmt.Sprint(got) == fmt.Sprint(want) {
			return
		}
		if time.Now().After(deadline) {
			p.t.Fatalf("the sheet has %v, want %v", got, want)
		}
	}
}

func (p *person) value(selector string) string {
	p.t.Helper()
	p.sees(selector, "")
	return read[string](p, `all(%s)[0].value`, selector)
}

func TestWodUndoShowsWhatGoes(t *testing.T) {
	ada, helper := storytelling(t, args{"name": "Mara", "game_line": "vampire"})
	mara := ada.invite("Mara")
	ada.choose(".wounds [name=source]", "fire")
	ada.click(".wounds button", "Soak")
	ada.sees(".wound[aria-label=aggravated]", "")
	mara.click("[aria-label='Spend Willpower']", "")
	ada.sees("[data-pool=willpower] [aria-label='4']", "")
	helper.call("roll_wod_pool", args{"pool_size": 3})

	ada.click(".revisions summary", "Undo")
	ada.sees(".revisions [open] .question", "by the player")
	ada.sees(".revisions [open] .question", "Mara: Willpower points 5 → 4")
	ada.click(".history summary", "")
	ada.sees(".history [aria-disabled=true]", "Undo") // the sheet's creation
	ada.looks("wod-undo")
	ada.click(".history li:nth-child(2) button", "Undo")
	helper.holds(ada, args{"status": "Healthy", "willpower_current": 4})
	mara.sees(".correction", "undid a change: Health Bruised (1 aggravated) → Healthy")
	mara.looks("wod-correction")
	mara.click(".correction button", "")
	mara.do(chromedp.Reload())
	mara.sees(".sheet h2", "Mara")
	if mara.count(".correction") > 0 {
		t.Error("a dismissed correction came back")
	}

	ada.click(".revisions summary", "Redo")
	ada.click(".revisions button", "Bring it back")
	helper.holds(ada, args{"status": "Bruised", "willpower_current": 4})
	mara.sees(".correction", "redid a change")
}

func TestWodEditorKeepsToItsSheet(t *testing.T) {
	ada, helper := storytelling(t, args{"name": "Mara", "game_line": "vampire", "traits": args{"potence": 3}}, args{"name": "Elsa", "game_line": "werewolf"})
	ada.click("button", "Edit sheet")
	ada.sees(".details [name=clan]", "")
	read[bool](ada, `!all(".details [name=clan]")[0].focus()`)
	for _, letter := range []string{"t", "r", "e"} {
		ada.press(letter)
		time.Sleep(1200 * time.Millisecond)
	}
	helper.holds(ada, args{"clan": "Tremere"})

	ada.fill("[aria-label='Add to disciplines']", "potence")
	ada.click("[aria-label='Add to disciplines'] ~ button", "Add")
	ada.sees(".message.notice", "on the sheet already")
	ada.sees("[data-dots=potence][aria-valuenow='3']", "")

	ada.fill(".new-entry textarea", "Half a tale")
	ada.fill(".details [name=notes]", "Half a thought")
	ada.do(chromedp.Reload())
	ada.sees(".editor h2", "Mara")
	helper.holds(ada, args{"notes": "Half a thought"})
	if tale := ada.value(".new-entry textarea"); tale != "Half a tale" {
		t.Errorf("after a reload the story's field holds %q", tale)
	}

	ada.click("button", "Retire")
	ada.sees(".editor header", "retired")
	ada.sees(".editor h2", "Mara")

	ada.click(".cast button", "Elsa")
	ada.sees(".sheet h2", "Elsa")
	ada.click("button", "Edit sheet")
	for name, value := range map[string]string{"auspice": "Ahroun", "breed": "Lupus", "tribe": "Wendigo"} {
		ada.choose(".details [name="+name+"]", value)
	}
	ada.fill("[aria-label='Add to gifts']", "Silver Claws")
	ada.click("[aria-label='Add to gifts'] ~ button", "Add")
	for trait, dots := range map[string]int{"rage": 5, "gnosis": 5, "willpower": 4, "Silver Claws": 3} {
		ada.sees(fmt.Sprintf("[data-dots=%q][aria-valuenow='%d']", trait, dots), "")
	}
	ada.looks("wod-gifts")
	helper.call("wod_history", args{"action": "undo", "count": 4})
	ada.waitUntil(`all(".details [name=auspice]")[0].value === "" && all("[data-dots=rage][aria-valuenow='3']").length`)
}

func TestWodFormsKeepWhatWasChosenAndNoMore(t *testing.T) {
	ada, helper := storytelling(t, args{"name": "Mara", "game_line": "vampire", "traits": args{"blood_current": 2, "strength": 4, "wits": 2, "occult": 1}})
	helper.call("award_xp", args{"character_id": 1, "amount": 3})
	ada.choose(".improve select", "Occult 2")
	helper.call("award_xp", args{"character_id": 1, "amount": 20})
	ada.sees(".xp", "23 unspent")
	if chosen := ada.value(".improve select"); chosen != "Occult 2" {
		t.Errorf("the purchase became %q", chosen)
	}
	helper.call("update_character", args{"character_id": 1, "updates": args{"occult": 2}})
	ada.sees("[data-trait=occult] [aria-label='2']", "")
	ada.click(".improve button", "Buy")
	helper.holds(ada, args{"xp": 23})

	ada.click("[data-trait=strength]", "")
	ada.fill(".roller [name=goal]", "50")
	ada.fill(".roller [name=difficulty]", "2")
	ada.click(".roller label", "Spend Willpower") // so that it can't botch
	ada.click(".roller button", "Roll")
	ada.sees(".effects", "of 50 successes")
	ada.click(".roller button", "Roll")
	ada.waitUntil(`all(".roll").length === 2`)
	ada.choose(".roller [name=tally]", "Strength")
	ada.click(".roller label", "Spend Willpower")
	ada.click(".roller button", "Roll")
	ada.waitUntil(`all(".roll").length === 3`)
	if sheet := helper.call("get_character", args{"character_id": 1}); !strings.Contains(sheet.Text, "after 2 rolls") {
		t.Errorf("of three rolls, two were for the tally:\n%s", sheet.Text)
	}

	ada.click("summary", "Feed")
	ada.click(".feed button", "Hunt")
	ada.sees(".roll:first-child", "Perception 1 + Streetwise 0")
	ada.looks("wod-feed")
}

func TestWodSecretCoversEveryRoll(t *testing.T) {
	ada, helper := storytelling(t, args{"name": "Mo", "game_line": "mage", "traits": args{"forces": 1, "avatar": 3}}, args{"name": "Mara", "game_line": "vampire"})
	ada.click(".roller label", "Secret")
	ada.click("summary", "Work magick")
	ada.fill(".magick [name=quintessence]", "2")
	ada.click(".magick label", "Spend Willpower")
	ada.click(".magick button", "Cast")
	ada.sees(".roll", "magick")
	helper.holds(ada, args{"quintessence_current": 1, "willpower_current": 4})
	ada.looks("wod-magick")

	ada.click(".cast button", "Mara")
	ada.click("summary", "The Beast")
	ada.click(".beast label", "Secret")
	ada.click(".beast button", "Check")
	ada.sees(".roll", "Self-Control check")
	if seen := helper.call("wod_player_view", args{"character_id": 1}); strings.Contains(seen.Text, "Latest rolls") {
		t.Errorf("a player sees secret rolls:\n%s", seen.Text)
	}
}

func TestWodFightsChangeUnderWay(t *testing.T) {
	ada, helper := storytelling(t, args{"name": "Mara", "game_line": "vampire"}, args{"name": "Elsa", "game_line": "werewolf"})
	for _, name := range []string{"Rocco", "Sal"} {
		helper.call("create_antagonist", args{"name": name, "template": "bystander"})
	}
	helper.call("set_initiative", args{"scene_id": "Docks", "entries": []args{{"character_id": 1, "actor_name": "A stranger", "initiative_score": 90}, {"npc_id": 1, "initiative_score": 80}}})
	ada.sees(".initiative", "Rocco")
	ada.choose(".attack [name=target]", "npc-2")
	ada.click("summary", "Bring somebody in")
	ada.click(".join-scene label", "Elsa")
	helper.call("update_antagonist", args{"npc_id": 1, "updates": args{"condition": "dead"}})
	helper.call("create_character", args{"name": "Mo", "game_line": "mage"})
	ada.sees(".join-scene", "Mo")
	ada.sees(".initiative", "Dead")
	if target := ada.value(".attack [name=target]"); target != "npc-2" {
		t.Errorf("the target became %q", target)
	}
	ada.click(".join-scene button", "Join")
	ada.sees(".initiative", "Elsa")
	ada.sees(".initiative [aria-current=true]", "90")
	ada.click("button", "Next turn")
	ada.sees(".initiative [aria-current=true]", "Elsa")

	ada.click("summary", "Everybody rolls again")
	ada.looks("wod-scene")
	ada.click(".roll-again button", "Roll again")
	ada.sees(".message.notice", "No longer in the order: Rocco")
	ada.sees(".initiative", "A stranger")
}
