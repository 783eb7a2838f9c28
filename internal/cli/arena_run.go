package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"

	"github.com/spf13/cobra"

	"github.com/gametable-mcp/gametable/gen/arenaapi"
	"github.com/gametable-mcp/gametable/gen/constants/arenaconst"
	"github.com/gametable-mcp/gametable/internal/arena"
)

const arenaRunHelp = `Play a round robin, and rate the players. A player is one of:
  random
  bot, bot:NAME   a built-in player, such as bot:Negamax:4 or bot:big_money
  model:NAME      from the models file, or openai/ID, anthropic/ID, gemini/ID,
                  openrouter/ID or ollama/ID
  uci:COMMAND     a chess engine; settings follow commas: uci:stockfish,nodes=1000
  agent:NAME      an MCP agent on the same store, which finds its tables with table_list`

// sessionFlags are those of both run and resume.
type sessionFlags struct {
	budget   float64
	parallel int
}

func (f *sessionFlags) bind(cmd *cobra.Command) {
	cmd.Flags().Float64Var(&f.budget, "budget", 0, "make no more calls once the run has spent this many `dollars`")
	cmd.Flags().IntVar(&f.parallel, "parallel", 0, "games at once (default: the models' concurrency together)")
}

func (f *sessionFlags) settings(cmd *cobra.Command) (arena.Settings, error) {
	settings := arena.Settings{Permits: arena.Permits{Engines: true}, Parallel: f.parallel}
	if cmd.Flags().Changed("budget") {
		settings.Budget = &f.budget
	}
	if f.budget < 0 || math.IsNaN(f.budget) || math.IsInf(f.budget, 0) || f.parallel < 0 {
		return settings, errors.New("--budget and --parallel are numbers, and not negative")
	}
	return settings, nil
}

func (c *arenaCommand) run() *cobra.Command {
	var (
		in      arenaapi.RunPlan
		session sessionFlags
		options string
	)
	cmd := &cobra.Command{
		Use:   "run GAME PLAYER PLAYER...",
		Short: "Play a round robin, and rate the players",
		Long:  arenaRunHelp,
		Example: `  gametable arena run dominion bot bot:big_money random --games 100
  gametable arena run chess model:ollama/qwen3 bot:Negamax:1 --games 20 --html report.html
  gametable arena run codenames model:small model:large --role spymaster --budget 5`,
		Args: needs(3, "name a game and two or more players, as in: gametable arena run dominion bot random"),
		PersistentPreRunE: func(cmd *cobra.Command, _ []string) error {
			cmd.Flags().Lookup("games").Changed = true // GAMETABLE_GAMES is the server's list of games
			return readEnvironment(cmd.Flags())
		},
		RunE: c.inArena(func(ctx context.Context, cmd *cobra.Command, a *arena.Arena, args []string) error {
			settings, err := session.settings(cmd)
			if err != nil {
				return err
			}
			if in.Games < arenaconst.RunPlanGamesMin {
				return errors.New("--games: games come in pairs, with the sides swapped, so give 2 or more")
			}
			if options != "" && !json.Valid([]byte(options)) {
				return errors.New(`--options: give a JSON object, such as '{"edition": "2E"}'`)
			}
			in.Game, in.Players, in.Budget = args[0], args[1:], settings.Budget
			if options != "" {
				in.Options = json.RawMessage(options)
			}
			encoded, err := json.Marshal(in)
			if err != nil {
				return fmt.Errorf("encode the run's plan: %w", err)
			}
			plan, err := arenaapi.DecodePlan(encoded)
			if err != nil {
				return err
			}
			name, err := a.Create(ctx, &plan.RunPlan, settings.Permits)
			if err != nil {
				return err
			}
			return c.play(ctx, cmd, a, name, settings)
		}),
	}
	flags := cmd.Flags()
	flags.IntVar(&in.Games, "games", arena.DefaultGames, "games for each two players, an even number")
	flags.StringVar(&in.Seed, "seed", "", "repeat the deals, the openings and the built-in players' moves")
	flags.StringVar(&in.Name, "name", "", "the `run`'s name (default: made from the game and the date)")
	flags.StringVar(&in.Role, "role", "", "in Codenames, rate only the spymaster or the operative")
	flags.StringVar(&in.Partner, "partner", "", "the `player` beside that role (default bot)")
	flags.BoolVar(&in.HideLegalMoves, "hide-legal-moves", false, "do not show models the list of legal moves")
	flags.IntVar(&in.TurnSeconds, "turn-seconds", 0, fmt.Sprintf("an agent's time for a turn (default %d)", arena.DefaultTurnSeconds))
	flags.StringVar(&options, "options", "", "the game's table options for every game, as `JSON`")
	session.bind(cmd)
	c.bindOutput(cmd)
	return cmd
}

func (c *arenaCommand) resume() *cobra.Command {
	var session sessionFlags
	cmd := &cobra.Command{
		Use:   "resume RUN",
		Short: "Play a run's unfinished games, from where each was left",
		Args:  cobra.MatchAll(needs(1, "name a run; gametable arena list shows them"), cobra.MaximumNArgs(1)),
		RunE: c.inArena(func(ctx context.Context, cmd *cobra.Command, a *arena.Arena, args []string) error {
			settings, err := session.settings(cmd)
			if err != nil {
				return err
			}
			return c.play(ctx, cmd, a, args[0], settings)
		}),
	}
	session.bind(cmd)
	c.bindOutput(cmd)
	return cmd
}

// play shows a session's progress, and its report however it ends. Only the budget's end is no failure.
func (c *arenaCommand) play(ctx context.Context, cmd *cobra.Command, a *arena.Arena, name string, settings arena.Settings) error {
	session, err := a.Open(ctx, name, settings)
	if err != nil {
		return err
	}
	stop := showProgress(cmd.ErrOrStderr(), session)
	err = session.Play(ctx)
	stop()
	if reportErr := c.printReport(context.WithoutCancel(ctx), cmd, a, []string{name}); reportErr != nil {
		return errors.Join(err, reportErr)
	}
	left, unfinished := errors.AsType[*arena.Unfinished](err)
	switch {
	case !unfinished:
		return err
	case left.Planned:
		fmt.Fprintf(cmd.ErrOrStderr(), "%v To go on: gametable arena resume %s --budget DOLLARS\n", left, name)
		return nil
	}
	return fmt.Errorf("%w To go on: gametable arena resume %s", left, name)
}
