package codenames

import (
	"errors"
	"fmt"

	api "github.com/gametable-mcp/gametable/gen/codenamesapi"
	"github.com/gametable-mcp/gametable/internal/game/codenames/rules"
	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
)

const howToWatch = "Anyone may watch: get_board_view needs no token."

// waysOut are the advice that these tools add to a refusal.
var waysOut = map[match.Cause]string{
	match.CauseNotDue:         "codenames_wait returns when you are.",
	match.CauseNotStarted:     "Its creator calls start_game once four players have joined.",
	match.CauseStarted:        "get_game_state says who is due.",
	match.CauseOver:           "get_board_view shows the key; create_game opens a new one.",
	match.CauseNotHost:        "The creator needs no player_token.",
	match.CauseNotHolder:      "The command list shows the seats that you hold.",
	match.CauseFull:           howToWatch,
	match.CauseNoOpenSeat:     howToWatch,
	match.CauseSeatTaken:      "Ask for another team or role, or for none.",
	match.CauseTooFew:         "Add players with join_game, or start with fill_with_bots.",
	match.CauseTooManyChanges: "create_game opens a new game.",
	match.CauseNoFallback:     "Move with the seat's own token.",
}

// illegal hands a refusal by the rules to the referee, in the same words for both families of tools.
func illegal(refusal error, v rules.PublicView) error {
	return match.Illegal(refusal, "%v", explainRules(refusal, v))
}

// explain gives the referee's refusal the name and the way out that these tools have. Any other error comes back as it is.
func explain(err error) error {
	refusal, t := match.RefusalIn[rules.Game](err)
	if refusal == nil {
		return err
	}
	if named := ownError(refusal, t); named != nil {
		return contract.Advise(named, waysOut[refusal.Cause])
	}
	return err
}

func ownError(refusal *match.Refusal, t *gameTable) error {
	switch fact := refusal.Fact; refusal.Cause {
	case match.CauseIllegal:
		return explainRules(refusal.Err, t.State.Public())
	case match.CauseNotDue:
		turn := t.State.Turn
		return api.ErrNotYourTurn(fmt.Sprintf("The %s is due.", turn.Seat()), api.NotYourTurnData{Team: api.Team(turn.Team), Phase: api.Phase(turn.Phase)})
	case match.CauseBadSetup:
		return api.ErrInvalidWords(fact)
	case match.CauseNotStarted:
		return api.ErrGameNotStarted("The game has not started.")
	case match.CauseStarted:
		return api.ErrGameAlreadyStarted(fact)
	case match.CauseOver:
		return api.ErrGameOver("The game is over. " + fact)
	case match.CauseNotHost:
		return api.ErrNotCreator("Only the agent that created the game can do this.")
	case match.CauseNotHolder:
		return api.ErrNotSeatHolder(fact)
	case match.CauseSeveralHeld:
		return missing("player_id", api.ManageCommandReissueToken)
	case match.CauseFull:
		return api.ErrGameFull(fact)
	case match.CauseSeatTaken, match.CauseWrongSeat:
		return api.ErrSeatTaken(fact)
	case match.CauseNoOpenSeat:
		if t.Waiting {
			return api.ErrSeatTaken(fact)
		}
		return api.ErrGameAlreadyStarted("The game has already started and no seat is vacant.")
	case match.CauseTooFew:
		return api.ErrNotEnoughPlayers(fact)
	case match.CauseTooManyChanges:
		return api.ErrTooManySeatChanges(fact)
	case match.CauseRated, match.CauseFixed:
		return api.ErrGameIsRated(fact)
	case match.CausePrivate:
		return api.ErrKeyIsPrivate(fact)
	case match.CauseNoFallback:
		return api.ErrFallbackForbidden(fact)
	}
	return nil
}

// explainMove is explain for a move, which may be the other role's as well as out of turn.
func explainMove(err error, m rules.Move) error {
	refusal, t := match.RefusalIn[rules.Game](err)
	if refusal == nil || refusal.Cause != match.CauseNotDue {
		return explain(err)
	}
	if own := t.State.CheckDue(t.Viewer, m.Phase()); errors.Is(own, rules.WrongRole) {
		return explainRules(own, t.State.Public())
	}
	return explain(err)
}

// explainRules turns the rules' refusal of a move into the error that the schemas promise.
func explainRules(err error, v rules.PublicView) error {
	r, ok := errors.AsType[*rules.Refusal](err)
	if !ok {
		return err
	}
	switch r.Reason {
	case rules.WrongRole:
		return contract.Advise(api.ErrWrongRole(r.Detail), "A spymaster uses give_clue, and operatives use make_guess or end_turn.")
	case rules.ClueNotOneWord:
		return api.ErrClueNotOneWord(r.Detail)
	case rules.ClueOnBoard:
		return api.ErrClueOnBoard(r.Detail, api.ClueOnBoardData{Word: r.Word})
	case rules.ClueRepeated:
		return api.ErrClueRepeated(r.Detail, api.ClueRepeatedData{Word: r.Word})
	case rules.ClueNumber:
		return contract.InvalidArgument("number", r.Detail)
	case rules.WordNotOnBoard:
		return api.ErrWordNotFound(r.Detail, api.WordNotFoundData{Unrevealed: v.Unrevealed()})
	case rules.WordRevealed:
		return api.ErrWordAlreadyRevealed(r.Detail, api.WordAlreadyRevealedData{Unrevealed: v.Unrevealed()})
	case rules.MustGuess:
		return api.ErrMustGuess(r.Detail)
	case rules.PointedTooOften:
		return api.ErrPointedTooOften(r.Detail)
	}
	return err
}

// checkSound refuses a stored game that play could not have produced.
func checkSound(g *rules.Game) error {
	if err := g.Validate(); err != nil {
		return contract.Advise(api.ErrGameDamaged("The stored game is damaged: "+err.Error()+"."), "Read an earlier moment with at_version, or restore the store from a backup.")
	}
	return nil
}
