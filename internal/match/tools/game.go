package tools

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	api "github.com/gametable-mcp/gametable/gen/tableapi"

	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/player"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
	"github.com/gametable-mcp/gametable/internal/table"
)

// A game is a referee's commands as these tools need them, without its game's types.
type game interface {
	create(context.Context, match.Setup) (api.HostedTable, error)
	join(context.Context, *api.TableJoinInput) (api.TableJoinOutput, error)
	view(context.Context, *api.TableViewInput) (api.Table, error)
	move(context.Context, *api.TableMoveInput) (api.Table, error)
	manage(context.Context, *api.TableManageInput) (api.HostedTable, error)
	list(context.Context, match.Filter) (page []listed, more bool, err error)
	Watch(ctx context.Context, tableID string) (contract.Watch, error)
	Transcript(ctx context.Context, tableID string) ([]api.Exchange, error)
}

// listed is a table in a list.
type listed struct {
	api.Summary
	updated time.Time
	group   string
	// cursor continues the list of any game after this table.
	cursor string
}

// A translator turns these tools' arguments into one game's commands, and the results into replies.
type translator[S, V, M, E any] struct {
	*match.Referee[S, V, M, E]
	game     match.Game[S, V, M, E]
	registry *match.Registry
}

// Add lets the tools reach a game's tables.
func Add[S, V, M, E any](tools *Tools, game match.Game[S, V, M, E], referee *match.Referee[S, V, M, E]) {
	tools.games[game.Name] = translator[S, V, M, E]{referee, game, tools.registry}
}

func (g translator[S, V, M, E]) create(ctx context.Context, setup match.Setup) (reply api.HostedTable, _ error) {
	result, err := g.Create(ctx, setup, nil, nil)
	if err != nil {
		return reply, g.explain(err)
	}
	if reply, err = g.hostReport(ctx, result, 0); err != nil || !result.Seats.Has(player.Open) {
		return reply, err
	}
	reply.Invite, reply.URL, err = g.Invite(ctx, result.Table)
	return reply, err
}

func (g translator[S, V, M, E]) join(ctx context.Context, in *api.TableJoinInput) (reply api.TableJoinOutput, err error) {
	var result *match.Result[S]
	switch call := (match.Call{TableID: in.TableID}); {
	case in.Again && in.Seat == 0:
		result, err = g.Resume(ctx, call)
	case in.Again:
		result, err = g.Reissue(ctx, call, func(s match.Seat) bool { return in.Seat == s.Number })
	default:
		link := in.Link
		if _, credential, isURL := strings.Cut(link, "?link="); isURL {
			link = credential
		}
		result, err = g.Join(ctx, in.TableID, match.Joining{Seat: in.Seat, Name: in.Name, Link: link, Private: in.User})
	}
	if err != nil {
		return reply, g.explain(err)
	}
	hosted, err := g.hostReport(ctx, result, 0)
	if err != nil {
		return reply, err
	}
	reply.Table, reply.Token = hosted.Table, result.Tokens[result.Viewer]
	if len(result.Tokens) == 1 && result.Viewer != match.Onlooker {
		reply.Seats[result.Viewer-1].Token = "" // once is enough
	}
	return reply, nil
}

func (g translator[S, V, M, E]) view(ctx context.Context, in *api.TableViewInput) (reply api.Table, _ error) {
	if in.AtVersion != 0 && in.WaitSeconds > 0 {
		return reply, contract.InvalidArgument("wait_seconds", "The past does not change: give at_version or wait_seconds, not both.")
	}
	if in.State && g.game.Data == nil {
		return reply, contract.InvalidArgument("state", g.game.Title+" has its view in text alone. Leave out state.")
	}
	if in.AtVersion != 0 && in.Hint {
		return reply, contract.InvalidArgument("hint", "A hint is for the move that is due: give at_version or hint, not both.")
	}
	client, err := g.registry.Client(ctx)
	if err != nil {
		return reply, err
	}
	looking := match.Looking[S]{AtVersion: in.AtVersion, Until: awaitedBy[S](in), Patience: time.Duration(in.WaitSeconds * float64(time.Second))}
	result, err := g.Look(ctx, match.Call{TableID: in.TableID, Token: in.Token, Client: client}, looking)
	if err != nil {
		return reply, g.explain(err)
	}
	var hint *api.Hint
	if in.Hint {
		hint = new(api.Hint)
		if result, *hint, err = g.Hint(ctx, match.Call{TableID: in.TableID, Token: in.Token}); err != nil {
			return reply, g.explain(err)
		}
	}
	since := untold(result.Table)
	switch {
	case in.SinceVersion != nil:
		since = *in.SinceVersion
	case in.AtVersion != 0:
		since = result.Version - 1
	}
	if reply, err = g.report(ctx, result.Table, since); err != nil {
		return reply, err
	}
	reply.Hint = hint
	g.addUserURL(&reply, result.Table, result.Viewer, in.Token)
	if in.State {
		reply.State, err = g.data(result.Table)
	}
	switch {
	case in.AtVersion != 0:
		reply.Next = fmt.Sprintf("This is the table as it was at version %d. Leave out at_version to see it now.", result.Version)
	case result.TimedOut && in.WaitSeconds > 0:
		reply.Next = "The wait is over, and you can wait again. " + reply.Next
	}
	reply.Next = sentences(wordTrouble(result.Trouble), reply.Next)
	return reply, err
}

// awaitedBy returns what ends a call's wait.
func awaitedBy[S any](in *api.TableViewInput) func(*match.Table[S]) bool {
	offersAtFirst := math.MaxInt
	return func(t *match.Table[S]) bool {
		if in.SinceVersion != nil {
			return t.Version > *in.SinceVersion
		}
		offersAtFirst = min(offersAtFirst, t.Offers)
		return t.Over() || t.IsDue(t.Viewer) || t.IsAsked() && t.Offers > offersAtFirst
	}
}

// move tells the move and its answers, and of what came before only the notices, which nobody may miss.
func (g translator[S, V, M, E]) move(ctx context.Context, in *api.TableMoveInput) (reply api.Table, _ error) {
	client, err := g.registry.Client(ctx)
	if err != nil {
		return reply, err
	}
	call := match.Call{TableID: in.TableID, Token: in.Token, ExpectedVersion: in.ExpectedVersion, Client: client}
	result, err := g.Move(ctx, call, match.Moving[S, V, M]{Written: in.Move})
	if err != nil {
		return reply, g.explain(err)
	}
	if reply, err = g.report(ctx, result.Table, result.First-1); err != nil {
		return reply, err
	}
	reply.Next = sentences(result.Remark, wordTrouble(result.Trouble), reply.Next)
	earlier, err := g.History(ctx, result.Table, max(result.ActedBefore, result.ToldBefore), min(result.First-1, result.Announced))
	for i := range earlier.Actions { // an offer has been answered or has lapsed by now
		action := &earlier.Actions[i]
		action.Notices = slices.DeleteFunc(slices.Clone(action.Notices), func(n table.Notice) bool { return n.Kind == table.NoticeOffered })
	}
	reply.Events = append(earlier.Notices(), reply.Events...)
	return reply, err
}

func (g translator[S, V, M, E]) list(ctx context.Context, filter match.Filter) (page []listed, more bool, _ error) {
	tables, next, err := g.List(ctx, filter)
	for _, t := range tables {
		page = append(page, listed{g.summary(ctx, t), t.Updated, t.Group, t.Cursor})
	}
	return page, next != "", err
}
