// Package model reaches language models at OpenAI-compatible endpoints. The
// server's operator names the endpoints, and callers only choose among them. Keys
// stay in memory: nothing that this package returns holds one.
package model

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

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
	// gates are for each filed model and each provider.
	gates map[string]*gate
}

// NewCatalog returns the catalog of a models file. With no path it is that of [DefaultPath], which need not exist.
func NewCatalog(path string) *Catalog {
	return &Catalog{path: path, gates: map[string]*gate{}}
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
	if _, found := providers[prefix]; found && isModelID(id) {
		return c.open(prefix+"/"+id, prefix+"/", shorthand(prefix, id))
	}
	known := "The models file, " + c.Path() + ", names none."
	if len(filed) > 0 {
		known = "The models file has " + strings.Join(slices.Sorted(maps.Keys(filed)), ", ") + "."
	}
	return nil, fmt.Errorf("There is no model %.60q. %s A provider's model is written %s/ID.", name, known, strings.Join(providerNames(), "/ID, "))
}

func (c *Catalog) connect(name string, settings tableapi.ModelSettings) (*Model, error) {
	if name == OpenAI && c.endpoint != nil {
		return c.endpoint.open(settings)
	}
	for _, variable := range variablesOf(settings) {
		if valueOf(variable) == "" {
			return nil, fmt.Errorf("The model %s needs its key in the variable %s, which the server does not have.", name, variable)
		}
	}
	m, err := New(name, settings, valueOf(settings.KeyEnv))
	if err == nil {
		err = m.checkHeeded()
	}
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
	if m.provider == ollama { // its models wait for each other
		sharing = fmt.Sprint(m.Settings.URL, " ", m.Settings.Concurrency)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.gates[sharing] == nil {
		c.gates[sharing] = m.gate
	}
	m.gate = c.gates[sharing]
	return m, nil
}

// Variables returns those that a server needs for its models: the file's, and those of the providers that are set here.
func (c *Catalog) Variables() (names []string, _ error) {
	filed, err := c.file()
	for _, settings := range filed {
		names = append(names, variablesOf(settings)...)
	}
	for _, p := range providers {
		for _, name := range slices.Concat(p.keyEnvs, []string{p.urlEnv}) {
			if isInEnvironment(name) {
				names = append(names, name)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names), err
}

func isModelID(id string) bool {
	return id != "" && !strings.Contains(id, "://") && !strings.ContainsFunc(id, func(r rune) bool { return r <= ' ' || r > '~' })
}
