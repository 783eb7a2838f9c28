package school

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/gametable-mcp/gametable/internal/game/chess/opponents/learn"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
	"github.com/gametable-mcp/gametable/internal/store"
)

// A Timetable says when a server trains in the background.
type Timetable struct {
	// NewGames is how many games must have finished since a learner's last run.
	NewGames int
	// Pause is the wait between looks at the store.
	Pause time.Duration
	Options
}

// Background is the timetable of serve --learn: it uses about a quarter of one core.
var Background = Timetable{NewGames: 10, Pause: 15 * time.Second, Options: Options{Rest: 3}}

// Attend trains each learner in turn whenever enough new games have finished, until ctx ends.
func (s *School) Attend(ctx context.Context, timetable Timetable) {
	for {
		for _, l := range learn.All() {
			if err := s.trainIfDue(ctx, l, timetable); ctx.Err() != nil {
				return
			} else if err != nil && !errors.Is(err, ErrBusy) {
				s.log.Warn("training failed", "opponent", l.Name, "error", err)
			}
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(timetable.Pause):
		}
	}
}

func (s *School) trainIfDue(ctx context.Context, l *learn.Learner, timetable Timetable) error {
	if err := s.migrate(ctx); err != nil {
		return err
	}
	standing, err := s.Standing(ctx, l)
	if err != nil {
		return err
	}
	fresh, err := s.store.Count(ctx, store.Query{Kind: gameKind, Since: standing.Studied})
	if err != nil || fresh < timetable.NewGames {
		return err
	}
	run, err := s.Train(ctx, l, timetable.Options)
	if err == nil {
		s.log.Info("training finished", "opponent", l.Name, "run", run.Number, "outcome", run.Stage)
	}
	return err
}

// Follow reports each change of a run after since, whichever process trains, until
// ctx ends. It looks as often as runs are saved, which is far cheaper than watching the store.
func (s *School) Follow(ctx context.Context, since time.Time, report func(*learn.Learner, Standing)) {
	told := map[string]time.Time{}
	for tick := time.Tick(saveEvery); ; {
		// What can't be read now is read at the next look.
		records, _ := s.store.List(ctx, store.Query{Kind: standingKind, Since: since})
		for _, record := range records {
			var standing Standing
			l, err := learn.Find(record.ID)
			if err != nil || json.Unmarshal(record.Data, &standing) != nil {
				continue
			}
			if updated := standing.Latest().Updated; updated.After(since) && updated.After(told[l.Name]) {
				told[l.Name] = updated
				report(l, standing)
			}
		}
		select {
		case <-ctx.Done():
			return
		case <-tick:
		}
	}
}

// Watch returns at each later change of any learner's standing.
func (s *School) Watch(ctx context.Context) (contract.Watch, error) {
	return s.db.WatchOwned(ctx, standingKind, "")
}
