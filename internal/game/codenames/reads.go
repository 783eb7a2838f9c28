package codenames

import (
	"context"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	api "github.com/gametable-mcp/gametable/gen/codenamesapi"
	"github.com/gametable-mcp/gametable/internal/game/codenames/picture"
	"github.com/gametable-mcp/gametable/internal/game/codenames/rules"
	"github.com/gametable-mcp/gametable/internal/game/codenames/text"
	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
)

// look returns what a token's holder, or else an onlooker, sees of a game and its history, now or at a version.
func (h *handler) look(ctx context.Context, id, token string, version int) (scene, error) {
	seen, err := h.referee.Look(ctx, match.Call{TableID: id, Token: token}, looking{AtVersion: version})
	if err != nil {
		return scene{}, explain(err)
	}
	s, err := h.sceneSince(ctx, seen.Table, 0)
	if seen.Past {
		s.next = "Read again without at_version before you move. At this version: " + s.next
	}
	return s, err
}

func (h *handler) GetGameState(ctx context.Context, in *api.GetGameStateInput) (reply contract.Reply[api.GetGameStateOutput], _ error) {
	s, err := h.look(ctx, in.GameID, in.PlayerToken, in.AtVersion)
	if err != nil {
		return reply, err
	}
	reply.Data = api.GetGameStateOutput{
		Summary: s.summary(), You: s.Me, Players: s.Players, CanStart: s.CanStart(), Unrevealed: s.public.Unrevealed(), History: s.events,
	}
	if s.needsKey() {
		reply.Data.Board = s.board()
	}
	reply.Text = s.say(text.Players(s.Players), s.Events("History", s.events), s.cardsInBrief())
	return reply, nil
}

func (h *handler) GetBoardView(ctx context.Context, in *api.GetBoardViewInput) (reply contract.Reply[api.GetBoardViewOutput], _ error) {
	s, err := h.look(ctx, in.GameID, in.PlayerToken, in.AtVersion)
	if err != nil {
		return reply, err
	}
	url := h.offerLink(&s, in.PlayerToken)
	reply.Data = api.GetBoardViewOutput{Summary: s.summary(), URL: url, You: s.Me, Board: s.board(), History: s.events}
	reply.Text = s.say(s.Board(), s.Events("History", s.events))
	if in.Image {
		png, err := picture.PNG(s.View, rules.Team(s.winner))
		if err != nil {
			return reply, err
		}
		reply.Extra = []mcp.Content{&mcp.ImageContent{MIMEType: "image/png", Data: png}}
	}
	return reply, nil
}

func (h *handler) CodenamesWait(ctx context.Context, in *api.CodenamesWaitInput) (reply contract.Reply[api.CodenamesWaitOutput], _ error) {
	seen, err := h.referee.Look(ctx, match.Call{TableID: in.GameID, Token: in.PlayerToken}, looking{
		Until:    func(t *gameTable) bool { return t.Over() || t.IsDue(t.Viewer) },
		Patience: time.Duration(*in.TimeoutSeconds * float64(time.Second)),
	})
	if err != nil {
		return reply, explain(err)
	}
	seen.Unasked = true
	s, err := h.sceneSince(ctx, seen.Table, seen.Me().Acted)
	if err != nil {
		return reply, err
	}
	if seen.TimedOut {
		s.next = "The time is up; call codenames_wait again. " + s.next
	}
	reply.Data = api.CodenamesWaitOutput{You: s.Me, Due: s.IsDue(), TimedOut: seen.TimedOut}
	reply.Data.MoveResult, reply.Text = s.report()
	return reply, nil
}
