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

func (h *handler) WodFeed(ctx context.Context, in *wodapi.WodFeedInput) (contract.Reply[wodapi.WodFeedOutput], error) {
	return change(ctx, h, in.Chronicle, in.ExpectedVersion, func(e *chronicle.Edit, out *wodapi.WodFeedOutput) (string, error) {
		c, vessel, err := drinkerAndVessel(e.Book, in)
		if err != nil {
			return "", err
		}
		headline, hunt := c.Name+" finds no prey", ""
		if len(in.Hunt) > 0 {
			result, err := e.Set.Hunt(&c.Sheet, in.Hunt, cmp.Or(in.Difficulty, rules.DefaultDifficulty), e.Die)
			if err != nil {
				return "", err
			}
			t, err := record(e, c, "", "hunt", result, in.Secret)
			if err != nil {
				return "", err
			}
			out.Hunt, hunt = &t.Roll, t.text("hunt")+seededText(e)
		}
		switch {
		case out.Hunt == nil || out.Hunt.Successes > 0:
			out.Gained, out.Notes = e.Set.Feed(&c.Sheet, sheetOf(vessel), in.Amount, e.Audience())
			headline = fmt.Sprintf("%s drinks %d blood", c.Name, out.Gained)
		case out.Hunt.Botch:
			out.Notes = []string{"The hunt goes wrong: a witness, a rival's domain or tainted blood."}
		}
		if err = e.Save(c); vessel != nil && err == nil {
			err = e.Save(vessel)
		}
		out.Stamp, out.Who, out.Blood, out.Hungry = stamp(e), whoView(c), gaugeView(c, rules.Blood), c.Hungry()
		if headline += ". " + c.Gauge(rules.Blood); out.Hungry {
			headline += ", and still hungry"
		}
		return joined("\n", slices.Concat([]string{headline, hunt}, out.Notes)...), err
	})
}

func drinkerAndVessel(b *chronicle.Book, in *wodapi.WodFeedInput) (c, vessel *chronicle.Character, err error) {
	if c, err = mustName(b, in.CharacterID, in.NPCID); err != nil {
		return nil, nil, err
	}
	switch vessel, err = mayName(b, in.FromCharacterID, in.FromNPCID); {
	case err != nil:
		return nil, nil, err
	case vessel != nil && vessel.Who == c.Who:
		return nil, nil, rules.Invalid("from_character_id", "%s is the one who drinks", c.Name)
	case (in.Difficulty != 0 || in.Secret != nil) && len(in.Hunt) == 0:
		return nil, nil, missing("hunt", `A difficulty, like secret, goes with the traits to roll, such as ["perception", "streetwise"].`)
	}
	return c, vessel, b.Set.CanFeed(&c.Sheet, sheetOf(vessel))
}

func inScene(b *chronicle.Book, c *chronicle.Character) (bool, error) {
	scenes, err := b.ScenesOf(c.Who)
	return len(scenes) > 0, err
}

// countBlood notes points that a sheet has just spent, and returns a warning if they are too many for a turn.
func countBlood(b *chronicle.Book, c *chronicle.Character, points int) (warning string, err error) {
	if points == 0 {
		return "", nil
	}
	fighting, err := inScene(b, c)
	return c.CountBlood(points, fighting), err
}

func (h *handler) WodSpendBlood(ctx context.Context, in *wodapi.WodSpendBloodInput) (contract.Reply[wodapi.WodSpendBloodOutput], error) {
	return change(ctx, h, in.Chronicle, in.ExpectedVersion, func(e *chronicle.Edit, out *wodapi.WodSpendBloodOutput) (string, error) {
		c, err := mustName(e.Book, in.CharacterID, in.NPCID)
		if err != nil {
			return "", err
		}
		fighting, sceneErr := inScene(e.Book, c)
		if _, err := c.Resource(string(rules.Blood)); cmp.Or(sceneErr, err) != nil {
			return "", cmp.Or(sceneErr, err)
		}
		risesFromTorpor := c.Health.Condition == rules.Torpor && in.On == wodapi.BloodUseHeal
		if c.Health.Condition != "" && !risesFromTorpor {
			return "", c.CanAct()
		}
		had := c.Pools[rules.Blood]
		deed, notes, err := useBlood(e, c, in, fighting)
		if err != nil {
			return "", err
		}
		spent := had - c.Pools[rules.Blood]
		note, err := e.Set.CheckBloodUse(&c.Sheet, spent)
		if err != nil {
			return "", err
		}
		notes = append(notes, note)
		if in.On != wodapi.BloodUseCelerity {
			notes = append(notes, c.CountBlood(spent, fighting))
		}
		if c.Hungry() {
			notes = append(notes, c.Name+" is hungry.")
		}
		err = e.Save(c)
		*out = wodapi.WodSpendBloodOutput{
			Stamp: stamp(e), Who: whoView(c), Health: healthView(c.Health), Spent: spent, Blood: gaugeView(c, rules.Blood),
			CurrentAttributes: attributesView(c.Attribute), Notes: slices.DeleteFunc(notes, func(note string) bool { return note == "" }),
		}
		return strings.Join(append([]string{fmt.Sprintf("%s spends %d blood: %s. %s", c.Name, spent, deed, c.Gauge(rules.Blood))}, out.Notes...), "\n"), err
	})
}

// useBlood spends it, and says what that did.
func useBlood(e *chronicle.Edit, c *chronicle.Character, in *wodapi.WodSpendBloodInput, fighting bool) (deed string, notes []string, err error) {
	switch in.On {
	case wodapi.BloodUseHeal:
		light := c.Health.Bashing + c.Health.Lethal
		if light == 0 {
			return "", nil, rules.CannotAct.Errorf("%s has no bashing or lethal wounds. An aggravated one takes a day's rest and 5 blood: wod_advance_time with spend_blood.", c.Name).
				Stating("%s has no bashing or lethal wounds. An aggravated one takes a day's rest and 5 blood.", c.Name)
		}
		healing, err := c.Heal("", min(in.Amount, light), true)
		return fmt.Sprintf("heals %s, to %s", rules.Plural(healing.Levels, "level", "levels"), c.Health), nil, err
	case wodapi.BloodUseCelerity:
		return rules.Plural(in.Amount, "extra action", "extra actions") + " this turn", nil, c.Hasten(in.Amount, fighting)
	case wodapi.BloodUsePotence:
		if in.Amount != 1 {
			return "", nil, rules.Invalid("amount", "Potence costs one point, whatever its rating")
		}
		if fighting {
			return "Potence gives sure successes until the round ends", nil, c.SurgePotence(rules.ForTheTurn)
		}
		return "Potence gives sure successes on the next Strength roll", nil, c.SurgePotence(rules.ForOneRoll)
	}
	raised, err := c.RaiseWithBlood(string(in.On), in.Amount, newEffectID(e))
	if e.Audience() == rules.ForModel { // a person sees the effects on the sheet
		notes = contract.Each(raised, rules.Effect.String)
	}
	return fmt.Sprintf("%s is now %d", rules.Title(in.On), c.Attribute(string(in.On))), notes, err
}
