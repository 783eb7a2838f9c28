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

// placeDots clicks a rating for each "trait dots" of a list.
func (p *person) placeDots(list string) {
	p.t.Helper()
	for rating := range strings.SplitSeq(list, ",") {
		trait, dots, _ := strings.Cut(strings.TrimSpace(rating), " ")
		// The budget lies over the foot of the window.
		read[bool](p, `!all(%s)[0].scrollIntoView({block: "center"})`, "[data-dots="+trait+"]")
		x, y := p.spot(fmt.Sprintf("[data-dots=%s] i:nth-child(%s)", trait, dots))
		p.do(chromedp.MouseClickXY(x, y))
	}
}

func (p *person) spot(selector string) (x, y float64) {
	at := read[[2]float64](p, `((box) => [box.x + box.width / 2, box.y + box.height / 2])(all(%s)[0].getBoundingClientRect())`, selector)
	return at[0], at[1]
}

// invite returns the player's phone.
func (p *person) invite(character string) *person {
	p.t.Helper()
	row := fmt.Sprintf("[data-player=%q] ", character)
	p.click(row+"button", "Invite")
	p.sees(row+".share input", "")
	player := arrive(p.t, read[string](p, `all(%s)[0].value`, row+".share input"))
	player.do(chromedp.EmulateViewport(390, 844))
	player.sees(".sheet h2", character)
	return player
}

// The storyteller has a key, so everybody is under the default limits.
func TestAWholeEvening(t *testing.T) {
	house := newHouse(t)
	helper := house.model(gametest.Options{})
	helper.call("wod_chronicles", args{"action": "create", "name": "Harbor", "rules": "v20"})
	helper.call("create_character", args{"chronicle": "Harbor", "name": "Elsa", "game_line": "werewolf", "auspice": "Ahroun", "traits": args{"notes": "Elsa's secret"}})
	key := house.addKey()
	url, kill := house.open("127.0.0.1:0")
	ada := arrive(t, url+"#/wod/Harbor")
	ada.fill("[name=key]", key)
	ada.click("button", "Come in")

	// A sheet made by the book
	ada.click("summary", "Add a character")
	ada.fill(".new-character [name=name]", "Mara")
	ada.click(".new-character button", "Add")
	ada.sees(".editor h2", "Mara")
	ada.choose(".details [name=clan]", "Brujah")
	ada.fill("[aria-label='Add to disciplines']", "Potence")
	ada.click("[aria-label='Add to disciplines'] ~ button", "Add")
	ada.sees("[data-dots=potence]", "")
	ada.placeDots(`strength 4, dexterity 5, stamina 3, charisma 3, manipulation 3, appearance 2, perception 3, wits 2, alertness 3, athletics 3, brawl 3,
		empathy 1, streetwise 3, drive 3, melee 3, stealth 3, medicine 3, occult 2, potence 3, herd 5, conscience 3, self_control 3, courage 4`)
	ada.sees(".budget", "Freebie points: 10 of 15")
	ada.placeDots("willpower 9")
	ada.sees(".budget", "By the book")
	ada.looks("wod-editor")
	ada.click("button", "Done")

	// Two players
	mara, elsa := ada.invite("Mara"), ada.invite("Elsa")
	for _, entry := range []string{"The Sheriff did it", "A body on the docks"} {
		ada.fill("[name=summary]", entry)
		ada.click("button", "Write it down")
		ada.sees(".story", entry)
	}
	ada.click(".story button", "Share")
	elsa.click(".tabs button", "Story")
	elsa.sees(".story", "A body on the docks")

	// A hunt
	mara.taps(3, 120*time.Millisecond, "[aria-label='Spend Blood']", "")
	ada.sees("[data-pool=blood] [aria-label='7']", "")
	ada.click("summary", "Feed")
	ada.fill(".feed [name=difficulty]", "2")
	ada.click(".feed button", "Hunt")
	ada.sees(".roll", "hunt")

	// A fight with a frenzy
	ada.click("summary", "Add an antagonist")
	ada.choose("[name=template]", "vampire_sheriff")
	ada.click(".new-antagonist button", "Add")
	ada.sees(".sheet h2", "Vampire Sheriff")
	ada.click("summary", "Roll initiative")
	ada.fill("[name=scene]", "Docks")
	ada.click(".new-scene label", "Vampire Sheriff")
	ada.click(".new-scene button", "Start")
	elsa.sees(".initiative", "Vampire Sheriff")
	elsa.click(".tabs button", "Sheet")
	elsa.click(".forms button", "Crinos")
	elsa.sees("[data-trait=strength] [aria-label='5']", "")
	mara.click("summary", "The Beast")
	mara.fill(".beast [name=difficulty]", "10")
	for rolls := 0; mara.count(".effects strong") == 0; rolls++ {
		if rolls == 20 { // three dice at difficulty 10 hold out about one time in four
			t.Fatal("no frenzy came")
		}
		mara.click(".beast button", "Check")
		mara.sees(".message.notice", "")
	}
	mara.sees(".effects", "Frenzy")
	mara.click("[data-trait=brawl]", "")
	mara.looks("wod-player")
	mara.click(".to-roller", "")
	mara.click(".roller button", "Roll")
	mara.sees(".roll:first-child", "Mara")
	ada.click(".cast button", "Mara")
	ada.sees("h2", "Mara attacks")
	ada.click(".attack button", "Attack")
	mara.sees(".roll", "attack on Vampire Sheriff")

	// A mistake undone: five quick clicks are five wounds, in one step
	ada.taps(5, 120*time.Millisecond, ".wounds button", "Wound")
	ada.waitUntil(`all(".wound[aria-label=bashing]").length === 5`)
	ada.looks("wod-fight")
	ada.click(".revisions summary", "Undo")
	ada.click(".revisions button", "Take it back")
	ada.sees(".group h3", "Healthy")
	ada.click("button", "End scene")

	// Experience, and the next night
	ada.click("summary", "Award experience")
	ada.fill(".award [name=amount]", "4")
	ada.click(".award button", "Award")
	ada.sees(".xp", "4 unspent")
	ada.click("button", "To the next night")
	ada.sees(".message.notice", "Mara: spends 1 blood to wake")

	// A restart
	kill()
	house.open(strings.Trim(strings.TrimPrefix(url, "http://"), "/"))
	mara.do(chromedp.Reload())
	mara.sees(".status", "Day 2, 18:00")
	mara.click(".tabs button", "Gear")
	mara.choose(".improve select", "Occult 3")
	mara.click(".improve button", "Buy")
	ada.sees(".xp", "0 unspent")

	for _, secret := range []string{"The Sheriff did it", "Elsa's secret", "Carries a stake"} {
		if strings.Contains(strings.Join(mara.messages(), "\n"), secret) {
			t.Errorf("Mara's phone was sent %q", secret)
		}
	}
	ada.click("[data-player=Mara] summary", "Remove")
	ada.click("[data-player=Mara] button.danger", "Remove")
	mara.waitUntil(`/ended or replaced|no longer works/.test(doc.body.innerText)`)
}
