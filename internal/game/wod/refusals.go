package wod

import (
	"errors"
	"fmt"
	"strings"

	"github.com/gametable-mcp/gametable/gen/coreapi"
	"github.com/gametable-mcp/gametable/gen/wodapi"
	"github.com/gametable-mcp/gametable/internal/game/wod/chronicle"
	"github.com/gametable-mcp/gametable/internal/game/wod/rules"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
)

// refusal turns the errors of the rules and the chronicles into the contract's.
func refusal(err error) error {
	if version, ok := errors.AsType[*chronicle.VersionError](err); ok {
		if version.Stale {
			return coreapi.ErrVersionConflict("See what changed with wod_history, then try again.", coreapi.VersionConflictData{ExpectedVersion: version.Asked, CurrentVersion: version.Current})
		}
		return coreapi.ErrVersionNotFound(fmt.Sprintf("This chronicle has versions 1 to %d.", version.Current), coreapi.VersionNotFoundData{Version: version.Asked, CurrentVersion: version.Current})
	}
	if errors.Is(err, chronicle.ErrNotInvited) {
		const ended = "The storyteller has ended or replaced this invitation. Ask for a new one."
		return contract.WithFact(coreapi.ErrInvalidToken(ended), ended)
	}
	e, ok := errors.AsType[*rules.Error](err)
	if !ok {
		return err
	}
	if nearest := contract.Nearest(e.Unknown, e.Allowed); e.Unknown != "" && nearest != "" {
		e.Message += fmt.Sprintf(" Did you mean '%s'?", nearest)
	}
	return contract.WithFact(named(e), e.Fact)
}

// named returns a refusal of the rules under the name that the tools have for it.
func named(e *rules.Error) error {
	switch e.Fault {
	case rules.NotFound:
		return wodapi.ErrNotFound(e.Message)
	case rules.Forbidden:
		return coreapi.ErrForbidden(e.Message)
	case rules.Duplicate:
		return wodapi.ErrDuplicateName(e.Message)
	case rules.NotEnough:
		return wodapi.ErrNotEnough(e.Message, wodapi.NotEnoughData{Has: e.Has, Needs: e.Needs})
	case rules.InvalidResource:
		return wodapi.ErrInvalidResource(e.Message, wodapi.InvalidResourceData{Allowed: e.Allowed})
	case rules.WrongGameLine:
		return wodapi.ErrWrongGameLine(e.Message, wodapi.WrongGameLineData{Allowed: e.Allowed})
	case rules.CannotAct:
		return wodapi.ErrCannotAct(e.Message)
	case rules.CannotImprove:
		return wodapi.ErrCannotImprove(e.Message)
	case rules.LimitReached:
		return wodapi.ErrLimitReached(e.Message)
	}
	return contract.InvalidArgument(e.Field, e.Message)
}

func missing(field, help string) error {
	return contract.InvalidArgument(field, strings.TrimSpace("Missing required field: "+field+". "+help))
}
