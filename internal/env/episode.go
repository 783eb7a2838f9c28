package env

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	api "github.com/gametable-mcp/gametable/gen/envapi"
	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/player"
	"github.com/gametable-mcp/gametable/internal/player/model"
	"github.com/gametable-mcp/gametable/internal/table"
)

// An episode is one open game, without its game's types. Between calls it is done, or waits for a seat of the caller's.
type episode interface {
	kind() kind
	isDone() bool
	// answer plays a reply to the open question, and the bots' moves after it.
	answer(context.Context, model.Completion) error
	// step returns where the game stands, with its system message apart.
	step() (step api.Step, system string)
	save() ([]byte, error)
}

// A record is all that an episode needs to go on.
type record[S, E any] struct {
	State     S      `json:"state"`
	Seed      string `json:"seed"`
	HideLegal bool   `json:"hide_legal"`
	Seats     []seat `json:"seats"`
	Moves     int    `json:"moves"`
	// Recent are the events that a question tells of.
	Recent []E `json:"recent"`
	// Refused says why each reply for the move that is due was refused.
	Refused []string      `json:"refused"`
	Ending  *table.Ending `json:"ending"`
}

type seat struct {
	Player player.Spec     `json:"player"`
	Plan   json.RawMessage `json:"plan,omitempty"`
	// Conceded holds the measures with which the caller left the seat: what a bot then earns is not the caller's.
	Conceded []float64 `json:"conceded,omitempty"`
}

// A ratedEpisode goes as a rated table does, with a model in each seat of the caller's.
type ratedEpisode[S, V, M, E any] struct {
	record[S, E]
	of *gameKind[S, V, M, E]
	// due is the seat that was asked question. Both are zero once the game is done.
	due      int
	question *match.Question[M]
}

func (e *ratedEpisode[S, V, M, E]) kind() kind            { return e.of }
func (e *ratedEpisode[S, V, M, E]) isDone() bool          { return e.Ending != nil }
func (e *ratedEpisode[S, V, M, E]) save() ([]byte, error) { return json.Marshal(&e.record) }

func (e *ratedEpisode[S, V, M, E]) answer(ctx context.Context, said model.Completion) error {
	move, refusal := e.question.ReadCompletion(said)
	if refusal == nil {
		refusal = e.apply(e.due, move)
		if refusal != nil && !match.IsIllegal(refusal) {
			return refusal
		}
	}
	switch {
	case errors.Is(refusal, match.ErrResigns):
		e.Refused = nil
		return e.concede(ctx, table.ByResignation)
	case refusal != nil:
		e.Refused = append(e.Refused, match.ReasonOf(refusal))
	}
	if len(e.Refused) >= match.MaxReplies {
		return e.concede(ctx, table.ByForfeit)
	}
	return e.advance(ctx)
}

func (e *ratedEpisode[S, V, M, E]) apply(seat int, move M) error {
	applied, err := e.of.Rules.Apply(&e.State, seat, move)
	if err != nil {
		return err
	}
	e.note(applied.Events)
	if !applied.Gesture {
		e.Moves++
		e.Refused = nil
	}
	return nil
}

func (e *ratedEpisode[S, V, M, E]) note(events []E) {
	if e.of.Recap == nil {
		e.Recent = append(e.Recent, events...)
		e.Recent = e.Recent[max(0, len(e.Recent)-match.RecentEvents):]
	}
}

// concede ends the game against the seat that is due or, if it goes on, has a bot play the seat out.
func (e *ratedEpisode[S, V, M, E]) concede(ctx context.Context, reason table.EndReason) error {
	scores, events := e.of.Loss(&e.State, len(e.Seats), e.due, reason)
	e.note(events)
	if scores != nil {
		e.Ending = &table.Ending{Reason: reason, Seat: e.due, Scores: scores}
		return e.advance(ctx)
	}
	plan, err := e.of.PlanFor(ctx, &e.State, e.due, player.Bot)
	if err != nil {
		return err
	}
	standIn := seat{Player: player.Bot, Plan: plan}
	for i := range e.of.Measures {
		standIn.Conceded = append(standIn.Conceded, e.measure(i, e.due))
	}
	e.Seats[e.due-1], e.Refused = standIn, nil
	return e.advance(ctx)
}

// advance has the bots move until the game is done, or a seat of the caller's is due and has its question.
func (e *ratedEpisode[S, V, M, E]) advance(ctx context.Context) (err error) {
	e.due, e.question = 0, nil
	for !e.isDone() {
		standing := e.of.Rules.Standing(&e.State)
		if standing.Over {
			e.Ending = &table.Ending{Reason: table.ByRules, Scores: standing.Scores}
			break
		}
		if e.Ending = e.of.Limit.Reached(&e.State, len(e.Seats), e.Moves); e.isDone() {
			break
		}
		if i := slices.IndexFunc(standing.Due, e.isCallers); i >= 0 {
			e.due = standing.Due[i]
			e.question, err = e.of.Ask(&e.State, e.due, e.Recent, match.Asking{Refused: e.Refused, HideLegal: e.HideLegal})
			return err
		}
		if err := e.playTurn(ctx, standing.Due[0]); err != nil {
			return fmt.Errorf("move for seat %d: %w", standing.Due[0], err)
		}
	}
	return nil
}

func (e *ratedEpisode[S, V, M, E]) isCallers(seat int) bool {
	return e.Seats[seat-1].Player == player.Model
}

func (e *ratedEpisode[S, V, M, E]) playTurn(ctx context.Context, number int) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	seat := match.Seat{Number: number}
	seat.Player, seat.Plan = e.Seats[number-1].Player, e.Seats[number-1].Plan
	mover, err := e.of.BuiltIn(ctx, seat, e.Seed, e.Moves, "")
	if err != nil {
		return err
	}
	return e.of.Think(ctx, &e.State, number, mover, func(move M) error { return e.apply(number, move) })
}

func (e *ratedEpisode[S, V, M, E]) measure(i, number int) float64 {
	if conceded := e.Seats[number-1].Conceded; i < len(conceded) {
		return conceded[i]
	}
	return float64(e.of.Measures[i].Of(&e.State, number))
}

func (e *ratedEpisode[S, V, M, E]) step() (step api.Step, system string) {
	step.Measures = make([][]float64, len(e.of.Measures))
	for i := range e.of.Measures {
		step.Measures[i] = make([]float64, len(e.Seats))
		for place := range e.Seats {
			step.Measures[i][place] = e.measure(i, place+1)
		}
	}
	if len(e.Refused) > 0 {
		step.Refused = e.Refused[len(e.Refused)-1]
	}
	if e.isDone() {
		step.Scores, step.EndReason = e.Ending.Scores, api.EndReason(e.Ending.Reason)
		return step, ""
	}
	step.Seat, step.Prompt, step.LegalMoves = e.due, e.question.Prompt, e.question.LegalMoves
	return step, e.question.System
}
