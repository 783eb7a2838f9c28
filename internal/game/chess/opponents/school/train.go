package school

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"time"

	"github.com/gametable-mcp/gametable/internal/arena/rating"
	"github.com/gametable-mcp/gametable/internal/game/chess/opponents/learn"
	"github.com/gametable-mcp/gametable/internal/game/chess/opponents/learn/course"
	"github.com/gametable-mcp/gametable/internal/game/chess/opponents/opponent"
	"github.com/gametable-mcp/gametable/internal/game/chess/opponents/sparring"
	"github.com/gametable-mcp/gametable/internal/game/chess/rules"
	"github.com/gametable-mcp/gametable/internal/match/lease"
	"github.com/gametable-mcp/gametable/internal/random"
	"github.com/gametable-mcp/gametable/internal/table"
)

const (
	// DefaultMatchGames is the length of the match that new weights must not lose.
	DefaultMatchGames = 200
	// studiedGames is how many of the latest finished games a run learns from.
	studiedGames = 500
	// pace is the learning rate, as a share of that of training from scratch.
	pace = 0.05
	// saveEvery is how often progress goes to the store.
	saveEvery = time.Second
)

// ErrNoGames means that there is nothing to learn from.
var ErrNoGames = errors.New("no chess game has been finished in this store yet: play one, then train")

// Options shape a run. The zero value is the usual one.
type Options struct {
	Seed       string  // "" is unpredictable
	Effort     float64 // scales the length of training; 0 means 1
	MatchGames int     // 0 means DefaultMatchGames
	// Rest is how long to sleep for each unit of time worked, to leave the processor to others.
	Rest float64
	// Report, if set, is told of the run whenever it is saved.
	Report func(Run)
}

// A term is a run in progress.
type term struct {
	*School
	Options
	learner *learn.Learner
	before  Standing
	run     Run
	rng     *rand.Rand
	abort   context.CancelCauseFunc
	woke    time.Time
}

// Train continues a learner's training from the finished games. The new weights
// are promoted only if they win at least half the points against the current
// ones, and against the shipped ones too, so that small losses can't add up.
func (s *School) Train(ctx context.Context, l *learn.Learner, options Options) (Run, error) {
	games, err := s.latestGames(ctx, studiedGames)
	if err != nil {
		return Run{}, err
	}
	if len(games) == 0 {
		return Run{}, ErrNoGames
	}
	ctx, release, err := lease.Take(ctx, s.store, leaseName(l))
	if errors.Is(err, lease.ErrHeld) {
		return Run{}, ErrBusy
	}
	if err != nil {
		return Run{}, err
	}
	defer release()
	t := s.newTerm(l, options)
	if err := t.begin(ctx, len(games)); err != nil {
		return Run{}, err
	}
	ctx, t.abort = context.WithCancelCause(ctx)
	defer t.abort(nil)
	if err := t.complete(ctx, games); err != nil {
		t.run.Stage = Stopped
		// If this can't be saved either, the end of its lease will show that it ended.
		_ = t.save(context.WithoutCancel(ctx), nil)
		return t.run, cmp.Or(context.Cause(ctx), err)
	}
	return t.run, nil
}

func (s *School) newTerm(l *learn.Learner, options Options) *term {
	source := random.New(options.Seed)
	t := &term{School: s, Options: options, learner: l, rng: rand.New(&source), woke: time.Now()}
	t.Effort, t.MatchGames = cmp.Or(t.Effort, 1), cmp.Or(t.MatchGames, DefaultMatchGames)
	return t
}

func (t *term) begin(ctx context.Context, games int) (err error) {
	t.before, err = t.amend(ctx, t.learner, func(tx *table.Tx, standing *Standing) error {
		standing.stop() // any run that seems to go on has lost its lease
		run := Run{Number: standing.Latest().Number + 1, Stage: Training, Started: tx.Now, Updated: tx.Now, GamesStudied: games}
		standing.Runs = append(standing.Runs[max(0, len(standing.Runs)-keptRuns+1):], run)
		return nil
	})
	t.run = t.before.Latest()
	return err
}

// save stores the run, and whatever else also writes, unless the run has been overtaken.
func (t *term) save(ctx context.Context, also func(*table.Tx, *Standing) error) error {
	t.run.Updated = time.Now().UTC()
	_, err := t.amend(ctx, t.learner, func(tx *table.Tx, standing *Standing) error {
		if latest := standing.Latest(); latest.Number != t.run.Number || latest.Stage.Over() {
			return ErrOvertaken
		}
		standing.Runs[len(standing.Runs)-1] = t.run
		if also == nil {
			return nil
		}
		return also(tx, standing)
	})
	if err == nil && t.Report != nil {
		t.Report(t.run)
	}
	return err
}

// advance notes progress and takes any rest that is due. A failure to save ends ctx.
func (t *term) advance(ctx context.Context, stage Stage, progress float64) {
	due := stage != t.run.Stage || t.run.Progress == 0 || time.Since(t.run.Updated) >= saveEvery
	if t.run.Stage, t.run.Progress = stage, progress; due {
		if err := t.save(ctx, nil); err != nil {
			t.abort(err)
		}
	}
	select {
	case <-ctx.Done():
	case <-time.After(min(time.Duration(t.Rest*float64(time.Since(t.woke))), time.Minute)):
	}
	t.woke = time.Now()
}

// The shares of a run's progress at which training and testing start.
const trainingStarts, testingStarts = 0.2, 0.5

func (t *term) complete(ctx context.Context, games []keptGame) error {
	rivals := []rival{{Current, t.learner}}
	candidate, err := t.learner.Shipped()
	if err != nil {
		return err
	}
	if t.before.PromotedRun != 0 {
		current, err := t.graduate(ctx, t.learner, t.before.PromotedRun)
		if err != nil {
			return err
		}
		candidate.Params().CopyFrom(current.Params())
		rivals = []rival{{Current, current}, {Shipped, t.learner}}
	}
	if err := t.study(ctx, candidate, games); err != nil {
		return err
	}
	return t.judge(ctx, candidate, rivals)
}

func (t *term) study(ctx context.Context, candidate course.Model, games []keptGame) (err error) {
	c := course.Course{Rand: t.rng, Pace: pace, Steps: t.learner.Steps / 20}
	for _, kept := range games {
		c.Games = append(c.Games, kept.game)
	}
	start := 0.0
	if t.learner.Supervised {
		c.Samples, err = label(ctx, c.Games, int(math.Ceil(t.Effort*labelledPositions)), func(share float64) {
			t.advance(ctx, Labelling, share*trainingStarts)
		})
		if err != nil {
			return err
		}
		c.Steps, start = visitsASample*len(c.Samples), trainingStarts
	} else {
		c.Steps = int(math.Ceil(t.Effort * float64(c.Steps)))
	}
	c.Report = func(p course.Progress) {
		if t.run.Loss = p.Loss; !t.learner.Supervised {
			t.run.GamesPlayed = p.Steps
		}
		t.advance(ctx, Training, start+(testingStarts-start)*float64(p.Steps)/float64(c.Steps))
	}
	return candidate.Train(ctx, &c)
}

type rival struct {
	name string
	opponent.Opponent
}

// judge plays the candidate against each rival, the last of which is the shipped weights, and saves the verdict.
func (t *term) judge(ctx context.Context, candidate course.Model, rivals []rival) error {
	file := candidate.Params().Encode(t.learner.Name)
	// Playing the decoded file tests the very bytes that would be stored.
	candidate, err := t.learner.Decode(file)
	if err != nil {
		return err
	}
	pairs, played, share := (t.MatchGames+1)/2, 0, 0.5
	player := func(o opponent.Opponent) sparring.Player {
		return sparring.Builtin(t.learner.Name, o, opponent.MaxDifficulty, sparring.Limits{Nodes: t.learner.TrialNodes})
	}
	for i := 0; i < len(rivals) && share >= 0.5; i++ {
		score, err := sparring.Play(ctx, player(candidate), player(rivals[i]), sparring.Options{
			Pairs: pairs, Seed: t.Seed,
			Played: func(*rules.Record, sparring.Score) {
				played++
				t.run.GamesPlayed++
				t.advance(ctx, Testing, testingStarts+(1-testingStarts)*float64(played)/float64(2*pairs*len(rivals)+1))
			},
		})
		if err != nil {
			return err
		}
		t.run.Matches = append(t.run.Matches, Match{rivals[i].name, Results{score.Wins, score.Draws, score.Losses}})
		share = score.Share()
	}
	if t.run.Stage, t.run.Progress = Promoted, 1; share < 0.5 {
		t.run.Stage = Rejected
	}
	return t.save(ctx, func(tx *table.Tx, standing *Standing) error {
		standing.Studied = t.run.Started
		if t.run.Stage == Rejected {
			return nil
		}
		// Half a game keeps a clean sweep finite.
		standing.PromotedRun, standing.EloGain = t.run.Number, int(rating.Lead(min(share, 1-0.25/float64(pairs))))
		return tx.Put(weightsKey(t.learner), table.Labels{}, storedWeights{t.run.Number, file})
	})
}
