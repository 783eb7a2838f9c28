package play

import (
	"context"

	api "github.com/gametable-mcp/gametable/gen/chessapi"
	"github.com/gametable-mcp/gametable/gen/coreapi"
	"github.com/gametable-mcp/gametable/internal/game/chess/session"
	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
)

const listedSessions = 100

// ReadGameSessions lists the caller's games.
func (h *Tools) ReadGameSessions(ctx context.Context) (*api.GameSessionsResource, error) {
	games, _, err := h.Referee.List(ctx, match.Filter{Limit: listedSessions})
	out := &api.GameSessionsResource{Sessions: map[string]api.Listed{}}
	for _, g := range games {
		out.Sessions[g.ID] = listed(ctx, g)
	}
	return out, err
}

// WatchGameSessions follows the caller's games.
func (h *Tools) WatchGameSessions(ctx context.Context) (contract.Watch, error) {
	return h.DB.WatchList(ctx, session.Name)
}

// ReadGameSession shows one game that the caller may see.
func (h *Tools) ReadGameSession(ctx context.Context, p api.GameSessionParams) (*api.GameSessionResource, error) {
	g, err := h.Look(ctx, p.SessionID, "", 0)
	if contract.IsError(err, api.ErrNameSessionNotFound) {
		return nil, ErrNoResource(api.GameSessionURI(p))
	}
	if err != nil {
		return nil, err
	}
	return resourceOf(ctx, g, sessionOf(g, viewpointOf(ctx, g.Table))), nil
}

// WatchGameSession follows one game that the caller may see.
func (h *Tools) WatchGameSession(ctx context.Context, p api.GameSessionParams) (contract.Watch, error) {
	watch, err := h.Referee.Watch(ctx, p.SessionID)
	if contract.IsError(err, coreapi.ErrNameGameNotFound) {
		return nil, ErrNoResource(api.GameSessionURI(p))
	}
	return watch, err
}

// CompleteGameSession suggests the ids of the caller's games.
func (h *Tools) CompleteGameSession(ctx context.Context, c contract.Completion) ([]string, error) {
	return h.DB.Complete(ctx, session.Name, c.Prefix)
}

// ReadChessFrame returns the board that a chat can show.
func (h *Tools) ReadChessFrame(context.Context) (string, error) { return h.Frame(session.Name) }
