// Package chronicle keeps World of Darkness chronicles: their records, the
// history that undoes changes, the roll log, and the file that moves one. It
// touches the store and the rules, and nothing of MCP.
//
// A chronicle is one small head and a record for each sheet, inventory, scene
// and log entry, so a call reads and writes only what it names. Every commit
// includes the head, which puts a chronicle's changes in one order.
package chronicle

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/gametable-mcp/gametable/internal/game/wod/rules"
)

// maxID is the highest number that a record's key has room for.
const maxID = 999_999_999

// A kind is a family of records.
type kind string

const (
	characterKind  kind = "character"
	antagonistKind kind = "antagonist"
	inventoryKind  kind = "inventory"
	sceneKind      kind = "scene"
	worldKind      kind = "world"
	journalKind    kind = "journal"
	ledgerKind     kind = "ledger"
	clockKind      kind = "clock"
)

// A ref names a record within its chronicle.
type ref struct {
	Kind  kind   `json:"kind"`
	ID    int    `json:"id,omitempty"`
	Entry int    `json:"entry,omitempty"`
	Scene string `json:"scene,omitempty"`
}

// position is the ref's part of a store id. Logs sort newest first.
func (r ref) position() string {
	switch r.Kind {
	case sceneKind:
		return r.Scene
	case journalKind:
		return falling(r.ID)
	case ledgerKind:
		return rising(r.ID) + "/" + falling(r.Entry)
	}
	return rising(r.ID)
}

func rising(n int) string  { return fmt.Sprintf("%09d", n) }
func falling(n int) string { return rising(maxID - min(n, maxID)) }

// A record is something that history can restore.
type record interface {
	ref() ref
	// check refuses a record that play could not have produced.
	check() error
	// claims lists the index entries that must point at the record.
	claims() []claim
}

// A claim is an index entry. No two records hold the same one.
type claim struct{ index, key string }

const (
	nameIndex   = "name"
	itemIndex   = "item"
	effectIndex = "effect"
	castIndex   = "cast"
	sharedIndex = "shared"
)

// blank returns an empty record of a kind, or nil.
func blank(k kind) record {
	return map[kind]record{
		characterKind: &Character{}, antagonistKind: &Character{}, inventoryKind: &Inventory{},
		sceneKind: &Scene{}, worldKind: &World{}, journalKind: &Entry{}, ledgerKind: &LedgerEntry{},
		clockKind: &Clock{},
	}[k]
}

// Who is a player character or an antagonist: at most one id is set.
type Who struct {
	CharacterID int `json:"character_id,omitempty"`
	NPCID       int `json:"npc_id,omitempty"`
}

// WhoIs returns the sheet behind an actor, or the zero Who.
func WhoIs(actor rules.Actor) Who { return Who{actor.CharacterID, actor.NPCID} }

func (w Who) ref() ref {
	if w.NPCID != 0 {
		return ref{Kind: antagonistKind, ID: w.NPCID}
	}
	return ref{Kind: characterKind, ID: w.CharacterID}
}

// String is the argument that names the sheet: "npc_id 3".
func (w Who) String() string {
	if w.NPCID != 0 {
		return fmt.Sprintf("npc_id %d", w.NPCID)
	}
	return fmt.Sprintf("character_id %d", w.CharacterID)
}

func (w Who) castPrefix() string { return fmt.Sprintf("%s/%d/", w.ref().Kind, w.ref().ID) }

// A Character is the sheet of a player character or an antagonist.
type Character struct {
	Who
	rules.Sheet
	Template string `json:"template,omitempty"`
	Retired  bool   `json:"retired,omitempty"`
	// LedgerEntries counts the character's XP ledger.
	LedgerEntries int `json:"ledger_entries,omitempty"`
}

// String is the name and the id.
func (c *Character) String() string { return fmt.Sprintf("%s (%s)", c.Name, c.Who) }

func (c *Character) check() error {
	if c.CharacterID != 0 && c.NPCID != 0 {
		return rules.Misused("npc_id", "%s has a character_id too", rules.Clip(c.Name, rules.MaxName))
	}
	for _, effect := range c.Effects {
		if err := rules.InRange("effect_id", effect.ID, 1, maxID); err != nil {
			return err
		}
	}
	return cmp.Or(
		rules.InRange("id", c.ref().ID, 1, maxID), rules.InRange("ledger_entries", c.LedgerEntries, 0, maxID),
		rules.CheckText("template", c.Template, rules.MaxName), c.Check(),
	)
}

func (c *Character) claims() []claim {
	claims := []claim{nameClaim(c.ref().Kind, c.Name)}
	for _, effect := range c.Effects {
		claims = append(claims, claim{effectIndex, strconv.Itoa(effect.ID)})
	}
	return claims
}

func nameClaim(k kind, name string) claim { return claim{nameIndex, string(k) + "/" + fold(name)} }

// fold is the spelling under which names are unique. One with no letter or digit stands as it is.
func fold(name string) string { return cmp.Or(rules.Key(name), strings.TrimSpace(name)) }

const maxItems = 200

// An Inventory is what a character carries.
type Inventory struct {
	CharacterID int    `json:"character_id"`
	Items       []Item `json:"items"`
}

// An Item is one line of an inventory.
type Item struct {
	ID          int    `json:"item_id"`
	Name        string `json:"name"`
	Description string `json:"description,omitempty"`
	Type        string `json:"type,omitempty"`
	Quantity    int    `json:"quantity"`
	Equipped    bool   `json:"equipped,omitempty"`
	rules.Gear
}

func (v *Inventory) ref() ref { return ref{Kind: inventoryKind, ID: v.CharacterID} }

func (v *Inventory) check() error {
	if len(v.Items) > maxItems {
		return rules.LimitReached.Errorf("An inventory holds at most %d items.", maxItems).
			Advising("Use remove_item, or raise an item's quantity.")
	}
	for _, item := range v.Items {
		if err := cmp.Or(
			rules.InRange("item_id", item.ID, 1, maxID), rules.CheckName("name", item.Name),
			rules.CheckText("description", item.Description, rules.MaxNotes),
			rules.CheckText("type", item.Type, rules.MaxName), rules.InRange("quantity", item.Quantity, 0, maxID), item.Check(),
		); err != nil {
			return err
		}
	}
	return rules.InRange("character_id", v.CharacterID, 1, maxID)
}

func (v *Inventory) claims() (claims []claim) {
	for _, item := range v.Items {
		claims = append(claims, claim{itemIndex, strconv.Itoa(item.ID)})
	}
	return claims
}

// A Scene is an open turn order.
type Scene struct {
	ID string `json:"scene_id"`
	rules.Order
}

func sceneRef(id string) ref { return ref{Kind: sceneKind, Scene: fold(id)} }

func (s *Scene) ref() ref     { return sceneRef(s.ID) }
func (s *Scene) check() error { return cmp.Or(rules.CheckName("scene_id", s.ID), s.Check()) }

// Cast lists the sheets in the scene, once each however many turns they take.
func (s *Scene) Cast() (cast []Who) {
	seen := map[Who]bool{{}: true}
	for _, actor := range s.Actors {
		if who := WhoIs(actor); !seen[who] {
			seen[who] = true
			cast = append(cast, who)
		}
	}
	return cast
}

func (s *Scene) claims() (claims []claim) {
	for _, who := range s.Cast() {
		claims = append(claims, claim{castIndex, who.castPrefix() + fold(s.ID)})
	}
	return claims
}

// maxData bounds the storyteller's own data in a world state, in characters.
const maxData = 64 << 10

// A World is where the story stands.
type World struct {
	Location string          `json:"location"`
	Notes    string          `json:"notes"`
	Data     json.RawMessage `json:"data,omitempty"`
	SavedAt  time.Time       `json:"saved_at"`
}

func (*World) ref() ref        { return ref{Kind: worldKind} }
func (*World) claims() []claim { return nil }

func (w *World) check() error {
	data := rules.Readable(w.Data)
	if len(w.Data) > 0 && !strings.HasPrefix(data, "{") {
		return rules.Misused("data", "it must be an object")
	}
	return cmp.Or(
		rules.CheckText("location", w.Location, rules.MaxLine), rules.CheckText("notes", w.Notes, rules.MaxNotes),
		rules.CheckText("data", data, maxData),
	)
}

// An Entry of the journal is a story checkpoint or, if World is set, a saved world state.
type Entry struct {
	ID      int       `json:"entry_id"`
	At      time.Time `json:"timestamp"`
	Chapter string    `json:"chapter,omitempty"`
	Scene   string    `json:"scene,omitempty"`
	Summary string    `json:"summary,omitempty"`
	World   *World    `json:"world,omitempty"`
	// Shared lets players read a checkpoint.
	Shared bool `json:"shared,omitempty"`
}

// The two kinds of journal entry. Each has an index of that name.
const (
	Stories = "story"
	Worlds  = "world"
)

// Kind is [Stories] or [Worlds].
func (e *Entry) Kind() string {
	if e.World != nil {
		return Worlds
	}
	return Stories
}

func (e *Entry) ref() ref { return ref{Kind: journalKind, ID: e.ID} }

func (e *Entry) claims() []claim {
	if e.Shared {
		return []claim{{e.Kind(), falling(e.ID)}, {sharedIndex, falling(e.ID)}}
	}
	return []claim{{e.Kind(), falling(e.ID)}}
}

func (e *Entry) check() error {
	if e.Shared && e.World != nil {
		return rules.Misused("shared", "entry %d is a world state, which is the storyteller's alone; log what the players know with save_story_progress", e.ID).
			Stating("The state of the world is the storyteller's alone.")
	}
	return cmp.Or(
		rules.InRange("entry_id", e.ID, 1, maxID), rules.CheckText("chapter", e.Chapter, rules.MaxName),
		rules.CheckText("scene", e.Scene, rules.MaxName), rules.CheckText("summary", e.Summary, rules.MaxNotes),
		cmp.Or(e.World, &World{}).check(),
	)
}

// A LedgerEntry is one award or spending of experience.
type LedgerEntry struct {
	CharacterID int       `json:"character_id"`
	Number      int       `json:"number"`
	At          time.Time `json:"timestamp"`
	Change      int       `json:"change"`
	Balance     int       `json:"balance"`
	Reason      string    `json:"reason,omitempty"`
}

func (l *LedgerEntry) ref() ref      { return ref{Kind: ledgerKind, ID: l.CharacterID, Entry: l.Number} }
func (*LedgerEntry) claims() []claim { return nil }

func (l *LedgerEntry) check() error {
	return cmp.Or(
		rules.InRange("character_id", l.CharacterID, 1, maxID), rules.InRange("number", l.Number, 1, maxID),
		rules.CheckText("reason", l.Reason, rules.MaxLine),
	)
}

// A LoggedRoll is one throw. Nothing removes it, not even an undo.
type LoggedRoll struct {
	ID     int       `json:"roll_id"`
	At     time.Time `json:"timestamp"`
	Tool   string    `json:"tool"`
	Actor  string    `json:"actor,omitempty"`
	Reason string    `json:"reason,omitempty"`
	// Roll has no outcome if it was for initiative.
	rules.Roll
	Text string `json:"text"`
	// CharacterID is the player character who rolled, if one did.
	CharacterID int `json:"character_id,omitempty"`
	// Open rolls are for every player to see. One made ByPlayer is for that player in any case.
	Open     bool `json:"open,omitempty"`
	ByPlayer bool `json:"by_player,omitempty"`
}

// A Change is one commit, with what it replaced.
type Change struct {
	Version int       `json:"version"`
	At      time.Time `json:"timestamp"`
	Tool    string    `json:"tool"`
	Summary string    `json:"summary"`
	// ByPlayer marks a change that a player made.
	ByPlayer bool `json:"by_player,omitempty"`
	Revising
	// Previous is the change below this one on its stack: that of the changes that stand, or of those undone.
	Previous int  `json:"previous,omitempty"`
	Undone   bool `json:"undone,omitempty"`
	// Moved is the version of the latest undo or redo of this change, or 0.
	Moved  int     `json:"moved,omitempty"`
	Before []image `json:"before"`
}

// Revising is what an undo or a redo did to earlier changes. It is itself on neither stack.
type Revising struct {
	// Undid and Redid count the changes that went from the top of one stack to the other.
	Undid int `json:"undid,omitempty"`
	Redid int `json:"redid,omitempty"`
	// TookBack is the version of a change that was undone from further down.
	TookBack int `json:"took_back,omitempty"`
}

// Revises reports whether the change is an undo or a redo.
func (r Revising) Revises() bool { return r != Revising{} }
