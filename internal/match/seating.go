package match

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/gametable-mcp/gametable/internal/player"
	"github.com/gametable-mcp/gametable/internal/player/model"
	"github.com/gametable-mcp/gametable/internal/protocol/ask"
	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
	"github.com/gametable-mcp/gametable/internal/table"
)

// maxChanges bounds a table's changes of seats and invites, and likewise its tokens: what its history can hold besides moves.
const maxChanges = 200

// admitOccupant gives an occupant its standard form, or refuses one that the caller may not seat.
// Every model is seated through here. Those of a rated game are paid for by its run.
func (r *Referee[S, V, M, E]) admitOccupant(ctx context.Context, occupant *table.Occupant, rated bool) (err error) {
	if err := checkName(occupant.Name); err != nil {
		return err
	}
	if occupant.Player, err = r.game.Spell(occupant.Player); err != nil {
		return err
	}
	who, kind, name := caller.From(ctx), occupant.Player.Kind(), occupant.Player.Name()
	if rated || kind != player.Model && kind != player.Sampling {
		return nil
	}
	occupant.Metered = who.Limited
	switch {
	case kind == player.Sampling && ask.CanSample(ctx):
		return nil
	case name == "":
		return refuse(CauseModelUnavailable, "This client offers no sampling, so its model cannot take a seat. Choose one of the server's models, or a bot.")
	}
	found, err := r.registry.Models.Find(ctx, who, name)
	if denial, denied := errors.AsType[model.Denial](err); denied {
		return refuse(CauseModelUnavailable, "%s", denial)
	}
	if err != nil {
		return err
	}
	if err := r.game.CheckStyle(AskingOf(found.Settings).Style); err != nil {
		return refuse(CauseModelUnavailable, "The settings of the model %s do not fit. %v", found.Name, err)
	}
	occupant.Player = kind.Named(found.Name)
	return nil
}

// Spell gives a player its standard form, or refuses a bot that the game lacks.
func (g Game[S, V, M, E]) Spell(spec player.Spec) (player.Spec, error) {
	switch {
	case spec.Kind() != player.Bot || spec.Name() == "":
		return spec, nil
	case g.Bots.Spell == nil:
		return "", BadSetup("%s has no bot called %.40q. Choose bot or random.", g.Title, spec.Name())
	}
	return g.Bots.Spell(spec.Name())
}

func checkName(name string) error {
	hidden := func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control) }
	visible := func(r rune) bool { return unicode.IsGraphic(r) && !unicode.IsSpace(r) }
	if name != "" && (strings.ContainsFunc(name, hidden) || !strings.ContainsFunc(name, visible)) {
		return contract.InvalidArgument("name", "Invalid value for name: it must be one line of visible text.")
	}
	return nil
}

// PlanFor lets a bot that plans do so for a seat. It may take long.
func (g Game[S, V, M, E]) PlanFor(ctx context.Context, state *S, seat int, spec player.Spec) (json.RawMessage, error) {
	if spec.Kind() != player.Bot || g.Bots.Plan == nil {
		return nil, nil
	}
	return g.Bots.Plan(ctx, state, seat, spec.Name())
}

// seat puts an occupant into a seat. Whoever was there loses its token.
func (c *change[S, E]) seat(number int, occupant table.Occupant) *Seat {
	seat := c.Seat(number)
	if seat.ID != "" && !c.Waiting {
		c.Former = append(c.Former, table.Former{Seat: number, ID: seat.ID, Occupant: seat.Occupant, Until: c.Action.At})
	}
	if occupant.Player == player.Person {
		c.Shared = c.Shared || c.Seats.Has(player.Person) || slices.ContainsFunc(c.Former, isPerson)
	}
	c.Revoke(number)
	*seat = Seat{Number: number, Role: seat.Role, Occupant: occupant, Resigned: seat.Resigned, TimeUsed: seat.TimeUsed, Usage: seat.Usage}
	if occupant.Player != player.Open {
		c.Seated++
		seat.ID = fmt.Sprint("p", c.Seated)
	}
	if c.Lobby && occupant.Player == player.Bot && occupant.Name == "" { // a name made from its seat's number would change at the start
		seat.Name = fmt.Sprint("Bot ", c.Seated)
	}
	return seat
}

func isPerson(former table.Former) bool { return former.Player == player.Person }

// reseat is seat for a table that has been dealt.
func (r *Referee[S, V, M, E]) reseat(c *change[S, E], number int, occupant table.Occupant) *Seat {
	if c.now.IsDue(number) {
		c.Stall, c.Refused = table.Stall{}, table.Refused{}
	}
	if !occupant.Player.Automatic() && r.game.Hooks.Opened != nil {
		r.game.Hooks.Opened(&c.State)
	}
	return c.seat(number, occupant)
}

// tell notes that the reply to this call will show a seat the new version.
func (c *change[S, E]) tell(seat int) { c.Seat(seat).Told = c.Action.Version }
