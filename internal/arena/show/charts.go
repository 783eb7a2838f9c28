package show

import (
	"math"
	"slices"

	"github.com/gametable-mcp/gametable/gen/arenaapi"
)

// A scale is the range of an axis.
type scale struct{ low, high float64 }

// share returns how far along the axis a value lies, from 0 to 1.
func (s scale) share(value float64) float64 { return (value - s.low) / (s.high - s.low) }

// ratingScale spans every interval, from a whole hundred to a whole hundred.
func ratingScale(r arenaapi.Report) scale {
	s := scale{math.Inf(1), math.Inf(-1)}
	for _, player := range r.Players {
		if player.Rating != nil {
			s = scale{min(s.low, math.Floor(*player.Low/100)*100), max(s.high, math.Floor(*player.High/100+1)*100)}
		}
	}
	return s
}

func (p page) errorBar(s arenaapi.Standing, ratings scale) {
	if s.Rating == nil {
		return
	}
	percent := func(rating float64) float64 { return 3 + 94*ratings.share(rating) }
	p.add(`<svg height="16" aria-hidden="true"><line class="axis" x2="100%%" y1="8" y2="8"/><line class="interval" x1="%.1f%%" x2="%.1f%%" y1="8" y2="8"/><circle cx="%.1f%%" cy="8" r="5"/></svg>`,
		percent(*s.Low), percent(*s.High), percent(*s.Rating))
}

// costChart marks each player with its rank, at its cost for a game. It is left out unless known costs differ.
func (p page) costChart(r arenaapi.Report) {
	perGame := func(s arenaapi.Standing) float64 { return *s.Cost / float64(max(s.Games+s.Copies, 1)) }
	isShown := func(s arenaapi.Standing) bool { return s.Rating != nil && s.Cost != nil }
	var amounts []float64
	for _, s := range r.Players {
		if isShown(s) {
			amounts = append(amounts, perGame(s))
		}
	}
	if len(amounts) == 0 || slices.Min(amounts) == slices.Max(amounts) {
		return
	}
	const left, right, top, bottom = 64, 400, 12, 180
	ratings, costs := ratingScale(r), scale{high: slices.Max(amounts)}
	y := func(rating float64) float64 { return bottom - (bottom-top)*ratings.share(rating) }
	p.add(`<section><h2>Rating against cost</h2><svg class="chart" viewBox="0 0 440 215" role="img" aria-label="Each player's rating against its cost for a game">`)
	for _, rating := range []float64{ratings.low, (ratings.low + ratings.high) / 2, ratings.high} {
		p.add(`<line class="axis" x1="44" x2="440" y1="%.1f" y2="%.1f"/><text x="38" y="%.1f" text-anchor="end">%.0f</text>`, y(rating), y(rating), y(rating)+4, rating)
	}
	p.add(`<text x="%d" y="206" text-anchor="middle">$0</text>`, left)
	p.add(`<text x="440" y="206" text-anchor="end">%s a game</text>`, Dollars(costs.high))
	for rank, s := range r.Players {
		if isShown(s) {
			x := left + (right-left)*costs.share(perGame(s))
			p.add(`<g><title>%s: %.0f, %s a game</title><line class="interval" x1="%.1f" x2="%.1f" y1="%.1f" y2="%.1f"/><circle cx="%.1f" cy="%.1f" r="4"/><text x="%.1f" y="%.1f">%d</text></g>`,
				s.Player, *s.Rating, Dollars(perGame(s)), x, x, y(*s.Low), y(*s.High), x, y(*s.Rating), x+8+float64(rank%2*-24), y(*s.Rating)+4, rank+1)
		}
	}
	p.add(`</svg></section>`)
}
