package chess

import (
	"context"
	"slices"
	"time"

	api "github.com/gametable-mcp/gametable/gen/chessapi"
	"github.com/gametable-mcp/gametable/internal/game"
	"github.com/gametable-mcp/gametable/internal/game/chess/engine/book"
	"github.com/gametable-mcp/gametable/internal/game/chess/session"
	"github.com/gametable-mcp/gametable/internal/table"
)

// An observer sends the notifications and takes the measurements of each commit.
type observer struct{ game.Services }

func (o observer) committed(ctx context.Context, t *session.Table, action table.Action[session.Event], ended bool) {
	var computed *session.Reply // how the computer found this version's move, if it made one
	if slices.ContainsFunc(action.Events, func(e session.Event) bool { return e.Move != "" }) {
		computed = t.State.Reply
	}
	if computed != nil {
		o.Metrics.Thought(session.Mover(t, t.State.Turn.Other()), time.Duration(computed.Seconds*float64(time.Second)))
	}
	if t.Rated { // no client is its owner
		return
	}
	g, err := session.Open(t)
	if err != nil {
		return
	}
	o.announce(ctx, g, computed)
	if ended && t.Ending.Scores != nil {
		o.countResult(g)
	}
}

func (o observer) announce(ctx context.Context, g *session.Game, computed *session.Reply) {
	fen, outcome := g.Board.Position().FEN(), session.OutcomeOf(g.Table)
	if computed != nil {
		api.AIMoveNotification.Send(ctx, o.Notifier, g.Owner, api.AIMovePayload{
			SessionID: g.ID, Version: g.Version, Move: g.LastMove(), GameState: fen, ThinkingTime: computed.Seconds,
			Evaluation: g.Evaluation(), GameStatus: outcome.Status(), Fallback: computed.Fallback, Timestamp: int(g.Updated.UnixMilli()),
		})
	}
	api.GameStateNotification.Send(ctx, o.Notifier, g.Owner, api.GameStatePayload{
		SessionID: g.ID, Version: g.Version, GameState: fen, Status: outcome.Status(),
		MovesPlayed: g.Board.Plies(), Winner: outcome.Winner(), Reason: outcome.Reason,
	})
}

// countResult counts the result of the host's opponent: the computer, or the caller who joined.
func (o observer) countResult(g *session.Game) {
	side := session.HostSide(g.Table).Other()
	name, _ := session.OpponentAt(g.Table, side)
	opening, _ := book.Standard().Opening(g.Board)
	o.Metrics.Result(string(name), string(session.OutcomeOf(g.Table).For(side)), opening.Name, g.Board.Plies())
}
