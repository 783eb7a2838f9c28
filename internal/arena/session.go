package arena

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"runtime"
	"sync"

	"github.com/gametable-mcp/gametable/gen/arenaapi"
	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/match/lease"
	"github.com/gametable-mcp/gametable/internal/player"
	"github.com/gametable-mcp/gametable/internal/player/model"
	"github.com/gametable-mcp/gametable/internal/protocol/caller"
)

// The most games at once, unless the command line asks for more.
const maxParallel, maxKeyedParallel = 1000, 8

// A Session is one process's time at a run, whose lease it holds until [Session.Play] returns.
type Session struct {
	arena    *Arena
	run      *run
	rules    rated
	payer    caller.Caller
	models   map[player.Spec]*model.Model
	parallel int
	// leased ends if another process takes the run over.
	leased  context.Context
	release func()

	// deals returns them by round.
	deals func() []deal
	// share is what the run may come to of the budget, and spentElsewhere what the rest of its study has.
	share, spentElsewhere float64

	// mu also guards the run's Conditions.
	mu    sync.Mutex
	games map[slot]game
	// spent is in dollars, and includes the calls of games under way.
	spent  float64
	flight flight
}

// Settings are those that a run may be resumed with.
type Settings struct {
	Permits
	// Budget, if set, replaces the run's.
	Budget *float64
	// Parallel is how many games are played at once. If it is 0, they are as many as keep the models busy.
	Parallel int
}

// Open takes up one of the caller's runs, new or unfinished.
func (a *Arena) Open(ctx context.Context, name string, settings Settings) (*Session, error) {
	r, err := a.load(ctx, name)
	if err != nil {
		return nil, err
	}
	if err := r.checkOwner(ctx); err != nil {
		return nil, err
	}
	s := &Session{arena: a, payer: caller.From(ctx)}
	if s.leased, s.release, err = a.takeLease(ctx, r); err != nil {
		return nil, err
	}
	if err := s.begin(ctx, name, settings); err != nil {
		s.release()
		return nil, err
	}
	return s, nil
}

func (a *Arena) takeLease(ctx context.Context, r *run) (leased context.Context, release func(), err error) {
	leased, release, err = lease.Take(context.WithoutCancel(ctx), a.Store, r.leaseName())
	if errors.Is(err, lease.ErrHeld) {
		err = arenaapi.ErrRunUnderWay(fmt.Sprintf("The run %s is being played. If that was on another machine and has died, try again in %.0f seconds.", r.Name, lease.Term.Seconds()))
	}
	return leased, release, err
}

func (s *Session) prepare(ctx context.Context, settings Settings) (err error) {
	r := s.run
	switch {
	case len(r.entered(player.Engine)) > 0 && !settings.Engines:
		return errInvalid("This run has an engine, so only the command line can resume it.")
	case settings.Budget != nil:
		r.Budget = settings.Budget
	}
	if s.rules, err = s.arena.rules(r.Game); err != nil {
		return err
	}
	if s.models, err = s.arena.findModels(ctx, r); err != nil {
		return err
	}
	if s.parallel = settings.Parallel; s.parallel == 0 {
		for _, m := range s.models {
			s.parallel += m.Settings.Concurrency
		}
		// Built-in players wait for the disk about as long as they think.
		s.parallel = min(max(s.parallel, 2*runtime.GOMAXPROCS(0))+len(r.agents()), maxParallel)
	}
	if !s.payer.Limited {
		return nil
	}
	s.parallel = min(s.parallel, maxKeyedParallel)
	return s.arena.checkAlone(ctx, r)
}

// findModels returns a run's models, if the caller may spend on them and any budget can be kept.
func (a *Arena) findModels(ctx context.Context, r *run) (map[player.Spec]*model.Model, error) {
	models := map[player.Spec]*model.Model{}
	for _, spec := range r.entered(player.Model) {
		m, err := a.Registry.Models.Find(ctx, caller.From(ctx), spec.Name())
		if err != nil {
			return nil, inOwnWords(err)
		}
		if r.Budget != nil && !m.Priced() {
			return nil, errInvalid("A budget needs prices, and %s has none. Give it input_price and output_price in the models file.", spec)
		}
		if err := a.rated[r.Game].checkStyle(match.AskingOf(m.Settings).Style); err != nil {
			return nil, errInvalid("The settings of %s do not fit. %v", spec, err)
		}
		models[spec] = m
	}
	return models, nil
}

// begin reads the run and what has been played, now that nobody else can change them, and records the conditions of what will be.
func (s *Session) begin(ctx context.Context, name string, settings Settings) (err error) {
	if s.run, err = s.arena.load(ctx, name); err != nil {
		return err
	}
	if err := s.prepare(ctx, settings); err != nil {
		return err
	}
	r := s.run
	if s.games, err = s.arena.games(ctx, r); err != nil {
		return err
	}
	s.deals = sync.OnceValue(func() []deal { return dealsOf(s.rules, r.Options, r.Seed, r.rounds()) })
	s.spent = costOf(s.games)
	if err := s.shareBudget(ctx); err != nil {
		return err
	}
	r.Stopped = ""
	if len(r.pending(s.games)) > 0 {
		s.noteConditions()
	}
	return save(ctx, s.arena, r.key(), r.labels(), r)
}

// snapshot returns the run as it stands, to be read without the lock.
func (s *Session) snapshot() results {
	s.mu.Lock()
	defer s.mu.Unlock()
	return results{run: new(*s.run), rules: s.rules, games: maps.Clone(s.games), running: true}
}

func (s *Session) pending() [][]slot {
	now := s.snapshot()
	return now.pending(now.games)
}

// gameAt returns a game's record, which has only its slot until it has a table.
func (s *Session) gameAt(at slot) game {
	s.mu.Lock()
	defer s.mu.Unlock()
	g := s.games[at]
	g.slot = at
	return g
}

// Standings returns the players' part of the report so far, without reading the store. It may be called during [Session.Play].
func (s *Session) Standings() arenaapi.Report {
	now := []results{s.snapshot()}
	now[0].pending(now[0].games) // which counts the games that are spared
	report, _ := newStandings(now, newLedger(now))
	if report.Cost != nil {
		report.Cost = new(s.spentSoFar())
	}
	for _, m := range s.models {
		if !m.Priced() {
			report.Cost = nil
		}
	}
	return report
}

// A playerError is the failure of one player, through no fault in its play.
type playerError struct {
	player player.Spec
	error
}

func (e *playerError) Unwrap() error { return e.error }

func (s *Session) ask(spec player.Spec) match.Asker {
	return func(ctx context.Context, request model.Request) (model.Completion, error) {
		m := s.models[spec]
		free := m.Settings.InputPrice != nil && *m.Settings.InputPrice+*m.Settings.OutputPrice == 0
		request.Meter = budgetMeter{s, s.arena.Registry.Models.Budget.Meter(s.payer, m), free}
		said, err := m.Ask(ctx, request)
		if err != nil {
			return said, &playerError{spec, err}
		}
		s.noteServed(ctx, spec, said.Served)
		return said, nil
	}
}
