// Package dominion lets a person play Dominion in a terminal. It is an MCP
// client: it knows no rules, and shows the very options that a model gets. It
// touches only the generated client and the streams that it is given.
package dominion

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	api "github.com/gametable-mcp/gametable/gen/dominionapi"
	"github.com/gametable-mcp/gametable/internal/ui/terminal"
)

const help = `Type an option's number, or moves such as "buy Silver; end_turn".
  hint    what the strongest bot would do, and why
  cards   what the supply's cards do
  decks   what everyone owns
  table   the whole table again
  more    the next page of options
  quit    leave; the game is saved`

// Play takes a seat with the game_session command in start, and plays until the
// game is over, the player quits or the input ends.
func Play(ctx context.Context, client *api.Client, start *api.GameSessionInput, in io.Reader, out io.Writer) error {
	opened, err := client.GameSession(ctx, start)
	if err != nil {
		return err
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	s := &sitting{client: client, token: opened.PlayerToken, now: &opened.Result, screen: newScreen(out), keys: terminal.Keyboard{Lines: terminal.ReadLines(ctx, in)}}
	s.screen.welcome(s.now)

	err = s.play(ctx)
	if !s.now.GameState.GameOver {
		s.screen.note("\nThe game is saved. Go on with: gametable play dominion --resume " + s.now.GameID)
	}
	if errors.Is(err, terminal.ErrLeft) || ctx.Err() != nil {
		return nil
	}
	return err
}

// A sitting is one player's time at one game.
type sitting struct {
	client *api.Client
	token  string
	now    *api.Result
	screen *screen
	keys   terminal.Keyboard
}

func (s *sitting) play(ctx context.Context) error {
	for !s.now.GameState.GameOver {
		step := s.decide
		if len(s.now.ValidMoves) == 0 {
			step = s.wait
		}
		if err := step(ctx); err != nil {
			return err
		}
	}
	s.screen.ending(s.now)
	return nil
}

// wait returns when the game changes. Meanwhile the player can quit; any other
// line is kept for the next prompt.
func (s *sitting) wait(ctx context.Context) error {
	s.screen.waiting(s.now.GameState)
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	changed := make(chan error, 1)
	go func() {
		var err error
		for seen := s.now.Version; err == nil && s.now.Version == seen; {
			err = s.observe(ctx, api.GameObserveInput{WaitSeconds: 60, SinceVersion: &seen})
		}
		changed <- err
	}()
	for {
		lines := s.keys.Lines
		if s.keys.Ahead != "" {
			lines = nil
		}
		select {
		case err := <-changed:
			if err == nil {
				s.screen.log(s.now.Log)
			}
			return err
		case line, open := <-lines:
			if !open || terminal.IsQuit(line) {
				stop()
				<-changed
				return terminal.ErrLeft
			}
			s.keys.Ahead = line
		}
	}
}

func (s *sitting) observe(ctx context.Context, in api.GameObserveInput) error {
	in.PlayerToken, in.DetailLevel = s.token, api.DetailLevelFull
	result, err := s.client.GameObserve(ctx, &in)
	if err == nil {
		s.now = result
	}
	return err
}

// decide prompts until a move has been made.
func (s *sitting) decide(ctx context.Context) error {
	s.screen.decision(s.now)
	for version := s.now.Version; s.now.Version == version; {
		s.screen.prompt()
		line, err := s.keys.Next(ctx)
		if err == nil {
			err = s.obey(ctx, line)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *sitting) obey(ctx context.Context, line string) error {
	switch strings.ToLower(line) {
	case "":
		if onlyEndIsLeft(s.now) {
			return s.move(ctx, "end_turn")
		}
	case "help", "?":
		s.screen.note(help)
	case "hint":
		return s.hint(ctx)
	case "cards":
		s.screen.cards(s.now.GameState)
	case "decks":
		s.screen.decks(s.now.GameState)
	case "table":
		s.screen.table(s.now.GameState)
		s.screen.decision(s.now)
	case "more":
		return s.turnPage(ctx)
	default:
		return s.move(ctx, line)
	}
	return nil
}

func (s *sitting) hint(ctx context.Context) error {
	result, err := s.client.GameObserve(ctx, &api.GameObserveInput{PlayerToken: s.token, DetailLevel: api.DetailLevelMinimal, Hint: true})
	if refused, ok := errors.AsType[*api.Error](err); ok && refused.Name == "NO_HINT" {
		s.screen.refusal(refused.Message)
		return nil
	}
	if err == nil {
		s.screen.note(fmt.Sprintf("Hint: %s. %s", result.Hint.Move, result.Hint.Reason))
	}
	return err
}

func onlyEndIsLeft(r *api.Result) bool {
	return slices.Equal(r.ValidMoves, []string{"end", "end_turn"})
}

func (s *sitting) turnPage(ctx context.Context) error {
	pending := s.now.PendingEffect
	if pending == nil || pending.Pages == 0 {
		s.screen.note("There are no more options.")
		return nil
	}
	if err := s.observe(ctx, api.GameObserveInput{Page: pending.Page%pending.Pages + 1}); err != nil {
		return err
	}
	s.screen.decision(s.now)
	return nil
}

func (s *sitting) move(ctx context.Context, line string) error {
	seen := s.now.Version
	made, err := s.client.GameExecute(ctx, &api.GameExecuteInput{
		Move: line, PlayerToken: s.token, DetailLevel: api.DetailLevelFull, ExpectedVersion: seen,
	})
	refused, isRefusal := errors.AsType[*api.Error](err)
	switch {
	case isRefusal && refused.Name == "VERSION_CONFLICT":
		// Someone joined, or the like. The line stands if the options do.
		before := strings.Join(s.now.ValidMoves, "\n")
		if err := s.observe(ctx, api.GameObserveInput{SinceVersion: &seen}); err != nil {
			return err
		}
		if len(s.now.Log) == 0 && strings.Join(s.now.ValidMoves, "\n") == before {
			return s.move(ctx, line)
		}
		s.screen.refusal("The game has moved on, so that move was not made.")
		s.screen.log(s.now.Log)
		return nil
	case isRefusal && (refused.Name == "GAME_OVER" || refused.Name == "NOT_YOUR_TURN"):
		return s.observe(ctx, api.GameObserveInput{})
	case isRefusal && refused.Name != "INVALID_TOKEN":
		s.screen.refusal(cmp.Or(refused.Fact, refused.Message)) // the valid moves are on the screen
		return nil
	case err != nil:
		return err
	}

	// The move's own log reaches back over what was shown while waiting.
	if err := s.observe(ctx, api.GameObserveInput{SinceVersion: &seen}); err != nil {
		return err
	}
	s.screen.log(s.now.Log)
	if len(made.Skipped) > 0 {
		s.screen.note(fmt.Sprintf("Not yet made, so that you see this first: %s", strings.Join(made.Skipped, "; ")))
	}
	return nil
}
