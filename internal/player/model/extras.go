package model

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gametable-mcp/gametable/gen/tableapi"
)

// reference finds a variable in extra_body or headers.
var reference = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\$\{(\w+)\}`) })

// ownFields cannot be in extra_body: what was asked and what it may cost must be as recorded.
var ownFields = []string{"model", "messages", "stream", "n", "max_tokens", "max_completion_tokens"}

// variablesOf returns those that a model's settings need.
func variablesOf(s tableapi.ModelSettings) (names []string) {
	if s.KeyEnv != "" {
		names = append(names, s.KeyEnv)
	}
	written := string(s.ExtraBody) + strings.Join(slices.Sorted(maps.Values(s.Headers)), " ")
	for _, found := range reference().FindAllStringSubmatch(written, -1) {
		names = append(names, found[1])
	}
	return names
}

func valueOf(variable string) string { return strings.TrimSpace(os.Getenv(variable)) }

func checkExtras(s tableapi.ModelSettings) error {
	var fields map[string]json.RawMessage
	_ = json.Unmarshal(s.ExtraBody, &fields) // the schema has checked that it is an object, if it is there
	for _, field := range ownFields {
		if fields[field] != nil {
			return fmt.Errorf("extra_body cannot set %s", field)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(s.Headers)) {
		isSecret := containsAny(strings.ToLower(name), "authorization", "key", "token", "secret")
		switch {
		case name == "" || strings.ContainsAny(name, " :\r\n") || strings.ContainsAny(s.Headers[name], "\r\n"):
			return fmt.Errorf("%.40q cannot be sent as a header", name)
		case isSecret && !reference().MatchString(s.Headers[name]):
			return fmt.Errorf("a secret never goes into the file: in the header %s, write ${NAME} for the variable that holds it", name)
		}
	}
	return nil
}

func containsAny(text string, phrases ...string) bool {
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(text, phrase) })
}

// fillIn replaces each reference by its variable's value, as escape writes it.
func fillIn(text string, escape func(string) string) string {
	return reference().ReplaceAllStringFunc(text, func(found string) string { return escape(valueOf(found[2 : len(found)-1])) })
}

func (m *Model) header() http.Header {
	header := http.Header{"Content-Type": {"application/json"}}
	if m.key != "" {
		header.Set("Authorization", "Bearer "+m.key)
	}
	for name, value := range m.Settings.Headers {
		header.Set(name, fillIn(value, strings.TrimSpace))
	}
	return header
}

// withExtras returns a request's body with extra_body laid over it.
func (m *Model) withExtras(body json.RawMessage) json.RawMessage {
	if len(m.Settings.ExtraBody) == 0 {
		return body
	}
	return merged(body, json.RawMessage(fillIn(string(m.Settings.ExtraBody), func(value string) string {
		quoted, _ := json.Marshal(value) // strings always encode
		return string(quoted[1 : len(quoted)-1])
	})))
}

// merged lays one JSON value over another. Objects are merged field by field.
func merged(under, over json.RawMessage) json.RawMessage {
	var fields, added map[string]json.RawMessage
	if json.Unmarshal(under, &fields) != nil || json.Unmarshal(over, &added) != nil || fields == nil {
		return over
	}
	for name, value := range added {
		fields[name] = merged(fields[name], value)
	}
	whole, _ := json.Marshal(fields) // they have just been decoded
	return whole
}

// withoutSecrets blanks them in what an endpoint says. One as short as "none" is a placeholder, and could be a word of the reply.
func (m *Model) withoutSecrets(said []byte) []byte {
	secrets := []string{m.key}
	for _, variable := range variablesOf(m.Settings) {
		secrets = append(secrets, valueOf(variable))
	}
	for _, secret := range secrets {
		if len(secret) >= 8 {
			said = bytes.ReplaceAll(said, []byte(secret), []byte("[key]"))
		}
	}
	return said
}
