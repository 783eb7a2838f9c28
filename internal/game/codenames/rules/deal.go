package rules

import (
	"slices"

	"github.com/gametable-mcp/gametable/internal/game/codenames/words"
	"github.com/gametable-mcp/gametable/internal/random"
)

// Start deals the board, and gives the first turn to the team with nine cards. It takes [MinPlayers] to
// [MaxPlayers] wishes, the earliest first, and returns for each seat the index of the wish whose maker takes it.
func (g *Game) Start(wishes []Seat) (order []int, started Event) {
	g.dealBoard() // first, so that a seed gives the same board to any company
	seating := g.bestSeating(wishes)
	order = usualOrder(seating)
	for _, i := range order {
		g.Seats = append(g.Seats, seating[i])
	}
	g.Turn = Turn{Number: 1, Team: g.First, Phase: CluePhase}
	return order, Event{Type: GameStarted, Team: g.First}
}

func (g *Game) dealBoard() {
	g.First = []Team{Red, Blue}[g.Random.IntN(2)]
	key := slices.Concat(
		slices.Repeat([]Color{g.First.Color()}, startingTeamCards),
		slices.Repeat([]Color{g.First.Other().Color()}, secondTeamCards),
		slices.Repeat([]Color{Neutral}, neutralCards),
		[]Color{Assassin},
	)
	random.Shuffle(&g.Random, key)

	deck := g.Words
	if deck == nil {
		deck = words.Deck()
	}
	random.Shuffle(&g.Random, deck)
	for i, color := range key {
		g.Board = append(g.Board, Card{Word: g.Language.Canonical(deck[i]), Color: color})
	}
	g.Words = nil
}
