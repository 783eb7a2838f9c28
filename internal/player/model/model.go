package model

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"
	"github.com/openai/openai-go/v3/shared"

	"github.com/gametable-mcp/gametable/gen/tableapi"
)

const (
	maxBodyBytes = 4 << 20
	// maxPause is the longest Retry-After that is waited out.
	maxPause = 2 * time.Minute
)

// A Model is one model at one endpoint. It is safe for concurrent use.
type Model struct {
	Name string
	// Settings are fit to be stored: the URL has lost its credentials and query.
	Settings tableapi.ModelSettings
	// Tries is how often a request is sent while the endpoint is busy or broken.
	// The pauses between them double from FirstPause.
	Tries      int
	FirstPause time.Duration
	// NameHint says where the operator names the address and the model.
	NameHint string

	key     string
	timeout time.Duration
	// limit, if set, bounds a question with all its tries.
	limit   time.Duration
	options []option.RequestOption
	slots   chan struct{}
}

var httpClient = sync.OnceValue(func() *http.Client {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.MaxIdleConns, transport.MaxIdleConnsPerHost = 0, 1024
	// A redirect could carry the key somewhere that the operator didn't name.
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &http.Client{Transport: transport, CheckRedirect: stay}
})

// The settings that [New] refuses.
var (
	ErrBadURL     = errors.New("url must be an address such as https://api.openai.com/v1")
	ErrBadTimeout = errors.New(`timeout must be a positive time, such as "90s" or "5m"`)
)

// New returns a model. The URL is the API's base or the whole route. A key, a
// model or a limit of tokens that is empty is left out of requests, as local servers allow.
func New(name string, settings tableapi.ModelSettings, key string) (*Model, error) {
	address, err := url.Parse(settings.URL)
	if err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https" {
		return nil, ErrBadURL
	}
	timeout, err := time.ParseDuration(settings.Timeout)
	if err != nil {
		timeout, err = time.ParseDuration(settings.Timeout + "s")
	}
	if err != nil || timeout <= 0 {
		return nil, ErrBadTimeout
	}
	m := &Model{
		Name: name, Settings: settings, Tries: 7, FirstPause: time.Second, NameHint: "its url and model",
		key: key, timeout: timeout, slots: make(chan struct{}, settings.Concurrency),
	}
	base := url.URL{Scheme: address.Scheme, Host: address.Host, Path: strings.TrimSuffix(strings.TrimRight(address.Path, "/"), "/chat/completions")}
	m.Settings.URL, base.User = base.String(), address.User
	m.options = []option.RequestOption{option.WithBaseURL(base.String()), option.WithHTTPClient(httpClient()), option.WithMaxRetries(0)}
	if key != "" {
		m.options = append(m.options, option.WithAPIKey(key))
	}
	for name, values := range address.Query() {
		m.options = append(m.options, option.WithQuery(name, values[0]))
	}
	if settings.Model == "" {
		m.options = append(m.options, option.WithJSONDel("model"))
	}
	return m, nil
}

// Priced reports whether the cost of a call can be known: from the settings, or from OpenRouter's replies.
func (m *Model) Priced() bool {
	return m.Settings.InputPrice != nil || strings.HasPrefix(m.Name, "openrouter/") || strings.HasPrefix(m.Settings.URL, providers["openrouter"].url)
}

// A Request is a question to a model that knows nothing else.
type Request struct {
	System, Prompt string
	// Schema returns the reply's, and is called for a model that is structured.
	Schema func() json.RawMessage
	// Meter may be nil.
	Meter Meter
}

// A Meter limits spending. A call is admitted just before it is sent and charged
// before the next takes its place, so a limit is passed only by calls in flight.
type Meter interface {
	Admit(context.Context) error
	Charge(ctx context.Context, dollars float64)
}

// Ask returns the model's reply. Its error is a [*Failure], the meter's or ctx's.
func (m *Model) Ask(ctx context.Context, request Request) (Completion, error) {
	if m.limit == 0 {
		return m.ask(ctx, request)
	}
	limited, cancel := context.WithTimeout(ctx, m.limit)
	defer cancel()
	said, err := m.ask(limited, request)
	if err != nil && limited.Err() != nil && ctx.Err() == nil {
		return said, &Failure{Reason: fmt.Sprintf("the endpoint did not answer within %s", m.limit), Passing: true}
	}
	return said, err
}

func (m *Model) ask(ctx context.Context, request Request) (Completion, error) {
	select {
	case m.slots <- struct{}{}: // kept while backing off, which is what eases a rate limit
		defer func() { <-m.slots }()
	case <-ctx.Done():
		return Completion{}, ctx.Err()
	}
	params := m.params(request)
	for try := 1; ; try++ {
		if request.Meter != nil {
			if err := request.Meter.Admit(ctx); err != nil {
				return Completion{}, err
			}
		}
		completion, failure := m.send(ctx, params)
		switch {
		case failure == nil:
			if request.Meter != nil {
				request.Meter.Charge(ctx, completion.Cost)
			}
			return completion, nil
		case ctx.Err() != nil:
			return Completion{}, ctx.Err()
		case params.MaxTokens.Valid() && strings.Contains(failure.Cause, "max_completion_tokens") && !failure.Passing:
			params.MaxTokens, params.MaxCompletionTokens = params.MaxCompletionTokens, params.MaxTokens
			continue
		}
		backoff := m.FirstPause << (try - 1)
		pause := cmp.Or(failure.retryAfter, backoff-rand.N(backoff/4+1))
		deadline, bounded := ctx.Deadline()
		if !failure.Passing || try >= min(m.Tries, cmp.Or(failure.tries, m.Tries)) || pause > maxPause || bounded && pause >= time.Until(deadline) {
			return Completion{}, failure
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return Completion{}, ctx.Err()
		}
	}
}

func (m *Model) params(request Request) openai.ChatCompletionNewParams {
	s := m.Settings
	params := openai.ChatCompletionNewParams{
		Model: s.Model, ReasoningEffort: shared.ReasoningEffort(s.ReasoningEffort),
		Messages: []openai.ChatCompletionMessageParamUnion{openai.SystemMessage(request.System), openai.UserMessage(request.Prompt)},
	}
	// OpenAI's reasoning models refuse max_tokens, and some other servers know nothing else.
	switch {
	case s.MaxTokens == 0:
	case strings.HasPrefix(m.Name, "openai/") || strings.HasPrefix(s.URL, providers["openai"].url):
		params.MaxCompletionTokens = openai.Int(int64(s.MaxTokens))
	default:
		params.MaxTokens = openai.Int(int64(s.MaxTokens))
	}
	if s.Temperature != nil {
		params.Temperature = openai.Float(*s.Temperature)
	}
	if s.Structured && request.Schema != nil {
		params.ResponseFormat.OfJSONSchema = &shared.ResponseFormatJSONSchemaParam{
			JSONSchema: shared.ResponseFormatJSONSchemaJSONSchemaParam{Name: "reply", Strict: openai.Bool(true), Schema: request.Schema()},
		}
	}
	return params
}

// send makes one request. It reads the body itself, since providers bend the
// format in ways that the library's types drop or refuse.
func (m *Model) send(ctx context.Context, params openai.ChatCompletionNewParams) (Completion, *Failure) {
	ctx, cancel := context.WithTimeout(ctx, m.timeout)
	defer cancel()
	var answer response
	keep := func(request *http.Request, next option.MiddlewareNext) (*http.Response, error) {
		received, err := next(request)
		if err != nil {
			return nil, err
		}
		defer received.Body.Close()
		body, err := io.ReadAll(io.LimitReader(received.Body, maxBodyBytes))
		if err != nil {
			return nil, err
		}
		answer = response{received.StatusCode, received.Header, m.withoutKey(body)}
		return &http.Response{StatusCode: http.StatusOK, Body: http.NoBody}, nil
	}
	began := time.Now()
	// A service made by itself takes no key or address from the environment, as a whole client would.
	chat := openai.ChatCompletionService{Options: m.options}
	_, err := chat.New(ctx, params, option.WithMiddleware(keep), option.WithResponseBodyInto(new([]byte)))
	switch {
	case answer.status != 0:
		completion, failure := m.read(answer)
		completion.Took = time.Since(began)
		return completion, failure
	case ctx.Err() != nil: // each of these may have been paid for, so they get few tries
		return Completion{}, &Failure{Reason: fmt.Sprintf("the endpoint did not answer within %s", m.timeout), Passing: true, tries: 3}
	}
	if failed, ok := errors.AsType[*url.Error](err); ok {
		err = failed.Err // without the URL, which may hold a key
	}
	return Completion{}, &Failure{Reason: "the endpoint could not be reached", Cause: string(m.withoutKey(fmt.Append(nil, err))), Passing: true, tries: 5}
}

// withoutKey blanks the key in what an endpoint says. One as short as "none" is a placeholder, and could be a word of the reply.
func (m *Model) withoutKey(said []byte) []byte {
	if len(m.key) < 8 {
		return said
	}
	return bytes.ReplaceAll(said, []byte(m.key), []byte("[key]"))
}
