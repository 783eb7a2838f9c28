package chronicle

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/gametable-mcp/gametable/internal/game/wod/rules"
	"github.com/gametable-mcp/gametable/internal/table"
)

// ErrNameTaken means that an import would have replaced a chronicle.
var ErrNameTaken = errors.New("there is already a chronicle of that name")

// Import stores an archive as a new chronicle, whole or not at all. It takes
// the archive's name unless another is given, and never replaces a chronicle.
func (s Shelf) Import(ctx context.Context, a *Archive, name string) (Head, error) {
	name = cmp.Or(name, a.Name)
	set, err := rules.SetNamed(a.Rules)
	if err := cmp.Or(err, CheckName("name", name), a.Last.check()); err != nil {
		return Head{}, err
	}
	return table.Transact(ctx, s.DB, s.headKey(name).ID, func(tx *table.Tx) (Head, error) {
		head := newHead(name, set)
		head.Created, head.Last = cmp.Or(a.Created, head.Created), a.Last
		if err := s.place(tx, head); errors.Is(err, rules.Duplicate) {
			return Head{}, ErrNameTaken
		} else if err != nil {
			return Head{}, err
		}
		in := importer{
			Edit:    &Edit{Book: &Book{Head: head, ctx: ctx, get: tx.Get}, tx: tx},
			changed: map[ref]int{}, stored: map[ref]record{},
		}
		for _, step := range []func(*Archive) error{in.history, in.records, in.links, in.rolls, in.storeHistory} {
			if err := step(a); err != nil {
				return Head{}, err
			}
		}
		return in.Head, s.putHead(tx, in.Head)
	})
}

func (l LastIDs) check() error {
	for _, id := range []int{l.Character, l.NPC, l.Item, l.Effect, l.Entry, l.Roll} {
		if err := rules.InRange("last_ids", id, 0, maxID); err != nil {
			return err
		}
	}
	return nil
}

type importer struct {
	*Edit
	changed map[ref]int // the last change to touch each record
	stored  map[ref]record
	changes []*Change
}

var errNull = errors.New("it is null")

// history checks the changes and works out the links between them again.
func (in *importer) history(a *Archive) error {
	var stacks replay
	for i, written := range a.History {
		if written == nil {
			return fmt.Errorf("history[%d]: %w", i, errNull)
		}
		change := *written
		change.Before = slices.Clone(change.Before)
		in.Version++
		if change.Version != in.Version {
			return fmt.Errorf("history[%d]: expected version %d, got %d: keep the history whole, or empty it", i, in.Version, change.Version)
		}
		if err := cmp.Or(
			rules.CheckName("tool", change.Tool), rules.CheckText("summary", change.Summary, rules.MaxLine),
			stacks.add(&change), in.images(&change),
		); err != nil {
			return fmt.Errorf("history[%d]: %w", i, err)
		}
		in.changes = append(in.changes, &change)
	}
	in.Undoable, in.Redoable, in.Revised = top(stacks.standing), top(stacks.undone), stacks.revised
	return nil
}

func (in *importer) storeHistory(*Archive) error { return in.writeHistory(in.changes) }

// images checks what a change replaced as strictly as what stands, since an undo can bring it back.
func (in *importer) images(change *Change) error {
	for i := range change.Before {
		before := &change.Before[i]
		old := blank(before.Kind)
		if old == nil {
			return fmt.Errorf("before[%d]: kind %q is not character, antagonist, inventory, scene, world, clock, journal or ledger", i, rules.Clip(string(before.Kind), rules.MaxName))
		}
		if !before.wellFormed() || in.changed[before.ref] == change.Version {
			return fmt.Errorf("before[%d]: it names no single %s, or one that this change has named already", i, before.Kind)
		}
		if before.Patch != "" {
			return fmt.Errorf("before[%d]: a file has no field patch: give the record as value", i)
		}
		before.Changed, in.changed[before.ref] = in.changed[before.ref], change.Version
		if before.Value == nil || string(before.Value) == "null" {
			before.Value = nil
			continue
		}
		err := decodeStrictly(before.Value, old)
		if err == nil {
			err = in.admit(old)
		}
		if err == nil && old.ref() != before.ref {
			err = errors.New("its value is another record")
		}
		if err == nil {
			before.Value, err = json.Marshal(old)
		}
		if err != nil {
			return fmt.Errorf("before[%d]: %w", i, err)
		}
	}
	return nil
}

// wellFormed reports whether the ref has just the parts that its kind uses, so that no two refs share a key.
func (r ref) wellFormed() bool {
	numbered := func(n int) bool { return n >= 1 && n <= maxID }
	switch r.Kind {
	case worldKind, clockKind:
		return r == ref{Kind: r.Kind}
	case sceneKind:
		return r == ref{Kind: sceneKind, Scene: r.Scene} && r.Scene != "" && rules.CheckText("scene", r.Scene, rules.MaxLine) == nil
	case ledgerKind:
		return r.Scene == "" && numbered(r.ID) && numbered(r.Entry)
	}
	return r == ref{Kind: r.Kind, ID: r.ID} && numbered(r.ID)
}

// admit checks a record and makes sure that its ids are never given out again.
func (in *importer) admit(r record) error {
	if err := r.check(); err != nil {
		return err
	}
	last := &in.Last
	switch r := r.(type) {
	case *Character:
		last.Character, last.NPC = max(last.Character, r.CharacterID), max(last.NPC, r.NPCID)
		for _, effect := range r.Effects {
			last.Effect = max(last.Effect, effect.ID)
		}
	case *Inventory:
		for _, item := range r.Items {
			last.Item = max(last.Item, item.ID)
		}
	case *Entry:
		last.Entry = max(last.Entry, r.ID)
	}
	return nil
}

func (in *importer) records(a *Archive) error {
	var world []*World
	if a.World != nil {
		world = append(world, a.World)
	}
	var clock []*Clock
	if a.Clock != nil {
		clock = append(clock, a.Clock)
	}
	if err := cmp.Or(
		section(in, "characters", characterKind, a.Characters), section(in, "antagonists", antagonistKind, a.Antagonists),
		section(in, "inventories", inventoryKind, a.Inventories), section(in, "scenes", sceneKind, a.Scenes),
		section(in, "world", worldKind, world), section(in, "journal", journalKind, a.Journal),
		section(in, "xp_ledger", ledgerKind, a.Ledger), section(in, "clock", clockKind, clock),
	); err != nil {
		return err
	}
	for r, version := range in.changed {
		if in.stored[r] == nil {
			if err := in.shelve(r, nil, revision{Changed: version}); err != nil {
				return err
			}
		}
	}
	return nil
}

func section[T any, P interface {
	*T
	record
}](in *importer, name string, k kind, records []P) error {
	for i, r := range records {
		err := errNull
		if r != nil {
			err = in.add(k, r)
		}
		if err != nil {
			return fmt.Errorf("%s[%d]: %w", name, i, err)
		}
	}
	return nil
}

func (in *importer) add(k kind, r record) error {
	if err := in.admit(r); err != nil {
		return err
	}
	if r.ref().Kind != k {
		return errors.New("characters take a character_id and antagonists an npc_id")
	}
	if in.stored[r.ref()] != nil {
		return errors.New("an earlier entry has the same id")
	}
	in.stored[r.ref()] = r
	value, err := json.Marshal(r)
	if err != nil {
		return err
	}
	return cmp.Or(in.reindex(r.ref(), nil, r), in.shelve(r.ref(), r, revision{Changed: in.changed[r.ref()], Value: value}))
}

// links checks that what points at a sheet has one to point at.
func (in *importer) links(a *Archive) error {
	sheet := func(where string, i int, who Who) (*Character, error) {
		c, ok := in.stored[who.ref()].(*Character)
		if !ok {
			return nil, fmt.Errorf("%s[%d]: the file has no sheet with %s", where, i, who)
		}
		return c, nil
	}
	for i, inventory := range a.Inventories {
		if _, err := sheet("inventories", i, Who{CharacterID: inventory.CharacterID}); err != nil {
			return err
		}
	}
	for i, entry := range a.Ledger {
		c, err := sheet("xp_ledger", i, Who{CharacterID: entry.CharacterID})
		if err != nil {
			return err
		}
		if entry.Number > c.LedgerEntries {
			return fmt.Errorf("xp_ledger[%d]: number %d is past the ledger_entries of %s", i, entry.Number, c)
		}
	}
	for i, scene := range a.Scenes {
		for _, who := range scene.Cast() {
			if _, err := sheet("scenes", i, who); err != nil {
				return err
			}
		}
	}
	return nil
}

func (in *importer) rolls(a *Archive) error {
	previous := 0
	for i, roll := range a.Rolls {
		if err := roll.check(previous); err != nil {
			return fmt.Errorf("rolls[%d]: %w", i, err)
		}
		if err := in.tx.Append(in.rollStream(), int64(roll.ID), roll); err != nil {
			return err
		}
		previous = roll.ID
	}
	in.Last.Roll = max(in.Last.Roll, previous)
	return nil
}

func (r LoggedRoll) check(previous int) error {
	if !slices.Contains([]rules.Outcome{"", rules.Success, rules.Failure, rules.Botch, rules.NoRoll}, r.Outcome) {
		return rules.Misused("outcome", "it is not success, failure, botch or no_roll")
	}
	if slices.ContainsFunc(r.Faces, func(face int) bool { return face < 1 || face > 10 }) {
		return rules.Invalid("rolls", "a die shows 1 to 10")
	}
	return cmp.Or(
		rules.InRange("roll_id", r.ID, previous+1, maxID), rules.InRange("difficulty", r.Difficulty, 0, rules.MaxDifficulty),
		rules.CheckName("tool", r.Tool), rules.CheckText("actor", r.Actor, rules.MaxName),
		rules.CheckText("reason", r.Reason, rules.MaxLine), rules.CheckText("text", r.Text, 10*rules.MaxNotes),
	)
}
