package model

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/gametable-mcp/gametable/gen/tableapi"
	"github.com/gametable-mcp/gametable/internal/textfile"
)

const (
	maxFileBytes = 64 << 10
	// maxNameLength keeps a model's name fit to be a seat's.
	maxNameLength = 50
)

// DefaultPath returns models.toml in the user's config folder, or "" if there is no such folder.
func DefaultPath() string {
	folder, err := os.UserConfigDir()
	if err != nil {
		return ""
	}
	return filepath.Join(folder, "gametable", "models.toml")
}

// A FileError is a fault of the models file, which is for the operator's eyes.
type FileError struct {
	Path string
	Err  error
}

func (e *FileError) Error() string { return fmt.Sprintf("The models file %s: %v", e.Path, e.Err) }

func readFile(path string, needed bool, endpoint *Endpoint) (map[string]tableapi.ModelSettings, error) {
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) && !needed {
		return nil, nil
	}
	text, err := textfile.Reader{}.ReadFile(path, maxFileBytes)
	if err != nil {
		return nil, &FileError{path, err}
	}
	models, err := parse(text, endpoint)
	if err != nil {
		return nil, &FileError{path, err}
	}
	return models, nil
}

// A table is a TOML table, whose values the schema has yet to check.
type table = map[string]any

func parse(text string, endpoint *Endpoint) (map[string]tableapi.ModelSettings, error) {
	var document table
	if err := toml.Unmarshal([]byte(text), &document); err != nil {
		if fault, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, _ := fault.Position()
			return nil, fmt.Errorf(`line %d is not TOML (%s). A line is a [name], or like url = "https://…", in straight quotation marks.`, line, strings.TrimPrefix(fault.Error(), "toml: "))
		}
		return nil, err
	}
	if inner, ok := document["models"].(table); ok && len(document) == 1 && inner["url"] == nil {
		document = inner
	}
	tables := map[string]table{}
	for _, name := range slices.Sorted(maps.Keys(document)) {
		settings, ok := document[name].(table)
		if !ok {
			return nil, fmt.Errorf("%s stands outside any model. Begin each model with its name in single brackets, as in [small].", name)
		}
		gather(tables, name, settings)
	}
	endpoint.complete(tables)
	models := map[string]tableapi.ModelSettings{}
	for _, name := range slices.Sorted(maps.Keys(tables)) {
		settings, err := check(name, tables[name])
		if err != nil {
			return nil, fmt.Errorf("in [%.60s]: %w", name, err)
		}
		models[name] = settings
	}
	return models, nil
}

// gather takes [gpt-4.1] for the name that it looks like, where TOML sees a table within a table.
func gather(tables map[string]table, name string, written table) {
	own := table{}
	for key, value := range written {
		if inner, nested := value.(table); nested && key != "extra_body" && key != "headers" && len(name) <= maxNameLength {
			gather(tables, name+"."+key, inner)
		} else {
			own[key] = value
		}
	}
	if len(own) > 0 || len(written) == 0 {
		tables[name] = own
	}
}

func check(name string, written table) (settings tableapi.ModelSettings, _ error) {
	if !isModelID(name) || len(name) > maxNameLength || strings.Contains(name, ",") {
		return settings, fmt.Errorf("a name is up to %d plain characters, without spaces or commas.", maxNameLength)
	}
	encoded, err := json.Marshal(written)
	if err != nil {
		return settings, errors.New("a number must be finite.")
	}
	decoded, err := tableapi.DecodeModel(encoded)
	if err != nil {
		return settings, err
	}
	settings = decoded.ModelSettings
	if (settings.InputPrice == nil) != (settings.OutputPrice == nil) {
		return settings, errors.New("give both input_price and output_price, or neither.")
	}
	if settings.CachedPrice != nil && settings.InputPrice == nil {
		return settings, errors.New("cached_price needs input_price and output_price.")
	}
	if providerOf(settings) == ollama {
		if written["concurrency"] == nil {
			settings.Concurrency = ollamaConcurrency
		}
		if written["timeout"] == nil {
			settings.Timeout = ollamaTimeout
		}
	}
	_, err = New(name, settings, "")
	return settings, err
}
