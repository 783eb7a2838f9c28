package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/gametable-mcp/gametable/internal/game/chess/coach/puzzle"
	"github.com/gametable-mcp/gametable/internal/server"
	"github.com/gametable-mcp/gametable/internal/store"
	"github.com/gametable-mcp/gametable/internal/textfile"
)

func newPuzzlesCommand() *cobra.Command {
	config := server.NewConfig()
	var files textfile.Reader
	load := &cobra.Command{
		Use:   "import FILE.csv",
		Short: "Add Lichess's puzzles to those that ship, in place of any earlier import",
		Long: `Add the puzzles of a CSV file in Lichess's format to those that ship, for every
agent of the store. They replace any earlier import. A FILE of - is standard input.`,
		Example: "  zstd -dc lichess_db_puzzle.csv.zst | gametable puzzles import -",
		Args:    cobra.ExactArgs(1),
		RunE: onStore(config, func(cmd *cobra.Command, s store.Store, args []string) error {
			return importPuzzles(cmd, s, files, args[0])
		}),
	}
	config.BindStore(load.Flags())
	files.BindFlag(load.Flags())
	puzzles := newGroup("puzzles", "Manage the chess puzzles")
	puzzles.AddCommand(load)
	return puzzles
}

func importPuzzles(cmd *cobra.Command, s store.Store, files textfile.Reader, path string) error {
	const reportEvery = 100_000
	file := cmd.InOrStdin()
	if slices.Contains([]string{".zst", ".bz2", ".gz", ".zip"}, filepath.Ext(path)) {
		return fmt.Errorf("%s is compressed: unpack it, or pipe it in, as with zstd -dc FILE | gametable puzzles import -", path)
	}
	if path != "-" {
		opened, err := os.Open(path)
		if err != nil {
			return err
		}
		defer opened.Close()
		file = opened
	}
	text, err := files.Stream(file, path)
	if err != nil {
		return err
	}
	count, err := puzzle.Import(cmd.Context(), s, puzzle.Read(text), func(done int) {
		if done%reportEvery == 0 {
			fmt.Fprintf(cmd.ErrOrStderr(), "%d puzzles read\n", done)
		}
	})
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	fmt.Fprintf(cmd.OutOrStdout(), "Imported %d puzzles.\n", count)
	return nil
}
