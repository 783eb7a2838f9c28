package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

const maxXP = 1_000_000

// AwardXP adds experience.
func (s *Sheet) AwardXP(amount int) error {
	if s.XPEarned+amount > maxXP {
		return LimitReached.Errorf("A character earns at most %d XP, and %s has earned %d.", maxXP, s.Name, s.XPEarned)
	}
	s.XP += amount
	s.XPEarned += amount
	return nil
}

// SpendXP takes experience, or refuses and takes none.
func (s *Sheet) SpendXP(amount int) error {
	if s.XP < amount {
		return notEnough("XP", s.XP, amount).Advising("Grant more with award_xp.")
	}
	s.XP -= amount
	return nil
}

// An Improvement is the next step of a trait and its price.
type Improvement struct {
	Trait   Trait
	To      int
	Cost    int
	Formula string
}

// Type is the kind of trait as callers name it: its group, or the rating's own name.
func (i Improvement) Type() string {
	if i.Trait.Group == Core {
		return i.Trait.Name
	}
	return string(i.Trait.Group)
}

// A price is XP for each dot already held, and for a first dot where that differs.
type price struct{ each, first int }

var prices = map[string]price{
	"attribute": {4, 4}, "ability": {2, 3}, "willpower": {1, 1}, "discipline": {7, 10}, "virtue": {2, 2},
	"humanity": {2, 2}, "rage": {1, 1}, "gnosis": {2, 2}, "sphere": {8, 10}, "arete": {8, 8},
	"art": {4, 7}, "realm": {3, 5}, "glamour": {3, 3},
}

const xpPerGiftLevel, xpPerOutsideGiftLevel = 3, 5

// Price quotes the next dot of a trait, or a new Gift. The kind may be empty.
// If to is not zero it is the rating that the caller expects to reach, which
// keeps a repeated request from buying a second dot; for a Gift it is the level.
// Outside, if set, overrules whether a Gift is foreign to the sheet's lineage.
func (set Set) Price(s *Sheet, name, kind string, to int, outside *bool) (Improvement, error) {
	group := Group(kind)
	if _, alone := startingRatings[kind]; alone {
		group = Core
	}
	trait, found := s.Trait(name, group)
	if !found && group == Gift && s.Line == Werewolf && to > 0 && Key(name) != "" {
		trait, found = Trait{Group: Gift, Name: strings.TrimSpace(name)}, true
	}
	if !found {
		return Improvement{}, s.noSuchTrait(name, group)
	}
	if trait.Group == Gift {
		return priceGift(s, trait, to, *cmp.Or(outside, new(set.LineageSetsPrices && s.outsideGift(trait.Name))))
	}
	if outside != nil {
		return Improvement{}, Invalid("outside", "it goes with a Gift; the sheet decides the price of %s", trait.Title())
	}
	if trait.Group == Virtue {
		trait = s.Virtue(trait.Name)
	}
	if trait.Group == Discipline && s.Line == Mortal && !s.Ghoul() {
		return Improvement{}, CannotImprove.Errorf("%s is no ghoul.", s.Name).
			Advising("wod_feed from a vampire makes one.")
	}

	step := Improvement{Trait: trait, To: trait.Dots + 1}
	p, sold := prices[step.Type()]
	switch {
	case !sold:
		return Improvement{}, CannotImprove.Errorf("%s changes through the story, not for XP.", trait.Title()).
			Advising("Set it with update_character, and charge any price of your own with spend_xp.")
	case to != 0 && to != step.To:
		return Improvement{}, CannotImprove.Errorf("%s already has %s %d, so the next rating is %d, not %d. No XP was spent.", s.Name, trait.Title(), trait.Dots, step.To, to)
	case trait.Dots >= s.ceiling(trait):
		return Improvement{}, CannotImprove.Errorf("%s is at %d, and %s's maximum is %d.", trait.Title(), trait.Dots, s.Name, s.ceiling(trait))
	case trait.Group == Discipline && set.WeakBloodIsLimited && trait.Dots >= s.disciplineLimit():
		refusal := CannotImprove.Errorf("%s is at %d, and %s's blood sustains no more than %d.", trait.Title(), trait.Dots, s.Name, s.disciplineLimit())
		if s.Ghoul() {
			return Improvement{}, refusal.Advising("A domitor_generation of 7 or less allows more.")
		}
		return Improvement{}, refusal
	}
	each, why := s.discount(trait)
	p.each = cmp.Or(each, p.each)
	if trait.Name == "willpower" && s.Line == Changeling && set.LineageSetsPrices {
		p.each, why = 2, ", changeling"
	}
	if trait.Group == Discipline && s.Ghoul() {
		p.first *= 2
	}
	switch {
	case trait.Group == Attribute && set.AttributeAtNewRating:
		step.Cost, step.Formula = step.To*p.each, fmt.Sprintf("new rating %d × %d", step.To, p.each)
	case trait.Dots == 0:
		step.Cost, step.Formula = p.first, "first dot"
	default:
		step.Cost, step.Formula = trait.Dots*p.each, fmt.Sprintf("current rating %d × %d%s", trait.Dots, p.each, why)
	}
	return step, nil
}

func priceGift(s *Sheet, gift Trait, level int, outside bool) (Improvement, error) {
	if gift.Dots > 0 {
		return Improvement{}, CannotImprove.Errorf("%s already knows %s. No XP was spent.", s.Name, gift.Name)
	}
	level = cmp.Or(level, giftLevels[gift.Name])
	_, high := bounds(Gift, gift.Name)
	if err := InRange("new_rating", level, 1, high); err != nil {
		return Improvement{}, err
	}
	if outside {
		return Improvement{gift, level, level * xpPerOutsideGiftLevel, fmt.Sprintf("level %d × %d, outside breed, auspice and tribe", level, xpPerOutsideGiftLevel)}, nil
	}
	return Improvement{gift, level, level * xpPerGiftLevel, fmt.Sprintf("level %d × %d", level, xpPerGiftLevel)}, nil
}

// discount returns the price of a dot where lineage changes it, and the reason.
func (s *Sheet) discount(trait Trait) (each int, why string) {
	clan := s.Details["clan"]
	switch {
	case trait.Group == Discipline && s.Ghoul() && slices.Contains([]string{"celerity", "fortitude", "potence"}, trait.Name):
		return 15, ", ghoul"
	case trait.Group == Discipline && s.Ghoul():
		return 25, ", ghoul"
	case trait.Group == Discipline && clan == "Caitiff":
		return 6, ", Caitiff"
	case trait.Group == Discipline && slices.Contains(strings.Fields(clanDisciplines[clan]), trait.Name):
		return 5, ", in clan"
	case trait.Group == Discipline:
		return 0, ", outside the clan"
	case trait.Group == Sphere && trait.Name == s.Affinity():
		return 7, ", affinity Sphere"
	}
	return 0, ""
}

// Affinity is a mage's favoured Sphere: the sheet's own, or else the tradition's.
func (s *Sheet) Affinity() string {
	return cmp.Or(s.Details["affinity"], traditionAffinity[s.Details["tradition"]])
}

// ceiling is the highest rating that experience buys.
func (s *Sheet) ceiling(trait Trait) int {
	switch {
	case trait.Group == Core:
		return 10
	case s.Line == Vampire && trait.Group != Virtue:
		return GenerationLimits(s.Rating("generation")).TraitMax
	}
	return 5
}

// Affordable quotes all that the sheet's unspent experience could buy now, among its own and its line's traits.
func (set Set) Affordable(s *Sheet) (steps []Improvement) {
	if s.XP == 0 {
		return nil
	}
	for _, group := range s.Line.Groups() {
		names := slices.Clone(s.Line.Known(group))
		for _, trait := range s.Listed(group) {
			if group.Open() && !slices.Contains(names, trait.Name) {
				names = append(names, trait.Name)
			}
		}
		for _, name := range names {
			if step, err := set.Price(s, name, string(group), 0, nil); err == nil && step.Cost <= s.XP {
				steps = append(steps, step)
			}
		}
	}
	return steps
}

// Improve pays for a quoted improvement and makes it, or does neither.
func (s *Sheet) Improve(step Improvement) error {
	next := s.Clone()
	if err := next.SpendXP(step.Cost); err != nil {
		return err
	}
	next.set(step.Trait.Group, step.Trait.Name, step.To)
	next.refit(s, nil)
	if err := next.Check(); err != nil {
		return err
	}
	*s = *next
	return nil
}

func (s *Sheet) noSuchTrait(name string, group Group) error {
	name = Clip(name, MaxName)
	help := fmt.Sprintf(`It is not on the sheet of %s, a %s. A trait of your own must be put there first, with an update such as {"abilities": {%q: 0}}.`, s.Name, s.Line, name)
	if other, ok := s.Trait(name, ""); ok {
		return NotFound.Errorf("Trait '%s' not found. Its trait_type is %s.", name, Improvement{Trait: other}.Type()).
			Stating("'%s' is another kind of trait.", name)
	}
	if s.Line == Werewolf && (group == "" || group == Gift) {
		help += " For a new Gift, give trait_type gift and its level as new_rating."
	}
	err := NotFound.Errorf("Trait '%s' not found. %s", name, help).
		Stating("%s has no trait '%s'.", s.Name, name)
	err.Unknown, err.Allowed = name, s.traitNames()
	return err
}
