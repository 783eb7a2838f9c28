package match

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/gametable-mcp/gametable/internal/player"
	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/table"
)

// A Setup is what a table's creator chose.
type Setup struct {
	table.Terms
	// Seats' people are the creator, who gets their tokens. A Lobby needs none.
	Seats []table.Occupant
	// Options fit the game's own schema, and may be empty.
	Options json.RawMessage
	// StartAtOnce lets play begin while seats are open.
	StartAtOnce bool
	// NoTokens is for a creator who plays alone, by [Call.ImplySeat].
	NoTokens bool
}

// A Dealer stands in for [Rules.Deal], for a tool that sets up more than the game's options can. It may be nil.
type Dealer[State, Event any] func(context.Context, *Setup) (State, []Event, error)

// A deal is a table that is ready to be stored.
type deal[S, E any] struct {
	Setup
	state  S
	events []E
	// plans are by seat.
	plans []json.RawMessage
}

// Create opens a table that the calling agent owns. The result's viewer is its own seat, if it has just one, or else its user's.
func (r *Referee[S, V, M, E]) Create(ctx context.Context, setup Setup, dealer Dealer[S, E], client *Client) (*Result[S], error) {
	out, err := r.repeated(ctx, client)
	if out == nil && err == nil {
		out, err = r.create(ctx, setup, dealer)
	}
	if err != nil {
		return nil, err
	}
	return r.driverFor(Call{Client: client}).answer(ctx, out)
}

func (r *Referee[S, V, M, E]) create(ctx context.Context, setup Setup, dealer Dealer[S, E]) (*table.Outcome[S], error) {
	dealt, err := r.deal(ctx, setup, dealer)
	if err != nil {
		return nil, err
	}
	out, err := r.tables.Create(ctx, func(stored *table.Change[S, E]) error {
		return r.lay(ctx, stored, dealt, func(c *change[S, E]) {
			people := c.Seats.Of(player.Person)
			for _, seat := range people {
				if !setup.NoTokens {
					c.Issue(seat.Number)
				}
			}
			if speaker := speakerAmong(people); speaker.Number != Onlooker {
				c.actFor(speaker)
				c.tell(speaker.Number)
			}
		})
	})
	if err != nil {
		return nil, err
	}
	r.registry.setAlarm(r.attend, out.Table.ID, out.Table.Wake)
	return out, nil
}

// A Batch is tables that belong to something larger, and are created with it in one commit. They have no tokens.
type Batch[State, Event any] struct {
	// Group, if set, makes them count as one towards their owner's limits, and keeps their seats as they are.
	Group  string
	Setups []Setup
	Dealer Dealer[State, Event]
	// Record writes what they belong to, given their ids, and returns its id. Without it, they are dealt and not stored.
	Record func(tx *table.Tx, tableIDs []string) (string, error)
}

// CreateBatch opens tables that the calling agent owns, and returns what Record did, also to a repeated request.
// Where a bot is the first to move, the first look at its table has it do so.
func (r *Referee[S, V, M, E]) CreateBatch(ctx context.Context, batch Batch[S, E], client *Client) (string, error) {
	if client != nil && client.progress.Batch != "" {
		return client.progress.Batch, nil
	}
	deals := make([]*deal[S, E], len(batch.Setups))
	for i, setup := range batch.Setups {
		var err error
		if deals[i], err = r.deal(ctx, setup, batch.Dealer); err != nil {
			return "", err
		}
	}
	if batch.Record == nil {
		return "", nil
	}
	owner := caller.From(ctx).Agent
	lockName := rand.Text() // only a limited caller's tables need be counted one at a time
	if caller.From(ctx).Limited {
		lockName = table.NewGameLock(owner)
	}
	id, err := table.Transact(ctx, r.registry.DB, lockName, func(tx *table.Tx) (string, error) {
		if err := r.registry.DB.Admit(ctx, batch.Group); err != nil {
			return "", err
		}
		ids := make([]string, len(deals))
		for i, dealt := range deals {
			added, err := r.tables.Add(tx, owner, func(c *table.Change[S, E]) error {
				c.Group = batch.Group
				return r.lay(ctx, c, dealt, nil)
			})
			if err != nil {
				return "", err
			}
			ids[i] = added.ID
		}
		return batch.Record(tx, ids)
	})
	if client != nil {
		client.progress.Batch = id
	}
	return id, err
}

// deal checks a setup and does all the slow work for it, once the caller is known to have room.
func (r *Referee[S, V, M, E]) deal(ctx context.Context, setup Setup, dealer Dealer[S, E]) (*deal[S, E], error) {
	if err := table.CheckKeyed(ctx); err != nil {
		return nil, err
	}
	if !setup.Rated && hasOptions(setup) { // which could give the rated game's position to a bot
		err := r.CheckUnseated(ctx)
		if hasCause(err, CauseRated) {
			return nil, BadSetup("%v", err)
		}
		if err != nil {
			return nil, err
		}
	}
	setup.Seats = slices.Clone(setup.Seats)
	if setup.Lobby {
		setup.Seats = slices.Repeat([]table.Occupant{{Player: player.Open}}, r.game.MinSeats)
	}
	if err := r.game.CheckSetup(setup); err != nil {
		return nil, err
	}
	for i := range setup.Seats {
		seat := &setup.Seats[i]
		seat.Host = seat.Player == player.Person
		if err := r.admitOccupant(ctx, seat, setup.Rated); err != nil {
			return nil, err
		}
	}
	return r.dealAdmitted(ctx, setup, dealer)
}

func (r *Referee[S, V, M, E]) dealAdmitted(ctx context.Context, setup Setup, dealer Dealer[S, E]) (_ *deal[S, E], err error) {
	db := r.registry.DB
	if db.CheckRoom != nil {
		if err := db.CheckRoom(ctx); err != nil {
			return nil, err
		}
	}
	if dealer == nil {
		dealer = r.game.Rules.Deal
	}
	dealt := &deal[S, E]{Setup: setup, plans: make([]json.RawMessage, len(setup.Seats))}
	if dealt.state, dealt.events, err = dealer(ctx, &dealt.Setup); err != nil {
		return nil, err
	}
	if dealt.Rated {
		dealt.Fallback = table.FallbackForfeit
	}
	for i, seat := range setup.Seats {
		dealt.plans[i], err = r.game.PlanFor(ctx, &dealt.state, i+1, seat.Player)
		if ctx.Err() != nil { // work was done, so giving up must not make it free
			_ = db.Admit(context.WithoutCancel(ctx), "") // there is nobody left to refuse
			return nil, ctx.Err()
		}
		if err != nil {
			return nil, err
		}
	}
	return dealt, nil
}

// CheckSetup refuses a number of seats, or any options, that the game does not take.
func (guide Guide) CheckSetup(setup Setup) error {
	count := len(setup.Seats)
	wanted := fmt.Sprint(guide.MinSeats)
	if guide.MaxSeats > guide.MinSeats {
		wanted += fmt.Sprint(" to ", guide.MaxSeats)
	}
	switch {
	case count < guide.MinSeats:
		return BadSetup("%s takes %s seats, not %d. Fill a seat with bot, or leave it open.", guide.Title, wanted, count)
	case count > guide.MaxSeats:
		return BadSetup("%s takes %s seats, not %d. Give fewer; others can watch.", guide.Title, wanted, count)
	case guide.OptionsSchema == "" && hasOptions(setup):
		return BadSetup("%s takes no options.", guide.Title)
	}
	return nil
}

func hasOptions(setup Setup) bool { return len(setup.Options) > 0 && string(setup.Options) != "{}" }

// lay fills a new table with a deal. Credit, which may be nil, hands out its tokens.
func (r *Referee[S, V, M, E]) lay(ctx context.Context, stored *table.Change[S, E], dealt *deal[S, E], credit func(*change[S, E])) error {
	c := &change[S, E]{Change: stored}
	c.State = table.Clone(dealt.state) // the commit may be tried again
	c.Terms, c.Waiting, c.Seats = dealt.Terms, true, make(Seats, len(dealt.Seats))
	if err := r.allowForDowntime(ctx, c.Table); err != nil {
		return err
	}
	c.Emit(dealt.events...)
	for i, occupant := range dealt.Seats {
		c.seat(i+1, occupant).Plan = dealt.plans[i]
		if occupant.Host {
			c.Seats[i].Agent = c.Owner
		}
	}
	if credit != nil {
		credit(c)
	}
	if hasOptions(dealt.Setup) {
		if err := c.KeepOptions(dealt.Options); err != nil {
			return err
		}
	}
	if dealt.StartAtOnce {
		r.start(ctx, c)
	}
	if standing := r.game.Rules.Standing(&c.State); standing.Over { // it was not played here, so no hook is told
		c.Ending, c.Waiting = &table.Ending{Reason: table.ByRules, Scores: standing.Scores}, false
	}
	return r.settle(ctx, c)
}
