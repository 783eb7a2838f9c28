package arena

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/gametable-mcp/gametable/gen/arenaapi"
	"github.com/gametable-mcp/gametable/gen/tableapi"
	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/player"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
)

// Examples says what is exported beside the models' replies that were played.
type Examples struct {
	Refused bool
	// Bots adds the moves of bots and engines. A random player has nothing to teach.
	Bots bool
}

// WriteExamples writes a line of JSON for each reply, in the order of play, and returns their number.
func (p Played) WriteExamples(ctx context.Context, w io.Writer, wanted Examples) (lines int, _ error) {
	examples, err := p.modelExamples(ctx, wanted.Refused)
	if err != nil {
		return 0, err
	}
	if wanted.Bots {
		more, err := p.botExamples(ctx)
		if err != nil {
			return 0, err
		}
		examples = append(examples, more...)
		slices.SortStableFunc(examples, func(a, b arenaapi.Example) int { return a.Version - b.Version })
	}
	for _, example := range examples {
		line, err := contract.Encode(&example)
		if err != nil {
			return 0, err
		}
		if _, err := fmt.Fprintf(w, "%s\n", line); err != nil {
			return 0, err
		}
	}
	return len(examples), nil
}

func (p Played) modelExamples(ctx context.Context, refusedToo bool) (examples []arenaapi.Example, _ error) {
	exchanges, err := p.rules.Transcript(ctx, p.TableID)
	for i, e := range exchanges {
		if e.Late || e.Refused != "" && !refusedToo {
			continue
		}
		example := p.example(e.Seat, e.Version, messagesOf(e, exchanges[:i]))
		example.Move, example.Pictured, example.Reasoning, example.Refused = e.Move, e.Pictured, e.Reasoning, e.Refused
		example.FinishReason, example.Seconds = e.FinishReason, e.Seconds
		example.InputTokens, example.OutputTokens, example.Cost = e.InputTokens, e.OutputTokens, e.Cost
		examples = append(examples, example)
	}
	return examples, err
}

func messagesOf(e tableapi.Exchange, before []tableapi.Exchange) []arenaapi.Message {
	messages := []arenaapi.Message{{Role: "system", Content: e.System}}
	if e.Remembered > 0 {
		for _, earlier := range match.Conversation(before, e.Seat, player.Spec(e.Player)) {
			messages = append(messages, arenaapi.Message{Role: string(earlier.Role), Content: earlier.Text})
		}
	}
	return append(messages, arenaapi.Message{Role: "user", Content: e.Prompt}, arenaapi.Message{Role: "assistant", Content: e.Reply})
}

func (p Played) botExamples(ctx context.Context) ([]arenaapi.Example, error) {
	decisions, err := p.rules.Decisions(ctx, p.TableID, func(seat match.Seat) bool {
		return seat.Player.Kind() == player.Bot || seat.Player.Kind() == player.Engine
	})
	return contract.Each(decisions, func(d match.Decision) arenaapi.Example {
		example := p.example(d.Seat, d.Version, messagesOf(tableapi.Exchange{System: d.System, Prompt: d.Prompt, Reply: d.Reply}, nil))
		example.Move = strings.Join(d.Moves, ", ")
		return example
	}), err
}

// example returns what every line about a seat says.
func (p Played) example(seat, version int, messages []arenaapi.Message) arenaapi.Example {
	r := p.entry.run
	side, _ := r.sideOf(seat)
	score := p.entry.scoreOf(side)
	return arenaapi.Example{
		Messages: messages, Outcome: [3]string{"loss", "draw", "win"}[int(2*score)], Score: score, Forfeit: p.entry.Forfeit != 0,
		Run: r.Name, Game: r.Game, Deal: p.entry.Deal, TableID: p.TableID, Version: version,
		Seat: seat, Role: r.Roles[(seat-1)%len(r.Roles)], Player: string(r.seats(p.entry.slot)[seat-1]), Opponent: p.Sides[1-side],
	}
}
