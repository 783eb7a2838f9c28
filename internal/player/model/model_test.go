package model_test

import (
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/gametable-mcp/gametable/internal/lab/standin"
	"github.com/gametable-mcp/gametable/internal/player/model"
)

const key = "sk-very-secret"

func catalogOf(t *testing.T, text string) *model.Catalog {
	t.Helper()
	path := filepath.Join(t.TempDir(), "models.toml")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return model.NewCatalog(path)
}

// reach returns a provider's model, with every provider's address turned to a stand-in.
func reach(t *testing.T, name string, answer func(http.ResponseWriter, standin.Call)) (*model.Model, *standin.Server) {
	t.Helper()
	server := standin.Start(answer)
	t.Cleanup(server.Close)
	for _, provider := range []string{"OPENAI", "ANTHROPIC", "GEMINI", "OPENROUTER", "DEEPSEEK"} {
		t.Setenv(provider+"_BASE_URL", server.URL)
		t.Setenv(provider+"_API_KEY", key)
	}
	t.Setenv("OLLAMA_HOST", strings.TrimPrefix(server.URL, "http://"))
	m, err := catalogOf(t, server.Table("filed")).Find(name)
	if err != nil || !strings.HasPrefix(m.Settings.URL, server.URL) {
		t.Fatalf("%s: %+v, %v", name, m, err)
	}
	m.FirstPause = time.Millisecond
	return m, server
}

func TestEachShorthandAsksInItsProvidersWay(t *testing.T) {
	for name, want := range map[string]string{
		"openai/gpt":        "/v1/chat/completions gpt Bearer " + key + " 0 8192",
		"anthropic/claude":  "/v1/chat/completions claude Bearer " + key + " 8192 0",
		"gemini/flash":      "/v1beta/openai/chat/completions flash Bearer " + key + " 8192 0",
		"OpenRouter/a/b:on": "/api/v1/chat/completions a/b:on Bearer " + key + " 8192 0",
		"filed":             "/v1/chat/completions filed  8192 0", // and not OPENAI_API_KEY, which is set
	} {
		m, _ := reach(t, name, func(w http.ResponseWriter, c standin.Call) {
			standin.Say(w, fmt.Sprintf("%s %s %s %d %d", c.Request.URL.Path, c.Model, strings.ReplaceAll(c.Request.Header.Get("Authorization"), key, "KEY"), c.MaxTokens, c.MaxCompletionTokens), "stop")
		})
		if said, err := m.Ask(t.Context(), model.Request{}); err != nil || said.Text != strings.ReplaceAll(want, key, "KEY") {
			t.Errorf("%s: got %q, %v", name, said.Text, err)
		}
	}
}

func TestProvidersErrorsAreOutagesOrMistakes(t *testing.T) {
	for _, c := range []struct {
		provider string
		status   int
		body     string
		calls    int // 1 for a mistake
		reason   string
	}{
		{"openai", 401, `{"error":{"message":"Incorrect API key: ` + key + `","code":"invalid_api_key"}}`, 1, "OPENAI_API_KEY"},
		{"openai", 404, `{"error":{"code":"model_not_found"}}`, 1, "no such model"},
		{"openai", 429, `{"error":{"code":"insufficient_quota"}}`, 3, "credit"},
		{"openai", 429, `{"error":{"code":"rate_limit_exceeded"}}`, 7, "429"},
		{"anthropic", 400, `{"error":{"type":"invalid_request_error","message":"Your credit balance is too low"}}`, 3, "credit"},
		{"anthropic", 529, `{"error":{"type":"overloaded_error"}}`, 7, "529"},
		{"gemini", 400, `[{"error":{"code":400,"message":"API key not valid.","status":"INVALID_ARGUMENT"}}]`, 1, "GEMINI_API_KEY"},
		{"gemini", 429, `[{"error":{"code":429,"status":"RESOURCE_EXHAUSTED"}}]`, 7, "429"},
		{"openrouter", 402, `{"error":{"code":402}}`, 3, "credit"},
		{"openrouter", 400, `{"error":{"code":400,"message":"x is not a valid model ID"}}`, 1, "no such model"},
		{"openrouter", 200, `{"error":{"code":429,"message":"upstream"}}`, 7, "429"},
		{"openrouter", 200, `{"error":{"code":401}}`, 1, "OPENROUTER_API_KEY"},
		{"openrouter", 200, `{"choices":[{"message":{"content":"e4"},"finish_reason":"error"}]}`, 7, "502"},
		{"ollama", 404, `{"error":{"message":"model \"x\" not found, try pulling it first"}}`, 1, "no such model"},
		{"ollama", 503, `{"error":"server busy"}`, 7, "503"},
		{"ollama", 200, `<html>`, 1, "not a chat completion"},
		{"ollama", 307, ``, 1, "307"},
	} {
		m, server := reach(t, c.provider+"/x", func(w http.ResponseWriter, _ standin.Call) {
			w.Header().Set("Location", "/elsewhere")
			w.WriteHeader(c.status)
			fmt.Fprint(w, c.body)
		})
		_, err := m.Ask(t.Context(), model.Request{})
		failure, ok := errors.AsType[*model.Failure](err)
		if !ok || server.Calls() != c.calls || failure.Passing != (c.calls > 1) || !strings.Contains(failure.Reason, c.reason) || strings.Contains(failure.Detail(), key) {
			t.Errorf("%+v: %#v after %d calls", c, err, server.Calls())
		}
	}
}

func TestWhatProvidersAddIsRead(t *testing.T) {
	m, _ := reach(t, "openrouter/x", func(w http.ResponseWriter, call standin.Call) {
		switch {
		case call.Number == 1:
			w.Header().Set("retry-after-ms", "5")
			w.Header().Set("Retry-After", "3600")
			w.WriteHeader(http.StatusTooManyRequests)
		case call.MaxTokens != 0:
			http.Error(w, `{"error":{"message":"Use 'max_completion_tokens' instead."}}`, http.StatusBadRequest)
		default:
			fmt.Fprint(w, `{"error":null,"choices":[{"finish_reason":"stop","message":{"content":[{"type":"thinking","thinking":[{"type":"text","text":"g4?"}]},{"type":"text","text":"e4"}]}}],
				"usage":{"prompt_tokens":10,"completion_tokens":2,"total_tokens":50,"cost":0.25}}`)
		}
	})
	said, err := m.Ask(t.Context(), model.Request{})
	said.Took = 0
	if want := (model.Completion{Text: "e4", Reasoning: "g4?", FinishReason: "stop", InputTokens: 10, OutputTokens: 40, ReasoningTokens: 38, Cost: 0.25}); said != want || err != nil {
		t.Errorf("got %+v, %v", said, err)
	}
}

func TestTheFileIsReadAsPeopleWriteIt(t *testing.T) {
	const body = "url = \"http://user:pw@127.0.0.1:1/v1/chat/completions?key=abc\"\nmodel = \"m\"\n"
	for _, text := range []string{"[gpt-4.1]\n" + body, "[\"gpt-4.1\"]\n" + body + "timeout = 90", "\ufeff[models.gpt-4.1]\r\n" + body + "timeout = \"2m\""} {
		if m, err := catalogOf(t, text).Find("GPT-4.1"); err != nil || m.Name != "gpt-4.1" || m.Settings.URL != "http://127.0.0.1:1/v1" {
			t.Errorf("%q: got %+v, %v", text, m, err)
		}
	}
	for text, want := range map[string]string{
		body:                 "outside any model",
		"[a]\nmodel = \"m\"": "url",
		"[a]\nurl = “x”":     "line 2",
		"[a]\n" + body + `api_key = "` + key + `"`: "key_env",
		"[a]\n" + body + `key_env = "` + key + `"`: "never the key",
		"[a]\n" + body + `key_env = "UNSET_KEY"`:   "UNSET_KEY",
		"[a]\n" + body + `timeout = "soon"`:        "timeout",
		"[a]\n" + body + "input_price = 1":         "output_price",
		strings.Repeat("a.", 50_000) + "a = 1":     "larger than",
		strings.Repeat("a.", 5_000) + "a = 1":      "a name is up to",
		"[b]\n" + body:                             "has b",
	} {
		if _, err := catalogOf(t, text).Find("a"); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), key) {
			t.Errorf("%q: got %v", text, err)
		}
	}
}

func TestEarlierMessagesAndAnImageAreSentAndTheServedModelIsKept(t *testing.T) {
	m, _ := reach(t, "filed", func(w http.ResponseWriter, call standin.Call) {
		fmt.Fprintf(w, `{"model":"filed-0613","choices":[{"message":{"content":%q}}]}`, fmt.Sprint(call.Messages))
	})
	earlier := []model.Message{{Role: model.User, Text: "1?"}, {Role: model.Assistant, Text: "e4"}}
	said, err := m.Ask(t.Context(), model.Request{System: "Play.", Earlier: earlier, Prompt: "2?", Image: []byte("PNG")})
	if want := "[{system Play. } {user 1? } {assistant e4 } {user 2? data:image/png;base64,UE5H}]"; said.Text != want || said.Served != "filed-0613" {
		t.Errorf("got %+v, %v", said, err)
	}
}
