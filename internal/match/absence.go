package match

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/gametable-mcp/gametable/internal/player"
	"github.com/gametable-mcp/gametable/internal/table"
)

// AbsentAfter is how long a table must have waited for a seat before any player may hand it to a bot.
const AbsentAfter = 5 * time.Minute

// allowForDowntime moves a table's deadlines by the time in which no server has run since they were set.
// A rated table's time is kept by its run.
func (r *Referee[S, V, M, E]) allowForDowntime(ctx context.Context, t *table.Table[S]) error {
	if t.TurnSeconds == 0 && t.Clock.Initial == 0 || t.Rated || t.Over() {
		return nil
	}
	downtime, err := r.registry.Uptime.Downtime(ctx)
	if err != nil {
		return fmt.Errorf("read the servers' downtime: %w", err)
	}
	allowance := downtime.Total - t.Downtime.Total
	if !t.Downtime.Counted && t.Version > 0 { // nothing is known of the time before the count began
		allowance += max(0, downtime.Since.Sub(t.Updated))
	}
	if allowance < 0 { // another server knows more
		return nil
	}
	for _, deadline := range []*time.Time{&t.Timer.Deadline, &t.FlagFalls} {
		if !deadline.IsZero() {
			*deadline = deadline.Add(allowance)
		}
	}
	t.Downtime = table.Downtime{Counted: true, Total: downtime.Total}
	return nil
}

// KeepTime records that a server is running, for as long as any table has an alarm. It returns when ctx ends.
func (reg *Registry) KeepTime(ctx context.Context) { reg.Uptime.Keep(ctx, reg.DB.HasAlarms) }

// Expected returns the people for whom a rematch waits.
func (t *Table[S]) Expected() Seats { return t.Seats.Where(func(s Seat) bool { return s.Expected }) }

// arrive notes that the viewer has come to a rematch. The host's own seats come together.
func (r *Referee[S, V, M, E]) arrive(ctx context.Context, c *change[S, E]) {
	for _, seat := range c.now.Expected() {
		if seat.Number == c.now.Viewer || seat.Host && c.now.IsHost {
			c.Seat(seat.Number).Expected = false
			c.Announce(table.NoticeOf(table.NoticeArrived, seat, ""))
		}
	}
	r.startIfReady(ctx, c)
	r.refresh(ctx, c)
}

// HeldUpBy returns the seats without which an unfinished game cannot go on, where those are a person's to fill.
func (t *Table[S]) HeldUpBy() Seats {
	if t.Waiting && !t.Over() {
		return t.Expected()
	}
	return t.DueSeats().Where(func(s Seat) bool { return !s.Player.Automatic() })
}

// MayHandOverAt returns when the viewer may hand the seats that hold the game up to a bot, or the zero time.
// The host needs no such leave, and the wait counts only while this server runs.
func (t *Table[S]) MayHandOverAt() time.Time {
	absent := t.HeldUpBy()
	isPresent := t.Me().Player == player.Person && absent.WithID(t.Me().ID).Number == 0
	if len(absent) == 0 || !isPresent || t.IsHost || t.checkUnfixed() != nil {
		return time.Time{}
	}
	if !t.FlagFalls.IsZero() || !t.Timer.Deadline.IsZero() { // the seat may use all of its time
		return time.Time{}
	}
	since := cmp.Or(t.HeldSince, t.Updated)
	if t.serving.After(since) {
		since = t.serving
	}
	return since.Add(AbsentAfter)
}

// noteHoldUp keeps a change that does not advance the game from starting the wait for a seat afresh.
func (c *change[S, E]) noteHoldUp(before table.Progress, updated time.Time) {
	if c.Moves != before.Moves || c.Seated != before.Seated || c.Waiting || before.Waiting || c.Ending != nil {
		c.HeldSince = time.Time{}
		return
	}
	c.HeldSince = cmp.Or(c.HeldSince, updated)
}

// checkHandOver lets a player who is not the host replace an absent seat by the game's bot.
func (t *Table[S]) checkHandOver(ctx context.Context, seat int, successor player.Spec) error {
	at := t.MayHandOverAt()
	isAbsent := slices.ContainsFunc(t.HeldUpBy(), func(s Seat) bool { return s.Number == seat })
	switch left := time.Until(at); {
	case at.IsZero() || !isAbsent || successor != player.Bot:
		return t.checkHost(ctx)
	case left > 0:
		return refuse(CauseNotHost, "Only the host may do this now. If %s stays away for another %.0f seconds, any player may hand the seat to a bot.",
			t.Seats.At(seat).Label(), math.Ceil(left.Seconds()))
	}
	return nil
}
