package rules

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// maxTraits bounds each group of a sheet.
const maxTraits = 100

// A Sheet is everything that the rules know about one character or antagonist.
type Sheet struct {
	Name    string            `json:"name"`
	Line    Line              `json:"game_line"`
	Details map[string]string `json:"details"`
	// Traits holds permanent ratings by key; Gifts keep their written names.
	Traits map[Group]map[string]int `json:"traits"`
	// Pools holds the points now in hand.
	Pools    map[Resource]int `json:"pools"`
	Form     Form             `json:"form,omitempty"`
	Health   Health           `json:"health"`
	XP       int              `json:"xp"`
	XPEarned int              `json:"xp_earned"`
	Effects  []Effect         `json:"effects,omitempty"`
	// Armor is soak dice that need no item: an antagonist's vest, or a thick hide.
	Armor   int     `json:"armor,omitempty"`
	Tallies []Tally `json:"tallies,omitempty"`
	Turn    Turn    `json:"this_turn,omitzero"`
	// DomitorGeneration is that of the eldest blood that a ghoul has drunk, or 0 if it is not known.
	DomitorGeneration int `json:"domitor_generation,omitempty"`
}

// NewSheet returns a starting sheet of a line with the given fields filled in.
// What they leave out follows from them where it can: what lineage gives,
// Humanity and Willpower from any Virtues that are given, and full pools.
func (set Set) NewSheet(name string, line Line, fields Fields) (*Sheet, error) {
	line, err := oneOf("game_line", string(line), Lines)
	if err != nil {
		return nil, err
	}
	// A first pass learns the lineage; the second lets the fields overrule what it implies.
	lineage := blankSheet(name, line)
	if _, err := lineage.Update(fields); err != nil {
		return nil, err
	}
	s := blankSheet(name, line)
	if lineage.givenVirtues(fields) {
		s.set(Core, "humanity", lineage.Virtue("conscience").Dots+lineage.Virtue("self_control").Dots)
		s.setWillpower(lineage.Virtue("courage").Dots)
	}
	if _, err := s.Update(set.birthrights(lineage).fields()); err != nil {
		return nil, err
	}
	if _, err := s.Update(fields); err != nil {
		return nil, err
	}
	return s, nil
}

func (s *Sheet) setWillpower(dots int) {
	s.set(Core, "willpower", dots)
	s.Pools[Willpower] = dots
}

func (s *Sheet) givenVirtues(fields Fields) bool {
	for field := range fields {
		if _, isVirtue := s.Trait(field, Virtue); isVirtue || Alike(field, Virtue.Plural()) {
			return true
		}
	}
	return false
}

var startingRatings = map[string]int{
	"willpower": 5, "generation": 13, "humanity": 7, "rage": 3, "gnosis": 3, "rank": 1,
	"arete": 1, "glamour": 4, "banality": 3,
}

func blankSheet(name string, line Line) *Sheet {
	s := &Sheet{
		Name: strings.TrimSpace(name), Line: line,
		Details: map[string]string{}, Traits: map[Group]map[string]int{}, Pools: map[Resource]int{},
	}
	for group, dots := range map[Group]int{Attribute: 1, Virtue: 3, Renown: 0} {
		for _, trait := range line.Known(group) {
			s.set(group, trait, dots)
		}
	}
	for _, rating := range line.Known(Core) {
		s.set(Core, rating, startingRatings[rating])
	}
	for _, resource := range s.Resources() {
		s.Pools[resource] = 0
		if resource.startsFull() {
			s.Pools[resource] = s.Capacity(resource)
		}
	}
	if line == Werewolf {
		s.Form = Homid
	}
	return s
}

// Clone returns a sheet that shares nothing changeable with s.
func (s *Sheet) Clone() *Sheet {
	c := *s
	c.Details, c.Pools, c.Effects = maps.Clone(s.Details), maps.Clone(s.Pools), slices.Clone(s.Effects)
	c.Tallies = slices.Clone(s.Tallies)
	c.Traits = make(map[Group]map[string]int, len(s.Traits))
	for group, traits := range s.Traits {
		c.Traits[group] = maps.Clone(traits)
	}
	return &c
}

// Rating returns a rating that stands alone, such as "willpower" or "arete".
func (s *Sheet) Rating(name string) int { return s.Traits[Core][name] }

// set writes a rating. A listed trait with no dots leaves a sparse group, but a
// table's own trait stays, so that experience can buy its first dot.
func (s *Sheet) set(group Group, name string, dots int) {
	if dots == 0 && (group == Gift || group == Virtue && isPathVirtue(name) || group.sparse() && slices.Contains(s.Line.Known(group), name)) {
		delete(s.Traits[group], name)
		return
	}
	if s.Traits[group] == nil {
		s.Traits[group] = map[string]int{}
	}
	s.Traits[group][name] = dots
}

// A Trait is one rating of a sheet.
type Trait struct {
	Group Group
	Name  string
	Dots  int
}

// Title is the trait's name for people.
func (t Trait) Title() string {
	if t.Group == Gift {
		return t.Name
	}
	return Title(t.Name)
}

var traitAliases = map[string]string{
	"str": "strength", "dex": "dexterity", "sta": "stamina", "cha": "charisma", "man": "manipulation",
	"app": "appearance", "per": "perception", "int": "intelligence", "honour": "honor",
	"instincts": "instinct", "path_rating": "humanity",
	"willpower_permanent": "willpower", "rage_permanent": "rage", "gnosis_permanent": "gnosis",
	"glamour_permanent": "glamour", "banality_permanent": "banality",
}

// Trait finds a trait that is on the sheet or known to its line. An empty
// group searches them all.
func (s *Sheet) Trait(name string, group Group) (Trait, bool) {
	key := Key(name)
	key = squash(cmp.Or(traitAliases[key], key))
	for _, g := range s.Line.Groups() {
		if group != "" && g != group {
			continue
		}
		for _, names := range [][]string{slices.Sorted(maps.Keys(s.Traits[g])), s.Line.Known(g), s.Line.optional(g)} {
			if i := slices.IndexFunc(names, func(n string) bool { return squash(n) == key }); i >= 0 {
				return Trait{g, names[i], s.Traits[g][names[i]]}, true
			}
		}
	}
	return Trait{}, false
}

// traitNames lists every name that [Sheet.Trait] finds.
func (s *Sheet) traitNames() (names []string) {
	for _, group := range s.Line.Groups() {
		names = slices.Concat(names, s.Line.Known(group), slices.Sorted(maps.Keys(s.Traits[group])))
	}
	return names
}

// Listed returns the sheet's traits of one group, in sheet order.
func (s *Sheet) Listed(group Group) []Trait {
	names := s.Line.Known(group)
	if group.sparse() {
		names = slices.Sorted(maps.Keys(s.Traits[group]))
	}
	traits := make([]Trait, len(names))
	for i, name := range names {
		traits[i] = Trait{group, name, s.Traits[group][name]}
		if group == Virtue {
			traits[i] = s.Virtue(name)
		}
	}
	return traits
}

// Require refuses a power to a sheet of any other line.
func (s *Sheet) Require(power string, lines ...Line) error {
	if slices.Contains(lines, s.Line) {
		return nil
	}
	err := WrongGameLine.Errorf("%s is a %s, and only a %s can %s.", s.Name, s.Line, strings.Join(plain(lines), " or "), power)
	err.Allowed = plain(lines)
	return err
}

// Check refuses a sheet that play could not have produced. It guards every
// update and everything read from a file.
func (s *Sheet) Check() error {
	if !slices.Contains(Lines, s.Line) {
		return notOneOf("game_line", string(s.Line), plain(Lines))
	}
	if s.Details == nil || s.Traits == nil || s.Pools == nil {
		return Invalid("sheet", "it needs details, traits and pools")
	}
	if s.Line == Werewolf && !slices.Contains(Forms, s.Form) || s.Line != Werewolf && s.Form != "" {
		return Invalid("form", "a %s can't be in form '%s'", s.Line, Clip(string(s.Form), MaxName))
	}
	return cmp.Or(
		CheckName("name", s.Name), s.checkDetails(), s.checkTraits(), s.checkPools(), s.Health.check(),
		InRange("xp_earned", s.XPEarned, 0, maxXP), InRange("xp", s.XP, 0, s.XPEarned), s.checkEffects(),
		InRange("armor", s.Armor, 0, maxArmor), s.checkTallies(), s.Turn.check(),
		checkDomitorGeneration(s.DomitorGeneration),
	)
}

func (s *Sheet) checkDetails() error {
	for _, detail := range slices.Sorted(maps.Keys(s.Details)) {
		value, limit := s.Details[detail], MaxLine
		if detail == "notes" {
			limit = MaxNotes
		}
		if !slices.Contains(s.Line.Details(), detail) {
			return s.noSuchField(detail)
		}
		if options := choices[detail]; options != nil && !slices.Contains(options, value) {
			return notOneOf(detail, value, options)
		}
		if err := CheckText(detail, value, limit); err != nil {
			return err
		}
	}
	return nil
}

func (s *Sheet) checkTraits() error {
	for _, group := range slices.Sorted(maps.Keys(s.Traits)) {
		if !slices.Contains(s.Line.Groups(), group) {
			return s.noSuchField(string(group))
		}
		if len(s.Traits[group]) > maxTraits {
			return LimitReached.Errorf("A sheet holds at most %d %s.", maxTraits, group.Plural()).
				Advising("Set one to null to remove it.")
		}
		for _, name := range slices.Sorted(maps.Keys(s.Traits[group])) {
			if !group.Open() && !slices.Contains(slices.Concat(s.Line.Known(group), s.Line.optional(group)), name) {
				return s.noSuchField(name)
			}
			if group != Gift && name != Key(name) {
				return Misused(group.Plural(), "write '%s' as '%s'", Clip(name, MaxName), Clip(Key(name), MaxName))
			}
			low, high := bounds(group, name)
			if err := cmp.Or(CheckName(group.Plural(), name), InRange(name, s.Traits[group][name], low, high)); err != nil {
				return err
			}
		}
	}
	for _, group := range s.Line.Groups() {
		for _, name := range s.Line.Known(group) {
			if _, ok := s.Traits[group][name]; !ok && !group.sparse() {
				return Invalid("traits", "%s %s is missing", group, name)
			}
		}
	}
	return nil
}
