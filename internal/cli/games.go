package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"text/tabwriter"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/gametable-mcp/gametable/internal/server"
	"github.com/gametable-mcp/gametable/internal/server/holdings"
	"github.com/gametable-mcp/gametable/internal/table"
)

// gamesCommand has the flags of gametable games.
type gamesCommand struct {
	owner, finishedBefore string
	limit                 uint
	dryRun                bool
}

func newGamesCommand() *cobra.Command {
	config, g := server.NewConfig(), &gamesCommand{}
	games := newGroup("games", "List and delete what the store holds: games, tournaments, chronicles and arena runs")
	config.BindStore(games.PersistentFlags())
	agent := games.PersistentFlags().Lookup("agent")
	agent.Usage = "for list and prune: only this agent's"
	agent.DefValue = ""
	ignoreVariable(agent)
	command := func(use, short string, args cobra.PositionalArgs, work func(*cobra.Command, *server.Server, *holdings.Inventory, []string) error) *cobra.Command {
		cmd := &cobra.Command{Use: use, Short: short, Args: args, RunE: onIdleServer(config, func(cmd *cobra.Command, s *server.Server, args []string) error {
			if cmd.Flags().Changed("agent") {
				g.owner = config.Agent
			}
			inventory, err := holdings.Take(cmd.Context(), s.Services.Store, s.Services.DB)
			if err != nil {
				return fmt.Errorf("list what the store holds: %w", err)
			}
			return work(cmd, s, inventory, args)
		})}
		games.AddCommand(cmd)
		return cmd
	}
	list := command("list", "List the latest, and each agent's use of storage", cobra.NoArgs, g.list)
	list.Flags().UintVar(&g.limit, "limit", 50, "how many to list (0: all)")
	onlyReading(config, list)
	onlyReading(config, command("show ID|NAME", "Show one, without its secrets", cobra.ExactArgs(1), g.show))
	remove := command("delete ID|NAME...", "Delete these for good, finished or not", cobra.MinimumNArgs(1), g.delete)
	prune := command("prune --finished-before AGE", "Delete what finished longer ago than AGE; never a chronicle", cobra.NoArgs, g.prune)
	prune.Flags().StringVar(&g.finishedBefore, "finished-before", "", "an age, such as 90d, 2w or 12h")
	ignoreVariable(prune.Flags().Lookup("finished-before"))
	for _, cmd := range []*cobra.Command{remove, prune} {
		cmd.Flags().BoolVar(&g.dryRun, "dry-run", false, "only list what would be deleted")
		cmd.PreRun = func(*cobra.Command, []string) { config.ReadOnly = g.dryRun }
	}
	return games
}

func (g *gamesCommand) chosen(inventory *holdings.Inventory) []*holdings.Item {
	return slices.DeleteFunc(slices.Clone(inventory.Items), func(item *holdings.Item) bool { return g.owner != "" && item.Agent() != g.owner })
}

func (g *gamesCommand) list(cmd *cobra.Command, _ *server.Server, inventory *holdings.Inventory, _ []string) error {
	items, out := g.chosen(inventory), cmd.OutOrStdout()
	if len(items) == 0 {
		fmt.Fprintln(cmd.ErrOrStderr(), "There is nothing to list.")
		return nil
	}
	shown := items[:min(len(items), cmp.Or(int(g.limit), len(items)))]
	if err := printItems(out, shown); err != nil {
		return err
	}
	if len(shown) < len(items) {
		fmt.Fprintf(out, "These are the latest %d of %d; --limit 0 lists all.\n", len(shown), len(items))
	}
	fmt.Fprintln(out)
	return printUsage(out, items)
}

func (g *gamesCommand) show(cmd *cobra.Command, _ *server.Server, inventory *holdings.Inventory, args []string) error {
	item, err := inventory.Find(args[0])
	if err != nil {
		return err
	}
	if err := printItems(cmd.OutOrStdout(), append([]*holdings.Item{item}, item.Members...)); err != nil {
		return err
	}
	description, err := item.Describe(cmd.Context())
	if description != "" {
		fmt.Fprintf(cmd.OutOrStdout(), "\n%s\n", description)
	}
	return err
}

func (g *gamesCommand) delete(cmd *cobra.Command, s *server.Server, inventory *holdings.Inventory, args []string) error {
	var items []*holdings.Item
	for _, which := range args {
		switch item, err := inventory.Find(which); {
		case err != nil:
			return fmt.Errorf("%w. Nothing was deleted", err)
		case item.Whole != nil:
			return fmt.Errorf("%s is part of %s %s, and goes only with that. Nothing was deleted", which, item.Whole.Collection.Name, item.Whole.ID)
		case g.owner != "" && item.Agent() != g.owner:
			return fmt.Errorf("%s is %s's, not %s's. Nothing was deleted", which, item.Agent(), g.owner)
		case !slices.Contains(items, item):
			items = append(items, item)
		}
	}
	return g.remove(cmd, s, inventory, items)
}

func (g *gamesCommand) prune(cmd *cobra.Command, s *server.Server, inventory *holdings.Inventory, _ []string) error {
	if g.finishedBefore == "" {
		return errors.New("say how old, as in: gametable games prune --finished-before 90d --dry-run")
	}
	age, err := parseAge(g.finishedBefore)
	if err != nil {
		return fmt.Errorf("--finished-before: %w", err)
	}
	items := slices.DeleteFunc(g.chosen(inventory), func(item *holdings.Item) bool {
		return item.Status != table.Finished || time.Since(item.Root.Updated) < age
	})
	if len(items) == 0 {
		fmt.Fprintf(cmd.OutOrStdout(), "Nothing finished more than %s ago.\n", g.finishedBefore)
		return nil
	}
	return g.remove(cmd, s, inventory, items)
}

func (g *gamesCommand) remove(cmd *cobra.Command, s *server.Server, inventory *holdings.Inventory, items []*holdings.Item) error {
	var bytes int64
	for _, item := range items {
		bytes += item.Bytes
	}
	if err := printItems(cmd.OutOrStdout(), items); err != nil {
		return err
	}
	if g.dryRun {
		fmt.Fprintf(cmd.OutOrStdout(), "Would delete %d, of %s. Nothing was deleted.\n", len(items), size(bytes))
		return nil
	}
	if err := inventory.Delete(cmd.Context(), items); err != nil {
		return err
	}
	fmt.Fprintf(cmd.OutOrStdout(), "Deleted %d, of %s.\n", len(items), size(bytes))
	return holdings.Recount(cmd.Context(), s.Services.Store, s.Services.DB)
}

func size(bytes int64) string { return humanize.Bytes(uint64(bytes)) }

func printItems(out io.Writer, items []*holdings.Item) error {
	columns := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(columns, "ID\tKIND\tAGENT\tSTATE\tCHANGED\tSIZE\tNAME")
	for _, item := range items {
		name := "-"
		if item.Name != "" {
			name = strconv.Quote(item.Name) // it is a user's text
		}
		fmt.Fprintf(columns, "%s\t%s\t%s\t%s\t%s\t%s\t%s\n",
			item.ID, item.Collection.Name, item.Agent(), cmp.Or(item.Status, "-"), timeOr(item.Root.Updated, "-"), size(item.Bytes), name)
	}
	return columns.Flush()
}

// printUsage has a line for each agent, largest first, and a column for each sort of holding.
func printUsage(out io.Writer, items []*holdings.Item) error {
	type share struct{ agent, sort string }
	totals, bytes, counts, sorts := map[string]int64{}, map[share]int64{}, map[share]int{}, map[string]bool{}
	for _, item := range items {
		of := share{item.Agent(), item.Collection.Name}
		totals[of.agent] += item.Bytes
		bytes[of] += item.Bytes
		counts[of]++
		sorts[of.sort] = true
	}
	columns := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(columns, "AGENT\tSTORAGE\tOF WHICH")
	for _, agent := range slices.SortedFunc(maps.Keys(totals), func(a, b string) int { return cmp.Or(cmp.Compare(totals[b], totals[a]), cmp.Compare(a, b)) }) {
		fmt.Fprintf(columns, "%s\t%s", agent, size(totals[agent]))
		separator := "\t"
		for _, sort := range slices.Sorted(maps.Keys(sorts)) {
			if of := (share{agent, sort}); counts[of] > 0 {
				fmt.Fprintf(columns, "%s%s: %d (%s)", separator, sort, counts[of], size(bytes[of]))
				separator = ", "
			}
		}
		fmt.Fprintln(columns)
	}
	return columns.Flush()
}
