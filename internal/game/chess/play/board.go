package play

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	api "github.com/gametable-mcp/gametable/gen/chessapi"
	"github.com/gametable-mcp/gametable/internal/game/chess/picture"
	"github.com/gametable-mcp/gametable/internal/game/chess/rules"
	"github.com/gametable-mcp/gametable/internal/game/chess/session"
	"github.com/gametable-mcp/gametable/internal/game/chess/words"
	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
)

// GetBoardState is the one read that asks a language model for a move that it owes.
func (h *Tools) GetBoardState(ctx context.Context, in *api.GetBoardStateInput) (shown contract.Reply[api.GetBoardStateOutput], err error) {
	call := CallAt(in.SessionID, in.PlayerToken)
	if call.Client, err = h.Registry.Client(ctx); err != nil {
		return shown, err
	}
	looking := match.Looking[session.State]{AtVersion: in.AtVersion, Until: turnOrNews(ctx), Patience: time.Duration(in.WaitSeconds) * time.Second}
	result, err := h.Referee.Look(ctx, call, looking)
	if err != nil {
		return shown, h.explain(ctx, in.SessionID, err)
	}
	s, err := session.Open(result.Table)
	if err != nil {
		return shown, err
	}
	at := viewpointOf(ctx, s.Table)
	out := api.GetBoardStateOutput{
		Turn: h.turn(ctx, s, result.Trouble, nil), Diagram: strings.TrimRight(s.Board.Position().Diagram(at.color), "\n"), Opening: s.Opening(),
		StartPosition: s.State.Start, AverageThinkingTime: averageThinkingTime(s),
	}
	if in.AtVersion > 0 {
		out.Next = pastVersion(in.AtVersion)
	}
	if out.PGN, out.Reviewed, err = h.AnnotatedPGN(ctx, s); err != nil {
		return shown, err
	}
	history, err := h.Referee.History(ctx, s.Table, 0, s.Announced)
	if err != nil {
		return shown, err
	}
	out.History = history.Notices()
	last := rules.NoMove
	if moves := s.Board.Moves(); len(moves) > 0 {
		last = moves[len(moves)-1]
		out.LastMove = last.String()
	}
	if in.Detail {
		out.UCIMoves, out.UCIHistory = uciMoves(s), s.State.Moves
		for ply := range s.Board.Plies() + 1 {
			out.Positions = append(out.Positions, s.Board.PositionAt(ply).FEN())
		}
		if recorded := s.State.Recorded; recorded != nil {
			out.Notes, out.LoadedPGN = fileNotes(recorded), recorded.Source
		}
	}
	if in.Image {
		png, err := picture.PNG(s.Board.Position(), at.color, last)
		if err != nil {
			return shown, err
		}
		shown.Extra = []mcp.Content{&mcp.ImageContent{MIMEType: "image/png", Data: png}}
	}
	shown.Data, shown.Text = out, boardText(s, at, &out)
	return shown, nil
}

// turnOrNews ends a wait once the caller is to move or has an offer, or the game is over.
// A caller that is unsure of its side waits for any change.
func turnOrNews(ctx context.Context) func(*session.Table) bool {
	var first *session.Table
	return func(t *session.Table) bool {
		first = cmp.Or(first, t)
		switch at := viewpointOf(ctx, t); {
		case t.Over():
			return true
		case at.unsure:
			return t.Version > first.Version
		default:
			return t.IsDue(session.SeatOf(at.color)) || t.Offers > first.Offers
		}
	}
}

func pastVersion(version int) string {
	return fmt.Sprintf("This is the game as it was at version %d. Leave out atVersion to see it now.", version)
}

func boardText(s *session.Game, at viewpoint, out *api.GetBoardStateOutput) string {
	headline := fmt.Sprintf("Game %s: you are %s against %s.", s.ID, at.color.Title(), rival(s.Table, at.color))
	if at.unsure {
		headline = fmt.Sprintf("Game %s between %s, seen from %s's side.", s.ID, bothSides(s.Table), at.color.Title())
	}
	if s.State.Recorded != nil {
		headline = fmt.Sprintf("Game %s between %s, from a PGN, seen from %s's side.", s.ID, bothSides(s.Table), at.color.Title())
	}
	var opening string
	if out.Opening != nil {
		opening = "Opening: " + out.Opening.ECO + " " + out.Opening.Name
	}
	last := replyLine(s, "played")
	if last == "" && out.LastMove != "" {
		last = s.State.Turn.Other().Title() + " played: " + s.LastMove()
	}
	return words.Paragraph(headline, out.Diagram, "Capitals are White's pieces.", opening, words.Paragraph(out.History...), last, describe(out.Turn)) + "\n\n" + out.PGN
}

// GetLegalMoves lists the moves of the side that is due.
func (h *Tools) GetLegalMoves(ctx context.Context, in *api.GetLegalMovesInput) (none contract.Reply[api.GetLegalMovesOutput], _ error) {
	s, err := h.Look(ctx, in.SessionID, in.PlayerToken, in.AtVersion)
	if err != nil {
		return none, err
	}
	p, at := s.Board.Position(), viewpointOf(ctx, s.Table)
	out := api.GetLegalMovesOutput{
		Summary: summary(s.Table, at), GameState: p.FEN(), InCheck: p.InCheck(),
		LegalMoves: legalMoves(s), UCIMoves: uciMoves(s), Next: next(s.Table, at),
	}
	if in.AtVersion > 0 {
		out.Next = pastVersion(in.AtVersion)
	}
	text := words.Paragraph(replyLine(s, "played"), "Current position: "+out.GameState, LegalLine(out.CurrentTurn, out.InCheck, out.LegalMoves), out.Next)
	return contract.Reply[api.GetLegalMovesOutput]{Data: out, Text: text}, nil
}
