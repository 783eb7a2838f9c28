package rules_test

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/gametable-mcp/gametable/internal/game/codenames/rules"
)

// The four seats of every test table.
const (
	redMaster = iota + 1
	redGuesser
	bluMaster
	bluGuesser
)

// The test board: a word, then the first letter of its colour.
const drawnBoard = `
	APPLE:r    TREE:r   WHALE:r  SHIP:r   SNOW:r
	RAY:r      PIANO:r  TIGER:r  CASTLE:r CAR:b
	FOOTBALL:b MOON:b   BREAD:b  NURSE:b  CLOCK:b
	RIVER:b    MOUSE:b  LAMP:n   CHAIR:n  CLOUD:n
	PENCIL:n   BOOT:n   CANDLE:n LADDER:n SPIDER:a`

type table struct {
	*rules.Game
	t *testing.T
}

func lobby(t *testing.T, opts rules.Options) table {
	t.Helper()
	g, err := rules.New(opts)
	tb := table{g, t}
	tb.must(err)
	return tb
}

func dealt(t *testing.T, opts rules.Options, wishes string) table {
	t.Helper()
	tb := lobby(t, opts)
	tb.Start(seats(wishes))
	tb.must(nil)
	return tb
}

func seat(text string) rules.Seat {
	team, role, _ := strings.Cut(text, "/")
	return rules.Seat{Team: rules.Team(team), Role: rules.Role(role)}
}

func seats(text string) (all []rules.Seat) {
	for s := range strings.FieldsSeq(text) {
		all = append(all, seat(s))
	}
	return all
}

// redToPlay returns a game on the test board in which red is to give a clue.
func redToPlay(t *testing.T, opts rules.Options) table {
	t.Helper()
	tb := dealt(t, opts, "/ / / /")
	colors := map[string]rules.Color{"r": rules.RedCard, "b": rules.BlueCard, "n": rules.Neutral, "a": rules.Assassin}
	for i, cell := range strings.Fields(drawnBoard) {
		word, color, _ := strings.Cut(cell, ":")
		tb.Board[i] = rules.Card{Word: word, Color: colors[color]}
	}
	tb.First, tb.Turn.Team = rules.Red, rules.Red
	return tb
}

func (tb table) clue(seat int, clue rules.Clue) error {
	return second(tb.Play(seat, rules.Move{Clue: clue}))
}

func (tb table) guess(seat int, words ...string) error {
	return second(tb.Play(seat, rules.Move{Guesses: words}))
}

func (tb table) pass(seat int) error { return second(tb.Play(seat, rules.Move{Pass: true})) }

func (tb table) point(seat int, words ...string) error {
	return second(tb.Play(seat, rules.Move{Point: true, Guesses: words}))
}

func (tb table) clone() *rules.Game {
	var g rules.Game
	tb.must(json.Unmarshal([]byte(encode(tb.Game)), &g))
	return &g
}

// seatWishes starts a game, and returns the indexes of the wishes that gave way.
func (tb table) seatWishes(wishes []rules.Seat) (moved []int) {
	order, _ := tb.Start(wishes)
	tb.must(nil)
	for i, wish := range order {
		if !tb.Seats[i].Grants(wishes[wish]) {
			moved = append(moved, wish)
		}
	}
	slices.Sort(moved)
	return moved
}

func (tb table) must(err error) {
	tb.t.Helper()
	if err != nil {
		tb.t.Fatal(err)
	}
	if err := tb.Validate(); err != nil {
		tb.t.Fatal(err)
	}
}

// play gives a clue for whoever is due, and makes the guesses.
func (tb table) play(word string, number int, guesses ...string) {
	tb.t.Helper()
	tb.must(tb.clue(tb.due(), rules.Clue{Word: word, Number: number}))
	for _, guess := range guesses {
		tb.must(tb.guess(tb.due(), guess))
	}
}

func (tb table) due() int { return tb.Due()[0] }

// refuses checks that an action is refused for the reason and changes nothing.
func (tb table) refuses(reason rules.Reason, action func() error) {
	tb.t.Helper()
	before := encode(tb.Game)
	if err := action(); !errors.Is(err, reason) {
		tb.t.Errorf("got %v, want a refusal for %v", err, reason)
	}
	if encode(tb.Game) != before {
		tb.t.Errorf("a refusal for %v changed the game", reason)
	}
}

func encode(v any) string {
	data, err := json.Marshal(v)
	if err != nil {
		panic(err)
	}
	return string(data)
}

func second[T any](_ T, err error) error { return err }
