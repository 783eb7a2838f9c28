package arena

import (
	"context"
	"encoding/json"
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gametable-mcp/gametable/gen/arenaapi"
	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/player"
	"github.com/gametable-mcp/gametable/internal/store"
	"github.com/gametable-mcp/gametable/internal/table"
)

type plainGame = ratedGame[int, int, int, int]

func TestEveryMatchupHasAPairBeforeAnyHasItsNext(t *testing.T) {
	r := &run{Players: []player.Spec{"a", "b", "c", "d"}, Games: 4}
	met := map[[2]int]int{}
	for i, at := range slices.Concat(r.pending(nil)...) {
		met[at.Sides]++
		if round := i/(2*r.matchups()) + 1; met[at.Sides] != round {
			t.Fatalf("game %d is number %d of %v, in round %d", i, met[at.Sides], at.Sides, round)
		}
	}
	if len(met) != 12 {
		t.Errorf("got the pairings %v", met)
	}
}

func TestAnAgentsDealsFollowFromNothingThatItKnows(t *testing.T) {
	r := &run{Players: []player.Spec{"agent:ann", "bot", "random"}, Games: 4, Seed: "42", Roles: []string{"first", "second"}, Role: "second", Partner: "random"}
	s := &Session{run: r, rules: plainGame{}, deals: func() []deal { return dealsOf(plainGame{}, nil, r.Seed, 2) }}
	seeds := map[string]int{}
	for _, at := range slices.Concat(r.pending(nil)...) {
		d, _ := s.dealFor(t.Context(), at, game{})
		if seeds[d.seed]++; r.hasAgent(at) == strings.HasPrefix(d.seed, "42/") {
			t.Errorf("%v has the seed %s", at, d.seed)
		}
	}
	if len(seeds) != 8+2 || seeds["42/0"] != 2 {
		t.Errorf("got %v", seeds)
	}
	ann, partner := table.Occupant{Player: player.Open, KeptFor: "ann"}, table.Occupant{Player: "random"}
	if seats := r.setup(slot{Sides: [2]int{1, 0}}, deal{}).Seats; !slices.Equal(seats, []table.Occupant{partner, {Player: "bot"}, partner, ann}) {
		t.Errorf("got %v", seats)
	}
}

// playedOut has deterministic players of equal strength play a run: who wins follows from the players and the deal alone.
func playedOut(r *run, dealOf func(round int) int) []results {
	games := map[slot]game{}
	for _, at := range slices.Concat(r.pending(nil)...) {
		digest := fmt.Sprint(r.Seed, r.sideLabels(at), dealOf(at.Round))
		hash := fnv.New64a()
		hash.Write([]byte(digest))
		score := float64(rand.New(rand.NewPCG(hash.Sum64(), 1)).IntN(2))
		games[at] = game{slot: at, Table: fmt.Sprint(at), Tally: Tally{Result: "Over.", Score: score, Digest: digest}}
	}
	return []results{{run: r, rules: plainGame{}, games: games}}
}

func TestEqualDeterministicPlayersAreToldApartNoMoreOftenThanStated(t *testing.T) {
	if testing.Short() {
		t.Skip("it makes thousands of reports")
	}
	const trials = 400
	for _, field := range []struct {
		players, games, deals int
		untilApart            bool
	}{{2, 40, 1, false}, {2, 40, 20, false}, {4, 10, 5, false}, {4, 40, 3, false}, {6, 20, 10, false}, {3, 200, 100, true}} {
		wrong := 0
		for trial := range trials {
			r := &run{Seed: fmt.Sprint(trial), Players: slices.Repeat([]player.Spec{"model:m"}, field.players), Games: field.games, Roles: []string{""}, UntilApart: field.untilApart}
			all := playedOut(r, func(round int) int { return round % field.deals })
			report := newReport(all, newLedger(all))
			if report.DistinctGames != 2*field.deals*r.matchups() {
				t.Fatalf("%+v: %d distinct games", field, report.DistinctGames)
			}
			if slices.ContainsFunc(report.Matchups, func(m arenaapi.Matchup) bool { return m.ToldApart }) {
				wrong++
			}
		}
		if t.Logf("%+v: %d of %d", field, wrong, trials); wrong > errorRate*trials {
			t.Errorf("%+v: some were told apart in %d runs of %d", field, wrong, trials)
		}
	}
}

func TestAnAgentsLossCountsWithoutItsTwin(t *testing.T) {
	for spec, counts := range map[player.Spec]bool{"agent:ann": true, "model:m": false} {
		at := slot{Sides: [2]int{0, 1}}
		r := &run{Players: []player.Spec{spec, "bot"}, Games: 2, Roles: []string{""}}
		all := []results{{run: r, rules: plainGame{}, games: map[slot]game{at: {slot: at, Table: "t", Tally: Tally{Result: "Lost."}}}}}
		if last := newReport(all, newLedger(all)).Players[1]; (last.Rating != nil && *last.Rating < anchorRating) != counts {
			t.Errorf("%+v", last)
		}
	}
}

func TestARunThatWasStoredByNumberKeepsItsGamesAsItGrows(t *testing.T) {
	r, err := decodeRun(store.Record{Data: []byte(`{"players": ["a", "b", "c"], "games": 4, "conditions": [{"models": {"a": "m at https://host/v1, max_tokens 9"}}]}`)})
	if err != nil || r.Conditions[0].Models["a"] != "m, max_tokens 9" {
		t.Fatalf("%+v, %v", r, err)
	}
	r.Players = append(r.Players, "d")
	grown, _ := json.Marshal(r)
	r, _ = decodeRun(store.Record{Data: grown})
	if g, err := r.decodeGame(context.Background(), nil, store.Record{Data: []byte(`{"index": 11, "table": "t"}`)}); err != nil || g.slot != (slot{1, [2]int{2, 1}}) || g.Deal != 6 {
		t.Errorf("%+v, %v", g, err)
	}
}

func TestATallyHasAResultOnlyWithScores(t *testing.T) {
	tally := func(ending *table.Ending) Tally {
		stored := &table.Table[int]{Seats: table.Seats{{Usage: table.Usage{Calls: 3}}, {}}, Progress: table.Progress{Ending: ending}}
		return plainGame{}.tallyOf(&match.Table[int]{Table: stored, Result: "Over."})
	}
	if got := tally(&table.Ending{Reason: table.ByHost}); got.Result != "" || got.Usage[0].Calls != 3 {
		t.Errorf("without scores: %+v", got)
	}
	if got := tally(&table.Ending{Reason: table.ByResignation, Seat: 2, Scores: []float64{1, 0}}); got.Score != 1 || got.Forfeit != 0 {
		t.Errorf("a resignation: %+v", got)
	}
	if got := tally(&table.Ending{Reason: table.ByForfeit, Seat: 1, Scores: []float64{0, 1}}); got.Score != 0 || got.Forfeit != 1 {
		t.Errorf("a forfeit: %+v", got)
	}
}

func TestNamesStayTextInASpreadsheet(t *testing.T) {
	var r row
	for _, name := range []string{"=1+1", "1-2", "@x", "model:a", ""} {
		r.addText("", name)
	}
	if want := []string{"'=1+1", "'1-2", "'@x", "model:a", ""}; !slices.Equal(r.cells, want) {
		t.Errorf("got %q", r.cells)
	}
}
