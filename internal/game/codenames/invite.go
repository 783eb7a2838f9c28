package codenames

import (
	"context"
	"fmt"

	api "github.com/gametable-mcp/gametable/gen/codenamesapi"
	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
)

func (h *handler) CodenamesInvite(ctx context.Context, in *api.CodenamesInviteInput) (reply contract.Reply[api.CodenamesInviteOutput], err error) {
	seen, err := h.referee.Look(ctx, match.Call{TableID: in.GameID}, looking{})
	if err != nil {
		return reply, explain(err)
	}
	out := api.CodenamesInviteOutput{GameID: seen.ID, Version: seen.Version}
	out.Invite, out.URL, err = h.referee.Invite(ctx, seen.Table)
	if err != nil {
		return reply, explain(err)
	}
	out.Next = "A guest's client sends the invite as its bearer credential to call join_game, and from then on its player_token."
	if out.URL == "" {
		out.Next += " It works at any server on this store that was started with --http."
	} else {
		out.Next = "People open " + out.URL + " and choose a seat. " + out.Next
	}
	reply.Data, reply.Text = out, fmt.Sprintf("The invite to game %s is %s\n%s", seen.ID, out.Invite, out.Next)
	return reply, nil
}
