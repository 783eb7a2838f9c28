package model

import (
	"net/http"
	"net/http/httptest"
	"testing"
)

type inProcess http.HandlerFunc

func (handle inProcess) RoundTrip(r *http.Request) (*http.Response, error) {
	w := httptest.NewRecorder()
	handle(w, r)
	return w.Result(), nil
}

// Intercept answers every request without a socket, so that a test can run in fake time.
func Intercept(t *testing.T, handle http.HandlerFunc) {
	usual := httpClient().Transport
	httpClient().Transport = inProcess(handle)
	t.Cleanup(func() { httpClient().Transport = usual })
}
