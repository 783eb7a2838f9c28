package match

import (
	"context"
	"errors"
	"slices"

	"github.com/gametable-mcp/gametable/gen/coreapi"
	"github.com/gametable-mcp/gametable/internal/player"
	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
	"github.com/gametable-mcp/gametable/internal/table"
)

var errRematchExists = errors.New("the rematch has been made")

// Rematch returns the table at which a finished game's players play again, with the same options
// and tokens. Partners stay together and change roles; with mix, or without partners, each sits one seat
// earlier. The host or any player may ask, and all who do get the same table. It starts once each person has come.
func (r *Referee[S, V, M, E]) Rematch(ctx context.Context, call Call, mix bool) (*Result[S], error) {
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
		if err := r.layRematch(ctx, old, mix); err != nil && !errors.Is(err, errRematchExists) {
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
	next.Unasked = true
	return next, nil
}

func (r *Referee[S, V, M, E]) layRematch(ctx context.Context, old *Table[S], mix bool) error {
	setup, earlier, err := r.setupAgain(ctx, old, mix)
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
			return r.lay(ctx, stored, dealt, func(c *change[S, E]) { carryOver(old, earlier, c.Table) })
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

// carryOver gives each person of a rematch their token or link, and expects all but those who asked for it.
func carryOver[S any](old *Table[S], earlier Seats, next *table.Table[S]) {
	next.Shared = old.Shared
	for _, person := range next.Seats.Of(player.Person) {
		seat, was := next.Seat(person.Number), earlier.At(person.Number)
		seat.Agent, seat.TokenHash, seat.LinkHash = was.Agent, was.TokenHash, was.LinkHash
		seat.Host = was.Host && (!old.Lobby || old.Viewer == Onlooker || was.Number == old.Viewer) // in a lobby, several people can share the host's agent
		seat.Expected = was.Number != old.Viewer && (!seat.Host || !old.IsHost)
	}
}

// comeTo notes that the caller has come to a rematch.
func (r *Referee[S, V, M, E]) comeTo(ctx context.Context, call Call) (*Table[S], error) {
	out, err := r.commitFor(caller.Aside(ctx), call, func(c *change[S, E]) error {
		r.arrive(ctx, c)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return r.admit(ctx, out.Table, call)
}

// setupAgain returns a rematch's setup and, for each of its seats, the one that its occupant had.
func (r *Referee[S, V, M, E]) setupAgain(ctx context.Context, old *Table[S], mix bool) (setup Setup, earlier Seats, err error) {
	setup.Terms = old.Terms
	setup.Lobby, setup.InferredOptions = false, nil
	if setup.Seed != "" {
		setup.Seed += "+" // the players know the old deal
	}
	if setup.Options, err = r.tables.Options(ctx, old.Table); err != nil {
		return setup, nil, err
	}
	earlier = rotated(old.Seats)
	if old.Seats[0].Side != "" && !mix {
		if earlier, err = r.withPartners(ctx, setup, old.Seats); err != nil {
			return setup, nil, err
		}
	}
	for _, was := range earlier {
		if was.Agent != "" {
			was.Player = player.Person // also if they resigned, and a bot played on
		}
		if was.Player.Kind() == player.Model { // it is paid for only at the wish of somebody who may spend on it
			if err := r.admitOccupant(ctx, new(was.Occupant), false); err != nil {
				return setup, nil, err
			}
		}
		setup.Seats = append(setup.Seats, was.Occupant)
	}
	return setup, earlier, nil
}

func rotated(seats Seats) Seats { return slices.Concat(seats[1:], seats[:1]) }

// withPartners seats each side together again, on the side of a new deal that has as many seats.
func (r *Referee[S, V, M, E]) withPartners(ctx context.Context, setup Setup, old Seats) (Seats, error) {
	setup.Seats = slices.Repeat([]table.Occupant{{Player: player.Open}}, len(old))
	state, _, err := r.game.Rules.Deal(ctx, &setup)
	if err != nil {
		return nil, err
	}
	places := make(Seats, len(old))
	for i, side := range r.game.Rules.Standing(&state).Sides[:len(old)] {
		places[i] = Seat{Number: i + 1, Side: side}
	}
	teams, earlier := bySide(old), make(Seats, len(old))
	for i, team := range bySide(places) {
		for j, was := range rotated(teams[i]) {
			earlier[team[j].Number-1] = was
		}
	}
	return earlier, nil
}

// bySide returns the seats of each side, the largest first.
func bySide(seats Seats) (teams []Seats) {
	for _, seat := range seats {
		if team := seats.Where(func(s Seat) bool { return s.Side == seat.Side }); team[0].Number == seat.Number {
			teams = append(teams, team)
		}
	}
	slices.SortStableFunc(teams, func(a, b Seats) int { return len(b) - len(a) })
	return teams
}
