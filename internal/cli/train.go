package cli

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/gametable-mcp/gametable/internal/game/chess/opponents/learn"
	"github.com/gametable-mcp/gametable/internal/game/chess/opponents/school"
	"github.com/gametable-mcp/gametable/internal/server"
)

// fewestMatchGames keeps a promotion from resting on a handful of games.
const fewestMatchGames = 20

func newTrainCommand() *cobra.Command {
	var (
		config  = server.NewConfig()
		options school.Options
		reset   bool
		export  bool
	)
	train := &cobra.Command{
		Use:   "train [NAME]",
		Short: "Train the chess opponents further from the games in the store",
		Long: `Train one chess opponent, or all nine that learn, from the finished games in the store.

New weights replace the current ones only if they win half the points of a match
against them, and against the shipped ones. Running servers use them from their
next move. Seeded games always use the shipped weights.`,
		Example: "  gametable train QLearning\n  gametable train --reset\n  gametable train --export > games.jsonl",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if export {
				return exportGames(cmd, config, args)
			}
			learners, err := chooseLearners(args, options)
			if err != nil {
				return err
			}
			return withServer(cmd.Context(), config, func(s *server.Server) error {
				pupils := school.New(s.Services.Store, s.Services.DB, s.Services.Log)
				for _, l := range learners {
					if reset {
						err = resetLearner(cmd.Context(), cmd.OutOrStdout(), pupils, l)
					} else {
						err = trainLearner(cmd, pupils, l, options)
					}
					if err != nil {
						return err
					}
				}
				return nil
			})
		},
	}
	flags := train.Flags()
	config.BindStore(flags)
	flags.BoolVar(&reset, "reset", false, "return to the shipped weights; the finished games are kept")
	flags.Float64Var(&options.Effort, "effort", 1, "a factor for the length of training")
	flags.IntVar(&options.MatchGames, "match-games", school.DefaultMatchGames, "games in each match that decides a promotion")
	flags.StringVar(&options.Seed, "seed", "", "makes the run repeatable (but A3C's)")
	flags.BoolVar(&export, "export", false, "print the finished games as training records, one JSON object a line, and train nothing")
	train.MarkFlagsMutuallyExclusive("export", "reset")
	return train
}

func exportGames(cmd *cobra.Command, config *server.Config, args []string) error {
	if len(args) > 0 {
		return fmt.Errorf("--export prints the games of all opponents: leave out %q, and send the output to a file with >", args[0])
	}
	config.Idle = true
	return withServer(cmd.Context(), config, func(s *server.Server) error {
		written, err := school.New(s.Services.Store, s.Services.DB, s.Services.Log).Export(cmd.Context(), cmd.OutOrStdout())
		if err == nil && written == 0 {
			fmt.Fprintln(cmd.ErrOrStderr(), "Nothing was exported: this store has no finished game of chess.")
		}
		return err
	})
}

func chooseLearners(args []string, options school.Options) ([]*learn.Learner, error) {
	switch {
	case !(options.Effort > 0 && options.Effort <= 1000):
		return nil, fmt.Errorf("--effort is %g and must be above 0 and at most 1000", options.Effort)
	case options.MatchGames < fewestMatchGames:
		return nil, fmt.Errorf("--match-games is %d and must be at least %d, or luck would decide", options.MatchGames, fewestMatchGames)
	case len(args) == 0:
		return learn.All(), nil
	}
	l, err := learn.Find(args[0])
	return []*learn.Learner{l}, err
}

func resetLearner(ctx context.Context, out io.Writer, pupils *school.School, l *learn.Learner) error {
	if err := pupils.Reset(ctx, l); err != nil {
		return fmt.Errorf("reset %s: %w", l.Name, err)
	}
	fmt.Fprintf(out, "%s plays with the shipped weights.\n", l.Name)
	return nil
}

func trainLearner(cmd *cobra.Command, pupils *school.School, l *learn.Learner, options school.Options) error {
	shown := -1
	options.Report = func(run school.Run) {
		if tenth := int(10 * run.Progress); tenth > shown && !run.Stage.Over() {
			shown = tenth
			fmt.Fprintf(cmd.ErrOrStderr(), "%s: %2.0f%%, %s\n", l.Name, 100*run.Progress, run.Stage)
		}
	}
	run, err := pupils.Train(cmd.Context(), l, options)
	switch {
	case errors.Is(err, school.ErrNoGames):
		return err
	case errors.Is(err, context.Canceled), err != nil && cmd.Context().Err() != nil:
		return fmt.Errorf("training was interrupted: %s keeps its weights", l.Name)
	case err != nil:
		return fmt.Errorf("train %s: %w", l.Name, err)
	}
	fmt.Fprintf(cmd.OutOrStdout(), "%s: %s\n", l.Name, run)
	return nil
}
