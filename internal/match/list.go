package match

import (
	"cmp"
	"context"

	"github.com/gametable-mcp/gametable/gen/tableapi"
	"github.com/gametable-mcp/gametable/internal/table"
)

// A Filter selects a page of the calling agent's tables.
type Filter struct {
	// Status may be empty.
	Status tableapi.Status
	// Unfinished stands for both waiting and active.
	Unfinished bool
	// Limit is 50 if it is 0.
	Limit  int
	Cursor string
}

// List returns a page of the tables that the calling agent created or sat at, as an onlooker sees
// them, last changed first, and the cursor of the next page, which is empty after the last.
func (r *Referee[S, V, M, E]) List(ctx context.Context, filter Filter) (tables []*Table[S], next string, err error) {
	page := table.Filter{Limit: cmp.Or(filter.Limit, 50), Cursor: filter.Cursor}
	switch {
	case filter.Status == tableapi.StatusFinished:
		page.Status = table.Finished
	case filter.Status != "" || filter.Unfinished:
		page.Status = table.Active // the store does not tell the two apart
	}
	for {
		found, next, err := r.tables.List(ctx, page)
		if err != nil {
			return nil, "", err
		}
		for _, stored := range found {
			t, hidden := r.identify(ctx, stored, Call{})
			if hidden != nil || filter.Status != "" && t.Status() != filter.Status {
				continue
			}
			if len(tables) == page.Limit {
				return tables, tables[page.Limit-1].Cursor, nil
			}
			tables = append(tables, t)
		}
		if next == "" || len(tables) == page.Limit {
			return tables, next, nil
		}
		page.Cursor = next
	}
}
