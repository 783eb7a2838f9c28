package table_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gametable-mcp/gametable/internal/codegen/model"
	"github.com/gametable-mcp/gametable/internal/lab/gametest"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
	"github.com/gametable-mcp/gametable/internal/protocol/schema"
	"github.com/gametable-mcp/gametable/internal/table"
)

// An attempt is one way to call a tool.
type attempt struct {
	tool      string
	arguments object
}

func (a attempt) String() string { return a.tool + " " + string(must(json.Marshal(a.arguments))) }

// The placeholders of an attempt.
const (
	theTable = "<table>"
	theToken = "<token>"
)

// valuesOf returns the values to try for an argument, where nil leaves it out. It returns none for one that is as in the tool's example if it is required, and else left out.
func (w *world) valuesOf(name string, n *schema.Node) []any {
	switch name {
	case "table_id", "game_id", "gameId", "sessionId":
		return []any{theTable}
	case "token", "player_token", "playerToken":
		return []any{nil, theToken}
	case "player_tokens":
		return []any{[]string{theToken}}
	case "player_id":
		return []any{nil, "p1", "p2"}
	case "seat":
		return []any{nil, 1, w.seats}
	case "player":
		return []any{nil, "me", "open"}
	case "command", "playerColor", "team":
		values := []any{nil}
		for _, value := range n.Enum {
			values = append(values, value)
		}
		return values
	case "player_name":
		return []any{nil, "Eve"}
	case "player_type":
		return []any{nil, "LLM"}
	case "image":
		return []any{nil}
	case "timeout_seconds", "since_version", "sinceVersion":
		return []any{0}
	}
	if n.Type == schema.Boolean {
		return []any{nil, true}
	}
	return nil
}

// tools returns those of the table and of the game, from the schemas, so that a new one is tried too.
func (w *world) tools(others ...string) (tools []*model.Tool) {
	for _, g := range gametest.Games() {
		if g.Name == "table" || g.Name == w.name || slices.Contains(others, g.Name) {
			tools = append(tools, g.Tools...)
		}
	}
	return tools
}

func exampleOf(tool *model.Tool) (arguments object) {
	must(0, json.Unmarshal(tool.Examples[0].Input, &arguments))
	return arguments
}

// attempts returns every combination of commands, switches, seats and tokens, for each tool that can name a table.
func (w *world) attempts() (all []attempt) {
	for _, tool := range w.tools() {
		required := exampleOf(tool)
		maps.DeleteFunc(required, func(name string, _ any) bool { return !slices.Contains(tool.Input.Required, name) })
		variants := []object{required}
		for _, p := range tool.Input.Properties {
			variants = vary(variants, p.Name, w.valuesOf(p.Name, p.Node))
		}
		for _, arguments := range variants {
			a := attempt{tool.Name, arguments}
			if strings.Contains(fmt.Sprint(arguments), theTable) && arguments["command"] != "new" && arguments["command"] != "list" {
				all = append(all, a)
			}
		}
	}
	return all
}

func vary(variants []object, name string, values []any) (varied []object) {
	if values == nil {
		return variants
	}
	for _, variant := range variants {
		for _, value := range values {
			next := maps.Clone(variant)
			delete(next, name)
			if value != nil {
				next[name] = value
			}
			varied = append(varied, next)
		}
	}
	return varied
}

func (c client) try(w *world, a attempt, id, token string) *gametest.Result {
	filled := strings.NewReplacer(`\u003ctable\u003e`, id, `\u003ctoken\u003e`, token).Replace(string(must(json.Marshal(a.arguments))))
	return must(c.raw.Call(w.Context(), a.tool, json.RawMessage(filled)))
}

// stored reaches past the server, for a table's seats and terms.
func (w *world) stored() *table.Repository[json.RawMessage, json.RawMessage] {
	return table.NewRepository(w.server.Services.DB, w.name, table.Migration[json.RawMessage, json.RawMessage]{})
}

type storedTable = table.Table[json.RawMessage]

func (w *world) peek(id string) *storedTable {
	found, err := w.stored().Load(w.Context(), id)
	if contract.IsError(err, "GAME_NOT_FOUND") {
		return nil
	}
	return must(found, err)
}

func (w *world) amend(id string, edit func(*storedTable)) {
	must(w.stored().Amend(w.Context(), id, func(c *table.Change[json.RawMessage, json.RawMessage]) error {
		edit(c.Table)
		return nil
	}))
}

// sweep makes every attempt at a table as lay leaves it, and has judge compare the table before and after.
func (w *world) sweep(caller client, lay func() (id, token string), judge func(a attempt, result *gametest.Result, before, after *storedTable)) {
	id, token := lay()
	changed := 0
	for _, a := range w.attempts() {
		before := w.peek(id)
		result := caller.try(w, a, id, token)
		after := w.peek(id)
		judge(a, result, before, after)
		if after == nil || after.Version != before.Version {
			changed++
			id, token = lay()
		}
	}
	w.Logf("%d attempts, of which %d changed the table", len(w.attempts()), changed)
}
