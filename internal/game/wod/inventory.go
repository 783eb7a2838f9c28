package wod

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gametable-mcp/gametable/gen/wodapi"
	"github.com/gametable-mcp/gametable/internal/game/wod/chronicle"
	"github.com/gametable-mcp/gametable/internal/game/wod/rules"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
)

func (h *handler) AddItem(ctx context.Context, in *wodapi.AddItemInput) (contract.Reply[wodapi.ItemResult], error) {
	return change(ctx, h, in.Chronicle, in.ExpectedVersion, func(e *chronicle.Edit, out *wodapi.ItemResult) (string, error) {
		c, err := e.InPlay(chronicle.Who{CharacterID: in.CharacterID})
		if err != nil {
			return "", err
		}
		inventory, err := e.Inventory(c.CharacterID)
		if err != nil {
			return "", err
		}
		item := chronicle.Item{
			ID: chronicle.NextID(&e.Last.Item), Name: in.Item.Name, Description: in.Item.Description,
			Type: in.Item.Type, Quantity: *in.Item.Quantity, Equipped: in.Item.Equipped,
			Gear: rules.Gear{
				Damage: in.Item.Damage, Kind: rules.Damage(in.Item.DamageType), Ranged: *cmp.Or(in.Item.Ranged, new(false)), Silver: *cmp.Or(in.Item.Silver, new(false)),
				Armor: *cmp.Or(in.Item.Armor, new(0)), Penalty: *cmp.Or(in.Item.ArmorPenalty, new(0)),
			},
		}
		inventory.Items = append(inventory.Items, item)
		return fmt.Sprintf("%s now carries %s", c.Name, itemText(item)), saveInventory(e, inventory, item, out)
	})
}

func (h *handler) UpdateItem(ctx context.Context, in *wodapi.UpdateItemInput) (contract.Reply[wodapi.ItemResult], error) {
	return change(ctx, h, in.Chronicle, in.ExpectedVersion, func(e *chronicle.Edit, out *wodapi.ItemResult) (string, error) {
		inventory, i, err := e.Holding(in.ItemID)
		if err != nil {
			return "", err
		}
		item, updates := &inventory.Items[i], in.Updates
		if updates == (wodapi.ItemUpdates{}) {
			return "", rules.Misused("updates", "it is empty; give name, description, type, quantity, equipped, damage or armor")
		}
		was := item.Description
		item.Name = cmp.Or(updates.Name, item.Name)
		item.Description = *cmp.Or(updates.Description, &item.Description)
		item.Type = *cmp.Or(updates.Type, &item.Type)
		item.Quantity = *cmp.Or(updates.Quantity, &item.Quantity)
		item.Equipped = *cmp.Or(updates.Equipped, &item.Equipped)
		item.Damage, item.Kind = cmp.Or(updates.Damage, item.Damage), cmp.Or(rules.Damage(updates.DamageType), item.Kind)
		item.Ranged, item.Silver = *cmp.Or(updates.Ranged, &item.Ranged), *cmp.Or(updates.Silver, &item.Silver)
		item.Armor, item.Penalty = *cmp.Or(updates.Armor, &item.Armor), *cmp.Or(updates.ArmorPenalty, &item.Penalty)
		text := "Updated " + itemText(*item)
		if !strings.Contains(item.Description, was) {
			text += fmt.Sprintf("\nIts description was %q.", rules.Clip(was, rules.MaxName))
		}
		return text, saveInventory(e, inventory, *item, out)
	})
}

func (h *handler) RemoveItem(ctx context.Context, in *wodapi.RemoveItemInput) (contract.Reply[wodapi.ItemResult], error) {
	return change(ctx, h, in.Chronicle, in.ExpectedVersion, func(e *chronicle.Edit, out *wodapi.ItemResult) (string, error) {
		inventory, i, err := e.Holding(in.ItemID)
		if err != nil {
			return "", err
		}
		item := inventory.Items[i]
		inventory.Items = slices.Delete(inventory.Items, i, i+1)
		return "Removed " + itemText(item), saveInventory(e, inventory, item, out)
	})
}

func saveInventory(e *chronicle.Edit, inventory *chronicle.Inventory, item chronicle.Item, out *wodapi.ItemResult) error {
	err := e.Save(inventory)
	*out = wodapi.ItemResult{Stamp: stamp(e), Item: itemView(item), CharacterID: inventory.CharacterID}
	return err
}

func (h *handler) GetInventory(ctx context.Context, in *wodapi.GetInventoryInput) (contract.Reply[wodapi.GetInventoryOutput], error) {
	return read(ctx, h, in.Chronicle, in.AtVersion, func(b *chronicle.Book, out *wodapi.GetInventoryOutput) (string, error) {
		c, err := b.Character(chronicle.Who{CharacterID: in.CharacterID})
		if err != nil {
			return "", err
		}
		inventory, err := b.Inventory(c.CharacterID)
		if err != nil {
			return "", err
		}
		*out = wodapi.GetInventoryOutput{Stamp: bookStamp(b), Who: whoView(c), Items: contract.Each(inventory.Items, itemView)}
		return listing(fmt.Sprintf("%s carries:", c), fmt.Sprintf("%s carries nothing.", c), contract.Each(inventory.Items, itemText), 0), nil
	})
}

// carried returns a sheet's items. Antagonists, and rolls without a sheet, have none.
func carried(b *chronicle.Book, c *chronicle.Character) ([]chronicle.Item, error) {
	if c == nil || c.CharacterID == 0 {
		return nil, nil
	}
	inventory, err := b.Inventory(c.CharacterID)
	if err != nil {
		return nil, err
	}
	return inventory.Items, nil
}

// worn returns the best armor that a sheet has equipped. Layers don't add up.
func worn(b *chronicle.Book, c *chronicle.Character) (best rules.Gear, err error) {
	items, err := carried(b, c)
	for _, item := range items {
		if item.Equipped && item.Quantity > 0 && item.Armor > best.Armor {
			best = item.Gear
		}
	}
	return best, err
}

func itemView(item chronicle.Item) wodapi.Item {
	return wodapi.Item{
		ItemID: item.ID, Name: item.Name, Description: item.Description,
		Type: item.Type, Quantity: item.Quantity, Equipped: item.Equipped,
		Damage: item.Damage, DamageType: wodapi.DamageType(item.Kind), Ranged: item.Ranged, Silver: item.Silver, Armor: item.Armor, ArmorPenalty: item.Penalty,
	}
}

func itemText(item chronicle.Item) string {
	text := fmt.Sprintf("%s ×%d (item_id %d", item.Name, item.Quantity, item.ID)
	if item.Type != "" {
		text += ", " + item.Type
	}
	if weapon, _ := item.Wield(item.Name); item.Damage != nil && weapon.Ability == "firearms" {
		text += fmt.Sprintf(", damage %d %s", weapon.Dice, weapon.Kind)
	} else if item.Damage != nil {
		text += fmt.Sprintf(", damage Strength + %d %s", weapon.Dice, weapon.Kind)
	}
	if item.Armor > 0 {
		text += fmt.Sprintf(", armor %d, penalty %d", item.Armor, item.Penalty)
	}
	if item.Equipped {
		text += ", equipped"
	}
	if item.Description == "" {
		return text + ")"
	}
	return text + "): " + item.Description
}
