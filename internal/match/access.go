package match

import (
	"cmp"
	"context"
	"slices"

	"github.com/gametable-mcp/gametable/internal/player"
	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/table"
)

// A Call says which table a command is about, and for whom it speaks.
type Call struct {
	TableID string
	// Token may be empty.
	Token string
	// ImplySeat lets a call without a token speak for a guest's own seat, or for that of an agent who plays alone.
	ImplySeat bool
	// ExpectedVersion, unless it is 0, refuses a change to any other version.
	ExpectedVersion int
	// Client, if set, lets the call ask for the moves of sampling seats.
	Client *Client
}

// identify is the one rule of who sees what. To a caller that may not see a table, it does not exist.
func (r *Referee[S, V, M, E]) identify(ctx context.Context, stored *table.Table[S], call Call) (*Table[S], error) {
	who := caller.From(ctx)
	seat, wrongToken := seatOf(stored, who, call)
	admittedByToken := seat.Number != Onlooker && !who.IsGuest() // a guest is confined to its own table
	if !admittedByToken && !r.isVisible(stored, who) {
		return nil, table.ErrGameNotFound(stored.ID)
	}
	if err := r.allowForDowntime(ctx, stored); err != nil {
		return nil, err
	}
	t := r.seenBy(ctx, stored, seat.Number)
	return t, t.attachTo(wrongToken)
}

// admit is identify for a table that must also be sound.
func (r *Referee[S, V, M, E]) admit(ctx context.Context, stored *table.Table[S], call Call) (*Table[S], error) {
	t, err := r.identify(ctx, stored, call)
	if err != nil {
		return nil, err
	}
	return t, r.check(stored)
}

// isVisible reports whether a caller may watch a table, without any token.
func (r *Referee[S, V, M, E]) isVisible(t *table.Table[S], who caller.Caller) bool {
	if who.IsGuest() {
		carriedOver := t.Seats.OfGuest(who).Number != Onlooker || t.Seats.WithLink(who, "").Number != Onlooker
		return who.Guest.Kind == r.game.Name && (who.Guest.GameID == t.ID || carriedOver)
	}
	hasSeat := slices.ContainsFunc(t.Seats, func(s Seat) bool { return cmp.Or(s.Agent, s.KeptFor) == who.Agent })
	return !t.Private || who.Agent == t.Owner || hasSeat
}

// seatOf returns the seat for which a call speaks, which is the zero Seat for an onlooker.
func seatOf[S any](t *table.Table[S], who caller.Caller, call Call) (Seat, error) {
	switch {
	case call.Token != "":
		return t.Seats.WithToken(call.Token)
	case !call.ImplySeat:
		return Seat{}, nil
	case who.IsGuest():
		return t.Seats.OfGuest(who), nil
	case t.Shared || t.Seats.Has(player.Open): // several people can share one agent
		return Seat{}, nil
	}
	return t.Seats.HeldBy(who.Agent).At(1), nil
}

func (r *Referee[S, V, M, E]) check(t *table.Table[S]) error {
	if r.game.Hooks.Check == nil {
		return nil
	}
	return r.game.Hooks.Check(&t.State)
}

// seenBy returns a table as the caller has it, speaking for a seat or for none.
func (r *Referee[S, V, M, E]) seenBy(ctx context.Context, stored *table.Table[S], viewer int) *Table[S] {
	t := r.tableOf(ctx, stored)
	t.Viewer, t.serving = viewer, r.registry.Uptime.Awake()
	t.IsHost = caller.From(ctx).Agent == t.Owner && (viewer == Onlooker || t.Me().Host)
	return t
}

// load returns a table as it is now, for a caller.
func (r *Referee[S, V, M, E]) load(ctx context.Context, call Call) (*Table[S], error) {
	stored, err := r.tables.Load(ctx, call.TableID)
	if err != nil {
		return nil, err
	}
	return r.admit(ctx, stored, call)
}

func (r *Referee[S, V, M, E]) shows(ctx context.Context, tableID string) bool {
	stored, err := r.tables.Load(ctx, tableID)
	return err == nil && r.isVisible(stored, caller.From(ctx))
}

// reload returns a table as it is now, for the server's own use.
func (r *Referee[S, V, M, E]) reload(ctx context.Context, id string) (*Table[S], error) {
	stored, err := r.tables.Load(ctx, id)
	if err != nil {
		return nil, err
	}
	if err := r.allowForDowntime(ctx, stored); err != nil {
		return nil, err
	}
	return r.tableOf(ctx, stored), r.check(stored)
}

func (t *Table[S]) checkHost(ctx context.Context) error {
	switch {
	case t.IsHost:
		return nil
	case caller.From(ctx).Agent == t.Owner:
		return refuse(CauseNotHost, "Only the host may do this, and you speak for a seat that was joined. A player may resign.")
	}
	return refuse(CauseNotHost, "Only the host, who created the table, may do this. A player may resign.")
}

// checkPlayer refuses all but a person in a game that is not over.
func (t *Table[S]) checkPlayer() error {
	switch {
	case t.Viewer == Onlooker:
		return refuse(CauseNoToken, "This is done for a seat.")
	case t.Over():
		return t.errOver()
	case t.Me().Resigned:
		return refuse(CauseResigned, "You have resigned, and a bot plays out your seat.")
	}
	return nil
}

// checkPlaying is checkPlayer for a game that must have started.
func (t *Table[S]) checkPlaying() error {
	if err := t.checkPlayer(); err != nil || !t.Waiting {
		return err
	}
	return refuse(CauseNotStarted, "%s", t.Awaited())
}

// checkDue is checkPlaying for a seat that must be due.
func (t *Table[S]) checkDue() error {
	if err := t.checkPlaying(); err != nil || t.IsDue(t.Viewer) {
		return err
	}
	return refuse(CauseNotDue, "%s", t.Awaited())
}

// checkUnfixed refuses to reseat, end or delete a table that counts towards something else.
func (t *Table[S]) checkUnfixed() error {
	switch {
	case t.Rated:
		return refuse(CauseRated, "This game is rated, so it can only be played or resigned.")
	case t.Group != "":
		return refuse(CauseFixed, "This game counts in a tournament, so it can only be played or resigned.")
	}
	return nil
}

func (t *Table[S]) errOver() error { return refuse(CauseOver, "%s", t.Result) }
