package arena

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/gametable-mcp/gametable/internal/match/lease"
	"github.com/gametable-mcp/gametable/internal/player"
	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/table"
)

// turnsToJoin is how long a table waits for an agent, in lengths of the turn timer.
const turnsToJoin = 5

// An Unfinished is the error of a session that has left games to be resumed.
type Unfinished struct {
	// Reasons are sentences.
	Reasons []string
	// Planned is set if the budget was the only one.
	Planned bool
}

func (u *Unfinished) Error() string { return strings.Join(u.Reasons, " ") }

type ending struct {
	at  slot
	err error
}

// Play plays the games that are left, and gives up the lease. Its error is an [*Unfinished] if some still are.
func (s *Session) Play(ctx context.Context) error {
	defer s.release()
	ctx, abort := context.WithCancel(caller.With(ctx, s.run.host()))
	defer abort()
	defer context.AfterFunc(s.leased, abort)()
	runner := s.rules.runner(s)
	defer runner.close()
	reserves, err := newReserves(ctx, s)
	if err != nil {
		return err
	}

	d := &dispatcher{
		Session: s, waiting: s.pending(), reserves: reserves, abort: abort,
		ahead: map[[2]int]int{}, busy: map[player.Spec]bool{}, outages: map[player.Spec]int{},
	}
	endings := make(chan ending)
	for playing := 0; ; playing-- {
		for playing < s.parallel && ctx.Err() == nil {
			at, found := d.next()
			if !found {
				break
			}
			playing++
			go func() { endings <- ending{at, s.playGame(ctx, runner, at)} }()
		}
		if playing == 0 {
			return s.end(ctx, d.finish(ctx))
		}
		d.note(ctx, <-endings)
	}
}

func (s *Session) playGame(ctx context.Context, runner runner, at slot) (err error) {
	defer func() {
		if cause := recover(); cause != nil { // one game's fault must not end the server
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	g, twin := s.gameAt(at), s.gameAt(at.twin())
	if g.Table == "" {
		if g, err = s.openTable(ctx, at, twin); err != nil {
			return err
		}
	}
	g.Tally, err = runner.play(ctx, g.Table, twin.finished())
	if err == nil {
		err = save(ctx, s.arena, g.key, table.Labels{Owner: s.run.Owner, Status: statusFinished}, g)
	}
	if err != nil {
		g.Result = ""
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.games[at] = g
	return err
}

func (s *Session) openTable(ctx context.Context, at slot, twin game) (g game, _ error) {
	if err := s.checkStorage(ctx); err != nil {
		return g, err
	}
	dealt, err := s.dealFor(ctx, at, twin)
	if err != nil {
		return g, err
	}
	g = game{slot: at, Deal: dealt.number, key: s.run.gameKey(at)}
	_, err = s.rules.open(ctx, s.run.setup(at, dealt), func(tx *table.Tx, id string) error {
		g.Table = id
		return tx.Put(g.key, s.run.labels(), g)
	})
	return g, err
}

// checkStorage refuses a new game to a payer that has used up its share of the store.
func (s *Session) checkStorage(ctx context.Context) error {
	if s.arena.DB.AdmitGrowth == nil {
		return nil
	}
	return s.arena.DB.AdmitGrowth(caller.With(ctx, s.payer), table.Growth{Agent: s.payer.Agent, Bytes: 1})
}

// end stores why games are left while it has the lease, so that no reader finds a stopped run without its reason.
func (s *Session) end(ctx context.Context, left *Unfinished) error {
	if errors.Is(context.Cause(s.leased), lease.ErrHeld) {
		return &Unfinished{Reasons: []string{"Another process has taken the run over."}}
	}
	ended := *s.run
	if len(ended.pending(s.games)) == 0 {
		return save(ctx, s.arena, ended.key(), ended.labels(), ended)
	}
	if len(left.Reasons) == 0 {
		left.Reasons = []string{interrupted}
	}
	ended.Stopped = left.Error()
	return cmp.Or[error](save(ctx, s.arena, ended.key(), ended.labels(), ended), left)
}
