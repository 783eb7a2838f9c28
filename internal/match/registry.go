package match

import (
	"cmp"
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
	// SeatPageURL returns where a seat's token opens the web table, or "" if there can be no such page.
	SeatPageURL func() string
	Log         *slog.Logger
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
	// shows reports whether the caller may see one of the game's tables.
	shows func(ctx context.Context, tableID string) bool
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

// UserURL returns the page on which the person in a private seat sees its secrets and can move, or "" if there is none.
func (reg *Registry) UserURL(game, tableID, token string) string {
	base := reg.SeatPageURL()
	if base == "" {
		return ""
	}
	return fmt.Sprintf("%s/#/%s/%s?seat=%s", base, game, tableID, token)
}

// Elsewhere says which tool opens an id that was given to one game's tools, if the caller may see a table of another game by it. Otherwise it returns "".
func (reg *Registry) Elsewhere(ctx context.Context, asked, tableID string) string {
	for _, game := range reg.games {
		if game.Name != asked && game.shows(ctx, tableID) {
			return fmt.Sprintf("That is the id of a game of %s: %s shows it.", game.Title, cmp.Or(game.ViewTool, "table_view"))
		}
	}
	return ""
}
