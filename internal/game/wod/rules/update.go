package rules

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Fields are changes to a sheet under flat names, as a caller wrote them:
// "strength", "clan", "willpower_current". A group's plural ("abilities")
// takes an object of ratings, which may bring in traits of the table's own.
type Fields map[string]json.RawMessage

// Update applies all of the fields or none, and describes each change.
func (s *Sheet) Update(fields Fields) ([]string, error) {
	u := updater{Sheet: s.Clone(), points: map[Resource]int{}}
	for _, field := range slices.Sorted(maps.Keys(fields)) {
		if err := u.apply(field, fields[field]); err != nil {
			return nil, err
		}
	}
	u.becomeGhoul()
	u.refit(s, u.points)
	if err := u.Check(); err != nil {
		return nil, err
	}
	for _, resource := range u.Resources() {
		if was, now := s.Pools[resource], u.Pools[resource]; was != now {
			u.note(string(resource)+"_current", was, now)
		}
	}
	*s = *u.Sheet
	return u.changes, nil
}

type updater struct {
	*Sheet
	points  map[Resource]int // set last, once the ratings that bound them are known
	changes []string
}

func (u *updater) note(field string, was, now int) {
	if was != now {
		u.changes = append(u.changes, fmt.Sprintf("%s %d → %d", field, was, now))
	}
}

func (u *updater) apply(field string, value json.RawMessage) error {
	trait, isTrait := u.Trait(field, "")
	// A changeling's "nature" is a Realm as a number, and a personality as text.
	if _, err := wholeNumber(field, value); isTrait && err == nil {
		return u.setTrait(trait, value)
	}
	for _, detail := range slices.Concat(u.Line.Details(), []string{"name", "condition"}) {
		if Alike(field, detail) {
			return u.setText(detail, value)
		}
	}
	if verb, detail, _ := strings.Cut(Key(field), "_"); verb == "add" || verb == "remove" {
		return u.editList(field, verb, detail, value)
	}
	if Alike(field, "ghoul") && u.Line == Mortal {
		return u.setGhoul(value)
	}
	if Alike(field, "domitor_generation") && u.Line == Mortal {
		n, err := wholeNumber("domitor_generation", value)
		u.note("domitor_generation", u.DomitorGeneration, n)
		u.DomitorGeneration = n
		return err
	}
	if Alike(field, "form") && u.Line == Werewolf {
		return u.setText("form", value)
	}
	for _, group := range u.Line.Groups() {
		if Alike(field, group.Plural()) {
			return u.setGroup(group, value)
		}
	}
	if isTrait {
		return u.setTrait(trait, value)
	}
	if Alike(field, "extra_health_levels") {
		n, err := wholeNumber("extra_health_levels", value)
		u.note("extra_health_levels", u.Health.Extra, n)
		u.Health.Extra = n
		return err
	}
	if Alike(field, "armor") || Alike(field, "armour") {
		n, err := wholeNumber("armor", value)
		u.note("armor", u.Armor, n)
		u.Armor = n
		return err
	}
	for _, r := range u.Line.Resources() {
		if slices.ContainsFunc([]string{"", "_current", "_pool", "_pool_current"}, func(end string) bool { return Alike(field, string(r)+end) }) {
			n, err := wholeNumber(field, value)
			u.points[r] = n
			return err
		}
	}
	return u.noSuchField(field)
}

func (u *updater) setText(field string, value json.RawMessage) error {
	text, err := readText(field, value)
	if err != nil {
		return err
	}
	was := u.Details[field]
	switch {
	case field == "name":
		u.Name = text
	case field == "form":
		u.Form, err = oneOf(field, text, Forms)
	case field == "condition":
		var condition Condition
		condition, err = oneOf(field, text, []Condition{"alive", Torpor, Dead})
		if u.Health.Condition = condition; condition == "alive" {
			u.Health.Condition = ""
		}
	case text == "":
		delete(u.Details, field)
		text = "(none)"
	case choices[field] != nil:
		text, err = choose(field, text)
		u.Details[field] = text
	default:
		u.Details[field] = text
	}
	u.changes = append(u.changes, field+" → "+Clip(text, 60)+replaced(field, was, u.Details[field]))
	return err
}

func (u *updater) setTrait(trait Trait, value json.RawMessage) error {
	if string(value) == "null" && (trait.Group.sparse() || isPathVirtue(trait.Name)) {
		u.note(trait.Name, trait.Dots, 0)
		delete(u.Traits[trait.Group], trait.Name)
		return nil
	}
	dots, err := wholeNumber(trait.Name, value)
	if err != nil {
		return err
	}
	u.note(trait.Name, trait.Dots, dots)
	u.set(trait.Group, trait.Name, dots)
	return nil
}

func (u *updater) setGroup(group Group, value json.RawMessage) error {
	ratings, err := u.groupRatings(group, value)
	if err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(ratings)) {
		trait, ok := u.Trait(name, group)
		switch {
		case ok:
		case !group.Open() || Key(name) == "":
			return notOneOf(group.Plural(), name, u.Line.Known(group))
		case group == Gift:
			trait = Trait{Group: group, Name: strings.TrimSpace(name)}
		default:
			if other, taken := u.Trait(name, ""); taken && other.Group != Gift {
				return Misused(group.Plural(), "%s is not one of them; set it as '%s'", other.Title(), other.Name).
					Stating("%s belongs elsewhere on the sheet.", other.Title())
			}
			trait = Trait{Group: group, Name: Key(name)}
		}
		if err := u.setTrait(trait, ratings[name]); err != nil {
			return err
		}
	}
	return nil
}

// groupRatings reads an object of ratings, one encoded as a string, or a list of names to add.
func (s *Sheet) groupRatings(group Group, value json.RawMessage) (Fields, error) {
	var encoded string
	if json.Unmarshal(value, &encoded) == nil && encoded != "" {
		value = json.RawMessage(encoded)
	}
	var names []string
	if group.Open() && json.Unmarshal(value, &names) == nil {
		return s.firstRatings(group, names)
	}
	var ratings Fields
	if json.Unmarshal(value, &ratings) != nil {
		return nil, Misused(group.Plural(), `expected an object with a rating for each trait, such as {%q: 2}, got %s`, s.Line.Known(group)[0], Clip(string(value), MaxName))
	}
	return ratings, nil
}

// firstRatings gives each named trait its first dot, or a Gift its level. One that the sheet has keeps its rating.
func (s *Sheet) firstRatings(group Group, names []string) (Fields, error) {
	ratings := Fields{}
	for _, name := range names {
		trait, _ := s.Trait(name, group)
		first := 1
		if group == Gift {
			first = giftLevels[trait.Name]
		}
		if trait.Dots == 0 && first == 0 {
			return nil, Misused("gifts", `the level of '%s' is not known; write {"Gift name": level}`, Clip(name, MaxName)).
				Stating("The level of '%s' is not known. Choose one.", Clip(name, MaxName))
		}
		ratings[name] = json.RawMessage(strconv.Itoa(cmp.Or(trait.Dots, first)))
	}
	return ratings, nil
}

// wholeNumber reads 3, 3.0 or "3".
func wholeNumber(field string, value json.RawMessage) (int, error) {
	n, err := strconv.ParseFloat(strings.Trim(string(value), `" `), 64)
	if err != nil || n != math.Trunc(n) || math.Abs(n) > math.MaxInt32 {
		return 0, Invalid(field, "expected an integer, got %s", Clip(string(value), MaxName))
	}
	return int(n), nil
}

// changedElsewhere names the way to change what an update may not touch.
var changedElsewhere = map[string]string{
	"xp":            "Experience has a ledger: use award_xp or spend_xp.",
	"experience":    "Experience has a ledger: use award_xp or spend_xp.",
	"health":        "Use apply_damage or wod_heal.",
	"health_track":  "Use apply_damage or wod_heal.",
	"game_line":     "A sheet keeps its game line: create a new one.",
	"blood_max":     "It follows from generation.",
	"willpower_max": "The permanent rating is 'willpower'.",
}

func (s *Sheet) noSuchField(field string) error {
	err := InvalidField.Errorf("Invalid field '%s'. ", Clip(field, MaxName)).
		Stating("That can't be changed on the sheet of %s.", s.Name)
	err.Field = field
	if way, known := changedElsewhere[Key(field)]; known {
		err.Message += way
		return err
	}
	if owner, found := lineWith(field); found {
		err.Message += fmt.Sprintf("It belongs on a %s's sheet, and %s is a %s.", owner, s.Name, s.Line)
		return err
	}
	allowed := slices.Concat([]string{"name"}, s.Line.Details(), s.Line.Known(Core))
	for _, resource := range s.Resources() {
		allowed = append(allowed, string(resource)+"_current")
	}
	if s.Line == Werewolf {
		allowed = append(allowed, "form")
	}
	if s.Ghoul() {
		allowed = append(allowed, "domitor_generation")
	}
	allowed = append(allowed, "extra_health_levels", "armor", "condition")
	var groups []string
	for _, group := range s.Line.Groups() {
		if group != Core {
			groups = append(groups, group.Plural())
		}
	}
	err.Message += fmt.Sprintf(`A %s takes %s; any standard trait by name (strength, brawl); and %s as objects. A trait of your own goes in its group: {"abilities": {"cooking": 2}}.`,
		s.Line, strings.Join(allowed, ", "), strings.Join(groups, ", "))
	err.Unknown, err.Allowed = field, slices.Concat(s.traitNames(), allowed, groups)
	return err
}

// lineWith returns the first game line whose sheets have a detail or core rating of that name.
func lineWith(field string) (Line, bool) {
	for _, line := range Lines {
		if slices.ContainsFunc(slices.Concat(line.Details(), line.Known(Core)), func(name string) bool { return Alike(field, name) }) {
			return line, true
		}
	}
	return "", false
}
