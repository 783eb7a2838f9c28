//go:build browser

package web_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/gametable-mcp/gametable/internal/lab/gametest"
)

func square(name string) string { return "[data-square=" + name + "]" }

func (p *person) move(from, to string) {
	p.t.Helper()
	p.click(square(from)+".movable", "")
	p.click(square(to)+".target", "")
}

// download clicks a button, and returns the text of the file that it saves.
func (p *person) download(button string) string {
	p.t.Helper()
	folder := p.t.TempDir()
	_, err := chromedp.CallBrowser(p.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{
		Behavior: browser.SetDownloadBehaviorBehaviorAllow, DownloadPath: folder, BrowserContextID: chromedp.FromContext(p.ctx).BrowserContextID,
	})
	p.check(err)
	p.click("button", button)
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(30 * time.Millisecond) {
		if files, _ := filepath.Glob(filepath.Join(folder, "*.pgn")); len(files) > 0 {
			if text, _ := os.ReadFile(files[0]); len(text) > 0 {
				return string(text)
			}
		}
	}
	p.t.Fatal("nothing was downloaded")
	return ""
}

// White moves by click, drag and keyboard; Black answers over stdio.
func TestChessToMate(t *testing.T) {
	house := newHouse(t)
	white, black := arrive(t, house.table()+"#/new/chess"), house.model(gametest.Options{})
	white.sees(".tile", "Negamax")
	white.looks("new-chess")
	white.click("[name=opponent][value=open]", "")
	white.click("button", "Set the table")
	white.sees(".share input", "")
	seat := args{"sessionId": read[string](white, `location.hash.split("/").pop()`)}
	seat["playerToken"] = black.call("join_chess_game", seat).Field("playerToken")
	white.waitUntil(`!all(".share").length`)
	answer := func(played, reply string) {
		white.sees(".moves", played)
		black.call("make_chess_move", with(seat, "move", reply))
		white.sees(".moves", reply)
	}

	white.click(square("e2")+".movable", "")
	if marks := white.count(".target"); marks != 2 {
		t.Errorf("the pawn on e2 has %d legal-move marks, want 2", marks)
	}
	white.click(square("e4"), "")
	answer("e4", "e5")
	white.drag(square("f1")+".movable", square("c4"))
	answer("Bc4", "Nc6")
	read[bool](white, "!all(%s)[0].focus()", square("d1"))
	white.press(kb.Enter + strings.Repeat(kb.ArrowUp+kb.ArrowRight, 4) + kb.Enter)
	answer("Qh5", "Nf6")
	white.click(square("h5"), "")
	white.looks("chess")
	white.click(square("f7"), "")
	white.sees("h1", "White wins")

	white.click("button", "Review")
	white.click(".mistakes button", "Nf6??")
	white.sees(square("h5")+" .piece", "")
	white.looks("chess-review")
	white.click(`[aria-label="Step back"]`, "")
	white.sees(square("g8")+" .piece", "")
	pgn := strings.Join(strings.Fields(white.download("PGN")), " ")
	if !strings.HasSuffix(pgn, "4. Qxf7# {White wins by checkmate (1-0).} 1-0") {
		t.Errorf("the PGN lacks the mate:\n%s", pgn)
	}
}

func TestAFriendJoinsChessByInvite(t *testing.T) {
	host := arrive(t, newHouse(t).table()+"#/new/chess")
	host.click("[name=opponent][value=open]", "")
	host.click("[name=color][value=black]", "")
	host.click("button", "Set the table")
	host.sees(".share input", "")
	host.looks("chess-invite")
	friend := arrive(t, read[string](host, `all(".share input")[0].value`))
	friend.click("button", "Play White")
	friend.move("e2", "e4")
	host.move("c7", "c5")
	friend.sees(".moves", "e4c5")
}

func TestChessPromotionHintAndResignation(t *testing.T) {
	black := arrive(t, newHouse(t).table()+"#/new/chess")
	black.click("[name=color][value=black]", "")
	black.choose("[name=difficulty]", "1")
	black.click("summary", "Start from")
	black.fill("[name=from]", "4k3/5pp1/8/8/8/8/1p3PPK/8 b - - 0 41")
	black.click("button", "Set the table")
	black.click("button", "Hint")
	black.sees(".arrow", "")
	black.looks("chess-hint")
	black.move("b2", "b1")
	black.sees(".promotion", "")
	black.looks("chess-promotion")
	black.click(".promotion [aria-label=knight]", "")
	black.sees(".moves", "41.b1=N42.")
	black.click("summary", "Resign")
	black.click(".danger", "Resign")
	black.sees("h1", "White wins")
}

func TestChessTournament(t *testing.T) {
	ada := arrive(t, newHouse(t).table()+"#/new/chess")
	ada.click("[name=opponent][value=tournament]", "")
	ada.choose("[name=difficulty]", "1")
	ada.click("button", "Set the table")
	ada.click("tbody a", "Negamax")
	ada.click("summary", "Resign")
	ada.click(".danger", "Resign")
	ada.click("a", "Tournament table")
	ada.sees("tr:has(.warn)", "Negamax")
	ada.looks("chess-tournament")
}

func TestOnAPhoneNeitherAHintNorAMessageHidesWhatIsInUse(t *testing.T) {
	ada := arrive(t, newHouse(t).table()+"#/new/chess").onPhone()
	ada.sees("button", "Set the table")
	ada.lacks("[name=help]", "")
	ada.click("button", "Set the table")
	ada.sees("h1", "Your move")
	ada.click("button", "Take back") // which is at the foot of the window
	ada.sees(".problem", "no move yet")
	ada.inSight("button", "Take back")
	ada.click("button", "Hint")
	ada.sees(".arrow", "")
	ada.inSight(square("a8"), "")
	ada.inSight(square("h1"), "")
}
