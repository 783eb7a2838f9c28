package wod

import (
	"context"
	"fmt"
	"strings"

	"github.com/gametable-mcp/gametable/gen/wodapi"
	"github.com/gametable-mcp/gametable/internal/game/wod/readymade"
	"github.com/gametable-mcp/gametable/internal/game/wod/rules"
)

// newCharacter starts from a ready-made sheet if one is asked for. The fields then change it.
func newCharacter(set rules.Set, in *wodapi.CreateCharacterInput, fields rules.Fields) (*rules.Sheet, error) {
	line := rules.Line(in.GameLine)
	if in.ReadyMade == "" {
		return set.NewSheet(in.Name, line, fields)
	}
	sheet, err := set.NewSheet(in.Name, line, readymade.Fields(line, string(in.ReadyMade)))
	if err != nil || len(fields) == 0 {
		return sheet, err
	}
	_, err = sheet.Update(fields)
	return sheet, err
}

func (*handler) PromptWodOneShot(_ context.Context, in *wodapi.WodOneShotPromptInput) (string, error) {
	line := rules.Line(in.GameLine)
	premise := readymade.Hook(line)
	if in.Premise != "" {
		premise = fmt.Sprintf("%q", in.Premise)
	}
	var offers []string
	for _, role := range readymade.Roles {
		offers = append(offers, fmt.Sprintf("- %s: %s", role, readymade.Concept(line, role)))
	}
	return fmt.Sprintf(`Be the storyteller of a World of Darkness %[1]s story that ends in one evening. The premise: %[2]s

1. Call wod_chronicles to create a chronicle with a title of your own, under v20 rules. Later calls use it.
2. Ask who is playing and what they would rather keep out of the story. Offer each player these characters, and ask for a name:
%[3]s
   Make each with create_character: the name, game_line %[1]s and ready_made. Tell its player in three lines what it is good at.
3. Plan three scenes in secret: a discovery, a choice with a price, and a confrontation. Keep the plan with save_world_state, and make the opposition with create_antagonist.
4. Open in the middle of trouble, in a paragraph, and ask what we do. Never decide for a player.
5. Let the server roll every die, and give the sheet's name as character_id or npc_id. For a fight, call roll_initiative_for_scene, then wod_attack and advance_turn.
6. End with what became of each character, and record it with save_story_progress.`, line, premise, strings.Join(offers, "\n")), nil
}
