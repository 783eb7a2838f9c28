package model

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"time"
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

type response struct {
	status int
	header http.Header
	body   []byte
}

// wireCompletion is a chat completion, with the fields that providers add to it.
type wireCompletion struct {
	Model   string          `json:"model"`
	Error   json.RawMessage `json:"error"`
	Choices []struct {
		Error        json.RawMessage `json:"error"`
		FinishReason string          `json:"finish_reason"`
		Message      struct {
			Content          content `json:"content"`
			Reasoning        content `json:"reasoning"`
			ReasoningContent content `json:"reasoning_content"`
			Refusal          string  `json:"refusal"`
		} `json:"message"`
	} `json:"choices"`
	Usage struct {
		Prompt     int     `json:"prompt_tokens"`
		Completion int     `json:"completion_tokens"`
		Total      int     `json:"total_tokens"`
		Cost       float64 `json:"cost"`
	} `json:"usage"`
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

func (m *Model) read(r response) (Completion, *Failure) {
	if r.status != http.StatusOK {
		return Completion{}, m.refusal(r)
	}
	var wire wireCompletion
	err := json.Unmarshal(r.body, &wire)
	switch {
	case isSet(wire.Error):
		return Completion{}, m.refusal(r.within(wire.Error))
	case err != nil || len(wire.Choices) == 0:
		// A gateway's hiccup is JSON, or nothing. A page is what a wrong address gives.
		passing := !bytes.HasPrefix(bytes.TrimSpace(r.body), []byte("<"))
		return Completion{}, &Failure{Reason: fmt.Sprintf("the endpoint's answer was not a chat completion (check %s)", m.NameHint), Cause: excerpt(r.body), Passing: passing, tries: 3}
	}
	choice, usage := wire.Choices[0], wire.Usage
	if isSet(choice.Error) || choice.FinishReason == "error" || choice.FinishReason == "insufficient_system_resource" {
		return Completion{}, m.refusal(r.within(choice.Error))
	}
	said := choice.Message
	completion := Completion{
		Text: said.Content.text, Refusal: said.Refusal, FinishReason: fmt.Sprintf("%.40s", choice.FinishReason),
		Reasoning: strings.TrimSpace(cmp.Or(said.ReasoningContent.text, said.Reasoning.text, said.Content.thinking)),
		Served:    fmt.Sprintf("%.200s", wire.Model), CostUnknown: !m.Priced(),
		InputTokens: max(usage.Prompt, 0), Cost: max(usage.Cost, 0),
		OutputTokens: max(usage.Completion, usage.Total-usage.Prompt, 0), // some count thinking in the total alone
	}
	if s := m.Settings; s.InputPrice != nil {
		completion.Cost = (float64(completion.InputTokens)**s.InputPrice + float64(completion.OutputTokens)**s.OutputPrice) / 1e6
	}
	return completion, nil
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
