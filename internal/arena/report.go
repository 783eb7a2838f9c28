package arena

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"github.com/gametable-mcp/gametable/gen/arenaapi"
	"github.com/gametable-mcp/gametable/internal/arena/rating"
	"github.com/gametable-mcp/gametable/internal/match/lease"
	"github.com/gametable-mcp/gametable/internal/player"
	"github.com/gametable-mcp/gametable/internal/protocol/caller"
)

// anchorRating is the anchor's, or without one the mean.
const anchorRating = 1000

// results are a run as it stands.
type results struct {
	*run
	games   []game
	running bool
}

func (a *Arena) results(ctx context.Context, names []string) (all []results, err error) {
	for _, name := range names {
		var one results
		if one.run, err = a.load(ctx, name); err != nil {
			return nil, err
		}
		if slices.ContainsFunc(all, func(other results) bool { return other.key() == one.key() }) {
			continue
		}
		if len(all) > 0 && one.Game != all[0].Game {
			return nil, errInvalid("%s is a run of %s, and %s of %s. A report is about one game.", all[0].Name, all[0].Game, one.Name, one.Game)
		}
		if one.running, err = lease.Held(ctx, a.Store, one.leaseName()); err != nil {
			return nil, err
		}
		if one.games, err = a.games(ctx, one.run); err != nil {
			return nil, err
		}
		all = append(all, one)
	}
	return all, nil
}

// Report returns the standings over one or more runs of one game. Players of the same name are taken for one.
func (a *Arena) Report(ctx context.Context, names ...string) (arenaapi.Report, error) {
	all, err := a.results(ctx, names)
	if err != nil {
		return arenaapi.Report{}, err
	}
	report := newReport(all)
	if who := caller.From(ctx); who.Limited || slices.ContainsFunc(all, func(r results) bool { return r.Owner != who.Agent }) {
		for i := range report.Conditions {
			report.Conditions[i].Models = nil // the addresses are the operator's
		}
	}
	return report, nil
}

// A ledger sums up games by player.
type ledger struct {
	standings []arenaapi.Standing
	measures  []map[string]Measure
	// scores counts, for a player and an opponent, the losses, draws and wins.
	scores map[[2]int][3]int
	pairs  []rating.Pair
	cost   float64
}

func (l *ledger) place(label string) int {
	if at := slices.IndexFunc(l.standings, func(s arenaapi.Standing) bool { return s.Player == label }); at >= 0 {
		return at
	}
	l.standings, l.measures = append(l.standings, arenaapi.Standing{Player: label}), append(l.measures, map[string]Measure{})
	return len(l.standings) - 1
}

func (l *ledger) addRun(r results) {
	places := make([]int, len(r.Players))
	for i := range places {
		places[i] = l.place(r.label(i))
	}
	twins := map[int]float64{}
	for _, g := range r.games {
		sides := r.sides(g.Index)
		sides = [2]int{places[sides[0]], places[sides[1]]}
		l.addUsage(r.run, g, sides)
		if !g.finished() {
			continue
		}
		l.addResult(g, sides)
		if twin, played := twins[g.Index^1]; played {
			l.pairs = append(l.pairs, rating.Pair{Player: sides[0], Opponent: sides[1], Points: g.Score + 1 - twin})
		}
		twins[g.Index] = g.Score
	}
}

func (l *ledger) addUsage(r *run, g game, sides [2]int) {
	for i, usage := range g.Usage {
		l.cost += usage.Cost
		side, rated := r.sideOf(i + 1)
		if !rated {
			continue
		}
		s := &l.standings[sides[side]]
		s.Illegal, s.Truncated = s.Illegal+usage.Illegal, s.Truncated+usage.Truncated
		s.InputTokens, s.OutputTokens, s.Cost = s.InputTokens+usage.InputTokens, s.OutputTokens+usage.OutputTokens, s.Cost+usage.Cost
		if g.finished() && g.Forfeit == i+1 {
			s.Forfeits++
		}
	}
}

func (l *ledger) addResult(g game, sides [2]int) {
	for side, score := range [2]float64{g.Score, 1 - g.Score} {
		place, halves := sides[side], int(2*score)
		s := &l.standings[place]
		s.Games++
		*[3]*int{&s.Losses, &s.Draws, &s.Wins}[halves]++
		against := l.scores[[2]int{place, sides[1-side]}]
		against[halves]++
		l.scores[[2]int{place, sides[1-side]}] = against
		for _, m := range g.Measures[side] {
			total := l.measures[place][m.Name]
			l.measures[place][m.Name] = Measure{Sum: total.Sum + m.Sum, Per: total.Per + m.Per}
		}
	}
}

// rate fills in the ratings of the players who have finished a pair. It returns their anchor, if one is built in, and the test of two of them.
func (l *ledger) rate() (anchor string, apart func(a, b int) bool) {
	var rated []int
	number := func(place int) int {
		if !slices.Contains(rated, place) {
			rated = append(rated, place)
		}
		return slices.Index(rated, place)
	}
	pairs := make([]rating.Pair, len(l.pairs))
	for i, p := range l.pairs {
		pairs[i] = rating.Pair{Player: number(p.Player), Opponent: number(p.Opponent), Points: p.Points}
	}
	if len(pairs) == 0 {
		return "", func(int, int) bool { return false }
	}
	fit := rating.New(len(rated), pairs)
	estimate := fit.OverAverage
	// A bot is nearer most players than random is, and so makes for narrower intervals.
	for _, kind := range []player.Spec{player.Bot, player.Random} {
		for place, s := range l.standings {
			if anchor == "" && player.Spec(s.Player).Kind() == kind && slices.Contains(rated, place) {
				anchor, estimate = s.Player, func(n int) rating.Estimate { return fit.Over(n, number(place)) }
			}
		}
	}
	for n, place := range rated {
		e, s := estimate(n), &l.standings[place]
		s.Rating, s.Low, s.High = new(math.Round(anchorRating+e.Lead)), new(math.Round(anchorRating+e.Low)), new(math.Round(anchorRating+e.High))
	}
	return anchor, func(a, b int) bool {
		return slices.Contains(rated, a) && slices.Contains(rated, b) && fit.Apart(number(a), number(b))
	}
}

func rounded(x, parts float64) float64 { return math.Round(x*parts) / parts }

func newReport(all []results) arenaapi.Report {
	l := &ledger{scores: map[[2]int][3]int{}}
	for _, r := range all {
		l.addRun(r)
	}
	anchor, apart := l.rate()
	report := arenaapi.Report{RunSummary: summarize(all), Cost: rounded(l.cost, 1e6), Anchor: anchor, Conditions: conditionsOf(all)}
	ranking := make([]int, len(l.standings))
	for place := range ranking {
		ranking[place] = place
	}
	strength := func(place int) float64 { return *cmp.Or(l.standings[place].Rating, new(math.Inf(-1))) }
	slices.SortStableFunc(ranking, func(a, b int) int { return cmp.Compare(strength(b), strength(a)) })
	for rank, place := range ranking {
		s := l.standings[place]
		s.Cost, s.Measures = rounded(s.Cost, 1e6), map[string]float64{}
		for name, m := range l.measures[place] {
			s.Measures[name] = rounded(m.Sum/cmp.Or(m.Per, 1), 100)
		}
		report.Players = append(report.Players, s)
		for _, other := range ranking[rank+1:] {
			score := l.scores[[2]int{place, other}]
			report.Matchups = append(report.Matchups, arenaapi.Matchup{
				Player: s.Player, Opponent: l.standings[other].Player, Wins: score[2], Draws: score[1], Losses: score[0], ToldApart: apart(place, other),
			})
		}
	}
	report.Warnings, report.Rules = warningsOf(all, report), rulesOf(all[0].run, anchor)
	return report
}

func summarize(all []results) (sum arenaapi.RunSummary) {
	var names []string
	sum.Status = arenaapi.RunStatusFinished
	for _, r := range all {
		one := r.summary(r.finished(), r.running)
		names = append(names, r.Name)
		sum.Game, sum.Finished, sum.Unfinished, sum.Stopped = one.Game, sum.Finished+one.Finished, sum.Unfinished+one.Unfinished, cmp.Or(sum.Stopped, one.Stopped)
		if one.Status != arenaapi.RunStatusFinished && sum.Status != arenaapi.RunStatusRunning {
			sum.Status = one.Status
		}
	}
	sum.Run = strings.Join(names, ", ")
	return sum
}

func (r results) finished() (count int) {
	for _, g := range r.games {
		if g.finished() {
			count++
		}
	}
	return count
}

func conditionsOf(all []results) (conditions []arenaapi.Conditions) {
	for _, r := range all {
		for _, c := range r.Conditions {
			if r.finished() == r.total() { // until then, it would give away the deals
				c.Seed = r.Seed
			}
			conditions = append(conditions, c)
		}
	}
	return conditions
}
