package rules_test

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"testing"

	"github.com/gametable-mcp/gametable/internal/game/codenames/rules"
	"github.com/gametable-mcp/gametable/internal/random"
)

// TestRandomGames plays legal and illegal moves at random. After each, the
// invariants hold, the state survives the store, and dealing the hidden colours
// again changes nothing for anyone but the spymasters.
func TestRandomGames(t *testing.T) {
	games := 40
	if testing.Short() {
		games = 8
	}
	endings := map[rules.EndReason]bool{}
	for n := range games {
		seed := fmt.Sprint("game ", n)
		dice := random.New(seed + " moves")
		tb := lobby(t, rules.Options{Seed: seed, Strict: n%2 == 1})
		tb.Start(make([]rules.Seat, rules.MinPlayers+n%5))
		checkTeams(t, tb.Seats)
		for tb.Status() == rules.InProgress {
			twin := redeal(tb, &dice)
			checkSecrecy(t, tb.Game, twin)
			seat, move := randomMove(tb.Game, &dice)
			before := tb.clone()
			err, twinErr := second(tb.Play(seat, move)), second(twin.Play(seat, move))
			if !reflect.DeepEqual(err, twinErr) {
				t.Fatalf("%s: a refusal depends on the key: %v, or %v", seed, err, twinErr)
			}
			var refusal *rules.Refusal
			if err != nil && (!errors.As(err, &refusal) || !reflect.DeepEqual(before, tb.Game)) {
				t.Fatalf("%s: %v is no refusal, or changed the game", seed, err)
			}
			if !reflect.DeepEqual(tb.clone(), tb.Game) {
				t.Fatalf("%s: saving and loading changed the game", seed)
			}
		}
		if !slices.Equal(tb.Public().Board(), tb.Board) {
			t.Fatalf("%s: the key is not shown at the end", seed)
		}
		endings[tb.EndReason] = true
	}
	if !endings[rules.AllWordsFound] || !endings[rules.AssassinFound] {
		t.Errorf("the games ended only by %v", endings)
	}
}

func checkTeams(t *testing.T, seats []rules.Seat) {
	t.Helper()
	count := map[rules.Seat]int{}
	for _, s := range seats {
		count[s]++
	}
	gap := count[seat("red/operative")] - count[seat("blue/operative")]
	if len(count) != 4 || count[seat("red/spymaster")] != 1 || count[seat("blue/spymaster")] != 1 || gap*gap > 1 {
		t.Fatalf("uneven teams: %v", count)
	}
}

// redeal returns g with the colours of its unrevealed cards shuffled.
func redeal(g table, dice *random.Source) *rules.Game {
	twin := g.clone()
	twin.Random = random.New("another")
	var colors []rules.Color
	for _, card := range g.Board {
		if !card.Revealed {
			colors = append(colors, card.Color)
		}
	}
	random.Shuffle(dice, colors)
	for i, card := range twin.Board {
		if !card.Revealed {
			twin.Board[i].Color, colors = colors[0], colors[1:]
		}
	}
	return twin
}

func checkSecrecy(t *testing.T, g, twin *rules.Game) {
	t.Helper()
	for number := range len(g.Seats) + 1 {
		p, view := g.Seat(number), g.View(number, false)
		if viewer, seated := view.Viewer(); viewer != p || seated != (number != 0) {
			t.Fatalf("%+v got the view of %+v", p, viewer)
		}
		if p.Role != rules.Spymaster {
			if !reflect.DeepEqual(view, twin.View(number, false)) {
				t.Fatalf("the view of %+v depends on the key", p)
			}
		} else if !slices.Equal(view.Board(), g.Board) || len(view.(rules.SpymasterView).Hidden(p.Team.Color())) != view.Public().WordsLeft(p.Team) {
			t.Fatalf("%+v does not see the key", p)
		}
	}
}

// randomMove returns a move that is mostly, but not always, by the right player.
func randomMove(g *rules.Game, dice *random.Source) (int, rules.Move) {
	due := g.Due()
	id := due[dice.IntN(len(due))]
	if dice.IntN(8) == 0 {
		id = 1 + dice.IntN(len(g.Seats))
	}
	card := g.Board[dice.IntN(rules.BoardSize)]
	for tries := 0; tries < 2 && card.Color != g.Turn.Team.Color(); tries++ {
		card = g.Board[dice.IntN(rules.BoardSize)]
	}
	clue := rules.Clue{Word: nonsense(dice.IntN(200)), Number: dice.IntN(12) - 1}
	switch roll := dice.IntN(10); {
	case roll == 0:
		return id, rules.Move{Pass: true}
	case roll == 1:
		clue.Word = card.Word
	case g.Turn.Phase == rules.GuessPhase:
		return id, rules.Move{Guesses: []string{card.Word}}
	}
	return id, rules.Move{Clue: clue}
}
