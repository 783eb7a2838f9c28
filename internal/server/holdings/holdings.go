// Package holdings lists, weighs and deletes what agents keep in the store, for
// the server's operator. It goes by names and sizes alone, so it holds for any game.
package holdings

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/store"
	"github.com/gametable-mcp/gametable/internal/table"
)

// page is how many records are read or deleted at a time.
const page = 500

// An Item is a holding and its weight.
type Item struct {
	table.Holding
	Collection *table.Collection
	// Bytes is the size of its data, with that of its Members.
	Bytes int64
	// Members are the items that go with it, and Whole the item of which it is one.
	Members []*Item
	Whole   *Item
}

// Agent returns its owner.
func (i *Item) Agent() string { return i.Root.Owner }

func (i *Item) asOwner(ctx context.Context) context.Context {
	return caller.With(ctx, caller.Caller{Agent: i.Agent()})
}

// Describe says what anybody at it could see, or returns "".
func (i *Item) Describe(ctx context.Context) (string, error) {
	if i.Collection.Describe == nil {
		return "", nil
	}
	return i.Collection.Describe(i.asOwner(ctx), i.ID)
}

// An Inventory is all that a store held at one time.
type Inventory struct {
	// Items are those that are no part of another, last changed first.
	Items []*Item

	store    store.Store
	db       *table.DB
	byID     map[string]*Item
	byRoot   map[store.Key]*Item
	byPrefix map[store.Key]*Item
}

// Take reads the whole store.
func Take(ctx context.Context, s store.Store, db *table.DB) (*Inventory, error) {
	v := &Inventory{store: s, db: db, byID: map[string]*Item{}, byRoot: map[store.Key]*Item{}, byPrefix: map[store.Key]*Item{}}
	for _, collection := range db.Collections() {
		if err := v.list(ctx, &collection); err != nil {
			return nil, err
		}
	}
	weigh := func(item *Item, data []byte) error {
		if item != nil {
			item.Bytes += int64(len(data))
		}
		return nil
	}
	if err := s.Dump(ctx, store.Visitor{
		Record: func(r store.Record) error { return weigh(v.ofRecord(r), r.Data) },
		Entry:  func(e store.Entry) error { return weigh(v.named(e.Stream), e.Data) },
	}); err != nil {
		return nil, err
	}
	v.gatherParts()
	v.Items = slices.DeleteFunc(v.Items, func(item *Item) bool { return item.Whole != nil })
	slices.SortFunc(v.Items, func(a, b *Item) int { return cmp.Or(b.Root.Updated.Compare(a.Root.Updated), cmp.Compare(a.ID, b.ID)) })
	return v, nil
}

func (v *Inventory) gatherParts() {
	hosts := map[string]*Item{}
	for _, item := range v.Items {
		if item.Host != "" {
			hosts[item.Host] = item
		}
		for _, id := range item.Parts {
			if member := v.byID[id]; member != nil {
				member.Whole = item
			}
		}
	}
	for _, member := range v.Items {
		if member.Whole = cmp.Or(member.Whole, hosts[member.Agent()]); member.Whole != nil {
			member.Whole.Members = append(member.Whole.Members, member)
			member.Whole.Bytes += member.Bytes
		}
	}
}

func (v *Inventory) list(ctx context.Context, collection *table.Collection) error {
	for root, err := range store.All(ctx, v.store, store.Query{Kind: collection.Kind, Prefix: collection.Prefix, Limit: page}) {
		if err != nil {
			return err
		}
		item := &Item{Holding: table.Holding{Root: root, ID: root.ID, Status: root.Status}, Collection: collection}
		if collection.Read != nil {
			if err := collection.Read(item.asOwner(ctx), &item.Holding); err != nil {
				return fmt.Errorf("%s %s: %w", collection.Name, root.ID, err)
			}
		}
		if item.Root.Data = nil; item.Prefix != "" {
			v.byPrefix[store.Key{Kind: root.Kind, ID: item.Prefix}] = item
		}
		v.Items, v.byID[item.ID], v.byRoot[root.Key] = append(v.Items, item), item, item
	}
	return nil
}

// named returns the item whose id comes first in a name, or nil.
func (v *Inventory) named(name string) *Item {
	for part := range strings.SplitSeq(name, "/") {
		if item := v.byID[part]; item != nil {
			return item
		}
	}
	return nil
}

// ofRecord returns the item to which a record belongs, or nil. A root is always
// its own: the name in a chronicle's may be any text, and so another's id.
func (v *Inventory) ofRecord(r store.Record) *Item {
	if slices.ContainsFunc(v.db.Collections(), func(c table.Collection) bool { return c.Kind == r.Kind }) {
		return cmp.Or(v.byRoot[r.Key], v.byPrefix[store.Key{Kind: r.Kind, ID: r.ID[:strings.LastIndex(r.ID, "/")+1]}])
	}
	return cmp.Or(v.byID[r.Owner], v.named(r.ID))
}

// Find returns the item with an id, or the only one with a name, which may be written AGENT/NAME.
func (v *Inventory) Find(which string) (*Item, error) {
	if item := v.byID[which]; item != nil {
		return item, nil
	}
	var ids []string
	for _, item := range v.Items {
		if item.Name != "" && (strings.EqualFold(item.Name, which) || strings.EqualFold(item.Agent()+"/"+item.Name, which)) {
			ids = append(ids, item.ID)
		}
	}
	switch len(ids) {
	case 0:
		return nil, fmt.Errorf("nothing has the id or name %q: gametable games list shows what there is", which)
	case 1:
		return v.byID[ids[0]], nil
	}
	return nil, fmt.Errorf("%d things are named %q: give one of the ids %s", len(ids), which, strings.Join(ids, ", "))
}

// Delete removes items with their members. Each root goes last, so that what
// was cut short is still listed, and can be deleted again.
func (v *Inventory) Delete(ctx context.Context, items []*Item) error {
	doomed := map[*Item]bool{}
	for _, item := range items {
		if item.Status == table.Running {
			return fmt.Errorf("%s %s is running: stop it first. Nothing was deleted", item.Collection.Name, item.ID)
		}
	}
	for _, item := range items {
		for _, each := range append(slices.Clip(item.Members), item) {
			if remove := each.Collection.Remove; remove != nil {
				if err := remove(each.asOwner(ctx), each.ID, each.Root.Version); err != nil {
					return fmt.Errorf("%s %s: %w", each.Collection.Name, each.ID, err)
				}
			}
			doomed[each] = true
		}
	}
	var records, roots []store.Record
	streams := map[string]bool{}
	err := v.store.Dump(ctx, store.Visitor{
		Record: func(r store.Record) error {
			pointsToDoomed := v.pointsTo(r, doomed)
			r.Data = nil
			switch {
			case doomed[v.byRoot[r.Key]]:
				roots = append(roots, r)
			case doomed[v.ofRecord(r)], pointsToDoomed, table.IsSpentReceipt(r):
				records = append(records, r)
			}
			return nil
		},
		Entry: func(e store.Entry) error {
			if doomed[v.named(e.Stream)] {
				streams[e.Stream] = true
			}
			return nil
		},
	})
	var commits []store.Commit
	for stream := range streams {
		commits = append(commits, store.Commit{Drops: []string{stream}})
	}
	for batch := range slices.Chunk(append(records, roots...), page) {
		commits = append(commits, store.Commit{Deletes: batch})
	}
	for i := 0; i < len(commits) && err == nil; i++ {
		err = v.store.Commit(ctx, commits[i])
	}
	if errors.Is(err, store.ErrConflict) {
		return errors.New("somebody changed it while it was being deleted: run the command again to finish")
	}
	return err
}

// pointsTo reports whether a record that is kept apart from some items tells of one of them.
func (v *Inventory) pointsTo(r store.Record, items map[*Item]bool) bool {
	if slices.ContainsFunc(table.Mentions(r), func(name string) bool { return items[v.byID[name]] }) {
		return true
	}
	if !slices.ContainsFunc(v.db.Collections(), func(c table.Collection) bool { return c.PointerKind == r.Kind }) {
		return false
	}
	for item := range items {
		if item.Collection.PointerKind == r.Kind && item.Agent() == r.Owner && item.Collection.Points(r.Data, item.Holding) {
			return true
		}
	}
	return false
}

// Expel ends an agent's tokens and invites in every game, and those of its guests.
func Expel(ctx context.Context, db *table.DB, agent string) (err error) {
	for _, collection := range db.Collections() {
		if collection.Expel != nil {
			err = errors.Join(err, collection.Expel(caller.With(ctx, caller.Caller{Agent: agent})))
		}
	}
	return errors.Join(err, db.DropTokens(ctx, agent)) // those of its chronicles' players too
}
