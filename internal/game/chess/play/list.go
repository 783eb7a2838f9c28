package play

import (
	"context"
	"fmt"
	"strings"

	api "github.com/gametable-mcp/gametable/gen/chessapi"
	"github.com/gametable-mcp/gametable/gen/tableapi"
	"github.com/gametable-mcp/gametable/internal/game/chess/computer"
	"github.com/gametable-mcp/gametable/internal/game/chess/opponents/opponent"
	"github.com/gametable-mcp/gametable/internal/game/chess/session"
	"github.com/gametable-mcp/gametable/internal/game/chess/words"
	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
)

// ListChessGames lists the caller's games and tournaments, and the opponents.
func (h *Tools) ListChessGames(ctx context.Context, in *api.ListChessGamesInput) (none contract.Reply[api.ListChessGamesOutput], _ error) {
	games, cursor, err := h.Referee.ListUnfinishedFirst(ctx, match.Filter{Status: tableapi.Status(in.Status), Limit: in.Limit, Cursor: in.Cursor})
	if err != nil {
		return none, err
	}
	out := api.ListChessGamesOutput{NextCursor: cursor}
	for _, g := range games {
		out.Games = append(out.Games, listed(ctx, g))
	}
	if in.Cursor == "" {
		if out.Tournaments, err = h.Tournaments(ctx); err != nil {
			return none, err
		}
		for _, name := range computer.Names() {
			out.Opponents = append(out.Opponents, api.OpponentBrief{
				Name: name, Available: h.Opponents.WhyUnavailable(ctx, name) == "",
				Rating: computer.RatingOf(name, opponent.DefaultDifficulty), TopRating: computer.RatingOf(name, opponent.MaxDifficulty),
			})
		}
	}
	return contract.Reply[api.ListChessGamesOutput]{Data: out, Text: listText(&out, games)}, nil
}

func listText(out *api.ListChessGamesOutput, games []*session.Table) string {
	lines := []string{"Your games, unfinished ones first:"}
	if len(out.Games) == 0 {
		lines = []string{"You have no chess games here. create_chess_game starts one."}
	}
	for i, g := range out.Games {
		stands := string(g.CurrentTurn) + " to move"
		if g.Result != "" {
			stands = g.Result + words.By(g.Reason)
		} else if g.OpenSeat != "" {
			stands += ", " + string(g.OpenSeat) + " is free"
		}
		if g.StandIns > 0 {
			stands += "; the engine stood in for " + words.Counted(g.StandIns, "move")
		}
		lines = append(lines, fmt.Sprintf("%s: %s against %s, %s, %s. %s", g.SessionID, g.PlayerColor,
			rival(games[i], session.ColorOf(g.PlayerColor)), words.Counted(g.MovesPlayed, "half-move"), stands, match.LastPlayed(games[i].Updated)))
	}
	if out.NextCursor != "" {
		lines = append(lines, "For more, give the cursor "+out.NextCursor)
	}
	for _, t := range out.Tournaments {
		lines = append(lines, fmt.Sprintf("Tournament %s has the agentId %q.", t.TournamentID, t.AgentID))
	}
	var opponents []string
	for _, o := range out.Opponents {
		switch {
		case !o.Available:
			opponents = append(opponents, string(o.Name)+" (unavailable)")
		case o.Rating == nil:
			opponents = append(opponents, string(o.Name)+" (unrated)")
		default:
			opponents = append(opponents, fmt.Sprintf("%s %d/%d", o.Name, *o.Rating, *o.TopRating))
		}
	}
	if len(opponents) > 0 {
		lines = append(lines, "Opponents, with their Elo at difficulty 5/10: "+strings.Join(opponents, ", ")+".")
	}
	return words.Paragraph(lines...)
}
