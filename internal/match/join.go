package match

import (
	"cmp"
	"context"
	"slices"

	"github.com/gametable-mcp/gametable/gen/coreapi"
	"github.com/gametable-mcp/gametable/internal/player"
	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/table"
)

// A Joining asks for a seat.
type Joining struct {
	// Seat is 0 for the first that is open.
	Seat int
	Name string
	// Link is one that the host made. A guest's bearer credential counts as one too.
	Link string
	// Wish, if set, asks for a role in place of a seat: its words, some of them, or none.
	Wish *string
	// Bot seats the game's bot, and not the caller.
	Bot bool
	// LLM, Private and Human are as in [table.Occupant].
	LLM, Private, Human bool
}

// Join seats the caller, who is the result's viewer and gets the seat's token.
// It is the one command that an outsider may try at a private table.
func (r *Referee[S, V, M, E]) Join(ctx context.Context, tableID string, joining Joining) (*Result[S], error) {
	who := caller.From(ctx)
	out, err := r.commit(ctx, tableID, func(c *change[S, E]) error {
		visible := r.isVisible(c.Table, who)
		if !visible && (who.IsGuest() || joining.Bot) {
			return table.ErrGameNotFound(tableID)
		}
		r.refresh(ctx, c)
		err := r.join(ctx, c, joining)
		if err != nil && !visible {
			return table.ErrGameNotFound(tableID)
		}
		return c.now.attachTo(err)
	})
	if err != nil {
		return nil, err
	}
	return r.driverFor(Call{}).answer(ctx, out)
}

func (r *Referee[S, V, M, E]) join(ctx context.Context, c *change[S, E], joining Joining) error {
	who := caller.From(ctx)
	if err := cmp.Or(r.check(c.Table), checkName(joining.Name)); err != nil {
		return err
	}
	switch {
	case c.Over():
		return c.now.errOver()
	case joining.Bot && c.Rated:
		return c.now.checkUnfixed()
	}
	seat, err := r.seatToJoin(ctx, c, joining)
	if err != nil {
		return err
	}
	if !joining.Bot && who.Guest.Seat != "" { // it has a seat already
		return table.ErrGuest()
	}
	if err := c.countToken(); err != nil {
		return err
	}
	if seat.Player == player.Open {
		r.takeOpenSeat(c, seat, joining, who)
	} else {
		c.takeBack(seat, joining.Name)
		c.Seat(seat.Number).Private = seat.Private || joining.Private
	}
	if !joining.Bot {
		c.Issue(seat.Number)
		c.tell(seat.Number)
	}
	c.actFor(c.Seats.At(seat.Number))
	if joining.Wish == nil {
		r.startIfFull(ctx, c)
	}
	return nil
}

func (r *Referee[S, V, M, E]) seatToJoin(ctx context.Context, c *change[S, E], joining Joining) (Seat, error) {
	who := caller.From(ctx)
	wanted := func(s Seat) bool { return joining.Seat == 0 || joining.Seat == s.Number }
	if linked := c.Seats.WithLink(who, joining.Link); linked.Number != 0 && !joining.Bot {
		if !wanted(linked) {
			return Seat{}, refuse(CauseWrongSeat, "This link is for seat %d.", linked.Number)
		}
		return linked, nil
	}
	if joining.Link != "" || who.Guest.Digest != "" && who.Guest.Seat == "" {
		return Seat{}, coreapi.ErrInvalidToken("The link has been used, or a later one has replaced it. Ask the host for another.")
	}
	open := c.Seats.Of(player.Open).Where(func(s Seat) bool { return s.KeptFor == "" || s.KeptFor == who.Agent })
	if joining.Wish != nil {
		return r.seatForWish(ctx, c, open, *joining.Wish)
	}
	tokenless := c.Seats.HeldBy(who.Agent).Where(func(s Seat) bool { return s.TokenHash == "" })
	if seat := slices.Concat(open, tokenless).First(wanted); seat.Number != 0 {
		return seat, nil
	}
	if len(open) > 0 {
		return Seat{}, refuse(CauseSeatTaken, "Seat %d is not open. Open seats: %s.", joining.Seat, open)
	}
	return Seat{}, errNoOpenSeat()
}

func errNoOpenSeat() error { return refuse(CauseNoOpenSeat, "This game has no open seat.") }

func (r *Referee[S, V, M, E]) takeOpenSeat(c *change[S, E], open Seat, joining Joining, who caller.Caller) {
	gathering := c.Lobby && c.Waiting && joining.Wish != nil
	occupant := table.Occupant{
		Player: player.Person, Name: cmp.Or(joining.Name, open.Name), LLM: joining.LLM, Private: joining.Private, Human: joining.Human,
		KeptFor: open.KeptFor, Host: gathering && who.Agent == c.Owner,
	}
	if joining.Bot {
		occupant = table.Occupant{Player: player.Bot, Name: joining.Name}
	}
	seat := r.reseat(c, open.Number, occupant)
	if gathering {
		seat.Wish = *joining.Wish
		return
	}
	seat.Wish = seat.Role
	if c.Changes > 0 || seat.Name != "" || c.Waiting {
		c.Announce(table.NoticeOf(table.NoticeJoined, *seat, ""))
	}
}

// takeBack is for a person's seat that has no token: it has a link, or its holder has played without one.
func (c *change[S, E]) takeBack(before Seat, name string) {
	seat := c.Seat(before.Number)
	seat.Name, seat.Expected = cmp.Or(name, seat.Name), false
	if before.LinkHash != "" || seat.Name != before.Name {
		c.Shared = true // it may be somebody else
		c.Announce(table.NoticeOf(table.NoticeReturned, *seat, ""))
	}
}

func (c *change[S, E]) countToken() error {
	if c.Tokens >= maxChanges {
		return refuse(CauseTooManyChanges, "Seats at this table have been handed out %d times, which is the limit.", maxChanges)
	}
	c.Tokens++
	return nil
}

// Reissue gives the calling agent a new token for a seat that it holds, and tells the table, since
// several people can share one agent. Owning the table is not enough: the token would open another
// player's hand. Wanted picks among the agent's seats, and may be nil for the token's or the only one.
func (r *Referee[S, V, M, E]) Reissue(ctx context.Context, call Call, wanted func(Seat) bool) (*Result[S], error) {
	return r.command(ctx, call, func(c *change[S, E]) error {
		if err := table.CheckKeyed(ctx); err != nil {
			return err
		}
		held := c.Seats.HeldBy(caller.From(ctx).Agent)
		switch {
		case wanted != nil:
			held = held.Where(wanted)
		case c.now.Viewer != Onlooker:
			held = held.Where(func(s Seat) bool { return s.Number == c.now.Viewer })
		}
		switch {
		case len(held) == 0:
			return errNotHolder()
		case len(held) > 1:
			return errSeveralHeld(held)
		}
		return c.reissue(held, call.ExpectedVersion)
	})
}

// Resume is Reissue for a whole chat: the agent's one seat of its own, and those of its users.
func (r *Referee[S, V, M, E]) Resume(ctx context.Context, call Call) (*Result[S], error) {
	return r.command(ctx, call, func(c *change[S, E]) error {
		if err := table.CheckKeyed(ctx); err != nil {
			return err
		}
		held := c.Seats.HeldBy(caller.From(ctx).Agent)
		switch {
		case len(held) == 0:
			return errNotHolder()
		case speakerAmong(held).Number == Onlooker:
			return errSeveralHeld(held)
		}
		return c.reissue(held, call.ExpectedVersion)
	})
}

func errNotHolder() error {
	return refuse(CauseNotHolder, "Only the agent that took a seat can get it back, and you took no such seat in this game.")
}

func errSeveralHeld(held Seats) error {
	return refuse(CauseSeveralHeld, "You took seats %s in this game.", held)
}

func (c *change[S, E]) reissue(seats Seats, expectedVersion int) error {
	if err := c.Expect(expectedVersion); err != nil {
		return err
	}
	for _, seat := range seats {
		if err := c.countToken(); err != nil {
			return err
		}
		c.Issue(seat.Number)
		c.Announce(table.NoticeOf(table.NoticeNewToken, seat, ""))
	}
	speaker := speakerAmong(seats)
	c.actFor(speaker)
	c.tell(speaker.Number)
	return nil
}

// speakerAmong returns the seat whose view answers a call that hands out several tokens: the caller's
// own, or else its first user's. With several seats of its own there is none, and it returns the zero Seat.
func speakerAmong(seats Seats) Seat {
	switch own := seats.Where(func(s Seat) bool { return !s.Private }); len(own) {
	case 0:
		return seats.At(1)
	case 1:
		return own[0]
	}
	return Seat{}
}
