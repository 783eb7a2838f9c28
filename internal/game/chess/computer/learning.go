package computer

import (
	"context"
	"time"

	api "github.com/gametable-mcp/gametable/gen/chessapi"
	"github.com/gametable-mcp/gametable/internal/game/chess/engine/book"
	"github.com/gametable-mcp/gametable/internal/game/chess/opponents/learn"
	"github.com/gametable-mcp/gametable/internal/game/chess/opponents/opponent"
	"github.com/gametable-mcp/gametable/internal/game/chess/opponents/roster"
	"github.com/gametable-mcp/gametable/internal/game/chess/opponents/school"
	"github.com/gametable-mcp/gametable/internal/game/chess/session"
	"github.com/gametable-mcp/gametable/internal/player"
	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/table"
)

func (o *Opponents) followTraining() {
	since := time.Now()
	o.services.Go(func(ctx context.Context) {
		o.school.Follow(ctx, since, func(l *learn.Learner, standing school.Standing) { o.announceTraining(ctx, l, standing) })
	})
}

func (o *Opponents) announceTraining(ctx context.Context, l *learn.Learner, standing school.Standing) {
	run := standing.Latest()
	api.TrainingProgressNotification.Send(ctx, o.services.Notifier, "", api.TrainingProgressPayload{
		AIName: api.Opponent(l.Name), Progress: run.Progress, Stage: api.TrainingStage(run.Stage),
		GamesPlayed: run.GamesPlayed, CurrentElo: currentElo(l.Name, standing),
	})
}

// KeepFinished runs in the commit that ends a game. Only a game that a person
// played to a result is worth learning from, and it rates that person only if
// no seat has changed hands and no move was taken back.
func KeepFinished(tx *table.Tx, t *session.Table) error {
	if t.Ending.Scores == nil || t.Rated || !t.Seats.Has(player.Person) || t.Seats.Has(player.Random) {
		return nil
	}
	g, err := session.Open(t)
	if err != nil {
		return err
	}
	side := session.HostSide(t)
	finished := school.Finished{SessionID: t.ID, Game: g.Board, Result: session.OutcomeOf(t).Result, Agent: t.Owner, Player: side, Private: t.Private}
	name, difficulty := session.OpponentAt(t, side.Other())
	ratesHost := session.SeatAt(t, side).Host && t.Changes == 0 && !t.State.TakenBack
	if name != api.OpponentOpen && ratesHost {
		finished.Opponent, finished.Difficulty = string(name), difficulty
	}
	return school.Keep(tx, finished)
}

// Forget runs in the commit that deletes a game.
func (o *Opponents) Forget(ctx context.Context, tx *table.Tx, id string) error {
	return o.school.Forget(ctx, tx, id)
}

// Engine returns who moves for an opponent, and from which book.
// A seeded game must repeat, so nothing learnt since the release enters it.
func (o *Opponents) Engine(ctx context.Context, of opponent.Profile, seed string) (opponent.Opponent, opponent.Book) {
	o.follow()
	if seed != "" {
		return of.Opponent, book.Standard()
	}
	return o.school.Opponent(ctx, of), o.school.Book(ctx, caller.From(ctx).Agent)
}

// Difficulty returns that of a new game against the computer.
func (o *Opponents) Difficulty(ctx context.Context, in *api.CreateChessGameInput) (int, error) {
	o.follow()
	if !in.Adaptive {
		return in.Difficulty, nil
	}
	found, _ := roster.Find(string(in.AIOpponent))
	return o.school.Difficulty(ctx, caller.From(ctx).Agent, found, in.Difficulty)
}
