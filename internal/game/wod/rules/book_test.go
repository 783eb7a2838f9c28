package rules

import (
	"strings"
	"testing"
)

func counter() func() int {
	last := 0
	return func() int { last++; return last }
}

func TestWhatWoundsHinderUnderV20(t *testing.T) {
	s := sheet(t, Vampire, `{"strength": 3, "stamina": 3, "wits": 3, "willpower": 6, "fortitude": 1}`)
	V20.Wound(s, Lethal, 3)
	for traits, want := range map[string][2]int{ // house, v20
		"willpower": {5, 6}, "courage": {2, 3}, "humanity": {6, 7}, "stamina + fortitude": {3, 4}, "strength": {2, 2}, "wits + willpower": {8, 8},
	} {
		for i, set := range []Set{House, V20} {
			result, err := set.Try(s, Attempt{Traits: []string{traits}, Difficulty: 6}, showing(6))
			must(t, err)
			equal(t, set.Name+" "+traits, len(result.Faces), want[i])
		}
	}
	damage, err := V20.Try(s, Attempt{Purpose: Harming, Traits: []string{"strength"}, Difficulty: 6}, showing(6))
	must(t, err)
	equal(t, "the damage of Strength", len(damage.Faces), 2)
	damage, err = V20.Try(s, Attempt{Purpose: Harming, Dice: new(4), Difficulty: 6}, showing(6))
	must(t, err)
	equal(t, "other damage", len(damage.Faces), 4)
}

func TestVirtuesAreCappedByHumanityAndBlood(t *testing.T) {
	s := sheet(t, Vampire, `{"courage": 5, "self_control": 5, "humanity": 3, "blood_current": 2}`)
	for virtue, want := range map[string]int{"courage": 3, "self_control": 2} {
		result, err := V20.Try(s, Attempt{Traits: []string{virtue}, Difficulty: 6}, showing(6))
		must(t, err)
		equal(t, virtue, len(result.Faces), want)
	}
}

func TestPotenceAndCelerity(t *testing.T) {
	s := sheet(t, Vampire, `{"strength": 2, "dexterity": 2, "potence": 3, "celerity": 2}`)
	roll := func(set Set, traits ...string) Result {
		result, err := set.Try(s, Attempt{Traits: traits, Difficulty: 6}, showing(2))
		must(t, err)
		return result
	}
	equal(t, "house", len(roll(House, "strength").Faces), 2)
	equal(t, "v20", len(roll(V20, "strength").Faces), 5)
	equal(t, "named as well", len(roll(V20, "strength", "potence").Faces), 5)
	must(t, s.SurgePotence(ForOneRoll))
	surged := roll(V20, "strength")
	equal(t, "dice and successes", [2]int{len(surged.Faces), surged.Successes}, [2]int{2, 3})
	equal(t, "the next roll", roll(V20, "strength").Successes, 0)

	must(t, s.Hasten(1, true))
	equal(t, "with a dot spent", len(roll(V20, "dexterity").Faces), 3)
	refused(t, s.Hasten(2, true), CannotAct, "1 dot of Celerity left")
	s.Pass(Rounds)
	initiative, err := V20.RollInitiative(s, nil, nil, showing(1))
	must(t, err)
	equal(t, "initiative", initiative.Rating, 2+1+2)
}

func TestAttacks(t *testing.T) {
	for name, c := range map[string]struct {
		attacker, target *Sheet
		weapon           string
		worn             Gear
		attack           Attack
		set              Set
		damage, soak     int // dice
		wounds           int
		kind             Damage
	}{
		"bashing is halved":   {sheet(t, Mortal, `{"strength": 5}`), sheet(t, Vampire, `{}`), "club", Gear{}, Attack{}, V20, 7, 1, 3, Bashing},
		"but not in house":    {sheet(t, Mortal, `{"strength": 5}`), sheet(t, Vampire, `{}`), "club", Gear{}, Attack{}, House, 7, 1, 6, Bashing},
		"bullets bruise":      {sheet(t, Mortal, `{"strength": 5}`), sheet(t, Vampire, `{}`), "pistol", Gear{}, Attack{}, V20, 4, 1, 1, Bashing},
		"armor against claws": {sheet(t, Werewolf, `{"breed": "metis"}`), sheet(t, Vampire, `{}`), "", Gear{Armor: 3}, Attack{}, V20, 5 + 2 + 1, 3, 5, Aggravated},
		"not against fire":    {sheet(t, Mortal, `{}`), sheet(t, Vampire, `{"fortitude": 1}`), "club", Gear{Armor: 3}, Attack{Source: Fire}, V20, 3, 1, 2, Aggravated},
		"silver":              {sheet(t, Mortal, `{}`), sheet(t, Werewolf, `{"breed": "metis"}`), "silver knife", Gear{}, Attack{}, V20, 2, 0, 2, Aggravated},
		"silver, breed form":  {sheet(t, Mortal, `{}`), sheet(t, Werewolf, `{}`), "silver knife", Gear{}, Attack{}, V20, 2, 1, 1, Lethal},
		"a ghoul soaks":       {sheet(t, Vampire, `{"potence": 2}`), sheet(t, Mortal, `{"potence": 1, "stamina": 2}`), "knife", Gear{}, Attack{}, House, 4, 2, 2, Lethal},
		"a dodge takes off":   {sheet(t, Mortal, `{"dexterity": 4}`), sheet(t, Mortal, `{"athletics": 1}`), "knife", Gear{}, Attack{Defense: Dodge}, V20, 1 + 1 + 1, 0, 3, Lethal},
	} {
		var err error
		c.attack.Weapon, err = c.attacker.Weapon(c.weapon)
		must(t, err)
		blow, err := c.set.Strike(Fighter{Sheet: c.attacker}, Fighter{c.target, c.worn}, c.attack, showing(8))
		must(t, err)
		equal(t, name, [4]int{len(blow.Damage.Faces), len(blow.Soak.Faces), blow.Wounds, c.target.Health.Wounds()}, [4]int{c.damage, c.soak, c.wounds, c.wounds})
		equal(t, name, blow.Kind, c.kind)
	}
}

func TestFrenzy(t *testing.T) {
	s := sheet(t, Vampire, `{"clan": "Brujah", "dexterity": 3}`)
	provoke := func(faces ...int) Struggle {
		struggle, err := V20.Provoke(s, Provocation{Trait: "self_control", Difficulty: 6}, showing(faces...), counter())
		must(t, err)
		return struggle
	}
	first := provoke(7, 8, 9)
	equal(t, "a Brujah's difficulty and successes", [2]int{first.Difficulty, first.Tally.Successes}, [2]int{8, 2})
	equal(t, "five in all", provoke(9).Tally.Reached(), true)
	equal(t, "tallies left", len(s.Tallies), 0)

	provoke(2, 2, 9)
	equal(t, "a failure", provoke(2).Frenzy != nil && len(s.Tallies) == 0, true)
	V20.Wound(s, Lethal, 4)
	result, err := V20.Try(s, Attempt{Traits: []string{"dexterity"}, Difficulty: 6}, showing(6))
	must(t, err)
	equal(t, "dice in frenzy", len(result.Faces), 3)
	equal(t, "ended with the scene", len(s.Pass(Scenes)), 1)

	s = sheet(t, Vampire, `{"instinct": 4}`)
	equal(t, "Instinct gives in", provoke(9).Frenzy != nil, true)
}

func TestTime(t *testing.T) {
	equal(t, "the next dusk", Moment(0).Next(Dusk).String(), "day 2, 18:00, night")
	equal(t, "dusk to dusk", Moment(0).Next(Dusk).Next(Dusk), Moment(22*Hour+Day))
	for name, c := range map[string]struct {
		line    Line
		fields  string
		kind    Damage
		wounds  int
		minutes int
		left    int
	}{
		"bruises by the hour":       {Mortal, `{}`, Bashing, 5, 3*Hour + 2*Hour, 2},
		"a cut in days":             {Mage, `{}`, Lethal, 2, 4*Day - 1, 1},
		"regeneration":              {Werewolf, `{"form": "Glabro"}`, Lethal, 6, 1, 0},
		"aggravated, a level a day": {Werewolf, `{"breed": "metis"}`, Aggravated, 3, 2 * Day, 1},
		"not in breed form":         {Werewolf, `{}`, Lethal, 2, Day, 2},
		"the dead don't mend":       {Vampire, `{}`, Bashing, 2, 3 * Day, 2},
	} {
		whole, inSteps := sheet(t, c.line, c.fields), sheet(t, c.line, c.fields)
		V20.Wound(whole, c.kind, c.wounds)
		V20.Wound(inSteps, c.kind, c.wounds)
		V20.Live(whole, Span{To: Moment(c.minutes)})
		for from := 0; from < c.minutes; from += 50 {
			V20.Live(inSteps, Span{From: Moment(from), To: Moment(min(from+50, c.minutes))})
		}
		equal(t, name, whole.Health.Wounds(), c.left)
		equal(t, name+", in steps", inSteps.Health, whole.Health)
		equal(t, name+", blood in steps", inSteps.Pools[Blood], whole.Pools[Blood])
	}

	starving := sheet(t, Vampire, `{"blood_current": 2}`)
	V20.Live(starving, Span{To: 8 * Day})
	equal(t, "after eight nights", starving.Health.Status(), "Crippled")
	V20.Live(starving, Span{From: 8 * Day, To: Year})
	equal(t, "after a year", starving.Health.Status(), "Torpor")

	burnt := sheet(t, Vampire, `{}`)
	V20.Wound(burnt, Aggravated, 2)
	V20.Wound(burnt, Lethal, 1)
	V20.Live(burnt, Span{To: 2 * Day, HealWithBlood: true})
	equal(t, "wounds and blood", [2]int{burnt.Health.Wounds(), burnt.Pools[Blood]}, [2]int{1, 2})
}

func TestNightmareFeedsOnTens(t *testing.T) {
	s := sheet(t, Changeling, `{"nightmare": 2, "glamour_current": 0}`)
	_, _, err := V20.Invoke(s, Cantrip{Art: 2, Realm: 2, Difficulty: 8}, showing(10, 3, 10, 10))
	must(t, err)
	equal(t, "Nightmare", s.Pools[Nightmare], 3)
	s.Pools[Nightmare] = 9
	_, _, err = V20.Invoke(s, Cantrip{Art: 1, Difficulty: 8}, showing(10))
	must(t, err)
	equal(t, "Nightmare and Glamour", [2]int{s.Pools[Nightmare], s.Pools[Glamour]}, [2]int{0, 4})
}

func TestEveryListedGiftHasALevel(t *testing.T) {
	for lineage, list := range giftLists {
		for _, name := range splitNames(list) {
			if giftLevels[name] == 0 {
				t.Errorf("%s of %s has no level", name, lineage)
			}
		}
	}
}

const dotsByTheBook = `"strength": 3, "dexterity": 4, "stamina": 3, "charisma": 3, "manipulation": 3, "appearance": 2, "perception": 2, "intelligence": 2, "wits": 2,
	"alertness": 3, "athletics": 3, "brawl": 3, "empathy": 2, "streetwise": 2, "drive": 3, "melee": 3, "stealth": 3, "medicine": 3, "occult": 2`

func TestCreationBudgets(t *testing.T) {
	vampire := `"clan": "Brujah", "potence": 2, "celerity": 1, "generation": 11, "allies": 3, "conscience": 3, "self_control": 3, "courage": 4`
	for name, c := range map[string]struct {
		line   Line
		fields string
		spent  int
		says   string
	}{
		"vampire":    {Vampire, vampire + `, "auspex": 1, "willpower": 7, "humanity": 7, "merits": {"Iron Will": 3}`, 15, ""},
		"flaws":      {Vampire, vampire + `, "flaws": "Prey Exclusion (1), Hunted 4, Amnesia (4 pts)"`, -7, "at most 7 points, not 9"},
		"no points":  {Vampire, vampire + `, "merits": "Acute Sense"`, 0, "Acute Sense has no points"},
		"elder":      {Vampire, `"generation": 7`, 1 + 2 + 2, "generation 7 is out of reach"},
		"thin blood": {Vampire, `"generation": 15, "potence": 4`, 7 + 2 + 2, "Potence 4 is above the limit of 3"},
		"hideous":    {Vampire, `"clan": "Nosferatu"`, 2 + 2, "a Nosferatu has Appearance 0"},
		"path":       {Vampire, `"conviction": 3, "instinct": 3, "courage": 2`, 2, "a Path needs Willpower 5"},
		"werewolf": {Werewolf, `"breed": "homid", "auspice": "ahroun", "tribe": "Fianna", "kinfolk": 5, "glory": 2, "honor": 1,
			"gifts": ["Razor Claws", "Persuasion", "Resist Toxin", "Inspiration"], "gnosis": 3, "willpower": 7`, 15, ""},
		"mage":       {Mage, `"tradition": "Verbena", "avatar": 5, "node": 2, "life": 3, "prime": 3, "arete": 2`, 4, "Life 3 is above Arete 2"},
		"changeling": {Changeling, `"kith": "Pooka", "seeming": "Childling", "dreamers": 5, "chicanery": 4, "actor": 5, "fae": 2, "glamour": 7`, 15, ""},
		"mortal":     {Mortal, `"conscience": 3, "self_control": 3, "courage": 4`, 2*5 + 5*2, "1 freebie point"},
	} {
		s, err := V20.NewSheet("Test", c.line, fields(t, "{"+dotsByTheBook+","+c.fields+"}"))
		must(t, err)
		audit := s.Audit()
		said := strings.Join(append(audit.Problems, audit.Unspent...), "; ")
		if c.says == "" && !audit.ByTheBook() || !strings.Contains(said, c.says) || audit.Spent != c.spent {
			t.Errorf("%s: %d spent, want %d; %s", name, audit.Spent, c.spent, said)
		}
	}
}
