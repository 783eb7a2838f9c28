package store

import (
	"context"
	"iter"
)

// All yields every record that matches, reading the query's Limit at a time. After an error it yields no more.
func All(ctx context.Context, s Store, query Query) iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		for {
			page, err := s.List(ctx, query)
			if err != nil {
				yield(Record{}, err)
				return
			}
			for _, record := range page {
				if !yield(record, nil) {
					return
				}
			}
			if query.Limit == 0 || len(page) < query.Limit {
				return
			}
			query.After = page[len(page)-1].Cursor(query.Newest)
		}
	}
}
