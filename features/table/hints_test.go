package table_test

import (
	"testing"

	api "github.com/gametable-mcp/gametable/gen/tableapi"
)

func TestEveryHintHasAReasonAndCanBePlayed(t *testing.T) {
	forEachGame(t, func(w *world) {
		in := w.setup("me")
		in.Help = true
		s := w.open(in)
		for range 6 {
			due := s.view(0).Due
			if len(due) == 0 {
				break
			}
			hint := must(s.host.TableView(s.Context(), &api.TableViewInput{TableID: s.id, Token: s.tokens[due[0]], Hint: true})).Hint
			if _, err := s.move(due[0], hint.Move, 0); err != nil || hint.Reason == "" {
				w.Fatalf("%+v: %v", hint, err)
			}
		}
	})
}

func TestEasyBotsPlayAWholeGame(t *testing.T) {
	for _, game := range []string{"codenames", "dominion"} {
		t.Run(game, func(t *testing.T) {
			w := worldOf(t, game)
			w.equal(w.open(w.setup("bot:easy")).wait(0).Status, api.StatusFinished)
		})
	}
}
