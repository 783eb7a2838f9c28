// Package wod is the World of Darkness as tools, resources and prompts. Its
// handlers join the generated API to the rules and to the chronicles, and put
// what happened into words. It touches the store only through package chronicle.
package wod

import (
	"fmt"

	"github.com/spf13/pflag"

	"github.com/gametable-mcp/gametable/gen/wodapi"
	"github.com/gametable-mcp/gametable/internal/game"
	"github.com/gametable-mcp/gametable/internal/game/wod/chronicle"
	"github.com/gametable-mcp/gametable/internal/game/wod/rules"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
)

// DefaultChronicle is used when neither a call nor --chronicle names one.
const DefaultChronicle = "default"

// Game returns the game's definition, with flags of its own.
func Game() game.Definition {
	name, ruleSet, seed := DefaultChronicle, rules.House.Name, ""
	return game.Definition{
		Name: chronicle.Game,
		Sets: []string{"wod-state", "wod-combat"},
		Instructions: "World of Darkness: you tell the story; the server keeps the sheets and rolls the dice. " +
			"Begin a story with wod_chronicles create and create_character, whose ready_made needs no ratings; resume one with get_world_state and list_characters. " +
			"Give a character_id or npc_id in every roll, so that wounds, effects and form count; the sheet's name does for the id. " +
			"wod_attack settles an attack, wod_advance_time passes the night, and wod_history undoes mistakes. A player with a token starts at wod_player_view.",
		Flags: func(flags *pflag.FlagSet) {
			flags.StringVar(&name, "chronicle", name, "World of Darkness: the chronicle of calls that name none")
			flags.StringVar(&ruleSet, "wod-rules", ruleSet, "World of Darkness: the rule set of new chronicles, house or v20")
			flags.StringVar(&seed, "dice-seed", seed, "World of Darkness: any text that makes the dice repeatable")
		},
		Open: func(services game.Services) (*contract.API, error) {
			set, err := rules.SetNamed(ruleSet)
			if err != nil {
				return nil, fmt.Errorf("--wod-rules: %w", err)
			}
			if err := chronicle.CheckName("--chronicle", name); err != nil {
				return nil, err
			}
			services.DB.Register(chronicle.Collection())
			h := &handler{titles: map[string]string{}, frame: services.Frame, pageURL: services.SeatPageURL, shelves: chronicle.Shelf{
				Store: services.Store, DB: services.DB, Default: name, Rules: set, Seed: seed,
			}}
			api := wodapi.API(h)
			for i, tool := range api.Tools {
				h.titles[tool.Name] = tool.Title
				api.Tools[i].Call = h.takingNames(tool.Call)
			}
			api.ForGuests = offeredToPlayers
			return api, nil
		},
	}
}
