package match

import (
	"cmp"
	"context"
	"slices"

	"github.com/gametable-mcp/gametable/internal/player"
	"github.com/gametable-mcp/gametable/internal/table"
)

// Resign gives up a seat's game, whoever is due. Before the start it only leaves the seat.
func (r *Referee[S, V, M, E]) Resign(ctx context.Context, call Call) (*Result[S], error) {
	return r.command(ctx, call, func(c *change[S, E]) error {
		if err := cmp.Or(c.now.checkPlayer(), c.Expect(call.ExpectedVersion)); err != nil {
			return err
		}
		r.resign(c)
		return nil
	})
}

func (r *Referee[S, V, M, E]) resign(c *change[S, E]) {
	if c.Waiting {
		r.leave(c, player.Open)
		return
	}
	r.concede(c, c.now.Me(), table.ByResignation, "")
}

// Leave gives up a seat, to the game's bot or to whoever joins, and kills its token.
// Where the seats are fixed, as in a rated game, no bot takes over and to leave is to resign.
func (r *Referee[S, V, M, E]) Leave(ctx context.Context, call Call, toBot bool) (*Result[S], error) {
	return r.command(ctx, call, func(c *change[S, E]) error {
		if err := cmp.Or(c.now.checkPlayer(), c.Expect(call.ExpectedVersion)); err != nil {
			return err
		}
		switch fixed := c.now.checkUnfixed(); {
		case fixed != nil && toBot:
			return fixed
		case fixed != nil:
			r.resign(c)
		case toBot:
			r.leave(c, player.Bot)
		default:
			r.leave(c, player.Open)
		}
		return nil
	})
}

func (r *Referee[S, V, M, E]) leave(c *change[S, E], successor player.Spec) {
	before := c.now.Me()
	c.Changes++
	c.Announce(table.NoticeOf(table.NoticeLeft, before, ""))
	seat := r.reseat(c, before.Number, table.Occupant{Player: successor, KeptFor: before.KeptFor})
	switch {
	case successor != player.Open:
		seat.Wish = before.Wish
		c.Announce(table.NoticeOf(table.NoticeJoined, *seat, ""))
	case c.Lobby && c.Waiting && len(c.Seats) > r.game.MinSeats: // it grew for them
		c.Seats = slices.Delete(c.Seats, before.Number-1, before.Number)
	}
}
