package arena

import (
	"cmp"
	"math"
	"slices"

	"github.com/gametable-mcp/gametable/gen/arenaapi"
	"github.com/gametable-mcp/gametable/internal/arena/rating"
	"github.com/gametable-mcp/gametable/internal/player"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
	"github.com/gametable-mcp/gametable/internal/table"
)

// anchorRating is the anchor's, or without one the mean.
const anchorRating = 1000

// A ledger sums up games by player. Players of the same name are taken for one.
type ledger struct {
	entries  []entry
	accounts []*account
	// usage includes the partners'.
	usage table.Usage
}

// An account is one player's.
type account struct {
	arenaapi.Standing
	usage table.Usage
	// against counts the losses, draws and wins by opponent.
	against map[string][3]int
	// measures has a sample for each pair, by name.
	measures map[string][]Measure
}

func newLedger(all []results) *ledger {
	l := &ledger{entries: entriesOf(all)}
	for _, r := range all {
		l.addPlayers(r.run)
		for _, g := range r.games {
			l.addUsage(r.run, g)
		}
	}
	for _, pair := range inPairs(l.entries) {
		l.addPair(pair)
	}
	return l
}

func (l *ledger) account(label string) *account {
	if at := slices.IndexFunc(l.accounts, func(a *account) bool { return a.Player == label }); at >= 0 {
		return l.accounts[at]
	}
	added := &account{Standing: arenaapi.Standing{Player: label}, against: map[string][3]int{}, measures: map[string][]Measure{}}
	l.accounts = append(l.accounts, added)
	return added
}

func (l *ledger) addPlayers(r *run) {
	for place, entrant := range r.Players {
		a := l.account(r.label(place))
		if len(r.Roles) > 1 && r.Role == "" {
			a.Members = contract.Each(r.members(entrant), func(spec player.Spec) string { return string(spec) })
		}
	}
}

func (l *ledger) addUsage(r *run, g game) {
	for side, usage := range r.usageBySide(g) {
		a := l.account(r.label(g.Sides[side]))
		a.usage = a.usage.Plus(usage)
	}
	for _, usage := range g.Usage {
		l.usage = l.usage.Plus(usage)
	}
}

// usageBySide leaves out the partners'.
func (r *run) usageBySide(g game) (sides [2]table.Usage) {
	for i, usage := range g.Usage {
		if side, rated := r.sideOf(i + 1); rated {
			sides[side] = sides[side].Plus(usage)
		}
	}
	return sides
}

func (l *ledger) addPair(pair []entry) {
	measured := map[*account]map[string]Measure{}
	for _, e := range pair {
		for side, label := range e.labels {
			a := l.account(label)
			if e.copyOf != "" {
				a.Copies++
				continue
			}
			a.addResult(e, side)
			if measured[a] == nil {
				measured[a] = map[string]Measure{}
			}
			for _, m := range e.Measures[side] {
				total := measured[a][m.Name]
				measured[a][m.Name] = Measure{Sum: total.Sum + m.Sum, Per: total.Per + m.Per}
			}
		}
	}
	for a, totals := range measured {
		for name, total := range totals {
			a.measures[name] = append(a.measures[name], total)
		}
	}
}

func (a *account) addResult(e entry, side int) {
	halves := int(2 * e.scoreOf(side))
	a.Games++
	*[3]*int{&a.Losses, &a.Draws, &a.Wins}[halves]++
	against := a.against[e.labels[1-side]]
	against[halves]++
	a.against[e.labels[1-side]] = against
	if e.Forfeit == 0 {
		return
	}
	if loser, own := e.run.sideOf(e.Forfeit); own && loser == side {
		a.Forfeits++
	}
}

// standing returns the account's, without its ratings.
func (a *account) standing() arenaapi.Standing {
	s, u := a.Standing, a.usage
	s.Calls, s.Illegal, s.Unreadable, s.Truncated, s.Blocked = u.Calls, u.Illegal, u.Unreadable, u.Truncated, u.Blocked
	s.InputTokens, s.CachedTokens, s.OutputTokens, s.ReasoningTokens = u.InputTokens, u.CachedTokens, u.OutputTokens, u.ReasoningTokens
	s.Cost, s.CostEstimated = knownCost(u), u.Estimated > 0
	s.Measures, s.MeasureIntervals = map[string]float64{}, map[string]arenaapi.Interval{}
	for name, samples := range a.measures {
		value, margin := rating.Ratio(contract.Each(samples, func(m Measure) [2]float64 { return [2]float64{m.Sum, m.Per} }))
		s.Measures[name] = rounded(value, 100)
		if margin > 0 { // samples that are all alike say nothing of the spread
			low := value - margin
			if !slices.ContainsFunc(samples, func(m Measure) bool { return m.Sum < 0 }) {
				low = max(low, 0)
			}
			s.MeasureIntervals[name] = arenaapi.Interval{Low: rounded(low, 100), High: rounded(value+margin, 100)}
		}
	}
	return s
}

// knownCost is nil if any call's is unknown.
func knownCost(u table.Usage) *float64 {
	if u.Unpriced > 0 {
		return nil
	}
	return new(rounded(u.Cost, 1e6))
}

func rounded(x, parts float64) float64 { return math.Round(x*parts) / parts }

// ratings are those of the players who have a game that counts.
type ratings struct {
	// players are numbered for the fit by their place here.
	players []string
	fit     *rating.Fit
}

func (l *ledger) rate(counts func(entry) bool) (r ratings) {
	number := func(label string) int {
		if !slices.Contains(r.players, label) {
			r.players = append(r.players, label)
		}
		return slices.Index(r.players, label)
	}
	var samples []rating.Pair
	for _, pair := range inPairs(slices.DeleteFunc(slices.Clone(l.entries), func(e entry) bool { return !counts(e) })) {
		sample := rating.Pair{Player: number(pair[0].labels[0]), Opponent: number(pair[0].labels[1]), Half: len(pair) == 1}
		for side, e := range pair {
			sample.Points += e.scoreOf(side)
		}
		samples = append(samples, sample)
	}
	if len(samples) > 0 {
		r.fit = rating.New(len(r.players), samples)
	}
	return r
}

// anchorOf returns the first built-in player that is rated, or "". A bot is nearer most players than random is, and so makes for narrower intervals.
func (l *ledger) anchorOf(r ratings) string {
	for _, kind := range []player.Spec{player.Bot, player.Random} {
		for _, a := range l.accounts {
			isTeam := len(slices.Compact(slices.Clone(a.Members))) > 1
			if player.Spec(a.Player).Kind() == kind && !isTeam && slices.Contains(r.players, a.Player) {
				return a.Player
			}
		}
	}
	return ""
}

// of returns a player's rating against an anchor, or against the mean for "". It is nil if either has none.
func (r ratings) of(label, anchor string) *arenaapi.Rating {
	own, fixed := slices.Index(r.players, label), slices.Index(r.players, anchor)
	var e rating.Estimate
	switch {
	case own < 0 || anchor != "" && fixed < 0:
		return nil
	case anchor == "":
		e = r.fit.OverAverage(own)
	default:
		e = r.fit.Over(own, fixed)
	}
	return &arenaapi.Rating{Rating: math.Round(anchorRating + e.Lead), Low: math.Round(anchorRating + e.Low), High: math.Round(anchorRating + e.High)}
}

// compare fills in a matchup's difference. Its interval is one of so many that all hold at once, by Bonferroni's correction.
func (r ratings) compare(m *arenaapi.Matchup) {
	own, other := slices.Index(r.players, m.Player), slices.Index(r.players, m.Opponent)
	if own < 0 || other < 0 {
		return
	}
	comparisons := len(r.players) * (len(r.players) - 1) / 2
	e := r.fit.Difference(own, other, errorRate/float64(comparisons))
	m.Difference, m.Low, m.High = new(math.Round(e.Lead)+0), new(math.Floor(e.Low)), new(math.Ceil(e.High))
	m.ToldApart = *m.Low > 0 || *m.High < 0
}

func byRating(a, b arenaapi.Standing) int {
	unrated := new(math.Inf(-1))
	return cmp.Compare(*cmp.Or(b.Rating, unrated), *cmp.Or(a.Rating, unrated))
}
