package rules

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

const (
	bloodPerAggravated = 5
	// sated is what blood and Self-Control must come to for a vampire not to be hungry.
	sated = 7
	// overstrainRounds is how long dots beyond what the generation sustains last.
	overstrainRounds = 3
)

// A Surge is how long Potence's dice count as successes.
type Surge string

// Outside a turn order there is no turn to end, so the next roll uses Potence up.
const (
	ForTheTurn Surge = "turn"
	ForOneRoll Surge = "roll"
)

// A Turn is what a sheet has done with blood in the current round.
type Turn struct {
	// Blood is the points spent that count against the generation's limit.
	Blood int `json:"blood,omitempty"`
	// Celerity is the dots turned into actions, which add no dice meanwhile.
	Celerity int   `json:"celerity,omitempty"`
	Potence  Surge `json:"potence,omitempty"`
}

func (t Turn) check() error {
	if surges := []Surge{ForTheTurn, ForOneRoll}; t.Potence != "" && !slices.Contains(surges, t.Potence) {
		return notOneOf("potence", string(t.Potence), plain(surges))
	}
	return cmp.Or(InRange("blood", t.Blood, 0, maxTally), InRange("celerity", t.Celerity, 0, fullTrack))
}

// Ghoul reports whether the sheet is a mortal with vampire blood.
func (s *Sheet) Ghoul() bool {
	_, hasBlood := s.Pools[Blood]
	return s.Line == Mortal && hasBlood
}

// Hungry reports whether blood is low enough for its smell to provoke a vampire.
func (s *Sheet) Hungry() bool {
	return s.Line == Vampire && s.Pools[Blood]+s.Virtue("self_control").Dots < sated
}

// becomeGhoul gives a first point of blood to a mortal who has gained what only ghouls have.
func (u *updater) becomeGhoul() {
	if u.Line == Mortal && !u.Ghoul() && (len(u.Traits[Discipline]) > 0 || u.Details["domitor"] != "") {
		u.Pools[Blood] = 1
		u.changes = append(u.changes, "now a ghoul")
	}
}

func (u *updater) setGhoul(value json.RawMessage) error {
	ghoul, err := strconv.ParseBool(strings.Trim(string(value), `" `))
	switch {
	case err != nil:
		return Misused("ghoul", "expected true or false, got %s", Clip(string(value), MaxName))
	case ghoul && !u.Ghoul():
		u.Pools[Blood] = 1
		u.changes = append(u.changes, "now a ghoul")
	case !ghoul && u.Ghoul():
		for _, discipline := range u.Listed(Discipline) {
			u.note(discipline.Name, discipline.Dots, 0)
		}
		u.changes = append(u.changes, "no longer a ghoul"+replaced("domitor", u.Details["domitor"], ""))
		delete(u.Pools, Blood)
		delete(u.Traits, Discipline)
		delete(u.Details, "domitor")
		u.DomitorGeneration = 0
	}
	return nil
}

// addPowers counts Potence in a Strength pool and Celerity in a Dexterity pool.
// A pool that names the power holds its dots already; otherwise they are added only if unasked is set.
func (h *hand) addPowers(s *Sheet, traits []Trait, unasked bool) {
	if potence := s.Traits[Discipline]["potence"]; hasTrait(traits, "strength") {
		switch named := hasTrait(traits, "potence"); {
		case s.Turn.Potence != "":
			if h.Automatic = potence; named {
				h.Dice -= potence
			}
		case unasked && !named:
			h.add(potence, "Potence")
		}
	}
	if celerity := s.Traits[Discipline]["celerity"]; hasTrait(traits, "dexterity") {
		if used := min(s.Turn.Celerity, celerity); hasTrait(traits, "celerity") {
			h.add(-used, "Celerity spent on actions")
		} else if unasked {
			h.add(celerity-used, "Celerity")
		}
	}
}

// CountBlood notes points just spent, and warns if the turn's total is more than
// the generation allows. Outside a turn order each spending stands alone.
func (s *Sheet) CountBlood(points int, inScene bool) (warning string) {
	if inScene {
		s.Turn.Blood += points
		points = s.Turn.Blood
	}
	limit, who := GenerationLimits(s.Rating("generation")).BloodPerTurn, fmt.Sprintf("generation %d", s.Rating("generation"))
	if s.Ghoul() {
		who = "a ghoul"
	}
	if points <= limit {
		return ""
	}
	return fmt.Sprintf("That makes %d blood in one turn, past the limit of %d for %s: by the book it takes %d turns.", points, limit, who, (points+limit-1)/limit)
}

// RaiseWithBlood spends a point for each dot of a physical Attribute. Dots last for
// the scene up to one above the generation's maximum, and three rounds beyond that.
func (s *Sheet) RaiseWithBlood(attribute string, dots int, newID func() int) (raised []Effect, err error) {
	now := s.Attribute(attribute)
	if now+dots > fullTrack {
		return nil, CannotAct.Errorf("%s is at %d, and blood raises it no higher than %d.", Title(attribute), now, fullTrack)
	}
	if err := s.Spend(Blood, dots); err != nil {
		return nil, err
	}
	lasting := min(dots, max(0, GenerationLimits(s.Rating("generation")).TraitMax+1-now))
	for _, part := range []struct {
		dots, length int
		unit         Duration
	}{{lasting, 1, Scenes}, {dots - lasting, overstrainRounds, Rounds}} {
		if part.dots == 0 {
			continue
		}
		effect := Effect{ID: newID(), Name: "Blood", Duration: part.unit, Remaining: part.length, Mechanics: Fields{attribute: fmt.Append(nil, part.dots)}}
		if err := s.AddEffect(effect); err != nil {
			return nil, err
		}
		raised = append(raised, effect)
	}
	return raised, nil
}

// SurgePotence spends a point to turn Potence's dice into successes.
func (s *Sheet) SurgePotence(lasts Surge) error {
	switch {
	case s.Traits[Discipline]["potence"] == 0:
		return CannotAct.Errorf("%s has no Potence.", s.Name)
	case s.Turn.Potence != "":
		return CannotAct.Errorf("%s has paid for Potence already. No blood was spent.", s.Name)
	}
	if err := cmp.Or(s.CanAct(), s.Spend(Blood, 1)); err != nil {
		return err
	}
	s.Turn.Potence = lasts
	return nil
}

// Hasten spends a point for each extra action, up to the dots of Celerity. The
// generation's limit doesn't hold for it.
func (s *Sheet) Hasten(actions int, inScene bool) error {
	if left := s.Traits[Discipline]["celerity"] - s.Turn.Celerity; actions > left {
		return CannotAct.Errorf("%s has %s of Celerity left this turn, and each action takes one.", s.Name, Plural(max(left, 0), "dot", "dots"))
	}
	if err := cmp.Or(s.CanAct(), s.Spend(Blood, actions)); err != nil {
		return err
	}
	if inScene {
		s.Turn.Celerity += actions
	}
	return nil
}
