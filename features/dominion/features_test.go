// Package dominion_test runs Dominion's scenarios against the server over MCP.
// Only laying out cards and checking a deck's order go to the store, since no
// client can do either.
package dominion_test

import (
	"context"
	"encoding/json"
	"fmt"
	"testing"

	"github.com/cucumber/godog"

	api "github.com/gametable-mcp/gametable/gen/dominionapi"
	"github.com/gametable-mcp/gametable/internal/lab/gametest"
)

func TestFeatures(t *testing.T) {
	server, err := gametest.Start("--games", "dominion")
	if err != nil {
		t.Fatal(err)
	}
	defer server.Close()
	scenarios := 0
	gametest.RunFeatures(t, "dominion", func(sc *godog.ScenarioContext) {
		scenarios++
		w := &world{ctx: t.Context(), server: server, scenario: scenarios, clients: map[string]*gametest.Client{}, values: map[string]string{}}
		w.tableSteps(sc)
		w.moveSteps(sc)
		w.checkSteps(sc)
		w.secretSteps(sc)
		w.sessionSteps(sc)
		sc.After(func(ctx context.Context, _ *godog.Scenario, _ error) (context.Context, error) {
			for _, client := range w.clients {
				client.Close()
			}
			return ctx, w.uncheckedRefusal()
		})
	}, specification)
}

// owner is the agent that creates the game in scenarios that name none.
const owner = "owner"

// A world is one scenario. Scenarios share a server, but no agent.
type world struct {
	ctx      context.Context
	server   *gametest.Server
	scenario int
	clients  map[string]*gametest.Client

	gameID string
	tokens []string          // by seat, from 0; empty for a bot
	values map[string]string // what $name stands for

	last       *gametest.Result
	unchecked  bool // last is a refusal that no step has looked at
	remembered any
}

type args map[string]any

func (w *world) client(agent string) (client *gametest.Client, err error) {
	if w.clients[agent] == nil {
		w.clients[agent], err = w.server.Connect(w.ctx, gametest.Options{Agent: fmt.Sprint(agent, w.scenario)})
	}
	return w.clients[agent], err
}

// peek calls a tool without making its result the last.
func (w *world) peek(agent, tool string, arguments any) (*gametest.Result, error) {
	client, err := w.client(agent)
	if err != nil {
		return nil, err
	}
	return client.Call(w.ctx, tool, arguments)
}

func (w *world) call(agent, tool string, arguments any) (err error) {
	if err := w.uncheckedRefusal(); err != nil {
		return err
	}
	w.last, err = w.peek(agent, tool, arguments)
	w.unchecked = err == nil && w.last.Refusal != nil
	return err
}

func (w *world) uncheckedRefusal() error {
	if w.unchecked {
		return fmt.Errorf("unexpected refusal: %s", w.last.Text)
	}
	return nil
}

// observe returns a seat's view in full, with the whole log.
func (w *world) observe(seat int) (*api.Result, error) {
	reply, err := w.peek(owner, "game_observe", args{"playerToken": w.tokens[seat-1], "detail_level": "full", "sinceVersion": 0})
	if err != nil {
		return nil, err
	}
	var result api.Result
	return &result, reply.Decode(&result)
}

// same compares two values by their JSON.
func same(what string, got, want any) error {
	gotJSON, _ := json.Marshal(got)
	wantJSON, _ := json.Marshal(want)
	if string(gotJSON) != string(wantJSON) {
		return fmt.Errorf("%s is %s, want %s", what, gotJSON, wantJSON)
	}
	return nil
}
