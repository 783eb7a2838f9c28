package rules

import (
	"cmp"
	"fmt"
	"slices"
)

// A human holds humanBlood points, and gives up safeDrink of them unharmed.
const humanBlood, safeDrink = 10, 2

// Hunt rolls to find prey. Herd adds dice; Fame and Domain lower the difficulty.
func (set Set) Hunt(s *Sheet, traits []string, difficulty int, die Die) (Result, error) {
	if err := s.Require("hunt", Vampire); err != nil {
		return Result{}, err
	}
	named, err := s.poolTraits(traits)
	if err != nil {
		return Result{}, err
	}
	if s.Traits[Background]["herd"] > 0 && !hasTrait(named, "herd") {
		traits = append(slices.Clone(traits), "herd")
	}
	ease := s.Traits[Background]["fame"] + s.Traits[Background]["domain"]
	result, err := set.Try(s, Attempt{Traits: traits, Difficulty: difficulty - ease}, die)
	if ease > 0 {
		result.Notes = append(result.Notes, fmt.Sprintf("Fame and Domain difficulty -%d", ease))
	}
	return result, err
}

// CanFeed refuses a drink that would do the drinker no good. A nil vessel is a passer-by.
func (set Set) CanFeed(s, vessel *Sheet) error {
	if s.Line != Mortal || vessel == nil || vessel.Line != Vampire {
		if err := s.Require("feed; a mortal drinks only from a vampire's sheet", Vampire); err != nil {
			return err
		}
	}
	switch {
	case s.Health.Condition == Dead:
		return CannotAct.Errorf("%s is dead.", s.Name)
	case s.Pools[Blood] >= s.Capacity(Blood):
		return CannotAct.Errorf("%s is full. %s", s.Name, s.Gauge(Blood))
	case s.Pools[Blood] >= set.BloodCapacity(s):
		return CannotAct.Errorf("%s is full: a ghoul holds %d points, and one more for each dot of Stamina.", s.Name, ghoulSafeBlood)
	case vessel != nil && vessel.bloodLeft() == 0:
		return CannotAct.Errorf("%s has no blood left to give.", vessel.Name)
	}
	return nil
}

// bloodLeft is what a sheet can be drained of. The living hold a point less for each bleeding wound.
func (s *Sheet) bloodLeft() int {
	switch {
	case s.Health.Condition == Dead:
		return 0
	case s.Line == Vampire:
		return s.Pools[Blood]
	}
	return max(0, humanBlood-s.Health.Drained-s.Health.Lethal-s.Health.Aggravated)
}

// Feed moves up to amount points to a drinker who [Set.CanFeed], and says what follows.
func (set Set) Feed(s, vessel *Sheet, amount int, a Audience) (gained int, notes []string) {
	if s.Health.Condition == Torpor {
		notes = append(notes, s.Name+" stays in torpor until a wound heals"+a.Advice(": use wod_spend_blood on heal")+".")
	} else if s.Hungry() {
		notes = append(notes, s.Name+" fed hungry: the taste of blood calls for self-control at difficulty 6"+a.Advice(" (roll_virtue_check)")+".")
	}
	held := humanBlood
	if vessel != nil {
		held = vessel.bloodLeft()
	}
	if s.Line == Mortal && !s.Ghoul() {
		s.Details["domitor"] = vessel.Name
		s.set(Discipline, "potence", 1)
		notes = append(notes, fmt.Sprintf("%s is now %s's ghoul, with Potence 1.", s.Name, vessel.Name))
	}
	if s.Line == Mortal {
		generation := vessel.Rating("generation")
		s.DomitorGeneration = min(cmp.Or(s.DomitorGeneration, generation), generation)
	}
	switch gained = set.Gain(s, Blood, min(amount, held)); {
	case gained < min(amount, held):
		notes = append(notes, fmt.Sprintf("%s had room for only %d.", s.Name, gained))
	case gained < amount:
		notes = append(notes, fmt.Sprintf("The vessel held only %d.", gained))
	}
	if overdose := set.BloodWarning(s); s.Ghoul() && overdose != "" {
		notes = append(notes, overdose)
	}
	if s.Details["clan"] == "Ventrue" && (vessel == nil || vessel.Line != Vampire) {
		notes = append(notes, "A Ventrue keeps down only the blood of their chosen kind of prey.")
	}
	return gained, append(notes, set.drain(vessel, gained, a))
}

// drain takes blood from a vessel, who is a passer-by if nil.
func (set Set) drain(vessel *Sheet, points int, a Audience) string {
	sin := " That may be a sin: roll conscience at difficulty 8" + a.Advice(", with sin true") + "."
	switch {
	case vessel != nil && vessel.Line == Vampire:
		vessel.Pools[Blood] -= points
		return fmt.Sprintf("%s is left with %s. Three drinks on three nights make a blood bond.", vessel.Name, vessel.Gauge(Blood))
	case vessel != nil:
		wounds := set.bleed(vessel, points)
		if wounds == 0 {
			return "The vessel comes to no harm."
		}
		wounded := fmt.Sprintf("%s takes %d lethal damage. Health: %s", vessel.Name, wounds, vessel.Health.Worded(a))
		if vessel.bloodLeft() > humanBlood/2 {
			return wounded
		}
		return wounded + "." + sin
	case points <= safeDrink:
		return "The vessel comes to no harm."
	case points < humanBlood/2:
		return "The vessel is left weak, and needs days to recover."
	case points < humanBlood:
		return "The vessel needs a hospital." + sin
	}
	return "The vessel dies." + sin
}

// bleed takes points from the living. Each one past those that they still have to spare is a lethal wound.
func (set Set) bleed(vessel *Sheet, points int) (wounds int) {
	spared := min(points, safeDrink-vessel.Health.Drained)
	vessel.Health.Drained += spared
	set.Wound(vessel, Lethal, points-spared)
	return points - spared
}
