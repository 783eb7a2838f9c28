// Package rules is the game of Codenames as a pure state machine. It may touch
// the word list, the lexicon and the saved generator, and nothing of MCP, storage or the
// clock. It knows seats by their numbers, from 1, and not who is in them.
//
// Every method that changes a [Game] either succeeds or returns a [*Refusal]
// and leaves the game as it was. Players see a game only through a [View].
package rules

import (
	"github.com/gametable-mcp/gametable/gen/constants/codenamesconst"
	"github.com/gametable-mcp/gametable/internal/random"
	"github.com/gametable-mcp/gametable/internal/wordlist"
)

// The sizes and limits of a game.
const (
	BoardSize     = codenamesconst.WordsMinItems
	MinPlayers    = codenamesconst.PlayerCountMin
	MaxPlayers    = codenamesconst.PlayerCountMax
	MaxWordLength = codenamesconst.ClueWordMaxLength // characters, of a card or a clue
	MaxClueNumber = codenamesconst.ClueNumberMax
	// TurnLimit ends a game in which both teams keep passing. Play that
	// reveals a card a turn is over within 24.
	TurnLimit = 100

	startingTeamCards = 9
	secondTeamCards   = 8
	neutralCards      = 7
)

// A Team is one of the two sides.
type Team string

// The teams.
const (
	Red  Team = "red"
	Blue Team = "blue"
)

// Other returns the opposing team.
func (t Team) Other() Team {
	if t == Red {
		return Blue
	}
	return Red
}

// Color returns the colour of the team's cards.
func (t Team) Color() Color { return Color(t) }

// A Color is what a card turns out to be. In a view, "" means not known.
type Color string

// The colours.
const (
	RedCard  Color = "red"
	BlueCard Color = "blue"
	Neutral  Color = "neutral"
	Assassin Color = "assassin"
)

// A Role is what a player does for a team.
type Role string

// The roles.
const (
	Spymaster Role = "spymaster"
	Operative Role = "operative"
)

// A Status is the stage that a game has reached.
type Status string

// The statuses, in the order in which a game passes through them.
const (
	Waiting    Status = "waiting_for_players"
	InProgress Status = "in_progress"
	Finished   Status = "finished"
)

// A Phase is one half of a team's turn.
type Phase string

// The phases.
const (
	CluePhase  Phase = "clue"
	GuessPhase Phase = "guess"
)

// Role returns the role that acts in the phase.
func (p Phase) Role() Role {
	if p == CluePhase {
		return Spymaster
	}
	return Operative
}

// An EndReason says why a game finished.
type EndReason string

// The ways in which the rules end a game. The last has no winner.
const (
	AllWordsFound    EndReason = "all_words_found"
	AssassinFound    EndReason = "assassin"
	TurnLimitReached EndReason = "turn_limit"
)

// A Card is one word of the board; its position is its index.
type Card struct {
	Word     string `json:"word"`
	Color    Color  `json:"color,omitempty"`
	Revealed bool   `json:"revealed,omitempty"`
}

// A Clue is a word and the number of cards that it is meant for.
type Clue struct {
	Word   string `json:"word"`
	Number int    `json:"number"`
}

// A Turn is one team's clue and guesses.
type Turn struct {
	Number  int   `json:"number"` // from 1
	Team    Team  `json:"team"`
	Phase   Phase `json:"phase"`
	Clue    Clue  `json:"clue,omitzero"`
	Guesses int   `json:"guesses,omitempty"` // made so far
}

// Seat returns the role that is due.
func (t Turn) Seat() Seat { return Seat{t.Team, t.Phase.Role()} }

// A PastTurn is a clue that has been given, and the cards revealed for it so far.
type PastTurn struct {
	Team     Team   `json:"team"`
	Clue     Clue   `json:"clue"`
	Revealed []Card `json:"revealed,omitempty"`
	// Meant holds the cards that a bot's clue was for, and Gamble marks a last-ditch one. A view has them once the game is over.
	Meant  []string `json:"meant,omitempty"`
	Gamble bool     `json:"gamble,omitempty"`
}

// A Game is the whole state, secrets included. Its JSON form is what is stored.
type Game struct {
	Strict   bool          `json:"strict,omitempty"`
	Seeded   bool          `json:"seeded,omitempty"`
	Random   random.Source `json:"random"`
	Language Language      `json:"language,omitempty"`
	// DictionaryClues keeps codes out of a rated game. The table enforces it, since the rules have no lexicon.
	DictionaryClues bool `json:"dictionary_clues,omitempty"`
	// Words holds the creator's own words until the deal, which sets the rest.
	Words []string `json:"words,omitempty"`

	Seats     []Seat     `json:"seats,omitempty"`
	Board     []Card     `json:"board,omitempty"`
	First     Team       `json:"first,omitempty"`
	Turn      Turn       `json:"turn,omitzero"`
	Turns     []PastTurn `json:"turns,omitempty"`
	Winner    Team       `json:"winner,omitempty"`
	EndReason EndReason  `json:"end_reason,omitempty"`
	Pointing  Pointing   `json:"pointing,omitzero"`
}

// Options are the creator's choices.
type Options struct {
	Seed     string   // empty for an unpredictable game
	Words    []string // nil for the built-in deck
	WordList string   // the words as text, in place of Words
	Language string   // a BCP 47 tag; empty to tell it from the words
	Strict   bool     // one guess before passing, and a clue of 0 lifts the cap
}

// New returns a game that has yet to be dealt.
func New(opts Options) (*Game, error) {
	if opts.WordList != "" {
		if opts.Words != nil {
			return nil, refuse(InvalidWords, "Give words or word_list, not both.")
		}
		var err error
		if opts.Words, err = wordlist.Read(opts.WordList); err != nil {
			return nil, refuse(InvalidWords, "The words can't be used: %v.", err)
		}
	}
	language, err := languageOf(opts.Language, opts.Words)
	if err != nil {
		return nil, err
	}
	g := &Game{Language: language, Strict: opts.Strict, Seeded: opts.Seed != "", Random: random.New(opts.Seed)}
	if opts.Words != nil {
		deck, err := ownDeck(opts.Words, language)
		if err != nil {
			return nil, err
		}
		g.Words = deck
	}
	return g, nil
}

// Status returns the stage that the rules have reached.
func (g *Game) Status() Status {
	switch {
	case g.EndReason != "":
		return Finished
	case len(g.Board) == 0:
		return Waiting
	}
	return InProgress
}

// Seat returns the one with a number, or the zero Seat if there is none.
func (g *Game) Seat(number int) Seat {
	if number < 1 || number > len(g.Seats) {
		return Seat{}
	}
	return g.Seats[number-1]
}

// dealt returns how many cards a team was dealt.
func (g *Game) dealt(team Team) int {
	if team == g.First {
		return startingTeamCards
	}
	return secondTeamCards
}

// wordsLeft returns how many cards a team has yet to find. It reads only
// revealed cards, so the answer is public.
func (g *Game) wordsLeft(team Team) int {
	left := g.dealt(team)
	for _, card := range g.Board {
		if card.Revealed && card.Color == team.Color() {
			left--
		}
	}
	return left
}
