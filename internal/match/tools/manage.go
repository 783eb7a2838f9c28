package tools

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	api "github.com/gametable-mcp/gametable/gen/tableapi"

	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/player"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
)

func (g translator[S, V, M, E]) manage(ctx context.Context, in *api.TableManageInput) (reply api.HostedTable, err error) {
	call := match.Call{TableID: in.TableID, Token: in.Token, ExpectedVersion: in.ExpectedVersion}
	switch in.Command {
	case api.CommandInvite:
		reply, err = g.invite(ctx, call)
	case api.CommandRematch:
		reply, err = g.rematch(ctx, call, in.Mix)
	case api.CommandDelete:
		reply.Summary, err = g.Delete(ctx, call, func(t *match.Table[S]) api.Summary { return g.summary(ctx, t) })
		reply.Next = "The game and its history are deleted."
	default:
		reply, err = g.change(ctx, call, in)
	}
	return reply, g.explain(err)
}

func (g translator[S, V, M, E]) change(ctx context.Context, call match.Call, in *api.TableManageInput) (reply api.HostedTable, err error) {
	var result *match.Result[S]
	switch in.Command {
	case api.CommandResign:
		result, err = g.Resign(ctx, call)
	case api.CommandEnd:
		result, err = g.End(ctx, call)
	case api.CommandRemove:
		result, err = g.Remove(ctx, call, in.Seat)
	case api.CommandSeatLink:
		result, err = g.Link(ctx, call, in.Seat)
	case api.CommandWithdrawInvite:
		result, err = g.WithdrawInvite(ctx, call)
	case api.CommandReplace:
		successor, unknown := occupantFor(cmp.Or(in.Player, string(player.Bot)), "")
		if unknown != nil {
			return reply, unknown
		}
		result, err = g.Replace(ctx, call, in.Seat, successor)
	}
	if err != nil {
		return reply, err
	}
	if len(result.Tokens) > 0 { // the new seat has been told nothing yet
		return g.hostReport(ctx, result, 0)
	}
	return g.hostReport(ctx, result, result.First-1)
}

func (g translator[S, V, M, E]) invite(ctx context.Context, call match.Call) (reply api.HostedTable, _ error) {
	result, err := g.Look(ctx, call, match.Looking[S]{})
	if err != nil {
		return reply, err
	}
	if reply.Invite, reply.URL, err = g.Invite(ctx, result.Table); err != nil {
		return reply, err
	}
	reply.Table, err = g.report(ctx, result.Table, result.Version)
	return reply, err
}

func (g translator[S, V, M, E]) rematch(ctx context.Context, call match.Call, mix bool) (reply api.HostedTable, _ error) {
	result, err := g.Rematch(ctx, call, mix)
	if err != nil {
		return reply, err
	}
	if reply.Table, err = g.report(ctx, result.Table, 0); err != nil {
		return reply, err
	}
	g.addUserURL(&reply.Table, result.Table, result.Viewer, call.Token)
	reply.Next = sentences("This is the rematch: use its table_id, with the same token.", reply.Next)
	return reply, err
}

// checkArguments refuses an argument that the command lacks, or would ignore.
func checkArguments(in *api.TableManageInput) error {
	is := func(commands ...api.Command) bool { return slices.Contains(commands, in.Command) }
	aboutSeat := is(api.CommandRemove, api.CommandReplace, api.CommandSeatLink)
	unused := func(field string) error {
		return contract.InvalidArgument(field, fmt.Sprintf("The command %s takes no %s: leave it out.", in.Command, field))
	}
	switch {
	case aboutSeat && in.Seat == 0:
		return contract.InvalidArgument("seat", fmt.Sprintf("Missing required field: seat. The command %s needs it.", in.Command))
	case !aboutSeat && in.Seat != 0:
		return unused("seat")
	case in.Player != "" && !is(api.CommandReplace):
		return unused("player")
	case in.Mix && !is(api.CommandRematch):
		return unused("mix")
	case in.ExpectedVersion != 0 && is(api.CommandInvite, api.CommandRematch, api.CommandDelete):
		return unused("expected_version")
	}
	return nil
}
