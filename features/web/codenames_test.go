//go:build browser

package web_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/gametable-mcp/gametable/internal/game/codenames/text"
	"github.com/gametable-mcp/gametable/internal/lab/gametest"
)

const markup = `<img src=x onerror=alert(1)>`

func (p *person) sitDown(name, team, role string) {
	p.t.Helper()
	p.fill("[name=name]", name)
	p.click("[name=team][value="+team+"]", "")
	p.click("[name=role][value="+role+"]", "")
	p.click("button", "Take a seat")
	p.sees(".roster li:has(.live)", name)
}

func (p *person) giveClue(word string, number int) {
	p.t.Helper()
	p.fill("[name=word]", word)
	p.choose("[name=number]", fmt.Sprint(number))
	p.press(kb.Enter)
	p.click("button", "Confirm")
}

func (p *person) reveal(word string) {
	p.t.Helper()
	p.click(fmt.Sprintf("[data-word=%q][aria-disabled=false]", word), "")
	p.click("button", "Reveal "+word)
	p.sees(".revealed", word)
}

func (p *person) words(selector string) []string {
	p.t.Helper()
	return read[[]string](p, "all(%s).map((card) => card.dataset.word)", selector)
}

// A host with a key and a guest with an invite play red; blue plays over stdio.
func TestAWholeGameOfCodenames(t *testing.T) {
	house := newHouse(t)
	key := house.addKey()
	host := arrive(t, house.table())
	host.fill("[name=key]", "not a key")
	host.click("button", "Come in")
	host.sees(".note", "does not know that key")
	host.looks("key")
	host.fill("[name=key]", key)
	host.click("button", "Come in")
	host.click(".game", "Codenames")
	host.sees("button", "Set the table")
	host.looks("new-codenames")
	host.click("button", "Set the table")
	host.sitDown("Ada", "red", "spymaster")

	host.sees(".share input", "")
	guest := arrive(t, read[string](host, `all(".share input")[0].value`))
	guest.sees("h2", "Join this table")
	guest.looks("codenames-invited")
	guest.sitDown(markup, "red", "operative")
	host.sees(".roster", markup)
	if images := host.count("main img") + guest.count("main img"); images > 0 {
		t.Errorf("a name became %d images", images)
	}

	id, blue := read[string](host, `location.hash.split("/").pop()`), house.model(gametest.Options{})
	blueSpymaster, blueOperative := blue.join(id, "Claude", "LLM", "blue", "spymaster"), blue.join(id, "Gemma", "LLM", "blue", "operative")
	host.sees("button", "Deal the cards")
	host.looks("codenames-lobby")
	host.click("button", "Deal the cards")
	host.sees(".word-card.assassin", "")
	red, blues := host.words(".word-card.red"), host.words(".word-card.blue")
	bluePlays := func(clue, word string) {
		blue.call("give_clue", with(blueSpymaster, "word", clue, "number", 1))
		blue.call("make_guess", with(blueOperative, "word", word))
		guest.sees(".revealed.blue", word)
		blue.call("end_turn", blueOperative)
	}
	if len(blues) == 9 {
		bluePlays("quickly", blues[0])
	}

	host.giveClue(red[0], 3)
	host.sees(".problem", red[0])
	host.looks("codenames-refused")
	host.giveClue("bravely", 3)
	guest.sees("h1", "BRAVELY 3")
	guest.reveal(red[0])
	guest.reveal(red[1])
	guest.reveal(host.words(".word-card.neutral")[0])
	bluePlays("slowly", blues[1])
	host.sees("h1", "your clue")
	host.looks("codenames-spymaster")
	host.giveClue("happily", 9)

	guest.do(chromedp.Reload())
	guest.click(fmt.Sprintf("[data-word=%q][aria-disabled=false]", red[2]), "")
	guest.sees("button", "Reveal "+red[2])
	if guest.count(".revealed.red") != 2 {
		t.Error("picking a card revealed it without the confirming step")
	}
	guest.looks("codenames-operative")
	guest.click("button", "Reveal")
	for _, word := range red[3 : len(red)-1] {
		guest.reveal(word)
	}
	if !toldTheKey(host) {
		t.Error("the check for the key finds none even in the spymaster's messages")
	}
	if toldTheKey(guest) {
		t.Error("the operative's browser was sent the key")
	}
	guest.reveal(red[len(red)-1])
	host.sees("h1", "Red wins")
	guest.sees("h1", "Red wins")
	guest.looks("codenames-over")

	guest.click(`[aria-label="To the start"]`, "")
	guest.waitUntil(`all(".revealed").length === 0 && all(".word-card.assassin").length === 1`)
	guest.lacks("h1", "wins")
	for guest.count(".revealed") == 0 {
		guest.click(`[aria-label="Step forward"]`, "")
	}
	guest.sees(".revealed.marked", "")
	guest.sees(".past", "revealed")
	guest.looks("codenames-replay")
	guest.click("button", "Back to the end")
	guest.sees(".revealed", red[0])
}

// toldTheKey looks for the key as data, and for the assassin in any form but the fixed rules of the game.
func toldTheKey(p *person) bool {
	howToPlay := strings.ReplaceAll(text.HowToPlay, `"`, `\"`) // as JSON has it
	for _, message := range p.messages() {
		rest := strings.ReplaceAll(message, howToPlay, "")
		if secretsIn(p.t, message) > 0 || strings.Contains(strings.ToLower(rest), "assassin") {
			p.t.Log("tells the key:", message)
			return true
		}
	}
	return false
}

func TestOnePersonPlaysCodenamesWithBots(t *testing.T) {
	ada := arrive(t, newHouse(t).table()+"#/new/codenames")
	ada.click("button", "Set the table")
	ada.sitDown("Ada", "blue", "spymaster")
	ada.click(`[aria-label="Add a bot to red"]`, "")
	ada.sees(".team.red .badge", "bot")
	ada.click("button", "Fill with bots")
	ada.sees(".word-card", "")
	if ada.count(".status.due") == 0 {
		ada.sees("h1", "Blue wins") // red began, and met the assassin at once
		return
	}
	ada.click("button", "Hint")
	ada.click(".suggestions button", "")
	ada.sees(".word-card.blue.marked", "")
	ada.looks("codenames-hint")
	ada.click("button", "Confirm")
	ada.sees(".turn.blue .guess", "")
	ada.looks("codenames-bots")
}

// The stdio server opens a page for a private seat, in a client with neither forms nor frames.
func TestAPrivateSpymasterPlaysByLink(t *testing.T) {
	chat := newHouse(t).model(gametest.Options{})
	id := chat.call("create_game", args{"seed": redStarts}).Field("game_id")
	joined := chat.call("join_game", args{"game_id": id, "player_name": "Ada", "player_type": "USER", "team": "red", "role": "spymaster", "private": true})
	operative := chat.join(id, "Claude", "LLM", "red", "operative")
	chat.join(id, "Bo", "LLM", "blue", "spymaster")
	chat.join(id, "Cy", "LLM", "blue", "operative")
	chat.call("start_game", args{"game_id": id})

	link := joined.Field("url").(string)
	ada := arrive(t, link)
	ada.sees(".word-card.assassin", "")
	if address := read[string](ada, "location.href"); strings.Contains(address, "seat") {
		t.Errorf("the seat's token stayed in the address: %s", address)
	}
	ada.giveClue("bravely", 1)
	ada.sees("h1", "BRAVELY 1")
	word := ada.words(".word-card.red")[0]
	chat.call("make_guess", with(operative, "word", word))
	ada.sees(".revealed", word)
	chat.call("codenames_screen", args{"game_id": id, "player_token": joined.Field("player_token")})
	for line := range strings.Lines(chat.Received()) {
		if secretsIn(t, line) > 0 {
			t.Errorf("the model was sent the key: %s", line)
		}
	}

	stranger := arrive(t, strings.Split(link, "#")[0])
	stranger.sees("h1", "needs a key")
	stranger.do(chromedp.Navigate(link + "x"))
	stranger.sees("h1", "This link no longer works")
}

// redStarts is a seed whose deal gives red the first clue.
const redStarts = "web"

func TestLeavingCodenamesOverABadConnection(t *testing.T) {
	url := newHouse(t).table()
	ada := arriveByWire(t, url+"#/new/codenames")
	ada.click("button", "Set the table")
	ada.sitDown("Ada", "red", "operative")
	ada.roughly("codenames_manage leave", "button", "Leave")
	ada.waitUntil(`!all(".roster li", "Ada").length`)
	ada.sitDown("Ada", "red", "operative")
	ben := arrive(t, url+read[string](ada, "new URL(%s).hash", ada.link("Invite link")))
	ben.sitDown("Ben", "blue", "operative")
	ada.sees(".roster", "Ben")
	ada.click("button", "Fill with bots")
	ada.sees(".word-card", "")
	ada.confirm("codenames_manage leave", "Leave")
	ben.sees(".turns", "Ada left")
	ada.sees(".watching", "")
	ada.lacks(".notice", "Your seat has gone")
}
