package arena

import (
	"context"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"

	"github.com/gametable-mcp/gametable/internal/store"
)

// runFormat rose to 1 when games came to be stored by slot, so that a run could grow.
const runFormat = 1

func decodeRun(record store.Record) (*run, error) {
	var r run
	if err := json.Unmarshal(record.Data, &r); err != nil {
		return nil, fmt.Errorf("decode %s: %w", record.ID, err)
	}
	if r.Format >= runFormat {
		return &r, nil
	}
	r.Format, r.NumberedPlayers = runFormat, len(r.Players)
	address := regexp.MustCompile(` at \S*, max_tokens`)
	for _, c := range r.Conditions {
		for name, settings := range c.Models {
			c.Models[name] = address.ReplaceAllString(settings, ", max_tokens")
		}
	}
	return &r, nil
}

func (r *run) decodeGame(ctx context.Context, rules rated, record store.Record) (game, error) {
	var stored struct {
		game
		Index *int `json:"index"`
	}
	if err := json.Unmarshal(record.Data, &stored); err != nil {
		return game{}, fmt.Errorf("decode %s: %w", record.ID, err)
	}
	g := stored.game
	g.key = record.Key
	if stored.Index == nil {
		return g, nil
	}
	// Games 2n and 2n+1 were a pair with a deal of its own, and the matchups took turns.
	pair, matchups := *stored.Index/2, slices.Collect(matchupsOf(r.NumberedPlayers))
	g.slot, g.Deal = slot{pair / len(matchups), matchups[pair%len(matchups)]}, pair+1
	if *stored.Index%2 == 1 {
		g.slot = g.twin()
	}
	if !g.finished() {
		return g, nil
	}
	tally, err := rules.tally(ctx, g.Table)
	g.Reason, g.Moves, g.Digest, g.At = tally.Reason, tally.Moves, tally.Digest, record.Updated
	for i := range g.Usage {
		if usage := &g.Usage[i]; usage.Cost == 0 { // no price was stored as a price of 0
			usage.Unpriced = usage.Calls
		}
	}
	return g, err
}
