package wod

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/gametable-mcp/gametable/gen/wodapi"
	"github.com/gametable-mcp/gametable/internal/game/wod/bestiary"
	"github.com/gametable-mcp/gametable/internal/game/wod/chronicle"
	"github.com/gametable-mcp/gametable/internal/game/wod/rules"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
)

func (h *handler) CreateCharacter(ctx context.Context, in *wodapi.CreateCharacterInput) (contract.Reply[wodapi.SheetResult], error) {
	return change(ctx, h, in.Chronicle, in.ExpectedVersion, func(e *chronicle.Edit, out *wodapi.SheetResult) (string, error) {
		fields, err := startingFields(in)
		if err != nil {
			return "", err
		}
		sheet, err := newCharacter(e.Set, in, fields)
		if err != nil {
			return "", err
		}
		text, err := introduce(e, &chronicle.Character{Who: chronicle.Who{CharacterID: chronicle.NextID(&e.Last.Character)}, Sheet: *sheet}, out)
		audit := sheet.Audit()
		out.CreationCheck = new(auditView(audit))
		return text + "\n" + auditSummary(audit), err
	})
}

// startingFields joins the arguments that are sheet fields to the rest of the traits.
func startingFields(in *wodapi.CreateCharacterInput) (rules.Fields, error) {
	fields, err := decodeFields(in.Traits)
	if err != nil {
		return nil, err
	}
	for field, text := range map[string]string{
		"concept": in.Concept, "clan": in.Clan, "breed": in.Breed, "auspice": in.Auspice, "tribe": in.Tribe,
		"tradition": in.Tradition, "kith": in.Kith, "seeming": in.Seeming,
	} {
		if text != "" {
			fields[field], _ = json.Marshal(text) // a string always encodes
		}
	}
	for field, dots := range map[string]*int{
		"strength": in.Strength, "dexterity": in.Dexterity, "stamina": in.Stamina,
		"charisma": in.Charisma, "manipulation": in.Manipulation, "appearance": in.Appearance,
		"perception": in.Perception, "intelligence": in.Intelligence, "wits": in.Wits, "willpower": in.Willpower,
		"humanity": in.Humanity, "rage": in.Rage, "gnosis": in.Gnosis, "arete": in.Arete, "glamour": in.Glamour, "banality": in.Banality,
	} {
		if dots != nil {
			fields[field] = fmt.Append(nil, *dots)
		}
	}
	if in.Generation != 0 {
		fields["generation"] = fmt.Append(nil, in.Generation)
	}
	return fields, nil
}

func decodeFields(object json.RawMessage) (rules.Fields, error) {
	fields := rules.Fields{}
	if len(object) == 0 {
		return fields, nil
	}
	return fields, json.Unmarshal(object, &fields)
}

func introduce(e *chronicle.Edit, c *chronicle.Character, out *wodapi.SheetResult) (string, error) {
	err := e.Save(c)
	*out = sheetView(stamp(e), e.Set, c)
	return "Created " + characterText(c), err
}

func (h *handler) CreateAntagonist(ctx context.Context, in *wodapi.CreateAntagonistInput) (contract.Reply[wodapi.SheetResult], error) {
	return change(ctx, h, in.Chronicle, in.ExpectedVersion, func(e *chronicle.Edit, out *wodapi.SheetResult) (string, error) {
		fields, err := decodeFields(in.Traits)
		if err != nil {
			return "", err
		}
		sheet, template, err := antagonistSheet(e.Set, in, fields)
		if err != nil {
			return "", err
		}
		return introduce(e, &chronicle.Character{Who: chronicle.Who{NPCID: chronicle.NextID(&e.Last.NPC)}, Sheet: *sheet, Template: template}, out)
	})
}

func antagonistSheet(set rules.Set, in *wodapi.CreateAntagonistInput, fields rules.Fields) (sheet *rules.Sheet, templateKey string, err error) {
	line := rules.Line(in.GameLine)
	if in.Template == "" {
		if line == "" {
			return nil, "", missing("template", "Or give a game_line for a blank sheet.")
		}
		sheet, err = set.NewSheet(in.Name, line, fields)
		return sheet, "", err
	}
	template, err := bestiary.Find(in.Template)
	if err != nil {
		return nil, "", err
	}
	if line != "" && line != template.Line {
		return nil, "", rules.Misused("game_line", "template %s is a %s, so leave game_line out or choose another template", template.Key(), template.Line)
	}
	sheet, err = template.Sheet(in.Name, fields)
	return sheet, template.Key(), err
}

func (h *handler) GetCharacter(ctx context.Context, in *wodapi.GetCharacterInput) (contract.Reply[wodapi.SheetResult], error) {
	return h.showSheet(ctx, in.Chronicle, in.AtVersion, chronicle.Who{CharacterID: in.CharacterID})
}

func (h *handler) GetAntagonist(ctx context.Context, in *wodapi.GetAntagonistInput) (contract.Reply[wodapi.SheetResult], error) {
	return h.showSheet(ctx, in.Chronicle, in.AtVersion, chronicle.Who{NPCID: in.NPCID})
}

func (h *handler) showSheet(ctx context.Context, name string, at int, who chronicle.Who) (contract.Reply[wodapi.SheetResult], error) {
	return read(ctx, h, name, at, func(b *chronicle.Book, out *wodapi.SheetResult) (string, error) {
		c, err := b.Character(who)
		if err != nil {
			return "", err
		}
		return showTo(b, c, out), nil
	})
}

// showTo gives the book's reader a sheet that they may read.
func showTo(b *chronicle.Book, c *chronicle.Character, out *wodapi.SheetResult) string {
	if b.ForPlayer() {
		c.Tallies = slices.DeleteFunc(c.Tallies, func(t rules.Tally) bool { return t.Secret })
	}
	*out = sheetView(bookStamp(b), b.Set, c)
	return characterText(c)
}

func (h *handler) GetCharacterByName(ctx context.Context, in *wodapi.GetCharacterByNameInput) (contract.Reply[wodapi.SheetResult], error) {
	return read(ctx, h, in.Chronicle, 0, func(b *chronicle.Book, out *wodapi.SheetResult) (string, error) {
		c, err := b.Named(in.Name)
		if err != nil {
			return "", err
		}
		return showTo(b, c, out), nil
	})
}

func (h *handler) UpdateCharacter(ctx context.Context, in *wodapi.UpdateCharacterInput) (contract.Reply[wodapi.UpdateResult], error) {
	return change(ctx, h, in.Chronicle, in.ExpectedVersion, updateSheet(chronicle.Who{CharacterID: in.CharacterID}, in.Updates))
}

func (h *handler) UpdateAntagonist(ctx context.Context, in *wodapi.UpdateAntagonistInput) (contract.Reply[wodapi.UpdateResult], error) {
	return change(ctx, h, in.Chronicle, in.ExpectedVersion, updateSheet(chronicle.Who{NPCID: in.NPCID}, in.Updates))
}

func updateSheet(who chronicle.Who, updates json.RawMessage) func(*chronicle.Edit, *wodapi.UpdateResult) (string, error) {
	return func(e *chronicle.Edit, out *wodapi.UpdateResult) (string, error) {
		fields, err := decodeFields(updates)
		if err != nil {
			return "", err
		}
		if len(fields) == 0 {
			return "", rules.Misused("updates", `it is empty; give fields such as {"strength": 3}`)
		}
		c, err := e.Character(who)
		if err != nil {
			return "", err
		}
		oldName := c.Name
		changes, err := e.Set.Update(&c.Sheet, fields)
		if err != nil {
			return "", err
		}
		err = cmp.Or(e.Save(c), renameInScenes(e, c, oldName))
		*out = wodapi.UpdateResult{Stamp: stamp(e), Who: whoView(c), Changes: changes}
		return fmt.Sprintf("Updated %s: %s.", c, cmp.Or(strings.Join(changes, ", "), "the sheet already had those values")), err
	}
}

func (h *handler) ListCharacters(ctx context.Context, in *wodapi.ListCharactersInput) (contract.Reply[wodapi.ListCharactersOutput], error) {
	return read(ctx, h, in.Chronicle, 0, func(b *chronicle.Book, out *wodapi.ListCharactersOutput) (string, error) {
		characters, next, err := b.Characters(chronicle.Page{Limit: in.Limit, Cursor: in.Cursor}, in.IncludeRetired)
		*out = wodapi.ListCharactersOutput{Stamp: bookStamp(b), Characters: contract.Each(characters, summaryView), NextCursor: next}
		return listing("Characters:", "No characters. Add one with create_character.", contract.Each(characters, headline), next), err
	})
}

func (h *handler) ListAntagonists(ctx context.Context, in *wodapi.ListAntagonistsInput) (contract.Reply[wodapi.ListAntagonistsOutput], error) {
	return read(ctx, h, in.Chronicle, 0, func(b *chronicle.Book, out *wodapi.ListAntagonistsOutput) (string, error) {
		antagonists, next, err := b.Antagonists(chronicle.Page{Limit: in.Limit, Cursor: in.Cursor})
		*out = wodapi.ListAntagonistsOutput{Stamp: bookStamp(b), Antagonists: contract.Each(antagonists, summaryView), NextCursor: next}
		return listing("Antagonists:", "No antagonists. Add one with create_antagonist.", contract.Each(antagonists, headline), next), err
	})
}

func (h *handler) RemoveAntagonist(ctx context.Context, in *wodapi.RemoveAntagonistInput) (contract.Reply[wodapi.RemoveAntagonistOutput], error) {
	return change(ctx, h, in.Chronicle, in.ExpectedVersion, func(e *chronicle.Edit, out *wodapi.RemoveAntagonistOutput) (string, error) {
		c, err := e.Character(chronicle.Who{NPCID: in.NPCID})
		if err != nil {
			return "", err
		}
		left, err := leaveScenes(e, c.Who)
		err = cmp.Or(err, e.Remove(c))
		*out = wodapi.RemoveAntagonistOutput{Stamp: stamp(e), Who: whoView(c), Departure: left.Departure}
		return fmt.Sprintf("Removed %s.%s", c, left.text), err
	})
}

func (h *handler) WodRetireCharacter(ctx context.Context, in *wodapi.WodRetireCharacterInput) (contract.Reply[wodapi.WodRetireCharacterOutput], error) {
	return change(ctx, h, in.Chronicle, in.ExpectedVersion, func(e *chronicle.Edit, out *wodapi.WodRetireCharacterOutput) (string, error) {
		c, err := e.Character(chronicle.Who{CharacterID: in.CharacterID})
		if err != nil {
			return "", err
		}
		var left departure
		text := fmt.Sprintf("%s is in play", c)
		if c.Retired = !in.Restore; c.Retired {
			left, err = leaveScenes(e, c.Who)
			text = fmt.Sprintf("%s is retired", c)
		}
		if in.Reason != "" {
			text += ": " + strings.TrimSuffix(in.Reason, ".")
		}
		err = cmp.Or(err, e.Save(c))
		*out = wodapi.WodRetireCharacterOutput{Stamp: stamp(e), Who: whoView(c), Retired: c.Retired, Departure: left.Departure}
		return text + "." + left.text, err
	})
}
