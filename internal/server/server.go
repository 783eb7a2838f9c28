// Package server puts the chosen games on one MCP server over one store. It is
// the only package that knows every game, and it knows no game's rules.
package server

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gametable-mcp/gametable/internal/game"
	"github.com/gametable-mcp/gametable/internal/match/tools"
	"github.com/gametable-mcp/gametable/internal/player/pool"
	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
	"github.com/gametable-mcp/gametable/internal/protocol/transport"
	"github.com/gametable-mcp/gametable/internal/server/access"
	"github.com/gametable-mcp/gametable/internal/server/holdings"
	"github.com/gametable-mcp/gametable/internal/table"
	"github.com/gametable-mcp/gametable/internal/ui/web"
)

// release is set by the linker in packaged builds.
var release string

// Version returns this build's release.
func Version() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(info.Main.Version, "v") {
		return info.Main.Version[1:]
	}
	return "0.0.0-dev"
}

const instructions = "gametable referees games: it keeps the secrets, enforces the rules and remembers everything. " +
	"A refused call changes nothing, and says what is allowed. Results may gain fields and enum values."

// A Server is the games and their store. Sessions attach through [Server.For].
type Server struct {
	Services game.Services

	agent   string
	limiter *access.Limiter
	apis    []*contract.API
	// opened are the games of which some part is served.
	opened []game.Definition
	// directory has describe_tools and call_tool, which are listed if compact is set.
	directory   *contract.API
	compact     bool
	hasAllGames bool

	background context.Context
	stop       context.CancelFunc
	working    sync.WaitGroup

	listeners listeners

	mu     sync.Mutex
	fronts map[caller.Caller]*front
	swept  time.Time
}

// Open opens the store and the games that config chooses.
func Open(ctx context.Context, config *Config) (*Server, error) {
	chosen, gamesErr := config.chosen()
	log, logErr := config.logger()
	compact, toolsErr := config.isCompact()
	if err := errors.Join(gamesErr, logErr, toolsErr, access.CheckAgent(config.Agent)); err != nil {
		return nil, err
	}
	st, err := config.OpenStore(ctx)
	if err != nil {
		return nil, err
	}
	s := &Server{agent: config.Agent, compact: compact, fronts: map[caller.Caller]*front{}}
	s.background, s.stop = context.WithCancel(context.WithoutCancel(ctx))
	if config.Idle {
		s.stop()
	}
	var db *table.DB
	s.limiter, db, st = access.Keep(config.Limits, st)
	s.Services = game.Services{Store: st, DB: db, Pool: pool.New(config.Workers), Notifier: s, Log: log, Go: s.spawn}
	s.Services.Metrics, s.Services.BaseURL = config.Metrics, config.BaseURL
	s.Services.SeatPageURL, s.Services.Frame = s.seatPage(config), web.Frame
	db.GameFinished = config.Metrics.GameFinished
	config.Metrics.CountGames(func() (map[string]int, error) {
		return s.Services.DB.CountActive(s.background, time.Now().Add(-config.Limits.IdleAfter))
	})
	if err := s.openReferees(config); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	for _, definition := range config.Definitions {
		if err := s.add(definition, chosen); err != nil {
			return nil, errors.Join(fmt.Errorf("%s: %w", definition.Name, err), s.Close())
		}
	}
	s.hasAllGames = !slices.ContainsFunc(config.Definitions, func(d game.Definition) bool { return !slices.Contains(chosen, d.Name) })
	s.addTables(chosen)
	s.addArena(chosen)
	if err := s.addEnv(config, chosen); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	s.spawn(s.Services.Registry.KeepTime)
	if !config.Unattended && !config.OnlyTrains() && len(s.Services.Registry.Guides()) > 0 {
		s.spawn(s.Services.Registry.Attend)
	}
	s.addCore(config)
	return s, nil
}

// add opens a game, if any of it is chosen, and keeps the chosen parts.
func (s *Server) add(definition game.Definition, chosen []string) error {
	anyChosen := func(names []string) bool {
		return slices.ContainsFunc(names, func(name string) bool { return slices.Contains(chosen, name) })
	}
	whole := slices.Contains(chosen, definition.Name)
	if !whole && !anyChosen(definition.Sets) {
		return nil
	}
	api, err := definition.Open(s.Services)
	if err != nil {
		return err
	}
	left := func(l contract.Listing) bool { return !whole && len(l.Sets) > 0 && !anyChosen(l.Sets) }
	api.Tools = slices.DeleteFunc(api.Tools, func(t contract.Tool) bool { return left(t.Listing) })
	api.Resources = slices.DeleteFunc(api.Resources, func(r contract.Resource) bool { return left(r.Listing) })
	api.Prompts = slices.DeleteFunc(api.Prompts, func(p contract.Prompt) bool { return left(p.Listing) })
	s.apis, s.opened = append(s.apis, api), append(s.opened, definition)
	return nil
}

// addTables adds the table tools, if any game has a referee. Somebody who names
// games to shorten the list is shown them only on asking, or if a game has no others.
func (s *Server) addTables(chosen []string) {
	if len(s.Services.Registry.Guides()) == 0 {
		return
	}
	needed := slices.ContainsFunc(s.apis, func(api *contract.API) bool { return len(api.Tools) == 0 })
	s.Services.TableTools.Listed = s.compact || needed || slices.Contains(chosen, tools.Name)
	s.apis = append(s.apis, s.Services.TableTools.API())
}

func (s *Server) spawn(work func(context.Context)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.background.Err() != nil {
		return
	}
	s.working.Go(func() {
		defer s.survivePanic("background work", nil)
		work(s.background)
	})
}

// CountStorage sees to it, in the background, that quotas also count what was
// stored before there were any. A server that lacks a game cannot tell, and leaves it.
func (s *Server) CountStorage() {
	s.spawn(func(ctx context.Context) {
		if !s.hasAllGames {
			return
		}
		if err := holdings.CountOnce(ctx, s.Services.Store, s.Services.DB); err != nil && ctx.Err() == nil {
			s.Services.Log.Warn("the use of storage could not be counted", "error", err)
		}
	})
}

// Close stops background work and closes the store. End the sessions first.
func (s *Server) Close() error {
	s.mu.Lock()
	s.stop()
	s.mu.Unlock()
	s.working.Wait()
	s.Services.DB.SaveUsage(context.Background())
	return s.Services.Store.Close()
}

// Dial connects an MCP client to the server within this process, as the agent
// that the configuration names.
func (s *Server) Dial(ctx context.Context) (*mcp.ClientSession, error) {
	client := mcp.NewClient(&mcp.Implementation{Name: "gametable", Version: Version()}, nil)
	replies, requests := s.Pipe(s.Local())
	return client.Connect(ctx, &mcp.IOTransport{Reader: replies, Writer: requests}, nil)
}

// Pipe serves one session of front, in lines as on stdio, until requests is
// closed or the server is.
func (s *Server) Pipe(front *mcp.Server) (replies io.ReadCloser, requests io.WriteCloser) {
	serverIn, requests := io.Pipe()
	replies, serverOut := io.Pipe()
	s.spawn(func(ctx context.Context) {
		if err := transport.Serve(ctx, front, transport.NewLines(serverIn, serverOut)); err != nil {
			s.Services.Log.Debug("in-process session ended", "error", err)
		}
	})
	return replies, requests
}
