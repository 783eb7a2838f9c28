package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gametable-mcp/gametable/gen/arenaapi"
	"github.com/gametable-mcp/gametable/gen/constants/arenaconst"
	"github.com/gametable-mcp/gametable/internal/arena"
	"github.com/gametable-mcp/gametable/internal/arena/show"
)

const arenaRunHelp = `Play a round robin, and rate the players. A player is one of:
  random
  bot, bot:NAME   a built-in player, such as bot:Negamax:4 or bot:big_money
  model:NAME      from the models file, or openai/ID, anthropic/ID, gemini/ID,
                  openrouter/ID or ollama/ID
  uci:COMMAND     a chess engine; settings follow commas: uci:stockfish,nodes=1000
  agent:NAME      an MCP agent on the same store, which finds its tables with table_list
  PLAYER+PLAYER   in Codenames, a team of a spymaster and an operative

A plan file, in TOML, names the players, games, seed and budget of a whole study.
Running it again plays only what is new or unfinished.`

// sessionFlags are those of every command that plays.
type sessionFlags struct {
	budget             float64
	parallel           int
	dryRun, untilApart bool
}

func (f *sessionFlags) bind(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.Float64Var(&f.budget, "budget", 0, "the most `dollars` that the run may spend in all")
	flags.IntVar(&f.parallel, "parallel", 0, "games at once (default: the models' concurrency together)")
	flags.BoolVar(&f.dryRun, "dry-run", false, "estimate calls, tokens and cost, and play nothing")
	flags.BoolVar(&f.untilApart, "until-apart", false, "stop a matchup once its players are told apart")
	cmd.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		if games := cmd.Flags().Lookup("games"); games != nil && !games.Changed {
			games.Changed = true // GAMETABLE_GAMES is the server's list of games
			defer func() { games.Changed = false }()
		}
		return readEnvironment(cmd.Flags())
	}
}

// growth returns what the flags change in a run.
func (f *sessionFlags) growth(cmd *cobra.Command) (arena.Growth, error) {
	growth := arena.Growth{UntilApart: f.untilApart}
	if cmd.Flags().Changed("budget") {
		growth.Budget = &f.budget
	}
	if f.budget < 0 || math.IsNaN(f.budget) || math.IsInf(f.budget, 0) || f.parallel < 0 {
		return growth, errors.New("--budget and --parallel are numbers, and not negative")
	}
	if cmd.Flags().Changed("games") {
		growth.Games, _ = cmd.Flags().GetInt("games") // it is one
		if growth.Games < arenaconst.RunPlanGamesMin {
			return growth, errors.New("--games: games come in pairs, with the sides swapped, so give 2 or more")
		}
	}
	return growth, nil
}

// A drafter returns the runs that a command is to play.
type drafter func(ctx context.Context, a *arena.Arena, args []string, growth arena.Growth) (*arena.Draft, error)

// playing makes a command play, or estimate, what it drafts.
func (c *arenaCommand) playing(cmd *cobra.Command, draftOf drafter) *cobra.Command {
	var session sessionFlags
	session.bind(cmd)
	c.bindOutput(cmd)
	cmd.MarkFlagsMutuallyExclusive("dry-run", "html")
	cmd.RunE = c.inArena(func(ctx context.Context, cmd *cobra.Command, a *arena.Arena, args []string) error {
		growth, err := session.growth(cmd)
		if err != nil {
			return err
		}
		draft, err := draftOf(ctx, a, args, growth)
		if err != nil {
			return err
		}
		if session.dryRun {
			return c.printEstimate(ctx, cmd, draft)
		}
		return c.play(ctx, cmd, a, draft, session.parallel)
	})
	return cmd
}

func (c *arenaCommand) run() *cobra.Command {
	var in arenaapi.RunPlan
	var options string
	cmd := &cobra.Command{
		Use:   "run {GAME PLAYER PLAYER... | PLAN.toml}",
		Short: "Play a round robin or a whole study, and rate the players",
		Long:  arenaRunHelp,
		Example: `  gametable arena run dominion bot bot:big_money random --games 100
  gametable arena run chess model:ollama/qwen3 bot:Negamax:1 --games 20 --html report.html
  gametable arena run codenames model:small model:large --role spymaster --budget 5
  gametable arena run study.toml --dry-run`,
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) == 1 && strings.ContainsAny(args[0], `./\`) {
				return nil
			}
			return needs(3, "name a plan file, or a game and two or more players, as in: gametable arena run dominion bot random")(cmd, args)
		},
	}
	flags := cmd.Flags()
	flags.Int("games", arena.DefaultGames, "games for each two players, an even number")
	flags.StringVar(&in.Seed, "seed", "", "repeat the deals, the openings and the built-in players' moves")
	flags.StringVar(&in.Name, "name", "", "the `run`'s name (default: made from the game and the date)")
	flags.StringVar(&in.Role, "role", "", "in Codenames, rate only the spymaster or the operative")
	flags.StringVar(&in.Partner, "partner", "", "the `player` beside that role (default bot)")
	flags.BoolVar(&in.CrossPlay, "cross-play", false, "in Codenames, enter every team of the players")
	flags.BoolVar(&in.HideLegalMoves, "hide-legal-moves", false, "do not show models the list of legal moves")
	flags.IntVar(&in.TurnSeconds, "turn-seconds", 0, fmt.Sprintf("an agent's time for a turn (default %d)", arena.DefaultTurnSeconds))
	flags.StringVar(&options, "options", "", "the game's table options for every game, as `JSON`")
	return c.playing(cmd, func(ctx context.Context, a *arena.Arena, args []string, growth arena.Growth) (*arena.Draft, error) {
		if len(args) == 1 {
			return draftStudy(ctx, cmd, a, args[0], growth)
		}
		in.Game, in.Players, in.Games, in.Budget, in.UntilApart = args[0], args[1:], growth.Games, growth.Budget, growth.UntilApart
		return draftRun(ctx, a, in, options)
	})
}

func draftRun(ctx context.Context, a *arena.Arena, in arenaapi.RunPlan, options string) (*arena.Draft, error) {
	if options != "" {
		in.Options = json.RawMessage(options)
	}
	encoded, err := json.Marshal(in)
	if err != nil {
		return nil, errors.New(`--options: give a JSON object, such as '{"edition": "2E"}'`)
	}
	plan, err := arenaapi.DecodePlan(encoded)
	if err != nil {
		return nil, err
	}
	return a.DraftRun(ctx, &plan.RunPlan)
}

func draftStudy(ctx context.Context, cmd *cobra.Command, a *arena.Arena, path string, growth arena.Growth) (*arena.Draft, error) {
	for _, name := range []string{"games", "seed", "name", "role", "partner", "cross-play", "hide-legal-moves", "turn-seconds", "options", "until-apart"} {
		if cmd.Flags().Changed(name) {
			return nil, fmt.Errorf("--%s does not go with a plan file; write it in the file", name)
		}
	}
	study, err := arena.ReadStudy(path)
	if err != nil {
		return nil, err
	}
	study.Budget = cmp.Or(growth.Budget, study.Budget)
	return a.DraftStudy(ctx, study)
}

func (c *arenaCommand) resume() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "resume RUN",
		Short: "Play a run's unfinished games, from where each was left, or more games",
		Args:  cobra.MatchAll(needs(1, "name a run; gametable arena list shows them"), cobra.MaximumNArgs(1)),
	}
	cmd.Flags().Int("games", 0, "a larger total of games for each two players")
	return c.playing(cmd, draftGrowth)
}

func (c *arenaCommand) add() *cobra.Command {
	return c.playing(&cobra.Command{
		Use:     "add RUN PLAYER...",
		Short:   "Add players to a run or a study, and play their games on the same deals",
		Example: "  gametable arena add first model:new",
		Args:    needs(2, "name a run and the players to add, as in: gametable arena add first model:new"),
	}, draftGrowth)
}

func draftGrowth(ctx context.Context, a *arena.Arena, args []string, growth arena.Growth) (*arena.Draft, error) {
	growth.Players = args[1:]
	return a.DraftGrowth(ctx, args[0], growth)
}

func (c *arenaCommand) printEstimate(ctx context.Context, cmd *cobra.Command, draft *arena.Draft) error {
	estimate, err := draft.Estimate(ctx)
	if err != nil {
		return err
	}
	if c.json {
		return printDocument(cmd, &estimate)
	}
	_, err = fmt.Fprintln(cmd.OutOrStdout(), show.Estimate(estimate))
	return err
}

// play shows the progress of each run, and the report however they end. Only the budget's end is no failure.
func (c *arenaCommand) play(ctx context.Context, cmd *cobra.Command, a *arena.Arena, draft *arena.Draft, parallel int) error {
	names, err := draft.Save(ctx)
	if err != nil {
		return err
	}
	var failure, budgetEnd error
	for _, name := range names {
		session, err := a.Open(ctx, name, arena.Settings{Permits: arena.Permits{Engines: true}, Parallel: parallel})
		if err != nil {
			return err
		}
		stop := showProgress(cmd.ErrOrStderr(), session)
		failure = session.Play(ctx)
		stop()
		if left, ok := errors.AsType[*arena.Unfinished](failure); ok && left.Planned {
			failure, budgetEnd = nil, left
		}
		if failure != nil {
			break
		}
	}
	if err := c.printReport(context.WithoutCancel(ctx), cmd, a, []string{draft.Name}); err != nil {
		return errors.Join(failure, err)
	}
	if _, unfinished := errors.AsType[*arena.Unfinished](failure); unfinished {
		return fmt.Errorf("%w To go on: gametable arena resume %s", failure, draft.Name)
	}
	if budgetEnd != nil {
		fmt.Fprintf(cmd.ErrOrStderr(), "%v To go on: gametable arena resume %s --budget DOLLARS\n", budgetEnd, draft.Name)
	}
	return failure
}
