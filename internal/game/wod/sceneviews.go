package wod

import (
	"fmt"
	"strings"

	"github.com/gametable-mcp/gametable/gen/wodapi"
	"github.com/gametable-mcp/gametable/internal/game/wod/chronicle"
)

// actorView shows a place in the order. A player learns only the name and the score of anybody else.
func actorView(b *chronicle.Book, scene *chronicle.Scene, i int) (wodapi.Actor, error) {
	actor := scene.Actors[i]
	view := wodapi.Actor{
		Who:             wodapi.Who{Name: actor.Name, CharacterID: actor.CharacterID},
		InitiativeScore: actor.Score, TurnOrder: i + 1, Current: i == scene.Turn,
	}
	if b.ForPlayer() && chronicle.WhoIs(actor) != b.Player.Who() {
		return view, nil
	}
	view.NPCID = actor.NPCID
	c, err := b.Find(chronicle.WhoIs(actor))
	if c != nil {
		view.CannotAct = c.Hindrance(b.Audience())
		if c.Health.Wounds() > 0 {
			view.Status = c.Health.Status()
		}
	}
	return view, err
}

func currentTurn(b *chronicle.Book, scene *chronicle.Scene) (wodapi.Turn, error) {
	turn := wodapi.Turn{SceneID: scene.ID, Round: scene.Round, ActorCount: len(scene.Actors)}
	if len(scene.Actors) == 0 {
		return turn, nil
	}
	actor, err := actorView(b, scene, scene.Turn)
	turn.Position, turn.CurrentActor = scene.Turn+1, &actor
	return turn, err
}

func sceneView(b *chronicle.Book, scene *chronicle.Scene) (wodapi.Scene, error) {
	turn, err := currentTurn(b, scene)
	view := wodapi.Scene{Turn: turn, URI: wodapi.SceneURI(wodapi.SceneParams{Chronicle: b.Name, SceneID: scene.ID})}
	for i := range scene.Actors {
		actor, err := actorView(b, scene, i)
		if err != nil {
			return view, err
		}
		view.Order = append(view.Order, actor)
	}
	return view, err
}

func openSceneViews(b *chronicle.Book) (views []wodapi.Scene, err error) {
	scenes, _, err := b.Scenes(listedScenes)
	for _, scene := range scenes {
		view, err := sceneView(b, scene)
		if err != nil {
			return nil, err
		}
		views = append(views, view)
	}
	return views, err
}

func actorText(a wodapi.Actor) string {
	var notes []string
	if who := (chronicle.Who{CharacterID: a.CharacterID, NPCID: a.NPCID}); who != (chronicle.Who{}) {
		notes = append(notes, who.String())
	}
	if a.Status != "" && a.Status != a.CannotAct {
		notes = append(notes, a.Status)
	}
	if a.CannotAct != "" {
		notes = append(notes, "cannot act: "+a.CannotAct)
	}
	if len(notes) == 0 {
		return a.Name
	}
	return fmt.Sprintf("%s (%s)", a.Name, strings.Join(notes, ", "))
}

func turnText(t wodapi.Turn) string {
	if t.CurrentActor == nil {
		return fmt.Sprintf("Scene %s, round %d: nobody is left; wod_end_scene closes it.", t.SceneID, t.Round)
	}
	return fmt.Sprintf("Scene %s, round %d, turn %d of %d: %s.", t.SceneID, t.Round, t.Position, t.ActorCount, actorText(*t.CurrentActor))
}

func sceneText(s wodapi.Scene) string {
	text := turnText(s.Turn)
	for _, actor := range s.Order {
		text += fmt.Sprintf("\n%d. %s: %d", actor.TurnOrder, actorText(actor), actor.InitiativeScore)
		if actor.Current {
			text += " ← current turn"
		}
	}
	return text
}
