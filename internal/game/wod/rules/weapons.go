package rules

import (
	"cmp"
	"slices"
	"strings"
)

// Gear is what an item does in a fight.
type Gear struct {
	// Damage is a weapon's dice, on top of Strength unless it is Ranged. It is nil for other items.
	Damage *int   `json:"damage,omitempty"`
	Kind   Damage `json:"damage_type,omitempty"`
	Ranged bool   `json:"ranged,omitempty"`
	Silver bool   `json:"silver,omitempty"`
	// Armor is soak dice, and Penalty the dice that wearing it takes from Dexterity pools.
	Armor   int `json:"armor,omitempty"`
	Penalty int `json:"armor_penalty,omitempty"`
}

const maxWeaponDice = 20

// Check refuses gear that play could not have produced.
func (g Gear) Check() error {
	if kinds := []Damage{Bashing, Lethal, Aggravated}; g.Kind != "" && !slices.Contains(kinds, g.Kind) {
		return notOneOf("damage_type", string(g.Kind), plain(kinds))
	}
	return cmp.Or(
		InRange("damage", *cmp.Or(g.Damage, new(0)), 0, maxWeaponDice),
		InRange("armor", g.Armor, 0, maxArmor), InRange("armor_penalty", g.Penalty, 0, fullTrack),
	)
}

// A Weapon is a way to attack.
type Weapon struct {
	Name string
	// Ability is rolled with Dexterity to hit. Strength adds to the damage of all but firearms.
	Ability string
	Dice    int
	Kind    Damage
	// Awkward is added to the difficulty to hit.
	Awkward int
	Silver  bool
	// Bolt marks a ranged weapon that pierces where a bullet would only bruise.
	Bolt bool
	// Stakes marks a wooden shaft, which can pin a vampire's heart.
	Stakes bool
}

func (w Weapon) ranged() bool { return w.Ability == "firearms" }

var weapons = []Weapon{
	{Name: "punch", Ability: "brawl", Kind: Bashing},
	{Name: "kick", Ability: "brawl", Dice: 1, Kind: Bashing, Awkward: 1},
	{Name: "bite", Ability: "brawl", Dice: 1, Kind: Aggravated},
	{Name: "claws", Ability: "brawl", Dice: 1, Kind: Aggravated},
	{Name: "sap", Ability: "melee", Dice: 1, Kind: Bashing},
	{Name: "club", Ability: "melee", Dice: 2, Kind: Bashing},
	{Name: "knife", Ability: "melee", Dice: 1, Kind: Lethal},
	{Name: "stake", Ability: "melee", Dice: 1, Kind: Lethal, Stakes: true},
	{Name: "sword", Ability: "melee", Dice: 2, Kind: Lethal},
	{Name: "axe", Ability: "melee", Dice: 3, Kind: Lethal},
	{Name: "klaive", Ability: "melee", Dice: 2, Kind: Aggravated, Silver: true},
	{Name: "pistol", Ability: "firearms", Dice: 4, Kind: Lethal},
	{Name: "heavy pistol", Ability: "firearms", Dice: 5, Kind: Lethal},
	{Name: "revolver", Ability: "firearms", Dice: 4, Kind: Lethal},
	{Name: "heavy revolver", Ability: "firearms", Dice: 6, Kind: Lethal},
	{Name: "submachine gun", Ability: "firearms", Dice: 4, Kind: Lethal},
	{Name: "rifle", Ability: "firearms", Dice: 8, Kind: Lethal},
	{Name: "assault rifle", Ability: "firearms", Dice: 7, Kind: Lethal},
	{Name: "shotgun", Ability: "firearms", Dice: 8, Kind: Lethal},
	{Name: "crossbow", Ability: "firearms", Dice: 5, Kind: Lethal, Bolt: true, Stakes: true},
}

// WeaponNames lists the standard weapons.
func WeaponNames() (names []string) {
	for _, weapon := range weapons {
		names = append(names, weapon.Name)
	}
	return names
}

// Wield returns an item as a weapon. What its gear leaves out comes from the
// standard weapon that ends its name, so that an "Old knife" is a knife.
func (g Gear) Wield(name string) (Weapon, bool) {
	weapon, known := Weapon{Ability: "melee", Kind: Lethal}, false
	for _, standard := range weapons { // a longer name comes after the one that it ends in
		if standard.Ability != "brawl" && strings.HasSuffix("_"+Key(name), "_"+Key(standard.Name)) {
			weapon, known = standard, true
		}
	}
	weapon.Name, weapon.Dice, weapon.Kind = name, *cmp.Or(g.Damage, &weapon.Dice), cmp.Or(g.Kind, weapon.Kind)
	weapon.Silver = weapon.Silver || g.Silver || strings.HasPrefix(Key(name), "silver_")
	if g.Ranged {
		weapon.Ability = "firearms"
	}
	return weapon, known || g.Damage != nil
}

// HasHands reports whether the sheet's form can hold a weapon.
func (s *Sheet) HasHands() bool { return s.Form != Hispo && s.Form != Lupus }

// Weapon returns a standard weapon as the sheet would use it, or with no name its best natural one.
func (s *Sheet) Weapon(name string) (Weapon, error) {
	if name == "" {
		name = cmp.Or(map[Form]string{Crinos: "claws", Hispo: "bite", Lupus: "bite"}[s.Form], "punch")
	}
	name = cmp.Or(map[string]string{"claw": "claws", "fangs": "bite", "fist": "punch", "unarmed": "punch", "gun": "pistol"}[Key(name)], name)
	i := slices.IndexFunc(weapons, func(w Weapon) bool { return Alike(w.Name, name) })
	if i < 0 {
		if weapon, known := (Gear{}).Wield(name); known {
			return weapon, nil
		}
		return Weapon{}, NotFound.Errorf("Weapon not found. %s carries no '%s'. Use add_item with its damage, or one of %s.",
			s.Name, Clip(name, MaxName), strings.Join(WeaponNames(), ", ")).Suggesting(name, WeaponNames()).
			Stating("%s carries no '%s'.", s.Name, Clip(name, MaxName))
	}
	weapon := weapons[i]
	if weapon.Name != "bite" && weapon.Name != "claws" {
		return weapon, nil
	}
	switch wolfish := s.Form == Crinos || !s.HasHands(); {
	case wolfish && weapon.Name == "bite":
		if weapon.Awkward = -1; s.Form == Hispo {
			weapon.Dice++
		}
	case s.Form == Lupus:
		weapon.Kind = Lethal
	case wolfish:
		weapon.Dice++
	case s.Line == Werewolf:
		return Weapon{}, CannotAct.Errorf("%s has no fangs or claws to speak of in %s form.", s.Name, s.Form).
			Advising("Use change_form, or another weapon.")
	case s.Line != Vampire:
		weapon.Kind = Lethal
	}
	return weapon, nil
}
