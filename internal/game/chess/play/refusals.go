package play

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	api "github.com/gametable-mcp/gametable/gen/chessapi"
	"github.com/gametable-mcp/gametable/gen/coreapi"
	"github.com/gametable-mcp/gametable/internal/game/chess/computer"
	"github.com/gametable-mcp/gametable/internal/game/chess/rules"
	"github.com/gametable-mcp/gametable/internal/game/chess/session"
	"github.com/gametable-mcp/gametable/internal/game/chess/words"
	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
	"github.com/gametable-mcp/gametable/internal/table"
)

// recentGames is how many of the caller's games are searched for unfinished ones to suggest.
const recentGames = 25

func named(name string) api.ErrorData { return api.ErrorData{ChessError: name} }

// Reword gives the core's limits and faults the names and codes that chess has for them.
func Reword(refusal *contract.Error) *contract.Error {
	var err error
	switch refusal.Name {
	case coreapi.ErrNameRateLimited:
		err = api.ErrRateLimited(refusal.Message, api.RateLimitedData{ErrorData: named(api.ErrNameRateLimited)})
	case coreapi.ErrNameInternal, coreapi.ErrNameStoreUnavailable:
		err = api.ErrToolExecutionError(refusal.Message, api.ToolExecutionErrorData{ErrorData: named(api.ErrNameToolExecutionError), Cause: refusal.Name})
	}
	reworded, ok := errors.AsType[*contract.Error](err)
	if !ok {
		return refusal
	}
	// The core's data, such as when to retry, stays beside chess's.
	var fields map[string]json.RawMessage
	if json.Unmarshal(refusal.Data, &fields) == nil && json.Unmarshal(reworded.Data, &fields) == nil {
		reworded.Data, _ = json.Marshal(fields) // it has just been read as JSON
	}
	return reworded
}

// explain gives a command's refusal the name and the way out that these tools have for it. Any other error comes back as it is.
func (h *Tools) explain(ctx context.Context, id string, err error) error {
	refusal, t := match.RefusalIn[session.State](err)
	trouble, troubled := errors.AsType[*match.Trouble](err)
	switch {
	case contract.IsError(err, coreapi.ErrNameGameNotFound):
		return h.errNoSession(ctx, id, "")
	case t != nil && contract.IsError(err, coreapi.ErrNameInvalidToken):
		return errWrongToken(t)
	case refusal == nil:
		return err
	case troubled:
		return h.errTrouble(ctx, t, trouble)
	}
	switch refusal.Cause {
	case match.CauseOver:
		return ErrEnded(t)
	case match.CauseNoToken:
		return errNoToken(t)
	case match.CauseNotDue:
		return contract.Advise(ErrState(id, fmt.Sprintf("It is %s's turn, and you are %s.", t.State.Turn.Title(), session.SideAt(t.Viewer).Title())), howToWait)
	case match.CauseSeatTaken:
		free, _ := session.FreeSide(t)
		return contract.Advise(ErrState(id, free.Other().Title()+" is taken."), "Leave out playerColor to play "+free.Title()+".")
	case match.CauseModelUnavailable:
		return h.errUnavailable(ctx, api.OpponentOpenAI, h.Opponents.WhyUnavailable(ctx, api.OpponentOpenAI))
	}
	return ErrState(id, refusal.Fact)
}

// explainMove is explain for make_chess_move.
func (h *Tools) explainMove(ctx context.Context, in *api.MakeChessMoveInput, err error) error {
	refused, illegal := errors.AsType[*rules.MoveError](err)
	if !illegal {
		return h.explain(ctx, in.SessionID, err)
	}
	_, t := match.RefusalIn[session.State](err)
	g, err := session.Open(t)
	if err != nil {
		return err
	}
	var advice string
	if refused.Fault == rules.NotAMove {
		advice = redirect(in.Move)
	}
	if g.State.Reply != nil {
		advice += fmt.Sprintf(" %s last played %s.", g.LastMover(), g.LastMove())
	}
	return ErrMove(g.Board.Position(), in.Move, refused, advice)
}

// ErrMove is INVALID_MOVE. Advice follows the reason, and may be empty.
func ErrMove(p *rules.Position, written string, refused *rules.MoveError, advice string) error {
	detail := fmt.Sprintf("%s%s\nPosition: %s\nLegal moves: %s", words.Sentence(refused.Brief()), advice, p.FEN(), strings.Join(refused.Legal, " "))
	return api.ErrInvalidMove(detail, api.InvalidMoveData{
		ErrorData: named(api.ErrNameInvalidMove), Position: p.FEN(), AttemptedMove: written,
		Reason: refused.Reason, Candidates: refused.Meant, LegalMoves: refused.Legal,
	})
}

// redirect answers what players say in place of a move.
func redirect(written string) string {
	says := func(words ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(strings.ToLower(written), word) })
	}
	switch {
	case says("resign", "give up"):
		return " To resign, call resign_chess_game."
	case says("draw"):
		return " To offer a draw, send just the word draw."
	case says("undo", "take back", "takeback"):
		return " To ask for your last move back, send just the word takeback."
	}
	return ""
}

// mostOffers is how many games a refusal names in its text: a tournament's worth.
const mostOffers = 12

func (h *Tools) errNoSession(ctx context.Context, id, why string) error {
	games, _, err := h.Referee.List(ctx, match.Filter{Limit: recentGames})
	if err != nil {
		return err
	}
	data := api.SessionNotFoundData{ErrorData: named(api.ErrNameSessionNotFound), SessionID: id}
	if elsewhere := h.Registry.Elsewhere(ctx, session.Name, id); elsewhere != "" {
		why += elsewhere + " "
	}
	var offers []string
	for _, g := range games {
		if !g.Over() {
			data.ActiveSessions = append(data.ActiveSessions, g.ID)
			name, _ := session.OpponentAt(g, viewpointOf(ctx, g).color.Other())
			offers = append(offers, fmt.Sprintf("%s (%s)", g.ID, name))
		}
	}
	if len(offers) == 0 {
		return api.ErrSessionNotFound(why+"Start a game with create_chess_game, or find one of yours with list_chess_games.", data)
	}
	return api.ErrSessionNotFound(why+"Your latest unfinished games: "+strings.Join(offers[:min(len(offers), mostOffers)], ", ")+".", data)
}

const whichToken = "Use the one that create_chess_game or join_chess_game gave you. If it is lost, join_chess_game with your playerColor replaces it."

func errWrongToken(t *session.Table) error {
	if !slices.ContainsFunc(t.Seats, func(s match.Seat) bool { return s.TokenHash != "" }) {
		return coreapi.ErrInvalidToken("This game has no tokens: leave out playerToken.")
	}
	return coreapi.ErrInvalidToken(whichToken)
}

func errNoToken(t *session.Table) error {
	if t.State.Recorded != nil { // it has no tokens
		return ErrEnded(t)
	}
	err := coreapi.ErrInvalidToken(whichToken)
	if refusal, ok := errors.AsType[*contract.Error](err); ok {
		refusal.Message = "A game between two callers needs your playerToken. " + whichToken
	}
	return err
}

// ErrState is INVALID_STATE.
func ErrState(id, fact string) error {
	return api.ErrInvalidState(fact, api.InvalidStateData{ErrorData: named(api.ErrNameInvalidState), SessionID: id})
}

// ErrEnded is GAME_ENDED.
func ErrEnded(t *session.Table) error {
	outcome := session.OutcomeOf(t)
	return api.ErrGameEnded(t.Result+" "+afterTheGame, api.GameEndedData{
		ErrorData: named(api.ErrNameGameEnded), SessionID: t.ID, GameStatus: outcome.Status(), Winner: outcome.Winner(), Reason: outcome.Reason,
	})
}

func (h *Tools) errTrouble(ctx context.Context, t *session.Table, trouble *match.Trouble) error {
	reason := trouble.Reason
	if t.Fallback == table.FallbackNone {
		reason += `, and this game has fallback "none"`
	}
	return h.errUnavailable(ctx, api.Opponent(session.Mover(t, t.State.Turn)), reason)
}

func (h *Tools) errUnavailable(ctx context.Context, name api.Opponent, reason string) error {
	data := api.AIUnavailableData{ErrorData: named(api.ErrNameAIUnavailable), RequestedAI: string(name), Reason: reason}
	for _, other := range computer.Names() {
		if other != name && h.Opponents.WhyUnavailable(ctx, other) == "" {
			data.AvailableAI = append(data.AvailableAI, string(other))
		}
	}
	return api.ErrAIUnavailable(fmt.Sprintf("%s cannot play: %s. These can: %s.", name, reason, strings.Join(data.AvailableAI, ", ")), data)
}

// ErrNotFound is RESOURCE_NOT_FOUND.
func ErrNotFound(resource, detail string) error {
	return api.ErrResourceNotFound(detail, api.ResourceNotFoundData{ErrorData: named(api.ErrNameResourceNotFound), Resource: resource})
}

// ErrNoResource is ErrNotFound for a URI.
func ErrNoResource(uri string) error {
	return ErrNotFound(uri, "resources/list names the chess resources, and chess://game-sessions your games.")
}
