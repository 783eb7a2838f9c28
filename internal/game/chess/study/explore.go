package study

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	api "github.com/gametable-mcp/gametable/gen/chessapi"
	"github.com/gametable-mcp/gametable/gen/tableapi"
	"github.com/gametable-mcp/gametable/internal/game/chess/engine/book"
	"github.com/gametable-mcp/gametable/internal/game/chess/explorer"
	"github.com/gametable-mcp/gametable/internal/game/chess/play"
	"github.com/gametable-mcp/gametable/internal/game/chess/rules"
	"github.com/gametable-mcp/gametable/internal/game/chess/session"
	"github.com/gametable-mcp/gametable/internal/game/chess/words"
	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
)

// An agent's own games are gone through at each look-up, so that a deleted one is gone at once.
const (
	ownGamesExplored = 1000
	ownGamesPerPage  = 100
)

// ChessExplore shows what has been played from a position.
func (h *Tools) ChessExplore(ctx context.Context, in *api.ChessExploreInput) (none contract.Reply[api.ChessExploreOutput], _ error) {
	if err := h.Games.CheckUnseated(ctx); err != nil {
		return none, err
	}
	line, err := exploredLine(in)
	if err != nil {
		return none, err
	}
	library := explorer.Library{Store: h.Store, Agent: caller.From(ctx).Agent}
	collections, err := library.Collections(ctx)
	if err != nil {
		return none, err
	}
	collections = slices.DeleteFunc(collections, func(c *explorer.Collection) bool { return !c.Whole })
	p := line.Position()
	out := api.ChessExploreOutput{
		GameState: p.FEN(), MoveHistory: line.SANs(), Opening: session.OpeningOf(line), Sources: []api.ExplorerSource{{Name: explorer.Mine}},
	}
	out.UCIMoves = rules.UCIs(p.LegalMoves())
	for _, c := range collections {
		out.Sources = append(out.Sources, api.ExplorerSource{Name: c.Name, Games: new(c.Games)})
	}

	var tallies explorer.Tallies
	switch chosen := explorer.Named(collections, in.Source); {
	case chosen != nil:
		collections = []*explorer.Collection{chosen}
	case strings.EqualFold(in.Source, explorer.Mine):
		collections, err = nil, h.tallyOwnGames(ctx, p, &tallies)
	case in.Source == "" || strings.EqualFold(in.Source, "all"):
		err = h.tallyOwnGames(ctx, p, &tallies)
	default:
		err = play.ErrNotFound(in.Source, "You have no such collection. "+sourcesText(out.Sources))
	}
	if err == nil {
		err = library.Search(ctx, collections, p, &tallies)
	}
	if err != nil {
		return none, err
	}
	for _, known := range book.Standard().Continuations(p) {
		tallies.Include(known.Move)
	}
	for _, tally := range tallies {
		out.Games += tally.Games()
		out.Moves = append(out.Moves, exploredMove(p, tally))
	}
	return contract.Reply[api.ChessExploreOutput]{Data: out, Text: exploreText(&out)}, nil
}

func exploredLine(in *api.ChessExploreInput) (*rules.Game, error) {
	start, err := session.BoardAt(in.FEN)
	if err != nil {
		return nil, err
	}
	if in.Moves == "" {
		return start, nil
	}
	written := in.Moves
	if in.FEN != "" {
		written = fmt.Sprintf("[FEN %q]\n%s", start.Position().FEN(), written)
	}
	games, err := rules.ParsePGN(written)
	if bad, ok := errors.AsType[*rules.PGNError](err); ok {
		return nil, api.ErrInvalidPGN(words.Sentence(bad.Err.Error()), api.InvalidPGNData{Line: 1})
	} else if err != nil {
		return nil, err
	}
	return games[0].Game, nil
}

func (h *Tools) tallyOwnGames(ctx context.Context, p *rules.Position, tallies *explorer.Tallies) error {
	games, err := h.playedGames(ctx)
	if err != nil {
		return err
	}
	for _, game := range games {
		g := game[0]
		opening, err := rules.Replay(g.State.Start, g.State.Moves[:min(len(g.State.Moves), explorer.Plies)])
		if err != nil {
			return fmt.Errorf("replay chess game %s: %w", g.ID, err)
		}
		result := session.OutcomeOf(g).Result
		tallies.Count(p, opening, result, fmt.Sprintf("your game %s, %s", g.ID, result))
	}
	return nil
}

// playedGames returns the caller's latest finished games, without those of others that were loaded only to be reviewed.
func (h *Tools) playedGames(ctx context.Context) ([]copies, error) {
	var tables []*session.Table
	page := match.Filter{Status: tableapi.StatusFinished, Limit: ownGamesPerPage}
	for range ownGamesExplored / ownGamesPerPage {
		listed, next, err := h.Games.Referee.List(ctx, page)
		if err != nil {
			return nil, err
		}
		tables = append(tables, slices.DeleteFunc(listed, func(t *session.Table) bool { return !wasPlayed(t) && !t.State.Recorded.Own })...)
		if next == "" {
			break
		}
		page.Cursor = next
	}
	return distinct(tables)
}

func exploredMove(p *rules.Position, tally explorer.Tally) api.ExploredMove {
	m := api.ExploredMove{
		Move: p.SAN(tally.Move), UCI: tally.Move.String(), Games: tally.Games(), Example: tally.Example,
		WhiteWins: tally.Outcomes[0], Draws: tally.Outcomes[1], BlackWins: tally.Outcomes[2],
	}
	after := p.After(tally.Move)
	if line, named := book.Standard().Named(&after); named {
		m.Opening = &api.Opening{ECO: line.ECO, Name: line.Name}
	}
	return m
}

func exploreText(out *api.ChessExploreOutput) string {
	lines := []string{"Position: " + out.GameState}
	if out.Opening != nil {
		lines = append(lines, "Opening: "+out.Opening.ECO+" "+out.Opening.Name)
	}
	lines = append(lines, fmt.Sprintf("%s went on from here within the first %d moves.", words.Counted(out.Games, "game"), explorer.Plies/2))
	for _, m := range out.Moves {
		line := m.Move + ": in the opening book"
		if m.Games > 0 {
			line = fmt.Sprintf("%s: %s; White won %d, drew %d, lost %d", m.Move, words.Counted(m.Games, "game"), m.WhiteWins, m.Draws, m.BlackWins)
		}
		if m.Opening != nil {
			line += "; " + m.Opening.ECO + " " + m.Opening.Name
		}
		if m.Example != "" {
			line += "; as in " + m.Example
		}
		lines = append(lines, line)
	}
	return words.Paragraph(append(lines, sourcesText(out.Sources))...)
}

func sourcesText(sources []api.ExplorerSource) string {
	if len(sources) == 1 {
		return "The only source is mine, your finished games. On the server's machine, gametable explorer import FILE adds a collection."
	}
	names := []string{explorer.Mine}
	for _, source := range sources[1:] {
		names = append(names, fmt.Sprintf("%q (%s)", source.Name, words.Counted(*source.Games, "game")))
	}
	return "Sources: " + strings.Join(names, ", ") + "."
}
