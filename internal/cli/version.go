package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gametable-mcp/gametable/internal/protocol/contract"
	"github.com/gametable-mcp/gametable/internal/server"
	"github.com/gametable-mcp/gametable/internal/store"
)

func newVersionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print the release, store format and protocol revisions",
		Args:  cobra.NoArgs,
		Run: func(cmd *cobra.Command, _ []string) {
			fmt.Fprintf(cmd.OutOrStdout(), "gametable %s\nstore format %d\nMCP %s\n", server.Version(), store.Format, strings.Join(contract.Revisions, ", "))
		},
	}
}
