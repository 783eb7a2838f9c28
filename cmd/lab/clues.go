package main

import (
	"encoding/json"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/gametable-mcp/gametable/internal/game/codenames/bot"
	"github.com/gametable-mcp/gametable/internal/game/codenames/lexicon"
	"github.com/gametable-mcp/gametable/internal/lab/codenames/trial"
)

func init() {
	lab.AddCommand(dealCluesCommand(), rateCluesCommand(), rateEasyCommand())
}

func dealCluesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "deal-clues KEY.json",
		Short:   "Print the Codenames spymaster's clues as questions for a reader, and write their key",
		Example: "  lab deal-clues key.json --seed fresh > questions.txt",
		Args:    cobra.ExactArgs(1),
	}
	clues := cmd.Flags().Int("clues", 180, "questions to deal")
	seed := cmd.Flags().String("seed", "1", "chooses the boards")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		questions, err := trial.Deal(bot.Usual(lexicon.English()), *seed, *clues)
		if err != nil {
			return err
		}
		key, err := json.Marshal(questions)
		if err != nil {
			return err
		}
		fmt.Fprint(cmd.OutOrStdout(), trial.Sheet(questions))
		return os.WriteFile(args[0], key, 0o644)
	}
	return cmd
}

func rateCluesCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "rate-clues KEY.json ANSWERS.txt",
		Short: "Score a reader's answers to the questions of deal-clues",
		Args:  cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			key, err := os.ReadFile(args[0])
			if err != nil {
				return err
			}
			var questions []trial.Question
			if err := json.Unmarshal(key, &questions); err != nil {
				return fmt.Errorf("%s is not a key that deal-clues wrote: %w", args[0], err)
			}
			answers, err := os.ReadFile(args[1])
			if err != nil {
				return err
			}
			marks, err := trial.Mark(questions, string(answers))
			if err != nil {
				return fmt.Errorf("%s: %w", args[1], err)
			}
			fmt.Fprintln(cmd.OutOrStdout(), marks)
			return nil
		},
	}
}

func rateEasyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "rate-easy",
		Short: "Play a simulated team of newcomers against Codenames' bot:easy",
		Args:  cobra.NoArgs,
	}
	games := cmd.Flags().Int("games", 300, "games to play")
	seed := cmd.Flags().String("seed", "1", "chooses the boards")
	accuracy := cmd.Flags().Int("accuracy", 75, "percentage of the newcomers' guesses that are right")
	usual := cmd.Flags().Bool("usual", false, "play against the usual bot instead")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		opponent := bot.Easy(lexicon.English())
		if *usual {
			opponent = bot.Usual(lexicon.English())
		}
		wins, err := trial.NewcomerWins(opponent, *accuracy, *seed, *games)
		if err == nil {
			fmt.Fprintf(cmd.OutOrStdout(), "the newcomers win %d of %d games\n", wins, *games)
		}
		return err
	}
	return cmd
}
