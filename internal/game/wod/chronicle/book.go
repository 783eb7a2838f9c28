package chronicle

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"

	"github.com/gametable-mcp/gametable/internal/game/wod/rules"
	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/store"
)

// A Book is one chronicle, open for the length of a call. Records fetched by
// name or id are those of the head's version, whatever is committed meanwhile.
type Book struct {
	Head
	Set rules.Set
	// Player is who the book is open for, or zero for the storyteller.
	Player Player

	ctx     context.Context
	store   store.Store
	get     getter
	headKey store.Key
	// pending is 1 within an edit, whose own writes carry the next version.
	pending int
}

// Audience is who reads the reply to the call that opened the book.
func (b *Book) Audience() rules.Audience {
	if caller.RequestOf(b.ctx).ForPerson {
		return rules.ForPerson
	}
	return rules.ForModel
}

// A VersionError refuses a version that the chronicle is not at, or has not reached.
type VersionError struct {
	Asked, Current int
	// Stale is set for a change, and unset for a read.
	Stale bool
}

func (e *VersionError) Error() string {
	return fmt.Sprintf("the chronicle is at version %d, not %d", e.Current, e.Asked)
}

func (b *Book) expect(version int) error {
	if version != 0 && version != b.Version {
		return &VersionError{Asked: version, Current: b.Version, Stale: true}
	}
	return nil
}

// Rewind turns the book back to an earlier version. A version of 0 leaves it.
func (b *Book) Rewind(version int) error {
	if version > b.Version {
		return &VersionError{Asked: version, Current: b.Version}
	}
	if version > 0 && version < b.Player.Since {
		return rules.Forbidden.Errorf("A player reads back only to version %d, at which they were invited.", b.Player.Since).
			Stating("A player reads back only to when they were invited.")
	}
	if version > 0 {
		b.Version = version
	}
	return nil
}

func (b *Book) keyOf(family, position string) store.Key {
	return store.Key{Kind: "wod/" + family, ID: b.ID + "/" + position}
}

func (b *Book) key(r ref) store.Key { return b.keyOf(string(r.Kind), r.position()) }

// graveKey is where a removed record leaves its last revision, out of the way of lists.
func (b *Book) graveKey(r ref) store.Key { return b.keyOf("removed", string(r.Kind)+"/"+r.position()) }

func (b *Book) claimKey(c claim) store.Key      { return b.keyOf("index", c.index+"/"+c.key) }
func (b *Book) changeKey(version int) store.Key { return b.keyOf("change", falling(version)) }
func (b *Book) rollStream() string              { return "wod/rolls/" + b.ID }

func (b *Book) change(version int) (*Change, error) {
	var change Change
	found, err := b.get(b.changeKey(version), &change)
	if err == nil && !found {
		err = fmt.Errorf("change %d is missing", version)
	}
	return &change, err
}

// fetch returns a record, or nil.
func fetch[T any](b *Book, r ref) (*T, error) {
	rev, err := b.revision(r)
	if err != nil || rev.Value == nil {
		return nil, err
	}
	var value T
	if err := json.Unmarshal(rev.Value, &value); err != nil {
		return nil, fmt.Errorf("decode %v: %w", r, err)
	}
	return &value, nil
}

// claimed returns the record that holds a claim, or nil.
func claimed[T any](b *Book, c claim) (*T, error) {
	var r ref
	if found, err := b.get(b.claimKey(c), &r); !found || err != nil {
		return nil, err
	}
	return fetch[T](b, r)
}

// Find returns a sheet, or nil.
func (b *Book) Find(who Who) (*Character, error) {
	if who == (Who{}) {
		return nil, nil
	}
	return fetch[Character](b, who.ref())
}

// Character returns a sheet, in play or retired.
func (b *Book) Character(who Who) (*Character, error) {
	if b.ForPlayer() && who != b.Player.Who() {
		return nil, b.notYourSheet()
	}
	c, err := b.Find(who)
	switch {
	case c != nil || err != nil:
		return c, err
	case who.NPCID != 0:
		return nil, b.notFound("Antagonist", who.String(), "list_antagonists")
	}
	return nil, b.notFound("Character", who.String(), "list_characters")
}

func (b *Book) notFound(noun, missing, tool string) *rules.Error {
	return rules.NotFound.Errorf("%s not found. Chronicle '%s' has no %s; see %s.", noun, b.Name, missing, tool).
		Stating("%s not found. It may have been removed.", noun)
}

// InPlay returns a sheet that has not been retired.
func (b *Book) InPlay(who Who) (*Character, error) {
	c, err := b.Character(who)
	if err == nil && c.Retired {
		return nil, rules.CannotAct.Errorf("%s is retired. To bring them back, use wod_retire_character with restore true.", c).
			Stating("%s is retired.", c.Name)
	}
	return c, err
}

// suggestedAmong is how many names are searched for one that is near an unknown one.
const suggestedAmong = 200

// Named returns the player character of a name, whatever its case.
func (b *Book) Named(name string) (*Character, error) {
	c, err := claimed[Character](b, nameClaim(characterKind, name))
	if b.ForPlayer() && err == nil && (c == nil || c.Who != b.Player.Who()) {
		return nil, b.notYourSheet()
	}
	if c != nil || err != nil {
		return c, err
	}
	if npc, err := claimed[Character](b, nameClaim(antagonistKind, name)); err == nil && npc != nil {
		return nil, rules.NotFound.Errorf("Character not found. %s is an antagonist; give its npc_id, or use get_antagonist.", npc).
			Stating("%s is an antagonist.", npc.Name)
	}
	characters, _, err := b.Characters(Page{Limit: suggestedAmong}, true)
	if err != nil {
		return nil, err
	}
	var names []string
	for _, c := range characters {
		names = append(names, c.Name)
	}
	return nil, b.notFound("Character", fmt.Sprintf("character named '%s'", name), "list_characters").Suggesting(name, names)
}

// Afflicted returns the sheet that bears a status effect.
func (b *Book) Afflicted(effectID int) (*Character, error) {
	c, err := claimed[Character](b, claim{effectIndex, strconv.Itoa(effectID)})
	if c == nil && err == nil {
		err = b.notFound("Status effect", fmt.Sprintf("effect_id %d, which may have run out", effectID), "get_status_effects")
	}
	return c, err
}

// Inventory returns what a character carries.
func (b *Book) Inventory(characterID int) (*Inventory, error) {
	inventory := &Inventory{CharacterID: characterID}
	if stored, err := fetch[Inventory](b, inventory.ref()); stored != nil || err != nil {
		return stored, err
	}
	return inventory, nil
}

// Holding returns the inventory that holds an item, and the item's place in it.
func (b *Book) Holding(itemID int) (*Inventory, int, error) {
	inventory, err := claimed[Inventory](b, claim{itemIndex, strconv.Itoa(itemID)})
	if err != nil {
		return nil, 0, err
	}
	if inventory != nil {
		if i := slices.IndexFunc(inventory.Items, func(item Item) bool { return item.ID == itemID }); i >= 0 {
			return inventory, i, nil
		}
	}
	return nil, 0, b.notFound("Item", fmt.Sprintf("item_id %d", itemID), "get_inventory")
}

// FindScene returns an open scene, or nil.
func (b *Book) FindScene(id string) (*Scene, error) { return fetch[Scene](b, sceneRef(id)) }

// Scene returns an open scene.
func (b *Book) Scene(id string) (*Scene, error) {
	if id == "" {
		return b.onlyScene()
	}
	scene, err := b.FindScene(id)
	if err != nil || scene != nil && b.shows(scene) {
		return scene, err
	}
	open, _, err := b.Scenes(suggestedAmong)
	if err != nil {
		return nil, err
	}
	var ids []string
	for _, scene := range open {
		ids = append(ids, scene.ID)
	}
	way := "set_initiative opens one, and get_world_state lists them."
	if b.ForPlayer() {
		way = "wod_player_view lists them."
	}
	return nil, rules.NotFound.Errorf("Scene not found. Chronicle '%s' has no open scene '%s'. %s", b.Name, id, way).Suggesting(id, ids).
		Stating("There is no open scene '%s'.", id)
}

// World returns the saved state of the world, or nil.
func (b *Book) World() (*World, error) { return fetch[World](b, ref{Kind: worldKind}) }
