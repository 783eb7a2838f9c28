package play

import (
	"context"
	"fmt"
	"strings"
	"time"

	api "github.com/gametable-mcp/gametable/gen/chessapi"
	"github.com/gametable-mcp/gametable/internal/game/chess/session"
	"github.com/gametable-mcp/gametable/internal/game/chess/words"
	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
)

func summary(t *session.Table, at viewpoint) api.Summary {
	outcome := session.OutcomeOf(t)
	out := api.Summary{
		SessionID: t.ID, Version: t.Version, WhiteName: t.Seats[0].Name, BlackName: t.Seats[1].Name, StandIns: t.Seats.StandIns(),
		PlayerColor: session.Shown(at.color), CurrentTurn: session.Shown(t.State.Turn), MovesPlayed: len(t.State.Moves), TournamentID: t.Group,
		GameStatus: outcome.Status(), Winner: outcome.Winner(), Result: string(outcome.Result), Reason: outcome.Reason,
	}
	out.AIOpponent, out.Difficulty = session.OpponentAt(t, at.color.Other())
	if t.Offer.Word != "" {
		out.Offer = &api.Offer{Kind: api.OfferKind(t.Offer.Word), By: session.Shown(session.SideAt(t.Offer.Seat))}
	}
	if t.Clock.Initial > 0 {
		out.Clock = &api.Clock{White: t.SecondsLeft(1), Black: t.SecondsLeft(2), Increment: int(t.Clock.Increment.Seconds())}
		if t.Running.Seat != 0 {
			out.Clock.Running = session.Shown(session.SideAt(t.Running.Seat))
		}
	}
	if side, free := session.FreeSide(t); free {
		out.OpenSeat = session.Shown(side)
	}
	return out
}

func listed(ctx context.Context, t *session.Table) api.Listed {
	return api.Listed{Summary: summary(t, viewpointOf(ctx, t)), CreatedAt: t.Created.Format(time.RFC3339), UpdatedAt: t.Updated.Format(time.RFC3339)}
}

func sessionOf(g *session.Game, at viewpoint) api.Session {
	p := g.Board.Position()
	out := api.Session{
		Summary: summary(g.Table, at), GameState: p.FEN(), InCheck: p.InCheck(), MoveHistory: g.Board.SANs(),
		Evaluation: g.Evaluation(), Seeded: g.Seed != "", Unaided: g.Unaided(), Help: g.Help, Recorded: g.State.Recorded != nil,
	}
	out.Status = out.GameStatus
	if does := g.State.Plan.String(); does != "" {
		out.Steering = fmt.Sprintf("Going by your profile, %s %s.", session.Mover(g.Table, session.HostSide(g.Table).Other()), does)
	}
	if how := g.State.Reply; how != nil {
		out.AIResponse, out.MoveTime, out.Fallback = g.LastMove(), how.Seconds, how.Fallback
	}
	return out
}

// turn returns all that the caller needs for its next move. Trouble may be nil.
func (h *Tools) turn(ctx context.Context, g *session.Game, trouble *match.Trouble, notices []string) api.Turn {
	if trouble != nil {
		notices = append(notices, contract.Worded(ctx, h.errTrouble(ctx, g.Table, trouble)))
	}
	at := viewpointOf(ctx, g.Table)
	return api.Turn{
		Session: sessionOf(g, at), YourTurn: g.IsDue(session.SeatOf(at.color)) && !computerToMove(g.Table),
		LegalMoves: legalMoves(g), Notice: strings.Join(notices, " "), Next: next(g.Table, at),
	}
}

func resourceOf(ctx context.Context, g *session.Game, view api.Session) *api.GameSessionResource {
	return &api.GameSessionResource{Session: view, AgentID: caller.From(ctx).Agent, AverageThinkingTime: averageThinkingTime(g)}
}

func averageThinkingTime(s *session.Game) float64 {
	return words.Seconds(s.State.Thinking / float64(max(s.State.Replies, 1)))
}

func legalMoves(s *session.Game) []string {
	if s.Over() {
		return nil
	}
	p := s.Board.Position()
	return p.SortedSANs(p.LegalMoves())
}

// uciMoves returns the legal moves in UCI notation, in the order of legalMoves.
func uciMoves(s *session.Game) (moves []string) {
	p, bySAN := s.Board.Position(), map[string]string{}
	for _, m := range p.LegalMoves() {
		bySAN[p.SAN(m)] = m.String()
	}
	for _, san := range legalMoves(s) {
		moves = append(moves, bySAN[san])
	}
	return moves
}
