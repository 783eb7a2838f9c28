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
	done, err := h.manage(ctx, in)
	if err != nil {
		return sessionReply{}, explain(err)
	}
	s := scene{gameTable: done.Table, detail: api.DetailLevelFull, since: sinceLastMove(done.Table), token: done.Tokens[done.Viewer]}
	s.url = h.userURL(done.Table, s.token)
	hasOthers := done.State.Game.OpenTable
	switch in.Command {
	case api.SessionCommandNew:
		s.lead = fmt.Sprintf("New game: you are seat %d. %s", done.Viewer, goal)
		if hasOthers {
			s.lead += " Others take the open seats with game_session join and this gameId."
		}
	case api.SessionCommandJoin:
		s.lead = fmt.Sprintf("You joined in seat %d. %s", done.Viewer, goal)
	case api.SessionCommandReissueToken:
		s.lead = fmt.Sprintf("Seat %d has a new playerToken; the old one is dead.", done.Viewer)
	default:
		s.detail, s.since = api.DetailLevelMinimal, done.First-1
	}
	if s.token != "" && done.Help {
		s.lead += " Every player may take hints."
	}
	if s.token != "" && hasOthers {
		s.lead += " Keep your playerToken secret, and pass it with every call."
	}
	reply := sessionReply{Data: api.GameSessionOutput{PlayerToken: s.token}}
	if reply.Data.Result, reply.Text, err = h.present(ctx, s); err != nil {
		return sessionReply{}, err
	}
	err = h.addInvite(ctx, done.Table, &reply)
	return reply, err
}

// addInvite gives a game's host the means to bring guests to its open seats.
func (h *handler) addInvite(ctx context.Context, t *gameTable, reply *sessionReply) (err error) {
	if !t.Seats.Has(player.Open) || t.Over() || !t.IsHost {
		return nil
	}
	if reply.Data.Invite, reply.Data.URL, err = h.referee.Invite(ctx, t); err != nil {
		return err
	}
	reply.Text += "\nOver HTTP, a guest without a key joins with the bearer credential " + reply.Data.Invite
	if reply.Data.URL != "" {
		reply.Text += "\nPeople join at " + reply.Data.URL
	}
	return nil
}

// manage carries out a command that changes a game.
func (h *handler) manage(ctx context.Context, in *api.GameSessionInput) (*result, error) {
	if in.Command == api.SessionCommandNew {
		setup, err := setupFor(in)
		if err != nil {
			return nil, err
		}
		return h.referee.Create(ctx, setup, nil, nil)
	}
	// A repeat comes first, since it may have ended the only active game.
	if first, err := h.referee.Repeated(ctx); first != nil || err != nil {
		return first, err
	}
	call, err := h.callFor(ctx, in.GameID, in.PlayerToken)
	switch {
	case err != nil:
		return nil, err
	case in.Command == api.SessionCommandJoin:
		return h.referee.Join(ctx, call.TableID, match.Joining{Seat: in.Seat, Name: in.Name})
	case in.Command == api.SessionCommandReissueToken: // whose token, if any, may be the dead one
		return h.referee.Reissue(ctx, match.Call{TableID: call.TableID}, func(s match.Seat) bool { return in.Seat == 0 || in.Seat == s.Number })
	}
	seen, err := h.referee.Look(ctx, call, match.Looking[State]{})
	if err != nil {
		return nil, err
	}
	if seen.IsHost && seen.Viewer != match.Onlooker {
		return h.referee.End(ctx, call)
	}
	return h.referee.Resign(ctx, call)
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
	setup = match.Setup{Terms: table.Terms{Seed: in.Seed, Private: in.Private, Help: in.Help}, StartAtOnce: true}
	setup.Seats = slices.Repeat([]table.Occupant{{Player: player.Bot}}, players-1)
	for i, opponent := range in.Opponents {
		setup.Seats[i].Player = player.Bot.Named(string(opponent))
		if opponent == api.OpponentOpen {
			setup.Seats[i].Player = player.Open
		}
	}
	setup.Seats = slices.Insert(setup.Seats, max(in.Seat, 1)-1, table.Occupant{Player: player.Person, Name: in.Name})
	setup.Options, err = json.Marshal(api.Options{Edition: in.Edition, KingdomCards: in.KingdomCards})
	return setup, err
}

func (h *handler) list(ctx context.Context, in *api.GameSessionInput) (sessionReply, error) {
	games, cursor, err := h.referee.ListUnfinishedFirst(ctx, match.Filter{Status: tableapi.Status(in.Status), Cursor: in.Cursor})
	if err != nil {
		return sessionReply{}, err
	}
	out := api.GameSessionOutput{Games: []api.GameSummary{}, NextCursor: cursor}
	out.Success, out.Message = true, "You have no games."
	if len(games) > 0 {
		out.Message = "Your games, unfinished ones first."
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
		lines[len(lines)-1] += strings.TrimRight(". "+match.LastPlayed(g.Updated)+" "+g.Awaited(), " ")
	}
	if cursor != "" {
		lines = append(lines, fmt.Sprintf("There are more: list again with cursor %q.", cursor))
	}
	return sessionReply{Data: out, Text: strings.Join(lines, "\n")}, nil
}

func summarize(g *gameTable) api.GameSummary {
	v := g.State.Game.View(rules.Spectator)
	summary := api.GameSummary{
		GameID: g.ID, GameOver: g.Over(), Turn: v.Players[v.Turn.Seat].Turns,
		Kingdom: rules.Names(v.Kingdom().Cards()), Updated: g.Updated.Format(time.RFC3339), StandIns: g.Seats.StandIns(),
	}
	if len(g.Due) > 0 {
		summary.DecidingSeat = g.Due[0]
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
