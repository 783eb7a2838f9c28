package wod

import (
	"context"
	"fmt"

	"github.com/gametable-mcp/gametable/gen/wodapi"
	"github.com/gametable-mcp/gametable/internal/game/wod/chronicle"
	"github.com/gametable-mcp/gametable/internal/game/wod/rules"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
)

func (h *handler) RollVirtueCheck(ctx context.Context, in *wodapi.RollVirtueCheckInput) (contract.Reply[wodapi.RollVirtueCheckOutput], error) {
	return change(ctx, h, in.Chronicle, in.ExpectedVersion, func(e *chronicle.Edit, out *wodapi.RollVirtueCheckOutput) (string, error) {
		c, err := mustName(e.Book, in.CharacterID, in.NPCID)
		if err != nil {
			return "", err
		}
		virtue := rules.Key(string(in.VirtueName))
		if err := checkVirtueRoll(c, virtue, in); err != nil {
			return "", err
		}
		var struggle rules.Struggle
		if c.Rouses(virtue) && (in.Frenzy == nil || *in.Frenzy) {
			provocation := rules.Provocation{Trait: virtue, Difficulty: in.Difficulty, Secret: hiddenFromOwner(e, c, in.Secret)}
			struggle, err = e.Set.Provoke(&c.Sheet, provocation, e.Die, newEffectID(e))
			out.Narrative = struggleNarrative(c, virtue, struggle, e.Audience())
		} else {
			struggle.Result, err = e.Set.Try(&c.Sheet, rules.Attempt{Purpose: rules.Resisting, Traits: []string{virtue}, Difficulty: in.Difficulty}, e.Die)
			out.Narrative = virtueNarrative(c, virtue, struggle.Outcome, e.Audience())
		}
		if err != nil {
			return "", err
		}
		if in.Sin {
			c.Degenerate(struggle.Outcome)
			out.Humanity, out.Narrative = new(c.Rating("humanity")), sinNarrative(c, struggle.Outcome)
		}
		reason := c.Virtue(virtue).Title() + " check"
		t, err := record(e, c, "", reason, struggle.Result, in.Secret)
		out.Stamp, out.Roll, out.VirtueName = stamp(e), t.Roll, string(in.VirtueName)
		if struggle.Tally != nil {
			out.Tally = new(tallyView(*struggle.Tally))
		}
		if struggle.Frenzy != nil {
			out.Frenzy = new(effectView(*struggle.Frenzy))
		}
		return t.text(reason) + "\n" + out.Narrative + seededText(e), err
	})
}

func checkVirtueRoll(c *chronicle.Character, virtue string, in *wodapi.RollVirtueCheckInput) error {
	switch {
	case in.Sin && virtue != "conscience":
		return rules.Misused("sin", "it goes with conscience")
	case in.Frenzy != nil && *in.Frenzy && !c.Rouses(virtue):
		return rules.Invalid("frenzy", "only a vampire's self-control or courage, or a werewolf's rage, can end in one")
	case virtue == "willpower":
		return nil
	case virtue == "rage":
		return c.Require("roll Rage", rules.Werewolf)
	}
	return c.Require("roll "+rules.Title(virtue), rules.Vampire, rules.Mortal)
}

func newEffectID(e *chronicle.Edit) func() int {
	return func() int { return chronicle.NextID(&e.Last.Effect) }
}

func struggleNarrative(c *chronicle.Character, virtue string, s rules.Struggle, a rules.Audience) string {
	danger, onset := "The frenzy", "The Beast takes over: frenzy."
	if virtue == "courage" {
		danger, onset = "The Red Fear", "Rötschreck: the vampire flees in blind panic."
	}
	switch {
	case s.Tally != nil && s.Tally.Reached():
		return fmt.Sprintf("%s is held off for good, with %d successes in all.", danger, s.Tally.Successes)
	case s.Tally != nil:
		return fmt.Sprintf("%s is held off for %s, with %d of %d successes. Roll again then.",
			danger, rules.Plural(s.Successes, "turn", "turns"), s.Tally.Successes, s.Tally.Goal)
	case s.Frenzy == nil:
		return "The Rage passes: it takes four successes to frenzy."
	case virtue == "rage" && s.Successes >= rules.ThrallSuccesses:
		onset = "Frenzy, in the Thrall of the Wyrm: no Willpower ends it."
	case virtue == "rage":
		onset = "Frenzy, to fight in Crinos or flee in Lupus. A point of Willpower, spent at once, ends it."
	case c.Virtue(virtue).Name == "instinct" && s.Outcome == rules.Success:
		onset = "Instinct gives in to frenzy, and steers it this turn."
	case s.Outcome == rules.Success:
		onset = "The Beast is loose already, and this roll doesn't end it."
	case s.Outcome == rules.Botch:
		onset += " It lasts as long as the storyteller likes, and may leave a derangement."
	}
	if c.Details["clan"] == "Gangrel" && virtue == "self_control" {
		onset += " A Gangrel comes out of it with an animal's feature."
	}
	sooner := a.Advice(fmt.Sprintf(" or effect_id %d is removed", s.Frenzy.ID))
	return fmt.Sprintf("%s Wounds don't hinder %s until the scene ends%s.", onset, c.Name, sooner)
}

func virtueNarrative(c *chronicle.Character, virtue string, outcome rules.Outcome, a rules.Audience) string {
	name := c.Virtue(virtue).Title()
	text := name + " gives way."
	switch outcome {
	case rules.Success:
		return name + " holds."
	case rules.Botch:
		text = name + " breaks, and the damage lasts."
	}
	if virtue == "conscience" {
		text += " If this was for a sin, lower humanity by 1" + a.Advice(" with an update; a roll with sin true does that itself") + "."
	}
	return text
}

func sinNarrative(c *chronicle.Character, outcome rules.Outcome) string {
	humanity, virtue := c.Rating("humanity"), c.Virtue("conscience")
	switch outcome {
	case rules.Success:
		return fmt.Sprintf("Remorse comes, and Humanity stays at %d.", humanity)
	case rules.Botch:
		return fmt.Sprintf("No remorse at all: Humanity is now %d and %s %d. Add a derangement.", humanity, virtue.Title(), virtue.Dots)
	}
	return fmt.Sprintf("No remorse comes: Humanity is now %d.", humanity)
}
