package rating

import (
	"math"
	"slices"
)

// A Pair is two games on one deal with the sides swapped. They share their
// luck, so the pair is the independent sample.
type Pair struct {
	// Player and Opponent count from 0.
	Player, Opponent int
	// Points are the player's, from 0 to 2.
	Points float64
	// Half marks a pair of which only one game counts.
	Half bool
}

// An Estimate is a lead in rating, with its interval, which is at 95% unless another is asked for.
type Estimate struct{ Lead, Low, High float64 }

// A Fit is the Bradley-Terry model of some pairs, with a draw as half a win.
//
// Each player is given one more pair, shared among its opponents, which it won
// or lost whole with equal chance. That keeps a clean sweep finite, and keeps a
// few like results from looking certain. Intervals come from the profile
// likelihood, scaled by how much the pairs really vary (the sandwich estimate).
type Fit struct {
	players  int
	matchups []matchup
	// strengths are in logits, and sum to 0.
	strengths []float64
}

// A matchup sums up the pairs between two players: their games and a's points, the squares of each, and their products.
type matchup struct {
	a, b                                                 int
	games, points, gamesSquared, pointsSquared, products float64
}

func (m *matchup) add(games, points, weight float64) {
	m.games += weight * games
	m.points += weight * points
	m.gamesSquared += weight * games * games
	m.pointsSquared += weight * points * points
	m.products += weight * games * points
}

// New fits the pairs of two or more players.
func New(players int, pairs []Pair) *Fit {
	f := &Fit{players: players, strengths: make([]float64, players)}
	prior, index := 1/float64(players-1), map[[2]int]int{}
	for a := range players {
		for b := a + 1; b < players; b++ {
			index[[2]int{a, b}] = len(f.matchups)
			m := matchup{a: a, b: b}
			m.add(2, 2, prior/2)
			m.add(2, 0, prior/2)
			f.matchups = append(f.matchups, m)
		}
	}
	for _, p := range pairs {
		games := 2.0
		if p.Half {
			games = 1
		}
		if p.Player > p.Opponent {
			p.Player, p.Opponent, p.Points = p.Opponent, p.Player, games-p.Points
		}
		f.matchups[index[[2]int{p.Player, p.Opponent}]].add(games, p.Points, 1)
	}
	f.strengths = f.climb(f.strengths, nil)
	return f
}

// Over returns a player's lead over another.
func (f *Fit) Over(player, other int) Estimate {
	if player == other {
		return Estimate{}
	}
	return f.estimate(f.difference(player, other), z95)
}

// OverAverage returns a player's lead over the mean of all.
func (f *Fit) OverAverage(player int) Estimate {
	contrast := slices.Repeat([]float64{-1 / float64(f.players)}, f.players)
	contrast[player]++
	return f.estimate(contrast, z95)
}

// Difference is Over, with an interval that misses the truth with the given chance.
func (f *Fit) Difference(player, other int, errorRate float64) Estimate {
	return f.estimate(f.difference(player, other), math.Sqrt2*math.Erfinv(1-errorRate))
}

func (f *Fit) difference(player, other int) []float64 {
	contrast := make([]float64, f.players)
	contrast[player], contrast[other] = 1, -1
	return contrast
}

func (f *Fit) estimate(contrast []float64, z float64) Estimate {
	const reach, precision = 3000 / eloPerLogit, 0.25 / eloPerLogit
	best, plausible := dot(contrast, f.strengths), f.plausible(contrast, z)
	return Estimate{best * eloPerLogit, bisect(best, best-reach, precision, plausible) * eloPerLogit, bisect(best, best+reach, precision, plausible) * eloPerLogit}
}

// plausible returns the test of whether a contrast of the strengths may have a value.
func (f *Fit) plausible(contrast []float64, z float64) func(value float64) bool {
	_, curvature := f.slopes(f.strengths)
	influence := solve(curvature, contrast)
	var observed float64
	for _, m := range f.matchups {
		share := sigmoid(f.strengths[m.a] - f.strengths[m.b])
		pull := influence[m.a] - influence[m.b]
		observed += pull * pull * (m.pointsSquared - 2*share*m.products + share*share*m.gamesSquared)
	}
	modelled, best := dot(contrast, influence), dot(contrast, f.strengths)
	threshold := f.likelihood(f.strengths) - z*z/2*observed/modelled
	return func(value float64) bool {
		return f.likelihood(f.climb(along(f.strengths, influence, (value-best)/modelled), contrast)) >= threshold
	}
}

// likelihood returns its logarithm.
func (f *Fit) likelihood(strengths []float64) (sum float64) {
	for _, m := range f.matchups {
		lead := strengths[m.a] - strengths[m.b]
		sum -= m.points*math.Log1p(math.Exp(-lead)) + (m.games-m.points)*math.Log1p(math.Exp(lead))
	}
	return sum
}

// slopes returns the likelihood's gradient and its negated Hessian. Adding the
// same to all strengths changes nothing, so ones are added to hold their sum.
func (f *Fit) slopes(strengths []float64) (gradient []float64, curvature [][]float64) {
	gradient = make([]float64, f.players)
	for i := range f.players {
		curvature = append(curvature, slices.Repeat([]float64{1}, f.players))
		curvature[i][i] += 1e-9 // far from the top, the likelihood is nearly a plane
	}
	for _, m := range f.matchups {
		share := sigmoid(strengths[m.a] - strengths[m.b])
		surplus, weight := m.points-m.games*share, m.games*share*(1-share)
		gradient[m.a] += surplus
		gradient[m.b] -= surplus
		curvature[m.a][m.a] += weight
		curvature[m.b][m.b] += weight
		curvature[m.a][m.b] -= weight
		curvature[m.b][m.a] -= weight
	}
	return gradient, curvature
}

// climb maximises the likelihood by Newton's method, keeping a contrast at its value if one is given.
func (f *Fit) climb(strengths, fixed []float64) []float64 {
	height := f.likelihood(strengths)
	for range 100 {
		gradient, curvature := f.slopes(strengths)
		step := solve(curvature, gradient)
		if fixed != nil {
			across := solve(curvature, fixed)
			step = along(step, across, -dot(fixed, step)/dot(fixed, across))
		}
		if dot(gradient, step) < 1e-7 {
			break
		}
		for length := min(1, 4/math.Sqrt(dot(step, step))); length > 1e-12; length /= 2 {
			next := along(strengths, step, length)
			if higher := f.likelihood(next); higher > height {
				strengths, height = next, higher
				break
			}
		}
	}
	return strengths
}

func sigmoid(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

func dot(a, b []float64) (sum float64) {
	for i := range a {
		sum += a[i] * b[i]
	}
	return sum
}

func along(from, direction []float64, length float64) []float64 {
	to := slices.Clone(from)
	for i := range to {
		to[i] += length * direction[i]
	}
	return to
}

// solve returns x for which matrix·x = right, by Gauss-Jordan elimination. The matrix is positive definite, so it needs no pivoting.
func solve(matrix [][]float64, right []float64) []float64 {
	rows := make([][]float64, len(right))
	for i := range rows {
		rows[i] = append(slices.Clone(matrix[i]), right[i])
	}
	for i, pivot := range rows {
		for j, row := range rows {
			if factor := row[i] / pivot[i]; j != i {
				for k := i; k < len(row); k++ {
					row[k] -= factor * pivot[k]
				}
			}
		}
	}
	x := make([]float64, len(rows))
	for i, row := range rows {
		x[i] = row[len(rows)] / row[i]
	}
	return x
}
