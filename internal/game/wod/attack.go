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

func (h *handler) WodAttack(ctx context.Context, in *wodapi.WodAttackInput) (contract.Reply[wodapi.WodAttackOutput], error) {
	return change(ctx, h, in.Chronicle, in.ExpectedVersion, func(e *chronicle.Edit, out *wodapi.WodAttackOutput) (string, error) {
		attacker, target, err := opponents(e.Book, in)
		if err != nil {
			return "", err
		}
		weapon, weaponErr := chooseWeapon(e.Book, attacker, in.Weapon)
		attackerWears, attackerErr := worn(e.Book, attacker)
		targetWears, err := worn(e.Book, target)
		if err := cmp.Or(weaponErr, attackerErr, err); err != nil {
			return "", err
		}
		blow, err := e.Set.Strike(rules.Fighter{Sheet: &attacker.Sheet, Worn: attackerWears}, rules.Fighter{Sheet: &target.Sheet, Worn: targetWears}, rules.Attack{
			Weapon: weapon, Defense: rules.Defense(in.Defense), Difficulty: in.Difficulty, Kind: rules.Damage(in.DamageType), Source: rules.Source(in.Source),
			Bonus: in.Bonus, DamageBonus: in.DamageBonus, Specialty: in.HasSpecialty, Willpower: in.SpendWillpower, Audience: e.Audience(),
			Heart: in.Heart, NewID: newEffectID(e),
		}, e.Die)
		if err != nil {
			return "", err
		}
		*out = wodapi.WodAttackOutput{
			Health: healthView(target.Health), Attacker: whoView(attacker), Target: whoView(target), Weapon: weapon.Name,
			Hit: blow.Damage != nil, DamageType: wodapi.DamageType(blow.Kind), Wounds: blow.Wounds,
		}
		if out.Hit {
			out.Notes = blow.Notes
		}
		// A fight that a player's character is in is fought in the open.
		secret := cmp.Or(in.Secret, new(attacker.CharacterID == 0 && target.CharacterID == 0))
		lines := []string{blowText(attacker, target, weapon, blow)}
		var attack *wodapi.Roll
		for _, step := range []struct {
			by     *chronicle.Character
			reason string
			result *rules.Result
			into   **wodapi.Roll
		}{
			{attacker, "attack on " + target.Name, &blow.Attack, &attack},
			{target, string(in.Defense), blow.Defense, &out.Defense},
			{attacker, string(blow.Kind) + " damage", blow.Damage, &out.Damage},
			{target, "soak", blow.Soak, &out.Soak},
		} {
			if step.result == nil {
				continue
			}
			t, err := record(e, step.by, "", step.reason, *step.result, secret)
			if err != nil {
				return "", err
			}
			*step.into, lines = &t.Roll, append(lines, t.text(step.reason))
		}
		out.Stamp, out.Attack = stamp(e), *attack
		return strings.Join(append(lines, out.Notes...), "\n") + seededText(e), nil
	})
}

func opponents(b *chronicle.Book, in *wodapi.WodAttackInput) (attacker, target *chronicle.Character, err error) {
	if attacker, err = mustName(b, in.CharacterID, in.NPCID); err != nil {
		return nil, nil, err
	}
	if (in.TargetCharacterID == 0) == (in.TargetNPCID == 0) {
		return nil, nil, contract.InvalidArgument("target_npc_id", "Name one target, by target_npc_id or target_character_id.")
	}
	if target, err = mustName(b, in.TargetCharacterID, in.TargetNPCID); err == nil && target.Who == attacker.Who {
		err = rules.Invalid("target_character_id", "%s is the attacker too; to mark a wound without an attack, use apply_damage", target.Name).
			Stating("%s is the attacker too.", target.Name)
	}
	return attacker, target, err
}

// chooseWeapon prefers what a sheet carries to the standard weapons. With no name
// it takes the first one equipped, or else what nature gave.
func chooseWeapon(b *chronicle.Book, c *chronicle.Character, name string) (rules.Weapon, error) {
	items, err := carried(b, c)
	if err != nil {
		return rules.Weapon{}, err
	}
	items = slices.DeleteFunc(items, func(item chronicle.Item) bool { return item.Quantity == 0 })
	for _, item := range items {
		weapon, isWeapon := item.Wield(item.Name)
		switch named := name != "" && rules.Alike(item.Name, name); {
		case named && !isWeapon:
			return weapon, rules.Invalid("weapon", "%s has no damage; give it some with update_item (item_id %d)", item.Name, item.ID).
				Stating("%s does no damage.", item.Name)
		case named, name == "" && isWeapon && item.Equipped && c.HasHands():
			return weapon, nil
		}
	}
	for _, item := range items { // "knife" means the Silver knife, if there is one
		if weapon, isWeapon := item.Wield(item.Name); isWeapon && name != "" && strings.Contains("_"+rules.Key(item.Name)+"_", "_"+rules.Key(name)+"_") {
			return weapon, nil
		}
	}
	return c.Weapon(name)
}

func blowText(attacker, target *chronicle.Character, weapon rules.Weapon, blow rules.Blow) string {
	switch {
	case blow.Attack.Outcome == rules.Botch:
		return fmt.Sprintf("%s botches an attack on %s (%s).", attacker.Name, target.Name, weapon.Name)
	case blow.Damage == nil:
		return fmt.Sprintf("%s misses %s (%s).", attacker.Name, target.Name, weapon.Name)
	case blow.Wounds == 0:
		return fmt.Sprintf("%s hits %s (%s), but does no harm.", attacker.Name, target.Name, weapon.Name)
	}
	return fmt.Sprintf("%s hits %s (%s) for %d %s.\nHealth: %s", attacker.Name, target.Name, weapon.Name, blow.Wounds, blow.Kind, target.Health)
}
