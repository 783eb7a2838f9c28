package table

import (
	"context"
	"crypto/hmac"
	"errors"
	"strconv"
	"strings"

	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/store"
)

// InvitePrefix starts every invite.
const InvitePrefix = "invite_"

// withdrawnKey names the count of a game's withdrawn invites. Each invite is
// signed together with that count, so raising it kills them all.
func withdrawnKey(kind, id string) store.Key {
	return store.Key{Kind: "invites-withdrawn", ID: kind + "/" + id}
}

// Invite returns the credential that lets its bearers, who need no key, watch
// a table and take its open seats. It is the same until it is withdrawn. Give
// it only to the table's owner.
func (r *Repository[S, E]) Invite(ctx context.Context, id string) (string, error) {
	return r.db.invite(ctx, r.kind, id)
}

// WithdrawInvite kills the table's invite.
func (c *Change[S, E]) WithdrawInvite() error {
	return withdraw(c.Tx, withdrawnKey(c.kind, c.ID), c.Owner)
}

// EndInvite kills a table's invite, and leaves the table itself alone.
func (r *Repository[S, E]) EndInvite(ctx context.Context, t *Table[S]) error {
	return r.db.run(ctx, r.lockName(t.ID), func(tx *Tx) error { return withdraw(tx, withdrawnKey(r.kind, t.ID), t.Owner) })
}

func withdraw(tx *Tx, key store.Key, owner string) error {
	var count int
	if _, err := tx.Get(key, &count); err != nil {
		return err
	}
	return tx.Put(key, Labels{Owner: owner}, count+1)
}

func (db *DB) invite(ctx context.Context, kind, id string) (string, error) {
	signed := []string{kind, id}
	switch withdrawn, err := db.store.Get(ctx, withdrawnKey(kind, id)); {
	case err == nil:
		signed = append(signed, strconv.FormatInt(withdrawn.Version, 10))
	case !errors.Is(err, store.ErrNotFound):
		return "", err
	}
	signature, err := db.inviteKey.Sign(ctx, signed...)
	return InvitePrefix + kind + "_" + id + "_" + signature, err
}

// InvitedTo returns the game that an invite admits to, or INVALID_TOKEN.
func (db *DB) InvitedTo(ctx context.Context, invite string) (caller.Place, error) {
	parts := strings.Split(invite, "_")
	if len(parts) != 4 {
		return caller.Place{}, errInvalidToken()
	}
	genuine, err := db.invite(ctx, parts[1], parts[2])
	if err == nil && !hmac.Equal([]byte(invite), []byte(genuine)) {
		err = errInvalidToken()
	}
	return caller.Place{Kind: parts[1], GameID: parts[2]}, err
}
