package chess

import (
	"context"
	"encoding/json"
	"slices"
	"strconv"
	"time"

	api "github.com/gametable-mcp/gametable/gen/chessapi"
	"github.com/gametable-mcp/gametable/internal/game/chess/rules"
	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/player"
	"github.com/gametable-mcp/gametable/internal/table"
)

// seats are the sides as the game's terms have them.
func (s *State) seats() match.Seats {
	other := table.Occupant{Player: player.Bot.Named(string(s.Opponent) + ":" + strconv.Itoa(s.Difficulty)), StandIns: len(s.Fallbacks)}
	switch {
	case s.Guest != "":
		other.Player = player.Person
	case s.Opponent == api.OpponentOpen:
		other.Player = player.Open
	}
	seats := make(match.Seats, 2)
	for i := range seats {
		side := sideAt(i + 1)
		if seats[i] = (match.Seat{Key: side.String(), Role: side.Title(), Occupant: other}); side == s.Color {
			seats[i].Occupant = table.Occupant{Player: player.Person, Host: true}
		}
		if s.Recorded != nil {
			seats[i].Player, seats[i].Name = player.Person, s.Recorded.nameOf(side)
		}
	}
	return seats
}

func (s *State) stop(stop match.Stop, _ time.Time) ([]event, error) {
	s.Result = rules.WinFor(sideAt(stop.Seat).Other())
	switch stop.Reason {
	case match.Resigned:
		s.Reason = resignation
	case match.TimedOut:
		s.Reason = timeout
		board, err := s.replay()
		if err == nil && s.ClockSeconds > 0 && !board.Position().Side(sideAt(stop.Seat).Other()).Several() {
			s.Result = rules.Draw // a bare king cannot win
		}
		return nil, err
	case match.Abandoned:
		s.Result, s.Reason = rules.Undecided, abandonment
	}
	return nil, nil
}

// options start from the position and the moves that the game was given.
func (s *State) options() (_ json.RawMessage, seed string) {
	options := api.Options{FEN: s.Start}
	if board, err := s.replay(); err == nil && s.Given > 0 {
		options = api.Options{PGN: (&rules.Record{Game: board.Until(s.Given)}).PGN()}
	}
	options.ClockSeconds, options.IncrementSeconds = s.ClockSeconds, s.IncrementSeconds
	encoded, _ := json.Marshal(options) // strings always encode
	return encoded, s.Seed
}

func (s *State) pinned() string {
	if s.Tournament == "" {
		return ""
	}
	return "This game counts in a tournament, so it can only be played or resigned."
}

// finishing keeps the records that depend on a game's result in step with it.
func finishing(c *change) error {
	s, err := opened(c.Table, nil)
	if err != nil {
		return err
	}
	if s.State.Tournament != "" {
		if err := countFinished(c.Tx, s); err != nil {
			return err
		}
	}
	c.Emit(event{Result: s.State.Result})
	return keepFinished(c.Tx, s)
}

// changed sends the notifications and takes the measurements of a commit.
func (h *handler) changed(ctx context.Context, out *outcome) {
	if out.Seating.Rated { // no client is its owner
		return
	}
	s, err := opened(out.Table, nil)
	if err != nil || out.Version == 1 {
		return
	}
	if c := callOf(ctx); c != nil {
		c.announced = out.Version
	}
	h.announce(ctx, s, len(out.Events) > 0 && out.Events[0].Move != "")
	if slices.ContainsFunc(out.Events, func(e event) bool { return e.Result != "" && e.Result != rules.Undecided }) {
		h.observeFinished(s)
	}
}

// announce sends the owner the notifications for a new version, which a move may have made.
func (h *handler) announce(ctx context.Context, s *session, moved bool) {
	fen := s.board.Position().FEN()
	if reply := s.State.Reply; moved && reply != nil {
		api.AIMoveNotification.Send(ctx, h.Notifier, s.Owner, api.AIMovePayload{
			SessionID: s.ID, Version: s.Version, Move: s.lastMove(), GameState: fen, ThinkingTime: reply.Seconds,
			Evaluation: s.evaluation(), GameStatus: status(&s.State), Fallback: reply.Fallback, Timestamp: int(s.Updated.UnixMilli()),
		})
	}
	api.GameStateNotification.Send(ctx, h.Notifier, s.Owner, api.GameStatePayload{
		SessionID: s.ID, Version: s.Version, GameState: fen, Status: status(&s.State),
		MovesPlayed: s.board.Plies(), Winner: winner(&s.State), Reason: s.State.Reason,
	})
}
