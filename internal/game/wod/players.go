package wod

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"strconv"
	"strings"

	"github.com/gametable-mcp/gametable/gen/wodapi"
	"github.com/gametable-mcp/gametable/internal/game/wod/chronicle"
	"github.com/gametable-mcp/gametable/internal/game/wod/rules"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
)

// offeredToPlayers is every tool and resource that a player's token reaches.
// Within them, the book keeps the player to their own sheet and to what is open.
var offeredToPlayers = strings.Fields(`
	wod_player_view get_character get_character_by_name list_characters get_inventory get_status_effects wod_check_sheet
	get_initiative_order get_current_turn wod_story wod_history
	roll_wod_pool roll_damage_pool roll_soak roll_virtue_check roll_magick_effect invoke_cantrip
	spend_resource wod_spend_blood change_form spend_rage_for_extra_actions
	get_trait_improvement_cost improve_trait spend_xp
	player character scene rolls story rules lines wod_frame`)

// How much of the logs a player's view holds: for the tool, whose reader pays for every word, and for the resource.
const toldEntries, shownEntries = 5, 30

func (h *handler) WodPlayers(ctx context.Context, in *wodapi.WodPlayersInput) (contract.Reply[wodapi.WodPlayersOutput], error) {
	switch {
	case in.Action == wodapi.PlayersActionList && in.CharacterID != 0:
		return contract.Reply[wodapi.WodPlayersOutput]{}, missing("action", "Say invite or remove; a list takes no character_id.")
	case in.Action == wodapi.PlayersActionList:
		return read(ctx, h, in.Chronicle, 0, listPlayers)
	case in.CharacterID == 0:
		return contract.Reply[wodapi.WodPlayersOutput]{}, missing("character_id", "Each player has one character; list_characters has the ids.")
	case in.Action == wodapi.PlayersActionRemove:
		return change(ctx, h, in.Chronicle, 0, func(e *chronicle.Edit, out *wodapi.WodPlayersOutput) (string, error) {
			found, err := e.Dismiss(in.CharacterID)
			if err != nil {
				return "", err
			}
			if !found {
				return "", rules.NotFound.Errorf("Player not found. Nobody is invited for character_id %d; action list shows who is.", in.CharacterID).
					Stating("Nobody is invited to play that character.")
			}
			list, err := listPlayers(e.Book, out)
			return "The token has ended, and the sheet stays.\n" + list, err
		})
	}
	page := h.pageURL()
	return change(ctx, h, in.Chronicle, 0, func(e *chronicle.Edit, out *wodapi.WodPlayersOutput) (string, error) {
		return invite(e, in.CharacterID, page, out)
	})
}

func invite(e *chronicle.Edit, characterID int, page string, out *wodapi.WodPlayersOutput) (string, error) {
	c, err := e.InPlay(chronicle.Who{CharacterID: characterID})
	if err != nil {
		return "", err
	}
	token, replaced, err := e.Invite(characterID)
	if err != nil {
		return "", err
	}
	_, err = listPlayers(e.Book, out)
	lines := []string{fmt.Sprintf("Invited the player of %s, who can read that whole sheet, notes included.", c)}
	if replaced {
		lines = append(lines, "Their earlier token has ended.")
	}
	if out.Token = token; page != "" {
		out.URL = fmt.Sprintf("%s/#/wod/%s?player=%s", page, url.PathEscape(e.Name), token)
		lines = append(lines, "Link, for that player alone: "+out.URL)
	}
	return strings.Join(append(lines, "Bearer token, shown only now: "+token), "\n"), err
}

func listPlayers(b *chronicle.Book, out *wodapi.WodPlayersOutput) (text string, err error) {
	out.Stamp = bookStamp(b)
	out.Players, err = playerViews(b)
	return listing("Players:", "No players are invited.", contract.Each(out.Players, func(p wodapi.Player) string {
		return fmt.Sprintf("%s (character_id %d), invited %s", p.Name, p.CharacterID, p.InvitedAt)
	}), 0), err
}

func playerViews(b *chronicle.Book) (views []wodapi.Player, err error) {
	players, err := b.Players()
	for _, player := range players {
		c, err := b.Find(player.Who())
		if err != nil {
			return nil, err
		}
		view := wodapi.Player{Who: wodapi.Who{Name: "A sheet that was undone", CharacterID: player.CharacterID}, InvitedAt: timeText(player.InvitedAt)}
		if c != nil {
			view.Name = c.Name
		}
		views = append(views, view)
	}
	return views, err
}

func (h *handler) WodPlayerView(ctx context.Context, in *wodapi.WodPlayerViewInput) (contract.Reply[wodapi.PlayerView], error) {
	return read(ctx, h, in.Chronicle, 0, func(b *chronicle.Book, out *wodapi.PlayerView) (string, error) {
		_, text, err := describePlayer(b, in.CharacterID, toldEntries, out)
		return text, err
	})
}

func (h *handler) ReadPlayer(ctx context.Context, p wodapi.PlayerParams) (*wodapi.PlayerView, error) {
	id, err := number("character_id", p.CharacterID)
	if err != nil {
		return nil, err
	}
	return content(read(ctx, h, p.Chronicle, 0, func(b *chronicle.Book, out *wodapi.PlayerView) (string, error) {
		c, _, err := describePlayer(b, id, shownEntries, out)
		if err == nil {
			out.Prices = pricesView(b.Set, c)
		}
		return "", err
	}))
}

// describePlayer builds a player's view. The storyteller gets the same, through a book confined in the same way.
func describePlayer(b *chronicle.Book, characterID, entries int, out *wodapi.PlayerView) (*chronicle.Character, string, error) {
	characterID = cmp.Or(characterID, b.Player.CharacterID)
	if characterID == 0 {
		return nil, "", missing("character_id", "Say whose view you want.")
	}
	c, err := b.Character(chronicle.Who{CharacterID: characterID})
	if err != nil {
		return nil, "", err
	}
	b.Player.CharacterID = characterID
	var sheet wodapi.SheetResult
	sheetText := showTo(b, c, &sheet)
	now, clockErr := b.StoryTime()
	items, itemsErr := carried(b, c)
	scenes, scenesErr := openSceneViews(b)
	rolls, _, rollsErr := b.Rolls(chronicle.Page{Limit: entries})
	story, _, storyErr := b.Journal(chronicle.Search{}, chronicle.Page{Limit: entries})
	corrections, correctionsErr := b.Corrections()
	*out = wodapi.PlayerView{
		Stamp: bookStamp(b), URI: wodapi.PlayerURI(wodapi.PlayerParams{Chronicle: b.Name, CharacterID: strconv.Itoa(characterID)}),
		Rules: wodapi.RuleSet(b.Rules), Clock: clockView(now), Sheet: sheet.Sheet, Items: contract.Each(items, itemView), Scenes: scenes,
		Rolls: contract.Each(rolls, loggedRollView), Story: contract.Each(story, entryView), Corrections: contract.Each(corrections, correctionView),
	}
	return c, joined("\n", sheetText,
		listing("Carries:", "", contract.Each(items, itemText), 0),
		listing("Latest corrections:", "", contract.Each(out.Corrections, func(c wodapi.Correction) string { return fmt.Sprintf("version %d: %s", c.Version, c.Text) }), 0),
		fmt.Sprintf("Story clock: %s. Rules: %s", now, b.Rules),
		strings.Join(contract.Each(scenes, sceneText), "\n"),
		listing("Latest rolls (wod_history has more):", "", contract.Each(rolls, loggedRollText), 0),
		listing("Latest story (wod_story has more):", "", contract.Each(story, entryText), 0),
	), cmp.Or(clockErr, itemsErr, scenesErr, rollsErr, storyErr, correctionsErr)
}
