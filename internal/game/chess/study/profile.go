package study

import (
	"context"
	"fmt"
	"slices"
	"strings"

	api "github.com/gametable-mcp/gametable/gen/chessapi"
	"github.com/gametable-mcp/gametable/gen/constants/chessconst"
	"github.com/gametable-mcp/gametable/gen/tableapi"
	"github.com/gametable-mcp/gametable/internal/game/chess/coach/profile"
	"github.com/gametable-mcp/gametable/internal/game/chess/rules"
	"github.com/gametable-mcp/gametable/internal/game/chess/session"
	"github.com/gametable-mcp/gametable/internal/game/chess/words"
	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
	"github.com/gametable-mcp/gametable/internal/table"
)

// profiledGames is how many of an agent's latest finished games a profile looks through.
const profiledGames = 200

// ownGames returns the calling agent's finished games that have a review, each once, after
// reviewing so many more of the latest, and counts those that are left without.
func (h *Tools) ownGames(ctx context.Context, more int) (games []profile.Game, unreviewed int, _ error) {
	finished, _, err := h.Games.Referee.List(ctx, match.Filter{Status: tableapi.StatusFinished, Limit: profiledGames})
	if err != nil {
		return nil, 0, err
	}
	agent := caller.From(ctx).Agent
	played, err := distinct(slices.DeleteFunc(finished, func(t *session.Table) bool {
		_, own := ownSide(t, agent)
		return !own
	}))
	if err != nil {
		return nil, 0, err
	}
	made := 0
	for _, game := range played {
		g := game[0]
		side, _ := ownSide(g, agent)
		n, err := h.reviewOfAny(ctx, game)
		if err != nil {
			return nil, 0, err
		}
		if !n.covers(&g.State) && made == more {
			unreviewed++
			continue
		}
		s, err := session.Open(g)
		if err != nil {
			return nil, 0, err
		}
		if !n.covers(&g.State) {
			n.Review, err = h.reviewed(ctx, s, func(done, total int) {
				contract.Progress(ctx, float64(made)+float64(done)/float64(total), float64(more), "")
			})
			made++
		}
		if err != nil {
			return nil, 0, err
		}
		games = append(games, profile.Game{Board: s.Board, Side: side, Result: session.OutcomeOf(g).Result, Review: n.Review})
	}
	return games, unreviewed, nil
}

// ownSide returns the one side that an agent played in a game, if it made a move there.
func ownSide(t *session.Table, agent string) (_ rules.Color, own bool) {
	if recorded := t.State.Recorded; recorded != nil {
		return recorded.Side, recorded.Own
	}
	held := t.Seats.HeldBy(agent)
	return session.SideAt(held.At(1).Number), len(held) == 1 && len(t.State.Moves)-t.State.Given > 1
}

// Plan returns where the opponent steers in a new game. A language model is not steered.
func (h *Tools) Plan(ctx context.Context, in *api.CreateChessGameInput) (profile.Plan, error) {
	if !in.Adaptive || in.AIOpponent == api.OpponentOpen || in.AIOpponent == api.OpponentOpenAI {
		return profile.Plan{}, nil
	}
	games, _, err := h.ownGames(ctx, 0)
	found := profile.Of(games)
	plan := found.Plan(session.ColorOf(in.PlayerColor))
	if in.FEN != "" || in.PGN != "" {
		plan.Openings = nil
	}
	return plan, err
}

// ChessProfile sums up the caller's finished games.
func (h *Tools) ChessProfile(ctx context.Context, in *api.ChessProfileInput) (none contract.Reply[api.ChessProfileOutput], _ error) {
	if err := table.CheckKeyed(ctx); err != nil {
		return none, err
	}
	games, unreviewed, err := h.ownGames(ctx, in.Review)
	if err != nil {
		return none, err
	}
	solver, err := h.solver(ctx)
	if err != nil {
		return none, err
	}
	found := profile.Of(games)
	out := api.ChessProfileOutput{Games: found.Games, Unreviewed: unreviewed, AverageLoss: found.AverageLoss}
	if solver.Rated > 0 {
		out.PuzzleRating = int(solver.Rating)
	}
	for _, o := range found.Openings {
		out.Openings = append(out.Openings, api.OpeningResults{Name: o.Name, PlayerColor: session.Shown(o.Side), Wins: o.Wins, Draws: o.Draws, Losses: o.Losses})
	}
	for _, p := range found.Phases {
		out.Phases = append(out.Phases, api.PhaseErrors{Phase: string(p.Name), Moves: p.Moves, Inaccuracies: p.Inaccuracies, Mistakes: p.Mistakes, Blunders: p.Blunders})
	}
	for _, m := range found.Motifs {
		out.Motifs = append(out.Motifs, api.MotifErrors{Theme: string(m.Theme), Missed: m.Missed, Allowed: m.Allowed})
	}
	out.Weaknesses, out.PuzzleThemes = weaknesses(&found)
	out.Next = afterProfile(&out)
	return contract.Reply[api.ChessProfileOutput]{Data: out, Text: profileText(&out)}, nil
}

// weaknesses words what stands out, and names the puzzles that train it.
func weaknesses(p *profile.Profile) (sentences, themes []string) {
	for _, o := range p.WeakOpenings() {
		sentences = append(sentences, fmt.Sprintf("As %s in the %s you scored %g of %d, less than in your other games.", o.Side.Title(), o.Name, o.Points(), o.Games()))
	}
	for _, m := range p.WeakMotifs() {
		themes = append(themes, string(m.Theme))
		sentences = append(sentences, fmt.Sprintf("%s: you missed %d and allowed %d.", m.Theme.Title(), m.Missed, m.Allowed))
	}
	if phase, weak := p.WeakPhase(); weak {
		themes = append(themes, string(phase.Name))
		sentences = append(sentences, fmt.Sprintf("Your mistakes and blunders come most often in the %s: %d in %s.", phase.Name, phase.Errors(), words.Counted(phase.Moves, "move")))
	}
	return sentences, themes
}

func afterProfile(out *api.ChessProfileOutput) string {
	var steps []string
	if len(out.PuzzleThemes) > 0 {
		steps = append(steps, "Train with chess_puzzle and the theme "+strings.Join(out.PuzzleThemes, " or ")+".")
	}
	if out.Unreviewed > 0 {
		steps = append(steps, fmt.Sprintf("You have %s without a review; give review 1 to %d to add some.",
			words.Counted(out.Unreviewed, "finished game"), chessconst.ChessProfileInputReviewMax))
	}
	if len(steps) == 0 {
		return "Finish a game, or load one of yours with create_chess_game's review and playerColor, and have it reviewed."
	}
	return strings.Join(steps, " ")
}

func profileText(out *api.ChessProfileOutput) string {
	var rating string
	if out.PuzzleRating > 0 {
		rating = fmt.Sprintf("Your puzzle rating is %d.", out.PuzzleRating)
	}
	if out.Games == 0 {
		return words.Paragraph("You have no reviewed game yet.", rating, out.Next)
	}
	lines := []string{fmt.Sprintf("From %s: you lose %d centipawns a move on average.", words.Counted(out.Games, "reviewed game"), out.AverageLoss), rating}
	for _, o := range out.Openings {
		lines = append(lines, fmt.Sprintf("%s as %s: won %d, drew %d, lost %d.", o.Name, o.PlayerColor, o.Wins, o.Draws, o.Losses))
	}
	for _, p := range out.Phases {
		lines = append(lines, fmt.Sprintf("In the %s, of %s: blunders %d, mistakes %d, inaccuracies %d.", p.Phase, words.Counted(p.Moves, "move"), p.Blunders, p.Mistakes, p.Inaccuracies))
	}
	lines = append(lines, "Sound moves are left out once one side is six pawns ahead, and an error counts under one motif only.")
	return words.Paragraph(slices.Concat(lines, out.Weaknesses, []string{out.Next})...)
}
