package rules

import "slices"

// A View is what one caller may know: a [PublicView], an [OperativeView] or a
// [SpymasterView]. It shares no memory with the game.
type View interface {
	// Public returns the part that everybody knows.
	Public() PublicView
	// Viewer returns whose view it is; ok is false for an onlooker.
	Viewer() (seat Seat, ok bool)
	// Board returns the cards, with every colour that the viewer knows.
	Board() []Card
}

// A PublicView is what someone standing by the table knows.
type PublicView struct {
	// Pointing holds the cards that operatives point at in this turn, by seat.
	Pointing map[int][]string

	Status   Status
	Language Language
	Strict   bool
	Seeded   bool // the creator chose the seed, and so could know the key
	// DictionaryClues says that a clue must be a known English word.
	DictionaryClues bool
	// Cards is empty before the deal. A card has a colour once it is revealed
	// or the game is over.
	Cards    []Card
	First    Team
	RedLeft  int
	BlueLeft int
	Turn     TurnView // zero unless the game is in progress
	Turns    []PastTurn
}

// A TurnView is a turn and what follows from it.
type TurnView struct {
	Turn
	GuessesLeft int
	// Uncapped says that only a wrong guess or a pass ends the turn.
	// GuessesLeft is then the number of words that the team has left.
	Uncapped bool
}

// An OperativeView is a seat's view without the key.
type OperativeView struct {
	PublicView
	Me Seat
}

// A SpymasterView is the view of a seat that knows the key.
type SpymasterView struct {
	PublicView
	Me  Seat
	Key [BoardSize]Color
}

// Public returns the view of an onlooker, as far as the rules know the game.
func (g *Game) Public() PublicView { return g.public(g.Status()) }

func (g *Game) public(status Status) PublicView {
	v := PublicView{Status: status, Language: g.Language, Strict: g.Strict, Seeded: g.Seeded, DictionaryClues: g.DictionaryClues, First: g.First}
	v.Cards, v.Turns = slices.Grow(v.Cards, len(g.Board)), slices.Grow(v.Turns, len(g.Turns))
	for _, card := range g.Board {
		if !card.Revealed && status != Finished {
			card.Color = ""
		}
		v.Cards = append(v.Cards, card)
	}
	for _, turn := range g.Turns {
		seen := PastTurn{Team: turn.Team, Clue: turn.Clue, Revealed: slices.Clone(turn.Revealed)}
		if status == Finished {
			seen.Meant, seen.Gamble = slices.Clone(turn.Meant), turn.Gamble
		}
		v.Turns = append(v.Turns, seen)
	}
	if len(g.Board) > 0 {
		v.RedLeft, v.BlueLeft = g.wordsLeft(Red), g.wordsLeft(Blue)
	}
	if status == InProgress {
		v.Turn = TurnView{Turn: g.Turn, GuessesLeft: g.guessesLeft(), Uncapped: g.uncapped()}
		v.Pointing = g.pointedAt()
	}
	return v
}

// View returns what a seat knows. Any other number, and every seat before the deal, gets the public view.
// Over is for a game that has ended in a way that the rules know nothing of, and opens its secrets to all.
func (g *Game) View(number int, over bool) View {
	status := g.Status()
	if over {
		status = Finished
	}
	public, me := g.public(status), g.Seat(number)
	switch me.Role {
	case Operative:
		return OperativeView{public, me}
	case Spymaster:
		v := SpymasterView{PublicView: public, Me: me}
		for i, card := range g.Board {
			v.Key[i] = card.Color
		}
		return v
	}
	return public
}

// Public implements [View].
func (v PublicView) Public() PublicView { return v }

// Viewer implements [View].
func (v PublicView) Viewer() (Seat, bool) { return Seat{}, false }

// Viewer implements [View].
func (v OperativeView) Viewer() (Seat, bool) { return v.Me, true }

// Viewer implements [View].
func (v SpymasterView) Viewer() (Seat, bool) { return v.Me, true }

// Board implements [View].
func (v PublicView) Board() []Card { return v.Cards }

// Board implements [View].
func (v SpymasterView) Board() []Card {
	board := slices.Clone(v.Cards)
	for i := range board {
		board[i].Color = v.Key[i]
	}
	return board
}

// Hidden returns the unrevealed words of one colour, in board order.
func (v SpymasterView) Hidden(color Color) []string {
	hidden := make([]string, 0, startingTeamCards)
	for i, card := range v.Cards {
		if !card.Revealed && v.Key[i] == color {
			hidden = append(hidden, card.Word)
		}
	}
	return hidden
}

// Unrevealed returns the words that can still be guessed, in board order.
func (v PublicView) Unrevealed() []string {
	hidden := slices.Grow([]string(nil), len(v.Cards)+1) // with room for a pass
	for _, card := range v.Cards {
		if !card.Revealed {
			hidden = append(hidden, card.Word)
		}
	}
	return hidden
}

// WordsLeft returns how many cards a team has yet to find.
func (v PublicView) WordsLeft(team Team) int {
	if team == Red {
		return v.RedLeft
	}
	return v.BlueLeft
}

// TurnOf returns the turn in which a clue was given, or the zero PastTurn.
func (v PublicView) TurnOf(clue string) PastTurn {
	for _, turn := range v.Turns {
		if turn.Clue.Word == clue {
			return turn
		}
	}
	return PastTurn{}
}
