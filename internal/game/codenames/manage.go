package codenames

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	api "github.com/gametable-mcp/gametable/gen/codenamesapi"
	"github.com/gametable-mcp/gametable/gen/tableapi"
	"github.com/gametable-mcp/gametable/internal/game/codenames/rules"
	"github.com/gametable-mcp/gametable/internal/game/codenames/text"
	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
)

const gamesPerPage = 20

type manageReply = contract.Reply[api.CodenamesManageOutput]

// CodenamesManage shows the public view whoever calls, since an agent may look after seats whose secrets it does not want to read.
func (h *handler) CodenamesManage(ctx context.Context, in *api.CodenamesManageInput) (reply manageReply, _ error) {
	if in.Words != nil && in.Command != api.ManageCommandPoint {
		return reply, contract.InvalidArgument("words", fmt.Sprintf("The command %s takes no words: leave them out.", in.Command))
	}
	if in.Command == api.ManageCommandList {
		return h.list(ctx, in)
	}
	done, err := h.manage(ctx, in)
	if err != nil {
		return reply, explain(err)
	}
	s, err := h.sceneSince(ctx, asOnlooker(done.Table), done.First-1)
	if err != nil {
		return reply, err
	}
	var note string
	switch token := done.Tokens[done.Viewer]; {
	case token != "":
		reply.Data.PlayerID, reply.Data.PlayerToken, note = done.Actor, token, tokenText(done.Actor, token)
		own := sceneOf(done.Table)
		own.next = s.next
		h.offerLink(&own, token)
		s.next = own.next
	case done.Actor != "" && done.Viewer == match.Onlooker:
		note = fmt.Sprintf("You have left, and the token of %s is dead.", done.Actor)
	}
	var told api.MoveResult
	told, reply.Text = s.report(note)
	out := &reply.Data
	out.GameID, out.Version, out.Status, out.Turn, out.Next = s.ID, s.Version, told.Status, told.Turn, s.next
	out.Winner, out.EndReason, out.Events, out.Board = s.winner, s.endReason, s.events, told.Board
	return reply, nil
}

func (h *handler) manage(ctx context.Context, in *api.CodenamesManageInput) (*result, error) {
	call := callOf(in.GameID, in.PlayerToken, in.ExpectedVersion)
	switch {
	case in.GameID == "":
		return nil, missing("game_id", in.Command)
	case in.Command == api.ManageCommandEnd:
		return h.referee.End(ctx, call)
	case in.Command == api.ManageCommandReissueToken && in.PlayerID != "":
		call.Token = "" // it may be the dead one that is to be replaced
		return h.referee.Reissue(ctx, call, func(seat match.Seat) bool { return seat.ID == in.PlayerID })
	case in.Command == api.ManageCommandReissueToken:
		return h.referee.Reissue(ctx, call, nil)
	case in.PlayerToken == "":
		return nil, missing("player_token", in.Command)
	case in.Command == api.ManageCommandResign:
		return h.referee.Resign(ctx, call)
	case in.Command == api.ManageCommandLeave:
		return h.referee.Leave(ctx, call, in.UseBot)
	}
	return h.move(ctx, call, rules.Move{Point: true, Guesses: in.Words})
}

func missing(field string, command api.ManageCommand) error {
	return contract.InvalidArgument(field, fmt.Sprintf("Missing required field: %s. The command %s needs it.", field, command))
}

func (h *handler) list(ctx context.Context, in *api.CodenamesManageInput) (reply manageReply, _ error) {
	tables, next, err := h.referee.ListUnfinishedFirst(ctx, match.Filter{Status: tableapi.Status(in.Status), Cursor: in.Cursor, Limit: gamesPerPage})
	if err != nil {
		return reply, err
	}
	reply.Data = api.CodenamesManageOutput{Games: []api.ListedGame{}, NextCursor: next,
		Next: "To take up a game, use its game_id with your player_token; the command reissue_token replaces a lost one."}
	var lines []string
	for _, t := range tables {
		game, line := listed(t, caller.From(ctx).Agent)
		reply.Data.Games, lines = append(reply.Data.Games, game), append(lines, line)
	}
	if len(tables) == 0 {
		reply.Data.Next = "You have no games of Codenames; create_game opens one."
	}
	if next != "" {
		lines = append(lines, fmt.Sprintf("There are more: list again with cursor %q.", next))
	}
	reply.Text = text.Lines(append(lines, "Next: "+reply.Data.Next)...)
	return reply, nil
}

func listed(t *gameTable, agent string) (game api.ListedGame, line string) {
	s := sceneOf(t)
	game = api.ListedGame{
		GameID: t.ID, Version: t.Version, Status: api.Status(s.public.Status), Turn: s.turn(),
		Winner: s.winner, EndReason: s.endReason, Updated: t.Updated.UTC().Format(timestampLayout),
		CreatedByYou: t.Owner == agent, Players: s.Players, YourPlayerIDs: idsOf(t.Seats.HeldBy(agent)), StandIns: t.Seats.StandIns(),
	}
	held := cmp.Or(strings.Join(game.YourPlayerIDs, ", "), "no seat")
	line = fmt.Sprintf("- %s %s You hold %s.", s.Heading(), text.Players(s.Players), held)
	line = strings.TrimSpace(line + " " + match.LastPlayed(t.Updated) + " " + t.Awaited())
	if game.StandIns > 0 {
		line += fmt.Sprintf(" Turns that the bot played in somebody's place: %d.", game.StandIns)
	}
	return game, line
}

func idsOf(seats match.Seats) []string {
	return contract.Each(inOrderOfJoining(seats), func(seat match.Seat) string { return seat.ID })
}
