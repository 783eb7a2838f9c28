package suite

import (
	"fmt"
	"maps"
	"slices"

	"github.com/gametable-mcp/gametable/internal/game/chess/rules"
)

// RoundTrip reads games, writes each, and checks that reading that gives the same
// tags, moves, comments and result. It returns the games as written.
func RoundTrip(pgn string) (written []string, _ error) {
	records, err := rules.ParsePGN(pgn)
	if err != nil {
		return nil, err
	}
	for i, record := range records {
		text := record.PGN()
		again, err := rules.ParsePGN(text)
		if err != nil {
			return nil, fmt.Errorf("game %d as written: %w", i+1, err)
		}
		back := again[0]
		if back.PGN() != text || *back.Game.Position() != *record.Game.Position() ||
			!slices.Equal(back.Game.Moves(), record.Game.Moves()) || !maps.EqualFunc(back.Notes, record.Notes, slices.Equal) ||
			slices.ContainsFunc(record.Tags, func(t rules.Tag) bool { return t.Value != "" && back.Tag(t.Name) != t.Value }) {
			return nil, fmt.Errorf("game %d changed when it was written:\n%s", i+1, text)
		}
		written = append(written, text)
	}
	return written, nil
}
