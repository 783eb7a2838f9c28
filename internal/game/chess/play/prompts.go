package play

import (
	"context"
	"fmt"

	api "github.com/gametable-mcp/gametable/gen/chessapi"
)

// howToPlay returns the calls that start a game and make a move: the table tools', if the client has them.
func (h *Tools) howToPlay(opponent api.Opponent, color api.Color, difficulty string) (start, move string) {
	if !h.TableTools.Listed || opponent == api.OpponentOpenAI {
		return fmt.Sprintf("create_chess_game with aiOpponent %q, playerColor %q and difficulty %s", opponent, color, difficulty), "make_chess_move"
	}
	white, black := "me", fmt.Sprintf("bot:%s:%s", opponent, difficulty)
	if color == api.ColorBlack {
		white, black = black, white
	}
	return fmt.Sprintf(`table_create with {"game":"chess","seats":[{"player":%q},{"player":%q}]}`, white, black), "table_move"
}

// PromptPlayChess asks a model to play a whole game.
func (h *Tools) PromptPlayChess(_ context.Context, in *api.PlayChessPromptInput) (string, error) {
	start, move := h.howToPlay(in.AIOpponent, in.PlayerColor, in.Difficulty)
	return fmt.Sprintf(`Play a whole game of chess. Call %s.
Then call %s until the game is over. Each result has your opponent's reply, the position and your legal moves; follow what it says to do next.
Before each move, ask what the last move threatens, and check that yours leaves nothing hanging.
Choose your own moves: take no hint or analysis. Tell me each move in a line, and when the game is over, call review_chess_game and tell me where it turned.`,
		start, move), nil
}

// PromptCoachChess asks a model to coach its user.
func (h *Tools) PromptCoachChess(ctx context.Context, in *api.CoachChessPromptInput) (string, error) {
	start, move := h.howToPlay(api.OpponentNegamax, api.ColorWhite, "2")
	start = fmt.Sprintf("Ask how well I play and which color I want, and start a game. For a beginner with White, call %s; for a club player, make that 2 a 5.", start)
	if in.SessionID != "" {
		g, err := h.Look(ctx, in.SessionID, "", 0)
		if err != nil {
			return "", err
		}
		start, move = fmt.Sprintf("Start with get_board_state for the sessionId %s.", g.ID), "make_chess_move"
	}
	return fmt.Sprintf(`Be my chess coach. %s
I choose the moves: show me the board, pass what I say to %s, and tell me the reply. If a move is refused, tell me why.
When I am stuck, call get_move_hint with the hintLevel nudge. Name the move, from a hint at my level, only if I ask again. Check any line with analyze_position before you call it good.
Once the game is over, call review_chess_game, and go over my two or three most instructive mistakes.`, start, move), nil
}
