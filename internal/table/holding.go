package table

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/store"
)

// Running is the status of a holding that a process is adding to, and which cannot be deleted until that stops.
const Running = "running"

// A Holding is one thing that an agent keeps in the store: a game, a tournament,
// a chronicle or an arena run. To it belong its root record, and every record
// and log that has its ID as its owner, or between the slashes of its name.
type Holding struct {
	// Root is without its Data, once [Collection.Read] has seen that.
	Root store.Record
	ID   string
	// Name is a user's text, and may be empty.
	Name string
	// Status is Active, Running, Finished, or "" for what never finishes.
	Status string
	// Parts are the ids of other holdings that go with this one, as a tournament's games do.
	Parts []string
	// Host, if set, is the owner under which it keeps further parts, as made by [HostFor].
	Host string
	// Prefix, if set, is the id of further records of the root's kind, up to and with their last slash.
	Prefix string
}

// A Collection tells the server's operator about the holdings of one sort. Its
// functions may be nil, and are called in the name of the agent concerned.
type Collection struct {
	// Name is the operator's word for the sort, and Kind is that of its root records.
	Name, Kind string
	// Prefix starts the ids of the roots, if the kind has other records too.
	Prefix string
	// Read amends a holding that has been filled in from its root's id and status.
	Read func(context.Context, *Holding) error
	// Describe says what anybody at it could see of one.
	Describe func(ctx context.Context, id string) (string, error)
	// Remove deletes one with what points to it from elsewhere, unless its root has moved on from a version.
	Remove func(ctx context.Context, id string, version int64) error
	// PointerKind is that of records by which an agent finds a holding, and Points says whether one's data leads to it.
	PointerKind string
	Points      func(data []byte, to Holding) bool
	// Expel ends the calling agent's tokens and invites, and those of its guests.
	Expel func(context.Context) error
}

// HostFor returns a name under which one of an agent's holdings can own games.
// No agent's name has a colon, so nobody can manage them, yet they count as that agent's storage.
func HostFor(sort, agent, name string) string { return sort + ":" + agent + ":" + name }

// agentBehind returns the agent for which an owner stands.
func agentBehind(owner string) string {
	if parts := strings.SplitN(owner, ":", 3); len(parts) == 3 {
		return parts[1]
	}
	return owner
}

// Register adds a collection.
func (db *DB) Register(c Collection) {
	db.mu.Lock()
	defer db.mu.Unlock()
	db.collections = append(db.collections, c)
}

// Collections returns those that are registered.
func (db *DB) Collections() []Collection {
	db.mu.Lock()
	defer db.mu.Unlock()
	return slices.Clip(db.collections)
}

// SponsorOf returns the agent on whose key a guest is here: the one that took
// its seat, or else the one whose game it is. It is "" if that is not known.
func (db *DB) SponsorOf(ctx context.Context, place caller.Place) (string, error) {
	for _, key := range []store.Key{tokenKey(place.Digest), {Kind: place.Kind, ID: place.GameID}} {
		record, err := db.store.Get(ctx, key)
		if err != nil && !errors.Is(err, store.ErrNotFound) {
			return "", err
		}
		if record.Owner != "" && !strings.HasPrefix(record.Owner, caller.GuestPrefix) {
			return record.Owner, nil
		}
	}
	return "", nil
}

// DropTokens keeps every token that was issued in an agent's name from serving as a bearer credential.
func (db *DB) DropTokens(ctx context.Context, agent string) error {
	for {
		tokens, err := db.store.List(ctx, store.Query{Kind: tokenKind, Owner: agent, Limit: sweepBatch})
		if err == nil && len(tokens) > 0 {
			err = db.store.Commit(ctx, store.Commit{Deletes: tokens})
		}
		if err != nil || len(tokens) == 0 {
			return err
		}
	}
}
