package table

import (
	"context"
	"fmt"

	"github.com/gametable-mcp/gametable/gen/tableapi"
	"github.com/gametable-mcp/gametable/internal/store"
)

func exchangesOf(kind, id string) string { return kind + "/" + id + "/exchanges" }

// KeepExchange logs what a seat's model was asked and answered, and adds it to the seat's usage.
func (c *Change[S, E]) KeepExchange(exchange tableapi.Exchange) error {
	call := Usage{Calls: 1, InputTokens: exchange.InputTokens, OutputTokens: exchange.OutputTokens, Cost: exchange.Cost}
	switch {
	case exchange.Truncated:
		call.Truncated = 1
	case exchange.Refused != "":
		call.Illegal = 1
	}
	seat := c.Seat(exchange.Seat)
	seat.Usage = seat.Usage.Plus(call)
	return c.Tx.Append(exchangesOf(c.kind, c.ID), 0, exchange)
}

// Exchanges returns a table's, oldest first. They hold their seats' secrets.
func (r *Repository[S, E]) Exchanges(ctx context.Context, id string) ([]tableapi.Exchange, error) {
	entries, err := r.db.store.Log(ctx, store.LogQuery{Stream: exchangesOf(r.kind, id)})
	exchanges := make([]tableapi.Exchange, len(entries))
	for i, entry := range entries {
		if err := unmarshal(entry.Data, &exchanges[i]); err != nil {
			return nil, fmt.Errorf("decode %s %d: %w", entry.Stream, entry.Seq, err)
		}
	}
	return exchanges, err
}

// Usage sums up a seat's exchanges.
type Usage struct {
	Calls int `json:"calls,omitempty"`
	// Illegal and Truncated count the replies that were refused: as no legal move, or as cut off.
	Illegal      int     `json:"illegal,omitempty"`
	Truncated    int     `json:"truncated,omitempty"`
	InputTokens  int     `json:"input_tokens,omitempty"`
	OutputTokens int     `json:"output_tokens,omitempty"`
	Cost         float64 `json:"cost,omitempty"`
}

// Plus returns the sum.
func (u Usage) Plus(v Usage) Usage {
	u.Calls += v.Calls
	u.Illegal += v.Illegal
	u.Truncated += v.Truncated
	u.InputTokens += v.InputTokens
	u.OutputTokens += v.OutputTokens
	u.Cost += v.Cost
	return u
}
