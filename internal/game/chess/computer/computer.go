// Package computer is the twelve opponents as a server has them: who can play,
// how they think at a table, and what they learn from its games.
package computer

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"sync"
	"time"

	api "github.com/gametable-mcp/gametable/gen/chessapi"
	"github.com/gametable-mcp/gametable/internal/game"
	"github.com/gametable-mcp/gametable/internal/game/chess/opponents/opponent"
	"github.com/gametable-mcp/gametable/internal/game/chess/opponents/roster"
	"github.com/gametable-mcp/gametable/internal/game/chess/opponents/school"
	"github.com/gametable-mcp/gametable/internal/game/chess/rules"
	"github.com/gametable-mcp/gametable/internal/game/chess/session"
	"github.com/gametable-mcp/gametable/internal/game/chess/words"
	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/player"
	"github.com/gametable-mcp/gametable/internal/player/model"
	"github.com/gametable-mcp/gametable/internal/protocol/ask"
	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
)

// Opponents are the twelve as one server has them.
type Opponents struct {
	Workers *opponent.Workers

	services           game.Services
	school             *school.School
	learnsInBackground bool
	// follow starts the notifications of training. It waits for a first use of
	// the opponents, so that a server at which nobody plays chess stays asleep.
	follow func()
}

// Open returns a server's opponents. Endings is the folder of the tablebase, as --tablebase has it.
func Open(services game.Services, endings string, learnInBackground bool) *Opponents {
	o := &Opponents{
		Workers:  &opponent.Workers{Pool: services.Pool, Endings: openTablebase(endings, services)},
		services: services, school: school.New(services.Store, services.DB, services.Log), learnsInBackground: learnInBackground,
	}
	o.follow = sync.OnceFunc(o.followTraining)
	if learnInBackground {
		o.follow()
		services.Go(func(ctx context.Context) { o.school.Attend(ctx, school.Background) })
	}
	return o
}

// Names returns the twelve opponents' names.
func Names() (names []api.Opponent) {
	for _, name := range roster.Names() {
		names = append(names, api.Opponent(name))
	}
	return names
}

// RatingOf returns an opponent's rating at a difficulty, or nil if it was never measured.
func RatingOf(name api.Opponent, difficulty int) *int {
	found, _ := roster.Find(string(name))
	if elo, measured := found.EloAt(difficulty); measured {
		return &elo
	}
	return nil
}

// WhyUnavailable says why an opponent can't play the caller, or returns "".
func (o *Opponents) WhyUnavailable(ctx context.Context, name api.Opponent) string {
	models := o.services.Registry.Models
	switch {
	case name != api.OpponentOpenAI || ask.CanSample(ctx):
		return ""
	case !models.Has(model.OpenAI):
		return "this client offers no sampling, and the server has no GAMETABLE_OPENAI_URL"
	}
	if _, err := models.Find(ctx, caller.From(ctx), model.OpenAI); err != nil {
		return "this client offers no sampling, and this caller may not spend on the server's model OpenAI, which needs an allowance and prices"
	}
	return ""
}

// Bots returns the built-in opponents for the referee, each named like Negamax:4.
func (o *Opponents) Bots() match.Bots[session.State, session.View, session.Move] {
	return match.Bots[session.State, session.View, session.Move]{Spell: spell, Player: o.bot}
}

func spell(written string) (player.Spec, error) {
	name, level, leveled := strings.Cut(written, ":")
	found, known := roster.Find(strings.TrimSpace(name))
	difficulty, err := strconv.Atoi(strings.TrimSpace(level))
	switch {
	case !known:
		return "", match.BadSetup("Chess has no bot %.40q. Choose from %s, as in bot:Negamax:4.", name, strings.Join(roster.Playing(), ", "))
	case found.Name == model.OpenAI && leveled && difficulty != opponent.DefaultDifficulty:
		err := contract.WithFact(match.BadSetup("OpenAI is a model: seat model:OpenAI, and give its difficulty as the option openaiDifficulty."), "OpenAI takes no level here.")
		return "", err
	case found.Name == model.OpenAI:
		return player.Model.Named(model.OpenAI), nil
	case !leveled:
		return player.Bot.Named(found.Name), nil
	case err != nil || difficulty < opponent.MinDifficulty || difficulty > opponent.MaxDifficulty:
		return "", match.BadSetup("A difficulty is from %d to %d, not %.20q.", opponent.MinDifficulty, opponent.MaxDifficulty, level)
	}
	return session.PlayerFor(api.Opponent(found.Name), difficulty), nil
}

func (o *Opponents) bot(_ context.Context, bot match.Bot) (player.Player[session.View, session.Move], error) {
	return player.Func[session.View, session.Move](func(ctx context.Context, v session.View) (session.Move, error) {
		began, how := time.Now(), &session.Reply{}
		name, difficulty := session.BotNamed(bot.Name)
		if bot.StandIn != "" {
			difficulty, how.Fallback = v.ModelDifficulty, "the model "+bot.StandIn
		}
		m, err := o.think(ctx, name, v, opponent.Request{Game: v.Board, Difficulty: difficulty, Seed: bot.Seed})
		how.Seconds = words.Seconds(time.Since(began).Seconds())
		return session.Move{Move: m, Reply: how}, err
	}), nil
}

func (o *Opponents) think(ctx context.Context, name api.Opponent, v session.View, request opponent.Request) (rules.Move, error) {
	found, _ := roster.Find(string(name))
	if found.Opponent == nil {
		return rules.NoMove, fmt.Errorf("this build has no bot %s", name)
	}
	engine, openings := v.Plan.Steer(o.Engine(ctx, found, request.Seed))
	request.Book = openings
	choice, err := o.Workers.Move(ctx, engine, request)
	if err != nil {
		return rules.NoMove, err
	}
	return o.perfected(request, choice.Move), nil
}
