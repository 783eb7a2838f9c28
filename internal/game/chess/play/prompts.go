package play

import (
	"context"
	"fmt"

	api "github.com/gametable-mcp/gametable/gen/chessapi"
)

func (h *Tools) PromptPlayChess(_ context.Context, in *api.PlayChessPromptInput) (string, error) {
	return fmt.Sprintf(`Play a whole game of chess. Call create_chess_game with aiOpponent %q, playerColor %q and difficulty %s.
Then call make_chess_move until gameStatus is no longer "active". Each result has your opponent's reply, the position and your legal moves; follow what it says to do next.
Before each move, ask what the last move threatens, and check that yours leaves nothing hanging. get_board_state draws the board if you lose track.
Choose your own moves: don't use get_move_hint or analyze_position. Tell me each move in a line, and when the game is over, call review_chess_game and tell me where it turned.`,
		in.AIOpponent, in.PlayerColor, in.Difficulty), nil
}

func (h *Tools) PromptCoachChess(ctx context.Context, in *api.CoachChessPromptInput) (string, error) {
	start := "Ask how well I play and which color I want, and start a game against Negamax with create_chess_game, at difficulty 2 for a beginner and 5 for a club player."
	if in.SessionID != "" {
		g, err := h.Look(ctx, in.SessionID, "", 0)
		if err != nil {
			return "", err
		}
		start = fmt.Sprintf("Start with get_board_state for the sessionId %s.", g.ID)
	}
	return "Be my chess coach. " + start + `
I choose the moves: show me the board, pass what I say to make_chess_move, and tell me the reply. If a move is refused, tell me why.
When I am stuck, call get_move_hint at my level, and lead me to the idea with a question before you name the move. Check any line with analyze_position before you call it good.
Once the game is over, call review_chess_game, and go over my two or three most instructive mistakes.`, nil
}
