package tools

import (
	"context"
	"strings"

	api "github.com/gametable-mcp/gametable/gen/tableapi"
	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
)

// completionsSearched is how many of an agent's latest tables are offered.
const completionsSearched = 100

func (h handler) ReadGames(ctx context.Context) (_ *api.GamesResource, err error) {
	var out api.GamesResource
	for _, g := range h.registry.Guides() {
		out.Games = append(out.Games, api.GameGuide{
			Game: g.Name, Title: g.Title, MinSeats: g.MinSeats, MaxSeats: g.MaxSeats,
			Bots: g.BotNames, HowToPlay: g.HowToPlay, Options: []byte(g.OptionsSchema),
		})
	}
	out.Models, out.Providers, err = h.registry.Models.Usable(ctx)
	if len(out.Models) == 0 {
		out.ModelsWithheld = h.registry.Models.Withheld(caller.From(ctx))
	}
	return &out, err
}

func (h handler) ReadTranscript(ctx context.Context, p api.TranscriptParams) (*api.TranscriptResource, error) {
	game, err := h.gameOf(ctx, p.TableID)
	if err != nil {
		return nil, err
	}
	exchanges, err := game.Transcript(ctx, p.TableID)
	return &api.TranscriptResource{Exchanges: exchanges}, err
}

func (h handler) CompleteTranscript(ctx context.Context, c contract.Completion) ([]string, error) {
	return h.CompleteTableState(ctx, c)
}

func (h handler) ReadTableState(ctx context.Context, p api.TableStateParams) (*api.Table, error) {
	reply, err := h.TableView(ctx, &api.TableViewInput{TableID: p.TableID})
	return &reply.Data, err
}

func (h handler) WatchTableState(ctx context.Context, p api.TableStateParams) (contract.Watch, error) {
	game, err := h.gameOf(ctx, p.TableID)
	if err != nil {
		return nil, err
	}
	return game.Watch(ctx, p.TableID)
}

func (h handler) CompleteTableState(ctx context.Context, c contract.Completion) (ids []string, _ error) {
	page, _, err := h.list(ctx, "", match.Filter{Limit: completionsSearched})
	for _, t := range page {
		if strings.HasPrefix(t.TableID, c.Prefix) {
			ids = append(ids, t.TableID)
		}
	}
	return ids, err
}
