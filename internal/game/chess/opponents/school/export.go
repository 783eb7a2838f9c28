package school

import (
	"context"
	"encoding/json"
	"fmt"
	"io"

	api "github.com/gametable-mcp/gametable/gen/chessapi"
	"github.com/gametable-mcp/gametable/internal/store"
)

// Export writes every training record as a line of JSON, and returns how many there were.
func (s *School) Export(ctx context.Context, out io.Writer) (written int, err error) {
	if err := s.migrate(ctx); err != nil {
		return 0, err
	}
	lines := json.NewEncoder(out)
	for stored, err := range store.All(ctx, s.store, store.Query{Kind: gameKind, Limit: 100}) {
		if err != nil {
			return written, err
		}
		var record Record
		if err := json.Unmarshal(stored.Data, &record); err != nil {
			return written, fmt.Errorf("read finished game %s: %w", stored.ID, err)
		}
		if err := lines.Encode(record.exported()); err != nil {
			return written, err
		}
		written++
	}
	return written, nil
}

// exported leaves out the digest, which would tell whose private games belong together.
func (r *Record) exported() api.TrainingRecord {
	line := api.TrainingRecord{
		SessionID: r.SessionID, GameResult: string(r.GameResult), EndReason: r.EndReason,
		Moves: r.Moves, Positions: r.Positions, GameLength: r.GameLength,
	}
	if r.AIOpponent != "" {
		line.AIOpponent, line.AIColor, line.PlayerStrength = r.AIOpponent, r.AIColor.String(), &r.PlayerStrength
	}
	return line
}
