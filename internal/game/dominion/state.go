package dominion

import (
	"cmp"
	"encoding/json"
	"fmt"
	"time"

	api "github.com/gametable-mcp/gametable/gen/dominionapi"
	"github.com/gametable-mcp/gametable/gen/tableapi"
	"github.com/gametable-mcp/gametable/internal/game/dominion/bots"
	"github.com/gametable-mcp/gametable/internal/game/dominion/rules"
	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/player"
	"github.com/gametable-mcp/gametable/internal/table"
)

// State is a game as it is stored.
type State struct {
	Game   *rules.Game `json:"game"`
	Seats  []Seat      `json:"seats"`
	Seeded bool        `json:"seeded,omitempty"`
}

// A Seat says who plays it. The zero value is a player with a token.
type Seat struct {
	Open bool   `json:"open,omitempty"` // nobody has joined yet
	Bot  string `json:"bot,omitempty"`
	// Plan, or else BuyList and Careful, is the bot's strategy, kept so that it is
	// planned once, and plays on as it began in any later release.
	Plan    *bots.Plan `json:"plan,omitempty"`
	BuyList string     `json:"buyList,omitempty"`
	Careful bool       `json:"careful,omitempty"`
}

func seatFor(spec player.Spec) Seat { return Seat{Open: spec == player.Open, Bot: botName(spec)} }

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

func (s *State) seats() match.Seats {
	seats := make(match.Seats, len(s.Seats))
	for i, seat := range s.Seats {
		switch {
		case seat.Open:
			seats[i].Player = player.Open
		case seat.Bot != "":
			seats[i].Player = player.Bot.Named(seat.Bot)
		default:
			seats[i].Player, seats[i].Host = player.Person, i == 0
		}
	}
	return seats
}

func (s *State) sit(seat int, occupant table.Occupant, _ time.Time) error {
	spec := occupant.Player
	if s.Game.Players[seat-1].Resigned && !spec.Automatic() {
		return tableapi.ErrSeatUnavailable(fmt.Sprintf("Seat %d has resigned and cannot win, so only a bot plays it.", seat))
	}
	s.Game.OpenTable = s.Game.OpenTable || !spec.Automatic()
	if s.Seats[seat-1] = seatFor(spec); spec.Kind() != player.Bot {
		return nil
	}
	strategy, err := s.strategy(seat, spec.Name())
	if err == nil {
		stored := &s.Seats[seat-1]
		stored.Plan, stored.BuyList, stored.Careful = strategy.Plan, strategy.String(), strategy.Careful
	}
	return err
}

// strategy returns how a bot plays a seat: as stored, if it sits there, and else as planned now.
func (s *State) strategy(seat int, name string) (*bots.Strategy, error) {
	name = cmp.Or(name, bots.Default)
	stored := s.Seats[seat-1]
	if stored.Bot == name && stored.Plan != nil {
		return &bots.Strategy{Plan: stored.Plan}, nil
	}
	if stored.Bot == name && stored.BuyList != "" {
		strategy, err := bots.ParseBuyList(stored.BuyList)
		if err != nil {
			return nil, fmt.Errorf("read the strategy of seat %d: %w", seat, err)
		}
		strategy.Careful = stored.Careful
		return strategy, nil
	}
	bot, err := bots.Find(name)
	if err != nil {
		return nil, err
	}
	if lacking := bot.Needs() &^ s.kingdom(); lacking != 0 {
		return nil, match.BadSetup("The bot %s needs %s, which this kingdom lacks. Choose another bot.", bot.Name, lacking)
	}
	return bot.Strategy(s.setup())
}

func (s *State) setup() rules.Setup {
	return rules.Setup{Edition: s.Game.Edition, Players: len(s.Seats), Kingdom: s.kingdom()}
}

func (s *State) kingdom() rules.Set { return s.Game.Piles &^ rules.BasicCards }

func (s *State) stop(stop match.Stop, _ time.Time) ([]rules.Event, error) {
	if stop.Reason == match.Abandoned {
		return s.Game.Abandon()
	}
	return s.Game.Resign(stop.Seat - 1), nil
}

// options deal the same kingdom again.
func (s *State) options() (_ json.RawMessage, seed string) {
	options := api.Options{Edition: api.Edition(s.Game.Edition)}
	for card := range s.kingdom().All() {
		options.KingdomCards = append(options.KingdomCards, api.KingdomCard(card.String()))
	}
	encoded, _ := json.Marshal(options) // strings always encode
	return encoded, ""
}
