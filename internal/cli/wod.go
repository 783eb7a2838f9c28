package cli

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gametable-mcp/gametable/internal/game/wod"
	"github.com/gametable-mcp/gametable/internal/game/wod/chronicle"
	"github.com/gametable-mcp/gametable/internal/game/wod/rules"
	"github.com/gametable-mcp/gametable/internal/server"
	"github.com/gametable-mcp/gametable/internal/textfile"
)

func newWodCommand() *cobra.Command {
	command := newGroup("wod", "Move World of Darkness chronicles in and out of the store")
	command.AddCommand(newWodExportCommand(), newWodImportCommand())
	return command
}

func newWodExportCommand() *cobra.Command {
	config := server.NewConfig()
	var name, out string
	command := &cobra.Command{
		Use:     "export [CHRONICLE]",
		Short:   "Write a whole chronicle as JSON, to standard output or a file",
		Example: "  gametable wod export Chicago --out chicago.json",
		Args:    cobra.MaximumNArgs(1),
		PreRunE: needsStore(config),
		RunE: func(cmd *cobra.Command, args []string) error {
			var file bytes.Buffer
			if err := withShelf(cmd, config, func(shelf chronicle.Shelf) error {
				archive, err := shelf.Export(cmd.Context(), cmp.Or(append(args, name)...))
				if err != nil {
					return err
				}
				return archive.Write(&file)
			}); err != nil {
				return err
			}
			if out != "" && out != "-" {
				return textfile.WriteFile(out, file.Bytes())
			}
			_, err := file.WriteTo(cmd.OutOrStdout())
			return err
		},
	}
	config.BindStore(command.Flags())
	command.Flags().StringVar(&name, "chronicle", wod.DefaultChronicle, "the chronicle to write, if no argument names one")
	command.Flags().StringVarP(&out, "out", "o", "", "the file to write")
	return onlyReading(config, command)
}

func newWodImportCommand() *cobra.Command {
	config := server.NewConfig()
	var files textfile.Reader
	var name string
	command := &cobra.Command{
		Use:     "import [FILE]",
		Short:   "Add an exported chronicle, from FILE or standard input",
		Long:    "Adds an exported chronicle, whole or not at all. It never replaces one that exists.",
		Example: "  gametable wod import chicago.json --chronicle 'Chicago, second table'",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			source, input := "standard input", cmd.InOrStdin()
			if len(args) > 0 && args[0] != "-" {
				file, err := os.Open(args[0])
				if err != nil {
					return err
				}
				defer file.Close()
				source, input = args[0], file
			}
			files.Notes = cmd.ErrOrStderr()
			text, err := files.Read(input, source, chronicle.MaxFileSize)
			if err != nil {
				return err
			}
			archive, err := chronicle.ReadArchive(strings.NewReader(text))
			if err != nil {
				return fmt.Errorf("%s: %w", source, err)
			}
			return withShelf(cmd, config, func(shelf chronicle.Shelf) error {
				head, err := shelf.Import(cmd.Context(), archive, name)
				if errors.Is(err, chronicle.ErrNameTaken) {
					return fmt.Errorf("there is already a chronicle named %q: give the new one another name with --chronicle", cmp.Or(name, archive.Name))
				}
				if err != nil {
					return fmt.Errorf("%s: nothing was imported: %w", source, err)
				}
				fmt.Fprintf(cmd.OutOrStdout(), "Imported chronicle %q (%s rules): %s, %s, %s, %s, %s.\n", head.Name, head.Rules,
					rules.Plural(len(archive.Characters), "character", "characters"), rules.Plural(len(archive.Antagonists), "antagonist", "antagonists"),
					rules.Plural(len(archive.Journal), "story entry", "story entries"), rules.Plural(len(archive.Rolls), "roll", "rolls"),
					rules.Plural(len(archive.History), "change", "changes"))
				return nil
			})
		},
	}
	config.BindStore(command.Flags())
	files.BindFlag(command.Flags())
	command.Flags().StringVar(&name, "chronicle", "", "the name to give it (default: the name in the file)")
	return command
}

func withShelf(cmd *cobra.Command, config *server.Config, use func(chronicle.Shelf) error) error {
	config.Games = []string{"wod"}
	return withServer(cmd.Context(), config, func(s *server.Server) error {
		return use(chronicle.Shelf{Store: s.Services.Store, DB: s.Services.DB, Agent: config.Agent})
	})
}
