package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"

	"github.com/gametable-mcp/gametable/gen/tableapi"
	"github.com/gametable-mcp/gametable/internal/server"
)

func newPlayCommand() *cobra.Command {
	play := newGroup("play", "Play a game in this terminal")
	play.AddCommand(newPlayChessCommand(), newPlayCodenamesCommand(), newPlayDominionCommand(), newPlayTableCommand(""))
	for _, definition := range server.NewConfig().Definitions {
		if definition.Plain {
			play.AddCommand(newPlayTableCommand(definition.Name))
		}
	}
	return play
}

// namesModel reports whether a player is a language model, which only the table tools can seat.
func namesModel(player string) bool { return strings.HasPrefix(strings.ToLower(player), "model:") }

// openTable creates a table for the game's own terminal to resume, and returns its id.
func openTable[Options any](ctx context.Context, session *mcp.ClientSession, game, seed string, options Options, seats ...tableapi.SeatRequest) (id string, _ error) {
	encoded, err := json.Marshal(options)
	if err != nil {
		return "", fmt.Errorf("encode the table's options: %w", err)
	}
	created, err := tableapi.NewClient(session).TableCreate(ctx, &tableapi.TableCreateInput{Game: game, Seed: seed, Options: encoded, Seats: seats})
	if err != nil {
		return "", err
	}
	return created.TableID, nil
}
