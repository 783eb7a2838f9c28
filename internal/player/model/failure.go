package model

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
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
	// OfPrompt is set, with Passing, if the provider will not answer this question but may answer others.
	OfPrompt bool

	// limited is set for a rate limit, and noRoute if the address has no such API.
	limited, noRoute bool
	retryAfter       time.Duration
	// tries, if set, is the most that this kind of failure is worth.
	tries int
}

const rateLimited = "its provider limits how often it may be asked"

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
	says := func(phrases ...string) bool { return containsAny(body, phrases...) }
	status := strings.TrimSpace(fmt.Sprintf("the endpoint answered %d %s", r.status, http.StatusText(r.status)))
	failure := &Failure{Reason: status, Cause: excerpt(r.body), retryAfter: cmp.Or(retryAfter(r.header), retryDelay(r.body))}
	tooMany := r.status == http.StatusTooManyRequests
	switch {
	case r.status == http.StatusPaymentRequired, says("insufficient_quota", "credit balance", "usage limits", "key limit exceeded"):
		failure.Reason, failure.Passing, failure.tries = status+": the account's credit is spent", true, 3
	case tooMany && says("perday", "per-day"): // Gemini still names a delay of seconds
		failure.Reason, failure.Passing, failure.tries = status+": the day's quota is spent", true, 1
	case tooMany:
		failure.Reason, failure.Passing, failure.limited = status+": "+rateLimited, true, true
	case r.status < http.StatusInternalServerError && says("invalid_prompt", "content_filter", "content_policy", "moderation", "flagged", "content exists risk"):
		failure.Reason, failure.Passing, failure.OfPrompt, failure.tries = status+": its moderation flagged the prompt", true, true, 1
	case r.status == http.StatusUnauthorized, r.status == http.StatusForbidden, says("api_key_invalid", "api key not valid", "invalid_api_key"):
		failure.Reason += fmt.Sprintf(": the key was refused (check %s)", cmp.Or(m.Settings.KeyEnv, "key_env, which is not set"))
	case says("context_length", "context length", "context size", "context window", "context limit", "prompt is too long", "input token count"):
		failure.Reason, failure.Passing, failure.OfPrompt, failure.tries = status+": the prompt and max_tokens do not fit the model's context", true, true, 1
	case r.status == http.StatusRequestTimeout, r.status == http.StatusConflict, r.status >= http.StatusInternalServerError:
		failure.Passing = true
	case m.refusedSetting(body) != "":
		failure.Reason += fmt.Sprintf(": it does not take a setting (check %s)", m.refusedSetting(body))
	case r.status == http.StatusNotFound, says("model_not_found", "not a valid model"):
		failure.Reason += fmt.Sprintf(": it has no such model or route (check %s)", m.NameHint)
		failure.noRoute = !says("model")
	default:
		failure.Reason += fmt.Sprintf(" (check %s, and any other settings)", m.NameHint)
	}
	return failure
}

// refusedSetting returns the setting that an error is about, or "".
func (m *Model) refusedSetting(body string) string {
	switch s := m.Settings; {
	case s.Structured && containsAny(body, "response_format", "json_schema", "requested parameters"):
		return "structured"
	case s.ReasoningEffort != "" && containsAny(body, "reasoning", "think"):
		return "reasoning_effort"
	case s.Temperature != nil && strings.Contains(body, "temperature"):
		return "temperature"
	case containsAny(body, "max_tokens", "max_completion_tokens"):
		return "max_tokens"
	}
	return ""
}

// retryDelay returns the wait that Gemini names in its error, which may come alone or in a list.
func retryDelay(body []byte) (pause time.Duration) {
	var faults []struct {
		Error struct {
			Details []struct{ RetryDelay string }
		}
	}
	if json.Unmarshal(body, &faults) != nil {
		_ = json.Unmarshal(fmt.Appendf(nil, "[%s]", body), &faults) // any other form names none
	}
	for _, fault := range faults {
		for _, detail := range fault.Error.Details {
			if delay, err := time.ParseDuration(detail.RetryDelay); err == nil {
				pause = max(pause, delay+time.Second) // it is rounded down
			}
		}
	}
	return pause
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
