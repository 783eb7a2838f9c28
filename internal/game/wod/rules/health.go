package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Damage is a kind of wound.
type Damage string

// The kinds of wound, least to worst.
const (
	Bashing    Damage = "bashing"
	Lethal     Damage = "lethal"
	Aggravated Damage = "aggravated"
)

var marks = map[Damage]string{"": " ", Bashing: "/", Lethal: "X", Aggravated: "*"}

// A Condition is a state beyond Incapacitated.
type Condition string

// The conditions.
const (
	Torpor Condition = "torpor"
	Dead   Condition = "dead"
)

// Health counts the wounds on a track. They fill it from the top, worst first.
type Health struct {
	Bashing    int `json:"bashing"`
	Lethal     int `json:"lethal"`
	Aggravated int `json:"aggravated"`
	// Extra is the number of Bruised levels beyond the first.
	Extra     int       `json:"extra_levels,omitempty"`
	Condition Condition `json:"condition,omitempty"`
	// Rested is the minutes spent so far on healing the lowest wound.
	Rested int `json:"rested_minutes,omitempty"`
	// Drained is the blood that the living have given up unharmed. A point comes back each night.
	Drained int `json:"drained,omitempty"`
}

// A Box is one health level. Its penalty is in dice, zero or less.
type Box struct {
	Level   string
	Penalty int
	Damage  Damage
}

const maxExtraLevels = 20

// Incapacitated keeps Crippled's penalty for the few rolls that it still allows.
var levels = []Box{
	{Level: "Bruised"}, {Level: "Hurt", Penalty: -1}, {Level: "Injured", Penalty: -1},
	{Level: "Wounded", Penalty: -2}, {Level: "Mauled", Penalty: -2},
	{Level: "Crippled", Penalty: -5}, {Level: "Incapacitated", Penalty: -5},
}

func (h Health) size() int { return len(levels) + h.Extra }

// Wounds is the number of filled boxes.
func (h Health) Wounds() int { return h.Bashing + h.Lethal + h.Aggravated }

// Boxes returns the whole track.
func (h Health) Boxes() []Box {
	boxes := append(slices.Repeat(levels[:1], h.Extra), levels...)
	for i := range h.Wounds() {
		switch {
		case i < h.Aggravated:
			boxes[i].Damage = Aggravated
		case i < h.Aggravated+h.Lethal:
			boxes[i].Damage = Lethal
		default:
			boxes[i].Damage = Bashing
		}
	}
	return boxes
}

// Track draws the boxes as "X|X|/| | | |": * aggravated, X lethal, / bashing.
func (h Health) Track() string {
	var drawn []string
	for _, box := range h.Boxes() {
		drawn = append(drawn, marks[box.Damage])
	}
	return strings.TrimRight(strings.Join(drawn, "|"), " ")
}

func (h Health) lowest() Box {
	if h.Wounds() == 0 {
		return Box{Level: "Healthy"}
	}
	return h.Boxes()[h.Wounds()-1]
}

// Status names the condition, or else the lowest filled level.
func (h Health) Status() string { return cmp.Or(Title(h.Condition), h.lowest().Level) }

// Penalty is the dice that wounds take from a pool, as zero or less.
func (h Health) Penalty() int { return h.lowest().Penalty }

// Down reports whether wounds rule out acting.
func (h Health) Down() bool { return h.Condition != "" || h.Wounds() == h.size() }

// String is the track, the status and the penalty.
func (h Health) String() string { return h.Worded(ForModel) }

// Worded is [Health.String], without the track for a person, who has it drawn.
func (h Health) Worded(a Audience) string {
	text := a.Pick(fmt.Sprintf("[%s] %s", h.Track(), h.Status()), h.Status())
	if !h.Down() && h.Penalty() < 0 {
		text += fmt.Sprintf(" (wound penalty %d)", h.Penalty())
	}
	return text
}

func (h *Health) count(kind Damage) *int {
	return map[Damage]*int{Bashing: &h.Bashing, Lethal: &h.Lethal, Aggravated: &h.Aggravated}[kind]
}

// Wound marks levels of damage, already soaked, on a sheet.
func (set Set) Wound(s *Sheet, kind Damage, amount int) {
	h := &s.Health
	if amount > 0 {
		h.Rested = 0
	}
	if set.LethalUpgradesBashing && kind == Lethal && amount > 0 {
		h.Lethal, h.Bashing = h.Lethal+h.Bashing, 0
	}
	for range amount {
		switch {
		case h.Wounds() < h.size():
			*h.count(kind)++
		case h.Bashing > 0 && kind != Bashing:
			h.Bashing--
			*h.count(kind)++
		case h.Bashing > 0 && set.OverflowKills:
			h.Bashing--
			h.Lethal++
		default:
			if kind == Aggravated && h.Lethal > 0 {
				h.Lethal--
				h.Aggravated++
			}
			if set.OverflowKills {
				h.succumb(s.Line, kind)
			}
		}
	}
}

// succumb is one wound too many: only aggravated damage destroys a vampire.
func (h *Health) succumb(line Line, kind Damage) {
	if line == Vampire && kind != Aggravated && h.Condition != Dead {
		h.Condition = Torpor
	} else {
		h.Condition = Dead
	}
}

// Healing is what [Sheet.Heal] did.
type Healing struct{ Levels, Blood int }

// Heal clears up to amount wounds of one kind, or with no kind the lightest
// first. With blood, a vampire pays 1 point a level and 5 for an aggravated
// one. Any healing ends torpor.
func (s *Sheet) Heal(kind Damage, amount int, withBlood bool) (Healing, error) {
	if s.Health.Condition == Dead {
		return Healing{}, CannotAct.Errorf("%s is dead.", s.Name).
			Advising(`Undo the wound with wod_history, or update the sheet with {"condition": "alive"}.`)
	}
	h, done := s.Health, Healing{}
	for _, k := range []Damage{Bashing, Lethal, Aggravated} {
		if kind != "" && kind != k {
			continue
		}
		n := min(amount-done.Levels, *h.count(k))
		*h.count(k) -= n
		done.Levels += n
		if withBlood && k == Aggravated {
			done.Blood += bloodPerAggravated * n
		} else if withBlood {
			done.Blood += n
		}
	}
	if withBlood {
		if err := s.Spend(Blood, done.Blood); err != nil {
			return Healing{}, err
		}
	}
	if done.Levels > 0 {
		h.Condition, h.Rested = "", 0
	}
	s.Health = h
	return done, nil
}

func (h Health) check() error {
	if err := cmp.Or(
		InRange("rested_minutes", h.Rested, 0, Year), InRange("drained", h.Drained, 0, safeDrink),
		InRange("extra_health_levels", h.Extra, 0, maxExtraLevels), InRange("bashing", h.Bashing, 0, len(levels)+maxExtraLevels),
		InRange("lethal", h.Lethal, 0, len(levels)+maxExtraLevels), InRange("aggravated", h.Aggravated, 0, len(levels)+maxExtraLevels),
	); err != nil {
		return err
	}
	if h.Wounds() > h.size() {
		return Invalid("health", "%d wounds don't fit in %d health levels; heal some first", h.Wounds(), h.size())
	}
	if h.Condition != "" && h.Condition != Torpor && h.Condition != Dead {
		return notOneOf("condition", string(h.Condition), []string{string(Torpor), string(Dead)})
	}
	return nil
}
