package dominion

import (
	"context"
	"strings"

	api "github.com/gametable-mcp/gametable/gen/dominionapi"
	"github.com/gametable-mcp/gametable/internal/match"
)

// callFor returns the call about the game that a tool means: the one named, the token's, or the agent's only active one.
func (h *handler) callFor(ctx context.Context, id, token string) (call match.Call, err error) {
	call = match.Call{TableID: id, Token: token, ImplySeat: true}
	switch {
	case id != "":
	case token != "":
		call.TableID, err = h.DB.TableOf(ctx, Name, token)
	default:
		call.TableID, err = h.onlyActiveGame(ctx)
	}
	return call, err
}

func (h *handler) onlyActiveGame(ctx context.Context) (string, error) {
	active, _, err := h.referee.List(ctx, match.Filter{Unfinished: true})
	if err != nil {
		return "", err
	}
	if len(active) == 1 {
		return active[0].ID, nil
	}
	latest, _, err := h.referee.List(ctx, match.Filter{Limit: 1})
	if err != nil {
		return "", err
	}
	return "", errGameIDRequired(active, latest)
}

func errGameIDRequired(active, all []*gameTable) error {
	var data api.GameIDRequiredData
	for _, t := range active {
		data.ActiveGames = append(data.ActiveGames, t.ID)
	}
	detail := `You have no active game. Start one with game_session {"command":"new"}, or pass a gameId.`
	switch {
	case len(active) > 0:
		detail = "You have several active games, so pass gameId. Latest first: " + strings.Join(data.ActiveGames, ", ") + "."
	case len(all) > 0:
		detail += " Your latest, which is over, was " + all[0].ID + "."
	}
	return api.ErrGameIDRequired(detail, data)
}
