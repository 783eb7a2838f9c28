package arena

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/gametable-mcp/gametable/gen/arenaapi"
	"github.com/gametable-mcp/gametable/internal/match/lease"
	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
)

// results are a run as it stands.
type results struct {
	*run
	rules   rated
	games   map[slot]game
	running bool
}

func (r results) finished() (count int) {
	for _, g := range r.games {
		if g.finished() {
			count++
		}
	}
	return count
}

func (a *Arena) resultsOf(ctx context.Context, r *run) (one results, err error) {
	if one.rules, err = a.rules(r.Game); err != nil {
		return one, err
	}
	if one.running, err = lease.Held(ctx, a.Store, r.leaseName()); err != nil {
		return one, err
	}
	// A session stores why it stopped before it gives up the lease, so the run is read after that.
	if one.run, err = a.load(ctx, r.Owner+"/"+r.Name); err != nil {
		return one, err
	}
	if one.games, err = a.games(ctx, one.run); err != nil {
		return one, err
	}
	one.pending(one.games) // which counts the games that are spared
	return one, nil
}

// A Section is the runs that are rated together.
type Section struct {
	Report arenaapi.Report
	// Played are the finished games, in order. Those under way hold secrets, and are left out.
	Played []Played
}

// Sections returns one for each run of a study, or for each game of several runs and studies.
func (a *Arena) Sections(ctx context.Context, names ...string) ([]Section, error) {
	var groups [][]results
	for _, name := range names {
		runs, err := a.find(ctx, name)
		if err != nil {
			return nil, err
		}
		for _, r := range runs {
			if slices.ContainsFunc(slices.Concat(groups...), func(other results) bool { return other.key() == r.key() }) {
				continue
			}
			one, err := a.resultsOf(ctx, r)
			if err != nil {
				return nil, err
			}
			at := slices.IndexFunc(groups, func(group []results) bool { return group[0].Game == r.Game })
			if at < 0 || len(names) == 1 {
				at, groups = len(groups), append(groups, nil)
			}
			groups[at] = append(groups[at], one)
		}
	}
	return contract.Each(groups, func(all []results) Section { return sectionOf(caller.From(ctx), all) }), nil
}

func sectionOf(who caller.Caller, all []results) Section {
	l := newLedger(all)
	section := Section{Report: newReport(all, l)}
	if who.Limited || slices.ContainsFunc(all, func(r results) bool { return r.Owner != who.Agent }) {
		for i := range section.Report.Conditions {
			section.Report.Conditions[i].Models = nil // the settings are the operator's
		}
	}
	for _, e := range l.entries {
		section.Played = append(section.Played, playedOf(e, all[0].rules))
	}
	return section
}

// Report returns the standings over one or more runs of one game. Players of the same name are taken for one.
func (a *Arena) Report(ctx context.Context, names ...string) (none arenaapi.Report, _ error) {
	sections, err := a.Sections(ctx, names...)
	if err != nil {
		return none, err
	}
	if len(sections) > 1 {
		runs := contract.Each(sections, func(s Section) string { return s.Report.Run })
		return none, errInvalid("A report is about one game. Ask for each of these in turn: %s.", strings.Join(runs, "; "))
	}
	return sections[0].Report, nil
}

// newStandings returns the part of a report that is quick to make.
func newStandings(all []results, l *ledger) (arenaapi.Report, ratings) {
	rated := l.rate(func(e entry) bool { return e.rated })
	report := arenaapi.Report{RunSummary: summarize(all), Cost: knownCost(l.usage), CostEstimated: l.usage.Estimated > 0, Anchor: l.anchorOf(rated)}
	for _, a := range l.accounts {
		s := a.standing()
		if r := rated.of(s.Player, report.Anchor); r != nil {
			s.Rating, s.Low, s.High = &r.Rating, &r.Low, &r.High
		}
		for _, name := range all[0].rules.beyondJudge(s.Measures) {
			delete(s.Measures, name)
			delete(s.MeasureIntervals, name)
			s.Unjudged = append(s.Unjudged, name)
		}
		report.Players = append(report.Players, s)
	}
	slices.SortStableFunc(report.Players, byRating)
	return report, rated
}

func newReport(all []results, l *ledger) arenaapi.Report {
	report, rated := newStandings(all, l)
	if slices.ContainsFunc(l.entries, func(e entry) bool { return e.rated && e.Forfeit != 0 }) {
		played := l.rate(func(e entry) bool { return e.rated && e.Forfeit == 0 })
		for i, s := range report.Players {
			report.Players[i].WithoutForfeits = played.of(s.Player, report.Anchor)
		}
	}
	verdicts := sequentialVerdicts(all)
	for rank, s := range report.Players {
		for _, other := range report.Players[rank+1:] {
			score := l.account(s.Player).against[other.Player]
			m := arenaapi.Matchup{Player: s.Player, Opponent: other.Player, Wins: score[2], Draws: score[1], Losses: score[0]}
			rated.compare(&m)
			if apart, tested := verdicts[[2]string{m.Player, m.Opponent}]; tested {
				m.ToldApart = apart
			}
			report.Matchups = append(report.Matchups, m)
		}
	}
	for _, e := range l.entries {
		day := e.At.UTC().Format(time.DateOnly)
		report.FirstDay, report.LastDay = min(cmp.Or(report.FirstDay, day), day), max(report.LastDay, day)
		if e.copyOf == "" {
			report.DistinctGames++
		}
	}
	if len(all[0].Roles) > 1 {
		report.Roles = all[0].Roles
	}
	report.Conditions = conditionsOf(all)
	report.Warnings, report.Rules = warningsOf(all, report), rulesOf(all, report.Anchor)
	return report
}

// sequentialVerdicts are for the matchups that stop once they are told apart, which no fixed interval allows for.
func sequentialVerdicts(all []results) map[[2]string]bool {
	verdicts := map[[2]string]bool{}
	for _, r := range slices.Backward(all) { // of several, the first run's stands
		if !r.UntilApart {
			continue
		}
		for sides := range matchupsOf(len(r.Players)) {
			first, apart := slot{Sides: sides}, r.isSettled(r.games, sides)
			verdicts[r.sideLabels(first)], verdicts[r.sideLabels(first.twin())] = apart, apart
		}
	}
	return verdicts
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
