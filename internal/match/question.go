package match

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gametable-mcp/gametable/gen/tableapi"
	"github.com/gametable-mcp/gametable/internal/player"
	"github.com/gametable-mcp/gametable/internal/player/model"
	"github.com/gametable-mcp/gametable/internal/player/reply"
	"github.com/gametable-mcp/gametable/internal/protocol/ask"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
)

// PromptVersion rises whenever any game's questions change in a way that could
// change how a model plays. Runs of different versions are not comparable.
const PromptVersion = 2

// maxEnum is the most legal moves that go into a reply's schema: providers bound its size.
const maxEnum = 250

// A Question asks a model that knows nothing else for a seat's move.
type Question[Move any] struct {
	System, Prompt string
	// LegalMoves are those that a reply may make, where they can be listed, even if the prompt hides them.
	LegalMoves []string
	// Image is a PNG that goes with the prompt, or nil.
	Image []byte
	// Schema returns the reply's, as narrow as the position allows, for models that can be held to one.
	Schema func() json.RawMessage
	// Read returns the move in a reply. Its error is [ErrResigns], or else is worded for the model.
	Read func(text string) (Move, error)
	// Answer is Read's inverse. It is given the seat's written moves from here to the end of its
	// turn, and returns the reply that makes the first few, and their number. It may be nil.
	Answer func(written []string) (reply string, moves int)
}

// Resign is the move by which a model gives up.
const Resign = "resign"

// ErrResigns is what is read in a reply that gives the game up. It is no refusal.
var ErrResigns = errors.New("the seat resigns")

// ReadCompletion is Read for a reply that may have been cut off or declined.
func (q *Question[Move]) ReadCompletion(said model.Completion) (none Move, _ error) {
	switch {
	case reply.WasCutOff(said.FinishReason):
		return none, reply.ErrCutOff
	case said.Refusal != "":
		return none, reply.ErrDeclined
	}
	return q.Read(said.Text)
}

// An Asking is how a question is to be put. The zero value is the arena's usual way.
type Asking struct {
	// Player is who is asked.
	Player player.Spec
	// Refused says why each earlier reply for this move was refused.
	Refused   []string
	HideLegal bool
	// Unrated is set for a game that counts in no rating, and Unlimited for one that the game's [Limit] does not end.
	Unrated, Unlimited bool
	Style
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

// RecentEvents is how many of the latest events a model is told, in a game without a Recap.
const RecentEvents = 60

// invitation ends every system prompt, so that no game asks for less thought than another.
const invitation = "You are playing to win. Think as much as you need, and end your reply with the JSON that is asked for."

func (r *Referee[S, V, M, E]) question(ctx context.Context, t *Table[S], seat Seat, settings tableapi.ModelSettings) (*Question[M], error) {
	recent, err := r.recentEvents(ctx, t)
	if err != nil {
		return nil, err
	}
	asking := AskingOf(settings)
	asking.Player, asking.Refused = seat.Player, t.refusedSoFar(seat)
	asking.HideLegal = asking.HideLegal || t.HideLegal
	asking.Unrated, asking.Unlimited = !t.Rated, !isLimited(t.Table)
	return r.game.Ask(&t.State, seat.Number, recent, asking)
}

// recentEvents returns at least those that a question tells of.
func (r *Referee[S, V, M, E]) recentEvents(ctx context.Context, t *Table[S]) (events []E, _ error) {
	if r.game.Recap != nil {
		return nil, nil
	}
	for through := t.Version; through > 0 && len(events) < RecentEvents; through -= RecentVersions {
		history, err := r.History(ctx, t, through-RecentVersions, through)
		if err != nil {
			return nil, err
		}
		for _, action := range slices.Backward(history.Actions) {
			events = slices.Concat(action.Events, events)
		}
	}
	return events, nil
}

// Ask returns the question to a seat that is due. It is made from the seat's view, and holds no
// player's name: a model is not told whom it plays. Events are all so far, or the last [RecentEvents].
func (g Game[S, V, M, E]) Ask(state *S, seat int, events []E, asking Asking) (q *Question[M], _ error) {
	view, err := g.Rules.View(state, seat, false)
	if err != nil {
		return nil, err
	}
	if g.Question != nil {
		if q, err = g.Question(view, asking); err != nil {
			return nil, err
		}
	}
	var known situation
	if q == nil || asking.hasTemplate() {
		if known, err = g.situationOf(state, view, seat, events, asking); err != nil {
			return nil, err
		}
	}
	if q == nil {
		if q, err = g.usualQuestion(view, known); err != nil {
			return nil, err
		}
	}
	if g.Limit.Rule != "" && !asking.Unlimited {
		q.System += "\n" + g.Limit.Rule
	}
	q.System += "\n\n" + invitation
	q.System, q.Prompt = asking.reword(q.System, q.Prompt, known)
	return q, nil
}

// A situation is what a model is told of a seat's view.
type situation struct {
	tableapi.MoveContext
	task, reference string
	image           []byte
	legal           []string
}

func (g Game[S, V, M, E]) situationOf(state *S, view V, seat int, events []E, asking Asking) (s situation, _ error) {
	seats := g.nameless(g.Rules.Standing(state).Roles)
	screen := g.Rules.Show(view, seats)
	s.You, s.Refused = seats.At(seat).Label(), asking.Refused
	s.task, s.reference = cmp.Or(screen.Prompt, "It is your move."), screen.Reference
	s.legal = screen.LegalMoves
	if g.Unannotated != nil {
		s.legal = contract.Each(s.legal, g.Unannotated)
	}
	if !asking.HideLegal {
		s.LegalMoves = s.legal
	}
	switch {
	case len(asking.Views) > 0 && len(g.Views) > 0:
		return s, g.depict(view, asking.Views, &s)
	case g.Recap != nil:
		s.History = g.Recap(view)
	default:
		s.History = g.Rules.Tell(events[max(0, len(events)-RecentEvents):], seat, seats)
	}
	s.Position = append(strings.Split(screen.Text, "\n"), screen.Recall...)
	return s, nil
}

func (g Game[S, V, M, E]) usualQuestion(view V, s situation) (_ *Question[M], err error) {
	q := &Question[M]{
		System:     strings.TrimSpace(cmp.Or(g.ModelRules, g.HowToPlay) + " The move " + Resign + " gives up the game.\n" + s.reference),
		Image:      s.image,
		LegalMoves: s.legal,
		Schema: func() json.RawMessage {
			choices := s.LegalMoves
			if len(choices) > 0 {
				choices = append(slices.Clip(choices), Resign)
			}
			return StrictObject([2]string{"move", StringAmong(choices)})
		},
		Read: func(text string) (none M, _ error) {
			read, err := reply.Move(text, func(written string) (*M, error) {
				if isResignation(written) {
					return nil, nil
				}
				move, err := g.Rules.Parse(view, written)
				return &move, err
			})
			if err != nil || read == nil {
				return none, cmp.Or(err, ErrResigns)
			}
			return *read, nil
		},
		Answer: func(written []string) (string, int) {
			move := written[0]
			if g.Unannotated != nil {
				move = g.Unannotated(move)
			}
			quoted, _ := json.Marshal(move) // strings always encode
			return fmt.Sprintf(`{"move": %s}`, quoted), 1
		},
	}
	q.Prompt, err = tableapi.MoveSampling.Prompt(ask.Question[tableapi.MoveContext, tableapi.MoveReply]{Instruction: s.task, Context: s.MoveContext})
	return q, err
}

func isResignation(written string) bool {
	word := strings.TrimPrefix(strings.ToLower(strings.Trim(written, " .!")), "i ")
	return word == Resign || word == Resign+"s"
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
