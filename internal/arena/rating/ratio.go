package rating

import "math"

// Ratio returns the sum of some independent samples' first numbers over that of their second, and half its
// 95% interval. If the second are all 0, it returns the plain sum. With one sample the margin is 0.
func Ratio(samples [][2]float64) (value, margin float64) {
	var above, below, squares float64
	for _, s := range samples {
		above, below = above+s[0], below+s[1]
	}
	n := float64(len(samples))
	for _, s := range samples {
		expected := above / n
		if below > 0 {
			expected = above / below * s[1]
		}
		squares += (s[0] - expected) * (s[0] - expected)
	}
	if below == 0 {
		below = 1
	}
	if n < 2 {
		return above / below, 0
	}
	return above / below, student95(len(samples)-1) * math.Sqrt(squares*n/(n-1)) / below
}

// student95 returns the quantile of Student's t for a two-sided 95% interval.
func student95(freedom int) float64 {
	if few := []float64{12.706, 4.303, 3.182, 2.776}; freedom <= len(few) {
		return few[freedom-1]
	}
	z, n := z95, float64(freedom)
	return z + (z*z*z+z)/(4*n) + (5*math.Pow(z, 5)+16*z*z*z+3*z)/(96*n*n) // the Cornish-Fisher expansion
}
