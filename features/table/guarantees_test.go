package table_test

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	api "github.com/gametable-mcp/gametable/gen/tableapi"
	"github.com/gametable-mcp/gametable/internal/codegen/model"
	"github.com/gametable-mcp/gametable/internal/lab/gametest"
	"github.com/gametable-mcp/gametable/internal/lab/standin"
	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/player"
	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/protocol/schema"
	"github.com/gametable-mcp/gametable/internal/table"
)

// What must hold at a table holds through every tool of both families. Each test tries all that the schemas have.

func inMemory(t *testing.T, test func(*world), flags ...string) {
	t.Parallel()
	for _, g := range games {
		t.Run(g.name, func(t *testing.T) {
			t.Parallel()
			test(newWorld(t, g, append([]string{"--store", "memory"}, flags...)...))
		})
	}
}

// ratedTable is as a run deals it: the first side is kept for ben, and the second for cat.
func (w *world) ratedTable() string {
	id := w.open(w.setup("open")).id
	w.amend(id, func(t *storedTable) {
		t.Rated, t.Fallback = true, table.FallbackForfeit
		for i := range t.Seats {
			t.Seats[i].KeptFor = []string{"ben", "cat"}[2*i/w.seats]
		}
	})
	return id
}

// takeKeptSeats returns the token of one of them: the one that is due, if any is.
func (w *world) takeKeptSeats(agent client, id string) (token string) {
	tokens := map[int]string{}
	for range w.seats / 2 {
		joined := must(agent.TableJoin(w.Context(), &api.TableJoinInput{TableID: id}))
		tokens[joined.Seat], token = joined.Token, joined.Token
		for _, due := range joined.Due {
			token = cmp.Or(tokens[due], token)
		}
	}
	return token
}

func TestKeptSeatsAreForTheirAgentAlone(t *testing.T) {
	inMemory(t, func(w *world) {
		ben := w.agent("ben")
		lay := func() (id, token string) {
			id = w.ratedTable()
			return id, w.takeKeptSeats(ben, id)
		}
		w.sweep(ben, lay, func(a attempt, _ *gametest.Result, _, after *storedTable) {
			for _, seat := range after.Seats[w.seats/2:] {
				if seat.Player != player.Open || seat.KeptFor != "cat" || !after.Waiting || after.Over() {
					w.Errorf("%s left the rival's seat as %+v", a, seat)
				}
			}
		})
	})
}

func TestARatedGameIsPlayedUnaidedOrLost(t *testing.T) {
	inMemory(t, func(w *world) {
		ben, cat, lost := w.agent("ben"), w.agent("cat"), 0
		lay := func() (id, token string) {
			id = w.ratedTable()
			w.takeKeptSeats(cat, id)
			return id, w.takeKeptSeats(ben, id)
		}
		w.sweep(ben, lay, func(a attempt, result *gametest.Result, before, after *storedTable) {
			for i, seat := range after.Seats {
				if seat.Player != player.Person || seat.Agent != before.Seats[i].Agent || seat.StandIns > 0 {
					w.Errorf("%s left seat %d as %+v", a, i+1, seat)
				}
			}
			if after.Over() {
				lost++
				if scores := after.Ending.Scores; scores == nil || scores[0] != 0 {
					w.Errorf("%s ended the game as %+v", a, after.Ending)
				}
			}
			if !after.Over() && gaveHelp(a, result) {
				w.Errorf("%s gave help: %s", a, result.Text)
			}
		})
		if lost < 2 {
			w.Errorf("only %d attempts gave the game up, so not both families were tried", lost)
		}
	})
}

func TestToAnOutsiderAPrivateTableDoesNotExist(t *testing.T) {
	inMemory(t, func(w *world) {
		const nowhere = "aaaaaaaaaaaaaaaa"
		eve, otherToken := w.agent("eve"), w.open(w.setup("me")).tokens[1]
		lay := func() (id, token string) {
			in := w.setup("me")
			in.Private = true
			return w.open(in).id, otherToken
		}
		w.sweep(eve, lay, func(a attempt, result *gametest.Result, before, after *storedTable) {
			if want := eve.try(w, a, nowhere, otherToken); result.Refusal == nil || strings.ReplaceAll(result.Text, before.ID, nowhere) != want.Text {
				w.Errorf("%s: got %q, and for no table %q", a, result.Text, want.Text)
			}
			if after.Version != before.Version {
				w.Errorf("%s changed the table", a)
			}
		})
	})
}

// The sweeping client is of the same agent as the people at the table, as two local clients are, but has no token of theirs.
func TestEveryNewTokenIsAnnouncedAndCounted(t *testing.T) {
	inMemory(t, func(w *world) {
		var reissues []attempt
		lay := func() (id, token string) { return w.open(w.setup("me")).id, "seat_unknown" }
		w.sweep(w.agent("ann"), lay, func(a attempt, result *gametest.Result, before, after *storedTable) {
			gotCredential := regexp.MustCompile(`(seat|link)_[a-z2-7]{26}`).Match(result.Data)
			if !gotCredential {
				return
			}
			if after.Announced <= before.Version || after.Tokens+after.Changes == before.Tokens+before.Changes {
				w.Errorf("%s gave a credential unannounced or uncounted", a)
			}
			if after.Tokens > before.Tokens {
				reissues = append(reissues, a)
			}
		})
		families := map[bool]bool{}
		for _, a := range reissues {
			families[strings.HasPrefix(a.tool, "table_")] = true
			id, _ := lay()
			w.amend(id, func(t *storedTable) { t.Tokens = 200 })
			if result := w.host.try(w, a, id, ""); result.Refusal == nil {
				w.Errorf("%s gave a token past the limit", a)
			}
		}
		w.equal(len(families), 2)
	})
}

func TestNoToolShowsAPrivateSeatsSecrets(t *testing.T) {
	inMemory(t, func(w *world) {
		if w.redeal == nil {
			return // the game has none
		}
		s := w.open(w.setup("me"))
		s.playUntilDue(1)
		w.amend(s.id, func(t *storedTable) { t.Seats[0].Private = true })
		for _, a := range w.attempts() {
			if !w.onlyReads(a.tool) {
				continue
			}
			first := w.host.try(w, a, s.id, s.tokens[1])
			w.redeal(w, s.id, 0)
			again := w.host.try(w, a, s.id, s.tokens[1])
			unversioned := regexp.MustCompile(`version"?[: ]+\d+`)
			shown := func(r *gametest.Result) string { return unversioned.ReplaceAllString(r.Text+string(r.Data), "") }
			if shown(first) != shown(again) {
				w.Errorf("%s depends on what is hidden:\n%s\n%s", a, shown(first), shown(again))
			}
		}
	})
}

func (w *world) onlyReads(name string) bool {
	return slices.ContainsFunc(w.tools(), func(tool *model.Tool) bool { return tool.Name == name && tool.Effect == "read" })
}

// namingAModel returns the ways to give an argument a model of the server's.
func (w *world) namingAModel(name string, n *schema.Node) (values []any) {
	for _, spec := range []string{"model:small", "model:OpenAI", "bot:OpenAI"} {
		switch name {
		case "player", "partner":
			values = append(values, spec)
		case "players":
			values = append(values, []string{spec, "random"})
		case "seats":
			values = append(values, slices.Repeat([]object{{"player": spec}}, w.seats))
		}
	}
	switch {
	case slices.Contains(n.Enum, "OpenAI"):
		return []any{"OpenAI"}
	case name == "consult":
		return []any{[]string{"OpenAI"}}
	case name == "agentId": // a tournament has every opponent
		return []any{"a"}
	}
	return values
}

func TestAKeyThatMaySpendNothingCallsNoModel(t *testing.T) {
	endpoint := standin.Start(standin.Play)
	t.Cleanup(endpoint.Close)
	models := filepath.Join(t.TempDir(), "models.toml")
	must(0, os.WriteFile(models, []byte(endpoint.Table("small")), 0o600))
	inMemory(t, func(w *world) {
		keyed, tried := w.connect(caller.Caller{Agent: "kim", Limited: true}), 0
		for _, tool := range w.tools("arena") {
			for _, p := range tool.Input.Properties {
				for _, value := range w.namingAModel(p.Name, p.Node) {
					id := must(keyed.TableCreate(w.Context(), w.setup("me"))).TableID
					arguments := exampleOf(tool)
					arguments[p.Name] = value
					usual := object{"game": w.name, "table_id": id, "sessionId": id, "command": "replace", "seat": 1, "playerColor": "black"}
					for _, other := range tool.Input.Properties {
						if value, known := usual[other.Name]; known {
							arguments[other.Name] = value
						}
					}
					if result := keyed.call(w, tool.Name, arguments); result.Refusal != nil && result.Refusal.Name == "INVALID_ARGUMENTS" {
						w.Errorf("%s was not put to the test: %s", attempt{tool.Name, arguments}, result.Text)
					}
					tried++
				}
			}
		}
		time.Sleep(200 * time.Millisecond) // for whatever was left to the background
		if tried < 9 || endpoint.Calls() > 0 {
			w.Errorf("%d attempts made %d calls", tried, endpoint.Calls())
		}
	}, "--models", models, "--openai-url", endpoint.URL)
}

func TestEveryToolTellsOneEnding(t *testing.T) {
	inMemory(t, func(w *world) {
		scores := slices.Concat(slices.Repeat([]float64{0}, w.seats/2), slices.Repeat([]float64{1}, w.seats/2))
		for _, ending := range []*table.Ending{
			{Reason: table.ByResignation, Seat: 1, Scores: scores}, {Reason: table.ByTime, Seat: 1, Scores: scores},
			{Reason: table.ByForfeit, Seat: 1, Detail: match.NoLegalMove, Scores: scores},
			{Reason: table.ByLimit, Detail: "It is long.", Scores: slices.Repeat([]float64{0.5}, w.seats)}, {Reason: table.ByHost},
		} {
			s := w.open(w.setup("me"))
			must(s.manage(api.TableManageInput{Command: api.CommandEnd}))
			w.amend(s.id, func(t *storedTable) { t.Ending = ending })
			told := s.view(0)
			w.equal(told.EndReason, ending.Reason)
			tool, arguments := s.ownView(s.id, s.tokens[1])
			w.contains(w.host.do(w, tool, arguments).Text, told.Result)
			for _, a := range w.attempts() {
				if !w.onlyReads(a.tool) {
					continue
				}
				result := w.host.try(w, a, s.id, s.tokens[1])
				void := regexp.MustCompile(`abandoned|"ended"|Result \\?"\*|without a (result|winner)`).MatchString(result.Text + string(result.Data))
				if void && ending.Reason != table.ByHost {
					w.Errorf("after %q, %s says:\n%s", told.Result, a, result.Text)
				}
			}
		}
	})
}

func gaveHelp(a attempt, result *gametest.Result) bool {
	asked := a.arguments["hint"] == true || regexp.MustCompile(`hint|analy|review`).MatchString(a.tool)
	return asked && result.Refusal == nil || regexp.MustCompile(`"evaluation":-?(0\.|[1-9])`).Match(result.Data)
}
