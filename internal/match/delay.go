package match

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/gametable-mcp/gametable/internal/player"
	"github.com/gametable-mcp/gametable/internal/table"
)

const (
	// firstStall is the pause after a model's endpoint has failed. It doubles
	// maxStalls times; after that, only a look at the table has the model asked again.
	firstStall = 15 * time.Second
	maxStalls  = 6
	// A table is told of a silence after firstSilence, and again whenever it is four times as long.
	firstSilence = time.Minute
	// stillWanted is how often a question under way is checked against its table.
	stillWanted = 10 * time.Second
)

// AskedSince returns since when the model that is due has been asked, or the zero time if none is.
func (t *Table[S]) AskedSince() time.Time {
	if t.Past || t.firstDue().Player.Kind() != player.Model {
		return time.Time{}
	}
	return cmp.Or(t.Stall.Since, t.Updated)
}

// Delay says why that model has not moved and what can be done, or returns "" if nothing has failed.
func (t *Table[S]) Delay() string {
	if t.Stall.Reason == "" || len(t.Due) == 0 {
		return ""
	}
	return wordStall(t.firstDue(), t.Stall.Reason)
}

// wordAsking is [Table.Awaited] for a model.
func (t *Table[S]) wordAsking() string {
	usual := t.firstDue().Subject() + " is due."
	if !t.Rated {
		usual += " The host can replace it."
	}
	return fmt.Sprintf("%s It has been asked for %s.", cmp.Or(t.Delay(), usual), max(0, time.Since(t.AskedSince())).Round(time.Second))
}

func wordStall(seat Seat, reason string) string {
	if seat.Unquoted { // a person is spared the names of the server's settings
		reason, _, _ = strings.Cut(reason, " (check ")
	}
	return fmt.Sprintf("%s cannot move yet, because %s. It will be asked again, or the host can replace it.", seat.Subject(), reason)
}

// followQuestion tells a table what holds up its model's reply, from now until stop is called.
// The context ends if the reply is no longer wanted, as when the host has replaced the model.
func (d *driver[S, V, M, E]) followQuestion(ctx context.Context, t *Table[S], seat Seat) (_ context.Context, delayed func(reason string), stop func()) {
	asking, cancel := context.WithCancel(ctx)
	tell := func(reason string, failed bool) {
		err := d.tellDelay(ctx, t, seat, reason, failed)
		if errors.Is(err, errLate) {
			cancel()
		} else if err != nil && !errors.Is(err, errTold) && ctx.Err() == nil {
			d.registry.Log.WarnContext(ctx, "a table could not be told why it waits", "game", t.ID, "error", err)
		}
	}
	var following sync.WaitGroup
	following.Go(func() {
		for began, silence := time.Now(), firstSilence; ; {
			select {
			case <-asking.Done():
				return
			case <-time.After(stillWanted):
			}
			if now, err := d.reload(ctx, t.ID); err == nil && !stillAsked(t, now, seat) {
				cancel()
			} else if time.Since(began) >= silence {
				tell(fmt.Sprintf("it has given no answer in %.0f min", silence.Minutes()), false)
				silence *= 4
			}
		}
	})
	stop = func() {
		cancel()
		following.Wait()
	}
	return asking, func(reason string) { tell(reason, true) }, stop
}

var errTold = errors.New("the table knows")

// tellDelay announces a reason for a question under way. That of a failure also stands in every view until the model moves.
func (d *driver[S, V, M, E]) tellDelay(ctx context.Context, t *Table[S], seat Seat, reason string, failed bool) error {
	_, err := d.commit(ctx, t.ID, func(c *change[S, E]) error {
		d.refresh(ctx, c)
		switch {
		case !stillAsked(t, c.now, seat):
			return errLate
		case reason == c.Stall.Reason:
			return errTold
		case failed:
			c.Stall.Reason = reason
		}
		c.Stall.Since = cmp.Or(c.Stall.Since, t.Updated)
		c.Announce(table.NoticeOf(table.NoticeStalled, seat, reason))
		return nil
	})
	return err
}

// stall leaves a model's move for later, and tells the table why.
func (d *driver[S, V, M, E]) stall(ctx context.Context, t *Table[S], seat Seat, reason string) (*Table[S], error) {
	return d.commitAt(ctx, t, func(c *change[S, E]) error {
		before := c.Stall
		c.Stall = table.Stall{Reason: reason, Count: before.Count + 1, Since: t.AskedSince(), Until: c.Tx.Now.Add(firstStall << min(before.Count, maxStalls))}
		if reason != before.Reason {
			c.Announce(table.NoticeOf(table.NoticeStalled, seat, reason))
		}
		return nil
	})
}
