package school

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/gametable-mcp/gametable/internal/game/chess/opponents/learn"
	"github.com/gametable-mcp/gametable/internal/match/lease"
	"github.com/gametable-mcp/gametable/internal/store"
	"github.com/gametable-mcp/gametable/internal/table"
)

const (
	standingKind = "chess/learner"
	keptRuns     = 10
)

var (
	// ErrBusy means that another run is training the same opponent.
	ErrBusy = errors.New("it is already being trained: wait for that run, or end it with gametable train --reset")
	// ErrOvertaken means that a reset or another run took this one's place.
	ErrOvertaken = errors.New("the run was ended by a reset or by another run")
)

// A Standing is one learner's history in this store.
type Standing struct {
	// PromotedRun is the number of the run whose weights play, or 0 for the shipped ones.
	PromotedRun int `json:"promotedRun"`
	// EloGain is by how much those weights beat the shipped ones in their match.
	EloGain int `json:"eloGain"`
	// Studied is when the last complete run began.
	Studied time.Time `json:"studied,omitzero"`
	// Runs are the latest, oldest first.
	Runs []Run `json:"runs"`
}

// A Stage is what a run is doing, or how it ended.
type Stage string

// The stages.
const (
	Labelling Stage = "labelling"
	Training  Stage = "training"
	Testing   Stage = "testing"
	Promoted  Stage = "promoted"
	Rejected  Stage = "rejected"
	Stopped   Stage = "stopped"
)

// Over reports whether the run has ended.
func (s Stage) Over() bool { return s == Promoted || s == Rejected || s == Stopped }

// A Run is one attempt to improve a learner.
type Run struct {
	Number   int       `json:"number"` // from 1, for each learner
	Stage    Stage     `json:"stage"`
	Progress float64   `json:"progress"` // from 0 to 1
	Started  time.Time `json:"started"`
	Updated  time.Time `json:"updated"`
	// GamesStudied are finished games from the store; GamesPlayed are the run's own, in training and in matches.
	GamesStudied int     `json:"gamesStudied"`
	GamesPlayed  int     `json:"gamesPlayed"`
	Loss         float64 `json:"loss"`
	Matches      []Match `json:"matches,omitempty"`
}

// String says how the run stands, in a sentence or two.
func (r Run) String() string {
	text := fmt.Sprintf("run %d, on %d finished games: ", r.Number, r.GamesStudied)
	if r.GamesStudied == 1 {
		text = strings.Replace(text, "games", "game", 1)
	}
	if !r.Stage.Over() {
		return text + fmt.Sprintf("%s, %.0f%% done.", r.Stage, 100*r.Progress)
	}
	text += string(r.Stage) + "."
	for _, m := range r.Matches {
		text += fmt.Sprintf(" Scored %.1f%% (+%d =%d -%d) against the %s weights.", 100*m.Share(), m.Wins, m.Draws, m.Losses, m.Against)
	}
	return text
}

// The weights that new ones are matched against.
const (
	Current = "current"
	Shipped = "shipped"
)

// A Match is the new weights' result against older ones.
type Match struct {
	Against string `json:"against"` // Current or Shipped
	Results
}

// Share returns the share of the points won.
func (r Results) Share() float64 {
	return (float64(r.Wins) + float64(r.Draws)/2) / float64(max(r.Wins+r.Draws+r.Losses, 1))
}

// Latest returns the last run, which has the number 0 if there was none.
func (s *Standing) Latest() Run {
	if len(s.Runs) == 0 {
		return Run{Stage: Stopped}
	}
	return s.Runs[len(s.Runs)-1]
}

// stop ends the latest run, if it goes on.
func (s *Standing) stop() {
	if !s.Latest().Stage.Over() {
		s.Runs[len(s.Runs)-1].Stage = Stopped
	}
}

// leaseName is that of the lease under which a learner is trained.
func leaseName(l *learn.Learner) string { return standingKind + "/" + l.Name }

func standingKey(l *learn.Learner) store.Key { return store.Key{Kind: standingKind, ID: l.Name} }

// Standing returns a learner's history.
func (s *School) Standing(ctx context.Context, l *learn.Learner) (Standing, error) {
	standing, err := read[Standing](ctx, s.store, standingKey(l))
	if err != nil || standing.Latest().Stage.Over() {
		return standing, err
	}
	running, err := lease.Held(ctx, s.store, leaseName(l))
	if !running { // its process has died
		standing.stop()
	}
	return standing, err
}

// amend changes a learner's standing in one transaction, and returns the new one.
func (s *School) amend(ctx context.Context, l *learn.Learner, change func(*table.Tx, *Standing) error) (Standing, error) {
	return table.Transact(ctx, s.db, standingKind+l.Name, func(tx *table.Tx) (standing Standing, err error) {
		if _, err := tx.Get(standingKey(l), &standing); err != nil {
			return standing, err
		}
		if err := change(tx, &standing); err != nil {
			return standing, err
		}
		return standing, tx.Put(standingKey(l), table.Labels{}, standing)
	})
}

// Reset returns a learner to its shipped weights, and ends any run in progress. The finished games stay.
func (s *School) Reset(ctx context.Context, l *learn.Learner) error {
	_, err := s.amend(ctx, l, func(tx *table.Tx, standing *Standing) error {
		standing.stop()
		standing.PromotedRun, standing.EloGain = 0, 0
		return tx.Delete(weightsKey(l))
	})
	return err
}
