package dominion

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	api "github.com/gametable-mcp/gametable/gen/dominionapi"
	"github.com/gametable-mcp/gametable/internal/game/dominion/bots"
	"github.com/gametable-mcp/gametable/internal/game/dominion/narrate"
	"github.com/gametable-mcp/gametable/internal/game/dominion/options"
	"github.com/gametable-mcp/gametable/internal/game/dominion/rules"
	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/player"
	"github.com/gametable-mcp/gametable/internal/random"
	"github.com/gametable-mcp/gametable/internal/table"
)

const howToPlay = "Dominion: own the most points when the Provinces, or any three supply piles, run out; with equal points, fewer turns win. " +
	"In a turn you may play one action card, then buy one card with the treasures in your hand (buying plays them for you); cards can add actions and buys. " +
	"end_turn discards your cards and draws five. What you buy is shuffled into your deck, where victory cards do nothing but score. " +
	`Send one of the legal moves, or several with semicolons: "buy Silver; end_turn".`

// State is a game as it is stored.
type State struct {
	Game   *rules.Game `json:"game"`
	Seeded bool        `json:"seeded,omitempty"`
}

func (s *State) kingdom() rules.Set { return s.Game.Piles &^ rules.BasicCards }

// A move is a line of commands or, from a bot, one step that needs no reading.
type move struct {
	line string
	step *rules.Move
}

func write(v *rules.View, m move) string {
	if m.step != nil {
		return options.Command(v, *m.step)
	}
	return m.line
}

type tableRules struct{}

func atTable(players tableBots) match.Game[State, *rules.View, move, rules.Event] {
	return match.Game[State, *rules.View, move, rules.Event]{
		Guide: match.Guide{
			Name: Name, Title: "Dominion", MinSeats: 1, MaxSeats: rules.MaxPlayers,
			HowToPlay: howToPlay, BotNames: bots.Names(), OptionsSchema: api.OptionsSchema, ViewTool: "game_observe",
		},
		Rules: tableRules{}, Limit: limit, Concede: concede, Hint: players.hint, Review: review,
		ModelRules: howToPlay + " Seat 1 begins. The move end only goes on to the next phase.",
		Bots:       match.Bots[State, *rules.View, move]{Spell: spell, Plan: players.plan, Player: playerOf},
		RandomMove: func(v *rules.View, chance *random.Source) string {
			menu := options.For(v) // which may be longer than the page that is shown
			return options.Command(v, menu.Move(1+chance.IntN(menu.Len())))
		},
		Write:     write,
		Data:      seatView,
		Measures:  measures,
		Hooks:     match.Hooks[State, rules.Event]{Opened: func(s *State) { s.Game.OpenTable = true }},
		Migration: table.Migration[State, rules.Event]{Table: migrate},
	}
}

func (tableRules) Deal(_ context.Context, chosen *match.Setup) (State, []rules.Event, error) {
	setup, err := setupOf(chosen)
	if err != nil {
		return State{}, nil, badSetup(err)
	}
	dealt, events, err := rules.New(setup, random.New(chosen.Seed))
	return State{Game: dealt, Seeded: chosen.Seed != ""}, events, badSetup(err)
}

func badSetup(err error) error {
	if refused, ok := errors.AsType[*rules.Error](err); ok {
		return match.BadSetup("%s", refused.Message)
	}
	return err
}

// setupOf puts into the kingdom the cards that the options name, and those that the bots count on.
func setupOf(table *match.Setup) (setup rules.Setup, _ error) {
	chosen, err := api.DecodeOptions(table.Options)
	if err != nil {
		return setup, err
	}
	setup = rules.Setup{Edition: rules.Edition(chosen.Edition), Players: len(table.Seats)}
	for _, name := range chosen.KingdomCards {
		card, err := rules.ParseCard(string(name))
		if err != nil {
			return setup, err
		}
		setup.Kingdom |= rules.SetOf(card)
	}
	people := 0
	for _, seat := range table.Seats {
		if !seat.Player.Automatic() {
			people++
			setup.OpenTable = people > 1 || seat.Player == player.Open || seat.Private // whoever relays a private seat is watching it
		}
		if seat.Player.Kind() != player.Bot {
			continue
		}
		bot, err := bots.Find(botName(seat.Player))
		if err != nil {
			return setup, err
		}
		setup.Kingdom |= bot.Needs()
		if setup.Kingdom.Len() > rules.KingdomSize {
			return setup, match.BadSetup("The bot %s needs %s, and the kingdom is full. Name fewer kingdom cards, or choose another bot.", bot.Name, bot.Needs())
		}
	}
	return setup, nil
}

func (tableRules) Standing(s *State) (standing match.Standing) {
	g := s.Game
	if !g.Over() {
		return match.Standing{Due: []int{g.Decider() + 1}, Turn: g.Players[g.Turn.Seat].Turns*rules.MaxPlayers + g.Turn.Seat}
	}
	standing = match.Standing{Over: true, Scores: make([]float64, len(g.Players))}
	winners := g.Winners()
	for _, seat := range winners {
		standing.Scores[seat] = 1 / float64(min(len(winners), 2))
	}
	return standing
}

// concede lets a game go on for as long as two seats are in the running.
func concede(s *State, seat int, _ table.EndReason) ([]float64, []rules.Event) {
	running := s.Game.Resign(seat - 1)
	if len(running) > 1 {
		return nil, nil
	}
	scores := make([]float64, len(s.Game.Players))
	for _, winner := range running {
		scores[winner] = 1
	}
	return scores, nil
}

func (tableRules) View(s *State, seat int, over bool) (*rules.View, error) {
	v := s.Game.View(seat - 1)
	if over {
		v.Stop()
	}
	return v, nil
}

func (tableRules) Show(v *rules.View, seats match.Seats) (screen match.Screen) {
	var position, reference page
	position.addPosition(gameState(v, seats, api.DetailLevelStandard), v)
	if v.Seat != rules.Spectator {
		position.add("All the cards that you own: %s", narrate.Pile(&v.Me().Owned))
	}
	for card := range v.Piles.All() {
		reference.add("%s ($%d, %s): %s", card, card.Cost(), strings.Join(card.Types().Names(), "-"), card.Text(v.Edition))
	}
	screen.Text, screen.Reference = strings.Join(position, "\n"), strings.Join(reference, "\n")
	if !v.ToMove() {
		return screen
	}
	for seat := range v.Players {
		if seat != v.Seat {
			screen.Recall = append(screen.Recall, fmt.Sprintf("Seat %d owns: %s", seat+1, narrate.Pile(&v.Players[seat].Owned)))
		}
	}
	menu := options.For(v)
	for _, option := range menu.Page(1) {
		screen.LegalMoves = append(screen.LegalMoves, option.Command)
	}
	screen.Prompt = status(v, seats)
	if menu.Pages() > 1 {
		screen.Prompt += fmt.Sprintf(" Only %d of the %d legal moves are listed; any other choice of cards is written alike.", options.PageSize, menu.Len())
	}
	return screen
}

// Parse leaves the line to Apply, since each command is read in the position that the last has left.
func (tableRules) Parse(v *rules.View, line string) (move, error) {
	err := options.CheckFirst(v, line)
	if refused, ok := errors.AsType[*rules.Error](err); ok {
		err = match.Illegal(refused, "%s", refused.Message)
	}
	return move{line: line}, err
}

func (tableRules) Apply(s *State, seat int, m move) (applied match.Applied[rules.Event], _ error) {
	if m.step != nil {
		outcome, err := s.Game.Apply(seat-1, *m.step)
		return match.Applied[rules.Event]{Events: outcome.Events}, err
	}
	ran, err := options.Run(s.Game, seat-1, m.line)
	if refused, ok := errors.AsType[*rules.Error](err); ok {
		return applied, match.Illegal(refused, "%s", refused.Message)
	}
	if err != nil {
		return applied, err
	}
	s.Game = ran.Game
	note, err := json.Marshal(moveNote{ran.Made, ran.Skipped})
	return match.Applied[rules.Event]{Events: ran.Events, Remark: skipped(ran.Skipped), Note: string(note)}, err
}

func skipped(commands []string) string {
	if len(commands) == 0 {
		return ""
	}
	return fmt.Sprintf("Skipped, so that you see what happened first: %s.", strings.Join(commands, "; "))
}

func (tableRules) Tell(events []rules.Event, viewer int, seats match.Seats) []string {
	return narrate.Log(sightings(events, viewer), viewer-1, func(seat int) string { return seats[seat].Label() })
}

func sightings(events []rules.Event, viewer int) []rules.Sighting {
	seen := slices.Grow([]rules.Sighting(nil), len(events))
	for _, event := range events {
		seen = append(seen, event.SeenBy(viewer-1))
	}
	return seen
}
