package codenames

import (
	"context"

	"github.com/gametable-mcp/gametable/internal/arena"
	"github.com/gametable-mcp/gametable/internal/game/codenames/rules"
)

var contest = arena.Contest[rules.Game, rules.View, rules.Move]{Roles: []string{"spymaster", "operative"}, Measure: measure, Draw: draw}

// draw shows the key, so that a clue can be judged.
func draw(g *rules.Game) arena.Board {
	tones := map[rules.Color]arena.Tone{rules.Red.Color(): arena.Red, rules.Blue.Color(): arena.Blue, rules.Assassin: arena.Dark}
	board := arena.Board{Columns: 5}
	for _, card := range g.Board {
		board.Cells = append(board.Cells, arena.Cell{Text: card.Word, Tone: tones[card.Color], Spent: card.Revealed})
	}
	return board
}

// measure counts the words of its own that a team found for each clue, and the assassins that it met.
func measure(_ context.Context, g *rules.Game) (sides [2][]arena.Measure, _ error) {
	for side, team := range []rules.Team{rules.Red, rules.Blue} {
		words, assassins := arena.Measure{Name: "words_per_clue"}, arena.Measure{Name: "assassins"}
		for _, turn := range g.Turns {
			if turn.Team != team {
				continue
			}
			words.Per++
			for _, card := range turn.Revealed {
				switch card.Color {
				case team.Color():
					words.Sum++
				case rules.Assassin:
					assassins.Sum++
				}
			}
		}
		sides[side] = []arena.Measure{words, assassins}
	}
	return sides, nil
}
