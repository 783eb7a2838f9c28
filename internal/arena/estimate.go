package arena

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/gametable-mcp/gametable/gen/arenaapi"
	"github.com/gametable-mcp/gametable/gen/tableapi"
	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/player"
	"github.com/gametable-mcp/gametable/internal/player/model"
)

const (
	// rehearsals is how many games an estimate rests on.
	rehearsals = 4
	// bytesPerToken suits JSON and notation, which are denser than prose.
	bytesPerToken = 3
	// pictureTokens is a guess: providers differ. bareReplyTokens are those of an answer without any thought.
	pictureTokens, bareReplyTokens = 1000, 15
	// unboundedReplyTokens stands in for the max_tokens of a model that has none.
	unboundedReplyTokens = 8192
)

// A load is what a model is asked.
type load struct{ calls, inputTokens float64 }

func (l load) plus(other load, times float64) load {
	return load{l.calls + times*other.calls, l.inputTokens + times*other.inputTokens}
}

// outputTokens returns those of bare answers, and of replies that use all they may.
func (l load) outputTokens(s tableapi.ModelSettings) (least, most float64) {
	allowed := float64(cmp.Or(s.MaxTokens, unboundedReplyTokens))
	return l.calls * min(bareReplyTokens, allowed), l.calls * allowed
}

// dollars is like outputTokens, for a model that has prices.
func (l load) dollars(s tableapi.ModelSettings) (least, most float64) {
	input := l.inputTokens * *s.InputPrice
	fewest, allowed := l.outputTokens(s)
	return (input + fewest**s.OutputPrice) / 1e6, (input + allowed**s.OutputPrice) / 1e6
}

// loadsOf returns each model's in one game, by role.
func loadsOf(ctx context.Context, r *run, rules rated, models map[player.Spec]*model.Model) (map[player.Spec][]load, error) {
	loads := map[player.Spec][]load{}
	for spec, m := range models {
		loads[spec] = make([]load, len(r.Roles))
		for _, d := range dealsOf(rules, r.Options, "rehearsal", rehearsals) {
			seats, err := rules.rehearse(ctx, r.setup(slot{}, d), m.Settings)
			if err != nil {
				return nil, fmt.Errorf("rehearse a game: %w", err)
			}
			for i, asked := range seats {
				role := &loads[spec][i%len(r.Roles)]
				*role = role.plus(asked, 1/float64(2*rehearsals))
			}
		}
	}
	return loads, nil
}

// Estimate returns what the games that are left would ask of each model. It calls none.
func (d *Draft) Estimate(ctx context.Context) (estimate arenaapi.Estimate, _ error) {
	for _, r := range slices.Concat(d.grown, d.new) {
		games, err := d.arena.games(ctx, r)
		if err != nil {
			return estimate, err
		}
		models, err := d.arena.findModels(ctx, r)
		if err != nil {
			return estimate, err
		}
		loads, err := loadsOf(ctx, r, d.arena.rated[r.Game], models)
		if err != nil {
			return estimate, err
		}
		left, totals := slices.Concat(r.pending(games)...), map[player.Spec]load{}
		for _, at := range left {
			for i, spec := range r.seats(at) {
				if models[spec] != nil {
					totals[spec] = totals[spec].plus(loads[spec][i%len(r.Roles)], 1)
				}
			}
		}
		estimate.Games += len(left)
		for _, spec := range r.entered(player.Model) {
			estimate.Models = append(estimate.Models, modelEstimate(r, spec, totals[spec], models[spec].Settings))
		}
	}
	return estimate, nil
}

func modelEstimate(r *run, spec player.Spec, total load, settings tableapi.ModelSettings) arenaapi.ModelEstimate {
	least, most := total.outputTokens(settings)
	e := arenaapi.ModelEstimate{
		Run: r.Name, Player: string(spec), Calls: int(total.calls), InputTokens: int(total.inputTokens),
		LeastOutputTokens: int(least), MostOutputTokens: int(most),
	}
	if settings.InputPrice != nil {
		least, most = total.dollars(settings)
		e.LeastCost, e.MostCost = new(rounded(least, 1e6)), new(rounded(most, 1e6))
	}
	return e
}

// rehearse has built-in players play a game in memory, and returns what a model would have been asked in each seat.
func (g ratedGame[S, V, M, E]) rehearse(ctx context.Context, setup match.Setup, settings tableapi.ModelSettings) ([]load, error) {
	state, events, seats, err := g.dealInMemory(ctx, setup)
	if err != nil {
		return nil, err
	}
	rules, asking := g.game.Rules, match.AskingOf(settings)
	asking.HideLegal = asking.HideLegal || setup.HideLegal
	loads, remembered := make([]load, len(seats)), make([]float64, len(seats))
	var last answered[M]
	for moves := 0; !rules.Standing(&state).Over && g.game.Limit.Reached(&state, len(seats), moves) == nil; moves++ {
		due := rules.Standing(&state).Due[0]
		q, err := g.game.Ask(&state, due, events, asking)
		if err != nil {
			return nil, err
		}
		written, followed, err := g.moveInMemory(ctx, &state, seats.At(due), setup.Seed, moves)
		if err != nil {
			return nil, err
		}
		events = append(events, followed...)
		if last.takes(due, written) {
			continue
		}
		last = answered[M]{q, due, []string{written}}
		tokens := float64(len(q.System)+len(q.Prompt))/bytesPerToken + remembered[due-1]
		if q.Image != nil {
			tokens += pictureTokens
		}
		if settings.Memory == tableapi.MemoryGame {
			remembered[due-1] += float64(len(q.Prompt))/bytesPerToken + bareReplyTokens
		}
		loads[due-1] = loads[due-1].plus(load{1, tokens}, 1)
	}
	return loads, nil
}

// answered is a question, and the moves that its reply has made.
type answered[M any] struct {
	question *match.Question[M]
	seat     int
	moves    []string
}

// takes reports whether the same reply would have made one more move.
func (a *answered[M]) takes(seat int, written string) bool {
	if seat != a.seat || a.question.Answer == nil {
		return false
	}
	a.moves = append(a.moves, written)
	_, made := a.question.Answer(a.moves)
	return made == len(a.moves)
}

func (g ratedGame[S, V, M, E]) dealInMemory(ctx context.Context, setup match.Setup) (state S, events []E, seats match.Seats, err error) {
	spec := cmp.Or(g.contest.Rehearser, player.Bot)
	for i := range setup.Seats {
		setup.Seats[i].Player = spec
		seats = append(seats, match.Seat{Number: i + 1, Occupant: setup.Seats[i]})
	}
	if state, events, err = g.game.Rules.Deal(ctx, &setup); err != nil {
		return state, nil, nil, err
	}
	if g.game.Lobby != nil {
		_, started := g.game.Lobby.Start(&state, g.game.Rules.Standing(&state).Roles[:len(seats)])
		events = append(events, started...)
	}
	for i := 0; i < len(seats) && g.game.Bots.Plan != nil && err == nil; i++ {
		seats[i].Plan, err = g.game.Bots.Plan(ctx, &state, i+1, spec.Name())
	}
	return state, events, seats, err
}

func (g ratedGame[S, V, M, E]) moveInMemory(ctx context.Context, state *S, seat match.Seat, seed string, moves int) (written string, _ []E, _ error) {
	mover, err := g.game.BuiltIn(ctx, seat, seed, moves, "")
	if err != nil {
		return "", nil, err
	}
	view, err := g.game.Rules.View(state, seat.Number, false)
	if err != nil {
		return "", nil, err
	}
	move, err := mover.Move(ctx, view)
	if err != nil {
		return "", nil, err
	}
	if g.game.Write != nil {
		written = g.game.Write(view, move)
	}
	applied, err := g.game.Rules.Apply(state, seat.Number, move)
	return written, applied.Events, err
}
