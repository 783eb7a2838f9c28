package wod

import (
	"context"
	"fmt"
	"strings"

	"github.com/gametable-mcp/gametable/gen/wodapi"
	"github.com/gametable-mcp/gametable/internal/game/wod/chronicle"
	"github.com/gametable-mcp/gametable/internal/game/wod/rules"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
)

func (h *handler) ChangeForm(ctx context.Context, in *wodapi.ChangeFormInput) (contract.Reply[wodapi.ChangeFormOutput], error) {
	return change(ctx, h, in.Chronicle, in.ExpectedVersion, func(e *chronicle.Edit, out *wodapi.ChangeFormOutput) (string, error) {
		c, err := mustName(e.Book, in.CharacterID, in.NPCID)
		if err != nil {
			return "", err
		}
		if err := c.Shift(rules.Form(in.TargetForm), in.SpendRage); err != nil {
			return "", err
		}
		err = e.Save(c)
		m, now := c.Form.Modifiers(), attributesView(c.Attribute)
		*out = wodapi.ChangeFormOutput{
			Stamp: stamp(e), Who: whoView(c), Form: wodapi.Form(c.Form), CurrentAttributes: now, Rage: gaugeView(c, rules.Rage),
			Modifiers: wodapi.FormModifiers{Str: m.Strength, Dex: m.Dexterity, Sta: m.Stamina, Man: m.Manipulation, App: c.FormModifier("appearance")},
		}
		return fmt.Sprintf("%s is in %s form (%s).\nNow Strength %d, Dexterity %d, Stamina %d, Manipulation %d, Appearance %d; rolls that name traits use these. %s",
			c.Name, c.Form, m, now.Strength, now.Dexterity, now.Stamina, now.Manipulation, now.Appearance, c.Gauge(rules.Rage)), err
	})
}

func (h *handler) SpendRageForExtraActions(ctx context.Context, in *wodapi.SpendRageForExtraActionsInput) (contract.Reply[wodapi.SpendRageForExtraActionsOutput], error) {
	return change(ctx, h, in.Chronicle, in.ExpectedVersion, func(e *chronicle.Edit, out *wodapi.SpendRageForExtraActionsOutput) (string, error) {
		c, err := mustName(e.Book, in.CharacterID, in.NPCID)
		if err != nil {
			return "", err
		}
		warning, err := c.RageForActions(in.ActionsToGain)
		if err != nil {
			return "", err
		}
		err = e.Save(c)
		*out = wodapi.SpendRageForExtraActionsOutput{Stamp: stamp(e), Who: whoView(c), ActionsGained: in.ActionsToGain, Rage: gaugeView(c, rules.Rage), Warning: warning}
		return joined("\n", fmt.Sprintf("%s spends %d Rage for %s this turn. %s", c.Name, in.ActionsToGain,
			rules.Plural(in.ActionsToGain, "extra action", "extra actions"), c.Gauge(rules.Rage)), warning), err
	})
}

func (h *handler) RollMagickEffect(ctx context.Context, in *wodapi.RollMagickEffectInput) (contract.Reply[wodapi.RollMagickEffectOutput], error) {
	return change(ctx, h, in.Chronicle, in.ExpectedVersion, func(e *chronicle.Edit, out *wodapi.RollMagickEffectOutput) (string, error) {
		c, err := mustName(e.Book, in.CharacterID, in.NPCID)
		if err != nil {
			return "", err
		}
		cast, err := e.Set.Cast(&c.Sheet, rules.Spell{
			Spheres: in.Spheres, Vulgar: !in.IsCoincidental, Witnessed: in.Witnessed, Dice: in.AreteRollPool,
			Difficulty: in.Difficulty, Quintessence: in.Quintessence, Willpower: in.SpendWillpower,
		}, e.Die)
		if err != nil {
			return "", err
		}
		reason := fmt.Sprintf("%s magick with %s", cast.Casting, strings.Join(in.Spheres, ", "))
		t, err := record(e, c, "", reason, cast.Result, in.Secret)
		*out = wodapi.RollMagickEffectOutput{
			Stamp: stamp(e), Roll: t.Roll, HighestSphere: cast.Casting.Sphere, ParadoxGained: cast.Paradox, ParadoxCurrent: c.Pools[rules.Paradox],
			Backlash: t.Botch, Narrative: magickNarrative(cast, c.Pools[rules.Paradox], e.Audience()),
		}
		return fmt.Sprintf("%s Paradox +%d, now %d.\n%s", t.text(reason), cast.Paradox, out.ParadoxCurrent, out.Narrative) + seededText(e), err
	})
}

func (h *handler) InvokeCantrip(ctx context.Context, in *wodapi.InvokeCantripInput) (contract.Reply[wodapi.InvokeCantripOutput], error) {
	return change(ctx, h, in.Chronicle, in.ExpectedVersion, func(e *chronicle.Edit, out *wodapi.InvokeCantripOutput) (string, error) {
		c, err := mayName(e.Book, in.CharacterID, in.NPCID)
		if err != nil {
			return "", err
		}
		if c == nil && in.Glamour > 0 {
			return "", missing("character_id", "Glamour is spent from a sheet: give that or npc_id.")
		}
		result, banality, err := e.Set.Invoke(sheetOf(c), rules.Cantrip{
			Art: in.ArtPool, Realm: in.RealmPool, Difficulty: in.Difficulty, Glamour: in.Glamour, Willpower: in.SpendWillpower,
		}, e.Die)
		if err != nil {
			return "", err
		}
		reason := fmt.Sprintf("cantrip of Art %d + Realm %d", in.ArtPool, in.RealmPool)
		t, err := record(e, c, "", reason, result, in.Secret)
		*out = wodapi.InvokeCantripOutput{Stamp: stamp(e), Roll: t.Roll, BanalityGained: banality, Narrative: cantripNarrative(result.Roll)}
		text := t.text(reason)
		if c != nil {
			out.BanalityCurrent = new(c.Pools[rules.Banality])
			if e.Set.NightmareDice {
				out.NightmareCurrent = new(c.Pools[rules.Nightmare])
			}
			if banality > 0 {
				text += " " + c.Gauge(rules.Banality) + "."
			}
		}
		return text + "\n" + out.Narrative + seededText(e), err
	})
}
