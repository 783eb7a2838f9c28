package match

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/gametable-mcp/gametable/internal/player/model"
	"github.com/gametable-mcp/gametable/internal/protocol/ask"
	"github.com/gametable-mcp/gametable/internal/table"
)

// samplingPatience is how long a look that cannot ask a sampling seat leaves its move to a client that can.
const samplingPatience = time.Minute

// A Client is the calling client's side of one tool call: its model and its user, if it offers them.
// A question may end the call's round, and the handler is then entered again. A command that is
// given the Client is not made twice, but goes on where it was.
type Client struct {
	*ask.Conversation
	// progress is carried from round to round. The client can read it.
	progress struct {
		Command *commandProgress `json:"command,omitempty"`
		Batch   string           `json:"batch,omitempty"`
	}
}

type commandProgress struct {
	TableID string `json:"table_id"`
	First   int    `json:"first"`
	table.Summary
}

// Client returns that of the tool call to which ctx belongs.
func (reg *Registry) Client(ctx context.Context) (client *Client, err error) {
	client = &Client{}
	client.Conversation, err = reg.Asker.Begin(ctx, &client.progress)
	return client, err
}

// Sampler returns the client's model. An answer that was given under another binding is dropped.
func (c *Client) Sampler(binding string) Asker {
	return func(ctx context.Context, request model.Request) (model.Completion, error) {
		if !c.CanSample() {
			return model.Completion{}, ask.ErrUnsupported
		}
		said, err := c.Sample(ctx, binding, request.System, request.Prompt)
		return model.Completion{Text: said.Text, FinishReason: said.StopReason, Served: said.Model, CostUnknown: true, Took: said.Took}, err
	}
}

// resumed returns what the command did in an earlier round of this call, or nil.
func (r *Referee[S, V, M, E]) resumed(ctx context.Context, client *Client) (*table.Outcome[S], error) {
	if client == nil || client.progress.Command == nil {
		return nil, nil
	}
	made := client.progress.Command
	now, err := r.tables.Load(ctx, made.TableID)
	if err != nil {
		return nil, err
	}
	return &table.Outcome[S]{Table: now, First: made.First, Summary: made.Summary}, nil
}

// repeated returns what the command did in an earlier round of this call, or an earlier try of its request, or nil.
func (r *Referee[S, V, M, E]) repeated(ctx context.Context, client *Client) (*table.Outcome[S], error) {
	if out, err := r.resumed(ctx, client); out != nil || err != nil {
		return out, err
	}
	return r.tables.Repeated(ctx)
}

// Repeated returns the first result if the call repeats a request, else nil. Commands see
// to this themselves; it is for a tool that could no longer tell which table is meant.
func (r *Referee[S, V, M, E]) Repeated(ctx context.Context) (*Result[S], error) {
	first, err := r.tables.Repeated(ctx)
	if first == nil {
		return nil, err
	}
	return r.driverFor(Call{}).answer(ctx, first)
}

func (t *Table[S]) binding(seat Seat) string {
	return fmt.Sprintf("%s/%s/%d/%d", t.ID, seat.ID, t.Version, len(t.refusedSoFar(seat)))
}

func (d *driver[S, V, M, E]) sampling(t *Table[S], seat Seat, fallback table.Fallback) step[S] {
	return d.asking(t, seat, fallback, func(ctx context.Context) (answer[M], error) {
		return d.inText(ctx, t, seat, d.client.Sampler(t.binding(seat)))
	})
}

// nextSampled is for a seat of the host's client's model. One that has a name falls back on the server's model of that name.
func (d *driver[S, V, M, E]) nextSampled(t *Table[S], seat Seat) (_ step[S], owed bool) {
	name := seat.Player.Name()
	switch {
	case d.client == nil:
		return step[S]{}, false
	case d.isHost && d.client.CanSample():
		return d.sampling(t, seat, t.Fallback), true
	case name == "":
		return step[S]{}, false
	case d.reading && !d.registry.Models.Has(name) && time.Since(t.Updated) < samplingPatience:
		return step[S]{}, false
	}
	return d.askingModel(t, seat), true
}

// Hosting asks the calling client for the moves of seats whose tokens it has: its
// model for those that are LLM, and its user, by the game's Form, for the others.
type Hosting struct {
	// Tokens are in the order in which to choose among seats that are due together.
	Tokens []string
	// UseBot has the game's bot move for the models.
	UseBot bool
}

// A FormQuestion is how a game's Form is to be put.
type FormQuestion struct {
	*ask.Conversation
	// Seat is the one that is asked. Several people can share one client.
	Seat Seat
	// Binding is for the question.
	Binding string
	// Refused says why each earlier answer for this move was refused.
	Refused []string
}

// What a hosted model did for which a bot stands in without its having been asked.
const notAsked = "was not asked"

// Host makes the moves of hosted seats for as long as one is due and answers. The call needs a Client.
// The result is an onlooker's, and its First is the first version that the call made, or would have.
func (r *Referee[S, V, M, E]) Host(ctx context.Context, call Call, hosting Hosting) (*Result[S], error) {
	d := r.driverFor(call)
	d.hosting = &hosting
	begun, err := r.repeated(ctx, call.Client)
	if err != nil {
		return nil, err
	}
	if begun != nil && begun.Replayed { // it asks nobody again
		begun.Actor = ""
		return r.driverFor(Call{}).answer(ctx, begun)
	}
	if begun == nil {
		if begun, err = r.beginHosting(ctx, call, hosting); err != nil {
			return nil, err
		}
	}
	return d.answer(ctx, begun)
}

func (r *Referee[S, V, M, E]) beginHosting(ctx context.Context, call Call, hosting Hosting) (*table.Outcome[S], error) {
	var t *Table[S]
	for _, call.Token = range hosting.Tokens {
		var err error
		if t, err = r.load(ctx, call); err != nil {
			return nil, err
		}
	}
	var refusal error
	switch conflict := t.Expect(call.ExpectedVersion); {
	case conflict != nil:
		refusal = conflict
	case t.Waiting && !t.Over():
		refusal = refuse(CauseNotStarted, "%s", t.Awaited())
	case hosting.UseBot && t.Rated && !t.Over():
		refusal = refuse(CauseRated, noHelpWhenRated)
	case hosting.UseBot && t.Fallback != table.FallbackBot && !t.Rated:
		refusal = refuse(CauseNoFallback, `This game was created with fallback "none", so no bot moves for a model.`)
	}
	return &table.Outcome[S]{Table: t.Table, First: t.Version + 1}, t.attachTo(refusal)
}

// HostedSeat returns the seat that is due among those of some tokens, or the zero Seat. Of several, it prefers one that fits.
func (t *Table[S]) HostedSeat(tokens []string, prefer func(Seat) bool) Seat {
	var due Seats
	for _, token := range tokens {
		if seat, err := t.Seats.WithToken(token); err == nil && t.IsDue(seat.Number) {
			due = append(due, seat)
		}
	}
	if preferred := due.First(prefer); preferred.Number != 0 {
		return preferred
	}
	return due.At(1)
}

func (d *driver[S, V, M, E]) nextHosted(t *Table[S]) (_ step[S], owed bool) {
	if d.hosting == nil {
		return step[S]{}, false
	}
	seat := t.HostedSeat(d.hosting.Tokens, func(s Seat) bool {
		if s.LLM {
			return d.client.CanSample() || d.hosting.UseBot
		}
		return d.client.CanElicit()
	})
	if seat.Number == 0 {
		return step[S]{}, false
	}
	if !seat.LLM {
		return d.asking(t, seat, table.FallbackNone, func(ctx context.Context) (answer[M], error) { return d.byForm(ctx, t, seat) }), true
	}
	// Unless told to, a bot does not take a move that a person could make.
	personDue := slices.ContainsFunc(t.DueSeats(), func(s Seat) bool { return !s.LLM })
	// Nor one that the client cannot be asked for, since its own model may mean to make it.
	if t.Fallback != table.FallbackBot || !d.hosting.UseBot && (personDue || !d.client.CanSample()) {
		return d.sampling(t, seat, table.FallbackNone), true
	}
	if d.hosting.UseBot {
		return step[S]{take: func(ctx context.Context) (*Table[S], error) { return d.playTurn(ctx, t, seat, notAsked) }}, true
	}
	return d.sampling(t, seat, table.FallbackBot), true
}

func (d *driver[S, V, M, E]) byForm(ctx context.Context, t *Table[S], seat Seat) (given answer[M], _ error) {
	view, err := d.game.Rules.View(&t.State, seat.Number, false)
	if err != nil {
		return given, err
	}
	given.move, err = d.game.Form(ctx, view, FormQuestion{d.client.Conversation, seat, t.binding(seat), t.refusedSoFar(seat)})
	if bad, ok := errors.AsType[*ask.BadAnswer](err); ok {
		given.unread = bad
		return given, nil
	}
	return given, err
}
