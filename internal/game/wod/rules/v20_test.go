package rules

import (
	"fmt"
	"strings"
	"testing"
)

func TestASourceMakesTheSameKindInSoakAndAttack(t *testing.T) {
	for source, target := range map[Source]*Sheet{
		Fire: sheet(t, Vampire, `{"stamina": 4}`), Sunlight: sheet(t, Vampire, `{"stamina": 4}`), Silver: sheet(t, Werewolf, `{"stamina": 4, "form": "Crinos"}`),
	} {
		for _, set := range []Set{House, V20} {
			soak, err := set.Soak(target, Soak{Kind: Bashing, Source: source}, showing(8))
			must(t, err)
			equal(t, "dice to soak "+string(source), len(soak.Faces), 0)
			blow, err := set.Strike(Fighter{Sheet: sheet(t, Mortal, `{}`)}, Fighter{Sheet: target.Clone()}, Attack{Weapon: weapons[0], Kind: Bashing, Source: source}, showing(8))
			must(t, err)
			equal(t, string(source), blow.Kind, Aggravated)
		}
	}
}

func TestLineageChosenLaterGivesWhatItGivesAtCreation(t *testing.T) {
	for _, c := range []struct {
		line  Line
		steps []string
	}{
		{Werewolf, []string{`"auspice": "Ragabash"`, `"breed": "Lupus"`, `"tribe": "Wendigo"`, `"auspice": "Ahroun"`, `"breed": "Metis"`}},
		{Mage, []string{`"backgrounds": {"avatar": 4}`, `"backgrounds": {"avatar": 2}`}},
		{Changeling, []string{`"seeming": "Grump"`, `"seeming": "Childling"`}},
		{Vampire, []string{`"clan": "Nosferatu"`, `"clan": "Tremere"`}},
	} {
		for _, set := range []Set{House, V20} {
			edited, err := set.NewSheet("Test", c.line, Fields{})
			must(t, err)
			for i, step := range c.steps {
				_, err := set.Update(edited, fields(t, "{"+step+"}"))
				must(t, err)
				created, err := set.NewSheet("Test", c.line, fields(t, "{"+strings.Join(c.steps[:i+1], ",")+"}"))
				must(t, err)
				equal(t, set.Name+" after "+step, fmt.Sprint(*edited), fmt.Sprint(*created))
			}
		}
	}
}

func TestLineageLeavesWhatWasSetApart(t *testing.T) {
	s := sheet(t, Werewolf, `{"gnosis": 7}`)
	changes, err := V20.Update(s, fields(t, `{"auspice": "Ahroun", "breed": "Homid", "rage": 3}`))
	must(t, err)
	equal(t, "changes", strings.Join(changes, ", "), "auspice → Ahroun, breed → Homid")

	veteran := sheet(t, Werewolf, `{}`)
	must(t, veteran.AwardXP(1))
	_, err = V20.Update(veteran, fields(t, `{"auspice": "Ahroun"}`))
	must(t, err)
	equal(t, "Rage after play has begun", veteran.Rating("rage"), 3)
}

func TestTraitsAddedByNameKeepTheirRating(t *testing.T) {
	s := sheet(t, Vampire, `{"potence": 3}`)
	_, err := s.Update(fields(t, `{"disciplines": ["POTENCE", "Auspex"]}`))
	must(t, err)
	equal(t, "Disciplines", fmt.Sprint(s.Traits[Discipline]), "map[auspex:1 potence:3]")

	s = sheet(t, Werewolf, `{"gifts": {"Moon Howl": 2}}`)
	_, err = s.Update(fields(t, `{"gifts": ["silver claws", "moon howl"]}`))
	must(t, err)
	equal(t, "Gifts", fmt.Sprint(s.Traits[Gift]), "map[Moon Howl:2 Silver Claws:3]")
}

func TestANewChangelingBreaksNoRule(t *testing.T) {
	for _, set := range []Set{House, V20} {
		for _, seeming := range Choices("seeming") {
			s, err := set.NewSheet("Test", Changeling, fields(t, fmt.Sprintf(`{"seeming": %q}`, seeming)))
			must(t, err)
			equal(t, set.Name+" "+seeming, strings.Join(s.Audit().Problems, "; "), "")
		}
	}
}

func TestWeakBloodLimitsDisciplines(t *testing.T) {
	for object, most := range map[string]int{
		`{"generation": 13}`: 5, `{"generation": 14}`: 4, `{"generation": 15}`: 3, `{"ghoul": true}`: 1, `{"ghoul": true, "domitor_generation": 6}`: 3,
	} {
		line := Vampire
		if strings.Contains(object, "ghoul") {
			line = Mortal
		}
		s := sheet(t, line, object)
		must(t, s.AwardXP(1000))
		for {
			step, err := V20.Price(s, "potence", "", 0, nil)
			if err != nil {
				break
			}
			must(t, s.Improve(step))
		}
		equal(t, object, s.Traits[Discipline]["potence"], most)
	}
}

func TestThinBloodKeepsAReserve(t *testing.T) {
	for generation, usable := range map[int]int{13: 10, 14: 8, 15: 6} {
		s, spent := sheet(t, Vampire, fmt.Sprintf(`{"generation": %d}`, generation)), 0
		for s.Spend(Blood, 1) == nil {
			if _, err := V20.CheckBloodUse(s, 1); err == nil {
				spent++
			}
		}
		equal(t, fmt.Sprint("usable at generation ", generation), spent, usable)
	}
	s := sheet(t, Vampire, `{"generation": 15, "blood_current": 6}`)
	V20.Wound(s, Lethal, 5)
	V20.Live(s, Span{To: Day, HealWithBlood: true})
	equal(t, "wounds and blood after a day", [2]int{s.Health.Wounds(), s.Pools[Blood]}, [2]int{3, 3})
}

func TestAVesselSparesTwoPointsInAll(t *testing.T) {
	drinker, vessel := sheet(t, Vampire, `{"blood_current": 0}`), sheet(t, Mortal, `{}`)
	for _, wounds := range []int{0, 0, 1} {
		V20.Feed(drinker, vessel, 1, ForModel)
		equal(t, "wounds", vessel.Health.Lethal, wounds)
	}
	equal(t, "left", vessel.bloodLeft(), 7)
	V20.Live(vessel, Span{To: 2 * Day})
	equal(t, "left after two nights", vessel.bloodLeft(), 10)
}

func TestAGhoulsBlood(t *testing.T) {
	ghoul, domitor := sheet(t, Mortal, `{"strength": 2, "stamina": 2}`), sheet(t, Vampire, `{"generation": 7}`)
	gained, notes := V20.Feed(ghoul, domitor, 10, ForModel)
	equal(t, "gained, and the domitor's generation", [2]int{gained, ghoul.DomitorGeneration}, [2]int{4, 7})
	equal(t, "an overdose", strings.Contains(strings.Join(notes, " "), "An overdose"), true)
	refused(t, V20.CanFeed(ghoul, domitor), CannotAct, "is full")

	dice := func() [3]int {
		lift, err := V20.Try(ghoul, Attempt{Traits: []string{"strength"}, Difficulty: 6}, showing(6))
		must(t, err)
		named, err := V20.Try(ghoul, Attempt{Traits: []string{"strength", "potence"}, Difficulty: 6}, showing(6))
		must(t, err)
		soak, err := V20.Soak(ghoul, Soak{Kind: Lethal}, showing(6))
		must(t, err)
		return [3]int{len(lift.Faces), len(named.Faces), len(soak.Faces)}
	}
	equal(t, "with blood", dice(), [3]int{3, 3, 2})
	must(t, ghoul.Spend(Blood, 4))
	equal(t, "without", dice(), [3]int{2, 2, 0})
}

func TestTrainingAndRage(t *testing.T) {
	s := sheet(t, Werewolf, `{"wits": 3, "charisma": 4, "stealth": 1, "rage": 5, "willpower": 3}`)
	for traits, want := range map[string]string{
		"wits + alertness": "3 dice at difficulty 6", "wits + stealth": "4 dice at difficulty 6", "wits + drive": "3 dice at difficulty 7",
		"wits + law": "only if the storyteller allows", "charisma + empathy": "2 dice at difficulty 6",
	} {
		for _, set := range []Set{V20, House} {
			result, err := set.Try(s, Attempt{Traits: []string{traits}, Difficulty: 6}, showing(6))
			must(t, err)
			if set.Name == "v20" && !strings.Contains(result.String(), want) || set.Name == "house" && len(result.Notes) != 1 {
				t.Errorf("%s, %s: %s", set.Name, traits, result)
			}
		}
	}
}

func TestAStake(t *testing.T) {
	for strength, staked := range map[int]bool{2: false, 3: true} {
		hunter, vampire := sheet(t, Mortal, fmt.Sprintf(`{"strength": %d, "melee": 1}`, strength)), sheet(t, Vampire, `{"stamina": 2}`)
		stake, err := hunter.Weapon("oak stake")
		must(t, err)
		blow, err := V20.Strike(Fighter{Sheet: hunter}, Fighter{Sheet: vampire}, Attack{Weapon: stake, Heart: true, NewID: counter()}, showing(9))
		must(t, err)
		equal(t, "difficulty and wounds", [2]int{blow.Attack.Difficulty, blow.Wounds}, [2]int{9, strength})
		_, err = V20.CheckBloodUse(vampire, 1)
		equal(t, "held, and without blood to spend", [2]bool{vampire.CanAct() != nil, err != nil}, [2]bool{staked, staked})
	}
}
