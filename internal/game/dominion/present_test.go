package dominion

import (
	"testing"

	api "github.com/gametable-mcp/gametable/gen/dominionapi"
	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/table"
)

func TestAPersonIsAskedAboutPlayersByName(t *testing.T) {
	for forPerson, want := range map[bool]string{true: "Ben played Spy. Discard Ben's Gold", false: "Seat 2 played Spy. Discard seat 2's Gold"} {
		pending := &api.PendingEffect{Prompt: "Seat 2 played Spy. ", Options: []api.Option{{Description: "Discard seat 2's Gold"}}}
		nameSeats(pending, match.Seats{{Number: 1, Unquoted: forPerson}, {Number: 2, Unquoted: forPerson, Occupant: table.Occupant{Name: "Ben"}}})
		if got := pending.Prompt + pending.Options[0].Description; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
