//go:build browser

package web_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/gametable-mcp/gametable/internal/lab/gametest"
)

func (p *person) link(label string) string {
	p.t.Helper()
	selector := fmt.Sprintf("input[aria-label=%q]", label)
	p.sees(selector, "")
	return read[string](p, "all(%s)[0].value", selector)
}

// giveSeat needs "Manage the table" to be open.
func (p *person) giveSeat(call string, seat int, player string) {
	p.t.Helper()
	row := fmt.Sprintf(`[data-seat="%d"] `, seat)
	p.choose(row+"select", player)
	p.roughly(call, row+"form button", "")
}

func TestAFriendLosesAPhoneAndPlaysAgain(t *testing.T) {
	house := newHouse(t)
	key, url := house.addKey(), house.table()
	ada := arriveByWire(t, url+"#/new/chess")
	ada.fill("[name=key]", key)
	ada.click("button", "Come in")
	ada.click("[name=opponent][value=open]", "")
	ada.fill("[name=name]", "Ada")
	ada.choose("[name=turn_seconds]", "300")
	ada.roughly("table_create", "button", "Set the table")
	ada.sees("h1", "Waiting for a player")
	ada.sees("canvas.qr", "")
	ada.looks("chess-waiting")
	direct := func(label string) string { return url + read[string](ada, "new URL(%s).hash", ada.link(label)) }
	invite := direct("Invite link")

	ben := arriveByWire(t, invite).onPhone()
	ben.fill("[name=name]", "Ben")
	ben.looks("chess-invited")
	ben.roughly("join_chess_game", "button", "Play Black")
	ada.sees(".player", "Ben")
	ada.sees(".timer", "left")
	ada.waitUntil(`doc.title.includes("Your move")`)
	ada.click(square("e2")+".movable", "")
	ada.roughly("make_chess_move", square("e4"), "")
	ada.waitUntil(`!doc.title.includes("Your move")`)
	ben.waitUntil(`doc.title.includes("Your move")`)

	ada.click("summary", "Manage the table")
	ada.confirm("table_manage seat_link", "Link to get the seat back")
	link := direct("Seat link")
	ada.looks("chess-manage")
	ben.sees(".watching", "ask the host")
	ben.lacks("summary", "Take over")
	ben.looks("chess-onlooker")

	// Opening the link spends nothing, and opening it again leads to the seat.
	ben.do(chromedp.Navigate(link))
	ben.sees("button", "Take my seat")
	ben.looks("seat-link")
	ben.do(chromedp.Reload())
	ben.taps(2, doubleTap/3, "button", "Take my seat")
	ben.sees("h1", "Your move")
	ben.do(chromedp.Navigate(link), chromedp.Reload())
	ben.move("e7", "e5")
	ada.sees(".moves", "e5")
	ada.sees(".panel", "took the seat back")

	ben.click("summary", "Resign")
	ben.inSight(".danger", "Resign")
	ben.click(".danger", "Resign")
	ben.inSight("h1", "White wins")
	ben.looks("chess-over")
	ben.click("button", "Play again")
	ben.sees(".status", "Here: Ben. Still to come: Ada.")
	ada.click("button", "Go to the rematch")
	ben.move("d2", "d4")
	ada.move("d7", "d5")
	ben.sees(".moves", "d5")

	ada.click("summary", "Manage the table")
	ada.confirm("table_manage withdraw_invite", "Change the invite")
	ada.giveSeat("table_manage replace", 1, "bot")
	ben.sees("h1", "no longer works")
	ada.confirm("resign_chess_game", "Resign")
	ada.sees("h1", "White wins")
}

func TestWatchingIsWatchingUntilOneTakesOver(t *testing.T) {
	house := newHouse(t)
	url, agent := house.table(), house.model(gametest.Options{})
	chess := agent.call("create_chess_game", args{"aiOpponent": "Negamax", "playerColor": "white", "difficulty": 1, "fen": "4k3/8/8/8/8/8/8/R3K2R w KQ - 0 1"})
	ada := arriveByWire(t, fmt.Sprint(url, "#/chess/", chess.Field("sessionId")))
	ada.sees(".watching", "your agent")
	ada.lacks(".movable, .status.due", "")
	ada.lacks("summary", "Resign")
	ada.looks("chess-watching")
	ada.click("summary", "Take over")
	ada.click(".danger", "Take over")
	ada.move("e1", "h1")
	ada.sees(".moves", "O-O")
	ada.click(`[aria-label="To the start"]`, "")
	ada.sees("h1", "Looking back")
	ada.looks("chess-looking-back")
	ada.click("button", "Back to the game")
	ada.sees("h1", "Your move")

	visit := func(game string, id any) { read[string](ada, "location.hash = %s", fmt.Sprint("#/", game, "/", id)) }
	visit("dominion", agent.call("game_session", args{"command": "new", "opponents": []string{"big_money"}}).Field("gameId"))
	ada.sees(".dominion .watching", "your agent")
	ada.lacks(".usable, "+endTurn, "")

	visit("dominion", agent.call("game_session", args{"command": "new", "opponents": []string{"open"}}).Field("gameId"))
	ada.confirm("game_session reissue_token", "Take over from")
	ada.sees(".hand .card", "")

	id := agent.call("create_game", nil).Field("game_id")
	agent.join(id, "Cy", "USER", "red", "operative")
	visit("codenames", id)
	ada.confirm("codenames_manage reissue_token", "Take over from Cy")
	ada.sees(".roster li:has(.live)", "Cy")

	table := agent.call("table_create", args{"game": "chess", "turn_seconds": 1, "seats": []args{{"player": "me"}, {"player": "random"}}})
	visit("chess", table.Field("table_id"))
	ada.sees(".status", "White ran out of time")
	table = agent.call("table_create", args{"game": "chess", "seats": []args{{"player": "me"}, {"player": "random"}}})
	visit("chess", table.Field("table_id"))
	ada.click("summary", "Manage the table")
	ada.confirm("table_manage end", "End the game")
	ada.sees(".status", "No resultThe host ended the game")
}

// openAgainstModel starts a game of chess against a model with this endpoint, and plays 1. e4.
func openAgainstModel(t *testing.T, name string, answer http.HandlerFunc) *person {
	t.Helper()
	endpoint := httptest.NewServer(answer)
	t.Cleanup(endpoint.Close)
	models := filepath.Join(t.TempDir(), "models.toml")
	must(t, os.WriteFile(models, fmt.Appendf(nil, "[%s]\nurl = %q\nmodel = %[1]q\n", name, endpoint.URL+"/v1"), 0o600))
	url, _ := newHouse(t).open("127.0.0.1:0", "--models", models)
	ada := arrive(t, url+"#/new/chess")
	ada.click(fmt.Sprintf(`[name=opponent][value="model:%s"]`, name), "")
	ada.click("button", "Set the table")
	ada.move("e2", "e4")
	return ada
}

func TestAModelIsChosenAsAnOpponent(t *testing.T) {
	ada := openAgainstModel(t, "parrot", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprint(w, `{"choices": [{"finish_reason": "stop", "message": {"role": "assistant", "content": "{\"move\": \"h5\"}"}}]}`)
	})
	ada.sees(".moves", "e4h5")
	ada.sees(".player", "parrot")
}

func TestThePageSaysWhyAModelHasNotMoved(t *testing.T) {
	ada := openAgainstModel(t, "down", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusInternalServerError) })
	ada.sees(".delay", "answered 500")
	ada.sees(".delay", "Manage the table")
	ada.sees(".timer", "asked 0:")
}

func TestFriendsAtCodenames(t *testing.T) {
	url := newHouse(t).table()
	ada := arriveByWire(t, url+"#/new/codenames")
	ada.choose("[name=turn_seconds]", "300")
	ada.roughly("create_game", "button", "Set the table")
	ada.click("summary", "Deal without me")
	ada.sees(".question", "without you")
	ada.click(".question button", "Cancel")
	ada.sitDown("Ada", "red", "spymaster")
	ada.click("button", "Add a player on this device")
	ada.sitDown("Al", "blue", "spymaster")
	invite := url + read[string](ada, "new URL(%s).hash", ada.link("Invite link"))

	ben := arriveByWire(t, invite).onPhone()
	ben.fill("[name=name]", "Ben")
	ben.roughly("join_game", "button", "Take a seat")
	ada.sees(".roster", "Ben")
	ada.click("summary", "Manage the table")
	ada.giveSeat("table_manage remove", read[int](ada, `Number(all(".seat-powers", "Ben")[0].dataset.seat)`), "open")
	ben.sees(".notice", "Your seat has gone")
	ben.click(".notice button", "")
	ben.sitDown("Ben", "red", "operative")
	cy := arriveByWire(t, invite)
	cy.sees(".roster", "Ben")
	cy.lacks("summary, button", "Ben")
	cy.sitDown("Cy", "red", "operative")
	ada.sees(".roster", "Cy")
	ada.roughly("join_game", `[aria-label="Add a bot to blue"]`, "")
	ada.roughly("start_game", "button", "Deal the cards")

	ada.sees(".timer", "left")
	ada.lacks(".word-card:not(.unknown)", "")
	if ada.count(".status.blue") > 0 {
		ada.click("button", "Show the key")
		ada.click("button", "Hint")
		ada.click(".suggestions button", "") // a clue that the bot operative understands
		ada.click("button", "Confirm")
		ada.sees(".status.red", "")
		ada.lacks(".word-card:not(.unknown, .revealed)", "")
	}
	ada.click("button", "Play as Ada")
	ada.click("button", "Show the key")
	ada.sees(".word-card.assassin", "")
	red := ada.words(".word-card.red:not(.revealed)")
	ada.do(chromedp.Reload())
	ada.sees("button", "Show the key")
	ada.lacks(".word-card.assassin", "")
	ada.click("button", "Show the key")
	ada.fill("[name=word]", "bravely")
	ada.click("button", "Give clue")
	ada.roughly("give_clue", "button", "Confirm")
	ada.sees("h1", "BRAVELY")
	ada.lacks(".word-card.assassin", "")

	word := fmt.Sprintf("[data-word=%q]", red[0])
	ben.click(word+"[aria-disabled=false]", "")
	ben.roughly("codenames_manage point", "button", "Point")
	cy.sees(word+" .pointers[data-text=Ben]", "")
	ben.roughly("codenames_hint", "button", "Hint")
	ben.inSight(".suggestions", "")
	ben.looks("codenames-pointing")
	cy.click(word, "")
	cy.roughly("make_guess", "button", "Reveal")
	cy.lacks(".pointers", "")
	cy.roughly("end_turn", "button", "End turn")
	ada.click("button", "Play as Al")
	ada.waitUntil(`all("[name=word]")[0]?.value === ""`)

	ada.click("summary", "Manage the table")
	ada.giveSeat("table_manage replace", read[int](ada, `Number(all(".seat-powers", "Cy")[0].dataset.seat)`), "bot")
	ben.sees(".turns", "The host replaced Cy")
	cy.sees(".watching", "Every seat is taken")
	ben.confirm("codenames_manage resign", "Resign")
	ben.inSight("h1", "Blue wins")
	ben.looks("codenames-resigned")
	ben.click("button", "Play again")
	ben.sees(".status", "Here: Ben. Still to come:")
	ada.click("button", "Go to the rematch")
	ben.sees(".score", "")
	ada.sees("button", "Play as Ada")
}

func TestDominionByTouch(t *testing.T) {
	url := newHouse(t).table()
	ada := arriveByWire(t, url+"#/new/dominion")
	ada.choose("[name=opponent]", "open")
	ada.fill("[name=name]", "Ada")
	ada.click("[name=help]", "")
	ada.click("button", "Set the table")
	ada.sees("h1", "Waiting for players")
	ben := arriveByWire(t, url+read[string](ada, "new URL(%s).hash", ada.link("Invite link"))).onPhone()
	ben.fill("[name=name]", "Ben")
	ben.lacks(".hand .card", "")
	ben.looks("dominion-invited")
	ben.roughly("game_session join", "button", "Take this seat")
	ben.sees("h1", "Waiting for Ada")
	ben.sees(".help-sign", "Help is on")
	ben.sees(".panel", "8 Provinces left")
	ada.lacks("summary", "Take over")

	// One Copper brings the others with it, so nothing becomes unaffordable.
	ada.sees(".status.due", "")
	affordable := ada.count(".supply .usable")
	ada.click(card("hand", "Copper"), "")
	ada.sees(".in-play", "Copper")
	if now := ada.count(".supply .usable"); now != affordable {
		t.Errorf("%d piles were affordable before playing a Copper, and %d after", affordable, now)
	}
	ada.click("button", "Hint")
	ada.sees(".note button", "")
	ada.looks("dominion-hint")
	ada.click(endTurn, "")

	ben.touch(card("supply", "Curse"), "")
	ben.inSight(".reader", "Loses 1 point")
	ben.looks("dominion-reader")
	ben.touch(".reader button", "Close")
	ben.sees("[data-card=Curse]", "×10")
	ben.touch("[data-card=Province]", "")
	ben.sees(".reader", "It costs 8")
	ben.touch(".reader button", "Close")
	ben.touch(card("supply", "Estate"), "")
	ben.roughly("game_execute", ".reader button", "Buy Estate")
	ada.sees("[data-card=Estate]", "×7")
	ben.confirm("table_manage resign", "Resign")
	ben.inSight("h1", "Ada wins")
	ada.sees(".status", "resignation")
	ada.looks("dominion-resigned")
}
