package model

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"os"
	"slices"
	"strings"

	"github.com/gametable-mcp/gametable/gen/constants/tableconst"
	"github.com/gametable-mcp/gametable/gen/tableapi"
)

// The providers, as shorthands and the setting "provider" name them.
const (
	openAI     = "openai"
	anthropic  = "anthropic"
	gemini     = "gemini"
	openRouter = "openrouter"
	deepSeek   = "deepseek"
	ollama     = "ollama"
)

// A provider is what a shorthand stands for.
type provider struct {
	url string
	// keyEnvs are the usual variables for its key, of which the first that is set counts.
	keyEnvs []string
	// urlEnv may name another address, to which route is added if it has no path.
	urlEnv, route string
}

var providers = map[string]provider{
	openAI:     {"https://api.openai.com/v1", []string{"OPENAI_API_KEY"}, "OPENAI_BASE_URL", "/v1"},
	anthropic:  {"https://api.anthropic.com/v1", []string{"ANTHROPIC_API_KEY"}, "ANTHROPIC_BASE_URL", "/v1"},
	gemini:     {"https://generativelanguage.googleapis.com/v1beta/openai", []string{"GEMINI_API_KEY", "GOOGLE_API_KEY"}, "GEMINI_BASE_URL", "/v1beta/openai"},
	openRouter: {"https://openrouter.ai/api/v1", []string{"OPENROUTER_API_KEY"}, "OPENROUTER_BASE_URL", "/api/v1"},
	deepSeek:   {"https://api.deepseek.com/v1", []string{"DEEPSEEK_API_KEY"}, "DEEPSEEK_BASE_URL", "/v1"},
	ollama:     {"http://127.0.0.1:11434/v1", nil, "OLLAMA_HOST", "/v1"},
}

func providerNames() []string { return slices.Sorted(maps.Keys(providers)) }

func isInEnvironment(variable string) bool { return os.Getenv(variable) != "" }

// Providers returns the shorthands whose key is set or that need none, each with its slash.
func Providers() (prefixes []string) {
	for _, name := range providerNames() {
		if keyEnvs := providers[name].keyEnvs; keyEnvs == nil || slices.ContainsFunc(keyEnvs, isInEnvironment) {
			prefixes = append(prefixes, name+"/")
		}
	}
	return prefixes
}

// KeyVariables returns the usual variable for each provider's key, by its shorthand.
func KeyVariables() map[string]string {
	variables := map[string]string{}
	for name, p := range providers {
		if p.keyEnvs != nil {
			variables[name] = p.keyEnvs[0]
		}
	}
	return variables
}

// shorthand returns the settings of a provider's model.
func shorthand(name, id string) tableapi.ModelSettings {
	p := providers[name]
	settings := tableapi.ModelSettings{Provider: name, URL: p.address(), Model: id, MaxTokens: tableconst.ModelSettingsMaxTokensDefault}
	settings.Timeout, settings.Concurrency = tableconst.ModelSettingsTimeoutDefault, tableconst.ModelSettingsConcurrencyDefault
	free := name == openRouter && strings.HasSuffix(id, ":free")
	if name == ollama {
		settings.URL = ollamaAddress(os.Getenv(p.urlEnv))
		settings.Timeout, settings.Concurrency = ollamaTimeout, ollamaConcurrency
		free = !isOllamaCloud(settings)
	} else {
		settings.KeyEnv = p.keyEnvs[max(0, slices.IndexFunc(p.keyEnvs, isInEnvironment))]
	}
	if free {
		settings.InputPrice, settings.OutputPrice = new(0.0), new(0.0)
	}
	return settings
}

func (p provider) address() string {
	address := strings.TrimRight(cmp.Or(os.Getenv(p.urlEnv), p.url), "/")
	if !strings.Contains(address, "://") {
		address = "http://" + address
	}
	if strings.Count(address, "/") == 2 {
		address += p.route
	}
	return address
}

// providerOf returns whose API a model is at, or "": as its settings say, or else as its address or its key shows.
func providerOf(s tableapi.ModelSettings) string {
	address, err := url.Parse(s.URL)
	switch {
	case s.Provider != "" || err != nil:
		return strings.ToLower(s.Provider)
	case address.Port() == ollamaPort || address.Hostname() == ollamaCloudHost:
		return ollama
	}
	for _, name := range providerNames() {
		p := providers[name]
		ownKey := name != openAI && slices.Contains(p.keyEnvs, s.KeyEnv) // OpenAI's variable is used for anybody's key
		if ownKey || strings.HasPrefix(p.url, "https://"+address.Host+"/") {
			return name
		}
	}
	return ""
}

// checkHeeded refuses a setting that the provider would pass over in silence, and a run would then report.
func (m *Model) checkHeeded() error {
	s := m.Settings
	switch _, known := providers[m.provider]; {
	case m.provider != "" && !known:
		return fmt.Errorf("provider must be one of %s", strings.Join(providerNames(), ", "))
	case m.provider != anthropic:
	case s.Structured:
		return errors.New("Anthropic's compatible endpoint ignores structured. Leave it out, or reach the model through OpenRouter")
	case s.ReasoningEffort != "":
		return errors.New(`Anthropic's compatible endpoint ignores reasoning_effort. Write extra_body = {thinking = {type = "enabled", budget_tokens = 4000}} in its place`)
	case s.Temperature != nil && *s.Temperature > 1:
		return errors.New("Anthropic takes a temperature of at most 1")
	}
	return nil
}
