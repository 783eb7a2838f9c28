package match

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"

	"github.com/gametable-mcp/gametable/gen/tableapi"
	"github.com/gametable-mcp/gametable/internal/player"
	"github.com/gametable-mcp/gametable/internal/table"
)

// order carries out one of the host's commands about a game that is not over.
func (r *Referee[S, V, M, E]) order(ctx context.Context, call Call, seat int, apply func(*change[S, E], Seat) error) (*Result[S], error) {
	return r.command(ctx, call, func(c *change[S, E]) error {
		if err := c.now.checkOrder(ctx, call, seat); err != nil {
			return err
		}
		c.Changes++
		return apply(c, c.Seats.At(seat))
	})
}

func (t *Table[S]) checkOrder(ctx context.Context, call Call, seat int) error {
	return cmp.Or(t.checkHost(ctx), t.checkChangeable(call, seat))
}

func (t *Table[S]) checkChangeable(call Call, seat int) error {
	switch {
	case t.Over():
		return t.errOver()
	case seat > len(t.Seats):
		return refuse(CauseWrongSeat, "There is no seat %d: this table has %d.", seat, len(t.Seats))
	case t.Changes >= maxChanges:
		return refuse(CauseTooManyChanges, "This table has had %d changes of seats and invites, which is the limit.", maxChanges)
	}
	return cmp.Or(t.checkUnfixed(), t.Expect(call.ExpectedVersion))
}

// End is the host's order to stop a game without a result.
func (r *Referee[S, V, M, E]) End(ctx context.Context, call Call) (*Result[S], error) {
	return r.command(ctx, call, func(c *change[S, E]) error {
		if err := c.now.checkHost(ctx); err != nil {
			return err
		}
		if c.Over() {
			return c.now.errOver()
		}
		if err := cmp.Or(c.now.checkUnfixed(), c.Expect(call.ExpectedVersion)); err != nil {
			return err
		}
		c.end(&table.Ending{Reason: table.ByHost})
		return nil
	})
}

// Remove is the host's order to open a seat of a table that has not started.
func (r *Referee[S, V, M, E]) Remove(ctx context.Context, call Call, number int) (*Result[S], error) {
	return r.command(ctx, call, func(c *change[S, E]) error {
		seat := c.Seats.At(number)
		switch err := c.now.checkOrder(ctx, call, number); {
		case err != nil:
			return err
		case c.now.Status() != tableapi.StatusWaiting:
			return refuse(CauseStarted, "The game has started.")
		case seat.Player == player.Open:
			return refuse(CauseWrongSeat, "Seat %d is open already.", number)
		}
		c.Changes++
		c.Announce(table.NoticeOf(table.NoticeRemoved, seat, ""))
		r.reseat(c, number, table.Occupant{Player: player.Open})
		return nil
	})
}

// Replace is the host's order to give a seat to another player. A person is the host, who gets its token and is the result's viewer.
// Any player may give the game's bot a seat that has held the game up for [AbsentAfter].
func (r *Referee[S, V, M, E]) Replace(ctx context.Context, call Call, number int, occupant table.Occupant) (*Result[S], error) {
	first, err := r.repeated(ctx, nil)
	if err != nil {
		return nil, err
	}
	if first != nil {
		return r.driverFor(call).answer(ctx, first)
	}
	occupant.Host = occupant.Player == player.Person
	plan, err := r.prepareSuccessor(ctx, call, number, &occupant)
	if err != nil {
		return nil, err
	}
	return r.command(ctx, call, func(c *change[S, E]) error {
		before := c.Seats.At(number)
		switch err := cmp.Or(c.now.checkHandOver(ctx, number, occupant.Player), c.now.checkChangeable(call, number)); {
		case err != nil:
			return err
		case occupant.Player == before.Player && !occupant.Host:
			return refuse(CauseWrongSeat, "Seat %d is %s already.", number, occupant.Player)
		case occupant.Host && !occupant.Private && before.Private && c.now.HasSecrets(number) && !c.now.readByUser:
			return refuse(CausePrivate, "Seat %d is the user's, and taking it would show you their secrets.", number)
		case before.Resigned && !occupant.Player.Automatic():
			return refuse(CauseWrongSeat, "Seat %d has resigned and cannot win, so only a bot plays it.", number)
		}
		notice := table.NoticeOf(table.NoticeReplaced, before, "")
		notice.Successor = occupant.Player
		if !c.now.IsHost {
			notice.Kind, notice.Detail = table.NoticeHandedOver, cmp.Or(c.now.Me().Role, fmt.Sprint("seat ", c.now.Viewer))
		}
		c.Announce(notice)
		c.Changes++
		seat := r.reseat(c, number, occupant)
		seat.Plan, seat.Wish = plan, seat.Role
		if occupant.Host {
			c.Issue(number)
			c.actFor(*seat)
		}
		r.startIfFull(ctx, c)
		return nil
	})
}

// prepareSuccessor does outside the commit what may take long, once the order is known to be in place.
func (r *Referee[S, V, M, E]) prepareSuccessor(ctx context.Context, call Call, number int, occupant *table.Occupant) (json.RawMessage, error) {
	t, err := r.load(ctx, call)
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(t.checkHandOver(ctx, number, occupant.Player), t.checkChangeable(call, number)); err != nil {
		return nil, t.attachTo(err)
	}
	if err := r.admitOccupant(ctx, occupant, false); err != nil {
		return nil, err
	}
	return r.game.PlanFor(ctx, &t.State, number, occupant.Player)
}

// Link is the host's order to kill a person's token, and make a link with which the seat can be taken once.
func (r *Referee[S, V, M, E]) Link(ctx context.Context, call Call, number int) (*Result[S], error) {
	return r.order(ctx, call, number, func(c *change[S, E], seat Seat) error {
		if seat.Player != player.Person {
			return refuse(CauseWrongSeat, "Seat %d is %s, and a link is for a person's seat. Open it, and invite them.", number, seat.Player)
		}
		c.Seat(number).Host = false
		c.Link(number)
		c.Announce(table.NoticeOf(table.NoticeLinked, seat, ""))
		return nil
	})
}

// WithdrawInvite is the host's order to shut out those who have only the invite. Seated guests keep their tokens.
func (r *Referee[S, V, M, E]) WithdrawInvite(ctx context.Context, call Call) (*Result[S], error) {
	return r.order(ctx, call, Onlooker, func(c *change[S, E], _ Seat) error {
		c.Announce(table.Notice{Kind: table.NoticeInviteWithdrawn})
		return c.WithdrawInvite()
	})
}

// Invite returns a table's invite to its host, and the page at which people use it, if there is one.
func (r *Referee[S, V, M, E]) Invite(ctx context.Context, t *Table[S]) (invite, url string, err error) {
	if err := t.checkHost(ctx); err != nil {
		return "", "", t.attachTo(err)
	}
	if invite, err = r.tables.Invite(ctx, t.ID); err != nil {
		return "", "", err
	}
	return invite, r.registry.PageURL(r.game.Name, t.ID, "invite", invite), nil
}

// Delete is the host's order to remove a finished game and its history.
// It returns what describe made of the table, also to a repeated request.
func (r *Referee[S, V, M, E]) Delete(ctx context.Context, call Call, describe func(*Table[S]) tableapi.Summary) (tableapi.Summary, error) {
	return table.Delete(ctx, r.tables, call.TableID, func(stored *table.Table[S]) (none tableapi.Summary, _ error) {
		t, err := r.admit(ctx, stored, call)
		if err != nil {
			return none, err
		}
		if err := t.checkHost(ctx); err != nil {
			return none, err
		}
		if !t.Over() {
			return none, refuse(CauseNotOver, "Only a finished game can be deleted. End it first.")
		}
		return describe(t), t.checkUnfixed()
	})
}
