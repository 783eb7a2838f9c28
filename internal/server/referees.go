package server

import (
	"context"
	"fmt"
	"slices"

	"github.com/gametable-mcp/gametable/internal/arena"
	arenatools "github.com/gametable-mcp/gametable/internal/arena/tools"
	"github.com/gametable-mcp/gametable/internal/env"
	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/match/lease"
	"github.com/gametable-mcp/gametable/internal/match/tools"
	"github.com/gametable-mcp/gametable/internal/player/model"
	"github.com/gametable-mcp/gametable/internal/protocol/ask"
	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/server/access"
)

// openReferees prepares what games of turns share. A models file that was named is read
// now, so that a mistake in it shows at the start.
func (s *Server) openReferees(config *Config) error {
	services := &s.Services
	allowance := func(ctx context.Context, who caller.Caller) (caller.ModelAllowance, error) {
		return access.ModelAllowance(ctx, services.Store, who)
	}
	catalog, err := config.Catalog()
	if err != nil {
		return err
	}
	models := &model.Roster{
		Catalog: catalog,
		Budget:  &model.Budget{Store: services.Store, Log: services.Log, Allowance: allowance},
	}
	services.Registry = &match.Registry{
		DB: services.DB, Store: services.Store, Uptime: lease.NewUptime(services.Store), Models: models, Asker: ask.New(services.Store, config.AskTimeout),
		BaseURL: config.BaseURL, SeatPageURL: services.SeatPageURL, Log: services.Log, Spawn: s.spawn,
	}
	services.TableTools = tools.New(services.Registry)
	services.Env = env.New(services.Registry, Version())
	services.Arena = &arena.Arena{Registry: services.Registry, Pool: services.Pool, Store: services.Store, DB: services.DB, Log: services.Log, Release: Version()}
	if config.Models == "" {
		return nil
	}
	_, err = catalog.Names()
	return err
}

// addArena offers the arena's tools, if they are chosen and there is a game to rate.
func (s *Server) addArena(chosen []string) {
	services := s.Services
	services.DB.Register(services.Arena.Collection())
	if slices.Contains(chosen, arenatools.Name) && len(services.Registry.Guides()) > 0 {
		s.apis = append(s.apis, arenatools.API(services.Arena, s.spawn))
	}
}

// addEnv offers the tools for training, if they are chosen. Alone, they come with every game and none of the games' tools.
func (s *Server) addEnv(config *Config, chosen []string) error {
	if !slices.Contains(chosen, env.Name) {
		return nil
	}
	s.apis = append(s.apis, s.Services.Env.API())
	if !config.OnlyTrains() {
		return nil
	}
	for _, definition := range config.Definitions {
		if _, err := definition.Open(s.Services); err != nil {
			return fmt.Errorf("%s: %w", definition.Name, err)
		}
	}
	return nil
}
