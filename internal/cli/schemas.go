package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/gametable-mcp/gametable/internal/server"
)

func newSchemasCommand() *cobra.Command {
	var out string
	schemas := &cobra.Command{
		Use:   "schemas --out DIR",
		Short: "Write the schema bundle for client authors",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if out == "" {
				return errors.New("name the folder to write: gametable schemas --out DIR")
			}
			bundle, err := server.Bundle()
			if err != nil {
				return err
			}
			if err := bundle.WriteInto(out); err != nil {
				return fmt.Errorf("write the bundle: %w", err)
			}
			fmt.Fprintf(cmd.OutOrStdout(), "Wrote %d files to %s. Start at index.json.\n", len(bundle.Files), out)
			return nil
		},
	}
	schemas.Flags().StringVar(&out, "out", "", "the folder to write, which is created if need be")
	return schemas
}
