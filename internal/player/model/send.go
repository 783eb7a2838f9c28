package model

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

const maxBodyBytes = 4 << 20

var httpClient = sync.OnceValue(func() *http.Client {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.MaxIdleConns, transport.MaxIdleConnsPerHost = 0, 1024
	// A redirect could carry the key somewhere that the operator didn't name.
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &http.Client{Transport: transport, CheckRedirect: stay}
})

type response struct {
	status int
	header http.Header
	body   []byte
	// sentBytes is the size of the request.
	sentBytes int
}

// encode returns where a request goes, and its body.
func (m *Model) encode(body wireRequest) (route string, encoded []byte, err error) {
	address := m.base.JoinPath("chat/completions")
	if body.native {
		address.Path, address.RawPath = strings.TrimSuffix(m.base.Path, "/v1")+"/api/chat", ""
		encoded, err = json.Marshal(body.forOllama())
	} else {
		encoded, err = json.Marshal(body)
	}
	return address.String(), m.withExtras(encoded), err
}

func (m *Model) post(ctx context.Context, body wireRequest) (answer response, _ error) {
	route, encoded, err := m.encode(body)
	if err != nil {
		return answer, err
	}
	answer.sentBytes = len(encoded)
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, route, bytes.NewReader(encoded))
	if err != nil {
		return answer, err
	}
	request.Header = m.header()
	received, err := httpClient().Do(request)
	if err != nil {
		return answer, err
	}
	defer received.Body.Close()
	said, err := io.ReadAll(io.LimitReader(received.Body, maxBodyBytes))
	answer.status, answer.header, answer.body = received.StatusCode, received.Header, m.withoutSecrets(said)
	return answer, err
}

// send makes one request. With a failure, the completion is only its bill.
func (m *Model) send(ctx context.Context, body wireRequest) (said Completion, failure *Failure) {
	ctx, cancel := context.WithTimeout(ctx, m.timeout)
	defer cancel()
	var delivered atomic.Bool
	trace := &httptrace.ClientTrace{WroteRequest: func(wrote httptrace.WroteRequestInfo) { delivered.Store(wrote.Err == nil) }}
	began := time.Now()
	answer, err := m.post(httptrace.WithClientTrace(ctx, trace), body)
	if err == nil {
		said, failure = m.read(answer)
		said.Took = time.Since(began)
		return said, failure
	}
	if delivered.Load() { // a provider goes on, and charges, when nobody is listening
		said = m.lost(answer.sentBytes)
	}
	if ctx.Err() != nil {
		return said, &Failure{Reason: fmt.Sprintf("the endpoint did not answer within %s", m.timeout), Passing: true, tries: 3}
	}
	if failed, ok := errors.AsType[*url.Error](err); ok {
		err = failed.Err // without the URL, which may hold a key
	}
	return said, &Failure{Reason: "the endpoint could not be reached", Cause: string(m.withoutSecrets(fmt.Append(nil, err))), Passing: true, tries: 5}
}
