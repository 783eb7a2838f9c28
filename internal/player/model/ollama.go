package model

import (
	"cmp"
	"encoding/json"
	"net"
	"strings"

	"github.com/gametable-mcp/gametable/gen/tableapi"
)

// Ollama is asked through its own API. Its compatible one cannot set the context, which is 4,096
// tokens by default, and drops the start of the question in silence when a reply outgrows that.
const (
	ollamaPort      = "11434"
	ollamaCloudHost = "ollama.com"
	// It serves one request at a time, and a small machine needs long for max_tokens.
	ollamaConcurrency = 1
	ollamaTimeout     = "20m"
	// ollamaContextStep keeps the context's size steady, since each change loads the model again.
	ollamaContextStep = 8192
)

// ollamaAddress reads OLLAMA_HOST as Ollama does. The port is its own unless there is a scheme, and a path is a prefix.
func ollamaAddress(written string) string {
	written = strings.Trim(written, " \t\r\n\"'")
	if written == ollamaCloudHost {
		written = "https://" + written
	}
	scheme, rest, hasScheme := strings.Cut(written, "://")
	usualPort := map[string]string{"http": "80", "https": "443"}[scheme]
	if !hasScheme {
		scheme, rest, usualPort = "http", written, ollamaPort
	}
	authority, path, _ := strings.Cut(rest, "/")
	host, port, err := net.SplitHostPort(authority)
	if err != nil {
		host = strings.Trim(authority, "[]")
	}
	if host == "" || net.ParseIP(host).IsUnspecified() { // where the server listens, which Windows cannot dial
		host = "127.0.0.1"
	}
	if !strings.Contains(authority, "@") {
		authority = net.JoinHostPort(host, cmp.Or(port, usualPort))
	}
	prefix := strings.TrimSuffix(strings.TrimRight("/"+path, "/"), "/v1")
	return scheme + "://" + authority + prefix + "/v1"
}

// isOllamaCloud reports whether a model runs on Ollama's machines, at a price that it does not state.
func isOllamaCloud(s tableapi.ModelSettings) bool {
	id := strings.ToLower(s.Model)
	return strings.HasSuffix(id, "-cloud") || strings.HasSuffix(id, ":cloud") || strings.Contains(s.URL, "//"+ollamaCloudHost)
}

type ollamaRequest struct {
	Model    string          `json:"model"`
	Messages []ollamaMessage `json:"messages"`
	Format   json.RawMessage `json:"format,omitempty"`
	Think    json.RawMessage `json:"think,omitempty"`
	// These are sent as false, so that what does not fit is an error or is cut off.
	Stream   bool `json:"stream"`
	Shift    bool `json:"shift"`
	Truncate bool `json:"truncate"`
	Options  struct {
		Context     int      `json:"num_ctx"`
		MaxTokens   int      `json:"num_predict,omitempty"`
		Temperature *float64 `json:"temperature,omitempty"`
	} `json:"options"`
}

type ollamaMessage struct {
	Role    Role     `json:"role"`
	Content string   `json:"content"`
	Images  [][]byte `json:"images,omitempty"`
}

// forOllama translates a request, and asks for a context that holds it and its reply.
func (r wireRequest) forOllama() ollamaRequest {
	native := ollamaRequest{Model: r.Model}
	promptBytes := 0
	for _, message := range r.Messages {
		translated := ollamaMessage{Role: message.Role, Content: message.Content.text}
		if message.Content.png != nil {
			translated.Images = [][]byte{message.Content.png}
		}
		native.Messages = append(native.Messages, translated)
		promptBytes += len(translated.Content)
	}
	if r.ResponseFormat != nil {
		native.Format = r.ResponseFormat.Schema.Schema
	}
	if r.ReasoningEffort == "none" {
		native.Think = json.RawMessage("false")
	} else if r.ReasoningEffort != "" {
		native.Think, _ = json.Marshal(r.ReasoningEffort) // strings always encode
	}
	needed := promptBytes/2 + r.MaxTokens
	native.Options.Context = (needed/ollamaContextStep + 1) * ollamaContextStep
	native.Options.MaxTokens, native.Options.Temperature = r.MaxTokens, r.Temperature
	return native
}

// ollamaReply is what Ollama's own API has in place of choices and usage.
type ollamaReply struct {
	Done         bool      `json:"done"`
	DoneReason   string    `json:"done_reason"`
	Message      wireReply `json:"message"`
	InputTokens  int       `json:"prompt_eval_count"`
	OutputTokens int       `json:"eval_count"`
}
