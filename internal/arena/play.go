package arena

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/gametable-mcp/gametable/gen/coreapi"
	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/match/lease"
	"github.com/gametable-mcp/gametable/internal/player"
	"github.com/gametable-mcp/gametable/internal/player/model"
	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
	"github.com/gametable-mcp/gametable/internal/table"
)

const (
	// maxOutages is how many of a player's games in a row may fail before no more are begun.
	maxOutages = 3
	// turnsToJoin is how long a table waits for an agent, in lengths of the turn timer.
	turnsToJoin = 5
)

// An Unfinished is the error of a session that has left games to be resumed.
type Unfinished struct {
	// Reasons are sentences.
	Reasons []string
	// Planned is set if the budget was the only one.
	Planned bool
}

func (u *Unfinished) Error() string { return strings.Join(u.Reasons, " ") }

// A dispatcher decides which game is begun next, and what a failure means for the rest.
type dispatcher struct {
	*Session
	waiting []int
	// busy are the agents that are at a table. Their timer runs, so they have one at a time.
	busy map[player.Spec]bool
	// outages counts each player's failed games since its last that finished. The key "" is for faults of nobody's.
	outages map[player.Spec]int
	left    Unfinished
	abort   context.CancelFunc
}

type ending struct {
	index int
	err   error
}

// Play plays the games that are left, and gives up the lease. Its error is an [*Unfinished] if some still are.
func (s *Session) Play(ctx context.Context) error {
	ctx, abort := context.WithCancel(caller.With(ctx, s.run.host()))
	defer abort()
	defer context.AfterFunc(s.leased, abort)()
	runner := s.rules.runner(s.ask, turnsToJoin*time.Duration(s.run.TurnSeconds)*time.Second)
	defer runner.close()
	openings := s.rules.openings(s.run.Seed)

	d := &dispatcher{Session: s, waiting: s.pending(), busy: map[player.Spec]bool{}, outages: map[player.Spec]int{}, abort: abort}
	endings := make(chan ending)
	for playing := 0; ; playing-- {
		for playing < s.parallel && ctx.Err() == nil {
			index, found := d.next()
			if !found {
				break
			}
			playing++
			go func() { endings <- ending{index, s.playGame(ctx, runner, index, openings)} }()
		}
		if playing == 0 {
			return s.end(ctx, &d.left)
		}
		d.note(ctx, <-endings)
	}
}

func (s *Session) playGame(ctx context.Context, runner runner, index int, openings []json.RawMessage) (err error) {
	defer func() {
		if cause := recover(); cause != nil { // one game's fault must not end the server
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	s.mu.Lock()
	g := s.games[index]
	s.mu.Unlock()
	r := s.run
	if g.Table == "" {
		if err := s.checkStorage(ctx); err != nil {
			return err
		}
		g.Index = index
		g.Table, err = s.rules.open(ctx, r.setup(index, openings), func(tx *table.Tx, id string) error {
			return tx.Put(r.gameKey(index), r.labels(), game{Index: index, Table: id})
		})
		if err != nil {
			return err
		}
	}
	if g.Tally, err = runner.play(ctx, g.Table); err == nil {
		err = save(ctx, s.arena, r.gameKey(index), table.Labels{Owner: r.Owner, Status: statusFinished}, g)
	}
	if err != nil {
		g.Result = ""
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.games[index] = g
	return err
}

// checkStorage refuses a new game to a payer that has used up its share of the store.
func (s *Session) checkStorage(ctx context.Context) error {
	if s.arena.DB.AdmitGrowth == nil {
		return nil
	}
	return s.arena.DB.AdmitGrowth(caller.With(ctx, s.payer), table.Growth{Agent: s.payer.Agent, Bytes: 1})
}

// next takes the first waiting game that can be begun now.
func (d *dispatcher) next() (index int, found bool) {
	at := slices.IndexFunc(d.waiting, func(index int) bool {
		return !slices.ContainsFunc(append(d.run.seats(index), ""), func(spec player.Spec) bool { return d.busy[spec] || d.outages[spec] >= maxOutages })
	})
	if at < 0 {
		return 0, false
	}
	index = d.waiting[at]
	d.waiting = slices.Delete(d.waiting, at, at+1)
	for _, spec := range d.run.seats(index) {
		d.busy[spec] = spec.Kind() == player.Agent
	}
	return index, true
}

func (d *dispatcher) note(ctx context.Context, e ending) {
	for _, spec := range append(d.run.seats(e.index), "") {
		if d.busy[spec] = false; e.err == nil && d.outages[spec] < maxOutages {
			d.outages[spec] = 0
		}
	}
	if e.err == nil || ctx.Err() != nil {
		return
	}
	failure, unanswered := errors.AsType[*model.Failure](e.err)
	absence, absent := errors.AsType[*match.Absence](e.err)
	denial, denied := errors.AsType[model.Denial](e.err)
	var culprit player.Spec
	if failed, ok := errors.AsType[*playerError](e.err); ok {
		culprit = failed.player
	} else if absent {
		culprit = player.Agent + ":" + player.Spec(absence.Agent)
	}
	d.outages[culprit]++
	switch {
	case errors.Is(e.err, errBudget):
		d.waiting = nil
		d.left.Planned = d.left.Planned || len(d.left.Reasons) == 0
		d.leave(fmt.Sprintf("The budget of $%g is spent.", *d.run.Budget), nil)
		return
	case contract.IsError(e.err, coreapi.ErrNameStorageFull):
		d.waiting = nil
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
		d.leave("A game could not go on; the log says why.", e.err)
	}
	d.left.Planned = false
}

// leave notes a reason once, and logs its cause, which is for the operator alone.
func (d *dispatcher) leave(reason string, cause error) {
	if slices.Contains(d.left.Reasons, reason) {
		return
	}
	if d.left.Reasons = append(d.left.Reasons, reason); cause != nil {
		d.arena.Log.Warn("a game was left unfinished", "run", d.run.Name, "error", cause)
	}
}

// end stores why games are left before it gives up the lease, so that no reader finds a stopped run without its reason.
func (s *Session) end(ctx context.Context, left *Unfinished) error {
	defer s.release()
	if errors.Is(context.Cause(s.leased), lease.ErrHeld) {
		return &Unfinished{Reasons: []string{"Another process has taken the run over."}}
	}
	if len(s.pending()) == 0 {
		return nil
	}
	if len(left.Reasons) == 0 {
		left.Reasons = []string{interrupted}
	}
	ended := *s.run
	ended.Stopped = left.Error()
	return cmp.Or[error](save(ctx, s.arena, ended.key(), ended.labels(), ended), left)
}
