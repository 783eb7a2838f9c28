package wod_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/gametable-mcp/gametable/internal/game/wod/chronicle"
	"github.com/gametable-mcp/gametable/internal/game/wod/rules"
	"github.com/gametable-mcp/gametable/internal/store/memory"
	"github.com/gametable-mcp/gametable/internal/table"
)

const botch = -1

// odds returns the exact chance of a botch and of each number of successes,
// from the multinomial distribution of 1s, 10s, other successes and misses.
func odds(pool rules.Pool) map[int]float64 {
	factorial := func(n int) float64 { return math.Gamma(float64(n + 1)) }
	term := func(faces, n int) float64 { return math.Pow(float64(faces)/10, float64(n)) / factorial(n) }
	chances := map[int]float64{}
	for ones := range pool.Dice + 1 {
		for tens := range pool.Dice - ones + 1 {
			for hits := range pool.Dice - ones - tens + 1 {
				chance := factorial(pool.Dice) * term(1, ones) * term(1, tens) * term(10-pool.Difficulty, hits) * term(pool.Difficulty-2, pool.Dice-ones-tens-hits)
				net := hits + tens - ones
				if pool.Specialty {
					net += tens
				}
				switch {
				case pool.Willpower:
					chances[max(net, 0)+1] += chance
				case ones > 0 && hits+tens == 0 && !pool.Safe:
					chances[botch] += chance
				default:
					chances[max(net, 0)] += chance
				}
			}
		}
	}
	return chances
}

// TestDiceFollowTheExactOdds rolls as the server does, each roll in a commit of its own.
func TestDiceFollowTheExactOdds(t *testing.T) {
	const rolls = 10_000
	pools := []rules.Pool{
		{Dice: 1, Difficulty: 6}, {Dice: 5, Difficulty: 6}, {Dice: 3, Difficulty: 9}, {Dice: 8, Difficulty: 10},
		{Dice: 6, Difficulty: 7, Specialty: true}, {Dice: 4, Difficulty: 8, Willpower: true}, {Dice: 4, Difficulty: 6, Safe: true},
	}
	counts := make([]map[int]int, len(pools))
	for i := range counts {
		counts[i] = map[int]int{}
	}
	s := memory.New()
	shelf := chronicle.Shelf{Store: s, DB: table.NewDB(s), Default: "dice", Rules: rules.House, Seed: "odds"}
	for range rolls {
		ok(chronicle.Update(t.Context(), shelf, chronicle.Request{}, func(e *chronicle.Edit) (int, error) {
			for i, pool := range pools {
				if roll := e.Set.Throw(pool, e.Die); roll.Outcome == rules.Botch {
					counts[i][botch]++
				} else {
					counts[i][roll.Successes]++
				}
			}
			return e.LogRoll(chronicle.LoggedRoll{})
		}))
	}
	for i, pool := range pools {
		chances := odds(pool)
		for result := botch; result <= 2*pool.Dice+1; result++ {
			p := chances[result]
			want, deviation := rolls*p, math.Sqrt(rolls*p*(1-p))
			if got := float64(counts[i][result]); math.Abs(got-want) > math.Ceil(4*deviation) {
				t.Errorf("%+v, result %d: seen %.0f times, expected %.1f ± %.1f", pool, result, got, want, deviation)
			}
		}
	}
	// By hand: a botch on 5 dice at difficulty 6 is 0.5^5 - 0.4^5.
	if got := fmt.Sprintf("%.5f", odds(pools[1])[botch]); got != "0.02101" {
		t.Errorf("the odds of a botch are %s", got)
	}
}
