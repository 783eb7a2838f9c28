// Package school is how the chess opponents go on learning. It keeps finished
// games, draws from them the opening book's weights, the counts of motifs and
// each agent's strength, and trains the learners further, promoting new weights
// only after a match. It touches the store alone.
package school

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"

	"github.com/gametable-mcp/gametable/internal/game/chess/engine/book"
	"github.com/gametable-mcp/gametable/internal/game/chess/opponents/learn"
	"github.com/gametable-mcp/gametable/internal/game/chess/opponents/learn/course"
	"github.com/gametable-mcp/gametable/internal/game/chess/opponents/opponent"
	"github.com/gametable-mcp/gametable/internal/store"
	"github.com/gametable-mcp/gametable/internal/table"
)

// A School is safe for concurrent use, and several processes may open one on the same store.
type School struct {
	store store.Store
	db    *table.DB
	log   *slog.Logger

	mu       sync.Mutex
	promoted map[string]graduate // by name

	migrated atomic.Bool

	weighing     sync.Mutex // guards the book that was last made, and what from
	lastBook     *book.Book
	lastOpenings book.Experience
}

// A graduate is a model with the weights that a run made.
type graduate struct {
	run   int
	model course.Model
}

// New returns the school of a store. It reads nothing until it is used.
func New(s store.Store, db *table.DB, log *slog.Logger) *School {
	return &School{store: s, db: db, log: log, promoted: map[string]graduate{}}
}

// read decodes a record, and returns the zero value if there is none.
func read[T any](ctx context.Context, s store.Store, key store.Key) (value T, err error) {
	record, err := s.Get(ctx, key)
	if errors.Is(err, store.ErrNotFound) {
		return value, nil
	}
	if err == nil {
		err = json.Unmarshal(record.Data, &value)
	}
	if err != nil {
		return value, fmt.Errorf("read %s %s: %w", key.Kind, key.ID, err)
	}
	return value, nil
}

// storedWeights is the record of a learner's promoted weights.
type storedWeights struct {
	Run  int    `json:"run"`
	File []byte `json:"file"`
}

func weightsKey(l *learn.Learner) store.Key { return store.Key{Kind: "chess/weights", ID: l.Name} }

// Opponent returns who plays for a profile in an unseeded game: a learner with
// its promoted weights if it has any, and else the profile's own opponent.
// Weights that can't be loaded are logged, and the shipped ones play.
func (s *School) Opponent(ctx context.Context, profile opponent.Profile) opponent.Opponent {
	learner, learns := profile.Opponent.(*learn.Learner)
	if !learns {
		return profile.Opponent
	}
	standing, err := s.Standing(ctx, learner)
	if err == nil && standing.PromotedRun == 0 {
		return learner
	}
	var model course.Model
	if err == nil {
		model, err = s.graduate(ctx, learner, standing.PromotedRun)
	}
	if err != nil {
		s.log.Warn("playing with the shipped weights", "opponent", learner.Name, "error", err)
		return learner
	}
	return model
}

// graduate returns the model of a learner's promoted weights, from memory if they are those of run.
func (s *School) graduate(ctx context.Context, learner *learn.Learner, run int) (course.Model, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if known := s.promoted[learner.Name]; known.run == run {
		return known.model, nil
	}
	weights, err := read[storedWeights](ctx, s.store, weightsKey(learner))
	if err != nil {
		return nil, err
	}
	model, err := learner.Decode(weights.File)
	if err != nil {
		return nil, fmt.Errorf("%w: gametable train %s --reset returns to the shipped weights", err, learner.Name)
	}
	s.promoted[learner.Name] = graduate{weights.Run, model}
	return model, nil
}
