package cli

import (
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/gametable-mcp/gametable/internal/server"
	"github.com/gametable-mcp/gametable/internal/server/access"
	"github.com/gametable-mcp/gametable/internal/server/oauth"
	"github.com/gametable-mcp/gametable/internal/store"
)

func newSignInCommands(config *server.Config) []*cobra.Command {
	return []*cobra.Command{onlyReading(config, &cobra.Command{
		Use:     "sign-ins",
		Short:   "List the apps that have signed in with a key",
		Args:    cobra.NoArgs,
		PreRunE: needsStore(config),
		RunE:    onStore(config, listSignIns),
	}), {
		Use:     "sign-out ID",
		Short:   "End one app's sign-in, and leave its key as it is",
		Args:    cobra.ExactArgs(1),
		PreRunE: needsStore(config),
		RunE:    onStore(config, signOut),
	}}
}

func listSignIns(cmd *cobra.Command, s store.Store, _ []string) error {
	keys, err := access.ListKeys(cmd.Context(), s)
	if err != nil {
		return fmt.Errorf("read the keys: %w", err)
	}
	signIns, err := oauth.SignIns(cmd.Context(), s)
	if err != nil {
		return fmt.Errorf("read the sign-ins: %w", err)
	}
	columns := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
	fmt.Fprintln(columns, "ID\tAGENT\tKEY\tREFRESHED\tAPP")
	for _, key := range keys {
		for _, in := range signIns {
			if in.KeyHash == key.Hash && !key.Revoked {
				fmt.Fprintf(columns, "%s\t%s\t%s\t%s\t%q\n", in.ID, key.Agent, key.ID, timeOr(in.Refreshed, ""), in.App)
			}
		}
	}
	return columns.Flush()
}

func signOut(cmd *cobra.Command, s store.Store, args []string) error {
	signIns, err := oauth.SignIns(cmd.Context(), s)
	if err != nil {
		return fmt.Errorf("read the sign-ins: %w", err)
	}
	i := slices.IndexFunc(signIns, func(in oauth.SignIn) bool { return strings.EqualFold(in.ID, args[0]) })
	if i < 0 {
		return fmt.Errorf("no sign-in has the id %q: gametable keys sign-ins lists them", args[0])
	}
	if err := signIns[i].End(cmd.Context(), s); err != nil {
		return fmt.Errorf("end the sign-in: %w", err)
	}
	fmt.Fprintf(cmd.OutOrStdout(), "%q is signed out. Whoever has the key can sign in again.\n", signIns[i].App)
	return nil
}
