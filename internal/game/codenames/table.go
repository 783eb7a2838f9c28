package codenames

import (
	"context"
	"fmt"
	"slices"

	api "github.com/gametable-mcp/gametable/gen/codenamesapi"
	"github.com/gametable-mcp/gametable/internal/game/codenames/rules"
	"github.com/gametable-mcp/gametable/internal/game/codenames/text"
	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/player"
	"github.com/gametable-mcp/gametable/internal/player/pool"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
	"github.com/gametable-mcp/gametable/internal/table"
)

// maxTurns limits a game that is rated, or has no people. It is twice what one takes in which each turn reveals one card.
const maxTurns = 2 * rules.BoardSize

func atTable(lane *pool.Lane) match.Game[rules.Game, rules.View, rules.Move, rules.Event] {
	return match.Game[rules.Game, rules.View, rules.Move, rules.Event]{
		Guide: match.Guide{
			Name: name, Title: "Codenames", MinSeats: rules.MinPlayers, MaxSeats: rules.MaxPlayers,
			HowToPlay: text.HowToPlay, BotNames: []string{easyBot}, OptionsSchema: api.OptionsSchema, ViewTool: "get_board_view",
		},
		Rules: tableRules{},
		Lobby: &match.Lobby[rules.Game, rules.Event]{Check: checkWish, Size: sizeFor, Start: start},
		Limit: match.Limit[rules.Game]{
			Rule:   fmt.Sprintf("After %d turns, the team with fewer words left wins, and equal numbers draw.", maxTurns),
			Scores: scoresAtLimit,
		},
		Concede:    concede,
		Bots:       botsIn(lane),
		RandomMove: randomClue,
		Question:   modelQuestion,
		Recap:      recap,
		Write:      write,
		Data:       seatView,
		Measures:   measures,
		Form:       askPerson,
		Hint:       hintIn(lane), AnnounceHints: true, PublicRefusals: true,
		Hooks:     match.Hooks[rules.Game, rules.Event]{Check: checkSound},
		Migration: table.Migration[rules.Game, rules.Event]{Table: migrateTable, Action: migrateAction},
	}
}

type tableRules struct{}

func (tableRules) Deal(_ context.Context, setup *match.Setup) (none rules.Game, _ []rules.Event, _ error) {
	options, err := api.DecodeOptions(setup.Options)
	if err != nil {
		return none, nil, err
	}
	if options.Fallback == api.FallbackNone {
		setup.Fallback = table.FallbackForfeit
	}
	g, err := rules.New(rules.Options{Seed: setup.Seed, Words: options.Words, WordList: options.WordList, Language: options.Language, Strict: options.StrictRules})
	if err != nil {
		return none, nil, match.BadSetup("%v", err)
	}
	g.DictionaryClues = setup.Rated && isEnglish(g)
	return *g, nil, nil
}

func (tableRules) Standing(g *rules.Game) match.Standing {
	standing := match.Standing{Due: g.Due(), Turn: g.Turn.Number, Over: g.Status() == rules.Finished}
	if standing.Over {
		standing.Scores = scores(g, g.Winner)
	}
	seats := g.Seats
	if g.Status() == rules.Waiting {
		seats = rules.UsualSeats(rules.MaxPlayers)
	}
	for i, seat := range seats {
		if seat.Role == rules.Operative {
			standing.Secretless = append(standing.Secretless, i+1)
		}
		standing.Roles = append(standing.Roles, seat.String())
		standing.Sides = append(standing.Sides, "the "+string(seat.Team)+" team")
	}
	return standing
}

func (tableRules) View(g *rules.Game, seat int, over bool) (rules.View, error) {
	return g.View(seat, over), nil
}

func (tableRules) Parse(view rules.View, written string) (rules.Move, error) {
	m, err := view.Public().ParseMove(written)
	if err != nil {
		return m, illegal(err, view.Public())
	}
	return m, nil
}

func (tableRules) Apply(g *rules.Game, seat int, m rules.Move) (applied match.Applied[rules.Event], _ error) {
	if err := checkKnown(g, m); err != nil {
		return applied, err
	}
	events, err := g.Play(seat, m)
	if err != nil {
		return applied, illegal(err, g.Public())
	}
	applied.Events, applied.Gesture = events, m.Point
	if !m.Point && len(events) < len(m.Guesses) {
		applied.Remark = "The turn ended before the last of your guesses."
	}
	return applied, nil
}

// Show makes the prompt and the legal moves from what everybody knows, since a private seat has only an onlooker's view.
func (tableRules) Show(view rules.View, seats match.Seats) match.Screen {
	me, _ := view.Viewer()
	peers := seats.Where(func(s match.Seat) bool { return s.Role == me.String() && s.Player == player.Person })
	relayed := len(peers) > 0 && !slices.ContainsFunc(peers, func(s match.Seat) bool { return !s.Private || s.Unquoted })
	screen := match.Screen{Text: text.Position(view, relayed)}
	if v := view.Public(); v.Status == rules.InProgress {
		screen.Prompt, screen.LegalMoves = text.Prompt(v), v.LegalGuesses()
	}
	return screen
}

func (tableRules) Tell(events []rules.Event, _ int, seats match.Seats) (lines []string) {
	for _, e := range events {
		mover := seats.At(e.Seat)
		line := text.Table{}.Event(playEvent(e, mover))
		if mover.Number != 0 {
			line = fmt.Sprintf("%q, %s", mover.DisplayName(), line)
		}
		lines = append(lines, line)
	}
	return lines
}

func (tableRules) Verdict(g *rules.Game, _ match.Seats) string {
	return text.Verdict(g.Winner, g.EndReason)
}

// scores returns each seat's. No winner is a draw.
func scores(g *rules.Game, winner rules.Team) []float64 {
	return contract.Each(g.Seats, func(seat rules.Seat) float64 {
		switch winner {
		case "":
			return 0.5
		case seat.Team:
			return 1
		}
		return 0
	})
}

func scoresAtLimit(g *rules.Game) []float64 {
	if g.Turn.Number <= maxTurns {
		return nil
	}
	v := g.Public()
	return contract.Each(g.Seats, func(seat rules.Seat) float64 {
		return match.ScoreOfLead(v.WordsLeft(seat.Team.Other()) - v.WordsLeft(seat.Team))
	})
}

func concede(g *rules.Game, seat int, _ table.EndReason) ([]float64, []rules.Event) {
	return scores(g, g.Seat(seat).Team.Other()), nil
}

func checkWish(wishes []string) string {
	seats, last := contract.Each(wishes, rules.ParseSeat), len(wishes)-1
	if err := rules.CheckWish(seats[:last], seats[last]); err != nil {
		return err.Error()
	}
	return ""
}

func sizeFor(wishes []string) int { return rules.SizeFor(contract.Each(wishes, rules.ParseSeat)) }

func start(g *rules.Game, wishes []string) ([]int, []rules.Event) {
	order, started := g.Start(contract.Each(wishes, rules.ParseSeat))
	return order, []rules.Event{started}
}
