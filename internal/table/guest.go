package table

import (
	"context"

	"github.com/gametable-mcp/gametable/gen/coreapi"
	"github.com/gametable-mcp/gametable/internal/protocol/caller"
)

// ErrGuest is the refusal of whatever a guest may not do.
func ErrGuest() error {
	return coreapi.ErrForbidden("A guest may claim one free seat with the invite, and play that game with the seat's token. Anything else needs a key from the server's operator.")
}

// CheckKeyed refuses a guest.
func CheckKeyed(ctx context.Context) error {
	if caller.From(ctx).IsGuest() {
		return ErrGuest()
	}
	return nil
}
