// Package play has chess's own tools for a game. Each translates its arguments
// into one command of the referee, and the result into its reply.
package play

import (
	"context"

	api "github.com/gametable-mcp/gametable/gen/chessapi"
	"github.com/gametable-mcp/gametable/internal/game"
	"github.com/gametable-mcp/gametable/internal/game/chess/coach/profile"
	"github.com/gametable-mcp/gametable/internal/game/chess/computer"
	"github.com/gametable-mcp/gametable/internal/game/chess/rules"
	"github.com/gametable-mcp/gametable/internal/game/chess/session"
	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/protocol/caller"
)

// Tools are the handlers for a game.
type Tools struct {
	game.Services
	Referee   session.Referee
	Opponents *computer.Opponents
	// Plan returns where an adaptive opponent steers in a new game.
	Plan func(context.Context, *api.CreateChessGameInput) (profile.Plan, error)
	// AnnotatedPGN returns a game's PGN with what its review says, and whether that is of all its moves.
	AnnotatedPGN func(context.Context, *session.Game) (pgn string, reviewed bool, err error)
	// Tournaments returns the calling agent's latest.
	Tournaments func(context.Context) ([]api.TournamentBrief, error)
}

// CallAt returns a call of these tools, at which somebody who plays alone needs no token.
func CallAt(id, token string) match.Call {
	return match.Call{TableID: id, Token: token, ImplySeat: true}
}

// Look returns a game at an earlier version or, for 0, as it is once an engine has made any move that it owes. It asks no language model.
func (h *Tools) Look(ctx context.Context, id, token string, version int) (*session.Game, error) {
	result, err := h.Referee.Look(ctx, CallAt(id, token), match.Looking[session.State]{AtVersion: version})
	if err != nil {
		return nil, h.explain(ctx, id, err)
	}
	return session.Open(result.Table)
}

// LookForHelp is Look for a hint, an analysis or a review, which a rated game has only once it is over.
func (h *Tools) LookForHelp(ctx context.Context, id, token string, version int) (*session.Game, error) {
	now, err := h.Look(ctx, id, token, 0)
	switch {
	case err != nil:
		return nil, err
	case now.Unaided():
		return nil, ErrState(id, now.WhyUnaided())
	}
	if err := h.CheckUnseated(ctx); err != nil {
		return nil, err
	}
	if version == 0 {
		return now, nil
	}
	return h.Look(ctx, id, token, version)
}

// CheckUnseated refuses help with any position to an agent that is in the middle of a rated game.
func (h *Tools) CheckUnseated(ctx context.Context) error {
	err := h.Referee.CheckUnseated(ctx)
	if refusal, _ := match.RefusalIn[session.State](err); refusal != nil {
		return ErrState("", refusal.Fact)
	}
	return err
}

// A viewpoint is the side from which a reply shows a game. It grants nothing.
type viewpoint struct {
	color rules.Color
	// unsure is set if the agent holds both sides or neither, and gave no token to say which is asking.
	unsure bool
}

func viewpointOf(ctx context.Context, t *session.Table) viewpoint {
	who := caller.From(ctx)
	held := t.Seats.HeldBy(who.Agent)
	free, isFree := session.FreeSide(t)
	switch {
	case t.Viewer != match.Onlooker:
		return viewpoint{color: session.SideAt(t.Viewer)}
	case t.State.Recorded != nil:
		return viewpoint{color: session.HostSide(t)}
	case who.IsGuest() && isFree:
		return viewpoint{color: free}
	case who.IsGuest():
		return viewpoint{color: session.HostSide(t).Other()}
	case len(held) == 1:
		return viewpoint{color: session.SideAt(held[0].Number)}
	}
	return viewpoint{color: session.HostSide(t), unsure: true}
}

func computerToMove(t *session.Table) bool {
	return t.DueSeats().At(1).Number != 0 && session.SeatAt(t, t.State.Turn).Player.Automatic()
}
