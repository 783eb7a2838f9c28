package dominion_test

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/cucumber/godog"

	api "github.com/gametable-mcp/gametable/gen/dominionapi"
	"github.com/gametable-mcp/gametable/internal/game/dominion/dominiontest"
	"github.com/gametable-mcp/gametable/internal/game/dominion/rules"
)

func (w *world) checkSteps(sc *godog.ScenarioContext) {
	sc.Step(`^seat (\d)'s hand is "([^"]*)"$`, func(seat int, want string) error {
		return w.check(seat, func(s *api.GameState) error { return sameCards("the hand", s.Hand, want) })
	})
	sc.Step(`^seat (\d)'s play area is "([^"]*)"$`, func(seat int, want string) error {
		return w.check(seat, func(s *api.GameState) error { return sameCards("the play area", s.Players[seat-1].InPlay, want) })
	})
	sc.Step(`^seat (\d)'s discard pile is "([^"]*)"$`, func(seat int, want string) error {
		return w.check(seat, func(s *api.GameState) error { return sameCards("the discard pile", spread(s.Discard), want) })
	})
	sc.Step(`^seat (\d) owns "([^"]*)"$`, func(seat int, want string) error {
		return w.check(1, func(s *api.GameState) error { return sameCards("all owned", spread(s.Players[seat-1].Owned), want) })
	})
	sc.Step(`^the trash is "([^"]*)"$`, func(want string) error {
		return w.check(1, func(s *api.GameState) error { return sameCards("the trash", spread(s.Trash), want) })
	})
	sc.Step(`^the (\w+) pile holds (\d+)$`, func(card string, want int) error {
		return w.check(1, func(s *api.GameState) error { return same(card, s.Supply[card], want) })
	})
	sc.Step(`^seat (\d) has (\d+) points$`, func(seat, want int) error {
		return w.check(1, func(s *api.GameState) error { return same("points", s.Players[seat-1].Points, want) })
	})
	sc.Step(`^the turn has (\d+) actions?, (\d+) buys? and (\d+) coins?$`, func(actions, buys, coins int) error {
		return w.check(1, func(s *api.GameState) error {
			return same("actions, buys and coins", []int{s.Actions, s.Buys, s.Coins}, []int{actions, buys, coins})
		})
	})
	sc.Step(`^nobody owes a choice$`, func() error {
		return w.check(1, func(s *api.GameState) error { return same("resolving", s.Resolving, "") })
	})
	sc.Step(`^the game goes on$`, func() error {
		return w.check(1, func(s *api.GameState) error { return same("gameOver", s.GameOver, false) })
	})
	sc.Step(`^the game is over by "(\w+)", with scores "([^"]*)" and winners "([^"]*)"$`, w.isOver)
	sc.Step(`^seat (\d)'s deck is "([^"]*)"$`, w.deckIs)
	sc.Step(`^seat (\d)'s log says "([^"]*)"$`, func(seat int, want string) error {
		now, err := w.observe(seat)
		if err != nil {
			return err
		}
		return mentions(strings.ToLower(strings.Join(now.Log, "\n")), strings.ToLower(want)) // a notice may begin a new sentence
	})
	sc.Step(`^the log is:$`, func(table *godog.Table) error {
		var want []string
		for _, row := range table.Rows {
			want = append(want, row.Cells[0].Value)
		}
		return errors.Join(same("the log", w.last.Field("log"), want), mentions(w.last.Text, strings.Join(want, "\n")))
	})
}

func (w *world) check(seat int, test func(*api.GameState) error) error {
	now, err := w.observe(seat)
	if err != nil {
		return err
	}
	return test(now.GameState)
}

func spread(counts map[string]int) (names []string) {
	for name, n := range counts {
		names = append(names, slices.Repeat([]string{name}, n)...)
	}
	return names
}

func sameCards(what string, got []string, want string) error {
	return same(what, dominiontest.Pile(strings.Join(got, ",")), dominiontest.Pile(want))
}

func mentions(text, want string) error {
	if !strings.Contains(text, want) {
		return fmt.Errorf("no %q in:\n%s", want, text)
	}
	return nil
}

func (w *world) deckIs(seat int, want string) error {
	g, err := w.stored().Load(w.ctx, w.gameID)
	if err != nil {
		return err
	}
	deck := g.State.Game.Players[seat-1].Deck
	slices.Reverse(deck)
	return same("the deck", rules.Names(deck), rules.Names(dominiontest.Cards(want)))
}

func (w *world) isOver(reason, scores, winners string) error {
	return w.check(1, func(s *api.GameState) error {
		var points, seats []string
		for _, score := range s.Scores {
			points = append(points, strconv.Itoa(score.Points))
		}
		for _, seat := range s.Winners {
			seats = append(seats, strconv.Itoa(seat))
		}
		return same("the end", []any{s.GameOver, s.EndReason, strings.Join(points, ", "), strings.Join(seats, ", ")}, []any{true, reason, scores, winners})
	})
}
