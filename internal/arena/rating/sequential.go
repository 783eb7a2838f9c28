package rating

// stakes are the parts of its capital that each bettor risks on a pair.
var stakes = [...]float64{0.1, 0.25, 0.5, 0.9}

// A Sequential tests whether two players are equal, and may be looked at after every pair.
//
// It is a test by betting. Bettors back one player or the other at even odds, each with its own
// stake. Between equals their mean capital is a martingale, so by Ville's inequality it ever
// reaches 1/errorRate with a chance of at most errorRate, however the scores are spread.
type Sequential struct {
	errorRate float64
	// capital is by player and stake.
	capital [2][len(stakes)]float64
}

// NewSequential returns a test that has seen nothing.
func NewSequential(errorRate float64) *Sequential {
	s := &Sequential{errorRate: errorRate}
	for i := range stakes {
		s.capital[0][i], s.capital[1][i] = 1, 1
	}
	return s
}

// Add takes one player's share of a pair's points, from 0 to 1, and reports whether the two are now told apart.
func (s *Sequential) Add(share float64) bool {
	var sum float64
	for i, stake := range stakes {
		gain := stake * (2*share - 1)
		s.capital[0][i] *= 1 + gain
		s.capital[1][i] *= 1 - gain
		sum += s.capital[0][i] + s.capital[1][i]
	}
	return sum/float64(2*len(stakes)) >= 1/s.errorRate
}
