package dominion

import (
	"cmp"
	"context"
	_ "embed"
	"fmt"

	api "github.com/gametable-mcp/gametable/gen/dominionapi"
	"github.com/gametable-mcp/gametable/internal/game/dominion/bots"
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

// PromptPlayDominion asks a model to play a whole game.
func (h *handler) PromptPlayDominion(_ context.Context, in *api.PlayDominionPromptInput) (string, error) {
	start := fmt.Sprintf(`{"command":"new","opponents":[%q]}`, cmp.Or(string(in.Opponent), bots.Default))
	if in.GameID != "" {
		start = fmt.Sprintf(`{"command":"join","gameId":%q}`, in.GameID)
	}
	return fmt.Sprintf(`Play a whole game of Dominion, and try to win.

Call game_session with %s, read the kingdom's cards, and choose a plan. Then call game_execute until gameOver, passing the playerToken that you were given. When another player is to move, call game_observe with wait_seconds. At the end, tell me the score and what decided the game.

%s`, start, rulesText), nil
}
