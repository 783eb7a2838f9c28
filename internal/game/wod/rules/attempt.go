package rules

import (
	"fmt"
	"slices"
	"strings"
)

// A Purpose is what a roll is for, which decides what hinders it.
type Purpose int

// The purposes.
const (
	Acting    Purpose = iota // a deliberate action
	Defending                // the other side of a contest: no dice if unable to act
	Harming                  // damage: can't botch
	Resisting                // a Virtue: allowed even when unable to act
	Willing                  // Arete
)

// An Attempt is a roll as a caller asks for it.
type Attempt struct {
	Purpose Purpose
	// Dice is the pool before form, wounds and effects; if nil, Traits are summed.
	Dice *int
	// Traits names what the pool is made of, so that form and effects can change it.
	Traits     []string
	Bonus      int
	Difficulty int
	Specialty  bool
	Willpower  bool
	// Encumbrance is the dice that armor takes from a Dexterity pool.
	Encumbrance int
	// Social marks a roll as one among people, whatever its traits.
	Social bool
	// powers counts Potence and Celerity, and hunger holds Self-Control to blood, under any rule set.
	powers, hunger bool
	// extra is dice that come with their own account.
	extra hand
}

// A Result is a roll and an account of how its pool came about.
type Result struct {
	Roll
	WoundPenalty int
	Notes        []string
}

func (r Result) String() string {
	if len(r.Notes) == 0 {
		return r.Roll.String()
	}
	return fmt.Sprintf("%s (%s)", r.Roll, strings.Join(r.Notes, "; "))
}

// A hand is a pool being gathered.
type hand struct {
	Pool
	wounds int
	notes  []string
}

func (h *hand) add(dice int, why string) {
	if dice != 0 {
		h.Dice += dice
		h.notes = append(h.notes, fmt.Sprintf("%s %+d", why, dice))
	}
}

// Try rolls an attempt for a sheet, which may be nil. It spends the sheet's
// Willpower if the attempt asks for that and there is a roll to spend it on.
func (set Set) Try(s *Sheet, a Attempt, die Die) (Result, error) {
	h := hand{Pool: Pool{Difficulty: a.Difficulty, Specialty: a.Specialty, Willpower: a.Willpower, Safe: a.Purpose == Harming}}
	switch {
	case s == nil && (a.Dice == nil || len(a.Traits) > 0):
		return Result{}, InvalidValue.Errorf("Give the size of the pool, or name a character_id or npc_id whose traits make it.").
			Stating("Say how many dice to roll, or choose a sheet.")
	case a.Dice == nil && len(a.Traits) == 0:
		return Result{}, InvalidValue.Errorf(`Give the size of the pool, or the traits that make it, such as ["dexterity", "brawl"].`).
			Stating("Say how many dice to roll, or choose traits.")
	case a.Dice != nil:
		h.Dice = *a.Dice
	}
	if s == nil {
		h.add(a.Bonus, "bonus")
		return set.throw(h, die), nil
	}

	traits, err := s.poolTraits(a.Traits)
	if err != nil {
		return Result{}, err
	}
	if a.Purpose == Acting && !set.WoundsHinderReflexes && reflexive(traits) {
		a.Purpose = Resisting
	}
	if err := s.checkNotDead(); err != nil && a.Purpose == Resisting {
		return Result{}, err
	}
	if err := s.CanAct(); err != nil && a.Purpose != Resisting {
		if a.Purpose != Defending {
			return Result{}, err
		}
		h.Dice, h.Safe, h.notes = 0, true, []string{"cannot act: " + s.Hindrance(ForPerson)} // people read the log of rolls too
		return set.throw(h, die), nil
	}
	h.addTraits(s, a, traits)
	if a.Dice == nil {
		h.capVirtues(s, traits, set.VirtuesAreCapped, set.VirtuesAreCapped || a.hunger)
	}
	if set.dry(s) {
		h.addDryness(traits, a.Dice == nil)
	} else if a.Dice == nil {
		h.addPowers(s, traits, set.PowersAddDice || a.powers)
	}
	if set.TrainingCounts {
		h.addTraining(s, traits)
	}
	if set.RageHindersSociety && (a.Social || slices.ContainsFunc(traits, isSocial)) {
		h.add(-max(0, s.Rating("rage")-s.Rating("willpower")), "Rage above Willpower")
	}
	if hasTrait(traits, "dexterity") {
		h.add(-a.Encumbrance, "armor penalty")
	}
	h.Dice, h.notes = h.Dice+a.extra.Dice, append(h.notes, a.extra.notes...)
	h.add(a.Bonus, "bonus")
	h.addWounds(s, set.woundsHinder(a.Purpose, traits))
	for _, effect := range s.Effects {
		m := effect.modifiers()
		h.add(m.dice, effect.Name)
		if m.difficulty != 0 && a.Purpose != Harming {
			h.Difficulty += m.difficulty
			h.notes = append(h.notes, fmt.Sprintf("%s difficulty %+d", effect.Name, m.difficulty))
		}
	}
	h.Difficulty = min(max(h.Difficulty, MinDifficulty), MaxDifficulty)
	if a.Willpower && set.Rolls(h.Pool) {
		if err := s.Spend(Willpower, 1); err != nil {
			return Result{}, err
		}
		h.notes = append(h.notes, "spent 1, "+s.Gauge(Willpower))
	}
	if h.Automatic > 0 && s.Turn.Potence == ForOneRoll {
		s.Turn.Potence = ""
	}
	return set.throw(h, die), nil
}

func (set Set) woundsHinder(purpose Purpose, traits []Trait) bool {
	switch {
	case set.WoundsHinderReflexes:
		return true
	case purpose == Harming:
		return hasTrait(traits, "strength")
	}
	return (purpose == Acting || purpose == Defending) && !reflexive(traits)
}

func isSocial(t Trait) bool {
	return t.Group == Attribute && slices.Contains([]string{"charisma", "manipulation", "appearance"}, t.Name)
}

// addTraining weighs the standard Abilities of a pool in which the sheet has no dots.
func (h *hand) addTraining(s *Sheet, traits []Trait) {
	const skills, knowledges = 1, 2
	for _, trait := range traits {
		if trait.Group != Ability || trait.Dots > 0 {
			continue
		}
		switch columns := s.Line.Abilities(); {
		case slices.Contains(columns[skills], trait.Name):
			h.Difficulty++
			h.notes = append(h.notes, "untrained in "+trait.Title()+", difficulty +1")
		case slices.Contains(columns[knowledges], trait.Name):
			h.notes = append(h.notes, "untrained in "+trait.Title()+", so the roll counts only if the storyteller allows it")
		}
	}
}

func (set Set) throw(h hand, die Die) Result {
	return Result{Roll: set.Throw(h.Pool, die), WoundPenalty: h.wounds, Notes: h.notes}
}

// poolTraits finds the traits of a pool, with a Path's Virtues in place of the common ones.
func (s *Sheet) poolTraits(names []string) (traits []Trait, err error) {
	// Pools are often written as one entry: "Dexterity + Brawl".
	for _, name := range strings.FieldsFunc(strings.Join(names, "+"), func(r rune) bool { return r == '+' }) {
		trait, ok := s.Trait(name, "")
		if !ok {
			return nil, s.noSuchTrait(strings.TrimSpace(name), Ability)
		}
		if trait.Group == Virtue {
			trait = s.Virtue(trait.Name)
		}
		traits = append(traits, trait)
	}
	return traits, nil
}

func hasTrait(traits []Trait, name string) bool {
	return slices.ContainsFunc(traits, func(t Trait) bool { return t.Name == name })
}

// reflexive reports whether a pool is no action: it holds only Virtues, ratings
// that stand alone, or what soaks.
func reflexive(traits []Trait) bool {
	return len(traits) > 0 && !slices.ContainsFunc(traits, func(t Trait) bool {
		return t.Group != Core && t.Group != Virtue && t.Name != "stamina" && t.Name != "fortitude"
	})
}

func (h *hand) addTraits(s *Sheet, a Attempt, traits []Trait) {
	var named, attributes []string
	for _, trait := range traits {
		if a.Dice == nil {
			h.Dice += trait.Dots
			named = append(named, fmt.Sprintf("%s %d", trait.Title(), trait.Dots))
		}
		if trait.Group == Attribute {
			attributes = append(attributes, trait.Name)
		}
	}
	if len(named) > 0 {
		h.notes = append(h.notes, strings.Join(named, " + "))
	}
	for _, attribute := range attributes {
		h.addAttributeChanges(s, attribute)
	}
	changed := func(attribute string) bool { return s.Attribute(attribute) != s.Traits[Attribute][attribute] }
	if len(a.Traits) == 0 && slices.ContainsFunc(Attributes, changed) && a.Purpose != Willing {
		cause := "an effect"
		if s.Form.Modifiers() != (FormModifiers{}) {
			cause = fmt.Sprintf("%s form (%s)", s.Form, s.Form.Modifiers())
		}
		h.notes = append(h.notes, cause+" changes Attributes, and is added only to a roll that names its traits")
	}
}

// addAttributeChanges adds what form and effects do to one Attribute, which can't fall below 0.
func (h *hand) addAttributeChanges(s *Sheet, attribute string) {
	var causes []string
	if s.FormModifier(attribute) != 0 {
		causes = append(causes, string(s.Form)+" form")
	}
	for _, effect := range s.Effects {
		if effect.modifiers().attributes[attribute] != 0 {
			causes = append(causes, effect.Name)
		}
	}
	h.add(s.Attribute(attribute)-s.Traits[Attribute][attribute], strings.Join(causes, " and ")+" "+Title(attribute))
}

func (h *hand) addWounds(s *Sheet, hinder bool) {
	penalty := s.Health.Penalty()
	if numbing := slices.IndexFunc(s.Effects, func(e Effect) bool { return e.modifiers().ignoresWounds }); numbing >= 0 && hinder && penalty != 0 {
		h.notes = append(h.notes, s.Effects[numbing].Name+" ignores wounds")
	} else if hinder {
		h.wounds = penalty
		h.add(penalty, s.Health.Status()+" wound penalty")
	} else if penalty != 0 {
		h.notes = append(h.notes, "wounds don't hinder this roll")
	}
}
