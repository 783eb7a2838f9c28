package codenames

import (
	"context"

	api "github.com/gametable-mcp/gametable/gen/codenamesapi"
	"github.com/gametable-mcp/gametable/internal/game/codenames/rules"
	"github.com/gametable-mcp/gametable/internal/game/codenames/text"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
)

func (h *handler) ReadRules(context.Context) (string, error) { return text.Rules, nil }

func (h *handler) ReadCodenamesFrame(context.Context) (string, error) { return h.Frame(name) }

func (h *handler) ReadGame(ctx context.Context, p api.GameParams) (*api.GameResource, error) {
	s, err := h.look(ctx, p.GameID, "", 0)
	if err != nil {
		return nil, err
	}
	return &api.GameResource{Summary: s.summary(), Players: s.Players, CanStart: s.CanStart(), Board: s.board(), History: s.events}, nil
}

func (h *handler) WatchGame(ctx context.Context, p api.GameParams) (contract.Watch, error) {
	return h.referee.Watch(ctx, p.GameID)
}

func (h *handler) CompleteGame(ctx context.Context, c contract.Completion) ([]string, error) {
	return h.DB.Complete(ctx, name, c.Prefix)
}

func (h *handler) PromptCodenamesHost(_ context.Context, in *api.CodenamesHostPromptInput) (string, error) {
	return text.HostPrompt(in.Players, in.Theme, h.TableTools.Listed), nil
}

func (h *handler) PromptCodenamesJoin(_ context.Context, in *api.CodenamesJoinPromptInput) (string, error) {
	return text.JoinPrompt(in.GameID, rules.Seat{Team: rules.Team(in.Team), Role: rules.Role(in.Role)}, h.TableTools.Listed), nil
}
