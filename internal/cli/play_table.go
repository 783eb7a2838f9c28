package cli

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"

	"github.com/gametable-mcp/gametable/gen/tableapi"
	"github.com/gametable-mcp/gametable/internal/server"
	"github.com/gametable-mcp/gametable/internal/ui/terminal/plain"
)

// newPlayTableCommand returns the plain board's command for one game or, for "", for whichever is named.
func newPlayTableCommand(game string) *cobra.Command {
	config := server.NewConfig()
	var (
		create        tableapi.TableCreateInput
		join          tableapi.TableJoinInput
		seats         []string
		options, back string
	)
	cmd := &cobra.Command{Use: game, Short: "Play " + game + " on a plain board", Args: cobra.NoArgs}
	if game == "" {
		cmd = &cobra.Command{
			Use: "table [GAME]", Short: "Play any game on a plain board, with anybody in any seat", Args: cobra.MaximumNArgs(1),
			Example: `  gametable play table dominion --seats bot:witch,me,random
  gametable play table chess --seats me,open --options '{"clockSeconds": 300}'
  gametable play table --join k3v9q2m7x4c8b6nd --name Ben`,
		}
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		create.Game = game + strings.Join(args, "")
		if options != "" {
			create.Options = json.RawMessage(options)
		}
		switch {
		case create.Game == "" && join.TableID == "" && back == "":
			return errors.New("name a game, or a table with --join or --resume")
		case options != "" && !json.Valid(create.Options):
			return errors.New(`--options: this is not JSON; write it like '{"strict_rules": true}'`)
		}
		return withSession(cmd.Context(), config, func(srv *server.Server, session *mcp.ClientSession) error {
			client, start := tableapi.NewClient(session), plain.Start{Join: &join}
			switch {
			case back != "":
				join.TableID, join.Again = back, true
			case join.TableID == "":
				start = plain.Start{Create: &create}
				create.Seats = seatsFor(srv, create.Game, seats, join.Name)
			}
			return plain.Play(cmd.Context(), client, start, cmd.InOrStdin(), cmd.OutOrStdout())
		})
	}
	flags := cmd.Flags()
	flags.StringSliceVar(&seats, "seats", nil, "`who` takes each seat, as in table_create (default: you, and bots in as few seats as will do)")
	flags.StringVar(&join.Name, "name", "", "your name at the table")
	flags.StringVar(&create.Seed, "seed", "", "repeat a game")
	flags.IntVar(&create.TurnSeconds, "turn-seconds", 0, "how long a turn may take")
	flags.StringVar(&options, "options", "", "the game's own options, as `JSON`")
	flags.StringVar(&join.TableID, "join", "", "take an open seat at the table of this `id`")
	flags.StringVar(&join.Link, "link", "", "with --join, the host's link to a seat")
	flags.StringVar(&back, "resume", "", "go on at the table of this `id`")
	flags.IntVar(&join.Seat, "seat", 0, "which seat to join or resume")
	cmd.MarkFlagsMutuallyExclusive("join", "resume", "seats")
	config.BindStore(flags)
	return cmd
}

func seatsFor(srv *server.Server, game string, players []string, name string) (seats []tableapi.SeatRequest) {
	if len(players) == 0 {
		players = []string{"me", "bot"}
		if found, err := srv.Services.Registry.Guide(game); err == nil { // else table_create says which there are
			players = append(players, slices.Repeat([]string{"bot"}, max(0, found.MinSeats-len(players)))...)
		}
	}
	for _, player := range players {
		seats = append(seats, tableapi.SeatRequest{Player: player})
	}
	if i := slices.Index(players, "me"); i >= 0 {
		seats[i].Name = name
	}
	return seats
}
