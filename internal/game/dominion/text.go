package dominion

import (
	"fmt"
	"slices"
	"strings"

	api "github.com/gametable-mcp/gametable/gen/dominionapi"
	"github.com/gametable-mcp/gametable/internal/game/dominion/narrate"
	"github.com/gametable-mcp/gametable/internal/game/dominion/options"
	"github.com/gametable-mcp/gametable/internal/game/dominion/rules"
	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/player"
)

// statusOf says how a table ended, or who acts now.
func statusOf(t *gameTable, v *rules.View) string {
	switch {
	case t.Over() && slices.Equal(winners(t.Ending), []int{t.Viewer}):
		return t.Result + " You win."
	case t.Over():
		return t.Result
	case t.Waiting && len(t.Expected()) > 0:
		return t.Awaited()
	case t.Waiting:
		return fmt.Sprintf("The game starts once no seat is open. Open: %s.", t.Seats.Of(player.Open))
	case t.Withheld() && t.IsDue(t.Viewer):
		return "The user is to move, and only their page shows their hand: ask for their move, and send what they say."
	}
	return status(v, t.Seats)
}

// status says who acts now, and how.
func status(v *rules.View, seats match.Seats) string {
	switch {
	case v.Owes():
		return fmt.Sprintf("Card requires choice. %s: %s", v.Choice.Card, options.Ask(v).Prompt)
	case v.Playable&rules.Actions != 0:
		return fmt.Sprintf("Your move: play an action, or skip them and buy with up to $%d; then end_turn.", v.Spendable)
	case v.ToMove() && v.Turn.Buys > 0 && v.Playable&rules.Treasures != 0 && v.Spendable == v.Turn.Coins:
		return "Your move: play the rest of your treasures, buy, then end_turn."
	case v.ToMove() && v.Turn.Buys > 0:
		return fmt.Sprintf("Your move: buy with up to $%d, then end_turn.", v.Spendable)
	case v.ToMove():
		return "Your move: you have no buys left, so end_turn."
	}
	awaited := "Waiting for " + seats[v.Decider].Label()
	if v.Resolving != rules.NoCard {
		awaited += " to decide on " + v.Resolving.String()
	}
	if seats[v.Decider].Player == player.Open {
		awaited += ", which nobody has joined yet"
	}
	if v.Seat != rules.Spectator {
		awaited += ": call game_observe with wait_seconds"
	}
	return awaited + "."
}

var endings = map[rules.Ending]string{
	rules.ProvincesGone:  "the Provinces are gone",
	rules.ThreePilesGone: "three supply piles are empty",
	rules.OutOfTurns:     "it reached the turn limit",
}

func (tableRules) Verdict(s *State, seats match.Seats) string {
	v := s.Game.View(rules.Spectator)
	var scores []string
	for seat, p := range v.Players {
		score := fmt.Sprintf("%s has %s in %s", seats[seat].Label(), rules.Quantity(p.Owned.Points(), "point"), rules.Quantity(p.Turns, "turn"))
		if p.Resigned {
			score += " but resigned"
		}
		scores = append(scores, score)
	}
	winners := seats.Where(func(s match.Seat) bool { return slices.Contains(v.Winners, s.Number-1) })
	who := fmt.Sprintf("Seats %s share the win", winners)
	if len(winners) == 1 {
		who = winners[0].Subject() + " wins"
	}
	return fmt.Sprintf("Game over: %s. %s: %s.", endings[v.Ending], who, strings.Join(scores, ", "))
}

// A page collects lines of text.
type page []string

func (p *page) add(format string, args ...any) { *p = append(*p, fmt.Sprintf(format, args...)) }

// text says all that a result does, for clients that show the model nothing else.
func text(r *api.Result, v *rules.View, token string) string {
	state := r.GameState
	p := page(slices.Clone(r.Log))
	p.add("%s", r.Message)
	p.add("gameId %s, version %d", r.GameID, r.Version)
	if token != "" {
		p.add("playerToken %s", token)
	}
	if r.UserURL != "" {
		p.add("The user sees their hand, and can move, at %s (pass it on; never open it yourself).", r.UserURL)
	}
	if state.Seeded {
		p.add("The creator chose the seed.")
	}
	p.addPosition(state, v)
	if r.PendingEffect != nil {
		p.addOptions(r.PendingEffect)
	} else if len(r.ValidMoves) > 0 {
		p.add("Valid moves: %s", strings.Join(r.ValidMoves, " | "))
	}
	if r.Hint != nil {
		p.add("Hint: %s. %s", r.Hint.Move, r.Hint.Reason)
	}
	return strings.Join(append(p, r.Review...), "\n")
}

func (p *page) addPosition(state *api.GameState, v *rules.View) {
	if state.Supply != nil {
		p.addSupply(state, v)
	}
	for seat, shown := range state.Players {
		p.addPlayer(&shown, &v.Players[seat], shown.Seat == state.YourSeat)
	}
	if state.Discard != nil {
		p.add("Your discard pile: %s", narrate.Pile(&v.Discard))
	}
	if !state.GameOver {
		whose := fmt.Sprintf("Seat %d's", state.CurrentSeat)
		if state.CurrentSeat == state.YourSeat {
			whose = "Your"
		}
		p.add("%s turn %d, %s phase: %s, %s, $%d in play",
			whose, state.Turn, state.Phase, rules.Quantity(state.Actions, "action"), rules.Quantity(state.Buys, "buy"), state.Coins)
	}
	if state.Hand != nil && !state.GameOver {
		p.add("Your hand: %s", narrate.Pile(&v.Hand))
	}
}

func (p *page) addSupply(state *api.GameState, v *rules.View) {
	if state.Cards != nil {
		p.add("Supply (%s):", state.Edition)
		for _, card := range state.Cards {
			p.add("  %s $%d, %d left, %s: %s", card.Name, card.Cost, state.Supply[card.Name], strings.Join(card.Types, "-"), card.Text)
		}
	} else {
		var piles []string
		for card := range v.Piles.All() {
			piles = append(piles, fmt.Sprintf("%s $%d (%d)", card, card.Cost(), v.Supply.Count(card)))
		}
		p.add("Supply (left): %s", strings.Join(piles, ", "))
	}
	if state.Trash != nil {
		p.add("Trash: %s", narrate.Pile(&v.Trash))
	}
}

func (p *page) addPlayer(shown *api.Player, seen *rules.PlayerView, isViewer bool) {
	who := ""
	switch {
	case isViewer:
		who = " (you)"
	case shown.Open:
		who = " (open)"
	case shown.Bot != "":
		who = " (" + shown.Bot + " bot)"
	}
	if shown.Name != "" {
		who = fmt.Sprintf(" %q%s", shown.Name, who)
	}
	line := fmt.Sprintf("Seat %d%s: %s; hand %d, deck %d, discard %d",
		shown.Seat, who, rules.Quantity(shown.Points, "point"), shown.HandSize, shown.DeckSize, shown.DiscardSize)
	if shown.InPlay != nil {
		line += "; in play: " + narrate.Pile(&seen.InPlay)
	}
	if shown.Revealed != nil {
		line += "; revealed: " + narrate.Pile(&seen.Shown)
	}
	if shown.Owned != nil {
		line += "; owns: " + narrate.Pile(&seen.Owned)
	}
	p.add("%s", line)
}

func (p *page) addOptions(pending *api.PendingEffect) {
	p.add("Options (send the number or the command):")
	for _, option := range pending.Options {
		p.add("  [%d] %s -> %s", option.Index, option.Description, option.Command)
	}
	if pending.Pages > 1 {
		p.add("Page %d of %d, %d options in all. Any legal command works, shown or not; game_observe takes page.", pending.Page, pending.Pages, pending.TotalOptions)
	}
}
