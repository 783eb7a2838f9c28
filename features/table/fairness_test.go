package table_test

import (
	"encoding/json"
	"strings"
	"testing"

	api "github.com/gametable-mcp/gametable/gen/tableapi"
)

func TestARematchKeepsPartnersTogetherUnlessAskedToMix(t *testing.T) {
	w := worldOf(t, "codenames")
	for mix, want := range map[bool]string{false: "B E D C A", true: "B C D E A"} {
		in := w.setup("me", "me", "me", "me", "me")
		for i := range in.Seats {
			in.Seats[i].Name = string(rune('A' + i))
		}
		s := w.open(in)
		must(s.manage(api.TableManageInput{Command: api.CommandEnd}))
		var names []string
		for _, seat := range must(s.manage(api.TableManageInput{Command: api.CommandRematch, Mix: mix})).Seats {
			names = append(names, seat.Name)
		}
		w.equal(strings.Join(names, " "), want)
	}
}

func TestASideThatCannotMateDrawsOnTime(t *testing.T) {
	w := worldOf(t, "chess")
	tables := map[string]*sitting{}
	want := map[string][]float64{
		"4k3/8/8/8/8/8/P7/4K3 w - - 0 1":   {0.5, 0.5}, // a bare king
		"4kn2/8/8/8/8/8/Q7/4K3 w - - 0 1":  {0.5, 0.5}, // a knight against a queen
		"4kb2/8/8/8/8/8/R7/4K3 w - - 0 1":  {0.5, 0.5}, // a bishop against a rook
		"4kn2/8/8/8/8/8/P7/4K3 w - - 0 1":  {0, 1},
		"4kb2/8/8/8/8/8/8/4KB2 w - - 0 1":  {0, 1}, // bishops of both colours
		"3nkn2/8/8/8/8/8/Q7/4K3 w - - 0 1": {0, 1},
	}
	for fen := range want {
		in := w.setup("me")
		in.Options, in.TurnSeconds = must(json.Marshal(object{"fen": fen})), 1
		tables[fen] = w.open(in)
	}
	for fen, s := range tables {
		w.equal([]any{fen, scores(s.wait(0))}, []any{fen, want[fen]})
	}
}

func TestBetweenTwoPeopleNoToolHelpsUnlessTheTableWasMadeSo(t *testing.T) {
	inMemory(t, func(w *world) {
		if w.name == "codenames" {
			return // whose hints are announced
		}
		for _, help := range []bool{false, true} {
			in := w.setup("me", "open")
			in.Help = help
			s, helped := w.open(in), 0
			w.equal(must(w.agent("ben").TableJoin(w.Context(), &api.TableJoinInput{TableID: s.id})).Help, help)
			for _, a := range w.attempts() {
				if w.onlyReads(a.tool) && gaveHelp(a, w.host.try(w, a, s.id, s.tokens[1])) {
					helped++
				}
			}
			w.equal(helped > 0, help)
		}
	})
}
