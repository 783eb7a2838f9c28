package arena

import (
	"cmp"
	"context"
	"encoding/json"
	"time"

	"github.com/gametable-mcp/gametable/gen/tableapi"
	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/player"
	"github.com/gametable-mcp/gametable/internal/random"
	"github.com/gametable-mcp/gametable/internal/table"
)

// A Contest says how a game is played for a rating, between two sides. With the
// zero value, a side is one seat and the seed alone makes the deal.
type Contest[State, View, Move any] struct {
	// Roles are those of a side's seats, which follow each other.
	Roles []string
	// Openings returns so many different table options that each include the run's own, or nil if those leave no choice.
	// A larger count must give the same first ones.
	Openings func(options json.RawMessage, chance *random.Source, count int) []json.RawMessage
	// Identity returns what two finished games share if they are the same game. Without it, that is the whole state.
	Identity func(*State) string
	// Measure judges each side's play in a finished game.
	Measure func(context.Context, *State) ([2][]Measure, error)
	// BeyondJudge is given a player's measures over all its games, and names those that Measure is too weak to take of it.
	BeyondJudge func(map[string]float64) []string
	// Draw returns the board for a finished game's replay, secrets included. Without it, the position is shown in words.
	Draw func(*State) Board
	// Rehearser is a quick built-in player, from whose games a run's cost is estimated. Without it, that is the usual bot.
	Rehearser player.Spec
	// Notation writes a finished game in the game's standard format.
	Notation func(*match.Table[State], Heading) (string, error)
	// Engine starts a program that plays the game, until stop is called.
	Engine func(ctx context.Context, command string) (engine player.Player[View, Move], stop func(), err error)
}

// A Measure is a figure of one side's play. Over many games it is the sum of Sum
// divided by that of Per, or the plain sum if Per is always 0.
type Measure struct {
	Name string  `json:"name"`
	Sum  float64 `json:"sum"`
	Per  float64 `json:"per,omitempty"`
}

func (m Measure) value() float64 { return m.Sum / cmp.Or(m.Per, 1) }

// A Board is a grid of cells, row by row from the top.
type Board struct {
	Columns int
	// Checkered boards have square cells, each of one symbol.
	Checkered bool
	Cells     []Cell
}

// A Cell is one of a board's.
type Cell struct {
	Text string
	Tone Tone
	// Marked is for what has just changed, and Spent for what is out of play.
	Marked, Spent bool
}

// A Tone is a cell's colour.
type Tone string

// The tones, besides none.
const (
	Red  Tone = "red"
	Blue Tone = "blue"
	Dark Tone = "dark"
)

// A Heading is what a run says of one of its games, besides the moves.
type Heading struct {
	Event, Round, Result string
	Sides                [2]string
	// Score is the first side's.
	Score float64
}

// A Tally is what a rated game has come to.
type Tally struct {
	// Result is empty until the game is over, and Score is then the first side's.
	Result string  `json:"result,omitempty"`
	Score  float64 `json:"score,omitempty"`
	// Forfeit is the seat that forfeited, or 0.
	Forfeit int `json:"forfeit,omitempty"`
	// Reason and At are the ending's. Games with one Digest are the same game.
	Reason table.EndReason `json:"reason,omitempty"`
	At     time.Time       `json:"at,omitzero"`
	Digest string          `json:"digest,omitempty"`
	Moves  int             `json:"moves,omitempty"`
	// Usage is by seat, and Measures by side.
	Usage    []table.Usage `json:"usage,omitempty"`
	Measures [2][]Measure  `json:"measures,omitzero"`
}

func (t Tally) scoreOf(side int) float64 { return [2]float64{t.Score, 1 - t.Score}[side] }

// A Step is one version of a game, as an onlooker saw it, with what a model said to make it.
type Step struct {
	Events []string
	// A step has a Board or, if the game draws none, a Position.
	Board     Board
	Position  string
	Exchanges []tableapi.Exchange
}
