package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/gametable-mcp/gametable/internal/arena"
)

// exportFlags choose what is exported.
type exportFlags struct {
	pgn, results bool
	examples     arena.Examples
}

func (c *arenaCommand) export() *cobra.Command {
	var f exportFlags
	cmd := &cobra.Command{
		Use:   "export RUN...",
		Short: "Print finished games: questions and replies as JSON Lines, results as CSV, or chess as PGN",
		Example: `  gametable arena export first > first.jsonl
  gametable arena export first --results > first.csv
  gametable arena export first --pgn > first.pgn`,
		Args: needs(1, "name a run; gametable arena list shows them"),
		RunE: c.inArena(func(ctx context.Context, cmd *cobra.Command, a *arena.Arena, names []string) error {
			sections, err := a.Sections(ctx, names...)
			if err != nil {
				return err
			}
			out := bufio.NewWriter(cmd.OutOrStdout())
			written, err := f.write(ctx, out, sections)
			if written == 0 && err == nil {
				fmt.Fprintln(cmd.ErrOrStderr(), "Nothing was exported: no finished game has what was asked for. The bots' moves need --bots.")
			}
			return errors.Join(err, out.Flush())
		}),
	}
	flags := cmd.Flags()
	flags.BoolVar(&f.results, "results", false, "print CSV, with a row for each game")
	flags.BoolVar(&f.pgn, "pgn", false, "print the games of a chess run as PGN")
	flags.BoolVar(&f.examples.Refused, "refused", false, "include the replies that were refused, with the reason")
	flags.BoolVar(&f.examples.Bots, "bots", false, "include the moves of bots and engines, as a model would have been asked for them")
	cmd.MarkFlagsMutuallyExclusive("results", "pgn", "refused")
	cmd.MarkFlagsMutuallyExclusive("results", "pgn", "bots")
	return cmd
}

// write returns the number of rows, games or lines.
func (f *exportFlags) write(ctx context.Context, out io.Writer, sections []arena.Section) (written int, err error) {
	if f.results {
		return arena.WriteResults(out, sections)
	}
	for _, section := range sections {
		for _, game := range section.Played {
			lines := 1
			if f.pgn {
				err = game.WriteNotation(ctx, out)
			} else {
				lines, err = game.WriteExamples(ctx, out, f.examples)
			}
			if err != nil {
				return written, err
			}
			written += lines
		}
	}
	return written, nil
}
