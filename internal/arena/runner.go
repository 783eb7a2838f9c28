package arena

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/gametable-mcp/gametable/gen/tableapi"
	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/player"
)

// A runner plays the tables of one session.
type runner interface {
	// play takes a table to its end. With an error, the tally says how far it came.
	// If the game is owed, an agent that stays away forfeits it.
	play(ctx context.Context, id string, owed bool) (Tally, error)
	// close stops the engines.
	close()
}

type gameRunner[S, V, M, E any] struct {
	ratedGame[S, V, M, E]
	run match.Run[V, M]

	mu sync.Mutex
	// idle are engines that no game is using. One is taken for each move.
	idle map[player.Spec][]engine[V, M]
}

type engine[V, M any] struct {
	player.Player[V, M]
	stop func()
}

func (g ratedGame[S, V, M, E]) runner(s *Session) runner {
	r := &gameRunner[S, V, M, E]{ratedGame: g, idle: map[player.Spec][]engine[V, M]{}}
	r.run = match.Run[V, M]{
		Ask: s.ask, Engine: r.engineFor, Patience: turnsToJoin * time.Duration(s.run.TurnSeconds) * time.Second,
		Settings: func(spec player.Spec) tableapi.ModelSettings { return s.models[spec].Settings },
	}
	return r
}

func (r *gameRunner[S, V, M, E]) play(ctx context.Context, id string, owed bool) (tally Tally, _ error) {
	run := r.run
	run.AbsenceForfeits = owed
	t, err := r.Run(ctx, id, run)
	if t != nil {
		tally = r.tallyOf(t)
	}
	switch {
	case err != nil:
		return tally, err
	case t.Ending.Scores == nil:
		return tally, errors.New("the game was ended without a result")
	case r.contest.Measure == nil:
		return tally, nil
	}
	err = r.pool.Analysis.Do(ctx, func() (err error) {
		tally.Measures, err = r.contest.Measure(ctx, &t.State)
		return err
	})
	return tally, err
}

func (r *gameRunner[S, V, M, E]) engineFor(spec player.Spec) player.Player[V, M] {
	return player.Func[V, M](func(ctx context.Context, view V) (move M, err error) {
		err = r.pool.Slow.Do(ctx, func() error {
			e, err := r.takeEngine(ctx, spec)
			if err != nil {
				return err
			}
			if move, err = e.Move(ctx, view); err != nil {
				e.stop()
				return err
			}
			r.mu.Lock()
			defer r.mu.Unlock()
			r.idle[spec] = append(r.idle[spec], e)
			return nil
		})
		return move, err
	})
}

func (r *gameRunner[S, V, M, E]) takeEngine(ctx context.Context, spec player.Spec) (e engine[V, M], err error) {
	r.mu.Lock()
	if idle := r.idle[spec]; len(idle) > 0 {
		e, r.idle[spec] = idle[0], idle[1:]
	}
	r.mu.Unlock()
	if e.Player == nil {
		e.Player, e.stop, err = r.contest.Engine(ctx, spec.Name())
	}
	return e, err
}

func (r *gameRunner[S, V, M, E]) close() {
	for _, engines := range r.idle {
		for _, e := range engines {
			e.stop()
		}
	}
}
