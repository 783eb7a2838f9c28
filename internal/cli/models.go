package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/player/model"
	"github.com/gametable-mcp/gametable/internal/player/reply"
	"github.com/gametable-mcp/gametable/internal/server"
)

func newModelsCommand() *cobra.Command {
	config := server.NewConfig()
	models := newGroup("models", "Check the language models that can take a seat")
	config.BindModels(models.PersistentFlags())
	models.AddCommand(&cobra.Command{
		Use:     "check [NAME...]",
		Short:   "Try each model of the models file, or those named, with one call",
		Example: "  gametable models check\n  gametable models check ollama/qwen3",
		RunE: func(cmd *cobra.Command, names []string) error {
			catalog, err := config.Catalog()
			if err != nil {
				return err
			}
			return checkModels(cmd, catalog, names)
		},
	})
	return models
}

func checkModels(cmd *cobra.Command, catalog *model.Catalog, names []string) error {
	filed, err := catalog.Names()
	if err != nil {
		return err
	}
	if len(names) == 0 {
		names = filed
	}
	if len(names) == 0 {
		return fmt.Errorf("%s names no model. Give it a table such as [small], with url and model, or check a provider's: gametable models check openai/ID", catalog.Path())
	}
	findings, failures := make([]string, len(names)), make([]error, len(names))
	var checking sync.WaitGroup
	for i, name := range names {
		checking.Go(func() {
			findings[i], failures[i] = checkModel(cmd.Context(), catalog, strings.TrimPrefix(name, "model:"))
		})
	}
	checking.Wait()
	failed := 0
	for i, name := range names {
		if failures[i] != nil {
			findings[i] = "FAILED: " + failures[i].Error()
			failed++
		}
		fmt.Fprintf(cmd.OutOrStdout(), "%s: %s\n", name, findings[i])
	}
	if failed > 0 {
		return fmt.Errorf("%d of %d failed", failed, len(names))
	}
	return nil
}

func checkModel(ctx context.Context, catalog *model.Catalog, name string) (finding string, _ error) {
	m, err := catalog.Find(name)
	if err != nil {
		return "", err
	}
	m.Tries = 1
	said, err := m.Ask(ctx, model.Request{
		System: "You are playing chess.", Prompt: `Open the game with e4. Reply with one JSON object: {"move": "e4"}`,
		Schema: func() json.RawMessage {
			return match.StrictObject([2]string{"move", match.StringAmong([]string{"e4"})})
		},
	})
	if failure, ok := errors.AsType[*model.Failure](err); ok {
		err = errors.New(failure.Detail())
	}
	if err != nil {
		return "", err
	}
	if reply.WasCutOff(said.FinishReason) {
		return "", fmt.Errorf("its reply was cut off at %d tokens: raise max_tokens, or set structured", m.Settings.MaxTokens)
	}
	finding = fmt.Sprintf("ok in %s, %d tokens in and %d out", said.Took.Round(time.Millisecond), said.InputTokens, said.OutputTokens)
	switch {
	case said.CostUnknown:
		finding += ", no prices"
	case said.CostEstimated:
		finding += fmt.Sprintf(", at most $%.6f (estimated: the provider did not say what was used)", said.Cost)
	default:
		finding += fmt.Sprintf(", $%.6f", said.Cost)
	}
	if _, err := reply.Move(said.Text, onlyE4); err != nil {
		finding += fmt.Sprintf("; but it did not give the move that was asked for: %.80q", said.Text)
	}
	return finding, nil
}

func onlyE4(written string) (string, error) {
	if written != "e4" {
		return "", errors.New("another move")
	}
	return written, nil
}
