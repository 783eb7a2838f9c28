package wod

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/gametable-mcp/gametable/gen/wodapi"
	"github.com/gametable-mcp/gametable/internal/game/wod/chronicle"
	"github.com/gametable-mcp/gametable/internal/game/wod/rules"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
)

// revise is the actions undo and redo.
func (h *handler) revise(e *chronicle.Edit, in *wodapi.WodHistoryInput, out *wodapi.WodHistoryOutput) (string, error) {
	revised, err := reviseAsAsked(e, in)
	if blocked, is := errors.AsType[*chronicle.ObstacleError](err); is {
		return "", h.obstacleRefusal(blocked)
	}
	if err != nil {
		return "", err
	}
	views := contract.Each(revised, func(r chronicle.Revised) wodapi.Change { return h.accountView(e.Book, r.Change, r.Account) })
	verb := "Undid"
	if in.Action == wodapi.HistoryActionRedo {
		verb, out.Redone = "Redid", views
	} else {
		out.Undone = views
	}
	out.Stamp = stamp(e)
	lines := contract.Each(revised, func(r chronicle.Revised) string { return changeText(r.Change) })
	return listing(fmt.Sprintf("%s %s.", verb, rules.Plural(len(revised), "change", "changes")), "", lines, 0), nil
}

func reviseAsAsked(e *chronicle.Edit, in *wodapi.WodHistoryInput) ([]chronicle.Revised, error) {
	redo := in.Action == wodapi.HistoryActionRedo
	switch {
	case in.CharacterID != 0:
		return nil, rules.Misused("character_id", "undo and redo work on the chronicle's changes, whoever they touched, so leave it out")
	case in.Change != 0 && in.Count > 1:
		return nil, rules.Misused("count", "change names a single one, so leave count out")
	case redo && in.Change != 0 && in.Change != e.Redoable:
		return nil, rules.CannotAct.Errorf("That is not the change that was undone last.").Advising("Leave change out to redo that one.")
	case redo:
		return e.Redo(cmp.Or(in.Count, 1))
	case in.Change != 0:
		return e.UndoOne(in.Change)
	}
	return e.Undo(cmp.Or(in.Count, 1))
}

func (h *handler) obstacleRefusal(blocked *chronicle.ObstacleError) error {
	later := blocked.Obstacle
	if blocked.Change.Undone {
		return rules.CannotAct.Errorf("Version %d can't be redone: what it changed has changed since, in %s", blocked.Change.Version, changeText(later)).
			Stating("That can't be redone: what it changed has changed since (%s).", h.changeTitle(later))
	}
	return rules.CannotAct.Errorf("Version %d can't be undone alone. First undo what builds on it: %s", blocked.Change.Version, changeText(later)).
		Stating("A later change builds on that one (%s). Undo the later one first.", h.changeTitle(later))
}

func (h *handler) changeTitle(c *chronicle.Change) string {
	switch {
	case c.Redid > 0:
		return "Redo"
	case c.Revises():
		return "Undo"
	}
	return cmp.Or(h.titles[c.Tool], "A change")
}

func changeView(c *chronicle.Change) wodapi.Change {
	return wodapi.Change{Version: c.Version, Timestamp: timeText(c.At), Tool: c.Tool, Summary: c.Summary, Undone: c.Undone, ByPlayer: c.ByPlayer}
}

// accountView shows a change with its effects. The stored summary is in a model's
// words, so a person gets the title of the tool and the names of the sheets instead.
// An attack's is for anybody, and it alone names the attacker, whose sheet did not change.
func (h *handler) accountView(b *chronicle.Book, c *chronicle.Change, account chronicle.Account) wodapi.Change {
	view := changeView(c)
	view.Effects = account.Effects
	if b.Audience() == rules.ForPerson && c.Tool != "wod_attack" {
		view.Summary = joined(": ", h.changeTitle(c), strings.Join(account.Names, ", "))
	}
	return view
}

// nextChange shows the change that next finds, if there is one.
func (h *handler) nextChange(b *chronicle.Book, history *chronicle.History, next func() (*chronicle.Change, error)) (*wodapi.Change, error) {
	c, err := next()
	if c == nil {
		return nil, err
	}
	account, err := history.Account(c)
	return new(h.accountView(b, c, account)), err
}

// listedChanges shows a page of the history. A person, who picks from it, also learns what can be undone.
func (h *handler) listedChanges(b *chronicle.Book, changes []*chronicle.Change) (views []wodapi.Change, _ error) {
	if b.Audience() == rules.ForModel {
		return contract.Each(changes, changeView), nil
	}
	history := b.History()
	for _, c := range changes {
		if c.Version > b.Version { // it came while the list was being read
			continue
		}
		account, err := history.Account(c)
		if err != nil {
			return nil, err
		}
		view := h.accountView(b, c, account)
		if !c.Revises() && !c.Undone {
			if view.CanUndo, _, err = history.Free(c); err != nil {
				return nil, err
			}
		}
		views = append(views, view)
	}
	return views, nil
}

func changeText(c *chronicle.Change) string {
	tool := c.Tool
	if c.ByPlayer {
		tool += " by the player"
	}
	if c.Undone {
		return fmt.Sprintf("version %d (undone), %s: %s", c.Version, tool, c.Summary)
	}
	return fmt.Sprintf("version %d, %s: %s", c.Version, tool, c.Summary)
}

func correctionView(c chronicle.Correction) wodapi.Correction {
	text := "The storyteller undid a change: "
	if c.Redo {
		text = "The storyteller redid a change: "
	}
	return wodapi.Correction{Version: c.Version, Timestamp: timeText(c.At), Text: text + strings.Join(c.Effects, ", ") + "."}
}
