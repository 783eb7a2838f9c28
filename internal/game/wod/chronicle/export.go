package chronicle

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"slices"
	"time"

	"github.com/gametable-mcp/gametable/internal/store"
)

const (
	fileFormat        = "gametable-wod-chronicle"
	fileFormatVersion = 1
)

// An Archive is a whole chronicle as one file. It leaves out what follows from
// the rest, such as indexes and the links between changes, so that an edit by
// hand can't put them out of step.
type Archive struct {
	Format        string         `json:"format"`
	FormatVersion int            `json:"format_version"`
	Name          string         `json:"name"`
	Rules         string         `json:"rules"`
	Created       time.Time      `json:"created"`
	Last          LastIDs        `json:"last_ids"`
	Characters    []*Character   `json:"characters"`
	Antagonists   []*Character   `json:"antagonists"`
	Inventories   []*Inventory   `json:"inventories"`
	Scenes        []*Scene       `json:"scenes"`
	World         *World         `json:"world,omitempty"`
	Clock         *Clock         `json:"clock,omitempty"`
	Journal       []*Entry       `json:"journal"`
	Ledger        []*LedgerEntry `json:"xp_ledger"`
	Rolls         []LoggedRoll   `json:"rolls"`
	History       []*Change      `json:"history"`
}

// Export returns a whole chronicle as of one version, even while others play on.
func (s Shelf) Export(ctx context.Context, name string) (*Archive, error) {
	b, err := s.Open(ctx, name)
	if err != nil {
		return nil, err
	}
	return b.archive()
}

func (b *Book) archive() (*Archive, error) {
	a := &Archive{Format: fileFormat, FormatVersion: fileFormatVersion, Name: b.Name, Rules: b.Rules, Created: b.Created, Last: b.Last}
	var errs [10]error
	a.Characters, errs[0] = all[Character](b, characterKind)
	a.Antagonists, errs[1] = all[Character](b, antagonistKind)
	a.Inventories, errs[2] = all[Inventory](b, inventoryKind)
	a.Scenes, errs[3] = all[Scene](b, sceneKind)
	a.Journal, errs[4] = all[Entry](b, journalKind)
	a.Ledger, errs[5] = all[LedgerEntry](b, ledgerKind)
	a.World, errs[6] = b.World()
	a.Rolls, errs[7] = b.rolls(store.LogQuery{Before: int64(b.Last.Roll) + 1})
	a.History, errs[8] = b.history()
	a.Clock, errs[9] = fetch[Clock](b, ref{Kind: clockKind})
	for _, change := range a.History {
		change.Previous, change.Undone, change.Moved = 0, false, 0
		for i := range change.Before {
			change.Before[i].Changed = 0
		}
	}
	return a, cmp.Or(errs[:]...)
}

// all returns every record of a kind as of the book's version, oldest first.
func all[T any, P interface {
	*T
	record
}](b *Book, k kind) ([]*T, error) {
	live, err := list[struct {
		Changed int
		Value   P
	}](b, b.query(string(k), "", "", 0))
	if err != nil {
		return nil, err
	}
	found := map[ref]*T{}
	for _, rev := range live {
		if rev.Changed <= b.Version {
			found[rev.Value.ref()] = rev.Value
		}
	}
	// Changes made since the book was opened hold what they replaced or removed.
	later, err := b.changesSince()
	if err != nil {
		return nil, err
	}
	for _, change := range later {
		for _, before := range change.Before {
			if before.Kind == k {
				if found[before.ref], err = fetch[T](b, before.ref); err != nil {
					return nil, err
				}
			}
		}
	}
	values := []*T{}
	for _, value := range found {
		if value != nil {
			values = append(values, value)
		}
	}
	slices.SortFunc(values, func(x, y *T) int {
		p, q := P(x).ref(), P(y).ref()
		return cmp.Or(p.ID-q.ID, p.Entry-q.Entry, cmp.Compare(p.Scene, q.Scene))
	})
	return values, nil
}

func (b *Book) changesSince() (later []*Change, err error) {
	for version := b.Version + 1; ; version++ {
		var change Change
		if found, err := b.get(b.changeKey(version), &change); !found || err != nil {
			return later, err
		}
		later = append(later, &change)
	}
}

// Write encodes the archive as indented JSON.
func (a *Archive) Write(w io.Writer) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(a)
}
