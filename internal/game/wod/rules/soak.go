package rules

import "fmt"

const maxArmor = 20

// A Source is a cause of damage that some can't soak as they would otherwise.
type Source string

// The sources.
const (
	Fire     Source = "fire"
	Sunlight Source = "sunlight"
	Silver   Source = "silver"
)

// DamageFrom returns the kind that damage takes on a sheet, which may be nil, when it
// has a source. The note says why, if that is worse than the kind given.
func DamageFrom(source Source, s *Sheet, kind Damage) (_ Damage, note string) {
	switch {
	case kind == Aggravated:
	case source == Sunlight && s != nil && s.Rating("generation") >= lastGeneration:
		return Aggravated, "Sunlight does aggravated damage. Whether blood this thin takes it as lethal is the storyteller's call."
	case source == Fire || source == Sunlight:
		return Aggravated, Title(source) + " does aggravated damage."
	case source == Silver && s != nil && s.dreadsSilver():
		return Aggravated, "Silver does aggravated damage to a werewolf out of breed form."
	}
	return kind, ""
}

// A Soak is an attempt to shrug off damage.
type Soak struct {
	Kind Damage
	// Dice is the whole pool, Fortitude included, before form and effects. If
	// nil it is the sheet's Stamina and Fortitude.
	Dice *int
	// Fortitude overrules the sheet's dots.
	Fortitude *int
	// HasFortitude stands for one dot where no other figure is known.
	HasFortitude bool
	// Armor is what is worn. The sheet's own counts instead if it is more.
	Armor  int
	Source Source
}

// Soak rolls to soak for a sheet, which may be nil. Wounds never hinder it.
func (set Set) Soak(s *Sheet, soak Soak, die Die) (Result, error) {
	if s == nil && soak.Dice == nil {
		return Result{}, InvalidValue.Errorf("Give soak_pool, or name a character_id or npc_id whose Stamina makes it.").
			Stating("Choose the sheet that soaks.")
	}
	soak.Kind, _ = DamageFrom(soak.Source, s, soak.Kind)
	fortitude, limit := set.fortitude(s, soak), set.soakLimit(s, soak.Kind)
	h := hand{Pool: Pool{Difficulty: DefaultDifficulty, Safe: true}}
	if soak.Source == Silver && s != nil && s.dreadsSilver() {
		h.notes = append(h.notes, "a werewolf can't soak silver out of breed form")
		h.add(max(soak.Armor, s.Armor), "armor")
		return set.throw(h, die), nil
	}
	switch {
	case limit != "":
		h.notes = append(h.notes, limit)
		h.add(fortitude, "Fortitude")
	case soak.Dice != nil:
		h.Dice = *soak.Dice
	default:
		h.Dice = s.Traits[Attribute]["stamina"]
		h.notes = append(h.notes, fmt.Sprintf("Stamina %d", h.Dice))
		h.add(fortitude, "Fortitude")
	}
	if s != nil && limit == "" {
		h.addAttributeChanges(s, "stamina")
	}
	if s != nil {
		soak.Armor = max(soak.Armor, s.Armor)
	}
	switch fortitudeOnly := soak.Kind == Aggravated && (s == nil || s.Line == Vampire) && !set.ArmorSoaksAggravated; {
	case soak.Source == Fire || soak.Source == Sunlight:
		if soak.Armor > 0 {
			h.notes = append(h.notes, "armor is no help against "+string(soak.Source))
		}
	case !fortitudeOnly:
		h.add(soak.Armor, "armor")
		if s != nil {
			for _, effect := range s.Effects {
				h.add(effect.modifiers().soak, effect.Name)
			}
		}
	}
	if s != nil {
		h.addWounds(s, false)
	}
	return set.throw(h, die), nil
}

func (s *Sheet) dreadsSilver() bool { return s.Line == Werewolf && !s.inBreedForm() }

// HalvesBashing reports whether damage of a kind is halved, rounding down, once a sheet has soaked it.
func (set Set) HalvesBashing(s *Sheet, kind Damage) bool {
	return set.UndeadShrugOffBashing && kind == Bashing && s != nil && s.Line == Vampire
}

func (set Set) fortitude(s *Sheet, soak Soak) int {
	switch {
	case soak.Fortitude != nil:
		return *soak.Fortitude
	case s != nil && set.discipline(s, "fortitude") > 0:
		return set.discipline(s, "fortitude")
	case soak.HasFortitude:
		return 1
	}
	return 0
}

// soakLimit says why Stamina is no help against a kind of damage, or is empty if it helps.
func (set Set) soakLimit(s *Sheet, kind Damage) string {
	switch {
	case kind == Bashing:
		return ""
	case s != nil && set.dry(s):
		return "a ghoul without blood soaks as a mortal"
	case s == nil || s.Line == Vampire || s.Ghoul():
		if kind == Aggravated {
			return "only Fortitude soaks aggravated damage"
		}
		return ""
	case s.Line == Werewolf:
		if kind == Aggravated && s.inBreedForm() {
			return "a werewolf can't soak aggravated damage in breed form"
		}
		return ""
	}
	return fmt.Sprintf("a %s can't soak %s damage with Stamina", s.Line, kind)
}
