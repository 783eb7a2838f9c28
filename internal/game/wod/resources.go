package wod

import (
	"cmp"
	"context"
	_ "embed"
	"strconv"

	"github.com/gametable-mcp/gametable/gen/wodapi"
	"github.com/gametable-mcp/gametable/internal/game/wod/bestiary"
	"github.com/gametable-mcp/gametable/internal/game/wod/chronicle"
	"github.com/gametable-mcp/gametable/internal/game/wod/rules"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
)

//go:embed rules.md
var rulesSummary string

// How much a resource holds. The tools page through the rest.
const (
	listedSheets  = 200
	listedEntries = 50
)

// content is a resource's share of what a read returns.
func content[T any](reply contract.Reply[T], err error) (*T, error) { return &reply.Data, err }

func (*handler) ReadRules(context.Context) (string, error) { return rulesSummary, nil }

func (*handler) ReadTemplates(context.Context) (*wodapi.TemplatesResource, error) {
	var out wodapi.TemplatesResource
	for _, template := range bestiary.All() {
		sheet, err := template.Sheet(template.Title, nil)
		if err != nil {
			return nil, err
		}
		out.Templates = append(out.Templates, wodapi.Template{
			Template: template.Key(), Title: template.Title, GameLine: wodapi.GameLine(template.Line),
			Concept: sheet.Details["concept"], Sheet: sheetText(sheet),
		})
	}
	return &out, nil
}

func (h *handler) ReadChronicle(ctx context.Context, p wodapi.ChronicleParams) (*wodapi.ChronicleResource, error) {
	return content(read(ctx, h, p.Chronicle, 0, func(b *chronicle.Book, out *wodapi.ChronicleResource) (string, error) {
		var state wodapi.GetWorldStateOutput
		_, worldErr := describeWorld(b, &state)
		characters, _, charactersErr := b.Characters(chronicle.Page{Limit: listedSheets}, false)
		antagonists, _, err := b.Antagonists(chronicle.Page{Limit: listedSheets})
		*out = wodapi.ChronicleResource{
			Stamp: state.Stamp, Rules: state.Rules, World: state.World, OpenScenes: state.OpenScenes,
			Characters: contract.Each(characters, summaryView), Antagonists: contract.Each(antagonists, summaryView),
		}
		return "", cmp.Or(worldErr, charactersErr, err)
	}))
}

// number reads an id from a URI. What is not an id names nothing.
func number(field, text string) (int, error) {
	id, err := strconv.Atoi(text)
	if err != nil || id < 1 {
		return 0, refusal(rules.NotFound.Errorf("Sheet not found. A %s is a number from 1, not '%s'.", field, rules.Clip(text, rules.MaxName)).
			Stating("There is no such sheet."))
	}
	return id, nil
}

func (h *handler) ReadCharacter(ctx context.Context, p wodapi.CharacterParams) (*wodapi.SheetResult, error) {
	id, err := number("character_id", p.CharacterID)
	if err != nil {
		return nil, err
	}
	return content(h.showSheet(ctx, p.Chronicle, 0, chronicle.Who{CharacterID: id}))
}

func (h *handler) ReadAntagonist(ctx context.Context, p wodapi.AntagonistParams) (*wodapi.SheetResult, error) {
	id, err := number("npc_id", p.NPCID)
	if err != nil {
		return nil, err
	}
	return content(h.showSheet(ctx, p.Chronicle, 0, chronicle.Who{NPCID: id}))
}

func (h *handler) ReadScene(ctx context.Context, p wodapi.SceneParams) (*wodapi.SceneResult, error) {
	return content(h.GetInitiativeOrder(ctx, &wodapi.GetInitiativeOrderInput{Chronicle: p.Chronicle, SceneID: p.SceneID}))
}

func (h *handler) ReadStory(ctx context.Context, p wodapi.StoryParams) (*wodapi.StoryResource, error) {
	reply, err := h.WodStory(ctx, &wodapi.WodStoryInput{Chronicle: p.Chronicle, Limit: listedEntries})
	return &wodapi.StoryResource{Stamp: reply.Data.Stamp, Entries: reply.Data.Entries}, err
}

func (h *handler) ReadRolls(ctx context.Context, p wodapi.RollsParams) (*wodapi.RollsResource, error) {
	reply, err := h.WodHistory(ctx, &wodapi.WodHistoryInput{Chronicle: p.Chronicle, Action: wodapi.HistoryActionRolls, Limit: listedEntries})
	return &wodapi.RollsResource{Stamp: reply.Data.Stamp, Rolls: reply.Data.Rolls}, err
}
