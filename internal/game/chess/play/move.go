package play

import (
	"context"
	"fmt"

	api "github.com/gametable-mcp/gametable/gen/chessapi"
	"github.com/gametable-mcp/gametable/internal/game/chess/rules"
	"github.com/gametable-mcp/gametable/internal/game/chess/session"
	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
)

// MakeChessMove commits the caller's move before the computer thinks, so that a
// call which is cut off loses only the reply.
func (h *Tools) MakeChessMove(ctx context.Context, in *api.MakeChessMoveInput) (none contract.Reply[api.MakeChessMoveOutput], err error) {
	call := CallAt(in.SessionID, in.PlayerToken)
	call.ExpectedVersion = in.ExpectedVersion
	if call.Client, err = h.Registry.Client(ctx); err != nil {
		return none, err
	}
	result, err := h.Referee.Move(ctx, call, match.Moving[session.State, session.View, session.Move]{
		Written: in.Move,
		Read: func(v session.View) (session.Move, error) {
			m, err := readMove(v.Board.Position(), in)
			return session.Move{Move: m}, session.Illegal(err)
		},
		Repeats: func(t *session.Table) bool { return repeats(t, in) },
	})
	if err != nil {
		return none, h.explainMove(ctx, in, err)
	}
	g, err := session.Open(result.Table)
	if err != nil {
		return none, err
	}
	if result.Note == match.OfferNote {
		happened, err := h.Referee.History(ctx, g.Table, result.First-1, g.Version)
		out := api.MakeChessMoveOutput{Turn: h.turn(ctx, g, result.Trouble, happened.Lines()), Move: in.Move}
		return answer(ctx, g, out, out.Turn), err
	}
	played, notices, err := h.callersMove(ctx, in, result)
	if err != nil {
		return none, err
	}
	out := api.MakeChessMoveOutput{Turn: h.turn(ctx, g, result.Trouble, notices), Move: played}
	return answer(ctx, g, out, out.Turn, "Move executed: "+played, replyLine(g, "responds")), nil
}

func readMove(p *rules.Position, in *api.MakeChessMoveInput) (rules.Move, error) {
	if role, given := rules.ParseRole(string(in.Promotion)); given {
		return p.ParsePromotion(in.Move, role)
	}
	return p.ParseMove(in.Move)
}

// repeats reports whether a move is the last one of the game, sent again.
func repeats(t *session.Table, in *api.MakeChessMoveInput) bool {
	g, err := session.Open(t)
	last := len(t.State.Moves) - 1
	forOtherVersion := in.ExpectedVersion != 0 && in.ExpectedVersion != t.Version-1
	if err != nil || last < t.State.Given || forOtherVersion || !computerToMove(t) {
		return false
	}
	m, err := readMove(g.Board.PositionAt(last), in)
	return err == nil && m == g.Board.Moves()[last]
}

// callersMove returns the caller's move in SAN, and tells what came of an earlier call that was cut off.
func (h *Tools) callersMove(ctx context.Context, in *api.MakeChessMoveInput, result *session.Result) (san string, notices []string, _ error) {
	if result.Note != "" && !result.CaughtUp {
		return result.Note, nil, nil
	}
	moved, err := h.Look(ctx, in.SessionID, in.PlayerToken, result.First)
	if err != nil {
		return "", nil, err
	}
	san = moved.LastMove()
	if !result.CaughtUp {
		return san, []string{fmt.Sprintf("You had already played %s, so it was not played again.", san)}, nil
	}
	other, owed := session.Mover(moved.Table, moved.State.Turn), moved.SAN(moved.Board.Plies()-1)
	return san, []string{fmt.Sprintf("Before your move, %s made the move that it owed: %s.", other, owed)}, nil
}

// ResignChessGame gives up the caller's side.
func (h *Tools) ResignChessGame(ctx context.Context, in *api.ResignChessGameInput) (none contract.Reply[api.Turn], _ error) {
	call := CallAt(in.SessionID, in.PlayerToken)
	call.ExpectedVersion = in.ExpectedVersion
	result, err := h.Referee.Resign(ctx, call)
	if err != nil {
		return none, h.explain(ctx, in.SessionID, err)
	}
	g, err := session.Open(result.Table)
	if err != nil {
		return none, err
	}
	said := "You have resigned."
	if !g.Over() {
		said = "You have left your side, since the game had not started."
	}
	turn := h.turn(ctx, g, nil, nil)
	return answer(ctx, g, turn, turn, said), nil
}
