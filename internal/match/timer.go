package match

import (
	"time"

	"github.com/gametable-mcp/gametable/internal/player"
	"github.com/gametable-mcp/gametable/internal/table"
)

// Deadline returns when the person who is due runs out of time, by the timer or by their clock. It may be zero.
func (t *Table[State]) Deadline() time.Time {
	turn, game := t.Timer.Deadline, t.FlagFalls
	if turn.IsZero() || !game.IsZero() && game.Before(turn) {
		return game
	}
	return turn
}

// SecondsLeft returns what is on a person's clock, to a tenth, or nil if the seat has none.
func (t *Table[State]) SecondsLeft(number int) *float64 {
	seat := t.Seats.At(number)
	if t.Clock.Initial == 0 || seat.Player.Automatic() {
		return nil
	}
	left := t.Clock.Initial - seat.TimeUsed
	if t.Running.Seat == number && !t.Past {
		left = max(0, time.Until(t.FlagFalls))
	}
	return new(float64(left.Milliseconds()/100) / 10)
}

func (t *Table[State]) isOverdue(now time.Time) bool {
	deadline := t.Deadline()
	return !deadline.IsZero() && !now.Before(deadline)
}

// timedTurn returns the turn of the person who is due, or the zero value.
func (t *Table[State]) timedTurn() table.SeatTurn {
	if seat := t.firstDue(); seat.Player == player.Person {
		return table.SeatTurn{Seat: seat.Number, Turn: t.Turn}
	}
	return table.SeatTurn{}
}

// windTimer sets the deadline for whoever a change has left due. It stands still for an open seat.
func (c *change[S, E]) windTimer() {
	timer, turn := &c.Timer, c.now.timedTurn()
	switch {
	case c.TurnSeconds == 0 || turn.Seat == 0:
		timer.For, timer.Deadline = table.SeatTurn{}, time.Time{}
	case turn == timer.For:
	case turn == timer.Expired:
		timer.For, timer.Deadline = turn, c.Tx.Now
	default:
		timer.For, timer.Deadline = turn, c.Tx.Now.Add(time.Duration(c.TurnSeconds)*time.Second)
	}
}

// runClocks charges the seat whose clock was running, and starts that of the
// person who is due. Clocks stand still while any seat is open.
func (c *change[S, E]) runClocks() {
	if c.Clock.Initial == 0 {
		return
	}
	if running := c.Running; running.Seat != 0 {
		left := max(0, c.FlagFalls.Sub(c.Tx.Now))
		if c.now.Viewer == running.Seat && c.now.Turn > running.Turn {
			left += c.Clock.Increment
		}
		c.Seat(running.Seat).TimeUsed = c.Clock.Initial - left
	}
	c.Running, c.FlagFalls = table.SeatTurn{}, time.Time{}
	if turn := c.now.timedTurn(); turn.Seat != 0 && !c.Seats.Has(player.Open) {
		c.Running = turn
		c.FlagFalls = c.Tx.Now.Add(c.Clock.Initial - c.Seat(turn.Seat).TimeUsed)
	}
}
