package computer

import (
	"context"

	api "github.com/gametable-mcp/gametable/gen/chessapi"
	"github.com/gametable-mcp/gametable/internal/game/chess/opponents/opponent"
	"github.com/gametable-mcp/gametable/internal/game/chess/opponents/roster"
)

// ReadAISystems lists the opponents, and whether each can play now.
func (o *Opponents) ReadAISystems(ctx context.Context) (*api.AISystemsResource, error) {
	out := &api.AISystemsResource{
		Note: "Each opponent is a small instance of its method, and none is the original program of that name. " +
			"Ratings are on the scale of Stockfish's UCI_Elo, which is no human scale; they order the levels, and none is shown below 100. " +
			"They were measured without the opening book, from which every opponent but OpenAI plays its first moves here.",
	}
	for _, name := range Names() {
		entry, _ := roster.Find(string(name))
		reason := o.WhyUnavailable(ctx, name)
		system := api.AISystem{
			Name: name, Method: entry.Method, Search: entry.Search, Teacher: entry.Teacher, Parameters: entry.Size,
			Available: reason == "", UnavailableReason: reason, Rating: RatingOf(name, opponent.DefaultDifficulty),
		}
		for level := opponent.MinDifficulty; level <= opponent.MaxDifficulty; level++ {
			if elo, measured := entry.EloAt(level); measured {
				system.LevelRatings = append(system.LevelRatings, elo)
			}
		}
		for _, r := range entry.Ratings {
			rating := api.Rating{Difficulty: r.Difficulty, Elo: r.Shown(), Margin: r.Margin, Games: r.Games}
			if r.MoveTime > 0 {
				rating.MoveTime = new(r.MoveTime.Seconds())
			}
			system.Ratings = append(system.Ratings, rating)
		}
		out.AISystems = append(out.AISystems, system)
	}
	return out, nil
}
