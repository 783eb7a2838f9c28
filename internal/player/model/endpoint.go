package model

import (
	"cmp"
	"errors"
	"time"

	"github.com/gametable-mcp/gametable/gen/tableapi"
)

// OpenAI is the name of the model that an [Endpoint] defines.
const OpenAI = "OpenAI"

// An Endpoint is a model that the server's flags define. It is asked within a call, and so is given little time.
type Endpoint struct {
	URL, Key, Model string
	// Timeout bounds one question, however many requests it takes.
	Timeout time.Duration
}

// Define adds the model [OpenAI], unless the endpoint has no URL. An entry of that
// name in the file gives it prices, and nothing else. Call it before the catalog is used.
func (c *Catalog) Define(e Endpoint) error {
	if e.URL == "" {
		return nil
	}
	switch _, err := e.open(tableapi.ModelSettings{}); {
	case errors.Is(err, ErrBadTimeout):
		return errors.New("--openai-timeout: give a positive time, such as 40s")
	case err != nil:
		return errors.New("--openai-url: give an address such as https://api.openai.com/v1")
	}
	c.endpoint = &e
	return nil
}

func (e *Endpoint) open(filed tableapi.ModelSettings) (*Model, error) {
	m, err := New(OpenAI, tableapi.ModelSettings{
		URL: e.URL, Model: e.Model, KeyEnv: "GAMETABLE_OPENAI_KEY", Timeout: e.Timeout.String(), Concurrency: 32,
		InputPrice: filed.InputPrice, OutputPrice: filed.OutputPrice, CachedPrice: filed.CachedPrice,
	}, e.Key)
	if err != nil {
		return nil, err
	}
	m.Tries, m.FirstPause, m.limit = 3, 250*time.Millisecond, e.Timeout
	m.NameHint = "GAMETABLE_OPENAI_URL and GAMETABLE_OPENAI_MODEL"
	return m, nil
}

// complete lets the file's entry leave out what the flags say. The endpoint may be nil.
func (e *Endpoint) complete(tables map[string]table) {
	if entry, filed := tables[OpenAI]; filed && e != nil && entry["url"] == nil && entry["base_url"] == nil {
		entry["url"], entry["model"] = e.URL, cmp.Or(e.Model, OpenAI)
	}
}
