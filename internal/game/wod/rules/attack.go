package rules

import (
	"cmp"
	"fmt"
)

// A Fighter is a sheet and the armor that it wears.
type Fighter struct {
	*Sheet
	Worn Gear
}

// A Defense is what the target of an attack does about it.
type Defense string

// The defenses. With none, any success hits.
const (
	Dodge Defense = "dodge"
	Block Defense = "block"
	Parry Defense = "parry"
)

// An Attack is a blow or a shot as a caller asks for it.
type Attack struct {
	Weapon  Weapon
	Defense Defense
	// Difficulty, Kind and Source overrule the weapon's. A source can make the kind worse.
	Difficulty           int
	Kind                 Damage
	Source               Source
	Bonus, DamageBonus   int
	Specialty, Willpower bool
	// Heart aims a stake at a vampire's heart. NewID numbers the effect if it goes in.
	Heart bool
	NewID func() int
	// Audience reads the blow's notes.
	Audience Audience
}

// A Blow is every roll of an attack, and what it did. Rolls that it never came to are nil.
type Blow struct {
	Attack                Result
	Defense, Damage, Soak *Result
	Kind                  Damage
	Wounds                int
	Notes                 []string
}

// Strike rolls an attack through to the wounds, and marks them on the target.
func (set Set) Strike(attacker, target Fighter, a Attack, die Die) (blow Blow, err error) {
	if target.Health.Condition == Dead {
		return blow, CannotAct.Errorf("%s is dead already.", target.Name)
	}
	if a.Weapon.ranged() && (a.Defense == Block || a.Defense == Parry) {
		return blow, Invalid("defense", "a shot can only be dodged")
	}
	if a.Source == "" && a.Weapon.Silver {
		a.Source = Silver
	}
	blow.Kind, blow.Notes = set.damageKind(target.Sheet, a)
	switch canStake := a.Weapon.Stakes && target.Line == Vampire; {
	case a.Heart && !canStake:
		return blow, Invalid("heart", "only a stake or a crossbow pins a heart, and only a vampire's")
	case a.Heart:
		a.Difficulty = cmp.Or(a.Difficulty, heartDifficulty)
	case canStake:
		blow.Notes = append(blow.Notes, "It was not aimed at the heart"+a.Audience.Advice("; to stake a vampire, give heart true")+".")
	}
	blow.Attack, err = set.Try(attacker.Sheet, Attempt{
		Traits: []string{"dexterity", a.Weapon.Ability}, Bonus: a.Bonus, Difficulty: cmp.Or(a.Difficulty, DefaultDifficulty+a.Weapon.Awkward),
		Specialty: a.Specialty, Willpower: a.Willpower, Encumbrance: attacker.Worn.Penalty, powers: true,
	}, die)
	if err != nil || blow.Attack.Successes == 0 {
		return blow, err
	}
	margin := blow.Attack.Successes
	if ability := target.defendsWith(a.Defense); ability != "" {
		defense, err := set.Try(target.Sheet, Attempt{
			Purpose: Defending, Traits: []string{"dexterity", ability}, Difficulty: DefaultDifficulty, Encumbrance: target.Worn.Penalty, powers: true,
		}, die)
		if blow.Defense, margin = &defense, margin-defense.Successes; err != nil || margin <= 0 {
			return blow, err
		}
	}
	damage, err := set.rollDamage(attacker.Sheet, a, margin-1, die)
	if blow.Damage = &damage; err != nil || damage.Successes == 0 {
		return blow, err
	}
	soak, err := set.Soak(target.Sheet, Soak{Kind: blow.Kind, Armor: target.Worn.Armor, Source: a.Source}, die)
	blow.Soak, blow.Wounds = &soak, max(0, damage.Successes-soak.Successes)
	if blow.Wounds > 0 && set.HalvesBashing(target.Sheet, blow.Kind) {
		blow.Notes = append(blow.Notes, fmt.Sprintf("A vampire halves bashing damage: %d becomes %d.", blow.Wounds, blow.Wounds/2))
		blow.Wounds /= 2
	}
	set.Wound(target.Sheet, blow.Kind, blow.Wounds)
	if err != nil || !a.Heart {
		return blow, err
	}
	note, err := target.stake(blow.Wounds, a.NewID)
	blow.Notes = append(blow.Notes, note)
	return blow, err
}

func (set Set) damageKind(target *Sheet, a Attack) (Damage, []string) {
	kind, note := DamageFrom(a.Source, target, cmp.Or(a.Kind, a.Weapon.Kind))
	switch {
	case note != "":
		return kind, []string{note}
	case a.Kind != "":
		return kind, nil
	case a.Weapon.ranged() && !a.Weapon.Bolt && a.Weapon.Kind == Lethal && set.HalvesBashing(target, Bashing):
		return Bashing, []string{"Bullets only bruise a vampire" + a.Audience.Advice("; for a shot to the head, give damage_type lethal") + "."}
	}
	return a.Weapon.Kind, nil
}

func (s *Sheet) defendsWith(defense Defense) (ability string) {
	if defense == Dodge && s.Traits[Ability]["dodge"] > s.Traits[Ability]["athletics"] {
		return "dodge"
	}
	return map[Defense]string{Dodge: "athletics", Block: "brawl", Parry: "melee"}[defense]
}

func (set Set) rollDamage(s *Sheet, a Attack, extraSuccesses int, die Die) (Result, error) {
	h := hand{Pool: Pool{Difficulty: DefaultDifficulty, Safe: true}}
	h.add(a.Weapon.Dice, a.Weapon.Name)
	h.add(extraSuccesses, "extra successes")
	h.add(a.DamageBonus, "bonus")
	if a.Weapon.ranged() {
		return set.throw(h, die), nil
	}
	return set.Try(s, Attempt{Purpose: Harming, Traits: []string{"strength"}, Difficulty: DefaultDifficulty, extra: h, powers: true}, die)
}
