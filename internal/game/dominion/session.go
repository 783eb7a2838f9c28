package dominion

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	api "github.com/gametable-mcp/gametable/gen/dominionapi"
	"github.com/gametable-mcp/gametable/gen/tableapi"
	"github.com/gametable-mcp/gametable/internal/game/dominion/rules"
	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/player"
	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
	"github.com/gametable-mcp/gametable/internal/table"
)

type sessionReply = contract.Reply[api.GameSessionOutput]

const goal = "Own the most points when the Provinces, or any three piles, run out (rules: dominion://rules)."

// GameSession starts, joins, lists and ends games.
func (h *handler) GameSession(ctx context.Context, in *api.GameSessionInput) (sessionReply, error) {
	if in.Command == api.SessionCommandList {
		return h.list(ctx, in)
	}
	done, err := h.games.Repeated(ctx)
	if err == nil && done == nil {
		done, err = h.manage(ctx, in)
	}
	if err != nil {
		return sessionReply{}, refusal(err)
	}

	seat, token := done.Joined()
	switch in.Command {
	case api.SessionCommandNew:
		seat = max(in.Seat, 1)
		token = done.Tokens[done.Table.Seats.At(seat).Key]
	case api.SessionCommandEnd:
		seat, _ = seatOf(ctx, done.Table, in.PlayerToken) // an onlooker, after leaving before the start
	}
	s := scene{record: done.Table, seat: seat, detail: api.DetailLevelFull, since: sinceLastMove(done.Table, seat), token: token}
	switch in.Command {
	case api.SessionCommandNew:
		s.lead = fmt.Sprintf("New game: you are seat %d. %s", seat, goal)
		if done.State.Game.OpenTable {
			s.lead += " Others take the open seats with game_session join and this gameId."
		}
	case api.SessionCommandJoin:
		s.lead = fmt.Sprintf("You joined in seat %d. %s", seat, goal)
	case api.SessionCommandReissueToken:
		s.lead = fmt.Sprintf("Seat %d has a new playerToken; the old one is dead.", seat)
	default:
		s.detail, s.since = api.DetailLevelMinimal, done.Version-1
	}
	if s.token != "" && done.State.Game.OpenTable {
		s.lead += " Keep your playerToken secret, and pass it with every call."
	}
	reply := sessionReply{Data: api.GameSessionOutput{PlayerToken: s.token}}
	if reply.Data.Result, reply.Text, err = h.present(ctx, s); err != nil {
		return sessionReply{}, err
	}
	err = h.addInvite(ctx, done.Table, &reply)
	return reply, err
}

// addInvite gives a game's owner the means to bring guests to its open seats.
func (h *handler) addInvite(ctx context.Context, g *record, reply *sessionReply) (err error) {
	if len(g.Seats.Of(player.Open)) == 0 || g.Over() || g.Owner != caller.From(ctx).Agent {
		return nil
	}
	if reply.Data.Invite, reply.Data.URL, err = h.games.Invite(ctx, g.ID); err != nil {
		return err
	}
	reply.Text += "\nOver HTTP, a guest without a key joins with the bearer credential " + reply.Data.Invite
	if reply.Data.URL != "" {
		reply.Text += "\nPeople join at " + reply.Data.URL
	}
	return nil
}

// manage carries out a command that changes a game.
func (h *handler) manage(ctx context.Context, in *api.GameSessionInput) (*outcome, error) {
	if in.Command == api.SessionCommandNew {
		setup, err := setupFor(in)
		if err != nil {
			return nil, err
		}
		return h.games.Create(ctx, setup)
	}
	id, err := h.findGame(ctx, in.GameID, in.PlayerToken)
	switch {
	case err != nil:
		return nil, err
	case in.Command == api.SessionCommandJoin:
		return h.games.Join(ctx, id, match.Joining{Seat: in.Seat, Name: in.Name})
	case in.Command == api.SessionCommandReissueToken:
		return h.games.Update(ctx, id, func(c *change) error { return h.games.Reissue(ctx, c, in.Seat) })
	}
	t, err := h.games.Load(ctx, id)
	if err != nil {
		return nil, err
	}
	who := playerWho(ctx, in.PlayerToken, "end this game")
	switch seat, err := who(t); {
	case err != nil:
		return nil, err
	case t.IsHost(ctx, seat):
		return h.games.End(ctx, id, match.Order{Token: in.PlayerToken})
	}
	return h.games.Resign(ctx, id, who, 0)
}

// setupFor seats the creator among the opponents, and default bots wherever none is named.
func setupFor(in *api.GameSessionInput) (setup match.Setup, err error) {
	players := cmp.Or(in.NumPlayers, max(2, len(in.Opponents)+1, in.Seat))
	switch {
	case len(in.Opponents) >= players:
		return setup, rules.Refuse(rules.InvalidSetup, "numPlayers counts you too: with %s it must be at least %d, not %d.",
			rules.Quantity(len(in.Opponents), "opponent"), len(in.Opponents)+1, players)
	case in.Seat > players:
		return setup, rules.Refuse(rules.InvalidSetup, "There is no seat %d among %s.", in.Seat, rules.Quantity(players, "player"))
	}
	setup = match.Setup{Seed: in.Seed, StartAtOnce: true, Private: in.Private, Seats: slices.Repeat([]table.Occupant{{Player: player.Bot}}, players-1)}
	for i, opponent := range in.Opponents {
		if setup.Seats[i].Player = player.Bot.Named(string(opponent)); opponent == api.OpponentOpen {
			setup.Seats[i].Player = player.Open
		}
	}
	setup.Seats = slices.Insert(setup.Seats, max(in.Seat, 1)-1, table.Occupant{Player: player.Person, Name: in.Name})
	setup.Options, err = json.Marshal(api.Options{Edition: in.Edition, KingdomCards: in.KingdomCards})
	return setup, err
}

func (h *handler) list(ctx context.Context, in *api.GameSessionInput) (sessionReply, error) {
	games, cursor, err := h.games.List(ctx, match.Filter{Status: tableapi.Status(in.Status), Cursor: in.Cursor})
	if err != nil {
		return sessionReply{}, err
	}
	out := api.GameSessionOutput{Games: []api.GameSummary{}, NextCursor: cursor}
	out.Success, out.Message = true, "You have no games."
	if len(games) > 0 {
		out.Message = "Your games, latest first."
	}
	lines := []string{out.Message}
	for _, g := range games {
		summary := summarize(g)
		out.Games = append(out.Games, summary)
		status := "active"
		if summary.GameOver {
			status = "over"
		}
		lines = append(lines, fmt.Sprintf("%s: %s, turn %d; seats: %s; kingdom: %s",
			g.ID, status, summary.Turn, strings.Join(summary.Seats, ", "), strings.Join(summary.Kingdom, ", ")))
		if summary.StandIns > 0 {
			lines[len(lines)-1] += "; a bot stood in for " + rules.Quantity(summary.StandIns, "turn")
		}
	}
	if cursor != "" {
		lines = append(lines, fmt.Sprintf("There are more: list again with cursor %q.", cursor))
	}
	return sessionReply{Data: out, Text: strings.Join(lines, "\n")}, nil
}

func summarize(g *record) api.GameSummary {
	v := g.State.Game.View(rules.Spectator)
	summary := api.GameSummary{
		GameID: g.ID, GameOver: v.Over(), Turn: v.Players[v.Turn.Seat].Turns,
		Kingdom: rules.Names(v.Kingdom().Cards()), Updated: g.Updated.Format(time.RFC3339), StandIns: g.Seats.StandIns(),
	}
	for _, seat := range g.Seats {
		who := cmp.Or(botName(seat.Player), "player")
		if seat.Player == player.Open {
			who = "open"
		}
		summary.Seats = append(summary.Seats, who)
	}
	return summary
}
