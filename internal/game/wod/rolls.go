package wod

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/gametable-mcp/gametable/gen/wodapi"
	"github.com/gametable-mcp/gametable/internal/game/wod/chronicle"
	"github.com/gametable-mcp/gametable/internal/game/wod/rules"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
)

func sheetOf(c *chronicle.Character) *rules.Sheet {
	if c == nil {
		return nil
	}
	return &c.Sheet
}

// A throw is a roll that has been logged.
type throw struct {
	wodapi.Roll
	result rules.Result
	// tally is set for an extended roll.
	tally *rules.Tally
}

// text is who rolled, for what, every die, and what changed the pool.
func (t throw) text(reason string) string {
	return joined(": ", joined(", ", t.Actor, reason), t.result.String()) + "."
}

// isOpen reports whether every player may see a roll. Unless told, an antagonist's is secret.
func isOpen(c *chronicle.Character, secret *bool) bool {
	return !*cmp.Or(secret, new(c != nil && c.NPCID != 0))
}

// hiddenFromOwner reports whether the storyteller rolls for a character without their player seeing it.
func hiddenFromOwner(e *chronicle.Edit, c *chronicle.Character, secret *bool) bool {
	return c.CharacterID != 0 && !e.ForPlayer() && !isOpen(c, secret)
}

// record logs a roll and saves what it did to the sheet, if there is one.
func record(e *chronicle.Edit, c *chronicle.Character, actor, reason string, result rules.Result, secret *bool) (throw, error) {
	logged := chronicle.LoggedRoll{Reason: reason, Roll: result.Roll, Text: result.String(), Open: isOpen(c, secret), ByPlayer: e.ForPlayer()}
	if c != nil {
		actor, logged.CharacterID = cmp.Or(actor, c.Name), c.CharacterID
		if err := e.Save(c); err != nil {
			return throw{}, err
		}
	}
	logged.Actor = actor
	id, err := e.LogRoll(logged)
	return throw{result: result, Roll: wodapi.Roll{
		RollID: id, Actor: actor, PoolSize: len(result.Faces), Difficulty: result.Difficulty, Rolls: result.Faces,
		Successes: result.Successes, Botch: result.Outcome == rules.Botch, Outcome: wodapi.Outcome(result.Outcome),
		ChanceDie: result.ChanceDie, WoundPenalty: result.WoundPenalty, Modifiers: result.Notes, Seeded: e.Seeded(), Secret: !logged.Open,
	}}, err
}

func seededText(e *chronicle.Edit) string {
	if e.Seeded() {
		return "\nThe dice are seeded."
	}
	return ""
}

// A roller is one side's part in a roll, as the arguments give it.
type roller struct {
	rules.Attempt
	name               string
	characterID, npcID int
	// prefix starts the names of this side's arguments.
	prefix string
	secret *bool
	// goal is the successes that an extended roll needs, or 0.
	goal int
}

func (r roller) roll(e *chronicle.Edit, reason string) (throw, error) {
	c, err := mayName(e.Book, r.characterID, r.npcID)
	if err != nil {
		return throw{}, err
	}
	pool := "pool_size"
	if r.prefix != "" {
		pool = r.prefix + "pool"
	}
	switch {
	case c == nil && len(r.Traits) > 0:
		return throw{}, missing(r.prefix+"character_id", fmt.Sprintf("Traits are read from a sheet: give that or %snpc_id.", r.prefix))
	case r.Dice == nil && len(r.Traits) == 0:
		return throw{}, missing(pool, fmt.Sprintf(`Or name a sheet and give %straits, such as ["dexterity", "brawl"].`, r.prefix))
	case r.goal > 0 && (c == nil || reason == ""):
		return throw{}, rules.Misused("goal", "a tally is kept on a sheet under the roll's reason, so give a reason, and a character_id or npc_id").
			Stating("An extended roll needs a sheet, and a reason to be kept under.")
	}
	if len(r.Traits) > 0 {
		armor, err := worn(e.Book, c)
		if err != nil {
			return throw{}, err
		}
		r.Encumbrance = armor.Penalty
	}
	result, err := e.Set.Try(sheetOf(c), r.Attempt, e.Die)
	if err != nil {
		return throw{}, err
	}
	if r.goal == 0 {
		return record(e, c, r.name, reason, result, r.secret)
	}
	tally, err := c.Extend(rules.Tally{Name: reason, Goal: r.goal, Secret: hiddenFromOwner(e, c, r.secret)}, result.Roll)
	if err != nil {
		return throw{}, err
	}
	t, err := record(e, c, r.name, reason, result, r.secret)
	t.tally = &tally
	return t, err
}

func (t throw) tallyText() string {
	switch {
	case t.tally == nil:
		return ""
	case t.Botch:
		return "The botch wipes out the tally: the work starts over."
	case t.tally.Reached():
		return t.tally.String() + ". It is done."
	}
	return t.tally.String() + ". Roll again with the same reason and goal."
}

func (h *handler) RollWodPool(ctx context.Context, in *wodapi.RollWodPoolInput) (contract.Reply[wodapi.RollWodPoolOutput], error) {
	return change(ctx, h, in.Chronicle, in.ExpectedVersion, func(e *chronicle.Edit, out *wodapi.RollWodPoolOutput) (string, error) {
		t, err := roller{characterID: in.CharacterID, npcID: in.NPCID, secret: in.Secret, goal: in.Goal, Attempt: rules.Attempt{
			Dice: in.PoolSize, Traits: in.Traits, Bonus: in.Bonus, Difficulty: in.Difficulty, Specialty: in.HasSpecialty, Willpower: in.SpendWillpower,
		}}.roll(e, in.Reason)
		*out = wodapi.RollWodPoolOutput{Stamp: stamp(e), Roll: t.Roll}
		if t.tally != nil {
			out.Tally = new(tallyView(*t.tally))
		}
		return joined("\n", t.text(in.Reason), t.tallyText()) + seededText(e), err
	})
}

func (h *handler) RollContestedAction(ctx context.Context, in *wodapi.RollContestedActionInput) (contract.Reply[wodapi.Contest], error) {
	attacker := roller{prefix: "attacker_", characterID: in.AttackerCharacterID, npcID: in.AttackerNPCID, Attempt: rules.Attempt{
		Dice: in.AttackerPool, Traits: in.AttackerTraits, Difficulty: in.AttackerDifficulty, Specialty: in.AttackerSpecialty,
	}}
	defender := roller{prefix: "defender_", characterID: in.DefenderCharacterID, npcID: in.DefenderNPCID, Attempt: rules.Attempt{
		Dice: in.DefenderPool, Traits: in.DefenderTraits, Difficulty: in.DefenderDifficulty, Specialty: in.DefenderSpecialty,
	}}
	return change(ctx, h, in.Chronicle, in.ExpectedVersion, contest(attacker, defender, in.Secret, "contest", contestNarrative))
}

func (h *handler) RollSocialCombat(ctx context.Context, in *wodapi.RollSocialCombatInput) (contract.Reply[wodapi.Contest], error) {
	attacker := roller{prefix: "attacker_", name: in.AttackerName, characterID: in.AttackerCharacterID, npcID: in.AttackerNPCID,
		Attempt: rules.Attempt{Dice: in.AttackerPool, Traits: in.AttackerTraits, Difficulty: in.Difficulty, Social: true}}
	defender := roller{prefix: "target_", name: in.TargetName, characterID: in.TargetCharacterID, npcID: in.TargetNPCID,
		Attempt: rules.Attempt{Dice: in.TargetPool, Traits: in.TargetTraits, Difficulty: in.Difficulty}}
	return change(ctx, h, in.Chronicle, in.ExpectedVersion, contest(attacker, defender, in.Secret, string(in.AttackType), func(c wodapi.Contest) string {
		return socialNarrative(in.AttackType, c)
	}))
}

func contest(attacker, defender roller, secret *bool, about string, narrate func(wodapi.Contest) string) func(*chronicle.Edit, *wodapi.Contest) (string, error) {
	defender.Purpose, attacker.secret, defender.secret = rules.Defending, secret, secret
	return func(e *chronicle.Edit, out *wodapi.Contest) (string, error) {
		attack, err := attacker.roll(e, about+", attacking")
		if err != nil {
			return "", err
		}
		defence, err := defender.roll(e, about+", defending")
		if err != nil {
			return "", err
		}
		winner, margin := rules.Contest(attack.result.Roll, defence.result.Roll)
		*out = wodapi.Contest{Stamp: stamp(e), Attacker: attack.Roll, Defender: defence.Roll, Winner: wodapi.Winner(winner), NetSuccesses: margin}
		out.Narrative = narrate(*out)
		return strings.Join([]string{
			fmt.Sprintf("%s: %s.", joined(" ", "Attacker", attack.Actor), attack.result),
			fmt.Sprintf("%s: %s.", joined(" ", "Defender", defence.Actor), defence.result),
			out.Narrative,
		}, "\n") + seededText(e), nil
	}
}

func (h *handler) RollDamagePool(ctx context.Context, in *wodapi.RollDamagePoolInput) (contract.Reply[wodapi.RollDamagePoolOutput], error) {
	return change(ctx, h, in.Chronicle, in.ExpectedVersion, func(e *chronicle.Edit, out *wodapi.RollDamagePoolOutput) (string, error) {
		reason := string(in.DamageType) + " damage"
		t, err := roller{characterID: in.CharacterID, npcID: in.NPCID, secret: in.Secret, Attempt: rules.Attempt{
			Purpose: rules.Harming, Dice: in.PoolSize, Traits: in.Traits, Bonus: in.Bonus, Difficulty: rules.DefaultDifficulty,
		}}.roll(e, reason)
		*out = wodapi.RollDamagePoolOutput{Stamp: stamp(e), Roll: t.Roll, Damage: t.Successes, DamageType: in.DamageType}
		text := fmt.Sprintf("%s\n%s of %s.", t.text(reason), healthLevels(t.Successes), reason)
		if t.Successes > 0 {
			text += " Next: roll_soak for the target, then apply_damage."
		}
		return text + seededText(e), err
	})
}

func healthLevels(n int) string { return rules.Plural(n, "health level", "health levels") }

func (h *handler) RollSoak(ctx context.Context, in *wodapi.RollSoakInput) (contract.Reply[wodapi.RollSoakOutput], error) {
	return change(ctx, h, in.Chronicle, in.ExpectedVersion, func(e *chronicle.Edit, out *wodapi.RollSoakOutput) (string, error) {
		c, err := mayName(e.Book, in.CharacterID, in.NPCID)
		if err != nil {
			return "", err
		}
		armor, err := worn(e.Book, c)
		if err != nil {
			return "", err
		}
		kind, why := rules.DamageFrom(rules.Source(in.Source), sheetOf(c), rules.Damage(in.DamageType))
		result, err := e.Set.Soak(sheetOf(c), rules.Soak{
			Kind: kind, Dice: in.SoakPool, Fortitude: in.Fortitude, HasFortitude: in.HasFortitude,
			Armor: cmp.Or(in.Armor, armor.Armor), Source: rules.Source(in.Source),
		}, e.Die)
		if err != nil {
			return "", err
		}
		reason := string(kind) + " soak"
		t, err := record(e, c, "", reason, result, in.Secret)
		*out = wodapi.RollSoakOutput{Stamp: stamp(e), Roll: t.Roll, Soaked: t.Successes, DamageType: wodapi.DamageType(kind), Note: why}
		left := "apply_damage marks what is left."
		halved := e.Set.HalvesBashing(sheetOf(c), kind)
		if halved {
			left = "halve what is left for a vampire, rounding down, and mark that with apply_damage."
		}
		if in.Damage != nil {
			out.Soaked = min(out.Soaked, *in.Damage)
			unsoaked := *in.Damage - out.Soaked
			out.DamageRemaining, left = new(unsoaked), fmt.Sprintf("mark the remaining %d with apply_damage.", unsoaked)
			if halved {
				out.DamageRemaining, left = new(unsoaked/2), fmt.Sprintf("a vampire halves the other %d, so mark %d with apply_damage.", unsoaked, unsoaked/2)
			}
			if *out.DamageRemaining == 0 {
				left = "none gets through."
			}
		}
		return joined("\n", t.text(reason), why, fmt.Sprintf("Damage is reduced by %s; %s", healthLevels(out.Soaked), left)) + seededText(e), err
	})
}
