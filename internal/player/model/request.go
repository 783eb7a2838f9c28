package model

import (
	"encoding/base64"
	"encoding/json"
	"strings"
)

// A Request is a question to a model that knows nothing else.
type Request struct {
	System string
	// Earlier is the conversation between System and Prompt, oldest first.
	Earlier []Message
	Prompt  string
	// Image is a PNG that goes with Prompt, or nil.
	Image []byte
	// Schema returns the reply's, and is called for a model that is structured.
	Schema func() json.RawMessage
	// Meter may be nil.
	Meter Meter
	// Delayed, if set, is told why the reply is held up, in a clause for players, before each wait.
	Delayed func(reason string)
}

func (r Request) delayed(reason string) {
	if r.Delayed != nil {
		r.Delayed(reason)
	}
}

// A Message is one turn of a conversation.
type Message struct {
	Role Role
	Text string
}

// A Role is who said a message.
type Role string

// The roles of earlier messages.
const (
	User      Role = "user"
	Assistant Role = "assistant"
)

// wireRequest is the body of a request for a chat completion.
type wireRequest struct {
	Model               string          `json:"model,omitempty"`
	Messages            []wireMessage   `json:"messages"`
	MaxTokens           int             `json:"max_tokens,omitempty"`
	MaxCompletionTokens int             `json:"max_completion_tokens,omitempty"`
	Temperature         *float64        `json:"temperature,omitempty"`
	ReasoningEffort     string          `json:"reasoning_effort,omitempty"`
	ResponseFormat      *responseFormat `json:"response_format,omitempty"`
	// Routing is OpenRouter's.
	Routing json.RawMessage `json:"provider,omitempty"`

	// native has it sent through Ollama's own API.
	native bool
}

type responseFormat struct {
	Type   string      `json:"type"`
	Schema namedSchema `json:"json_schema,omitzero"`
}

type namedSchema struct {
	Name   string          `json:"name"`
	Strict bool            `json:"strict"`
	Schema json.RawMessage `json:"schema"`
}

type wireMessage struct {
	Role    Role        `json:"role"`
	Content wireContent `json:"content"`
}

// wireContent is a plain string unless it has an image, since some servers take nothing else.
type wireContent struct {
	text string
	png  []byte
}

func (c wireContent) MarshalJSON() ([]byte, error) {
	if c.png == nil {
		return json.Marshal(c.text)
	}
	type link struct {
		URL string `json:"url"`
	}
	type part struct {
		Type  string `json:"type"`
		Text  string `json:"text,omitempty"`
		Image link   `json:"image_url,omitzero"`
	}
	image := link{"data:image/png;base64," + base64.StdEncoding.EncodeToString(c.png)}
	return json.Marshal([]part{{Type: "image_url", Image: image}, {Type: "text", Text: c.text}})
}

func (m *Model) body(request Request) wireRequest {
	s := m.Settings
	body := wireRequest{Model: s.Model, MaxTokens: s.MaxTokens, Temperature: s.Temperature, ReasoningEffort: s.ReasoningEffort}
	if request.System != "" {
		body.Messages = append(body.Messages, wireMessage{"system", wireContent{text: request.System}})
	}
	for _, earlier := range request.Earlier {
		body.Messages = append(body.Messages, wireMessage{earlier.Role, wireContent{text: earlier.Text}})
	}
	body.Messages = append(body.Messages, wireMessage{User, wireContent{request.Prompt, request.Image}})
	if s.Structured && request.Schema != nil {
		body.ResponseFormat = &responseFormat{"json_schema", namedSchema{Name: "reply", Strict: true, Schema: request.Schema()}}
	}
	switch structured := body.ResponseFormat != nil; {
	case m.provider == ollama:
		body.native = true
	case m.provider == openAI: // its reasoning models refuse max_tokens, and some other servers know nothing else
		body.MaxTokens, body.MaxCompletionTokens = 0, s.MaxTokens
	case m.provider == deepSeek && structured: // it takes no schema, which the prompt has anyway
		body.ResponseFormat = &responseFormat{Type: "json_object"}
	case m.provider == openRouter && structured: // or it may choose a host that ignores the schema
		body.Routing = json.RawMessage(`{"require_parameters":true}`)
	}
	return body
}

// adaptTo puts a request in another way, if a failure shows that the endpoint wants that.
func (r *wireRequest) adaptTo(failure *Failure) (adapted bool) {
	switch {
	case r.native && failure.noRoute: // a proxy that passes on only the compatible API
		r.native = false
	case r.MaxTokens != 0 && !failure.Passing && strings.Contains(failure.Cause, "max_completion_tokens"):
		r.MaxTokens, r.MaxCompletionTokens = 0, r.MaxTokens
	default:
		return false
	}
	return true
}
