//go:build browser

package web_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gametable-mcp/gametable/internal/lab/gametest"
)

var hostScript = sync.OnceValues(func() ([]byte, error) {
	bundle, err := exec.Command("node_modules/.bin/esbuild", "--bundle", "--format=esm", "testdata/host.js").Output()
	if err != nil {
		return nil, fmt.Errorf("build the host (npm ci in features/web installs what it needs): %w", err)
	}
	return bundle, nil
})

// A chat is a client that shows MCP Apps: a model on stdio, and a person who
// sees the frame of the model's latest call.
type chat struct {
	model
	reader *person
	url    string
	tools  []*mcp.Tool
	latest atomic.Pointer[args]
}

func newChat(t *testing.T) *chat {
	bundle, err := hostScript()
	require(t, err)
	c := &chat{model: newHouse(t).model(gametest.Options{Apps: true})}
	listed, err := c.Session.ListTools(t.Context(), nil)
	must(t, err)
	c.tools = listed.Tools

	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `<!doctype html><body style="margin: 0"><script type="module" src="host.js"></script>`)
	})
	mux.HandleFunc("GET /host.js", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/javascript")
		_, _ = w.Write(bundle)
	})
	mux.HandleFunc("POST /latest", func(w http.ResponseWriter, _ *http.Request) { _ = json.NewEncoder(w).Encode(c.latest.Load()) })
	mux.HandleFunc("POST /tools/call", relay(c.Session.CallTool))
	mux.HandleFunc("POST /resources/read", relay(c.Session.ReadResource))
	host := httptest.NewServer(mux)
	t.Cleanup(host.Close)
	c.url, c.reader = host.URL, arrive(t, "about:blank")
	return c
}

func relay[Params, Result any](send func(context.Context, *Params) (Result, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var params Params
		var result Result
		err := json.NewDecoder(r.Body).Decode(&params)
		if err == nil {
			result, err = send(r.Context(), &params)
		}
		if err != nil {
			http.Error(w, err.Error(), http.StatusBadGateway)
			return
		}
		_ = json.NewEncoder(w).Encode(result)
	}
}

// show has the model call a tool, and brings up the frame that the tool names.
func (c *chat) show(tool string, arguments args) *gametest.Result {
	c.t.Helper()
	result := c.call(tool, arguments)
	listed := c.tools[slices.IndexFunc(c.tools, func(listed *mcp.Tool) bool { return listed.Name == tool })]
	c.latest.Store(&args{"tool": listed, "input": arguments, "result": result.Raw})
	c.reader.do(chromedp.Navigate(c.url))
	return result
}

func TestAChessMoveInAFrame(t *testing.T) {
	chat := newChat(t)
	game := chat.show("create_chess_game", args{"aiOpponent": "open", "playerColor": "black"})
	seat := args{"sessionId": game.Field("sessionId"), "playerToken": game.Field("playerToken")}
	ada := chat.reader
	ada.click("button", "Play White")
	ada.move("d2", "d4")
	ada.click("button", "Tell the chat")
	ada.waitUntil(`toldModel.length === 2 && toldModel[0].includes("I played d4")`)
	if played := chat.call("get_board_state", seat).Field("moveHistory.0"); played != "d4" {
		t.Fatalf("the server has the move %v", played)
	}
	chat.call("make_chess_move", with(seat, "move", "Nf6"))
	ada.sees(".moves", "Nf6")
	ada.looks("frame-chess")
}

// seatBlue fills the other team, and deals.
func (c *chat) seatBlue(id any) {
	c.join(id, "Bo", "LLM", "blue", "spymaster")
	c.join(id, "Cy", "LLM", "blue", "operative")
	c.call("start_game", args{"game_id": id})
}

func TestAFrameNeverDrawsTheModelsKey(t *testing.T) {
	chat := newChat(t)
	ada, id := chat.reader, chat.call("create_game", args{"seed": redStarts}).Field("game_id")
	spymaster := chat.join(id, "Claude", "LLM", "red", "spymaster")
	chat.show("join_game", args{"game_id": id, "player_name": "Ada", "player_type": "USER", "team": "red", "role": "operative"})
	ada.sees(".roster li:has(.live)", "Ada")
	ada.looks("frame-codenames-lobby")
	chat.seatBlue(id)

	if view := chat.show("get_board_view", spymaster); secretsIn(t, string(view.Data)) != 25 {
		t.Fatal("the model's result should hold the key")
	}
	ada.sees(".word-card", "")
	if blank := ada.count(".word-card.unknown"); blank != 25 {
		t.Errorf("the frame colours %d cards", 25-blank)
	}
	chat.show("give_clue", with(spymaster, "word", "bravely", "number", 2))
	ada.sees(".status.due", "BRAVELY 2")
	ada.looks("frame-codenames")
	word := ada.words(".word-card")[0]
	ada.reveal(word)
	if revealed := chat.call("get_board_view", args{"game_id": id}).Field("board.0.revealed"); revealed != true {
		t.Errorf("the server has not revealed %s", word)
	}
}

func TestAFrameShowsAPrivateSpymasterTheKey(t *testing.T) {
	chat := newChat(t)
	ada, id := chat.reader, chat.call("create_game", args{"seed": redStarts}).Field("game_id")
	joined := chat.call("join_game", args{"game_id": id, "player_name": "Ada", "player_type": "USER", "team": "red", "role": "spymaster", "private": true})
	chat.join(id, "Claude", "LLM", "red", "operative")
	chat.seatBlue(id)

	if view := chat.show("get_board_view", args{"game_id": id, "player_token": joined.Field("player_token")}); secretsIn(t, string(view.Data)) > 0 {
		t.Error("the model's result holds the key")
	}
	ada.sees(".word-card.assassin", "")
	ada.giveClue("bravely", 2)
	ada.sees("h1", "BRAVELY 2")
	told := read[string](ada, `toldModel.join("\n")`)
	if !strings.Contains(told, "bravely 2") || slices.ContainsFunc(ada.words(".word-card"), func(word string) bool { return slices.Contains(strings.Fields(told), word) }) {
		t.Errorf("the model should be told the clue and no card, but was told: %s", told)
	}
}

func TestDominionAndWorldOfDarknessInFrames(t *testing.T) {
	chat := newChat(t)
	ada := chat.reader
	chat.show("game_session", args{"command": "new", "opponents": []string{"big_money"}})
	ada.click(card("supply", "Estate"), "")
	ada.sees("[data-card=Estate]", "×7")
	ada.looks("frame-dominion")

	character := args{"character_id": chat.createVampire().Field("character_id")}
	chat.show("get_character", character)
	ada.click("[data-trait=wits]", "")
	ada.sees(".pool", "Wits")
	ada.click(".roller button", "Roll")
	ada.waitUntil(`all(".roll .die").length === 3`)
	ada.click("[data-trait=stamina]", "")
	ada.click(".roller button", "Roll")
	ada.waitUntil(`toldModel.at(-1).match(/I made roll/g).length === 2`)
	ada.looks("frame-sheet")
	chat.show("roll_wod_pool", with(character, "pool_size", 8, "reason", "Spot the forgery"))
	ada.waitUntil(`all(".roll .die").length === 8`)
	ada.looks("frame-roll")
	chat.show("roll_initiative_for_scene", args{"scene_id": "alley", "actors": []args{character}})
	ada.click("button", "Next turn")
	ada.sees(".badge", "Round 2")
	ada.looks("frame-scene")
}
