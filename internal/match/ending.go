package match

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gametable-mcp/gametable/internal/player"
	"github.com/gametable-mcp/gametable/internal/table"
)

// A Limit ends a game that goes on too long, where it is rated or models play it alone.
type Limit[State any] struct {
	// Rule states the limit and who then wins, in a sentence.
	Rule string
	// Scores returns them by seat once the limit is reached, and until then nil.
	Scores func(*State) []float64
	// Detail, if set, returns the part of a long Rule that has ended a game.
	Detail func(*State) string
}

// maxUnattendedMoves ends any game in a draw, so that none costs money for ever.
const maxUnattendedMoves = 2000

// Reached returns the ending of a game that has reached its limit, or nil.
func (l Limit[State]) Reached(state *State, seats, moves int) *table.Ending {
	if l.Scores != nil {
		if scores := l.Scores(state); scores != nil {
			ending := &table.Ending{Reason: table.ByLimit, Detail: l.Rule, Scores: scores}
			if l.Detail != nil {
				ending.Detail = l.Detail(state)
			}
			return ending
		}
	}
	if moves < maxUnattendedMoves {
		return nil
	}
	rule := fmt.Sprintf("No game goes on for more than %d moves.", maxUnattendedMoves)
	return &table.Ending{Reason: table.ByLimit, Detail: rule, Scores: slices.Repeat([]float64{0.5}, seats)}
}

// ScoreOfLead returns a side's score if whoever leads wins: 1, 0.5 or 0.
func ScoreOfLead(lead int) float64 { return float64(cmp.Compare(lead, 0)+1) / 2 }

// end is the one way in which a game ends.
func (c *change[S, E]) end(ending *table.Ending) {
	c.Ending, c.ended = ending, true
	c.Ending.At = c.Action.At
	c.Stall, c.Refused = table.Stall{}, table.Refused{}
}

// judge ends a game that its rules or its limit have ended, and refreshes the change.
func (r *Referee[S, V, M, E]) judge(ctx context.Context, c *change[S, E]) {
	defer r.refresh(ctx, c)
	if c.Over() {
		return
	}
	if standing := r.game.Rules.Standing(&c.State); standing.Over {
		c.end(&table.Ending{Reason: table.ByRules, Scores: standing.Scores})
		return
	}
	if c.Waiting || !isLimited(c.Table) {
		return
	}
	if ending := r.game.Limit.Reached(&c.State, len(c.Seats), c.Moves); ending != nil {
		c.end(ending)
	}
}

// isLimited reports whether the game's [Limit] holds at a table.
func isLimited[S any](t *table.Table[S]) bool {
	modelsAlone := t.Seats.Has(player.Model) && !t.Seats.Has(player.Person)
	return t.Rated || modelsAlone
}

// concede ends the game against a seat or, if it goes on, has a bot play the seat out.
func (r *Referee[S, V, M, E]) concede(c *change[S, E], seat Seat, reason table.EndReason, detail string) {
	cause := reason
	if detail == OutOfTime { // which a rated game calls a forfeit
		cause = table.ByTime
	}
	scores, events := r.game.Loss(&c.State, len(c.Seats), seat.Number, cause)
	c.Emit(events...)
	if scores != nil {
		c.end(&table.Ending{Reason: reason, Seat: seat.Number, Detail: detail, Scores: scores})
		return
	}
	c.Announce(table.NoticeOf(table.NoticeResigned, seat, ""))
	resigned := c.Seat(seat.Number) // whose token lives on, to watch to the end
	resigned.Player, resigned.Resigned = player.Bot, true
}

// Loss is Concede, or its default.
func (g Game[S, V, M, E]) Loss(state *S, seats, seat int, reason table.EndReason) ([]float64, []E) {
	if g.Concede != nil {
		return g.Concede(state, seat, reason)
	}
	scores := slices.Repeat([]float64{1}, seats)
	scores[seat-1] = 0
	return scores, nil
}

func (r *Referee[S, V, M, E]) wordEnding(t *Table[S]) string {
	ending := t.Ending
	loser, outcome := t.Seats.At(ending.Seat), wordScores(ending.Scores, t.Seats)
	switch ending.Reason {
	case table.ByResignation:
		return fmt.Sprintf("%s resigned. %s", loser.Subject(), outcome)
	case table.ByTime:
		return fmt.Sprintf("%s ran out of time. %s", loser.Subject(), outcome)
	case table.ByForfeit:
		return fmt.Sprintf("%s %s, and forfeits. %s", loser.Subject(), ending.Detail, outcome)
	case table.ByLimit:
		return fmt.Sprintf("The game reached its limit. %s %s", ending.Detail, outcome)
	case table.ByHost:
		return "The host ended the game, without a result."
	}
	return r.game.Rules.Verdict(&t.State, t.Seats)
}

// wordScores says who won.
func wordScores(scores []float64, seats Seats) string {
	var winners []string
	for i, score := range scores {
		name := seats[i].Subject()
		if side := seats[i].Side; side != "" {
			name = strings.ToUpper(side[:1]) + side[1:]
		}
		if score > 0 && !slices.Contains(winners, name) {
			winners = append(winners, name)
		}
	}
	switch {
	case !slices.Contains(scores, 0):
		return "It is a draw."
	case len(winners) == 1:
		return winners[0] + " wins."
	}
	return strings.Join(winners, " and ") + " share the win."
}
