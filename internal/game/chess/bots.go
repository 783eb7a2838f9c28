package chess

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	api "github.com/gametable-mcp/gametable/gen/chessapi"
	"github.com/gametable-mcp/gametable/internal/game/chess/opponents/opponent"
	"github.com/gametable-mcp/gametable/internal/game/chess/opponents/roster"
	"github.com/gametable-mcp/gametable/internal/game/chess/rules"
	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/player"
)

// tableBots are the built-in opponents, each named like Negamax:4.
type tableBots struct{ *handler }

func botNames() (names []string) {
	for _, name := range roster.Playing() {
		names = append(names, fmt.Sprintf("%s:%d-%d", name, opponent.MinDifficulty, opponent.MaxDifficulty))
	}
	return names
}

// opponentIn returns the built-in opponent that a player is, or open for any other.
func opponentIn(spec player.Spec) (_ api.Opponent, difficulty int) {
	if spec.Kind() != player.Bot {
		return api.OpponentOpen, 0
	}
	name, level, _ := strings.Cut(spec.Name(), ":")
	difficulty, _ = strconv.Atoi(level) // Spell has checked it, if there is one
	return cmp.Or(api.Opponent(name), api.OpponentNegamax), cmp.Or(difficulty, opponent.DefaultDifficulty)
}

func (b tableBots) Spell(written string) (string, error) {
	name, level, leveled := strings.Cut(written, ":")
	profile, found := roster.Find(strings.TrimSpace(name))
	difficulty, err := strconv.Atoi(strings.TrimSpace(level))
	switch {
	case !found:
		return "", match.BadSetup("Chess has no bot %.40q. Choose from %s, as in bot:Negamax:4.", name, strings.Join(roster.Playing(), ", "))
	case profile.Opponent == nil && b.endpoint == nil:
		return "", match.BadSetup("%s cannot play at the table: the server has no GAMETABLE_OPENAI_URL.", profile.Name)
	case !leveled:
		return profile.Name, nil
	case err != nil || difficulty < opponent.MinDifficulty || difficulty > opponent.MaxDifficulty:
		return "", match.BadSetup("A difficulty is from %d to %d, not %.20q.", opponent.MinDifficulty, opponent.MaxDifficulty, level)
	}
	return fmt.Sprint(profile.Name, ":", difficulty), nil
}

func (b tableBots) Player(_ context.Context, _ *State, _ int, name string) (player.Player[view, move], error) {
	return player.Func[view, move](func(ctx context.Context, v view) (move, error) {
		v.terms.Opponent, v.terms.Difficulty = opponentIn(player.Bot.Named(name))
		return b.choose(ctx, cmp.Or(callOf(ctx), &call{}), v)
	}), nil
}

// choose returns the move of the opponent that the view's terms name.
func (h *handler) choose(ctx context.Context, c *call, v view) (m move, err error) {
	if asking := fmt.Sprintf("%s/%d", c.game, v.board.Plies()); c.Asking != asking {
		c.Asking, c.Began, c.Refused = asking, time.Now(), nil
	}
	m.reply = &Reply{}
	name := v.terms.Opponent
	if name == api.OpponentOpenAI {
		if c.leaveModel != nil && c.leaveModel() {
			return m, match.ErrNotNow
		}
		if m.Move, m.reply.Fallback, err = h.askModel(ctx, c, v); err != nil {
			return m, err
		}
		if m.reply.Fallback != "" && v.terms.NoFallback {
			return m, h.errUnavailable(ctx, name, m.reply.Fallback+`, and this game has fallback "none"`)
		}
		name = api.OpponentNegamax
	}
	if m.Move == rules.NoMove {
		if m.Move, err = h.think(ctx, name, v); err != nil {
			return m, err
		}
	}
	took := time.Since(c.Began)
	h.observeThought(v.terms.Opponent, took)
	m.reply.Seconds = seconds(took.Seconds())
	return m, nil
}

// think has one of the built-in opponents choose a move.
func (h *handler) think(ctx context.Context, name api.Opponent, v view) (rules.Move, error) {
	if reason := h.whyUnavailable(ctx, name); reason != "" {
		return rules.NoMove, h.errUnavailable(ctx, name, reason)
	}
	profile, _ := roster.Find(string(name))
	engine, openings := v.terms.Plan.Steer(h.playerFor(ctx, profile, v.terms))
	choice, err := h.pools.Move(ctx, agentOf(ctx), engine, opponent.Request{Game: v.board, Difficulty: v.terms.Difficulty, Seed: v.terms.Seed, Book: openings})
	if err != nil {
		return rules.NoMove, err
	}
	return h.perfected(v, choice.Move), nil
}

// seconds rounds to the millisecond.
func seconds(exact float64) float64 { return math.Round(exact*1000) / 1000 }
