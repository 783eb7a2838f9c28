package chronicle

import (
	"encoding/json"
	"fmt"
	"slices"
)

const (
	// Reach is how many standing changes are searched for one that is in the way of an undo or a redo.
	Reach = 50
	// redoWindow is how many changes may follow an undo before there is nothing to redo.
	redoWindow = 20
)

// A History works out what a book's changes did, and which of them hang on one
// another. It must not be used once the book's edit has written anything.
type History struct {
	book *Book
	// standing is as much of the stack of standing changes as has been read, from its top.
	standing []*Change
	steps    map[int]*step
	// walked holds the earliest revision that has been read of each record, from which earlier ones are near.
	walked map[ref]revision
}

// History returns the book's.
func (b *Book) History() *History {
	return &History{book: b, steps: map[int]*step{}, walked: map[ref]revision{}}
}

// A step is what one change did to each record, in the order in which it wrote them.
type step struct {
	records []rewrite
	// needs holds the parts of sheets that its scenes and inventories rely on.
	needs []part
}

// A rewrite is a record before and after a change, and the parts that differ.
type rewrite struct {
	ref
	was, now json.RawMessage
	parts    []difference
}

// reversed returns the step that takes this one back.
func (s *step) reversed() *step {
	back := &step{needs: s.needs}
	for _, r := range slices.Backward(s.records) {
		undone := rewrite{ref: r.ref, was: r.now, now: r.was}
		for _, d := range r.parts {
			undone.parts = append(undone.parts, difference{d.part, d.now, d.was})
		}
		back.records = append(back.records, undone)
	}
	return back
}

func (s *step) writes(p part) bool {
	return slices.ContainsFunc(s.records, func(r rewrite) bool {
		return slices.ContainsFunc(r.parts, func(d difference) bool { return d.overlaps(p) })
	})
}

// clashes reports whether the order of two steps matters.
func (s *step) clashes(other *step) bool {
	for _, r := range s.records {
		if slices.ContainsFunc(r.parts, func(d difference) bool { return other.writes(d.part) }) {
			return true
		}
	}
	return slices.ContainsFunc(s.needs, other.writes) || slices.ContainsFunc(other.needs, s.writes)
}

func (h *History) step(change *Change) (*step, error) {
	if known := h.steps[change.Version]; known != nil {
		return known, nil
	}
	s := &step{}
	for _, before := range change.Before {
		r, err := h.rewrite(change, before)
		if err != nil {
			return nil, fmt.Errorf("change %d, %v: %w", change.Version, before.ref, err)
		}
		needs, err := r.needs()
		if err != nil {
			return nil, err
		}
		s.records, s.needs = append(s.records, r), append(s.needs, needs...)
	}
	h.steps[change.Version] = s
	return s, nil
}

func (h *History) rewrite(change *Change, before image) (r rewrite, err error) {
	after := h.walked[before.ref]
	if after.Changed < change.Version {
		if after, err = h.book.revision(before.ref); err != nil {
			return r, err
		}
	}
	if after, err = h.book.walkBack(before.ref, after, change.Version); err != nil {
		return r, err
	}
	was, err := before.whole(after.Value)
	if err != nil {
		return r, err
	}
	h.walked[before.ref] = was
	r = rewrite{ref: before.ref, was: was.Value, now: after.Value}
	r.parts, err = part{ref: r.ref}.differences(r.was, r.now)
	return r, err
}

// needs returns the parts of sheets that the record relies on, before the change or after it.
func (r rewrite) needs() (parts []part, _ error) {
	if r.Kind == inventoryKind {
		return []part{{Who{CharacterID: r.ID}.ref(), []string{"character_id"}}}, nil
	}
	for _, value := range []json.RawMessage{r.was, r.now} {
		if r.Kind != sceneKind || value == nil {
			continue
		}
		var scene Scene
		if err := json.Unmarshal(value, &scene); err != nil {
			return nil, fmt.Errorf("decode %v: %w", r.ref, err)
		}
		for _, who := range scene.Cast() {
			parts = append(parts, part{who.ref(), []string{"name"}}, part{who.ref(), []string{"retired"}})
		}
	}
	return parts, nil
}

// standingAt returns the change at a depth of the stack of those that stand, or nil past its end.
func (h *History) standingAt(depth int) (*Change, error) {
	for len(h.standing) <= depth {
		next := h.book.Undoable
		if len(h.standing) > 0 {
			next = h.standing[len(h.standing)-1].Previous
		}
		if next == 0 {
			return nil, nil
		}
		change, err := h.book.change(next)
		if err != nil {
			return nil, err
		}
		h.standing = append(h.standing, change)
	}
	return h.standing[depth], nil
}

// NextToUndo returns the change that an undo would take back, or nil.
func (h *History) NextToUndo() (*Change, error) { return h.standingAt(0) }

// NextToRedo returns the change that a redo would bring back, or nil if there is none or it can't.
func (h *History) NextToRedo() (*Change, error) {
	if h.book.Redoable == 0 {
		return nil, nil
	}
	change, err := h.book.change(h.book.Redoable)
	if err != nil {
		return nil, err
	}
	if free, _, err := h.Free(change); !free {
		return nil, err
	}
	return change, nil
}

// Free reports whether a standing change can be undone alone, or an undone one brought back.
// If not, obstacle is the latest change in its way, or nil if it is out of [Reach].
func (h *History) Free(change *Change) (free bool, obstacle *Change, _ error) {
	for depth, compared := 0, 0; compared < Reach; depth++ {
		later, err := h.standingAt(depth)
		switch {
		case err != nil:
			return false, nil, err
		case later == nil:
			return change.Undone, nil, nil
		case later.Version == change.Version, change.Undone && max(later.Version, later.Moved) < change.Moved:
			return true, nil, nil
		case change.Undone && later.Version < change.Moved:
			continue // it stood when the change was undone, and has only been away since
		}
		compared++
		theirs, err := h.step(later)
		if err != nil {
			return false, nil, err
		}
		own, err := h.step(change)
		if err != nil {
			return false, nil, err
		}
		if own.clashes(theirs) {
			return false, later, nil
		}
	}
	return false, nil, nil
}
