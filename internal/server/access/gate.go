package access

import (
	"context"
	"errors"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gametable-mcp/gametable/gen/coreapi"
	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
	"github.com/gametable-mcp/gametable/internal/store"
	"github.com/gametable-mcp/gametable/internal/table"
)

// SignInPrefix starts every OAuth access token.
const SignInPrefix = "gto_"

// signInWeight is what a key is charged for each code and token, which take commits.
const signInWeight = 512 << 10

// lastUseEvery is how often a server writes down that a key is in use.
const lastUseEvery = time.Minute

// A Denial says why a caller is not let in.
type Denial string

func (d Denial) Error() string { return string(d) }

const (
	errNoCredential Denial = "This server needs a key: send it as Authorization: Bearer KEY. Its operator makes one with: gametable keys add NAME"
	errGuestsOnly   Denial = "This port serves only seats' links. For the whole web table, run: gametable open"
	errUnknown      Denial = "This key, invite or seat token is unknown here, or has been revoked. Ask for a new one."
	errNoSponsor    Denial = "The key behind this invite or seat token has expired, or has been revoked. Ask the server's operator."
	errExpired      Denial = "This key has expired. Ask the server's operator to extend it, or for a new one."
)

// IsDenial reports whether err keeps a caller out for good, as a failed store does not.
func IsDenial(err error) bool {
	_, ok := errors.AsType[Denial](err)
	return ok
}

// IsRateLimit reports whether err keeps a caller out only for a while.
func IsRateLimit(err error) bool { return contract.IsError(err, coreapi.ErrNameRateLimited) }

// A Gate tells who a credential stands for. It reads the store each time, so
// that a revocation by any process holds at once.
type Gate struct {
	// GuestsOnly keeps out callers with a key, and those with no credential.
	GuestsOnly bool
	// KeyBehind, if set, returns the hash of the key for which an access token stands, or a [Denial].
	KeyBehind func(ctx context.Context, token string) (string, error)

	store   store.Store
	db      *table.DB
	limiter *Limiter
	spawn   func(func(context.Context))
	agent   string
	locked  atomic.Bool

	mu sync.Mutex
	// noted is when each key's use was last written down.
	noted map[string]time.Time
}

// NewGate returns a gate that, while the store has no keys, lets callers in as
// agent. It tells limiter of keys' own limits, and spawn runs its background work.
func NewGate(s store.Store, limiter *Limiter, agent string, spawn func(func(context.Context))) *Gate {
	return &Gate{store: s, db: limiter.db, limiter: limiter, spawn: spawn, agent: agent, noted: map[string]time.Time{}}
}

// Locked reports whether a key has ever been made.
func (g *Gate) Locked(ctx context.Context) (bool, error) {
	if g.locked.Load() {
		return true, nil
	}
	keys, err := g.store.List(ctx, store.Query{Kind: keyKind, Limit: 1})
	if len(keys) > 0 {
		g.locked.Store(true)
	}
	return len(keys) > 0, err
}

// Identify returns the caller behind a key, an access token, an invite, a seat's token or link, or "".
func (g *Gate) Identify(ctx context.Context, credential string) (caller.Caller, error) {
	switch {
	case g.GuestsOnly && !strings.HasPrefix(credential, table.InvitePrefix) && !table.OpensSeat(credential):
		return caller.Caller{}, errGuestsOnly
	case credential == "":
		locked, err := g.Locked(ctx)
		if locked {
			err = errNoCredential
		}
		return caller.Caller{Agent: g.agent}, err
	case strings.HasPrefix(credential, table.InvitePrefix):
		place, err := g.db.InvitedTo(ctx, credential)
		return g.asGuest(ctx, place, err)
	case table.OpensSeat(credential):
		place, err := g.db.PlaceOf(ctx, credential)
		return g.asGuest(ctx, place, err)
	case strings.HasPrefix(credential, SignInPrefix) && g.KeyBehind != nil:
		keyHash, err := g.KeyBehind(ctx, credential)
		if err != nil {
			return caller.Caller{}, err
		}
		return g.holderOf(ctx, keyHash)
	}
	return g.holderOf(ctx, HashOf(credential))
}

// AdmitSignIn returns the holder of the key with a hash, if it may be given a code or a token now.
func (g *Gate) AdmitSignIn(ctx context.Context, keyHash string) (caller.Caller, error) {
	who, err := g.holderOf(ctx, keyHash)
	if err != nil {
		return who, err
	}
	return who, g.limiter.AdmitMessage(who, signInWeight)
}

// holderOf returns the caller that the key with a hash makes of its bearer.
func (g *Gate) holderOf(ctx context.Context, keyHash string) (who caller.Caller, _ error) {
	record, err := g.store.Get(ctx, store.Key{Kind: keyKind, ID: keyHash})
	if errors.Is(err, store.ErrNotFound) || record.Status == statusRevoked {
		return who, errUnknown
	}
	if err != nil {
		return who, err
	}
	key, err := decodeKey(record)
	if err != nil {
		return who, err
	}
	if key.Expired() {
		return who, errExpired
	}
	g.limiter.noteKey(key)
	g.noteUse(key.Hash)
	return caller.Caller{Agent: key.Agent, Key: key.Hash, Limited: true}, nil
}

func (g *Gate) noteUse(keyHash string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if time.Since(g.noted[keyHash]) < lastUseEvery {
		return
	}
	g.noted[keyHash] = time.Now()
	g.spawn(func(ctx context.Context) {
		use := store.Key{Kind: lastUseKind, ID: keyHash}
		before, _ := g.store.Get(ctx, use) // absent, it is at version 0
		// If this fails, another server has just written it, or the next use will.
		_ = g.store.Commit(ctx, store.Commit{Puts: []store.Record{{Key: use, Version: before.Version, Data: []byte("{}")}}})
	})
}

// asGuest lets a guest in for as long as its sponsor has a usable key. The
// server's own agent needs none.
func (g *Gate) asGuest(ctx context.Context, place caller.Place, err error) (caller.Caller, error) {
	if contract.IsError(err, coreapi.ErrNameInvalidToken) {
		err = errUnknown
	}
	var sponsor string
	if err == nil {
		sponsor, err = g.db.SponsorOf(ctx, place)
	}
	if err == nil && sponsor != "" && sponsor != g.agent {
		var shutOut bool
		if shutOut, err = ShutOut(ctx, g.store, sponsor); shutOut {
			err = errNoSponsor
		}
	}
	return caller.GuestAt(place), err
}
