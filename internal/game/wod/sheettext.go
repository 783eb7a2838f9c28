package wod

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gametable-mcp/gametable/internal/game/wod/chronicle"
	"github.com/gametable-mcp/gametable/internal/game/wod/rules"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
)

// lineage is a sheet's clan, tribe, tradition or kith.
func lineage(s *rules.Sheet) string {
	return cmp.Or(s.Details["clan"], s.Details["tribe"], s.Details["tradition"], s.Details["kith"])
}

// headline is a sheet in one line.
func headline(c *chronicle.Character) string {
	text := fmt.Sprintf("%s, %s", c, c.Line)
	for _, part := range []string{lineage(&c.Sheet), c.Details["concept"]} {
		if part != "" {
			text += ", " + part
		}
	}
	if c.Health.Wounds() > 0 || c.Health.Down() {
		text += " [" + c.Health.Status() + "]"
	}
	if c.Retired {
		text += " [retired]"
	}
	return text
}

func characterText(c *chronicle.Character) string {
	title := fmt.Sprintf("%s, %s", c, c.Line)
	if c.Template != "" {
		title += ", from template " + c.Template
	}
	if c.Retired {
		title += ", retired"
	}
	text := title + "\n" + sheetText(&c.Sheet)
	if c.CharacterID != 0 {
		text += fmt.Sprintf("\nXP: %d unspent, %d earned", c.XP, c.XPEarned)
	}
	return text
}

// sheetText lays a sheet out from top to bottom as the printed ones do.
func sheetText(s *rules.Sheet) string {
	var lines []string
	add := func(separator string, parts ...string) {
		if len(parts) > 0 {
			lines = append(lines, strings.Join(parts, separator))
		}
	}
	add(" | ", detailsText(s)...)
	for row, name := range []string{"Physical", "Social", "Mental"} {
		add(": ", name, strings.Join(contract.Each(rules.Attributes[3*row:3*row+3], func(a string) string { return attributeText(s, a) }), ", "))
	}
	for _, group := range s.Line.Groups() {
		if group != rules.Attribute && group != rules.Core && (group != rules.Discipline || s.Line != rules.Mortal || s.Ghoul()) {
			add(": ", rules.Title(group.Plural()), cmp.Or(strings.Join(contract.Each(s.Listed(group), traitText), ", "), "none"))
		}
	}
	add(" | ", ratingsText(s)...)
	add(" | ", contract.Each(s.Resources(), s.Gauge)...)
	add(": ", "Health", s.Health.String())
	for _, effect := range s.Effects {
		add(": ", "Effect", effect.String())
	}
	for _, tally := range s.Tallies {
		add(": ", "Extended roll", tally.String())
	}
	if notes := s.Details["notes"]; notes != "" {
		add(": ", "Notes", notes)
	}
	return strings.Join(lines, "\n")
}

func detailsText(s *rules.Sheet) (parts []string) {
	for _, detail := range s.Line.Details() {
		value := s.Details[detail]
		if detail == "affinity" {
			value = rules.Title(s.Affinity())
		}
		if value != "" && detail != "notes" {
			parts = append(parts, rules.Title(detail)+": "+value)
		}
	}
	return parts
}

// ratingsText shows what stands alone and is not the measure of a pool.
func ratingsText(s *rules.Sheet) (parts []string) {
	for _, rating := range s.Listed(rules.Core) {
		if !slices.Contains(s.Line.Resources(), rules.Resource(rating.Name)) {
			parts = append(parts, fmt.Sprintf("%s: %d", rating.Title(), rating.Dots))
		}
	}
	switch s.Line {
	case rules.Vampire:
		parts = append(parts, fmt.Sprintf("Blood per turn: %d", rules.GenerationLimits(s.Rating("generation")).BloodPerTurn))
		if s.Hungry() {
			parts = append(parts, "Hungry")
		}
	case rules.Mortal:
		if s.Ghoul() {
			parts = append(parts, "Ghoul")
		}
		if s.DomitorGeneration != 0 {
			parts = append(parts, fmt.Sprintf("Domitor's generation: %d", s.DomitorGeneration))
		}
	case rules.Werewolf:
		parts = append(parts, "Form: "+string(s.Form))
	}
	if s.Armor > 0 {
		parts = append(parts, fmt.Sprintf("Armor: %d", s.Armor))
	}
	return parts
}

func attributeText(s *rules.Sheet, name string) string {
	dots := s.Traits[rules.Attribute][name]
	if now := s.Attribute(name); now != dots {
		return fmt.Sprintf("%s %d (now %d)", rules.Title(name), dots, now)
	}
	return fmt.Sprintf("%s %d", rules.Title(name), dots)
}

func traitText(t rules.Trait) string {
	if t.Group == rules.Gift {
		return fmt.Sprintf("%s (level %d)", t.Title(), t.Dots)
	}
	return fmt.Sprintf("%s %d", t.Title(), t.Dots)
}
