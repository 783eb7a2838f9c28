package cli

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/gametable-mcp/gametable/internal/game/chess/explorer"
	"github.com/gametable-mcp/gametable/internal/game/chess/rules"
	"github.com/gametable-mcp/gametable/internal/server"
	"github.com/gametable-mcp/gametable/internal/store"
	"github.com/gametable-mcp/gametable/internal/textfile"
)

// faultsShown is how many unreadable games an import names.
const faultsShown = 5

func newExplorerCommand() *cobra.Command {
	config := server.NewConfig()
	command := newGroup("explorer", "Keep collections of chess games for the opening explorer")
	config.BindStore(command.PersistentFlags())
	command.AddCommand(newExplorerImportCommand(config), onlyReading(config, newExplorerListCommand(config)), newExplorerDeleteCommand(config))
	return command
}

func newExplorerImportCommand(config *server.Config) *cobra.Command {
	var name string
	var text textfile.Reader
	command := &cobra.Command{
		Use:     "import FILE",
		Short:   "Add the games of a PGN file, of any size, as a collection",
		Example: "  gametable explorer import masters.pgn",
		Args:    cobra.ExactArgs(1),
	}
	command.RunE = func(cmd *cobra.Command, args []string) error {
		file, err := os.Open(args[0])
		if err != nil {
			return err
		}
		defer file.Close()
		info, err := file.Stat()
		if err != nil {
			return err
		}
		notes := cmd.ErrOrStderr()
		skipped := 0
		told := time.Now()
		text.Notes = notes
		games := explorer.PGNFile{
			Name: args[0], Source: file, Text: text,
			Skipped: func(bad *rules.PGNError) {
				skipped++
				if skipped <= faultsShown {
					fmt.Fprintln(notes, "Skipped a game:", bad)
				}
			},
			Progress: func(read int) {
				if time.Since(told) > time.Second {
					told = time.Now()
					fmt.Fprintf(notes, "%.0f of %.0f MB\n", float64(read)/1e6, float64(max(info.Size(), int64(read)))/1e6)
				}
			},
		}
		return onStore(config, func(cmd *cobra.Command, s store.Store, _ []string) error {
			name := cmp.Or(name, strings.TrimSuffix(filepath.Base(args[0]), filepath.Ext(args[0])))
			collection, err := explorer.Library{Store: s, Agent: config.Agent}.Import(cmd.Context(), name, games.Games())
			if err != nil {
				return err
			}
			fmt.Fprintf(cmd.OutOrStdout(), "Imported %q. Games: %d; skipped: %d.\n", collection.Name, collection.Games, skipped)
			return nil
		})(cmd, args)
	}
	command.Flags().StringVar(&name, "name", "", "the collection's name (default: the file's)")
	text.BindFlag(command.Flags())
	return command
}

func newExplorerListCommand(config *server.Config) *cobra.Command {
	return &cobra.Command{
		Use: "list", Short: "List your collections", Args: cobra.NoArgs,
		RunE: onStore(config, func(cmd *cobra.Command, s store.Store, _ []string) error {
			collections, err := explorer.Library{Store: s, Agent: config.Agent}.Collections(cmd.Context())
			if err != nil {
				return err
			}
			for _, c := range collections {
				if c.Whole {
					fmt.Fprintf(cmd.OutOrStdout(), "%s\t%d games\n", c.Name, c.Games)
				} else {
					fmt.Fprintf(cmd.OutOrStdout(), "%s\tunfinished: import it again, or delete it\n", c.Name)
				}
			}
			if len(collections) == 0 {
				fmt.Fprintln(cmd.OutOrStdout(), "You have no collection. gametable explorer import FILE adds one.")
			}
			return nil
		}),
	}
}

func newExplorerDeleteCommand(config *server.Config) *cobra.Command {
	return &cobra.Command{
		Use: "delete NAME", Short: "Remove a collection", Args: cobra.ExactArgs(1),
		RunE: onStore(config, func(cmd *cobra.Command, s store.Store, args []string) error {
			library := explorer.Library{Store: s, Agent: config.Agent}
			collections, err := library.Collections(cmd.Context())
			if err != nil {
				return err
			}
			if c := explorer.Named(collections, args[0]); c != nil {
				return library.Delete(cmd.Context(), c)
			}
			return fmt.Errorf("you have no collection %q: gametable explorer list shows them", args[0])
		}),
	}
}
