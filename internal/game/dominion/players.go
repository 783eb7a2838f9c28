package dominion

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"

	"github.com/gametable-mcp/gametable/internal/game/dominion/bots"
	"github.com/gametable-mcp/gametable/internal/game/dominion/rules"
	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/player"
	"github.com/gametable-mcp/gametable/internal/player/pool"
)

// tableBots work out their strategies in the server's pool.
type tableBots struct{ pool *pool.Pool }

// A seatPlan is a bot's strategy as its seat keeps it: Plan, or else BuyList and Careful.
type seatPlan struct {
	Plan    *bots.Plan `json:"plan,omitempty"`
	BuyList string     `json:"buyList,omitempty"`
	Careful bool       `json:"careful,omitempty"`
}

// botName returns what these tools call an automatic player, or "" for any other.
func botName(spec player.Spec) string {
	switch {
	case spec.Kind() == player.Bot:
		return cmp.Or(spec.Name(), bots.Default)
	case spec.Automatic():
		return string(spec)
	}
	return ""
}

func spell(name string) (player.Spec, error) {
	bot, err := bots.Find(name)
	if err != nil {
		return "", match.BadSetup("%v", err)
	}
	return player.Bot.Named(bot.Name), nil
}

// strategy returns how a bot plays a game's kingdom.
func (b tableBots) strategy(ctx context.Context, setup rules.Setup, name string) (strategy *bots.Strategy, _ error) {
	bot, err := bots.Find(cmp.Or(name, bots.Default))
	if err != nil {
		return nil, err
	}
	if lacking := bot.Needs() &^ setup.Kingdom; lacking != 0 {
		return nil, match.BadSetup("The bot %s needs %s, which this kingdom lacks. Choose another bot.", bot.Name, lacking)
	}
	if !bot.Plans() {
		return bot.Strategy(setup)
	}
	err = b.pool.Slow.Do(ctx, func() (err error) {
		strategy, err = bot.Strategy(setup)
		return err
	})
	return strategy, err
}

func (b tableBots) plan(ctx context.Context, s *State, _ int, name string) (json.RawMessage, error) {
	strategy, err := b.strategy(ctx, rules.Setup{Edition: s.Game.Edition, Players: len(s.Game.Players), Kingdom: s.kingdom()}, name)
	if err != nil {
		return nil, err
	}
	return json.Marshal(seatPlan{strategy.Plan, strategy.String(), strategy.Careful})
}

func playerOf(_ context.Context, bot match.Bot) (player.Player[*rules.View, move], error) {
	strategy, err := readPlan(bot.Plan)
	if err != nil {
		return nil, fmt.Errorf("read a bot's strategy: %w", err)
	}
	return player.Func[*rules.View, move](func(_ context.Context, v *rules.View) (move, error) {
		return move{step: new(strategy.Move(v))}, nil
	}), nil
}

func readPlan(kept json.RawMessage) (*bots.Strategy, error) {
	var plan seatPlan
	if err := json.Unmarshal(kept, &plan); err != nil {
		return nil, err
	}
	if plan.Plan != nil {
		return &bots.Strategy{Plan: plan.Plan}, nil
	}
	strategy, err := bots.ParseBuyList(plan.BuyList)
	if err != nil {
		return nil, err
	}
	strategy.Careful = plan.Careful
	return strategy, nil
}
