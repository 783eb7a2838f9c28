package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A Budget is the dots that a starting character of a line has to spend.
type Budget struct {
	// Attributes and Abilities are shared among three columns, in any order.
	Attributes, Abilities [3]int
	Backgrounds, Freebies int
}

// Budget returns the line's.
func (l Line) Budget() Budget {
	budget := Budget{[3]int{7, 5, 3}, [3]int{13, 9, 5}, 5, 15}
	if l == Mortal {
		return Budget{[3]int{6, 4, 3}, [3]int{11, 7, 4}, 5, 21}
	}
	if l == Mage {
		budget.Backgrounds = 7
	}
	return budget
}

const (
	// freeAbilityDots is the most of one Ability that comes without freebie points.
	freeAbilityDots = 3
	maxFlawPoints   = 7
	// A vampire starts at plainGeneration, and five dots of background bring eldestGeneration.
	plainGeneration, eldestGeneration = 13, 8
)

// A Part is one step of creation: its dots, how many come free, and the freebie points that the rest cost.
type Part struct {
	Name                   string
	Dots, Budget, Freebies int
}

// An Audit is a sheet counted against its line's [Budget].
type Audit struct {
	Parts           []Part
	Spent, Freebies int
	// Problems are what the book doesn't allow, and Unspent what is still to be placed.
	Problems, Unspent []string
}

// ByTheBook reports whether the sheet is a finished starting character.
func (a Audit) ByTheBook() bool { return len(a.Problems)+len(a.Unspent) == 0 }

// Audit counts the sheet as a starting character, in the reading that costs it least.
func (s *Sheet) Audit() Audit {
	budget := s.Line.Budget()
	a := auditor{Sheet: s, report: Audit{Freebies: budget.Freebies}}
	a.attributes(budget.Attributes)
	a.abilities(budget.Abilities)
	backgrounds := a.dots(Background)
	if s.Line == Vampire {
		backgrounds += max(0, plainGeneration-s.Rating("generation"))
	}
	a.part("Backgrounds", backgrounds, budget.Backgrounds, 1)
	map[Line]func(){Vampire: a.vampire, Werewolf: a.werewolf, Mage: a.mage, Changeling: a.changeling, Mortal: a.mortal}[s.Line]()
	a.meritsAndFlaws()
	a.ceilings()
	if spent := s.XPEarned - s.XP; spent > 0 {
		a.problem("%d XP has been spent, and what it bought is counted here as freebie points", spent)
	}
	if left := a.report.Freebies - a.report.Spent; left < 0 {
		a.problem("%s too many", Plural(-left, "freebie point", "freebie points"))
	} else if left > 0 {
		a.report.Unspent = append(a.report.Unspent, Plural(left, "freebie point", "freebie points"))
	}
	return a.report
}

type auditor struct {
	*Sheet
	report Audit
}

func (a *auditor) problem(format string, args ...any) {
	a.report.Problems = append(a.report.Problems, fmt.Sprintf(format, args...))
}

func (a *auditor) add(part Part) {
	a.report.Parts, a.report.Spent = append(a.report.Parts, part), a.report.Spent+part.Freebies
}

// part counts dots against a budget, and charges price for each one over.
func (a *auditor) part(name string, dots, budget, price int) {
	if dots+budget > 0 {
		a.add(Part{name, dots, budget, max(0, dots-budget) * price})
	}
	if dots < budget {
		a.report.Unspent = append(a.report.Unspent, Plural(budget-dots, "dot", "dots")+" of "+name)
	}
}

func (a *auditor) dots(group Group) (sum int) {
	for _, trait := range a.Listed(group) {
		sum += trait.Dots
	}
	return sum
}

func (a *auditor) choose(details ...string) {
	for _, detail := range details {
		if a.Details[detail] == "" {
			a.report.Unspent = append(a.report.Unspent, "a choice of "+detail)
		}
	}
}

// shareOut gives the largest budget to the fullest column, and so on down.
func shareOut(dots, budgets [3]int) (shares [3]int) {
	order := []int{0, 1, 2}
	slices.SortStableFunc(order, func(x, y int) int { return dots[y] - dots[x] })
	for rank, column := range order {
		shares[column] = budgets[rank]
	}
	return shares
}

func (a *auditor) attributes(budgets [3]int) {
	var dots [3]int
	for i, name := range Attributes {
		rating := a.Traits[Attribute][name]
		dots[i/3] += max(0, rating-1)
		if hideous := name == "appearance" && a.hideous(); hideous && rating > 0 {
			a.problem("a %s has Appearance 0", a.Details["clan"])
		} else if !hideous && rating == 0 {
			a.problem("%s starts at 1", Title(name))
		}
	}
	for i, budget := range shareOut(dots, budgets) {
		a.part([]string{"Physical", "Social", "Mental"}[i]+" Attributes", dots[i], budget, 5)
	}
}

func (a *auditor) abilities(budgets [3]int) {
	var dots [3]int
	var own, high int
	columns := a.Line.Abilities()
	for _, trait := range a.Listed(Ability) {
		free := min(trait.Dots, freeAbilityDots)
		high += trait.Dots - free
		if i := slices.IndexFunc(columns[:], func(names []string) bool { return slices.Contains(names, trait.Name) }); i >= 0 {
			dots[i] += free
		} else {
			own += free
		}
	}
	for i, budget := range shareOut(dots, budgets) {
		// An Ability of the table's own goes wherever there is room.
		room := min(own, max(0, budget-dots[i]))
		own -= room
		a.part(Title(AbilityKinds[i]), dots[i]+room, budget, 2)
	}
	a.part("Abilities of your own", own, 0, 2)
	a.part("Ability dots above 3", high, 0, 2)
}

func (a *auditor) vampire() {
	a.choose("clan")
	var inClan, outside int
	for _, trait := range a.Listed(Discipline) {
		if own := clanDisciplines[a.Details["clan"]]; own == "" || slices.Contains(strings.Fields(own), trait.Name) {
			inClan += trait.Dots
		} else {
			outside += trait.Dots
		}
	}
	a.part("clan Disciplines", inClan, 3, 7)
	a.part("Disciplines outside the clan", outside, 0, 7)
	if generation := a.Rating("generation"); generation < eldestGeneration {
		a.problem("generation %d is out of reach: five dots of background give the %dth", generation, eldestGeneration)
	}
	a.virtues()
}

func (a *auditor) mortal() {
	if a.Ghoul() {
		a.part("Disciplines", a.dots(Discipline), 2, 10)
	}
	a.virtues()
}

// virtues counts them, and Humanity and Willpower, which follow from them.
func (a *auditor) virtues() {
	dots, onPath := 0, false
	for _, virtue := range a.Listed(Virtue) {
		if dots += virtue.Dots; isPathVirtue(virtue.Name) {
			onPath = true // its first dot is not free
		} else if dots--; virtue.Dots == 0 {
			dots++
			a.problem("%s starts at 1", virtue.Title())
		}
	}
	const budget = 7
	a.part("Virtues", dots, budget, 2)
	conscience, control := a.Virtue("conscience"), a.Virtue("self_control")
	humanity := conscience.Dots + control.Dots
	if onPath {
		if humanity = min(humanity, 5); a.Rating("humanity") > 5 {
			a.problem("a Path starts no higher than 5")
		}
		if a.Rating("willpower") < 5 {
			a.problem("a Path needs Willpower 5")
		}
	}
	// Virtues bought with freebie points raise neither.
	bought := max(0, dots-budget)
	a.rating("humanity", humanity, bought, 2, conscience.Title()+" + "+control.Title())
	a.rating("willpower", a.Virtue("courage").Dots, bought, 1, "Courage")
}

// rating counts one that starts at base, or up to slack below, and costs price for each dot more.
func (a *auditor) rating(name string, base, slack, price int, source string) {
	dots := a.Rating(name)
	if dots < base-slack {
		a.problem("%s is %d, but starts at %d from %s", Title(name), dots, base, source)
	}
	a.add(Part{Title(name), dots, base, max(0, dots-base) * price})
}

func (a *auditor) werewolf() {
	a.choose("breed", "auspice", "tribe")
	gifts := a.Listed(Gift)
	a.part("Gifts", len(gifts), 3, 7)
	for _, gift := range gifts {
		if gift.Dots > 1 {
			a.problem("%s is a level %d Gift, and a cub starts with level 1", gift.Name, gift.Dots)
		} else if a.outsideGift(gift.Name) {
			a.problem("%s is not known as a Gift of this breed, auspice or tribe", gift.Name)
		}
	}
	if a.part("Renown", a.dots(Renown), 3, 0); a.dots(Renown) > 3 || a.Rating("rank") > 1 {
		a.problem("a werewolf starts at rank 1, with 3 dots of Renown")
	}
	a.rating("rage", cmp.Or(auspiceRage[a.Details["auspice"]], a.Rating("rage")), 0, 1, "auspice")
	a.rating("gnosis", cmp.Or(breedGnosis[a.Details["breed"]], a.Rating("gnosis")), 0, 2, "breed")
	a.rating("willpower", cmp.Or(a.lineageWillpower(), a.Rating("willpower")), 0, 1, "tribe")
}

func (a *auditor) mage() {
	a.choose("tradition")
	a.part("Spheres", a.dots(Sphere), 6, 7)
	arete := a.Rating("arete")
	if arete > 3 {
		a.problem("Arete starts no higher than 3")
	}
	for _, sphere := range a.Listed(Sphere) {
		if sphere.Dots > arete {
			a.problem("%s %d is above Arete %d", sphere.Title(), sphere.Dots, arete)
		}
	}
	a.rating("arete", 1, 0, 4, "the Awakening")
	a.rating("willpower", 5, 0, 1, "the Awakening")
}

func (a *auditor) changeling() {
	a.choose("kith", "seeming")
	a.part("Arts", a.dots(Art), 3, 5)
	a.part("Realms", a.dots(Realm), 5, 2)
	// A childling has a fifth dot of Glamour, a grump one of Willpower, and a wilder either.
	glamour, willpower := 4, 4
	switch seeming := a.Details["seeming"]; {
	case seeming == "Childling", seeming != "Grump" && a.Rating("glamour") > glamour:
		glamour++
	case seeming == "Grump", a.Rating("willpower") > willpower:
		willpower++
	default:
		a.report.Unspent = append(a.report.Unspent, "1 dot of Glamour or Willpower")
	}
	a.rating("glamour", glamour, 0, 3, "seeming")
	a.rating("willpower", willpower, 0, 1, "seeming")
}

func (a *auditor) meritsAndFlaws() {
	points := func(detail string) (sum int) {
		for _, entry := range entries(a.Details[detail]) {
			name, n := splitPoints(entry)
			if sum += n; n == 0 {
				a.problem(`%s has no points to count: write "%s (2)"`, name, name)
			}
		}
		return sum
	}
	a.part("Merits", points("merits"), 0, 1)
	if flaws := points("flaws"); flaws > 0 {
		a.add(Part{"Flaws", flaws, 0, -min(flaws, maxFlawPoints)})
		if flaws > maxFlawPoints {
			a.problem("flaws give back at most %d points, not %d", maxFlawPoints, flaws)
		}
	}
}

func (a *auditor) ceilings() {
	for _, group := range a.Line.Groups() {
		for _, trait := range a.Listed(group) {
			most := a.ceiling(trait)
			if group == Discipline {
				most = a.disciplineLimit()
			}
			if group != Core && group != Gift && trait.Dots > most {
				a.problem("%s %d is above the limit of %d", trait.Title(), trait.Dots, most)
			}
		}
	}
}
