package computer

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	api "github.com/gametable-mcp/gametable/gen/chessapi"
	"github.com/gametable-mcp/gametable/internal/game/chess/engine/book"
	"github.com/gametable-mcp/gametable/internal/game/chess/opponents/learn"
	"github.com/gametable-mcp/gametable/internal/game/chess/opponents/opponent"
	"github.com/gametable-mcp/gametable/internal/game/chess/opponents/roster"
	"github.com/gametable-mcp/gametable/internal/game/chess/opponents/school"
	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
)

const listedOpenings = 20

// ReadTrainingStats reports the finished games and the runs of training.
func (o *Opponents) ReadTrainingStats(ctx context.Context) (*api.TrainingStatsResource, error) {
	o.follow()
	digest, err := o.school.Digest(ctx, caller.From(ctx).Agent)
	if err != nil {
		return nil, err
	}
	stats := &api.TrainingStatsResource{
		GamesKept: digest.Games, PositionsKept: digest.Plies, BackgroundLearning: o.learnsInBackground,
		Openings: mostPlayed(digest.Openings), Motifs: map[string]int{},
	}
	for motif, count := range digest.Motifs {
		stats.Motifs[string(motif)] = count
	}
	for _, entry := range roster.All() {
		stat, err := o.trainingStat(ctx, entry)
		if err != nil {
			return nil, err
		}
		stat.Results = api.TrainingResults(digest.Results[entry.Name])
		stats.AISystems = append(stats.AISystems, stat)
	}
	return stats, nil
}

// WatchTrainingStats follows the runs of training.
func (o *Opponents) WatchTrainingStats(ctx context.Context) (contract.Watch, error) {
	return o.school.Watch(ctx)
}

func mostPlayed(openings book.Experience) (stats []api.OpeningStat) {
	names := slices.SortedFunc(maps.Keys(openings), func(a, b string) int {
		return cmp.Or(openings[b].Games()-openings[a].Games(), cmp.Compare(a, b))
	})
	for _, name := range names[:min(len(names), listedOpenings)] {
		tally := openings[name]
		stats = append(stats, api.OpeningStat{Name: name, WhiteWins: tally.WhiteWins, Draws: tally.Draws, BlackWins: tally.BlackWins})
	}
	return stats
}

func (o *Opponents) trainingStat(ctx context.Context, entry opponent.Profile) (stat api.TrainingStat, err error) {
	stat = api.TrainingStat{AIName: api.Opponent(entry.Name), Teacher: entry.Teacher, Parameters: entry.Size}
	var standing school.Standing
	if l, learns := entry.Opponent.(*learn.Learner); learns {
		stat.Learns = true
		if l.Supervised {
			stat.ShippedPositions = l.Steps
		} else {
			stat.ShippedGames = l.Steps
		}
		standing, err = o.school.Standing(ctx, l)
	}
	stat.PromotedRun, stat.CurrentElo = standing.PromotedRun, currentElo(entry.Name, standing)
	for _, run := range standing.Runs {
		stat.Runs = append(stat.Runs, trainingRun(run))
	}
	return stat, err
}

// currentElo returns the rating of the weights that play, or nil if the shipped ones were never rated.
func currentElo(name string, standing school.Standing) *int {
	elo := RatingOf(api.Opponent(name), opponent.MaxDifficulty)
	if elo != nil {
		*elo = max(*elo+standing.EloGain, opponent.LowestElo)
	}
	return elo
}

func trainingRun(run school.Run) api.TrainingRun {
	shown := api.TrainingRun{
		Run: run.Number, Stage: api.TrainingStage(run.Stage), Progress: run.Progress,
		StartedAt: run.Started.Format(time.RFC3339), UpdatedAt: run.Updated.Format(time.RFC3339),
		GamesStudied: run.GamesStudied, GamesPlayed: run.GamesPlayed,
	}
	if run.Loss != 0 {
		shown.Loss = &run.Loss
	}
	for _, played := range run.Matches {
		if results := api.TrainingResults(played.Results); played.Against == school.Current {
			shown.AgainstCurrent = &results
		} else {
			shown.AgainstShipped = &results
		}
	}
	return shown
}
