// Package player is what can fill a seat in any game. A player is given a view
// and never the state, so it knows only what its seat may.
package player

import (
	"context"
	"fmt"
	"strings"
)

// A Player chooses the move of a seat that is due.
type Player[View, Move any] interface {
	Move(context.Context, View) (Move, error)
}

// Func makes a Player of a function.
type Func[View, Move any] func(context.Context, View) (Move, error)

// Move implements [Player].
func (f Func[View, Move]) Move(ctx context.Context, view View) (Move, error) { return f(ctx, view) }

// A Spec says who fills a seat, as it is stored: a kind, and for some kinds a colon and a name.
type Spec string

// The kinds of player.
const (
	// Person is whoever holds the seat's token: a person or an outside agent.
	Person Spec = "person"
	Open   Spec = "open"
	Random Spec = "random"
	Bot    Spec = "bot"
	// Model is a language model at an endpoint, and Sampling the model of the host's client.
	// With a name, Sampling falls back on the server's model of that name.
	Model    Spec = "model"
	Sampling Spec = "sampling"
	// Engine is a program and Agent an outside agent. Only the arena enters them.
	Engine Spec = "uci"
	Agent  Spec = "agent"
)

// Named returns the spec of one of a kind, such as a game's own bot or a server's model.
func (s Spec) Named(name string) Spec { return s + ":" + Spec(name) }

// Kind returns the spec without its name.
func (s Spec) Kind() Spec {
	kind, _, _ := strings.Cut(string(s), ":")
	return Spec(kind)
}

// Name returns what follows the kind, or "".
func (s Spec) Name() string {
	_, name, _ := strings.Cut(string(s), ":")
	return name
}

// InWords names an automatic player for a person.
func (s Spec) InWords() string {
	switch {
	case s.Kind() == Bot && s.Name() != "":
		return strings.NewReplacer("_", " ", ":", ", level ").Replace(s.Name())
	case s.Name() != "":
		return s.Name()
	case s == Random:
		return "a random player"
	case s == Sampling:
		return "the host's model"
	}
	return "a bot"
}

// Automatic reports whether the server makes the seat's moves.
func (s Spec) Automatic() bool { return s != Person && s != Open }

// Parse reads a player as callers write it, where "me" is a [Person]. The table tools add "user".
func Parse(written string) (Spec, error) {
	kind, name, _ := strings.Cut(written, ":")
	kind, name = strings.ToLower(strings.TrimSpace(kind)), strings.TrimSpace(name)
	switch spec := Spec(kind); {
	case (spec == Bot || spec == Model) && name != "":
		return spec.Named(name), nil
	case name != "":
	case kind == "me":
		return Person, nil
	case spec == Open || spec == Random || spec == Bot || spec == Sampling:
		return spec, nil
	}
	return "", fmt.Errorf("There is no player %.60q. Choose me, user (the person in your chat), open (for somebody else), random, bot, bot:NAME, model:NAME or sampling.", written)
}
