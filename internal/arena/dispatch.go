package arena

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/gametable-mcp/gametable/gen/coreapi"
	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/player"
	"github.com/gametable-mcp/gametable/internal/player/model"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
)

const (
	// maxOutages is how many of a player's games in a row may fail before no more are begun.
	maxOutages = 3
	// maxAhead is how many games a matchup that may be stopped can have under way.
	maxAhead = 8
)

// A dispatcher decides which game is begun next, and what a failure means for the rest.
type dispatcher struct {
	*Session
	// waiting are pairs. Once one is admitted, its games are ready.
	waiting  [][]slot
	ready    []slot
	reserves *reserves
	// ahead counts each matchup's games that are ready or under way.
	ahead map[[2]int]int
	// busy are the agents that are at a table. Their timer runs, so they have one at a time.
	busy map[player.Spec]bool
	// outages counts each player's failed games since its last that finished. The key "" is for faults of nobody's.
	outages map[player.Spec]int
	left    Unfinished
	abort   context.CancelFunc
}

// next takes the first game that can be begun now.
func (d *dispatcher) next() (at slot, found bool) {
	d.ready = slices.DeleteFunc(d.ready, func(at slot) bool {
		if d.isDown(at) {
			d.retire(at)
		}
		return d.isDown(at)
	})
	if !slices.ContainsFunc(d.ready, d.isFree) && !d.admitPair() {
		return at, false
	}
	place := slices.IndexFunc(d.ready, d.isFree)
	at = d.ready[place]
	d.ready = slices.Delete(d.ready, place, place+1)
	for _, spec := range d.run.seats(at) {
		d.busy[spec] = spec.Kind() == player.Agent
	}
	return at, true
}

func (d *dispatcher) isDown(at slot) bool {
	return slices.ContainsFunc(append(d.run.seats(at), ""), func(spec player.Spec) bool { return d.outages[spec] >= maxOutages })
}

func (d *dispatcher) isFree(at slot) bool {
	return !slices.ContainsFunc(d.run.seats(at), func(spec player.Spec) bool { return d.busy[spec] })
}

// admitPair makes the first pair ready that can be played and paid for. One that
// waits for money is not overtaken by cheaper ones, which would leave it none.
func (d *dispatcher) admitPair() bool {
	waitsForMoney := false
	for place, pair := range d.waiting {
		matchup := pair[0].first().Sides
		switch {
		case d.run.UntilApart && d.ahead[matchup] >= maxAhead, d.isDown(pair[0]), !d.isFree(pair[0]):
			continue
		case waitsForMoney && len(d.reserves.paid(pair[0])) > 0:
			continue
		}
		if !d.reserves.admit(contract.Each(pair, d.gameAt), d.spentSoFar()) {
			waitsForMoney = len(d.reserves.held) > 0
			continue
		}
		d.waiting, d.ready = slices.Delete(d.waiting, place, place+1), append(d.ready, pair...)
		d.ahead[matchup] += len(pair)
		return true
	}
	return false
}

func (d *dispatcher) retire(at slot) {
	d.ahead[at.first().Sides]--
	d.reserves.release(d.gameAt(at))
}

// spare drops the pairs of a matchup whose players have been told apart.
func (d *dispatcher) spare(matchup [2]int) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.run.isSettled(d.games, matchup) {
		d.waiting = slices.DeleteFunc(d.waiting, func(pair []slot) bool { return pair[0].first().Sides == matchup && !isOpened(d.games, pair[0]) })
	}
}

// finish says why pairs are still waiting, once nothing is under way.
func (d *dispatcher) finish(ctx context.Context) *Unfinished {
	unpaid := slices.ContainsFunc(d.waiting, func(pair []slot) bool { return !d.isDown(pair[0]) })
	if unpaid && ctx.Err() == nil && d.run.Budget != nil {
		d.leaveForBudget(fmt.Sprintf("What is left of the budget of $%g would not finish another pair of games.", *d.run.Budget))
	}
	return &d.left
}

func (d *dispatcher) leaveForBudget(reason string) {
	if !d.left.Planned {
		d.left.Planned = len(d.left.Reasons) == 0
		d.leave(reason, nil)
	}
}

func (d *dispatcher) note(ctx context.Context, e ending) {
	d.retire(e.at)
	d.spare(e.at.first().Sides)
	for _, spec := range append(d.run.seats(e.at), "") {
		d.busy[spec] = false
		if e.err == nil && d.outages[spec] < maxOutages {
			d.outages[spec] = 0
		}
	}
	switch {
	case e.err == nil || ctx.Err() != nil:
	case errors.Is(e.err, errBudget):
		d.leaveForBudget(fmt.Sprintf("The budget of $%g is spent.", *d.run.Budget))
	default:
		d.noteFailure(e.err)
		d.left.Planned = false
	}
}

func (d *dispatcher) noteFailure(err error) {
	failure, unanswered := errors.AsType[*model.Failure](err)
	absence, absent := errors.AsType[*match.Absence](err)
	denial, denied := errors.AsType[model.Denial](err)
	var culprit player.Spec
	if failed, ok := errors.AsType[*playerError](err); ok {
		culprit = failed.player
	} else if absent {
		culprit = player.Agent.Named(absence.Agent)
	}
	if unanswered && failure.OfPrompt { // no outage: its other games ask other questions
		d.leave(fmt.Sprintf("%s was refused a question: %s.", culprit, failure.Reason), errors.New(failure.Detail()))
		return
	}
	d.outages[culprit]++
	switch {
	case contract.IsError(err, coreapi.ErrNameStorageFull):
		d.outages[""] = maxOutages
		d.leave("Your share of the store is used up. Make room, and resume the run.", nil)
	case denied:
		d.outages[culprit] = maxOutages
		d.leave(denial.Error(), nil)
	case absent:
		d.outages[culprit] = maxOutages
		d.leave(fmt.Sprintf("%s did not take its seat within %d seconds.", culprit, turnsToJoin*d.run.TurnSeconds), nil)
	case unanswered && failure.Passing:
		d.leave(fmt.Sprintf("%s had an outage: %s.", culprit, failure.Reason), errors.New(failure.Detail()))
	case unanswered:
		d.leave(fmt.Sprintf("%s cannot play: %s.", culprit, failure.Reason), errors.New(failure.Detail()))
		d.abort()
	default:
		d.leave("A game could not go on; the log says why.", err)
	}
}

// leave notes a reason once, and logs its cause, which is for the operator alone.
func (d *dispatcher) leave(reason string, cause error) {
	if slices.Contains(d.left.Reasons, reason) {
		return
	}
	d.left.Reasons = append(d.left.Reasons, reason)
	if cause != nil {
		d.arena.Log.Warn("a game was left unfinished", "run", d.run.Name, "error", cause)
	}
}
