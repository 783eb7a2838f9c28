package rules

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gametable-mcp/gametable/gen/constants/wodconst"
)

// Limits of a scene.
const (
	MaxActors = wodconst.SetInitiativeInputEntriesMaxItems
	MaxRounds = wodconst.SetInitiativeInputRoundMax
)

// An Actor is a place in the turn order. At most one of its ids is set.
type Actor struct {
	Name        string `json:"name"`
	CharacterID int    `json:"character_id,omitempty"`
	NPCID       int    `json:"npc_id,omitempty"`
	Score       int    `json:"initiative_score"`
}

// Is reports whether two places belong to the same sheet or, without one, to the same name.
func (a Actor) Is(other Actor) bool {
	hasSheet := a.CharacterID != 0 || a.NPCID != 0
	return a.CharacterID == other.CharacterID && a.NPCID == other.NPCID && (hasSheet || a.Name == other.Name)
}

// An Order is the turn order of a scene and how far it has got.
type Order struct {
	Actors []Actor `json:"actors"`
	Round  int     `json:"round"`
	// Turn indexes Actors.
	Turn int `json:"turn"`
}

// Advance passes the turn on and reports whether a new round began.
func (o *Order) Advance() (newRound bool, err error) {
	switch {
	case len(o.Actors) == 0:
		return false, CannotAct.Errorf("Nobody is left in this scene.").
			Advising("Use set_initiative or wod_end_scene.")
	case o.Turn+1 < len(o.Actors):
		o.Turn++
		return false, nil
	case o.Round >= MaxRounds:
		return false, LimitReached.Errorf("A scene lasts at most %d rounds.", MaxRounds).
			Advising("Use wod_end_scene.")
	}
	o.Turn, o.Round = 0, o.Round+1
	return true, nil
}

// Skip passes the turn on while it is with somebody who has fallen, unless all have.
// It returns those whom it passed, and whether a new round began.
func (o *Order) Skip(fallen func(Actor) bool) (skipped []Actor, newRound bool, err error) {
	if !slices.ContainsFunc(o.Actors, func(a Actor) bool { return !fallen(a) }) {
		return nil, false, nil
	}
	for fallen(o.Actors[o.Turn]) {
		skipped = append(skipped, o.Actors[o.Turn])
		began, err := o.Advance()
		if err != nil {
			return nil, false, err
		}
		newRound = newRound || began
	}
	return skipped, newRound, nil
}

// Join puts an actor before the first who is slower. The turn stays with whoever has it.
func (o *Order) Join(actor Actor) {
	at := slices.IndexFunc(o.Actors, func(a Actor) bool { return a.Score < actor.Score })
	if at < 0 {
		at = len(o.Actors)
	} else if at <= o.Turn {
		o.Turn++
	}
	o.Actors = slices.Insert(o.Actors, at, actor)
}

// Remove takes actors out. The turn stays with whoever has it, or passes to
// the next if they left; Remove reports whether that began a new round.
func (o *Order) Remove(leaves func(Actor) bool) (newRound bool) {
	for _, actor := range o.Actors[:o.Turn] {
		if leaves(actor) {
			o.Turn--
		}
	}
	o.Actors = slices.DeleteFunc(o.Actors, leaves)
	if o.Turn < len(o.Actors) || len(o.Actors) == 0 {
		return false
	}
	o.Turn, o.Round = 0, min(o.Round+1, MaxRounds)
	return true
}

// Check refuses an order that play could not have produced.
func (o Order) Check() error {
	for _, actor := range o.Actors {
		if err := CheckName("actor_name", actor.Name); err != nil {
			return err
		}
		if min(actor.CharacterID, actor.NPCID) != 0 {
			return Misused("actors", "%s may have a character_id or an npc_id, from 1, but not both", actor.Name)
		}
	}
	return cmp.Or(
		InRange("number of actors", len(o.Actors), 0, MaxActors),
		InRange("round", o.Round, 1, MaxRounds),
		InRange("turn", o.Turn, 0, max(0, len(o.Actors)-1)),
	)
}

// An Initiative is one actor's roll for turn order.
type Initiative struct {
	// Rating is all but the die; the higher one breaks a tie.
	Rating       int
	Face         int
	WoundPenalty int
	Notes        []string
}

// Score is the rating plus the die.
func (i Initiative) Score() int { return i.Rating + i.Face }

// Compare sorts the quicker first.
func (i Initiative) Compare(other Initiative) int {
	return cmp.Or(other.Score()-i.Score(), other.Rating-i.Rating)
}

// RollInitiative rolls Dexterity + Wits + a die, less wounds. A rating that is
// nil is read from the sheet; with no sheet both are needed.
func (set Set) RollInitiative(s *Sheet, dexterity, wits *int, die Die) (Initiative, error) {
	if s == nil && (dexterity == nil || wits == nil) {
		return Initiative{}, Misused("actors", "each needs a character_id, an npc_id, or a name with dex and wits")
	}
	withCelerity := dexterity == nil && set.PowersAddDice && !set.dry(s)
	if dexterity == nil {
		dexterity = new(s.Traits[Attribute]["dexterity"])
	}
	if wits == nil {
		wits = new(s.Traits[Attribute]["wits"])
	}
	h := hand{Pool: Pool{Dice: *dexterity + *wits}, notes: []string{fmt.Sprintf("Dexterity %d + Wits %d", *dexterity, *wits)}}
	if s != nil {
		h.addAttributeChanges(s, "dexterity")
		h.addAttributeChanges(s, "wits")
		h.addPowers(s, []Trait{{Name: "dexterity"}}, withCelerity)
		h.addWounds(s, true)
		for _, effect := range s.Effects {
			h.add(effect.modifiers().initiative, effect.Name)
		}
	}
	return Initiative{Rating: h.Dice, Face: die(), WoundPenalty: h.wounds, Notes: h.notes}, nil
}
