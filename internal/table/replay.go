package table

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
)

// A span is what a receipt remembers of the commits of one call.
type span struct {
	GameID string `json:"game_id"`
	First  int    `json:"first"`
	Last   int    `json:"last"`
	Summary
	Issued []string `json:"issued,omitempty"`
	Linked []string `json:"linked,omitempty"`
}

// Repeated returns the first outcome if the call repeats a request, else nil.
// Create and Update see to this themselves; it is for a caller that would
// otherwise ask the client or think before it gets to them.
func (r *Repository[S, E]) Repeated(ctx context.Context) (outcome *Outcome[S], err error) {
	claim := claimOf(ctx)
	if !claim.opens() {
		return nil, nil
	}
	err = r.db.run(ctx, claim.key().ID, func(tx *Tx) error {
		outcome, err = r.replay(tx, claim)
		return err
	})
	if err != nil || outcome == nil {
		return nil, err
	}
	r.db.settle(ctx, claim)
	return outcome, nil
}

// remember files the call's receipt, or stretches it over one more commit.
func (r *Repository[S, E]) remember(tx *Tx, claim receiptClaim, o *Outcome[S]) error {
	if claim.request.ID == "" {
		return nil
	}
	earlier, err := claim.find(tx)
	if err != nil || earlier != nil && earlier.Game != o.Table.ID {
		return err
	}
	s := span{GameID: o.Table.ID, First: o.First, Summary: o.Summary}
	if earlier != nil {
		s = span{}
		if err := json.Unmarshal(earlier.Outcome, &s); err != nil {
			return fmt.Errorf("decode receipt: %w", err)
		}
	}
	s.Last = o.Table.Version
	s.Issued = slices.AppendSeq(s.Issued, maps.Keys(o.Tokens))
	s.Linked = slices.AppendSeq(s.Linked, maps.Keys(o.Links))
	return claim.file(tx, s.GameID, s)
}

// replay rebuilds the first outcome of a repeated request, or returns nil.
// Tokens are not stored, so those that it held are issued anew.
func (r *Repository[S, E]) replay(tx *Tx, claim receiptClaim) (*Outcome[S], error) {
	var s span
	if repeat, err := claim.recall(tx, &s); !repeat || err != nil {
		return nil, err
	}
	now, err := r.loadIn(tx, s.GameID)
	if err != nil {
		return nil, err
	}
	c := r.begin(tx, now)
	for _, id := range s.Issued {
		if seat := now.Seats.WithID(id); seat.Agent == claim.agent { // unless the seat has been given up since
			c.Issue(seat.Number)
		}
	}
	for _, id := range s.Linked {
		if seat := now.Seats.WithID(id); seat.LinkHash != "" {
			c.Link(seat.Number)
		}
	}
	if len(c.tokens)+len(c.links) > 0 {
		if _, err := r.save(c); err != nil {
			return nil, err
		}
	}
	then, err := r.Rewind(tx.ctx, now, s.Last)
	return &Outcome[S]{Table: then, Summary: s.Summary, First: s.First, Tokens: c.tokens, Links: c.links, Replayed: true}, err
}
