package arena

import (
	"context"
	"errors"
	"math"

	"github.com/gametable-mcp/gametable/internal/player"
	"github.com/gametable-mcp/gametable/internal/player/model"
)

// errBudget is a meter's refusal.
var errBudget = errors.New("the budget is spent")

// A budgetMeter holds a model's calls to the run's budget, and then to the payer's allowance.
type budgetMeter struct {
	*Session
	allowance model.Meter
	// free is set for a model whose prices are 0.
	free bool
}

// Admit lets a call go beside those in flight only if the budget covers them all at the price
// of the dearest so far. Otherwise it waits for their bills, so the last calls go one at a time.
func (m budgetMeter) Admit(ctx context.Context) error {
	if err := m.allowance.Admit(ctx); err != nil || !m.isBudgeted() {
		return err
	}
	for {
		settled, err := m.takeOff()
		if settled == nil {
			return err
		}
		select {
		case <-settled:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (m budgetMeter) isBudgeted() bool { return m.run.Budget != nil && !m.free }

// takeOff counts a call as in flight, or refuses it, or returns what to wait for before asking again.
func (m budgetMeter) takeOff() (settled <-chan struct{}, _ error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	flight, left := &m.flight, *m.run.Budget-m.spentElsewhere-m.spent
	switch {
	case left <= 0:
		return nil, errBudget
	case flight.calls > 0 && float64(flight.calls+1)*flight.dearest > left:
		if flight.settled == nil {
			flight.settled = make(chan struct{})
		}
		return flight.settled, nil
	}
	flight.calls++
	return nil, nil
}

func (m budgetMeter) Charge(ctx context.Context, dollars float64) {
	m.mu.Lock()
	m.spent += dollars
	if flight := &m.flight; m.isBudgeted() {
		flight.calls, flight.dearest = flight.calls-1, max(flight.dearest, dollars)
		if flight.settled != nil {
			close(flight.settled)
			flight.settled = nil
		}
	}
	m.mu.Unlock()
	m.allowance.Charge(ctx, dollars)
}

// A flight is the budgeted calls that have been admitted and not yet charged.
type flight struct {
	calls   int
	dearest float64
	// settled, if anybody waits, is closed at the next charge.
	settled chan struct{}
}

func (s *Session) spentSoFar() float64 {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.spent
}

func costOf(games map[slot]game) (dollars float64) {
	for _, g := range games {
		dollars += g.cost()
	}
	return dollars
}

// shareBudget reads what the rest of a study has spent, and leaves each of its later runs an equal part of the remainder.
func (s *Session) shareBudget(ctx context.Context) error {
	r := s.run
	if r.Budget == nil {
		return nil
	}
	siblings, err := s.arena.runsOfStudy(ctx, r.Owner, r.Study)
	if err != nil {
		return err
	}
	parts := 1.0
	for _, other := range siblings {
		if other.Name == r.Name {
			continue
		}
		games, err := s.arena.games(ctx, other)
		if err != nil {
			return err
		}
		s.spentElsewhere += costOf(games)
		if other.Name > r.Name && len(other.entered(player.Model)) > 0 && len(other.pending(games)) > 0 {
			parts++
		}
	}
	s.share = s.spent + (*r.Budget-s.spentElsewhere-s.spent)/parts
	return nil
}

const (
	// A game may cost costMargin times the dearest so far or, until that is known, lengthMargin times the most for a rehearsed one.
	costMargin, lengthMargin = 1.2, 2
	// gamesPerKnown is how many of a model's games may be under way on the evidence of each that has finished.
	gamesPerKnown = 2
)

// Reserves set money aside for each pair that is begun, so that a budget buys finished games.
type reserves struct {
	run *run
	// share is what the run may spend, and settled what it has spent on games that are not under way.
	share, settled float64
	// held is by game, and counts all that it may cost.
	held   map[slot]float64
	models map[player.Spec]*modelCosts
}

// modelCosts are those of one model in one seat.
type modelCosts struct {
	ceiling, dearest   float64
	finished, underWay int
}

// newReserves returns some that admit everything, if the run has no budget.
func newReserves(ctx context.Context, s *Session) (*reserves, error) {
	v := &reserves{run: s.run, share: s.share, settled: s.spent, held: map[slot]float64{}, models: map[player.Spec]*modelCosts{}}
	if s.run.Budget == nil {
		return v, nil
	}
	loads, err := loadsOf(ctx, s.run, s.rules, s.models)
	if err != nil {
		return nil, err
	}
	for spec, m := range s.models {
		costs := &modelCosts{}
		for _, role := range loads[spec] {
			most := math.Inf(1) // the provider names the price as it answers
			if m.Settings.InputPrice != nil {
				_, most = role.dollars(m.Settings)
			}
			costs.ceiling = max(costs.ceiling, lengthMargin*most)
		}
		if costs.ceiling > 0 {
			v.models[spec] = costs
		}
	}
	for _, g := range s.games {
		v.learn(g)
	}
	return v, nil
}

// paid returns the costs of each of a game's seats that has any.
func (v *reserves) paid(at slot) (seats []*modelCosts) {
	if len(v.models) == 0 {
		return nil
	}
	for _, spec := range v.run.seats(at) {
		if costs := v.models[spec]; costs != nil {
			seats = append(seats, costs)
		}
	}
	return seats
}

func (v *reserves) learn(g game) {
	for i, spec := range v.run.seats(g.slot) {
		if costs := v.models[spec]; costs != nil && g.finished() {
			costs.dearest = max(costs.dearest, g.Usage[i].Cost)
			costs.finished++
		}
	}
}

// admit sets money aside for a pair, if there is enough. While nothing else is being paid for, a pair
// is also let in to find out what a new model costs, or because it has been begun.
func (v *reserves) admit(pair []game, spent float64) bool {
	paid := v.paid(pair[0].slot)
	if len(paid) == 0 {
		return true
	}
	each, worthTrying := 0.0, len(pair) == 1 || pair[0].hasBegun()
	for _, costs := range paid {
		if costs.underWay < gamesPerKnown*costs.finished {
			each += costMargin * costs.dearest
		} else {
			each += max(costs.ceiling, costMargin*costs.dearest)
		}
		worthTrying = worthTrying || costs.finished == 0
	}
	committed := v.settled
	for _, dollars := range v.held {
		committed += dollars
	}
	fits := max(committed, spent)+each*float64(len(pair)) <= v.share
	alone := len(v.held) == 0 && spent < v.share
	if !fits && (!alone || !worthTrying) {
		return false
	}
	for _, g := range pair {
		v.settled -= g.cost()
		v.held[g.slot] = each + g.cost()
		for _, costs := range paid {
			costs.underWay++
		}
	}
	return true
}

// release gives back what was set aside for a game that has ended, or has been left.
func (v *reserves) release(g game) {
	if _, held := v.held[g.slot]; !held {
		return
	}
	delete(v.held, g.slot)
	v.settled += g.cost()
	for _, costs := range v.paid(g.slot) {
		costs.underWay--
	}
	v.learn(g)
}
