package sparring

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strconv"
	"strings"
	"time"

	"github.com/gametable-mcp/gametable/internal/game/chess/engine/search"
	"github.com/gametable-mcp/gametable/internal/game/chess/opponents/opponent"
	"github.com/gametable-mcp/gametable/internal/game/chess/opponents/uci"
	"github.com/gametable-mcp/gametable/internal/game/chess/rules"
)

// Limits bound each move. With neither set, one of our opponents thinks as it does in a seeded game.
type Limits struct {
	MoveTime time.Duration
	Nodes    int64
	// Clock times our own opponents; nil is the wall clock. If it is set, a UCI
	// engine is timed by its own CPU clock.
	Clock search.Clock
}

type builtin struct {
	name     string
	opponent opponent.Opponent
	worker   *opponent.Worker
	request  opponent.Request
}

// Builtin returns one of our opponents as a player, with a worker of its own and no book.
func Builtin(name string, o opponent.Opponent, difficulty int, limits Limits) Player {
	return &builtin{name, o, &opponent.Worker{Clock: limits.Clock},
		opponent.Request{Difficulty: difficulty, MoveTime: limits.MoveTime, Nodes: limits.Nodes}}
}

func (b *builtin) Name() string { return b.name }

func (b *builtin) NewGame(seed string) error {
	b.worker.Forget()
	b.request.Seed = seed
	return nil
}

func (b *builtin) Move(ctx context.Context, game *rules.Game) (rules.Move, error) {
	b.request.Game = game
	choice, err := opponent.Move(ctx, b.opponent, b.worker, b.request)
	return choice.Move, err
}

type external struct {
	name   string
	engine *uci.Engine
	limits uci.Limits
}

func (e external) Name() string         { return e.name }
func (e external) NewGame(string) error { return e.engine.NewGame() }

func (e external) Move(_ context.Context, game *rules.Game) (rules.Move, error) {
	return e.engine.BestMove(game, e.limits)
}

// A spec is a player as the command line gives it: a name, then key=value settings, all between commas.
type spec struct {
	name       string
	difficulty int
	limits     Limits
	// These are for a UCI engine.
	depth   int
	options [][2]string
}

func (s spec) engineLimits() uci.Limits {
	return uci.Limits{MoveTime: s.limits.MoveTime, Nodes: s.limits.Nodes, Depth: s.depth}
}

func parseCount(text string) (int, error) {
	n, err := strconv.Atoi(text)
	if err != nil || n <= 0 {
		return 0, errors.New("give a whole number above 0")
	}
	return n, nil
}

// parseMoveTime takes a bare number for milliseconds, as UCI does.
func parseMoveTime(text string) (time.Duration, error) {
	moveTime, err := time.ParseDuration(text)
	if err != nil {
		moveTime, err = time.ParseDuration(text + "ms")
	}
	if err != nil || moveTime <= 0 {
		return 0, errors.New("give milliseconds, or a time such as 2s")
	}
	return moveTime, nil
}

func parseSpec(text string, limits Limits) (spec, error) {
	parts := strings.Split(text, ",")
	s := spec{name: parts[0], difficulty: opponent.MaxDifficulty, limits: limits}
	for _, setting := range parts[1:] {
		var err error
		key, value, ok := strings.Cut(setting, "=")
		switch key, value = strings.TrimSpace(key), strings.TrimSpace(value); {
		case !ok:
			err = errors.New("write key=value")
		case key == "difficulty":
			s.difficulty, err = strconv.Atoi(value)
		case key == "nodes":
			var nodes int
			nodes, err = parseCount(value)
			s.limits.Nodes = int64(nodes)
		case key == "depth":
			s.depth, err = parseCount(value)
		case key == "movetime":
			s.limits.MoveTime, err = parseMoveTime(value)
		default:
			s.options = append(s.options, [2]string{key, value})
		}
		if err != nil {
			return s, fmt.Errorf("the setting %q of %s: %w", setting, s.name, err)
		}
	}
	return s, nil
}

// Open returns the player that text describes, and a function that releases it.
// The text is the name of one of profiles, "Random", or a UCI engine's command,
// followed by settings such as ",difficulty=3", ",nodes=5000", ",movetime=50ms"
// or, for an engine, ",depth=8" and ",UCI_Elo=2400".
func Open(ctx context.Context, text string, profiles []opponent.Profile, limits Limits) (_ Player, release func(), _ error) {
	s, err := parseSpec(text, limits)
	if err != nil {
		return nil, nil, err
	}
	var names []string
	for _, profile := range append([]opponent.Profile{{Name: "Random", Opponent: opponent.Random{}}}, profiles...) {
		if profile.Opponent == nil {
			continue
		}
		if names = append(names, profile.Name); !strings.EqualFold(profile.Name, s.name) {
			continue
		}
		if s.depth > 0 {
			s.options = append(s.options, [2]string{"depth"})
		}
		if len(s.options) > 0 {
			return nil, nil, fmt.Errorf("%s has no setting %q: use difficulty, nodes or movetime", profile.Name, s.options[0][0])
		}
		return Builtin(text, profile.Opponent, s.difficulty, s.limits), func() {}, nil
	}
	engine, err := s.start(ctx)
	if err != nil {
		return nil, nil, fmt.Errorf("%q is neither an opponent (%s) nor a UCI engine: %w", s.name, strings.Join(names, ", "), err)
	}
	return s.play(text, engine)
}

// OpenEngine is [Open] for a UCI engine alone. One that is given no limit has moveTime.
func OpenEngine(ctx context.Context, text string, moveTime time.Duration) (_ Player, release func(), _ error) {
	s, err := parseSpec(text, Limits{})
	if err != nil {
		return nil, nil, err
	}
	if s.engineLimits() == (uci.Limits{}) {
		s.limits.MoveTime = moveTime
	}
	engine, err := s.start(ctx)
	if err != nil {
		return nil, nil, err
	}
	return s.play(text, engine)
}

// start runs the command. Its program is the most words that name one, since a path may have spaces.
func (s spec) start(ctx context.Context) (*uci.Engine, error) {
	command := strings.TrimSpace(s.name)
	for end := len(command); end > 0; end = strings.LastIndex(command[:end], " ") {
		if program, err := exec.LookPath(strings.Trim(command[:end], `"'`)); err == nil {
			return uci.Start(ctx, program, strings.Fields(command[end:])...)
		}
	}
	return nil, fmt.Errorf("there is no program %q that can be run: give its path, or put it on the PATH", command)
}

func (s spec) play(text string, engine *uci.Engine) (_ Player, release func(), _ error) {
	if err := s.configure(engine); err != nil {
		engine.Close()
		return nil, nil, err
	}
	return external{text, engine, s.engineLimits()}, func() { engine.Close() }, nil
}

func (s spec) configure(engine *uci.Engine) error {
	if s.engineLimits() == (uci.Limits{}) {
		return fmt.Errorf("%s needs a limit: give it a movetime, nodes or a depth", engine.Name)
	}
	engine.CPUTimed = s.limits.Clock != nil
	for _, option := range s.options {
		// An engine ignores its rating until it is told to limit its strength.
		if strings.EqualFold(option[0], "UCI_Elo") {
			if err := engine.Set("UCI_LimitStrength", "true"); err != nil {
				return err
			}
		}
		if err := engine.Set(option[0], option[1]); err != nil {
			return err
		}
	}
	return nil
}
