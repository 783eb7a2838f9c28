package session

import (
	"cmp"
	"fmt"

	api "github.com/gametable-mcp/gametable/gen/chessapi"
	"github.com/gametable-mcp/gametable/internal/arena"
	"github.com/gametable-mcp/gametable/internal/game/chess/rules"
)

// keptTags are those of an imported PGN that stay with the game.
var keptTags = []string{"Event", "Site", "Date", "Round", "White", "Black"}

var terminations = map[string]string{timeout: "time forfeit", abandonment: "abandoned", forfeit: "rules infraction", moveLimit: "adjudication"}

// Record returns the game as PGN holds it. It names no agent: a PGN is made to be passed on.
func (g *Game) Record() *rules.Record {
	state, outcome := &g.State, OutcomeOf(g.Table)
	if state.Recorded != nil {
		return state.Recorded.with(g.Board, outcome.Result)
	}
	chosen := map[string]string{}
	usual := map[string]string{"Event": "gametable game", "Date": g.Created.Format("2006.01.02")}
	for _, seat := range g.Seats {
		chosen[seat.Role], usual[seat.Role] = seat.Name, "Player"
		if seat.Player.Automatic() { // never the name in a PGN that it went on from
			chosen[seat.Role] = cmp.Or(seat.Name, DescribePlayer(g.Table, SideAt(seat.Number)))
		}
	}
	record := &rules.Record{Game: g.Board, Result: outcome.Result}
	g.comment(record)
	tag := func(name, value string) { record.Tags = append(record.Tags, rules.Tag{Name: name, Value: value}) }
	for _, name := range keptTags {
		tag(name, cmp.Or(chosen[name], state.Tags[name], usual[name]))
	}
	if g.Clock.Initial > 0 {
		tag("TimeControl", fmt.Sprintf("%.0f+%.0f", g.Clock.Initial.Seconds(), g.Clock.Increment.Seconds()))
	}
	if termination := terminations[outcome.Reason]; termination != "" {
		tag("Termination", termination)
	}
	if opening := g.Opening(); opening != nil {
		tag("ECO", opening.ECO)
		tag("Opening", opening.Name)
	}
	return record
}

// comment marks the moves of a stand-in, and says how the game ended.
func (g *Game) comment(record *rules.Record) {
	for _, ply := range g.State.Fallbacks {
		side := g.Board.PositionAt(ply - 1).Turn()
		record.AddComment(ply, fmt.Sprintf("fallback: %s moved for %s", api.OpponentNegamax, Mover(g.Table, side)))
	}
	if g.Over() {
		record.AddComment(g.Board.Plies(), g.Result)
	}
}

// notation is a game's PGN under a run's heading.
func notation(t *Table, heading arena.Heading) (string, error) {
	g, err := Open(t)
	if err != nil {
		return "", err
	}
	record := g.Record()
	record.Tags = append([]rules.Tag{ // the first tag of a name counts
		{Name: "Event", Value: heading.Event}, {Name: "Site", Value: "gametable"}, {Name: "Round", Value: heading.Round},
		{Name: "White", Value: heading.Sides[0]}, {Name: "Black", Value: heading.Sides[1]},
	}, record.Tags...)
	return record.PGN(), nil
}
