package wod

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/gametable-mcp/gametable/gen/wodapi"
	"github.com/gametable-mcp/gametable/internal/game/wod/chronicle"
	"github.com/gametable-mcp/gametable/internal/game/wod/rules"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
)

func (h *handler) SetInitiative(ctx context.Context, in *wodapi.SetInitiativeInput) (contract.Reply[wodapi.SceneResult], error) {
	entries := slices.SortedStableFunc(slices.Values(in.Entries), func(a, b wodapi.InitiativeEntry) int {
		return cmp.Or(cmp.Compare(cmp.Or(a.TurnOrder, math.MaxInt), cmp.Or(b.TurnOrder, math.MaxInt)), b.InitiativeScore-a.InitiativeScore)
	})
	return change(ctx, h, in.Chronicle, in.ExpectedVersion, func(e *chronicle.Edit, out *wodapi.SceneResult) (string, error) {
		scene := &chronicle.Scene{ID: in.SceneID, Order: rules.Order{Round: in.Round}}
		for _, entry := range entries {
			actor, _, err := newActor(e.Book, entry.CharacterID, entry.NPCID, entry.ActorName, "actor_name")
			if err != nil {
				return "", err
			}
			actor.Score = entry.InitiativeScore
			scene.Actors = append(scene.Actors, actor)
		}
		dropped, err := replaceOrder(e, scene)
		e.Notice = strings.TrimSpace(e.Notice + droppedText(dropped))
		view, viewErr := sceneView(e.Book, scene)
		*out = wodapi.SceneResult{Stamp: stamp(e), Scene: view}
		return "Initiative order set. " + sceneText(view), cmp.Or(err, viewErr)
	})
}

// replaceOrder saves a scene, with the turn at the first who has not fallen. It returns
// the names of those whom an earlier order of it had, and this one lacks.
func replaceOrder(e *chronicle.Edit, scene *chronicle.Scene) (dropped []string, _ error) {
	was, err := e.FindScene(scene.ID)
	if err != nil {
		return nil, err
	}
	for _, actor := range cmp.Or(was, scene).Actors {
		if !slices.ContainsFunc(scene.Actors, actor.Is) {
			dropped = append(dropped, actor.Name)
		}
	}
	if _, _, err := skipFallen(e.Book, scene); err != nil {
		return nil, err
	}
	return dropped, e.Save(scene)
}

// droppedText is a line to append, or nothing.
func droppedText(dropped []string) string {
	if len(dropped) == 0 {
		return ""
	}
	return "\nNo longer in the order: " + strings.Join(dropped, ", ") + "."
}

// skipFallen passes the turn on from the dead and those in torpor, who keep their places in case they rise.
func skipFallen(b *chronicle.Book, scene *chronicle.Scene) (skipped []string, newRound bool, _ error) {
	fallen := map[chronicle.Who]bool{}
	for _, who := range scene.Cast() {
		c, err := b.Find(who)
		if err != nil {
			return nil, false, err
		}
		fallen[who] = c != nil && c.Health.Condition != ""
	}
	actors, newRound, err := scene.Skip(func(a rules.Actor) bool { return fallen[chronicle.WhoIs(a)] })
	return contract.Each(actors, func(a rules.Actor) string { return a.Name }), newRound, err
}

// renameInScenes gives a sheet's new name to its places in turn orders, but for those under another name.
func renameInScenes(e *chronicle.Edit, c *chronicle.Character, oldName string) error {
	if c.Name == oldName {
		return nil
	}
	scenes, err := e.ScenesOf(c.Who)
	if err != nil {
		return err
	}
	for _, scene := range scenes {
		for i, actor := range scene.Actors {
			if chronicle.WhoIs(actor) == c.Who && actor.Name == oldName {
				scene.Actors[i].Name = c.Name
			}
		}
		if err := e.Save(scene); err != nil {
			return err
		}
	}
	return nil
}

// newActor returns a place in the turn order and the sheet behind it, if any.
func newActor(b *chronicle.Book, characterID, npcID int, name, nameField string) (rules.Actor, *chronicle.Character, error) {
	c, err := mayName(b, characterID, npcID)
	if c != nil {
		name = cmp.Or(name, c.Name)
	}
	if name == "" && err == nil {
		err = missing(nameField, "Each actor needs a name, a character_id or an npc_id.")
	}
	return rules.Actor{Name: name, CharacterID: characterID, NPCID: npcID}, c, err
}

func (h *handler) GetInitiativeOrder(ctx context.Context, in *wodapi.GetInitiativeOrderInput) (contract.Reply[wodapi.SceneResult], error) {
	return read(ctx, h, in.Chronicle, in.AtVersion, func(b *chronicle.Book, out *wodapi.SceneResult) (string, error) {
		scene, err := b.Scene(in.SceneID)
		if err != nil {
			return "", err
		}
		view, err := sceneView(b, scene)
		*out = wodapi.SceneResult{Stamp: bookStamp(b), Scene: view}
		return sceneText(view), err
	})
}

func (h *handler) GetCurrentTurn(ctx context.Context, in *wodapi.GetCurrentTurnInput) (contract.Reply[wodapi.GetCurrentTurnOutput], error) {
	return read(ctx, h, in.Chronicle, 0, func(b *chronicle.Book, out *wodapi.GetCurrentTurnOutput) (string, error) {
		scene, err := b.Scene(in.SceneID)
		if err != nil {
			return "", err
		}
		turn, err := currentTurn(b, scene)
		*out = wodapi.GetCurrentTurnOutput{Stamp: bookStamp(b), Turn: turn}
		return turnText(turn), err
	})
}

func (h *handler) AdvanceTurn(ctx context.Context, in *wodapi.AdvanceTurnInput) (contract.Reply[wodapi.AdvanceTurnOutput], error) {
	return change(ctx, h, in.Chronicle, in.ExpectedVersion, func(e *chronicle.Edit, out *wodapi.AdvanceTurnOutput) (string, error) {
		scene, err := e.Scene(in.SceneID)
		if err != nil {
			return "", err
		}
		if out.NewRound, err = scene.Advance(); err != nil {
			return "", err
		}
		moved, err := saveTurn(e, scene, out.NewRound)
		if err != nil {
			return "", err
		}
		out.NewRound, out.Skipped, out.Expired = moved.newRound, moved.skipped, moved.expired
		if out.NewRound {
			if out.Regenerated, err = regenerate(e, scene); err != nil {
				return "", err
			}
		}
		out.Stamp = stamp(e)
		out.Turn, err = currentTurn(e.Book, scene)
		return turnText(out.Turn) + moved.text() + passagesText(out.Regenerated), err
	})
}

// A handover is what came of a turn passing on.
type handover struct {
	newRound bool
	skipped  []string
	expired  []wodapi.Expired
}

// text is sentences to append, or nothing.
func (h handover) text() string {
	if len(h.skipped) == 0 {
		return expiredText(h.expired)
	}
	return " Passed over, being dead or in torpor: " + strings.Join(h.skipped, ", ") + "." + expiredText(h.expired)
}

// saveTurn saves a scene whose turn has moved, past the fallen, and counts down its effects if a round has ended.
func saveTurn(e *chronicle.Edit, scene *chronicle.Scene, newRound bool) (moved handover, err error) {
	if moved.skipped, moved.newRound, err = skipFallen(e.Book, scene); err != nil {
		return moved, err
	}
	moved.newRound = moved.newRound || newRound
	if err := e.Save(scene); err != nil || !moved.newRound {
		return moved, err
	}
	moved.expired, err = passTime(e, scene, rules.Rounds)
	return moved, err
}

func (h *handler) WodEndScene(ctx context.Context, in *wodapi.WodEndSceneInput) (contract.Reply[wodapi.WodEndSceneOutput], error) {
	return change(ctx, h, in.Chronicle, in.ExpectedVersion, func(e *chronicle.Edit, out *wodapi.WodEndSceneOutput) (string, error) {
		scene, err := e.Scene(in.SceneID)
		if err != nil {
			return "", err
		}
		expired, err := passTime(e, scene, rules.Scenes)
		err = cmp.Or(err, e.Remove(scene))
		*out = wodapi.WodEndSceneOutput{Stamp: stamp(e), SceneID: scene.ID, Rounds: scene.Round, Expired: expired}
		return fmt.Sprintf("Scene %s ended in round %d.%s", scene.ID, scene.Round, expiredText(expired)), err
	})
}

// A departure is what became of the scenes that someone left, and sentences to append.
type departure struct {
	wodapi.Departure
	text string
}

func leaveScenes(e *chronicle.Edit, who chronicle.Who) (left departure, err error) {
	scenes, err := e.ScenesOf(who)
	if err != nil {
		return left, err
	}
	for _, scene := range scenes {
		moved, err := saveTurn(e, scene, scene.Remove(func(a rules.Actor) bool { return chronicle.WhoIs(a) == who }))
		if err != nil {
			return left, err
		}
		turn, err := currentTurn(e.Book, scene)
		if err != nil {
			return left, err
		}
		left.LeftScenes, left.Expired = append(left.LeftScenes, turn), append(left.Expired, moved.expired...)
		left.text += "\nLeft the turn order. " + turnText(turn) + moved.text()
	}
	return left, nil
}
