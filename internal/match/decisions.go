package match

import (
	"context"
	"fmt"
	"slices"

	"github.com/gametable-mcp/gametable/internal/table"
)

// written returns a seat's move as the game writes it, or "" if it cannot.
func (g Game[S, V, M, E]) written(state *S, seat int, move M) string {
	if g.Write == nil {
		return ""
	}
	view, err := g.Rules.View(state, seat, false)
	if err != nil {
		return "" // the move fails too, and says why
	}
	return g.Write(view, move)
}

// A Decision is what a model would have been asked in a seat, and the reply that makes the moves that were made.
type Decision struct {
	Version, Seat         int
	System, Prompt, Reply string
	// Moves are those that the reply makes, as the game writes them.
	Moves []string
}

// Decisions goes through a finished rated game again, for the seats that are wanted.
// A table that was stored without its moves has none.
func (r *Referee[S, V, M, E]) Decisions(ctx context.Context, tableID string, wanted func(Seat) bool) (decisions []Decision, _ error) {
	t, err := r.load(ctx, Call{TableID: tableID})
	if err != nil || !t.Over() {
		return nil, err
	}
	history, err := r.History(ctx, t, 0, t.Version)
	if err != nil {
		return nil, err
	}
	first := slices.IndexFunc(history.Actions, func(a table.Action[E]) bool { return len(a.Moves) > 0 })
	if first < 1 {
		return nil, nil
	}
	start, err := r.Look(ctx, Call{TableID: tableID}, Looking[S]{AtVersion: history.Actions[first-1].Version})
	if err != nil {
		return nil, err
	}
	state := table.Clone(start.State)
	var events []E
	var moves []table.Move
	var versions []int
	for i, action := range history.Actions {
		if i < first {
			events = append(events, action.Events...)
		}
		moves = append(moves, action.Moves...)
		versions = append(versions, slices.Repeat([]int{action.Version}, len(action.Moves))...)
	}
	answered := 0
	for i, move := range moves {
		if i >= answered && wanted(t.Seats.At(move.Seat)) {
			decision, err := r.game.decide(&state, events, moves[i:], Asking{HideLegal: t.HideLegal})
			if err != nil {
				return nil, err
			}
			decision.Version, answered = versions[i], i+len(decision.Moves)
			decisions = append(decisions, decision)
		}
		followed, err := r.game.redo(&state, move)
		if err != nil {
			return nil, fmt.Errorf("play move %d of %s again: %w", i+1, tableID, err)
		}
		events = append(events, followed...)
	}
	return decisions, nil
}

// decide returns the decision behind the first of the moves that are to come.
func (g Game[S, V, M, E]) decide(state *S, events []E, coming []table.Move, asking Asking) (none Decision, _ error) {
	seat := coming[0].Seat
	q, err := g.Ask(state, seat, events, asking)
	if err != nil {
		return none, err
	}
	var own []string
	for _, move := range coming {
		if move.Seat != seat {
			break
		}
		own = append(own, move.Written)
	}
	reply, count := own[0], 1
	if q.Answer != nil {
		reply, count = q.Answer(own)
	}
	return Decision{Seat: seat, System: q.System, Prompt: q.Prompt, Reply: reply, Moves: own[:count]}, nil
}

func (g Game[S, V, M, E]) redo(state *S, kept table.Move) ([]E, error) {
	view, err := g.Rules.View(state, kept.Seat, false)
	if err != nil {
		return nil, err
	}
	move, err := g.Rules.Parse(view, kept.Written)
	if err != nil {
		return nil, err
	}
	applied, err := g.Rules.Apply(state, kept.Seat, move)
	return applied.Events, err
}
