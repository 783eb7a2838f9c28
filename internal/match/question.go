package match

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/gametable-mcp/gametable/gen/tableapi"
	"github.com/gametable-mcp/gametable/internal/player"
	"github.com/gametable-mcp/gametable/internal/player/model"
	"github.com/gametable-mcp/gametable/internal/player/reply"
	"github.com/gametable-mcp/gametable/internal/protocol/ask"
)

// PromptVersion rises whenever any game's questions change in a way that could
// change how a model plays. Runs of different versions are not comparable.
const PromptVersion = 1

// maxEnum is the most legal moves that go into a reply's schema: providers bound its size.
const maxEnum = 250

// A Question asks a model that knows nothing else for a seat's move.
type Question[Move any] struct {
	System, Prompt string
	// Schema returns the reply's, as narrow as the position allows, for models that can be held to one.
	Schema func() json.RawMessage
	// Read returns the move in a reply. Its error is worded for the model.
	Read func(text string) (Move, error)
}

// ReadCompletion is Read for a reply that may have been cut off or declined.
func (q *Question[Move]) ReadCompletion(said model.Completion) (none Move, _ error) {
	switch {
	case reply.WasCutOff(said.FinishReason):
		return none, reply.ErrCutOff
	case said.Refusal != "":
		return none, errors.New("The model declined to answer.")
	}
	return q.Read(said.Text)
}

// An Asking is how a question is to be put.
type Asking struct {
	// Player is who is asked.
	Player player.Spec
	// Refused says why each earlier reply for this move was refused.
	Refused   []string
	HideLegal bool
}

// StrictObject returns the schema of an object with exactly the given properties,
// which are pairs of a name and a schema, as structured output demands.
func StrictObject(properties ...[2]string) json.RawMessage {
	var names, schemas []string
	for _, property := range properties {
		names, schemas = append(names, `"`+property[0]+`"`), append(schemas, fmt.Sprintf(`"%s":%s`, property[0], property[1]))
	}
	return fmt.Appendf(nil, `{"type":"object","properties":{%s},"required":[%s],"additionalProperties":false}`, strings.Join(schemas, ","), strings.Join(names, ","))
}

// StringAmong returns the schema of one of some strings, or of any if they are none or too many.
func StringAmong(choices []string) string {
	if len(choices) == 0 || len(choices) > maxEnum {
		return `{"type":"string"}`
	}
	enum, _ := json.Marshal(choices) // strings always encode
	return fmt.Sprintf(`{"type":"string","enum":%s}`, enum)
}

// RecentVersions are told to somebody who has no move to count from.
const RecentVersions = 12

func (r *Referee[S, V, M, E]) question(ctx context.Context, t *Table[S], seat Seat) (*Question[M], error) {
	var recent []E
	if r.game.Question == nil && r.game.Recap == nil {
		history, err := r.History(ctx, t, t.Version-RecentVersions, t.Version)
		if err != nil {
			return nil, err
		}
		for _, action := range history.Actions {
			recent = append(recent, action.Events...)
		}
	}
	return r.game.Ask(&t.State, seat.Number, recent, Asking{Player: seat.Player, Refused: t.refusedSoFar(seat), HideLegal: t.HideLegal})
}

// Ask returns the question to a seat that is due. It is made from the seat's view, and
// holds no player's name: a model is not told whom it plays. Recent are the latest events.
func (g Game[S, V, M, E]) Ask(state *S, seat int, recent []E, asking Asking) (*Question[M], error) {
	view, err := g.Rules.View(state, seat, false)
	if err != nil {
		return nil, err
	}
	if g.Question != nil {
		if q, err := g.Question(view, asking); q != nil || err != nil {
			return q, err
		}
	}
	seats := g.nameless(g.Rules.Standing(state).Roles)
	screen := g.Rules.Show(view, seats)
	situation := tableapi.MoveContext{You: seats.At(seat).Label(), Position: strings.Split(screen.Text, "\n"), Refused: asking.Refused}
	if !asking.HideLegal {
		situation.LegalMoves = screen.LegalMoves
	}
	if g.Recap != nil {
		situation.History = g.Recap(view)
	} else {
		situation.History = g.Rules.Tell(recent, seat, seats)
	}
	q := &Question[M]{
		System: strings.TrimSpace("You are playing to win. Think as much as you need, and end your reply with the JSON that is asked for.\n" + g.HowToPlay + "\n" + screen.Reference),
		Schema: func() json.RawMessage { return StrictObject([2]string{"move", StringAmong(situation.LegalMoves)}) },
		Read: func(text string) (none M, _ error) {
			written, err := reply.Move(text)
			if err != nil {
				return none, err
			}
			return g.Rules.Parse(view, written)
		},
	}
	q.Prompt, err = tableapi.MoveSampling.Prompt(ask.Question[tableapi.MoveContext, tableapi.MoveReply]{Instruction: cmp.Or(screen.Prompt, "It is your move."), Context: situation})
	return q, err
}

// nameless returns as many seats as the game can have, with nobody in them.
func (g Game[S, V, M, E]) nameless(roles []string) Seats {
	seats := make(Seats, g.MaxSeats)
	for i := range seats {
		seats[i].Number, seats[i].Player = i+1, player.Person
		if i < len(roles) {
			seats[i].Role = roles[i]
		}
	}
	return seats
}
