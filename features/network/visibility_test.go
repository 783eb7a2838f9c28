package network_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gametable-mcp/gametable/internal/lab/gametest"
)

// ownWays are each game's own tool and resource for looking, and its own tool for joining.
var ownWays = map[string]struct{ look, lookWith, token, uri, join, joinWith string }{
	"codenames": {"get_game_state", `"game_id":"%s"`, "player_token", "codenames://games/", "join_game", `{"game_id":"%s","player_name":"Bob","player_type":"LLM"}`},
	"dominion":  {"game_observe", `"gameId":"%s"`, "playerToken", "dominion://games/", "game_session", `{"command":"join","gameId":"%s"}`},
	"chess":     {"get_board_state", `"sessionId":"%s"`, "playerToken", "chess://game-sessions/", "join_chess_game", `{"sessionId":"%s"}`},
}

// TestWhoSeesWhat holds the table of that name in docs/server.md, cell by cell.
func TestWhoSeesWhat(t *testing.T) {
	t.Parallel()
	store := newStore(t)
	hostKey, playerKey, strangerKey := addKey(t, store, "host"), addKey(t, store, "player"), addKey(t, store, "stranger")
	d := listen(t, store, "--no-limits")
	as := func(credential string) client {
		return connect(t, gametest.WebSocket(d.URL, credential), gametest.Options{Revision: oldRevision})
	}
	host, player, stranger := as(hostKey), as(playerKey), as(strangerKey)
	outsider := as(text(host.do(t, "table_create", threeSeats), "invite"))
	const four = `[{"player":"me"},{"player":"open"},{"player":"open"},{"player":"open"}]`
	const two = `[{"player":"me"},{"player":"open"}]`

	for _, row := range []struct {
		game, tool, arguments, idField string
		private                        bool
	}{
		{"codenames", "table_create", `{"game":"codenames","seats":` + four + `}`, "table_id", false},
		{"codenames", "table_create", `{"game":"codenames","private":true,"seats":` + four + `}`, "table_id", true},
		{"codenames", "create_game", `{}`, "game_id", false},
		{"codenames", "create_game", `{"private":true}`, "game_id", true},
		{"dominion", "table_create", `{"game":"dominion","seats":` + two + `}`, "table_id", false},
		{"dominion", "table_create", `{"game":"dominion","private":true,"seats":` + two + `}`, "table_id", true},
		{"dominion", "game_session", `{"command":"new","opponents":["open"]}`, "gameId", false},
		{"dominion", "game_session", `{"command":"new","opponents":["open"],"private":true}`, "gameId", true},
		{"chess", "table_create", `{"game":"chess","seats":` + two + `}`, "table_id", false},
		{"chess", "table_create", `{"game":"chess","private":true,"seats":` + two + `}`, "table_id", true},
		{"chess", "create_chess_game", `{"aiOpponent":"open","playerColor":"white","private":false}`, "sessionId", false},
		{"chess", "create_chess_game", `{"aiOpponent":"open","playerColor":"white"}`, "sessionId", true},
	} {
		own, name := ownWays[row.game], row.tool+row.arguments
		id := text(host.do(t, row.tool, row.arguments), row.idField)
		invited := as(text(host.do(t, "table_manage", `{"table_id":"%s","command":"invite"}`, id), "invite"))
		joined := player.do(t, own.join, own.joinWith, id) // an open seat is for whoever has the id
		token := text(joined, own.token)

		sees := func(c client, token string) (byTable, byOwn []bool) {
			tableToken, ownToken := "", ""
			if token != "" {
				tableToken, ownToken = `,"token":"`+token+`"`, `,"`+own.token+`":"`+token+`"`
			}
			calls := func(tool, arguments string) bool {
				var decoded map[string]any
				must(0, json.Unmarshal([]byte(strings.Replace(arguments, "%s", id, 1)), &decoded))
				result, err := c.Call(t.Context(), tool, decoded)
				return err == nil && result.Refusal == nil
			}
			byTable = []bool{calls("table_view", `{"table_id":"%s"`+tableToken+`}`), calls("table_view", `{"table_id":"%s","at_version":1`+tableToken+`}`)}
			byOwn = []bool{calls(own.look, "{"+own.lookWith+ownToken+"}")}
			if token == "" {
				reads := func(uri string) []bool {
					_, err := c.Session.ReadResource(t.Context(), &mcp.ReadResourceParams{URI: uri})
					return []bool{err == nil, c.Session.Subscribe(t.Context(), &mcp.SubscribeParams{URI: uri}) == nil}
				}
				byTable, byOwn = append(byTable, reads("table://tables/"+id)...), append(byOwn, reads(own.uri+id)...)
			}
			return byTable, byOwn
		}
		for _, cell := range []struct {
			who          string
			c            client
			token        string
			sees, listed bool
		}{
			{"the host", host, "", true, true},
			{"a player", player, "", true, true},
			{"an agent with a seat's token", stranger, token, true, false},
			{"a guest with the invite", invited, "", true, false},
			{"a guest with a seat's token", as(token), "", true, false},
			{"an agent with the id", stranger, "", !row.private, false},
			{"a guest of another table", outsider, "", false, false},
		} {
			byTable, byOwn := sees(cell.c, cell.token)
			for i, got := range append(byTable, byOwn...) {
				if got != cell.sees {
					t.Errorf("%s: %s, by way %d: sees %t, want %t", name, cell.who, i, got, cell.sees)
				}
			}
			if got := strings.Contains(cell.c.try(t, "table_list", `{}`).Text, id); got != cell.listed {
				t.Errorf("%s: %s: listed %t, want %t", name, cell.who, got, cell.listed)
			}
		}
		if row.private {
			for _, command := range []string{"end", "rematch", "delete", "invite"} {
				if got := refusalOf(stranger.try(t, "table_manage", `{"table_id":"%s","command":"%s"}`, id, command)); got != "GAME_NOT_FOUND" {
					t.Errorf("%s: a stranger's %s: got %q", name, command, got)
				}
			}
		}
		if row.private && row.game == "codenames" {
			if got := refusalOf(stranger.try(t, "join_game", `{"game_id":"%s","bot":true}`, id)); got != "GAME_NOT_FOUND" {
				t.Errorf("%s: a stranger seats a bot: got %q", name, got)
			}
		}
	}
}
