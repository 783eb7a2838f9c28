package model

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A Failure is why an endpoint gave no reply. It is never the model's fault.
type Failure struct {
	// Reason is a clause for players. It holds neither the address nor anything that the endpoint said.
	Reason string
	// Cause is for the operator.
	Cause string
	// Passing is set for an outage, and unset for a mistake in the settings, which trying again cannot mend.
	Passing bool

	retryAfter time.Duration
	// tries, if set, is the most that this kind of failure is worth.
	tries int
}

func (f *Failure) Error() string { return f.Reason }

// Detail is the reason with its cause.
func (f *Failure) Detail() string {
	if f.Cause == "" {
		return f.Reason
	}
	return fmt.Sprintf("%s: %s", f.Reason, f.Cause)
}

// excerpt returns the start of an endpoint's answer, as one line that a terminal may be shown.
func excerpt(body []byte) string {
	words := strings.FieldsFunc(fmt.Sprintf("%.600s", body), func(r rune) bool { return r == ' ' || !strconv.IsPrint(r) })
	return fmt.Sprintf("%.300s", strings.Join(words, " "))
}

// refusal sorts an error by what can be done about it. The status is not enough:
// spent credit is 429 at OpenAI, 400 at Anthropic and 402 at OpenRouter, and a wrong key is 400 at Gemini.
func (m *Model) refusal(r response) *Failure {
	body := strings.ToLower(string(r.body))
	says := func(phrases ...string) bool {
		return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(body, phrase) })
	}
	status := strings.TrimSpace(fmt.Sprintf("the endpoint answered %d %s", r.status, http.StatusText(r.status)))
	failure := &Failure{Reason: status, Cause: excerpt(r.body), retryAfter: retryAfter(r.header)}
	switch {
	case r.status == http.StatusPaymentRequired, says("insufficient_quota", "credit balance", "usage limits", "key limit exceeded"):
		failure.Reason, failure.Passing, failure.tries = status+": the account's credit is spent", true, 3
	case r.status == http.StatusForbidden && says("moderation", "flagged"):
		failure.Reason, failure.Passing, failure.tries = status+": its moderation flagged the prompt", true, 1
	case r.status == http.StatusUnauthorized, r.status == http.StatusForbidden, says("api_key_invalid", "api key not valid", "invalid_api_key"):
		failure.Reason += fmt.Sprintf(": the key was refused (check %s)", cmp.Or(m.Settings.KeyEnv, "key_env, which is not set"))
	case r.status == http.StatusTooManyRequests, r.status == http.StatusRequestTimeout, r.status == http.StatusConflict, r.status >= http.StatusInternalServerError:
		failure.Passing = true
	case says("context_length", "context length", "context size", "context window", "prompt is too long"):
		failure.Reason += ": the prompt and max_tokens do not fit the model's context"
	case r.status == http.StatusNotFound, says("model_not_found", "not a valid model"):
		failure.Reason += fmt.Sprintf(": it has no such model or route (check %s)", m.NameHint)
	default:
		failure.Reason += fmt.Sprintf(" (check %s, and any other settings)", m.NameHint)
	}
	return failure
}

func retryAfter(header http.Header) time.Duration {
	for _, wait := range []string{header.Get("Retry-After-Ms") + "ms", header.Get("Retry-After") + "s"} {
		if pause, err := time.ParseDuration(wait); err == nil && pause > 0 {
			return pause
		}
	}
	if until, err := http.ParseTime(header.Get("Retry-After")); err == nil {
		return max(time.Until(until), 0)
	}
	return 0
}
