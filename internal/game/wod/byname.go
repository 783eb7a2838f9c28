package wod

import (
	"context"
	"encoding/json"
	"errors"
	"strconv"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gametable-mcp/gametable/gen/wodapi"
	"github.com/gametable-mcp/gametable/internal/game/wod/chronicle"
	"github.com/gametable-mcp/gametable/internal/game/wod/rules"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
)

// arguments are a tool's, or those of one entry in a list.
type arguments map[string]json.RawMessage

// takingNames lets a sheet's name stand wherever a tool takes its id.
// Only a call that was refused for its arguments, and so did nothing, is read for names.
func (h *handler) takingNames(call mcp.ToolHandler) mcp.ToolHandler {
	return func(ctx context.Context, req *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		result, refused := call(ctx, req)
		var given arguments
		if !contract.IsError(refused, contract.InvalidArguments) || json.Unmarshal(req.Params.Arguments, &given) != nil {
			return result, refused
		}
		book, err := h.open(ctx, given.text("chronicle"))
		if err != nil {
			return nil, refused
		}
		switch changed, err := given.identify(book); {
		case err != nil:
			return nil, notAName(refused, refusal(err))
		case !changed:
			return nil, refused
		}
		again, params := *req, *req.Params
		params.Arguments, _ = json.Marshal(given) // they were just decoded
		again.Params = &params
		return call(ctx, &again)
	}
}

// notAName adds to the refusal of an id why it is no sheet's name either.
func notAName(refused, why error) error {
	if unknown, ok := errors.AsType[*contract.Error](why); ok {
		return contract.Advise(refused, "A sheet's name would do too. "+unknown.Message)
	}
	return why
}

// text returns an argument that is a string, and "" for any other.
func (a arguments) text(field string) (text string) {
	_ = json.Unmarshal(a[field], &text)
	return strings.TrimSpace(text)
}

// identify replaces names by ids, also in the entries of lists.
func (a arguments) identify(b *chronicle.Book) (changed bool, _ error) {
	for field, value := range a {
		var entries []arguments
		if json.Unmarshal(value, &entries) == nil {
			for _, entry := range entries {
				entryChanged, err := entry.identify(b)
				if err != nil {
					return false, err
				}
				changed = changed || entryChanged
			}
			a[field], _ = json.Marshal(entries) // they were just decoded
			continue
		}
		name := a.text(field)
		if _, notNumber := strconv.Atoi(name); name == "" || notNumber == nil {
			continue
		}
		who, err := a.sheetFor(b, field, name)
		if err != nil {
			return false, err
		}
		if who != (chronicle.Who{}) {
			a[field], changed = strconv.AppendInt(nil, int64(max(who.CharacterID, who.NPCID)), 10), true
		}
	}
	return changed, nil
}

// sheetFor returns the sheet that a name means in a field, or the zero Who if the field is no sheet's id.
func (a arguments) sheetFor(b *chronicle.Book, field, name string) (chronicle.Who, error) {
	switch key := strings.ReplaceAll(strings.ToLower(field), "_", ""); {
	case strings.HasSuffix(key, "characterid"):
		return characterNamed(b, name)
	case strings.HasSuffix(key, "npcid"):
		return antagonistNamed(b, name)
	case key == "targetid":
		return a.targetNamed(b, name)
	}
	return chronicle.Who{}, nil
}

// targetNamed also fills in the target's type, if that is left out and only one sheet has the name.
func (a arguments) targetNamed(b *chronicle.Book, name string) (chronicle.Who, error) {
	const typeField = "target_type"
	if given := a.text(typeField); strings.EqualFold(given, string(wodapi.TargetTypeCharacter)) {
		return characterNamed(b, name)
	} else if given != "" {
		return antagonistNamed(b, name)
	}
	character, noCharacter := characterNamed(b, name)
	antagonist, noAntagonist := antagonistNamed(b, name)
	switch {
	case noCharacter == nil && noAntagonist == nil:
		return character, missing(typeField, "A character and an antagonist have that name: say character or npc.")
	case noAntagonist == nil:
		a[typeField] = strconv.AppendQuote(nil, string(wodapi.TargetTypeNPC))
		return antagonist, nil
	}
	a[typeField] = strconv.AppendQuote(nil, string(wodapi.TargetTypeCharacter))
	return character, noCharacter
}

func characterNamed(b *chronicle.Book, name string) (chronicle.Who, error) {
	c, err := b.Named(name)
	if err != nil {
		return chronicle.Who{}, err
	}
	return c.Who, nil
}

func antagonistNamed(b *chronicle.Book, name string) (chronicle.Who, error) {
	c, err := b.AntagonistNamed(name)
	switch {
	case err != nil:
		return chronicle.Who{}, err
	case c == nil:
		return chronicle.Who{}, rules.NotFound.Errorf("Antagonist not found. Chronicle '%s' has none named '%s'; see list_antagonists. A player character goes in character_id.",
			b.Name, rules.Clip(name, rules.MaxName)).Stating("Antagonist not found.")
	}
	return c.Who, nil
}
