package rules

import (
	"cmp"
	"fmt"
)

// The limits of the thin-blooded and of ghouls.

const (
	// ghoulSafeBlood is what a ghoul holds without an overdose.
	ghoulSafeBlood = 2
	// lastGeneration is the one whose blood does half the work.
	lastGeneration = 15
)

// disciplineLimit is the most dots of a Discipline that the sheet's blood sustains.
func (s *Sheet) disciplineLimit() int {
	if s.Ghoul() { // one dot, and one more for each generation of the domitor's below the 8th
		return 1 + max(0, eldestGeneration-cmp.Or(s.DomitorGeneration, plainGeneration))
	}
	generation := s.Rating("generation")
	return GenerationLimits(generation).TraitMax - max(0, generation-plainGeneration)
}

// bloodReserve is the last points of a thin-blooded vampire, which serve only to wake on.
func (set Set) bloodReserve(s *Sheet) int {
	switch generation := s.Rating("generation"); {
	case !set.WeakBloodIsLimited || generation <= plainGeneration:
		return 0
	case generation < lastGeneration:
		return 2
	}
	return 4
}

// CheckBloodUse judges points that the sheet has just spent on healing or a power. After
// a refusal the caller must drop the sheet. A note names what is left to the storyteller.
func (set Set) CheckBloodUse(s *Sheet, spent int) (note string, err error) {
	had, reserve := s.Pools[Blood]+spent, set.bloodReserve(s)
	switch {
	case spent == 0:
		return "", nil
	case s.staked():
		return "", CannotAct.Errorf("%s is staked, and can spend no blood.", s.Name)
	case s.Pools[Blood] < reserve:
		refusal := NotEnough.Errorf("Not enough usable blood. At generation %d the last %d points serve only to wake on, so %s can spend %d, not %d.",
			s.Rating("generation"), reserve, s.Name, max(0, had-reserve), spent)
		refusal.Has, refusal.Needs = max(0, had-reserve), spent
		return "", refusal
	case !set.WeakBloodIsLimited:
		return "", nil
	case s.Rating("generation") >= lastGeneration:
		return "Blood this thin does half the work. The second point for each is the storyteller's to charge.", nil
	case s.Ghoul() && had > ghoulSafeBlood:
		return fmt.Sprintf("To spend from an overdose takes Stamina at difficulty 8, and a failure does %d lethal damage. That is the storyteller's to roll.", had-ghoulSafeBlood), nil
	case s.Ghoul() && s.Pools[Blood] == 0:
		return fmt.Sprintf("That was the last point: no Discipline works for %s until the next drink.", s.Name), nil
	}
	return "", nil
}

// BloodWarning says what is amiss with the points that the sheet now holds, or is empty.
func (set Set) BloodWarning(s *Sheet) string {
	switch reserve := set.bloodReserve(s); {
	case s.Pools[Blood] < reserve:
		return fmt.Sprintf("At generation %d the last %d points serve only to wake on.", s.Rating("generation"), reserve)
	case set.dry(s):
		return fmt.Sprintf("Without blood, no Discipline works for %s.", s.Name)
	case set.WeakBloodIsLimited && s.Ghoul() && s.Pools[Blood] > ghoulSafeBlood:
		return fmt.Sprintf("An overdose: a ghoul holds %d points safely, and %s at most %d. Its visions and its dangers are the storyteller's to apply.",
			ghoulSafeBlood, s.Name, set.BloodCapacity(s))
	}
	return ""
}

// BloodCapacity is the most blood that drinking brings. A ghoul crams in one more for each dot of Stamina.
func (set Set) BloodCapacity(s *Sheet) int {
	if set.WeakBloodIsLimited && s.Line == Mortal {
		return min(ghoulSafeBlood+s.Traits[Attribute]["stamina"], s.Capacity(Blood))
	}
	return s.Capacity(Blood)
}

// dry reports whether the sheet is a ghoul whose blood has run out. The last point lasts for what it paid for.
func (set Set) dry(s *Sheet) bool {
	return set.WeakBloodIsLimited && s.Ghoul() && s.Pools[Blood] == 0 && s.Turn == Turn{}
}

// discipline returns the dots of one that work now.
func (set Set) discipline(s *Sheet, name string) int {
	if set.dry(s) {
		return 0
	}
	return s.Traits[Discipline][name]
}

// addDryness takes back the dice of the Disciplines that a dry ghoul's pool names.
func (h *hand) addDryness(traits []Trait, summed bool) {
	h.notes = append(h.notes, "a ghoul without blood has no Disciplines")
	for _, trait := range traits {
		if trait.Group == Discipline && summed {
			h.add(-trait.Dots, trait.Title())
		}
	}
}

func checkDomitorGeneration(generation int) error {
	if generation == 0 {
		return nil
	}
	low, high := bounds(Core, "generation")
	return InRange("domitor_generation", generation, low, high)
}
