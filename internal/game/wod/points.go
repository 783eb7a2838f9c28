package wod

import (
	"context"
	"fmt"

	"github.com/gametable-mcp/gametable/gen/wodapi"
	"github.com/gametable-mcp/gametable/internal/game/wod/chronicle"
	"github.com/gametable-mcp/gametable/internal/game/wod/rules"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
)

func (h *handler) SpendResource(ctx context.Context, in *wodapi.SpendResourceInput) (contract.Reply[wodapi.ResourceResult], error) {
	return change(ctx, h, in.Chronicle, in.ExpectedVersion, adjustPool(in.CharacterID, in.NPCID, in.ResourceName,
		func(e *chronicle.Edit, c *chronicle.Character, r rules.Resource) (int, string, error) {
			if r.Burden() && e.ForPlayer() {
				return 0, "", rules.Forbidden.Errorf("Only the storyteller lifts %s.", rules.Title(r))
			}
			return -in.Amount, fmt.Sprintf("spends %d %s", in.Amount, r), c.Spend(r, in.Amount)
		}))
}

func (h *handler) RestoreResource(ctx context.Context, in *wodapi.RestoreResourceInput) (contract.Reply[wodapi.ResourceResult], error) {
	return change(ctx, h, in.Chronicle, in.ExpectedVersion, adjustPool(in.CharacterID, in.NPCID, in.ResourceName,
		func(_ *chronicle.Edit, c *chronicle.Character, r rules.Resource) (int, string, error) {
			if r.Burden() {
				return 0, "", rules.Misused("resource_name", "%s is a burden: shed it with spend_resource, or add to it with gain_resource", r).
					Stating("%s is a burden, which is shed or gained, and not restored.", rules.Title(r))
			}
			return filled(c.Gain(r, in.Amount), in.Amount, r, "recovers")
		}))
}

func (h *handler) GainResource(ctx context.Context, in *wodapi.GainResourceInput) (contract.Reply[wodapi.ResourceResult], error) {
	return change(ctx, h, in.Chronicle, in.ExpectedVersion, adjustPool(in.CharacterID, in.NPCID, in.ResourceName,
		func(e *chronicle.Edit, c *chronicle.Character, r rules.Resource) (int, string, error) {
			return filled(e.Set.Gain(&c.Sheet, r, in.RollSuccesses), in.RollSuccesses, r, "gains")
		}))
}

func filled(points, offered int, r rules.Resource, verb string) (_ int, deed string, _ error) {
	deed = fmt.Sprintf("%s %d %s", verb, points, r)
	if points < offered {
		deed += fmt.Sprintf(" of %d, capped at the maximum", offered)
	}
	return points, deed, nil
}

// adjustPool changes one pool of a sheet by adjust, which returns the points gained and the deed in words.
func adjustPool(characterID, npcID int, name string, adjust func(*chronicle.Edit, *chronicle.Character, rules.Resource) (int, string, error)) func(*chronicle.Edit, *wodapi.ResourceResult) (string, error) {
	return func(e *chronicle.Edit, out *wodapi.ResourceResult) (string, error) {
		c, err := mustName(e.Book, characterID, npcID)
		if err != nil {
			return "", err
		}
		r, err := c.Resource(name)
		if err != nil {
			return "", err
		}
		points, deed, err := adjust(e, c, r)
		if err != nil {
			return "", err
		}
		var warning string
		if r == rules.Blood && points < 0 {
			if warning, err = countBlood(e.Book, c, -points); err != nil {
				return "", err
			}
		}
		if r == rules.Blood {
			warning = joined(" ", warning, e.Set.BloodWarning(&c.Sheet))
		}
		err = e.Save(c)
		*out = wodapi.ResourceResult{Stamp: stamp(e), Who: whoView(c), Gauge: gaugeView(c, r), Change: points}
		out.Warning = warning
		return joined("\n", fmt.Sprintf("%s %s. %s", c.Name, deed, c.Gauge(r)), warning), err
	}
}

func (h *handler) ApplyDamage(ctx context.Context, in *wodapi.ApplyDamageInput) (contract.Reply[wodapi.ApplyDamageOutput], error) {
	return change(ctx, h, in.Chronicle, in.ExpectedVersion, func(e *chronicle.Edit, out *wodapi.ApplyDamageOutput) (string, error) {
		c, err := target{in.TargetType, in.TargetID, in.CharacterID, in.NPCID}.inPlay(e.Book)
		if err != nil {
			return "", err
		}
		kind, why := rules.DamageFrom(rules.Source(in.Source), &c.Sheet, rules.Damage(in.DamageType))
		e.Set.Wound(&c.Sheet, kind, in.DamageSuccesses)
		err = e.Save(c)
		*out = wodapi.ApplyDamageOutput{Stamp: stamp(e), Who: whoView(c), Health: healthView(c.Health), Note: why}
		text := joined("\n", fmt.Sprintf("%s takes %d %s damage. Health: %s", c, in.DamageSuccesses, kind, c.Health), why)
		if e.Set.HalvesBashing(&c.Sheet, kind) {
			text += "\nMarked in full: roll_soak and wod_attack are where a vampire's bashing is halved."
		}
		return text, err
	})
}

func (h *handler) WodHeal(ctx context.Context, in *wodapi.WodHealInput) (contract.Reply[wodapi.WodHealOutput], error) {
	return change(ctx, h, in.Chronicle, in.ExpectedVersion, func(e *chronicle.Edit, out *wodapi.WodHealOutput) (string, error) {
		c, err := target{in.TargetType, in.TargetID, in.CharacterID, in.NPCID}.inPlay(e.Book)
		if err != nil {
			return "", err
		}
		healing, err := c.Heal(rules.Damage(in.DamageType), in.Amount, in.SpendBlood)
		if err != nil {
			return "", err
		}
		note, err := e.Set.CheckBloodUse(&c.Sheet, healing.Blood)
		if err != nil {
			return "", err
		}
		warning, err := countBlood(e.Book, c, healing.Blood)
		if err != nil {
			return "", err
		}
		warning = joined(" ", warning, note)
		err = e.Save(c)
		*out = wodapi.WodHealOutput{Warning: warning, Stamp: stamp(e), Who: whoView(c), Health: healthView(c.Health), Healed: healing.Levels}
		text := fmt.Sprintf("%s heals %s", c, rules.Plural(healing.Levels, "level", "levels"))
		if healing.Levels < in.Amount {
			text += ", having no more such wounds"
		}
		if in.SpendBlood {
			out.Blood = new(gaugeView(c, rules.Blood))
			text += fmt.Sprintf(", for %d blood (%s)", healing.Blood, c.Gauge(rules.Blood))
		}
		return joined("\n", fmt.Sprintf("%s. Health: %s", text, c.Health), warning), err
	})
}
