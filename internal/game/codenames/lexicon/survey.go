package lexicon

import (
	"math"
	"slices"
)

// A ClueWord is the little of an entry that a search through all clues needs.
type ClueWord struct {
	ID    ID
	Word  string
	usage coarseUsage
}

// A coarseUsage is a [Usage] in whole numbers.
type coarseUsage struct {
	levels [UsageDimensions]int8
	// unit is what the levels must be multiplied by to have length 1.
	unit float32
}

// coarseLength is short enough that, even after rounding, the dot product of two fits in a lane.
const coarseLength = 36

func (u *Usage) coarse() (c coarseUsage) {
	var square float64
	for i := range c.levels {
		level := math.RoundToEven(float64(u[i/Dimensions][i%Dimensions] * coarseLength))
		c.levels[i], square = int8(level), square+level*level
	}
	c.unit = float32(1 / math.Sqrt(max(square, 1)))
	return c
}

// One 64-bit number sums several dot products at once, each in a lane of its own.
const (
	lanes    = 5
	laneBits = 12
)

// Survey returns, for each term, the rough cosine of its usage with that of each clue.
// It is 0 for a term that is not known.
func Survey(clues []*ClueWord, terms []Term) (cosines [][]float32) {
	for group := range slices.Chunk(terms, lanes) {
		var packed [UsageDimensions]int64
		var units [lanes]float32
		rows := make([][]float32, len(group))
		for lane, term := range group {
			usage := term.usage().coarse()
			rows[lane], units[lane] = make([]float32, len(clues)), usage.unit
			for i, level := range usage.levels {
				packed[i] += int64(level) << (laneBits * lane)
			}
		}
		for i, clue := range clues {
			dots := clue.usage.dotEach(&packed)
			for lane, row := range rows {
				dot := dots << (64 - laneBits) >> (64 - laneBits) // the lowest lane, with its sign
				row[i], dots = float32(dot)*units[lane]*clue.usage.unit, (dots-dot)>>laneBits
			}
		}
		cosines = append(cosines, rows...)
	}
	return cosines
}

func (c *coarseUsage) dotEach(packed *[UsageDimensions]int64) (dots int64) {
	for i := 0; i < UsageDimensions; i += 8 {
		a, b := (*[8]int8)(c.levels[i:]), (*[8]int64)(packed[i:])
		dots += int64(a[0])*b[0] + int64(a[1])*b[1] + int64(a[2])*b[2] + int64(a[3])*b[3] +
			int64(a[4])*b[4] + int64(a[5])*b[5] + int64(a[6])*b[6] + int64(a[7])*b[7]
	}
	return dots
}

// usage is the midst of the usages of a term's words.
func (t Term) usage() *Usage {
	var sum Usage
	for _, entry := range t {
		sum.add(entry.Usage, 1)
	}
	sum.Normalize()
	return &sum
}
