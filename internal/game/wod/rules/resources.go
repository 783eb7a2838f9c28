package rules

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A Resource is a pool of points that play drains and fills.
type Resource string

// The resources.
const (
	Willpower    Resource = "willpower"
	Blood        Resource = "blood"
	Rage         Resource = "rage"
	Gnosis       Resource = "gnosis"
	Quintessence Resource = "quintessence"
	Paradox      Resource = "paradox"
	Glamour      Resource = "glamour"
	Banality     Resource = "banality"
	Nightmare    Resource = "nightmare"
)

const (
	// wheel is the track that Quintessence and Paradox share; Paradox crowds Quintessence out.
	wheel = 20
	// maxParadox lets Paradox overrun the wheel, as a mage who ignores it finds out.
	maxParadox = 100
	// banalityPerDot is how many points of Banality harden into a permanent dot.
	banalityPerDot = 10
	// fullTrack is the boxes that a sheet has for Rage and for Nightmare.
	fullTrack = 10
)

// Burden reports whether gaining the resource is bad.
func (r Resource) Burden() bool { return r == Paradox || r == Banality || r == Nightmare }

func (r Resource) startsFull() bool { return r != Quintessence && !r.Burden() }

// Resources lists the sheet's pools. Of mortals, only a ghoul has blood.
func (s *Sheet) Resources() []Resource {
	if s.Line == Mortal && !s.Ghoul() {
		return []Resource{Willpower}
	}
	return s.Line.Resources()
}

// Capacity is the most points of a resource that the sheet can hold now.
func (s *Sheet) Capacity(r Resource) int {
	switch r {
	case Blood:
		return GenerationLimits(s.Rating("generation")).BloodPool
	case Quintessence:
		return max(0, wheel-s.Pools[Paradox])
	case Paradox:
		return maxParadox
	case Banality:
		return banalityPerDot
	case Nightmare:
		return fullTrack
	}
	return s.Rating(string(r))
}

// Gauge shows a resource as "Willpower: 4/5".
func (s *Sheet) Gauge(r Resource) string {
	switch r {
	case Paradox:
		return fmt.Sprintf("Paradox: %d", s.Pools[r])
	case Banality:
		return fmt.Sprintf("Banality: %d/%d temporary, %d permanent", s.Pools[r], banalityPerDot, s.Rating("banality"))
	}
	return fmt.Sprintf("%s: %d/%d", Title(r), s.Pools[r], s.Capacity(r))
}

// Resource returns the pool that name spells, if the sheet's line has it.
func (s *Sheet) Resource(name string) (Resource, error) {
	r := Resource(strings.TrimSuffix(strings.TrimSuffix(Key(name), "_current"), "_pool"))
	if !slices.Contains(s.Resources(), r) {
		allowed := plain(s.Resources())
		err := InvalidResource.Errorf("Invalid resource '%s' for game_line '%s'. %s has %s.",
			Clip(name, MaxName), s.Line, s.Name, strings.Join(allowed, ", ")).
			Stating("%s has no such pool.", s.Name)
		if r == Blood && s.Line == Mortal {
			err.Message += " wod_feed from a vampire makes a mortal a ghoul."
		}
		err.Allowed = allowed
		return "", err
	}
	return r, nil
}

// Spend takes points from a pool, or refuses and takes none.
func (s *Sheet) Spend(r Resource, points int) error {
	if _, err := s.Resource(string(r)); err != nil {
		return err
	}
	if s.Pools[r] < points {
		return notEnough(string(r), s.Pools[r], points)
	}
	s.Pools[r] -= points
	return nil
}

// Gain adds points to one of the sheet's pools and returns how many fitted.
func (s *Sheet) Gain(r Resource, points int) int {
	if r == Banality {
		total := s.Pools[r] + points
		dots := min(total/banalityPerDot, 10-s.Rating("banality"))
		s.set(Core, "banality", s.Rating("banality")+dots)
		left := total - dots*banalityPerDot
		s.Pools[r] = min(left, banalityPerDot)
		return points - (left - s.Pools[r])
	}
	points = max(0, min(points, s.Capacity(r)-s.Pools[r]))
	s.Pools[r] += points
	if r == Paradox {
		s.Pools[Quintessence] = min(s.Pools[Quintessence], s.Capacity(Quintessence))
	}
	return points
}

// Gain adds points that play has earned. It differs from [Sheet.Gain] in that Rage may
// pass its rating, and a ghoul may have less room for blood.
func (set Set) Gain(s *Sheet, r Resource, points int) int {
	if r == Blood {
		points = min(points, set.BloodCapacity(s)-s.Pools[Blood])
	}
	if r != Rage || !set.RagePassesRating {
		return s.Gain(r, points)
	}
	points = min(points, fullTrack-s.Pools[r])
	s.Pools[r] += points
	return points
}

// refit suits the pools to ratings that have changed since was: a full pool
// stays full and none overflows. Points that were asked for are set as they are.
func (s *Sheet) refit(was *Sheet, asked map[Resource]int) {
	maps.Copy(s.Pools, asked)
	for _, r := range s.Resources() {
		if _, ok := asked[r]; ok || s.Capacity(r) == was.Capacity(r) || r == Rage && was.Pools[r] > was.Capacity(r) {
			continue
		}
		if s.Pools[r] > s.Capacity(r) || r.startsFull() && was.Pools[r] == was.Capacity(r) {
			s.Pools[r] = s.Capacity(r)
		}
	}
}

func (s *Sheet) checkPools() error {
	for _, r := range slices.Sorted(maps.Keys(s.Pools)) {
		if !slices.Contains(s.Line.Resources(), r) {
			return notOneOf("pools", string(r), plain(s.Line.Resources()))
		}
		points, most := s.Pools[r], s.Capacity(r)
		if r == Rage {
			most = fullTrack
		}
		if points < 0 || points > most {
			err := Invalid(string(r)+"_current", "%d is not from 0 to %d, the most that %s can hold", points, most, s.Name)
			if r != Blood && r != Rage && r.startsFull() && points > most {
				err.Message += fmt.Sprintf(" Raise '%s' for more.", r)
			}
			return err
		}
	}
	return nil
}
