package match

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/table"
)

// collection is this game's tables, as the server's operator sees them.
func (r *Referee[S, V, M, E]) collection() table.Collection {
	return table.Collection{Name: r.game.Name, Kind: r.game.Name, Describe: r.describe, Remove: r.tables.Remove, Expel: r.expel}
}

func (r *Referee[S, V, M, E]) describe(ctx context.Context, id string) (string, error) {
	t, err := r.reload(ctx, id)
	if err != nil {
		return "", err
	}
	var text strings.Builder
	fmt.Fprintf(&text, "Version %d", t.Version)
	if t.Private {
		text.WriteString(", private")
	}
	fmt.Fprintln(&text, ".", t.Result)
	for _, seat := range t.Seats {
		fmt.Fprintf(&text, "%s: %s\n", seat.Subject(), describeHolder(seat))
	}
	view, err := r.game.Rules.View(&t.State, Onlooker, t.Over())
	if err != nil {
		return "", err
	}
	return text.String() + "\n" + r.game.Rules.Show(view, t.Seats).Text, nil
}

func describeHolder(seat Seat) string {
	switch {
	case isGuest(seat):
		return "a guest"
	case seat.Agent != "":
		return "agent " + seat.Agent
	}
	return string(seat.Player)
}

func isGuest(seat Seat) bool { return strings.HasPrefix(seat.Agent, caller.GuestPrefix) }

// expel implements [table.Collection.Expel].
func (r *Referee[S, V, M, E]) expel(ctx context.Context) error {
	for page := (table.Filter{}); ; {
		tables, next, err := r.tables.List(ctx, page)
		if err != nil {
			return err
		}
		for _, t := range tables {
			if err := r.expelFrom(ctx, t); err != nil {
				return err
			}
		}
		if next == "" {
			return nil
		}
		page.Cursor = next
	}
}

func (r *Referee[S, V, M, E]) expelFrom(ctx context.Context, t *table.Table[S]) error {
	agent := caller.From(ctx).Agent
	if t.Owner == agent {
		if err := r.tables.EndInvite(ctx, t); err != nil {
			return err
		}
	}
	// An agent answers for its own tokens and, at its own table, for those of guests.
	sponsored := func(s Seat) bool {
		return s.Agent == agent && s.TokenHash != "" || t.Owner == agent && (isGuest(s) || s.LinkHash != "")
	}
	if !slices.ContainsFunc(t.Seats, sponsored) {
		return nil
	}
	_, err := r.commit(ctx, t.ID, func(c *change[S, E]) error {
		for _, seat := range c.Seats.Where(sponsored) {
			if seat.Agent == agent {
				c.Issue(seat.Number) // nobody sees this token, and with a new key the agent can have it reissued
			} else {
				c.Revoke(seat.Number)
			}
			if !c.Over() {
				c.Announce(table.NoticeOf(table.NoticeExpelled, seat, ""))
			}
		}
		return nil
	})
	return err
}
