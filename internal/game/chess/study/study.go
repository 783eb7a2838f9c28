// Package study has the tools that help a player to learn: advice, reviews,
// puzzles, the profile and the explorer. None of them changes a table.
package study

import (
	"context"

	api "github.com/gametable-mcp/gametable/gen/chessapi"
	"github.com/gametable-mcp/gametable/internal/game"
	"github.com/gametable-mcp/gametable/internal/game/chess/coach/tactics"
	"github.com/gametable-mcp/gametable/internal/game/chess/computer"
	"github.com/gametable-mcp/gametable/internal/game/chess/engine/book"
	"github.com/gametable-mcp/gametable/internal/game/chess/opponents/opponent"
	"github.com/gametable-mcp/gametable/internal/game/chess/play"
)

// Tools are the handlers for study.
type Tools struct {
	game.Services
	Games     *play.Tools
	Opponents *computer.Opponents
}

// advise runs the coach in the pool's lane for analysis.
func (h *Tools) advise(ctx context.Context, think func(*opponent.Worker) error) error {
	return h.Opponents.Workers.Do(ctx, h.Pool.Analysis, think)
}

// ReadOpeningBook lists the named openings.
func (h *Tools) ReadOpeningBook(context.Context) (*api.OpeningBookResource, error) {
	out := &api.OpeningBookResource{}
	for _, line := range book.Standard().Lines() {
		out.Openings = append(out.Openings, api.BookLine{Opening: api.Opening{ECO: line.ECO, Name: line.Name}, Moves: line.SANs()})
	}
	return out, nil
}

// ReadTacticalPatterns lists the motifs, each with an example.
func (h *Tools) ReadTacticalPatterns(context.Context) (*api.TacticalPatternsResource, error) {
	out := &api.TacticalPatternsResource{}
	for _, p := range tactics.Patterns() {
		out.Patterns = append(out.Patterns, api.Pattern{Name: string(p.Motif), Description: p.Description, FEN: p.FEN, Solution: p.Solution})
	}
	return out, nil
}
