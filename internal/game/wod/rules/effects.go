package rules

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// A Duration is the unit in which an effect lasts.
type Duration string

// Rounds and scenes run out with the turn order, and the rest by the story clock.
const (
	Rounds     Duration = "rounds"
	Scenes     Duration = "scenes"
	Minutes    Duration = "minutes"
	Hours      Duration = "hours"
	Days       Duration = "days"
	Indefinite Duration = "indefinite"
)

const (
	maxEffects       = 50
	maxModifier      = 20
	maxMechanicsSize = 2000
)

// An Effect is a status on a sheet.
type Effect struct {
	ID          int      `json:"effect_id"`
	Name        string   `json:"name"`
	Description string   `json:"description,omitempty"`
	Duration    Duration `json:"duration_type"`
	Remaining   int      `json:"remaining,omitempty"`
	// Elapsed is the minutes gone of the current hour or day.
	Elapsed int `json:"elapsed_minutes,omitempty"`
	// Mechanics is kept as written. The rules apply the keys in [MechanicKeys]
	// and the names of Attributes, and leave the rest to the storyteller.
	Mechanics Fields `json:"mechanical_effect,omitempty"`
}

// MechanicKeys lists what an effect can do besides changing Attributes.
var MechanicKeys = []string{"can_act", "dice_penalty", "dice_bonus", "difficulty_modifier", "initiative_modifier", "soak_bonus", "ignores_wounds"}

type modifiers struct {
	dice, difficulty, initiative, soak int
	attributes                         map[string]int
	stopsAction, ignoresWounds         bool
	unapplied                          []string
}

func (e Effect) readMechanics() (modifiers, error) {
	m := modifiers{attributes: map[string]int{}}
	for _, field := range slices.Sorted(maps.Keys(e.Mechanics)) {
		value := e.Mechanics[field]
		key, unknown := oneOf(field, cmp.Or(traitAliases[Key(field)], field), slices.Concat(MechanicKeys, Attributes))
		if unknown != nil {
			m.unapplied = append(m.unapplied, field)
			continue
		}
		if key == "can_act" || key == "ignores_wounds" {
			yes, err := strconv.ParseBool(strings.Trim(string(value), `" `))
			if err != nil {
				return m, Misused(key, "expected true or false, got %s", Clip(string(value), MaxName))
			}
			if key == "can_act" {
				m.stopsAction = !yes
			} else {
				m.ignoresWounds = yes
			}
			continue
		}
		n, err := wholeNumber(key, value)
		if err := cmp.Or(err, InRange(key, n, -maxModifier, maxModifier)); err != nil {
			return m, err
		}
		switch key {
		case "dice_penalty": // a penalty of 2 and one of -2 mean the same
			m.dice -= max(n, -n)
		case "dice_bonus":
			m.dice += n
		case "difficulty_modifier":
			m.difficulty += n
		case "initiative_modifier":
			m.initiative += n
		case "soak_bonus":
			m.soak += n
		default:
			m.attributes[key] += n
		}
	}
	return m, nil
}

// modifiers reads the mechanics of an effect that has passed its check.
func (e Effect) modifiers() modifiers {
	m, _ := e.readMechanics()
	return m
}

// Unapplied lists the mechanics that rolls won't apply.
func (e Effect) Unapplied() []string { return e.modifiers().unapplied }

// Lasts says how long the effect has left.
func (e Effect) Lasts() string {
	if e.Duration == Indefinite {
		return "no expiration"
	}
	return Plural(e.Remaining, strings.TrimSuffix(string(e.Duration), "s"), string(e.Duration)) + " left"
}

func (e Effect) String() string {
	text := fmt.Sprintf("%s (effect_id %d, %s)", e.Name, e.ID, e.Lasts())
	if e.Description != "" {
		text += ": " + e.Description
	}
	if mechanics, err := json.Marshal(e.Mechanics); err == nil && len(e.Mechanics) > 0 {
		text += " " + Readable(mechanics)
	}
	return text
}

func (e Effect) check() error {
	durations := []Duration{Rounds, Scenes, Minutes, Hours, Days, Indefinite}
	if !slices.Contains(durations, e.Duration) {
		return notOneOf("duration_type", string(e.Duration), plain(durations))
	}
	if e.Remaining < 0 || (e.Duration == Indefinite) != (e.Remaining == 0) {
		return Misused("remaining", "it is 1 or more, or left out if the effect is indefinite")
	}
	mechanics, encodeErr := json.Marshal(e.Mechanics)
	_, err := e.readMechanics()
	return cmp.Or(
		InRange("elapsed_minutes", e.Elapsed, 0, Day-1), CheckName("effect_name", e.Name), CheckText("description", e.Description, MaxNotes),
		encodeErr, CheckText("mechanical_effect", Readable(mechanics), maxMechanicsSize), err,
	)
}

func (s *Sheet) checkEffects() error {
	if len(s.Effects) > maxEffects {
		return LimitReached.Errorf("A sheet holds at most %d status effects.", maxEffects).
			Advising("Remove one with remove_status_effect.")
	}
	for _, effect := range s.Effects {
		if err := effect.check(); err != nil {
			return err
		}
	}
	return nil
}

// AddEffect puts a status on the sheet.
func (s *Sheet) AddEffect(effect Effect) error {
	s.Effects = append(s.Effects, effect)
	err := s.checkEffects()
	if err != nil {
		s.Effects = s.Effects[:len(s.Effects)-1]
	}
	return err
}

// RemoveEffect takes a status off the sheet and returns it.
func (s *Sheet) RemoveEffect(id int) (Effect, bool) {
	i := slices.IndexFunc(s.Effects, func(e Effect) bool { return e.ID == id })
	if i < 0 {
		return Effect{}, false
	}
	effect := s.Effects[i]
	s.Effects = slices.Delete(s.Effects, i, i+1)
	return effect, true
}

// Pass counts the end of a round, or of a scene, and returns the effects that
// run out. The end of a scene also ends all that are measured in rounds.
func (s *Sheet) Pass(unit Duration) (expired []Effect) {
	s.Turn = Turn{}
	if unit == Scenes {
		s.calmDown()
	}
	var kept []Effect
	for _, effect := range s.Effects {
		if effect.Duration == unit {
			effect.Remaining--
		}
		if effect.Duration == unit && effect.Remaining == 0 || unit == Scenes && effect.Duration == Rounds {
			expired = append(expired, effect)
		} else {
			kept = append(kept, effect)
		}
	}
	s.Effects = kept
	return expired
}

// Hindrance names what keeps the sheet from acting, or is empty.
func (s *Sheet) Hindrance(a Audience) string {
	if s.Health.Down() {
		return s.Health.Status()
	}
	for _, effect := range s.Effects {
		if effect.modifiers().stopsAction {
			return effect.Name + a.Advice(fmt.Sprintf(" (effect_id %d, %s)", effect.ID, effect.Lasts()))
		}
	}
	return ""
}

// CanAct refuses an action to one who is down or held by an effect.
func (s *Sheet) CanAct() error {
	why := s.Hindrance(ForModel)
	if why == "" {
		return nil
	}
	way := "Wait for it to run out, or use remove_status_effect."
	if s.Health.Down() {
		way = "Use wod_heal, or roll without naming the sheet."
	}
	return CannotAct.Errorf("%s cannot act: %s. %s", s.Name, why, way).
		Stating("%s cannot act: %s.", s.Name, s.Hindrance(ForPerson))
}

func (s *Sheet) checkNotDead() error {
	if s.Health.Condition == Dead {
		return s.CanAct()
	}
	return nil
}
