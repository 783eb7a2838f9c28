package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"

	"github.com/gametable-mcp/gametable/gen/constants/dominionconst"
	"github.com/gametable-mcp/gametable/gen/dominionapi"
	"github.com/gametable-mcp/gametable/gen/tableapi"
	"github.com/gametable-mcp/gametable/internal/game/dominion/bots"
	"github.com/gametable-mcp/gametable/internal/server"
	terminal "github.com/gametable-mcp/gametable/internal/ui/terminal/dominion"
)

func newPlayDominionCommand() *cobra.Command {
	config := server.NewConfig()
	start := dominionapi.GameSessionInput{Command: dominionapi.SessionCommandNew}
	var (
		edition, resume, join string
		kingdom, opponents    []string
	)
	cmd := &cobra.Command{
		Use:   "dominion",
		Short: "Play Dominion against bots, people or models",
		Example: `  gametable play dominion
  gametable play dominion --edition 2E --kingdom "Chapel,Throne Room" --opponents witch,default
  gametable play dominion --opponents open`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			start.Edition = dominionapi.Edition(edition)
			for _, name := range kingdom {
				start.KingdomCards = append(start.KingdomCards, dominionapi.KingdomCard(name))
			}
			for _, name := range opponents {
				start.Opponents = append(start.Opponents, dominionapi.Opponent(name))
			}
			switch {
			case cmd.Flags().Changed("resume"):
				start.Command, start.GameID = dominionapi.SessionCommandReissueToken, resume
			case cmd.Flags().Changed("join"):
				start.Command, start.GameID = dominionapi.SessionCommandJoin, join
			}

			return withSession(cmd.Context(), config, func(_ *server.Server, session *mcp.ClientSession) error {
				if slices.ContainsFunc(opponents, namesModel) && start.GameID == "" {
					options := dominionapi.Options{Edition: start.Edition, KingdomCards: start.KingdomCards}
					id, err := openTable(cmd.Context(), session, "dominion", start.Seed, options, dominionSeats(opponents, start.NumPlayers)...)
					if err != nil {
						return err
					}
					start = dominionapi.GameSessionInput{Command: dominionapi.SessionCommandReissueToken, GameID: id}
				}
				return terminal.Play(cmd.Context(), dominionapi.NewClient(session), &start, cmd.InOrStdin(), cmd.OutOrStdout())
			})
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&start.Seed, "seed", "", "repeat a kingdom and its shuffles")
	flags.StringVar(&edition, "edition", dominionconst.GameSessionInputEditionDefault, "1E, 2E or mixed")
	flags.IntVar(&start.NumPlayers, "players", 0, fmt.Sprintf("%d to %d, counting you (default 2, or as many as --opponents needs)",
		dominionconst.GameSessionInputNumPlayersMin, dominionconst.GameSessionInputNumPlayersMax))
	flags.StringSliceVar(&kingdom, "kingdom", nil, fmt.Sprintf("up to %d kingdom `cards`; the rest are drawn", dominionconst.GameSessionInputKingdomCardsMaxItems))
	flags.StringSliceVar(&opponents, "opponents", nil, "`who` takes each other seat: open, model:NAME, "+strings.Join(bots.Names(), ", "))
	flags.StringVar(&resume, "resume", "", "go on with the game of this `id`")
	flags.StringVar(&join, "join", "", "take an open seat in the game of this `id`")
	flags.IntVar(&start.Seat, "seat", 0, "which seat to resume or join, if several would do")
	cmd.MarkFlagsMutuallyExclusive("resume", "join")
	config.BindStore(flags)
	config.BindModels(flags)
	return cmd
}

// dominionSeats writes --opponents and --players as table_create takes them.
func dominionSeats(opponents []string, players int) []tableapi.SeatRequest {
	seats := []tableapi.SeatRequest{{Player: "me"}}
	for _, name := range opponents {
		if !namesModel(name) && name != "open" {
			name = "bot:" + name
		}
		seats = append(seats, tableapi.SeatRequest{Player: name})
	}
	for len(seats) < min(players, dominionconst.GameSessionInputNumPlayersMax+1) { // one too many is enough to be refused
		seats = append(seats, tableapi.SeatRequest{Player: "bot"})
	}
	return seats
}
