package bot_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/gametable-mcp/gametable/internal/game/codenames/bot"
	"github.com/gametable-mcp/gametable/internal/game/codenames/lexicon"
	"github.com/gametable-mcp/gametable/internal/game/codenames/rules"
)

func dealt(t testing.TB, opts rules.Options) *rules.Game {
	t.Helper()
	g, err := rules.New(opts)
	must(t, err)
	g.Start(make([]rules.Seat, rules.MinPlayers))
	return g
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func dueView(g *rules.Game) rules.View { return g.View(g.Due()[0], false) }

func play(t testing.TB, g *rules.Game, move rules.Move) {
	t.Helper()
	_, err := g.Play(g.Due()[0], move)
	must(t, err)
}

// redToPlay returns the view of red's spymaster, given the unrevealed cards.
func redToPlay(red, blue, neutral, assassin string) rules.SpymasterView {
	v := rules.SpymasterView{Me: rules.Seat{Team: rules.Red, Role: rules.Spymaster}}
	for i, list := range []string{red, blue, neutral, assassin} {
		for word := range strings.FieldsSeq(list) {
			v.Key[len(v.Cards)] = []rules.Color{rules.RedCard, rules.BlueCard, rules.Neutral, rules.Assassin}[i]
			v.Cards = append(v.Cards, rules.Card{Word: word})
		}
	}
	v.RedLeft, v.BlueLeft = len(strings.Fields(red)), len(strings.Fields(blue))
	return v
}

func bestClue(v rules.SpymasterView) bot.Suggestion {
	return bot.NewSpymaster(lexicon.English()).Suggest(v, 1)[0]
}

func TestTheOperativeOwnsUpToAnUnknownClue(t *testing.T) {
	for word, unknown := range map[string]bool{"OCEAN": false, "ЁЖИК": true} {
		clue := rules.Clue{Word: word, Number: 1}
		view := rules.PublicView{
			Cards: []rules.Card{{Word: "WHALE"}, {Word: "PIANO"}}, RedLeft: 1, BlueLeft: 1,
			Turn:  rules.TurnView{Turn: rules.Turn{Team: rules.Red, Phase: rules.GuessPhase, Clue: clue}},
			Turns: []rules.PastTurn{{Team: rules.Red, Clue: clue}},
		}
		if move := bot.Usual(lexicon.English()).Move(view); move.UnknownClue != unknown {
			t.Errorf("%s: got %+v", word, move)
		}
	}
}

func TestTheSpymasterJoinsWhatBelongsTogether(t *testing.T) {
	best := bestClue(redToPlay("VIOLIN TRUMPET FLUTE CACTUS", "BREAD MOON NURSE", "LADDER BOOT", "SPIDER"))
	if meant := slices.Sorted(slices.Values(best.MeantWords())); !slices.Equal(meant, []string{"FLUTE", "TRUMPET", "VIOLIN"}) {
		t.Errorf("%v is for %v", best.Clue, meant)
	}
}

func TestTheSpymasterKeepsAwayFromTheAssassin(t *testing.T) {
	safe := bestClue(redToPlay("LION TIGER", "BREAD MOON NURSE", "LADDER", "PIANO"))
	wary := bestClue(redToPlay("LION TIGER", "BREAD MOON NURSE", "LADDER", "LEOPARD"))
	l := lexicon.English()
	danger := func(s bot.Suggestion) float64 { return lexicon.Affinity(l.Clue(s.Word), l.Card("LEOPARD")) }
	if safe.Number != 2 || danger(wary) > danger(safe)-2 {
		t.Errorf("beside PIANO the clue is %v (%.1f with LEOPARD), beside LEOPARD %v (%.1f)", safe.Clue, danger(safe), wary.Clue, danger(wary))
	}
}

func TestAClueCountsOnlyCardsThatAreNearerThanEveryWrongOne(t *testing.T) {
	l := lexicon.English()
	for seed := range 8 {
		g := dealt(t, rules.Options{Seed: fmt.Sprint("nearest ", seed)})
		for g.Status() == rules.InProgress {
			view := dueView(g)
			move := bot.Usual(l).Move(view)
			if move.Phase() == rules.CluePhase {
				own := view.(rules.SpymasterView).Hidden(g.Turn.Team.Color())
				nearest := bot.Operative{Lexicon: l}.RankWords(move.Clue, view.Public().Unrevealed())
				nearest = nearest[:slices.IndexFunc(nearest, func(word string) bool { return !slices.Contains(own, word) })]
				if len(move.Meant) != move.Clue.Number || slices.ContainsFunc(move.Meant, func(word string) bool { return !slices.Contains(nearest, word) }) {
					t.Errorf("%v is for %v, and nearest to %v", move.Clue, move.Meant, nearest)
				}
			}
			play(t, g, move)
		}
	}
}

func TestALastDitchClueCountsOnlyCardsThatCanBeFound(t *testing.T) {
	best := bestClue(redToPlay("TAMBOURINE CHALK SALOON HARBOR", "BREAD", "PIANO LADDER", "SPIDER"))
	if best.Number > 2 || best.Gamble {
		t.Errorf("the clue is %v: %s", best.Clue, best.Reason())
	}
}

func TestTheSpymasterGamblesOnlyWhenTheOtherTeamIsOnItsLastCard(t *testing.T) {
	gambles := map[int]int{}
	for seed := range 20 {
		g := dealt(t, rules.Options{Seed: fmt.Sprint("gamble ", seed)})
		v := dueView(g).(rules.SpymasterView)
		v = redToPlay(strings.Join(v.Hidden(rules.RedCard)[:2], " "), v.Hidden(rules.BlueCard)[0], v.Hidden(rules.Neutral)[0], v.Hidden(rules.Assassin)[0])
		for _, v.BlueLeft = range []int{1, 5} {
			if best := bestClue(v); best.Gamble && best.Number == 2 && strings.Contains(best.Reason(), "gamble") {
				gambles[v.BlueLeft]++
			}
		}
	}
	if gambles[1] == 0 || gambles[5] > 0 {
		t.Errorf("gambles, by the other team's cards left: %v", gambles)
	}
}

func TestTheOperativeKnowsNames(t *testing.T) {
	o := bot.Operative{Lexicon: lexicon.English()}
	for clue, want := range map[string]string{"HOGWARTS": "WAND", "WWF": "PANDA", "TESCO": "BUTTER", "VEGAS": "CHIP"} {
		if got := o.RankWords(rules.Clue{Word: clue, Number: 1}, strings.Fields("COSTUME RAVEN WAND PANDA BUTTER CHIP LADDER"))[0]; got != want {
			t.Errorf("for %s it guesses %s, want %s", clue, got, want)
		}
	}
}

func TestCluesNeverRunOut(t *testing.T) {
	v := redToPlay("YOLK", "BREAD", "", "SPIDER")
	for range rules.TurnLimit {
		best := bestClue(v)
		_, err := v.CheckClue(best.Clue)
		must(t, err)
		v.Turns = append(v.Turns, rules.PastTurn{Clue: best.Clue})
	}
}

func TestBotsFinishAnyGameByLegalMoves(t *testing.T) {
	var foreign []string
	for i := range rules.BoardSize {
		foreign = append(foreign, "слово"+string('а'+rune(i)))
	}
	for _, opts := range []rules.Options{{Seed: "a"}, {Seed: "b", Strict: true}, {Seed: "c", Words: foreign}} {
		g := dealt(t, opts)
		for g.Status() == rules.InProgress {
			play(t, g, bot.Usual(lexicon.English()).Move(dueView(g)))
		}
		if g.Winner == "" || opts.Words == nil && g.EndReason != rules.AllWordsFound {
			t.Errorf("game %s ended by %s", opts.Seed, g.EndReason)
		}
	}
}

func TestTheOperativesFirstGuessIgnoresTheKey(t *testing.T) {
	g := dealt(t, rules.Options{Seed: "blind"})
	play(t, g, rules.Move{Clue: rules.Clue{Word: "WATER", Number: 2}})
	first := bot.Usual(lexicon.English()).Move(dueView(g)).Guesses[0]
	for i := range g.Board {
		other := *g
		other.Board = slices.Clone(g.Board)
		j := slices.IndexFunc(g.Board, func(c rules.Card) bool { return c.Word == first })
		other.Board[i].Color, other.Board[j].Color = other.Board[j].Color, other.Board[i].Color
		if got := bot.Usual(lexicon.English()).Move(dueView(&other)).Guesses[0]; got != first {
			t.Fatalf("the first guess is %s, but %s with other colours", first, got)
		}
	}
}

// heard returns red's view of a board after a history such as "red FRUIT 2; APPLE red".
func heard(history string) rules.PublicView {
	v := rules.PublicView{RedLeft: 4, BlueLeft: 4}
	for word := range strings.FieldsSeq("APPLE PEAR VIOLIN WHALE SHARK LADDER BOOT NURSE MOON CASTLE PENCIL SOAP") {
		v.Cards = append(v.Cards, rules.Card{Word: word})
	}
	for event := range strings.SplitSeq(history, "; ") {
		f := strings.Fields(event)
		if len(f) == 3 {
			v.Turn.Turn = rules.Turn{Team: rules.Team(f[0]), Phase: rules.GuessPhase, Clue: rules.Clue{Word: f[1], Number: int(f[2][0] - '0')}}
			v.Turns = append(v.Turns, rules.PastTurn{Team: v.Turn.Team, Clue: v.Turn.Clue})
			continue
		}
		v.Turn.Guesses++
		v.Cards[slices.IndexFunc(v.Cards, func(c rules.Card) bool { return c.Word == f[0] })].Revealed = true
		last := &v.Turns[len(v.Turns)-1]
		last.Revealed = append(last.Revealed, rules.Card{Word: f[0], Color: rules.Color(f[1])})
	}
	return v
}

func TestTheOperative(t *testing.T) {
	for _, c := range []struct{ name, history, want string }{
		{"follows the clue", "red ORCHESTRA 1", "VIOLIN"},
		{"goes on to the number", "red FRUIT 2; APPLE red", "PEAR"},
		{"stops at the number", "red FRUIT 1; APPLE red", ""},
		{"stops short when nothing fits", "red ORCHESTRA 2; VIOLIN red", ""},
		{"returns to an unfinished clue", "red FRUIT 2; APPLE red; blue SHOE 1; BOOT blue; red ORCHESTRA 1; VIOLIN red", "PEAR"},
		{"avoids what the other team's clue means", "blue HARPOON 1; SOAP neutral; red OCEAN 1", "SHARK"},
		{"and the other way round", "blue TEETH 1; SOAP neutral; red OCEAN 1", "WHALE"},
		{"passes on a clue that it can't read", "red XQZZYQ 2", ""},
		{"passes on a clue for nothing", "red FRUIT 0", ""},
	} {
		best, ok := bot.Operative{Lexicon: lexicon.English()}.Guess(heard(c.history))
		if ok != (c.want != "") || ok && best.Word != c.want {
			t.Errorf("%s: got %+v, %v; want %q", c.name, best, ok, c.want)
		}
	}
}

func TestTheOperativeGamblesWhenItMustOrIsAboutToLose(t *testing.T) {
	strict, losing := heard("red XQZZYQ 2"), heard("red ORCHESTRA 2; VIOLIN red")
	strict.Strict, losing.BlueLeft = true, 1
	for _, v := range []rules.PublicView{strict, losing} {
		if _, ok := (bot.Operative{Lexicon: lexicon.English()}).Guess(v); !ok {
			t.Errorf("it passes on %v", v.Turn.Clue)
		}
	}
}

func TestRankWordsKeepsTheCallersWords(t *testing.T) {
	o := bot.Operative{Lexicon: lexicon.English()}
	for _, number := range []int{-1, 0, 1, 3, 50} {
		got := o.RankWords(rules.Clue{Word: "sea", Number: number}, []string{"Pencil", "whale", "Pencil"})
		if want := []string{"whale", "Pencil", "Pencil"}; !reflect.DeepEqual(got, want) {
			t.Errorf("for %d: got %v, want %v", number, got, want)
		}
	}
}

// BenchmarkClue times the first clue of a game, which has the most cards to weigh.
func BenchmarkClue(b *testing.B) {
	var views []rules.SpymasterView
	for seed := range 20 {
		g := dealt(b, rules.Options{Seed: fmt.Sprint(seed)})
		views = append(views, dueView(g).(rules.SpymasterView))
	}
	bestClue(views[0])
	for i := 0; b.Loop(); i++ {
		bestClue(views[i%len(views)])
	}
}
