package tournament

import (
	"context"
	"fmt"
	"math"
	"slices"

	api "github.com/gametable-mcp/gametable/gen/chessapi"
	"github.com/gametable-mcp/gametable/internal/arena/rating"
	"github.com/gametable-mcp/gametable/internal/game/chess/computer"
	"github.com/gametable-mcp/gametable/internal/game/chess/opponents/opponent"
	"github.com/gametable-mcp/gametable/internal/game/chess/session"
	"github.com/gametable-mcp/gametable/internal/game/chess/words"
	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
)

var points = map[api.Outcome]float64{api.OutcomeWin: 1, api.OutcomeDraw: 0.5, api.OutcomeLoss: 0}

// standings reads a tournament's games and sums them up. With a client, a language model is asked for a move that it owes.
func (h *Tools) standings(ctx context.Context, id string, t *tournament, headline string, client *match.Client) (none contract.Reply[api.Tournament], _ error) {
	out := api.Tournament{TournamentID: id, AgentID: t.Label, PlayerColor: session.Shown(t.Color), Difficulty: t.Difficulty, Sessions: map[string]string{}}
	counts := map[api.Outcome]int{}
	for _, p := range t.Pairings {
		row, err := h.gameOf(ctx, t, p, client)
		if err != nil {
			return none, err
		}
		if p.Game != "" {
			out.Sessions[string(p.Opponent)] = p.Game
		}
		out.Games = append(out.Games, row)
		out.Score += points[row.Outcome]
		counts[row.Outcome]++
	}
	out.TotalGames, out.ActiveGames = len(out.Sessions), counts[api.OutcomeActive]
	out.Wins, out.Draws, out.Losses = counts[api.OutcomeWin], counts[api.OutcomeDraw], counts[api.OutcomeLoss]
	out.PerformanceRating = performance(out.Games)
	out.Next = "Play the active games in any order with make_chess_move. Use get_tournament_status to monitor progress."
	out.Complete = out.ActiveGames == 0
	if out.Complete {
		out.Next = "The tournament is complete. review_chess_game goes over any of its games."
	}
	return contract.Reply[api.Tournament]{Data: out, Text: headline + standingsText(&out)}, nil
}

func (h *Tools) gameOf(ctx context.Context, t *tournament, p pairing, client *match.Client) (none api.TournamentGame, _ error) {
	if p.Game == "" {
		return api.TournamentGame{AIOpponent: p.Opponent, Outcome: api.OutcomeUnavailable, Reason: p.Unavailable}, nil
	}
	seen, err := h.Games.Referee.Look(ctx, match.Call{TableID: p.Game, Client: client}, match.Looking[session.State]{})
	if err != nil {
		return none, err
	}
	g, err := session.Open(seen.Table)
	if err != nil {
		return none, err
	}
	outcome := session.OutcomeOf(g.Table)
	return api.TournamentGame{
		AIOpponent: p.Opponent, SessionID: g.ID, Outcome: outcome.For(t.Color), Result: string(outcome.Result), Reason: outcome.Reason,
		MovesPlayed: g.Board.Plies(), LastMove: g.LastMove(), YourTurn: g.IsDue(session.SeatOf(t.Color)),
		OpponentRating: computer.RatingOf(p.Opponent, t.Difficulty),
	}, nil
}

// rated returns the finished games against opponents that have a rating.
func rated(games []api.TournamentGame) []api.TournamentGame {
	return slices.DeleteFunc(slices.Clone(games), func(g api.TournamentGame) bool {
		_, finished := points[g.Outcome]
		return !finished || g.OpponentRating == nil
	})
}

// performance returns the rating at which the Elo formula expects the score that
// was made in the rated games, or nil if there are none.
// A score of all or nothing has no such rating, so it counts as a quarter point less extreme.
// It is never below the lowest rating.
func performance(games []api.TournamentGame) *int {
	if games = rated(games); len(games) == 0 {
		return nil
	}
	var score float64
	var rivals []rating.Rival
	for _, g := range games {
		score, rivals = score+points[g.Outcome], append(rivals, rating.Rival{Rating: float64(*g.OpponentRating), Games: 1})
	}
	elo, _ := rating.Performance(min(max(score, 0.25), float64(len(games))-0.25), rivals)
	return new(int(math.Round(max(elo, opponent.LowestElo))))
}

func standingsText(t *api.Tournament) string {
	lines := []string{
		fmt.Sprintf("Agent %q plays %s at difficulty %d in %s.", t.AgentID, session.ColorOf(t.PlayerColor).Title(), t.Difficulty, words.Counted(t.TotalGames, "game")),
		"Tournament ID: " + t.TournamentID,
		fmt.Sprintf("Active Sessions: %d", t.ActiveGames),
	}
	for _, g := range t.Games {
		line := fmt.Sprintf("%s: %s, ", g.AIOpponent, g.SessionID)
		switch {
		case g.Outcome == api.OutcomeUnavailable:
			line = fmt.Sprintf("%s: unavailable (%s)", g.AIOpponent, g.Reason)
		case g.Outcome != api.OutcomeActive:
			line += fmt.Sprintf("%s by %s (%s)", g.Outcome, g.Reason, g.Result)
		case !g.YourTurn:
			line += "its turn: get_board_state gets its move"
		case g.LastMove != "":
			line += "your turn after " + g.LastMove
		default:
			line += "your turn"
		}
		lines = append(lines, line)
	}
	if finished := t.TotalGames - t.ActiveGames; finished > 0 {
		lines = append(lines, fmt.Sprintf("Score: %g of %d (won %d, drawn %d, lost %d).", t.Score, finished, t.Wins, t.Draws, t.Losses))
	}
	if t.PerformanceRating != nil {
		lines = append(lines, fmt.Sprintf("Performance rating: %d, from %s against a rated opponent.", *t.PerformanceRating, words.Counted(len(rated(t.Games)), "game")))
	}
	return words.Paragraph(append(lines, t.Next)...)
}
