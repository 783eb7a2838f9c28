package dominion

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	api "github.com/gametable-mcp/gametable/gen/dominionapi"
	"github.com/gametable-mcp/gametable/internal/game/dominion/rules"
	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
)

type (
	executeReply = contract.Reply[api.GameExecuteOutput]
	observeReply = contract.Reply[api.GameObserveOutput]
)

// A moveNote is what a repeat of the request must be told again.
type moveNote struct {
	Made    []string `json:"made"`
	Skipped []string `json:"skipped,omitempty"`
}

// GameExecute makes a seat's moves, and the bots' after them.
func (h *handler) GameExecute(ctx context.Context, in *api.GameExecuteInput) (executeReply, error) {
	done, err := h.execute(ctx, in)
	if err != nil {
		return executeReply{}, explain(err)
	}
	var note moveNote
	if err := json.Unmarshal([]byte(done.Note), &note); err != nil {
		return executeReply{}, fmt.Errorf("decode the move's note: %w", err)
	}
	s := scene{gameTable: done.Table, detail: in.DetailLevel, since: max(done.ActedBefore, 1)} // the deal was shown on taking the seat
	s.lead = "Done: " + strings.Join(note.Made, "; ") + ". " + skipped(note.Skipped)
	if done.Withheld() { // written out, an option's number names cards
		s.lead = "Done. " + skipped(note.Skipped)
	}
	shown, text, err := h.present(ctx, s)
	return executeReply{Data: api.GameExecuteOutput{Result: shown, Skipped: note.Skipped}, Text: text}, err
}

func (h *handler) execute(ctx context.Context, in *api.GameExecuteInput) (*result, error) {
	// A repeat comes first, since its move may have ended the only active game.
	if first, err := h.referee.Repeated(ctx); first != nil || err != nil {
		return first, err
	}
	call, err := h.callFor(ctx, in.GameID, in.PlayerToken)
	if err != nil {
		return nil, err
	}
	call.ExpectedVersion = in.ExpectedVersion
	return h.referee.Move(ctx, call, match.Moving[State, *rules.View, move]{Written: in.Move})
}

// GameObserve shows a game to a seat or to the public, after waiting if asked to.
func (h *handler) GameObserve(ctx context.Context, in *api.GameObserveInput) (observeReply, error) {
	call, err := h.callFor(ctx, in.GameID, in.PlayerToken)
	if err != nil {
		return observeReply{}, err
	}
	looking := match.Looking[State]{AtVersion: in.AtVersion, Until: awaitedBy(in), Patience: time.Duration(in.WaitSeconds) * time.Second}
	seen, err := h.referee.Look(ctx, call, looking)
	if err != nil {
		return observeReply{}, explain(err)
	}
	s := scene{gameTable: seen.Table, detail: in.DetailLevel, page: in.Page, since: sinceLastMove(seen.Table)}
	if in.SinceVersion != nil {
		s.since = *in.SinceVersion
	}
	switch {
	case seen.Past && seen.Version < seen.Latest:
		s.lead = fmt.Sprintf("This is the past: version %d of %d.", seen.Version, seen.Latest)
	case seen.TimedOut && in.WaitSeconds > 0:
		s.lead = "The wait timed out."
	}
	if s.Viewer == match.Onlooker {
		s.lead += " This is the public view; a playerToken shows a seat's own."
	}
	s.url = h.userURL(seen.Table, in.PlayerToken)
	if in.Hint {
		if s.hint, err = h.hint(ctx, seen.Table); err != nil {
			return observeReply{}, err
		}
	}
	shown, text, err := h.present(ctx, s)
	return observeReply{Data: shown, Text: text}, err
}

// awaitedBy returns what ends a call's wait: a seat's turn or, for an onlooker and with since_version, any change.
func awaitedBy(in *api.GameObserveInput) func(*gameTable) bool {
	seen := in.SinceVersion
	return func(t *gameTable) bool {
		if seen == nil && t.Viewer != match.Onlooker {
			return t.Over() || t.IsDue(t.Viewer)
		}
		if seen == nil {
			seen = new(t.Version)
		}
		return t.Over() || t.Version > *seen
	}
}

// sinceLastMove returns the version after which a look's log starts. It takes
// in the seat's own last move, whose commit also holds the bots' replies.
func sinceLastMove(t *gameTable) int {
	const recent = 5 // versions, for someone who has made no move to count from
	if t.Viewer == match.Onlooker {
		return max(0, t.Version-recent)
	}
	return max(0, t.Me().Acted-1)
}
