package play

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	api "github.com/gametable-mcp/gametable/gen/chessapi"
	"github.com/gametable-mcp/gametable/internal/game/chess/rules"
	"github.com/gametable-mcp/gametable/internal/game/chess/session"
	"github.com/gametable-mcp/gametable/internal/game/chess/words"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
)

const (
	howToWait    = "Call get_board_state with your playerToken and waitSeconds 45 to wait for your turn."
	afterTheGame = "review_chess_game goes over it, and create_chess_game starts another."
)

// rival names who plays against a side.
func rival(g *session.Table, side rules.Color) string {
	other := session.SeatAt(g, side.Other())
	if other.Name != "" {
		return strconv.Quote(other.Name)
	}
	return session.DescribePlayer(g, side.Other())
}

func bothSides(g *session.Table) string {
	if session.BetweenCallers(g) && g.Seats[0].Name+g.Seats[1].Name == "" {
		return "two callers"
	}
	return rival(g, rules.Black) + " and " + rival(g, rules.White)
}

// next says who acts now, and how.
func next(g *session.Table, at viewpoint) string {
	s, invite := &g.State, ""
	if side, free := session.FreeSide(g); free {
		invite = fmt.Sprintf(" %s is still free: give the other player the sessionId for join_chess_game.", side.Title())
	}
	switch {
	case g.Over() && g.Group != "":
		return g.Result + " get_tournament_status shows the other games."
	case g.Over() && g.Rematch != "":
		return g.Result + " The rematch is the game " + g.Rematch + "."
	case g.Over():
		return g.Result + " " + afterTheGame
	case g.Waiting:
		return "The game starts once both sides are taken." + invite
	case computerToMove(g):
		return fmt.Sprintf("%s has not moved yet. Call get_board_state with waitSeconds 45 to get its move.", session.Mover(g, s.Turn))
	case !session.BetweenCallers(g) && !at.unsure && s.Turn == at.color:
		return "Your turn! Call make_chess_move."
	case at.unsure:
		return s.Turn.Title() + " is to move, by make_chess_move with that side's playerToken."
	case s.Turn == at.color:
		return "Your turn! Call make_chess_move with your playerToken." + invite
	}
	return s.Turn.Title() + " is to move. " + howToWait + invite
}

// replyLine tells of the computer's last move, or is empty.
func replyLine(s *session.Game, verb string) string {
	how := s.State.Reply
	if how == nil {
		return ""
	}
	line := fmt.Sprintf("%s %s: %s", s.LastMover(), verb, s.LastMove())
	if how.Fallback != "" {
		line += fmt.Sprintf(" (fallback: %s chose it, because %s)", api.OpponentNegamax, how.Fallback)
	}
	return line
}

// LegalLine lists the moves of the side that is to move, or is empty.
func LegalLine(turn api.Color, inCheck bool, moves []string) string {
	if len(moves) == 0 {
		return ""
	}
	check := ""
	if inCheck {
		check = " (in check)"
	}
	return fmt.Sprintf("Legal moves for %s%s: %s", session.ColorOf(turn).Title(), check, strings.Join(moves, " "))
}

// judged words an evaluation, which only a checkmate has.
func judged(pawns *float64) string {
	switch {
	case pawns == nil:
		return ""
	case *pawns > 0:
		return " Evaluation: mate for White."
	}
	return " Evaluation: mate for Black."
}

func clockLine(clock *api.Clock) (line string) {
	if clock == nil {
		return ""
	}
	for side, left := range []*float64{clock.White, clock.Black} {
		if left != nil {
			line += fmt.Sprintf("%s has %g seconds. ", rules.Color(side).Title(), *left)
		}
	}
	return fmt.Sprintf("%sA move adds %d.", line, clock.Increment)
}

func offerLine(turn api.Turn) string {
	switch offer := turn.Offer; {
	case offer == nil:
		return ""
	case offer.By == turn.PlayerColor:
		return fmt.Sprintf("Your request for a %s awaits an answer.", offer.Kind)
	default:
		return fmt.Sprintf("%s asks for a %s: send accept or decline as your move, or play on.", session.ColorOf(offer.By).Title(), offer.Kind)
	}
}

// describe is the text of a turn: enough for the next move without the data.
func describe(turn api.Turn) string {
	var legal string
	if turn.YourTurn {
		legal = LegalLine(turn.CurrentTurn, turn.InCheck, turn.LegalMoves)
	}
	evaluation := judged(turn.Evaluation)
	if turn.Unaided {
		evaluation = " There is no help until the game is over."
	}
	if turn.Help {
		evaluation += " Both sides may use help."
	}
	position := "Current position: "
	if len(turn.MoveHistory) == 0 {
		position = "Starting Position: "
	}
	return words.Paragraph(
		turn.Notice,
		position+turn.GameState,
		fmt.Sprintf("Game Status: %s%s Version: %d.", words.Sentence(string(turn.GameStatus)), evaluation, turn.Version),
		clockLine(turn.Clock),
		legal,
		offerLine(turn),
		turn.Next,
	)
}

// answer is the reply to a call that changed a game: what happened, the turn, and the game's resource.
func answer[Out any](ctx context.Context, s *session.Game, data Out, turn api.Turn, happened ...string) contract.Reply[Out] {
	uri := api.GameSessionURI(api.GameSessionParams{SessionID: s.ID})
	return contract.Reply[Out]{
		Data: data, Text: strings.TrimLeft(words.Paragraph(happened...)+"\n\n"+describe(turn), "\n"),
		Extra: []mcp.Content{contract.Embed(uri, *resourceOf(ctx, s, turn.Session))},
	}
}
