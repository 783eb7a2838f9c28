package arena

import (
	"maps"
	"slices"

	"github.com/gametable-mcp/gametable/internal/arena/rating"
)

// errorRate is the chance that any two equal players of a report are told apart.
const errorRate = 0.05

// An entry is a finished game, and what it counts for.
type entry struct {
	game
	run    *run
	labels [2]string
	// copyOf is the table at which the same players had already played the same game.
	copyOf string
	// rated is set for a game that is no copy, and whose pair is whole. An agent's
	// counts without its twin, so that staying away can't take back a loss.
	rated bool
}

// entriesOf returns the finished games of some runs, in the order of play.
func entriesOf(all []results) (entries []entry) {
	for _, r := range all {
		for _, at := range slices.SortedFunc(maps.Keys(r.games), slot.compare) {
			if g := r.games[at]; g.finished() {
				counts := r.games[at.twin()].finished() || r.hasAgent(at)
				entries = append(entries, entry{game: g, run: r.run, labels: r.sideLabels(at), rated: counts})
			}
		}
	}
	originals := map[[3]string]string{}
	for _, counts := range []bool{true, false} { // a game that counts is the original, if any does
		for i := range entries {
			e := &entries[i]
			if e.rated != counts || e.copyOf != "" {
				continue
			}
			identity := [3]string{e.labels[0], e.labels[1], e.Digest}
			if e.copyOf = originals[identity]; e.copyOf == "" {
				originals[identity] = e.Table
			}
			e.rated = e.rated && e.copyOf == ""
		}
	}
	return entries
}

// inPairs groups entries by their pair. A pair shares its luck, so it is the independent sample.
func inPairs(entries []entry) (pairs [][]entry) {
	for i, e := range entries {
		if i > 0 && entries[i-1].run == e.run && entries[i-1].slot == e.twin() {
			pairs[len(pairs)-1] = append(pairs[len(pairs)-1], e)
		} else {
			pairs = append(pairs, []entry{e})
		}
	}
	return pairs
}

// isSettled reports whether the sequential test has told a matchup's players apart. It
// takes the pairs in the order of their deals, since short games, which end first, are no fair sample.
func (r *run) isSettled(games map[slot]game, matchup [2]int) bool {
	if !r.UntilApart {
		return false
	}
	test := rating.NewSequential(errorRate / float64(r.matchups()))
	seen := [2]map[string]bool{{}, {}}
	for round := range r.rounds() {
		first := slot{round, matchup}
		var points, count float64
		for side, g := range [2]game{games[first], games[first.twin()]} {
			if !g.finished() {
				return false
			}
			if !seen[side][g.Digest] {
				points, count = points+g.scoreOf(side), count+1
			}
			seen[side][g.Digest] = true
		}
		if count > 0 && test.Add(points/count) {
			return true
		}
	}
	return false
}
