// Package rules is the World of Darkness as pure functions: sheets, dice,
// wounds, experience, powers and turn order. It touches no storage, clock or
// protocol, and chance comes in as a [Die].
package rules

// A Set is one reading of the rules. Every point on which the readings differ
// is a field here, and no other code asks which set is in use.
type Set struct {
	Name string

	// LethalUpgradesBashing turns all bashing wounds lethal when a lethal one
	// lands. Otherwise wounds keep their kind and the worse sort first.
	LethalUpgradesBashing bool
	// OverflowKills lets damage past a full track upgrade bashing wounds and
	// then bring death or torpor. Otherwise Incapacitated is the worst.
	OverflowKills bool
	// ChanceDie gives an empty pool one die. Otherwise there is no roll.
	ChanceDie bool
	// AttributeAtNewRating prices an Attribute by the rating bought, not the one held.
	AttributeAtNewRating bool
	// WoundsHinderReflexes takes wound penalties off all damage, and off rolls of Willpower,
	// Virtues, Arete and the like. Otherwise they come off actions and the damage of Strength.
	WoundsHinderReflexes bool
	// UndeadShrugOffBashing halves a vampire's bashing damage after soak, and counts bullets as bashing.
	UndeadShrugOffBashing bool
	// ArmorSoaksAggravated lets a vampire's armor help against fangs and claws.
	ArmorSoaksAggravated bool
	// PowersAddDice counts Potence and Celerity in pools that don't name them.
	PowersAddDice bool
	// VirtuesAreCapped holds a vampire's Virtue dice to Humanity, and Self-Control to blood.
	VirtuesAreCapped bool
	// RagePassesRating lets gained Rage rise above the permanent rating.
	RagePassesRating bool
	// RegeneratesInCombat heals werewolves as each round ends.
	RegeneratesInCombat bool
	// NightmareDice lets a changeling's Nightmare feed on cantrips.
	NightmareDice bool
	// LineageSetsPrices charges more for outside Gifts and for a changeling's Willpower.
	LineageSetsPrices bool
	// LineageSetsWillpower starts werewolves and changelings at their tribe's or seeming's Willpower.
	LineageSetsWillpower bool
	// TrainingCounts makes a Skill with no dots harder, and notes a Knowledge with none.
	TrainingCounts bool
	// RageHindersSociety takes a die off social rolls for each dot of Rage above Willpower.
	RageHindersSociety bool
	// WeakBloodIsLimited holds the thin-blooded and ghouls to the blood and Disciplines that the book allows them.
	WeakBloodIsLimited bool
	// Paradox is what a casting earns.
	Paradox func(Casting, Outcome) int
}

var (
	// House is the default rule set.
	House = Set{
		Name:                  "house",
		LethalUpgradesBashing: true,
		OverflowKills:         false,
		ChanceDie:             true,
		AttributeAtNewRating:  true,
		WoundsHinderReflexes:  true,
		Paradox:               paradoxForFailing,
	}
	// V20 follows the 20th Anniversary books.
	V20 = Set{
		Name:                  "v20",
		LethalUpgradesBashing: false,
		OverflowKills:         true,
		ChanceDie:             false,
		AttributeAtNewRating:  false,
		WoundsHinderReflexes:  false,
		UndeadShrugOffBashing: true,
		ArmorSoaksAggravated:  true,
		PowersAddDice:         true,
		VirtuesAreCapped:      true,
		RagePassesRating:      true,
		RegeneratesInCombat:   true,
		NightmareDice:         true,
		LineageSetsPrices:     true,
		LineageSetsWillpower:  true,
		TrainingCounts:        true,
		RageHindersSociety:    true,
		WeakBloodIsLimited:    true,
		Paradox:               paradoxForSucceeding,
	}
)

// SetNamed returns the rule set that a chronicle or a flag names.
func SetNamed(name string) (Set, error) {
	for _, set := range []Set{House, V20} {
		if Key(name) == set.Name {
			return set, nil
		}
	}
	return Set{}, notOneOf("rules", name, []string{House.Name, V20.Name})
}
