// Package cli is the command line. Each command has a file, and a function there that builds it.
package cli

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"charm.land/lipgloss/v2"
	"github.com/spf13/cobra"

	"github.com/gametable-mcp/gametable/internal/server"
)

// Run carries out a command line, given without the program's name, and returns
// the exit status. It takes over the process's standard streams and signals.
func Run(args []string) int {
	lipgloss.EnableLegacyWindowsANSI(os.Stdout) // the classic console would print the colours' codes
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second signal ends the process at once

	root := newRootCommand()
	root.SetArgs(args)
	if err := root.ExecuteContext(ctx); err != nil {
		fmt.Fprintln(os.Stderr, "gametable:", err)
		return 1
	}
	return 0
}

func newRootCommand() *cobra.Command {
	serve := newServeCommand()
	root := &cobra.Command{
		Use:   "gametable",
		Short: "A game server for people and language models",
		Long: "gametable is an MCP server that referees Codenames, chess, Dominion and World of Darkness.\n" +
			"Without a command it serves MCP on stdio. Every flag is also a variable: --store is GAMETABLE_STORE.",
		Version:           server.Version(),
		SilenceUsage:      true,
		SilenceErrors:     true,
		PersistentPreRunE: func(cmd *cobra.Command, _ []string) error { return readEnvironment(cmd.Flags()) },
		RunE:              serve.RunE,
	}
	root.Flags().AddFlagSet(serve.Flags())
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
	})
	root.AddCommand(
		newArenaCommand(),
		newBackupCommand(),
		newConfigCommand(),
		newCopyCommand(),
		newDoctorCommand(),
		newExplorerCommand(),
		newGamesCommand(),
		newKeysCommand(),
		newModelsCommand(),
		newOpenCommand(),
		newPlayCommand(),
		newPuzzlesCommand(),
		newSchemasCommand(),
		serve,
		newSimulateCommand(),
		newTrainCommand(),
		newUCICommand(),
		newVersionCommand(),
		newWodCommand(),
	)
	return root
}

// newGroup returns a command that only holds others, and prints its help.
func newGroup(name, short string) *cobra.Command {
	return &cobra.Command{
		Use:   name,
		Short: short,
		Args:  cobra.NoArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
}
