package codenames

import (
	"context"

	api "github.com/gametable-mcp/gametable/gen/codenamesapi"
	"github.com/gametable-mcp/gametable/internal/game/codenames/rules"
	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
)

type moveReply = contract.Reply[api.MoveResult]

func (h *handler) GiveClue(ctx context.Context, in *api.GiveClueInput) (moveReply, error) {
	return h.play(ctx, callOf(in.GameID, in.PlayerToken, in.ExpectedVersion), rules.Move{Clue: rules.Clue{Word: in.Word, Number: in.Number}})
}

func (h *handler) MakeGuess(ctx context.Context, in *api.MakeGuessInput) (moveReply, error) {
	return h.play(ctx, callOf(in.GameID, in.PlayerToken, in.ExpectedVersion), rules.Move{Guesses: []string{in.Word}})
}

func (h *handler) EndTurn(ctx context.Context, in *api.EndTurnInput) (moveReply, error) {
	return h.play(ctx, callOf(in.GameID, in.PlayerToken, in.ExpectedVersion), rules.Move{Pass: true})
}

func callOf(gameID, token string, expectedVersion int) match.Call {
	return match.Call{TableID: gameID, Token: token, ExpectedVersion: expectedVersion}
}

// play tells the mover all that has happened since its previous move.
func (h *handler) play(ctx context.Context, call match.Call, m rules.Move) (reply moveReply, _ error) {
	moved, err := h.move(ctx, call, m)
	if err != nil {
		return reply, err
	}
	s, err := h.sceneSince(ctx, moved.Table, moved.ActedBefore)
	if err != nil {
		return reply, err
	}
	reply.Data, reply.Text = s.report()
	return reply, nil
}

func (h *handler) move(ctx context.Context, call match.Call, m rules.Move) (*result, error) {
	read := func(rules.View) (rules.Move, error) { return m, nil }
	moved, err := h.referee.Move(ctx, call, match.Moving[rules.Game, rules.View, rules.Move]{Read: read})
	return moved, explainMove(err, m)
}
