package match

import (
	"context"
	"fmt"
	"log/slog"
	"strings"

	"github.com/gametable-mcp/gametable/internal/match/lease"
	"github.com/gametable-mcp/gametable/internal/player/model"
	"github.com/gametable-mcp/gametable/internal/protocol/ask"
	"github.com/gametable-mcp/gametable/internal/store"
	"github.com/gametable-mcp/gametable/internal/table"
)

// A Registry has the referees of one server, and what they share. Its fields are set before any game is added.
type Registry struct {
	DB *table.DB
	// Store holds the leases.
	Store  store.Store
	Uptime *lease.Uptime
	Models *model.Roster
	Asker  *ask.Asker
	// BaseURL is that of the web table, if there is one.
	BaseURL string
	Log     *slog.Logger
	// Spawn runs work in the background until the server closes.
	Spawn func(work func(context.Context))

	games  []registered
	locks  locks
	alarms alarms
}

// registered is what the registry needs of a referee.
type registered struct {
	Guide
	attend attendance
}

// Guides returns the games', in the order in which they were added.
func (reg *Registry) Guides() (guides []Guide) {
	for _, game := range reg.games {
		guides = append(guides, game.Guide)
	}
	return guides
}

// Guide returns that of the game with a name, in any case, or [BadSetup].
func (reg *Registry) Guide(name string) (Guide, error) {
	game, err := reg.find(name)
	return game.Guide, err
}

func (reg *Registry) find(name string) (registered, error) {
	var names []string
	for _, game := range reg.games {
		if strings.EqualFold(game.Name, name) {
			return game, nil
		}
		names = append(names, game.Name)
	}
	return registered{}, BadSetup("There is no game %q at the tables. Choose from %s.", name, strings.Join(names, ", "))
}

// PageURL returns where a credential, such as an "invite" or a "link", opens a table in the web table. It is "" if there is none.
func (reg *Registry) PageURL(game, tableID, sort, credential string) string {
	if reg.BaseURL == "" {
		return ""
	}
	return fmt.Sprintf("%s/#/%s/%s?%s=%s", reg.BaseURL, game, tableID, sort, credential)
}
