package cli

import (
	"fmt"
	"strconv"
	"strings"
	"time"
)

// parseAge reads a length of time: days or weeks as 90d and 2w, or what Go reads, as 12h.
func parseAge(text string) (time.Duration, error) {
	const day, century = 24 * time.Hour, 36525 * 24 * time.Hour
	for suffix, unit := range map[string]time.Duration{"d": day, "w": 7 * day} {
		number, found := strings.CutSuffix(text, suffix)
		if !found {
			continue
		}
		count, err := strconv.ParseFloat(number, 64)
		if err == nil && count >= 0 && count <= float64(century/unit) {
			return time.Duration(count * float64(unit)), nil
		}
	}
	if age, err := time.ParseDuration(text); err == nil && age >= 0 {
		return age, nil
	}
	return 0, fmt.Errorf("%q is not a length of time, such as 90d, 2w, 12h or 30m (minutes)", text)
}

// timeOr writes a moment for a listing, or the given word if there is none.
func timeOr(moment time.Time, none string) string {
	if moment.IsZero() {
		return none
	}
	return moment.UTC().Format(time.RFC3339)
}
