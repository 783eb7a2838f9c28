package dominion

import (
	"context"
	"fmt"
	"strings"

	api "github.com/gametable-mcp/gametable/gen/dominionapi"
	"github.com/gametable-mcp/gametable/internal/game/dominion/options"
	"github.com/gametable-mcp/gametable/internal/game/dominion/rules"
	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/player"
	"github.com/gametable-mcp/gametable/internal/table"
)

// A scene says what to show of a game, and to whom.
type scene struct {
	*gameTable
	detail api.DetailLevel
	since  int    // the log starts after this version
	page   int    // of the options; 0 is the first
	lead   string // opens the message
	token  string // just issued
	url    string // of a user's page
	hint   *api.Hint
}

// present builds a result and its text. Both come from the seat's view and
// sightings, never from the game or its events.
func (h *handler) present(ctx context.Context, s scene) (api.Result, string, error) {
	v := viewOf(s.gameTable)
	menu, page := options.For(v), max(s.page, 1)
	if page > menu.Pages() {
		return api.Result{}, "", api.ErrPageNotFound(fmt.Sprintf("There is no page %d: the options take %s.", page, rules.Quantity(menu.Pages(), "page")), api.PageNotFoundData{Pages: menu.Pages()})
	}
	history, err := h.referee.History(ctx, s.gameTable, s.since, s.Version)
	if err != nil {
		return api.Result{}, "", err
	}

	result := api.Result{
		Success: true, Message: strings.TrimSpace(strings.TrimSpace(s.lead) + " " + statusOf(s.gameTable, v)),
		GameID: s.ID, Version: s.Version, Log: history.Lines(), Hint: s.hint, Private: s.Withheld(), UserURL: s.url,
		GameState: gameState(v, s.Seats, s.detail), ValidMoves: []string{},
	}
	result.GameState.Seeded = s.State.Seeded
	if s.Over() {
		result.GameState.EndReason, result.GameState.Winners = endReason(s.gameTable), winners(s.Ending)
	}
	if result.Review, err = h.referee.Review(ctx, s.gameTable); err != nil {
		return api.Result{}, "", err
	}

	var shown []api.Option
	for _, option := range menu.Page(page) {
		result.ValidMoves = append(result.ValidMoves, option.Command)
		shown = append(shown, apiOption(option))
	}
	if v.Owes() {
		result.PendingEffect = pendingEffect(v, menu, page, shown)
		nameSeats(result.PendingEffect, s.Seats)
	}
	if s.detail == api.DetailLevelFull {
		if !v.Owes() {
			result.TurnOptions = shown
		}
		for _, action := range history.Actions {
			for _, e := range sightings(action.Events, s.Shown()) {
				result.Events = append(result.Events, api.Event{Kind: api.EventKind(e.Kind), Seat: e.Seat + 1, Cards: names(e.Cards), Count: e.Count, Turn: e.Turn})
			}
		}
	}
	return result, text(&result, v, s.token), nil
}

// userURL returns the page of the viewer, if that is a user whose token is known.
func (h *handler) userURL(t *gameTable, token string) string {
	if token == "" || !t.Withheld() {
		return ""
	}
	return h.Registry.UserURL(Name, t.ID, token)
}

// viewOf returns what a result may show of a table.
func viewOf(t *gameTable) *rules.View {
	v, _ := tableRules{}.View(&t.State, t.Shown(), t.Over()) // which never fails
	return v
}

func endReason(t *gameTable) api.EndReason {
	switch t.Ending.Reason {
	case table.ByRules:
		return api.EndReason(t.State.Game.Ending)
	case table.ByLimit:
		return api.EndReasonTurnLimit
	case table.ByResignation:
		return api.EndReasonResigned
	case table.ByHost:
		return api.EndReasonEnded
	}
	return api.EndReasonForfeit
}

func winners(ending *table.Ending) []int {
	seats := []int{}
	for i, score := range ending.Scores {
		if score > 0 {
			seats = append(seats, i+1)
		}
	}
	return seats
}

func pendingEffect(v *rules.View, menu options.Menu, page int, shown []api.Option) *api.PendingEffect {
	question := options.Ask(v)
	pending := &api.PendingEffect{
		Card: v.Choice.Card.String(), Effect: question.Effect, Step: question.Step, Prompt: question.Prompt, Options: shown,
	}
	if !v.Choice.YesNo {
		pending.Pick = &api.Pick{Zone: api.Zone(question.Zone), From: names(v.Choice.From.Cards()), Min: v.Choice.Min, Max: v.Choice.Max}
	}
	if menu.Pages() > 1 {
		pending.TotalOptions, pending.Page, pending.Pages = menu.Len(), page, menu.Pages()
	}
	return pending
}

// nameSeats calls players by name in a question that a person reads. The rules know seats by number alone.
func nameSeats(pending *api.PendingEffect, seats match.Seats) {
	var pairs []string
	for _, seat := range seats {
		if seat.Unquoted && seat.Name != "" {
			pairs = append(pairs, fmt.Sprint("Seat ", seat.Number), seat.Name, fmt.Sprint("seat ", seat.Number), seat.Name)
		}
	}
	if pairs == nil {
		return
	}
	named := strings.NewReplacer(pairs...)
	pending.Prompt = named.Replace(pending.Prompt)
	for i := range pending.Options {
		pending.Options[i].Description = named.Replace(pending.Options[i].Description)
	}
}

func gameState(v *rules.View, seats match.Seats, detail api.DetailLevel) *api.GameState {
	state := &api.GameState{
		GameOver: v.Over(), Edition: api.Edition(v.Edition), YourSeat: v.Seat + 1,
		Turn: v.Players[v.Turn.Seat].Turns, CurrentSeat: v.Turn.Seat + 1, Resolving: v.Resolving.String(),
		Phase: api.Phase(v.Turn.Phase), Actions: v.Turn.Actions, Buys: v.Turn.Buys, Coins: v.Turn.Coins,
	}
	if v.Seat != rules.Spectator {
		state.Hand = rules.Names(v.Hand.Cards())
	}
	if v.ToMove() && !v.Owes() {
		state.Spendable = new(v.Spendable)
	}
	if v.Over() {
		for seat, p := range v.Players {
			state.Scores = append(state.Scores, api.Score{Seat: seat + 1, Points: p.Owned.Points(), Turns: p.Turns})
		}
	} else {
		state.DecidingSeat = v.Decider + 1
	}
	if detail == api.DetailLevelMinimal {
		return state
	}

	state.Supply, state.Trash = counts(&v.Supply, v.Piles), counts(&v.Trash, v.Trash.Kinds())
	for seat, p := range v.Players {
		state.Players = append(state.Players, api.Player{
			Seat: seat + 1, Name: seats[seat].Name, Bot: botName(seats[seat].Player), Open: seats[seat].Player == player.Open, Points: p.Owned.Points(),
			HandSize: p.HandSize, DeckSize: p.DeckSize, DiscardSize: p.DiscardSize,
			InPlay: names(p.InPlay.Cards()), Revealed: names(p.Shown.Cards()),
		})
	}
	if detail == api.DetailLevelStandard {
		return state
	}

	state.Discard = counts(&v.Discard, v.Discard.Kinds())
	for seat, p := range v.Players {
		state.Players[seat].Owned = counts(&p.Owned, p.Owned.Kinds())
	}
	for card := range v.Piles.All() {
		state.Cards = append(state.Cards, describeCard(card, v.Edition))
	}
	return state
}

func describeCard(card rules.Card, edition rules.Edition) api.Card {
	return api.Card{
		Name: card.String(), Cost: card.Cost(), Types: card.Types().Names(), Text: card.Text(edition),
		Coins: card.Bonus().Coins, Points: card.Points(),
	}
}

// names is nil for no cards, which leaves an optional field out.
func names(cards []rules.Card) []string {
	if len(cards) == 0 {
		return nil
	}
	return rules.Names(cards)
}

// counts says how many of each of kinds a pile holds. It is nil for no kinds.
func counts(pile *rules.Pile, kinds rules.Set) map[string]int {
	if kinds == 0 {
		return nil
	}
	byName := make(map[string]int, kinds.Len())
	for card := range kinds.All() {
		byName[card.String()] = pile.Count(card)
	}
	return byName
}
