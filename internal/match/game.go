// Package match referees any game of turns. A game supplies its [Rules] and gets
// a [Referee], whose commands are the only way to see or change one of its
// tables. Whatever must hold at a table is checked in those commands, once, so it
// holds through every tool.
//
// Seats count from 1, and 0 is an onlooker.
package match

import (
	"context"
	"encoding/json"

	"github.com/gametable-mcp/gametable/gen/tableapi"
	"github.com/gametable-mcp/gametable/internal/player"
	"github.com/gametable-mcp/gametable/internal/random"
	"github.com/gametable-mcp/gametable/internal/table"
)

// Onlooker is the seat of somebody who has none.
const Onlooker = 0

type (
	// Seat is a place at a table, and who is in it.
	Seat = table.Seat
	// Seats are a table's, in order.
	Seats = table.Seats
)

// Rules are all that a game must give. State and Event are stored as JSON, and
// know seats by number alone. A View holds only what its seat may know: all that
// is shown or decided for a seat is made from it.
type Rules[State, View, Move, Event any] interface {
	// Deal sets up a game, outside any lock. It may set the Clock and the Fallback
	// that the setup's options ask for. It refuses with [BadSetup].
	Deal(context.Context, *Setup) (State, []Event, error)
	Standing(*State) Standing
	// View returns what a seat knows. Over is set once the game has ended, whether
	// by its rules or in a way that the state knows nothing of.
	View(state *State, seat int, over bool) (View, error)
	// Parse reads a move for the view's seat, which is due. It refuses with [Illegal].
	Parse(view View, move string) (Move, error)
	// Apply makes the move of a seat that is due. It refuses with [Illegal], and must then have changed nothing.
	Apply(state *State, seat int, move Move) (Applied[Event], error)

	// Show puts a view into words.
	Show(View, Seats) Screen
	// Tell puts events into words, leaving out what the viewer did not see.
	Tell(events []Event, viewer int, seats Seats) []string
	// Verdict says how the rules have ended the game, and who won.
	Verdict(*State, Seats) string
}

// A Standing is where a game is, as everybody knows it.
type Standing struct {
	// Due are the seats of which any one may move. The referee leaves the move to a person, if there is one among them.
	Due []int
	// Turn changes whenever a new turn begins. The timer runs for a seat's part in one turn.
	Turn int
	// Over is set once the rules have ended the game. Scores are then by seat: 1 for a win, 0 for a loss and 0.5 for a draw.
	Over   bool
	Scores []float64
	// Roles and Sides are the game's words for each seat and its team, if it has any: "red spymaster", "the red team".
	Roles, Sides []string
	// Secretless are the seats that know no more than an onlooker.
	Secretless []int
}

// A Screen is a view in words.
type Screen struct {
	Text string
	// Reference is what a seat need be told only once, such as what the cards do.
	Reference string
	// Recall is what a person would remember of earlier play. A model has seen only the latest events, so it is told.
	Recall []string
	// Prompt tells a seat that is due what it is asked for.
	Prompt string
	// LegalMoves are those of a seat that is due, where they can be listed.
	LegalMoves []string
}

// Applied is what a move brought about.
type Applied[Event any] struct {
	Events []Event
	// Remark is a sentence for the mover alone, and Note is for the game's own tools. Both reach the [Result].
	Remark, Note string
	// Gesture marks what a seat that is due may do without its counting as a move.
	Gesture bool
}

// A Guide introduces a game to somebody who has never seen it.
type Guide struct {
	// Name is the game in table_create, and the kind of its records.
	Name, Title        string
	MinSeats, MaxSeats int
	// HowToPlay gives the goal, the rules in brief, and how moves are written.
	HowToPlay string
	// BotNames may follow "bot:".
	BotNames []string
	// OptionsSchema is JSON Schema, or empty if the game takes no options.
	OptionsSchema string
	// ViewTool is the game's own tool that shows a table, if it has one.
	ViewTool string
}

// A Game is what a [Referee] is made from. Only Guide and Rules are needed.
type Game[State, View, Move, Event any] struct {
	Guide
	Rules Rules[State, View, Move, Event]

	// Lobby is for a game whose players ask for roles.
	Lobby *Lobby[State, Event]
	// Offers are for a game of two seats.
	Offers []Offer[State, Event]
	Limit  Limit[State]
	// TimeoutLoses ends the game against a seat that runs out of time. Otherwise a bot plays that turn.
	TimeoutLoses bool
	// Concede returns the scores when a seat resigns, forfeits or loses on time. If the
	// game goes on without it, Concede notes that in the state and returns no scores.
	// Without Concede, all the other seats win.
	Concede func(state *State, seat int, reason table.EndReason) ([]float64, []Event)

	Bots Bots[State, View, Move]
	// RandomMove draws a move where Show lists none. It returns "" to have one drawn from the list.
	RandomMove func(View, *random.Source) string
	// Question asks a language model for a seat's move. Without it, or if it returns nil, the model is shown the seat's [Screen].
	Question func(View, Asking) (*Question[Move], error)
	// ModelRules stand in for HowToPlay in that question, where a model can do less than a person.
	ModelRules string
	// Unannotated takes from a written move whatever tells of its outcome, before a model sees it.
	Unannotated func(written string) string
	// Views are other ways to show a model the position, among which its settings choose by name.
	Views map[string]func(View) (Depiction, error)
	// Write is the inverse of [Rules.Parse]. With it, rated tables keep their moves, and exchanges the move that was read.
	Write func(View, Move) string
	// Recap tells a model the game so far. Without it, the model is told the latest events.
	Recap func(View) []string
	// Data returns a view as JSON that fits the game's documents/seat_view.json.
	Data func(View, Seats) (json.RawMessage, error)
	// Measures go with each step of training, for shaped rewards.
	Measures []Measure[State]
	// Form asks the client's user for a seat's move. An answer that cannot be played is an [*ask.BadAnswer].
	Form func(context.Context, View, FormQuestion) (Move, error)

	// PublicRefusals says that why a move is refused follows from what everybody knows. Otherwise a private seat is not told why.
	PublicRefusals bool
	// Hint advises a seat that is due, outside any lock. With AnnounceHints, the table is told.
	Hint          func(context.Context, View) (tableapi.Hint, error)
	AnnounceHints bool
	// Review looks back on all the events of a finished game, in a few lines that anybody may read.
	Review func(events []Event, seats Seats, playedOut bool) []string

	Hooks     Hooks[State, Event]
	Migration table.Migration[State, Event]
}

// A Measure is a running total of a seat's. It holds nothing that the seat may not know, and is cheap.
type Measure[State any] struct {
	Name string
	Of   func(state *State, seat int) int
}

// Bots are a game's built-in players. Without them, a bot plays at random.
// They think in the server's pool, and stop when their context ends.
type Bots[State, View, Move any] struct {
	// Spell returns the player that "bot:" and a name stand for, or [BadSetup].
	Spell func(name string) (player.Spec, error)
	// Player returns a bot, ready to move.
	Player func(context.Context, Bot) (player.Player[View, Move], error)
	// Plan, if set, does all of a bot's slow work as it sits down, outside any lock, or refuses with [BadSetup].
	// Its moves then take microseconds, and are made in the commit that hands it the turn.
	Plan func(ctx context.Context, state *State, seat int, name string) (json.RawMessage, error)
}

// A Bot is a built-in player that is wanted for a turn.
type Bot struct {
	// Name is "" for the game's usual one.
	Name string
	Plan json.RawMessage
	// Seed is the table's. With one, the bot's play must repeat.
	Seed string
	// StandIn is set if the seat is another's, and says what they did: "ran out of time".
	StandIn string
}

// Hooks tell a game what the referee does. Any may be nil.
type Hooks[State, Event any] struct {
	// Check refuses a stored table that play could not have produced.
	Check func(*State) error
	// Opened is told when a seat goes to a person, or is opened to one, after the deal.
	Opened func(*State)
	// Finished writes the game's other records, in the commit that ends a table. It may run again after a race.
	Finished func(*table.Tx, *Table[State]) error
	// Deleted removes those records, in the commit that deletes a table. It may run again too.
	Deleted func(ctx context.Context, tx *table.Tx, tableID string) error
	// Committed is told of each new version of a table, by the process that made it. Ended marks the one that ended the game.
	Committed func(ctx context.Context, t *Table[State], action table.Action[Event], ended bool)
}
