package dominion_test

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/cucumber/godog"

	api "github.com/gametable-mcp/gametable/gen/dominionapi"
	"github.com/gametable-mcp/gametable/internal/game/dominion"
	"github.com/gametable-mcp/gametable/internal/game/dominion/dominiontest"
	"github.com/gametable-mcp/gametable/internal/game/dominion/rules"
	"github.com/gametable-mcp/gametable/internal/table"
)

func (w *world) tableSteps(sc *godog.ScenarioContext) {
	sc.Step(`^a (?:(1E|2E|mixed) )?game(?: for (\d) players)?(?: against (\w+))? with (.+)$`, w.newGame)
	sc.Step(`^seat (\d) holds "([^"]*)"(?: over a deck of "([^"]*)")?(?: and a discard pile of "([^"]*)")?$`, w.lay)
	sc.Step(`^the (\w+) pile is down to (\d+)$`, func(name string, left int) error {
		card := dominiontest.Cards(name)[0]
		return w.rig(func(g *rules.Game) { g.Supply.Remove(card, g.Supply.Count(card)-left) })
	})
	sc.Step(`^the server restarts$`, func() error {
		clear(w.clients)
		return w.server.Restart()
	})
}

// filler completes each kingdom. It has no Moat, so that only the scenarios
// about reactions meet them.
const filler = "Village, Smithy, Market, Festival, Laboratory, Workshop, Cellar, Gardens, Witch, Council Room"

// newGame seats a bot, or else players whom the scenario moves.
func (w *world) newGame(edition, players, bot, cards string) error {
	var kingdom rules.Set
	for _, card := range dominiontest.Cards(cards + "," + filler) {
		if kingdom.Len() < rules.KingdomSize {
			kingdom |= rules.SetOf(card)
		}
	}
	seats, _ := strconv.Atoi(cmp.Or(players, "2"))
	arguments := args{
		"command": "new", "seed": "features", "edition": edition, "numPlayers": seats,
		"kingdomCards": rules.Names(kingdom.Cards()), "opponents": slices.Repeat([]string{cmp.Or(bot, "open")}, seats-1),
	}
	for len(w.tokens) < seats {
		var seated api.GameSessionOutput
		if err := w.call(owner, "game_session", arguments); err != nil {
			return err
		}
		if err := w.last.Decode(&seated); err != nil {
			return err
		}
		w.gameID, w.values["game"], w.tokens = seated.GameID, seated.GameID, append(w.tokens, seated.PlayerToken)
		if bot != "" {
			break
		}
		arguments = args{"command": "join", "gameId": w.gameID}
	}
	return nil
}

func (w *world) lay(seat int, hand, deck, discard string) error {
	return w.rig(func(g *rules.Game) { dominiontest.Lay(g, seat-1, hand, deck, discard) })
}

func (w *world) rig(edit func(*rules.Game)) error {
	_, err := w.stored().Update(w.ctx, w.gameID, func(c *table.Change[dominion.State, rules.Event]) error {
		edit(c.State.Game)
		return nil
	})
	return err
}

// stored reaches past the server, to rig a game or to see its secrets.
func (w *world) stored() *table.Repository[dominion.State, rules.Event] {
	return table.NewRepository(w.server.Services.DB, dominion.Name, table.Migration[dominion.State, rules.Event]{})
}
