package access

import (
	"context"
	"fmt"

	"github.com/dustin/go-humanize"

	"github.com/gametable-mcp/gametable/gen/coreapi"
	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/table"
)

// inPlayRoom is how many times its quota an agent may reach by games that had
// begun: its opponents must not lose theirs because it is full.
const inPlayRoom = 2

// AdmitGrowth refuses, with STORAGE_FULL, a limited caller's commit that takes
// an agent past its quota. A game can always be ended.
func (l *Limiter) AdmitGrowth(ctx context.Context, growth table.Growth) error {
	who := caller.From(ctx)
	if l.limits.Off || !who.Limited || growth.Agent == "" || growth.Ends {
		return nil
	}
	quota := l.limitsOf(who).Storage
	if own := who.Agent == growth.Agent; !own || who.Key == "" {
		var err error
		if quota, err = l.storageOf(ctx, growth.Agent); err != nil {
			return err
		}
	}
	if quota == 0 {
		return nil
	}
	used, err := l.db.Usage(ctx, growth.Agent)
	room := int64(quota)
	if growth.InPlay {
		room *= inPlayRoom
	}
	switch {
	case err != nil || used+growth.Bytes <= room:
		return err
	case who.Agent != growth.Agent:
		return coreapi.ErrStorageFull("The host of this game has used up its share of the server's store. Ask the host to make room.")
	}
	return coreapi.ErrStorageFull(fmt.Sprintf("You keep %s, and may keep %s. Delete finished games with table_manage, or ask the server's operator to delete something or to allow more.",
		humanize.Bytes(uint64(used)), humanize.Bytes(quota)))
}

// storageOf returns the largest quota among an agent's usable keys, where 0 is none.
func (l *Limiter) storageOf(ctx context.Context, agent string) (uint64, error) {
	keys, err := keysOf(ctx, l.store, agent)
	quota, found := l.limits.Storage, false
	for _, key := range keys {
		if own := l.limits.with(key.Own).Storage; key.Usable() && (!found || own == 0 || quota != 0 && own > quota) {
			quota, found = own, true
		}
	}
	return quota, err
}
