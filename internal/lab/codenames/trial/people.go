// Package trial measures the built-in Codenames players: the operative against
// clues that people gave, and the spymaster with a reader who sees only the board
// and the clue. It touches only the readers it is given, and only the lab imports it.
package trial

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/gametable-mcp/gametable/internal/game/codenames/bot"
	"github.com/gametable-mcp/gametable/internal/game/codenames/rules"
)

// A Puzzle is a clue and the words to choose among.
type Puzzle struct {
	Clue    string   `json:"clue"`
	Number  int      `json:"number"`
	Words   []string `json:"words"`
	Targets []string `json:"targets"` // what the giver meant, if that is known
	Source  string   `json:"source"`
}

// EachPuzzle reads a puzzle from each line of r that is not blank.
func EachPuzzle(r io.Reader, use func(Puzzle) error) error {
	lines := bufio.NewScanner(r)
	lines.Buffer(nil, 1<<20)
	for number := 1; lines.Scan(); number++ {
		line := bytes.TrimSpace(bytes.TrimPrefix(lines.Bytes(), []byte("\ufeff")))
		if len(line) == 0 {
			continue
		}
		var p Puzzle
		err := json.Unmarshal(line, &p)
		if err == nil && p.Words == nil {
			err = errors.New("it has no words")
		}
		if err != nil {
			return fmt.Errorf(`line %d is not like {"clue": "pet", "number": 1, "words": ["cat", "moon"]}: %w`, number, err)
		}
		if err := use(p); err != nil {
			return err
		}
	}
	return lines.Err()
}

// Rank returns the puzzle's words in the order in which o would guess them.
func (p Puzzle) Rank(o bot.Operative) []string {
	return o.RankWords(rules.Clue{Word: p.Clue, Number: p.Number}, p.Words)
}

// A Score counts how often a guesser found what people meant.
type Score struct {
	Clues, FirstHits int
	// Guesses is as many for each clue as it has targets.
	Guesses, Hits int
}

// Add counts one puzzle, given its words in the order guessed.
func (s *Score) Add(p Puzzle, ranked []string) {
	s.Clues++
	s.Guesses += len(p.Targets)
	for i, word := range ranked[:min(len(p.Targets), len(ranked))] {
		if slices.Contains(p.Targets, word) {
			s.Hits++
			if i == 0 {
				s.FirstHits++
			}
		}
	}
}

func (s Score) String() string {
	return fmt.Sprintf("%d clues: first guess intended %s, all guesses %s", s.Clues, percent(s.FirstHits, s.Clues), percent(s.Hits, s.Guesses))
}

func percent(part, whole int) string {
	return fmt.Sprintf("%.1f%%", 100*float64(part)/float64(max(whole, 1)))
}
