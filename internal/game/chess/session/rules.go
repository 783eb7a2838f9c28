package session

import (
	"context"
	"errors"
	"fmt"
	"strings"

	api "github.com/gametable-mcp/gametable/gen/chessapi"
	"github.com/gametable-mcp/gametable/internal/game/chess/coach/profile"
	"github.com/gametable-mcp/gametable/internal/game/chess/opponents/opponent"
	"github.com/gametable-mcp/gametable/internal/game/chess/opponents/roster"
	"github.com/gametable-mcp/gametable/internal/game/chess/rules"
	"github.com/gametable-mcp/gametable/internal/game/chess/words"
	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
	"github.com/gametable-mcp/gametable/internal/table"
)

const (
	// modelRules leave out the offers, which nobody would answer for a model.
	modelRules = "Chess, by the usual rules; a third repetition or fifty moves draw by themselves. Send one move in SAN (Nf3, O-O, e8=Q) or UCI (g1f3)."
	howToPlay  = modelRules + " The words draw and takeback, sent as a move at any time, ask the other side for one."
)

// A View is a game as one side sees it. Chess has no secrets.
type View struct {
	// Board must not be changed.
	Board *rules.Game
	// Plan is where an adaptive opponent steers.
	Plan profile.Plan
	// ModelDifficulty is that of OpenAI, and of the engine that stands in for a model.
	ModelDifficulty int

	seat     int
	over     bool
	numbered *numberedMoves
}

// A Move is a legal one. Reply is set if it is one of the twelve opponents'.
type Move struct {
	rules.Move
	Reply *Reply
}

// Rules are chess for the referee.
type Rules struct{}

// AtTable returns chess as the referee takes it.
func AtTable(bots match.Bots[State, View, Move], hooks match.Hooks[State, Event]) match.Game[State, View, Move, Event] {
	return match.Game[State, View, Move, Event]{
		Guide: match.Guide{
			Name: Name, Title: "Chess", MinSeats: 2, MaxSeats: 2,
			HowToPlay: howToPlay, BotNames: botNames(), OptionsSchema: api.OptionsSchema, ViewTool: "get_board_state",
		},
		Rules: Rules{}, Offers: offers(), Limit: limit, TimeoutLoses: true, Concede: concede,
		Bots: bots, Question: question, Recap: recap, ModelRules: modelRules, Unannotated: unannotated, Views: views(),
		Write: func(v View, m Move) string { return v.Board.Position().SAN(m.Move) },
		Data:  seatView, Measures: measures,
		Hooks: hooks, Migration: table.Migration[State, Event]{Table: migrate},
	}
}

func botNames() (names []string) {
	for _, name := range roster.Playing() {
		names = append(names, fmt.Sprintf("%s:%d-%d", name, opponent.MinDifficulty, opponent.MaxDifficulty))
	}
	return names
}

// Deal implements [match.Rules].
func (r Rules) Deal(ctx context.Context, setup *match.Setup) (none State, _ []Event, _ error) {
	options, err := api.DecodeOptions(setup.Options)
	if err != nil {
		return none, nil, err
	}
	state, _, err := Begin(ctx, options)
	if refusal, ok := errors.AsType[*contract.Error](err); ok {
		return none, nil, contract.WithFact(match.BadSetup("%v", err), refusal.Fact)
	}
	if err != nil {
		return none, nil, err
	}
	if state.Result != "" {
		return none, nil, match.BadSetup("That game is over: %s Give a position in which there is a move to make.", r.Verdict(&state, nil))
	}
	setup.Clock = ClockOf(options)
	return state, nil, nil
}

var (
	roles     = []string{rules.White.Title(), rules.Black.Title()}
	bothSeats = []int{SeatOf(rules.White), SeatOf(rules.Black)}
)

// Standing implements [match.Rules].
func (Rules) Standing(s *State) match.Standing {
	if s.Result != "" {
		return match.Standing{Over: true, Scores: scoresOf(s.Result), Roles: roles}
	}
	return match.Standing{Due: []int{SeatOf(s.Turn)}, Turn: len(s.Moves), Roles: roles, Secretless: bothSeats}
}

// View implements [match.Rules].
func (Rules) View(s *State, seat int, over bool) (View, error) {
	board, err := s.replay()
	return View{Board: board, Plan: s.Plan, ModelDifficulty: s.modelDifficulty(), seat: seat, over: over, numbered: &s.numbered}, err
}

// Show implements [match.Rules].
func (Rules) Show(v View, _ match.Seats) (screen match.Screen) {
	p, side := v.Board.Position(), SideAt(v.seat)
	var you, check string
	if v.seat != match.Onlooker {
		you = "You are " + side.Title() + ". "
	}
	if p.InCheck() && !v.over {
		check = p.Turn().Title() + " is in check."
	}
	screen.Text = words.Paragraph(you+"Capitals are White's pieces.", strings.TrimRight(p.Diagram(side), "\n"), "FEN: "+p.FEN(), check)
	if !v.over && v.seat == SeatOf(p.Turn()) {
		screen.LegalMoves = p.SortedSANs(p.LegalMoves())
	}
	return screen
}

// Parse implements [match.Rules].
func (Rules) Parse(v View, written string) (Move, error) {
	m, err := v.Board.Position().ParseMove(written)
	return Move{Move: m}, Illegal(err)
}

// Illegal makes the referee's refusal of a [*rules.MoveError]. Any other error, and nil, comes back as it is.
func Illegal(err error) error {
	if refused, ok := errors.AsType[*rules.MoveError](err); ok {
		return match.Illegal(refused, "%s", words.Sentence(refused.Brief()))
	}
	return err
}

// Apply implements [match.Rules]. Its Note is the move in SAN.
func (Rules) Apply(s *State, _ int, m Move) (applied match.Applied[Event], _ error) {
	board, err := s.replay()
	if err != nil {
		return applied, err
	}
	applied.Note = board.Position().SAN(m.Move)
	applied.Events = []Event{{Move: m.String(), Written: board.Position().Numbered([]rules.Move{m.Move}), Side: s.Turn}}
	board.Play(m.Move)
	s.Moves = append(s.Moves, m.String())
	s.followPosition(board)
	s.Reply = m.Reply
	if m.Reply == nil {
		return applied, nil
	}
	s.Replies++
	s.Thinking += m.Reply.Seconds
	if m.Reply.Fallback != "" {
		s.Fallbacks = append(s.Fallbacks, board.Plies())
	}
	return applied, nil
}

// Tell implements [match.Rules].
func (Rules) Tell(events []Event, _ int, seats match.Seats) (lines []string) {
	for _, e := range events {
		switch {
		case e.Written != "":
			lines = append(lines, fmt.Sprintf("%s: %s", seats.At(SeatOf(e.Side)).Subject(), e.Written))
		case e.Undone != "":
			lines = append(lines, "Taken back: "+e.Undone)
		case e.Move != "": // stored without its notation
			lines = append(lines, e.Move+" was played.")
		}
	}
	return lines
}
