// Package rules is the Dominion base game, first and second edition: state and
// a move in, state and events out. It touches nothing but its own saved
// generator, and knows nothing of MCP, storage or commands as text.
//
// Seats count from 0 here. Messages, like everything that players see, count from 1.
package rules

import (
	"slices"

	"github.com/gametable-mcp/gametable/gen/constants/dominionconst"
	"github.com/gametable-mcp/gametable/internal/random"
)

// The fixed numbers of the game.
const (
	MaxPlayers  = dominionconst.SeatMax
	KingdomSize = dominionconst.GameSessionInputKingdomCardsMaxItems
	HandSize    = 5
	// TurnLimit is the number of turns each after which a game is scored as it stands.
	TurnLimit = 200
)

// A Phase is a part of a turn. Clean-up asks nothing, so it is never current.
type Phase string

// The phases.
const (
	ActionPhase Phase = "action"
	BuyPhase    Phase = "buy"
)

// An Ending says why a game is over.
type Ending string

// The ways in which a game ends.
const (
	ProvincesGone  Ending = "provinces"
	ThreePilesGone Ending = "three_piles"
	OutOfTurns     Ending = "turn_limit"
	// Stopped is only ever in a view: see [View.Stop].
	Stopped Ending = "stopped"
)

// A Game is the whole state, secrets included. It round-trips through JSON at
// any moment and does not grow as it is played. Show only its [View].
type Game struct {
	Edition   Edition  `json:"edition"`
	OpenTable bool     `json:"openTable,omitempty"`
	Piles     Set      `json:"piles"` // the supply's piles, empty or not
	Supply    Pile     `json:"supply"`
	Trash     Pile     `json:"trash,omitzero"`
	Players   []Player `json:"players"`
	Turn      Turn     `json:"turn"`
	// Stack holds the effects still to resolve, the next one last. Between
	// moves it is empty or its last effect awaits a choice.
	Stack  []Effect      `json:"stack,omitempty"`
	Ending Ending        `json:"ending,omitempty"`
	Random random.Source `json:"random"`

	outcome *Outcome // collects events during Apply
}

// A Player is one seat's cards. Each is in exactly one place, and also in Owned.
type Player struct {
	Deck    []Card `json:"deck"` // the top card is last
	Hand    Pile   `json:"hand,omitzero"`
	Discard Pile   `json:"discard,omitzero"`
	InPlay  Pile   `json:"inPlay,omitzero"`
	Shown   Pile   `json:"shown,omitzero"` // off the deck and face up, during an effect
	Held    Pile   `json:"held,omitzero"`  // off the deck and seen by the owner alone
	Owned   Pile   `json:"owned"`
	Turns   int    `json:"turns"` // begun so far
	// Resigned seats cannot win, though their cards may be played on.
	Resigned bool `json:"resigned,omitempty"`
}

// A Turn is the public state of the turn in progress.
type Turn struct {
	Seat      int   `json:"seat"`
	Phase     Phase `json:"phase"`
	Actions   int   `json:"actions"`
	Buys      int   `json:"buys"`
	Coins     int   `json:"coins"`
	Merchants int   `json:"merchants,omitempty"` // coins that the first Silver will add
	HasBought bool  `json:"hasBought,omitempty"`
	// Shielded marks who showed a Moat to the attack now being played.
	Shielded [MaxPlayers]bool `json:"shielded,omitzero"`
	// Loot is what the Thief now being played has sent to the trash.
	Loot Pile `json:"loot,omitzero"`
}

// Clone returns a copy that shares nothing with g.
func (g *Game) Clone() *Game {
	c := *g
	c.Stack = slices.Clone(g.Stack)
	c.Players = slices.Clone(g.Players)
	for i := range c.Players {
		c.Players[i].Deck = slices.Clone(c.Players[i].Deck)
	}
	return &c
}

// Over reports whether the game has ended.
func (g *Game) Over() bool { return g.Ending != "" }

// Decider returns the seat that must move next. During an attack it may not be
// the seat whose turn it is.
func (g *Game) Decider() int {
	if len(g.Stack) == 0 {
		return g.Turn.Seat
	}
	e := g.Stack[len(g.Stack)-1]
	if steps[e.Step].attackerChooses {
		return g.Turn.Seat
	}
	return e.Seat
}

// Winners returns the seats with the most points and, among those, the fewest
// turns. A game that is unfinished has none.
func (g *Game) Winners() []int {
	if !g.Over() {
		return nil
	}
	var winners []int
	var mostPoints, fewestTurns int
	for seat := range g.Players {
		points, turns := g.Players[seat].Owned.Points(), g.Players[seat].Turns
		switch {
		case g.Players[seat].Resigned:
		case len(winners) == 0, points > mostPoints, points == mostPoints && turns < fewestTurns:
			winners, mostPoints, fewestTurns = append(winners[:0], seat), points, turns
		case points == mostPoints && turns == fewestTurns:
			winners = append(winners, seat)
		}
	}
	return winners
}

// Resign takes a seat out of the running, and returns the seats that are still in it.
func (g *Game) Resign(seat int) (running []int) {
	g.Players[seat].Resigned = true
	for i := range g.Players {
		if !g.Players[i].Resigned {
			running = append(running, i)
		}
	}
	return running
}

var errGameOver = Refuse(GameOver, "The game is over.")

func (g *Game) emptyPiles() int { return (g.Piles &^ g.Supply.Kinds()).Len() }

// after returns the seat that is n places after seat in turn order.
func (g *Game) after(seat, n int) int { return (seat + n) % len(g.Players) }
