// Package reply makes a clue or guesses of the answer that a model's reply
// chose. Nothing else of the reply is kept, so a spymaster's reasoning reaches nobody.
package reply

import (
	"encoding/json"
	"errors"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/gametable-mcp/gametable/internal/game/codenames/rules"
	reader "github.com/gametable-mcp/gametable/internal/player/reply"
)

// The errors are addressed to the model, which is asked again.
const (
	ErrNoClue  reader.Unreadable = `The reply held no clue of the form {"word": "...", "number": N}, with N a whole number.`
	ErrNoGuess reader.Unreadable = `The reply held no guesses of the form {"guesses": ["...", "..."]}.`
)

var spokenClue = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^(\pL[\pL\pM'-]*)[\s*",:(]+(?:for\s+)?(\d{1,2})\)?$`)
})

// Clue returns the clue in a reply: a JSON object, or a bare "OCEAN 2". Words keep
// their case, since their capitals depend on the board's language.
func Clue(text string) (rules.Clue, error) {
	clue, err := reader.Form[rules.Clue]{Keys: []string{"word", "clue", "number"}, Meaning: clueOf}.Read(text)
	if errors.Is(err, reader.ErrNone) {
		err = ErrNoClue
	}
	return clue, err
}

func clueOf(answer reader.Answer) (rules.Clue, error) {
	word, _ := answer.Text("word", "clue")
	digits := strings.Trim(string(answer.Fields["number"]), `" `)
	if spoken := spokenClue().FindStringSubmatch(answer.Phrase); spoken != nil {
		word, digits = spoken[1], spoken[2]
	}
	number, err := strconv.ParseFloat(digits, 64)
	if err != nil || word == "" || number != math.Trunc(number) || math.Abs(number) > math.MaxInt32 {
		return rules.Clue{}, ErrNoClue
	}
	return rules.Clue{Word: strings.TrimSpace(word), Number: int(number)}, nil
}

// Guesses returns the words in a reply, in its order and without repeats.
// None is a pass.
func Guesses(text string) ([]string, error) {
	guesses, err := reader.Form[[]string]{Keys: []string{"guesses", "guess"}, Meaning: guessesOf}.Read(text)
	if errors.Is(err, reader.ErrNone) {
		err = ErrNoGuess
	}
	return guesses, err
}

func guessesOf(answer reader.Answer) ([]string, error) {
	given := listed(answer)
	if given == nil || len(given) > 2*rules.BoardSize {
		return nil, ErrNoGuess
	}
	var guesses []string
	for _, word := range given {
		if !slices.ContainsFunc(guesses, func(g string) bool { return strings.EqualFold(g, strings.TrimSpace(word)) }) {
			guesses = append(guesses, strings.TrimSpace(word))
		}
	}
	return guesses, nil
}

// listed returns an answer's words, or nil. Prose counts if it is single words between commas.
func listed(answer reader.Answer) (words []string) {
	if joined, ok := answer.Text("guesses", "guess"); ok {
		return strings.Split(joined, ",")
	}
	for _, list := range [][]byte{answer.Fields["guesses"], answer.Fields["guess"], []byte(answer.Phrase)} {
		var decoded []string
		if json.Unmarshal(list, &decoded) == nil {
			return decoded
		}
	}
	if answer.Phrase == rules.PassWord {
		return []string{}
	}
	for word := range strings.SplitSeq(answer.Phrase, ",") {
		if word = strings.Trim(word, ` []'"`); len(strings.Fields(word)) != 1 {
			return nil
		}
		words = append(words, word)
	}
	return words
}
