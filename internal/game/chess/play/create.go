package play

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	api "github.com/gametable-mcp/gametable/gen/chessapi"
	"github.com/gametable-mcp/gametable/gen/coreapi"
	"github.com/gametable-mcp/gametable/internal/game/chess/opponents/roster"
	"github.com/gametable-mcp/gametable/internal/game/chess/rules"
	"github.com/gametable-mcp/gametable/internal/game/chess/session"
	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/player"
	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
	"github.com/gametable-mcp/gametable/internal/table"
)

// CreateChessGame starts a game against the computer, or leaves the other side open.
func (h *Tools) CreateChessGame(ctx context.Context, in *api.CreateChessGameInput) (none contract.Reply[api.Seated], _ error) {
	if in.FEN != "" || in.PGN != "" {
		if err := h.CheckUnseated(ctx); err != nil {
			return none, err
		}
	}
	if in.Review {
		return h.keepRecorded(ctx, in)
	}
	if err := requireSides(in); err != nil {
		return none, err
	}
	setup, options, err := h.setupFor(ctx, in)
	if err != nil {
		return none, err
	}
	state, notices, err := session.Begin(ctx, options)
	if err != nil {
		return none, err
	}
	client, err := h.Registry.Client(ctx)
	if err != nil {
		return none, err
	}
	result, err := h.Referee.Create(ctx, setup, func(ctx context.Context, setup *match.Setup) (_ session.State, _ []session.Event, err error) {
		if state.Plan, err = h.Plan(ctx, in); err != nil {
			return state, nil, err
		}
		setup.Options, err = state.Options(setup.Clock)
		return state, nil, err
	}, client)
	if err != nil {
		return none, h.explain(ctx, "", err)
	}
	side := session.ColorOf(in.PlayerColor)
	headline := "Chess game created successfully! You are playing as " + side.Title() + " against " + rival(result.Table, side) + "."
	var out api.Seated
	if _, free := session.FreeSide(result.Table); free {
		if out.Invite, out.URL, err = h.Referee.Invite(ctx, result.Table); err != nil {
			return none, err
		}
	}
	return h.seated(ctx, result, out, headline, notices)
}

// requireSides asks for what every game needs but one that is only reviewed.
func requireSides(in *api.CreateChessGameInput) error {
	var other string
	if in.PGN != "" {
		other = " To only review the pgn, give review true."
	}
	switch {
	case in.AIOpponent == "":
		return contract.InvalidArgument("aiOpponent", "Missing required field: aiOpponent. Give one of "+strings.Join(roster.Names(), ", ")+" or open."+other)
	case in.PlayerColor == "":
		return contract.InvalidArgument("playerColor", "Missing required field: playerColor. Give white or black."+other)
	}
	return nil
}

func (h *Tools) setupFor(ctx context.Context, in *api.CreateChessGameInput) (setup match.Setup, _ *api.Options, _ error) {
	options := &api.Options{FEN: in.FEN, PGN: in.PGN, PGNGame: in.PGNGame, ClockSeconds: in.ClockSeconds, IncrementSeconds: in.IncrementSeconds}
	side := session.ColorOf(in.PlayerColor)
	if in.AIOpponent == api.OpponentOpen {
		setup = match.Setup{Seats: seating(side, player.Open), StartAtOnce: true}
	} else {
		if reason := h.Opponents.WhyUnavailable(ctx, in.AIOpponent); reason != "" {
			return setup, nil, h.errUnavailable(ctx, in.AIOpponent, reason)
		}
		difficulty, err := h.Opponents.Difficulty(ctx, in)
		if err != nil {
			return setup, nil, err
		}
		setup = Against(in.AIOpponent, difficulty, side, in.Seed, in.Fallback)
		if in.AIOpponent == api.OpponentOpenAI {
			options.OpenaiDifficulty = difficulty
		}
	}
	setup.Seats[side].Name = in.Name
	setup.Private, setup.Help, setup.Clock = isPrivate(in), in.Help, session.ClockOf(options)
	return setup, options, nil
}

func isPrivate(in *api.CreateChessGameInput) bool { return in.Private == nil || *in.Private }

// Against returns the setup of a private game in which the caller plays a side against the computer.
func Against(name api.Opponent, difficulty int, side rules.Color, seed string, fallback api.Fallback) match.Setup {
	setup := match.Setup{Terms: table.Terms{Private: true, Seed: seed}, Seats: seating(side, session.PlayerFor(name, difficulty)), NoTokens: true}
	if name != api.OpponentOpenAI {
		return setup
	}
	setup.Options, _ = json.Marshal(api.Options{OpenaiDifficulty: difficulty}) // a number always encodes
	setup.Fallback = table.FallbackAtOnce
	if fallback == api.FallbackNone {
		setup.Fallback = table.FallbackNone
	}
	return setup
}

func seating(own rules.Color, other player.Spec) []table.Occupant {
	seats := []table.Occupant{{Player: other}, {Player: other}}
	seats[own].Player = player.Person
	return seats
}

// JoinChessGame takes the open side of a game.
func (h *Tools) JoinChessGame(ctx context.Context, in *api.JoinChessGameInput) (none contract.Reply[api.Seated], _ error) {
	result, err := h.join(ctx, in)
	if contract.IsError(err, coreapi.ErrNameGameNotFound) {
		return none, h.errNoSession(ctx, in.SessionID, "No game with this id has such a side free. ")
	}
	if err != nil {
		return none, h.explain(ctx, in.SessionID, err)
	}
	side := viewpointOf(ctx, result.Table).color
	return h.seated(ctx, result, api.Seated{}, "You are playing as "+side.Title()+" against "+rival(result.Table, side)+".", nil)
}

// join takes the free side, or a new token for the one asked for if the agent holds it already.
func (h *Tools) join(ctx context.Context, in *api.JoinChessGameInput) (*session.Result, error) {
	if first, err := h.Referee.Repeated(ctx); first != nil || err != nil {
		return first, err
	}
	call, joining := match.Call{TableID: in.SessionID}, match.Joining{Name: in.Name}
	if in.PlayerColor != "" {
		joining.Seat = session.SeatOf(session.ColorOf(in.PlayerColor))
	}
	seen, err := h.Referee.Look(ctx, call, match.Looking[session.State]{})
	if contract.IsError(err, coreapi.ErrNameGameNotFound) { // an outsider may still join a private game
		return h.Referee.Join(ctx, in.SessionID, joining)
	}
	if err != nil {
		return nil, err
	}
	t := seen.Table
	switch _, free := session.FreeSide(t); {
	case t.Over():
		return nil, ErrEnded(t)
	case t.Seats.At(joining.Seat).Agent == caller.From(ctx).Agent:
		return h.Referee.Reissue(ctx, call, func(s match.Seat) bool { return s.Number == joining.Seat })
	case free:
		return h.Referee.Join(ctx, t.ID, joining)
	case session.BetweenCallers(t):
		return nil, contract.Advise(ErrState(t.ID, "Both sides are taken."), "To replace the lost token of a side that you hold, give its playerColor.")
	}
	err = ErrState(t.ID, fmt.Sprintf("This game is against %s and needs no joining.", rival(t, session.HostSide(t))))
	return nil, contract.Advise(err, `Only a game created with aiOpponent "open" has a free side.`)
}

// seated is the reply to a call that took a side.
func (h *Tools) seated(ctx context.Context, result *session.Result, out api.Seated, headline string, notices []string) (none contract.Reply[api.Seated], _ error) {
	g, err := session.Open(result.Table)
	if err != nil {
		return none, err
	}
	out.Turn, out.PlayerToken = h.turn(ctx, g, result.Trouble, notices), result.Tokens[result.Viewer]
	lines := []string{headline, "Session ID: " + g.ID}
	if out.PlayerToken != "" {
		lines = append(lines, "Your playerToken (keep it to yourself): "+out.PlayerToken)
	}
	if out.URL != "" {
		lines = append(lines, "A person can take the other side at: "+out.URL)
	}
	lines = append(lines, out.Steering)
	if g.State.Reply != nil {
		lines = append(lines, replyLine(g, "plays"))
	} else if g.Board.Plies() > 0 {
		lines = append(lines, "Last move: "+g.LastMove())
	}
	return answer(ctx, g, out, out.Turn, lines...), nil
}
