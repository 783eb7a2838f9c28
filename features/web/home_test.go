//go:build browser

package web_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/gametable-mcp/gametable/internal/lab/gametest"
)

// A person watches their agent's game, through two crashes of the web server.
func TestWatchingAnAgentThroughADroppedConnection(t *testing.T) {
	house := newHouse(t)
	agent := house.model(gametest.Options{})
	agent.join(agent.call("create_game", nil).Field("game_id"), "Claude", "LLM", "red", "spymaster")
	agent.call("game_session", args{"command": "new", "opponents": []string{"big_money"}})
	agent.call("resign_chess_game", args{"sessionId": agent.call("create_chess_game", args{"aiOpponent": "MCTS", "playerColor": "white"}).Field("sessionId")})
	game := args{"sessionId": agent.call("create_chess_game", args{"aiOpponent": "Negamax", "playerColor": "white", "difficulty": 1}).Field("sessionId")}

	url, kill := house.open("127.0.0.1:0")
	ada := arrive(t, url)
	ada.sees(".entries", "Claude")
	ada.looks("home")
	ada.click(".unfinished a", "Negamax")
	ada.click("summary", "Take over")
	ada.click(".danger", "Take over")
	ada.sees("h1", "Your move")
	read[bool](ada, "window.sameDocument = true")
	agent.call("make_chess_move", with(game, "move", "Nf3"))
	ada.sees(".moves", "Nf3")

	kill()
	ada.sees(".masthead", "Reconnecting")
	agent.call("make_chess_move", with(game, "move", "g3"))
	address := strings.Trim(strings.TrimPrefix(url, "http://"), "/")
	_, kill = house.open(address)
	ada.sees(".moves", "g3")
	ada.sees("h1", "Your move")
	kill()
	ada.sees(".masthead", "Reconnecting")
	ada.move("f1", "g2") // it waits for the server
	house.open(address)
	ada.sees(".moves", "Bg2")
	agent.call("resign_chess_game", game)
	ada.sees("h1", "Black wins")
	if !read[bool](ada, `window.sameDocument === true && !all(".masthead .warn").length`) {
		t.Error("the page was reloaded, or still says that it is reconnecting")
	}

	ada.do(chromedp.Navigate(url + "#/dominion/nothing"))
	ada.sees("main [role=alert]", "no such game")
	ada.looks("not-found")
}

func TestTheHomePageLosesNothing(t *testing.T) {
	house := newHouse(t)
	url, agent := house.table(), house.model(gametest.Options{})
	ada := arriveByWire(t, url+"#/new/dominion")
	ada.fill("[name=name]", "Ada")
	ada.click("button", "Set the table")
	ada.sees(".status.due", "")
	agent.call("create_chess_game", args{"aiOpponent": "open", "playerColor": "white", "name": "Oldest"})
	for i := range 11 {
		agent.call("create_tournament", args{"agentId": fmt.Sprintf("Cup %d.", i+1), "playerColor": "white", "difficulty": 1})
	}
	for i := range 24 {
		table := agent.call("table_create", args{"game": "dominion", "seats": []args{{"player": "me", "name": fmt.Sprintf("Game %d.", i+1)}}})
		if i%2 == 0 {
			agent.call("table_manage", args{"table_id": table.Field("table_id"), "command": "end"})
		}
	}

	ada.click(".brand", "")
	ada.sees(".unfinished li:first-child:has(.due)", "Ada")
	ada.looks("home-full")
	ada.click(".unfinished button", "Show more")
	ada.sees(".unfinished a", "Oldest")
	ada.click(".finished button", "Show more")
	ada.sees(".finished a", "Game 1.")
	ada.confirm("table_manage delete", "Delete")
	ada.waitUntil(`all(".finished li").length === 11`)

	ada.choose("[name=game]", "chess")
	read[bool](ada, `all("[name=game]")[0].dispatchEvent(new Event("change"))`)
	ada.waitUntil(`all(".entries li").length === 12`)
	ada.click(".entries a", "Cup 1.")
	ada.sees("h1", "Cup 1.")
}

func TestForgettingTheKeyAsksFirst(t *testing.T) {
	house := newHouse(t)
	key := house.addKey()
	ada := arrive(t, house.table())
	ada.fill("[name=key]", key)
	ada.click("button", "Come in")
	ada.click("summary", "Forget my key")
	ada.sees("h1", "What shall we play?")
	ada.click(".danger", "Forget it")
	ada.sees("h1", "needs a key")
}
