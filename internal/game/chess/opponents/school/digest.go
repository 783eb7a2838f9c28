package school

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"

	"github.com/gametable-mcp/gametable/internal/game/chess/coach/tactics"
	"github.com/gametable-mcp/gametable/internal/game/chess/engine/book"
	"github.com/gametable-mcp/gametable/internal/game/chess/rules"
	"github.com/gametable-mcp/gametable/internal/store"
	"github.com/gametable-mcp/gametable/internal/table"
)

// digestKind has one digest of the public games, and one of each agent's private ones.
const digestKind, publicDigest = "chess/training-digest", "public"

func privateDigest(agent string) string { return "private:" + agent }

// A Digest sums up finished games.
type Digest struct {
	Games    int                   `json:"games"`
	Plies    int                   `json:"plies"`
	Openings book.Experience       `json:"openings"`
	Motifs   map[tactics.Motif]int `json:"motifs"`
	Results  map[string]Results    `json:"results"` // by the computer player's name
}

func newDigest() *Digest {
	return &Digest{Openings: book.Experience{}, Motifs: map[tactics.Motif]int{}, Results: map[string]Results{}}
}

// Results are a computer player's games against callers.
type Results struct {
	Wins   int `json:"wins"`
	Draws  int `json:"draws"`
	Losses int `json:"losses"`
}

// Book returns the opening book, weighted by how its lines have fared in public games and
// in an agent's own. If they can't be read, that is logged, and the book is the standard one.
func (s *School) Book(ctx context.Context, agent string) *book.Book {
	openings, err := s.openings(ctx, agent)
	if err != nil {
		s.log.Warn("playing from the standard book", "error", err)
		return book.Standard()
	}
	s.weighing.Lock()
	defer s.weighing.Unlock()
	if s.lastBook == nil || !maps.Equal(openings, s.lastOpenings) {
		s.lastOpenings, s.lastBook = openings, book.Standard().Weighted(openings)
	}
	return s.lastBook
}

func (s *School) openings(ctx context.Context, agent string) (book.Experience, error) {
	if err := s.migrate(ctx); err != nil {
		return nil, err
	}
	sum := newDigest()
	for _, id := range []string{publicDigest, privateDigest(agent)} {
		part, err := read[Digest](ctx, s.store, store.Key{Kind: digestKind, ID: id})
		if err != nil {
			return nil, err
		}
		sum.add(&part, +1)
	}
	return sum.Openings, nil
}

// Digest returns the sum of all finished games. Its openings are those of public games and of an agent's own.
func (s *School) Digest(ctx context.Context, agent string) (*Digest, error) {
	openings, err := s.openings(ctx, agent)
	if err != nil {
		return nil, err
	}
	records, err := s.store.List(ctx, store.Query{Kind: digestKind})
	if err != nil {
		return nil, fmt.Errorf("read the digests: %w", err)
	}
	sum := newDigest()
	for _, record := range records {
		var part Digest
		if err := json.Unmarshal(record.Data, &part); err != nil {
			return nil, fmt.Errorf("decode digest %s: %w", record.ID, err)
		}
		sum.add(&part, +1)
	}
	sum.Openings = openings
	return sum, nil
}

// count adds a game to its digest or, with a sign of -1, takes it out.
func count(tx *table.Tx, kept keptGame, sign int) error {
	key, digest := store.Key{Kind: digestKind, ID: kept.Digest}, newDigest()
	if _, err := tx.Get(key, digest); err != nil {
		return err
	}
	digest.add(digestOf(kept), sign)
	if digest.Games == 0 {
		return tx.Delete(key)
	}
	return tx.Put(key, table.Labels{}, digest)
}

func digestOf(kept keptGame) *Digest {
	d := newDigest()
	d.Games, d.Plies, d.Motifs = 1, kept.GameLength, tactics.InGame(kept.game)
	d.Openings.Add(kept.game, kept.GameResult)
	switch {
	case kept.AIOpponent == "":
	case kept.GameResult == rules.WinFor(kept.AIColor):
		d.Results[kept.AIOpponent] = Results{Wins: 1}
	case kept.GameResult == rules.Draw:
		d.Results[kept.AIOpponent] = Results{Draws: 1}
	default:
		d.Results[kept.AIOpponent] = Results{Losses: 1}
	}
	return d
}

// add leaves no name whose count is 0.
func (d *Digest) add(other *Digest, sign int) {
	d.Games += sign * other.Games
	d.Plies += sign * other.Plies
	merge(d.Motifs, other.Motifs, func(a, b int) int { return a + sign*b })
	merge(d.Results, other.Results, func(a, b Results) Results {
		return Results{Wins: a.Wins + sign*b.Wins, Draws: a.Draws + sign*b.Draws, Losses: a.Losses + sign*b.Losses}
	})
	merge(d.Openings, other.Openings, func(a, b book.Tally) book.Tally {
		return book.Tally{WhiteWins: a.WhiteWins + sign*b.WhiteWins, Draws: a.Draws + sign*b.Draws, BlackWins: a.BlackWins + sign*b.BlackWins}
	})
}

func merge[K, V comparable](into, from map[K]V, combine func(V, V) V) {
	var zero V
	for key, value := range from {
		into[key] = combine(into[key], value)
		if into[key] == zero {
			delete(into, key)
		}
	}
}
