package arena_test

import (
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/gametable-mcp/gametable/gen/arenaapi"
	api "github.com/gametable-mcp/gametable/gen/tableapi"
	"github.com/gametable-mcp/gametable/internal/lab/gametest"
	"github.com/gametable-mcp/gametable/internal/lab/standin"
	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/server/access"
)

func finish(t *testing.T, client *gametest.Client, plan arenaapi.RunPlan) *arenaapi.Report {
	arena := arenaapi.NewClient(client.Session)
	run := must(arena.ArenaRun(t.Context(), &plan)).Run
	return must(arena.ArenaReport(t.Context(), &arenaapi.ArenaReportInput{Runs: []string{run}, WaitSeconds: 60}))
}

func TestASeedRepeatsARunAndAPairSharesItsDeal(t *testing.T) {
	w := newWorld(t, standin.Play)
	plan := arenaapi.RunPlan{Game: "dominion", Players: []string{"bot:big_money", "bot:big_money"}, Games: 6, Seed: "1"}
	first, second := finish(t, w.client, plan), finish(t, w.client, plan)
	// One player against itself, on the same deal from both sides, must come out level.
	if s := first.Players[0]; first.Finished != 6 || s.Wins != s.Losses || !reflect.DeepEqual(first.Players, second.Players) {
		t.Errorf("%+v\n%+v", first, second)
	}
	w.wantText(strings.Join(first.Warnings, " "), "cannot be told apart")
}

func TestImpossibleRunsAreRefusedInWords(t *testing.T) {
	w := newWorld(t, standin.Play)
	two := []string{"random", "random"}
	for phrase, plan := range map[string]arenaapi.RunPlan{
		"command line":     {Game: "chess", Players: []string{"random", "uci:anything"}},
		"must be even":     {Game: "chess", Players: two, Games: 3},
		"no role":          {Game: "chess", Players: two, Role: "spymaster"},
		"no player":        {Game: "chess", Players: []string{"random", "me"}},
		"no model":         {Game: "chess", Players: []string{"random", "model:large"}},
		"no game":          {Game: "wod", Players: two},
		"fen":              {Game: "chess", Players: two, Options: []byte(`{"fen": 1}`)},
		"You have no run":  {Name: "lost"},
		"game and players": {},
	} {
		_, err := arenaapi.NewClient(w.client.Session).ArenaRun(t.Context(), &plan)
		w.wantRefusal(err, phrase)
	}
}

// sitDown has an agent find and take its next seat.
func sitDown(t *testing.T, tables *api.Client) *api.TableJoinOutput {
	for ; t.Context().Err() == nil; time.Sleep(10 * time.Millisecond) {
		if waiting := must(tables.TableList(t.Context(), &api.TableListInput{Status: api.StatusWaiting})).Tables; len(waiting) > 0 {
			return must(tables.TableJoin(t.Context(), &api.TableJoinInput{TableID: waiting[0].TableID}))
		}
	}
	return nil
}

func TestAnAgentFindsItsTablesAndGetsNoHelp(t *testing.T) {
	w := newWorld(t, standin.Play)
	arena := arenaapi.NewClient(w.client.Session)
	must(arena.ArenaRun(t.Context(), &arenaapi.RunPlan{Name: "cup", Game: "chess", Players: []string{"agent:ann", "random"}, Games: 2}))
	_, err := arena.ArenaRun(t.Context(), &arenaapi.RunPlan{Name: "cup"})
	w.wantRefusal(err, "is being played")
	ann := must(w.server.Connect(t.Context(), gametest.Options{Agent: "ann"}))
	tables := api.NewClient(ann.Session)
	for range 2 {
		seat := sitDown(t, tables)
		due := must(tables.TableView(t.Context(), &api.TableViewInput{TableID: seat.TableID, Token: seat.Token, WaitSeconds: 45}))
		own := map[string]string{"sessionId": seat.TableID, "playerToken": seat.Token}
		for _, tool := range []string{"get_move_hint", "analyze_position", "review_chess_game"} {
			if result := must(ann.Call(t.Context(), tool, own)); result.Refusal == nil || !strings.Contains(result.Text, "rated") {
				t.Errorf("%s: %s", tool, result.Text)
			}
		}
		fen := map[string]string{"fen": "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"}
		for _, tool := range []string{"analyze_position", "chess_explore", "create_chess_game"} {
			if result := must(ann.Call(t.Context(), tool, fen)); result.Refusal == nil || !strings.Contains(result.Text, "rated game at table") {
				t.Errorf("%s by FEN: %s", tool, result.Text)
			}
		}
		if moved := must(ann.Call(t.Context(), "make_chess_move", map[string]string{"sessionId": seat.TableID, "playerToken": seat.Token, "move": due.LegalMoves[0]})); moved.Refusal != nil || strings.Contains(moved.Text, "Evaluation") {
			t.Errorf("%s", moved.Text)
		}
		must(tables.TableManage(t.Context(), &api.TableManageInput{TableID: seat.TableID, Token: seat.Token, Command: api.CommandResign}))
		_, err = tables.TableManage(t.Context(), &api.TableManageInput{TableID: seat.TableID, Token: seat.Token, Command: api.CommandRematch})
		w.wantRefusal(err, "rated")
	}
	report := must(arenaapi.NewClient(ann.Session).ArenaReport(t.Context(), &arenaapi.ArenaReportInput{Runs: []string{"local/cup"}, WaitSeconds: 60}))
	if s := standing(*report, "agent:ann"); s.Losses != 2 || s.Forfeits != 0 {
		t.Errorf("%+v", report)
	}
	_, err = arenaapi.NewClient(must(w.server.Connect(t.Context(), gametest.Options{Agent: "bob"})).Session).ArenaReport(t.Context(), &arenaapi.ArenaReportInput{Runs: []string{"local/cup"}})
	w.wantRefusal(err, "You have no run")
}

func TestAnAgentOutOfTimeForfeitsWithoutAStandIn(t *testing.T) {
	w := newWorld(t, standin.Play)
	arena := arenaapi.NewClient(w.client.Session)
	must(arena.ArenaRun(t.Context(), &arenaapi.RunPlan{Game: "dominion", Players: []string{"agent:local", "random"}, Games: 2, TurnSeconds: 2}))
	for range 2 {
		end := w.await(sitDown(t, w.tables).TableID, "")
		w.wantText(end.Result, "ran out of time, and forfeits")
	}
	if report := must(arena.ArenaReport(t.Context(), &arenaapi.ArenaReportInput{WaitSeconds: 60})); standing(*report, "agent:local").Forfeits != 2 {
		t.Errorf("%+v", report)
	}
}

func TestAnAgentThatMissesTheSecondGameOfAPairForfeitsIt(t *testing.T) {
	w := newWorld(t, standin.Play)
	arena := arenaapi.NewClient(w.client.Session)
	must(arena.ArenaRun(t.Context(), &arenaapi.RunPlan{Game: "codenames", Players: []string{"agent:local", "bot"}, Role: "operative", Games: 2, TurnSeconds: 2}))
	seat := sitDown(t, w.tables)
	must(w.tables.TableManage(t.Context(), &api.TableManageInput{TableID: seat.TableID, Token: seat.Token, Command: api.CommandResign}))
	report := must(arena.ArenaReport(t.Context(), &arenaapi.ArenaReportInput{WaitSeconds: 60}))
	if s := standing(*report, "agent:local"); s.Losses != 2 || s.Forfeits == 0 {
		t.Errorf("%+v", report)
	}
}

func TestAKeySpendsItsAllowanceAndNoMore(t *testing.T) {
	w := newWorld(t, standin.Play, "concurrency = 1")
	if _, _, err := access.AddKeyOn(t.Context(), w.server.Services.Store, "ann", access.Terms{Models: []string{"small"}, Spend: 0.0045}); err != nil {
		t.Fatal(err)
	}
	ann := must(w.server.ConnectAs(t.Context(), caller.Caller{Agent: "ann", Limited: true}, gametest.Options{}))
	if models := must(api.NewClient(ann.Session).ReadGames(t.Context())).Models; len(models) != 1 {
		t.Errorf("ann is offered %q", models)
	}
	report := finish(t, ann, arenaapi.RunPlan{Game: "dominion", Players: []string{"model:small", "random"}, Games: 2})
	if w.endpoint.Calls() != 5 || strings.Contains(ann.Received(), w.endpoint.URL) {
		t.Errorf("%d calls: %+v", w.endpoint.Calls(), report)
	}
	w.wantText(report.Stopped, "are spent")
	_, err := api.NewClient(ann.Session).TableCreate(t.Context(), creation("chess", "me", "model:small"))
	w.wantRefusal(err, "are spent")
}

func TestARunStopsWhenItsOwnersStorageIsFull(t *testing.T) {
	w := newWorld(t, standin.Play)
	if _, _, err := access.AddKeyOn(t.Context(), w.server.Services.Store, "ann", access.Terms{Own: map[string]uint64{"storage": 200_000}}); err != nil {
		t.Fatal(err)
	}
	ann := must(w.server.ConnectAs(t.Context(), caller.Caller{Agent: "ann", Limited: true}, gametest.Options{}))
	report := finish(t, ann, arenaapi.RunPlan{Game: "dominion", Players: []string{"bot:big_money", "bot:smithy"}, Games: 100})
	if report.Finished == 0 || report.Unfinished == 0 {
		t.Errorf("%d games are finished, and %d are not", report.Finished, report.Unfinished)
	}
	w.wantText(report.Stopped, "Your share of the store is used up")
}
