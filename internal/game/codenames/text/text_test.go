package text_test

import (
	"strings"
	"testing"

	api "github.com/gametable-mcp/gametable/gen/codenamesapi"
	"github.com/gametable-mcp/gametable/internal/game/codenames/rules"
	"github.com/gametable-mcp/gametable/internal/game/codenames/text"
)

var (
	ada = api.Player{PlayerID: "p1", Name: "Ada", PlayerType: "USER", Team: "red", Role: "spymaster"}
	bo  = api.Player{PlayerID: "p2", Name: `Bo "B"`, PlayerType: "LLM", Team: "red", Role: "operative"}

	spymaster, operative = rules.ParseSeat("red spymaster"), rules.ParseSeat("red operative")
)

// guessing is red's first guess but one, on a board of two rows.
func guessing() rules.PublicView {
	v := rules.PublicView{Status: rules.InProgress, RedLeft: 8, BlueLeft: 8}
	for word := range strings.FieldsSeq("WHALE SHIP 猫 MOON LAMP SPIDER CAR BREAD BOOT TREE") {
		v.Cards = append(v.Cards, rules.Card{Word: word})
	}
	v.Cards[0].Revealed, v.Cards[0].Color = true, rules.RedCard
	v.Turn = rules.TurnView{GuessesLeft: 2,
		Turn: rules.Turn{Team: rules.Red, Phase: rules.GuessPhase, Clue: rules.Clue{Word: "OCEAN", Number: 2}, Guesses: 1}}
	v.Turns = []rules.PastTurn{{Team: rules.Red, Clue: v.Turn.Clue, Revealed: v.Cards[:1]}}
	return v
}

func seenByBo(view rules.View) text.Table {
	return text.Table{ID: "g", Version: 7, View: view, Players: []api.Player{ada, bo}, Due: []api.Player{bo}, Me: &bo}
}

func withKey(v rules.PublicView) rules.SpymasterView {
	return rules.SpymasterView{PublicView: v, Me: spymaster, Key: [rules.BoardSize]rules.Color{
		"red", "red", "blue", "blue", "neutral", "assassin", "blue", "blue", "neutral", "red"}}
}

func expect(t *testing.T, got, want string) {
	t.Helper()
	if want = strings.TrimPrefix(want, "\n"); got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func mentions(t *testing.T, got string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in:\n%s", want, got)
		}
	}
}

func TestBoards(t *testing.T) {
	expect(t, text.Grid(withKey(guessing()).Board()), `
| [WHALE] (R) | SHIP (R) | 猫 (B)    | MOON (B) | LAMP (N) |
| SPIDER (X)  | CAR (B)  | BREAD (B) | BOOT (N) | TREE (R) |
[WORD] is revealed. R red, B blue, N neutral, X assassin.`)
	expect(t, seenByBo(guessing()).Board(), `
Unrevealed: SHIP, 猫, MOON, LAMP, SPIDER, CAR, BREAD, BOOT, TREE
Revealed: WHALE (red)`)
	expect(t, seenByBo(withKey(guessing())).Board(), `
Unrevealed red: SHIP, TREE
Unrevealed blue: 猫, MOON, CAR, BREAD
Unrevealed neutral: LAMP, BOOT
Unrevealed assassin: SPIDER
Revealed: WHALE (red)`)
	expect(t, text.Table{View: rules.PublicView{}}.Board(), "")
	mentions(t, text.Unrevealed(guessing()), "Unrevealed: SHIP, 猫")
}

func TestNext(t *testing.T) {
	for want, change := range map[string]func(*rules.PublicView, *text.Table){
		"Your turn: make_guess for OCEAN 2 (2 guesses left), or end_turn.": func(*rules.PublicView, *text.Table) {},

		"(1 guess left)":                            func(v *rules.PublicView, _ *text.Table) { v.Turn.GuessesLeft = 1 },
		"(no cap on guesses).":                      func(v *rules.PublicView, _ *text.Table) { v.Strict, v.Turn.Uncapped, v.Turn.Guesses = true, true, 0 },
		"Your turn: give_clue":                      func(v *rules.PublicView, _ *text.Table) { v.Turn.Phase = rules.CluePhase },
		"(p1) is due. codenames_wa":                 func(v *rules.PublicView, tb *text.Table) { v.Turn.Phase, tb.Due[0] = rules.CluePhase, ada },
		"the seat is vacant":                        func(_ *rules.PublicView, tb *text.Table) { tb.Due = nil },
		"2 more players must join":                  func(v *rules.PublicView, _ *text.Table) { v.Status = rules.Waiting },
		"may call start_game":                       func(v *rules.PublicView, tb *text.Table) { v.Status, tb.Players = rules.Waiting, make([]api.Player, 4) },
		"A draw. create_game":                       func(v *rules.PublicView, tb *text.Table) { v.Status, tb.Result = rules.Finished, "A draw." },
		"The red operative (p2) is due: make_guess": func(_ *rules.PublicView, tb *text.Table) { tb.Me = nil },
		"codenames_play_turn":                       func(_ *rules.PublicView, tb *text.Table) { tb.Me = nil },
	} {
		v, tb := guessing(), seenByBo(nil)
		change(&v, &tb)
		tb.View = v
		mentions(t, tb.Next(), want)
	}
}

func TestVerdicts(t *testing.T) {
	mentions(t, text.Verdict(rules.Blue, rules.AllWordsFound), "blue team wins: all its")
	mentions(t, text.Verdict(rules.Blue, rules.AssassinFound), "red revealed the assassin")
	mentions(t, text.Verdict("", rules.TurnLimitReached), "limit of 100 turns")
}

func TestHeadingAndPlayers(t *testing.T) {
	v := guessing()
	v.Strict, v.Seeded = true, true
	expect(t, seenByBo(v).Heading(),
		`Codenames game g, version 7: in_progress. Words left: red 8, blue 8. Strict rules. The creator chose the seed. You are p2 "Bo \"B\"" (LLM, red operative).`)
	expect(t, text.Players([]api.Player{ada, {PlayerID: "p3", Name: "Cy", PlayerType: "LLM"}}), `Players: p1 "Ada" (USER, red spymaster); p3 "Cy" (LLM).`)
	expect(t, text.Players(nil)+text.Moved(nil, false)+text.Table{}.Events("None", nil), "Players: none.")
	mentions(t, text.Moved([]api.Player{ada}, false), `gave way: p1 "Ada"`)
	mentions(t, text.Moved([]api.Player{ada}, true), "gave way: Ada is a ")
}

func TestEvents(t *testing.T) {
	events := []api.Event{
		{Type: "start", Team: "red"},
		{Type: "clue", Team: "red", Word: "OCEAN", Number: new(2)},
		{Type: "guess", Team: "red", Word: "WHALE", Color: "red"},
	}
	for _, kind := range []api.EventType{"pass", "leave", "join", "token_reissued", "resign", "end"} {
		events = append(events, api.Event{Type: kind, Team: "red", PlayerID: "p1", PlayerName: "Ada"})
	}
	expect(t, text.Table{Result: "The blue team wins."}.Events("History", events), `
History:
- the cards are dealt; red starts
- red clue: OCEAN 2
- red guessed WHALE: red, correct
- red passed
- p1 "Ada" left the red team
- p1 "Ada" took the vacant red seat
- p1 "Ada" was given a new token
- p1 "Ada" resigned for red
- The blue team wins.`)
}

func TestBots(t *testing.T) {
	bot := api.Player{PlayerID: "p3", Name: "Cog", PlayerType: "LLM", Bot: true}
	expect(t, text.Player(bot), `p3 "Cog" (bot)`)
	expect(t, text.Table{}.Events("History", []api.Event{
		{Type: "clue", Team: "red", Word: "OCEAN", Number: new(2), Bot: true, Meant: []string{"WHALE", "SHIP"}},
		{Type: "hint", PlayerID: "p1", PlayerName: "Ada"},
		{Type: "pass", Team: "red", Bot: true},
	}), `
History:
- red clue: OCEAN 2 (by bot, for WHALE, SHIP)
- p1 "Ada" took a hint
- red passed (by bot)`)
	mentions(t, text.Table{View: guessing(), Due: []api.Player{bot}}.Next(), "(p3) is due, a bot")
	mentions(t, text.UnknownWords(strings.Fields(strings.Repeat("猫 ", 27)), false), "lack 27 of the words", "猫 and 2 more.")
	expect(t, text.UnknownWords(nil, false), "")
}

func TestQuestions(t *testing.T) {
	v := guessing()
	mentions(t, text.ClueForm("Ada", withKey(v)), "Your words: SHIP, TREE", "Assassin: SPIDER", "SPIDER (X)", "red clue: OCEAN 2")
	mentions(t, text.GuessForm("Bo", rules.OperativeView{PublicView: v, Me: operative}), "OCEAN 2 (2 guesses left)", "guessed WHALE")
	mentions(t, text.GuessInstruction(rules.OperativeView{PublicView: v, Me: operative}), "at most 2", "An empty list passes.")
	v.Strict, v.Turn.Guesses = true, 0
	mentions(t, text.GuessInstruction(rules.OperativeView{PublicView: v, Me: operative}), "at least one")
	mentions(t, text.ClueInstruction(withKey(v)), "red team's clue", "A number of 0")
	mentions(t, text.Again("Too long.", "Which?"), "Too long.\n\nWhich?")
	expect(t, text.Again("", "Which?"), "Which?")
	mentions(t, text.HostPrompt("me\nand Bo", "space", true), `"me\nand Bo"`, `"space"`)
	mentions(t, text.JoinPrompt("g", spymaster, true), `game "g"`, "asking to be red spymaster")
}
