package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/gametable-mcp/gametable/internal/player/model"
	"github.com/gametable-mcp/gametable/internal/server"
	"github.com/gametable-mcp/gametable/internal/server/access"
	"github.com/gametable-mcp/gametable/internal/server/holdings"
	"github.com/gametable-mcp/gametable/internal/store"
)

func newKeysCommand() *cobra.Command {
	config := server.NewConfig()
	keys := newGroup("keys", "Manage the keys that network callers need")
	config.BindStore(keys.PersistentFlags())
	add := &cobra.Command{
		Use:   "add NAME",
		Short: "Print a new key for an agent, once",
		Long:  "Prints a new key for an agent, once. From then on every network caller needs a key.\nThe agent \"local\" owns the games made over stdio.",
		Args:  cobra.ExactArgs(1),
		RunE:  onStore(config, addKey),
	}
	set := &cobra.Command{
		Use:     "set ID|NAME|KEY",
		Short:   "Change the expiry and limits of one key, or of all of an agent's",
		Long:    "Changes the expiry and limits of one key, or of all of an agent's, also on open connections.\nThe value \"default\" gives a limit back to the server.",
		Args:    cobra.ExactArgs(1),
		PreRunE: needsStore(config),
		RunE:    onStore(config, setKeys),
	}
	add.Flags().AddFlagSet(termFlags())
	set.Flags().AddFlagSet(termFlags())
	keys.AddCommand(add, set, onlyReading(config, &cobra.Command{
		Use:     "list",
		Short:   "List the keys, without their secrets",
		Args:    cobra.NoArgs,
		PreRunE: needsStore(config),
		RunE:    onStore(config, listKeys),
	}), &cobra.Command{
		Use:   "revoke ID|NAME|KEY",
		Short: "Revoke one key, or all of an agent's, also on open connections",
		Long:  "Revokes one key, or all of an agent's, also on open connections. An agent that is left\nwithout a key also loses its seats' tokens and its invites, and its guests lose theirs.",
		Args:  cobra.ExactArgs(1),
		RunE:  onIdleServer(config, revokeKeys),
	})
	keys.AddCommand(newSignInCommands(config)...)
	return keys
}

func addKey(cmd *cobra.Command, s store.Store, args []string) error {
	var terms access.Terms
	if err := applyTerms(cmd.Flags(), &terms); err != nil {
		return err
	}
	earlier, err := access.ListKeys(cmd.Context(), s)
	if err != nil {
		return fmt.Errorf("read the keys: %w", err)
	}
	secret, key, err := access.AddKeyOn(cmd.Context(), s, args[0], terms)
	if err != nil {
		return err
	}
	if i := slices.IndexFunc(earlier, func(k access.Key) bool { return k.Agent != key.Agent && lookAlike(k.Agent, key.Agent) }); i >= 0 {
		fmt.Fprintf(cmd.ErrOrStderr(), "Warning: there is also an agent %q, and %q is another, with games of its own. If you meant that one: gametable keys revoke %s\n",
			earlier[i].Agent, key.Agent, key.ID)
	}
	fmt.Fprintf(cmd.ErrOrStderr(), "Key %s for %s. It cannot be shown again.\n", key.ID, key.Agent)
	if len(terms.Models) == 0 {
		fmt.Fprintln(cmd.ErrOrStderr(), "With it, no language model can be seated.", model.HowToAllow(key.Agent))
	}
	_, err = fmt.Fprintln(cmd.OutOrStdout(), secret)
	return err
}

// lookAlike reports whether two names differ only in case and spaces.
func lookAlike(a, b string) bool {
	return strings.EqualFold(strings.ReplaceAll(a, " ", ""), strings.ReplaceAll(b, " ", ""))
}

func setKeys(cmd *cobra.Command, s store.Store, args []string) error {
	var given bool
	cmd.LocalNonPersistentFlags().VisitAll(func(flag *pflag.Flag) { given = given || flag.Changed })
	if !given {
		return errors.New("say what to change, as with --expires 90d or --storage 1GB; see gametable keys set --help")
	}
	keys, err := access.ChangeTerms(cmd.Context(), s, args[0], func(terms *access.Terms) error { return applyTerms(cmd.Flags(), terms) })
	if err != nil {
		return err
	}
	return printChanged(cmd, s, keys)
}

// printChanged lists some keys as they now stand.
func printChanged(cmd *cobra.Command, s store.Store, changed []access.Key) error {
	keys, err := access.ListKeys(cmd.Context(), s)
	if err != nil {
		return fmt.Errorf("read the keys: %w", err)
	}
	return printKeys(cmd, slices.DeleteFunc(keys, func(key access.Key) bool {
		return !slices.ContainsFunc(changed, func(c access.Key) bool { return c.Hash == key.Hash })
	}))
}

func listKeys(cmd *cobra.Command, s store.Store, _ []string) error {
	keys, err := access.ListKeys(cmd.Context(), s)
	if err != nil {
		return fmt.Errorf("read the keys: %w", err)
	}
	if len(keys) == 0 {
		fmt.Fprintln(cmd.ErrOrStderr(), "There are no keys, so the server listens on loopback only. Make one with: gametable keys add NAME")
		return nil
	}
	return printKeys(cmd, keys)
}

func revokeKeys(cmd *cobra.Command, s *server.Server, args []string) error {
	ctx, st := cmd.Context(), s.Services.Store
	keys, err := access.RevokeKeys(ctx, st, args[0])
	if err != nil {
		return err
	}
	agent := keys[0].Agent
	shutOut, err := access.ShutOut(ctx, st, agent)
	if shutOut {
		err = holdings.Expel(ctx, s.Services.DB, agent)
	}
	if err != nil {
		return fmt.Errorf("the key is revoked, but not all of its tokens are, so run this again: %w", err)
	}
	if shutOut {
		fmt.Fprintf(cmd.ErrOrStderr(), "%s has no key left, so its tokens and invites are ended too. Its games are kept.\n", agent)
	}
	return printChanged(cmd, st, keys)
}

func printKeys(cmd *cobra.Command, keys []access.Key) error {
	columns := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
	fmt.Fprintln(columns, "ID\tAGENT\tCREATED\tSTATE\tEXPIRES\tLAST USED\tOWN LIMITS")
	for _, key := range keys {
		state := "in use"
		switch {
		case key.Revoked:
			state = "revoked"
		case key.Expired():
			state = "expired"
		}
		fmt.Fprintf(columns, "%s\t%s\t%s\t%s\t%s\t%s\t%s\n", key.ID, key.Agent, timeOr(key.Created, ""), state,
			timeOr(key.Expires, "never"), timeOr(key.LastUsed, "never"), cmp.Or(key.String(), "-"))
	}
	return columns.Flush()
}
