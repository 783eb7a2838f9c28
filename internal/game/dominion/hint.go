package dominion

import (
	"context"

	api "github.com/gametable-mcp/gametable/gen/dominionapi"
	"github.com/gametable-mcp/gametable/internal/game/dominion/bots"
	"github.com/gametable-mcp/gametable/internal/game/dominion/options"
	"github.com/gametable-mcp/gametable/internal/match"
)

// hint returns the move that the default bot would make with the seat's view, and its reason.
func (h *handler) hint(ctx context.Context, t *gameTable) (*api.Hint, error) {
	v := viewOf(t)
	switch {
	case t.Rated:
		return nil, api.ErrNoHint("This game is rated, so it has no hints.")
	case t.Unaided():
		return nil, api.ErrNoHint(t.WhyUnaided())
	case t.Viewer == match.Onlooker:
		return nil, api.ErrNoHint("A hint is for a seat: pass its playerToken.")
	case !v.ToMove():
		return nil, api.ErrNoHint("You have no move to make. " + statusOf(t, v))
	}
	strategy, err := h.bots.strategy(ctx, &t.State, bots.Default)
	if err != nil {
		return nil, err
	}
	move, reason := strategy.Plan.Advise(v)
	return &api.Hint{Move: options.Command(v, move), Reason: reason}, nil
}
