package arena

import (
	"context"

	"github.com/gametable-mcp/gametable/internal/match/lease"
	"github.com/gametable-mcp/gametable/internal/store"
	"github.com/gametable-mcp/gametable/internal/table"
)

// Collection is all agents' runs, as the server's operator sees them. Each is weighed and deleted with its tables.
func (a *Arena) Collection() table.Collection {
	return table.Collection{Name: "arena", Kind: kind, Prefix: "run/", Read: func(ctx context.Context, h *table.Holding) error {
		r, err := decodeRun(h.Root)
		if err != nil {
			return err
		}
		h.Name, h.Host, h.Prefix, h.Status = r.Name, r.host().Agent, r.gamePrefix(), table.Active
		finished, err := a.Store.Count(ctx, store.Query{Kind: kind, Owner: r.Owner, Status: statusFinished, Prefix: r.gamePrefix()})
		if err != nil {
			return err
		}
		running, err := lease.Held(ctx, a.Store, r.leaseName())
		switch {
		case finished == r.total():
			h.Status = table.Finished
		case running:
			h.Status = table.Running
		}
		return err
	}}
}
