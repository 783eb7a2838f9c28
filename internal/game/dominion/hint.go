package dominion

import (
	"context"

	api "github.com/gametable-mcp/gametable/gen/dominionapi"
	"github.com/gametable-mcp/gametable/gen/tableapi"
	"github.com/gametable-mcp/gametable/internal/game/dominion/bots"
	"github.com/gametable-mcp/gametable/internal/game/dominion/options"
	"github.com/gametable-mcp/gametable/internal/game/dominion/rules"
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
	case t.Withheld():
		return nil, api.ErrNoHint(match.NoPrivateHint)
	case !v.ToMove():
		return nil, api.ErrNoHint("You have no move to make. " + statusOf(t, v))
	}
	hint, err := h.bots.hint(ctx, v)
	return &api.Hint{Move: hint.Move, Reason: hint.Reason}, err
}

func (b tableBots) hint(ctx context.Context, v *rules.View) (tableapi.Hint, error) {
	strategy, err := b.strategy(ctx, rules.Setup{Edition: v.Edition, Players: len(v.Players), Kingdom: v.Kingdom()}, bots.Default)
	if err != nil {
		return tableapi.Hint{}, err
	}
	move, reason := strategy.Plan.Advise(v)
	return tableapi.Hint{Move: options.Command(v, move), Reason: reason}, nil
}
