package hard_test

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ncruces/go-sqlite3"

	"github.com/gametable-mcp/gametable/internal/lab/gametest"
	"github.com/gametable-mcp/gametable/internal/store"
)

var makeTables = flag.String("make-tables", "", "have TEST_BINARY, the `release` of that name, write its store of tables")

// A writer has a release fill a store with tables.
type writer struct {
	*tableNotes
	t *testing.T
	// host is the agent local, and ben is another.
	host, ben client
	path, url string
	// scenes are by table id, and said is what guests were told.
	scenes map[string]string
	said   *strings.Builder
}

// scene runs play, and gives its name to the tables that it opened.
func (w writer) scene(name string, play func(writer)) {
	w.t.Run(name, func(t *testing.T) {
		inner := w
		inner.t, inner.host.t, inner.ben.t = t, t, t
		play(inner)
	})
	for _, id := range storedTables(w.t, w.path) {
		if w.scenes[id] == "" {
			w.scenes[id] = name
		}
	}
}

// storedTables lists the ids of all tables, since those of runs are in no agent's list.
func storedTables(t *testing.T, path string) (ids []string) {
	asItIs(t, path, func(s store.Store) {
		note := func(record store.Record) error {
			if slices.Contains(tableGames, record.Kind) {
				ids = append(ids, record.ID)
			}
			return nil
		}
		check(t, s.Dump(t.Context(), store.Visitor{Record: note, Entry: func(store.Entry) error { return nil }}))
	})
	return ids
}

func text(result *gametest.Result, path string) string { return result.Field(path).(string) }

func TestMakeTables(t *testing.T) {
	if *makeTables == "" {
		t.Skip("for a new release: TEST_BINARY=PATH go test ./features/hard -run TestMakeTables -make-tables RELEASE")
	}
	path := filepath.Join(t.TempDir(), "store.db")
	models := startStandIns(t, 0)
	flags := append([]string{"--store", path}, models.Flags...)
	run := func(args ...string) string {
		return strings.TrimSpace(string(must(must(gametest.Command(t.Context(), append(args, "--store", path)...)).Output())))
	}
	notes := &tableNotes{Key: run("keys", "add", "ada", "--allow-models", "small", "--spend", "5"), RevokedKey: run("keys", "add", "eve")}
	run("keys", "revoke", "eve")
	host := must(gametest.Spawn(t.Context(), sampler("local"), flags...))
	ben := must(gametest.Spawn(t.Context(), sampler("ben"), flags...))
	daemon := must(gametest.Listen(t.Context(), append(flags, "--no-limits")...))
	notes.SignIn = signInWith(t, daemon.URL, notes.Key)

	w := writer{notes, t, client{host.Client, t}, client{ben.Client, t}, path, daemon.URL, map[string]string{}, &strings.Builder{}}
	for _, game := range tableGames {
		for _, tools := range families {
			w.writeCommonScenes(game, tools)
		}
		w.writeAutomaticScenes(game)
	}
	w.writeChessScenes()
	w.writeCodenamesScenes()
	w.writeDominionScenes()
	w.writeInterruptedScenes(models)
	for _, process := range []*gametest.Process{host, ben, daemon.Process} {
		process.Kill()
	}
	db := must(sqlite3.Open(path))
	check(t, db.Exec("VACUUM")) // of the tables that were deleted
	check(t, db.Close())
	if t.Failed() {
		return
	}

	folder := filepath.Join("testdata", "written-by-"+*makeTables)
	check(t, os.Mkdir(folder, 0o755)) // never over what exists
	writePacked(t, filepath.Join(folder, "store.db.gz"), must(os.ReadFile(path)))
	writePackedJSON(t, filepath.Join(folder, "notes.json.gz"), notes)
	writeSurvey(t, folder, host.Received()+ben.Received()+w.said.String(), w.scenes)
	for _, earlier := range storeFolders() {
		if _, err := os.Stat(filepath.Join(earlier, surveyFile)); err != nil {
			writeSurvey(t, earlier, string(readFixture(t, earlier, "notes.json")), nil)
		}
	}
}

// writeSurvey has the release show a copy of a folder's store.
func writeSurvey(t *testing.T, folder, tokens string, scenes map[string]string) {
	path := copyOfStore(t, folder)
	flags := append([]string{"--store", path}, startStandIns(t, 0).Flags...)
	agents := map[string]client{}
	for _, agent := range agentNames {
		process := must(gametest.Spawn(t.Context(), gametest.Options{Agent: agent}, flags...))
		defer process.Kill()
		agents[agent] = client{process.Client, t}
	}
	writePackedJSON(t, filepath.Join(folder, surveyFile), takeSurvey(agents, storedTables(t, path), tokens, scenes))
}

func seatsOf(players ...string) (seats []object) {
	for i, player := range players {
		seat := object{"player": player}
		if slices.Contains([]string{"small", "mute", "idle", "slow"}, player) {
			seat["player"] = "model:" + player
		}
		if player == "me" {
			seat["name"] = []string{"Zoë", "Ben", "Cleo", "Dev", "Eli", "Flo"}[i]
		}
		seats = append(seats, seat)
	}
	return seats
}

// sides fills a game's least seats: those of the first side with one player, and the others with another.
func sides(game, first, second string) []object {
	if game == "codenames" {
		return seatsOf(first, first, second, second)
	}
	return seatsOf(first, second)
}

// An opened table has the tokens of its people, in the order in which they sat down.
type opened struct {
	id     string
	tokens []string
}

func (o *opened) keepTokens(result *gametest.Result) {
	for _, token := range tokenPattern.FindAllString(string(result.Data), -1) {
		if !slices.Contains(o.tokens, token) {
			o.tokens = append(o.tokens, token)
		}
	}
}

func (w writer) create(tool string, arguments object) (o opened) {
	result := w.host.do(tool, arguments)
	o.id = text(result, map[string]string{"table_create": "table_id", "create_game": "game_id", "create_chess_game": "sessionId", "game_session": "gameId"}[tool])
	o.keepTokens(result)
	return o
}

// lobby opens a table at which the host sits, and one seat is open.
func (w writer) lobby(game string, tools family, private bool) opened {
	switch {
	case tools == tableTools:
		seats := sides(game, "me", "me")
		seats[len(seats)-1] = object{"player": "open"}
		return w.create("table_create", object{"game": game, "seats": seats, "private": private})
	case game == "chess":
		return w.create("create_chess_game", object{"aiOpponent": "open", "playerColor": "white", "name": "Zoë", "private": private})
	case game == "dominion":
		return w.create("game_session", object{"command": "new", "opponents": []string{"open"}, "name": "Zoë", "private": private})
	}
	o := w.create("create_game", object{"private": private})
	for _, name := range []string{"Zoë", "Cleo", "Dev"} {
		o.keepTokens(w.host.do("join_game", object{"game_id": o.id, "player_name": name, "player_type": "USER"}))
	}
	return o
}

// fill has a second caller take the open seat of a lobby.
func (w writer) fill(o *opened, game string, tools family, second client) {
	var joined *gametest.Result
	switch {
	case tools == tableTools:
		joined = second.do("table_join", object{"table_id": o.id, "name": "Ann"})
	case game == "chess":
		joined = second.do("join_chess_game", object{"sessionId": o.id, "name": "Ann"})
	case game == "dominion":
		joined = second.do("game_session", object{"command": "join", "gameId": o.id, "name": "Ann"})
	default:
		joined = second.do("join_game", object{"game_id": o.id, "player_name": "Ann", "player_type": "LLM"})
		w.host.do("start_game", object{"game_id": o.id})
	}
	o.keepTokens(joined)
	w.said.Write(joined.Data)
}

func (w writer) play(o opened, tools family, moves int) {
	for range moves {
		if !w.host.move(tools, o.id, o.tokens) {
			return
		}
	}
}

// underWay opens a game between the host and ben, and makes two moves.
func (w writer) underWay(game string, tools family) opened {
	o := w.lobby(game, tools, false)
	w.fill(&o, game, tools, w.ben)
	w.play(o, tools, 2)
	return o
}

func (w writer) manage(o opened, command string, arguments object) *gametest.Result {
	return w.host.do("table_manage", with(with(arguments, "table_id", o.id), "command", command))
}

func (w writer) awaitRun(name string) {
	for text(w.host.do("arena_report", object{"runs": []string{name}, "wait_seconds": 60}), "status") == "running" {
		w.t.Log("waiting for the run", name)
	}
	w.FinishedRuns = append(w.FinishedRuns, sight{Tool: "arena_report", Arguments: object{"runs": []string{name}}})
	report := &w.FinishedRuns[len(w.FinishedRuns)-1]
	check(w.t, w.host.do(report.Tool, report.Arguments).Decode(&report.Reply))
}

// joinRated has an agent take the seats that are kept for it at its next rated table.
func joinRated(agent client, game string) (o opened) {
	for deadline := time.Now().Add(time.Minute); o.id == ""; time.Sleep(20 * time.Millisecond) {
		o.id, _ = agent.do("table_list", object{"game": game, "status": "waiting"}).Field("tables.0.table_id").(string)
		if time.Now().After(deadline) {
			agent.t.Fatalf("no table of %s is waiting", game)
		}
	}
	for range len(sides(game, "", "")) / 2 {
		o.keepTokens(agent.do("table_join", object{"table_id": o.id}))
	}
	return o
}
