package chronicle

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/gametable-mcp/gametable/internal/game/wod/rules"
)

// Each of these must be the first and the last that its edit writes.

// An ObstacleError refuses to undo or redo a change that another hangs on.
type ObstacleError struct{ Change, Obstacle *Change }

func (e *ObstacleError) Error() string {
	return fmt.Sprintf("change %d is in the way of change %d", e.Obstacle.Version, e.Change.Version)
}

// A Revised is a change that was undone or redone, and in words what it had done.
type Revised struct {
	*Change
	Account
}

// Undo takes back the latest changes that still stand, and returns them, newest first.
func (e *Edit) Undo(count int) ([]Revised, error) {
	h := e.History()
	last, err := h.standingAt(count - 1)
	switch {
	case err != nil:
		return nil, err
	case len(h.standing) == 0:
		return nil, rules.CannotAct.Errorf("There is nothing to undo in chronicle '%s'.", e.Name)
	case last == nil:
		return nil, rules.CannotAct.Errorf("Only %s can be undone, not %d. Nothing was undone.", rules.Plural(len(h.standing), "change", "changes"), count)
	}
	e.revising.Undid, e.Undoable = count, last.Previous
	return e.revise(h, h.standing)
}

// UndoOne takes back the change of a version, and leaves those after it.
func (e *Edit) UndoOne(version int) ([]Revised, error) {
	var change Change
	found, err := e.get(e.changeKey(version), &change)
	switch {
	case err != nil:
		return nil, err
	case !found:
		return nil, e.notFound("Change", fmt.Sprintf("change of version %d", version), "wod_history")
	case change.Revises():
		return nil, rules.CannotAct.Errorf("That is an undo or a redo, which only the other takes back.")
	case change.Undone:
		return nil, rules.CannotAct.Errorf("That change has been undone already.")
	case version == e.Undoable:
		return e.Undo(1)
	}
	h := e.History()
	if err := h.checkFree(&change); err != nil {
		return nil, err
	}
	above := h.standing[slices.IndexFunc(h.standing, func(c *Change) bool { return c.Previous == version })]
	above.Previous, e.revising.TookBack = change.Previous, version
	if err := e.write(e.changeKey(above.Version), "", above); err != nil {
		return nil, err
	}
	return e.revise(h, []*Change{&change})
}

// Redo brings back the changes that were undone last, and returns them in that order.
func (e *Edit) Redo(count int) ([]Revised, error) {
	h := e.History()
	var changes []*Change
	for range count {
		switch {
		case e.Redoable == 0 && len(changes) == 0:
			return nil, rules.CannotAct.Errorf("There is nothing to redo in chronicle '%s'.", e.Name)
		case e.Redoable == 0:
			return nil, rules.CannotAct.Errorf("Only %s can be redone, not %d. Nothing was redone.", rules.Plural(len(changes), "change", "changes"), count)
		}
		change, err := e.change(e.Redoable)
		if err != nil {
			return nil, err
		}
		if err := h.checkFree(change); err != nil {
			return nil, err
		}
		changes, e.Redoable = append(changes, change), change.Previous
	}
	e.revising.Redid = count
	return e.revise(h, changes)
}

func (h *History) checkFree(change *Change) error {
	free, obstacle, err := h.Free(change)
	switch {
	case err != nil || free:
		return err
	case obstacle == nil:
		return rules.CannotAct.Errorf("That change lies more than %d changes back, which is out of reach.", Reach)
	}
	return &ObstacleError{Change: change, Obstacle: obstacle}
}

// revise undoes or redoes changes that have been taken off their stack, and puts them on the other.
func (e *Edit) revise(h *History, changes []*Change) (revised []Revised, _ error) {
	var steps []*step
	for _, change := range changes {
		account, err := h.Account(change)
		if err != nil {
			return nil, err
		}
		s, err := h.step(change)
		if err != nil {
			return nil, err
		}
		if !change.Undone {
			s = s.reversed()
		}
		steps, revised = append(steps, s), append(revised, Revised{change, account})
	}
	for i, change := range changes {
		for _, r := range steps[i].records {
			if err := e.apply(r); err != nil {
				return nil, err
			}
		}
		stack := &e.Redoable
		if change.Undone {
			stack = &e.Undoable
		}
		change.Undone, change.Moved = !change.Undone, e.Version+1
		change.Previous, *stack = *stack, change.Version
		if err := e.write(e.changeKey(change.Version), "", change); err != nil {
			return nil, err
		}
	}
	return revised, e.tellPlayers()
}

// apply makes a rewrite's differences in a record, whatever else has become of it.
func (e *Edit) apply(r rewrite) error {
	current, err := e.revision(r.ref)
	if err != nil {
		return err
	}
	value, merged := r.now, !bytes.Equal(current.Value, r.was)
	if merged {
		value = current.Value
		for _, d := range r.parts {
			if value, err = (part{ref: r.ref}).with(value, d.path, d.now); err != nil {
				return err
			}
		}
	}
	next, err := image{r.ref, revision{Value: value}}.decode()
	if err != nil {
		return err
	}
	if inventory, is := next.(*Inventory); is && merged {
		if len(inventory.Items) == 0 {
			return e.replace(r.ref, nil)
		}
		inventory.CharacterID = r.ID
	}
	if next != nil {
		if err := next.check(); err != nil {
			return rules.CannotAct.Errorf("That does not fit what has changed since. %v", err).
				Stating("That does not fit what has changed since.")
		}
	}
	return e.replace(r.ref, next)
}
