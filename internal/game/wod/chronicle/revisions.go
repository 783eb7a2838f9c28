package chronicle

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/url"
	"slices"

	"github.com/gametable-mcp/gametable/internal/store/patch"
)

// A record holds its latest revision, and each change holds the revisions that
// it replaced, as patches from those that it left. So a record's bytes may
// change only through [Edit.replace]. Now and then a change keeps a revision
// whole and is indexed as a checkpoint, from which reads of the far past start.

const checkpointIndex = "checkpoint"

// A revision is a record as some change left it. With neither Value nor Patch, there was no record.
type revision struct {
	// Changed is the version of that change, which holds the revision before.
	Changed int             `json:"changed,omitempty"`
	Value   json.RawMessage `json:"value,omitempty"`
	// Patch, in a stored change, makes Value from that of the next revision.
	Patch string `json:"patch,omitempty"`
	// Run, in a stored record, counts its changes since its last checkpoint.
	Run int `json:"run,omitempty"`
}

// An image is a record as a change found it.
type image struct {
	ref
	revision
}

// successor returns the revision, as yet without a value, that a change puts in this one's place.
func (rev revision) successor(version int) revision {
	switch {
	case rev.Changed == version:
		return revision{Changed: version, Run: rev.Run}
	case rev.Run >= patch.RunLength(len(rev.Value)):
		return revision{Changed: version}
	}
	return revision{Changed: version, Run: rev.Run + 1}
}

// whole returns the revision with its value, given the value of the next.
func (rev revision) whole(next json.RawMessage) (_ revision, err error) {
	if rev.Patch != "" {
		rev.Value, err = patch.Apply(next, []byte(rev.Patch))
	}
	return revision{Changed: rev.Changed, Value: rev.Value}, err
}

func imageOf(images []image, r ref) (_ revision, found bool) {
	i := slices.IndexFunc(images, func(before image) bool { return before.ref == r })
	if i < 0 {
		return revision{}, false
	}
	return images[i].revision, true
}

func (r ref) checkpointPrefix() string {
	return checkpointIndex + "/" + string(r.Kind) + "/" + url.PathEscape(r.position()) + "/"
}

// revision returns a record as of the book's version.
func (b *Book) revision(r ref) (revision, error) {
	var rev revision
	found, err := b.get(b.key(r), &rev)
	if err == nil && !found {
		_, err = b.get(b.graveKey(r), &rev)
	}
	if err != nil {
		return rev, err
	}
	return b.walkBack(r, rev, b.Version+b.pending)
}

// walkBack takes a record from one of its revisions to the one that stood at a version.
func (b *Book) walkBack(r ref, rev revision, version int) (revision, error) {
	if rev.Changed-version > patch.RunLength(0) {
		checkpoints, err := list[int](b, b.query("index", r.checkpointPrefix(), rising(version), 1))
		if err != nil {
			return rev, err
		}
		if len(checkpoints) > 0 {
			rev = revision{Changed: checkpoints[0]}
		}
	}
	for rev.Changed > version {
		change, err := b.change(rev.Changed)
		if err != nil {
			return rev, err
		}
		before, found := imageOf(change.Before, r)
		if !found {
			return rev, fmt.Errorf("change %d lacks %v", change.Version, r)
		}
		if rev, err = before.whole(rev.Value); err != nil {
			return rev, fmt.Errorf("change %d, %v: %w", change.Version, r, err)
		}
	}
	return rev, nil
}

// writeChange stores a change whose images are whole. After gives the revision that it left of a record.
func (e *Edit) writeChange(change Change, after func(ref) (revision, error)) error {
	change.Before = slices.Clone(change.Before)
	for i := range change.Before {
		before := &change.Before[i]
		next, err := after(before.ref)
		if err != nil {
			return err
		}
		if before.Run = 0; next.Run == 0 {
			err = e.write(e.keyOf("index", before.checkpointPrefix()+rising(change.Version)), "", change.Version)
		} else if shorter := patch.Shorter(next.Value, before.Value); shorter != nil {
			before.Value, before.Patch = nil, string(shorter)
		}
		if err != nil {
			return err
		}
	}
	return e.write(e.changeKey(change.Version), "", change)
}

// writeHistory stores all changes, oldest first in the list, behind the records as they stand.
func (e *Edit) writeHistory(changes []*Change) error {
	later := map[ref]revision{}
	for _, change := range slices.Backward(changes) {
		err := e.writeChange(*change, func(r ref) (next revision, err error) {
			next, seen := later[r]
			if !seen {
				next, err = e.revision(r)
			}
			before, _ := imageOf(change.Before, r)
			next.Run = next.successor(0).Run // counted from the present, which spaces checkpoints as well
			later[r] = revision{Changed: change.Version, Value: before.Value, Run: next.Run}
			return next, err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// history returns all changes up to the book's version, oldest first, with their images whole.
func (b *Book) history() ([]*Change, error) {
	changes, err := list[*Change](b, b.query("change", "", falling(b.Version+1), 0))
	if err != nil {
		return nil, err
	}
	later := map[ref]revision{}
	for _, change := range changes {
		for i := range change.Before {
			before := &change.Before[i]
			next, seen := later[before.ref]
			var readErr error
			if !seen && before.Patch != "" {
				next, readErr = b.revision(before.ref)
			}
			before.revision, err = before.whole(next.Value)
			if err := cmp.Or(readErr, err); err != nil {
				return nil, fmt.Errorf("change %d, %v: %w", change.Version, before.ref, err)
			}
			later[before.ref] = before.revision
		}
	}
	slices.Reverse(changes)
	return changes, nil
}
