package options

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"sync"

	"github.com/gametable-mcp/gametable/internal/game/dominion/rules"
)

// A Result is what a line of commands did.
type Result struct {
	Game    *rules.Game // afterwards
	Events  []rules.Event
	Made    []string // in their standard form
	Skipped []string // as they were sent
}

// Run makes seat's moves, separated by semicolons, on a copy of the game.
//
// It stops after the first move that brings anything hidden to light or hands
// the game to another seat, and does not look at the rest: refusing one of
// those would take back a move whose outcome the refusal gives away. A refusal
// before that point is a [*rules.Error] for the whole line, and says what is allowed.
func Run(g *rules.Game, seat int, line string) (Result, error) {
	if err := g.CheckDecider(seat); err != nil {
		return Result{}, err
	}
	commands := split(line)
	if len(commands) == 0 {
		return Result{}, &rules.Error{Reason: rules.UnknownCommand, Message: "The move is empty.", Allowed: Allowed(g.View(seat))}
	}
	result := Result{Game: g.Clone()}
	for i, command := range commands {
		view := result.Game.View(seat)
		move, err := Parse(view, command)
		var outcome rules.Outcome
		if err == nil {
			outcome, err = result.Game.Apply(seat, move)
		}
		if err != nil {
			return Result{}, explain(err, view, commands, i)
		}
		result.Events = append(result.Events, outcome.Events...)
		result.Made = append(result.Made, Command(view, move))
		if outcome.Disclosed || result.Game.CheckDecider(seat) != nil {
			result.Skipped = commands[i+1:]
			break
		}
	}
	return result, nil
}

// CheckFirst refuses a line whose first command cannot be read, as [Run] would. That tells a move from prose.
func CheckFirst(v *rules.View, line string) error {
	commands := split(line)
	if len(commands) == 0 {
		return nil
	}
	if _, err := Parse(v, commands[0]); err != nil {
		return explain(err, v, commands, 0)
	}
	return nil
}

var separator = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)[;\n]|(,\s*)?\b(and\s+)?then\b`) })

func split(line string) []string {
	var commands []string
	for _, part := range separator().Split(line, -1) {
		if command := strings.TrimSpace(part); command != "" {
			commands = append(commands, command)
		}
	}
	return commands
}

func explain(err error, v *rules.View, commands []string, failed int) error {
	var refusal *rules.Error
	if !errors.As(err, &refusal) {
		return err
	}
	explained := &rules.Error{Reason: refusal.Reason, Message: refusal.Message, Allowed: Allowed(v)}
	switch {
	case len(commands) == 1:
	case failed == 0:
		explained.Message = fmt.Sprintf("No move was made: the first, %.60q, failed. %s", commands[0], refusal)
	default:
		explained.Message = fmt.Sprintf("No move was made: move %d, %.60q, failed. %s", failed+1, commands[failed], refusal)
		explained.Allowed = "At that point: " + explained.Allowed
	}
	return explained
}

// Allowed says in a sentence or two what the view's seat, which is to move, may send.
func Allowed(v *rules.View) string {
	const most = 12 // of a choice's options
	menu := For(v)
	shown := menu.Page(1)
	if v.Owes() {
		shown = shown[:min(len(shown), most)]
	}
	commands := make([]string, len(shown))
	for i, option := range shown {
		commands[i] = option.Command
	}
	text := "Valid moves: " + strings.Join(commands, " | ")
	if more := menu.Len() - len(shown); more > 0 {
		text += fmt.Sprintf(" | and %d more", more)
	}
	if v.Owes() {
		text = Ask(v).Prompt + " " + text
	}
	return text
}
