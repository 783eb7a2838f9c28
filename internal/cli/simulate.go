package cli

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/gametable-mcp/gametable/internal/game/dominion/bots"
	"github.com/gametable-mcp/gametable/internal/game/dominion/rules"
	"github.com/gametable-mcp/gametable/internal/game/dominion/simulate"
)

func newSimulateCommand() *cobra.Command {
	cmd := newGroup("simulate", "Play many games between bots")
	// It reads no variables: GAMETABLE_GAMES is the server's list of games, not a count.
	cmd.PersistentPreRun = func(*cobra.Command, []string) {}
	cmd.AddCommand(newSimulateDominionCommand())
	return cmd
}

func newSimulateDominionCommand() *cobra.Command {
	var (
		match   simulate.Match
		edition string
		kingdom []string
		asJSON  bool
	)
	cmd := &cobra.Command{
		Use:   "dominion STRATEGY STRATEGY",
		Short: "Compare Dominion strategies",
		Long: fmt.Sprintf(`Play one to four strategies against each other, seated in the order given.

A strategy is a bot (%s)
or a buy list: the first affordable card is bought. "Smithy x1" is wanted while
fewer than one is owned, and "Duchy if provinces<=4" while that holds; cards and
money (what you own) can be tested too, with <= or >=.

The kingdom holds the cards named; the rest are drawn anew every %d games.`, strings.Join(bots.Names(), ", "), simulate.BatchSize),
		Example: `  gametable simulate dominion --games 100000 --seed 1 "Province, Gold, Smithy x1, Silver" big_money`,
		RunE: func(cmd *cobra.Command, strategies []string) error {
			for _, text := range strategies {
				bot, err := bots.Find(text)
				if err != nil {
					return err
				}
				match.Seats = append(match.Seats, bot)
			}
			for _, name := range kingdom {
				card, err := rules.ParseCard(strings.TrimSpace(name))
				if err != nil {
					return err
				}
				match.Kingdom |= rules.SetOf(card)
			}
			match.Edition = rules.ParseEdition(edition)

			meter := simulate.NewMeter(cmd.ErrOrStderr(), term.IsTerminal(int(os.Stderr.Fd())), match.Games)
			match.Progress = meter.Show
			report, err := simulate.Run(cmd.Context(), match)
			meter.Clear()
			switch {
			case err != nil:
				return err
			case asJSON:
				encoder := json.NewEncoder(cmd.OutOrStdout())
				encoder.SetEscapeHTML(false)
				return encoder.Encode(report)
			}
			return report.WriteTable(cmd.OutOrStdout())
		},
	}
	flags := cmd.Flags()
	flags.IntVar(&match.Games, "games", 10_000, "how many games to play")
	flags.StringVar(&match.Seed, "seed", "", "repeat a run exactly, on any number of cores")
	flags.StringVar(&edition, "edition", "mixed", "1E, 2E or mixed")
	flags.StringSliceVar(&kingdom, "kingdom", nil, "more `cards` that every kingdom holds")
	flags.BoolVar(&asJSON, "json", false, "print the report as JSON")
	return cmd
}
