package measure

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/gametable-mcp/gametable/internal/lab/gametest"
	"github.com/gametable-mcp/gametable/internal/lab/measure/wire"
	"github.com/gametable-mcp/gametable/internal/server/access"
	"github.com/gametable-mcp/gametable/internal/store"
)

const (
	fewRecords, manyRecords = 3000, 100_000
	scaleAgents             = 100
	scaleSamples            = 200
)

// fillIdle stores unfinished games of Codenames that have been idle for hours,
// spread over the agents, and as many receipts that have not run out.
func fillIdle(ctx context.Context, s store.Store, game pattern, count int) error {
	return s.Restore(ctx, func(_ context.Context, to store.Visitor) (err error) {
		for n := 0; n < count && err == nil; n++ {
			stamp := time.Now().Add(-2*time.Hour - time.Duration(n)*time.Millisecond)
			for _, r := range game.records {
				if r.Kind == game.match.Game {
					r.ID, r.Owner, r.Updated = strings.ToLower(rand.Text()[:16]), agentName(n%scaleAgents), stamp
					err = to.Record(r)
				}
			}
			receipt := store.Record{Key: store.Key{Kind: "receipt", ID: tokenHash(fmt.Sprint(n))}, Version: 1, Updated: stamp, Data: []byte("{}")}
			err = errors.Join(err, to.Record(receipt))
		}
		return err
	})
}

// A sizedServer is a server with limits on a store of some size, and what its calls took.
type sizedServer struct {
	store                    store.Store
	client                   *wire.Client
	create, complete, sweeps Times
}

// scale compares the calls that once went through all records of a kind.
func (b *bench) scale() error {
	game, err := newPattern(b.ctx, b.folder, "codenames")
	if err != nil {
		return err
	}
	return b.withSizedServer(game, fewRecords, func(few *sizedServer) error {
		return b.withSizedServer(game, manyRecords, func(many *sizedServer) error {
			for n := range scaleSamples {
				if err := errors.Join(few.sample(b.ctx, n), many.sample(b.ctx, n)); err != nil {
					return err
				}
			}
			what := fmt.Sprintf(" at %d records, against %d", manyRecords, fewRecords)
			b.compare("A keyed create_game"+what, many.create.Median(), few.create.Median())
			b.compare("Completing 0, 1, 2 and 4 letters of an id"+what, many.complete.Median(), few.complete.Median())
			b.compare("The sweep of receipts"+what, many.sweeps.Median(), few.sweeps.Median())
			return nil
		})
	})
}

func (b *bench) withSizedServer(game pattern, records int, use func(*sizedServer) error) (err error) {
	location, remove, err := newStore(b.folder, b.Postgres)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, remove()) }()
	return withStore(b.ctx, location, func(s store.Store) error {
		if err := fillIdle(b.ctx, s, game, records); err != nil {
			return err
		}
		key, _, err := access.AddKey(b.ctx, s, agentName(0))
		if err != nil {
			return err
		}
		daemon, err := gametest.Listen(b.ctx, "--store", location, "--calls-per-minute", "0", "--games-per-hour", "0")
		if err != nil {
			return err
		}
		defer daemon.Kill()
		return use(&sizedServer{store: s, client: wire.OverHTTP(daemon.URL, key)})
	})
}

func (s *sizedServer) sample(ctx context.Context, n int) error {
	var game struct {
		ID string `json:"game_id"`
	}
	if err := s.client.Call(ctx, "create_game", struct{}{}, &game); err != nil {
		return err
	}
	s.create = append(s.create, s.client.Last.Took())
	if err := s.client.Call(ctx, "codenames_manage", map[string]string{"command": "end", "game_id": game.ID}, &struct{}{}); err != nil {
		return err
	}

	var took time.Duration
	for _, letters := range []int{0, 1, 2, 4} {
		err := s.client.Complete(ctx, "codenames://games/{game_id}", "game_id", game.ID[:letters])
		if err != nil || !strings.Contains(string(s.client.Last.Answer), game.ID) {
			return errors.Join(err, fmt.Errorf("completion %d lacks the newest game: %.300s", n, s.client.Last.Answer))
		}
		took += s.client.Last.Took()
	}
	s.complete = append(s.complete, took)

	started := time.Now() // a server makes this query once a minute, within some call
	_, err := s.store.List(ctx, store.Query{Kind: "receipt", Before: time.Now().Add(-24 * time.Hour), Limit: 1000, Bare: true})
	s.sweeps = append(s.sweeps, time.Since(started))
	return err
}
