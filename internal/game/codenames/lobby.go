package codenames

import (
	"context"
	"encoding/json"
	"fmt"

	api "github.com/gametable-mcp/gametable/gen/codenamesapi"
	"github.com/gametable-mcp/gametable/gen/constants/codenamesconst"
	"github.com/gametable-mcp/gametable/gen/coreapi"
	"github.com/gametable-mcp/gametable/internal/game/codenames/rules"
	"github.com/gametable-mcp/gametable/internal/game/codenames/text"
	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/player"
	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
	"github.com/gametable-mcp/gametable/internal/table"
)

func (h *handler) CreateGame(ctx context.Context, in *api.CreateGameInput) (reply contract.Reply[api.CreateGameOutput], _ error) {
	options, err := json.Marshal(api.Options{Words: in.Words, WordList: in.WordList, Language: in.Language, StrictRules: in.StrictRules, Fallback: in.Fallback})
	if err != nil {
		return reply, fmt.Errorf("encode options: %w", err)
	}
	terms := table.Terms{Lobby: true, Private: in.Private, Seed: in.Seed, TurnSeconds: in.TurnSeconds}
	created, err := h.referee.Create(ctx, match.Setup{Terms: terms, Options: options}, nil, nil)
	if err != nil {
		return reply, explain(err)
	}
	s, unknown := sceneOf(created.Table), unknownWords(&created.State)
	reply.Data = api.CreateGameOutput{Summary: s.summary(), UnknownWords: unknown, Notice: text.UnknownWords(unknown, caller.RequestOf(ctx).ForPerson)}
	reply.Text = s.say(reply.Data.Notice)
	return reply, nil
}

// JoinGame answers for a bot with the public view: whoever seats one does not get its key.
func (h *handler) JoinGame(ctx context.Context, in *api.JoinGameInput) (reply contract.Reply[api.JoinGameOutput], _ error) {
	if err := checkJoiner(in); err != nil {
		return reply, err
	}
	wish := rules.Seat{Team: rules.Team(in.Team), Role: rules.Role(in.Role)}.String()
	joined, err := h.referee.Join(ctx, in.GameID, match.Joining{
		Name: in.PlayerName, Wish: &wish,
		Bot: in.Bot, LLM: in.PlayerType == api.PlayerTypeLLM, Human: in.PlayerType == api.PlayerTypeUser, Private: in.Private,
	})
	if contract.IsError(err, coreapi.ErrNameInvalidArguments) {
		return reply, api.ErrInvalidPlayer("A name needs a visible character, and cannot hold line breaks or control characters.")
	}
	if err != nil {
		return reply, explain(err)
	}
	s, err := h.sceneSince(ctx, joined.Table, joined.First-1)
	if err != nil {
		return reply, err
	}
	p, token := apiPlayer(joined.Table, joined.Seats.WithID(joined.Actor)), joined.Tokens[joined.Viewer]
	reply.Data = api.JoinGameOutput{PlayerID: joined.Actor, PlayerToken: token, Team: p.Team, Role: p.Role, CanStart: s.CanStart()}
	if in.Bot {
		reply.Data.Summary, reply.Data.Notice = s.summary(), botNotice(ctx, joined.Table)
		reply.Text = s.say(text.Player(p)+" has joined.", reply.Data.Notice, s.Events("What happened", s.events))
		return reply, nil
	}
	if s.public.Status == rules.InProgress {
		s.next = "get_board_view shows the game so far. " + s.next
	}
	reply.Data.URL = h.offerLink(&s, token)
	reply.Data.Summary, reply.Text = s.summary(), s.say(tokenText(joined.Actor, token))
	return reply, nil
}

func checkJoiner(in *api.JoinGameInput) error {
	switch {
	case in.Bot && (in.PlayerType == api.PlayerTypeUser || in.Private):
		return contract.InvalidArgument("bot", "A bot is not a person: leave out player_type and private, or leave out bot.")
	case in.Bot:
		return nil
	case in.PlayerName == "":
		return contract.InvalidArgument("player_name", codenamesconst.JoinGameInputPlayerNameMinLengthMessage)
	case in.PlayerType == "":
		return contract.InvalidArgument("player_type", codenamesconst.JoinGameInputPlayerTypeMessage)
	case in.Private && in.PlayerType != api.PlayerTypeUser:
		return api.ErrInvalidPlayer("Only a USER seat can be private: a model needs its key in the results that it reads.")
	}
	return nil
}

func tokenText(playerID, token string) string {
	return fmt.Sprintf("player_id: %s\nplayer_token: %s (keep it from the other players)", playerID, token)
}

func (h *handler) StartGame(ctx context.Context, in *api.StartGameInput) (reply contract.Reply[api.StartGameOutput], _ error) {
	starting := match.Starting{Fill: in.FillWithBots}
	if in.Easy {
		starting.Opponents = player.Bot.Named(easyBot)
	}
	started, err := h.referee.Start(ctx, match.Call{TableID: in.GameID, ExpectedVersion: in.ExpectedVersion}, starting)
	if err != nil {
		return reply, explain(err)
	}
	s, err := h.sceneSince(ctx, started.Table, started.First-1)
	if err != nil {
		return reply, err
	}
	var moved []api.Player
	for _, seat := range started.Players() {
		if !match.Grants(seat.Role, seat.Wish) {
			moved = append(moved, apiPlayer(started.Table, seat))
		}
	}
	reply.Data = api.StartGameOutput{Players: s.Players, Notice: text.Lines(text.Moved(moved, caller.RequestOf(ctx).ForPerson), botNotice(ctx, started.Table))}
	reply.Data.MoveResult, reply.Text = s.report(text.Players(s.Players), reply.Data.Notice)
	return reply, nil
}
