package hard_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gametable-mcp/gametable/internal/game/chess/explorer"
	"github.com/gametable-mcp/gametable/internal/lab/gametest"
	"github.com/gametable-mcp/gametable/internal/lab/measure/drill"
	"github.com/gametable-mcp/gametable/internal/server"
	"github.com/gametable-mcp/gametable/internal/server/access"
	"github.com/gametable-mcp/gametable/internal/store"
)

var makeFixture = flag.Bool("make-fixture", false, "write the fixture of the current store format, if there is none")

// releasedFormat is the latest format that has a fixture.
var releasedFormat = len(must(filepath.Glob(filepath.Join("testdata", "format*"))))

// A fixture is the notes that go with a store which a release wrote. Neither is
// ever changed: a new format gets a new folder.
type fixture struct {
	// Scenes are by game, and then by name.
	Scenes  map[string]map[string]object `json:"scenes"`
	Matches []*drill.Match               `json:"matches"`
	Facts   []fact                       `json:"facts"`
	// Key opens this store alone, as the agent who owns its games.
	Key string `json:"key"`
	// PlayerToken is that of the first character's player, from format 2 on.
	PlayerToken string `json:"player_token,omitempty"`
}

// A fact is part of what a read showed when the store was written.
type fact struct {
	Tool      string `json:"tool"`
	Arguments object `json:"arguments"`
	Fields    object `json:"fields"`
}

func fixtureFolder(format int) string {
	return filepath.Join("testdata", fmt.Sprint("format", format))
}

func pick(from object, names ...string) object {
	picked := object{}
	for _, name := range names {
		if value, found := from[name]; found {
			picked[name] = value
		}
	}
	return picked
}

func (f *fixture) note(c client, tool string, arguments object, paths ...string) {
	result, fields := c.do(tool, arguments), object{}
	for _, path := range paths {
		if fields[path] = result.Field(path); fields[path] == nil {
			c.t.Fatalf("%s has no %s: %s", tool, path, result.Data)
		}
	}
	f.Facts = append(f.Facts, fact{tool, arguments, fields})
}

// noteFacts reads what is state, and leaves out what a release may reword or rate anew.
func (f *fixture) noteFacts(c client) {
	note := func(tool string, arguments object, paths ...string) { f.note(c, tool, arguments, paths...) }
	note("codenames_invite", pick(f.Scenes["codenames"]["lobby"], "game_id"), "invite")
	for _, name := range []string{"clue among bots", "guess among bots"} {
		seat := pick(f.Scenes["codenames"][name], "game_id", "player_token")
		note("get_board_view", seat, "version", "board", "turn")
		note("get_game_state", seat, "players", "history")
	}
	for _, name := range []string{"promotion between callers", "against an opponent", "tournament", "open side", "finished"} {
		note("get_board_state", pick(f.Scenes["chess"][name], "sessionId", "playerToken"), "version", "gameState", "gameStatus", "movesPlayed")
	}
	note("get_tournament_status", pick(f.Scenes["chess"]["tournament"], "agentId"), "sessions", "activeGames", "losses")
	note("game_observe", with(pick(f.Scenes["dominion"]["choice owed"], "gameId", "playerToken"), "detail_level", "full"),
		"version", "gameState.hand", "gameState.supply", "pendingEffect.card", "pendingEffect.pick")
	for id := 1; id <= 4; id++ {
		note("get_character", object{"character_id": id}, "version", "name", "attributes", "abilities", "health_boxes")
	}
	note("get_antagonist", object{"npc_id": 1}, "name", "attributes")
	note("get_inventory", object{"character_id": 1}, "items")
	note("get_initiative_order", f.Scenes["wod"]["fight"], "order", "round")
	note("get_world_state", object{}, "location", "data")
	note("wod_story", object{}, "entries")
	note("codenames_manage", object{"command": "list"}, "games.0.game_id", "games.3.game_id")
	note("list_chess_games", object{}, "games.0.sessionId", "tournaments.0.tournamentId")
	note("game_session", object{"command": "list"}, "games.0.gameId", "games.2.gameId")
}

func TestMakeFixture(t *testing.T) {
	if !*makeFixture {
		t.Skip("for a new store format: go test ./features/hard -run TestMakeFixture -make-fixture")
	}
	path := filepath.Join(t.TempDir(), "store.db")
	server, err := gametest.Start("--store", path)
	check(t, err)
	c := client{must(server.Connect(t.Context(), gametest.Options{})), t}
	f := fixture{Scenes: map[string]map[string]object{}}
	for game, deal := range dealers {
		if game == "core" { // its scenes are another game's
			continue
		}
		f.Scenes[game] = map[string]object{}
		for _, scene := range deal(c) {
			f.Scenes[game][scene.Name] = scene.Arguments
		}
	}
	for _, game := range drill.Games {
		f.Matches = append(f.Matches, c.start(game, 9, luck(0)))
	}
	f.dealSince2(c, client{must(server.Connect(t.Context(), gametest.Options{Agent: "timekeeper"})), t})
	f.keepSince2(c, explorer.Library{Store: server.Services.Store, Agent: server.Agent()})
	f.noteFacts(c)
	f.Key, _, err = access.AddKey(t.Context(), server.Services.Store, server.Agent())
	check(t, err)

	folder := fixtureFolder(store.Format)
	check(t, os.MkdirAll(filepath.Dir(folder), 0o755))
	check(t, os.Mkdir(folder, 0o755)) // never over a fixture that exists
	check(t, server.Close())
	check(t, os.WriteFile(filepath.Join(folder, "store.db"), must(os.ReadFile(path)), 0o644))
	check(t, os.WriteFile(filepath.Join(folder, "notes.json"), append(must(json.MarshalIndent(f, "", " ")), '\n'), 0o644))
}

// holds reports whether got has all that want has. Objects may have gained fields.
func holds(got, want any) bool {
	switch want := want.(type) {
	case object:
		got, ok := got.(object)
		for key, value := range want {
			ok = ok && holds(got[key], value)
		}
		return ok
	case []any:
		got, ok := got.([]any)
		ok = ok && len(got) == len(want)
		for i, value := range want {
			ok = ok && holds(got[i], value)
		}
		return ok
	}
	return fmt.Sprint(got) == fmt.Sprint(want) // numbers are decoded in two ways
}

// copyOfFixture returns the path of a store that may be changed.
func copyOfFixture(t *testing.T, format int) (path string, notes fixture) {
	check(t, json.Unmarshal(readFixture(t, fixtureFolder(format), "notes.json"), &notes))
	return copyOfStore(t, fixtureFolder(format)), notes
}

// upgradedFixture is copyOfFixture in today's format, alone in its folder.
func upgradedFixture(t *testing.T) (path string, notes fixture) {
	old, notes := copyOfFixture(t, releasedFormat)
	check(t, must((&server.Config{Store: old}).OpenStore(t.Context())).Close())
	path = filepath.Join(t.TempDir(), "store.db")
	check(t, os.Rename(old, path))
	return path, notes
}

func (f *fixture) checkFacts(c client) {
	for _, fact := range f.Facts {
		result := c.do(fact.Tool, fact.Arguments)
		for path, want := range fact.Fields {
			if got := result.Field(path); !holds(got, want) && !isListedElsewhere(result, path, want) {
				c.t.Errorf("%s %v: %s is\n%v, and was\n%v", fact.Tool, fact.Arguments, path, got, want)
			}
		}
	}
}

// isListedElsewhere finds a game at another place in a list, whose order no release promises.
func isListedElsewhere(result *gametest.Result, path string, id any) bool {
	steps := strings.Split(path, ".")
	games, _ := result.Field("games").([]any)
	return len(steps) == 3 && steps[0] == "games" && slices.ContainsFunc(games, func(game any) bool { return game.(object)[steps[2]] == id })
}

func (f *fixture) checkKey(t *testing.T, path string) {
	daemon, err := gametest.Listen(t.Context(), "--store", path)
	check(t, err)
	defer daemon.Kill()
	remote, err := gametest.Over(t.Context(), gametest.HTTP(daemon.URL, f.Key), gametest.Options{})
	check(t, err)
	defer remote.Close()
	client{remote, t}.do("get_character", object{"character_id": 1})
	if f.PlayerToken != "" {
		f.checkPlayer(client{remote, t}, daemon.URL)
	}
}

func TestStoresOfEveryFormatOpenWholeAndPlayOn(t *testing.T) {
	onBothDatabases(t, playOnEveryFormat)
}

func playOnEveryFormat(t *testing.T, empty func() string) {
	for format := 1; format <= releasedFormat; format++ {
		t.Run(fmt.Sprint("format ", format), func(t *testing.T) {
			_, f := copyOfFixture(t, format)
			path := storeFrom(t, fixtureFolder(format), empty)
			server, err := gametest.Start("--store", path)
			check(t, err)
			defer server.Close()
			c := client{must(server.Connect(t.Context(), gametest.Options{})), t}
			f.checkFacts(c)
			f.checkKey(t, path)
			openEveryGame(c, server.Services.Store)

			playOnCodenames(c, f.Scenes["codenames"])
			playOnChess(c, f.Scenes["chess"])
			playOnDominion(c, f.Scenes["dominion"])
			playOnFight(c, f.Scenes["wod"]["fight"])
			if format >= 2 {
				playOnTables(c, f.Scenes["table"])
			}
			chance := luck(0)
			for _, match := range f.Matches {
				stored := match.Version
				for range 10 {
					check(t, match.Step(t.Context(), c.drill, chance))
				}
				if match.Version <= stored {
					t.Errorf("ten moves took %s from version %d to %d", match.Game, stored, match.Version)
				}
			}
		})
	}
}

func (c client) expect(result *gametest.Result, path string, want any) {
	c.t.Helper()
	if got := result.Field(path); fmt.Sprint(got) != fmt.Sprint(want) {
		c.t.Errorf("%s is %v, want %v, in:\n%s", path, got, want, result.Data)
	}
}

func playOnCodenames(c client, scenes map[string]object) {
	c.do("start_game", with(pick(scenes["lobby"], "game_id"), "fill_with_bots", true))
	c.do("give_clue", with(pick(scenes["clue among bots"], "game_id", "player_token", "word"), "number", 1))
	c.do("make_guess", pick(scenes["guess among bots"], "game_id", "player_token", "word"))
	for _, scene := range scenes {
		c.do("codenames_play_turn", with(pick(scene, "game_id", "player_tokens"), "use_bot", true))
		if state := c.do("get_game_state", pick(scene, "game_id")); state.Field("winner") == nil {
			c.t.Errorf("the bots did not finish: %s", state.Text)
		}
	}
}

func playOnChess(c client, scenes map[string]object) {
	for name, movesPlayed := range map[string]int{"promotion between callers": 11, "against an opponent": 6, "tournament": 4} {
		c.expect(c.do("make_chess_move", pick(scenes[name], "sessionId", "playerToken", "move", "promotion")), "movesPlayed", movesPlayed)
	}
	c.do("resign_chess_game", pick(scenes["tournament"], "sessionId"))
	c.expect(c.do("get_tournament_status", pick(scenes["tournament"], "agentId")), "losses", 2)
	c.expect(c.do("join_chess_game", pick(scenes["open side"], "sessionId")), "playerColor", "black")
}

func playOnDominion(c client, scenes map[string]object) {
	seat := pick(scenes["choice owed"], "gameId", "playerToken")
	trashed := c.do("game_execute", scenes["choice owed"])
	c.expect(trashed, "pendingEffect.effect", "gain_card")
	c.expect(c.do("game_execute", with(seat, "move", "gain_card Copper; end_turn")), "pendingEffect", nil)
	c.do("game_session", with(pick(scenes["open seat"], "gameId"), "command", "join"))
	c.do("game_execute", scenes["open seat"])
}

func playOnFight(c client, fight object) {
	c.do("wod_history", object{"action": "undo"})
	c.expect(c.do("advance_turn", fight), "round", 2)
	c.do("roll_wod_pool", object{"character_id": 1, "traits": []string{"dexterity", "brawl"}})
	c.do("apply_damage", object{"npc_id": 1, "damage_successes": 2, "damage_type": "aggravated"})
	c.do("wod_end_scene", fight)
}
