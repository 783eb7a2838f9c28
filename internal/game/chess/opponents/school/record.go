package school

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/gametable-mcp/gametable/internal/game/chess/rules"
	"github.com/gametable-mcp/gametable/internal/store"
	"github.com/gametable-mcp/gametable/internal/table"
)

// gameKind has a training record for each finished game, under its table's id.
const gameKind = "chess/training-game"

func gameKey(id string) store.Key { return store.Key{Kind: gameKind, ID: id} }

// A Finished game is what the school is told of one that has ended.
type Finished struct {
	SessionID string
	Game      *rules.Game
	Result    rules.Result
	// Opponent is the computer player's name, or empty if two callers played.
	Opponent   string
	Difficulty int
	// Agent played the color Player against it.
	Agent  string
	Player rules.Color
	// Private keeps the game out of other agents' opening books.
	Private bool
}

// A Record is a finished game as it is kept for training. It goes when its table is deleted.
type Record struct {
	SessionID      string       `json:"sessionId"`
	GameResult     rules.Result `json:"gameResult"`
	Moves          []string     `json:"moves"`     // in SAN
	Positions      []string     `json:"positions"` // the FEN before each move
	AIOpponent     string       `json:"aiOpponent,omitempty"`
	AIColor        rules.Color  `json:"aiColor"`
	PlayerStrength int          `json:"playerStrength"`
	GameLength     int          `json:"gameLength"` // in plies
	EndReason      string       `json:"endReason"`  // checkmate, resignation or draw
	// Digest is the id of the one that counts the game.
	Digest string `json:"digest"`
}

// Keep files a game in the transaction that ends it, so that it counts exactly
// once, and updates its agent's strength. A game without moves leaves no record.
func Keep(tx *table.Tx, f Finished) error {
	rating, err := updateStrength(tx, f)
	if err != nil || f.Game.Plies() == 0 {
		return err
	}
	record := Record{
		SessionID: f.SessionID, GameResult: f.Result, Moves: f.Game.SANs(),
		AIOpponent: f.Opponent, AIColor: f.Player.Other(), PlayerStrength: rating,
		GameLength: f.Game.Plies(), EndReason: "resignation", Digest: publicDigest,
	}
	if f.Private {
		record.Digest = privateDigest(f.Agent)
	}
	if f.Result == rules.Draw {
		record.EndReason = "draw"
	} else if f.Game.Ending() == rules.Checkmate {
		record.EndReason = "checkmate"
	}
	for ply := range f.Game.Plies() {
		record.Positions = append(record.Positions, f.Game.PositionAt(ply).FEN())
	}
	return file(tx, keptGame{record, f.Game}, table.Labels{Owner: f.Agent})
}

func file(tx *table.Tx, kept keptGame, labels table.Labels) error {
	if err := tx.Put(gameKey(kept.SessionID), labels, kept.Record); err != nil {
		return err
	}
	return count(tx, kept, +1)
}

// Forget takes a game out of training and of all counts, in the transaction that deletes it.
func (s *School) Forget(ctx context.Context, tx *table.Tx, sessionID string) error {
	if err := s.migrate(ctx); err != nil {
		return err
	}
	var kept keptGame
	found, err := tx.Get(gameKey(sessionID), &kept.Record)
	if err != nil || !found {
		return err
	}
	if kept.game, err = kept.replay(); err != nil {
		return err
	}
	if err := count(tx, kept, -1); err != nil {
		return err
	}
	return tx.Delete(gameKey(sessionID))
}

// replay returns the record's game.
func (r *Record) replay() (*rules.Game, error) {
	if len(r.Positions) == 0 {
		return nil, fmt.Errorf("game %s has no position", r.SessionID)
	}
	start, err := rules.ParseFEN(r.Positions[0])
	if err != nil {
		return nil, err
	}
	game := rules.NewGame(start)
	for _, text := range r.Moves {
		m, err := game.Position().ParseMove(text)
		if err != nil {
			return nil, err
		}
		game.Play(m)
	}
	return game, nil
}

// A keptGame is a record with its moves played out.
type keptGame struct {
	Record
	game *rules.Game
}

func decodeGame(data []byte) (kept keptGame, err error) {
	if err := json.Unmarshal(data, &kept.Record); err != nil {
		return kept, err
	}
	kept.game, err = kept.replay()
	return kept, err
}

// latestGames returns the newest first.
func (s *School) latestGames(ctx context.Context, limit int) ([]keptGame, error) {
	if err := s.migrate(ctx); err != nil {
		return nil, err
	}
	records, err := s.store.List(ctx, store.Query{Kind: gameKind, Newest: true, Limit: limit})
	if err != nil {
		return nil, fmt.Errorf("read the finished games: %w", err)
	}
	games := make([]keptGame, len(records))
	for i, record := range records {
		if games[i], err = decodeGame(record.Data); err != nil {
			return nil, fmt.Errorf("read finished game %s: %w", record.ID, err)
		}
	}
	return games, nil
}
