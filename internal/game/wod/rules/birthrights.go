package rules

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strconv"
)

// A birthright is a field of a sheet whose first value follows from lineage.
type birthright struct {
	// start is what lineage gives and held what the sheet has, both as JSON.
	start, held string
	// short marks a rating that is below its start.
	short bool
}

// birthrights holds them by their field in an update.
type birthrights map[string]birthright

func (b birthrights) fields() Fields {
	fields := Fields{}
	for field, right := range b {
		fields[field] = json.RawMessage(right.start)
	}
	return fields
}

// birthrights returns what the sheet's clan, auspice, breed, tribe, seeming and Avatar give it.
func (set Set) birthrights(s *Sheet) birthrights {
	rights := birthrights{}
	number := func(field string, start, held int) {
		rights[field] = birthright{start: strconv.Itoa(start), held: strconv.Itoa(held), short: held < start}
	}
	rating := func(name string, start int) { number(name, cmp.Or(start, startingRatings[name]), s.Rating(name)) }
	switch s.Line {
	case Vampire:
		appearance := 1
		if s.hideous() {
			appearance = 0
		}
		number("appearance", appearance, s.Traits[Attribute]["appearance"])
	case Werewolf:
		rating("rage", auspiceRage[s.Details["auspice"]])
		rating("gnosis", breedGnosis[s.Details["breed"]])
		rights["form"] = birthright{start: strconv.Quote(string(breedForm[s.Details["breed"]])), held: strconv.Quote(string(s.Form))}
	case Mage:
		number("quintessence_current", min(s.Traits[Background]["avatar"], s.Capacity(Quintessence)), s.Pools[Quintessence])
	case Changeling:
		glamour := startingRatings["glamour"]
		if s.Details["seeming"] == "Childling" {
			glamour++
		}
		rating("glamour", glamour)
	}
	if set.LineageSetsWillpower && (s.Line == Werewolf || s.Line == Changeling) {
		rating("willpower", s.lineageWillpower())
	}
	return rights
}

// hideous reports whether the sheet's clan has no Appearance.
func (s *Sheet) hideous() bool {
	return slices.Contains([]string{"Nosferatu", "Samedi", "Gargoyle"}, s.Details["clan"])
}

// Update is [Sheet.Update] for a sheet whose lineage may change. Until it has earned experience, what
// the new lineage gives is set too, unless the fields say otherwise or the sheet was set apart from its old start.
func (set Set) Update(s *Sheet, fields Fields) ([]string, error) {
	next := s.Clone()
	changes, err := next.Update(fields)
	if err != nil {
		return nil, err
	}
	was, following := set.birthrights(s), set.birthrights(next)
	maps.DeleteFunc(following, func(field string, right birthright) bool {
		old := was[field]
		setApart := old.held != old.start && !right.short
		return s.XPEarned > 0 || right.start == old.start || setApart
	})
	if len(following) == 0 {
		*s = *next
		return changes, nil
	}
	if next, _, err = s.inheriting(following, fields); err != nil {
		return nil, err
	}
	// What the fields overruled is left out, so that no change is told twice.
	result := set.birthrights(next)
	maps.DeleteFunc(following, func(field string, right birthright) bool { return result[field].held != right.start })
	if next, changes, err = s.inheriting(following, fields); err != nil {
		return nil, err
	}
	*s = *next
	return changes, nil
}

// inheriting returns a copy of the sheet with the birthrights, and the fields on top of them.
func (s *Sheet) inheriting(rights birthrights, fields Fields) (*Sheet, []string, error) {
	next := s.Clone()
	inherited, err := next.Update(rights.fields())
	if err != nil {
		return nil, nil, err
	}
	changes, err := next.Update(fields)
	return next, append(changes, inherited...), err
}
