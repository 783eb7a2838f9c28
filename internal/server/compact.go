package server

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gametable-mcp/gametable/gen/coreapi"
	"github.com/gametable-mcp/gametable/internal/match/tools"
	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
)

// The values of --tools. They choose what tools/list shows; every tool can be
// called directly under either, which the web page and the terminal rely on.
const (
	FullTools    = "full"
	CompactTools = "compact"
)

// isCompact reports whether the configuration asks for the compact list.
func (c *Config) isCompact() (bool, error) {
	switch strings.ToLower(strings.TrimSpace(c.Tools)) {
	case CompactTools:
		return true, nil
	case FullTools, "":
		return false, nil
	}
	return false, fmt.Errorf("--tools: %q is not %s or %s", c.Tools, FullTools, CompactTools)
}

// addCore adds the schema bundle. The core's tools are kept apart, because
// guests are offered them too, but not the bundle.
func (s *Server) addCore(config *Config) {
	core := coreapi.API(struct {
		bundleHandler
		directory
	}{directory: directory{server: s, definitions: config.Definitions}})
	s.directory, core.Tools = &contract.API{Game: core.Game, Tools: core.Tools}, nil
	s.apis = append(s.apis, core)
}

// isListed reports whether tools/list shows an API's tools.
func (s *Server) isListed(api *contract.API) bool {
	switch {
	case api == s.directory:
		return s.compact
	case api.Game == tools.Name:
		return s.Services.TableTools.Listed
	}
	return !s.compact
}

// instructionsFor names only tools that the caller is shown, and leads to the table tools if they are
// among them. Under the compact list, a game's own instructions come with its tools from describe_tools.
func (s *Server) instructionsFor(who caller.Caller) string {
	lines, games := []string{instructions}, gamesOf(s.reachableBy(who))
	atTables := s.Services.TableTools.Listed && slices.Contains(games, tools.Name)
	switch {
	case atTables && who.IsGuest():
		lines = append(lines, tools.GuestInstructions)
	case atTables:
		lines = append(lines, tools.Instructions)
	}
	games = slices.DeleteFunc(games, func(game string) bool { return game == tools.Name })
	if s.compact {
		return strings.Join(append(lines, "The games' own tools ("+strings.Join(games, ", ")+") are not listed: describe_tools explains them, "+
			"and call_tool calls them, also where a result or a prompt names one."), "\n")
	}
	if atTables {
		lines = append(lines, "Those games' own tools reach the same tables at more cost: use them for what the table tools lack.")
	}
	for _, game := range s.opened {
		_, notAtTable := s.Services.Registry.Guide(game.Name)
		if game.Instructions != "" && (!atTables || notAtTable != nil) {
			lines = append(lines, game.Instructions)
		}
	}
	return strings.Join(lines, "\n")
}
