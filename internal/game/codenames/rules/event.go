package rules

// An EventType says what an [Event] records.
type EventType string

// The event types.
const (
	GameStarted EventType = "start"
	ClueGiven   EventType = "clue"
	GuessMade   EventType = "guess"
	TurnPassed  EventType = "pass"
)

// An Event is the deal or a move, as the whole table saw it.
type Event struct {
	Type EventType `json:"type"`
	// Seat and Team are the mover's. For GameStarted there is only the team that starts.
	Seat   int    `json:"seat,omitempty"`
	Team   Team   `json:"team"`
	Word   string `json:"word,omitempty"`   // ClueGiven, GuessMade
	Number int    `json:"number,omitempty"` // ClueGiven
	Color  Color  `json:"color,omitempty"`  // GuessMade
	// Bot and UnknownClue are as in the [Move].
	Bot         bool `json:"bot,omitempty"`
	UnknownClue bool `json:"unknown_clue,omitempty"`
}
