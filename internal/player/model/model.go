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
	limit time.Duration
	// route is where requests go, with the URL's credentials and query.
	route string
	slots chan struct{}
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
	m.Settings.URL = base.String()
	base.User, base.RawQuery = address.User, address.RawQuery
	m.route = base.JoinPath("chat/completions").String()
	return m, nil
}

// Priced reports whether the cost of a call can be known: from the settings, or from OpenRouter's replies.
func (m *Model) Priced() bool {
	return m.Settings.InputPrice != nil || strings.HasPrefix(m.Name, "openrouter/") || strings.HasPrefix(m.Settings.URL, providers["openrouter"].url)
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
	body := m.body(request)
	for try := 1; ; try++ {
		if request.Meter != nil {
			if err := request.Meter.Admit(ctx); err != nil {
				return Completion{}, err
			}
		}
		completion, failure := m.send(ctx, body)
		switch {
		case failure == nil:
			if request.Meter != nil {
				request.Meter.Charge(ctx, completion.Cost)
			}
			return completion, nil
		case ctx.Err() != nil:
			return Completion{}, ctx.Err()
		case body.MaxTokens != 0 && strings.Contains(failure.Cause, "max_completion_tokens") && !failure.Passing:
			body.MaxTokens, body.MaxCompletionTokens = 0, body.MaxTokens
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

func (m *Model) post(ctx context.Context, body wireRequest) (response, error) {
	encoded, err := json.Marshal(body)
	if err != nil {
		return response{}, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, m.route, bytes.NewReader(encoded))
	if err != nil {
		return response{}, err
	}
	request.Header.Set("Content-Type", "application/json")
	if m.key != "" {
		request.Header.Set("Authorization", "Bearer "+m.key)
	}
	received, err := httpClient().Do(request)
	if err != nil {
		return response{}, err
	}
	defer received.Body.Close()
	said, err := io.ReadAll(io.LimitReader(received.Body, maxBodyBytes))
	return response{received.StatusCode, received.Header, m.withoutKey(said)}, err
}

// send makes one request.
func (m *Model) send(ctx context.Context, body wireRequest) (Completion, *Failure) {
	ctx, cancel := context.WithTimeout(ctx, m.timeout)
	defer cancel()
	began := time.Now()
	answer, err := m.post(ctx, body)
	switch {
	case err == nil:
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
