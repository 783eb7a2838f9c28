//go:build browser

package web_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/gametable-mcp/gametable/gen/dominionapi"
	"github.com/gametable-mcp/gametable/internal/lab/gametest"
)

func card(zone, name string) string {
	return fmt.Sprintf(".%s [data-card=%q].usable", zone, name)
}

// playUntil buys a card and ends turns until it can be played.
func (p *person) playUntil(name string) {
	p.t.Helper()
	for bought := false; ; p.click("[data-move=end_turn]", "") {
		p.sees(".status.due", "")
		if p.count(card("hand", name)) > 0 {
			return
		}
		if !bought && p.count(card("supply", name)) > 0 {
			p.click(card("supply", name), "")
			bought = true
		}
	}
}

func TestDominionWithTwoStepCards(t *testing.T) {
	house := newHouse(t)
	ada := arrive(t, house.table()+"#/new/dominion")
	ada.choose("[name=opponent]", "big_money")
	ada.click("summary", "Choose up to 10")
	ada.click("[name=card][value=Remodel]", "")
	ada.click("[name=card][value=Chapel]", "")
	ada.looks("new-dominion")
	ada.click("button", "Set the table")

	ada.playUntil("Remodel")
	ada.looks("dominion")
	ada.taps(2, doubleTap/2, card("hand", "Remodel"), "") // the second tap meets another card
	ada.sees(`.choice[data-step="1"]`, "Remodel")
	ada.click(card("hand", "Copper"), "") // with three Estates at most, the other four cards hold one
	ada.sees(`.choice[data-step="2"]`, "Remodel")
	if ada.count(card("supply", "Silver")) > 0 {
		t.Error("Silver is offered for a Copper")
	}
	ada.looks("dominion-gain")
	ada.click(card("supply", "Chapel"), "")
	ada.sees(".panel:has(.chip)", "TrashCopper")

	for ada.sees(".status.due", ""); ada.count(card("hand", "Chapel")) == 0; ada.sees(".status.due", "") {
		ada.click("[data-move=end_turn]", "")
	}
	ada.click(card("hand", "Chapel"), "")
	ada.click(".choice ~ .hand [aria-pressed=false]", "")
	ada.click(".choice ~ .hand [aria-pressed=false]", "")
	ada.looks("dominion-choose")
	ada.click("[data-action=confirm]", "Trash: ")
	ada.sees(".status.due", "")

	// The agent finishes the same game over stdio.
	agent, game := house.model(gametest.Options{}), args{"gameId": read[string](ada, `location.hash.split("/").pop()`)}
	state := agent.call("game_observe", game)
	var seen dominionapi.Result
	must(t, state.Decode(&seen))
	trashed := 0
	for _, n := range seen.GameState.Trash {
		trashed += n
	}
	if trashed != 3 {
		t.Errorf("%v cards are in the trash, want 3", trashed)
	}
	for state.Field("gameState.gameOver") != true {
		state = agent.call("game_execute", with(game, "move", "end_turn"))
	}
	ada.sees("h1", "Big money bot wins")
	ada.looks("dominion-over")
	ada.click(`[aria-label="To the start"]`, "")
	ada.sees(".past .means", "Turn 1")
	ada.sees(`[data-card=Province]`, "×8")
}

// The agent plays over stdio. The first time that each question comes up, the
// person answers it with whatever the page offers.
func TestDominionsQuestionsCanBeAnsweredByClicking(t *testing.T) {
	house := newHouse(t)
	url, agent := house.table(), house.model(gametest.Options{})
	ada, answered := arrive(t, url), map[string]bool{}
	for _, kingdom := range [][]string{
		{"Cellar", "Chancellor", "Harbinger", "Feast", "Throne Room", "Militia", "Moat", "Mine"},
		{"Vassal", "Workshop", "Spy", "Thief", "Artisan", "Library", "Sentry"},
	} {
		var game dominionapi.Result
		call := func(tool string, arguments args) {
			game = dominionapi.Result{}
			must(t, agent.call(tool, arguments).Decode(&game))
		}
		call("game_session", args{"command": "new", "seed": "web", "kingdomCards": kingdom, "opponents": []string{"militia"}})
		ada.do(chromedp.Navigate(url + "#/dominion/" + game.GameID))
		ada.click("summary", "Take over")
		ada.click(".danger", "Take over")
		for table := (args{"gameId": game.GameID}); !game.GameState.GameOver; {
			pending := game.PendingEffect
			if pending == nil || answered[pending.Card+" "+pending.Effect] {
				call("game_execute", with(table, "move", collectorsMove(game, &kingdom)))
				continue
			}
			answered[pending.Card+" "+pending.Effect] = true
			shown := fmt.Sprintf(`[data-version="%d"]`, game.Version)
			ada.sees(shown+" .choice", pending.Card)
			if pending.Effect == "reveal_reaction" {
				ada.sees(".choice button", "Reveal Moat")
			}
			if pending.Card == "Sentry" || pending.Card == "Spy" {
				ada.looks("dominion-" + pending.Effect)
			}
			for ; ada.count(shown) > 0; ada.sees(".dominion", "") {
				if ada.count(".choice .primary:not([aria-disabled])") > 0 {
					ada.click(".choice .primary:not([aria-disabled])", "")
				} else {
					ada.click(`.choice [data-move], .card.usable:not([aria-pressed=true], [data-card=Curse])`, "")
				}
				if ada.sees(".dominion", ""); ada.count(".problem") > 0 {
					t.Fatalf("%s: %s", pending.Card, read[string](ada, `all(".problem")[0].textContent`))
				}
			}
			call("game_observe", table)
		}
	}
	if len(answered) < 15 || !answered["Moat reveal_reaction"] && !answered["Militia reveal_reaction"] {
		t.Errorf("only these questions came up, so choose another seed: %q", slices.Sorted(maps.Keys(answered)))
	}
}

// collectorsMove plays every action, and buys each wanted card once, the last first.
func collectorsMove(game dominionapi.Result, wanted *[]string) string {
	if game.PendingEffect != nil {
		return "1"
	}
	if i := slices.IndexFunc(game.ValidMoves, func(move string) bool {
		return strings.HasPrefix(move, "play_action ") || strings.HasPrefix(move, "play ")
	}); i >= 0 {
		return game.ValidMoves[i]
	}
	for i, name := range slices.Backward(*wanted) {
		if slices.Contains(game.ValidMoves, "buy "+name) {
			*wanted = slices.Delete(*wanted, i, i+1)
			return "buy " + name
		}
	}
	if slices.Contains(game.ValidMoves, "buy Silver") {
		return "buy Silver"
	}
	return "end_turn"
}

// Neither player buys a point, and the first has had a turn more when the third pile runs out.
func TestADominionTieIsExplained(t *testing.T) {
	house := newHouse(t)
	agent := house.model(gametest.Options{})
	table := agent.call("table_create", args{"game": "dominion", "seats": []args{{"player": "me", "name": "Al"}, {"player": "me", "name": "Bo"}},
		"options": args{"kingdomCards": []string{"Cellar", "Chapel"}}, "seed": "web"})
	seats := []args{{"playerToken": table.Field("seats.0.token")}, {"playerToken": table.Field("seats.1.token")}}
	wanted := [][]string{
		slices.Concat(slices.Repeat([]string{"Cellar"}, 10), slices.Repeat([]string{"Curse"}, 5)),
		slices.Concat(slices.Repeat([]string{"Chapel"}, 10), slices.Repeat([]string{"Curse"}, 5)),
	}
	for turn := 0; len(wanted[0]) > 0; turn++ {
		me, move := turn%2, "end_turn"
		var game dominionapi.Result
		must(t, agent.call("game_observe", seats[me]).Decode(&game))
		waitsForTheOther := me == 0 && len(wanted[0]) == 1 && len(wanted[1]) > 0
		if len(wanted[me]) > 0 && !waitsForTheOther && slices.Contains(game.ValidMoves, "buy "+wanted[me][0]) {
			move, wanted[me] = "buy "+wanted[me][0]+"; end_turn", wanted[me][1:]
		}
		agent.call("game_execute", with(seats[me], "move", move))
	}
	ada := arrive(t, fmt.Sprint(house.table(), "#/dominion/", table.Field("table_id")))
	ada.sees(".status", "Bo winsThree piles ran out. Level on -2 points, so fewer turns win")
}

// Both have the default limits, and play faster than people do.
func TestAHostAndAPhoneGuestPlayDominionToTheEnd(t *testing.T) {
	house := newHouse(t)
	key, url := house.addKey(), house.table()
	ada := arrive(t, url+"#/new/dominion")
	ada.fill("[name=key]", key)
	ada.click("button", "Come in")
	ada.choose("[name=opponent]", "open")
	ada.click("button", "Set the table")
	ben := arrive(t, ada.link("Invite link")).onPhone()
	ben.click("button", "Take this seat")
	for turn := 0; ; turn++ {
		p := []*person{ada, ben}[turn%2]
		p.sees(".status.due, [data-action=rematch]", "")
		if p.count("[data-action=rematch]") > 0 {
			break
		}
		p.lacks("[data-action=hint]", "")
		for _, name := range []string{"Province", "Gold", "Silver"} {
			if p.count(card("supply", name)) == 0 {
				continue
			}
			if p == ada {
				ada.click(card("supply", name), "")
			} else {
				ben.touch(card("supply", name), "")
				ben.touch(".reader button", "Buy "+name)
			}
			p.sees(".means", "0 buys")
			break
		}
		p.click(endTurn, "")
		p.waitUntil(`!all(".status.due").length`)
		p.lacks(".problem", "")
	}
	ada.sees(".status", "Provinces ran out")
	ben.sees(".status", "Provinces ran out")
}
