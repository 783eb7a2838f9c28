package match

import (
	"context"
	"errors"

	"github.com/gametable-mcp/gametable/gen/coreapi"
	"github.com/gametable-mcp/gametable/internal/player"
	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
	"github.com/gametable-mcp/gametable/internal/table"
)

var errRematchExists = errors.New("the rematch has been made")

// Rematch returns the table at which a finished game's players play again, with
// the same options and tokens, each one seat earlier. The host or any player may
// ask, and all who do get the same table.
func (r *Referee[S, V, M, E]) Rematch(ctx context.Context, call Call) (*Result[S], error) {
	old, err := r.load(ctx, call)
	if err != nil {
		return nil, err
	}
	switch {
	case old.Viewer == Onlooker && !old.IsHost:
		return nil, refuse(CauseNoToken, "A rematch is for the host and the players.")
	case old.Rated:
		return nil, refuse(CauseRated, "A rated game has no rematch: its run deals the next game.")
	case !old.Over():
		return nil, refuse(CauseNotOver, "The game is not over. Finish, resign or end it first.")
	}
	if old.Rematch == "" {
		if err := r.layRematch(ctx, old); err != nil && !errors.Is(err, errRematchExists) {
			return nil, err
		}
		if old, err = r.load(ctx, call); err != nil {
			return nil, err
		}
	}
	call.TableID = old.Rematch
	next, err := r.Look(ctx, call, Looking[S]{})
	if contract.IsError(err, coreapi.ErrNameGameNotFound) {
		return nil, refuse(CauseRematchGone, "This game's rematch is no longer there for you.")
	}
	if err != nil {
		return nil, err
	}
	r.registry.setAlarm(r.attend, next.ID, next.Wake)
	return next, nil
}

func (r *Referee[S, V, M, E]) layRematch(ctx context.Context, old *Table[S]) error {
	setup, err := r.setupAgain(ctx, old)
	if err != nil {
		return err
	}
	asOwner := ctx // the table counts towards its owner's limits, whoever asks for it
	if who := caller.From(ctx); who.Agent != old.Owner {
		asOwner = caller.With(ctx, caller.Caller{Agent: old.Owner, Limited: who.Limited})
	}
	dealt, err := r.dealAdmitted(asOwner, setup, nil)
	if err != nil {
		return err
	}
	if err := r.registry.DB.Admit(asOwner, ""); err != nil {
		return err
	}
	_, err = r.commit(caller.Aside(ctx), old.ID, func(before *change[S, E]) error {
		if before.Rematch != "" {
			return errRematchExists
		}
		next, err := r.tables.Add(before.Tx, old.Owner, func(stored *table.Change[S, E]) error {
			return r.lay(ctx, stored, dealt, func(c *change[S, E]) { carryTokens(before.Table, c.Table) })
		})
		if err != nil {
			return err
		}
		before.Rematch = next.ID
		before.Announce(table.Notice{Kind: table.NoticeRematch, Detail: next.ID})
		return nil
	})
	return err
}

func carryTokens[S any](from, to *table.Table[S]) {
	to.Shared = from.Shared
	for _, seat := range to.Seats.Of(player.Person) {
		earlier := earlierSeat(from.Seats, seat.Number)
		to.Seat(seat.Number).Agent, to.Seat(seat.Number).TokenHash = earlier.Agent, earlier.TokenHash
	}
}

// earlierSeat returns the seat whose occupant has the given one in the rematch.
func earlierSeat(old Seats, seat int) Seat { return old.At(seat%len(old) + 1) }

func (r *Referee[S, V, M, E]) setupAgain(ctx context.Context, old *Table[S]) (setup Setup, err error) {
	setup.Terms = old.Terms
	setup.Lobby, setup.InferredOptions = false, nil
	if setup.Seed != "" {
		setup.Seed += "+" // the players know the old deal
	}
	for _, seat := range old.Seats {
		earlier := earlierSeat(old.Seats, seat.Number)
		if earlier.Agent != "" {
			earlier.Player = player.Person // also if they resigned, and a bot played on
		}
		if earlier.Player.Kind() == player.Model { // it is paid for only at the wish of somebody who may spend on it
			if err := r.admitOccupant(ctx, new(earlier.Occupant), false); err != nil {
				return setup, err
			}
		}
		setup.Seats = append(setup.Seats, earlier.Occupant)
	}
	setup.Options, err = r.tables.Options(ctx, old.Table)
	return setup, err
}
