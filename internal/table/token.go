package table

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gametable-mcp/gametable/gen/coreapi"
	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/store"
)

const tokenKind = "token"

// TokenPrefix starts every seat's token, and LinkPrefix every one-time link to a seat.
const (
	TokenPrefix = "seat_"
	LinkPrefix  = "link_"
)

// OpensSeat reports whether a credential has the form of a token or of a link.
func OpensSeat(credential string) bool {
	return strings.HasPrefix(credential, TokenPrefix) || strings.HasPrefix(credential, LinkPrefix)
}

// A tokenRecord leads from the hash of a token or a link to its table.
type tokenRecord struct {
	// Place is where it was issued. It never changes, so a guest stays the same caller.
	caller.Place
	// Rematch is the latest table to which it has been carried over.
	Rematch string `json:"rematch,omitempty"`
}

func (r tokenRecord) latest() string { return cmp.Or(r.Rematch, r.GameID) }

func newSecret(prefix string) string { return prefix + strings.ToLower(rand.Text()) }

// newTableID returns 80 random bits: knowing a table's id is what admits to it.
func newTableID() string { return strings.ToLower(rand.Text()[:16]) }

func tokenKey(hash string) store.Key { return store.Key{Kind: tokenKind, ID: hash} }

func errInvalidToken() error {
	return coreapi.ErrInvalidToken("Use the token that you got on taking the seat in this game; if it is lost or was replaced, " +
		"the agent that took the seat can have it reissued (table_join with again), or the host can give you a seat_link with table_manage.")
}

// WithToken returns the seat that a token holds, or INVALID_TOKEN.
func (seats Seats) WithToken(token string) (Seat, error) {
	hash := digest(token) // comparing hashes gives away nothing through timing
	seat := seats.First(func(s Seat) bool { return s.TokenHash == hash })
	if seat.Number == 0 {
		return seat, errInvalidToken()
	}
	return seat, nil
}

// OfGuest returns the seat that a guest's bearer token holds, or the zero Seat.
// After a rematch, one token holds a seat at several tables.
func (seats Seats) OfGuest(who caller.Caller) Seat {
	return seats.First(func(s Seat) bool { return who.Guest.Seat != "" && s.TokenHash == who.Guest.Digest })
}

// WithLink returns the seat that a link is for or, if link is "", the one that
// a guest's bearer credential is a link to. It returns the zero Seat if there is none.
func (seats Seats) WithLink(who caller.Caller, link string) Seat {
	hash := who.Guest.Digest
	if link != "" {
		hash = digest(link)
	}
	return seats.First(func(s Seat) bool { return s.LinkHash != "" && s.LinkHash == hash })
}

// Issue gives the calling agent a new token for a seat, which the Outcome holds. The seat's earlier token or link dies.
func (c *Change[S, E]) Issue(number int) {
	c.Revoke(number)
	seat, token := c.Seat(number), newSecret(TokenPrefix)
	c.tokens[seat.ID] = token
	seat.Agent, seat.TokenHash = caller.From(c.Tx.ctx).Agent, digest(token)
}

// Link replaces a seat's token by a link, which the Outcome holds.
func (c *Change[S, E]) Link(number int) {
	c.Revoke(number)
	seat, link := c.Seat(number), newSecret(LinkPrefix)
	c.links[seat.ID] = link
	seat.LinkHash = digest(link)
}

// Revoke leaves a seat without a token, a link or a holder.
func (c *Change[S, E]) Revoke(number int) {
	seat := c.Seat(number)
	delete(c.tokens, seat.ID)
	delete(c.links, seat.ID)
	seat.Agent, seat.TokenHash, seat.LinkHash = "", "", ""
}

func (db *DB) tokenRecord(ctx context.Context, token string) (found tokenRecord, _ error) {
	record, err := db.store.Get(ctx, tokenKey(digest(token)))
	if errors.Is(err, store.ErrNotFound) {
		return found, errInvalidToken()
	}
	if err != nil {
		return found, err
	}
	if err := json.Unmarshal(record.Data, &found); err != nil {
		return found, fmt.Errorf("decode token record: %w", err)
	}
	found.Digest = record.ID
	return found, nil
}

// PlaceOf returns where a token or a link was issued, in any game, or INVALID_TOKEN.
// The place of a link has no seat.
func (db *DB) PlaceOf(ctx context.Context, token string) (caller.Place, error) {
	found, err := db.tokenRecord(ctx, token)
	return found.Place, err
}

// TableOf returns the id of the latest table of a game at which a token holds a seat, or INVALID_TOKEN.
func (db *DB) TableOf(ctx context.Context, kind, token string) (string, error) {
	found, err := db.tokenRecord(ctx, token)
	if err == nil && found.Kind != kind {
		return "", errInvalidToken()
	}
	return found.latest(), err
}

// credentials returns the hashes of the seats' tokens and links.
func (seats Seats) credentials() (hashes []string) {
	for _, seat := range seats {
		if hash := cmp.Or(seat.TokenHash, seat.LinkHash); hash != "" {
			hashes = append(hashes, hash)
		}
	}
	return hashes
}

// indexTokens keeps the records behind PlaceOf in step with a table's seats.
func (r *Repository[S, E]) indexTokens(tx *Tx, id string, before []string, seats Seats) error {
	after := seats.credentials()
	for _, hash := range before {
		if slices.Contains(after, hash) {
			continue
		}
		if err := dropToken(tx, id, hash); err != nil {
			return err
		}
	}
	for _, seat := range seats {
		hash := cmp.Or(seat.TokenHash, seat.LinkHash)
		if hash == "" || slices.Contains(before, hash) {
			continue
		}
		record := tokenRecord{Place: caller.Place{Kind: r.kind, GameID: id}}
		if seat.TokenHash != "" {
			record.Seat = seat.ID
		}
		carried, err := tx.Get(tokenKey(hash), &record)
		if err != nil {
			return err
		}
		if carried {
			record.Rematch = id
		}
		if err := tx.Put(tokenKey(hash), Labels{Owner: seat.Agent}, record); err != nil {
			return err
		}
	}
	return nil
}

// dropToken removes a token's record, unless a rematch has taken it over.
func dropToken(tx *Tx, id, hash string) error {
	var record tokenRecord
	if found, err := tx.Get(tokenKey(hash), &record); !found || record.latest() != id {
		return err
	}
	return tx.Delete(tokenKey(hash))
}
