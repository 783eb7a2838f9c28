package wod

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gametable-mcp/gametable/gen/wodapi"
	"github.com/gametable-mcp/gametable/internal/game/wod/chronicle"
	"github.com/gametable-mcp/gametable/internal/game/wod/rules"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
)

func (h *handler) RollInitiativeForScene(ctx context.Context, in *wodapi.RollInitiativeForSceneInput) (contract.Reply[wodapi.RollInitiativeForSceneOutput], error) {
	return change(ctx, h, in.Chronicle, in.ExpectedVersion, func(e *chronicle.Edit, out *wodapi.RollInitiativeForSceneOutput) (string, error) {
		entrants := make([]entrant, len(in.Actors))
		for i, actor := range in.Actors {
			if err := entrants[i].roll(e, in.SceneID, actor); err != nil {
				return "", err
			}
		}
		slices.SortStableFunc(entrants, func(a, b entrant) int { return a.initiative.Compare(b.initiative) })
		actors := contract.Each(entrants, func(n entrant) rules.Actor { return n.Actor })
		scene, dropped, err := placeActors(e, in, actors)
		if err != nil {
			return "", err
		}
		view, err := sceneView(e.Book, scene)
		if err != nil {
			return "", err
		}
		*out = wodapi.RollInitiativeForSceneOutput{
			Stamp: stamp(e), Scene: view, Seeded: e.Seeded(), Initiative: contract.Each(entrants, entrant.view), Dropped: dropped,
		}
		lines := []string{"Initiative rolled. " + turnText(view.Turn)}
		for i, actor := range scene.Actors {
			score := fmt.Sprint(actor.Score)
			if len(entrants) > 0 && entrants[0].Actor == actor {
				score, entrants = entrants[0].String(), entrants[1:]
			}
			lines = append(lines, fmt.Sprintf("%d. %s: %s", i+1, actorText(view.Order[i]), score))
		}
		return strings.Join(lines, "\n") + droppedText(dropped) + seededText(e), nil
	})
}

// placeActors makes the actors a scene's order or, if they join, adds them to it.
func placeActors(e *chronicle.Edit, in *wodapi.RollInitiativeForSceneInput, actors []rules.Actor) (_ *chronicle.Scene, dropped []string, err error) {
	if !in.Join {
		scene := &chronicle.Scene{ID: in.SceneID, Order: rules.Order{Round: in.Round, Actors: actors}}
		dropped, err = replaceOrder(e, scene)
		return scene, dropped, err
	}
	scene, err := e.Scene(in.SceneID)
	if err != nil {
		return nil, nil, err
	}
	if in.Round > 1 && in.Round != scene.Round {
		return nil, nil, rules.Misused("round", "those who join come into round %d, so leave it out", scene.Round)
	}
	for _, actor := range actors {
		if slices.ContainsFunc(scene.Actors, actor.Is) {
			return nil, nil, rules.CannotAct.Errorf("%s is in that scene already.", actor.Name)
		}
		scene.Join(actor)
	}
	return scene, nil, e.Save(scene)
}

// An entrant is an actor who has rolled initiative.
type entrant struct {
	rules.Actor
	initiative rules.Initiative
}

func (n *entrant) roll(e *chronicle.Edit, sceneID string, in wodapi.InitiativeActor) error {
	actor, c, err := newActor(e.Book, in.CharacterID, in.NPCID, in.Name, "name")
	if err != nil {
		return err
	}
	if n.initiative, err = e.Set.RollInitiative(sheetOf(c), in.Dex, in.Wits, e.Die); err != nil {
		return err
	}
	n.Actor, n.Score = actor, n.initiative.Score()
	_, err = e.LogRoll(chronicle.LoggedRoll{
		Actor: actor.Name, Reason: "initiative in " + sceneID, Roll: rules.Roll{Faces: []int{n.initiative.Face}}, Text: n.String(),
		CharacterID: actor.CharacterID, Open: actor.CharacterID != 0,
	})
	return err
}

func (n entrant) String() string {
	return fmt.Sprintf("%d = die [%d] + %s", n.Score, n.initiative.Face, strings.Join(n.initiative.Notes, ", "))
}

func (n entrant) view() wodapi.InitiativeRoll {
	return wodapi.InitiativeRoll{Name: n.Name, Roll: n.initiative.Face, InitiativeScore: n.Score, Modifiers: n.initiative.Notes}
}
