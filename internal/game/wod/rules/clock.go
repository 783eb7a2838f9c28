package rules

import "fmt"

// Lengths of story time, in minutes.
const (
	Hour  = 60
	Day   = 24 * Hour
	Month = 30 * Day
	Year  = 365 * Day
)

// Times of day, in minutes after midnight.
const (
	Dawn    = 6 * Hour
	Dusk    = 18 * Hour
	opening = 20 * Hour
)

const roundsPerMinute = 20

// A Moment is the minutes of story time since a chronicle opened, on day 1 at 20:00.
type Moment int

// Day counts from 1, and changes at midnight.
func (m Moment) Day() int { return (int(m)+opening)/Day + 1 }

func (m Moment) timeOfDay() int { return (int(m) + opening) % Day }

// Time is the time of day, as "21:30".
func (m Moment) Time() string {
	return fmt.Sprintf("%02d:%02d", m.timeOfDay()/Hour, m.timeOfDay()%Hour)
}

// Night reports whether the sun is down.
func (m Moment) Night() bool { return m.timeOfDay() >= Dusk || m.timeOfDay() < Dawn }

func (m Moment) String() string {
	if m.Night() {
		return fmt.Sprintf("day %d, %s, night", m.Day(), m.Time())
	}
	return fmt.Sprintf("day %d, %s, daylight", m.Day(), m.Time())
}

// Next returns the first moment after m at a time of day.
func (m Moment) Next(timeOfDay int) Moment {
	return m + Moment((timeOfDay-m.timeOfDay()+Day-1)%Day+1)
}

// A Span is a stretch of story time, and how the undead spend it.
type Span struct {
	From, To Moment
	// Fed means that they hunt offstage, so that waking costs nothing.
	Fed bool
	// HealWithBlood has vampires mend as they sleep.
	HealWithBlood bool
	// Audience reads what happened.
	Audience Audience
}

func (span Span) minutes() int { return int(span.To - span.From) }

// Nights counts the dusks in the span.
func (span Span) Nights() int {
	if first := span.From.Next(Dusk); first <= span.To {
		return int(span.To-first)/Day + 1
	}
	return 0
}

// Live takes a sheet through a span, and returns what happened to it and the effects that ran out.
func (set Set) Live(s *Sheet, span Span) (events []string, expired []Effect) {
	expired = s.age(span.minutes())
	switch {
	case s.Health.Condition != "":
	case s.Line == Vampire:
		events = set.sleep(s, span)
	default:
		s.Health.Drained = max(0, s.Health.Drained-span.Nights())
		events = s.convalesce(span)
	}
	if months := int(span.To)/Month - int(span.From)/Month; s.Ghoul() && !span.Fed && months > 0 && s.Pools[Blood] > 0 {
		s.Pools[Blood] = max(0, s.Pools[Blood]-months)
		events = append(events, "burns a point of blood each month ("+s.Gauge(Blood)+")")
		if set.dry(s) {
			events = append(events, "has no Disciplines until the next drink")
		}
	}
	return events, expired
}

// age counts down effects. An hour or more also ends a scene.
func (s *Sheet) age(minutes int) (expired []Effect) {
	s.Turn = Turn{}
	if minutes >= Hour {
		expired = s.Pass(Scenes)
	}
	var kept []Effect
	for _, effect := range s.Effects {
		if unit := map[Duration]int{Minutes: 1, Hours: Hour, Days: Day}[effect.Duration]; unit > 0 {
			effect.Remaining -= (effect.Elapsed + minutes) / unit
			effect.Elapsed = (effect.Elapsed + minutes) % unit
		} else if effect.Duration == Rounds {
			effect.Remaining -= minutes * roundsPerMinute
		}
		if effect.Duration != Indefinite && effect.Remaining <= 0 {
			expired = append(expired, effect)
		} else {
			kept = append(kept, effect)
		}
	}
	s.Effects = kept
	return expired
}

// sleep takes a vampire through each day's rest and the waking after it. With no
// blood to wake on, a health level goes instead, and at the last comes torpor.
func (set Set) sleep(s *Sheet, span Span) (events []string) {
	var waking, starved int
	var healed Healing
	for range span.Nights() {
		if span.HealWithBlood && !s.staked() {
			mended := s.mendAsleep(max(1, set.bloodReserve(s)))
			healed.Levels, healed.Blood = healed.Levels+mended.Levels, healed.Blood+mended.Blood
		}
		switch {
		case span.Fed || s.Health.Condition != "":
		case s.Pools[Blood] > 0:
			s.Pools[Blood]--
			waking++
		default:
			set.Wound(s, Lethal, 1)
			if starved++; s.Health.Down() {
				s.Health.Condition = Torpor
			}
		}
	}
	if healed.Levels > 0 {
		events = append(events, fmt.Sprintf("heals %s for %d blood", Plural(healed.Levels, "level", "levels"), healed.Blood))
	}
	if waking > 0 {
		events = append(events, fmt.Sprintf("spends %d blood to wake", waking))
	}
	if starved > 0 {
		events = append(events, fmt.Sprintf("starves for %s, at a health level each", Plural(starved, "night", "nights")))
	}
	if len(events) == 0 {
		return nil
	}
	if events = append(events, s.Gauge(Blood)); s.Hungry() {
		events = append(events, "hungry")
	}
	if healed.Levels+s.Health.Wounds() > 0 {
		events = append(events, "Health: "+s.Health.Worded(span.Audience))
	}
	return events
}

// mendAsleep heals what one day allows, and leaves some points of blood to wake on.
func (s *Sheet) mendAsleep(kept int) (done Healing) {
	h := &s.Health
	for _, kind := range []Damage{Bashing, Lethal} {
		n := max(0, min(*h.count(kind), s.Pools[Blood]-done.Blood-kept))
		*h.count(kind) -= n
		done.Levels, done.Blood = done.Levels+n, done.Blood+n
	}
	if h.Aggravated > 0 && s.Pools[Blood]-done.Blood-kept >= bloodPerAggravated {
		h.Aggravated--
		done.Levels, done.Blood = done.Levels+1, done.Blood+bloodPerAggravated
	}
	s.Pools[Blood] -= done.Blood
	return done
}

// recovery is the minutes that a human needs to heal each level: from a bruise, and from worse.
var recovery = map[string]struct{ bashing, lethal int }{
	"Bruised": {Hour, Day}, "Hurt": {Hour, 3 * Day}, "Injured": {Hour, 7 * Day}, "Wounded": {Hour, Month},
	"Mauled": {3 * Hour, 2 * Month}, "Crippled": {6 * Hour, 3 * Month}, "Incapacitated": {12 * Hour, 5 * Month},
}

// Regenerates reports whether the sheet is a werewolf in a shape that heals at once.
func (s *Sheet) Regenerates() bool {
	return s.Line == Werewolf && !s.inBreedForm() && s.Health.Condition == ""
}

func (s *Sheet) minutesToHeal(box Box) int {
	switch {
	case s.Regenerates() && box.Damage == Aggravated:
		return Day
	case s.Regenerates():
		return 0
	case box.Damage == Bashing:
		return recovery[box.Level].bashing
	}
	return recovery[box.Level].lethal
}

// convalesce heals the living, one level after another from the lowest.
func (s *Sheet) convalesce(span Span) (events []string) {
	h := &s.Health
	was := h.Wounds()
	if was == 0 {
		return nil
	}
	for h.Rested += span.minutes(); h.Wounds() > 0 && h.Rested >= s.minutesToHeal(h.lowest()); {
		box := h.lowest()
		h.Rested -= s.minutesToHeal(box)
		*h.count(box.Damage)--
	}
	if healed := was - h.Wounds(); healed > 0 {
		events = append(events, "heals "+Plural(healed, "level", "levels"))
	}
	events = append(events, "Health: "+h.Worded(span.Audience))
	if h.Wounds() == 0 {
		h.Rested = 0
		return events
	}
	events = append(events, "the next level heals in "+Length(s.minutesToHeal(h.lowest())-h.Rested))
	if s.inBreedForm() {
		events = append(events, "would regenerate out of breed form")
	}
	return events
}

// Length puts minutes as "2 days 3 hours".
func Length(minutes int) string {
	text := ""
	for _, unit := range []struct {
		minutes int
		name    string
	}{{Day, "day"}, {Hour, "hour"}, {1, "minute"}} {
		if n := minutes / unit.minutes; n > 0 {
			text += " " + Plural(n, unit.name, unit.name+"s")
			minutes %= unit.minutes
		}
	}
	if text == "" {
		return "no time"
	}
	return text[1:]
}

const regenerationDifficulty = 8

// Regenerate heals a werewolf as a round of a fight ends: a bashing level, or else
// a lethal one on a Stamina roll, which it returns.
func (set Set) Regenerate(s *Sheet, die Die) (healed Damage, roll *Result) {
	h := &s.Health
	switch {
	case !set.RegeneratesInCombat || !s.Regenerates():
	case h.Bashing > 0:
		h.Bashing--
		return Bashing, nil
	case h.Lethal > 0:
		stamina := s.Attribute("stamina")
		roll = new(set.throw(hand{Pool: Pool{Dice: stamina, Difficulty: regenerationDifficulty, Safe: true}, notes: []string{fmt.Sprintf("Stamina %d", stamina)}}, die))
		if roll.Outcome == Success {
			h.Lethal--
			healed = Lethal
		}
	}
	return healed, roll
}
