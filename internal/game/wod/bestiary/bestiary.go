// Package bestiary holds the antagonist templates. It touches only its embedded data and the rules.
package bestiary

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"strings"
	"sync"

	"github.com/gametable-mcp/gametable/internal/game/wod/rules"
)

//go:embed templates.json
var source []byte

// A Template is a ready antagonist, written as the fields of a new sheet.
type Template struct {
	Title  string       `json:"title"`
	Line   rules.Line   `json:"game_line"`
	Fields rules.Fields `json:"fields"`
}

// Key is the template's name in lists and on sheets.
func (t Template) Key() string { return rules.Key(t.Title) }

// All returns every template, grouped by line.
var All = sync.OnceValue(func() []Template {
	var templates []Template
	if err := json.Unmarshal(source, &templates); err != nil {
		panic(fmt.Errorf("embedded templates: %w", err))
	}
	return templates
})

// Find returns the template of a name, whatever its case or separators.
func Find(name string) (Template, error) {
	var keys []string
	for _, template := range All() {
		if rules.Alike(template.Title, name) {
			return template, nil
		}
		keys = append(keys, template.Key())
	}
	return Template{}, rules.NotFound.Errorf("Unknown template '%s'. Choose one of %s; or give a game_line and traits instead.",
		name, strings.Join(keys, ", ")).Suggesting(name, keys).
		Stating("There is no template '%s'.", name)
}

// Sheet returns a new sheet from the template, with overrides on top.
func (t Template) Sheet(name string, overrides rules.Fields) (*rules.Sheet, error) {
	sheet, err := rules.House.NewSheet(name, t.Line, t.Fields)
	if err != nil {
		return nil, err
	}
	if _, err := sheet.Update(overrides); err != nil {
		return nil, err
	}
	return sheet, nil
}
