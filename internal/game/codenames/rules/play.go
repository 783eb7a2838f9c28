package rules

import "slices"

// A Move is a clue if it has one, and else guesses.
type Move struct {
	Clue Clue
	// Guesses are revealed in order, until one ends the turn. If none has, Pass does.
	Guesses []string
	Pass    bool
	// Point only shows the table the guesses that the seat is thinking of, in place of those that it showed before.
	Point bool
	// ByBot marks a move of the built-in player, from its own seat or as a stand-in.
	ByBot bool
	// UnknownClue says that the bot guesses or passes without knowing the clue.
	UnknownClue bool
	// Meant holds the cards that a bot's clue is for. They are secret until the end.
	Meant []string
	// Gamble says that the bot doubts its clue, which is secret as long.
	Gamble bool
}

// Phase returns the one in which the move can be made.
func (m Move) Phase() Phase {
	if m.Clue != (Clue{}) {
		return CluePhase
	}
	return GuessPhase
}

// Due returns the numbers of the seats of which any one may move.
func (g *Game) Due() (due []int) {
	for i, seat := range g.Seats {
		if seat == g.Turn.Seat() {
			due = append(due, i+1)
		}
	}
	return due
}

// CheckDue refuses unless it is a seat's moment to act in the phase.
func (g *Game) CheckDue(number int, phase Phase) error {
	switch seat := g.Seat(number); {
	case seat.Role != phase.Role() && phase == CluePhase:
		return refuse(WrongRole, "Only a spymaster gives clues, and you are a %s.", seat)
	case seat.Role != phase.Role():
		return refuse(WrongRole, "Only operatives guess or end a turn, and you are the %s.", seat)
	case seat != g.Turn.Seat():
		return refuse(NotYourTurn, "The %s is due.", g.Turn.Seat())
	}
	return nil
}

// Play makes a seat's move. All of it is checked before a card is turned, so no refusal depends on the key.
func (g *Game) Play(seat int, m Move) (events []Event, err error) {
	if err := g.CheckDue(seat, m.Phase()); err != nil {
		return nil, err
	}
	team := g.Turn.Team
	switch {
	case m.Phase() == CluePhase:
		events, err = g.giveClue(m)
	case m.Point:
		err = g.point(seat, m.Guesses)
	default:
		events, err = g.guess(m)
	}
	for i := range events {
		e := &events[i]
		e.Seat, e.Team, e.Bot, e.UnknownClue = seat, team, m.ByBot, m.UnknownClue
	}
	return events, err
}

func (g *Game) giveClue(m Move) ([]Event, error) {
	clue, err := g.Public().CheckClue(m.Clue)
	if err != nil {
		return nil, err
	}
	g.Turn.Phase, g.Turn.Clue = GuessPhase, clue
	g.Turns = append(g.Turns, PastTurn{Team: g.Turn.Team, Clue: clue, Meant: m.Meant, Gamble: m.Gamble})
	return []Event{{Type: ClueGiven, Word: clue.Word, Number: clue.Number}}, nil
}

func (g *Game) guess(m Move) (events []Event, _ error) {
	view := g.Public()
	positions, err := view.positionsOf(m.Guesses)
	if err != nil {
		return nil, err
	}
	if err := view.CheckPass(); err != nil && len(positions) == 0 {
		return nil, err
	}
	for _, position := range positions {
		card := g.reveal(position)
		events = append(events, Event{Type: GuessMade, Word: card.Word, Color: card.Color})
		if g.Turn.Phase != GuessPhase {
			return events, nil
		}
	}
	if m.Pass {
		g.nextTurn()
		events = append(events, Event{Type: TurnPassed})
	}
	return events, nil
}

// positionsOf returns those of the cards that guesses would reveal, without repeats.
func (v PublicView) positionsOf(guesses []string) (positions []int, _ error) {
	for _, word := range guesses {
		position, err := v.CheckGuess(word)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(positions, position) {
			positions = append(positions, position)
		}
	}
	return positions, nil
}

// reveal turns a card. The team goes on guessing only if the card is its own and it has guesses left.
func (g *Game) reveal(position int) Card {
	g.Board[position].Revealed = true
	g.Turn.Guesses++
	card, turn := g.Board[position], &g.Turns[len(g.Turns)-1]
	turn.Revealed = append(turn.Revealed, Card{Word: card.Word, Color: card.Color})

	switch {
	case card.Color == Assassin:
		g.finish(turn.Team.Other(), AssassinFound)
	case g.wordsLeft(Red) == 0:
		g.finish(Red, AllWordsFound)
	case g.wordsLeft(Blue) == 0:
		g.finish(Blue, AllWordsFound)
	case card.Color != turn.Team.Color() || g.guessesLeft() == 0:
		g.nextTurn()
	}
	return card
}

// uncapped reports whether the present clue lets the team guess until it errs.
func (g *Game) uncapped() bool {
	return g.Strict && g.Turn.Phase == GuessPhase && g.Turn.Clue.Number == 0
}

// guessesLeft returns the most guesses that the team can still make this turn.
func (g *Game) guessesLeft() int {
	switch {
	case g.Turn.Phase != GuessPhase:
		return 0
	case g.uncapped():
		return g.wordsLeft(g.Turn.Team)
	}
	return g.Turn.Clue.Number + 1 - g.Turn.Guesses
}

func (g *Game) nextTurn() {
	if g.Turn.Number >= TurnLimit {
		g.finish("", TurnLimitReached)
		return
	}
	g.Turn = Turn{Number: g.Turn.Number + 1, Team: g.Turn.Team.Other(), Phase: CluePhase}
}

func (g *Game) finish(winner Team, reason EndReason) {
	g.Winner, g.EndReason, g.Turn = winner, reason, Turn{}
}
