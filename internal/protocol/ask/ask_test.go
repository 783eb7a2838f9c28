package ask_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gametable-mcp/gametable/internal/protocol/ask"
	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
	"github.com/gametable-mcp/gametable/internal/store"
	"github.com/gametable-mcp/gametable/internal/store/memory"
)

type (
	game struct {
		ID string `json:"id"`
	}
	pick struct {
		N int `json:"n"`
	}
)

var (
	pickShape = &contract.Shape{Source: `{"type":"object","required":["n"],"properties":{"n":{"type":"integer","maximum":9}}}`}
	form      = ask.Form[pick]{Shape: pickShape}
)

// A round is one entry into a tool that asks its user for a number.
type round struct {
	store            store.Store
	agent, arguments string
	binding, state   string
	answer           *mcp.ElicitResult
}

// run returns the tool's text, or else the state with which it asked.
func (r round) run(t *testing.T) (text, state string, err error) {
	input := &contract.Shape{Source: `{"type":"object","properties":{"id":{"type":"string"}}}`}
	tool := contract.BindTool(contract.Tool{}, input, func(ctx context.Context, _ *game) (reply contract.Reply[pick], err error) {
		var entries int
		conversation, err := ask.New(r.store, time.Minute).Begin(ctx, &entries)
		if err != nil {
			return reply, err
		}
		entries++
		reply.Data, err = form.Ask(ctx, conversation, ask.FormQuestion{Binding: r.binding})
		reply.Text = fmt.Sprintf("%d at entry %d", reply.Data.N, entries)
		return reply, err
	})
	params := &mcp.CallToolParamsRaw{Arguments: []byte(r.arguments), RequestState: r.state, InputResponses: mcp.InputResponseMap{"question": r.answer}, Meta: mcp.Meta{
		"io.modelcontextprotocol/protocolVersion":    contract.StatelessRevision,
		"io.modelcontextprotocol/clientCapabilities": map[string]any{"elicitation": map[string]any{}},
	}}
	result, err := tool.Call(caller.With(t.Context(), caller.Caller{Agent: r.agent}), &mcp.CallToolRequest{Params: params})
	if question, ok := errors.AsType[contract.Interruption](err); ok {
		return "", question.Question().RequestState, nil
	}
	if err != nil {
		return "", "", err
	}
	return contract.TextOf(result), "", nil
}

func TestARequestStateContinuesOnlyTheCallItWasIssuedFor(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		genuine := round{store: memory.New(), agent: "ann", arguments: `{"id":"a"}`, binding: "v1"}
		_, genuine.state, _ = genuine.run(t)
		genuine.answer = &mcp.ElicitResult{Action: "accept", Content: map[string]any{"n": "7"}}
		if text, _, err := genuine.run(t); text != "7 at entry 2" {
			t.Fatalf("got %q, %v", text, err)
		}

		with := func(change func(*round)) round {
			r := genuine
			change(&r)
			return r
		}
		if text, state, err := with(func(r *round) { r.binding = "v2" }).run(t); state == "" {
			t.Errorf("an answer about an earlier version was used: %q, %v", text, err)
		}
		_, _, err := with(func(r *round) { r.answer = &mcp.ElicitResult{Action: "accept", Content: map[string]any{"n": 10}} }).run(t)
		if _, bad := errors.AsType[*ask.BadAnswer](err); !bad {
			t.Errorf("an answer outside its form: %v", err)
		}
		for name, change := range map[string]func(*round){
			"another agent":   func(r *round) { r.agent = "bob" },
			"other arguments": func(r *round) { r.arguments = `{"id":"b"}` },
			"another store":   func(r *round) { r.store = memory.New() },
			"an edited state": func(r *round) { r.state = "f" + r.state[1:] },
		} {
			if _, _, err := with(change).run(t); !contract.IsError(err, contract.InvalidArguments) {
				t.Errorf("%s: got %v", name, err)
			}
		}
		time.Sleep(25 * time.Hour)
		if _, _, err := genuine.run(t); !contract.IsError(err, contract.InvalidArguments) {
			t.Errorf("after a day: got %v", err)
		}
	})
}

func TestTheFinalObjectOfAReplyCounts(t *testing.T) {
	sampling := ask.Sampling[game, pick]{ReplyShape: pickShape}
	for text, want := range map[string]string{
		"Perhaps {\"n\": 1}? No {really}. Final answer:\n```json\n{\"n\": \"2\", \"why\": {\"n\": 3}}\n```": "{2} <nil>",
		"Seven.": "{0} The reply held no answer. End it with the JSON object that is asked for.",
	} {
		if reply, err := sampling.Read(ask.Question[game, pick]{}, text); fmt.Sprint(reply, " ", err) != want {
			t.Errorf("%q: got %v, %v", text, reply, err)
		}
	}
}

func TestAPromptEndsInTheReplysFormAndHoldsNoSchema(t *testing.T) {
	sampling := ask.Sampling[game, pick]{ReplySchema: `{"properties":{"n":{"type":"integer","minimum":1,"maximum":9},"why":{"type":"string","description":"Briefly."}},"required":["why","n"]}`}
	const ending = "}\n\nAbout \"why\": Briefly.\nThe n is from 1 to 9.\nReply with one JSON object, with your own choice filled in: {\"why\": \"...\", \"n\": N}"
	if prompt, err := sampling.Prompt(ask.Question[game, pick]{}); !strings.HasSuffix(prompt, ending) {
		t.Errorf("%q, %v", prompt, err)
	}
}
