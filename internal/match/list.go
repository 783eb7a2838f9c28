package match

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/gametable-mcp/gametable/gen/tableapi"
	"github.com/gametable-mcp/gametable/internal/table"
)

const usualPage = 50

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
	page := table.Filter{Limit: cmp.Or(filter.Limit, usualPage), Cursor: filter.Cursor}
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

// finishedMark starts the cursors of the second part of a list that has unfinished tables first.
const finishedMark = "over."

// UnfinishedFirst makes a page of the unfinished tables and then the finished ones,
// out of the pages of a list such as [Referee.List]. The filter needs a Limit.
func UnfinishedFirst[T any](filter Filter, list func(Filter) ([]T, string, error)) (page []T, next string, err error) {
	if filter.Status != "" {
		return list(filter)
	}
	cursor, pastUnfinished := strings.CutPrefix(filter.Cursor, finishedMark)
	if !pastUnfinished {
		page, next, err = list(Filter{Unfinished: true, Limit: filter.Limit, Cursor: cursor})
		if err != nil || next != "" {
			return page, next, err
		}
		cursor = ""
	}
	room := filter.Limit - len(page)
	finished, next, err := list(Filter{Status: tableapi.StatusFinished, Limit: max(room, 1), Cursor: cursor})
	switch {
	case err != nil, len(finished) == 0:
		return page, "", err
	case room == 0:
		return page, finishedMark, nil
	case next != "":
		next = finishedMark + next
	}
	return append(page, finished...), next, nil
}

// ListUnfinishedFirst is List in the order in which somebody who wants to carry on needs it.
func (r *Referee[S, V, M, E]) ListUnfinishedFirst(ctx context.Context, filter Filter) (tables []*Table[S], next string, err error) {
	filter.Limit = cmp.Or(filter.Limit, usualPage)
	return UnfinishedFirst(filter, func(part Filter) ([]*Table[S], string, error) { return r.List(ctx, part) })
}

// LastPlayed says when a table last changed, for a list.
func LastPlayed(updated time.Time) string {
	return "Last played " + updated.UTC().Format("Mon 2006-01-02 15:04 UTC") + "."
}
