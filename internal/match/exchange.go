package match

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/gametable-mcp/gametable/gen/tableapi"
	"github.com/gametable-mcp/gametable/internal/player"
	"github.com/gametable-mcp/gametable/internal/player/model"
	"github.com/gametable-mcp/gametable/internal/player/reply"
	"github.com/gametable-mcp/gametable/internal/protocol/ask"
	"github.com/gametable-mcp/gametable/internal/table"
)

const (
	// MaxReplies is how often a model or a form is asked for one move.
	MaxReplies = 3
	// maxKeptBytes bounds each of a stored reply and its reasoning.
	maxKeptBytes = 256 << 10
	// maxReasonLength bounds why a reply was refused, in characters.
	maxReasonLength = 500
)

// ErrBadAnswers is the [Trouble] of a seat whose replies were all refused.
var ErrBadAnswers = errors.New("its answers could not be played")

// NoLegalMove is what a model did whose replies were all refused.
var NoLegalMove = fmt.Sprintf("gave no legal move in %d replies", MaxReplies)

// An Asker gets a model's reply.
type Asker func(context.Context, model.Request) (model.Completion, error)

// An answer is what a seat gave when it was asked.
type answer[M any] struct {
	move M
	// unread is why there is no move.
	unread error
	// exchange is nil for a person's.
	exchange *tableapi.Exchange
}

// asking is the one retry loop, a step at a time: it asks a seat once, or gives up on it. The refusals so far are stored,
// so the count holds across calls, restarts and servers.
func (d *driver[S, V, M, E]) asking(t *Table[S], seat Seat, fallback table.Fallback, ask func(context.Context) (answer[M], error)) step[S] {
	if len(t.refusedSoFar(seat)) >= MaxReplies {
		return step[S]{take: func(ctx context.Context) (*Table[S], error) { return d.giveUp(ctx, t, seat, fallback) }}
	}
	return step[S]{asks: true, take: func(ctx context.Context) (*Table[S], error) {
		given, err := ask(ctx)
		paid := context.WithoutCancel(ctx)
		if err == nil {
			return d.playAnswer(paid, t, seat, given)
		}
		if given.exchange == nil {
			return d.noAnswer(ctx, t, seat, fallback, err)
		}
		now, keepErr := d.keepUnanswered(paid, t, *given.exchange)
		if keepErr != nil || !stillAsked(t, now, seat) {
			return now, keepErr
		}
		return d.noAnswer(ctx, now, seat, fallback, err)
	}}
}

// refusedSoFar returns why the seat's replies for the move that is due have been refused.
func (t *Table[S]) refusedSoFar(seat Seat) []string {
	if t.Refused.Seat == seat.Number && t.Refused.AtMove == t.Moves {
		return t.Refused.Reasons
	}
	return nil
}

// inText puts a seat's question to something that answers in text.
func (d *driver[S, V, M, E]) inText(ctx context.Context, t *Table[S], seat Seat, ask Asker) (given answer[M], _ error) {
	settings := d.settingsOf(seat)
	q, err := d.question(ctx, t, seat, settings)
	if err != nil {
		return given, err
	}
	request := model.Request{System: q.System, Prompt: q.Prompt, Image: q.Image, Schema: q.Schema}
	if settings.Memory == tableapi.MemoryGame {
		exchanges, err := d.tables.Exchanges(ctx, t.ID)
		if err != nil {
			return given, err
		}
		request.Earlier = Conversation(exchanges, seat.Number, seat.Player)
	}
	said, err := ask(ctx, request)
	switch {
	case err == nil:
		given.move, given.unread = q.ReadCompletion(said)
	case seat.Player.Kind() != player.Model:
		return given, err
	}
	ending := func(text string) string { return strings.ToValidUTF8(text[max(0, len(text)-maxKeptBytes):], "") }
	given.exchange = &tableapi.Exchange{
		Seat: seat.Number, Player: string(seat.Player), System: q.System, Prompt: q.Prompt,
		Reply: ending(cmp.Or(said.Text, said.Refusal)), Reasoning: ending(said.Reasoning), FinishReason: said.FinishReason,
		Truncated: errors.Is(given.unread, reply.ErrCutOff), ServedModel: said.Served, Seconds: said.Took.Seconds(),
		InputTokens: said.InputTokens, CachedTokens: said.CachedTokens, OutputTokens: said.OutputTokens, ReasoningTokens: said.ReasoningTokens,
		CostEstimated: said.CostEstimated,
	}
	if !said.CostUnknown {
		given.exchange.Cost = &said.Cost
	}
	given.exchange.Remembered, given.exchange.Pictured = len(request.Earlier)/2, q.Image != nil
	given.exchange.Unreadable = reply.IsUnreadable(given.unread) && !given.exchange.Truncated
	if err != nil {
		reason, _ := Silence(err)
		given.exchange.Refused = cmp.Or(reason, "the question was broken off")
		given.exchange.Blocked = said.Cost > 0 || isOfPrompt(err)
	}
	return given, err
}

// keepUnanswered stores a question that cost money or met a filter, and returns the table as it now stands.
func (d *driver[S, V, M, E]) keepUnanswered(ctx context.Context, t *Table[S], exchange tableapi.Exchange) (*Table[S], error) {
	if !exchange.Blocked {
		return d.reload(ctx, t.ID)
	}
	stored, err := d.tables.Amend(ctx, t.ID, func(c *table.Change[S, E]) error {
		exchange.Version = c.Version + 1
		return c.KeepExchange(exchange)
	})
	if err != nil {
		return nil, err
	}
	return d.tableOf(ctx, stored), nil
}

func isOfPrompt(err error) bool {
	failure, failed := errors.AsType[*model.Failure](err)
	return failed && failure.OfPrompt
}

var errLate = errors.New("the game has moved on")

// playAnswer commits an answer's move together with its exchange, so that no reply is paid for twice.
func (d *driver[S, V, M, E]) playAnswer(ctx context.Context, t *Table[S], seat Seat, given answer[M]) (*Table[S], error) {
	resigns := errors.Is(given.unread, ErrResigns)
	if given.unread != nil && !resigns {
		return d.refuseAnswer(ctx, t, seat, given, given.unread)
	}
	out, err := d.commit(ctx, t.ID, func(c *change[S, E]) error {
		d.refresh(ctx, c)
		if !stillAsked(t, c.now, seat) {
			return errLate
		}
		written := Resign
		if resigns {
			d.concede(c, seat, table.ByResignation, "")
		} else {
			written = d.game.written(&c.State, seat.Number, given.move)
			if _, err := d.apply(c, seat.Number, given.move); err != nil {
				return err
			}
		}
		c.Seat(seat.Number).Acted = c.Action.Version
		d.keepTelling(c, "")
		if given.exchange == nil {
			return nil
		}
		given.exchange.Version, given.exchange.Move = c.Action.Version, written
		return c.KeepExchange(*given.exchange)
	})
	switch {
	case errors.Is(err, errLate), IsIllegal(err):
		return d.refuseAnswer(ctx, t, seat, given, err)
	case err != nil:
		return nil, err
	}
	return d.tableOf(ctx, out.Table), nil
}

// refuseAnswer notes an answer that was not played. That makes no version, and is written
// on a table that is loaded afresh, so nothing that the rules may have touched is kept.
func (d *driver[S, V, M, E]) refuseAnswer(ctx context.Context, t *Table[S], seat Seat, given answer[M], refusal error) (*Table[S], error) {
	stored, err := d.tables.Amend(ctx, t.ID, func(c *table.Change[S, E]) error {
		now := d.tableOf(ctx, c.Table)
		var reason string
		if stillAsked(t, now, seat) {
			reason = ReasonOf(refusal)
			c.Stall = table.Stall{}
			c.Refused = table.Refused{Seat: seat.Number, AtMove: c.Moves, Reasons: append(now.refusedSoFar(seat), reason)}
		}
		if given.exchange == nil {
			return nil
		}
		exchange := *given.exchange
		exchange.Version, exchange.Refused, exchange.Late = c.Version+1, reason, reason == ""
		return c.KeepExchange(exchange)
	})
	if err != nil {
		return nil, err
	}
	return d.tableOf(ctx, stored), nil
}

// ReasonOf words why a reply was refused, as the next question tells it.
func ReasonOf(refusal error) string { return fmt.Sprintf("%.*s", maxReasonLength, refusal) }

// stillAsked reports whether the table waits for the same answer as it did. A notice alone changes nothing.
func stillAsked[S any](then, now *Table[S], seat Seat) bool {
	current := now.Seats.At(seat.Number)
	sameOccupant := current.ID == seat.ID && current.TokenHash == seat.TokenHash
	sameMove := now.IsDue(seat.Number) && now.Turn == then.Turn && now.Moves == then.Moves
	return sameOccupant && sameMove && len(now.refusedSoFar(seat)) == len(then.refusedSoFar(seat))
}

// giveUp deals with a seat whose replies have all been refused.
func (d *driver[S, V, M, E]) giveUp(ctx context.Context, t *Table[S], seat Seat, fallback table.Fallback) (*Table[S], error) {
	switch fallback {
	case table.FallbackForfeit:
		return d.commitAt(ctx, t, func(c *change[S, E]) error {
			d.concede(c, seat, table.ByForfeit, NoLegalMove)
			return nil
		})
	case table.FallbackNone:
		d.trouble = &Trouble{Seat: seat, Reason: "it " + NoLegalMove, Err: ErrBadAnswers}
		stored, err := d.tables.Amend(ctx, t.ID, func(c *table.Change[S, E]) error {
			c.Refused = table.Refused{} // the next call asks afresh
			return nil
		})
		if err != nil {
			return nil, err
		}
		return d.tableOf(ctx, stored), nil
	}
	return d.playTurn(ctx, t, seat, NoLegalMove)
}

// noAnswer deals with a seat that could not be asked, or stayed silent. That is never a loss.
func (d *driver[S, V, M, E]) noAnswer(ctx context.Context, t *Table[S], seat Seat, fallback table.Fallback, err error) (*Table[S], error) {
	reason, detail := Silence(err)
	if reason == "" || d.run != nil {
		return nil, err
	}
	if detail != "" {
		d.registry.Log.WarnContext(ctx, "a model could not be asked", "game", t.ID, "model", seat.Player.Name(), "error", detail)
	}
	isModel := seat.Player.Kind() == player.Model
	switch {
	case isModel && (!isOfPrompt(err) || fallback == table.FallbackForfeit):
		return d.stall(ctx, t, seat, reason)
	case isModel, fallback == table.FallbackAtOnce: // the same prompt would only meet the same refusal
		return d.playTurn(ctx, t, seat, fmt.Sprintf("gave no move (%s)", reason))
	}
	d.trouble = &Trouble{Seat: seat, Reason: reason, Err: err}
	return t, nil
}

// Silence words a failure to answer: as a clause for the table, and in more detail for the
// operator, if there is any. For any other error the reason is "".
func Silence(err error) (reason, detail string) {
	if failure, ok := errors.AsType[*model.Failure](err); ok {
		return failure.Reason, failure.Detail()
	}
	if denial, ok := errors.AsType[model.Denial](err); ok {
		return "the host may spend no more on it", denial.Error()
	}
	for _, silence := range []error{ask.ErrOutOfRounds, ask.ErrUnsupported, ask.ErrDeclined, ask.ErrTimeout, ask.ErrFailed} {
		if errors.Is(err, silence) {
			return silence.Error(), ""
		}
	}
	return "", ""
}
