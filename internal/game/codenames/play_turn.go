package codenames

import (
	"context"
	"errors"
	"fmt"

	api "github.com/gametable-mcp/gametable/gen/codenamesapi"
	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/protocol/ask"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
	"github.com/gametable-mcp/gametable/internal/table"
)

func (h *handler) CodenamesPlayTurn(ctx context.Context, in *api.CodenamesPlayTurnInput) (reply contract.Reply[api.CodenamesPlayTurnOutput], _ error) {
	client, err := h.Registry.Client(ctx)
	if err != nil {
		return reply, err
	}
	call := match.Call{TableID: in.GameID, ExpectedVersion: in.ExpectedVersion, Client: client}
	hosted, err := h.referee.Host(ctx, call, match.Hosting{Tokens: in.PlayerTokens, UseBot: in.UseBot})
	if err != nil {
		return reply, explain(err)
	}
	s, err := h.sceneSince(ctx, hosted.Table, hosted.First-1)
	if err != nil {
		return reply, err
	}
	due := hosted.HostedSeat(in.PlayerTokens, func(seat match.Seat) bool { return seat.LLM })
	reason := stoppedReason(hosted, due)
	if due.Number != 0 {
		s.next = advice[reason] + s.WhatIsDue()
	}
	if due.LLM && hosted.Fallback == table.FallbackBot && reason != api.StoppedReasonRoundLimit {
		s.next += " With use_bot, the bot moves for the model."
	}
	reply.Data.StoppedReason = reason
	reply.Data.MoveResult, reply.Text = s.report(fmt.Sprintf("Stopped: %s.", reason))
	return reply, nil
}

// stoppedReason says why hosting has stopped. Due is the hosted seat that is still due, if any.
func stoppedReason(hosted *result, due match.Seat) api.StoppedReason {
	switch trouble := hosted.Trouble; {
	case hosted.Over():
		return api.StoppedReasonGameOver
	case due.Number == 0:
		return api.StoppedReasonOtherSeatDue
	case trouble == nil, errors.Is(trouble, ask.ErrOutOfRounds):
		return api.StoppedReasonRoundLimit
	case errors.Is(trouble, match.ErrBadAnswers):
		return api.StoppedReasonBadAnswers
	case errors.Is(trouble, ask.ErrUnsupported):
		return api.StoppedReasonUnsupported
	case errors.Is(trouble, ask.ErrDeclined):
		return api.StoppedReasonDeclined
	case errors.Is(trouble, ask.ErrTimeout):
		return api.StoppedReasonTimeout
	}
	return api.StoppedReasonFailed
}

const tryAgain = " Call codenames_play_turn again, or move with the seat's own token. "

// advice says how to go on when a hosted seat is still due.
var advice = map[api.StoppedReason]string{
	api.StoppedReasonRoundLimit:  "This call has no room for more questions. Call codenames_play_turn again. ",
	api.StoppedReasonUnsupported: "This client cannot ask that seat: models need sampling, and people need elicitation. Move with the seat's own token, after get_board_view if the seat is yours. ",
	api.StoppedReasonDeclined:    "The form was declined." + tryAgain,
	api.StoppedReasonTimeout:     "The answer did not come in time." + tryAgain,
	api.StoppedReasonFailed:      "The client refused or failed to ask the seat." + tryAgain,
	api.StoppedReasonBadAnswers:  "The seat gave three answers that could not be played." + tryAgain,
}
