package dominion

import (
	"context"
	_ "embed"

	api "github.com/gametable-mcp/gametable/gen/dominionapi"
	"github.com/gametable-mcp/gametable/internal/game/dominion/rules"
	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
)

//go:embed rules.md
var rulesText string

// ReadRules returns the rules and the commands.
func (h *handler) ReadRules(context.Context) (string, error) { return rulesText, nil }

// ReadCards returns every card.
func (h *handler) ReadCards(context.Context) (*api.CardsResource, error) {
	var catalog api.CardsResource
	for card := range rules.AllCards.All() {
		entry := api.CatalogCard{Card: describeCard(card, rules.Mixed), Kingdom: !rules.BasicCards.Has(card)}
		for _, edition := range []rules.Edition{rules.First, rules.Second, rules.Mixed} {
			if !entry.Kingdom || edition.KingdomCards().Has(card) {
				entry.Editions = append(entry.Editions, api.Edition(edition))
			}
		}
		if second := card.Text(rules.Second); second != entry.Text {
			entry.SecondEditionText = second
		}
		catalog.Cards = append(catalog.Cards, entry)
	}
	return &catalog, nil
}

// ReadGame returns a game's public view, whoever asks.
func (h *handler) ReadGame(ctx context.Context, p api.GameParams) (*api.GameResource, error) {
	seen, err := h.referee.Look(ctx, match.Call{TableID: p.GameID}, match.Looking[State]{})
	if err != nil {
		return nil, err
	}
	result, _, err := h.present(ctx, scene{gameTable: seen.Table, detail: api.DetailLevelFull, since: sinceLastMove(seen.Table)})
	return &result, err
}

// CompleteGame offers the ids of the agent's own games.
func (h *handler) CompleteGame(ctx context.Context, c contract.Completion) ([]string, error) {
	return h.DB.Complete(ctx, Name, c.Prefix)
}

// WatchGame follows a game.
func (h *handler) WatchGame(ctx context.Context, p api.GameParams) (contract.Watch, error) {
	return h.referee.Watch(ctx, p.GameID)
}
