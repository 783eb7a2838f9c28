package study

import (
	"context"
	"errors"
	"fmt"

	api "github.com/gametable-mcp/gametable/gen/chessapi"
	"github.com/gametable-mcp/gametable/gen/tableapi"
	"github.com/gametable-mcp/gametable/internal/game/chess/coach"
	"github.com/gametable-mcp/gametable/internal/game/chess/opponents/opponent"
	"github.com/gametable-mcp/gametable/internal/game/chess/play"
	"github.com/gametable-mcp/gametable/internal/game/chess/rules"
	"github.com/gametable-mcp/gametable/internal/game/chess/session"
	"github.com/gametable-mcp/gametable/internal/game/chess/words"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
)

// A subject is what is analyzed: a game, or a bare position, which has no session.
type subject struct {
	Board   *rules.Game
	id      string
	version int
}

func (h *Tools) subjectOf(ctx context.Context, in *api.AnalyzePositionInput) (none subject, _ error) {
	switch {
	case in.FEN == "" && in.SessionID == "":
		return none, contract.InvalidArgument("sessionId", "Missing required field: sessionId. Give a game's sessionId, or a position as fen.")
	case in.FEN == "":
		s, err := h.Games.LookForHelp(ctx, in.SessionID, in.PlayerToken, in.AtVersion)
		if err != nil {
			return none, err
		}
		if s.Board.Ending() != rules.NotEnded { // a resigned game's last position is still worth a look
			return none, play.ErrEnded(s.Table)
		}
		return subject{s.Board, s.ID, s.Version}, nil
	case in.SessionID != "" || in.PlayerToken != "" || in.AtVersion > 0:
		return none, contract.InvalidArgument("fen", "A fen stands by itself: give it without sessionId, playerToken and atVersion.")
	}
	if err := h.Games.CheckUnseated(ctx); err != nil {
		return none, err
	}
	board, err := session.BoardAt(in.FEN)
	if err != nil {
		return none, err
	}
	if ending := board.Ending(); ending != rules.NotEnded {
		return none, api.ErrInvalidFEN(fmt.Sprintf("There is nothing to analyze: in this position the game is over by %s (%s).", ending, board.Result()))
	}
	return subject{Board: board}, nil
}

// moveIn reads a move in a position that need not be a game's, or refuses with INVALID_MOVE.
func moveIn(p *rules.Position, written string) (rules.Move, error) {
	m, err := p.ParseMove(written)
	refused, ok := errors.AsType[*rules.MoveError](err)
	if !ok {
		return m, err
	}
	return m, play.ErrMove(p, written, refused, "")
}

// AnalyzePosition gives the best lines in a game or a position.
func (h *Tools) AnalyzePosition(ctx context.Context, in *api.AnalyzePositionInput) (none contract.Reply[api.AnalyzePositionOutput], _ error) {
	s, err := h.subjectOf(ctx, in)
	if err != nil {
		return none, err
	}
	p := s.Board.Position()
	options := coach.AnalysisOptions{Depth: in.Depth, Lines: in.Lines, Progress: func(a coach.Analysis) {
		contract.Progress(ctx, float64(a.Depth), float64(in.Depth), fmt.Sprintf("Depth %d: %s %s", a.Depth, a.Score, a.Lines[0].Text))
	}}
	if in.Move != "" {
		if options.Move, err = moveIn(p, in.Move); err != nil {
			return none, err
		}
	}
	panel, err := h.poll(ctx, s.Board, in.Consult)
	if err != nil {
		return none, err
	}
	options.Proposals = panel.moves
	var a coach.Analysis
	if err := h.advise(ctx, func(w *opponent.Worker) error {
		a = coach.Analyze(ctx, w, s.Board, options)
		return nil
	}); err != nil {
		return none, err
	}
	out := api.AnalyzePositionOutput{
		SessionID: s.id, Version: s.version, GameState: p.FEN(), CurrentTurn: session.Shown(p.Turn()),
		BestMove: a.Lines[0].SAN[0], Evaluation: a.Score.Pawns(), MateIn: a.Score.MateIn(), Verdict: a.Verdict,
		Facts: coach.Sentences(a.Facts), Claims: shownClaims(a.Facts), Lines: contract.Each(a.Lines, shownLine),
		Depth: a.Depth, RequestedDepth: in.Depth, Nodes: int(a.Nodes), Seconds: words.Seconds(a.Elapsed.Seconds()),
	}
	var answer, consulted, shortfall string
	if j := a.Judgement; j != nil {
		out.Candidate = &api.Candidate{Line: shownLine(j.Line), Judgement: j.Word(), Explanation: j.Text}
		answer, out.Claims = j.Text, append(out.Claims, shownClaims(j.Claims)...)
	}
	if len(in.Consult) > 0 {
		out.Consultation, consulted = panel.report(p, a)
	}
	if a.Depth < in.Depth {
		shortfall = fmt.Sprintf("The search stopped at depth %d of the %d asked for.", a.Depth, in.Depth)
	}
	text := words.Paragraph(answer, fmt.Sprintf("Best move for %s: %s", p.Turn().Title(), out.BestMove), a.String(), consulted, shortfall, "Position: "+out.GameState)
	return contract.Reply[api.AnalyzePositionOutput]{Data: out, Text: text}, nil
}

func shownLine(line coach.Line) api.Line {
	return api.Line{Move: line.SAN[0], Evaluation: line.Score.Pawns(), MateIn: line.Score.MateIn(), Moves: line.SAN}
}

// shownClaims leaves out the plain facts, which need no line.
func shownClaims(claims []coach.Claim) (shown []api.Claim) {
	for _, c := range claims {
		if c.Kind != coach.Fact {
			shown = append(shown, api.Claim{Kind: string(c.Kind), Text: c.Text, FEN: c.FEN, Moves: c.Moves})
		}
	}
	return shown
}

// GetMoveHint advises the side that is due.
func (h *Tools) GetMoveHint(ctx context.Context, in *api.GetMoveHintInput) (none contract.Reply[api.GetMoveHintOutput], _ error) {
	s, err := h.Games.LookForHelp(ctx, in.SessionID, in.PlayerToken, 0)
	if err != nil {
		return none, err
	}
	if s.Over() {
		return none, play.ErrEnded(s.Table)
	}
	level := coach.Level(in.HintLevel)
	if in.HintLevel == api.HintLevelNudge {
		level = coach.Beginner
	}
	hint, err := h.suggest(ctx, s.Board, level)
	if err != nil {
		return none, err
	}
	out := api.GetMoveHintOutput{
		SessionID: s.ID, Version: s.Version, GameState: s.Board.Position().FEN(), CurrentTurn: session.Shown(s.State.Turn),
		HintLevel: string(in.HintLevel),
	}
	if in.HintLevel == api.HintLevelNudge {
		out.Explanation = hint.Nudge
		return contract.Reply[api.GetMoveHintOutput]{Data: out, Text: fmt.Sprintf("A nudge for %s: %s", s.State.Turn.Title(), hint.Nudge)}, nil
	}
	out.Move, out.UCI, out.Explanation, out.Claims = hint.SAN, hint.Move.String(), hint.Text, shownClaims(hint.Claims)
	for _, motif := range hint.Motifs {
		out.Motifs = append(out.Motifs, string(motif))
	}
	text := words.Paragraph(fmt.Sprintf("Hint for %s: %s", s.State.Turn.Title(), hint.SAN), hint.Text)
	return contract.Reply[api.GetMoveHintOutput]{Data: out, Text: text}, nil
}

// Hint is the table tools' hint.
func (h *Tools) Hint(ctx context.Context, v session.View) (tableapi.Hint, error) {
	hint, err := h.suggest(ctx, v.Board, coach.Intermediate)
	return tableapi.Hint{Nudge: hint.Nudge, Move: hint.SAN, Reason: hint.Text}, err
}

func (h *Tools) suggest(ctx context.Context, board *rules.Game, level coach.Level) (hint coach.Hint, err error) {
	err = h.advise(ctx, func(w *opponent.Worker) (err error) {
		hint, err = coach.Suggest(ctx, w, board, level)
		return err
	})
	return hint, err
}
