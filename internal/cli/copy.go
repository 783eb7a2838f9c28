package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/gametable-mcp/gametable/internal/server"
	"github.com/gametable-mcp/gametable/internal/store"
)

func newCopyCommand() *cobra.Command {
	config := newSourceConfig()
	var target string
	copyTo := &cobra.Command{
		Use:     "copy --to URL",
		Short:   "Copy the store into an empty one, and verify it",
		Args:    cobra.NoArgs,
		PreRunE: needsStore(config),
		RunE: onStore(config, func(cmd *cobra.Command, from store.Store, _ []string) error {
			if target == "" || target == "memory" {
				return errors.New("name the store to fill: --to postgres://... or --to FILE")
			}
			census, err := copyStore(cmd, from, target)
			if err != nil {
				return err
			}
			fmt.Fprintf(cmd.OutOrStdout(), "Copied and verified %d records and %d log entries.\n", census.Records, census.Entries)
			return nil
		}),
	}
	copyTo.Flags().StringVar(&target, "to", "", "the store to fill: a postgres:// URL or a SQLite file")
	config.BindStore(copyTo.Flags())
	return copyTo
}

// newSourceConfig returns the settings of a store that is to be copied.
func newSourceConfig() *server.Config {
	config := server.NewConfig()
	config.StoreFormat = 1 // a copy leaves its source as it is, and has the same format
	return config
}

func copyStore(cmd *cobra.Command, from store.Store, target string) (store.Census, error) {
	to, err := (&server.Config{Store: target, StoreFormat: store.FormatOf(from)}).OpenStore(cmd.Context())
	if err != nil {
		return store.Census{}, err
	}
	census, err := store.Copy(cmd.Context(), from, to)
	return census, errors.Join(err, to.Close())
}
