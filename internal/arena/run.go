package arena

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/gametable-mcp/gametable/gen/arenaapi"
	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/player"
	"github.com/gametable-mcp/gametable/internal/table"
)

// A run is a round robin as it is stored. Its games follow from their index.
type run struct {
	Name  string `json:"name"`
	Owner string `json:"owner"`
	Game  string `json:"game"`
	// Players may repeat.
	Players []player.Spec `json:"players"`
	// Games is the number that each two players play.
	Games int    `json:"games"`
	Seed  string `json:"seed"`
	// Roles are those of a side's seats. If Role is set, a player takes that one, and Partner the others.
	Roles       []string        `json:"roles"`
	Role        string          `json:"role,omitempty"`
	Partner     player.Spec     `json:"partner,omitempty"`
	Options     json.RawMessage `json:"options,omitempty"`
	HideLegal   bool            `json:"hide_legal,omitempty"`
	TurnSeconds int             `json:"turn_seconds,omitempty"`
	// Limit is the rule that ends a long game.
	Limit string `json:"limit,omitempty"`

	// Budget is in dollars, and nil for none.
	Budget     *float64              `json:"budget,omitempty"`
	Conditions []arenaapi.Conditions `json:"conditions"`
	// Stopped says why the last session left games unfinished.
	Stopped string `json:"stopped,omitempty"`
}

func (r *run) matchups() int { return len(r.Players) * (len(r.Players) - 1) / 2 }
func (r *run) total() int    { return r.matchups() * r.Games }

// sides returns the players of a game, as places in Players. Games 2n and 2n+1
// are a pair, and every matchup has a pair before any has its next, so that a
// run which is cut short is still balanced.
func (r *run) sides(index int) [2]int {
	first, offset := 0, index/2%r.matchups()
	for ; offset >= len(r.Players)-1-first; first++ {
		offset -= len(r.Players) - 1 - first
	}
	if second := first + 1 + offset; index%2 == 0 {
		return [2]int{first, second}
	}
	return [2]int{first + 1 + offset, first}
}

// sideOf returns the side of a seat, and whether it is the rated player's and not the partner's.
func (r *run) sideOf(seat int) (side int, rated bool) {
	return (seat - 1) / len(r.Roles), r.Role == "" || r.Role == r.Roles[(seat-1)%len(r.Roles)]
}

// seats returns who is in each seat of a game.
func (r *run) seats(index int) []player.Spec {
	seats, sides := make([]player.Spec, 2*len(r.Roles)), r.sides(index)
	for i := range seats {
		if side, rated := r.sideOf(i + 1); rated {
			seats[i] = r.Players[sides[side]]
		} else {
			seats[i] = r.Partner
		}
	}
	return seats
}

// setup returns a game's table. Both games of a pair have the same seed and opening.
func (r *run) setup(index int, openings []json.RawMessage) match.Setup {
	pair := index / 2
	setup := match.Setup{Options: r.Options}
	setup.Terms = table.Terms{Rated: true, Seed: fmt.Sprint(r.Seed, "/", pair), TurnSeconds: r.TurnSeconds, HideLegal: r.HideLegal}
	if r.Options == nil && len(openings) > 0 {
		setup.Options = openings[pair%len(openings)]
	}
	for _, spec := range r.seats(index) {
		occupant := table.Occupant{Player: spec}
		if spec.Kind() == player.Agent {
			occupant = table.Occupant{Player: player.Open, KeptFor: spec.Name()}
		}
		setup.Seats = append(setup.Seats, occupant)
	}
	return setup
}

// label names a player in reports. One that is entered twice is numbered.
func (r *run) label(place int) string {
	spec, earlier := r.Players[place], 0
	for _, other := range r.Players[:place] {
		if other == spec {
			earlier++
		}
	}
	if earlier == 0 {
		return string(spec)
	}
	return fmt.Sprint(spec, "#", earlier+1)
}

// entered returns the players of a kind, the partner included, each once.
func (r *run) entered(kind player.Spec) (specs []player.Spec) {
	for _, spec := range append(slices.Clone(r.Players), r.Partner) {
		if spec.Kind() == kind && !slices.Contains(specs, spec) {
			specs = append(specs, spec)
		}
	}
	return specs
}

func (r *run) agents() (names []string) {
	for _, spec := range r.entered(player.Agent) {
		names = append(names, spec.Name())
	}
	return names
}

func (r *run) summary(finished int, running bool) arenaapi.RunSummary {
	summary := arenaapi.RunSummary{Run: r.Name, Game: r.Game, Status: arenaapi.RunStatusFinished, Finished: finished, Unfinished: r.total() - finished}
	switch {
	case summary.Unfinished == 0:
	case running && r.Stopped == "":
		summary.Status = arenaapi.RunStatusRunning
	default:
		summary.Status, summary.Stopped = arenaapi.RunStatusStopped, cmp.Or(r.Stopped, interrupted)
	}
	return summary
}

const interrupted = "The run was interrupted."
