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
	// OpenAI's reasoning models refuse max_tokens, and some other servers know nothing else.
	if strings.HasPrefix(m.Name, "openai/") || strings.HasPrefix(s.URL, providers["openai"].url) {
		body.MaxTokens, body.MaxCompletionTokens = 0, s.MaxTokens
	}
	if s.Structured && request.Schema != nil {
		body.ResponseFormat = &responseFormat{"json_schema", namedSchema{Name: "reply", Strict: true, Schema: request.Schema()}}
	}
	return body
}
