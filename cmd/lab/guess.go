package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/gametable-mcp/gametable/internal/game/codenames/bot"
	"github.com/gametable-mcp/gametable/internal/game/codenames/lexicon"
	"github.com/gametable-mcp/gametable/internal/lab/codenames/trial"
)

func init() {
	lab.AddCommand(guessCommand(), rateGuessesCommand())
}

func guessCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "guess",
		Short: "Rank words for Codenames clues as the built-in operative does",
		Long:  "Read JSON lines {clue, number, words} from standard input and print, a line each,\nthe JSON array of those words, best first.",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			operative, out := bot.Operative{Lexicon: lexicon.English()}, json.NewEncoder(cmd.OutOrStdout())
			return trial.EachPuzzle(cmd.InOrStdin(), func(p trial.Puzzle) error { return out.Encode(p.Rank(operative)) })
		},
	}
}

func rateGuessesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "rate-guesses",
		Short: "Score the Codenames operative on clues that people gave",
		Long:  "Read JSON lines {clue, number, words, targets, source} from standard input and print,\nfor each source, how often the operative's guesses are the targets.",
		Args:  cobra.NoArgs,
	}
	fit := cmd.Flags().Bool("fit", false, "also print the weights that suit these clues best, and how such weights do on boards held back")
	file := cmd.Flags().String("lexicon", "", "a lexicon to use instead of the built-in one")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		operative := bot.Operative{Lexicon: lexicon.English()}
		if *file != "" {
			data, err := os.ReadFile(*file)
			if err != nil {
				return err
			}
			operative.Lexicon = lexicon.Open(data)
		}
		var puzzles []trial.Puzzle
		scores := map[string]trial.Score{}
		err := trial.EachPuzzle(cmd.InOrStdin(), func(p trial.Puzzle) error {
			score := scores[p.Source]
			score.Add(p, p.Rank(operative))
			scores[p.Source], puzzles = score, append(puzzles, p)
			return nil
		})
		if err != nil {
			return err
		}
		for _, source := range slices.Sorted(maps.Keys(scores)) {
			fmt.Fprintln(cmd.OutOrStdout(), source, scores[source])
		}
		if *fit {
			study := trial.NewStudy(operative.Lexicon, puzzles)
			const folds = 5
			heldBack := study.CrossValidate(folds)
			for _, source := range slices.Sorted(maps.Keys(heldBack)) {
				fmt.Fprintln(cmd.OutOrStdout(), "cross-validated by board:", source, heldBack[source])
			}
			fmt.Fprintf(cmd.OutOrStdout(), "weights %.2f\n", study.Fit())
		}
		return nil
	}
	return cmd
}
