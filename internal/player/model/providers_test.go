package model_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gametable-mcp/gametable/internal/lab/standin"
	"github.com/gametable-mcp/gametable/internal/player/model"
)

// filed returns a model of a file, at a server whose answer is given each request and its body.
func filed(t *testing.T, settings string, answer func(w http.ResponseWriter, r *http.Request, body string)) *model.Model {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		answer(w, r, string(body))
	}))
	t.Cleanup(server.Close)
	m, err := catalogOf(t, fmt.Sprintf("[m]\nurl = '%s/v1'\nmodel = 'm'\n%s", server.URL, settings)).Find("m")
	if err != nil {
		t.Fatal(err)
	}
	m.FirstPause = time.Millisecond
	return m
}

func answering(status int, text string) func(http.ResponseWriter, *http.Request, string) {
	return func(w http.ResponseWriter, _ *http.Request, _ string) {
		w.WriteHeader(status)
		fmt.Fprint(w, text)
	}
}

type meter struct{ spent, limit float64 }

var errSpent = errors.New("spent")

func (m *meter) Charge(_ context.Context, dollars float64) { m.spent += dollars }

func (m *meter) Admit(context.Context) error {
	if m.spent >= m.limit {
		return errSpent
	}
	return nil
}

const (
	priced = "input_price = 1000\noutput_price = 2000\nmax_tokens = 100\n"
	router = "provider = 'openrouter'\nmax_tokens = 100\n"
	// sent is the size of an empty question with 100 max_tokens, and most what it can cost if it is priced.
	sent = len(`{"model":"m","messages":[{"role":"user","content":""}],"max_tokens":100}`)
	most = float64(sent)/1000 + 0.2
)

func TestWhatCannotBeMeasuredIsChargedAtItsMost(t *testing.T) {
	const counts = `"prompt_tokens":100,"completion_tokens":10`
	for _, c := range []struct {
		settings, usage string
		cost            float64
		want            model.Completion
	}{
		{priced, `null`, most, model.Completion{CostEstimated: true}},
		{priced, `{"prompt_tokens":0,"completion_tokens":0}`, most, model.Completion{CostEstimated: true}},
		{priced, `{` + counts + `,"cost":{"total_cost":9}}`, 0.12, model.Completion{}},
		{priced + "cached_price = 100", `{` + counts + `,"prompt_tokens_details":{"cached_tokens":80},"completion_tokens_details":{"reasoning_tokens":7}}`, 0.048, model.Completion{CachedTokens: 80, ReasoningTokens: 7}},
		{priced, `{` + counts + `,"prompt_cache_hit_tokens":80}`, 0.12, model.Completion{CachedTokens: 80}},
		{"", `{` + counts + `}`, 0, model.Completion{CostUnknown: true}},
		{"input_price = 0\noutput_price = 0", `null`, 0, model.Completion{}},
		{router, `{` + counts + `,"cost":0.01,"is_byok":true,"cost_details":{"upstream_inference_cost":0.2}}`, 0.21, model.Completion{}},
		{router, `{` + counts + `,"cost":0.2,"is_byok":false,"cost_details":{"upstream_inference_cost":0.2}}`, 0.2, model.Completion{}},
		{router, `{` + counts + `,"cost":0,"is_byok":true,"cost_details":{"upstream_inference_cost":null}}`, 0.021, model.Completion{CostEstimated: true}},
	} {
		paid := &meter{limit: 1}
		said, err := filed(t, c.settings, answering(200, `{"choices":[{"message":{"content":"e4"}}],"usage":`+c.usage+`}`)).Ask(t.Context(), model.Request{Meter: paid})
		got := model.Completion{CostEstimated: said.CostEstimated, CostUnknown: said.CostUnknown, CachedTokens: said.CachedTokens, ReasoningTokens: said.ReasoningTokens}
		if err != nil || got != c.want || math.Abs(said.Cost-c.cost) > 1e-9 || paid.spent != said.Cost {
			t.Errorf("%q %s: %+v, %v; charged %v", c.settings, c.usage, said, err, paid.spent)
		}
	}
}

func TestACallThatTimesOutIsChargedAndStopsAtTheLimit(t *testing.T) {
	m := filed(t, priced+"timeout = '1s'", func(_ http.ResponseWriter, r *http.Request, _ string) { <-r.Context().Done() })
	paid := &meter{limit: 1.5 * most}
	var delays []string
	said, err := m.Ask(t.Context(), model.Request{Meter: paid, Delayed: func(reason string) { delays = append(delays, reason) }})
	if !errors.Is(err, errSpent) || !said.CostEstimated || math.Abs(said.Cost-2*most) > 1e-9 || paid.spent != said.Cost || !strings.Contains(delays[0], "within 1s") {
		t.Errorf("%+v, %v; charged %v after %q", said, err, paid.spent, delays)
	}
}

func TestTroubleWithOnePromptIsNeitherAMistakeNorAReply(t *testing.T) {
	for body, status := range map[string]int{
		`{"error":{"message":"Invalid prompt","code":"invalid_prompt"}}`:                              400,
		`{"error":{"code":"content_filter","innererror":{"code":"ResponsibleAIPolicyViolation"}}}`:    400,
		`{"error":{"code":"context_length_exceeded"}}`:                                                400,
		`[{"error":{"message":"The input token count (9) exceeds the maximum number of tokens"}}]`:    400,
		`{"error":"the input length exceeds the context length"}`:                                     413,
		`{"error":{"code":403,"message":"Your input was flagged"}}`:                                   403,
		`{"choices":[{"finish_reason":"content_filter: PROHIBITED_CONTENT","index":0}],"model":"g3"}`: 200,
	} {
		_, err := filed(t, "", answering(status, body)).Ask(t.Context(), model.Request{})
		if failure, ok := errors.AsType[*model.Failure](err); !ok || !failure.OfPrompt || !failure.Passing || strings.Contains(failure.Reason, "url") {
			t.Errorf("%s: %#v", body, err)
		}
	}
	const tooLong = `{"error":{"message":"Could not finish the message because max_tokens or model output limit was reached."}}`
	if said, err := filed(t, priced, answering(400, tooLong)).Ask(t.Context(), model.Request{}); err != nil || said.FinishReason != "length" || !said.CostEstimated {
		t.Errorf("a reply that was cut off: %+v, %v", said, err)
	}
}

func TestAnAnswerFiledAsReasoningIsTheReply(t *testing.T) {
	for choice, want := range map[string]string{
		`"finish_reason":"stop","message":{"content":"","reasoning_content":"{\"move\":\"e4\"}"}`:      `{"move":"e4"}`,
		`"finish_reason":"length","message":{"content":"","reasoning_content":"{\"move\":\"e4\"}"}`:    "",
		`"finish_reason":"stop","message":{"content":null,"reasoning":"I could try e4 here and then"}`: "",
	} {
		if said, err := filed(t, "", answering(200, `{"choices":[{`+choice+`}]}`)).Ask(t.Context(), model.Request{}); err != nil || said.Text != want {
			t.Errorf("%s: %+v, %v", choice, said, err)
		}
	}
}

func TestCallsSlowDownToGeminisFiveAMinute(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var mu sync.Mutex
		began, served, refused := time.Now(), map[int]int{}, 0
		model.Intercept(t, func(w http.ResponseWriter, _ *http.Request) {
			mu.Lock()
			defer mu.Unlock()
			now := time.Since(began)
			if minute := int(now / time.Minute); served[minute] < 5 {
				served[minute]++
				standin.Say(w, "e4", "stop")
				return
			}
			refused++
			w.WriteHeader(http.StatusTooManyRequests)
			fmt.Fprintf(w, `[{"error":{"code":429,"details":[{"violations":[{"quotaId":"GenerateRequestsPerMinutePerProjectPerModel-FreeTier"}]},{"retryDelay":"%ds"}]}}]`, (time.Minute-now%time.Minute)/time.Second)
		})
		catalog := catalogOf(t, "[m]\nurl = 'http://127.0.0.1:1/v1'\nmodel = 'm'")
		var games sync.WaitGroup
		for range 8 {
			games.Go(func() {
				m, _ := catalog.Find("m")
				for range 25 {
					if _, err := m.Ask(t.Context(), model.Request{}); err != nil {
						t.Error(err)
					}
				}
			})
		}
		games.Wait()
		if took := time.Since(began); took > 40*time.Minute || refused > 8*40 { // in the bubble's time
			t.Errorf("200 calls took %s, with %d refused", took, refused)
		}
	})
	const daily = `[{"error":{"details":[{"violations":[{"quotaId":"GenerateRequestsPerDayPerProjectPerModel-FreeTier"}]},{"retryDelay":"50s"}]}}]`
	if _, err := filed(t, "", answering(429, daily)).Ask(t.Context(), model.Request{}); err == nil || !strings.Contains(err.Error(), "day's quota") {
		t.Errorf("a day's quota: %v", err)
	}
}

func TestOllamaIsAskedForAContextThatFits(t *testing.T) {
	m := filed(t, "provider = 'ollama'\nstructured = true\nreasoning_effort = 'none'\nextra_body.options.seed = 1", func(w http.ResponseWriter, r *http.Request, body string) {
		fmt.Fprintf(w, `{"model":"m","message":{"content":%q,"thinking":"hm"},"done":true,"done_reason":"length","prompt_eval_count":3,"eval_count":4}`, r.URL.Path+body)
	})
	said, err := m.Ask(t.Context(), model.Request{Prompt: "?", Image: []byte("PNG"), Schema: func() json.RawMessage { return []byte(`{}`) }})
	const want = `/api/chat{"format":{},"messages":[{"role":"user","content":"?","images":["UE5H"]}],"model":"m",` +
		`"options":{"num_ctx":16384,"num_predict":8192,"seed":1},"shift":false,"stream":false,"think":false,"truncate":false}`
	if said.Text != want || said.Reasoning != "hm" || said.FinishReason != "length" || said.OutputTokens != 4 || m.Settings.Concurrency != 1 {
		t.Errorf("%+v, %v", said, err)
	}
	proxied := filed(t, "provider = 'ollama'", func(w http.ResponseWriter, r *http.Request, _ string) {
		if r.URL.Path != "/v1/chat/completions" {
			http.NotFound(w, r)
			return
		}
		standin.Say(w, "e4", "stop")
	})
	if said, err := proxied.Ask(t.Context(), model.Request{}); said.Text != "e4" {
		t.Errorf("behind a proxy: %+v, %v", said, err)
	}
}

func TestOllamasHostIsReadAsOllamaReadsIt(t *testing.T) {
	for written, want := range map[string]string{
		"": "http://127.0.0.1:11434/v1", "0.0.0.0": "http://127.0.0.1:11434/v1", ":99": "http://127.0.0.1:99/v1", ` "localhost:99" `: "http://localhost:99/v1", //nolint:gocritic // as people paste it
		"[::1]": "http://[::1]:11434/v1", "::1": "http://[::1]:11434/v1", "[::1]:99": "http://[::1]:99/v1", "localhost/llm/": "http://localhost:11434/llm/v1",
		"https://localhost/llm": "https://localhost:443/llm/v1", "http://localhost:99/v1": "http://localhost:99/v1",
	} {
		t.Setenv("OLLAMA_HOST", written)
		if m, err := catalogOf(t, "").Find("ollama/x"); err != nil || m.Settings.URL != want || !m.Priced() || m.Settings.Concurrency != 1 {
			t.Errorf("%q: %+v, %v", written, m, err)
		}
	}
	for _, id := range []string{"gpt-oss:120b-cloud", "glm-4.6:cloud"} {
		if m, err := catalogOf(t, "").Find("ollama/" + id); err != nil || m.Priced() {
			t.Errorf("%s counts as free: %v", id, err)
		}
	}
}

func TestASettingIsTranslatedOrRefused(t *testing.T) {
	request := model.Request{Schema: func() json.RawMessage { return []byte(`{}`) }}
	for provider, want := range map[string]string{"deepseek": `"response_format":{"type":"json_object"}`, "openrouter": `"provider":{"require_parameters":true}`} {
		m := filed(t, "structured = true\nprovider = '"+provider+"'", func(w http.ResponseWriter, _ *http.Request, body string) { standin.Say(w, body, "stop") })
		if said, err := m.Ask(t.Context(), request); !strings.Contains(said.Text, want) {
			t.Errorf("%s: %s, %v", provider, said.Text, err)
		}
	}
	_, err := filed(t, "structured = true", answering(400, `{"error":{"message":"This response_format type is unavailable now"}}`)).Ask(t.Context(), request)
	if err == nil || !strings.Contains(err.Error(), "check structured") {
		t.Errorf("a refused schema: %v", err)
	}
	for setting, want := range map[string]string{
		"structured = true": "ignores structured", "reasoning_effort = 'low'": "extra_body", "temperature = 1.5": "at most 1", "provider = 'x'": "one of",
		"extra_body = {max_tokens = 1}": "cannot set max_tokens", "headers = {api-key = 'abc'}": "${NAME}", "headers = {api-key = '${UNSET_KEY}'}": "UNSET_KEY",
	} {
		if _, err := catalogOf(t, "[m]\nurl = 'https://api.anthropic.com/v1'\nmodel = 'm'\n"+setting).Find("m"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", setting, err)
		}
	}
}

func TestExtrasTakeTheirSecretsFromTheEnvironment(t *testing.T) {
	t.Setenv("GATEWAY_KEY", key)
	const extras = "[m.headers]\napi-key = '${GATEWAY_KEY}'\n[m.extra_body]\nuser = 'a ${GATEWAY_KEY}'\nthinking = {budget_tokens = 1024}"
	m := filed(t, extras, func(w http.ResponseWriter, r *http.Request, body string) {
		standin.Say(w, r.Header.Get("Api-Key")+body, "stop")
	})
	said, err := m.Ask(t.Context(), model.Request{})
	stored, _ := json.Marshal(m.Settings)
	if !strings.HasPrefix(said.Text, "[key]{") || !strings.HasSuffix(said.Text, `"thinking":{"budget_tokens":1024},"user":"a [key]"}`) || strings.Contains(string(stored), key) {
		t.Errorf("%s, %v; stored %s", said.Text, err, stored)
	}
	if names, err := catalogOf(t, "[m]\nurl = 'http://127.0.0.1:1'\nmodel = 'm'\n"+extras).Variables(); !slices.Contains(names, "GATEWAY_KEY") {
		t.Errorf("variables: %q, %v", names, err)
	}
}
