package wod

import (
	"cmp"
	"fmt"

	"github.com/gametable-mcp/gametable/gen/wodapi"
	"github.com/gametable-mcp/gametable/internal/game/wod/rules"
)

// What follows a roll is the storyteller's to decide. These are suggestions,
// and none of them changes a sheet.

func contestNarrative(c wodapi.Contest) string {
	text := verdict(c, "Attacker", "Defender")
	switch {
	case c.Attacker.Botch && c.Defender.Botch:
		text += " Both botch: it goes badly for everyone."
	case c.Attacker.Botch:
		text += " The attacker botches and is left worse off."
	case c.Defender.Botch:
		text += " The defender botches and is left worse off."
	}
	return text
}

func verdict(c wodapi.Contest, attacker, defender string) string {
	margin := rules.Plural(c.NetSuccesses, "net success", "net successes")
	switch c.Winner {
	case wodapi.WinnerAttacker:
		return fmt.Sprintf("%s wins by %s.", attacker, margin)
	case wodapi.WinnerDefender:
		return fmt.Sprintf("%s wins by %s.", defender, margin)
	}
	return "A tie: the stalemate leaves things as they were. Re-roll if either side presses on."
}

// sway is what a social attack does to its target: at a margin of 1, of 2 or 3, and of more.
var sway = map[wodapi.SocialAttack][3]string{
	wodapi.SocialAttackIntimidation: {"hesitates and gives a little ground", "backs down, and will remember it", "is cowed and does as told"},
	wodapi.SocialAttackPersuasion:   {"agrees to think it over", "agrees, with a condition", "is won over and takes up the cause"},
	wodapi.SocialAttackSeduction:    {"is intrigued", "is charmed and drops their guard", "is infatuated and takes risks to please"},
	wodapi.SocialAttackSubterfuge:   {"accepts the story for now", "believes it and acts on it", "believes it and defends it to others"},
	wodapi.SocialAttackLeadership:   {"follows, grumbling", "follows the order", "follows into danger"},
}

func socialNarrative(attack wodapi.SocialAttack, c wodapi.Contest) string {
	attacker, target := cmp.Or(c.Attacker.Actor, "The attacker"), cmp.Or(c.Defender.Actor, "The target")
	text := verdict(c, attacker, target)
	if c.Winner == wodapi.WinnerAttacker {
		degree := min(c.NetSuccesses/2, 2)
		text += fmt.Sprintf(" A %s effect: %s %s.", []string{"slight", "clear", "strong"}[degree], target, sway[attack][degree])
		if degree == 2 {
			text += " Holding out could cost a point of Willpower."
		}
	}
	switch {
	case c.Attacker.Botch:
		text += fmt.Sprintf(" %s botches: the %s backfires and damages the relationship. Raise the difficulty of later attempts.", attacker, attack)
	case c.Defender.Botch:
		text += fmt.Sprintf(" %s botches and lets something slip.", target)
	case c.Winner == wodapi.WinnerDefender:
		text += fmt.Sprintf(" The %s fails to move them.", attack)
	}
	return text
}

func magickNarrative(cast rules.Cast, paradox int, a rules.Audience) string {
	switch {
	case cast.Outcome == rules.Success:
		return "The effect takes hold. Successes buy its strength, reach and duration."
	case cast.Outcome != rules.Botch && cast.Paradox > 0:
		return "The effect fails, and reality holds the attempt against the mage."
	case cast.Outcome != rules.Botch:
		return "The effect fails, and nothing comes of it."
	}
	severity := []string{
		"lights burst, clocks stop, and the mage is left with a bruise or an odd flaw for the scene",
		"the magick turns inward and burns, as bashing damage or a flaw that lasts for days",
		"flesh and surroundings warp, as lethal damage or a slide into Quiet",
		"something comes to collect, as aggravated damage, a Paradox spirit or exile from the world",
	}[min(max(paradox-1, 0)/5, 3)]
	return "Paradox backlash: " + severity + "." + a.Advice(" Discharge points with spend_resource, and mark any harm with apply_damage.")
}

func cantripNarrative(roll rules.Roll) string {
	switch roll.Outcome {
	case rules.Success:
		return "The cantrip takes hold. Successes set its strength and duration."
	case rules.Botch:
		return "The cantrip curdles and the world turns gray for a moment: the caster gains 1 Banality. Let something wondrous nearby go dull."
	}
	return "The cantrip fizzles."
}
