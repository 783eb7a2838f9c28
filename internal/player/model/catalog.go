// Package model reaches language models at OpenAI-compatible endpoints. The
// server's operator names the endpoints, and callers only choose among them. Keys
// stay in memory: nothing that this package returns holds one.
package model

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/gametable-mcp/gametable/gen/constants/tableconst"
	"github.com/gametable-mcp/gametable/gen/tableapi"
)

// A Catalog is the models that a server can seat: those of its file, which is
// read on first use, and the providers' shorthands.
type Catalog struct {
	path string
	// endpoint is nil unless one has been defined.
	endpoint *Endpoint

	mu    sync.Mutex
	filed map[string]tableapi.ModelSettings
	// slots bound the calls in flight, for each filed model and each provider.
	slots map[string]chan struct{}
}

// NewCatalog returns the catalog of a models file. With no path it is that of [DefaultPath], which need not exist.
func NewCatalog(path string) *Catalog {
	return &Catalog{path: path, slots: map[string]chan struct{}{}}
}

// Path returns where the models file is looked for.
func (c *Catalog) Path() string { return cmp.Or(c.path, DefaultPath()) }

func (c *Catalog) file() (_ map[string]tableapi.ModelSettings, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.filed) == 0 { // so that a file which is written or mended later needs no restart
		c.filed, err = readFile(c.Path(), c.path != "", c.endpoint)
	}
	if c.endpoint == nil {
		return c.filed, err
	}
	all := map[string]tableapi.ModelSettings{OpenAI: {}}
	maps.Copy(all, c.filed)
	return all, err
}

// Names returns the file's models and the endpoint's, in order.
func (c *Catalog) Names() ([]string, error) {
	filed, err := c.file()
	return slices.Sorted(maps.Keys(filed)), err
}

// Find returns the model of a name, or says in a sentence why there is none.
func (c *Catalog) Find(name string) (*Model, error) {
	filed, err := c.file()
	if err != nil {
		return nil, err
	}
	for _, spelling := range append([]string{name}, slices.Sorted(maps.Keys(filed))...) {
		if settings, found := filed[spelling]; found && strings.EqualFold(spelling, name) {
			return c.open(spelling, spelling, settings)
		}
	}
	prefix, id, _ := strings.Cut(name, "/")
	prefix = strings.ToLower(prefix)
	if p, found := providers[prefix]; found && isModelID(id) {
		return c.open(prefix+"/"+id, prefix+"/", p.settings(id))
	}
	known := "The models file, " + c.Path() + ", names none."
	if len(filed) > 0 {
		known = "The models file has " + strings.Join(slices.Sorted(maps.Keys(filed)), ", ") + "."
	}
	return nil, fmt.Errorf("There is no model %.60q. %s A provider's model is written %s/ID.", name, known, strings.Join(slices.Sorted(maps.Keys(providers)), "/ID, "))
}

func (c *Catalog) connect(name string, settings tableapi.ModelSettings) (*Model, error) {
	if name == OpenAI && c.endpoint != nil {
		return c.endpoint.open(settings)
	}
	key := strings.TrimSpace(os.Getenv(settings.KeyEnv))
	if settings.KeyEnv != "" && key == "" {
		return nil, fmt.Errorf("The model %s needs its key in the variable %s, which the server does not have.", name, settings.KeyEnv)
	}
	m, err := New(name, settings, key)
	if err != nil {
		return nil, fmt.Errorf("The model %s cannot be used: %w.", name, err)
	}
	return m, nil
}

func (c *Catalog) open(name, sharing string, settings tableapi.ModelSettings) (*Model, error) {
	m, err := c.connect(name, settings)
	if err != nil {
		return nil, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.slots[sharing] == nil {
		c.slots[sharing] = m.slots
	}
	m.slots = c.slots[sharing]
	return m, nil
}

// Providers returns the shorthands whose key is set or that need none, each with its slash.
func Providers() (prefixes []string) {
	for _, name := range slices.Sorted(maps.Keys(providers)) {
		if keyEnv := providers[name].settings("").KeyEnv; keyEnv == "" || os.Getenv(keyEnv) != "" {
			prefixes = append(prefixes, name+"/")
		}
	}
	return prefixes
}

func isModelID(id string) bool {
	return id != "" && !strings.Contains(id, "://") && !strings.ContainsFunc(id, func(r rune) bool { return r <= ' ' || r > '~' })
}

// A provider is what a shorthand stands for.
type provider struct {
	url string
	// keyEnvs are the usual variables for its key, of which the first that is set counts.
	keyEnvs []string
	// urlEnv may name another address, to which route is added if it has no path.
	urlEnv, route string
}

var providers = map[string]provider{
	"openai":     {"https://api.openai.com/v1", []string{"OPENAI_API_KEY"}, "OPENAI_BASE_URL", "/v1"},
	"anthropic":  {"https://api.anthropic.com/v1", []string{"ANTHROPIC_API_KEY"}, "ANTHROPIC_BASE_URL", "/v1"},
	"gemini":     {"https://generativelanguage.googleapis.com/v1beta/openai", []string{"GEMINI_API_KEY", "GOOGLE_API_KEY"}, "GEMINI_BASE_URL", "/v1beta/openai"},
	"openrouter": {"https://openrouter.ai/api/v1", []string{"OPENROUTER_API_KEY"}, "OPENROUTER_BASE_URL", "/api/v1"},
	"ollama":     {"http://127.0.0.1:11434/v1", nil, "OLLAMA_HOST", "/v1"},
}

func (p provider) settings(id string) tableapi.ModelSettings {
	settings := tableapi.ModelSettings{
		URL: p.address(), Model: id, MaxTokens: tableconst.ModelSettingsMaxTokensDefault,
		Timeout: tableconst.ModelSettingsTimeoutDefault, Concurrency: tableconst.ModelSettingsConcurrencyDefault,
	}
	if len(p.keyEnvs) == 0 { // it runs on the operator's own machine
		settings.InputPrice, settings.OutputPrice = new(0.0), new(0.0)
		return settings
	}
	settings.KeyEnv = p.keyEnvs[max(0, slices.IndexFunc(p.keyEnvs, func(name string) bool { return os.Getenv(name) != "" }))]
	return settings
}

func (p provider) address() string {
	address := strings.TrimRight(os.Getenv(p.urlEnv), "/")
	if address == "" {
		return p.url
	}
	if !strings.Contains(address, "://") { // as OLLAMA_HOST is usually written
		if !strings.Contains(address, ":") {
			address += ":11434"
		}
		address = "http://" + address
	}
	if strings.Count(address, "/") == 2 {
		address += p.route
	}
	return address
}
