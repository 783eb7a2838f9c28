package arena

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"

	"github.com/gametable-mcp/gametable/gen/tableapi"
	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/player"
	"github.com/gametable-mcp/gametable/internal/player/pool"
	"github.com/gametable-mcp/gametable/internal/random"
	"github.com/gametable-mcp/gametable/internal/table"
)

// rated is a referee's commands as the arena needs them, without its game's types.
type rated interface {
	// terms returns the roles of a side's seats, and the rule that ends a long game.
	terms() (roles []string, limit string)
	// enter returns a built-in player or an engine in its standard form, or refuses it.
	enter(context.Context, player.Spec) (player.Spec, error)
	checkStyle(match.Style) error
	hasViews() bool
	// openings, beyondJudge and notation are the [Contest]'s.
	openings(options json.RawMessage, seed string, count int) []json.RawMessage
	beyondJudge(measures map[string]float64) []string
	notation(ctx context.Context, id string, heading Heading) (string, error)
	rehearse(context.Context, match.Setup, tableapi.ModelSettings) ([]load, error)
	// open creates a table that the calling agent owns, and runs record in the same commit. Without record, it only tries the deal.
	open(ctx context.Context, setup match.Setup, record func(tx *table.Tx, id string) error) (id string, err error)
	// runner returns what plays a session's tables.
	runner(*Session) runner
	// tally returns a table's as it stands, without measures.
	tally(ctx context.Context, id string) (Tally, error)
	// replay returns a finished game, version by version.
	replay(ctx context.Context, id string) ([]Step, error)
	SetupOf(ctx context.Context, id string) (match.Setup, error)
	Transcript(ctx context.Context, id string) ([]tableapi.Exchange, error)
	Decisions(ctx context.Context, id string, wanted func(match.Seat) bool) ([]match.Decision, error)
}

type ratedGame[S, V, M, E any] struct {
	*match.Referee[S, V, M, E]
	game    match.Game[S, V, M, E]
	contest Contest[S, V, M]
	pool    *pool.Pool
}

// Add lets an arena rate a game.
func Add[S, V, M, E any](a *Arena, game match.Game[S, V, M, E], contest Contest[S, V, M], referee *match.Referee[S, V, M, E]) {
	if a.rated == nil {
		a.rated = map[string]rated{}
	}
	a.rated[game.Name] = ratedGame[S, V, M, E]{referee, game, contest, a.Pool}
}

func (g ratedGame[S, V, M, E]) terms() (roles []string, limit string) {
	if g.contest.Roles == nil {
		return []string{""}, g.game.Limit.Rule
	}
	return g.contest.Roles, g.game.Limit.Rule
}

func (g ratedGame[S, V, M, E]) enter(ctx context.Context, spec player.Spec) (player.Spec, error) {
	if spec.Kind() != player.Engine {
		return g.game.Spell(spec)
	}
	if g.contest.Engine == nil {
		return "", errInvalid("%s has no engines.", g.game.Title)
	}
	_, stop, err := g.contest.Engine(ctx, spec.Name())
	if err != nil {
		return "", errInvalid("%s cannot play: %v.", spec, err)
	}
	stop()
	return spec, nil
}

func (g ratedGame[S, V, M, E]) checkStyle(style match.Style) error { return g.game.CheckStyle(style) }

func (g ratedGame[S, V, M, E]) hasViews() bool { return len(g.game.Views) > 0 }

func (g ratedGame[S, V, M, E]) openings(options json.RawMessage, seed string, count int) []json.RawMessage {
	if g.contest.Openings == nil {
		return nil
	}
	chance := random.New(seed)
	return g.contest.Openings(options, &chance, count)
}

func (g ratedGame[S, V, M, E]) beyondJudge(measures map[string]float64) []string {
	if g.contest.BeyondJudge == nil {
		return nil
	}
	return g.contest.BeyondJudge(measures)
}

func (g ratedGame[S, V, M, E]) open(ctx context.Context, setup match.Setup, record func(*table.Tx, string) error) (string, error) {
	if n := len(setup.Seats); n < g.game.MinSeats || n > g.game.MaxSeats {
		return "", errInvalid("%s is not played by two sides, so it cannot be rated.", g.game.Title)
	}
	batch := match.Batch[S, E]{Setups: []match.Setup{setup}}
	if record != nil {
		batch.Record = func(tx *table.Tx, ids []string) (string, error) { return ids[0], record(tx, ids[0]) }
	}
	return g.CreateBatch(ctx, batch, nil)
}

func (g ratedGame[S, V, M, E]) look(ctx context.Context, id string, version int) (*match.Table[S], error) {
	result, err := g.Look(ctx, match.Call{TableID: id}, match.Looking[S]{AtVersion: version})
	if err != nil {
		return nil, err
	}
	return result.Table, nil
}

func (g ratedGame[S, V, M, E]) tally(ctx context.Context, id string) (Tally, error) {
	t, err := g.look(ctx, id, 0)
	if err != nil {
		return Tally{}, err
	}
	return g.tallyOf(t), nil
}

func (g ratedGame[S, V, M, E]) tallyOf(t *match.Table[S]) (tally Tally) {
	for _, seat := range t.Seats {
		tally.Usage = append(tally.Usage, seat.Usage)
	}
	if !t.Over() || t.Ending.Scores == nil {
		return tally
	}
	tally.Result, tally.Score = t.Result, t.Ending.Scores[0]
	tally.Reason, tally.At, tally.Moves, tally.Digest = t.Ending.Reason, t.Ending.At, t.Moves, g.digest(t)
	if t.Ending.Reason == table.ByForfeit {
		tally.Forfeit = t.Ending.Seat
	}
	return tally
}

func (g ratedGame[S, V, M, E]) digest(t *match.Table[S]) string {
	hash := sha256.New()
	fmt.Fprintln(hash, t.Ending.Reason, t.Ending.Seat)
	if g.contest.Identity != nil {
		fmt.Fprint(hash, g.contest.Identity(&t.State))
	} else {
		_ = json.NewEncoder(hash).Encode(&t.State) // it has been stored, so it encodes
	}
	return hex.EncodeToString(hash.Sum(nil)[:12])
}

func (g ratedGame[S, V, M, E]) replay(ctx context.Context, id string) ([]Step, error) {
	exchanges, err := g.Transcript(ctx, id)
	if err != nil {
		return nil, err
	}
	end, err := g.look(ctx, id, 0)
	if err != nil {
		return nil, err
	}
	steps := make([]Step, end.Version)
	for i := range steps {
		if steps[i], err = g.step(ctx, id, i+1); err != nil {
			return nil, err
		}
	}
	for _, exchange := range exchanges {
		step := &steps[min(exchange.Version, len(steps))-1] // a late one made no version
		step.Exchanges = append(step.Exchanges, exchange)
	}
	return steps, nil
}

func (g ratedGame[S, V, M, E]) step(ctx context.Context, id string, version int) (Step, error) {
	t, err := g.look(ctx, id, version)
	if err != nil {
		return Step{}, err
	}
	history, err := g.History(ctx, t, version-1, version)
	if err != nil {
		return Step{}, err
	}
	if g.contest.Draw != nil {
		return Step{Events: history.Lines(), Board: g.contest.Draw(&t.State)}, nil
	}
	view, err := g.game.Rules.View(&t.State, match.Onlooker, t.Over())
	if err != nil {
		return Step{}, err
	}
	return Step{Events: history.Lines(), Position: g.game.Rules.Show(view, t.Seats).Text}, nil
}

func (g ratedGame[S, V, M, E]) notation(ctx context.Context, id string, heading Heading) (string, error) {
	if g.contest.Notation == nil {
		return "", errInvalid("%s has no standard notation. Export it as JSON Lines.", g.game.Title)
	}
	t, err := g.look(ctx, id, 0)
	if err != nil {
		return "", err
	}
	return g.contest.Notation(t, heading)
}
