package arena

import (
	"slices"
	"testing"

	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/player"
	"github.com/gametable-mcp/gametable/internal/table"
)

func TestEveryMatchupHasAPairBeforeAnyHasItsNext(t *testing.T) {
	r := &run{Players: []player.Spec{"a", "b", "c", "d"}, Games: 4}
	met := map[[2]int]int{}
	for index := range r.total() {
		sides := r.sides(index)
		met[sides]++
		if round := index/(2*r.matchups()) + 1; met[sides] != round {
			t.Fatalf("game %d is number %d of %v, in round %d", index, met[sides], sides, round)
		}
	}
	if len(met) != 12 {
		t.Errorf("got the pairings %v", met)
	}
}

func TestAPairHasOneDealWithTheSidesSwapped(t *testing.T) {
	r := &run{Players: []player.Spec{"agent:ann", "bot"}, Games: 4, Seed: "s", Roles: []string{"spymaster", "operative"}, Role: "operative", Partner: "random"}
	first, second, next := r.setup(0, nil), r.setup(1, nil), r.setup(2, nil)
	ann, bot, partner := table.Occupant{Player: player.Open, KeptFor: "ann"}, table.Occupant{Player: "bot"}, table.Occupant{Player: "random"}
	if !slices.Equal(first.Seats, []table.Occupant{partner, ann, partner, bot}) || !slices.Equal(second.Seats, []table.Occupant{partner, bot, partner, ann}) {
		t.Errorf("got %v and %v", first.Seats, second.Seats)
	}
	if !first.Rated || first.Seed != second.Seed || first.Seed == next.Seed {
		t.Errorf("got the terms %+v, %+v and %+v", first.Terms, second.Terms, next.Terms)
	}
}

func TestATallyHasAResultOnlyWithScores(t *testing.T) {
	tally := func(ending *table.Ending) Tally {
		stored := &table.Table[int]{Seats: table.Seats{{Usage: table.Usage{Calls: 3}}, {}}, Progress: table.Progress{Ending: ending}}
		return tallyOf(&match.Table[int]{Table: stored, Result: "Over."})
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
