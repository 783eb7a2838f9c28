// Package access decides who a network caller is and how much it may do: keys,
// guests and limits, whatever the game and the transport.
package access

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/gametable-mcp/gametable/internal/store"
)

const (
	keyKind = "key"
	// lastUseKind has an empty record for each key, stamped with its last use.
	// It is apart from the key's, so that a use never races a revocation.
	lastUseKind = "key-use"
	// KeyPrefix starts every key.
	KeyPrefix = "gt_"
	// shortID is how much of a key's hash names it.
	shortID = 12

	statusLive    = "live"
	statusRevoked = "revoked"
)

var errNoSuchKey = errors.New("no key in use has that id or agent: gametable keys list shows them")

// CheckAgent refuses a name that cannot be an agent's.
func CheckAgent(name string) error {
	isPlain := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }
	isBarred := func(r rune) bool { return !isPlain(r) && !strings.ContainsRune(" ._@-", r) }
	if strings.IndexFunc(name, isPlain) != 0 || strings.ContainsFunc(name, isBarred) || len([]rune(name)) > 64 {
		return fmt.Errorf("%q cannot name an agent: use 1 to 64 letters, digits, spaces and . _ @ -, starting with a letter or digit", name)
	}
	return nil
}

// A Key is what is known of a bearer key: all but the key itself.
type Key struct {
	// Hash is the key's SHA-256, and ID the start of that.
	Hash    string    `json:"-"`
	ID      string    `json:"-"`
	Agent   string    `json:"-"`
	Revoked bool      `json:"-"`
	Created time.Time `json:"created"`
	// LastUsed is right to [lastUseEvery], and only [ListKeys] fills it in.
	LastUsed time.Time `json:"-"`
	Terms
}

// Expired reports whether the key's time is up.
func (k Key) Expired() bool { return !k.Expires.IsZero() && !time.Now().Before(k.Expires) }

// Usable reports whether the key admits its bearer.
func (k Key) Usable() bool { return !k.Revoked && !k.Expired() }

// HashOf returns the form in which a secret is stored.
func HashOf(secret string) string {
	sum := sha256.Sum256([]byte(secret))
	return hex.EncodeToString(sum[:])
}

func decodeKey(r store.Record) (Key, error) {
	key := Key{Hash: r.ID, ID: r.ID[:shortID], Agent: r.Owner, Revoked: r.Status == statusRevoked}
	if err := json.Unmarshal(r.Data, &key); err != nil {
		return key, fmt.Errorf("decode key %s: %w", key.ID, err)
	}
	return key, nil
}

// record returns the write that replaces the key's record at a version.
func (k Key) record(version int64) (store.Record, error) {
	record := store.Record{Key: store.Key{Kind: keyKind, ID: k.Hash}, Owner: k.Agent, Status: statusLive, Version: version}
	if k.Revoked {
		record.Status = statusRevoked
	}
	var err error
	record.Data, err = json.Marshal(k)
	return record, err
}

// AddKey makes a key for an agent, on the server's usual terms, and returns it.
func AddKey(ctx context.Context, s store.Store, agent string) (secret string, key Key, err error) {
	return AddKeyOn(ctx, s, agent, Terms{})
}

// AddKeyOn makes a key with terms of its own. Only its hash is stored.
func AddKeyOn(ctx context.Context, s store.Store, agent string, terms Terms) (secret string, key Key, err error) {
	if err := errors.Join(CheckAgent(agent), terms.check()); err != nil {
		return "", key, err
	}
	secret = KeyPrefix + strings.ToLower(rand.Text())
	hash := HashOf(secret)
	key = Key{Hash: hash, ID: hash[:shortID], Agent: agent, Created: time.Now().UTC(), Terms: terms}
	record, err := key.record(0)
	if err != nil {
		return "", key, err
	}
	return secret, key, s.Commit(ctx, store.Commit{Puts: []store.Record{record}})
}

// keysOf returns an agent's keys, or everybody's for "", oldest first.
func keysOf(ctx context.Context, s store.Store, agent string) ([]Key, error) {
	records, err := s.List(ctx, store.Query{Kind: keyKind, Owner: agent})
	keys := make([]Key, len(records))
	for i := 0; i < len(records) && err == nil; i++ {
		keys[i], err = decodeKey(records[i])
	}
	slices.SortFunc(keys, func(a, b Key) int { return a.Created.Compare(b.Created) })
	return keys, err
}

// ListKeys returns all keys, oldest first.
func ListKeys(ctx context.Context, s store.Store) ([]Key, error) {
	keys, err := keysOf(ctx, s, "")
	if err != nil {
		return nil, err
	}
	uses, err := s.List(ctx, store.Query{Kind: lastUseKind})
	lastUsed := map[string]time.Time{}
	for _, use := range uses {
		lastUsed[use.ID] = use.Updated.UTC()
	}
	for i := range keys {
		keys[i].LastUsed = lastUsed[keys[i].Hash]
	}
	return keys, err
}

// ShutOut reports whether an agent has had keys, and none of them admits it now.
func ShutOut(ctx context.Context, s store.Store, agent string) (bool, error) {
	keys, err := keysOf(ctx, s, agent)
	return err == nil && len(keys) > 0 && !slices.ContainsFunc(keys, Key.Usable), err
}

// RevokeKeys revokes the key that which is or names by its ID, or all keys of
// the agent of that name. Their records stay, and keep the door shut. It may be
// repeated.
func RevokeKeys(ctx context.Context, s store.Store, which string) ([]Key, error) {
	return changeKeys(ctx, s, store.Query{Kind: keyKind}, which, func(key *Key) error {
		key.Revoked = true
		return nil
	})
}

// ChangeTerms changes the terms of the keys that which names, as for [RevokeKeys].
func ChangeTerms(ctx context.Context, s store.Store, which string, change func(*Terms) error) ([]Key, error) {
	return changeKeys(ctx, s, store.Query{Kind: keyKind, Status: statusLive}, which, func(key *Key) error {
		if err := change(&key.Terms); err != nil {
			return err
		}
		return key.check()
	})
}

func changeKeys(ctx context.Context, s store.Store, among store.Query, which string, change func(*Key) error) (keys []Key, _ error) {
	records, err := s.List(ctx, among)
	if err != nil {
		return nil, err
	}
	var commit store.Commit
	for _, record := range records {
		if record.Owner != which && record.ID[:shortID] != which && record.ID != HashOf(which) {
			continue
		}
		key, err := decodeKey(record)
		if err == nil {
			err = change(&key)
		}
		if err == nil {
			record, err = key.record(record.Version)
		}
		if err != nil {
			return nil, err
		}
		keys, commit.Puts = append(keys, key), append(commit.Puts, record)
	}
	if len(keys) == 0 {
		return nil, errNoSuchKey
	}
	slices.SortFunc(keys, func(a, b Key) int { return a.Created.Compare(b.Created) })
	return keys, s.Commit(ctx, commit)
}
