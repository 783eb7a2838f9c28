package rules_test

import (
	"encoding/json"
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/gametable-mcp/gametable/internal/game/dominion/dominiontest"
	"github.com/gametable-mcp/gametable/internal/game/dominion/options"
	"github.com/gametable-mcp/gametable/internal/game/dominion/rules"
	"github.com/gametable-mcp/gametable/internal/random"
)

// The cards' scenarios are in features/dominion.

func wantRefusal(t *testing.T, err error, reason rules.Reason, text string) {
	t.Helper()
	var refusal *rules.Error
	if !errors.As(err, &refusal) || refusal.Reason != reason || !strings.Contains(err.Error(), text) {
		t.Errorf("got %#v, want %s with %q", err, reason, text)
	}
}

func TestEditionsHaveTheirCards(t *testing.T) {
	first, second := rules.First.KingdomCards(), rules.Second.KingdomCards()
	if first.Len() != 25 || second.Len() != 26 || rules.Mixed.KingdomCards() != first|second {
		t.Errorf("1E has %d cards and 2E %d", first.Len(), second.Len())
	}
	if got, want := (second &^ first).String(), "Harbinger, Merchant, Vassal, Poacher, Bandit, Sentry, Artisan"; got != want {
		t.Errorf("2E added %s, want %s", got, want)
	}
}

func TestBadSetupsAreRefused(t *testing.T) {
	for text, setup := range map[string]rules.Setup{
		"1 to 4 players, not 5":     {Edition: rules.Mixed, Players: 5},
		`no edition "3E"`:           {Edition: rules.ParseEdition("3E"), Players: 2},
		"Not kingdom cards: Gold":   {Edition: rules.Mixed, Players: 2, Kingdom: rules.SetOf(rules.Gold)},
		"Not in edition 2E: Thief":  {Edition: rules.ParseEdition("2e"), Players: 2, Kingdom: rules.SetOf(rules.Thief, rules.Moat)},
		"holds 10 cards, not 25: C": {Edition: rules.Mixed, Players: 2, Kingdom: rules.First.KingdomCards()},
	} {
		_, _, err := rules.New(setup, random.New("x"))
		wantRefusal(t, err, rules.InvalidSetup, text)
	}
}

func TestAFullKingdomIsTakenAsGiven(t *testing.T) {
	const kingdom = "Cellar, Moat, Village, Workshop, Militia, Remodel, Smithy, Throne Room, Market, Mine"
	if got := dominiontest.Deal(rules.First, 2, kingdom).View(0).Kingdom().String(); got != kingdom {
		t.Errorf("got %s", got)
	}
}

func TestCardsDescribeThemselves(t *testing.T) {
	for _, c := range []struct{ got, want string }{
		{rules.Market.Text(rules.First), "+1 card, +1 action, +1 buy, +1 coin."},
		{rules.Militia.Text(rules.First), "+2 coins. Opponents cut their hands to three cards."},
		{rules.Mine.Text(rules.Second), rules.Mine.Text(rules.Mixed) + " You can decline."},
		{strings.Join(rules.Moat.Types().Names(), "-"), "Action-Reaction"},
	} {
		if c.got != c.want {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}

func TestParseCard(t *testing.T) {
	for name, want := range map[string]rules.Card{
		"throne_room": rules.ThroneRoom, "COUNCILROOM": rules.CouncilRoom, "Coppers": rules.Copper,
		"duchies": rules.Duchy, "Witches": rules.Witch, "garden": rules.Gardens,
	} {
		if got, err := rules.ParseCard(name); got != want {
			t.Errorf("%q is %v (%v), want %v", name, got, err, want)
		}
	}
	for name, hint := range map[string]string{
		"Provnce": "Did you mean Province?", "lab": "Did you mean Laboratory?", "Platinum": "The cards are Copper, ", "": "The cards are",
	} {
		_, err := rules.ParseCard(name)
		wantRefusal(t, err, rules.UnknownCard, hint)
	}
}

func TestIllegalMovesSayWhyAndChangeNothing(t *testing.T) {
	const kingdom = "Cellar, Chapel, Chancellor, Village, Workshop, Remodel, Smithy, Throne Room, Festival, Mine"
	for _, c := range []struct {
		hand, moves string
		reason      rules.Reason
		text        string
	}{
		{"Copper", "play Smithy", rules.IllegalMove, "no Smithy in hand"},
		{"Estate", "play Estate", rules.IllegalMove, "Estate cannot be played"},
		{"2 Smithy", "play Smithy; play Smithy", rules.IllegalMove, "no actions left"},
		{"Smithy, Copper", "play Copper; play Smithy", rules.IllegalMove, "action phase is over"},
		{"2 Copper", "play Copper; buy Copper; play Copper", rules.IllegalMove, "after a buy"},
		{"2 Copper", "play Copper; buy Copper; play all", rules.IllegalMove, "after a buy"},
		{"Estate", "play all", rules.IllegalMove, "no treasures"},
		{"4 Copper", "buy Gold", rules.IllegalMove, "Gold costs 6 and you have 4 coins"},
		{"4 Copper", "play Copper; buy Silver", rules.IllegalMove, "have 1 coin to spend. You still hold treasures"},
		{"2 Gold", "buy Silver; buy Silver", rules.IllegalMove, "no buys left"},
		{"2 Gold", "buy Witch", rules.IllegalMove, "Witch is not in this game's supply"},
		{"2 Gold", "buy Village", rules.IllegalMove, "The Village pile is empty"},
		{"Workshop", "play Workshop; gain Village", rules.InvalidChoice, "The Village pile is empty"},
		{"Workshop", "play Workshop; gain Gold", rules.InvalidChoice, "Gold costs 6, and Workshop allows at most 4"},
		{"Workshop", "play Workshop; gain", rules.InvalidChoice, "exactly 1 card here, not 0"},
		{"Mine, Copper", "play Mine; trash Copper; gain Estate", rules.InvalidChoice, "Estate cannot be chosen for Mine, only Copper, Silver"},
		{"Chapel, 5 Copper", "play Chapel; trash 5 Copper", rules.InvalidChoice, "at most 4 cards, not 5"},
		{"Cellar, Copper", "play Cellar; discard 2 Copper", rules.InvalidChoice, "only 1 Copper"},
	} {
		g := dominiontest.Deal(rules.First, 2, kingdom)
		g.Supply.Remove(rules.Village, 10)
		dominiontest.Lay(g, 0, c.hand, "5 Estate", "")
		var err error
		var before string
		for command := range strings.SplitSeq(c.moves, "; ") {
			move, parseErr := options.Parse(g.View(0), command)
			if err != nil || parseErr != nil {
				t.Fatalf("%s: failed early: %v", c.moves, errors.Join(err, parseErr))
			}
			before = marshal(t, g)
			_, err = g.Apply(0, move)
		}
		wantRefusal(t, err, c.reason, c.text)
		if marshal(t, g) != before {
			t.Errorf("%s changed the game", c.moves)
		}
	}
}

func TestMovesOfTheWrongShapeAreRefused(t *testing.T) {
	answer := rules.Move{Kind: rules.Answer}
	for _, c := range []struct {
		play   rules.Card
		move   rules.Move
		reason rules.Reason
		text   string
	}{
		{rules.Copper, answer, rules.IllegalMove, "No card is waiting"},
		{rules.Chapel, rules.Move{Kind: rules.EndTurn}, rules.ChoicePending, "Chapel is waiting"},
		{rules.Chapel, rules.Move{Kind: rules.Answer, Yes: true}, rules.InvalidChoice, "takes cards"},
		{rules.Chancellor, rules.Move{Kind: rules.Answer, Cards: rules.PileOf(rules.Copper)}, rules.InvalidChoice, "yes or no"},
		{rules.ThroneRoom, rules.Move{Kind: rules.Answer, Cards: rules.PileOf(rules.Smithy)}, rules.InvalidChoice, "You have no Smithy"},
	} {
		g := dominiontest.Deal(rules.Second, 2, "")
		g.OpenTable = true
		dominiontest.Lay(g, 0, "Estate, "+c.play.String(), "", "")
		if _, err := g.Apply(0, rules.Move{Kind: rules.Play, Card: c.play}); err != nil {
			t.Fatal(err)
		}
		_, err := g.Apply(0, c.move)
		wantRefusal(t, err, c.reason, c.text)
		_, err = g.Apply(1, answer)
		wantRefusal(t, err, rules.NotYourTurn, "waiting for seat 1")
	}
}

func TestAGameOfPassesEndsAtTheTurnLimitInATie(t *testing.T) {
	g := dominiontest.Deal(rules.Mixed, 3, "")
	for !g.Over() {
		if err := g.ApplyQuietly(g.Decider(), rules.Move{Kind: rules.EndTurn}); err != nil {
			t.Fatal(err)
		}
	}
	if g.Ending != rules.OutOfTurns || g.Players[2].Turns != rules.TurnLimit || !slices.Equal(g.Winners(), []int{0, 1, 2}) {
		t.Errorf("ended by %s after %d turns, won by %v", g.Ending, g.Players[2].Turns, g.Winners())
	}
}

func TestAStoppedViewOffersNoMove(t *testing.T) {
	v := dominiontest.Deal(rules.Mixed, 2, "").View(0)
	v.Stop()
	if !v.Over() || v.ToMove() || v.Winners != nil || v.Buyable != 0 {
		t.Errorf("got %+v", v)
	}
}

// Users' stores hold games in this form, so it must go on opening.
func TestASavedGameOpens(t *testing.T) {
	saved, err := os.ReadFile("testdata/throne_room_twice_on_remodel.json")
	if err != nil {
		t.Fatal(err)
	}
	var g rules.Game
	if err := json.Unmarshal(saved, &g); err != nil {
		t.Fatal(err)
	}
	result, err := options.Run(&g, 0, "gain Province; trash Estate; gain Smithy; play Festival")
	if err != nil {
		t.Fatal(err)
	}
	if v := result.Game.View(0); v.Discard != dominiontest.Pile("Province, Smithy") || v.Turn.Coins != 4 || v.Me().DeckSize != 2 {
		t.Errorf("resumed to %s", marshal(t, result.Game))
	}
}

func TestUnknownNamesInASavedGameAreErrors(t *testing.T) {
	for _, saved := range []string{`{"piles":["Platinum"]}`, `{"trash":{"Platinum":1}}`, `{"stack":[{"step":"juggle"}]}`} {
		if err := json.Unmarshal([]byte(saved), new(rules.Game)); err == nil {
			t.Errorf("%s was accepted", saved)
		}
	}
}
