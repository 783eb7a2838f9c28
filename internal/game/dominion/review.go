package dominion

import (
	"github.com/gametable-mcp/gametable/internal/game/dominion/narrate"
	"github.com/gametable-mcp/gametable/internal/game/dominion/rules"
	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
)

func review(events []rules.Event, seats match.Seats, playedOut bool) []string {
	return narrate.Review(sightings(events, match.Onlooker), contract.Each(seats, match.Seat.Subject), playedOut)
}
