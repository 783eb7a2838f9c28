package match

import (
	"context"
	"fmt"
	"slices"

	"github.com/gametable-mcp/gametable/internal/player"
	"github.com/gametable-mcp/gametable/internal/random"
	"github.com/gametable-mcp/gametable/internal/table"
)

// OutOfTime is what a person did for whom a bot stands in when the timer runs out.
const OutOfTime = "ran out of time"

func (d *driver[S, V, M, E]) timeOut(ctx context.Context, t *Table[S], seat Seat) (*Table[S], error) {
	if !t.Rated && !d.game.TimeoutLoses {
		return d.playTurn(ctx, t, seat, OutOfTime)
	}
	return d.commitAt(ctx, t, func(c *change[S, E]) error {
		if c.Rated {
			d.concede(c, seat, table.ByForfeit, OutOfTime)
		} else {
			d.concede(c, seat, table.ByTime, "")
		}
		return nil
	})
}

// playTurn has a bot or an engine think about a seat's turn, outside any commit, and commits its moves.
// With standIn, which says what the seat's occupant did, the game's usual bot plays in their place.
func (d *driver[S, V, M, E]) playTurn(ctx context.Context, t *Table[S], seat Seat, standIn string) (_ *Table[S], err error) {
	if standIn != "" {
		seat.Player, seat.Plan = player.Bot, nil
	}
	if seat.Plan == nil {
		if seat.Plan, err = d.game.PlanFor(ctx, &t.State, seat.Number, seat.Player); err != nil {
			return nil, err
		}
	}
	mover, err := d.playerIn(ctx, t, seat, standIn)
	if err != nil {
		return nil, err
	}
	scratch := table.Clone(t.State)
	var moves []M
	err = d.game.Think(ctx, &scratch, seat.Number, mover, func(move M) error {
		moves = append(moves, move)
		_, err := d.game.Rules.Apply(&scratch, seat.Number, move)
		return err
	})
	if err != nil {
		return nil, err
	}
	return d.commitAt(ctx, t, func(c *change[S, E]) error {
		if standIn == "" {
			c.Seat(seat.Number).Plan = seat.Plan
		} else {
			c.noteStandIn(seat.Number, standIn)
		}
		d.keepTelling(c, standIn)
		for _, move := range moves {
			if _, err := d.apply(c, seat.Number, move); err != nil {
				return errIllegalOwnMove(seat.Number)
			}
		}
		return nil
	})
}

// noteStandIn counts and announces a bot's turn in another's place. A turn that ran out may be played in parts, and counts once.
func (c *change[S, E]) noteStandIn(number int, cause string) {
	if cause == OutOfTime {
		if c.Timer.Expired == c.Timer.For {
			return
		}
		c.Timer.Expired = c.Timer.For
	}
	c.Seat(number).StandIns++
	c.Announce(table.NoticeOf(table.NoticeStandIn, c.Seats.At(number), cause))
}

// keepTelling notes that the seat whose call is being answered will be shown this version too.
func (d *driver[S, V, M, E]) keepTelling(c *change[S, E], standIn string) {
	if d.reading || d.background || d.run != nil || standIn == OutOfTime {
		return
	}
	for _, seat := range c.Seats {
		if seat.Told == c.Version {
			c.tell(seat.Number)
		}
	}
}

// Think has a player move for as long as its seat is due in the same turn. Play makes each move on state.
// The player sees the outcome of each, and nothing else, before it chooses the next.
func (g Game[S, V, M, E]) Think(ctx context.Context, state *S, seat int, mover player.Player[V, M], play func(M) error) error {
	rules := g.Rules
	for turn := rules.Standing(state).Turn; ; {
		view, err := rules.View(state, seat, false)
		if err != nil {
			return err
		}
		move, err := mover.Move(ctx, view)
		if err != nil {
			return err
		}
		if play(move) != nil {
			return errIllegalOwnMove(seat)
		}
		if after := rules.Standing(state); after.Over || after.Turn != turn || !slices.Contains(after.Due, seat) {
			return nil
		}
	}
}

// errIllegalOwnMove leaves out the rules' refusal, whose words are for the bot and may name its cards.
func errIllegalOwnMove(seat int) error {
	return fmt.Errorf("the bot in seat %d made an illegal move", seat)
}

// playPlannedBots makes the moves that take microseconds in the commit that hands over the turn, which saves a commit for each.
func (r *Referee[S, V, M, E]) playPlannedBots(ctx context.Context, c *change[S, E]) error {
	for r.game.Bots.Plan != nil && !c.Rated {
		seat := c.now.firstDue()
		// Random players can take thousands of moves to end a game, so no call waits for one without people.
		if seat.Plan == nil && (seat.Player != player.Random || c.now.playsItself()) {
			break
		}
		mover, err := r.game.BuiltIn(ctx, seat, c.Seed, c.Moves, "")
		if err != nil {
			return err
		}
		err = r.game.Think(ctx, &c.State, seat.Number, mover, func(move M) error {
			_, err := r.apply(c, seat.Number, move)
			return err
		})
		if err != nil {
			return err
		}
		r.judge(ctx, c)
	}
	return nil
}

func (d *driver[S, V, M, E]) playerIn(ctx context.Context, t *Table[S], seat Seat, standIn string) (player.Player[V, M], error) {
	if seat.Player.Kind() == player.Engine {
		return d.run.Engine(seat.Player), nil
	}
	return d.game.BuiltIn(ctx, seat, t.Seed, t.Moves, standIn)
}

// BuiltIn returns the bot or the random player in a seat, for a turn that begins after so many moves. With a seed, its play repeats.
func (g Game[S, V, M, E]) BuiltIn(ctx context.Context, seat Seat, seed string, moves int, standIn string) (player.Player[V, M], error) {
	if seat.Player.Kind() == player.Bot && g.Bots.Player != nil {
		return g.Bots.Player(ctx, Bot{Name: seat.Player.Name(), Plan: seat.Plan, Seed: seed, StandIn: standIn})
	}
	if seed != "" {
		seed = fmt.Sprint(seed, " random player at move ", moves)
	}
	chance := random.New(seed)
	return player.Func[V, M](func(_ context.Context, view V) (M, error) {
		var written string
		if g.RandomMove != nil {
			written = g.RandomMove(view, &chance)
		}
		if written == "" {
			legal := g.Rules.Show(view, g.nameless(nil)).LegalMoves
			written = legal[chance.IntN(len(legal))]
		}
		return g.Rules.Parse(view, written)
	}), nil
}
