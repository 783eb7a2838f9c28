package server

import (
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/pflag"

	arenatools "github.com/gametable-mcp/gametable/internal/arena/tools"
	"github.com/gametable-mcp/gametable/internal/env"
	"github.com/gametable-mcp/gametable/internal/game"
	"github.com/gametable-mcp/gametable/internal/match/tools"
	"github.com/gametable-mcp/gametable/internal/player/model"
	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/server/access"
	"github.com/gametable-mcp/gametable/internal/server/metrics"
)

// A Config is what a server is opened with.
type Config struct {
	// Store is a path, a postgres:// URL or "memory". If empty, it is a file in the user's data folder.
	Store string
	// MustExist refuses a store that has yet to be made.
	MustExist bool
	// StoreFormat, if set, is as far as the store is upgraded: see [store.Options].
	StoreFormat int
	// ReadOnly leaves a store of an earlier format as it is, and reads a copy of it.
	ReadOnly bool
	// StorePatience is how long the store waits for a database that has gone away.
	StorePatience time.Duration
	// Idle keeps the server from all background work, for a command that only looks after the store.
	Idle bool
	// Agent is who is calling over stdio and in process.
	Agent string
	// Games are names of games and tool sets. If empty, all are served.
	Games []string
	// Tools is FullTools or CompactTools.
	Tools string
	// Models is the path of the models file. If empty, it is in the user's config folder, or there is none.
	Models string
	// OpenAI, if it has a URL, is one more model.
	OpenAI model.Endpoint
	// Workers is the size of each lane of the pool. 0 goes by the number of processors.
	Workers int
	// Unattended leaves alone the tables that wait for a server, so that a command pays for nobody's moves but its own.
	Unattended bool
	AskTimeout time.Duration
	LogLevel   string
	LogTo      io.Writer
	// StartPage, if set, serves the web table for a server without a BaseURL,
	// and returns its URL. It is called when a seat first needs one.
	StartPage func(*Server) (string, error)
	// BaseURL, Limits and Metrics are for a server that speaks HTTP.
	BaseURL string
	Limits  access.Limits
	Metrics *metrics.Metrics
	// Definitions are the games to choose from.
	Definitions []game.Definition
}

// NewConfig returns the defaults.
func NewConfig() *Config {
	return &Config{Agent: caller.Local, Tools: FullTools, AskTimeout: 10 * time.Minute, LogLevel: "info", LogTo: os.Stderr, Limits: access.DefaultLimits, Definitions: games()}
}

// BindStore adds the flags that say whose data a command works on.
func (c *Config) BindStore(flags *pflag.FlagSet) {
	flags.StringVar(&c.Store, "store", c.Store, "where games are kept: a SQLite file, a postgres:// URL, or \"memory\" (default: a file in your data folder)")
	flags.StringVar(&c.Agent, "agent", c.Agent, "the name under which you own games")
}

// BindModels adds the flags that say which models there are.
func (c *Config) BindModels(flags *pflag.FlagSet) {
	flags.StringVar(&c.Models, "models", c.Models, "the TOML `file` that names the models for model:NAME (default: gametable/models.toml in your config folder)")
	flags.StringVar(&c.OpenAI.URL, "openai-url", "", "an OpenAI-compatible endpoint for the model and chess opponent OpenAI, such as https://api.openai.com/v1")
	flags.StringVar(&c.OpenAI.Key, "openai-key", "", "its API key; prefer the variable, since others can see a command line")
	flags.StringVar(&c.OpenAI.Model, "openai-model", "", "the model to ask there")
	flags.DurationVar(&c.OpenAI.Timeout, "openai-timeout", 40*time.Second, "how long it may take over one question, retries included")
}

// Catalog returns the models that the configuration names.
func (c *Config) Catalog() (*model.Catalog, error) {
	catalog := model.NewCatalog(c.Models)
	return catalog, catalog.Define(c.OpenAI)
}

// BindWorkers adds the flag that sizes the pool.
func (c *Config) BindWorkers(flags *pflag.FlagSet) {
	flags.IntVar(&c.Workers, "chess-workers", c.Workers, "how many thoughts, of any game, run at once in each of the pool's three lanes (default: by the number of processors)")
}

// Bind adds all flags, the games' own among them.
func (c *Config) Bind(flags *pflag.FlagSet) {
	c.BindStore(flags)
	c.BindModels(flags)
	c.BindWorkers(flags)
	flags.StringSliceVar(&c.Games, "games", c.Games, "the games to serve, of "+strings.Join(c.choices(), ", ")+" (default: all), and env for training")
	flags.StringVar(&c.Tools, "tools", c.Tools, "the tools to list: full, or compact for the table tools and two that reach all the others")
	flags.DurationVar(&c.AskTimeout, "ask-timeout", c.AskTimeout, "how long to wait for a sampled reply or a form")
	flags.StringVar(&c.LogLevel, "log-level", c.LogLevel, "debug, info, warn or error")
	for _, definition := range c.Definitions {
		if definition.Flags != nil {
			definition.Flags(flags)
		}
	}
}

func (c *Config) choices() (names []string) {
	for _, definition := range c.Definitions {
		names = append(append(names, definition.Name), definition.Sets...)
	}
	return append(names, tools.Name, arenatools.Name)
}

// chosen returns the games and tool sets to serve.
func (c *Config) chosen() ([]string, error) {
	var names []string
	for _, name := range c.Games {
		switch name = strings.ToLower(strings.TrimSpace(name)); {
		case name == "all":
			names = append(names, c.choices()...)
		case name == env.Name, slices.Contains(c.choices(), name):
			names = append(names, name)
		case name != "":
			return nil, fmt.Errorf("--games: there is no game %q; choose from %s", name, strings.Join(append(c.choices(), env.Name), ", "))
		}
	}
	if len(names) == 0 {
		return c.choices(), nil
	}
	addsTools := func(name string) bool { return name == tools.Name || name == arenatools.Name }
	isGame := func(name string) bool { return name != env.Name && !addsTools(name) }
	if slices.ContainsFunc(names, addsTools) && !slices.ContainsFunc(names, isGame) {
		return nil, errors.New("--games: table and arena add their tools to the games that you name, as in chess,table; for the table tools alone, use --tools compact")
	}
	return names, nil
}

// OnlyTrains reports whether env is all that is chosen.
func (c *Config) OnlyTrains() bool {
	chosen, _ := c.chosen() // a mistake is reported where the server is opened
	return slices.Equal(slices.Compact(chosen), []string{env.Name})
}

// Check finds the mistakes that show without opening anything.
func (c *Config) Check() error {
	_, gamesErr := c.chosen()
	_, logErr := c.logger()
	_, toolsErr := c.isCompact()
	return errors.Join(gamesErr, logErr, toolsErr)
}

func (c *Config) logger() (*slog.Logger, error) {
	var level slog.Level
	if level.UnmarshalText([]byte(c.LogLevel)) != nil {
		return nil, fmt.Errorf("--log-level: %q is not debug, info, warn or error", c.LogLevel)
	}
	return slog.New(slog.NewTextHandler(c.LogTo, &slog.HandlerOptions{Level: level})), nil
}
