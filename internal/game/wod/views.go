package wod

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"

	"github.com/gametable-mcp/gametable/gen/wodapi"
	"github.com/gametable-mcp/gametable/internal/game/wod/chronicle"
	"github.com/gametable-mcp/gametable/internal/game/wod/rules"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
)

func whoView(c *chronicle.Character) wodapi.Who {
	return wodapi.Who{Name: c.Name, CharacterID: c.CharacterID, NPCID: c.NPCID}
}

func healthView(h rules.Health) wodapi.Health {
	return wodapi.Health{HealthTrack: h.Track(), Status: h.Status(), WoundPenalty: h.Penalty()}
}

func gaugeView(c *chronicle.Character, r rules.Resource) wodapi.Gauge {
	return wodapi.Gauge{ResourceName: string(r), Current: c.Pools[r], Max: c.Capacity(r)}
}

func attributesView(dots func(name string) int) wodapi.Attributes {
	return wodapi.Attributes{
		Strength: dots("strength"), Dexterity: dots("dexterity"), Stamina: dots("stamina"),
		Charisma: dots("charisma"), Manipulation: dots("manipulation"), Appearance: dots("appearance"),
		Perception: dots("perception"), Intelligence: dots("intelligence"), Wits: dots("wits"),
	}
}

func effectView(e rules.Effect) wodapi.Effect {
	view := wodapi.Effect{
		EffectID: e.ID, EffectName: e.Name, Description: e.Description,
		DurationType: wodapi.DurationType(e.Duration), DurationValue: e.Remaining,
	}
	if len(e.Mechanics) > 0 {
		view.MechanicalEffect, _ = json.Marshal(e.Mechanics) // it was decoded from JSON
	}
	return view
}

func tallyView(t rules.Tally) wodapi.Tally {
	return wodapi.Tally{Name: t.Name, Successes: t.Successes, Goal: t.Goal, Rolls: t.Rolls, Secret: t.Secret}
}

func sheetURI(chronicleName string, who chronicle.Who) string {
	if who.NPCID != 0 {
		return wodapi.AntagonistURI(wodapi.AntagonistParams{Chronicle: chronicleName, NPCID: strconv.Itoa(who.NPCID)})
	}
	return wodapi.CharacterURI(wodapi.CharacterParams{Chronicle: chronicleName, CharacterID: strconv.Itoa(who.CharacterID)})
}

func sheetView(at wodapi.Stamp, set rules.Set, c *chronicle.Character) wodapi.SheetResult {
	d := c.Details
	group := func(g rules.Group) map[string]int { return maps.Clone(c.Traits[g]) }
	rating := func(name string) *int { return present(c.Traits[rules.Core], name) }
	points := func(r rules.Resource) *int {
		if !slices.Contains(c.Resources(), r) {
			return nil
		}
		return new(c.Pools[r])
	}
	sheet := wodapi.Sheet{
		Who: whoView(c), Health: healthView(c.Health), URI: sheetURI(at.Chronicle, c.Who),
		GameLine: wodapi.GameLine(c.Line), Template: c.Template, Retired: c.Retired, Form: wodapi.Form(c.Form),

		Concept: d["concept"], Nature: d["nature"], Demeanor: d["demeanor"], Player: d["player"], Notes: d["notes"],
		Specialties: d["specialties"], Merits: d["merits"], Flaws: d["flaws"],
		Clan: d["clan"], Bloodline: d["bloodline"], Sect: d["sect"], Sire: d["sire"], Path: d["path"], Domitor: d["domitor"],
		Breed: d["breed"], Auspice: d["auspice"], Tribe: d["tribe"], Pack: d["pack"],
		Tradition: d["tradition"], Essence: d["essence"], Affinity: c.Affinity(), Paradigm: d["paradigm"],
		Kith: d["kith"], Seeming: d["seeming"], Court: d["court"], House: d["house"], Legacies: d["legacies"],

		Attributes: attributesView(func(name string) int { return c.Traits[rules.Attribute][name] }),
		Abilities:  group(rules.Ability), Backgrounds: group(rules.Background), Disciplines: group(rules.Discipline),
		Virtues: group(rules.Virtue), Gifts: group(rules.Gift), Renown: group(rules.Renown),
		Spheres: group(rules.Sphere), Arts: group(rules.Art), Realms: group(rules.Realm),

		Willpower: c.Rating("willpower"), WillpowerCurrent: c.Pools[rules.Willpower],
		Generation: rating("generation"), Humanity: rating("humanity"), BloodCurrent: points(rules.Blood),
		Rage: rating("rage"), RageCurrent: points(rules.Rage), Gnosis: rating("gnosis"), GnosisCurrent: points(rules.Gnosis), Rank: rating("rank"),
		Arete: rating("arete"), QuintessenceCurrent: points(rules.Quintessence), ParadoxCurrent: points(rules.Paradox),
		Glamour: rating("glamour"), GlamourCurrent: points(rules.Glamour), Banality: rating("banality"), BanalityCurrent: points(rules.Banality),
		NightmareCurrent: points(rules.Nightmare), Hungry: c.Hungry(), Ghoul: c.Ghoul(), DomitorGeneration: c.DomitorGeneration, Armor: c.Armor,

		Effects: contract.Each(c.Effects, effectView),
		HealthBoxes: contract.Each(c.Health.Boxes(), func(box rules.Box) wodapi.HealthBox {
			return wodapi.HealthBox{Level: box.Level, Penalty: box.Penalty, Damage: wodapi.DamageType(box.Damage)}
		}),
	}
	for _, tally := range c.Tallies {
		sheet.Tallies = append(sheet.Tallies, tallyView(tally))
	}
	if current := attributesView(c.Attribute); current != sheet.Attributes {
		sheet.CurrentAttributes = &current
	}
	if c.Line == rules.Vampire || c.Ghoul() {
		limits := rules.GenerationLimits(c.Rating("generation"))
		sheet.BloodMax, sheet.BloodPerTurn = new(set.BloodCapacity(&c.Sheet)), &limits.BloodPerTurn
	}
	if c.CharacterID != 0 {
		sheet.XP, sheet.XPEarned = new(c.XP), new(c.XPEarned)
	}
	return wodapi.SheetResult{Stamp: at, Sheet: sheet}
}

// present returns a number that the sheet's line has, or nil.
func present[K comparable](numbers map[K]int, key K) *int {
	if n, ok := numbers[key]; ok {
		return &n
	}
	return nil
}

func summaryView(c *chronicle.Character) wodapi.Summary {
	return wodapi.Summary{
		Who: whoView(c), GameLine: wodapi.GameLine(c.Line), Type: lineage(&c.Sheet), Template: c.Template,
		Concept: c.Details["concept"], Status: c.Health.Status(), Retired: c.Retired,
	}
}
