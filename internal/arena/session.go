package arena

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"runtime"
	"slices"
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

	mu    sync.Mutex
	games map[int]game
	// spent is in dollars, and includes the calls of games under way.
	spent float64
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
func (a *Arena) Open(ctx context.Context, name string, settings Settings) (_ *Session, err error) {
	s := &Session{arena: a, payer: caller.From(ctx), games: map[int]game{}}
	if s.run, err = a.load(ctx, name); err != nil {
		return nil, err
	}
	if err := s.prepare(ctx, settings); err != nil {
		return nil, err
	}
	s.leased, s.release, err = lease.Take(context.WithoutCancel(ctx), a.Store, s.run.leaseName())
	if errors.Is(err, lease.ErrHeld) {
		return nil, arenaapi.ErrRunUnderWay(fmt.Sprintf("The run %s is being played. If that was on another machine and has died, try again in %.0f seconds.", name, lease.Term.Seconds()))
	}
	if err != nil {
		return nil, err
	}
	if err := s.begin(ctx); err != nil {
		s.release()
		return nil, err
	}
	return s, nil
}

func (s *Session) prepare(ctx context.Context, settings Settings) (err error) {
	r := s.run
	switch {
	case r.Owner != s.payer.Agent:
		return errInvalid("Only %s can resume this run.", r.Owner)
	case len(r.entered(player.Engine)) > 0 && !settings.Engines:
		return errInvalid("This run has a uci: player, so only the command line can resume it.")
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

// begin reads what has been played, and records the conditions of what will be.
func (s *Session) begin(ctx context.Context) error {
	r := s.run
	games, err := s.arena.games(ctx, r)
	if err != nil {
		return err
	}
	for _, g := range games {
		s.games[g.Index] = g
		for _, usage := range g.Usage {
			s.spent += usage.Cost
		}
	}
	now := arenaapi.Conditions{Run: r.Name, Release: s.arena.Release, PromptVersion: match.PromptVersion, Models: map[string]string{}}
	for spec, m := range s.models {
		now.Models[string(spec)] = describe(m)
	}
	if !slices.ContainsFunc(games, game.hasBegun) {
		r.Conditions = nil // such as a wrong model name, under which nothing was played
	}
	known := slices.ContainsFunc(r.Conditions, func(c arenaapi.Conditions) bool {
		return c.Release == now.Release && c.PromptVersion == now.PromptVersion && maps.Equal(c.Models, now.Models)
	})
	if r.Stopped = ""; !known && len(s.pending()) > 0 {
		r.Conditions = append(r.Conditions, now)
	}
	return save(ctx, s.arena, r.key(), r.labels(), r)
}

// describe words the settings that can change how a model plays.
func describe(m *model.Model) string {
	s := m.Settings
	text := fmt.Sprintf("%s at %s, max_tokens %d", s.Model, s.URL, s.MaxTokens)
	if s.Temperature != nil {
		text += fmt.Sprint(", temperature ", *s.Temperature)
	}
	if s.ReasoningEffort != "" {
		text += ", reasoning_effort " + s.ReasoningEffort
	}
	if s.Structured {
		text += ", structured"
	}
	return text
}

func (s *Session) pending() (indexes []int) {
	for index := range s.run.total() {
		if !s.games[index].finished() {
			indexes = append(indexes, index)
		}
	}
	return indexes
}

// Report returns the standings so far, without reading the store. It may be called during [Session.Play].
func (s *Session) Report() arenaapi.Report {
	s.mu.Lock()
	played := results{run: new(*s.run), games: slices.Collect(maps.Values(s.games)), running: true}
	spent := s.spent
	s.mu.Unlock()
	report := newReport([]results{played})
	report.Cost = spent
	return report
}

// errBudget is a meter's refusal.
var errBudget = errors.New("the budget is spent")

// A budgetMeter holds a model's calls to the run's budget, and then to the payer's allowance.
type budgetMeter struct {
	*Session
	allowance model.Meter
}

func (m budgetMeter) Admit(ctx context.Context) error {
	m.mu.Lock()
	spent := m.run.Budget != nil && m.spent >= *m.run.Budget
	m.mu.Unlock()
	if spent {
		return errBudget
	}
	return m.allowance.Admit(ctx)
}

func (m budgetMeter) Charge(ctx context.Context, dollars float64) {
	m.mu.Lock()
	m.spent += dollars
	m.mu.Unlock()
	m.allowance.Charge(ctx, dollars)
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
		request.Meter = budgetMeter{s, s.arena.Registry.Models.Budget.Meter(s.payer, m)}
		said, err := m.Ask(ctx, request)
		if err != nil {
			err = &playerError{spec, err}
		}
		return said, err
	}
}
