package codenames

import (
	"cmp"
	"slices"

	api "github.com/gametable-mcp/gametable/gen/codenamesapi"
	"github.com/gametable-mcp/gametable/internal/game/codenames/rules"
	"github.com/gametable-mcp/gametable/internal/game/codenames/text"
	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
	"github.com/gametable-mcp/gametable/internal/table"
)

// A scene is one version of a table as one caller is shown it. Replies are made from
// a scene and never from the state, so they cannot hold more than its view does.
type scene struct {
	text.Table
	public    rules.PublicView
	winner    api.Team
	endReason api.EndReason
	// events are those that the reply tells.
	events []api.Event
	// next says what the caller should do now.
	next string
}

// sceneOf returns what results may show a table's viewer.
func sceneOf(t *gameTable) scene {
	view := t.State.View(t.Shown(), t.Over())
	s := scene{public: view.Public()}
	s.Table = text.Table{ID: t.ID, Version: t.Version, View: view, Pointing: map[string][]string{}, Result: t.Result, KeyWithheld: t.Withheld()}
	for _, seat := range inOrderOfJoining(t.Players()) {
		p := apiPlayer(t, seat)
		s.Players = append(s.Players, p)
		if t.IsDue(seat.Number) {
			s.Due = append(s.Due, p)
		}
		if seat.Number == t.Viewer {
			s.Me = &p
		}
		if words := s.public.Pointing[seat.Number]; words != nil {
			s.Pointing[seat.ID] = words
		}
	}
	s.winner, s.endReason = ending(t)
	s.next = s.Next()
	return s
}

func publicScene(t *gameTable) scene { return sceneOf(asOnlooker(t)) }

func asOnlooker(t *gameTable) *gameTable {
	public := *t
	public.Viewer = match.Onlooker
	return &public
}

// inOrderOfJoining sorts seats by their occupants' ids: p1, p2 and so on.
func inOrderOfJoining(seats match.Seats) match.Seats {
	slices.SortFunc(seats, func(a, b match.Seat) int { return cmp.Or(len(a.ID)-len(b.ID), cmp.Compare(a.ID, b.ID)) })
	return seats
}

func apiPlayer(t *gameTable, seat match.Seat) api.Player {
	role := rules.ParseSeat(t.WishOf(seat))
	p := api.Player{
		PlayerID: seat.ID, Name: seat.DisplayName(), PlayerType: api.PlayerTypeUser, Team: api.Team(role.Team), Role: api.Role(role.Role),
		Private: seat.Private, Bot: seat.Player.Automatic(),
	}
	if p.Bot || seat.LLM {
		p.PlayerType = api.PlayerTypeLLM
	}
	return p
}

func playerID(p api.Player) string { return p.PlayerID }

// ending gives a table's ending the names that these tools have for it.
func ending(t *gameTable) (winner api.Team, _ api.EndReason) {
	if !t.Over() {
		return "", ""
	}
	winner = api.Team(t.State.Seat(slices.Index(t.Ending.Scores, 1) + 1).Team)
	switch t.Ending.Reason {
	case table.ByResignation:
		return winner, api.EndReasonResigned
	case table.ByForfeit, table.ByTime:
		return winner, api.EndReasonForfeit
	case table.ByLimit:
		return winner, api.EndReasonTurnLimit
	case table.ByHost:
		return winner, api.EndReasonAbandoned
	}
	return winner, api.EndReason(t.State.EndReason)
}

// say returns a reply's text: where the game stands, the parts, and what to do.
func (s scene) say(parts ...string) string {
	return text.Lines(s.Heading(), text.Lines(parts...), s.Pointers(), "Next: "+s.next)
}

func (s scene) summary() api.Summary {
	v := s.public
	summary := api.Summary{
		GameID: s.ID, Version: s.Version, Status: api.Status(v.Status), Turn: s.turn(),
		Winner: s.winner, EndReason: s.endReason, StrictRules: v.Strict, Seeded: v.Seeded, Next: s.next,
	}
	if len(v.Cards) > 0 {
		summary.WordsLeft = &api.WordsLeft{Red: v.RedLeft, Blue: v.BlueLeft}
	}
	if s.Drawn() {
		summary.Display = text.Grid(s.View.Board())
	}
	return summary
}

func (s scene) turn() *api.Turn {
	if s.public.Status != rules.InProgress {
		return nil
	}
	now := s.public.Turn
	turn := &api.Turn{
		Number: now.Number, Team: api.Team(now.Team), Phase: api.Phase(now.Phase), PlayerIDs: contract.Each(s.Due, playerID),
		GuessesRemaining: now.GuessesLeft, Unlimited: now.Uncapped,
	}
	if now.Phase == rules.GuessPhase {
		turn.Clue = new(api.Clue(now.Clue))
	}
	return turn
}

func (s scene) board() []api.Card { return apiBoard(s.View) }

// needsKey reports whether a brief reply must still carry the whole board: a
// spymaster who is due can't move without it, and at the end all are shown it.
func (s scene) needsKey() bool {
	_, hasKey := s.View.(rules.SpymasterView)
	return s.public.Status == rules.Finished || hasKey && s.IsDue()
}

// cardsInBrief is the least text about the cards that lets the viewer move.
func (s scene) cardsInBrief() string {
	if s.needsKey() || s.Drawn() {
		return s.Board()
	}
	return text.Unrevealed(s.public)
}

// report tells the scene's events and what the next move needs, as data and as text.
func (s scene) report(notes ...string) (api.MoveResult, string) {
	result := api.MoveResult{Summary: s.summary(), Events: s.events, Unrevealed: s.public.Unrevealed()}
	if s.needsKey() {
		result.Board = s.board()
	}
	return result, s.say(text.Lines(notes...), s.Events("What happened", s.events), s.cardsInBrief())
}
