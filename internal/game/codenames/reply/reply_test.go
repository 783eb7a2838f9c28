package reply_test

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/gametable-mcp/gametable/internal/game/codenames/reply"
	"github.com/gametable-mcp/gametable/internal/game/codenames/rules"
	reader "github.com/gametable-mcp/gametable/internal/player/reply"
)

var clues = map[string]error{ // each holds TIDE 2, or is refused
	`{"word":"tide","number":2}`:                                                     nil,
	"```json\n{\n  \"word\": \"Tide\",\n  \"number\": 2.0\n}\n```":                   nil,
	"Two are wet.\n{\"word\":\" tide\",\"number\":\"2\"}\nGood luck {team}!":         nil,
	`First {"word":"sea","number":3}. Too risky. Final: {"word":"tide","number":2}`:  nil,
	`<think>{"word":"sea","number":3} is fatal</think>{"word":"tide","number":2}`:    nil,
	`{"word":"sea", hmm</think>{"Word":"tide","Number":2}`:                           nil,
	`{"word":"tide","number":2,"why":"not {\"word\":\"sea\",\"number\":3}"}`:         nil,
	`{"word":"tide","number":2,"rejected":[{"word":"sea","number":3}]} {"sure":0.9}`: nil,
	`The form is {"word": ..., "number": N}: {"clue":"tide","number":2}`:             nil,
	`[THINK]{"word":"sea","number":3} hits the assassin[/THINK]TIDE 2`:               nil,
	`{"word":"tide","number":2,}`:                                                    nil,
	`{“word”: “tide”, “number”: 2}`:                                                  nil,
	`{'word':'tide','number':2}`:                                                     nil,
	`{"clue":{"word":"tide","number":2}}`:                                            nil,
	`{"word":"tide","number":2} or {"word":"sea","number":3}`:                        reader.ErrSeveral,
	"Clue: TIDE\nNumber: 2":                                                          nil,
	"Clue: TIDE 2\n{\"word\":\"tide\",\"number\":2}":                                 nil,
	"<|channel>thought\n{\"word\":\"sea\",\"number\":3} is fatal.\n<channel|>TIDE 2": nil,
	"My first thought was {\"word\":\"sea\",\"number\":3}.\n\nClue: TIDE 2":          reader.ErrSeveral,
	`{"word":"tide","number":2} beats {"word":"sea","number":3}`:                     reader.ErrSeveral,
	"TIDE 2":              nil,
	"Clue: **tide**, 2.":  nil,
	"tide for 2":          nil,
	"":                    reader.ErrEmpty,
	"<think>hmm</think> ": reader.ErrEmpty,

	`{"word":"tide","number":`:                              reader.ErrCutOff,
	`{"word":"sea","number":3} No: {"word":"ti`:             reader.ErrCutOff,
	`<think>perhaps {"word":"sea","number":3}`:              reader.ErrCutOff,
	`{"word":"sea","number":3} No: {"word":"tide", 2}`:      reply.ErrNoClue,
	`{"word":"tide"}`:                                       reply.ErrNoClue,
	`{"word":["tide"],"number":2}`:                          reply.ErrNoClue,
	`{"word":"tide","number":2.5}`:                          reply.ErrNoClue,
	`{"word":"tide","number":"NaN"}`:                        reply.ErrNoClue,
	`{"word":"tide","number":1e30}`:                         reply.ErrNoClue,
	"I cannot think of one for 2":                           reply.ErrNoClue,
	"TIDE 2" + strings.Repeat(".", reader.MaxLength-5):      reader.ErrTooLong,
	strings.Repeat(`{"a":`, reader.MaxLength/5-1) + "oops.": reader.ErrCutOff,
}

func TestClue(t *testing.T) {
	for text, want := range clues {
		got, err := reply.Clue(text)
		if !errors.Is(err, want) || err == nil && (rules.Canonical(got.Word) != "TIDE" || got.Number != 2) {
			t.Errorf("%.80q: got %v, %v; want error %v", text, got, err, want)
		}
	}
}

var guesses = map[string]struct {
	words string
	err   error
}{
	`{"guesses":["whale","Ship"]}`:               {"WHALE SHIP", nil},
	`{"guesses":"whale"}`:                        {"WHALE", nil},
	`{"guesses":["whale","WHALE"]}`:              {"WHALE", nil},
	`{"guesses":["ship"]} or no: {"guesses":[]}`: {"", reader.ErrSeveral},
	`{"guesses":[]}`:                             {"", nil},
	`{"guesses":"WHALE, SHIP"}`:                  {"WHALE SHIP", nil},
	"The clue is OCEAN.\nI guess WHALE.\n{\"guesses\":[\"whale\",\"ship\"]}": {"WHALE SHIP", nil},
	`{'guesses': ['whale', “ship”,],}`:                                       {"WHALE SHIP", nil},
	"Guesses: WHALE, SHIP":                                                   {"WHALE SHIP", nil},
	`["whale"]`:                                                              {"WHALE", nil},
	`{"guesses":null}`:                                                       {"", reply.ErrNoGuess},
	`{"guesses":[1]}`:                                                        {"", reply.ErrNoGuess},
	`It is not SPIDER.`:                                                      {"", reply.ErrNoGuess},
	`{"guesses":["whale",`:                                                   {"", reader.ErrCutOff},
	"\n":                                                                     {"", reader.ErrEmpty},
}

func TestGuesses(t *testing.T) {
	for text, want := range guesses {
		got, err := reply.Guesses(text)
		if !errors.Is(err, want.err) || rules.Canonical(strings.Join(got, " ")) != want.words {
			t.Errorf("%q: got %q, %v; want %q, %v", text, got, err, want.words, want.err)
		}
	}
}

// FuzzReply checks that whatever is read from a reply is read again from its
// tidy form, and that a model's thinking never changes the answer.
func FuzzReply(f *testing.F) {
	for text := range clues {
		f.Add(text[:min(len(text), 200)])
	}
	for text := range guesses {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if clue, err := reply.Clue(text); err == nil {
			tidy, _ := json.Marshal(clue)
			if again, err := reply.Clue(string(tidy)); err != nil || again.Number != clue.Number || again.Word != clue.Word {
				t.Errorf("%v came back as %v, %v", clue, again, err)
			}
		}
		if len(text) < reader.MaxLength/2 {
			got, err := reply.Guesses("<think>" + text + `</think>{"guesses":["whale"]}`)
			if err != nil || !slices.Equal(got, []string{"whale"}) {
				t.Errorf("thinking changed the answer to %q, %v", got, err)
			}
		}
		if got, err := reply.Guesses(text); err != nil && got != nil {
			t.Errorf("got both %q and %v", got, err)
		}
	})
}
