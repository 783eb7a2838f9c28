package chess

import (
	"context"
	"sync"
	"time"

	api "github.com/gametable-mcp/gametable/gen/chessapi"
	"github.com/gametable-mcp/gametable/internal/game/chess/engine/book"
	"github.com/gametable-mcp/gametable/internal/game/chess/opponents/learn"
	"github.com/gametable-mcp/gametable/internal/game/chess/opponents/opponent"
	"github.com/gametable-mcp/gametable/internal/game/chess/opponents/roster"
	"github.com/gametable-mcp/gametable/internal/game/chess/opponents/school"
	"github.com/gametable-mcp/gametable/internal/player"
	"github.com/gametable-mcp/gametable/internal/table"
)

// learning is the handler's side of the school.
type learning struct {
	*school.School
	inBackground bool
	// follow starts the notifications of training. It waits for a first use of
	// the opponents, so that a server at which nobody plays chess stays asleep.
	follow func()
}

func (h *handler) openSchool(inBackground bool) {
	h.learning = learning{school.New(h.Store, h.DB, h.Log), inBackground, sync.OnceFunc(func() {
		since := time.Now()
		h.Go(func(ctx context.Context) {
			h.learning.Follow(ctx, since, func(l *learn.Learner, standing school.Standing) { h.announceTraining(ctx, l, standing) })
		})
	})}
	if inBackground {
		h.learning.follow()
		h.Go(func(ctx context.Context) { h.learning.Attend(ctx, school.Background) })
	}
}

func (h *handler) announceTraining(ctx context.Context, l *learn.Learner, standing school.Standing) {
	run := standing.Latest()
	api.TrainingProgressNotification.Send(ctx, h.Notifier, "", api.TrainingProgressPayload{
		AIName: api.Opponent(l.Name), Progress: run.Progress, Stage: api.TrainingStage(run.Stage),
		GamesPlayed: run.GamesPlayed, CurrentElo: currentElo(l.Name, standing),
	})
}

// keepFinished runs in the commit that ends a game. Only a game that a person
// played to a result is worth learning from, and it rates that person only if
// no seat has changed hands and no move was taken back.
func keepFinished(tx *table.Tx, s *session) error {
	if s.Scores == nil || s.Seating.Rated || len(s.Seats.Of(player.Person)) == 0 || len(s.Seats.Of(player.Random)) > 0 {
		return nil
	}
	finished := school.Finished{SessionID: s.ID, Game: s.board, Result: s.State.Result, Agent: s.Owner, Player: s.State.Color}
	if s.State.Opponent != api.OpponentOpen && s.Seating.Changes == 0 && !s.State.TakenBack {
		finished.Opponent, finished.Difficulty = string(s.State.Opponent), s.State.Difficulty
	}
	return school.Keep(tx, finished)
}

// playerFor returns who moves for a profile in a game on these terms, and from
// which book. A seeded game must repeat, so nothing learnt since the release enters it.
func (h *handler) playerFor(ctx context.Context, profile opponent.Profile, terms Terms) (opponent.Opponent, opponent.Book) {
	h.learning.follow()
	if terms.Seed != "" {
		return profile.Opponent, book.Standard()
	}
	return h.learning.Opponent(ctx, profile), h.learning.Book(ctx)
}

// difficultyFor returns the difficulty of a new game against the computer.
func (h *handler) difficultyFor(ctx context.Context, in *api.CreateChessGameInput) (int, error) {
	if h.learning.follow(); !in.Adaptive {
		return in.Difficulty, nil
	}
	profile, _ := roster.Find(string(in.AIOpponent))
	return h.learning.Difficulty(ctx, agentOf(ctx), profile, in.Difficulty)
}
