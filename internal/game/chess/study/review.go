package study

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	api "github.com/gametable-mcp/gametable/gen/chessapi"
	"github.com/gametable-mcp/gametable/internal/game/chess/coach"
	"github.com/gametable-mcp/gametable/internal/game/chess/opponents/opponent"
	"github.com/gametable-mcp/gametable/internal/game/chess/play"
	"github.com/gametable-mcp/gametable/internal/game/chess/rules"
	"github.com/gametable-mcp/gametable/internal/game/chess/session"
	"github.com/gametable-mcp/gametable/internal/game/chess/words"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
	"github.com/gametable-mcp/gametable/internal/store"
	"github.com/gametable-mcp/gametable/internal/table"
)

// annotator signs the coach's comments, which may stand among somebody else's.
const annotator = "gametable"

// notes are stored beside a game, and not in it, so that a review makes no version.
type notes struct {
	// Moves are those that were reviewed, in UCI notation. The game may since have gone on, or back.
	Moves  []string     `json:"moves"`
	Review coach.Review `json:"review"`

	version int64
}

// covers reports whether the review is of exactly a game's moves.
func (n *notes) covers(s *session.State) bool { return n.version > 0 && slices.Equal(n.Moves, s.Moves) }

// lapsesIn returns the lapses among the reviewed moves that a game still has.
func (n *notes) lapsesIn(s *session.State) []coach.Lapse {
	return slices.DeleteFunc(slices.Clone(n.Review.Lapses), func(l coach.Lapse) bool {
		return l.Ply >= len(s.Moves) || !slices.Equal(n.Moves[:l.Ply+1], s.Moves[:l.Ply+1])
	})
}

// notesOn returns empty notes for a game that was never reviewed.
func (h *Tools) notesOn(ctx context.Context, id string) (*notes, error) {
	stored, err := h.Store.Get(ctx, table.NotesKey(session.Name, id))
	if errors.Is(err, store.ErrNotFound) {
		return &notes{}, nil
	} else if err != nil {
		return nil, err
	}
	n := &notes{version: stored.Version}
	return n, json.Unmarshal(stored.Data, n)
}

// reviewed returns a game's review, making and storing it unless that has been done.
func (h *Tools) reviewed(ctx context.Context, s *session.Game, progress func(done, total int)) (coach.Review, error) {
	n, err := h.notesOn(ctx, s.ID)
	if err != nil {
		return coach.Review{}, err
	} else if n.covers(&s.State) {
		return n.Review, nil
	}
	// A review takes as long as a slow move, and must not hold up analysis.
	if err := h.Opponents.Workers.Do(ctx, h.Pool.Slow, func(w *opponent.Worker) (err error) {
		n.Review, err = coach.ReviewGame(ctx, w, s.Board, coach.ReviewOptions{Progress: progress})
		return err
	}); err != nil {
		return coach.Review{}, err
	}
	n.Moves = s.State.Moves
	stored := store.Record{Key: table.NotesKey(session.Name, s.ID), Owner: s.Owner, Version: n.version}
	if stored.Data, err = json.Marshal(n); err == nil {
		err = h.Store.Commit(ctx, store.Commit{Puts: []store.Record{stored}})
	}
	if errors.Is(err, store.ErrConflict) { // another call has just stored its review
		err = nil
	}
	return n.Review, err
}

// AnnotatedPGN returns the game's PGN with what its review says, and whether that is of all its moves.
func (h *Tools) AnnotatedPGN(ctx context.Context, s *session.Game) (pgn string, reviewed bool, _ error) {
	n, err := h.notesOn(ctx, s.ID)
	if err != nil {
		return "", false, err
	}
	record, lapses := s.Record(), n.lapsesIn(&s.State)
	for _, l := range lapses {
		// A PGN that was reviewed, saved and loaded again has the comment already.
		if !slices.ContainsFunc(record.Notes[l.Ply+1], func(n rules.Note) bool { return strings.Contains(n.Text, l.Comment()) }) {
			record.AddComment(l.Ply+1, annotator+": "+l.Comment())
		}
	}
	if len(lapses) > 0 { // an annotator that the game came with stays, since the first tag of a name counts
		record.Tags = append(record.Tags, rules.Tag{Name: "Annotator", Value: annotator})
	}
	return record.PGN(), n.covers(&s.State), nil
}

// ReviewChessGame marks a game's mistakes and the better moves.
func (h *Tools) ReviewChessGame(ctx context.Context, in *api.ReviewChessGameInput) (none contract.Reply[api.ReviewChessGameOutput], _ error) {
	s, err := h.Games.LookForHelp(ctx, in.SessionID, in.PlayerToken, 0)
	if err != nil {
		return none, err
	}
	if s.Board.Plies() == 0 {
		return none, contract.Advise(play.ErrState(s.ID, "No move has been played, so there is nothing to review."), "analyze_position judges the position.")
	}
	review, err := h.reviewed(ctx, s, func(done, total int) { contract.Progress(ctx, float64(done), float64(total), "") })
	if err != nil {
		return none, err
	}
	outcome := session.OutcomeOf(s.Table)
	out := api.ReviewChessGameOutput{
		SessionID: s.ID, Version: s.Version, GameStatus: outcome.Status(), Result: string(outcome.Result), Opening: s.Opening(),
		White: sideReview(review.Sides[rules.White]), Black: sideReview(review.Sides[rules.Black]),
	}
	for _, score := range review.Scores {
		out.Evaluations = append(out.Evaluations, score.Pawns())
	}
	for _, l := range review.Lapses {
		mistake := api.Mistake{
			Ply: l.Ply + 1, MoveNumber: l.MoveNumber, Color: session.Shown(l.Side), Move: l.SAN, Judgement: api.Judgement(l.Mark), Evaluation: l.Score.Pawns(),
			BetterMove: l.BetterLine[0], BetterUCI: l.BetterUCI, BetterLine: l.BetterLine, BetterEvaluation: l.BetterScore.Pawns(), Explanation: l.Explanation(),
		}
		if in.Detail {
			if mistake.Claims, err = detailedClaims(l.Claims); err != nil {
				return none, err
			}
		}
		out.Mistakes = append(out.Mistakes, mistake)
	}
	headline := fmt.Sprintf("Review of %s. Scores are in pawns for White.", words.Counted(s.Board.Plies(), "half-move"))
	if s.Over() {
		headline = s.Result + " " + headline
	}
	text := words.Paragraph(headline, review.String(), "The review is stored, and is in the PGN that get_board_state gives.")
	return contract.Reply[api.ReviewChessGameOutput]{Data: out, Text: text}, nil
}

func sideReview(s coach.SideReview) api.SideReview {
	return api.SideReview{AverageLoss: s.AverageLoss, Inaccuracies: s.Inaccuracies, Mistakes: s.Mistakes, Blunders: s.Blunders}
}

// detailedClaims plays each line out, for a client that knows no rules.
func detailedClaims(claims []coach.Claim) (shown []api.Claim, _ error) {
	for _, c := range claims {
		line, err := c.Replay()
		if err != nil {
			return nil, err
		}
		shown = append(shown, api.Claim{
			Kind: string(c.Kind), Text: c.Text, FEN: c.FEN, Moves: c.Moves, UCIMoves: rules.UCIs(line.Moves()), Positions: positionsAfter(line),
		})
	}
	return shown, nil
}

// positionsAfter returns the FEN after each of a game's moves.
func positionsAfter(line *rules.Game) (fens []string) {
	for ply := range line.Plies() {
		fens = append(fens, line.PositionAt(ply+1).FEN())
	}
	return fens
}
