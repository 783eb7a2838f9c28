package dominion

import (
	"errors"
	"fmt"

	api "github.com/gametable-mcp/gametable/gen/dominionapi"
	"github.com/gametable-mcp/gametable/internal/game/dominion/rules"
	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
)

var rulesRefusals = map[rules.Reason]func(detail string, instead api.RefusedMove) error{
	rules.InvalidSetup:   func(detail string, _ api.RefusedMove) error { return api.ErrInvalidSetup(detail) },
	rules.UnknownCard:    api.ErrUnknownCard,
	rules.UnknownCommand: api.ErrUnknownCommand,
	rules.ChoicePending:  api.ErrChoicePending,
	rules.InvalidChoice:  api.ErrInvalidChoice,
	rules.IllegalMove:    api.ErrIllegalMove,
}

// explain gives a refusal the name and the way out that these tools have for it. Any other error comes back as it is.
func explain(err error) error {
	refusal, t := match.RefusalIn[State](err)
	if refused, ok := errors.AsType[*rules.Error](err); ok {
		var instead api.RefusedMove
		if t != nil {
			instead = alternatives(viewOf(t))
		}
		return contract.Advise(rulesRefusals[refused.Reason](refused.Message, instead), refused.Allowed)
	}
	if refusal == nil {
		return err
	}
	switch refusal.Cause {
	case match.CauseIllegal: // whose reason is withheld
		return api.ErrIllegalMove(refusal.Fact, api.RefusedMove{})
	case match.CauseBadSetup, match.CauseModelUnavailable:
		return api.ErrInvalidSetup(refusal.Fact)
	case match.CauseOver:
		return api.ErrGameOver("The game is over. game_observe shows how it ended, and game_session new starts another.")
	case match.CauseNotDue:
		return api.ErrNotYourTurn(fmt.Sprintf("It is not your move: the game is waiting for seat %d. Call game_observe with wait_seconds to wait for yours.", t.Due[0]), api.NotYourTurnData{DecidingSeat: t.Due[0]})
	case match.CauseNotStarted, match.CauseResigned:
		return api.ErrNotYourTurn(refusal.Fact, api.NotYourTurnData{})
	case match.CauseNoToken:
		return api.ErrTokenRequired("For this you need the playerToken that game_session new or join gave you. If you lost it, use game_session reissue_token.")
	case match.CauseSeveralHeld:
		return contract.Advise(api.ErrSeatUnavailable(refusal.Fact), "Pass seat to say which.")
	case match.CauseNoOpenSeat:
		return contract.Advise(api.ErrSeatUnavailable(refusal.Fact), "game_observe watches it, and game_session reissue_token gets back a seat that was yours.")
	}
	return api.ErrSeatUnavailable(refusal.Fact)
}
