package rules

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
)

// Validate reports whether g is a state that play could have reached. It
// guards against a stored game that was damaged. Its errors name no secret.
func (g *Game) Validate() error {
	if len(g.Board) > 0 {
		return cmp.Or(g.validateSeats(), g.validateBoard(), g.validateProgress())
	}
	if len(g.Seats) > 0 || len(g.Turns) > 0 || g.EndReason != "" || g.Words != nil && len(g.Words) < BoardSize {
		return errors.New("it was played without a board, or has too few words for one")
	}
	return nil
}

func (g *Game) validateSeats() error {
	if len(g.Seats) > MaxPlayers || len(usualOrder(g.Seats)) != len(g.Seats) {
		return errors.New("a team has a seat too many")
	}
	for _, needed := range UsualSeats(MinPlayers) {
		if !slices.Contains(g.Seats, needed) {
			return fmt.Errorf("there is no seat for a %s", needed)
		}
	}
	return nil
}

func (g *Game) validateBoard() error {
	guessed := map[string]bool{}
	for _, turn := range g.Turns {
		for _, card := range turn.Revealed {
			guessed[card.Word] = true
		}
	}
	colors, distinct := map[Color]int{}, map[string]bool{}
	for _, card := range g.Board {
		colors[card.Color]++
		distinct[card.Word] = true
		if card.Revealed != guessed[card.Word] {
			return errors.New("the revealed cards are not those that were guessed")
		}
	}
	if len(distinct) != BoardSize {
		return fmt.Errorf("the board does not have %d different words", BoardSize)
	}
	if !maps.Equal(colors, map[Color]int{RedCard: g.dealt(Red), BlueCard: g.dealt(Blue), Neutral: neutralCards, Assassin: 1}) {
		return errors.New("the key does not have 9, 8, 7 and 1 cards")
	}
	return nil
}

// validateProgress checks the result and the turn against the board.
func (g *Game) validateProgress() error {
	var decided EndReason
	if g.wordsLeft(Red) == 0 || g.wordsLeft(Blue) == 0 {
		decided = AllWordsFound
	}
	for _, card := range g.Board {
		if card.Revealed && card.Color == Assassin {
			decided = AssassinFound
		}
	}
	won := decided != ""
	if won != (g.Winner != "") || decided != g.EndReason && (won || g.EndReason != TurnLimitReached) {
		return errors.New("the result does not follow from the board")
	}
	if g.Status() == Finished {
		return nil
	}
	due := g.First
	if g.Turn.Number%2 == 0 {
		due = due.Other()
	}
	inOrder := g.Turn.Number >= 1 && g.Turn.Number <= TurnLimit && g.Turn.Team == due
	canGuess := len(g.Turns) > 0 && g.guessesLeft() > 0
	if !inOrder || g.Turn.Phase != CluePhase && !canGuess {
		return errors.New("the turn is not one that can be played")
	}
	return nil
}
