package hard_test

import (
	"encoding/json"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gametable-mcp/gametable/internal/lab/gametest"
)

// tablesFolder has the store of every kind of table.
var tablesFolder = filepath.Join("testdata", "written-by-4c1eb08")

// agentNames are the host of most tables, one who joins them, and one with a key.
var agentNames = []string{"local", "ben", "ada"}

// interrupted ends the name of a scene whose run was killed.
const interrupted = "rated, interrupted"

// tableNotes are the credentials and the reports that go with a store of tables.
type tableNotes struct {
	// Key and SignIn are ada's.
	Key        string `json:"key"`
	SignIn     signIn `json:"sign_in"`
	RevokedKey string `json:"revoked_key"`
	Invites    []pass `json:"invites"`
	// Dead are invites that were withdrawn.
	Dead []pass `json:"dead"`
	// Guests are the tokens of guests at private tables.
	Guests []pass `json:"guests"`
	// Links are for seat 1, and unused.
	Links []pass `json:"links"`
	// DrawOffer is the token that may accept one.
	DrawOffer       pass     `json:"draw_offer"`
	Tournament      object   `json:"tournament"`
	FinishedRuns    []sight  `json:"finished_runs"`
	InterruptedRuns []string `json:"interrupted_runs"`
}

// A pass is a credential, and the table that it is for.
type pass struct {
	Table      string `json:"table"`
	Credential string `json:"credential"`
}

// A reopened store is served by today's build, to the agents that a release served.
type reopened struct {
	survey
	flags   []string
	clients map[string]*gametest.Client
}

func reopen(t *testing.T, folder string, empty func() string, slowAnswers int64) reopened {
	r := reopened{clients: map[string]*gametest.Client{}}
	check(t, json.Unmarshal(readFixture(t, folder, surveyFile), &r.survey))
	r.flags = append([]string{"--store", storeFrom(t, folder, empty)}, startStandIns(t, slowAnswers).Flags...)
	server, err := gametest.Start(r.flags...)
	check(t, err)
	t.Cleanup(func() { check(t, server.Close()) })
	for _, agent := range agentNames {
		r.clients[agent] = must(server.Connect(t.Context(), sampler(agent)))
	}
	return r
}

func (r reopened) as(t *testing.T, agent string) client { return client{r.clients[agent], t} }

func (table *surveyedTable) name() string {
	if table.Scene == "" {
		return table.Game + " " + table.ID
	}
	return strings.NewReplacer(",", "", ":", "").Replace(table.Scene)
}

func TestStoresOfEveryFormatShowEveryVersionAsTheReleaseDid(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, empty func() string) {
		for _, folder := range storeFolders() {
			t.Run(filepath.Base(folder), func(t *testing.T) {
				r := reopen(t, folder, empty, 0)
				for agent, want := range r.Lists {
					if got := r.as(t, agent).tableIDs(); !slices.Equal(got, want) {
						t.Errorf("%s lists %v, and listed %v", agent, got, want)
					}
				}
				for _, table := range r.Tables {
					t.Run(table.name(), func(t *testing.T) {
						host := r.as(t, table.Host)
						host.await(table.ID, func(v tableView) bool { return v.Version >= table.Last.Version }) // a move may be owed
						table.compare(host)
						for _, token := range r.DeadTokens {
							if host.accepts(table.ID, token) {
								t.Errorf("the dead token %s works again", token)
							}
						}
					})
				}
			})
		}
	})
}

func TestStoresOfEveryFormatPlayOnAtEveryKindOfTable(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, empty func() string) {
		r := reopen(t, tablesFolder, empty, math.MaxInt64)
		var notes tableNotes
		check(t, json.Unmarshal(readFixture(t, tablesFolder, "notes.json"), &notes))
		t.Run("reports", func(t *testing.T) { notes.checkReports(r.as(t, "local")) })
		t.Run("credentials", func(t *testing.T) { notes.checkCredentials(t, r) })
		t.Run("the draw offer", func(t *testing.T) {
			ben, offer := r.as(t, "ben"), notes.DrawOffer
			ben.expect(ben.do("make_chess_move", object{"sessionId": offer.Table, "playerToken": offer.Credential, "move": "accept"}), "gameStatus", "draw")
		})
		for _, table := range r.Tables {
			if table.Last.Status != "finished" && table.ID != notes.DrawOffer.Table && !strings.HasSuffix(table.Scene, interrupted) {
				t.Run(table.name(), func(t *testing.T) { table.playOn(r.as(t, table.Host), r.as(t, "ben")) })
			}
		}
		for _, run := range notes.InterruptedRuns {
			t.Run(run, func(t *testing.T) { r.resume(r.as(t, "local"), run) })
		}
	})
}

func (notes tableNotes) checkReports(c client) {
	for _, run := range notes.FinishedRuns {
		var report object
		check(c.t, c.do(run.Tool, run.Arguments).Decode(&report))
		for _, difference := range differences("", report, without(run.Reply, "warnings", "rules", "models")) {
			c.t.Errorf("%v: %s", run.Arguments, difference)
		}
	}
	var tournament object
	check(c.t, c.do("get_tournament_status", object{"agentId": "club"}).Decode(&tournament))
	for _, difference := range differences("", tournament, without(notes.Tournament, "next", "opponentRating", "performanceRating")) {
		c.t.Errorf("the tournament: %s", difference)
	}
}

// checkCredentials uses each over HTTP. The tokens that it is given replace those in the survey.
func (notes tableNotes) checkCredentials(t *testing.T, r reopened) {
	daemon, err := gametest.Listen(t.Context(), append(r.flags, "--no-limits")...)
	check(t, err)
	defer daemon.Kill()
	for _, credential := range []string{notes.Key, notes.SignIn.Access, ""} {
		if credential == "" { // last, since a refresh ends the access token before it
			credential = notes.SignIn.refreshed(t, daemon.URL)
		}
		if got := bearer(t, daemon.URL, credential).tableIDs(); !slices.Equal(got, r.Lists["ada"]) {
			t.Errorf("with %s, ada lists %v, and listed %v", credential, got, r.Lists["ada"])
		}
	}
	for _, dead := range append(notes.Dead, pass{r.Lists["ada"][0], notes.RevokedKey}) {
		if admits(t, daemon.URL, dead.Credential, dead.Table) {
			t.Errorf("%s works again", dead.Credential)
		}
	}
	for _, guest := range notes.Guests {
		if !admits(t, daemon.URL, guest.Credential, guest.Table) || admits(t, daemon.URL, guest.Credential, notes.DrawOffer.Table) {
			t.Errorf("the guest of %s is not confined to it", guest.Table)
		}
		if admits(t, daemon.URL, notes.Key, guest.Table) {
			t.Errorf("%s is no longer private", guest.Table)
		}
	}
	for _, p := range slices.Concat(notes.Invites, notes.Links) {
		arguments := object{"table_id": p.Table, "name": "Gus"}
		if slices.Contains(notes.Links, p) {
			arguments = object{"table_id": p.Table, "link": p.Credential}
		}
		token := text(bearer(t, daemon.URL, p.Credential).do("table_join", arguments), "token")
		table := r.Tables[slices.IndexFunc(r.Tables, func(table *surveyedTable) bool { return table.ID == p.Table })]
		table.Tokens = slices.DeleteFunc(append(table.Tokens, token), func(token string) bool { return !r.as(t, "local").accepts(p.Table, token) })
	}
}

// playOn fills a table, moves by both families of tools, and ends it.
func (table *surveyedTable) playOn(host, ben client) {
	if deadline, err := time.Parse(time.RFC3339, table.Last.Deadline); err == nil && time.Now().After(deadline) {
		host.await(table.ID, func(v tableView) bool { return v.Version > table.Last.Version })
	}
	table.fillSeats(host, ben)
	for _, tools := range slices.Concat(families, families) {
		before := host.view(object{"table_id": table.ID})
		if finished(before) {
			break
		}
		if !host.move(tools, table.ID, table.Tokens) && table.Game == "chess" && len(table.Tokens) == 0 && slices.ContainsFunc(before.Due, before.isPerson) {
			move := host.do("get_board_state", object{"sessionId": table.ID}).Field("legalMoves.0")
			host.do("make_chess_move", object{"sessionId": table.ID, "move": move})
		}
		host.await(table.ID, func(v tableView) bool { return v.Version > before.Version })
	}
	if now := host.view(object{"table_id": table.ID}); now.Version <= table.Last.Version {
		host.t.Errorf("the table is still at version %d", now.Version)
	}
	if !finished(host.view(object{"table_id": table.ID})) && !strings.Contains(table.Scene, "tournament") {
		must(host.Call(host.t.Context(), "table_manage", object{"table_id": table.ID, "command": "end"})) // unless its models have just ended it
		host.await(table.ID, finished)
	}
}

func (view tableView) isPerson(seat int) bool {
	return slices.Contains([]string{"me", "other"}, view.Seats[seat-1].Player)
}

func (table *surveyedTable) fillSeats(host, ben client) {
	view := host.view(object{"table_id": table.ID})
	for i, seat := range view.Seats {
		if seat.Player == "open" && !finished(view) {
			table.Tokens = append(table.Tokens, text(ben.do("table_join", object{"table_id": table.ID, "seat": i + 1}), "token"))
		}
	}
	if host.view(object{"table_id": table.ID}).Status == "waiting" {
		host.do("start_game", object{"game_id": table.ID, "fill_with_bots": true})
	}
}

// resume plays a run to its end, at the tables that it had begun.
func (r reopened) resume(c client, run string) {
	c.do("arena_run", object{"name": run})
	report := c.do("arena_report", object{"runs": []string{run}, "wait_seconds": 60})
	for range 5 {
		if report.Field("status") == "running" {
			report = c.do("arena_report", object{"runs": []string{run}, "wait_seconds": 60})
		}
	}
	c.expect(report, "status", "finished")
	c.expect(report, "finished", 2)
	begun := 0
	for _, table := range r.Tables {
		if table.Game != report.Field("game") || !strings.HasSuffix(table.Scene, interrupted) {
			continue
		}
		begun++
		if !finished(c.view(object{"table_id": table.ID})) {
			c.t.Errorf("the run did not finish its table %s", table.ID)
		}
	}
	if begun == 0 {
		c.t.Error("the survey has no table of the run")
	}
}
