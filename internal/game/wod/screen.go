package wod

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/gametable-mcp/gametable/gen/wodapi"
	"github.com/gametable-mcp/gametable/internal/game/wod/chronicle"
	"github.com/gametable-mcp/gametable/internal/game/wod/rules"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
)

// firstSheet asks the screen for whichever sheet comes first.
const firstSheet = "first"

// ReadScreen gives a storyteller's page all that it shows, so that a change costs it one read.
func (h *handler) ReadScreen(ctx context.Context, p wodapi.ScreenParams) (*wodapi.ScreenResource, error) {
	wanted, err := screenSheet(p.Sheet)
	if err != nil {
		return nil, err
	}
	return content(read(ctx, h, p.Chronicle, 0, func(b *chronicle.Book, out *wodapi.ScreenResource) (string, error) {
		now, clockErr := b.StoryTime()
		world, worldErr := b.World()
		characters, _, charactersErr := b.Characters(chronicle.Page{Limit: listedSheets}, true)
		antagonists, _, antagonistsErr := b.Antagonists(chronicle.Page{Limit: listedSheets})
		players, playersErr := playerViews(b)
		scenes, scenesErr := openSceneViews(b)
		rolls, _, rollsErr := b.Rolls(chronicle.Page{Limit: shownEntries})
		story, _, storyErr := b.Journal(chronicle.Search{Only: chronicle.Stories}, chronicle.Page{Limit: shownEntries})
		history := b.History()
		undoable, undoErr := h.nextChange(b, history, history.NextToUndo)
		redoable, redoErr := h.nextChange(b, history, history.NextToRedo)
		c, err := b.Find(wanted)
		if err := cmp.Or(clockErr, worldErr, charactersErr, antagonistsErr, playersErr, scenesErr, rollsErr, storyErr, undoErr, redoErr, err); err != nil {
			return "", err
		}
		*out = wodapi.ScreenResource{
			Stamp: bookStamp(b), Rules: wodapi.RuleSet(b.Rules), Clock: clockView(now), Players: players, Scenes: scenes,
			Characters: contract.Each(characters, summaryView), Antagonists: contract.Each(antagonists, summaryView),
			Rolls: contract.Each(rolls, loggedRollView), Story: contract.Each(story, entryView),
			Undoable: undoable, Redoable: redoable,
		}
		if world != nil {
			out.World = wodapi.World{Location: world.Location, Notes: world.Notes, SavedAt: timeText(world.SavedAt)}
		}
		inPlay := slices.DeleteFunc(slices.Concat(characters, antagonists), func(c *chronicle.Character) bool { return c.Retired })
		if c = cmp.Or(c, cmp.Or(inPlay...)); c == nil {
			return "", nil
		}
		items, err := carried(b, c)
		out.Sheet, out.Items, out.Prices = new(sheetView(out.Stamp, b.Set, c).Sheet), contract.Each(items, itemView), pricesView(b.Set, c)
		if c.CharacterID != 0 && c.XP == c.XPEarned {
			out.CreationCheck = new(auditView(c.Audit()))
		}
		return "", err
	}))
}

func screenSheet(name string) (who chronicle.Who, err error) {
	switch kind, id, _ := strings.Cut(name, "-"); {
	case kind == "character":
		who.CharacterID, err = number("character_id", id)
	case kind == "npc":
		who.NPCID, err = number("npc_id", id)
	case name != firstSheet:
		err = refusal(rules.NotFound.Errorf("Sheet not found. Write character-1, npc-2 or first, not '%s'.", rules.Clip(name, rules.MaxName)).
			Stating("There is no such sheet."))
	}
	return who, err
}
