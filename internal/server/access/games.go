package access

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/gametable-mcp/gametable/gen/coreapi"
	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/table"
)

// groupCountLife is how long a count of groups stands while the number of games
// does. Taking it reads every active game.
const groupCountLife = 5 * time.Second

// AdmitGame counts a new game of the caller's, or refuses it with RATE_LIMITED.
// A further game of a group that is already active is free.
func (l *Limiter) AdmitGame(ctx context.Context, group string) error {
	return l.admitGame(ctx, group, true)
}

// CheckRoom refuses as [Limiter.AdmitGame] and [Limiter.AdmitGrowth] would, and counts nothing.
func (l *Limiter) CheckRoom(ctx context.Context) error {
	if err := l.admitGame(ctx, "", false); err != nil {
		return err
	}
	return l.AdmitGrowth(ctx, table.Growth{Agent: caller.From(ctx).Agent, Bytes: 1})
}

func (l *Limiter) admitGame(ctx context.Context, group string, count bool) error {
	who := caller.From(ctx)
	if l.limits.Off || !who.Limited {
		return nil
	}
	since := time.Now().Add(-l.limits.IdleAfter)
	own, err := l.db.ActiveOf(ctx, who.Agent, since)
	if _, grouped := own[group]; grouped || err != nil {
		return err
	}
	if most := int(l.limitsOf(who).ActiveGames); most > 0 && len(own) >= most {
		changes := slices.SortedFunc(maps.Values(own), time.Time.Compare)
		return refuse(coreapi.LimitActiveGames, changes[len(own)-most].Sub(since),
			"You may have %d active games. Finish or end one; an idle one stops counting by itself.", most)
	}
	if err := l.checkServerRoom(ctx, since); err != nil {
		return err
	}
	return l.with(who, func(a *account, now time.Time) error {
		if wait := a.games.until(now, 1); wait > 0 {
			return refuse(coreapi.LimitNewGames, wait, "You may create %d games an hour.", a.limits.NewGamesPerHour)
		}
		if count {
			a.games.spend(now, 1)
		}
		return nil
	})
}

// checkServerRoom holds all agents to GamesAltogether. A group is one game, as it is for its owner.
func (l *Limiter) checkServerRoom(ctx context.Context, since time.Time) error {
	most := int(l.limits.GamesAltogether)
	if most == 0 {
		return nil
	}
	counts, err := l.db.CountActive(ctx, since)
	all := 0
	for _, count := range counts {
		all += count
	}
	if err != nil || all < most {
		return err
	}
	l.grouped.Lock()
	defer l.grouped.Unlock()
	if time.Since(l.grouped.at) > groupCountLife || all != l.grouped.games {
		groups, err := l.db.ActiveOf(caller.With(ctx, caller.Caller{}), "", since) // others' games are not the caller's cost
		if err != nil {
			return err
		}
		l.grouped.at, l.grouped.games, l.grouped.groups = time.Now(), all, len(groups)
	}
	all = l.grouped.groups
	if all >= most {
		return refuse(coreapi.LimitTotalGames, min(time.Minute, l.limits.IdleAfter), "The server is full, with %d active games.", all)
	}
	return nil
}
