package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/url"
	"strings"
	"time"

	"github.com/gametable-mcp/gametable/gen/tableapi"
)

// maxPause is the longest Retry-After that is waited out.
const maxPause = 2 * time.Minute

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

	// provider is "" for an endpoint that is only known to be compatible.
	provider string
	// base has the URL's credentials and query.
	base    url.URL
	key     string
	timeout time.Duration
	// limit, if set, bounds a question with all its tries.
	limit time.Duration
	gate  *gate
}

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
		provider: providerOf(settings), key: key, timeout: timeout, gate: newGate(settings.Concurrency),
	}
	m.base = url.URL{Scheme: address.Scheme, Host: address.Host, Path: strings.TrimSuffix(strings.TrimRight(address.Path, "/"), "/chat/completions")}
	m.Settings.URL = m.base.String()
	m.base.User, m.base.RawQuery = address.User, address.RawQuery
	return m, checkExtras(settings)
}

// A Meter limits spending. A call is admitted just before it is sent, and then always
// charged before the next takes its place, so a limit is passed only by calls in flight.
type Meter interface {
	Admit(context.Context) error
	Charge(ctx context.Context, dollars float64)
}

// Ask returns the model's reply. Its error is a [*Failure], the meter's or ctx's.
// The completion has the bill of every try, also with an error.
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

func (m *Model) ask(ctx context.Context, request Request) (said Completion, _ error) {
	select {
	case m.gate.slots <- struct{}{}: // kept while backing off, which is what eases a rate limit
		defer func() { <-m.gate.slots }()
	case <-ctx.Done():
		return said, ctx.Err()
	}
	body := m.body(request)
	answered := m.gate.answered.Load()
	for try := 1; ; try++ {
		if err := m.admit(ctx, request); err != nil {
			return said, err
		}
		latest, failure := m.send(ctx, body)
		said = latest.after(said)
		if request.Meter != nil {
			request.Meter.Charge(ctx, latest.Cost)
		}
		switch {
		case failure == nil:
			m.gate.answered.Add(1)
			return said, nil
		case ctx.Err() != nil:
			return said, ctx.Err()
		case body.adaptTo(failure):
			try--
			continue
		}
		if now := m.gate.answered.Load(); failure.limited && now > answered {
			try, answered = 1, now
		}
		pause, worthIt := m.pauseAfter(ctx, failure, try)
		if !worthIt {
			return said, failure
		}
		if failure.limited {
			m.gate.shutFor(pause)
		}
		request.delayed(failure.Reason)
		sleep(ctx, pause)
	}
}

// admit returns once the endpoint's rate and the meter allow a try.
func (m *Model) admit(ctx context.Context, request Request) error {
	if m.gate.remaining() > time.Second {
		request.delayed(rateLimited)
	}
	if err := m.gate.await(ctx); err != nil || request.Meter == nil {
		return err
	}
	return request.Meter.Admit(ctx)
}

// pauseAfter returns how long to wait after a failed try, and whether another is worth it.
func (m *Model) pauseAfter(ctx context.Context, failure *Failure, try int) (_ time.Duration, worthIt bool) {
	backoff := m.FirstPause << (try - 1)
	pause := cmp.Or(failure.retryAfter, backoff-rand.N(backoff/4+1))
	deadline, bounded := ctx.Deadline()
	tooLong := pause > maxPause || bounded && pause >= time.Until(deadline)
	return pause, failure.Passing && try < min(m.Tries, cmp.Or(failure.tries, m.Tries)) && !tooLong
}
