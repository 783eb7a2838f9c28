package bots

import (
	"fmt"
	"strings"
	"sync"

	"github.com/gametable-mcp/gametable/internal/game/dominion/rules"
)

// Default is the name of the strongest bot, which also gives the hints.
const Default = "default"

// A Bot is a way to get a strategy for a game.
type Bot struct {
	Name  string
	fixed *Strategy // nil for a bot that plans for each kingdom
	plan  func(rules.Setup) (*Strategy, error)
}

// greening opens most money strategies: when to turn from treasure to points.
const greening = "Province if money>=16, Duchy if provinces<=4, Estate if provinces<=2"

var tunedMoney = careful("Province if money>=18, Duchy if provinces<=4, Estate if provinces<=2, Gold, Duchy if provinces<=6, Silver")

// Roster lists the named bots.
var Roster = []Bot{
	{Name: Default, plan: planDefault},
	{Name: "easy", plan: planEasy},
	{Name: "classic", plan: planClassic},
	{Name: "big_money", fixed: mustParse("Province, Gold, Silver")},
	{Name: "big_money_ultimate", fixed: tunedMoney},
	{Name: "smithy", fixed: careful(greening + ", Gold, Duchy if provinces<=5, Smithy x1, Smithy x2 if cards>=16, Silver")},
	{Name: "militia", fixed: careful(greening + ", Gold, Duchy if provinces<=5, Militia x2, Silver")},
	{Name: "witch", fixed: careful("Province if money>=14, Witch x2, Duchy if provinces<=5, Estate if provinces<=2, Gold, Silver")},
	{Name: "gardens", fixed: careful("Workshop x6, Gardens, Workshop, Duchy, Estate if cards>=24, Silver, Copper")},
}

func mustParse(list string) *Strategy {
	s, err := ParseBuyList(list)
	if err != nil {
		panic(err)
	}
	return s
}

func careful(list string) *Strategy {
	s := mustParse(list)
	s.Careful = true
	return s
}

// Names lists the roster's names.
func Names() []string {
	names := make([]string, len(Roster))
	for i, bot := range Roster {
		names[i] = bot.Name
	}
	return names
}

// Find returns the bot of a name, in any letter case and spacing, or else the
// one that follows text as a buy list.
func Find(text string) (Bot, error) {
	squeeze := strings.NewReplacer(" ", "", "_", "", "-", "")
	for _, bot := range Roster {
		if strings.EqualFold(squeeze.Replace(text), squeeze.Replace(bot.Name)) {
			return bot, nil
		}
	}
	s, err := ParseBuyList(text)
	switch {
	case err == nil:
		return Bot{Name: s.String(), fixed: s}, nil
	case strings.Contains(text, ","):
		return Bot{}, err
	}
	return Bot{}, fmt.Errorf(`%.40q is neither a bot (%s) nor a buy list such as "Province, Gold, Smithy x1, Silver".`, text, strings.Join(Names(), ", "))
}

// Needs returns the kingdom cards that the bot counts on.
func (b Bot) Needs() rules.Set {
	if b.fixed == nil {
		return 0
	}
	return b.fixed.Kingdom()
}

// Plans reports whether the bot's strategy depends on the kingdom.
func (b Bot) Plans() bool { return b.fixed == nil }

// Strategy returns how the bot plays a setup whose kingdom is complete. For
// the default bot that takes many thousands of simulated games.
func (b Bot) Strategy(setup rules.Setup) (*Strategy, error) {
	if b.Plans() {
		return plans.of(b, setup)
	}
	return b.fixed, nil
}

// maxPlans bounds the plans that are remembered.
const maxPlans = 256

// A planCache saves planning again for a hint, a stand-in or a rematch.
// Callers that want one plan at the same time share the work.
type planCache struct {
	mu    sync.Mutex
	known map[planKey]func() (*Strategy, error)
	order []planKey // oldest first
}

type planKey struct {
	bot   string
	setup rules.Setup
}

var plans = planCache{known: map[planKey]func() (*Strategy, error){}}

func (c *planCache) of(bot Bot, setup rules.Setup) (*Strategy, error) {
	setup.OpenTable = false // which only adds pauses
	key := planKey{bot.Name, setup}
	c.mu.Lock()
	plan, ok := c.known[key]
	if !ok {
		if len(c.order) == maxPlans {
			delete(c.known, c.order[0])
			c.order = c.order[1:]
		}
		plan = sync.OnceValues(func() (*Strategy, error) { return bot.plan(setup) })
		c.known[key], c.order = plan, append(c.order, key)
	}
	c.mu.Unlock()
	return plan()
}
