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
	seat := c.Seat(exchange.Seat)
	seat.Usage = seat.Usage.Plus(usageOf(exchange))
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
	// These count the replies that were refused: as a move that the rules forbid, as holding no one answer, or as cut off.
	Illegal    int `json:"illegal,omitempty"`
	Unreadable int `json:"unreadable,omitempty"`
	Truncated  int `json:"truncated,omitempty"`
	// Blocked counts the prompts that the provider would not answer.
	Blocked int `json:"blocked,omitempty"`
	// CachedTokens are among the InputTokens, and ReasoningTokens among the OutputTokens.
	InputTokens     int `json:"input_tokens,omitempty"`
	CachedTokens    int `json:"cached_tokens,omitempty"`
	OutputTokens    int `json:"output_tokens,omitempty"`
	ReasoningTokens int `json:"reasoning_tokens,omitempty"`
	// Cost is in dollars. It is an upper estimate if any calls are Estimated, and leaves out those that are Unpriced.
	Cost      float64 `json:"cost,omitempty"`
	Estimated int     `json:"estimated,omitempty"`
	Unpriced  int     `json:"unpriced,omitempty"`
}

func usageOf(e tableapi.Exchange) Usage {
	call := Usage{Calls: 1, InputTokens: e.InputTokens, CachedTokens: e.CachedTokens, OutputTokens: e.OutputTokens, ReasoningTokens: e.ReasoningTokens}
	switch {
	case e.Blocked:
		call.Blocked = 1
	case e.Refused == "":
	case e.Truncated:
		call.Truncated = 1
	case e.Unreadable:
		call.Unreadable = 1
	default:
		call.Illegal = 1
	}
	if e.Cost == nil {
		call.Unpriced = 1
	} else {
		call.Cost = *e.Cost
	}
	if e.CostEstimated {
		call.Estimated = 1
	}
	return call
}

// Plus returns the sum.
func (u Usage) Plus(v Usage) Usage {
	u.Calls += v.Calls
	u.Illegal += v.Illegal
	u.Unreadable += v.Unreadable
	u.Truncated += v.Truncated
	u.Blocked += v.Blocked
	u.InputTokens += v.InputTokens
	u.CachedTokens += v.CachedTokens
	u.OutputTokens += v.OutputTokens
	u.ReasoningTokens += v.ReasoningTokens
	u.Cost += v.Cost
	u.Estimated += v.Estimated
	u.Unpriced += v.Unpriced
	return u
}
