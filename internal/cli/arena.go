package cli

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/gametable-mcp/gametable/gen/arenaapi"
	"github.com/gametable-mcp/gametable/internal/arena"
	"github.com/gametable-mcp/gametable/internal/arena/show"
	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
	"github.com/gametable-mcp/gametable/internal/server"
	"github.com/gametable-mcp/gametable/internal/textfile"
)

// An arenaCommand holds the flags that the arena's commands share.
type arenaCommand struct {
	config *server.Config
	json   bool
	html   string
}

func newArenaCommand() *cobra.Command {
	c := &arenaCommand{config: server.NewConfig()}
	c.config.LogLevel = "warn"
	parent := newGroup("arena", "Rate models, bots, engines and agents against each other")
	c.config.BindStore(parent.PersistentFlags())
	c.config.BindModels(parent.PersistentFlags())
	parent.AddCommand(c.run(), c.resume(), c.add(), onlyReading(c.config, c.list()), onlyReading(c.config, c.report()), onlyReading(c.config, c.export()))
	return parent
}

// inArena makes a command of work that the configured agent does in the arena.
func (c *arenaCommand) inArena(work func(ctx context.Context, cmd *cobra.Command, a *arena.Arena, args []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		c.config.Unattended = true
		return withServer(cmd.Context(), c.config, func(s *server.Server) error {
			return work(caller.With(cmd.Context(), caller.Caller{Agent: c.config.Agent}), cmd, s.Services.Arena, args)
		})
	}
}

func (c *arenaCommand) bindOutput(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&c.json, "json", false, "print the report as JSON")
	cmd.Flags().StringVar(&c.html, "html", "", "also write the report, with its games replayed, to this `file`")
}

func (c *arenaCommand) list() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "list",
		Short: "List your runs, newest first",
		Args:  cobra.NoArgs,
		RunE: c.inArena(func(ctx context.Context, cmd *cobra.Command, a *arena.Arena, _ []string) error {
			runs, err := a.List(ctx)
			switch {
			case err != nil:
				return err
			case c.json:
				return printDocument(cmd, &arenaapi.RunsResource{Runs: runs})
			case len(runs) == 0:
				fmt.Fprintln(cmd.OutOrStdout(), "You have no runs. Try: gametable arena run dominion bot random")
				return nil
			}
			table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
			fmt.Fprintln(table, "run\tgame\tplayed\tstatus")
			for _, r := range runs {
				fmt.Fprintf(table, "%s\t%s\t%d of %d\t%s\n", r.Run, r.Game, r.Finished, r.Finished+r.Unfinished, strings.TrimSuffix(string(r.Status)+": "+r.Stopped, ": "))
			}
			return table.Flush()
		}),
	}
	cmd.Flags().BoolVar(&c.json, "json", false, "print the list as JSON")
	return cmd
}

func (c *arenaCommand) report() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "report RUN...",
		Short: "Show the ratings of a run or a study, or of several together",
		Args:  needs(1, "name a run; gametable arena list shows them"),
		RunE:  c.inArena(c.printReport),
	}
	c.bindOutput(cmd)
	return cmd
}

// needs refuses fewer arguments than a number, in words.
func needs(fewest int, advice string) cobra.PositionalArgs {
	return func(_ *cobra.Command, args []string) error {
		if len(args) < fewest {
			return errors.New(advice)
		}
		return nil
	}
}

func (c *arenaCommand) printReport(ctx context.Context, cmd *cobra.Command, a *arena.Arena, names []string) error {
	sections, err := a.Sections(ctx, names...)
	if err != nil {
		return err
	}
	reports := contract.Each(sections, func(s arena.Section) arenaapi.Report { return s.Report })
	switch {
	case !c.json:
		_, err = fmt.Fprintln(cmd.OutOrStdout(), strings.Join(contract.Each(reports, show.Text), "\n\n\n"))
	case len(reports) == 1:
		err = printDocument(cmd, &arenaapi.ReportFile{Report: reports[0]})
	default:
		err = printDocument(cmd, &arenaapi.StudyReport{Reports: reports})
	}
	if err != nil {
		return fmt.Errorf("print the report: %w", err)
	}
	if c.html == "" {
		return nil
	}
	var page bytes.Buffer
	if err := show.HTML(ctx, &page, strings.Join(names, ", "), sections); err != nil {
		return fmt.Errorf("make the page: %w", err)
	}
	if err := textfile.WriteFile(c.html, page.Bytes()); err != nil {
		return fmt.Errorf("--html: %w", err)
	}
	fmt.Fprintf(cmd.ErrOrStderr(), "\nWrote %s.\n", c.html)
	return nil
}

func printDocument[T any](cmd *cobra.Command, document *T) error {
	encoded, err := contract.Encode(document)
	if err != nil {
		return fmt.Errorf("encode as JSON: %w", err)
	}
	printer := json.NewEncoder(cmd.OutOrStdout())
	printer.SetIndent("", "  ")
	return printer.Encode(encoded)
}
