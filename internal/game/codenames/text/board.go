package text

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	api "github.com/gametable-mcp/gametable/gen/codenamesapi"
	"github.com/gametable-mcp/gametable/internal/game/codenames/rules"
)

const columns = 5

var colors = []rules.Color{rules.RedCard, rules.BlueCard, rules.Neutral, rules.Assassin}

var marks = map[rules.Color]string{rules.RedCard: " (R)", rules.BlueCard: " (B)", rules.Neutral: " (N)", rules.Assassin: " (X)"}

// Grid draws the cards five by five for a fixed-width font. Before the deal
// there is nothing to draw.
func Grid(cards []rules.Card) string {
	var widths [columns]int
	cells := make([]string, len(cards))
	for i, card := range cards {
		cells[i] = card.Word
		if card.Revealed {
			cells[i] = "[" + card.Word + "]"
		}
		cells[i] += marks[card.Color]
		widths[i%columns] = max(widths[i%columns], uniseg.StringWidth(cells[i]))
	}
	var grid strings.Builder
	for i, cell := range cells {
		fmt.Fprintf(&grid, "| %s%s ", cell, strings.Repeat(" ", widths[i%columns]-uniseg.StringWidth(cell)))
		if i%columns == columns-1 {
			grid.WriteString("|\n")
		}
	}
	return strings.TrimSpace(grid.String() + legend(cards))
}

// legend explains the marks that are on the cards.
func legend(cards []rules.Card) string {
	var used []string
	for _, color := range colors {
		if slices.ContainsFunc(cards, func(c rules.Card) bool { return c.Color == color }) {
			used = append(used, strings.Trim(marks[color], " ()")+" "+string(color))
		}
	}
	if used == nil {
		return ""
	}
	return "[WORD] is revealed. " + strings.Join(used, ", ") + "."
}

// Drawn reports whether the viewer gets the board as a grid: all but models do.
func (t Table) Drawn() bool { return t.Me == nil || t.Me.PlayerType != api.PlayerTypeLLM }

// Board shows all that the viewer knows of the cards: drawn for a person, and as lists for a model.
func (t Table) Board() string {
	cards := t.View.Board()
	switch {
	case len(cards) == 0:
		return ""
	case t.Drawn():
		return fencedGrid(cards)
	}
	return Lists(cards)
}

func fencedGrid(cards []rules.Card) string { return "```\n" + Grid(cards) + "\n```" }

// Lists shows cards as lists of words, by what is known of them.
func Lists(cards []rules.Card) string {
	var revealed []string
	for _, card := range cards {
		if card.Revealed {
			revealed = append(revealed, fmt.Sprintf("%s (%s)", card.Word, card.Color))
		}
	}
	return Lines(hidden(cards), list("Revealed", revealed))
}

// Unrevealed lists the words that can be guessed, without colours.
func Unrevealed(v rules.PublicView) string { return list("Unrevealed", v.Unrevealed()) }

// hidden lists the unrevealed words, by colour where that is known.
func hidden(cards []rules.Card) string {
	byColor := map[rules.Color][]string{}
	for _, card := range cards {
		if !card.Revealed {
			byColor[card.Color] = append(byColor[card.Color], card.Word)
		}
	}
	lines := []string{list("Unrevealed", byColor[""])}
	for _, color := range colors {
		lines = append(lines, list("Unrevealed "+string(color), byColor[color]))
	}
	return Lines(lines...)
}

func list(title string, items []string) string {
	if len(items) == 0 {
		return ""
	}
	return title + ": " + strings.Join(items, ", ")
}
