package dominion

import (
	"cmp"
	"context"
	"fmt"

	api "github.com/gametable-mcp/gametable/gen/dominionapi"
	"github.com/gametable-mcp/gametable/internal/game/dominion/bots"
)

// A route is the calls by which a prompt has a game played.
type route struct{ start, move, wait, hint string }

// routeTo leads to a new game, or to an open table, by the table tools if the client has them.
func (h *handler) routeTo(gameID string, opponent api.Opponent) route {
	rival := cmp.Or(string(opponent), bots.Default)
	if !h.TableTools.Listed {
		own := route{fmt.Sprintf(`game_session with {"command":"new","opponents":[%q]}`, rival), "game_execute", "game_observe with wait_seconds", "game_observe with hint"}
		if gameID != "" {
			own.start = fmt.Sprintf(`game_session with {"command":"join","gameId":%q}`, gameID)
		}
		return own
	}
	if opponent != api.OpponentOpen {
		rival = "bot:" + rival
	}
	start := fmt.Sprintf(`table_create with {"game":"dominion","seats":[{"player":"me"},{"player":%q}]}`, rival)
	if gameID != "" {
		start = fmt.Sprintf(`table_join with {"table_id":%q}`, gameID)
	}
	return route{start, "table_move", "table_view with wait_seconds", "table_view with hint"}
}

// PromptPlayDominion asks a model to play a whole game.
func (h *handler) PromptPlayDominion(_ context.Context, in *api.PlayDominionPromptInput) (string, error) {
	by := h.routeTo(in.GameID, in.Opponent)
	return fmt.Sprintf(`Play a whole game of Dominion, and try to win.

Call %s, read the kingdom's cards, and choose a plan. Then call %s until the game is over, passing the token that you were given. When another player is to move, call %s. At the end, tell me the score and what decided the game.

%s`, by.start, by.move, by.wait, rulesText), nil
}

// PromptTeachDominion asks a model to explain a game that its user plays.
func (h *handler) PromptTeachDominion(_ context.Context, in *api.TeachDominionPromptInput) (string, error) {
	by := h.routeTo("", in.Opponent)
	return fmt.Sprintf(`Teach me Dominion. I make the choices, and you explain.

1. Call %s. That seat is mine, and you may see my hand.
2. Tell me the goal and what a turn is, in a few sentences. Explain a card when I can first play or afford it, or when it is played against me.
3. In each turn, show me my hand and two or three sensible moves, each with its reason. Wait for my choice, send it with %s, and tell me what the bot did.
4. When I am unsure, call %s, and put its reason into your own words. Warn me when the end of the game is near.
5. The last result has a review. Go over my buys, my deck and the turning point, and give me one thing to try next time.

%s`, by.start, by.move, by.hint, rulesText), nil
}
