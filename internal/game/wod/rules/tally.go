package rules

import (
	"cmp"
	"fmt"
	"slices"
)

const (
	maxTallies = 20
	maxTally   = 1_000_000
)

// A Tally is the successes that an extended roll has gathered.
type Tally struct {
	Name      string `json:"name"`
	Successes int    `json:"successes"`
	Goal      int    `json:"goal"`
	Rolls     int    `json:"rolls"`
	// Secret tallies are made of rolls that the sheet's player has not seen, and are kept apart.
	Secret bool `json:"secret,omitempty"`
}

// Reached reports whether the extended roll has succeeded.
func (t Tally) Reached() bool { return t.Successes >= t.Goal }

func (t Tally) String() string {
	return fmt.Sprintf("%s: %d of %d successes after %s", t.Name, t.Successes, t.Goal, Plural(t.Rolls, "roll", "rolls"))
}

// Extend adds a roll to the sheet's tally of that name, or starts it, and returns
// where it stands. A botch wipes it out. It leaves the sheet then, or at its goal.
func (s *Sheet) Extend(tally Tally, roll Roll) (Tally, error) {
	if i := slices.IndexFunc(s.Tallies, tally.continues); i >= 0 {
		tally.Successes, tally.Rolls = s.Tallies[i].Successes, s.Tallies[i].Rolls
		s.Tallies = slices.Delete(s.Tallies, i, i+1)
	}
	tally.Successes, tally.Rolls = tally.Successes+roll.Successes, min(tally.Rolls+1, maxTally)
	if roll.Outcome == Botch {
		tally.Successes = 0
	} else if !tally.Reached() {
		s.Tallies = append(s.Tallies, tally)
	}
	return tally, s.checkTallies()
}

func (t Tally) continues(other Tally) bool {
	return t.Secret == other.Secret && Alike(t.Name, other.Name)
}

func (s *Sheet) dropTally(name string) (found bool) {
	had := len(s.Tallies)
	s.Tallies = slices.DeleteFunc(s.Tallies, func(t Tally) bool { return Alike(t.Name, name) })
	return len(s.Tallies) < had
}

func (s *Sheet) checkTallies() error {
	counts := map[bool]int{}
	for _, t := range s.Tallies {
		if counts[t.Secret]++; counts[t.Secret] > maxTallies {
			return LimitReached.Errorf("A sheet keeps at most %d extended rolls.", maxTallies).
				Advising(`Drop one with an update such as {"remove_tally": %q}.`, t.Name)
		}
		if err := cmp.Or(
			CheckText("tally", t.Name, MaxLine), InRange("successes", t.Successes, 0, maxTally),
			InRange("goal", t.Goal, 1, maxTally), InRange("rolls", t.Rolls, 1, maxTally),
		); err != nil {
			return err
		}
	}
	return nil
}
