package codenames

import (
	"context"

	api "github.com/gametable-mcp/gametable/gen/codenamesapi"
	"github.com/gametable-mcp/gametable/internal/game/codenames/rules"
	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/player"
	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
)

func (h *handler) CodenamesScreen(ctx context.Context, in *api.CodenamesScreenInput) (reply contract.Reply[api.CodenamesScreenOutput], _ error) {
	seen, err := h.referee.Look(ctx, match.Call{TableID: in.GameID, Token: in.PlayerToken}, looking{})
	if err != nil {
		return reply, explain(err)
	}
	t, who := seen.Table, caller.From(ctx)
	if !isUser(t.Me()) {
		t = asOnlooker(t)
	}
	s, err := h.sceneSince(ctx, t, 0)
	if err != nil {
		return reply, err
	}
	if contract.ShowsApps(ctx) { // the client keeps this tool from its model, so a private seat may see its key
		s.View = t.State.View(t.Viewer, t.Over())
	}
	reply.Data = api.CodenamesScreenOutput{
		Summary: s.summary(), You: s.Me, Players: s.Players, CanStart: s.CanStart(), CanJoin: hasRoom(t), CreatedByYou: t.Owner == who.Agent,
		Board: s.board(), History: s.events, Pointing: s.Pointing,
	}
	if !who.IsGuest() { // all who hold an invite are one agent, and none may have a token reissued
		reply.Data.YourPlayerIDs = idsOf(t.Seats.HeldBy(who.Agent).Where(isUser))
	}
	reply.Text = s.say(publicScene(t).Board())
	return reply, nil
}

func isUser(seat match.Seat) bool { return seat.Player == player.Person && !seat.LLM }

// hasRoom counts on a lobby to grow.
func hasRoom(t *gameTable) bool {
	grows := t.Lobby && t.Waiting && len(t.Seats) < rules.MaxPlayers
	return !t.Over() && (grows || t.Seats.Has(player.Open))
}

// offerLink returns where the person in a private seat sees their own view,
// and has the scene say so. For any other seat it returns "".
func (h *handler) offerLink(s *scene, token string) string {
	if s.Me == nil || !s.Me.Private {
		return ""
	}
	url := h.Registry.UserURL(name, s.ID, token)
	if url == "" {
		return ""
	}
	s.next += " The person sees their own view, and can move, at " + url + " (pass it on; never open it yourself)."
	return url
}
