package match

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gametable-mcp/gametable/internal/player"
	"github.com/gametable-mcp/gametable/internal/table"
)

// A Lobby is what a game whose players ask for roles must give. A wish is the
// words of a role, some of them, or none. Wishes come with the earliest first.
type Lobby[State, Event any] struct {
	// Check says why no table could grant the last wish beside the others, or returns "".
	Check func(wishes []string) string
	// Size returns the fewest seats that suit the wishes as well as any number can.
	Size func(wishes []string) int
	// Start begins the game. It returns, for each seat, the index of the wish whose maker takes it.
	// Those who get the same role keep their order.
	Start func(state *State, wishes []string) (order []int, events []Event)
}

// Grants reports whether a role has all that a wish asks for.
func Grants(role, wish string) bool {
	words := strings.Fields(role)
	return !slices.ContainsFunc(strings.Fields(wish), func(word string) bool { return !slices.Contains(words, word) })
}

// Players returns the seats that are not open: in a lobby, in the order of joining.
func (t *Table[S]) Players() Seats {
	players := t.Seats.Where(func(s Seat) bool { return s.Player != player.Open })
	if t.Lobby {
		slices.SortFunc(players, func(a, b Seat) int { return cmp.Or(len(a.ID)-len(b.ID), cmp.Compare(a.ID, b.ID)) })
	}
	return players
}

// WishOf returns the role that a seat's occupant has or, in a lobby, is waiting for.
func (t *Table[S]) WishOf(seat Seat) string {
	if t.Lobby && t.Waiting {
		return seat.Wish
	}
	return seat.Role
}

func (t *Table[S]) wishes() (wishes []string) {
	for _, seat := range t.Players() {
		wishes = append(wishes, t.WishOf(seat))
	}
	return wishes
}

// seatForWish returns an open seat that grants a wish. In a lobby any will do until the start, and the table grows.
func (r *Referee[S, V, M, E]) seatForWish(ctx context.Context, c *change[S, E], open Seats, wish string) (Seat, error) {
	granting := open.First(func(s Seat) bool { return Grants(s.Role, wish) })
	gathering := c.Lobby && c.Waiting
	switch {
	case len(c.now.Players()) >= r.game.MaxSeats:
		return Seat{}, refuse(CauseFull, "The table has %d players, which is the most.", r.game.MaxSeats)
	case gathering:
	case granting.Number != 0:
		return granting, nil
	case len(open) > 0:
		return Seat{}, refuse(CauseSeatTaken, "That seat is taken. The %s seat is vacant.", open[0].Role)
	default:
		return Seat{}, errNoOpenSeat()
	}
	if objection := r.game.Lobby.Check(append(c.now.wishes(), wish)); objection != "" {
		return Seat{}, refuse(CauseSeatTaken, "%s", objection)
	}
	if granting.Number != 0 {
		return granting, nil
	}
	return r.anyOpenSeat(ctx, c), nil
}

// anyOpenSeat returns the first open seat, which it adds if there is none.
func (r *Referee[S, V, M, E]) anyOpenSeat(ctx context.Context, c *change[S, E]) Seat {
	if !c.Seats.Has(player.Open) {
		c.Seats = append(c.Seats, Seat{Occupant: table.Occupant{Player: player.Open}})
		r.refresh(ctx, c)
	}
	return c.Seats.Of(player.Open)[0]
}

// Starting says what bots do at a game's start.
type Starting struct {
	// Fill has them take the open seats, and as many more as it takes to grant everybody's wish.
	Fill bool
	// Opponents, if set, is the bot that plays for each side that has nothing but the usual bots.
	Opponents player.Spec
}

// Start is the host's order to begin a game that has a [Lobby] with those who have come.
func (r *Referee[S, V, M, E]) Start(ctx context.Context, call Call, starting Starting) (*Result[S], error) {
	return r.command(ctx, call, func(c *change[S, E]) error {
		if err := cmp.Or(c.now.checkHost(ctx), c.Expect(call.ExpectedVersion)); err != nil {
			return err
		}
		switch {
		case c.Over():
			return c.now.errOver()
		case !c.Waiting:
			return refuse(CauseStarted, "The game has already started.")
		case len(c.now.Expected()) > 0:
			return refuse(CauseNotStarted, "%s", c.now.Awaited())
		}
		if err := c.now.checkUnfixed(); err != nil {
			return err
		}
		if starting.Fill {
			r.fillWithBots(ctx, c)
		}
		if present := len(c.now.Players()); present < r.game.MinSeats {
			return refuse(CauseTooFew, "At least %d players are needed to start, and the table has %d.", r.game.MinSeats, present)
		}
		r.start(ctx, c)
		if starting.Opponents != "" {
			r.seatOpponents(ctx, c, starting.Opponents)
		}
		return nil
	})
}

func (r *Referee[S, V, M, E]) seatOpponents(ctx context.Context, c *change[S, E], bot player.Spec) {
	r.refresh(ctx, c)
	dealt := slices.Clone(c.now.Seats)
	for _, seat := range dealt {
		if !slices.ContainsFunc(dealt, func(s Seat) bool { return s.Side == seat.Side && s.Player != player.Bot }) {
			opponent := c.Seat(seat.Number)
			opponent.Player = bot
			if strings.HasPrefix(opponent.Name, "Bot ") {
				opponent.Name = fmt.Sprintf("%.20s (%s)", opponent.Name, bot.Name())
			}
		}
	}
}

func (r *Referee[S, V, M, E]) fillWithBots(ctx context.Context, c *change[S, E]) {
	size := len(c.Seats)
	if c.Lobby {
		size = r.game.Lobby.Size(c.now.wishes())
	}
	for len(c.now.Players()) < size {
		c.seat(r.anyOpenSeat(ctx, c).Number, table.Occupant{Player: player.Bot})
	}
}

// startIfReady begins the game of a table that has no lobby, once everybody is there.
func (r *Referee[S, V, M, E]) startIfReady(ctx context.Context, c *change[S, E]) {
	missing := slices.ContainsFunc(c.Seats, func(s Seat) bool { return s.Player == player.Open || s.Expected })
	if c.Waiting && !c.Over() && !c.Lobby && !missing {
		r.start(ctx, c)
	}
}

// startIfFull begins a lobby's game when its last open seat is filled by number. Other tables start by themselves.
func (r *Referee[S, V, M, E]) startIfFull(ctx context.Context, c *change[S, E]) {
	if c.Lobby && c.Waiting && !c.Seats.Has(player.Open) {
		r.start(ctx, c)
	}
}

func (r *Referee[S, V, M, E]) start(ctx context.Context, c *change[S, E]) {
	if r.game.Lobby != nil {
		r.refresh(ctx, c)
		players := c.now.Players()
		order, events := r.game.Lobby.Start(&c.State, c.now.wishes())
		c.Seats = make(Seats, len(order))
		for i, place := range order {
			c.Seats[i] = players[place]
		}
		c.Emit(events...)
	}
	c.Waiting = false
}
