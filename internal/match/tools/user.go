package tools

import (
	"fmt"
	"slices"
	"strings"

	api "github.com/gametable-mcp/gametable/gen/tableapi"

	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/player"
	"github.com/gametable-mcp/gametable/internal/table"
)

// user is the player who is the person in the caller's chat: a private seat, whose moves the caller relays.
const user = "user"

// occupantFor reads a player as callers write it.
func occupantFor(written, name string) (table.Occupant, error) {
	if strings.EqualFold(written, user) {
		return table.Occupant{Player: player.Person, Name: name, Private: true}, nil
	}
	spec, err := player.Parse(written)
	if err != nil {
		return table.Occupant{}, match.BadSetup("%v", err)
	}
	return table.Occupant{Player: spec, Name: name}, nil
}

// markModels notes that where there is a user, "me" is the chat's model, whose secrets no form or frame may show.
func markModels(seats []table.Occupant) {
	if !slices.ContainsFunc(seats, func(s table.Occupant) bool { return s.Private }) {
		return
	}
	for i, seat := range seats {
		seats[i].LLM = seat.Player == player.Person && !seat.Private
	}
}

// addUserURL gives a reply the page of the seat that a token holds, if that is a user's.
func (g translator[S, V, M, E]) addUserURL(reply *api.Table, t *match.Table[S], seat int, token string) {
	if t.Seats.At(seat).Private && !t.Over() {
		reply.Seats[seat-1].URL = g.registry.UserURL(g.game.Name, t.ID, token)
	}
}

// chatSeats returns the viewer's seat and those that its agent holds besides, if one of them is a user's.
func chatSeats[S any](t *match.Table[S]) match.Seats {
	held := t.Seats.HeldBy(t.Me().Agent)
	if !slices.ContainsFunc(held, func(s match.Seat) bool { return s.Private }) {
		return nil
	}
	return held
}

// whoseMove says what a chat's model must mind when the viewer is due.
func whoseMove[S any](t *match.Table[S]) string {
	switch {
	case t.Me().Private && t.Withheld():
		return "This is the user's seat, and only their url shows its secrets: ask for their move, and send what they say."
	case t.Me().Private:
		return "This is the user's seat: show them the position, ask for their move, and send what they say."
	case t.Withheld():
		return "This reply leaves out the seat's secrets; table_view shows them."
	case t.HasSecrets(t.Viewer) && len(chatSeats(t)) > 0:
		return "Tell the user nothing that only this seat knows."
	}
	return ""
}

// partnerDue says what to do when another seat of the viewer's chat is due. Otherwise it returns "".
func partnerDue[S any](t *match.Table[S]) string {
	due := chatSeats(t).First(func(s match.Seat) bool { return t.IsDue(s.Number) })
	switch {
	case due.Number == match.Onlooker:
		return ""
	case due.Private:
		return fmt.Sprintf("That is the user: ask for their move, and send it to table_move with the token of seat %d. "+
			"If they move on their page, table_view with wait_seconds 45 waits for it.", due.Number)
	case t.HasSecrets(due.Number):
		return fmt.Sprintf("That is you: with the token of seat %d, table_view shows your view, and table_move moves.", due.Number)
	}
	return fmt.Sprintf("That is you: call table_move with the token of seat %d.", due.Number)
}
