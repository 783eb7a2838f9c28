package chess_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/cucumber/godog"

	"github.com/gametable-mcp/gametable/internal/game/chess/opponents/learn"
	"github.com/gametable-mcp/gametable/internal/game/chess/opponents/school"
	"github.com/gametable-mcp/gametable/internal/lab/gametest"
	"github.com/gametable-mcp/gametable/internal/store"
)

func (w *world) learningSteps(sc *godog.ScenarioContext) {
	sc.Step(`^another process (trains|resets) (\w+)$`, w.trainElsewhere)
	sc.Step(`^(\w+)'s promoted weights know nothing$`, w.promoteZeros)
	sc.Step(`^I am told that (\w+)'s training has ended$`, func(name string) error {
		return eventually(func() error {
			notifications, err := w.clients[me].Notifications()
			for _, n := range notifications {
				if params := decoded(n.Params); n.Method == "notifications/chess/training_progress" && at(params, "progress") == 1.0 {
					return errors.Join(w.compare(params, "aiName", name), w.compare(params, "gamesPlayed", "> 2"))
				}
			}
			return errors.Join(err, fmt.Errorf("none of %d notifications says so", len(notifications)))
		})
	})
}

// trainElsewhere does what gametable train does, on a connection of its own to the store.
func (w *world) trainElsewhere(ctx context.Context, verb, name string) error {
	l, err := learn.Find(name)
	if err != nil {
		return err
	}
	other, err := gametest.Start("--games", "chess", "--store", w.server.Store)
	if err != nil {
		return err
	}
	pupils := school.New(other.Services.Store, other.Services.DB, other.Services.Log)
	if verb == "resets" {
		err = pupils.Reset(ctx, l)
	} else {
		_, err = pupils.Train(ctx, l, school.Options{Seed: "1", Effort: 0.01, MatchGames: 2})
	}
	return errors.Join(err, other.Close())
}

// promoteZeros writes the records that a promotion leaves, since no match would promote such weights.
func (w *world) promoteZeros(ctx context.Context, name string) error {
	l, err := learn.Find(name)
	if _, started := w.client(me); err != nil || started != nil {
		return errors.Join(err, started)
	}
	weights, err := json.Marshal(map[string]any{"run": 1, "file": l.New(nil).Params().Encode(name)})
	return errors.Join(err, w.server.Services.Store.Commit(ctx, store.Commit{Puts: []store.Record{
		{Key: store.Key{Kind: "chess/weights", ID: name}, Data: weights},
		{Key: store.Key{Kind: "chess/learner", ID: name}, Data: []byte(`{"promotedRun": 1}`)},
	}}))
}
