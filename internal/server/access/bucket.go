package access

import (
	"time"

	"golang.org/x/time/rate"
)

// A bucket counts every rate. It refills evenly, and can go into debt, since the
// cost of a call is known only afterwards. The zero value has no limit.
type bucket struct{ tokens *rate.Limiter }

// newBucket returns a full one that gains so many tokens in a period, and holds at most size.
func newBucket(gain uint64, period time.Duration, size uint64) bucket {
	if gain == 0 {
		return bucket{}
	}
	return bucket{rate.NewLimiter(rate.Limit(float64(gain)/period.Seconds()), int(max(size, 1)))}
}

func (b bucket) spend(now time.Time, tokens int) {
	for ; b.tokens != nil && tokens > 0; tokens -= b.tokens.Burst() {
		b.tokens.ReserveN(now, min(tokens, b.tokens.Burst()))
	}
}

// until returns how long it takes for the bucket to hold so many tokens, which may be a debt.
func (b bucket) until(now time.Time, tokens float64) time.Duration {
	if b.tokens == nil {
		return 0
	}
	lacking := max(tokens-b.tokens.TokensAt(now), 0)
	return time.Duration(lacking / float64(b.tokens.Limit()) * float64(time.Second))
}

func (b bucket) size() float64 {
	if b.tokens == nil {
		return 0
	}
	return float64(b.tokens.Burst())
}
