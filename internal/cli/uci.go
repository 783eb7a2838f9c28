package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gametable-mcp/gametable/internal/game/chess/opponents/roster"
	"github.com/gametable-mcp/gametable/internal/game/chess/opponents/uci"
)

func newUCICommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "uci",
		Short: "Run a chess opponent as a UCI engine for a chess GUI",
		Long: "Run a chess opponent as a UCI engine on stdin and stdout. It opens no store.\n" +
			"Its options are Hash, Difficulty, MultiPV, Move Overhead, OwnBook and Seed.",
		Example: `  printf 'position startpos\ngo perft 5\n' | gametable uci`,
		Args:    cobra.NoArgs,
	}
	name := cmd.Flags().String("opponent", "Negamax", "the `name` of the opponent that plays")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		profile, _ := roster.Find(*name)
		if profile.Opponent == nil {
			return fmt.Errorf("%q can't play over UCI: use one of %s", *name, strings.Join(roster.Playing(), ", "))
		}
		return uci.Serve(cmd.Context(), cmd.InOrStdin(), cmd.OutOrStdout(), profile)
	}
	return cmd
}
