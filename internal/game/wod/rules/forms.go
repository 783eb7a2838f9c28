package rules

import (
	"cmp"
	"fmt"
)

// A Form is one of a werewolf's five shapes.
type Form string

// The forms.
const (
	Homid  Form = "Homid"
	Glabro Form = "Glabro"
	Crinos Form = "Crinos"
	Hispo  Form = "Hispo"
	Lupus  Form = "Lupus"
)

// Forms lists the shapes from human to wolf.
var Forms = []Form{Homid, Glabro, Crinos, Hispo, Lupus}

// FormModifiers are what a form adds to Attributes. A sheet keeps its Homid
// ratings and adds these when read, so shifting can't stack.
type FormModifiers struct{ Strength, Dexterity, Stamina, Manipulation int }

var formModifiers = map[Form]FormModifiers{
	Glabro: {+2, 0, +2, -2},
	Crinos: {+4, +1, +3, -3},
	Hispo:  {+3, +2, +3, -3},
	Lupus:  {+1, +2, +2, -3},
}

// Modifiers returns what the form adds.
func (f Form) Modifiers() FormModifiers { return formModifiers[f] }

// FormModifier is what the sheet's form adds to one Attribute. Glabro takes a
// dot of Appearance, and Crinos all of them.
func (s *Sheet) FormModifier(attribute string) int {
	if attribute == "appearance" {
		dots := s.Traits[Attribute][attribute]
		return -map[Form]int{Glabro: min(dots, 1), Crinos: dots}[s.Form]
	}
	m := s.Form.Modifiers()
	return map[string]int{"strength": m.Strength, "dexterity": m.Dexterity, "stamina": m.Stamina, "manipulation": m.Manipulation}[attribute]
}

func (m FormModifiers) String() string {
	return fmt.Sprintf("Strength %+d, Dexterity %+d, Stamina %+d, Manipulation %+d", m.Strength, m.Dexterity, m.Stamina, m.Manipulation)
}

// Attribute returns an Attribute as it stands, with form and status effects.
func (s *Sheet) Attribute(name string) int {
	dots := s.Traits[Attribute][name] + s.FormModifier(name)
	for _, effect := range s.Effects {
		dots += effect.modifiers().attributes[name]
	}
	return max(0, dots)
}

// inBreedForm reports whether a werewolf is in the shape in which it is as frail
// as those it was born among. A metis never is.
func (s *Sheet) inBreedForm() bool {
	breed := s.Details["breed"]
	return s.Line == Werewolf && breed != "Metis" && s.Form == breedForm[breed]
}

// Shift changes a werewolf's form, for a point of Rage if it must be instant.
func (s *Sheet) Shift(form Form, withRage bool) error {
	if err := cmp.Or(s.Require("change form", Werewolf), s.checkNotDead()); err != nil {
		return err
	}
	form, err := oneOf("target_form", string(form), Forms)
	if err != nil {
		return err
	}
	if withRage && form != s.Form {
		if err := s.Spend(Rage, 1); err != nil {
			return err
		}
	}
	s.Form = form
	return nil
}

// RageForActions spends a point of Rage for each extra action. It returns a
// warning if that is more than the books allow in one turn.
func (s *Sheet) RageForActions(actions int) (warning string, err error) {
	if err := cmp.Or(s.Require("spend Rage", Werewolf), s.CanAct()); err != nil {
		return "", err
	}
	if err := s.Spend(Rage, actions); err != nil {
		return "", err
	}
	if usual := (s.Rating("rage") + 1) / 2; actions > usual {
		warning = fmt.Sprintf("The usual limit in one turn is %d, half of permanent Rage.", usual)
	}
	return warning, nil
}
