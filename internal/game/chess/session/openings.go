package session

import (
	"context"
	"encoding/json"

	api "github.com/gametable-mcp/gametable/gen/chessapi"
	"github.com/gametable-mcp/gametable/internal/game/chess/engine/search"
	"github.com/gametable-mcp/gametable/internal/game/chess/opponents/negamax"
	"github.com/gametable-mcp/gametable/internal/game/chess/opponents/opponent"
	"github.com/gametable-mcp/gametable/internal/game/chess/opponents/sparring"
	"github.com/gametable-mcp/gametable/internal/game/chess/rules"
	"github.com/gametable-mcp/gametable/internal/random"
)

// levelOpening is the largest lead, in centipawns, in an opening that is made up.
const levelOpening = 80

// openings are the book's, shuffled, and then earlier ones with a random move more for each side, where the game is still level.
// Options that give a position are left alone, and so are those that the deal will refuse.
func openings(written json.RawMessage, chance *random.Source, count int) (all []json.RawMessage) {
	options, err := api.DecodeOptions(written)
	if err != nil || options.FEN != "" || options.PGN != "" {
		return nil
	}
	games := sparring.Openings()
	random.Shuffle(chance, games)
	seen := map[uint64]bool{}
	for _, game := range games {
		seen[game.Position().Hash()] = true
	}
	for next := 0; len(games) < count; next++ {
		game := extended(games[next%len(games)], chance)
		if hash := game.Position().Hash(); !seen[hash] && game.Ending() == rules.NotEnded && isLevel(game) {
			seen[hash], games = true, append(games, game)
		}
	}
	for _, game := range games[:count] {
		options.PGN = game.PositionAt(0).Numbered(game.Moves())
		encoded, _ := json.Marshal(options) // strings and numbers always encode
		all = append(all, encoded)
	}
	return all
}

func extended(opening *rules.Game, chance *random.Source) *rules.Game {
	game := opening.Clone()
	for range 2 {
		if moves := game.Position().LegalMoves(); len(moves) > 0 {
			game.Play(moves[chance.IntN(len(moves))])
		}
	}
	return game
}

func isLevel(game *rules.Game) bool {
	judge := judges.Get().(*opponent.Worker)
	defer judges.Put(judge)
	judge.Forget()
	found := judge.Searcher().Search(context.Background(), game, negamax.Evaluator(judge), search.Options{Budget: judge.Counting(judgeNodes)})
	return max(found.Lines[0].Score, -found.Lines[0].Score) <= levelOpening
}
