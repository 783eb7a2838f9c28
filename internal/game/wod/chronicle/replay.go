package chronicle

import (
	"cmp"
	"slices"

	"github.com/gametable-mcp/gametable/internal/game/wod/rules"
)

// A replay builds the two stacks of a history again from its changes, which a file holds without their links.
type replay struct {
	standing, undone []*Change
	revised          int
}

func top(stack []*Change) int {
	if len(stack) == 0 {
		return 0
	}
	return stack[len(stack)-1].Version
}

// add takes the next change, and keeps the links of all up to date.
func (r *replay) add(change *Change) error {
	change.Previous, change.Undone, change.Moved = 0, false, 0
	if err := cmp.Or(rules.InRange("undid", change.Undid, 0, len(r.standing)), rules.InRange("redid", change.Redid, 0, len(r.undone))); err != nil {
		return err
	}
	if change.Revises() {
		r.revised = change.Version
	}
	switch {
	case change.TookBack != 0:
		i := slices.IndexFunc(r.standing, func(c *Change) bool { return c.Version == change.TookBack })
		if i < 0 {
			return rules.Misused("took_back", "no change %d stands", change.TookBack)
		}
		r.move(&r.standing, &r.undone, i)
	case change.Undid > 0:
		for range change.Undid {
			r.move(&r.standing, &r.undone, len(r.standing)-1)
		}
	case change.Redid > 0:
		for range change.Redid {
			r.move(&r.undone, &r.standing, len(r.undone)-1)
		}
	default:
		change.Previous = top(r.standing)
		r.standing = append(r.standing, change)
	}
	if change.Version-r.revised > redoWindow {
		r.undone = nil
	}
	return nil
}

// move takes a change out of one stack and puts it on top of the other.
func (r *replay) move(from, to *[]*Change, i int) {
	change := (*from)[i]
	*from = slices.Delete(*from, i, i+1)
	if i < len(*from) {
		(*from)[i].Previous = change.Previous
	}
	change.Previous, change.Undone, change.Moved = top(*to), !change.Undone, r.revised
	*to = append(*to, change)
}
