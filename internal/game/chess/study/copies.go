package study

import (
	"context"
	"fmt"
	"slices"

	"github.com/gametable-mcp/gametable/internal/game/chess/session"
)

// copies are the tables that hold one game, in the order in which they were listed.
type copies []*session.Table

// distinct groups tables by game. A PGN may be loaded twice, or be that of a game that was played here.
func distinct(tables []*session.Table) (games []copies, _ error) {
	alike := map[string][]int{}
	for _, t := range tables {
		key := fmt.Sprintln(t.State.Start, t.State.Moves, session.OutcomeOf(t).Result)
		at, err := findGame(games, alike[key], t)
		switch {
		case err != nil:
			return nil, err
		case at < 0:
			alike[key], games = append(alike[key], len(games)), append(games, copies{t})
		default:
			games[at] = append(games[at], t)
		}
	}
	return games, nil
}

// findGame returns the candidate, all of which have a table's moves, of which it is a copy, or -1.
func findGame(games []copies, candidates []int, t *session.Table) (int, error) {
	for _, at := range candidates {
		if wasPlayed(t) && slices.ContainsFunc(games[at], wasPlayed) {
			continue
		}
		one, err := session.Open(t)
		if err != nil {
			return -1, err
		}
		other, err := session.Open(games[at][0])
		if err != nil {
			return -1, err
		}
		if slices.Equal(one.Heading(), other.Heading()) {
			return at, nil
		}
	}
	return -1, nil
}

func wasPlayed(t *session.Table) bool { return t.State.Recorded == nil }

// reviewOfAny returns the notes of a copy that has a review, if there is one.
func (h *Tools) reviewOfAny(ctx context.Context, game copies) (n *notes, err error) {
	for _, t := range game {
		if n, err = h.notesOn(ctx, t.ID); err != nil || n.covers(&t.State) {
			break
		}
	}
	return n, err
}
