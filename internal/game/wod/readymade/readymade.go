// Package readymade holds finished starting characters: one of each role, for each line.
package readymade

import (
	_ "embed"
	"encoding/json"
	"maps"
	"sync"

	"github.com/gametable-mcp/gametable/internal/game/wod/rules"
)

// Roles are the parts that a character can have in a group.
var Roles = []string{"fighter", "talker", "seeker"}

//go:embed characters.json
var source []byte

// A catalog has a sheet in three parts: what its role gives, what its line gives, and what is its own.
type catalog struct {
	Roles map[string]rules.Fields
	Lines map[rules.Line]struct {
		Hook   string
		Common rules.Fields
		Roles  map[string]rules.Fields
	}
}

var load = sync.OnceValue(func() (c catalog) {
	if err := json.Unmarshal(source, &c); err != nil {
		panic(err) // it is embedded, and tested
	}
	return c
})

// Fields returns those of a new sheet.
func Fields(line rules.Line, role string) rules.Fields {
	fields, own := maps.Clone(load().Roles[role]), load().Lines[line]
	maps.Copy(fields, own.Common)
	maps.Copy(fields, own.Roles[role])
	return fields
}

// Concept says in a line who the character is.
func Concept(line rules.Line, role string) (concept string) {
	_ = json.Unmarshal(Fields(line, role)["concept"], &concept) // each has one
	return concept
}

// Hook returns a premise for a story of one evening.
func Hook(line rules.Line) string { return load().Lines[line].Hook }
