package codenames

import (
	"context"
	"slices"
	"time"

	api "github.com/gametable-mcp/gametable/gen/codenamesapi"
	"github.com/gametable-mcp/gametable/internal/game/codenames/rules"
	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/player"
	"github.com/gametable-mcp/gametable/internal/table"
)

// timestampLayout is RFC 3339 at a fixed width, so that timestamps sort as text.
const timestampLayout = "2006-01-02T15:04:05.000Z07:00"

// sceneSince returns a table's scene, with the events of the versions past after.
func (h *handler) sceneSince(ctx context.Context, t *gameTable, after int) (scene, error) {
	s := sceneOf(t)
	history, err := h.referee.History(ctx, t, after, t.Version)
	if err != nil {
		return s, err
	}
	dealtAt, endedAt := slices.IndexFunc(history.Actions, isDeal), endingIn(t, history.Actions)
	s.events = slices.Grow(s.events, len(history.Actions))
	for i, action := range history.Actions {
		inLobby := t.Lobby && (t.Waiting || i <= dealtAt)
		notices, play := noticeEvents(t, action, inLobby), s.playEvents(t, action)
		if i == endedAt {
			play = append(play, s.endEvents(t)...)
		}
		events := slices.Concat(play, notices) // a stand-in is announced after its moves
		if i == dealtAt {
			events = slices.Concat(notices, play)
		}
		timestamp := action.At.UTC().Format(timestampLayout)
		for _, e := range events {
			e.Timestamp = timestamp
			s.events = append(s.events, e)
		}
	}
	return s, nil
}

func isDeal(action table.Action[rules.Event]) bool {
	return len(action.Events) > 0 && action.Events[0].Type == rules.GameStarted
}

// endingIn returns the index of the action that ended the game, or -1. The ending's time holds to the millisecond.
func endingIn(t *gameTable, actions []table.Action[rules.Event]) int {
	return slices.IndexFunc(actions, func(action table.Action[rules.Event]) bool {
		return t.Over() && !action.At.Before(t.Ending.At) && action.At.Sub(t.Ending.At) < time.Millisecond
	})
}

func (s scene) playEvents(t *gameTable, action table.Action[rules.Event]) (events []api.Event) {
	seats := t.SeatsAt(action.At)
	for _, e := range action.Events {
		event := playEvent(e, seats.At(e.Seat))
		if e.Type == rules.ClueGiven {
			turn := s.public.TurnOf(e.Word)
			event.Meant, event.Gamble = turn.Meant, turn.Gamble
		}
		events = append(events, event)
	}
	return events
}

func playEvent(e rules.Event, mover match.Seat) api.Event {
	event := api.Event{
		Type: api.EventType(e.Type), Team: api.Team(e.Team), PlayerID: mover.ID, Word: e.Word, Color: api.Color(e.Color),
		Bot: e.Bot || mover.Player == player.Random, UnknownClue: e.UnknownClue,
	}
	switch e.Type {
	case rules.ClueGiven:
		event.Number = new(e.Number)
	case rules.GuessMade:
		event.Correct = new(e.Color == e.Team.Color())
	}
	return event
}

// noticeTypes are the notices that have a type of event to themselves.
var noticeTypes = map[table.NoticeKind]api.EventType{
	table.NoticeJoined:   api.EventTypeJoin,
	table.NoticeLeft:     api.EventTypeLeave,
	table.NoticeNewToken: api.EventTypeTokenReissued,
	table.NoticeHint:     api.EventTypeHint,
}

func noticeEvents(t *gameTable, action table.Action[rules.Event], inLobby bool) (events []api.Event) {
	for _, n := range action.Notices {
		comingOrGoing := n.Kind == table.NoticeJoined || n.Kind == table.NoticeLeft
		hostedStandIn := n.Kind == table.NoticeStandIn && n.Player == player.Person && n.Detail != match.OutOfTime // its moves say bot
		if inLobby && comingOrGoing || hostedStandIn {
			continue
		}
		eventType, isTyped := noticeTypes[n.Kind]
		if !isTyped {
			events = append(events, api.Event{Type: api.EventTypeNotice, Text: match.WordNotice(n, t.Seats)})
			continue
		}
		role := rules.ParseSeat(t.Seats.At(n.Seat).Role)
		if inLobby { // the deal has since renumbered the seats
			role = rules.ParseSeat(t.Seats.WithID(n.ID).Wish)
		}
		who := match.Seat{Number: n.Seat, ID: n.ID, Occupant: table.Occupant{Player: n.Player, Name: n.Name}}
		event := seatEvent(eventType, who, role.Team)
		event.Bot = n.Player.Automatic()
		events = append(events, event)
	}
	return events
}

func (s scene) endEvents(t *gameTable) []api.Event {
	end := api.Event{Type: api.EventTypeEnd, Team: s.winner, EndReason: s.endReason}
	if t.Ending.Reason != table.ByResignation {
		return []api.Event{end}
	}
	loser := t.Ending.Seat
	return []api.Event{seatEvent(api.EventTypeResign, t.Seats.At(loser), t.State.Seat(loser).Team), end}
}

func seatEvent(eventType api.EventType, who match.Seat, team rules.Team) api.Event {
	return api.Event{Type: eventType, Team: api.Team(team), PlayerID: who.ID, PlayerName: who.DisplayName()}
}
