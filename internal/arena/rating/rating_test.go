package rating_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gametable-mcp/gametable/internal/arena/rating"
)

// A world has known strengths. In a share of its pairs, both games go the same way.
type world struct {
	name         string
	ratings      []float64
	pairs        int
	draws, alike float64
}

func (w world) play(chance *rand.Rand) (pairs []rating.Pair) {
	for a := range w.ratings {
		for b := range a {
			share := rating.Expected(w.ratings[a] - w.ratings[b])
			draws := w.draws * 2 * min(share, 1-share)
			game := func() float64 {
				switch luck := chance.Float64(); {
				case luck < share-draws/2:
					return 1
				case luck < share+draws/2:
					return 0.5
				}
				return 0
			}
			for range w.pairs {
				first, second := game(), game()
				if chance.Float64() < w.alike {
					second = first
				}
				pairs = append(pairs, rating.Pair{Player: a, Opponent: b, Points: first + second})
			}
		}
	}
	return pairs
}

func TestIntervalsCoverKnownStrengths(t *testing.T) {
	const trials = 1000
	for _, w := range []world{
		{"two near players", []float64{0, 50}, 50, 0, 0},
		{"pairs that go alike", []float64{0, 100, 200}, 30, 0, 0.9},
		{"many draws", []float64{0, 80, 160}, 30, 0.7, 0},
		{"few games", []float64{0, 100, 200, 300}, 10, 0.2, 0.3},
		{"wide gaps", []float64{0, 300, 600}, 30, 0.1, 0.2},
	} {
		chance, covered, last := rand.New(rand.NewPCG(1, 2)), 0, len(w.ratings)-1
		for range trials {
			if e := rating.New(last+1, w.play(chance)).Over(last, 0); e.Low <= w.ratings[last] && w.ratings[last] <= e.High {
				covered++
			}
		}
		if t.Logf("%s: %d of %d", w.name, covered, trials); covered < 930 || covered > 975 {
			t.Errorf("%s: the interval held the truth %d times in %d", w.name, covered, trials)
		}
	}
}

func TestASweepIsFiniteAndNeedsSomePairsToCount(t *testing.T) {
	sweep := func(pairs int) *rating.Fit {
		return rating.New(2, slices.Repeat([]rating.Pair{{Player: 0, Opponent: 1, Points: 2}}, pairs))
	}
	if e := sweep(10).Over(0, 1); math.Abs(e.Lead-rating.Lead(21.0/22)) > 0.5 || e.Low <= 0 || e.High > 2000 {
		t.Errorf("ten pairs: %+v", e)
	}
	if sweep(2).Difference(0, 1, 0.05).Low > 0 {
		t.Error("two pairs tell the players apart")
	}
	if half := sweep(10).OverAverage(1); math.Abs(2*half.Low+sweep(10).Over(0, 1).High) > 1 {
		t.Errorf("against the average: %+v", half)
	}
}

func TestPerformanceInvertsTheExpectedScore(t *testing.T) {
	if got, margin := rating.Performance(75, []rating.Rival{{Rating: 1500, Games: 100}}); math.Abs(got-1690.85) > 0.1 || math.Abs(margin-78.6) > 0.1 {
		t.Errorf("got %v ± %v", got, margin)
	}
}

func TestTheSequentialTestKeepsItsErrorRateThoughItLooksAfterEveryPair(t *testing.T) {
	const trials = 2000
	for _, w := range []world{
		{"equal", []float64{0, 0}, 1000, 0, 0},
		{"equal, pairs that go alike", []float64{0, 0}, 1000, 0, 1},
		{"equal, many draws", []float64{0, 0}, 1000, 0.7, 0},
		{"100 apart", []float64{0, 100}, 1000, 0, 0},
		{"300 apart", []float64{0, 300}, 1000, 0, 0},
	} {
		chance := rand.New(rand.NewPCG(3, 4))
		var lengths []int
		for range trials {
			test := rating.NewSequential(0.05)
			if at := slices.IndexFunc(w.play(chance), func(p rating.Pair) bool { return test.Add(p.Points / 2) }); at >= 0 {
				lengths = append(lengths, at+1)
			}
		}
		slices.Sort(lengths)
		t.Logf("%s: told apart in %d of %d, after a median of %d pairs", w.name, len(lengths), trials, lengths[len(lengths)/2])
		if equal := w.ratings[1] == 0; equal && len(lengths) > trials/20 || !equal && len(lengths) < trials*99/100 {
			t.Errorf("%s: told apart in %d of %d", w.name, len(lengths), trials)
		}
	}
}

func TestARatiosIntervalIsStudents(t *testing.T) {
	var samples [][2]float64
	for _, x := range []float64{2, 4, 4, 4, 5, 5, 7, 9} {
		samples = append(samples, [2]float64{x, 1})
	}
	if mean, margin := rating.Ratio(samples); mean != 5 || math.Abs(margin-1.787) > 0.01 {
		t.Errorf("got %v ± %v", mean, margin)
	}
}
