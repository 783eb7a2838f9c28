package trial

import (
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/gametable-mcp/gametable/internal/game/codenames/bot"
	"github.com/gametable-mcp/gametable/internal/game/codenames/rules"
)

// A Guesser returns the next card to reveal, or "" to end the turn.
type Guesser func(rules.PublicView) string

// Partner returns the built-in operative as a [Guesser].
func Partner(o bot.Operative) Guesser {
	return func(view rules.PublicView) string {
		if best, ok := o.Guess(view); ok {
			return best.Word
		}
		return ""
	}
}

// A Series is games in which both teams are the same spymaster and guesser.
type Series struct {
	Spymaster bot.Spymaster
	Guesser   Guesser
	Log       io.Writer // gets a line for each clue

	Games, Assassins     int
	Clues, Meant, Passed int // Passed counts the clues that drew no guess
	Guesses, Right       int
}

// Play plays the game that seed deals.
func (s *Series) Play(seed string) error {
	g, err := rules.New(rules.Options{Seed: seed})
	if err != nil {
		return fmt.Errorf("game %s: %w", seed, err)
	}
	g.Start(make([]rules.Seat, rules.MinPlayers))
	for g.Status() == rules.InProgress {
		seat := g.Due()[0]
		events, err := g.Play(seat, s.move(g.View(seat, false)))
		if err != nil {
			return fmt.Errorf("game %s: %w", seed, err)
		}
		if e := events[0]; e.Type == rules.GuessMade {
			s.countGuess(e)
		}
	}
	s.Games++
	if g.EndReason == rules.AssassinFound {
		s.Assassins++
	}
	fmt.Fprintln(s.Log)
	return nil
}

func (s *Series) move(view rules.View) rules.Move {
	if key, ok := view.(rules.SpymasterView); ok {
		return rules.Move{Clue: s.clue(key)}
	}
	if word := s.Guesser(view.Public()); word != "" {
		return rules.Move{Guesses: []string{word}}
	}
	if view.Public().Turn.Guesses == 0 {
		s.Passed++
	}
	return rules.Move{Pass: true}
}

func (s *Series) countGuess(e rules.Event) {
	s.Guesses++
	if e.Color == e.Team.Color() {
		s.Right++
	}
	fmt.Fprintf(s.Log, " %s(%s)", e.Word, e.Color)
}

func (s *Series) clue(view rules.SpymasterView) rules.Clue {
	best := s.Spymaster.Suggest(view, 1)[0]
	s.Clues++
	s.Meant += best.Number
	var meant []string
	for _, link := range best.Meant {
		meant = append(meant, fmt.Sprintf("%s %.1f", link.Word, link.Affinity))
	}
	if best.Gamble {
		meant = append(meant, "as a gamble")
	}
	fmt.Fprintf(s.Log, "\n%s: %s %d for %s; guessed", view.Me.Team, best.Word, best.Number, strings.Join(meant, ", "))
	return best.Clue
}

func (s *Series) String() string {
	games := float64(max(s.Games, 1))
	share := float64(s.Assassins) / games
	return fmt.Sprintf("%d games: %s (± %.1f) ended on the assassin; %.2f words a clue, %.1f clues a game; %s of guesses right; %s of clues drew no guess",
		s.Games, percent(s.Assassins, s.Games), 196*math.Sqrt(share*(1-share)/games),
		float64(s.Meant)/float64(max(s.Clues, 1)), float64(s.Clues)/games, percent(s.Right, s.Guesses), percent(s.Passed, s.Clues))
}
