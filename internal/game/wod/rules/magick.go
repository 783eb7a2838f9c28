package rules

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
)

// A Casting is what Paradox and difficulty depend on.
type Casting struct {
	// Sphere is the highest Sphere level in the effect.
	Sphere    int
	Vulgar    bool
	Witnessed bool
}

// Difficulty is the highest Sphere plus 3, plus 4 if vulgar, plus 5 if also witnessed.
func (c Casting) Difficulty() int { return min(c.Sphere+c.pick(3, 4, 5), MaxDifficulty) }

func (c Casting) String() string {
	return []string{"coincidental", "vulgar", "witnessed vulgar"}[c.pick(0, 1, 2)]
}

func (c Casting) pick(coincidental, vulgar, witnessed int) int {
	switch {
	case !c.Vulgar:
		return coincidental
	case !c.Witnessed:
		return vulgar
	}
	return witnessed
}

func paradoxForFailing(c Casting, outcome Outcome) int {
	switch s := c.Sphere; outcome {
	case Failure:
		return c.pick(0, s, 1+s)
	case Botch:
		return c.pick(2+s, 5+2*s, 5+3*s)
	}
	return 0
}

func paradoxForSucceeding(c Casting, outcome Outcome) int {
	switch s := c.Sphere; outcome {
	case Success:
		return c.pick(0, 1, 1)
	case Botch:
		return c.pick(s, 1+s, 2+2*s)
	}
	return 0
}

// A Spell is an effect as a caller asks for it.
type Spell struct {
	// Spheres holds names, each at the mage's rating or at a level: "forces 2".
	Spheres   []string
	Vulgar    bool
	Witnessed bool
	Dice      *int // Arete if nil
	// Difficulty is that of the [Casting] if zero.
	Difficulty int
	// Quintessence is spent to lower the difficulty by one a point.
	Quintessence int
	Willpower    bool
}

// A Cast is a rolled spell.
type Cast struct {
	Result
	Casting Casting
	Paradox int
}

// Cast rolls a mage's effect and puts the Paradox that it earns on the sheet.
func (set Set) Cast(s *Sheet, spell Spell, die Die) (Cast, error) {
	if err := s.Require("work magick", Mage); err != nil {
		return Cast{}, err
	}
	highest, notes, err := s.highestSphere(spell.Spheres)
	if err != nil {
		return Cast{}, err
	}
	cast := Cast{Casting: Casting{Sphere: highest, Vulgar: spell.Vulgar, Witnessed: spell.Witnessed}}
	next := s.Clone()
	if err := next.Spend(Quintessence, spell.Quintessence); err != nil {
		return Cast{}, err
	}
	if spell.Quintessence > 0 {
		notes = append(notes, fmt.Sprintf("difficulty -%d, %s", spell.Quintessence, next.Gauge(Quintessence)))
	}
	cast.Result, err = set.Try(next, Attempt{
		Purpose: Willing, Dice: spell.Dice, Traits: []string{"arete"}, Willpower: spell.Willpower,
		Difficulty: cmp.Or(spell.Difficulty, cast.Casting.Difficulty()) - spell.Quintessence,
	}, die)
	if err != nil || cast.Outcome == NoRoll {
		return cast, err
	}
	cast.Notes = append(cast.Notes, notes...)
	cast.Paradox = next.Gain(Paradox, set.Paradox(cast.Casting, cast.Outcome))
	*s = *next
	return cast, nil
}

// highestSphere reads a spell's Spheres. A level beyond the sheet is the
// storyteller's call (a Wonder, a shared rite), so it is noted and not refused.
func (s *Sheet) highestSphere(named []string) (highest int, notes []string, err error) {
	for _, entry := range named {
		name, written, hasLevel := strings.Cut(Key(entry), "_")
		sphere, err := oneOf("spheres", name, spheres)
		if err != nil {
			return 0, nil, err
		}
		rating := s.Traits[Sphere][sphere]
		level := max(rating, 1)
		if hasLevel {
			if level, err = strconv.Atoi(written); err != nil || level < 1 || level > 5 {
				return 0, nil, Invalid("spheres", `write one Sphere in each entry, with or without a level from 1 to 5: "forces 2"`).
					Stating("Give each Sphere by its name, with or without a level from 1 to 5.")
			}
		}
		if level > rating {
			notes = append(notes, fmt.Sprintf("%s %d is beyond the sheet's %d", Title(sphere), level, rating))
		}
		highest = max(highest, level)
	}
	return highest, notes, nil
}

// A Cantrip is a changeling's Art worked through a Realm.
type Cantrip struct {
	Art, Realm, Difficulty int
	Glamour                int // points to spend
	Willpower              bool
}

// Invoke rolls a cantrip for a sheet, which may be nil. A botch earns a point
// of Banality, which goes on the sheet if there is one.
func (set Set) Invoke(s *Sheet, c Cantrip, die Die) (result Result, banality int, err error) {
	var next *Sheet
	if s != nil {
		next = s.Clone()
		if err := cmp.Or(s.Require("invoke a cantrip", Changeling), next.Spend(Glamour, c.Glamour)); err != nil {
			return Result{}, 0, err
		}
	}
	result, err = set.Try(next, Attempt{Dice: new(c.Art + c.Realm), Difficulty: c.Difficulty, Willpower: c.Willpower}, die)
	if err != nil || result.Outcome == NoRoll {
		return result, 0, err
	}
	if result.Outcome == Botch {
		banality = 1
	}
	if s != nil {
		if c.Glamour > 0 {
			result.Notes = append(result.Notes, fmt.Sprintf("spent %d, %s", c.Glamour, next.Gauge(Glamour)))
		}
		next.Gain(Banality, banality)
		if set.NightmareDice {
			result.Notes = append(result.Notes, next.feedNightmare(result.Faces)...)
		}
		*s = *next
	}
	return result, banality, nil
}

// feedNightmare takes a cantrip's first dice as Nightmare dice, one for each point.
// Each 10 among them adds a point, and a full track empties into an Imbalance.
func (s *Sheet) feedNightmare(faces []int) (notes []string) {
	dice := faces[:min(s.Pools[Nightmare], len(faces))]
	if len(dice) == 0 {
		return nil
	}
	for _, face := range dice {
		if face == 10 {
			s.Gain(Nightmare, 1)
		}
	}
	notes = append(notes, fmt.Sprintf("Nightmare dice %v, %s", dice, s.Gauge(Nightmare)))
	if s.Pools[Nightmare] == fullTrack {
		s.Pools[Nightmare], s.Pools[Glamour] = 0, s.Capacity(Glamour)
		notes = append(notes, "Nightmare empties into an Imbalance, and Glamour refills")
	}
	return notes
}
