// Package ask puts questions to the client in the middle of a tool call: to its
// model by sampling, and to its user by elicitation. Handlers ask as if by a
// plain call, on every protocol revision. It touches the calling session, and
// the store for one signing key. It is the only user of the sampling API.
package ask

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
	"github.com/gametable-mcp/gametable/internal/store"
)

// MaxRounds is how many questions fit in one call: clients give up after that.
const MaxRounds = 9

// The ways in which a question can go unanswered.
var (
	ErrUnsupported = errors.New("the client cannot be asked in this way")
	ErrDeclined    = errors.New("the user declined to answer")
	ErrTimeout     = errors.New("the client did not answer in time")
	ErrFailed      = errors.New("the client failed to answer")
	ErrOutOfRounds = errors.New("no more questions fit in this call")
)

// A BadAnswer is an answer that does not fit its schema. Reason is worded for
// whoever gave it, so that it can go into the next question.
type BadAnswer struct {
	Reason string
	// Err is the reader's, or nil.
	Err error
}

func (b *BadAnswer) Error() string { return b.Reason }
func (b *BadAnswer) Unwrap() error { return b.Err }

// An Asker starts conversations. All games of a server share one.
type Asker struct {
	key     *store.Secret
	timeout time.Duration
}

// New returns an asker that waits for an answer for at most timeout.
func New(s store.Store, timeout time.Duration) *Asker {
	return &Asker{key: store.NewSecret(s, "request-state"), timeout: timeout}
}

// A Conversation is the questions of one tool call.
//
// Before the stateless revision, a question is a request to the client, and Ask
// blocks. From that revision on, Ask ends the round with an error that is none
// of this package's. The handler returns it like any that it does not know, is
// entered again from the top, and the Ask with the same binding then returns
// the answer.
type Conversation struct {
	asker    *Asker
	request  *mcp.CallToolRequest
	progress any
	rounds   int
	// asked is when the latest question was put.
	asked time.Time
	// answer is the client's reply to the question bound to answered.
	answer   mcp.InputResponse
	answered string
}

// Begin opens the conversation of the tool call that ctx belongs to. Progress
// points to the handler's own JSON state, which is carried from round to round
// and restored here. The client can read it, so it must hold no secret.
func (a *Asker) Begin(ctx context.Context, progress any) (*Conversation, error) {
	c := &Conversation{asker: a, request: contract.RequestOf(ctx), progress: progress}
	if c.request == nil || c.request.Params.RequestState == "" {
		return c, nil
	}
	state, err := a.unseal(ctx, c.request.Params.RequestState)
	if err != nil {
		return nil, err
	}
	if progress != nil {
		if err := json.Unmarshal(state.Progress, progress); err != nil {
			return nil, fmt.Errorf("restore progress: %w", err)
		}
	}
	caller.RequestOf(ctx).Underway.Store(true)
	c.asked = state.Asked
	c.rounds, c.answered, c.answer = state.Rounds, state.Binding, c.request.Params.InputResponses[inputKey]
	return c, nil
}

func (c *Conversation) capabilities() *mcp.ClientCapabilities {
	if c.request != nil {
		if declared := c.request.ClientCapabilities(); declared != nil {
			return declared
		}
	}
	return &mcp.ClientCapabilities{}
}

// inputKey names the one question of a round.
const inputKey = "question"

// exchange gets the answer to question: by direct, or by suspending the call.
func (c *Conversation) exchange(ctx context.Context, binding string, question mcp.InputRequest, direct func(context.Context) (mcp.InputResponse, error)) (mcp.InputResponse, error) {
	answer := c.answer
	c.answer = nil
	if answer != nil && c.answered == binding {
		return answer, nil
	}
	if c.rounds >= MaxRounds {
		return nil, ErrOutOfRounds
	}
	c.rounds++
	c.asked = time.Now()
	if c.request.ProtocolVersion() < contract.StatelessRevision {
		return c.await(ctx, direct)
	}
	progress, err := json.Marshal(c.progress)
	if err != nil {
		return nil, fmt.Errorf("save progress: %w", err)
	}
	sealed, err := c.asker.seal(ctx, requestState{Asked: c.asked, Rounds: c.rounds, Binding: binding, Progress: progress})
	if err != nil {
		return nil, err
	}
	return nil, suspension{&mcp.CallToolResult{InputRequests: mcp.InputRequestMap{inputKey: question}, RequestState: sealed}}
}

func (c *Conversation) await(ctx context.Context, direct func(context.Context) (mcp.InputResponse, error)) (mcp.InputResponse, error) {
	defer caller.Waiting(ctx)()
	waiting, cancel := context.WithTimeout(ctx, c.asker.timeout)
	defer cancel()
	go func() {
		select {
		case <-caller.Leaving(ctx):
			cancel()
		case <-waiting.Done():
		}
	}()
	answer, err := direct(waiting)
	switch {
	case err == nil:
		return answer, nil
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case errors.Is(waiting.Err(), context.DeadlineExceeded):
		return nil, ErrTimeout
	}
	return nil, errors.Join(ErrFailed, err)
}

type suspension struct{ result *mcp.CallToolResult }

func (suspension) Error() string                   { return "waiting for the client's answer" }
func (s suspension) Question() *mcp.CallToolResult { return s.result }

// IsSuspension reports whether err ends a round of the call, to get the client's answer.
func IsSuspension(err error) bool {
	_, suspended := errors.AsType[suspension](err)
	return suspended
}

// decode reads an answer, turning a refusal of it into a BadAnswer.
func decode[T any](shape *contract.Shape, raw []byte) (T, error) {
	value, _, err := contract.Decode[T](shape, raw)
	if err != nil {
		var none T
		return none, &BadAnswer{Reason: err.Error()}
	}
	return *value, nil
}
