package model

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/gametable-mcp/gametable/internal/player/reply"
)

// A Completion is a model's reply.
type Completion struct {
	Text string
	// Reasoning is what the provider gave apart from the text, and Refusal why the model declined.
	Reasoning, Refusal string
	FinishReason       string
	// Served is the model that the provider says it served, or "".
	Served string
	// CachedTokens are among the InputTokens, and ReasoningTokens among the OutputTokens.
	InputTokens, CachedTokens, OutputTokens, ReasoningTokens int
	// Cost is in dollars. It means nothing if CostUnknown, and is an upper bound if CostEstimated.
	Cost                       float64
	CostEstimated, CostUnknown bool
	Took                       time.Duration
}

// wireCompletion is a chat completion, with the fields that providers add to it.
type wireCompletion struct {
	Model   string          `json:"model"`
	Error   json.RawMessage `json:"error"`
	Choices []wireChoice    `json:"choices"`
	Usage   wireUsage       `json:"usage"`
}

type wireChoice struct {
	Error        json.RawMessage `json:"error"`
	FinishReason string          `json:"finish_reason"`
	Message      wireReply       `json:"message"`
}

type wireReply struct {
	Content          content `json:"content"`
	Reasoning        content `json:"reasoning"`
	ReasoningContent content `json:"reasoning_content"`
	Thinking         content `json:"thinking"`
	Refusal          string  `json:"refusal"`
}

// content is a string, or a list of parts of which some may be thinking.
type content struct{ text, thinking string }

func (c *content) UnmarshalJSON(data []byte) error {
	if !bytes.HasPrefix(data, []byte("[")) {
		_ = json.Unmarshal(data, &c.text) // anything but a string holds no text
		return nil
	}
	var parts []struct {
		Type     string  `json:"type"`
		Text     string  `json:"text"`
		Thinking content `json:"thinking"`
	}
	err := json.Unmarshal(data, &parts)
	for _, part := range parts {
		if part.Type == "thinking" || part.Type == "reasoning" {
			c.thinking += part.Text + part.Thinking.text
		} else {
			c.text += part.Text
		}
	}
	return err
}

func isSet(value json.RawMessage) bool { return len(value) > 0 && string(value) != "null" }

func decode(body []byte) (wire wireCompletion, err error) {
	err = json.Unmarshal(body, &wire)
	var native ollamaReply
	if wire.Choices == nil && json.Unmarshal(body, &native) == nil && native.Done {
		wire.Choices = []wireChoice{{FinishReason: native.DoneReason, Message: native.Message}}
		wire.Usage = wireUsage{Prompt: native.InputTokens, Completion: native.OutputTokens}
	}
	return wire, err
}

// read returns the completion in a response. With a failure, it is only the bill.
func (m *Model) read(r response) (said Completion, _ *Failure) {
	if r.status != http.StatusOK {
		return m.readRefusal(r)
	}
	wire, err := decode(r.body)
	isPage := bytes.HasPrefix(bytes.TrimSpace(r.body), []byte("<")) // what a wrong address gives
	if neverRan := isPage || isSet(wire.Error) && wire.Usage == (wireUsage{}); !neverRan {
		m.bill(&said, wire.Usage, r.sentBytes)
	}
	switch {
	case isSet(wire.Error):
		return said, m.refusal(r.within(wire.Error))
	case err != nil || len(wire.Choices) == 0:
		return said, &Failure{Reason: fmt.Sprintf("the endpoint's answer was not a chat completion (check %s)", m.NameHint), Cause: excerpt(r.body), Passing: !isPage, tries: 3}
	}
	choice := wire.Choices[0]
	said.Served, said.FinishReason = fmt.Sprintf("%.200s", wire.Model), fmt.Sprintf("%.40s", choice.FinishReason)
	switch finish := strings.ToLower(choice.FinishReason); {
	case isSet(choice.Error) || finish == "error" || finish == "insufficient_system_resource":
		return said, m.refusal(r.within(choice.Error))
	case containsAny(finish, "content_filter", "safety", "prohibited_content", "recitation", "blocklist"):
		return said, &Failure{Reason: "the provider's filter stopped the reply", Cause: excerpt([]byte(said.FinishReason)), Passing: true, OfPrompt: true, tries: 2}
	}
	message := choice.Message
	said.Text, said.Refusal = message.Content.text, message.Refusal
	said.Reasoning = strings.TrimSpace(cmp.Or(message.ReasoningContent.text, message.Reasoning.text, message.Thinking.text, message.Content.thinking))
	// A server that waits for the end of a thought files everything as thinking if the model writes none.
	if strings.TrimSpace(said.Text) == "" && !reply.WasCutOff(said.FinishReason) && reply.EndsInAnswer(said.Reasoning) {
		said.Text, said.Reasoning = said.Reasoning, ""
	}
	return said, nil
}

// readRefusal is read for an error's status. Most cost nothing, but some come after the model has run.
func (m *Model) readRefusal(r response) (said Completion, _ *Failure) {
	const proxyTimeout = 524 // Cloudflare's
	switch {
	case r.status == http.StatusBadRequest && bytes.Contains(r.body, []byte("model output limit was reached")):
		said = m.lost(r.sentBytes)
		said.FinishReason = "length"
		return said, nil
	case r.status == http.StatusGatewayTimeout || r.status == proxyTimeout:
		said = m.lost(r.sentBytes)
	}
	return said, m.refusal(r)
}

// within returns the response that an error inside a 200 stands for.
func (r response) within(fault json.RawMessage) response {
	var coded struct {
		Code json.Number `json:"code"`
	}
	_ = json.Unmarshal(fault, &coded) // an error without a code is the gateway's
	r.status, r.body = http.StatusBadGateway, fault
	if code, err := coded.Code.Int64(); err == nil && code >= 400 && code < 600 {
		r.status = int(code)
	}
	return r
}
