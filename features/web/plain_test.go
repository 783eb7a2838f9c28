//go:build browser

package web_test

import (
	"bufio"
	"os/exec"
	"regexp"
	"testing"

	"github.com/gametable-mcp/gametable/internal/lab/gametest"
)

func TestAGameWithoutAScreenHasAPlainBoard(t *testing.T) {
	cmd := exec.CommandContext(t.Context(), gametest.BuildWithNim(t), "open", "--no-browser", "--store", newHouse(t).store, "--http", "127.0.0.1:0")
	out, err := cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())
	line, err := bufio.NewReader(out).ReadString('\n')
	must(t, err)

	host := arrive(t, regexp.MustCompile(`http://\S+/`).FindString(line))
	host.click("a.game", "Nim")
	host.choose("[name=player1]", "open")
	host.fill("[name='option.stones']", "5")
	host.click("button", "Set the table")
	host.sees(".share input", "")
	friend := arrive(t, read[string](host, `document.querySelector(".share input").value`))
	friend.fill("[name=name]", "Ben")
	friend.click("button", "Take a seat")

	host.click(".moves-offered button", "2")
	friend.sees(".view", "Stones left: 3")
	friend.looks("plain-board")
	friend.click(".moves-offered button", "3")
	host.sees("h1", "Ben (seat 2) took the last stone")
	host.click("button", "Play again")
	host.sees(".status", "Still to come: Ben")
	friend.click("button", "Go to the rematch")
	host.sees("h1", "Ben to move")
}

func TestChessWithAClockATakeBackAndADraw(t *testing.T) {
	house := newHouse(t)
	white, black := arrive(t, house.table()+"#/new/chess"), house.model(gametest.Options{})
	white.click("[name=opponent][value=open]", "")
	white.choose("[name=clock]", "30+20")
	white.click("button", "Set the table")
	white.sees(".clock", "30:00")
	seat := args{"sessionId": read[string](white, `location.hash.split("/").pop()`)}
	seat["playerToken"] = black.call("join_chess_game", seat).Field("playerToken")
	white.sees(".clock.live", "29:")
	white.move("e2", "e4")
	white.sees(".moves", "e4")
	white.click("button", "Take back")
	white.sees(".status", "You have asked for a take-back")
	black.call("make_chess_move", with(seat, "move", "accept"))
	white.sees("h1", "Your move")
	const boardTop = `all(".chessboard")[0].getBoundingClientRect().top + scrollY`
	before := read[float64](white.onPhone(), boardTop)
	black.call("make_chess_move", with(seat, "move", "draw"))
	white.sees(".offer-open", "Black asks for a draw")
	if after := read[float64](white, boardTop); after != before {
		t.Errorf("the offer moved the board from %v to %v", before, after)
	}
	white.looks("chess-offer")
	white.click(".offer-open button", "Accept")
	white.sees(".status", "By agreement")
}

func TestTheOpeningExplorer(t *testing.T) {
	house := newHouse(t)
	agent := house.model(gametest.Options{})
	agent.call("create_chess_game", args{"aiOpponent": "open", "playerColor": "white", "pgn": "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7#"})
	reader := arrive(t, house.table()+"#/new/chess")
	reader.click("a", "Opening explorer")
	reader.sees(".explored .outcomes", "")
	reader.move("e2", "e4")
	reader.sees(".explored", "Sicilian")
	reader.looks("explorer")
	reader.click(".explored button", "Sicilian")
	reader.sees("h1", "Sicilian")
	reader.click("button", "Back")
	reader.waitUntil(`location.hash.includes("moves=e4&")`)
}
