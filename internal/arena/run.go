package arena

import (
	"cmp"
	"encoding/json"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/gametable-mcp/gametable/gen/arenaapi"
	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/player"
	"github.com/gametable-mcp/gametable/internal/table"
)

// A run is a round robin as it is stored. It grows by players and by rounds, and no game of it ever changes its slot.
type run struct {
	Format int    `json:"format"`
	Name   string `json:"name"`
	Owner  string `json:"owner"`
	Game   string `json:"game"`
	// Study names the plan file's runs, which share one budget.
	Study string `json:"study,omitempty"`
	// Players may repeat, and may be teams.
	Players []player.Spec `json:"players"`
	// Games is the number that each two players play.
	Games int    `json:"games"`
	Seed  string `json:"seed"`
	// Roles are those of a side's seats. If Role is set, a player takes that one, and Partner the others.
	Roles   []string    `json:"roles"`
	Role    string      `json:"role,omitempty"`
	Partner player.Spec `json:"partner,omitempty"`
	// CrossPlay keeps every team of the players' members among Players.
	CrossPlay   bool            `json:"cross_play,omitempty"`
	Options     json.RawMessage `json:"options,omitempty"`
	HideLegal   bool            `json:"hide_legal,omitempty"`
	TurnSeconds int             `json:"turn_seconds,omitempty"`
	// Limit is the rule that ends a long game.
	Limit string `json:"limit,omitempty"`
	// UntilApart stops a matchup whose players are told apart. Spared counts the games that this has saved.
	UntilApart bool `json:"until_apart,omitempty"`
	Spared     int  `json:"spared,omitempty"`
	// NumberedPlayers is how many it had while its games were stored by number alone.
	NumberedPlayers int `json:"numbered_players,omitempty"`

	// Budget is in dollars, and nil for none.
	Budget     *float64              `json:"budget,omitempty"`
	Conditions []arenaapi.Conditions `json:"conditions"`
	// Stopped says why the last session left games unfinished.
	Stopped string `json:"stopped,omitempty"`
}

// A slot is a game's place in its run. In each round, every matchup plays a pair of games on that round's deal.
type slot struct {
	Round int `json:"round"`
	// Sides are places in the run's Players.
	Sides [2]int `json:"sides"`
}

// twin returns the other game of the pair.
func (s slot) twin() slot { return slot{s.Round, [2]int{s.Sides[1], s.Sides[0]}} }

// first returns the first game of the pair.
func (s slot) first() slot {
	if s.Sides[0] > s.Sides[1] {
		return s.twin()
	}
	return s
}

// compare gives the order of play.
func (s slot) compare(other slot) int {
	mine, theirs := s.first().Sides, other.first().Sides
	return cmp.Or(s.Round-other.Round, slices.Compare(mine[:], theirs[:]), s.Sides[0]-other.Sides[0])
}

// matchupsOf yields each two places among so many players.
func matchupsOf(players int) iter.Seq[[2]int] {
	return func(yield func([2]int) bool) {
		for a := range players {
			for b := a + 1; b < players; b++ {
				if !yield([2]int{a, b}) {
					return
				}
			}
		}
	}
}

func (r *run) matchups() int { return len(r.Players) * (len(r.Players) - 1) / 2 }
func (r *run) rounds() int   { return r.Games / 2 }
func (r *run) total() int    { return r.matchups()*r.Games - r.Spared }

// pending returns the games that are still to be finished, pair by pair, and updates Spared. Every
// matchup has a pair before any has its next, so that a run which is cut short is still balanced.
func (r *run) pending(games map[slot]game) (pairs [][]slot) {
	settled := map[[2]int]bool{}
	for sides := range matchupsOf(len(r.Players)) {
		settled[sides] = r.isSettled(games, sides)
	}
	r.Spared = 0
	for round := range r.rounds() {
		for sides := range matchupsOf(len(r.Players)) {
			first := slot{round, sides}
			if settled[sides] && !isOpened(games, first) {
				r.Spared += 2
				continue
			}
			left := slices.DeleteFunc([]slot{first, first.twin()}, func(s slot) bool { return games[s].finished() })
			if len(left) > 0 {
				pairs = append(pairs, left)
			}
		}
	}
	return pairs
}

// isOpened reports whether either game of a pair has a table.
func isOpened(games map[slot]game, s slot) bool {
	return games[s].Table != "" || games[s.twin()].Table != ""
}

// sideOf returns the side of a seat, and whether it is the rated player's and not the partner's.
func (r *run) sideOf(seat int) (side int, rated bool) {
	return (seat - 1) / len(r.Roles), r.Role == "" || r.Role == r.Roles[(seat-1)%len(r.Roles)]
}

// teamMark joins the members of a team, in the order of the roles.
const teamMark = "+"

// members returns who is in each seat of a player's side.
func (r *run) members(entrant player.Spec) []player.Spec {
	written := strings.Split(string(entrant), teamMark)
	members := slices.Repeat([]player.Spec{entrant}, len(r.Roles))
	for i, role := range r.Roles {
		switch {
		case r.Role != "" && r.Role != role:
			members[i] = r.Partner
		case r.Role == "" && len(written) == len(r.Roles):
			members[i] = player.Spec(written[i])
		}
	}
	return members
}

// seats returns who is in each seat of a game.
func (r *run) seats(s slot) []player.Spec {
	return slices.Concat(r.members(r.Players[s.Sides[0]]), r.members(r.Players[s.Sides[1]]))
}

func (r *run) hasAgent(s slot) bool {
	return slices.ContainsFunc(r.seats(s), func(spec player.Spec) bool { return spec.Kind() == player.Agent })
}

// setup returns a game's table.
func (r *run) setup(s slot, d deal) match.Setup {
	setup := match.Setup{Options: d.options}
	setup.Terms = table.Terms{Rated: true, Seed: d.seed, TurnSeconds: r.TurnSeconds, HideLegal: r.HideLegal}
	for _, spec := range r.seats(s) {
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

func (r *run) sideLabels(s slot) [2]string {
	return [2]string{r.label(s.Sides[0]), r.label(s.Sides[1])}
}

// everybody returns all who take a seat, each once.
func (r *run) everybody() (specs []player.Spec) {
	for _, entrant := range r.Players {
		for _, spec := range r.members(entrant) {
			if !slices.Contains(specs, spec) {
				specs = append(specs, spec)
			}
		}
	}
	return specs
}

// entered returns those of them that are of a kind.
func (r *run) entered(kind player.Spec) []player.Spec {
	return slices.DeleteFunc(r.everybody(), func(spec player.Spec) bool { return spec.Kind() != kind })
}

func (r *run) agents() (names []string) {
	for _, spec := range r.entered(player.Agent) {
		names = append(names, spec.Name())
	}
	return names
}

func (r *run) summary(finished int, running bool) arenaapi.RunSummary {
	summary := arenaapi.RunSummary{Run: r.Name, Game: r.Game, Status: arenaapi.RunStatusFinished, Finished: finished, Unfinished: max(0, r.total()-finished)}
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
