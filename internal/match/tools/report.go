package tools

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	api "github.com/gametable-mcp/gametable/gen/tableapi"

	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/player"
	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
)

// maxEvents bounds one reply, in lines.
const maxEvents = 200

// summary is a table as lists show it.
func (g translator[S, V, M, E]) summary(ctx context.Context, t *match.Table[S]) api.Summary {
	out := api.Summary{
		TableID: t.ID, Game: g.game.Name, Version: t.Version, Status: t.Status(), Due: t.Due, Host: t.IsHost,
		Result: t.Result, TurnSeconds: t.TurnSeconds, Rematch: t.Rematch, Help: t.Help, Unaided: t.Unaided(),
	}
	if t.Over() {
		out.EndReason = api.EndReason(t.Ending.Reason)
	}
	if since := t.AskedSince(); !since.IsZero() {
		out.AskedSince, out.Delay = since.UTC().Format("2006-01-02T15:04:05Z07:00"), t.Delay()
	}
	if deadline := t.Deadline(); !deadline.IsZero() {
		out.Deadline = deadline.UTC().Format("2006-01-02T15:04:05.000Z07:00")
	}
	if at := t.MayHandOverAt(); !at.IsZero() {
		out.HandOverAt = at.UTC().Format(time.RFC3339)
	}
	for i, s := range t.Seats {
		shown := api.Seat{
			Seat: s.Number, Name: cmp.Or(s.Name, s.KeptFor, s.DisplayName()), Player: playerShown(ctx, s, t.Me()),
			Role: s.Role, StandIns: s.StandIns, Expected: s.Expected, SecondsLeft: t.SecondsLeft(s.Number),
		}
		if t.Over() && t.Ending.Scores != nil {
			shown.Score = &t.Ending.Scores[i]
		}
		out.Seats = append(out.Seats, shown)
	}
	return out
}

func playerShown(ctx context.Context, seat, viewer match.Seat) string {
	who := caller.From(ctx)
	ours := !who.IsGuest() && seat.Agent == who.Agent
	switch {
	case seat.Player != player.Person:
		return string(seat.Player)
	case seat.Private && (ours || seat.Number == viewer.Number) && !caller.RequestOf(ctx).ForPerson:
		return user
	case seat.Number == viewer.Number, ours && (viewer.Number == match.Onlooker || viewer.Private):
		return "me"
	}
	return "other"
}

// report is a table as its viewer sees it, with the events after a version.
func (g translator[S, V, M, E]) report(ctx context.Context, t *match.Table[S], since int) (out api.Table, _ error) {
	out = api.Table{Summary: g.summary(ctx, t), Seat: t.Viewer}
	history, err := g.History(ctx, t, since, t.Version)
	if err != nil {
		return out, err
	}
	out.Events = history.Lines()
	if extra := len(out.Events) - maxEvents; extra > 0 {
		out.Events = slices.Replace(out.Events, 0, extra, fmt.Sprintf("(%d earlier events are left out; at_version reaches them.)", extra))
	}
	screen, err := g.screen(t)
	if err != nil {
		return out, err
	}
	if out.Review, err = g.Review(ctx, t); err != nil {
		return out, err
	}
	out.View, out.Next = screen.Text, next(ctx, t)
	if me := t.Me(); me.Player == player.Person && !t.Over() && (since == 0 || me.Acted == 0) {
		out.View = strings.TrimSpace(g.game.HowToPlay+"\n"+screen.Reference) + "\n\n" + out.View
	}
	if t.IsDue(t.Viewer) {
		prompt := screen.Prompt
		if prompt == "" && !t.Me().Private {
			prompt = "Your move."
		}
		out.LegalMoves, out.Next = screen.LegalMoves, sentences(whoseMove(t), prompt, "Call table_move.", timeLeft(t))
	}
	out.Next = sentences(g.game.WordOffer(t), out.Next)
	return out, nil
}

func (g translator[S, V, M, E]) screen(t *match.Table[S]) (match.Screen, error) {
	view, err := g.game.Rules.View(&t.State, t.Shown(), t.Over())
	if err != nil {
		return match.Screen{}, err
	}
	return g.game.Rules.Show(view, t.Seats), nil
}

func (g translator[S, V, M, E]) data(t *match.Table[S]) (json.RawMessage, error) {
	view, err := g.game.Rules.View(&t.State, t.Shown(), t.Over())
	if err != nil {
		return nil, err
	}
	return g.game.Data(view, t.Seats)
}

// hostReport hands over the tokens and links that a command issued.
func (g translator[S, V, M, E]) hostReport(ctx context.Context, result *match.Result[S], since int) (reply api.HostedTable, err error) {
	if reply.Table, err = g.report(ctx, result.Table, since); err != nil {
		return reply, err
	}
	for seat, token := range result.Tokens {
		reply.Seats[seat-1].Token = token
		g.addUserURL(&reply.Table, result.Table, seat, token)
		if result.Seats.At(seat).Private && g.game.ViewTool != "" && contract.ShowsApps(ctx) {
			reply.Next = sentences(reply.Next, fmt.Sprintf("%s with the token of seat %d draws the user's board in this chat.", g.game.ViewTool, seat))
		}
	}
	for _, link := range result.Links { // one at most
		reply.Link, reply.URL = link, g.registry.PageURL(g.game.Name, result.ID, "link", link)
	}
	return reply, nil
}

// untold returns the version after which a table's viewer has yet to be told what happened.
func untold[S any](t *match.Table[S]) int {
	if t.Viewer == match.Onlooker {
		return max(0, t.Version-match.RecentVersions)
	}
	return max(t.Me().Told, t.Me().Acted)
}

func timeLeft[S any](t *match.Table[S]) string {
	deadline := t.Deadline()
	if deadline.IsZero() {
		return ""
	}
	return fmt.Sprintf("You have %d seconds.", max(0, int(time.Until(deadline).Round(time.Second).Seconds())))
}

func sentences(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " ")
}
