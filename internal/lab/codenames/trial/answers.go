package trial

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/gametable-mcp/gametable/internal/game/codenames/rules"
)

// Marks count how a reader did with the spymaster's clues.
type Marks struct {
	Clues, Singles, Gambles, Misleading int
	// Found counts the team's cards up to the first wrong one. Misses includes the Assassins.
	Found, Misses, Assassins int
}

// Mark scores answers such as "7: WHALE SHIP", a line each. Every question must have one.
func Mark(questions []Question, answers string) (m Marks, _ error) {
	guesses := make([][]string, len(questions))
	for line := range strings.Lines(strings.ToUpper(answers)) {
		fields := strings.FieldsFunc(line, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
		if len(fields) == 0 {
			continue
		}
		number, err := strconv.Atoi(fields[0])
		if err != nil || number < 1 || number > len(questions) {
			return m, fmt.Errorf("%q does not start with the number of a question, 1 to %d", strings.TrimSpace(line), len(questions))
		}
		if guesses[number-1] != nil {
			return m, fmt.Errorf("question %d is answered twice", number)
		}
		guesses[number-1] = fields[1:]
	}
	for i, q := range questions {
		if err := q.check(guesses[i]); err != nil {
			return m, fmt.Errorf("question %d: %w", i+1, err)
		}
		m.add(q, guesses[i])
	}
	return m, nil
}

func (q Question) check(guesses []string) error {
	if len(guesses) < 1 || len(guesses) > q.Clue.Number {
		return fmt.Errorf("it has %d guesses, and takes 1 to %d", len(guesses), q.Clue.Number)
	}
	for i, word := range guesses {
		if q.colorOf(word) == "" || slices.Contains(guesses[:i], word) {
			return fmt.Errorf("%s is not among its cards, or is guessed twice", word)
		}
	}
	return nil
}

func (m *Marks) add(q Question, guesses []string) {
	m.Clues++
	m.Singles += count(q.Clue.Number == 1)
	m.Gambles += count(q.Gamble)
	m.Misleading += count(q.Misleads)
	for _, word := range guesses {
		if color := q.colorOf(word); color != q.Team.Color() {
			m.Misses++
			m.Assassins += count(color == rules.Assassin)
			return
		}
		m.Found++
	}
}

func count(happened bool) int {
	if happened {
		return 1
	}
	return 0
}

func (m Marks) String() string {
	return fmt.Sprintf(`%d clues, of which %d are gambles
own cards found for a clue: %.2f
clues for one card: %s
turns that end on a wrong card: %s; on the assassin: %s
clues whose nearest card, by the bot's own ranking, is a wrong one: %d`,
		m.Clues, m.Gambles, float64(m.Found)/float64(max(m.Clues, 1)), percent(m.Singles, m.Clues),
		percent(m.Misses, m.Clues), percent(m.Assassins, m.Clues), m.Misleading)
}
